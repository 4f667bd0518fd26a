from datetime import datetime

import pytest

from indexer.errors import InputError
from indexer.settings import ScheduleSettings
from indexer.store.runs import Run
from indexer.training.schedule import next_run, weekly_trigger

BERLIN = ScheduleSettings(day="Monday", hour=6, time_zone="Europe/Berlin")


def runs(*facts):
    return [Run("", f"2024-03-{started}:00+00:00", *rest, errors=errors) for started, errors, *rest in facts]


@pytest.mark.parametrize(
    ("history", "due"),
    [
        (runs(("20T12:00", [], "manual", "promoted")), "03-25T05:00"),
        (runs(("25T05:00", [], "schedule", "promoted")), "04-01T04:00"),  # The clocks went forward.
        (runs(("25T05:00", ["PubMed is down."], "schedule", "promoted")), "03-25T06:00"),
        (runs(("25T05:00", ["It is worse."], "schedule", "held")), "04-01T04:00"),
        (runs(("25T05:00", [], "schedule", "interrupted")), "03-25T05:00"),
        (runs(*[(f"25T0{hour}:00", ["No room."], "schedule", "failed") for hour in (7, 6, 5)]), "04-01T04:00"),
        (runs(("26T09:00", [], "manual", "interrupted"), ("20T12:00", [], "manual", "promoted")), "03-25T05:00"),
    ],
)
def test_when_the_next_run_is_due(trained, history, due):
    assert next_run(trained.context.store, BERLIN, history) == datetime.fromisoformat(f"2024-{due}:00+00:00")


def test_a_new_library_counts_from_its_creation_and_says_when_it_is_overdue(library):
    assert not library.status()["overdue"]
    library.context.store.state("library").put("created", {"time": "2024-03-20T12:00:00+00:00"})
    status = library.status()
    assert status["overdue"] and "overdue" in status["warnings"][0]


def test_an_unknown_time_zone_is_named():
    with pytest.raises(InputError, match="Mars/Olympus"):
        weekly_trigger(ScheduleSettings(time_zone="Mars/Olympus"))
