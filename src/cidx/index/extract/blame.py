"""Says whose fault it is when a file cannot be parsed or indexed, so that a bug of ours is reported to us."""

from __future__ import annotations

import traceback

_PARSERS = "cidx.lower.parsers"  # it does nothing but call the grammars


def explain(error: Exception, part: str) -> str:
    """The reason to store. `part` names the part of cidx that was running."""
    kind = type(error).__name__
    if isinstance(error, MemoryError):
        return "there was not enough memory for it"
    frames = [(frame.f_globals.get("__name__", ""), line) for frame, line in traceback.walk_tb(error.__traceback__)]
    module, line = next((frame for frame in reversed(frames) if frame[0].startswith("cidx.")), frames[-1])
    if module == _PARSERS:
        return f"its parser failed with {kind}"
    return f"a bug in cidx's {part} ({kind} at {module}:{line})"
