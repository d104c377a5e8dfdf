"""What a name refers to in Java: enclosing classes, imports and packages, in the namespace that its place asks for."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate
from posixpath import commonpath, dirname

from cidx.facts.expressions import Name
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Flag, Import
from cidx.languages import family_of
from cidx.languages.java import external
from cidx.languages.java import vocabulary as java
from cidx.languages.java.members import MemberRules, namespace
from cidx.resolve.opaque import Lent, may_hold_ours
from cidx.semantics.values import (
    UNSURE,
    Library,
    Meaning,
    Object,
    Referent,
    Symbol,
    Value,
    defined_by,
    meaning_of,
    with_confidence,
)

TYPES = ("type",)
VARIABLES = ("variable",)
METHODS_AND_TYPES = ("method", "type")
_PACKAGE_ROOTS = frozenset({"java", "javax", "jakarta", "com", "org", "net", "io"})


class Package(Value, frozen=True):
    """Its files may be under several source roots. Where two define the same type, the nearer to the reader wins."""

    name: str
    reader: File


class ScopeRules(MemberRules):
    def find_module(self, file: File, entry: Import) -> Value:
        return self.value_of_meaning(self.qualified(file, entry.module))

    def qualified(self, file: File, dotted: str) -> Meaning:
        """A package or a type by its full name."""
        first, *rest = dotted.split(".")
        meaning = defined_by(self._types_in(file, "", first), "import") or meaning_of(Package(first, file))
        for name in rest:
            meaning = only(self.member(self.value_of_meaning(meaning), name), TYPES) or UNSURE
        return with_confidence(meaning, "import")

    def member(self, receiver: Value, name: str) -> Meaning:
        if not isinstance(receiver, Package):
            return super().member(receiver, name)
        if found := self._types_in(receiver.reader, receiver.name, name):
            return defined_by(found, "import")
        if not name[:1].isupper():
            return meaning_of(Package(f"{receiver.name}.{name}", receiver.reader))
        return UNSURE if self._is_ours(receiver.name) else meaning_of(Library(name))

    def _is_ours(self, package: str) -> bool:
        """Whether a package is in or below one of the repository's. What it lacks has moved, or is generated."""
        folders = self.snapshot.shared("java folders", lambda: _folder_names(self.snapshot.layout.paths))
        around = accumulate(package.split("."), "{}.{}".format)
        return any(each in folders and each not in _PACKAGE_ROOTS for each in around)

    def _types_in(self, reader: File, package: str, name: str) -> list[Symbol]:
        files = self._definers(name).get(package, ())
        found = [each for file in files for each in self.resolver.children(file, -1, name)]
        found = [each for each in found if each.definition.kind in TYPE_KINDS]
        nearness = [len(commonpath([reader.path, each.file.path])) for each in found]
        return [each for each, shared in zip(found, nearness, strict=True) if shared == max(nearness)]

    def _definers(self, name: str) -> dict[str, list[File]]:
        """The files that may define a name, by package. Those of other JVM languages count too."""
        return self.resolver.memo.get(("java definers", name), dict[str, list[File]](), self._find_definers, name)

    def _find_definers(self, name: str) -> dict[str, list[File]]:
        by_package: dict[str, list[File]] = {}
        for file in self.snapshot.defining(name):
            if family_of(file.language) == "java":
                by_package.setdefault(self.resolver.interface(file).package, []).append(file)
        return by_package

    def look_up(self, file: File, name: str, scope: int) -> Meaning:
        return self.find(file, name, scope, METHODS_AND_TYPES) or self.undefined(file, name)

    def look_up_variable(self, file: File, name: str, scope: int) -> Meaning:
        found = self.find(file, name, scope, VARIABLES) or self.find(file, name, scope, TYPES)
        return found or self._lent_by_a_base(file, name, scope) or self.undefined(file, name)

    def inner_field(self, file: File, name: Name, outermost: int) -> Meaning:
        """A field of the local classes around a name, up to one of them. It hides a variable outside those."""
        holders = (each for each in self.enclosing(file, name.scope) if each.index >= outermost)
        return next(filter(None, (only(self._in_class(each, name.name), VARIABLES) for each in holders)), ())

    def _in_class(self, holder: Symbol, name: str) -> Meaning:
        if holder.definition.kind not in TYPE_KINDS:
            return ()
        found = self.visible_members(self.resolver.self_of(holder), name)
        return tuple(_seen_in(holder, each) for each in found if not _is_private_to_a_base(holder, each))

    def find(self, file: File, name: str, scope: int, spaces: Collection[str]) -> Meaning:
        """The innermost scope that has the name hides the others, even if no overload of it fits."""
        return next(filter(None, (only(each, spaces) for each in self._scopes(file, name, scope))), ())

    def _scopes(self, file: File, name: str, scope: int) -> Iterator[Meaning]:
        resolver = self.resolver
        for holder in self.enclosing(file, scope):
            yield self._in_class(holder, name)
        yield self.top_level(file, name)
        interface = resolver.interface(file)
        yield self.imported_as(file, interface.imports, name)
        yield defined_by(self._types_in(file, interface.package, name))
        starred = (entry for entry in interface.imports if entry.name == "*")
        yield with_confidence(
            tuple(each for entry in starred for each in self.star_member(file, entry, name)), "import"
        )
        yield defined_by(self._types_in(file, "java.lang", name), "import")

    def star_member(self, file: File, entry: Import, name: str) -> Meaning:
        found = self.member(self.resolver.module(file, entry), name)
        return _importable(tuple(each for each in found if each.symbol or namespace(each) == "method"), entry)

    def follow_import(self, file: File, entry: Import) -> Meaning:
        return _importable(super().follow_import(file, entry), entry) or UNSURE

    def undefined(self, file: File, name: str) -> Meaning:
        """By convention a capital starts a library's type, and the rest is a package or a library's member."""
        if not name[:1].isupper():
            return meaning_of(Package(name, file))
        return UNSURE if self._lacks_import(file, name) else meaning_of(Library(name))

    def _lacks_import(self, file: File, name: str) -> bool:
        """Whether a name can hardly be anything but one of the repository's types whose import is yet to come."""
        starred = (entry.module for entry in self.resolver.interface(file).imports if entry.name == "*")
        if name in external.types() or not all(map(self._is_ours, starred)):
            return False
        return any(self._types_in(file, package, name) for package in self._definers(name))

    def _lent_by_a_base(self, file: File, name: str, scope: int) -> Meaning:
        """A field that a library's generic base class may supply, with a type of ours: `mapper` in `Service<M>`."""
        own_root = self.resolver.interface(file).package.partition(".")[0]
        if name[:1].isupper() or name == own_root or name in _PACKAGE_ROOTS:
            return ()
        classes = (each for each in self.enclosing(file, scope) if each.definition.kind in TYPE_KINDS)
        bases = (base for each in classes for base in self.resolver.lineage(each) if not isinstance(base, Object))
        return meaning_of(Lent()) if any(map(may_hold_ours, bases)) else ()

    def can_see(self, symbol: Symbol, file: File) -> bool:
        return file == symbol.file or (not symbol.definition.flags & Flag.PRIVATE and super().can_see(symbol, file))


