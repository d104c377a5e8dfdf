"""The names, paths, quoted messages and frames of a query, resolved to the files and definitions that they point at."""

from __future__ import annotations

from collections import defaultdict
from itertools import islice

from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, TYPE_KINDS, Flag
from cidx.index.store.snapshot import Snapshot
from cidx.query.search.concept.query import Name, Query
from cidx.query.search.hits import Admits
from cidx.query.search.traces import located, shared_suffix
from cidx.query.search.verbatim import line_numbers, lines_holding

_MOST_DEFINERS = 25  # a name that more files define points at none of them
_MOST_QUOTED_LINES = 8


class Pointers:
    """How strongly one file is pointed at, in each way, and at which of its definitions and lines."""

    def __init__(self) -> None:
        self.defines = 0.0
        self.named = 0.0
        self.quoted = 0.0
        self.frame = 0.0
        self.definitions: defaultdict[int, float] = defaultdict(float)
        self.lines: dict[int, float] = {}
        self.marks: defaultdict[int, dict[str, float]] = defaultdict(dict)  # by definition, then by way

    def mark(self, definition: int, way: str, value: float) -> None:
        if definition >= 0:
            marks = self.marks[definition]
            marks[way] = max(value, marks.get(way, 0.0))

    def most(self, way: str) -> float:
        return max((marks.get(way, 0.0) for marks in self.marks.values()), default=0.0)

    @property
    def strength(self) -> float:
        return self.defines + self.named + self.quoted + self.frame


def resolve_clues(snapshot: Snapshot, query: Query, admits: Admits) -> defaultdict[str, Pointers]:
    """By path."""
    found: defaultdict[str, Pointers] = defaultdict(Pointers)
    for name in query.names:
        _follow_name(snapshot, name, admits, found)
    for path in query.paths:
        _follow_path(snapshot, path, admits, found)
    for quote in query.quotes:
        lines = list(islice(lines_holding(snapshot, quote, admits), _MOST_QUOTED_LINES))
        holders = {file.path for file, _ in lines if file.role == "source"}
        for file, line in lines:
            found[file.path].quoted = max(found[file.path].quoted, 1 / max(1, len(holders)))
            found[file.path].lines.setdefault(line, 1.0)
            found[file.path].mark(snapshot.outline(file).enclosing(line), "raises", 1 / max(1, len(holders)))
    for path, line in query.places:
        for other in snapshot.layout.by_name.get(path.rpartition("/")[2], ())[:_MOST_DEFINERS]:
            if other in found and found[other].named:
                cited = snapshot.outline(snapshot.by_path[other]).enclosing(line)
                found[other].mark(cited, "cited", found[other].named)
    depths: dict[str, int] = {}
    for depth, (_, _, location) in enumerate(located(snapshot, query.frames, admits)):
        pointers = found[location.file.path]
        definition = snapshot.outline(location.file).enclosing(location.line)
        pointers.mark(definition, "in_trace", 1.0)
        pointers.mark(definition, "inner_frame", 1 / (1 + depth))
        pointers.frame = 1 / (1 + depths.setdefault(location.file.path, len(depths)))
        pointers.lines.setdefault(location.line, 1 / (1 + len(pointers.lines)))
    return found


def mark_pasted(snapshot: Snapshot, query: Query, file: File, pointers: Pointers) -> None:
    """Marks the definitions whose lines the query repeats. A line that the file has several times counts for less."""
    text, outline = snapshot.text(file), snapshot.outline(file)
    counts: defaultdict[int, float] = defaultdict(float)
    for code in query.code:
        lines = list(islice(line_numbers(text, code.encode(errors="replace")), _MOST_QUOTED_LINES))
        for line in lines:
            counts[outline.enclosing(line)] += 1 / len(lines)
    for index, count in counts.items():
        pointers.mark(index, "pasted", count / (1 + count))


def _follow_name(snapshot: Snapshot, name: Name, admits: Admits, found: defaultdict[str, Pointers]) -> None:
    for place, part in enumerate(name.parts[-3:], max(0, len(name.parts) - 3)):
        qualifier = name.parts[place - 1] if place else ""
        files = [file for file in snapshot.defining(part) if admits(file)] if len(part) > 2 else []
        files = [file for file in files if file.role == "source"] or files
        if len(files) > _MOST_DEFINERS:
            continue
        fits = [(file, *fit) for file in files if (fit := _best_definition(snapshot, file, part, qualifier))]
        total = max(1.0, sum(fitness for _, _, fitness in fits))
        for file, index, fitness in fits:
            weight = name.weight * fitness / total * (1.0 if place == len(name.parts) - 1 else 0.5)
            found[file.path].defines += weight
            found[file.path].definitions[index] += weight
            found[file.path].mark(index, "pointed", weight / (1 + weight))
    if len(name.parts) > 1:
        _follow_module(snapshot, name, admits, found)


def _best_definition(snapshot: Snapshot, file: File, name: str, qualifier: str) -> tuple[int, float] | None:
    outline = snapshot.outline(file)
    options = []
    for index, definition in enumerate(outline.definitions):
        if definition.name == name and not definition.flags & (Flag.LOCAL | Flag.ANONYMOUS):
            fitness = 1.0 if definition.kind in TYPE_KINDS or definition.kind in CALLABLE_KINDS else 0.5
            fitness *= 1.0 if definition.parent < 0 or definition.kind in TYPE_KINDS else 0.6
            fitness *= 0.5 if definition.flags & Flag.DECLARATION else 1.0
            fitness *= 4.0 if qualifier and qualifier in outline.qualified(index).split(".")[:-1] else 1.0
            options.append((index, fitness))
    return max(options, key=lambda option: option[1], default=None)


def _follow_module(snapshot: Snapshot, name: Name, admits: Admits, found: defaultdict[str, Pointers]) -> None:
    """A dotted name whose leading parts spell the end of a file's path."""
    suffixes = snapshot.shared("concept.suffixes", lambda: _source_suffixes(snapshot))
    for end in range(len(name.parts), 1, -1):
        for suffix in suffixes:
            path = "/".join(name.parts[:end]) + suffix
            paths = snapshot.layout.by_name.get(name.parts[end - 1] + suffix, ())
            if files := [snapshot.by_path[other] for other in paths if shared_suffix(other, path) > 1]:
                for file in filter(admits, files):
                    found[file.path].named = max(found[file.path].named, 1 / len(files))
                return


def _source_suffixes(snapshot: Snapshot) -> list[str]:
    return sorted({"." + file.path.rpartition(".")[2] for file in snapshot.by_id.values() if file.definition_count})


def _follow_path(snapshot: Snapshot, path: str, admits: Admits, found: defaultdict[str, Pointers]) -> None:
    shared = {other: shared_suffix(other, path) for other in snapshot.layout.by_name.get(path.rpartition("/")[2], ())}
    most = max(shared.values(), default=0)
    best = [other for other, count in shared.items() if count == most]
    trust = 1.0 if most > 1 or "/" not in path else 0.3
    for other in best[:_MOST_DEFINERS]:
        if admits(snapshot.by_path[other]):
            found[other].named = max(found[other].named, trust / len(best))
