"""Taking papers from PubMed and Europe PMC into the library."""

import os
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from typing import TYPE_CHECKING

from indexer import progress
from indexer.curation.standing import Standing, StandingQuery
from indexer.errors import SourceError
from indexer.ingest.intake import Intake, Summary
from indexer.live.view import Context
from indexer.paper import Problem
from indexer.settings import SourceSettings
from indexer.store.index import batches

if TYPE_CHECKING:
    from indexer.sources.europepmc import EuropePMC
    from indexer.sources.source import Source

# The services' days are not ours, and their indexing lags. A record that comes twice changes nothing.
OVERLAP = timedelta(days=2)
FULL_TEXT_RETRY = timedelta(days=27)


class Fetcher:
    def __init__(self, context: Context, settings: SourceSettings) -> None:
        self.queries = Standing(context.store, StandingQuery)
        self._context = context
        self._settings = settings

    def count(self, query: StandingQuery) -> int:
        return self._source(query.source).count(query.query, _since(query))

    def remember(self, query: StandingQuery) -> StandingQuery:
        """Gives the stored one, with its progress, if it stands already."""
        if known := self.queries.get(query.id):
            return known
        self.queries.add(query)
        return query

    def fetch(self, query: StandingQuery) -> Summary:
        """What is new or revised since the last whole fetch. Progress is stored after each batch is."""
        intake = Intake(self._context, revive=False)
        query.started = query.started or _today().isoformat()
        for records, cursor in self._source(query.source).fetch(query.query, _since(query), query.cursor):
            intake.take(records)
            query.cursor = cursor
            self.queries.update(query)
        query.fetched, query.started, query.cursor = query.started, "", None
        self.queries.update(query)
        return intake.summary

    def look_up(self, identifiers: Sequence[str], intake: Intake) -> None:
        """Fetches those that the library lacks."""
        store = self._context.store
        found = store.papers.resolve(identifiers)
        entries = store.papers.get({id for ids in found.values() for id in ids})
        lacking = [text for text, ids in found.items() if all(entries[id].state == "removed" for id in ids)]
        intake.summary.unchanged += len(found) - len(lacking)
        pmids = [text for text in lacking if text.removeprefix("pmid:").isdigit()]
        for name, wanted in (("pubmed", pmids), ("europepmc", sorted(set(lacking) - set(pmids)))):
            try:
                intake.take(self._source(name).lookup(wanted) if wanted else ())
            except SourceError as error:
                intake.summary.problems.append(Problem(f"{len(wanted):,} listed identifiers", str(error)))

    def fetch_full_texts(self) -> Summary:
        """A paper that has none yet, as under an embargo, is asked about again every four weeks."""
        store, intake = self._context.store, Intake(self._context, revive=False)
        asked, long_ago = store.state("full_text"), (_today() - FULL_TEXT_RETRY).isoformat()
        for ids in batches(list(store.papers.ids_lacking_full_text()), 500):
            days = asked.get_many(ids)
            if due := [id for id in ids if days.get(id, {}).get("day", "") < long_ago]:
                progress.tick(f"Looking for open-access full text: {intake.summary.updated:,} found")
                intake.take(self._europepmc().full_texts([entry.paper for entry in store.papers.get(due).values()]))
                asked.put_many({id: {"day": _today().isoformat()} for id in due})
        return intake.summary

    def _source(self, name: str) -> "Source":
        from indexer.sources.pubmed import PubMed

        if name == "pubmed":
            return PubMed(self._settings.pubmed_url, self._settings.email, os.environ.get("NCBI_API_KEY", ""))
        return self._europepmc()

    def _europepmc(self) -> "EuropePMC":
        from indexer.sources.europepmc import EuropePMC

        return EuropePMC(self._settings.europepmc_url, self._settings.email)


def _today() -> date:
    return datetime.now(UTC).date()


def _since(query: StandingQuery) -> date | None:
    return date.fromisoformat(query.fetched) - OVERLAP if query.fetched else None
