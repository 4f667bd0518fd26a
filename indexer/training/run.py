"""One run, from fetching to publishing. Whatever fails, the live generation stays whole."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

from indexer import progress
from indexer.errors import EngineError
from indexer.ingest.fetching import Fetcher
from indexer.live.sync import sync
from indexer.live.view import Context
from indexer.settings import Settings
from indexer.store.decisions import new_id
from indexer.store.locks import Hold
from indexer.store.runs import Run
from indexer.times import now
from indexer.training import publishing
from indexer.training.backups import keep_copy_of_decisions
from indexer.training.recording import Recorder


def run(
    context: Context, settings: Settings, folder: Path, trigger: Literal["manual", "schedule"], afresh: bool
) -> Run:
    store = context.store
    with store.run_lock.hold(wait=0, busy="A run is under way already") as hold:
        for earlier in store.runs.latest(1):
            if earlier.outcome == "running":
                earlier.outcome = "interrupted"
                store.runs.save(earlier)
        record, started = Run(new_id(), now(), trigger), time.monotonic()
        store.runs.save(record)
        recorder = Recorder(store.runs, record)
        progress.log.addHandler(recorder)
        try:
            with recorder.attempt():
                keep_copy_of_decisions(context, folder)
            with recorder.attempt():
                _fetch(context, settings, recorder)
            with recorder.attempt():
                _train(context, folder, recorder, hold, afresh)
            if record.outcome == "running":
                record.outcome = "failed"
            with recorder.attempt():
                publishing.clear_old(store)
            with recorder.attempt():
                _send_mail(context, settings, recorder)
        finally:
            progress.log.removeHandler(recorder)
        record.finished, record.seconds, record.doing = now(), round(time.monotonic() - started, 1), ""
        with suppress(EngineError):  # Then the next run finds it interrupted, which is near the truth.
            store.runs.save(record)
    return record


def _fetch(context: Context, settings: Settings, recorder: Recorder) -> None:
    fetcher = Fetcher(context, settings.sources)
    if queries := fetcher.queries.all():
        with recorder.step("Fetching"):
            for query in queries:
                with recorder.attempt():
                    summary = fetcher.fetch(query)
                    recorder.run.notes += [
                        f"{query.query}: {summary}.",
                        *(each.reason for each in summary.problems[:10]),
                    ]
            if settings.sources.full_text:
                texts = fetcher.fetch_full_texts()
                recorder.run.notes += [f"Found full text for {texts.updated:,} more papers."] * bool(texts.updated)
                recorder.run.notes += [f"{each.file}: {each.reason}" for each in texts.problems[:10]]


def _train(context: Context, folder: Path, recorder: Recorder, run_hold: Hold, afresh: bool) -> None:
    from threadpoolctl import threadpool_limits

    from indexer.training.building import Build
    from indexer.training.gate import objections

    store, record = context.store, recorder.run
    publishing.clear_old(store)
    build = Build(context, folder, afresh)
    with threadpool_limits(1):  # More threads would spin on the cores that the engine and the site need.
        lesson = build.learn(recorder)
    generation, live = build.generation, build.live.generation
    record.generation, record.notes = generation.name, record.notes + lesson.notes()
    record.papers, record.new_papers = len(lesson.corpus), store.papers.count(live.created if live.name else "")
    with recorder.step("Checking and publishing"):
        reasons = list(objections(lesson, build.live))
        run_hold.renew()
        if reasons:
            with store.writing() as hold:
                generation.complete = True
                sync(context, generation, hold)
                store.generations.save(generation)
            record.outcome = "held"
            record.errors += [*reasons, "The live generation stays. `litgrove promote` uses the new one anyway."]
        else:
            publishing.publish(context, generation)
            record.outcome = "promoted"


def _send_mail(context: Context, settings: Settings, recorder: Recorder) -> None:
    if settings.mail.host:
        from indexer.training.mail import send_news

        with recorder.step("Sending mail"):
            send_news(context, settings, recorder.run)
