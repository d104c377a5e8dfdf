"""Command lines for the likeliest tests, quoted for a POSIX shell."""

from __future__ import annotations

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from cidx.index.store.snapshot import Snapshot
from cidx.query.resolving import resolver_for
from cidx.query.testing.selection import Selected
from cidx.semantics.db import Db
from cidx.semantics.runners import Command

_MOST_TESTS = 60


class Commands(NamedTuple):
    lines: list[str]  # one for each runner
    left_out: int  # the tests that none of them is sure to run


def commands(snapshot: Snapshot, tests: Sequence[Selected], room: int = 600) -> Commands:
    """Each takes as many of its runner's tests as fit in `room` characters, and at least one."""
    db = resolver_for(snapshot)
    by_runner: dict[str, list[Selected]] = {}
    for test in tests:
        if test.test_id.isprintable() and test.file.path.isprintable():
            by_runner.setdefault(test.runner.name, []).append(test)
    lines, taken = [], 0
    for group in by_runner.values():
        line, count = _line(db, group[:1]), 1
        while count < min(len(group), _MOST_TESTS) and len(longer := _line(db, group[: count + 1])) <= room:
            line, count = longer, count + 1
        if line:
            lines.append(line)
            taken += count
    return Commands(lines, len(tests) - taken)


def _line(db: Db, tests: Sequence[Selected]) -> str:
    made = tests[0].runner.commands(db.of(tests[0].file), [each.case for each in tests])
    return " && ".join(map(_quoted, made))


def _quoted(command: Command) -> str:
    words = shlex.join(command.words)
    folder = f"./{command.folder}" if command.folder.startswith("-") else command.folder
    return f"(cd {shlex.quote(folder)} && {words})" if folder else words
