"""What long jobs say while they work. The command line and the run's record listen through `logging`."""

import logging

log = logging.getLogger("litgrove")
log.setLevel(logging.DEBUG)
log.propagate = False
log.addHandler(logging.NullHandler())


def step(message: str) -> None:
    """A line that stays on the screen and in the log."""
    log.info(message)


def tick(message: str) -> None:
    """A count that the next one replaces. It may be called often."""
    log.info(message, extra={"transient": True})
