"""The failures that cross package borders."""


class UserError(Exception):
    """Bad input. The message names the cause and the next step, and is shown without a traceback."""


class Cancelled(Exception):
    """The caller no longer wants the answer."""


class NeedsIndex(Exception):
    """A preview cannot answer, so the call waits for the build."""


class IndexDamaged(Exception):
    """The index cannot be read. It is a cache, so the remedy is to build it again."""


def explain(error: Exception) -> str:
    """What a user is told instead of a traceback."""
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, OSError):
        return f"{error}. Run `cidx doctor` to find the cause."
    return f"cidx failed with {type(error).__name__}: {error}. This is a bug; -v logs the details for a report."
