"""A library: the way in for the command line, the site and Python programs. Each job loads its code when called."""

import getpass
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from indexer import settings
from indexer.engine.embedded import EmbeddedEngine
from indexer.errors import EngineError, InputError
from indexer.live.view import Context, View
from indexer.scheme_files import SchemeFiles
from indexer.store.clients import Endpoint
from indexer.store.connection import Connection, server_endpoint
from indexer.store.store import Store
from indexer.verdicts import Answer

if TYPE_CHECKING:
    from collections import Counter

    from apscheduler.schedulers.background import BackgroundScheduler

    from indexer.curation.importing import LabelReport
    from indexer.ingest.fetching import Fetcher
    from indexer.ingest.intake import Item, Summary
    from indexer.ingest.states import Moved
    from indexer.search.request import SearchRequest
    from indexer.store.runs import Run

AnyPath = str | PathLike[str]


class Library:
    def __init__(self, folder: AnyPath = ".") -> None:
        self.folder = Path(folder).absolute()
        self.settings = settings.Settings.read(self.folder)
        self.schemes = SchemeFiles(self.folder / "schemes")
        self._engine = None if self.settings.engine.url else EmbeddedEngine(self.folder)
        self._start_engine_on_demand = True

    @classmethod
    def create(cls, folder: AnyPath, presets: Iterable[str] = ()) -> Self:
        """Leaves alone whatever is there already."""
        folder = Path(folder)
        for preset in presets:
            SchemeFiles(folder / "schemes").add_preset(preset)
        (folder / "schemes").mkdir(parents=True, exist_ok=True)
        if not (path := folder / settings.FILE_NAME).exists():
            path.write_text(settings.template(), encoding="utf-8")
        return cls(folder)

    @cached_property
    def context(self) -> Context:
        """What the functions of `ingest`, `curation` and `training` work on."""
        store = Store(Connection(self._locate), self.settings.engine)
        context = Context(store, self.schemes)
        if not store.generations.is_current(store.open()):
            from indexer.training.publishing import reindex

            reindex(context)
        return context

    def view(self) -> View:
        """What the functions of `search` work on: the generation that is live now."""
        return self.context.view()

    @property
    def fetcher(self) -> Fetcher:
        from indexer.ingest.fetching import Fetcher

        return Fetcher(self.context, self.settings.sources)

    def add(self, *paths: AnyPath) -> Summary:
        from indexer.readers.files import read

        return self.add_records(read(map(Path, paths)))

    def add_records(self, records: Iterable[Item]) -> Summary:
        from indexer.ingest.intake import Intake

        intake = Intake(self.context, revive=True)
        intake.take(records)
        if intake.wanted:
            self.fetcher.look_up(intake.wanted, intake)
        return intake.summary

    def remove(self, *papers: str) -> Moved:
        from indexer.ingest.states import set_state

        return set_state(self.context, papers, "removed")

    def label(
        self, scheme: str, path: AnyPath, category: str = "", answer: Answer = "yes", author: str = ""
    ) -> LabelReport:
        """From a label file or a table of verdicts; or, with `category`, from a bare list of papers."""
        from indexer.curation import importing
        from indexer.readers import labels

        chosen, path, author = self.schemes.get(scheme), Path(path), author or getpass.getuser()
        if category:
            papers = labels.read_identifier_file(path)
            return importing.import_list(self.context, chosen, papers, category, answer, author)
        if (table := labels.read_verdict_table(path)) is not None:
            return importing.import_table(self.context, chosen, table, author)
        rows = labels.read_labels(path, list(chosen.categories))
        if not rows:
            raise InputError(f"{path} names no papers.")
        return importing.import_labels(self.context, chosen, rows, author)

    def train(self, afresh: bool = False, scheduled: bool = False) -> Run:
        """The whole weekly run, now. It does not raise when a step fails: see the run's `outcome` and `errors`."""
        from indexer.training.run import run

        return run(self.context, self.settings, self.folder, "schedule" if scheduled else "manual", afresh)

    def search(self, query: str = "", **parameters: object) -> dict[str, Any]:
        """The reply of /api/search, for the same parameters. A list gives a parameter several values."""
        from indexer.search.results import search

        return search(self.view(), _request(query, parameters)).to_json()

    def export(self, query: str = "", **parameters: object) -> Iterator[dict[str, Any]]:
        """Every paper that matches, whole."""
        from indexer.search.records import records

        self.sync()
        return records(self.view(), _request(query, parameters), with_closed_bodies=True)

    def tree(self) -> list[dict[str, Any]]:
        from indexer.search.tree import tree

        return tree(self.view())

    def status(self) -> dict[str, Any]:
        from indexer.training.status import status

        report = status(self.view(), self.settings.schedule)
        address = self._engine and self._engine.running()
        url, pid = (address.url, address.pid) if address else (self.settings.engine.url, None)
        return report | {"engine": {"url": url, "pid": pid, "alias": self.context.store.layout.alias}}

    def backup(self, path: AnyPath) -> Counter[str]:
        from indexer.training.backups import backup

        return backup(self.context, self.folder, Path(path))

    def restore(self, path: AnyPath) -> Counter[str]:
        from indexer.training.backups import restore

        return restore(self.context, self.folder, Path(path))

    def sync(self) -> None:
        """Makes searchable whatever was stored without waiting for that, or by a process that then died."""
        from indexer.live.sync import is_behind, sync_live

        if is_behind(self.context):
            with self.context.store.writing() as hold:
                sync_live(self.context, hold)

    def look_after(self, weekly: bool) -> BackgroundScheduler:
        """For a process that stays: restarts a dead engine in the background, so that no request waits for it."""
        from indexer.training import schedule

        def keep_up() -> None:
            if self._engine:
                self._engine.start()
            self.sync()

        def is_due() -> bool:
            store = self.context.store
            due = schedule.next_run(store, self.settings.schedule, schedule.history(store))
            return due <= datetime.now(UTC) and not store.run_lock.holder()

        schedule.weekly_trigger(self.settings.schedule)
        self._start_engine_on_demand = False
        return schedule.start_scheduler(self.folder, keep_up, is_due if weekly else None)

    def stop(self) -> None:
        if self._engine:
            self._engine.stop()

    def _locate(self) -> Endpoint:
        if self._engine is None:
            return server_endpoint(self.settings.engine, self.folder)
        address = self._engine.start() if self._start_engine_on_demand else self._engine.running()
        if address is None:
            raise EngineError("The library's search engine is not running. It is being started; try again shortly.")
        return Endpoint([address.url], address.authorization, embedded=True)


def _request(query: str, parameters: dict[str, object]) -> SearchRequest:
    from indexer.search.request import SearchRequest

    listed = {name: values if isinstance(values, list | tuple) else [values] for name, values in parameters.items()}
    pairs = [(name, str(int(v) if isinstance(v, bool) else v)) for name, values in listed.items() for v in values]
    return SearchRequest.from_parameters([("q", query), *pairs])
