"""What a bare or a qualified name refers to in Go: package scope, imports and the predeclared names."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from posixpath import basename, dirname
from typing import TYPE_CHECKING

from cidx.facts.model import Flag, Import
from cidx.languages.go.constraints import is_usually_built
from cidx.languages.go.modules import Modules, is_standard
from cidx.languages.go.vocabulary import NAMED_IMPORT
from cidx.resolve import rules
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Foreign,
    Library,
    Meaning,
    Module,
    Symbol,
    Type,
    Value,
    defined_by,
    meaning_of,
)

if TYPE_CHECKING:
    from cidx.facts.files import File

_PREDECLARED_TYPES = frozenset({
    "any", "bool", "byte", "comparable", "complex64", "complex128", "error", "float32", "float64", "int", "int8",
    "int16", "int32", "int64", "rune", "string", "uint", "uint8", "uint16", "uint32", "uint64", "uintptr",
})  # fmt: skip
_PREDECLARED_FUNCTIONS = frozenset({
    "append", "cap", "clear", "close", "complex", "copy", "delete", "imag", "len", "make", "max", "min", "new",
    "panic", "print", "println", "real", "recover",
})  # fmt: skip
_REPEATABLE = frozenset({"init", "main", "_"})


class PackageRules(rules.Rules):
    @cached_property
    def modules(self) -> Modules:
        return self.snapshot.shared("go modules", lambda: Modules(self.snapshot))

    def find_module(self, file: File, entry: Import) -> Value:
        importer = dirname(file.path)
        folder = self.modules.folder_of(entry.module, importer)
        if folder is not None:
            return self._package_in(folder, with_tests=folder == importer)
        if not is_standard(entry.module) and not self.modules.covers(importer):
            root = self._package_in("", with_tests=not importer)
            if root.name and root.name in entry.module.split("/")[-2:]:
                return root
        return Library(entry.module) if self.modules.is_library(entry.module) else UNKNOWN

    def _package_in(self, folder: str, with_tests: bool) -> Module:
        """A package's external tests also see what its own test files export."""
        files = [self.snapshot.by_path[path] for path in self.snapshot.layout.by_folder[folder] if path.endswith(".go")]
        files = [file for file in files if file.language and (with_tests or not _is_test(file))]
        names = (self.resolver.interface(file).package for file in files)
        importable = (name for name in names if name not in ("", "main", "documentation") and name[-5:] != "_test")
        return Module(next(importable, ""), tuple(files))

    def module_name(self, file: File) -> str:
        return self.resolver.interface(file).package or basename(dirname(file.path))

    def dotted_name(self, file: File) -> str:
        """The import path, if it ends in the package's name."""
        package, path = self.module_name(file), self.modules.import_path(dirname(file.path))
        return path if basename(path) == package else package

    def module_member(self, module: Module, name: str) -> Meaning:
        if not module.files:
            return ()
        found = self.declared_in(dirname(module.files[0].path), module.name, name)
        return defined_by((each for each in found if _is_top_level(each) and each.file in module.files), "import")

    def declared_in(self, folder: str, package: str, name: str) -> list[Symbol]:
        """Every definition of a name in a package, members included. The twin that is usually built is first."""
        key = ("go declared", folder, package, name)
        return self.resolver.memo.get(key, list[Symbol](), self._declared_in, folder, package, name)

    def _declared_in(self, folder: str, package: str, name: str) -> list[Symbol]:
        resolver = self.resolver
        files = resolver.memo.get(("go definers", name), dict[str, list["File"]](), self._definers, name).get(
            folder, ()
        )
        own = (file for file in files if resolver.interface(file).package in (package, ""))
        found = [each for file in own for each in resolver.named(file, name)]
        if len({each.file for each in found if _is_top_level(each)}) > 1:
            found.sort(key=self.precedence)
        return found

    def precedence(self, symbol: Symbol) -> int:
        file = symbol.file
        return self.resolver.memo.get(
            ("go built", file), 0, lambda: not is_usually_built(file.path, self.snapshot.text(file))
        )

    def _definers(self, name: str) -> dict[str, list[File]]:
        by_folder: dict[str, list[File]] = {}
        for file in self.snapshot.defining(name):
            if file.language == "go":
                by_folder.setdefault(dirname(file.path), []).append(file)
        return by_folder

    def beside(self, file: File, name: str) -> list[Symbol]:
        """Every definition of a name in a file's own package."""
        return self.declared_in(dirname(file.path), self.resolver.interface(file).package, name)

    def imported_as(self, file: File, entries: Iterable[Import], name: str) -> Meaning:
        """A package is bound under the name that it gives itself, which need not be the end of its path."""
        for entry in sorted(entries, key=lambda each: each.alias != name):
            if entry.name == "*" or (entry.flags & NAMED_IMPORT and entry.alias != name):
                continue
            module = self.resolver.module(file, entry)
            declared = module.name if isinstance(module, Module) and not entry.flags & NAMED_IMPORT else ""
            if (declared or entry.alias) == name:
                return meaning_of(module)
        return ()

    def in_package(self, file: File, name: str) -> Meaning:
        found = (each for each in self.beside(file, name) if _is_top_level(each))
        return defined_by(each for each in found if _is_test(file) or not _is_test(each.file))

    def undefined(self, file: File, name: str) -> Meaning:
        if name in _PREDECLARED_TYPES:
            return meaning_of(Type(Foreign(name)))
        return meaning_of(Library(name)) if name in _PREDECLARED_FUNCTIONS else UNSURE

    def find_declarations(self, symbol: Symbol) -> tuple[Symbol, ...]:
        """Files with different build constraints may each define the same thing."""
        if symbol.definition.flags & Flag.LOCAL or symbol.name in _REPEATABLE:
            return (symbol,)
        namesakes = self._qualified_as(symbol.file, symbol.name, self.resolver.qualified(symbol))
        return tuple(each for each in namesakes if each == symbol or each.file != symbol.file)

    def possible_members(self, symbol: Symbol, name: str) -> Iterable[Symbol]:
        return self._qualified_as(symbol.file, name, f"{symbol.name}.{name}")

    def _qualified_as(self, file: File, name: str, qualified: str) -> list[Symbol]:
        """Those of `beside` with one qualified name. Thousands of a package's types may have the same method."""

        def grouped() -> dict[str, list[Symbol]]:
            groups: dict[str, list[Symbol]] = {}
            for each in self.beside(file, name):
                groups.setdefault(self.resolver.qualified(each), []).append(each)
            return groups

        key = ("go qualified", dirname(file.path), self.resolver.interface(file).package, name)
        return self.resolver.memo.get(key, dict[str, list[Symbol]](), grouped).get(qualified, [])

    def can_see(self, symbol: Symbol, file: File) -> bool:
        """A name in lower case stays in its package, though a call through an interface there may reach it."""
        is_hidden = symbol.definition.flags & Flag.PRIVATE and dirname(file.path) != dirname(symbol.file.path)
        return not is_hidden and super().can_see(symbol, file)


def _is_test(file: File) -> bool:
    return file.path.endswith("_test.go")


def _is_top_level(symbol: Symbol) -> bool:
    definition = symbol.definition
    return definition.parent < 0 and not definition.owner and not definition.flags & Flag.LOCAL
