"""The other names that a symbol goes by, through renaming imports and exports."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable

from cidx.facts.expressions import Expr, Imported, Member, Name
from cidx.facts.files import File
from cidx.facts.model import Import, ImportFlag, Interface
from cidx.query.resolving import can_use
from cidx.semantics.identity import spellings
from cidx.semantics.modules import importers
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import Meaning, Target
from cidx.semantics.verdicts import is_target

_STEPS_PER_IMPORT = 2000
_MOST_NAMES = 64


def aliases_of(resolver: Resolver, target: Target, files: Iterable[File]) -> dict[File, list[str]]:
    """The names to look for in each file besides the target's own. `files` are those that use its own."""
    return _AliasSearch(resolver, target).run(files)


class Renames:
    """The symbols to which one file may give another name."""

    def __init__(self, interface: Interface) -> None:
        aliased = [entry for entry in interface.imports if entry.alias]
        exported = [(_last_name(interface, each.value, ""), each.name) for each in interface.exports]
        renamed = [(entry.name, entry.alias) for entry in aliased if entry.name] + exported
        self._names = {before for before, after in renamed if before != after}
        self._modules = "\n".join([entry.module for entry in aliased if not entry.name])
        self._may_be_any = any(not before for before, _ in exported)

    def __contains__(self, name: str) -> bool:
        return self._may_be_any or name in self._names or name in self._modules


def _last_name(interface: Interface, value: Expr | None, otherwise: str) -> str:
    """The name that an exported expression ends in. For any other kind, only evaluating it can tell."""
    if isinstance(value, Name | Member):
        return value.name
    return (interface.imports[value.index].alias if isinstance(value, Imported) else "") or otherwise


class _AliasSearch:
    def __init__(self, resolver: Resolver, target: Target) -> None:
        self._resolver = resolver
        self._target = target
        self._found: dict[File, list[str]] = {}
        self._pending: deque[tuple[File, str]] = deque()  # a file, and a name under which it offers the target
        self._offered: set[tuple[File, str]] = set()

    def run(self, files: Iterable[File]) -> dict[File, list[str]]:
        resolver, symbol = self._resolver, self._target.symbol
        for spelling in spellings(resolver, symbol):
            for file in self._of_the_family(resolver.store.mentioning(spelling)):
                self._note(file, spelling)
        for file in dict.fromkeys((*(each.file for each in self._target.declarations), *self._of_the_family(files))):
            self._follow(file, symbol.name)
        while self._pending:
            exporter, name = self._pending.popleft()
            for file in self._of_the_family(importers(resolver, exporter, name)):
                self._note(file, name)
                self._follow(file, name, whole_modules=True)
        return self._found

    def _follow(self, file: File, name: str, whole_modules: bool = False) -> None:
        """Finds what a file renames `name` to, for itself and for its importers."""
        interface = self._resolver.interface(file)
        names = {name}
        for entry in interface.imports:
            takes_it = entry.name == name or (not entry.name and (whole_modules or self._is_module_of(entry)))
            if takes_it and entry.alias and (entry.alias != name or whole_modules) and self._imports_it(file, entry):
                names.add(entry.alias)
                self._note(file, entry.alias)
                if entry.flags & ImportFlag.EXPORTED:
                    self._offer(file, entry.alias)
        for export in interface.exports:
            if export.name != name and _last_name(interface, export.value, self._target.symbol.name) in names:
                self._resolver.memo.allow(_STEPS_PER_IMPORT)
                meaning = self._resolver.meaning(file, export.value)
                if self._is_it(file, meaning) or self._is_it(file, self._resolver.exported(file, export.name)):
                    self._offer(file, export.name)

    def _is_module_of(self, entry: Import) -> bool:
        return self._target.symbol.definition.kind in ("module", "class") and self._target.symbol.name in entry.module

    def _imports_it(self, file: File, entry: Import) -> bool:
        self._resolver.memo.allow(_STEPS_PER_IMPORT)
        return self._is_it(file, self._resolver.imported(file, entry))

    def _is_it(self, file: File, meaning: Meaning) -> bool:
        return any(is_target(self._resolver.of(file), self._target, each) for each in meaning)

    def _note(self, file: File, name: str) -> None:
        if name != self._target.symbol.name and name not in self._found.setdefault(file, []):
            self._found[file].append(name)

    def _offer(self, file: File, name: str) -> None:
        if name != self._target.symbol.name and (file, name) not in self._offered and len(self._offered) < _MOST_NAMES:
            self._offered.add((file, name))
            self._pending.append((file, name))

    def _of_the_family(self, files: Iterable[File]) -> list[File]:
        return [file for file in files if can_use(self._resolver, file, self._target.symbol.file)]
