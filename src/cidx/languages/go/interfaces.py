"""Which of Go's types implement which interfaces, and so which calls may reach a method."""

from __future__ import annotations

from cidx.facts.expressions import Applied, Function
from cidx.languages.go import standard
from cidx.languages.go.packages import PackageRules
from cidx.languages.go.vocabulary import TUPLE
from cidx.resolve.opaque import OPAQUE
from cidx.semantics.values import UNKNOWN, Callable, Foreign, Object, Referent, Symbol, Value


class InterfaceRules(PackageRules):
    def is_structural(self, symbol: Symbol) -> bool:
        return symbol.definition.kind == "interface"

    def required_members(self, interface: Symbol) -> list[Symbol]:
        return [each for each in super().required_members(interface) if each.definition.kind == "method"]

    def fits(self, member: Symbol, wanted: Symbol) -> bool:
        own, other = self.resolver.value_of(member), self.resolver.value_of(wanted)
        if member.definition.kind != "method" or not isinstance(own, Callable) or not isinstance(other, Callable):
            return False
        ours, theirs = self._written_types(own), self._written_types(other)
        return len(ours) == len(theirs) and all(map(_may_be_same, ours, theirs))

    def _written_types(self, function: Callable) -> list[Value]:
        signature = function.function
        returns = OPAQUE if signature.returns is None else self.declared_result(function)
        return [*(self.parameter_type(function, each) for each in signature.parameters), returns]

    def overrides(self, member: Symbol, base: Symbol) -> bool:
        """A method that hides an embedded struct's does not take its place: only interfaces dispatch."""
        owner = self.resolver.owner(base)
        return owner is not None and self.is_structural(owner) and super().overrides(member, base)

    def reaches(self, referent: Referent, symbol: Symbol) -> str:
        owner, receiver = self.resolver.owner(symbol), referent.receiver
        if owner is None or symbol.definition.kind != "method":
            return ""
        if isinstance(receiver, Foreign):
            required = standard.INTERFACES.get(receiver.name, ())
            implements = symbol.name in required and all(self._has_standard_method(owner, name) for name in required)
            return receiver.name.rpartition("/")[2] if implements else ""
        if referent.symbol is None or not self.overrides(symbol, referent.symbol):
            return ""
        # The receiver may be a wider interface than the one that declares the method.
        is_interface = isinstance(receiver, Object) and self.is_structural(receiver.symbol)
        if is_interface and isinstance(receiver, Object) and not self.resolver.is_subtype(owner, receiver.symbol):
            return ""
        return (self.resolver.owner(referent.symbol) or referent.symbol).name or "an interface"

    def _has_standard_method(self, owner: Symbol, name: str) -> bool:
        """One that an embedded library type may supply counts."""
        method = self.value_of_meaning(self.member(Object(owner), name)[:1])
        if not isinstance(method, Callable):
            return method != UNKNOWN
        return (len(method.function.parameters), _result_count(method.function)) == standard.METHOD_SIZES[name]


def _result_count(function: Function) -> int:
    returns = function.returns
    return len(returns.arguments) if isinstance(returns, Applied) and returns.generic == TUPLE else int(bool(returns))


def _may_be_same(one: Value, other: Value) -> bool:
    """False only if two types in the same place of two signatures evidently differ."""
    match one, other:
        case Object(), Object():
            return one.symbol.name == other.symbol.name
        case Foreign(), Foreign():
            same_name = one.name == other.name or {one.name, other.name} in ({"byte", "uint8"}, {"rune", "int32"})
            sizes_agree = len(one.arguments) == len(other.arguments)
            return same_name and sizes_agree and all(map(_may_be_same, one.arguments, other.arguments))
        case (Object(), Foreign()) | (Foreign(), Object()):
            return False
    return True
