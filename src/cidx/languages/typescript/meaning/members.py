"""Members of classes, literals, mapped types and unions, and the elements of containers."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import replace

from cidx.facts import expressions as syntax
from cidx.facts.model import CALLABLE_KINDS, Flag
from cidx.languages.typescript.meaning.platform import SEQUENCES, is_platform
from cidx.languages.typescript.meaning.types import TypeRules
from cidx.languages.typescript.meaning.values import (
    ANYTHING,
    NUMBER,
    OPAQUE,
    STRING,
    Anything,
    Computed,
    Mapped,
    Record,
    argument,
    is_untyped,
)
from cidx.languages.typescript.vocabulary import ASSIGNED, INDEX_SIGNATURE, SIGNATURES, UNBOUND, WHOLE_EXPORT, Form
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Callable,
    Foreign,
    Intersection,
    Library,
    Meaning,
    Object,
    Overloaded,
    Referent,
    Symbol,
    Text,
    Type,
    Unknown,
    Value,
    Variable,
    meaning_of,
    options_of,
    union,
)

_ITERATORS = ("[Symbol.iterator]", "[Symbol.asyncIterator]")
_TYPES_ONLY = ("interface", "type")
_OF_EVERY_OBJECT = frozenset({"toString", "valueOf", "hasOwnProperty", "constructor", "toLocaleString"})
_OF_EVERY_FUNCTION = frozenset({"call", "apply", "bind", "name", "length"})


def elsewhere(value: Value, receiver: Value | None = None) -> Meaning:
    """A member that surely is no definition of ours."""
    return (Referent(value=OPAQUE if value == UNKNOWN else value, confidence="typed", receiver=receiver),)


class MemberRules(TypeRules):
    sequence_types = SEQUENCES
    mapping_types = frozenset({"Map", "ReadonlyMap", "WeakMap"})
    tuple_types = frozenset({"tuple"})
    awaitable_types = frozenset({"Promise", "PromiseLike"})

    def member(self, receiver: Value, name: str) -> Meaning:
        """Code reads a member of a union only where it knows it is there, so options without it are passed over."""
        if found := self.declared_member(receiver, name):
            return found
        if name in _OF_EVERY_OBJECT:
            return elsewhere(Library(f"Object.{name}"), receiver)
        return tuple(Referent(value=UNKNOWN, receiver=each) for each in self.present(receiver)) or UNSURE

    def declared_member(self, receiver: Value, name: str) -> Meaning:
        return self.resolver.memo.get(("member", receiver, name), UNSURE, self._declared_member, receiver, name)

    def _declared_member(self, receiver: Value, name: str) -> Meaning:
        found = tuple(dict.fromkeys(each for one in self.present(receiver) for each in self._member_of(one, name)))
        if isinstance(receiver, Variable):
            return tuple(replace(each, receiver=receiver) if each.symbol else each for each in found)
        return found

    def _member_of(self, receiver: Value, name: str) -> Meaning:
        match receiver:
            case Anything():
                return meaning_of(ANYTHING)
            case Object():
                return self._instance_member(receiver, name)
            case Type(instance=Object() as instance):
                return self._static_member(instance, name)
            case Record():
                return self._entry(receiver, name)
            case Mapped():
                return self._mapped_member(receiver, name)
            case Intersection():
                found = tuple(each for part in receiver.parts for each in self.declared_member(part, name))
                return tuple(each for each in found if each.symbol) or found
            case Foreign(name="Pick" | "Omit"):
                keys = self.present(argument(receiver, 1))
                is_listed, is_exact = Text(name) in keys, all(isinstance(each, Text) for each in keys)
                is_hidden = is_listed if receiver.name == "Omit" else is_exact and not is_listed
                return () if is_hidden else self.declared_member(argument(receiver), name)
            case Foreign(name="Record"):
                return elsewhere(argument(receiver, 1))
            case Callable() | Overloaded():
                return self._function_member(receiver, name)
            case Library():
                return self.library_member(receiver, name)
        return super().member(receiver, name)

    def library_member(self, receiver: Library, name: str) -> Meaning:
        return meaning_of(Library(f"{receiver.name}.{name}"))

    def _instance_member(self, receiver: Object, name: str) -> Meaning:
        found = self._on_one_side(receiver, name, static=False)
        if found:
            return found
        others = [each for each in self.ancestry(receiver) if not isinstance(each, Object)]
        inherited = tuple(each for base in others for each in self.declared_member(base, name))
        if ours := tuple(each for each in inherited if each.symbol):
            return ours
        if inherited:  # a package's class is not read, so it is not known to have the member
            is_open = any(
                isinstance(each, Foreign) and not each.arguments and not is_platform(each.name) for each in others
            )
            return tuple(replace(each, receiver=receiver) for each in (*inherited, *(UNSURE if is_open else ())))
        if indexed := self.inherited(receiver, self.ancestry(receiver), INDEX_SIGNATURE):
            return elsewhere(self.value_of_meaning(indexed))
        return (
            elsewhere(Library(f"Function.{name}")) if name in _OF_EVERY_FUNCTION and self.signatures(receiver) else ()
        )

    def _on_one_side(self, receiver: Object, name: str, static: bool) -> Meaning:
        """The nearest static members, or the nearest of an instance. A namespace's are static."""
        found: list[Referent] = []
        doubt: Meaning = ()
        for ancestor in self.ancestry(receiver):
            if isinstance(ancestor, Object):
                members = self.resolver.own_members(ancestor.symbol, name)
                own = [each for each in members if self._is_static(each) == static]
                found += (Referent(each, None, "typed", receiver, ancestor) for each in own)
                if any(not each.definition.flags & ASSIGNED for each in own):
                    break
            elif isinstance(ancestor, Unknown) and not found:
                doubt = UNSURE
        return (*found, *doubt) if found else ()

    def _is_static(self, member: Symbol) -> bool:
        parent = self.resolver.parent(member)
        in_namespace = parent is not None and parent.definition.kind == "module" and not member.definition.owner
        return in_namespace or bool(member.definition.flags & Flag.STATIC)

    def _static_member(self, instance: Object, name: str) -> Meaning:
        if name == "prototype":
            return elsewhere(instance)
        found = self._on_one_side(instance, name, static=True) or self._beside_the_whole_export(instance.symbol, name)
        if found or name not in _OF_EVERY_FUNCTION:
            return found
        return elsewhere(Library(f"Function.{name}"))

    def _beside_the_whole_export(self, symbol: Symbol, name: str) -> Meaning:
        """After `module.exports = f`, each `module.exports.name = x` adds a member to `f`."""
        is_commonjs = any(each.name == WHOLE_EXPORT for each in self.resolver.interface(symbol.file).exports)
        return self.resolver.exported(symbol.file, name) if is_commonjs and symbol.definition.parent < 0 else ()

    def _function_member(self, function: Callable | Overloaded, name: str) -> Meaning:
        symbol = (function.options[0] if isinstance(function, Overloaded) else function).symbol
        if symbol is not None:
            return self._static_member(Object(symbol), name)
        return elsewhere(Library(f"Function.{name}")) if name in _OF_EVERY_FUNCTION else ()

    def _entry(self, record: Record, name: str) -> Meaning:
        operands, doubt = record.expr.operands, False
        for key, written in zip(operands[-2::-2], operands[::-2], strict=True):
            if key is None:
                spread = self.declared_member(record.bound(self.resolver.value(record.file, written)), name)
                if any(each.symbol or not isinstance(each.value, Unknown) for each in spread):
                    return spread
                doubt = doubt or bool(spread)
            elif isinstance(key, syntax.Literal) and key.text == name:
                return self._entry_value(record, name, written)
        if doubt:
            return UNSURE
        return ()

    def _entry_value(self, record: Record, name: str, written: syntax.Expr | None) -> Meaning:
        value = record.bound(self.resolver.value(record.file, written))
        is_named = isinstance(written, syntax.Defined | syntax.Name | syntax.Imported)
        symbols = (
            [each.symbol for each in self.resolver.meaning(record.file, written) if each.symbol] if is_named else []
        )
        namesakes = [each for each in symbols if each.name == name]
        if not namesakes:
            return elsewhere(value)
        # `{ total }` makes a new property, which the compiler tells apart from the function that it passes on.
        is_own = namesakes[0].definition.kind in ("method", "field") or record.file.language == "javascript"
        return tuple(Referent(each, value, "typed" if is_own else "name-only", record) for each in namesakes)

    def _mapped_member(self, mapped: Mapped, name: str) -> Meaning:
        """A type mapped over `keyof T` keeps the members of `T`, with other values."""
        keys = self.operand(mapped, 1)
        value = self._mapped_value(mapped, Text(name))
        source = keys.bound if isinstance(keys, Variable) else keys
        if isinstance(source, Computed) and source.expr.name == Form.KEYOF:
            found = self.declared_member(self.operand(source, 0), name)
            return (
                tuple(replace(each, value=value) if each.symbol else elsewhere(value)[0] for each in found)
                if UNSURE[0] not in found
                else UNSURE
            )
        if all(isinstance(each, Text) and each.text != name for each in self.present(keys)):
            return ()
        match mapped.expr.operands[2]:
            case syntax.Special(name=Form.LOOKUP, operands=(holder, key)) if key == mapped.expr.operands[0]:
                return self.declared_member(mapped.bound(self.resolver.typed(mapped.file, holder)), name)
        return elsewhere(value)

    def _mapped_value(self, mapped: Mapped, key: Value) -> Value:
        variable = mapped.expr.operands[0]
        return self.operand(mapped, 2, {variable.name: key} if isinstance(variable, syntax.TypeVariable) else {})

    def find_own_members(self, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
        if name in SIGNATURES:
            parts = ((part, self.resolver.outline(part.file)) for part in self.resolver.declarations(symbol))
            return tuple(
                Symbol(part.file, index, outline.definitions[index])
                for part, outline in parts
                for index in outline.children(part.index)
                if outline.definitions[index].name == name
            )
        found = super().find_own_members(symbol, name)
        return tuple(each for each in found if each.definition.owner or not each.definition.flags & UNBOUND)

    def possible_members(self, symbol: Symbol, name: str) -> Iterable[Symbol]:
        """JavaScript adds to a prototype from any file."""
        if symbol.file.language == "javascript":
            return self.resolver.definitions(name, like=symbol.file)
        return super().possible_members(symbol, name)

    def find_owner(self, symbol: Symbol) -> Symbol | None:
        parent = self.resolver.parent(symbol)
        if symbol.definition.flags & UNBOUND and not symbol.definition.owner:
            return None
        if parent and parent.definition.kind in CALLABLE_KINDS and not symbol.definition.owner:
            return parent if symbol.definition.kind in ("field", "method") else None
        return super().find_owner(symbol)

    def find_bases(self, symbol: Symbol) -> tuple[Value, ...]:
        found: list[Value] = []
        pending = list(super().find_bases(symbol))
        seen: set[Value] = set()
        while pending:
            for base in self.present(pending.pop(0)):
                if not isinstance(base, Intersection):
                    found.append(base)
                elif base not in seen:
                    seen.add(base)
                    pending[:0] = base.parts
        return tuple(found)

    def value_of_meaning(self, meaning: Meaning) -> Value:
        """Where a name is both a type and a value, the value. A namespace gives way to what it is merged with."""
        for kinds in (_TYPES_ONLY, ("module",)):
            if len(meaning) > 1:
                meaning = (
                    tuple(each for each in meaning if not each.symbol or each.symbol.definition.kind not in kinds)
                    or meaning
                )
        return super().value_of_meaning(meaning)

    def evaluate_definition(self, symbol: Symbol) -> Value:
        shape = self.resolver.shape(symbol)
        if shape.function is not None and shape.type is not None:
            return self.resolver.typed(symbol.file, shape.type)
        return super().evaluate_definition(symbol)

    def element(self, container: Value) -> Value:
        if found := self.as_foreign(container, self.mapping_types):
            return Foreign("tuple", found.arguments)
        if isinstance(container, Intersection):
            return self.index(container, NUMBER)
        if isinstance(container, Object):
            methods = tuple(each for name in _ITERATORS for each in self._on_one_side(container, name, static=False))
            if made := [self.result_of(each) for each in self.signatures(self.value_of_meaning(methods))]:
                return union(self.element(each) for each in made if isinstance(each, Foreign))
        if container == STRING or isinstance(container, Text):
            return STRING
        return ANYTHING if is_untyped(container) else super().element(container)

    def index(self, container: Value, key: Value) -> Value:
        return self.resolver.memo.get(("index", container, key), UNKNOWN, self._index, container, key)

    def _index(self, container: Value, key: Value) -> Value:
        keys = self.present(key)
        names = [each.text for each in keys if isinstance(each, Text) and not each.text.isdecimal()]
        if names and len(names) == len(keys):
            return union(
                self.value_of_meaning(found) for name in names if (found := self.declared_member(container, name))
            )
        match container:
            case Foreign(name="Record"):
                return argument(container, 1)
            case Mapped():
                return self._mapped_value(container, key)
            case Record():
                return union(
                    container.bound(self.resolver.value(container.file, each)) for each in container.expr.operands[1::2]
                )
            case Intersection():
                held = (self.index(each, key) for part in container.parts for each in self.present(part))
                return union(each for each in held if each != UNKNOWN)
            case Object() if indexed := self.inherited(container, self.ancestry(container), INDEX_SIGNATURE):
                return self.value_of_meaning(indexed)
            case Object() if not self.as_foreign(container, self.sequence_types):
                return union(
                    self.index(each, key) for each in self.ancestry(container) if isinstance(each, Foreign | Mapped)
                )
        return super().index(container, key)

    def awaited(self, value: Value) -> Value:
        if isinstance(value, Foreign) and value.name in self.awaitable_types:
            return self.resolver.memo.get(("awaited", value), UNKNOWN, self.awaited_options, argument(value))
        return value

    def awaited_options(self, value: Value) -> Value:
        """A type variable stays, to be replaced later."""
        kept = [each for each in options_of(value) if isinstance(each, Variable)]
        rest = (each for option in options_of(value) if option not in kept for each in self.present(option))
        return union((*kept, *map(self.awaited, rest)))
