"""What a user of cidx waits for besides a warm server's answers, and the bare parsing that a build is compared with."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmark import programs
from benchmark.adapters.base import Kind, Question
from benchmark.adapters.cidx import Cidx
from benchmark.adapters.peers import Peer
from benchmark.corpus.pins import Library
from benchmark.errors import Failed, Unavailable
from benchmark.records import BARE_PARSING, WAITS, Timing
from benchmark.suites.base import Setup
from benchmark.suites.timing import timings

_COMMAND, _TOOL_LIST, _COLD_START, _RENAME, _LIBRARY = WAITS
_REPEATS = 7
_PARSER = Path(__file__).with_name("bare_parsing.py")


def measure(setup: Setup, source: Path, definitions: Sequence[Question]) -> Iterator[Timing]:
    """On a committed copy, since `change_impact` compares with a commit."""
    with setup.scratch() as tree, setup.start(Cidx, tree) as tool:
        shutil.copytree(source, tree, symlinks=True, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".git"))
        _commit(tree)
        parse: programs.Command = [sys.executable, "-m", "benchmark.suites.bare_parsing", tree]
        yield from timings(BARE_PARSING, [partial(programs.run, parse, cwd=_PARSER.parents[2])])
        yield from timings(_COLD_START, [partial(_find, tool, definitions[0])])
        tool.ask(Question(Kind.SEARCH, "finish the build"))  # not timed
        yield from timings(_COMMAND, (partial(tool.command, "def", one.text) for one in definitions[:_REPEATS]))
        yield from timings(_RENAME, _renames(tool, definitions[:_REPEATS]))
        yield from timings(_TOOL_LIST, _starts(tool))
    if setup.pins.library:
        yield from _first_library_answer(setup, setup.pins.library)


def _commit(tree: Path) -> None:
    settings = ["user.name=benchmark", "user.email=benchmark@example.invalid", "commit.gpgsign=false", "gc.auto=0"]
    git = ["git", *(word for setting in settings for word in ("-c", setting))]
    for arguments in (["init", "--quiet"], ["add", "--all"], ["commit", "--quiet", "--no-verify", "--message=start"]):
        programs.run([*git, *arguments], cwd=tree)


def _find(tool: Cidx, definition: Question) -> None:
    if not tool.ask(definition).hits:
        raise Failed(f"{definition.text} was not found")


def _renames(tool: Cidx, definitions: Sequence[Question]) -> Iterator[Callable[[], None]]:
    """Each renames one definition and none of its uses."""

    def impact() -> None:
        if not tool.fresh_page("change_impact", {})["results"]:
            raise Failed("the rename was not seen")

    for definition in definitions:
        file, name = tool.tree / definition.path, f" {definition.text}".encode()
        lines = (original := file.read_bytes()).split(b"\n")
        lines[definition.line - 1] = lines[definition.line - 1].replace(name, name + b"Renamed", 1)
        file.write_bytes(b"\n".join(lines))
        try:
            yield impact
        finally:
            file.write_bytes(original)


def _starts(tool: Cidx) -> Iterator[Callable[[], object]]:
    for _ in range(_REPEATS):
        tool.stop_server()
        yield lambda: tool.server.tools()


def _first_library_answer(setup: Setup, library: Library) -> Iterator[Timing]:
    """The server is running and its index complete, but it has read nothing of the library."""
    installed = Peer(library.package, library.version)
    try:
        installed.install(setup.work)
    except Unavailable as error:
        yield Timing(_LIBRARY, 0, failed=True, detail=str(error))
        return
    use = {"symbol": library.symbol, "at": f"app.py:{len(library.code.splitlines())}"}

    def follow() -> None:
        if not any(one["file_role"] == "dependency" for one in tool.fresh_page("find_definition", use)["results"]):
            raise Failed(f"{library.symbol} did not lead into {library.package}")

    with setup.scratch() as tree, setup.start(Cidx, tree) as tool:
        (tree / "app.py").write_text(f"{library.code}\n", encoding="utf-8")
        _commit(tree)
        tool.settings["VIRTUAL_ENV"] = str(installed.folder(setup.work))
        tool.ask(Question(Kind.TEXT, library.symbol))  # not timed
        yield from timings(_LIBRARY, [follow])
