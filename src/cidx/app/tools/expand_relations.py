"""The lists that expand gives for every relation but `enclosing`."""

from __future__ import annotations

from collections.abc import Callable

from cidx.app.tools import relations
from cidx.app.tools.context import Context
from cidx.app.tools.find_references import reference_result
from cidx.app.tools.lazy import Mapped, kept
from cidx.app.tools.paths import PathFilter
from cidx.app.tools.relations import Related
from cidx.app.tools.results import place_of_definition, place_of_line
from cidx.app.tools.targets import locate
from cidx.errors import UserError
from cidx.facts.files import File
from cidx.facts.model import Definition, Flag
from cidx.index.store.snapshot import Snapshot
from cidx.index.terms.stems import parts_of
from cidx.query.answers.expand import ExpandResult, Listing
from cidx.query.references.occurrences import why_unparsed
from cidx.query.references.survey import Reference
from cidx.query.testing.commands import commands
from cidx.query.testing.selection import Selected, select_tests
from cidx.semantics.values import Target

_LONGEST_TEXT = 400
_LONGEST_COMMAND = 400
_FINDERS: dict[str, Callable[[Snapshot, Target], list[Related]]] = {
    "callers": relations.callers,
    "callees": relations.callees,
    "hierarchy": relations.hierarchy,
}
_IF_NONE = {
    "siblings": "Nothing else is defined beside it.",
    "references": "search_code with mode=word also finds its name in strings and docs.",
    "callers": "relation=references also lists uses that are not calls.",
    "callees": "Calls into libraries are not listed.",
    "hierarchy": "No base, subtype or override of it is in this repository.",
    "tests": "No test is seen to reach it or to import its file; search_code with scope=tests finds tests by topic.",
}


def listing(
    context: Context, relation: str, file: File, index: int, line: int, notes: list[str]
) -> tuple[Listing, object]:
    """For a definition, or for -1 a line outside any or the whole file. The second value identifies the rows."""
    snapshot = context.snapshot
    if reason := why_unparsed(file):
        snapshot.note_gap(f"{file.path} is not parsed ({reason}), so what it defines and uses is unknown.")
    if relation == "siblings":
        indexes = _siblings(snapshot, file, index)
        name = snapshot.outline(file).qualified(index) or "the top level"
        title = f"siblings of {name} in {file.path}: {len(indexes)}"
        result = Listing(title, Mapped(indexes, lambda each: _sibling(snapshot, file, each)))
        places = [(file.path, snapshot.outline(file).definitions[each].line) for each in indexes]
    else:
        target = _used_on(context, file, line) if index < 0 and line else relations.target_of(snapshot, file, index)
        result, places = _related(context, relation, target, notes)
    if not places and (note := _IF_NONE[relation]) not in notes:
        notes.append(note)
    return result, (result.title, repr(places))


def _used_on(context: Context, file: File, line: int) -> Target:
    targets = locate(context, at=f"{file.path}:{line}").targets
    if len(targets) != 1:
        raise UserError(f"{file.path}:{line} lies in no definition. Pass a symbol; outline_file lists the file's.")
    return targets[0]


def _related(
    context: Context, relation: str, target: Target, notes: list[str]
) -> tuple[Listing, list[tuple[str, int]]]:
    snapshot, symbol, admits = context.snapshot, target.symbol, PathFilter(context)
    name = snapshot.outline(symbol.file).qualified(symbol.index) or symbol.name
    title = f"{relation} of {name} {symbol.file.path}:{symbol.definition.line}: "
    if relation == "references":
        uses = [each for each in relations.references(snapshot, target) if admits(each.file)]
        title += _counts(len(uses), sum(not each.is_confirmed for each in uses))
        return Listing(title, Mapped(uses, lambda each: _use(snapshot, each))), [(e.file.path, e.line) for e in uses]
    if relation == "tests":
        selection = kept(snapshot, ("tests", target), lambda: select_tests(snapshot, target.declarations))
        tests = [each for each in selection.tests if admits(each.file)]
        notes += [each for each in selection.notes if each not in notes]
        title += _counts(len(tests), sum(each.confidence == "name-only" for each in tests))
        run = tuple(commands(snapshot, tests, _LONGEST_COMMAND).lines)
        return Listing(title, Mapped(tests, lambda each: _test(snapshot, each)), run), [
            (e.test_id, e.line) for e in tests
        ]
    found = _by_file([each for each in _FINDERS[relation](snapshot, target) if admits(each.symbol.file)])
    title += _counts(len(found), sum(each.confidence == "name-only" for each in found))
    if relation == "hierarchy" and (bases := relations.library_bases(snapshot, target)):
        title += f"; library bases: {', '.join(bases)}"
    entries = Mapped(found, lambda each: _relative(snapshot, relation, each))
    return Listing(title, entries), [(each.symbol.file.path, each.symbol.definition.line) for each in found]


