"""When the weekly run is due, and starting it in a process of its own."""

import subprocess
import sys
import threading
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any

from indexer import progress
from indexer.errors import InputError, LitgroveError
from indexer.settings import ScheduleSettings
from indexer.store.runs import Run
from indexer.store.store import Store

if TYPE_CHECKING:
    from apscheduler.schedulers.background import BackgroundScheduler

CHECK_SECONDS = 10
RETRY_AFTER = timedelta(hours=1)
MAX_TRIES = 3
HISTORY = 60


def weekly_trigger(settings: ScheduleSettings) -> Any:
    from zoneinfo import ZoneInfo

    from apscheduler.triggers.cron import CronTrigger

    try:
        zone = ZoneInfo(settings.time_zone) if settings.time_zone else None
    except KeyError, ValueError, OSError:
        raise InputError(f'schedule.time_zone, "{settings.time_zone}", is not a zone such as Europe/Berlin.') from None
    return CronTrigger(day_of_week=settings.day[:3].lower(), hour=settings.hour, timezone=zone)


def history(store: Store, count: int = HISTORY) -> list[Run]:
    """Newest first. A run whose process is gone shows as interrupted."""
    runs = store.runs.latest(count)
    if runs and runs[0].outcome == "running" and not store.run_lock.holder():
        runs = store.runs.latest(count)  # It may have finished just now.
        if runs[0].outcome == "running":
            runs[0].outcome = "interrupted"
    return runs


def next_run(store: Store, settings: ScheduleSettings, runs: list[Run]) -> datetime:
    """In the past if one was missed. A scheduled run that broke off or met errors is soon tried again, twice."""
    created = (store.state("library").get("created") or {}).get("time")
    finished = (run.started for run in runs if run.outcome != "interrupted" or run.trigger == "schedule")
    last = datetime.fromisoformat(next(finished, created) or datetime.now(UTC).isoformat())
    due: datetime = weekly_trigger(settings).get_next_fire_time(None, last + timedelta(seconds=1))
    recent = [run for run in runs if last - datetime.fromisoformat(run.started) < timedelta(days=1)]
    if recent and recent[0].trigger == "schedule" and len(recent) < MAX_TRIES:
        if recent[0].outcome == "interrupted":
            return last
        if recent[0].errors and recent[0].outcome != "held":
            return min(due, last + RETRY_AFTER)
    return due


def start_command(folder: Path, *arguments: str) -> subprocess.Popen[bytes]:
    """Its memory goes back when it ends, and it can't slow the caller's threads."""
    command = [sys.executable, "-P", "-m", "litgrove", "-C", str(folder), *arguments]
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    threading.Thread(target=process.wait, daemon=True).start()
    return process


def start_scheduler(
    folder: Path, look_after: Callable[[], None], is_due: Callable[[], bool] | None
) -> BackgroundScheduler:
    """Asking often whether a run is due also catches one that was missed while the machine was off or asleep."""
    from apscheduler.schedulers.background import BackgroundScheduler

    started: list[tuple[subprocess.Popen[bytes], datetime]] = []
    complaints: set[str] = set()

    def check() -> None:
        try:
            look_after()
            # A process that could not even record its run, as on a full disk, is not started again at once.
            resting = any(each.poll() is None or datetime.now(UTC) - at < timedelta(minutes=1) for each, at in started)
            if is_due and not resting and is_due():
                progress.step("Starting the weekly run.")
                started[:] = [(start_command(folder, "train", "--scheduled"), datetime.now(UTC))]
            complaints.clear()
        except LitgroveError as error:
            if str(error) not in complaints:
                complaints.add(str(error))
                progress.log.warning(str(error))

    scheduler = BackgroundScheduler(timezone=UTC, daemon=True)
    scheduler.add_job(
        check, "interval", seconds=CHECK_SECONDS, next_run_time=datetime.now(UTC), misfire_grace_time=None
    )
    scheduler.start()
    return scheduler
