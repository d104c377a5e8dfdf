"""PHP's names: namespaces and `use`, and methods apart from properties of the same name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cidx.facts.expressions import Call, Expr, Literal, Member, Special, Super, This
from cidx.facts.model import CALL, IMPORT, TYPE_KINDS, Flag, Import, Use
from cidx.languages.php.vocabulary import NAMESPACE
from cidx.resolve.dynamic import DynamicRules
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    CallSite,
    Library,
    Meaning,
    Object,
    Symbol,
    Type,
    Value,
    defined_by,
    meaning_of,
)

if TYPE_CHECKING:
    from cidx.facts.files import File


class Rules(DynamicRules):
    def meaning_of_use(self, file: File, use: Use) -> Meaning:
        if use.kind == CALL and isinstance(use.target, Member):
            return self._member(file, use.target, is_call=True)
        return super().meaning_of_use(file, use)

    def refer(self, file: File, expr: Expr) -> Meaning:
        return self._member(file, expr, is_call=False) if isinstance(expr, Member) else super().refer(file, expr)

    def evaluate_call(self, file: File, expr: Call) -> Value:
        if not isinstance(expr.callee, Member):
            return super().evaluate_call(file, expr)
        return self.call(self.value_of_meaning(self._member(file, expr.callee, is_call=True)), CallSite(file))

    def look_up(self, file: File, name: str, scope: int) -> Meaning:
        """A function or a constant falls back to the global namespace, and a class does not."""
        interface = self.resolver.interface(file)
        if found := self.imported_as(file, interface.imports, name) or self.top_level(file, name):
            return found
        own = self._in_namespace(file, interface.package, name)
        globally = (each for each in self._in_namespace(file, "", name) if each.definition.kind not in TYPE_KINDS)
        return defined_by(own or globally) or meaning_of(Library(name))

    def follow_import(self, file: File, entry: Import) -> Meaning:
        found = self._in_namespace(file, entry.module, entry.name)
        return defined_by(found, "import") or meaning_of(Library(f"{entry.module}\\{entry.name}"))

    def spellings(self, symbol: Symbol) -> Iterable[str]:
        """`new Cart` is a use of its constructor."""
        owner = self.resolver.owner(symbol) if symbol.definition.flags & Flag.CONSTRUCTOR else None
        return (owner.name,) if owner else ()

    def could_be(self, symbol: Symbol, file: File, use: Use) -> bool:
        if not isinstance(use.target, Member) or use.kind == IMPORT:
            return True
        return symbol.definition.parent >= 0 and (symbol.definition.kind == "method") == (use.kind == CALL)

    def member(self, receiver: Value, name: str) -> Meaning:
        """A library's class may be a facade for one of ours."""
        return UNSURE if isinstance(receiver, Library) else super().member(receiver, name)

    def find_bases(self, symbol: Symbol) -> tuple[Value, ...]:
        """Traits come before the parent class, and interfaces after it."""
        return tuple(sorted(super().find_bases(symbol), key=self._precedence))

    def fits(self, member: Symbol, wanted: Symbol) -> bool:
        return member.definition.kind == wanted.definition.kind

    def _precedence(self, base: Value) -> int:
        if not isinstance(base, Object):
            return 1
        definition = base.symbol.definition
        return 2 if definition.kind == "interface" else 0 if definition.signature.startswith("trait ") else 1

    def _member(self, file: File, expr: Member, is_call: bool) -> Meaning:
        match expr.of:
            case Special(name=special, operands=(Literal(text=written),)) if special == NAMESPACE:
                found = self._in_namespace(file, self._expanded(file, written), expr.name)
                return defined_by(found, "import") or meaning_of(Library(written + expr.name))
        receiver = self._parent(file, expr.of) if isinstance(expr.of, Super) else self.resolver.value(file, expr.of)
        name = expr.name.removeprefix("$")
        held = receiver.instance if isinstance(receiver, Type) else receiver

        def fits(symbol: Symbol) -> bool:
            return (symbol.definition.kind == "method") == is_call

        if isinstance(held, Object):
            is_fixed = isinstance(expr.of, Super)
            return tuple(replace(each, is_fixed=is_fixed) for each in self.member_where(held, name, fits))
        return tuple(each for each in self.member(receiver, name) if not each.symbol or fits(each.symbol)) or UNSURE

    def _parent(self, file: File, expr: Super) -> Value:
        """`parent::` passes over the class's own traits."""
        this = self.this(file, This(expr.owner))
        parents = self.resolver.bases(this.symbol) if isinstance(this, Object) else ()
        return next((each for each in parents if self._precedence(each) == 1), UNKNOWN)

    def _expanded(self, file: File, written: str) -> str:
        """The namespace that a prefix such as `\\Shop\\` or `Models\\` stands for."""
        if written.startswith("\\"):
            return written.strip("\\")
        interface = self.resolver.interface(file)
        first, _, rest = written.partition("\\")
        imported = (f"{entry.module}\\{entry.name}" for entry in interface.imports if entry.alias == first)
        start = interface.package if first == "namespace" else next(imported, f"{interface.package}\\{first}")
        return f"{start}\\{rest}".strip("\\")

    def _in_namespace(self, file: File, namespace: str, name: str) -> list[Symbol]:
        """A file with several namespaces has them joined by dots, and its definitions count for each."""
        wanted = set(namespace.split("."))
        return [
            each
            for each in self.resolver.definitions(name, like=file)
            if self.resolver.owner(each) is None and wanted & set(self.resolver.interface(each.file).package.split("."))
        ]
