"""Names that are written with or without a hyphen: IL6 and IL-6, NF-kappaB and NF-κB."""

import re
from itertools import product

from indexer.text.words import fold, terms

_GREEK = ("alpha", "beta", "gamma", "delta", "epsilon", "zeta", "theta", "kappa", "lambda", "sigma", "omega")
_GREEK_LETTER = re.compile("[αβγδεζθκλσω]", re.I)
_HYPHEN = "[-‐‑–]?"
_SEAM = re.compile(
    "|".join(
        [
            rf"(?<=[a-z]{{2}}){_HYPHEN}(?=[0-9]{{1,3}}(?![0-9]))",
            rf"(?<=[a-z0-9]){_HYPHEN}(?={'|'.join(_GREEK)})",
            *(rf"(?<={name}){_HYPHEN}(?=[a-z0-9])" for name in _GREEK),
        ]
    ),
    re.I,
)
_MOST_SEAMS = 3


def other_spellings(name: str) -> list[str]:
    """With each seam open or closed, where the index would tell that from the name as typed."""
    first, *rest = _SEAM.split(_GREEK_LETTER.sub(lambda letter: fold(letter[0]), name))
    if not 0 < len(rest) <= _MOST_SEAMS:
        return []
    spellings = (first + "".join(parts) for parts in product(*((part, f"-{part}") for part in rest)))
    return [spelling for spelling in spellings if terms(spelling) != terms(name)]
