"""What commands print besides answers: JSON, escaped lines, errors and a progress bar."""

from __future__ import annotations

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from msgspec import json

from cidx.app.cli.terminal import print_text
from cidx.app.render.page import escape

_SECONDS_BEFORE_A_BAR = 0.3


def print_json(value: object) -> None:
    print(json.encode(value).decode())


def print_lines(lines: list[str]) -> None:
    print_text("\n".join(map(escape, lines)))


def print_error(message: str, as_json: bool) -> None:
    message = "\n".join(map(escape, message.split("\n")))
    print(f"cidx: {message}", file=sys.stderr)
    if as_json:
        print_json({"error": message})


@contextlib.contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """Appears on a terminal, once indexing has taken long enough to notice."""
    if not sys.stderr.isatty():
        yield None
        return
    started = time.monotonic()
    with contextlib.ExitStack() as stack:
        bars: list[Callable[[int, int], None]] = []

        def show(done: int, total: int) -> None:
            if time.monotonic() - started > _SECONDS_BEFORE_A_BAR:
                bars[:] = bars or [_start_bar(stack)]
                bars[0](done, total)

        yield show


def _start_bar(stack: contextlib.ExitStack) -> Callable[[int, int], None]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True))
    task = bar.add_task("indexing")
    return lambda done, total: bar.update(task, completed=done, total=total)
