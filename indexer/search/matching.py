"""The engine's query for the papers that a read query matches."""

import re
from collections.abc import Sequence

from indexer.identifiers import as_pmid
from indexer.keys import keys_for_typed
from indexer.search.clauses import any_of, none_of
from indexer.search.filters import year_filter
from indexer.search.parsing import INITIALS
from indexer.search.same_sentence import in_one_sentence
from indexer.search.syntax import NAME_FIELDS, Group, Query, Term, is_negation
from indexer.store.connection import Json
from indexer.text.words import WORD, exact_terms, fold, singulars_starting

_WEIGHTS = {"title": 3, "keywords": 1.5, "body": 0.5, "results": 0.5, "captions": 0.5, "methods": 0.25}
_ADDED_WEIGHT = 0.5  # Of a short form that was not typed.
_MOST_ENDINGS = 20_000


def matching(query: Query, same_sentence: bool = False, within: Sequence[str] = ()) -> Json:
    """`within` narrows the fields in which prose is looked for."""
    if isinstance(query, Term):
        return _term(query, within)
    if query.operator == "OR":
        return any_of(matching(part, same_sentence, within) for part in query.parts)
    if query.operator == "NOT":
        return none_of(matching(query.parts[0], same_sentence))
    together = in_one_sentence(query) if same_sentence else None
    nested = same_sentence and not together
    unwanted = [part.parts[0] for part in query.parts if isinstance(part, Group) and is_negation(part)]
    clauses = {
        "must": [matching(part, nested, within) for part in query.parts if not is_negation(part)],
        "must_not": [matching(part, same_sentence) for part in unwanted],
        "filter": [together] if together else [],
    }
    return {"bool": {role: parts for role, parts in clauses.items() if parts}}


def phrase(text: str, fields: Sequence[str]) -> Json:
    # The analyser knows a possessive by what follows it.
    return {"multi_match": {"query": f"{text} ", "type": "phrase", "fields": list(fields), "tie_breaker": 0.3}}


def starts_with(words: Sequence[str], fields: Sequence[str], exact: bool = False) -> Json:
    """The words in a row, of which the last may go on."""
    *whole, last = words
    start = exact_terms(last)[0] if exact else fold(last)
    singulars = [] if exact else [phrase(" ".join([*whole, each]), fields) for each in singulars_starting(start)]
    if not whole:
        return any_of([*({"prefix": {field: start}} for field in fields), *singulars])
    body = {"query": " ".join(words), "type": "phrase_prefix", "fields": list(fields), "max_expansions": _MOST_ENDINGS}
    return any_of([{"multi_match": body}, *singulars])


def with_identifier(text: str) -> Json:
    return {"terms": {"keys": keys_for_typed(text)}}


def _term(term: Term, within: Sequence[str]) -> Json:
    match term.field:
        case "year":
            return year_filter([term.text])
        case "id":
            return with_identifier(term.text)
        case "type":
            return {"term": {"publication_types": {"value": term.text[:200], "case_insensitive": True}}}
        case "author" if not term.prefix:
            return _author(term.text)
    found = _text(term, [field for field in term.fields if not within or field in within] or term.fields)
    if term.senses:
        undefined = [none_of({"term": {"short_forms": term.assumed}})] if term.assumed else []
        meant = any_of([{"terms": {"senses": list(term.senses)}}, *undefined])
        return {"bool": {"must": [found], "filter": [meant], "boost": _ADDED_WEIGHT}}
    is_pmid = not term.field and not term.quoted and term.text.isdigit() and len(term.text) > 4 and as_pmid(term.text)
    return any_of([found, with_identifier(term.text)]) if is_pmid else found


def _text(term: Term, fields: Sequence[str]) -> Json:
    # Names are indexed without their case, so they can't answer for exact letters unless they were asked for.
    exact = term.exact and term.is_prose
    named = {f"{field}.exact" if exact else field: field for field in fields if not (exact and field in NAME_FIELDS)}
    if term.prefix:
        return starts_with(WORD.findall(term.text), list(named), exact)
    return phrase(term.text, [f"{name}^{_WEIGHTS.get(field, 1)}" for name, field in named.items()])


def _author(name: str) -> Json:
    """In either order, and by initials: "Anna Müller", "Muller A" and "Müller, Anna" are alike."""
    *family, last = name.replace(",", " ").split()
    found = [{"match_phrase": {"authors": {"query": name, "slop": 2 * len(family)}}}]
    if family and len(name) < 100 and (INITIALS.fullmatch(last) or len(last) == 1):
        surname = "[^a-z0-9]*".join(re.findall("[a-z0-9]+", " ".join(map(fold, WORD.findall(" ".join(family))))))
        initials = "([a-z]*[^a-z]+)?".join(re.findall("[a-z]", last.lower()))
        if surname and initials:
            return any_of([*found, {"regexp": {"authors.folded": f"{surname}, {initials}.*"}}])
    return found[0]
