"""Authors' names, in the form "Family, Given"."""

import re

from indexer.readers.cleaning import line

_GROUP = re.compile(
    r"\b(?:group|consorti\w+|committee|collaborat\w+|society|network|team|project|investigators|study|initiative|"
    r"institute|association|organi[sz]ation|university|cent(?:er|re)s?|program\w*|council|alliance|board|editors?|"
    r"staff|lab\w*ory|of|for|the|and)\b|\d",
    re.I,
)
_PARTICLES = {"van", "von", "de", "der", "den", "del", "della", "di", "da", "dos", "du", "la", "le", "ten", "ter"}
_SUFFIXES = {"Jr", "Jr.", "Sr", "Sr.", "II", "III", "2nd", "3rd"}
_ADDED = re.compile(r" \(\d{6,}\)$|, ?null$")  # By Scopus, and by RefWorks.
_NOBODY = {"", "others", "et al", "et al.", "anonymous", "[anonymous]", "[no author name available]", "na", "n/a"}


def join_name(family: str, given: str) -> str:
    family, given = family.strip(), given.strip()
    return f"{family}, {given}" if family and given else family or given


def name(text: str) -> str:
    """From "Smith JA", "J. A. Smith" or "Jane Smith". A group's name stays as it is."""
    text = line(_ADDED.sub("", text.strip())).strip(",; ")
    if text.lower() in _NOBODY:
        return ""
    words = [word for word in text.split() if word not in _SUFFIXES]
    if "," in text or not 1 < len(words) < 7 or _GROUP.search(" ".join(words)):
        return re.sub(r",(?=[^\s\d])", ", ", text)
    end = len(words)
    while end > 1 and _is_initials(words[end - 1]):
        end -= 1
    if end < len(words) and "." not in words[0]:
        return join_name(" ".join(words[:end]), " ".join(words[end:]))
    start = next((at for at, word in enumerate(words) if at and word.lower() in _PARTICLES), len(words) - 1)
    return join_name(" ".join(words[start:]), " ".join(words[:start]))


def split_names(text: str) -> list[str]:
    """Several names in one field, between semicolons, "and" or commas."""
    text = text.replace("\xa0", " ")
    if re.search(r"[;|\n]", text):
        return re.split(r"[;|\n]", text)
    text = re.sub(r"(?<=[A-Z]{2})\.\s*$|(?<=[a-z] [A-Z])\.\s*$", "", text) if text.count(".") == 1 else text
    if _GROUP.search(text.replace(" and ", " ")) and "," not in text:
        return [text]
    return [each for part in re.split(r" (?:and|&) ", text) for each in _between_commas(part)]


def _between_commas(text: str) -> list[str]:
    pieces = [piece for each in text.split(",") if (piece := each.strip()) and piece not in _SUFFIXES]
    whole = [" " in piece and not all(map(_is_initials, piece.split())) for piece in pieces]
    if len(pieces) == 2 and not (all(whole) and _is_initials(pieces[0].split()[-1])):
        surely_two = all(whole) and pieces[0].split()[0].lower() not in _PARTICLES and "." not in pieces[1][-1]
        return pieces if surely_two else [", ".join(pieces)]
    if len(pieces) % 2 == 0 and sum(whole) < len(pieces) / 2:
        return [join_name(*pair) for pair in zip(pieces[::2], pieces[1::2], strict=True)]
    return pieces


def _is_initials(word: str) -> bool:
    letters = word.replace(".", "").replace("-", "")
    return letters.isupper() and (len(letters) <= 3 or word.count(".") >= len(letters) - 1)
