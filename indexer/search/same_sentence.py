"""Terms that must share a sentence. The index leaves a gap of 1,000 positions after each sentence.

Span queries, because an `intervals` query multiplies out its alternatives, and fails on a prefix with many endings.
"""

from indexer.search.clauses import any_of
from indexer.search.syntax import TEXT_FIELDS, Group, Query, Term, is_negation, wanted_terms
from indexer.store.connection import Json
from indexer.text.words import WORD, exact_terms, fold, singulars_starting, terms

_SLOP = 900
_ENDINGS = 300  # Shared by a query's prefixes, as each ending is a clause.


def in_one_sentence(query: Group) -> Json | None:
    """For the parts of an AND that are prose. None unless there are several."""
    parts = _prose(query)
    if len(parts) < 2:
        return None
    wanted = [term for part in parts for term in wanted_terms(part)]
    endings = max(1, _ENDINGS // max(1, sum(term.prefix for term in wanted)))
    exact = all(term.exact for term in wanted)
    fields = (field for field in TEXT_FIELDS[""] if field != "authors")
    return any_of(filter(None, (_span(query, field, exact, endings) for field in fields)))


def _prose(query: Group) -> list[Query]:
    return [part for part in query.parts if not is_negation(part) and any(t.is_prose for t in wanted_terms(part))]


def _span(query: Query, field: str, exact: bool, endings: int) -> Json | None:
    if isinstance(query, Term):
        return _words(query, f"{field}.exact" if exact else field, exact, endings) if field in query.fields else None
    spans = [_span(part, field, exact, endings) for part in _prose(query)]
    found = [span for span in spans if span]
    if query.operator == "OR":
        return {"span_or": {"clauses": found}} if found else None
    return _near(found, _SLOP) if len(found) == len(spans) else None


def _words(term: Term, field: str, exact: bool, endings: int) -> Json | None:
    words = exact_terms(term.text) if exact else terms(term.text)
    spans: list[Json] = [{"span_term": {field: word}} for word in words]
    if term.prefix and words:
        start = words[-1] if exact else fold(WORD.findall(term.text)[-1])
        prefix = {"prefix": {field: {"value": start, "rewrite": f"top_terms_{endings}"}}}
        singulars = [] if exact else [{"span_term": {field: each}} for each in singulars_starting(start)]
        spans[-1] = {"span_or": {"clauses": [{"span_multi": {"match": prefix}}, *singulars]}}
    return _near(spans, 0)


def _near(spans: list[Json], slop: int) -> Json | None:
    if len(spans) < 2:
        return next(iter(spans), None)
    return {"span_near": {"clauses": spans, "slop": slop, "in_order": not slop}}