def only(meaning: Meaning, spaces: Collection[str]) -> Meaning:
    """The referents in some namespaces. What a library defines could be in any."""
    return tuple(each for each in meaning if _is_in(each, spaces))


def _folder_names(paths: Iterable[str]) -> frozenset[str]:
    """Every package that a folder of Java files may be, since any folder above it may be the source root."""
    folders = (each.split("/") for each in {dirname(path) for path in paths if path.endswith(".java")})
    return frozenset(".".join(parts[start:]) for parts in folders for start in range(len(parts)))


def _is_in(referent: Referent, spaces: Collection[str]) -> bool:
    kind = namespace(referent)
    return kind in spaces or (referent.symbol is None and kind == "variable")


def _importable(meaning: Meaning, entry: Import) -> Meaning:
    if not entry.flags & java.STATIC_IMPORT:
        return only(meaning, TYPES)
    return tuple(
        each
        for each in meaning
        if not each.symbol or each.symbol.definition.flags & Flag.STATIC or namespace(each) == "type"
    )


def _is_private_to_a_base(holder: Symbol, referent: Referent) -> bool:
    is_private = referent.symbol is not None and referent.symbol.definition.flags & Flag.PRIVATE
    return bool(is_private and referent.holder and referent.holder.symbol != holder)


def _seen_in(holder: Symbol, referent: Referent) -> Referent:
    """A class's own member is bound by scope, and an inherited one by its type."""
    is_own = referent.holder is not None and referent.holder.symbol == holder
    return with_confidence((referent,), "exact")[0] if is_own else referent
