"""Cold build, each kind of question, save to answer, memory and disk. Every tool gets the same seeded questions."""

from __future__ import annotations

import random
import re
import shutil
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmark import programs, reading
from benchmark.adapters import keywords
from benchmark.adapters.base import Adapter, Kind, Question
from benchmark.adapters.cidx import Cidx
from benchmark.corpus.pins import Project
from benchmark.errors import Failed, Unavailable
from benchmark.records import COLD_BUILD, SAVE_TO_ANSWER, Footprint, Record
from benchmark.suites import waits
from benchmark.suites.base import Setup, Suite
from benchmark.suites.timing import timings

_QUESTIONS = 40
_SAVES = 10
_KINDS = (Kind.SEARCH, Kind.TEXT, Kind.DEFINITION, Kind.REFERENCES, Kind.OUTLINE, Kind.EXPAND, Kind.MAP)
_SECONDS_TO_SHOW_A_SAVE = 120
_DEFINITION = re.compile(r"\s*(?:export |pub |async )*(?:class|def|fn|func|function) ([A-Za-z]\w{3,})")
_FUNCTIONS = {
    ".py": "\ndef {}():\n    pass\n",
    ".rb": "\ndef {}\nend\n",
    ".js": "\nfunction {}() {{}}\n",
    ".ts": "\nfunction {}() {{}}\n",
    ".go": "\nfunc {}() {{}}\n",
    ".rs": "\nfn {}() {{}}\n",
}


def sample(tree: Path) -> list[Question]:
    """One definition from each of some files, chosen without the help of any tool under test."""
    chance = random.Random(0)
    paths = [path for path in reading.files(tree) if Path(path).suffix in _FUNCTIONS]
    chance.shuffle(paths)
    chosen = []
    for path in paths:
        lines = enumerate(reading.lines(tree, path), 1)
        if found := [(match[1], number) for number, line in lines if (match := _DEFINITION.match(line))]:
            name, number = chance.choice(found)
            chosen.append(Question(Kind.DEFINITION, name, path, number))
        if len(chosen) == _QUESTIONS:
            break
    if not chosen:
        raise Unavailable(f"the tree has no definitions in {', '.join(_FUNCTIONS)} files")
    return chosen


def _question(kind: Kind, definition: Question) -> Question:
    words = " ".join(keywords.terms(f"{definition.text} {Path(definition.path).stem}"))
    text = f"where is {words} handled" if kind is Kind.SEARCH else definition.text
    return Question(kind, text, definition.path, definition.line)


def _save_and_find(tool: Adapter, path: str, name: str) -> None:
    with (tool.tree / path).open("a", encoding="utf-8") as file:
        file.write(_FUNCTIONS[Path(path).suffix].format(name))
    question = Question(Kind.DEFINITION if Kind.DEFINITION in tool.answers else Kind.SEARCH, name)
    deadline = time.perf_counter() + _SECONDS_TO_SHOW_A_SAVE
    if not tool.follows_edits:
        tool.index()
    while not any(hit.path == path for hit in tool.ask(question).hits):
        if time.perf_counter() > deadline:
            raise Failed("the save never showed")
        time.sleep(0.02)


def _measure(setup: Setup, adapter: type[Adapter], project: Project) -> Iterator[Record]:
    with setup.scratch() as tree, setup.start(adapter, tree) as tool:
        shutil.copytree(setup.trees.export(project), tree, symlinks=True, dirs_exist_ok=True)
        definitions = sample(tree)
        yield from timings(COLD_BUILD, [tool.index])
        index_bytes = programs.disk_bytes(tool.cache)
        tool.ask(Question(Kind.SEARCH, "start the server"))  # not timed
        for kind in (kind for kind in _KINDS if kind in tool.answers):
            yield from timings(kind.value, (partial(tool.ask, _question(kind, one)) for one in definitions))
        saves = enumerate(definitions[:_SAVES])
        yield from timings(SAVE_TO_ANSWER, (partial(_save_and_find, tool, one.path, _new_name(n)) for n, one in saves))
        pid = tool.server_pid()
        yield Footprint(programs.disk_bytes(tree), index_bytes, programs.resident_bytes(pid) if pid else None)
    if adapter is Cidx:
        yield from waits.measure(setup, setup.trees.export(project), definitions)


def _new_name(number: int) -> str:
    """One word, so that no tool finds the file by a part of it."""
    return f"justsaved{chr(ord('a') + number)}zq"


SPEED = Suite("speed", lambda setup: setup.pins.speed, _measure)
