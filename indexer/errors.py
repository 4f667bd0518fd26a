"""The errors that users see. Each message is a whole sentence: what failed, and what to do."""


class LitgroveError(Exception):
    """A failure that the command line and the site show as it is, with no traceback."""


class InputError(LitgroveError):
    """A file, setting or request can't be used as it is."""


class LimitError(InputError):
    """Input is past a stated limit."""


class NotFoundError(LitgroveError):
    """The library has no such paper, cluster, scheme or generation."""


class EngineError(LitgroveError):
    """The search engine can't be installed, started, reached or written to."""


class SourceError(LitgroveError):
    """An outside service, such as PubMed or a mail server, did not answer properly."""


class BusyError(LitgroveError):
    """Another process holds a lock that this one needs."""
