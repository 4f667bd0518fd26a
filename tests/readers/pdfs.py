"""Small PDFs, set line by line."""

_FONT = "<</Type/Font/Subtype/Type1/BaseFont/{}/Encoding<</Differences[1/fi]>>>>"


def pdf(*pages, title=""):
    """A line is text, or (text, size, is_bold, height), where the last two may be left out."""
    fonts = f"<</Font<</F0 {_FONT.format('Helvetica')}/F1 {_FONT.format('Helvetica-Bold')}>>>>"
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        f"<</Title({title})>>",
    ]
    for page in pages:
        stream = "\n".join(_drawn(page))
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources{fonts}/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R/Info 3 0 R>>\n%%EOF".replace("ﬁ", "\1").encode("ascii")


def _drawn(lines):
    height = 710
    for line in lines:
        line = (line, 10) if isinstance(line, str) else line
        text, size, is_bold, own_height = (*line, *(False, None)[len(line) - 2 :])
        height -= 0 if own_height else size * 1.2
        if text:
            yield f"BT /F{is_bold:d} {size} Tf 50 {own_height or height} Td ({text}) Tj ET"
