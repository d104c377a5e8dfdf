"""Test selection: which tests a tool names for a function, against those that really run it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from benchmark import truth
from benchmark.adapters.base import Adapter, Kind, Question
from benchmark.corpus.pins import Project
from benchmark.errors import Failed
from benchmark.records import Selection
from benchmark.suites.base import Setup, Suite
from benchmark.truth.traced import Function, file_of


def judge(function: Function, named: Sequence[str], error: str = "") -> Selection:
    files, true = set(map(file_of, named)), set(map(file_of, function.tests))
    return Selection(
        first_five=any(test in function.tests for test in list(dict.fromkeys(named))[:5]),
        true=len(true),
        named_true=len(files & true),
        idle=len(function.idle_files),
        named_idle=len(files.intersection(function.idle_files)),
        failed=bool(error),
        detail={"at": f"{function.path}:{function.line}", "missing": sorted(true - files), "error": error},
    )


def _measure(setup: Setup, adapter: type[Adapter], project: Project) -> Iterator[Selection]:
    tree = setup.trees.export(project)
    functions = truth.functions_of(project, tree, setup.work)
    with setup.start(adapter, tree) as tool:
        tool.index()
        for function in functions:
            question = Question(Kind.TESTS, function.symbol, function.path, function.line, complete=True)
            try:
                yield judge(function, [hit.test for hit in tool.ask(question).hits])
            except Failed as error:
                yield judge(function, [], str(error))


TESTS = Suite("tests", lambda setup: setup.pins.tests, _measure, Kind.TESTS)
