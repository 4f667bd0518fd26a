"""Queries that nobody should type."""

from hypothesis import strategies as st

_PARTS = (
    'AND OR NOT ( ( ) ) " " * * - | & : [ ] ~2 ^ \\ / , . [ti] [au] [dp] [pt] [zz] title: author: year: id: type: '
    "journal: methods: growth cone unc-5 unc-5* GFP ER WAS the a α ﬁ é İ ½ 中 's 2001 91000001 10.5555/x Núñez JA"
)
_PART = st.sampled_from([*_PARTS.split(), *" " * 25, "\n", "\u0301"])
QUERIES = st.lists(_PART, max_size=14).map("".join) | st.lists(_PART, max_size=9).map(" ".join) | st.text(max_size=20)
