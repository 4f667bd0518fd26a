"""PubMed, through NCBI's E-utilities."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from itertools import batched

from indexer import progress
from indexer.paper import Deletion, Paper, Problem, Wanted
from indexer.readers.files import read_bytes
from indexer.sources.client import BadReplyError, Client, json_object
from indexer.sources.source import Batch, Cursor, first_day

BATCH_SIZE = 200
MOST_IDS = 9999  # All that one search gives, whatever its count.
_ALL_TIME = (date(1700, 1, 1), date(3000, 1, 1))
_ALL_PMIDS = (1, 1 << 27)
_BAD_QUERY = re.compile(r"invalid query|syntax|empty term", re.I)


class PubMed:
    name = "PubMed"

    def __init__(self, url: str, email: str = "", api_key: str = "") -> None:
        """`url` is the folder that holds esearch.fcgi and efetch.fcgi."""
        api_key = api_key.strip()
        self._client = Client(self.name, url, 10 if api_key else 3, api_key)
        form = {"db": "pubmed", "tool": "litgrove", "email": email, "api_key": api_key}
        self._form = {name: value for name, value in form.items() if value}

    def close(self) -> None:
        self._client.close()

    def count(self, query: str, since: date | None = None) -> int:
        return self._search(_term(query, since), 0)[0]

    def fetch(self, query: str, since: date | None = None, cursor: Cursor | None = None) -> Iterator[Batch]:
        """In the order of PMIDs. Unlike a place in a list of hits, that holds while PubMed changes."""
        today = date.today().isoformat()
        after, checked = (cursor["after"], cursor["checked"]) if cursor else (0, today)
        if checked < today:  # Papers behind the cursor may have changed, or come to match, in the meantime.
            changed = self._pmids(_term(query, date.fromisoformat(checked)))[1]
            for group in batched((pmid for pmid in changed if pmid <= after), BATCH_SIZE):
                yield Batch(self._listed(group), {"after": after, "checked": checked})
        count, pmids = self._pmids(_term(query, since))
        for group in batched((pmid for pmid in pmids if pmid > after), BATCH_SIZE):
            yield Batch(self._listed(group), {"after": (after := group[-1]), "checked": today})
        if len(pmids) < count:
            short = Problem(self.name, f"PubMed counts {count:,} papers for the query, but lists only {len(pmids):,}.")
            yield Batch([short], {"after": after, "checked": today})

    def lookup(self, keys: Iterable[str]) -> Iterator[Paper]:
        for group in batched((key.split(":", 1) for key in keys), BATCH_SIZE):
            pmids = {int(value) for kind, value in group if kind == "pmid"}
            terms = [f'"{value}"[doi]' if kind == "doi" else value for kind, value in group if kind != "pmid"]
            if terms:
                pmids.update(self._search(" OR ".join(terms), 2 * len(terms))[1])
            records = self._records(sorted(pmids), may_be_empty=True) if pmids else []
            yield from (each for each in records if isinstance(each, Paper))

    def _pmids(self, term: str) -> tuple[int, list[int]]:
        count, pmids = self._search(term, MOST_IDS)
        if count > MOST_IDS:
            pmids = []
            for part in self._in_parts(term, _ALL_TIME, _ALL_PMIDS):
                pmids += part
                progress.tick(f"Listing PubMed's hits: {len(pmids):,} of {count:,}")
        return count, sorted(set(pmids))

    def _in_parts(self, term: str, days: tuple[date, date], pmids: tuple[int, int]) -> Iterator[list[int]]:
        """Halve the range of entry dates, which never change, until each part fits; within one day, halve the PMIDs."""
        (start, end), (low, high) = days, pmids
        if start < end:
            middle = start + (max(start, min(end, date.today())) - start) // 2
            halves = [((start, middle), pmids), ((middle + timedelta(1), end), pmids)]
        else:
            halves = [(days, (low, (low + high) // 2)), (days, ((low + high) // 2 + 1, high))]
        for half in halves:
            narrowed = term if half[1] == _ALL_PMIDS else f"({term}) AND {half[1][0]}:{half[1][1]}[uid]"
            count, found = self._search(narrowed, MOST_IDS, half[0])
            if count > half[1][1] - half[1][0] + 1:
                raise self._client.refusal(
                    f"more than {MOST_IDS:,} papers entered it on {start}, and it won't part them"
                )
            yield from [found] if count <= MOST_IDS else self._in_parts(term, *half)

    def _search(self, term: str, most: int, days: tuple[date, date] | None = None) -> tuple[int, list[int]]:
        form = self._form | {"term": term, "retmax": str(most), "retmode": "json"}
        if days:  # One without the other is ignored.
            form |= {"datetype": "edat", "mindate": f"{days[0]:%Y/%m/%d}", "maxdate": f"{days[1]:%Y/%m/%d}"}

        def parse(body: bytes) -> tuple[int, list[int]]:
            reply = json_object(body)
            result = reply.get("esearchresult")
            result = result if isinstance(result, dict) else {}
            if error := str(reply.get("error") or result.get("ERROR") or ""):
                raise self._client.refusal(error) if _BAD_QUERY.search(error) else BadReplyError(error)
            try:
                count, pmids = int(result["count"]), list(map(int, result.get("idlist", ())))
            except KeyError, TypeError, ValueError:
                raise BadReplyError("its reply has no count") from None
            if len(pmids) < min(count, most):
                raise BadReplyError("its list of hits is cut short")
            return count, pmids

        return self._client.ask("esearch.fcgi", form, parse)

    def _listed(self, pmids: Sequence[int]) -> list[Paper | Deletion | Problem]:
        """The records of a search's hits. PubMed at times leaves some out, so those are asked for once more."""
        records = self._records(pmids, may_be_empty=len(pmids) < 10)
        if missing := _missing(pmids, records):
            records += self._records(missing, may_be_empty=True)
        lost = _missing(pmids, records)
        return records + [
            Problem(self.name, f"PMID {pmid} is a hit, but PubMed gave no record for it.") for pmid in lost
        ]

    def _records(self, pmids: Sequence[int], *, may_be_empty: bool) -> list[Paper | Deletion | Problem]:
        def parse(body: bytes) -> list[Paper | Deletion | Problem]:
            if error := re.search(rb"<ERROR>([^<]*)", body):
                raise BadReplyError(error[1].decode(errors="replace"))
            if not body.rstrip().endswith((b"</PubmedArticleSet>", b"<PubmedArticleSet/>")):
                raise BadReplyError("its reply is not PubMed XML, or is cut short")
            if b"<PMID" in body:
                return [each for each in read_bytes(self.name, body) if not isinstance(each, Wanted)]
            if not may_be_empty:
                raise BadReplyError("its reply has no records")
            return []

        return self._client.ask("efetch.fcgi", self._form | {"id": ",".join(map(str, pmids)), "retmode": "xml"}, parse)


def _term(query: str, since: date | None) -> str:
    """By the dates of entry and of change. An old paper can enter late, so that of publication would miss it."""
    if since is None:
        return query
    ranges = (f'"{first_day(since):%Y/%m/%d}"[{field}] : "3000"[{field}]' for field in ("edat", "mdat"))
    return f"({query}) AND (({') OR ('.join(ranges)}))"


def _missing(pmids: Sequence[int], records: list[Paper | Deletion | Problem]) -> list[int]:
    """Those that have neither come, nor been named as unreadable."""
    given = {
        pmid
        for each in records
        for pmid in (re.findall(r"PMID (\d+)", each.reason) if isinstance(each, Problem) else [each.pmid])
    }
    return [pmid for pmid in pmids if str(pmid) not in given]
