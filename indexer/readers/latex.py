"""The LaTeX that bibliographies hold, as plain text."""

import re
import unicodedata

from indexer.readers.cleaning import BREAK

_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328",
        strict=True,
    )
)
_SYMBOLS = dict(
    re.findall(
        r"(\w+)=(\S+)",
        r"""ss=ß o=ø O=Ø l=ł L=Ł aa=å AA=Å ae=æ AE=Æ oe=œ OE=Œ i=ı j=ȷ dh=ð th=þ dj=đ less=< greater=> backslash=\
        asciitilde=~ asciicircum=^ asciigrave=` braceleft={ braceright=} underscore=_ bar=| endash=– emdash=—
        quotesingle=' quotedbl=" quoteleft=‘ quoteright=’ quotedblleft=“ quotedblright=” degree=° circ=° pm=± times=×
        leq=≤ le=≤ geq=≥ ge=≥ approx=≈ sim=~ neq=≠ cdot=· periodcentered=· prime=′ infty=∞ rightarrow=→ to=→ lt=< gt=>
        copyright=© registered=® trademark=™ dots=… ldots=… ellipsis=… bullet=• dollar=$ percent=% slash=/ S=§
        LaTeX=LaTeX TeX=TeX""",
    )
)
_STYLE = re.compile(r"(?:text|math)[a-z]+|emph|em|it|bf|rm|sc|sl|tt|sf|[a-z]+shape|url|mbox|ensuremath|relax|mkbib\w+")
_TOKEN = re.compile(
    r"""\\(?P<accent>[`'^~=."]|[urHvdck](?=[\s{]))\s*(?:\{\s*\\?(?P<braced>[^\W\d])\s*\}|\\?(?P<bare>[^\W\d]))
    |\\(?P<command>[A-Za-z]+)(?:\ (?=\w))?
    |\\(?P<escaped>.)
    |\$(?P<math>[^$\s](?:[^$]{0,200}[^$\s\\])?)\$(?!\d)
    |(?<=[A-Za-z.])~(?=[A-Za-z])|---?|``|''|[{}]""",
    re.X | re.S,
)
_MARKS = {"---": "—", "--": "–", "``": "“", "''": "”", "~": " ", "{": "", "}": "", "-": "-"}


def plain(text: str) -> str:
    return _TOKEN.sub(_replacement, text)


def _replacement(match: re.Match[str]) -> str:
    if match["accent"]:
        return (match["braced"] or match["bare"]) + _ACCENTS[match["accent"]]
    if escaped := match["escaped"]:
        return "" if escaped in "-/()" else " " if escaped in "\\,;\n" else escaped
    if match["math"]:
        return plain(re.sub(r"(?<!\\)[_^]", "", match["math"]))
    if not (command := match["command"]):
        return _MARKS[match[0]]
    if command == "par":
        return BREAK
    name = command.removeprefix("text")
    if symbol := _SYMBOLS.get(name) or _greek(
        name.removeprefix("var").removeprefix("up") if name != "upsilon" else name
    ):
        return symbol
    return "" if _STYLE.fullmatch(command) or match.string.startswith("{", match.end()) else match[0]


def _greek(name: str) -> str:
    try:
        case = "CAPITAL" if name[:1].isupper() else "SMALL"
        return unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('LAMBDA', 'LAMDA')}")
    except KeyError:
        return ""
