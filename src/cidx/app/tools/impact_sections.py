"""The lists that change_impact gives, each built only as far as a page shows it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from cidx.app.tools import relations
from cidx.app.tools.lazy import Mapped
from cidx.app.tools.results import Place as Fields
from cidx.app.tools.results import place_of_definition, place_of_line
from cidx.facts.files import File
from cidx.facts.model import CALL, CALLABLE_KINDS, IMPORT, ROLE_ORDER, TYPE_KINDS
from cidx.index.store.snapshot import Snapshot
from cidx.query.answers import Cut
from cidx.query.answers.change_impact import BrokenResult, CallerResult, ChangedResult, Section, TestResult
from cidx.query.impact.changes import Change
from cidx.query.impact.code import is_code
from cidx.query.impact.trees import Broken
from cidx.query.impact.widths import top_folders
from cidx.query.references.occurrences import names_in
from cidx.query.resolving import resolver_for
from cidx.query.testing.selection import Selected, Selection, select_tests
from cidx.semantics.values import Confidence, Symbol

Place = tuple[File, *tuple[Any, ...]]
"""A result's file, and what tells it from the others there."""

_LONGEST_TEXT = 400
_MOST_FOLLOWED = 40  # changed definitions whose callers are sought
_MANY = 12  # files, past which a list that is cut opens with its counts


class Caller(Struct):
    symbol: Symbol
    confidence: Confidence
    lines: set[int] = set()
    calls: dict[str, None] = {}


