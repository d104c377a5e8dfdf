"""Ruby's names: constants by nesting, and methods by ancestry, on an object or on its class."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cidx.facts.expressions import Expr, Member, Name, This
from cidx.facts.model import Flag, Use
from cidx.languages.ruby.vocabulary import TOP_LEVEL
from cidx.resolve.dynamic import DynamicRules
from cidx.resolve.evident import Path
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Library,
    Meaning,
    Object,
    Referent,
    Symbol,
    Type,
    Value,
    defined_by,
    with_confidence,
)

if TYPE_CHECKING:
    from cidx.facts.files import File

_HOLDERS = ("class", "module")


class Rules(DynamicRules):
    def look_up(self, file: File, name: str, scope: int) -> Meaning:
        if not name[:1].isupper():
            found = self._on_self(file, name, scope)
            is_own = all(each.holder is None or each.holder == each.receiver for each in found)
            return with_confidence(found, "exact") if is_own else found
        holders = self._holders(file, scope)
        for holder in holders:
            if found := self._constant(file, (*self.full_name(holder), name)):
                return found
        inherited = self.member(Object(holders[0]), name) if holders else ()
        return tuple(each for each in inherited if each.symbol)[:1] or self._constant(file, (name,)) or UNSURE

    def refer(self, file: File, expr: Expr) -> Meaning:
        if isinstance(expr, Member) and expr.of == TOP_LEVEL:
            return self._constant(file, (expr.name,)) or UNSURE
        if isinstance(expr, Member) and not expr.name[:1].isupper():
            if isinstance(expr.of, This):
                return self._on_self(file, expr.name, expr.of.owner)
            receiver = self.resolver.value(file, expr.of)
            if isinstance(receiver, Object):
                return self.member_where(receiver, expr.name, _is_on_instances)
        return super().refer(file, expr)

    def member(self, receiver: Value, name: str) -> Meaning:
        """An instance variable that is no attribute may hold anything."""
        return UNSURE if isinstance(receiver, Library) else super().member(receiver, name)

    def static_member(self, kind: Type, name: str) -> Meaning:
        if not isinstance(kind.instance, Object):
            return UNSURE
        if name[:1].isupper():
            own = self._constant(kind.instance.symbol.file, (*self.full_name(kind.instance.symbol), name))
            return own or self.member(kind.instance, name)[:1]
        found = self.member_where(kind.instance, name, self._is_on_classes)
        if name == "new" and not found[0].symbol:
            made = self.member_where(kind.instance, "initialize", _is_on_instances)
            return tuple(replace(each, is_fixed=True) for each in made)
        return found

    def spellings(self, symbol: Symbol) -> Iterable[str]:
        return ("new",) if symbol.definition.flags & Flag.CONSTRUCTOR else ()

    def could_be(self, symbol: Symbol, file: File, use: Use) -> bool:
        is_variable = isinstance(use.target, Name) and use.target.name.startswith("@")
        return symbol.definition.kind == "field" or not is_variable

    def can_see(self, symbol: Symbol, file: File) -> bool:
        """A `def` inside a method or a block still defines a method that anyone can call."""
        return True

    def find_declarations(self, symbol: Symbol) -> tuple[Symbol, ...]:
        """Any file may reopen a class or a module."""
        static = symbol.definition.flags & Flag.STATIC
        namesakes = self.at_full_name(symbol.file, self.full_name(symbol))
        return tuple(each for each in namesakes if each.definition.flags & Flag.STATIC == static) or (symbol,)

    def find_own_members(self, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
        everywhere = self.at_full_name(symbol.file, (*self.full_name(symbol), name))
        return tuple(dict.fromkeys((*everywhere, *self.resolver.children(symbol.file, symbol.index, name))))

    def find_bases(self, symbol: Symbol) -> tuple[Value, ...]:
        """The last module to be mixed in is searched first, and the superclass last."""
        resolver = self.resolver
        written = [(part.file, base) for part in resolver.declarations(symbol) for base in resolver.shape(part).bases]
        return tuple(dict.fromkeys(resolver.typed(file, base) for file, base in reversed(written)))

    def _holders(self, file: File, scope: int) -> list[Symbol]:
        return [each for each in self.enclosing(file, scope) if each.definition.kind in _HOLDERS]

    def _constant(self, file: File, path: Path) -> Meaning:
        """One declaration stands for all: the one in the file that is named after it, if there is such."""
        found = self.at_full_name(file, path)
        stem = f"/{path[-1].lower()}.rb"
        return defined_by(sorted(found, key=lambda each: not each.file.path.replace("_", "").endswith(stem))[:1])

    def _on_self(self, file: File, name: str, scope: int) -> Meaning:
        """In a singleton method and in the body of a class, `self` is the class."""
        holders = self._holders(file, scope)
        if not holders:
            return self.top_level(file, name) or UNSURE
        this = self.resolver.self_of(holders[0])
        around = self.resolver.symbol(file, scope).definition
        is_static = around.kind not in ("method", "test") or around.flags & Flag.STATIC
        if name.startswith("@"):
            return self._attribute(this, name.lstrip("@"), bool(is_static))
        return self.static_member(Type(this), name) if is_static else self.member_where(this, name, _is_on_instances)

    def _attribute(self, this: Object, name: str, is_static: bool) -> Meaning:
        """An instance variable is the attribute of its name. With no such attribute, it is nobody's."""
        found = self.member_where(
            this, name, lambda each: each.definition.kind == "field" and _is_on_instances(each) != is_static
        )
        is_open = is_static or this.symbol.definition.kind == "module" or UNKNOWN in self.resolver.lineage(this.symbol)
        return found if found[0].symbol or is_open else (Referent(value=Library(name), receiver=this),)

    def _is_on_classes(self, method: Symbol) -> bool:
        """A module's methods get there through `extend` and `module_function`."""
        owner = self.resolver.owner(method)
        return not _is_on_instances(method) or (owner is not None and owner.definition.kind == "module")


def _is_on_instances(method: Symbol) -> bool:
    return not method.definition.flags & Flag.STATIC
