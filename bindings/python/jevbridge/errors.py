"""Why a call failed. A task that fails raises nothing: its outcome says what happened."""


class Error(Exception):
    """The base of this package's exceptions; `kind` is the library's name for the class."""

    kind = "runtime"


class UsageError(Error, ValueError):
    """The task, request or option cannot be understood."""

    kind = "usage"


class SetupError(Error):
    """The machine or the settings lack something, such as a browser or a key."""

    kind = "environment"


class RunError(Error, RuntimeError):
    """A request failed on its way."""


class TimedOutError(Error, TimeoutError):
    """A request, or a wait for a run, ran out of time."""

    kind = "timeout"


class CancelledError(Error):
    """A request was cancelled."""

    kind = "cancelled"


def error_of(kind: str, message: str) -> Error:
    classes = (UsageError, SetupError, TimedOutError, CancelledError)
    return next((each for each in classes if each.kind == kind), RunError)(message)