def broken(snapshot: Snapshot, found: list[Broken]) -> Section:
    def result(each: Broken) -> BrokenResult:
        text = snapshot.lines(each.file)[each.line - 1].strip()
        column = max(0, text.find(each.name))
        start = max(0, column - _LONGEST_TEXT // 2)
        return BrokenResult(
            **place_of_line(snapshot, each.file, each.line),
            relation="broken",
            text=text[start : start + _LONGEST_TEXT],
            confidence=each.confidence,
            reason=each.reason,
            cause=each.cause,
            _column=column - start,
        )

    return Section("broken", Mapped(found, result), _unsure(found), _overview([each.file for each in found]))


def changed(old: Snapshot, new: Snapshot, found: list[Change]) -> Section:
    """The base's snapshot ends before a page is laid out, so its names are read now."""
    before = resolver_for(old)
    names = {each.old: before.qualified(each.old) for each in found if each.old and each.old.index != -1}

    def result(change: Change) -> ChangedResult:
        symbol, was, now = change.symbol, change.old, change.new
        is_named = symbol.index != -1
        name = (resolver_for(new).qualified(now) if now else names[symbol]) if is_named else None
        has_moved = change.kind in ("renamed", "moved")
        return ChangedResult(
            **_place(symbol, name, change.lines),
            relation="changed",
            change=change.kind,
            kind=symbol.definition.kind,
            signature=now.definition.signature if now and is_named else None,
            old_signature=was.definition.signature if was and is_named else None,
            old_symbol=names[was] if was and has_moved else None,
            old_path=was.file.path if was and has_moved else None,
        )

    overview = _overview([each.symbol.file for each in found])
    kinds = ", ".join(f"{count:,} {kind}" for kind, count in Counter(each.kind for each in found).most_common())
    return Section("changed", Mapped(found, result), 0, (kinds, *overview) if overview else ())


def _place(symbol: Symbol, name: str | None, lines: Sequence[int]) -> Fields:
    definition = symbol.definition
    return Fields(
        path=symbol.file.path,
        line=lines[0] if lines else definition.line,
        start_line=lines[0] if lines else definition.start_line,
        end_line=lines[-1] if lines else definition.end_line,
        file_role=symbol.file.role,
        symbol=name,
    )


def tests_of(snapshot: Snapshot, changes: Sequence[Change], broken: Sequence[Broken], is_quick: bool) -> Selection:
    """What is gone is reached through the lines that still use it."""
    edits = {
        each: _working_lines(snapshot, each.symbol.file, each.lines)
        for each in changes
        if each.lines and is_code(each.symbol.file)
    }
    edited = Counter(each.symbol.file for each in changes)
    in_tests = {each: lines for each, lines in edits.items() if lines and each.symbol.file.role == "test"}
    only_imports = {each for each, lines in edits.items() if not lines and edited[each.symbol.file] > 1}
    present = [each.new for each in changes if each.new and each not in in_tests and each not in only_imports]
    code = [each for each in present if is_code(each.file)]
    others = [each.file for each in present if not is_code(each.file)]
    lines = [(each.file, each.line, each.name) for each in broken if each.confidence != "name-only"]
    lines += [(each.symbol.file, line, each.symbol.name) for each, numbers in in_tests.items() for line in numbers]
    return select_tests(snapshot, code, dict.fromkeys(others), lines, quick=is_quick)


def _working_lines(snapshot: Snapshot, file: File, lines: Sequence[int]) -> Sequence[int]:
    """The edited lines of a top level, unless all that they do is to import."""
    body, text, wanted = snapshot.body(file), snapshot.lines(file), set(lines)
    names = names_in("\n".join(text[line - 1] for line in lines))
    kinds = {use.kind for name in names if name in body.names for use in body.uses(name) if use.line in wanted}
    imports = {each.line for each in snapshot.interface(file).imports}
    return () if kinds <= {IMPORT} and wanted & imports else lines


def tests(found: list[Selected]) -> Section:
    def result(test: Selected) -> TestResult:
        return TestResult(
            path=test.file.path,
            line=test.line,
            start_line=test.start_line,
            end_line=test.end_line,
            file_role="test",
            symbol=test.symbol,
            relation="tests",
            test_id=test.test_id,
            through=test.through,
            confidence=test.confidence,
            _is_guess=test.is_guess,
        )

    return Section("tests", Mapped(found, result))


def callers_of(snapshot: Snapshot, changes: Sequence[Change], broken: Sequence[Broken]) -> list[Caller]:
    """Confirmed first, and among them source first. What is gone has the callers that still name it."""
    found: dict[Symbol, Caller] = {}
    for holder, confidence, lines, name in _calls(snapshot, changes, broken):
        caller = found.setdefault(holder, Caller(holder, confidence))
        if caller.confidence == "name-only" != confidence:
            caller = found[holder] = Caller(holder, confidence)
        if (caller.confidence == "name-only") == (confidence == "name-only"):
            caller.lines.update(lines)
            caller.calls[name] = None
    return sorted(found.values(), key=_reading_order)


def _calls(
    snapshot: Snapshot, changes: Sequence[Change], broken: Sequence[Broken]
) -> Iterator[tuple[Symbol, Confidence, Iterable[int], str]]:
    resolver = resolver_for(snapshot)
    ordered = sorted(changes, key=lambda each: (ROLE_ORDER[each.symbol.file.role], each.kind == "added"))
    called = [each.new for each in ordered if each.new and each.new.definition.kind in CALLABLE_KINDS | TYPE_KINDS]
    if len(called) > _MOST_FOLLOWED:
        note = f"Callers were sought for {_MOST_FOLLOWED} of {len(called):,} definitions; pass others as targets."
        snapshot.note_gap(Cut(note))
    for symbol in called[:_MOST_FOLLOWED]:
        for each in relations.callers(snapshot, resolver.target(symbol)):
            yield each.symbol, each.confidence, each.lines, resolver.qualified(symbol)
    for line in broken:
        uses = resolver.body(line.file).uses(line.name)
        if any(use.line == line.line and use.kind == CALL for use in uses):
            holder = resolver.symbol(line.file, resolver.outline(line.file).enclosing(line.line))
            if not any(each.name == line.name for each in called):
                yield holder, line.confidence, (line.line,), line.name


def callers(snapshot: Snapshot, found: list[Caller]) -> Section:
    def result(caller: Caller) -> CallerResult:
        file, index, lines = caller.symbol.file, caller.symbol.index, sorted(caller.lines)
        return CallerResult(
            **(place_of_definition(snapshot, file, index) if index >= 0 else place_of_line(snapshot, file, lines[0])),
            relation="callers",
            text=snapshot.lines(file)[lines[0] - 1].strip()[:_LONGEST_TEXT],
            confidence=caller.confidence,
            calls=tuple(caller.calls),
            use_lines=tuple(lines),
        )

    return Section("callers", Mapped(found, result), _unsure(found))


def _reading_order(caller: Caller) -> tuple[bool, int, str, int]:
    file = caller.symbol.file
    return caller.confidence == "name-only", ROLE_ORDER[file.role], file.path, min(caller.lines)


def _unsure(found: Iterable[Broken | Caller]) -> int:
    return sum(each.confidence == "name-only" for each in found)


def _overview(files: list[File]) -> tuple[str, ...]:
    count = len({file.path for file in files})
    return (f"in {count:,} files: {top_folders(files)}",) if count > _MANY else ()
