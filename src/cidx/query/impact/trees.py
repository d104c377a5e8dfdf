"""Two snapshots side by side: what a file, a line or a symbol of one is in the other."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct

from cidx.facts.files import File
from cidx.facts.model import Flag, Import, Use
from cidx.index.store.snapshot import Snapshot
from cidx.query.impact.changes import Difference
from cidx.query.impact.code import code_lines, kept_lines, surface
from cidx.query.references.links import strings_holding
from cidx.query.references.survey import STEPS_PER_USE, Reference
from cidx.query.resolving import can_use, resolver_for
from cidx.semantics.values import Confidence, Module, Symbol, Target
from cidx.semantics.verdicts import judge


class Broken(Struct, frozen=True):
    """A line of the new tree."""

    file: File
    line: int
    name: str  # as it is written there
    confidence: Confidence
    reason: str
    cause: str  # the path of the file whose edit broke it


class Site(Struct, frozen=True):
    """A line of the new tree that may use a symbol of the old one."""

    file: File
    line: int
    name: str
    reference: Reference | None  # what the line was; None if the edit wrote it


class Trees:
    def __init__(self, old: Snapshot, new: Snapshot, paths: Iterable[str], difference: Difference) -> None:
        self.old, self.new = old, new
        self.before, self.after = resolver_for(old), resolver_for(new)
        self.difference = difference
        self.edited = frozenset(paths)
        self.surveyed = 0  # steps that other resolvers have spent
        self._kept: dict[str, dict[int, int]] = {}
        self._code: dict[tuple[bool, File], list[str]] = {}

    @property
    def steps(self) -> int:
        return self.surveyed + self.before.memo.steps + self.after.memo.steps

    def allow(self) -> None:
        self.before.memo.allow(STEPS_PER_USE)
        self.after.memo.allow(STEPS_PER_USE)

    def successor(self, symbol: Symbol) -> Symbol | None:
        """What a definition of the old tree is in the new one."""
        if symbol.file.path in self._rewritten:
            return self.difference.successors.get(symbol)
        file = self.new.by_path.get(symbol.file.path)
        if file is None or not -1 <= symbol.index < len(self.after.outline(file).definitions):
            return None
        found = self.after.symbol(file, symbol.index)
        return found if found.name == symbol.name else None

    def bare_code(self, file: File, is_old: bool = False) -> list[str]:
        """The lines of a file, with no comments and with empty strings."""
        if (is_old, file) not in self._code:
            text = (self.old if is_old else self.new).text(file).decode()
            self._code[is_old, file] = code_lines(file, text, keep_strings=False)
        return self._code[is_old, file]

    def says_it_overrides(self, symbol: Symbol, is_old: bool = False) -> bool:
        definition, mark = symbol.definition, surface(symbol.file).override_mark
        head = self.bare_code(symbol.file, is_old)[definition.start_line - 1 : definition.line] if mark else []
        return bool(definition.flags & Flag.OVERRIDE) or mark in " ".join(head).split()

    def predecessor(self, symbol: Symbol) -> Symbol | None:
        """What a definition of an edited file was in the old tree."""
        return self._predecessors.get(symbol)

    @cached_property
    def _predecessors(self) -> dict[Symbol, Symbol]:
        return {new: old for old, new in self.difference.successors.items()}

    def sites(self, symbol: Symbol, name: str, references: list[Reference]) -> Iterator[Site]:
        """Where these uses of an old symbol now stand, and the lines with its name that the edit wrote."""
        known = {(each.file.path, each.line): each for each in references}
        names = {file.path: {name} for file in self.new.mentioning(name) if file.path in self.edited}
        for each in references:
            if each.file.path in self.edited:
                names.setdefault(each.file.path, set()).add(each.name)
            elif file := self.new.by_path.get(each.file.path):
                yield Site(file, each.line, each.name, each)
        for path, spellings in sorted(names.items()):
            file = self.new.by_path.get(path)
            if file is None or file.problem or not file.language:
                continue
            kept = self._kept_lines(file)
            yield from (Site(file, line, was.name, was) for line, at in kept.items() if (was := known.get((path, at))))
            for spelling in sorted(spellings):
                uses = self.after.body(file).uses(spelling) if can_use(self.after, file, symbol.file) else []
                lines = {use.line for use in uses} | {each.line for each in strings_holding(self.after, file, spelling)}
                yield from (Site(file, line, spelling, None) for line in sorted(lines - kept.keys()))

    def uses(self, site: Site, target: Target) -> list[tuple[Use | None, Use]]:
        """The uses on a line, each with what it was. Those that were another symbol's are left out."""
        now = [use for use in self.after.body(site.file).uses(site.name) if use.line == site.line]
        if site.reference is None:
            return [(None, use) for use in now]
        file, line = site.reference.file, site.reference.line
        were = [use for use in self.before.body(file).uses(site.name) if use.line == line]
        if len(were) != len(now):
            return [(were[0] if were else None, use) for use in now]
        pairs: list[tuple[Use | None, Use]] = list(zip(were, now, strict=True))
        if len(pairs) == 1:
            return pairs
        verdicts = [judge(self.before, target, file, use) for use in were]
        is_sure = site.reference.is_confirmed
        wanted = [bool(each and (each.confidence != "name-only" or not is_sure)) for each in verdicts]
        return [pair for pair, is_wanted in zip(pairs, wanted, strict=True) if is_wanted] or pairs

    @cached_property
    def opened_to_libraries(self) -> frozenset[str]:
        """The files that have begun to take in all the names of some library, which may now supply any name."""
        found = set()
        for old, new in self.difference.files:
            had = {each.module for each in self.before.interface(old).imports if opens_a_module(each)} if old else ()
            entries = (each for each in self.after.interface(new).imports if opens_a_module(each)) if new else ()
            if new and any(each.module not in had and self._leads_outside(new, each) for each in entries):
                found.add(new.path)
        return frozenset(found)

    def _leads_outside(self, file: File, entry: Import) -> bool:
        self.allow()
        return not (is_ours(self.after.module(file, entry)) or self.new.layout.ending_in(entry.module.lstrip("./")))

    @cached_property
    def _rewritten(self) -> frozenset[str]:
        return frozenset(old.path for old, _ in self.difference.files if old)

    def _kept_lines(self, file: File) -> dict[int, int]:
        if file.path not in self._kept:
            old = self.old.by_path.get(file.path)
            self._kept[file.path] = kept_lines(self.old.lines(old), self.new.lines(file)) if old else {}
        return self._kept[file.path]


def is_ours(value: object) -> bool:
    """Whether it is a module of the repository."""
    return isinstance(value, Module) and any(not each.store for each in value.files)


def opens_a_module(entry: Import) -> bool:
    return entry.name == "*" or not entry.alias
