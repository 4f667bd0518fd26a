"""How a library is doing, for people and for monitors."""

from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from typing import Any

from indexer.live.view import View
from indexer.settings import ScheduleSettings
from indexer.training import publishing, schedule

OVERDUE_AFTER = timedelta(hours=6)


def status(view: View, settings: ScheduleSettings) -> dict[str, Any]:
    store, runs = view.store, schedule.history(view.store)
    due = schedule.next_run(store, settings, runs)
    waiting, earlier = publishing.waiting(store), publishing.earlier(store)
    warnings = []
    if last := next((run for run in runs if run.outcome != "running"), None):
        warnings += ["The last run broke off before its end."] if last.outcome == "interrupted" else []
        warnings += last.errors if waiting or last.outcome != "held" else []
    expected = settings.enabled or any(run.trigger == "schedule" for run in runs)
    if overdue := expected and datetime.now(UTC) - due > OVERDUE_AFTER:
        warnings.append(
            f"The run due on {due:%A %d %B} is overdue. It starts when `litgrove serve` or `schedule` does."
        )
    return {
        "papers": view.index.count(),
        "generation": view.generation.name,
        "trained": view.generation.created if view.generation.name else None,
        "schemes_changed": view.schemes_changed,
        "waiting": waiting and waiting.name,
        "earlier": earlier and earlier.name,
        "next_run": due.isoformat(),
        "overdue": overdue,
        "runs": [asdict(run) for run in runs],
        "warnings": warnings,
    }
