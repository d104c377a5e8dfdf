"""What a survey finds, and the ledger that counts each line once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from cidx.facts.files import File
from cidx.facts.model import CALL, IMPORT, INHERIT, READ, ROLE_ORDER, TYPE, WRITE, Link, Use
from cidx.semantics.evidence import Elsewhere
from cidx.semantics.identity import defining_lines
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import IMPLIED, NAME_ONLY, Target, Verdict

_KIND_ORDER = {kind: place for place, kind in enumerate((IMPORT, INHERIT, CALL, WRITE, TYPE, READ))}


class Reference(Struct, frozen=True, gc=False):
    """One line that uses a symbol."""

    file: File
    line: int
    name: str  # as it is written there
    kinds: tuple[int, ...]  # of the line's uses, the surest and most telling first
    verdict: Verdict
    is_unlikely: bool = False  # its form, its place or its language speaks against it, but it is bound to nothing else

    @property
    def is_confirmed(self) -> bool:
        return self.verdict.confidence != "name-only"


class Survey(Struct):
    """The uses of a symbol: source before tests, and in each the confirmed ones first."""

    references: list[Reference] = []
    others: dict[File, dict[int, Elsewhere]] = {}  # by line
    locals: dict[File, set[int]] = {}  # the lines that are set aside because the name is a local there
    text: dict[File, set[int]] = {}
    lines: Counter[str] = field(default_factory=Counter)
    aliased: int = 0
    unparsed: dict[File, int] = {}  # these hold the name on so many lines, but have no facts
    unread: Sequence[File] = ()  # these may hold the name, but were past the limit of one query
    is_partial: bool = False  # some wanted file among them could use the symbol
    unjudged: int = 0  # uses that are name-only because the query ran out of steps
    out_of_scope: int = 0  # unbound uses of a local's name that it cannot reach, whose lines count as text
    steps: int = 0  # that it took


class Ledger:
    """The verdicts on the lines that hold one name, as they come in."""

    def __init__(self, resolver: Resolver, name: str, target: Target | None) -> None:
        self._resolver = resolver
        self._name = name
        self._implied: dict[File, list[int]] = {}  # the lines in which only a framework sees the target defined
        for each in target.declarations if target and target.symbol.index == IMPLIED else ():
            self._implied.setdefault(each.file, []).append(each.definition.line)
        self._found: dict[tuple[int, int], Reference] = {}
        self._listed = Counter[tuple[int, int]]()  # the uses on each line
        self._bound: dict[File, dict[int, Elsewhere]] = {}
        self.definers = {file.id for file in resolver.store.defining(name)}
        self.survey = Survey()
        self.held: dict[File, set[int]] = {}  # the lines that hold the name as a word
        self.open: dict[Hashable, tuple[File, list[Use | Link]]] = {}  # the name-only uses, with those that are alike

    def add(self, reference: Reference) -> None:
        key = (reference.file.id, reference.line)
        self._listed[key] += 1
        self._found[key] = _merged(self._found[key], reference) if key in self._found else reference

    def set_aside(self, file: File, line: int, binding: Elsewhere) -> None:
        """It counts only if no use on the line is listed."""
        self._bound.setdefault(file, {}).setdefault(line, binding)

    def is_unknown(self, file: File, line: int) -> bool:
        """Whether a line is listed only because nothing is known of its receiver."""
        found = self._found.get((file.id, line))
        return found is not None and found.verdict == NAME_ONLY

    def withdraw(self, file: File, line: int, binding: Elsewhere) -> None:
        """Sets aside a use that was listed. Its line stays for as long as another use on it does."""
        self.set_aside(file, line, binding)
        self._listed[file.id, line] -= 1
        if not self._listed[file.id, line]:
            del self._found[file.id, line]

    def close(self) -> Survey:
        result = self.survey
        for file, lines in self.held.items():
            self._account(file, lines)
        result.references = sorted(self._found.values(), key=_reading_order)
        result.aliased = sum(each.line not in self.held.get(each.file, ()) for each in result.references)
        result.steps = self._resolver.memo.steps
        return result

    def _account(self, file: File, lines: set[int]) -> None:
        """Counts each line once, under the first heading that applies."""
        result, defined = self.survey, set[int]()
        if file.id in self.definers:
            named = self._resolver.named(file, self._name)
            defined = lines.intersection(line for each in named for line in defining_lines(self._resolver, each))
        for line in self._implied.get(file, ()):
            self._found.pop((file.id, line), None)
            defined |= lines & {line}
        for line in defined:
            if (found := self._found.get((file.id, line))) and found.is_unlikely:
                del self._found[file.id, line]
        used = {line for line in lines - defined if (file.id, line) in self._found}
        rest = lines - defined - used
        if others := {line: each for line, each in self._bound.get(file, {}).items() if line in rest}:
            result.others[file] = others
            rest.difference_update(others)
        is_parsed = rest and file.language and not file.problem
        if local := rest.intersection(self._resolver.body(file).bound_lines(self._name) if is_parsed else ()):
            result.locals[file] = local
        if text := rest - local:
            result.text[file] = text
        result.lines.update(
            definitions=len(defined), references=len(used), other_symbols=len(others) + len(local), text=len(text)
        )


def _merged(one: Reference, other: Reference) -> Reference:
    best, rest = sorted(
        (one, other), key=lambda each: (not each.is_confirmed, each.is_unlikely, _KIND_ORDER[each.kinds[0]])
    )
    return best if rest.is_unlikely and not best.is_unlikely else replace(best, kinds=_joined(best, rest))


def _joined(one: Reference, other: Reference) -> tuple[int, ...]:
    return tuple(dict.fromkeys(one.kinds + other.kinds))


def _reading_order(reference: Reference) -> tuple[bool, bool, bool, int, str, int]:
    file = reference.file
    doubts = reference.is_unlikely, file.role != "source", not reference.is_confirmed
    return *doubts, ROLE_ORDER[file.role], file.path, reference.line
