"""Scala's names: companions, enclosing packages and relative imports."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cidx.facts.model import CALL, READ, TYPE_KINDS, Import, Use
from cidx.resolve.evident import Namespace, Path, split_path
from cidx.resolve.overloads import PackageRules
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    CallSite,
    Meaning,
    Object,
    Symbol,
    Type,
    Value,
    with_confidence,
)

if TYPE_CHECKING:
    from cidx.facts.files import File


class Rules(PackageRules):
    """A class and its companion object are one symbol, each with members of its own."""

    def undefined(self, file: File, name: str) -> Meaning:
        """Chained package clauses open the enclosing packages, and a package object may inherit members."""
        for package in self._packages(file):
            found = self.member(self.walk(Namespace((), file), package), name)
            if any(each.symbol for each in found):
                return with_confidence(found, "exact")
        return super().undefined(file, name)

    def follow_import(self, file: File, entry: Import) -> Meaning:
        """A short path may start at a local value, which is unknown."""
        found = self._imported(file, entry.module, entry.name)
        return found or (super().follow_import(file, entry) if "." in entry.module else UNSURE)

    def star_member(self, file: File, entry: Import, name: str) -> Meaning:
        return self._imported(file, entry.module, name) if self.by_container(file, name) else ()

    def value_of_meaning(self, meaning: Meaning) -> Value:
        classes = tuple(each for each in meaning if each.symbol and _is_a_class(each.symbol))
        return super().value_of_meaning(classes or meaning)

    def static_member(self, kind: Type, name: str) -> Meaning:
        if isinstance(kind.instance, Object) and kind.instance.symbol.definition.kind == "module":
            package_object = kind.instance.symbol
            in_package = self.member(Namespace(self.full_name(package_object), package_object.file), name)
            inherited = tuple(each for each in super().static_member(kind, name) if each.symbol)
            return inherited or in_package
        if isinstance(kind.instance, Object):
            for each in self.resolver.declarations(kind.instance.symbol):
                if _is_an_object(each):
                    return super().static_member(Type(Object(each)), name)
        return super().static_member(kind, name)

    def fits_use(self, symbol: Symbol, use: Use) -> bool:
        """An alias may share its name with an object."""
        return super().fits_use(symbol, use) and (symbol.definition.kind != "type" or use.kind not in (READ, CALL))

    def construct(self, made: Object, site: CallSite) -> Value:
        """An object's `apply` may return anything."""
        return UNKNOWN if _is_an_object(made.symbol) else made

    def find_declarations(self, symbol: Symbol) -> tuple[Symbol, ...]:
        if symbol.definition.kind not in TYPE_KINDS:
            return super().find_declarations(symbol)
        namesakes = self.resolver.children(symbol.file, symbol.definition.parent, symbol.name)
        return tuple(each for each in namesakes if each.definition.kind in TYPE_KINDS)

    def find_own_members(self, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
        found = super().find_own_members(symbol, name)
        return tuple(each for each in found if each.definition.owner or each.definition.parent == symbol.index)

    def find_bases(self, symbol: Symbol) -> tuple[Value, ...]:
        """The last trait to be mixed in is searched first."""
        return tuple(self.resolver.typed(symbol.file, base) for base in reversed(self.resolver.shape(symbol).bases))

    def _imported(self, file: File, module: str, name: str) -> Meaning:
        holders: tuple[Value, ...] = self.resolver.memo.get(
            ("starts", file.id, module), (), self._holders, file, split_path(module)
        )
        found = (tuple(each for each in self.member(holder, name) if each.symbol) for holder in holders)
        return with_confidence(next(filter(None, found), ()), "import")

    def _holders(self, file: File, path: Path) -> tuple[Value, ...]:
        """What an import's path may lead to, since it can start at anything that is in scope."""
        imports = self.resolver.interface(file).imports
        paths = (
            *((*split_path(each.module), each.name, *path[1:]) for each in imports if (each.alias,) == path[:1]),
            *((*package, *path) for package in self._packages(file)),
            path,
            *((*split_path(each.module), *path) for each in imports if each.name == "*"),
        )
        return tuple(dict.fromkeys(self.walk(Namespace((), file), each) for each in paths))

    def _packages(self, file: File) -> list[Path]:
        """The file's own, and then those around it."""
        path = split_path(self.resolver.interface(file).package)
        return [path[:count] for count in range(len(path), 0, -1)]


def _is_an_object(symbol: Symbol) -> bool:
    return (
        symbol.definition.kind == "class" and "object" in symbol.definition.signature.partition(symbol.name)[0].split()
    )


def _is_a_class(symbol: Symbol) -> bool:
    return symbol.definition.kind in TYPE_KINDS and not _is_an_object(symbol)
