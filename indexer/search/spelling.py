"""Did you mean: the query, with its rare words replaced by the library's commoner ones that are spelt nearly alike."""

from indexer.search.clauses import NOTHING
from indexer.search.counts import counting, total_in
from indexer.search.matching import matching
from indexer.search.plan import Plan
from indexer.search.request import MAX_QUERY_LENGTH
from indexer.search.syntax import Term, wanted_terms
from indexer.store.connection import Json
from indexer.text.words import WORD

_FEW = 2  # A query or a word that finds more papers is taken to be spelt as meant.
_MOST_WORDS = 12
_SHORTEST = 4
_COMMONER = 5
_FIELDS = ("title", "abstract", "body", "methods", "authors", "journal")


def suggestion(plan: Plan, total: int) -> str | None:
    """Only one that finds more papers, under the same filters."""
    text, index = plan.request.q, plan.view.index
    if total > _FEW or plan.request.exact or len(text) > MAX_QUERY_LENGTH // 2:
        return None
    words = [
        Term(word[0], term.field, start=word.start(), end=word.end())
        for term in wanted_terms(plan.typed)
        if term.fields and not term.prefix
        for word in WORD.finditer(text, term.start, term.end)
        if len(word[0]) >= _SHORTEST and word[0].isalpha()
    ][:_MOST_WORDS]
    sizes = map(total_in, index.search_many([counting(matching(word), {}) for word in words]))
    rare = {word: size for word, size in zip(words, sizes, strict=True) if size <= _FEW}
    replies = index.search_many([_asking(word) for word in rare])
    for word, reply in sorted(zip(rare, replies, strict=True), key=lambda each: -each[0].start):
        options = [option for entries in reply.get("suggest", {}).values() for e in entries for option in e["options"]]
        if options := [option for option in options if option["freq"] > _COMMONER * rare[word]]:
            best = max(options, key=lambda option: (option["score"], option["freq"]))["text"]
            text = text[: word.start] + (best.title() if word.text.istitle() else best) + text[word.end :]
    if text == plan.request.q:
        return None
    return text if index.count(Plan(plan.view, plan.request.changed(q=text)).matching()) > total else None


def _asking(word: Term) -> Json:
    options = {"suggest_mode": "always", "size": 3, "max_edits": 1 if len(word.text) < 6 else 2}
    fields = [field for field in word.fields if field in _FIELDS] or word.fields
    suggest = {field: {"text": word.text, "term": options | {"field": field}} for field in fields}
    return {"size": 0, "query": NOTHING, "suggest": suggest}
