"""Europe PMC: PubMed's papers and preprints, and open-access full text."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import batched
from typing import Any, NamedTuple

from indexer.errors import SourceError
from indexer.paper import Deletion, Paper, Problem
from indexer.readers import objects
from indexer.readers.files import read_bytes
from indexer.readers.records import checked
from indexer.sources.client import BadReplyError, Client, json_object
from indexer.sources.source import Batch, Cursor, first_day, keys_of

PAGE_SIZE = 1000
_GROUP_SIZE = 100
_FAILURES_IN_A_ROW = 5  # Then the service is down.
_TERMS = {"pmid": "(EXT_ID:{} AND SRC:MED)", "pmcid": "PMCID:{}", "doi": 'DOI:"{}"'}


class _Page(NamedTuple):
    hits: int
    results: list[dict[str, Any]]
    next_mark: str


class EuropePMC:
    name = "Europe PMC"

    def __init__(self, url: str, email: str = "") -> None:
        """`url` is the folder that holds searchPOST."""
        self._client = Client(self.name, url, 10)
        self._form = {"format": "json"} | ({"email": email} if email else {})

    def close(self) -> None:
        self._client.close()

    def count(self, query: str, since: date | None = None) -> int:
        return self._page(_query(query, since), "idlist", size=1).hits

    def fetch(self, query: str, since: date | None = None, cursor: Cursor | None = None) -> Iterator[Batch]:
        """A mark is a place in an order that shifts when the index is rebuilt. After that, a fetch starts over."""
        query, today = _query(query, since), date.today().isoformat()
        holds = cursor is not None and cursor["day"] == today and cursor["hits"] == self.count(query)
        mark = cursor["mark"] if cursor and holds else "*"
        while mark:
            page = self._page(query, "core", mark)
            mark = page.next_mark if page.results and page.next_mark != mark else ""
            records: list[Paper | Deletion | Problem] = list(map(self._record, page.results))
            if records:
                yield Batch(records, {"mark": mark, "hits": page.hits, "day": today})

    def lookup(self, keys: Iterable[str]) -> Iterator[Paper]:
        for group in batched(keys, _GROUP_SIZE):
            yield from (each for each in map(self._record, self._results(group, "core")) if isinstance(each, Paper))

    def full_texts(self, papers: Iterable[Paper]) -> Iterator[Paper | Problem]:
        """Each with the identifiers of its paper. One that fails is a Problem under the paper's id, and no more."""
        failures = 0
        for asked, key in self._with_full_text(papers):
            try:
                text = self._client.ask(f"{key}/fullTextXML", None, self._article)
            except SourceError as error:
                if (failures := failures + 1) == _FAILURES_IN_A_ROW:
                    raise
                yield Problem(asked.id, str(error))
                continue
            failures = 0
            if text and text.body:
                text.doi, text.pmid = asked.doi or text.doi, asked.pmid or text.pmid
                text.pmcid = asked.pmcid or text.pmcid or (key if key.startswith("PMC") else "")
                text.other_ids = list(asked.other_ids)
                yield text

    def _with_full_text(self, papers: Iterable[Paper]) -> Iterator[tuple[Paper, str]]:
        """A paper goes by its best identifier alone, since chapters can share a DOI."""
        for group in batched(filter(keys_of, papers), _GROUP_SIZE):
            waiting = {keys_of(paper)[0]: paper for paper in group}
            for result in self._results(list(waiting), "lite"):
                listed = (result.get("fullTextIdList") or {}).get("fullTextId") or [""]
                key, hit = str(result.get("pmcid") or listed[0]), objects.paper(result)
                if result.get("isOpenAccess") == "Y" and re.fullmatch(r"(?:PMC|PPR)\d+", key):
                    yield from ((waiting.pop(each), key) for each in keys_of(hit) if each in waiting)

    def _article(self, body: bytes) -> Paper | None:
        if not body or (b"<article" not in body and b"<book" in body):
            return None
        for record in read_bytes(self.name, body):
            if isinstance(record, Paper) and record.origin == "jats":
                return record
        raise BadReplyError("its reply is not an article, or is cut short")

    def _results(self, keys: Iterable[str], detail: str) -> list[dict[str, Any]]:
        pairs = (key.replace("\\", "").split(":", 1) for key in keys)
        terms = [_TERMS[kind].format(value) for kind, value in pairs if kind in _TERMS]
        return self._page(" OR ".join(terms), detail).results if terms else []

    def _record(self, result: dict[str, Any]) -> Paper | Problem:
        record = checked(objects.paper(result), f"Record {result.get('source')} {result.get('id')}")
        if isinstance(record, Problem):
            return Problem(self.name, record.reason)
        if result.get("source") not in ("MED", "PMC", "PPR"):  # Patents and theses may have no other identifier.
            record.other_ids = [f"{result.get('source')}:{result.get('id')}"]
        return record

    def _page(self, query: str, detail: str, mark: str = "*", size: int = 0) -> _Page:
        def parse(body: bytes) -> _Page:
            reply = json_object(body)
            if "errCode" in reply or "errMsg" in reply:
                why = str(reply.get("errMsg") or reply.get("errCode"))
                raise self._client.refusal(why) if str(reply.get("errCode")) in ("400", "404") else BadReplyError(why)
            try:
                results = list(map(dict, reply["resultList"]["result"]))
                return _Page(int(reply["hitCount"]), results, str(reply.get("nextCursorMark") or ""))
            except KeyError, TypeError, ValueError:
                raise BadReplyError("its reply has no list of results") from None

        form = {"query": query, "resultType": detail, "cursorMark": mark, "pageSize": str(size or PAGE_SIZE)}
        return self._client.ask("searchPOST", self._form | form, parse)


def _query(query: str, since: date | None) -> str:
    if since is None:
        return query
    days = f"[{first_day(since)} TO 3000-01-01]"
    return f"({query}) AND (FIRST_IDATE:{days} OR UPDATE_DATE:{days})"
