"""Hooks for modules, imports and scopes: what a bare name refers to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from cidx.facts.model import TYPE_KINDS, Flag, Import, ImportFlag
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Meaning,
    Module,
    Symbol,
    Value,
    defined_by,
    meaning_of,
    with_confidence,
)

if TYPE_CHECKING:
    from cidx.facts.files import File
    from cidx.resolve.resolver import Resolver


class NameRules:
    implicit_this = False  # inside a type, a bare name may be one of its members, inherited ones too
    overloads_are_distinct = False  # functions that share a name and a scope are separate symbols
    index_stems: frozenset[str] = frozenset()  # names of files that stand for their folder, such as `index`

    def __init__(self, resolver: Resolver) -> None:
        self.resolver = resolver
        self.snapshot = resolver.snapshot

    # Modules

    def find_module(self, file: File, entry: Import) -> Value:
        """A `Module`, a `Library` if it is surely not in the repository, any value that has members, or `UNKNOWN`.

        The answer is remembered by `entry.module` and `entry.flags`, so it must depend on no other field.
        """
        return UNKNOWN

    def follow_import(self, file: File, entry: Import) -> Meaning:
        module = self.resolver.module(file, entry)
        if entry.name in ("", "*"):
            return meaning_of(module)
        return with_confidence(self.resolver.rules(file).member(module, entry.name), "import") or UNSURE

    def module_member(self, module: Module, name: str) -> Meaning:
        """Empty if it has none. A language with submodules looks for them here."""
        files = self.files_defining(module.files, name)
        return with_confidence(tuple(each for file in files for each in self.resolver.exported(file, name)), "import")

    def files_defining(self, files: tuple[File, ...], name: str) -> Iterable[File]:
        """Those of a package's files that may offer a name, so that a large package is not decoded whole."""
        if len(files) <= 2:
            return files
        ids = self.resolver.memo.get(("holders", name), frozenset[int](), self._ids_mentioning, name)
        return [file for file in files if file.id in ids]

    def find_export(self, file: File, name: str) -> Meaning:
        """An explicit export, a top-level definition, a re-export, or a member of a re-exported `*`."""
        resolver = self.resolver
        interface = resolver.interface(file)
        values = (export.value for export in interface.exports if export.name == name and export.value is not None)
        passed_on = [entry for entry in interface.imports if entry.flags & ImportFlag.EXPORTED]
        return (
            tuple(each for value in values for each in resolver.meaning(file, value))
            or self.top_level(file, name)
            or self.imported_as(file, passed_on, name)
            or self.starred(file, passed_on, name)
        )

    def star_member(self, file: File, entry: Import, name: str) -> Meaning:
        """What a `*` import brings in under a name. Only the repository's own modules are known to have any."""
        found = self.resolver.rules(file).member(self.resolver.module(file, entry), name)
        return tuple(each for each in found if each.symbol or isinstance(each.value, Module))

    def module_name(self, file: File) -> str:
        """The last part of the name by which the file is imported."""
        *folders, name = file.path.split("/")
        stem = name.partition(".")[0] or name
        return folders[-1] if folders and stem in self.index_stems else stem

    def dotted_name(self, file: File) -> str:
        """What an agent may write before the name of one of the file's definitions. Its path also serves."""
        return self.resolver.interface(file).package

    def read(self, path: str) -> bytes | None:
        """The text of an indexed file, such as a manifest."""
        file = self.snapshot.by_path.get(path)
        return self.snapshot.text(file) if file else None

    # Scopes

    def look_up(self, file: File, name: str, scope: int) -> Meaning:
        """A free name, outwards from the definition `scope`."""
        bound = [entry for entry in self.resolver.interface(file).imports if not entry.flags & ImportFlag.UNBOUND]
        return (
            self.in_scopes(file, name, scope)
            or self.top_level(file, name)
            or self.imported_as(file, bound, name)
            or self.in_package(file, name)
            or self.starred(file, bound, name)
            or self.undefined(file, name)
        )

    def in_scopes(self, file: File, name: str, scope: int) -> Meaning:
        """Without `implicit_this`, a type's members are seen only from its own body."""
        resolver = self.resolver
        for holder in self.enclosing(file, scope):
            is_type = holder.definition.kind in TYPE_KINDS
            hidden = is_type and (self.implicit_this or holder.index != scope)
            if not hidden and (found := resolver.children(file, holder.index, name)):
                return defined_by(found)
            owner = holder if is_type else holder.definition.owner and resolver.owner(holder)
            if self.implicit_this and owner and (members := self._implicit_member(owner, name)):
                return members
        return ()

    def top_level(self, file: File, name: str) -> Meaning:
        found = self.resolver.children(file, -1, name)
        return defined_by(each for each in found if not each.definition.flags & Flag.LOCAL)

    def imported_as(self, file: File, entries: Iterable[Import], name: str) -> Meaning:
        named = (entry for entry in entries if entry.alias == name and entry.name != "*")
        return tuple(each for entry in named for each in self.resolver.imported(file, entry))

    def in_package(self, file: File, name: str) -> Meaning:
        """What other files put in scope with no import."""
        return ()

    def starred(self, file: File, entries: Iterable[Import], name: str) -> Meaning:
        for entry in entries:
            if entry.name == "*" and (found := self.star_member(file, entry, name)):
                return with_confidence(found, "import")
        return ()

    def undefined(self, file: File, name: str) -> Meaning:
        """A name that nothing in scope defines. A language knows its built-ins here: `meaning_of(Library(name))`."""
        return UNSURE

    def enclosing(self, file: File, scope: int) -> Iterator[Symbol]:
        """A definition and those around it, outwards."""
        while scope >= 0:
            symbol = self.resolver.symbol(file, scope)
            yield symbol
            scope = symbol.definition.parent

    # Identity

    def find_declarations(self, symbol: Symbol) -> tuple[Symbol, ...]:
        """Those that share its file, name and scope. Add prototypes, stubs and partial types in other files."""
        own = symbol.definition
        if self.overloads_are_distinct and own.kind not in TYPE_KINDS:
            return (symbol,)
        return tuple(self.resolver.placed(symbol.file, own.name, own.parent, own.owner))

    def precedence(self, symbol: Symbol) -> int:
        """Lowest for the main one among a symbol's declarations. Ties break by path."""
        return symbol.definition.flags & Flag.DECLARATION

    def _implicit_member(self, owner: Symbol, name: str) -> Meaning:
        this = self.resolver.self_of(owner)
        found = tuple(each for each in self.resolver.rules(owner.file).member(this, name) if each.symbol)
        is_own = all(each.holder and each.holder.symbol == owner for each in found)
        return with_confidence(found, "exact") if is_own else found

    def _ids_mentioning(self, name: str) -> frozenset[int]:
        return frozenset(file.id for file in self.snapshot.mentioning(name))
