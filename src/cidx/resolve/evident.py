"""The rules that query-driven languages share: confirm what the language makes evident, and guess nothing.

A definition's full name is its file's package, then the definitions around it. Namespaces, packages and
imports are all looked up by full name. Overloads count as one symbol. A name that fits several symbols is
name-only for each, and one that fits none is name-only for all.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from cidx.facts.expressions import Expr, Name
from cidx.facts.model import CALL, INHERIT, TYPE, TYPE_KINDS, Flag, Import, Use
from cidx.resolve import rules
from cidx.resolve.resolver import family_of
from cidx.semantics.values import (
    NAME_ONLY,
    UNKNOWN,
    UNSURE,
    Foreign,
    Meaning,
    Object,
    Symbol,
    Target,
    Unknown,
    Value,
    Verdict,
    defined_by,
    meaning_of,
    with_confidence,
)

if TYPE_CHECKING:
    from cidx.facts.files import File

Path = tuple[str, ...]

_SEPARATOR = re.compile(r"::|[.\\]")
_MOST_EXTENDING_FILES = 300
_NAMES_A_TYPE = TYPE_KINDS | {"module", "macro"}


class Namespace(Unknown, frozen=True):
    """A full name, as seen from a file. Until a definition is found under it, it could be anything."""

    path: Path
    file: File


def split_path(written: str) -> Path:
    return tuple(part for part in _SEPARATOR.split(written) if part)


class EvidentRules(rules.Rules):
    members_anywhere = True
    has_namespaces = False  # a definition of kind `module` is an open namespace, not a type with members
    extensions_add_bases = False  # an extension may give a type more bases

    # Full names

    def full_name(self, symbol: Symbol) -> Path:
        package = self.resolver.interface(symbol.file).package
        return split_path(f"{package}.{self.resolver.outline(symbol.file).qualified(symbol.index)}")

    def containers(self, symbol: Symbol) -> Iterable[Path]:
        """The namespaces and types under which a definition is found."""
        return (self.full_name(symbol)[: -max(1, len(split_path(symbol.name)))],)

    def by_container(self, file: File, name: str) -> dict[Path, list[Symbol]]:
        """The definitions of a name that a file's language can use, by where they are found."""
        key = ("containers", family_of(file.language), name)
        return self.resolver.memo.get(key, {}, self._grouped, file, name)

    def _grouped(self, file: File, name: str) -> dict[Path, list[Symbol]]:
        groups: dict[Path, list[Symbol]] = {}
        for symbol in self.resolver.definitions(name, like=file):
            if not symbol.definition.flags & (Flag.LOCAL | Flag.CONSTRUCTOR):
                for path in self.containers(symbol):
                    groups.setdefault(path, []).append(symbol)
        return groups

    def in_namespace(self, file: File, path: Path, name: str) -> Meaning:
        """What a file can mean by a full name. Its own definitions hide those of other files."""
        found = self.by_container(file, name).get(path, [])
        own = [each for each in found if each.file == file]
        return defined_by(own or [each for each in found if not each.definition.flags & Flag.PRIVATE])

    def is_namespace(self, symbol: Symbol) -> bool:
        return self.has_namespaces and symbol.definition.kind == "module" and symbol.index >= 0

    # Imports

    def find_module(self, file: File, entry: Import) -> Value:
        return self.walk(Namespace((), file), split_path(entry.module))

    def walk(self, start: Value, path: Iterable[str]) -> Value:
        for part in path:
            start = self.value_of_meaning(self.member(start, part) or UNSURE)
        return start

    def member(self, receiver: Value, name: str) -> Meaning:
        if not isinstance(receiver, Namespace):
            return super().member(receiver, name)
        found = with_confidence(self.in_namespace(receiver.file, receiver.path, name), "import")
        return found or meaning_of(Namespace((*receiver.path, name), receiver.file))

    def foreign_member(self, receiver: Foreign, name: str) -> Meaning:
        """These languages can add members to a library's types."""
        return UNSURE

    # Scopes

    def in_scopes(self, file: File, name: str, scope: int) -> Meaning:
        for holder in self.enclosing(file, scope):
            found = self.in_holder(holder, name, is_innermost=holder.index == scope)
            if found := tuple(each for each in found if not (each.symbol and _is_constructor(each.symbol))):
                return found
        return ()

    def in_holder(self, holder: Symbol, name: str, *, is_innermost: bool) -> Meaning:
        """What one definition puts in scope for the code inside it."""
        resolver, file, definition = self.resolver, holder.file, holder.definition
        if self.is_namespace(holder):
            path = self.full_name(holder)
            return self._outwards(file, path, len(path) - len(split_path(definition.owner)), name)
        is_type = definition.kind in TYPE_KINDS
        if (not is_type or (is_innermost and not self.implicit_this)) and (
            found := resolver.children(file, holder.index, name)
        ):
            return defined_by(found)
        if not self.implicit_this:
            return ()
        owner = holder if is_type else self.extended(holder) if definition.owner or _is_extension(holder) else None
        if owner is None:
            return ()
        members = () if self.is_namespace(owner) else self._implicit_member(owner, name)
        if members or owner == holder or not self.has_namespaces:
            return members
        path = self.full_name(owner)
        return self._outwards(file, path, len(path) - len(split_path(definition.owner)) + 1, name)

    def _outwards(self, file: File, path: Path, shortest: int, name: str) -> Meaning:
        for length in range(len(path), shortest - 1, -1):
            if found := self.in_namespace(file, path[:length], name):
                return found
        return ()

    def in_package(self, file: File, name: str) -> Meaning:
        """A file sees the top level of the others in its package, or of all others if there are no packages."""
        return self.in_namespace(file, split_path(self.resolver.interface(file).package), name)

    def undefined(self, file: File, name: str) -> Meaning:
        return meaning_of(Namespace((name,), file))

    def look_up_type(self, file: File, name: str, scope: int) -> Meaning:
        """A name in a type's place, which no field or function can hide."""
        for outer in (*(holder.index for holder in self.enclosing(file, scope)), -1):
            meaning = self.resolver.meaning(file, Name(name, outer))
            if found := tuple(each for each in meaning if not each.symbol or self.names_a_type(each.symbol)):
                return found
        return UNSURE

    def names_a_type(self, symbol: Symbol) -> bool:
        return symbol.definition.kind in _NAMES_A_TYPE

    # Values and types

    def evaluate_definition(self, symbol: Symbol) -> Value:
        if self.is_namespace(symbol):
            return Namespace(self.full_name(symbol), symbol.file)
        return super().evaluate_definition(symbol)

    def evaluate_type(self, file: File, expr: Expr) -> Value:
        if isinstance(expr, Name):
            return self.instance_of(self.value_of_meaning(self.look_up_type(file, expr.name, expr.scope)))
        return super().evaluate_type(file, expr)

    def is_alias(self, symbol: Symbol) -> bool:
        """An alias of a type that could not be read is still no type of its own."""
        return symbol.definition.kind == "type" and not self.resolver.outline(symbol.file).children(symbol.index)

    def extended(self, symbol: Symbol) -> Symbol | None:
        """The type that an extension, or a member written outside its type, belongs to."""
        if not _is_extension(symbol):
            return self.resolver.owner(symbol)
        value = self.resolver.typed(symbol.file, self.resolver.shape(symbol).type)
        return value.symbol if isinstance(value, Object) else None

    def find_bases(self, symbol: Symbol) -> tuple[Value, ...]:
        bases = super().find_bases(symbol)
        if not self.extensions_add_bases:
            return bases
        resolver, family = self.resolver, family_of(symbol.file.language)
        files = [file for file in self.snapshot.mentioning(symbol.name) if family_of(file.language) == family]
        for file in dict.fromkeys((symbol.file, *files[:_MOST_EXTENDING_FILES])):
            for index, definition in enumerate(resolver.outline(file).definitions):
                if definition.name == symbol.name and _is_extension(each := Symbol(file, index, definition)):
                    written = resolver.shape(each).bases
                    if written and self.extended(each) in resolver.declarations(symbol):
                        bases += tuple(resolver.typed(file, base) for base in written)
        known = tuple(base for base in bases if isinstance(base, Object))
        is_open = len(known) < len(bases) or len(files) > _MOST_EXTENDING_FILES
        return (*known, UNKNOWN) if is_open else known

    # Identity

    def reopens(self, symbol: Symbol) -> bool:
        """Whether all definitions of this full name are parts of one: a namespace, a partial or reopened class."""
        return self.is_namespace(symbol)

    def find_declarations(self, symbol: Symbol) -> tuple[Symbol, ...]:
        if self.reopens(symbol):
            namesakes = self.by_container(symbol.file, symbol.name).get(self.full_name(symbol)[:-1], [])
            return tuple(each for each in namesakes if self.reopens(each)) or (symbol,)
        is_type = symbol.definition.kind in TYPE_KINDS
        same = super().find_declarations(symbol)
        if not is_type and symbol.definition.kind == "method" and (owner := self.resolver.owner(symbol)):
            same = tuple(dict.fromkeys((*same, *self.resolver.own_members(owner, symbol.name))))
        return tuple(each for each in same if each.definition.kind == symbol.definition.kind)

    # Verdicts

    def fits_use(self, symbol: Symbol, use: Use) -> bool:
        """Whether a use of this kind can mean the definition, where a look-up finds several."""
        return self.names_a_type(symbol) if use.kind in (TYPE, INHERIT) else True

    def meaning_of_use(self, file: File, use: Use) -> Meaning:
        if use.kind in (TYPE, INHERIT) and isinstance(use.target, Name):
            found = self.look_up_type(file, use.target.name, use.target.scope)
            if found != UNSURE:
                return found
        meaning = self.resolver.meaning(file, use.target)
        return tuple(each for each in meaning if not each.symbol or self.fits_use(each.symbol, use)) or (
            *meaning,
            *UNSURE,
        )

    def judge(self, target: Target, file: File, use: Use) -> Verdict | None:
        if use.kind == CALL and _is_constructor(target.symbol) and (owner := self.resolver.owner(target.symbol)):
            target = Target((*target.declarations, *self.resolver.declarations(owner)))
        verdict = super().judge(target, file, use)
        if verdict is None or verdict.confidence == "name-only":
            return verdict
        meaning = self.meaning_of_use(file, use)
        has_rival = any(each.symbol and not self.is_target(target, each) for each in meaning)
        return NAME_ONLY if has_rival else verdict


def _is_constructor(symbol: Symbol) -> bool:
    return bool(symbol.definition.flags & Flag.CONSTRUCTOR)


def _is_extension(symbol: Symbol) -> bool:
    return symbol.definition.kind == "extension"
