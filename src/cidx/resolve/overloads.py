"""Rules shared by languages with overloads and extensions, whose arguments and their types are not recorded."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from cidx.facts.expressions import Member
from cidx.facts.model import CALL, CALLABLE_KINDS, IMPORT, TYPE_KINDS, WRITE, Flag, Import, Use
from cidx.resolve.evident import EvidentRules, Namespace, Path, split_path
from cidx.semantics.values import (
    NAME_ONLY,
    UNSURE,
    Library,
    Meaning,
    Object,
    Referent,
    Symbol,
    Target,
    Value,
    Verdict,
    defined_by,
    meaning_of,
)

if TYPE_CHECKING:
    from cidx.facts.files import File


class OverloadRules(EvidentRules):
    implicit_this = True

    def in_namespace(self, file: File, path: Path, name: str) -> Meaning:
        """A function does not hide its overloads in other files."""
        found = self.by_container(file, name).get(path, [])
        if any(each.file == file and (_is_private(each) or not _is_overloadable(each)) for each in found):
            return super().in_namespace(file, path, name)
        return defined_by(each for each in found if not _is_private(each))

    def top_level(self, file: File, name: str) -> Meaning:
        """Imports hide the package's other files, which are therefore searched only beside the file's own."""
        return super().top_level(file, name) and (self.in_package(file, name) or super().top_level(file, name))

    def judge(self, target: Target, file: File, use: Use) -> Verdict | None:
        verdict = super().judge(target, file, use)
        if use.kind == IMPORT:  # it takes every overload, so none is the rival of another
            meaning = self.meaning_of_use(file, use)
            return Verdict("import") if any(self.is_target(target, each) for each in meaning) else verdict
        if verdict is not None or not _is_overloadable(target.symbol):
            return verdict
        found = (each for each in self.meaning_of_use(file, use) if each.symbol)
        return NAME_ONLY if any(self._may_pass_over(each, target.symbol) for each in found) else None

    def fits_use(self, symbol: Symbol, use: Use) -> bool:
        """A property may share its name with a function."""
        if use.kind == WRITE:
            return symbol.definition.kind not in CALLABLE_KINDS
        return symbol.definition.kind != "field" if use.kind == CALL else super().fits_use(symbol, use)

    def can_see(self, symbol: Symbol, file: File) -> bool:
        return not _is_private(symbol) and super().can_see(symbol, file)

    def _may_pass_over(self, found: Referent, symbol: Symbol) -> bool:
        """Whether the arguments could rule out what the name finds first, and lead to this symbol instead."""
        is_extension = bool(symbol.definition.owner)
        if not isinstance(found.receiver, Object):
            return is_extension and found.symbol is not None and _is_overloadable(found.symbol)
        owner = self.resolver.owner(symbol)
        if owner is None:
            return is_extension or found.confidence == "exact"
        return self.resolver.is_subtype(found.receiver.symbol, owner)


class PackageRules(OverloadRules):
    """A file declares a dotted package, and an extension belongs to the package in which it is written."""

    def containers(self, symbol: Symbol) -> Iterable[Path]:
        around = [each.name for each in self.enclosing(symbol.file, symbol.definition.parent)]
        return ((*split_path(self.resolver.interface(symbol.file).package), *reversed(around)),)

    def follow_import(self, file: File, entry: Import) -> Meaning:
        """A full name that the repository does not define is a library's, unless it leads into one of its values."""
        meaning = super().follow_import(file, entry)
        is_outside = all(isinstance(each.value, Namespace) and not each.symbol for each in meaning)
        return meaning_of(Library(f"{entry.module}.{entry.name}")) if is_outside else meaning

    def could_be(self, symbol: Symbol, file: File, use: Use) -> bool:
        """The leading parts of an import's path are packages, or else types and their values."""
        is_in_a_path = use.kind == IMPORT and isinstance(use.target, Member)
        return not is_in_a_path or symbol.definition.kind in TYPE_KINDS or symbol.definition.kind in ("module", "field")

    def member(self, receiver: Value, name: str) -> Meaning:
        """Our extensions may be called on a library's objects."""
        return UNSURE if isinstance(receiver, Library) else super().member(receiver, name)


def _is_private(symbol: Symbol) -> bool:
    return bool(symbol.definition.flags & Flag.PRIVATE)


def _is_overloadable(symbol: Symbol) -> bool:
    return symbol.definition.kind in CALLABLE_KINDS or bool(symbol.definition.owner)
