"""`cidx search --benchmark`: one query through the index, by a full scan, and by ripgrep."""

from __future__ import annotations

import shutil
import subprocess
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from statistics import median

from msgspec import Struct
from msgspec.structs import replace

from cidx.app.cli.output import print_json, print_lines
from cidx.app.tools.arguments import Call
from cidx.app.tools.context import Context
from cidx.app.tools.paths import PathFilter
from cidx.app.tools.requests import SearchCode
from cidx.app.tree import Tree
from cidx.app.workspace import Workspace
from cidx.index.store.snapshot import Snapshot
from cidx.query.search.text.matchers import matcher_for
from cidx.query.search.text.scan import tally

_RUNS = 5
_RIPGREP_FLAGS = {"literal": ["-F"], "word": ["-F", "-w"], "regex": []}


class Timing(Struct, frozen=True):
    query: str
    method: str
    milliseconds: float
    lines: int


def time_search(workspace: Workspace, call: Call, options: Namespace) -> int:
    request, tree = call.request, workspace.tree(call.git_ref)
    assert isinstance(request, SearchCode)
    timings = [timing for query in request.queries for timing in _time_query(tree, call, request, query)]
    if options.json:
        print_json({"timings": timings})
    else:
        print_lines([f"{t.milliseconds:9.1f} ms {t.lines:>9,} found  {t.method}: {t.query}" for t in timings])
    return 0


def _time_query(tree: Tree, call: Call, request: SearchCode, query: str) -> Iterator[Timing]:
    """A ranked query is compared with a search for its text."""
    call = replace(call, request=replace(request, queries=(query,)))
    routed = tree.answer(call).answer.summary()["mode"]
    yield _timed(query, f"{routed}, whole call", lambda: tree.answer(call).answer.total)
    mode = routed if routed in _RIPGREP_FLAGS else "literal"
    yield from tree.read(lambda snapshot, _: list(_scans(snapshot, tree.root, request, query, mode)))
    if not call.git_ref and (ripgrep := shutil.which("rg")):
        flags = [*_RIPGREP_FLAGS[mode], *["-i"] * request.ignore_case]
        yield _timed(query, "ripgrep, whole tree", lambda: _ripgrep(ripgrep, flags, query, tree.root))


def _scans(snapshot: Snapshot, root: str, request: SearchCode, query: str, mode: str) -> Iterator[Timing]:
    admits = PathFilter(Context(snapshot, root), request.paths, request.scope)
    matcher = matcher_for(query, mode, request.ignore_case)
    yield _timed(query, f"{mode}, indexed", lambda: tally(snapshot, matcher, admits, exhaustive=True).total)
    yield _timed(
        query, f"{mode}, full scan", lambda: tally(snapshot, matcher, admits, exhaustive=True, narrowed=False).total
    )


def _ripgrep(program: str, flags: list[str], query: str, root: str) -> int:
    command = [program, "--no-config", "--hidden", "-g", "!.git", "--count", "--no-filename", *flags, "-e", query, "."]
    done = subprocess.run(command, cwd=root, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    return sum(map(int, done.stdout.split()))


def _timed(query: str, method: str, count: Callable[[], int]) -> Timing:
    seconds = []
    for _ in range(_RUNS):
        started = time.perf_counter()
        lines = count()
        seconds.append(time.perf_counter() - started)
    return Timing(query, method, round(median(seconds) * 1000, 2), lines)
