"""Text to sentences. Every paper passes through here on its way in, so it is one regular expression."""

import re

_ABBREVIATIONS = (
    "al sp spp ssp var subsp cf vs ca no No Nos Fig fig Figs figs Eq eq Ref ref Suppl Dr Prof Mr Mrs Ms St Inc Ltd "
    "Co Corp approx e.g i.e Vol vol pp Cat cat U.S U.K"
)
_NO_ABBREVIATION = "".join(rf"(?<!\b{re.escape(word)}\. )" for word in _ABBREVIATIONS.split())
# A sentence starts with a capital or a digit, or else with a name such as daf-2, mRNA, p53 or α-synuclein.
_START = r"""(?=["“(\[]?(?:[A-Z0-9À-ÞΑ-Ωα-ω]|[a-z]{1,4}(?:-?\d|[A-Z])))"""
_END = re.compile(rf"""([.!?]["”)\]]?) {_START}{_NO_ABBREVIATION}(?<![A-Z]\. [A-Z]\. )""")


def sentences(text: str) -> list[str]:
    """A line break ends a paragraph, and so a sentence."""
    return [sentence for sentence in _END.sub(r"\1\n", text).split("\n") if sentence]