def _by_file(found: list[Related]) -> list[Related]:
    """Brings the rows of each file together, so that its path is printed once. Sure ones stay ahead of guesses."""
    groups: dict[tuple[str, bool, bool, str], list[Related]] = {}
    for each in found:
        key = (each.label, each.confidence == "name-only", bool(each.through), each.symbol.file.path)
        groups.setdefault(key, []).append(each)
    return [each for group in groups.values() for each in group]


def _counts(total: int, unsure: int) -> str:
    return f"{total}, {unsure} of them name-only (marked ?)" if unsure else str(total)


def _use(snapshot: Snapshot, reference: Reference) -> ExpandResult:
    use = reference_result(snapshot, reference)
    return ExpandResult(
        **place_of_line(snapshot, reference.file, reference.line),
        text=use.text,
        relation="references",
        kind=use.kind,
        confidence=use.confidence,
        through=use.through,
        _column=use._column,
    )


def _relative(snapshot: Snapshot, relation: str, related: Related) -> ExpandResult:
    """A caller shows the line of its first use, and the others their signature."""
    file, index, definition = related.symbol.file, related.symbol.index, related.symbol.definition
    shows_use = relation == "callers" and bool(related.lines)
    line = related.lines[0] if shows_use else definition.line
    return ExpandResult(
        **(place_of_definition(snapshot, file, index) if index >= 0 else place_of_line(snapshot, file, line)),
        text=snapshot.lines(file)[line - 1].strip()[:_LONGEST_TEXT] if shows_use else definition.signature,
        relation=relation,
        label=related.label if relation == "hierarchy" else None,
        kind=definition.kind,
        confidence=related.confidence,
        through=related.through or None,
        use_lines=related.lines,
    )


def _test(snapshot: Snapshot, test: Selected) -> ExpandResult:
    return ExpandResult(
        path=test.file.path,
        line=test.line,
        start_line=test.start_line,
        end_line=test.end_line,
        file_role="test",
        symbol=test.symbol,
        text=snapshot.lines(test.file)[(test.use_line or test.line) - 1].strip()[:_LONGEST_TEXT],
        relation="tests",
        kind=test.case.body.definition.kind if test.case.body else "test",
        confidence=test.confidence,
        through=" > ".join(test.through[:-1]) or None,
        use_lines=(test.use_line,) if test.use_line else (),
        test_id=test.test_id,
        _is_guess=test.is_guess,
    )


def _sibling(snapshot: Snapshot, file: File, index: int) -> ExpandResult:
    definition = snapshot.outline(file).definitions[index]
    text = definition.signature or definition.name
    return ExpandResult(
        **place_of_definition(snapshot, file, index), text=text, relation="siblings", kind=definition.kind
    )


def _siblings(snapshot: Snapshot, file: File, index: int) -> list[int]:
    """By kind, then by the words that their names and signatures share with it, then by distance."""
    outline = snapshot.outline(file)
    definitions = outline.definitions
    if index < 0:
        return [each for each in outline.children(-1) if not definitions[each].flags & Flag.ANONYMOUS]
    own = definitions[index]
    name_words, signature_words = _words(own.name), _words(own.signature)

    def unlikeness(other: int) -> tuple[bool, float, int]:
        each = definitions[other]
        likeness = 2 * _overlap(name_words, _words(each.name)) + _overlap(signature_words, _words(each.signature))
        likeness += each.name.lower() in own.name.lower() or own.name.lower() in each.name.lower()
        return each.kind != own.kind, -likeness, abs(each.line - own.line)

    return sorted(
        (each for each in outline.children(own.parent) if each != index and _is_beside(own, definitions[each])),
        key=unlikeness,
    )


def _is_beside(own: Definition, other: Definition) -> bool:
    """Members that are written outside their type are siblings of that type's other members only."""
    return not other.flags & Flag.ANONYMOUS and other.owner == own.owner


def _words(text: str) -> set[str]:
    return set(parts_of(text))


def _overlap(first: set[str], second: set[str]) -> float:
    return len(first & second) / (len(first | second) or 1)
