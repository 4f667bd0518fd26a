"""Taking papers from PubMed and Europe PMC into the library."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from itertools import batched
from typing import TYPE_CHECKING

from indexer import progress
from indexer.curation.standing import SOURCES, Standing, StandingQuery
from indexer.errors import SourceError
from indexer.identifiers import normalise
from indexer.ingest.intake import Intake, Summary
from indexer.live.view import Context
from indexer.paper import Paper, Problem
from indexer.settings import SourceSettings

if TYPE_CHECKING:
    from indexer.sources.europepmc import EuropePMC
    from indexer.sources.source import Source

FULL_TEXT_RETRY = timedelta(days=27)
_FULL_TEXTS_AT_ONCE = 100


class Fetcher:
    def __init__(self, context: Context, settings: SourceSettings) -> None:
        self.queries = Standing(context.store, StandingQuery)
        self._context = context
        self._settings = settings

    def count(self, query: StandingQuery) -> int:
        with closing(self._source(query.source)) as source:
            return source.count(query.query, _since(query))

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
        with closing(self._source(query.source)) as source:
            for records, cursor in source.fetch(query.query, _since(query), query.cursor):
                intake.take(records)
                query.cursor = cursor
                self.queries.update(query)
        query.fetched, query.started, query.cursor = query.started, "", None
        self.queries.update(query)
        return intake.summary

    def look_up(self, identifiers: Sequence[str], intake: Intake) -> None:
        """Fetches those that the library lacks."""
        papers = self._context.store.papers
        found = papers.resolve({normalise(text): text for text in identifiers}.values())
        entries = papers.get({id for ids in found.values() for id in ids})
        lacking = [text for text, ids in found.items() if all(entries[id].state == "removed" for id in ids)]
        intake.summary.unchanged += len(found) - len(lacking)
        intake.take(self._looked_up(lacking))

    def fetch_full_texts(self) -> Summary:
        """A paper that has none yet, as under an embargo, is asked about again every four weeks."""
        store, intake = self._context.store, Intake(self._context, revive=False)
        asked, long_ago = store.state("full_text"), (_today() - FULL_TEXT_RETRY).isoformat()
        with closing(self._europepmc()) as source:
            for ids in batched(list(store.papers.ids_lacking_full_text()), _FULL_TEXTS_AT_ONCE):
                days = asked.get_many(ids)
                if due := [id for id in ids if days.get(id, {}).get("day", "") < long_ago]:
                    progress.tick(f"Looking for open-access full text: {intake.summary.updated:,} found")
                    papers = [entry.paper for entry in store.papers.get(due).values()]
                    known_problems = len(intake.summary.problems)
                    _take_until_failure(intake, source.full_texts(papers))
                    failed = {problem.file for problem in intake.summary.problems[known_problems:]}
                    asked.put_many({id: {"day": _today().isoformat()} for id in due if id not in failed})
        return intake.summary

    def _looked_up(self, identifiers: list[str]) -> Iterator[Paper | Problem]:
        """PubMed's records are the richer. Europe PMC has preprints too, and stands in if PubMed is down."""
        from indexer.sources.source import keys_of

        missing, failure = {normalise(text): text for text in identifiers}, ""
        for name in SOURCES:
            with closing(self._source(name)) as source:
                try:
                    for paper in source.lookup(list(missing)):
                        if [missing.pop(key) for key in keys_of(paper) if key in missing]:
                            yield paper
                except SourceError as error:
                    failure = failure or str(error)
        if missing and failure:
            yield Problem(f"{len(missing):,} of the listed identifiers", failure)
        else:
            yield from (Problem(text, "Neither PubMed nor Europe PMC has this paper.") for text in missing.values())

    def _source(self, name: str) -> Source:
        from indexer.sources.pubmed import PubMed

        if name == "pubmed":
            return PubMed(self._settings.pubmed_url, self._settings.email, os.environ.get("NCBI_API_KEY", ""))
        return self._europepmc()

    def _europepmc(self) -> EuropePMC:
        from indexer.sources.europepmc import EuropePMC

        return EuropePMC(self._settings.europepmc_url, self._settings.email)


def _take_until_failure(intake: Intake, records: Iterable[Paper | Problem]) -> None:
    """Stores what came before the source failed."""
    received: list[Paper | Problem] = []
    try:
        received.extend(records)
    finally:
        intake.take(received)


def _today() -> date:
    return datetime.now(UTC).date()


def _since(query: StandingQuery) -> date | None:
    return date.fromisoformat(query.fetched) if query.fetched else None
