"""Application tasks: links that a framework makes and its language does not, with the lines that answer each."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import msgspec

from benchmark import reading
from benchmark.corpus.pins import Project
from benchmark.errors import Unavailable

APPLICATIONS = Path(__file__).with_name("applications.toml")

Lines = dict[str, tuple[int, ...]]  # by path


class Task(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    kind: Literal["uses", "handler", "renderers", "route name"]
    ask: str  # a symbol, a request, a template's path or a route's name
    grep: str  # the regular expression of someone who knows the framework
    expected: Lines
    free: Lines = {}  # neither needed nor wrong: definitions, routes' declarations, and lines open to argument
    holds: str = ""  # a pattern on every expected line, if not `grep`


class Application(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    project: Project
    tasks: tuple[Task, ...]
    unlabelled: tuple[str, ...] = ()  # how the paths of tests, migrations and docs begin


def load(path: Path) -> list[Application]:
    try:
        return list(msgspec.toml.decode(path.read_bytes(), type=dict[str, Application]).values())
    except (OSError, msgspec.DecodeError) as error:
        raise Unavailable(f"cannot read the tasks in {path}: {error}") from error


def places(lines: Lines) -> set[tuple[str, int]]:
    return {(path, line) for path, numbers in lines.items() for line in numbers}


def verify(task: Task, tree: Path) -> Iterator[str]:
    """The ways in which the expected answer does not fit the source."""
    pattern = task.holds or task.grep
    for path, line in sorted(places(task.expected)):
        lines = reading.lines(tree, path) if (tree / path).is_file() else []
        if not 1 <= line <= len(lines) or not re.search(pattern, lines[line - 1]):
            yield f"{task.ask}: {path}:{line} does not hold {pattern}"
