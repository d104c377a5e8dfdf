"""A pytest plugin that records which functions each passing test runs. It runs in the traced project's environment."""

from __future__ import annotations

import contextlib
import json
import os
import re
import sys
import threading
from collections import defaultdict
from collections.abc import Generator, Iterator
from pathlib import Path
from types import FrameType
from typing import Any

import pytest

Seen = set[tuple[str, int, str]]  # each function's file, first line and name

_outside: Seen = set()  # run while modules were imported and tests collected
_open = [_outside]
_by_test: defaultdict[str, Seen] = defaultdict(set)
_by_fixture: defaultdict[Any, Seen] = defaultdict(set)
_outcomes: defaultdict[str, set[str]] = defaultdict(set)


def _on_call(frame: FrameType, _event: str, _argument: object) -> None:
    code = frame.f_code
    _open[-1].add((code.co_filename, code.co_firstlineno, code.co_name))


@contextlib.contextmanager
def _recording(into: Seen) -> Iterator[None]:
    _open.append(into)
    sys.settrace(_on_call)  # an earlier test may have replaced it
    try:
        yield
    finally:
        _open.pop()


def _test_of(node_id: str) -> str:
    """All of a test's parameter sets are one test."""
    return re.sub(r"(::\w+)\[.*", r"\1", node_id, flags=re.DOTALL)


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests() -> None:
    threading.settrace(_on_call)
    sys.settrace(_on_call)


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef: Any) -> Generator[None, object, object]:
    with _recording(_by_fixture[fixturedef]):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item: Any) -> Generator[None, object, object]:
    with _recording(_by_test[_test_of(item.nodeid)]):
        return (yield)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(item: Any) -> None:
    """A shared fixture runs once, and counts for every test that uses it."""
    for fixture in getattr(getattr(item, "_request", None), "_fixture_defs", {}).values():
        _by_test[_test_of(item.nodeid)] |= _by_fixture[fixture]


def pytest_runtest_logreport(report: pytest.TestReport) -> None:
    if report.when == "call" or report.failed:
        _outcomes[_test_of(report.nodeid)].add(report.outcome)


def pytest_sessionfinish(session: pytest.Session) -> None:
    sys.settrace(None)
    root = f"{session.config.rootpath}{os.sep}"

    def own(seen: Seen) -> list[tuple[str, int, str]]:
        inside = ((file.removeprefix(root), line, name) for file, line, name in list(seen) if file.startswith(root))
        return sorted((file.replace(os.sep, "/"), line, name) for file, line, name in inside)

    passed = (test for test, outcomes in _outcomes.items() if "passed" in outcomes and "failed" not in outcomes)
    trace = {"outside": own(_outside), "tests": {test: own(_by_test[test]) for test in passed}}
    Path(os.environ["TRACE_FILE"]).write_text(json.dumps(trace), encoding="utf-8")
