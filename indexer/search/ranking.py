"""Which matches come first: the paper named by its id, then titles and whole phrases, then the best by BM25."""

from indexer.search.clauses import clauses_in
from indexer.search.matching import matching, phrase, with_identifier
from indexer.search.syntax import Query, wanted_terms
from indexer.store.connection import Json
from indexer.store.documents import BODY_FIELDS

# Each step outweighs any difference in BM25.
_IDENTIFIER, _IN_TITLE = 100_000, 1000
_PHRASE_IN = {("title",): 2000, ("abstract", "keywords", "mesh"): 600, BODY_FIELDS: 300}
MAX_CLAUSES = 170
_TITLE_CLAUSES = MAX_CLAUSES - 20


def preferences(text: str, typed: Query, widened: Query) -> list[Json]:
    """Optional clauses, which add to the score."""
    words = [term for term in wanted_terms(typed) if term.is_prose]
    found = [] if " " in text else [(with_identifier(text), _IDENTIFIER)]
    if words and clauses_in(in_title := matching(widened, within=["title"])) <= _TITLE_CLAUSES:
        found.append((in_title, _IN_TITLE))
    if len(words) > 1 and getattr(typed, "operator", "") == "AND":
        suffix = ".exact" if words[0].exact else ""
        whole = " ".join(term.text for term in words)
        found += [(phrase(whole, [field + suffix for field in fields]), step) for fields, step in _PHRASE_IN.items()]
    return [{"constant_score": {"filter": query, "boost": step}} for query, step in found]
