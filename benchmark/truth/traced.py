"""The truth for test selection: a Python project's own suite, run under a tracer."""

from __future__ import annotations

import ast
import os
import random
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import msgspec

from benchmark import programs, reading
from benchmark.adapters import keywords
from benchmark.adapters.peers import Peer, isolated
from benchmark.corpus.pins import Project
from benchmark.errors import Failed

_PYTEST = "8.3.5"
_FUNCTIONS = 40
_MOST_TESTS = 0.3  # a function that more of the suite runs is no test of selection

Code = tuple[str, int, str]  # path, first line (a decorator's, if it has one) and name


class Trace(msgspec.Struct, frozen=True):
    outside: list[Code]  # run by no test: at import
    tests: dict[str, list[Code]]


class Function(msgspec.Struct, frozen=True):
    symbol: str  # qualified within its file
    path: str
    line: int
    tests: tuple[str, ...]  # that run it
    idle_files: tuple[str, ...]  # the test files that do not


def file_of(test: str) -> str:
    return test.partition("::")[0]


def functions(project: Project, tree: Path, work: Path) -> list[Function]:
    """A seeded sample."""
    found = list(_run_functions(_trace(project, tree, work), tree))
    return random.Random(0).sample(found, min(len(found), project.sample or _FUNCTIONS))


def _python(project: Project, work: Path) -> Path | str:
    if not project.requires:
        return sys.executable
    environment = Peer("pytest", _PYTEST, also=project.requires, label=f"tests-of-{project.name}")
    environment.install(work)
    return environment.program(work, "python")


def _trace(project: Project, tree: Path, work: Path) -> Trace:
    python = _python(project, work)
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=work, ignore_cleanup_errors=True) as folder:
        scratch = Path(folder).resolve()
        copy, output = shutil.copytree(tree, scratch / "tree", symlinks=True), scratch / "trace.json"
        shutil.copyfile(Path(__file__).with_name("tracer.py"), scratch / "call_tracer.py")
        search_path = os.pathsep.join(map(str, [copy / project.root, scratch]))
        environment = isolated(TRACE_FILE=output) | {"PYTHONPATH": search_path, "PYTHONHASHSEED": "0"}
        flags = ["-q", "-p", "call_tracer", f"--rootdir={copy}", "--continue-on-collection-errors", "--tb=no"]
        programs.run([python, "-m", "pytest", *flags], cwd=copy, env=environment, success=(0, 1))
        if not output.exists():
            raise Failed("pytest did not start")
        return msgspec.json.decode(output.read_bytes(), type=Trace)


def _run_functions(trace: Trace, tree: Path) -> Iterator[Function]:
    """The project's functions and methods that some tests run, but not most, and that no import runs."""
    runners = defaultdict(list)
    for test, codes in sorted(trace.tests.items()):
        for code in codes:
            runners[code].append(test)
    test_files, outside = set(map(file_of, trace.tests)), set(trace.outside)
    for path in sorted({path for path, _, _ in runners} - test_files):
        if not path.endswith(".py") or keywords.weight(path) < 1 or not (tree / path).is_file():
            continue
        for symbol, node in reading.python_functions(tree, path):
            code = (path, _first_line(node), node.name)
            tests = runners.get(code, [])
            if code not in outside and 0 < len(tests) <= max(1, _MOST_TESTS * len(trace.tests)):
                idle = sorted(test_files - set(map(file_of, tests)))
                yield Function(symbol, path, node.lineno, tuple(tests), tuple(idle))


def _first_line(node: ast.FunctionDef | ast.AsyncFunctionDef) -> int:
    return min(part.lineno for part in (node, *node.decorator_list))
