"""Compares an index with one built cold: all that is stored, and the answers of all tools on a sample."""

from __future__ import annotations

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import Struct, json

from cidx.app.tools.arguments import parse_call
from cidx.app.tree import Tree
from cidx.errors import UserError
from cidx.facts.model import Flag
from cidx.index.extract.process import UNSTEADY_PROBLEMS
from cidx.index.source.working_tree import WorkingTree
from cidx.index.store.index import STORE_ERRORS
from cidx.index.store.snapshot import Snapshot
from cidx.index.sync.synchroniser import Progress

_SAMPLED_FILES = 8
_AS_TEXT = ("digest", "sources", "signatures", "words")

Question = tuple[str, dict[str, Any]]


class Difference(Struct, frozen=True):
    subject: str  # a path, or a call
    what: str


class Report(Struct, frozen=True):
    files: int
    calls: int
    differences: list[Difference]
    repaired: bool = False


def check(tree: Tree, repair: bool = False, progress: Progress | None = None) -> Report:
    tree.read(lambda *_: None, progress)
    beside = tree.index.folder
    with tempfile.TemporaryDirectory(
        suffix=".partial", dir=beside and beside.parent, ignore_cleanup_errors=True
    ) as cache:
        cold = Tree.of_folder(WorkingTree(tree.root), Path(cache))
        try:
            questions = cold.read(lambda snapshot, _: list(_sample(snapshot)), progress)
            report = _compare(tree, cold, questions)
            if repair and report.differences and (path := cold.index.current().path):
                tree.index.replace_with(path)
                return Report(report.files, report.calls, report.differences, repaired=True)
            return report
        finally:
            cold.close()


def _compare(tree: Tree, cold: Tree, questions: list[Question]) -> Report:
    theirs = _stored(cold)
    try:
        ours = _stored(tree)
    except STORE_ERRORS as error:
        return Report(len(theirs), 0, [Difference("the index", f"cannot be read: {error}")])
    differences, as_text = [], False
    for path in sorted(ours.keys() | theirs.keys()):
        if path not in theirs:
            differences.append(Difference(path, "is in the index, but not in the tree"))
        elif path not in ours:
            differences.append(Difference(path, "is missing from the index"))
        elif parts := sorted({part for part, _ in ours[path].items() ^ theirs[path].items()}):
            # Whether a parser stalls depends on the machine's load, so such a file is compared as text.
            if {ours[path].get("problem"), theirs[path].get("problem")} & UNSTEADY_PROBLEMS:
                parts, as_text = [part for part in parts if part in _AS_TEXT], True
            if parts:
                what = "is stale" if "digest" in parts else f"differs in {', '.join(parts)}"
                differences.append(Difference(path, what))
    questions = [] if as_text else questions
    differences += [
        Difference(f"{tool} {json.encode(arguments).decode()}", "is answered differently")
        for tool, arguments in questions
        if _answer(tree, tool, arguments) != _answer(cold, tool, arguments)
    ]
    return Report(len(theirs), len(questions), differences)


def _stored(tree: Tree) -> dict[str, dict[str, object]]:
    files: defaultdict[str, dict[str, object]] = defaultdict(dict)
    for path, part, value in tree.index.current().dump():
        files[path][part] = value
    return files


def _answer(tree: Tree, tool: str, arguments: dict[str, Any]) -> object:
    try:
        reply = tree.answer(parse_call(tool, arguments))
    except UserError as error:
        return str(error)
    data = reply.data()
    return data["results"], data["total"], reply.answer.notes


def _sample(snapshot: Snapshot) -> Iterator[Question]:
    """Questions about files spread evenly over the tree."""
    yield "repo_map", {}
    files = [file for path in snapshot.layout.paths if (file := snapshot.by_path[path]).definition_count]
    for file in files[:: max(1, len(files) // _SAMPLED_FILES)][:_SAMPLED_FILES]:
        yield "outline_file", {"path": file.path}
        named = [d for d in snapshot.outline(file).definitions if d.name.strip() and not d.flags & Flag.ANONYMOUS]
        for definition in named[len(named) // 2 :][:1]:
            name, at = definition.name[:200], f"{file.path}:{definition.line}"
            yield "find_definition", {"symbol": name}
            yield "find_references", {"symbol": name, "at": at}
            yield "expand", {"target": at}
            yield "change_impact", {"targets": [at]}
            yield "search_code", {"query": f"{name} {definition.doc[:80]}", "mode": "concept"}
            yield "search_code", {"query": name, "mode": "literal"}
