"""Go's rules for types: promotion through embedded fields, defined types, ranges and calls."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cidx.facts import expressions as syntax
from cidx.facts.model import Use
from cidx.languages.go import standard
from cidx.languages.go import vocabulary as go
from cidx.languages.go.interfaces import InterfaceRules
from cidx.languages.go.modules import is_standard
from cidx.resolve.opaque import OPAQUE, Lent, may_hold_ours
from cidx.semantics.generics import substitute
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Bindings,
    Callable,
    CallSite,
    Foreign,
    Generic,
    Library,
    Meaning,
    Object,
    Referent,
    Symbol,
    Text,
    Type,
    Value,
    Variable,
    meaning_of,
    options_of,
    union,
    with_confidence,
)

if TYPE_CHECKING:
    from cidx.facts.files import File

_LONGEST_CHAIN = 16  # of types that are defined by one another, which broken code can make endless
_INT = Foreign("int")
_CONTAINERS = frozenset({go.SLICE.name, go.MAP.name})


class Rules(InterfaceRules):
    top_types = frozenset({"any", "comparable"})
    sequence_types = frozenset({go.SLICE.name, go.CHANNEL.name})
    mapping_types = frozenset({go.MAP.name})
    tuple_types = frozenset({go.TUPLE.name})

    # Types and their members

    def is_alias(self, symbol: Symbol) -> bool:
        return not symbol.definition.flags & go.NEW_TYPE and super().is_alias(symbol)

    def underlying(self, value: Value) -> Value:
        """The value as the struct, interface, container or function that its type is defined by."""
        for _ in range(_LONGEST_CHAIN):
            if isinstance(value, Variable):
                value = value.bound
            elif isinstance(value, Object) and value.symbol.definition.flags & go.NEW_TYPE:
                written = self.resolver.typed(value.symbol.file, self.resolver.shape(value.symbol).type)
                value = substitute(written, self.bindings_of(value))
            else:
                return value
        return UNKNOWN

    def member(self, receiver: Value, name: str) -> Meaning:
        """Searches embedded fields level by level, since the shallowest member wins."""
        if not isinstance(receiver, Object):
            return super().member(receiver, name)
        level, seen = [receiver], {receiver.symbol}
        outside: list[Value] = []
        while level:
            embedded: list[Value] = []
            for holder in level:
                if found := self._direct_member(receiver, holder, name, embedded):
                    return found
            outside += [each for each in embedded if not isinstance(each, Object)]
            level = [each for each in embedded if isinstance(each, Object) and each.symbol not in seen]
            seen.update(each.symbol for each in level)
        if outside and all(isinstance(each, Foreign) for each in outside):
            return (Referent(value=_library_member(outside), receiver=receiver),)
        return (Referent(value=UNKNOWN, receiver=receiver),)

    def _direct_member(self, receiver: Object, holder: Object, name: str, embedded: list[Value]) -> Meaning:
        """A method or a field of one type. If it has none of the name, adds what it embeds to the list."""
        resolver = self.resolver
        if own := resolver.own_members(holder.symbol, name):
            return tuple(Referent(each, None, "typed", receiver, holder) for each in own)
        body = self.underlying(holder)
        if not isinstance(body, Object):
            embedded += [] if _is_built_in(body) or isinstance(body, Callable) else [body]
            return ()
        if body != holder and (own := tuple(resolver.children(body.symbol.file, body.symbol.index, name))):
            return tuple(Referent(each, None, "typed", receiver, body) for each in own)
        bindings = self.bindings_of(body)
        for part in resolver.declarations(body.symbol):
            for written in resolver.shape(part).bases:
                base = substitute(resolver.typed(part.file, written), bindings)
                if _field_name(written) == name and part.definition.kind == "struct":
                    return meaning_of(base if base != UNKNOWN else Lent())
                embedded.append(base)
        return ()

    def foreign_member(self, receiver: Foreign, name: str) -> Meaning:
        return (Referent(value=_library_member([receiver]), receiver=receiver),)

    # Expressions

    def refer(self, file: File, expr: syntax.Expr) -> Meaning:
        match expr:
            case syntax.Special(go.LITERAL_KEY, (syntax.Member() as field, expression)):
                return self._literal_key(file, field, expression)
        return super().refer(file, expr)

    def _literal_key(self, file: File, field: syntax.Member, expression: syntax.Expr | None) -> Meaning:
        """A key is a field in the literal of a struct, and an expression in that of a map or an array."""
        literal = self.underlying(self.resolver.value(file, field.of))
        as_expression = meaning_of(Lent()) if expression is None else self.resolver.meaning(file, expression)
        if isinstance(literal, Foreign) and (literal.name in _CONTAINERS or not field.name[0].isupper()):
            return as_expression
        if isinstance(literal, Object | Foreign):
            return self.resolver.meaning(file, field)
        return (*with_confidence(as_expression, "name-only"), *UNSURE)

    def special(self, file: File, expr: syntax.Special) -> Value:
        first, *rest = (self.resolver.value(file, each) for each in expr.operands)
        match expr.name, first, rest:
            case go.RECEIVER_ARGUMENT, Type(instance=Object(symbol=owner)), [Text(text=position)]:
                return Type(_at(self.resolver.type_parameters(owner), int(position)))
            case go.FIRST_IN_RANGE | go.SECOND_IN_RANGE, _, _:
                return union(self._ranged(each, int(expr.name == go.SECOND_IN_RANGE)) for each in options_of(first))
        return UNKNOWN

    def _ranged(self, value: Value, position: int) -> Value:
        """The first or the second variable of a `range` clause."""
        match self.underlying(value):
            case Foreign(go.SLICE.name, elements):
                return _at((_INT, *elements), position)
            case Foreign(name, arguments) if name in standard.SEQUENCES or name in (go.MAP.name, go.CHANNEL.name):
                return _at(arguments, position)
            case Callable() as iterator:
                return self.parameter_of(self.parameter_of(iterator, 0), position)
        return _part_of(self.underlying(value))

    def element(self, container: Value) -> Value:
        channel = self.underlying(container)
        return channel.arguments[-1] if _is_built_in(channel) and isinstance(channel, Foreign) else _part_of(channel)

    def index(self, container: Value, key: Value) -> Value:
        if isinstance(container, Type | Generic | Callable) or (
            isinstance(container, Library) and isinstance(key, Type)
        ):
            return self.apply(container, (self.instance_of(key),))
        return self.element(container)

    def unpack(self, container: Value, position: int) -> Value:
        if isinstance(container, Foreign) and container.name == go.TUPLE.name:
            return _at(container.arguments, position)
        return container if container == OPAQUE or position == 0 else UNKNOWN

    # Calls

    def signatures(self, callee: Value) -> list[Callable]:
        return super().signatures(self.underlying(callee))

    def call(self, callee: Value, site: CallSite) -> Value:
        match callee:
            case Type(instance=Foreign(name, explicit)) if explicit and not _is_built_in(callee.instance):
                return self._library_result(name, site, explicit)
            case Foreign():
                return _part_of(callee)
        return super().call(callee, site)

    def call_method(self, receiver: Foreign, name: str, site: CallSite) -> Value | None:
        """A method has no type parameters of its own, so only its receiver can make it return a type of ours."""
        return _at(receiver.arguments, 0) if name in standard.GETTERS.get(receiver.name, ()) else _part_of(receiver)

    def _is_handed_ours(self, site: CallSite) -> bool:
        """Even a function that is not generic may hand a value back behind an interface: `sort.Reverse(carts)`."""
        return any(_holds_ours(self.resolver.value(site.file, each)) for each in site.arguments)

    def call_library(self, callee: Library, site: CallSite) -> Value:
        return self._library_result(callee.name, site, self.type_arguments(site))

    def _library_result(self, name: str, site: CallSite, explicit: tuple[Value, ...]) -> Value:
        is_plain = "." not in name.rpartition("/")[2] or is_standard(name.rpartition("/")[0] or name.partition(".")[0])
        if name in standard.SEQUENCES:  # a conversion
            return Foreign(name, explicit)
        if (
            is_plain
            and not explicit
            and not name.startswith(standard.GENERIC_PACKAGES)
            and name not in standard.RETURN_ARGUMENT
        ):
            return UNKNOWN if "." in name and self._is_handed_ours(site) else OPAQUE
        arguments = [self.resolver.value(site.file, each) for each in site.arguments if each is not None]
        first = _at(tuple(arguments), 0)
        if name == "errors.AsType":
            return _at(explicit, 0)
        if name in standard.RETURN_ARGUMENT:
            return first
        if name in standard.RETURN_ELEMENT:
            return self.element(first)
        if name in standard.COLLECT:
            return Foreign(go.SLICE.name, (self._ranged(first, 0),))
        if name in standard.RETURN_SEQUENCE_OF_KEYS or name in standard.RETURN_SEQUENCE_OF_VALUES:
            return Foreign("iter.Seq", (self._ranged(first, int(name in standard.RETURN_SEQUENCE_OF_VALUES)),))
        return UNKNOWN if any(map(may_hold_ours, (*arguments, *explicit))) else OPAQUE

    def solve(self, function: Callable, site: CallSite, before: int | None = None) -> Bindings:
        """Explicit type arguments may be only the first few, and `S ~[]E` gives `E` once `S` is known."""
        known = dict(function.bindings)
        own = [self.variable(function.file, each) for each in function.function.type_variables]
        if not own:
            return known
        found = known | {each.name: value for each, value in zip(own, self.type_arguments(site), strict=False)}
        self.match_arguments(function, site, found, before)
        for variable in own:
            self.match(variable.bound, found.get(variable.name, UNKNOWN), found)
        return known | {each.name: found.get(each.name, UNKNOWN) for each in own}

    def like_parts(self, pattern: Value, given: Value) -> list[tuple[Value, Value]]:
        if isinstance(pattern, Object) and isinstance(given, Object) and pattern.symbol == given.symbol:
            return list(zip(pattern.arguments, given.arguments, strict=False))
        pattern, given = self.underlying(pattern), self.underlying(given)
        if isinstance(pattern, Callable) and isinstance(given, Callable):
            positions = range(len(pattern.function.parameters))
            taken = [(self.parameter_of(pattern, each), self.parameter_of(given, each)) for each in positions]
            return [*taken, (self.result_of(pattern), self.result_of(given))]
        return super().like_parts(pattern, given)

    # Verdicts

    def could_be(self, symbol: Symbol, file: File, use: Use) -> bool:
        is_member = self.resolver.owner(symbol) is not None or bool(symbol.definition.owner)
        match use.target:
            case syntax.Member(of=syntax.Name() as qualifier) if not is_member:
                return self.resolver.meaning(file, qualifier) == UNSURE  # a package whose import is missing
            case syntax.Member():
                return is_member
            case syntax.Special():
                return symbol.definition.kind == "field"
        return not is_member and any(entry.name == "*" for entry in self.resolver.interface(file).imports)


def _field_name(embedded: syntax.Expr | None) -> str:
    named = embedded.generic if isinstance(embedded, syntax.Applied) else embedded
    return named.name if isinstance(named, syntax.Name | syntax.Member) else ""


def _at(values: tuple[Value, ...], position: int) -> Value:
    return values[position] if position < len(values) else UNKNOWN


def _is_built_in(value: Value) -> bool:
    return isinstance(value, Foreign) and value.name in (*_CONTAINERS, go.CHANNEL.name) and bool(value.arguments)


def _holds_ours(value: Value) -> bool:
    return isinstance(value, Object) or (isinstance(value, Foreign) and any(map(_holds_ours, value.arguments)))


def _part_of(value: Value) -> Value:
    """What can be taken from a value whose type has no known structure."""
    return UNKNOWN if may_hold_ours(value) else OPAQUE


def _library_member(holders: list[Value]) -> Value:
    return Lent() if any(map(may_hold_ours, holders)) else OPAQUE
