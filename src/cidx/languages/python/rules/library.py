"""The constructs of `typing`, the built-in containers, and the library functions that hand our values back."""

from __future__ import annotations

from cidx.facts import expressions as syntax
from cidx.facts.files import File
from cidx.languages.python.rules import standard
from cidx.languages.python.rules.classes import ClassRules
from cidx.resolve.opaque import may_hold_ours
from cidx.semantics.generics import bind, substitute, variables_in
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    CallSite,
    Foreign,
    Library,
    Meaning,
    Object,
    Referent,
    Text,
    Type,
    Union,
    Value,
    meaning_of,
    options_of,
    union,
)  # fmt: skip

_NONE = Foreign("None")
_DATA = Foreign("str")  # stands for any plain value of the standard library: all that matters is that it is not ours
_EXCEPTION_INFO = "pytest.ExceptionInfo"
_SCALARS = frozenset({"str", "bytes", "int", "float", "bytearray"})


class Outside(Value, frozen=True):
    """A name that is no symbol of ours, though what it holds may be: an attribute of a library's object."""


class LibraryRules(ClassRules):
    sequence_types = standard.SEQUENCES
    mapping_types = standard.MAPPINGS
    tuple_types = frozenset({"tuple"})
    awaitable_types = standard.AWAITABLES

    def member(self, receiver: Value, name: str) -> Meaning:
        if isinstance(receiver, Library):
            if receiver.name in standard.FLATTENED_MODULES:
                is_module = f"{receiver.name}.{name}" in standard.FLATTENED_MODULES
                return meaning_of(
                    Library(f"{receiver.name}.{name}" if is_module else standard.SYNONYMS.get(name, name))
                )
            package, _, last = receiver.name.rpartition(".")
            if last in standard.PROXIES and package and not self.is_standard(Foreign(receiver.name)):
                return UNSURE
            if not self.is_standard(Foreign(f"{receiver.name}.{name}")) and receiver.name not in standard.BARE_NAMES:
                return meaning_of(self.outside(f"{receiver.name}.{name}"))
        return super().member(receiver, name)

    def foreign_member(self, receiver: Foreign, name: str) -> Meaning:
        if receiver.name in standard.OPEN_TYPES or (may_hold_ours(receiver) and not self.is_familiar(receiver)):
            return UNSURE
        if receiver.name == _EXCEPTION_INFO and name == "value" and receiver.arguments:
            return meaning_of(receiver.arguments[0])
        if self._is_plain(receiver.name) and name != "args":
            return super().foreign_member(receiver, name)
        return (Referent(value=Outside(), receiver=receiver),)

    def _is_plain(self, name: str) -> bool:
        return name.partition(".")[0] in standard.SCALAR_MODULES

    # Types

    def apply(self, generic: Value, arguments: tuple[Value, ...]) -> Value:
        if isinstance(generic, Library) and (special := self._special_form(generic.name, arguments)):
            return special
        if isinstance(generic, Type | Union) and (free := list(dict.fromkeys(variables_in(generic)))):
            return substitute(generic, bind(free, arguments))
        return super().apply(generic, arguments)

    def _special_form(self, name: str, arguments: tuple[Value, ...]) -> Value | None:
        if name == "Literal":
            return Type(_DATA)
        if not arguments:
            return None
        if name in ("Optional", "Union"):
            options = (*arguments, _NONE) if name == "Optional" else arguments
            return union(Type(each) for option in options for each in options_of(option))
        if name == "type":
            return union(Type(Type(each)) for each in options_of(arguments[0]))
        if name == "tuple" and arguments[-1] == Foreign("..."):
            return Type(Foreign("Sequence", arguments[:1]))
        return Type(arguments[0]) if name in standard.WRAPPERS else None

    def instance_of(self, kind: Value) -> Value:
        return kind if self.is_null(kind) else super().instance_of(kind)

    # Calls

    def call(self, callee: Value, site: CallSite) -> Value:
        if isinstance(callee, Foreign):
            if self._is_plain(callee.name):
                return callee
            return callee.arguments[-1] if callee.name == "Callable" and callee.arguments else UNKNOWN
        return super().call(callee, site)

    def call_library(self, callee: Library, site: CallSite) -> Value:
        name = callee.name
        if name in standard.SCALAR_CALLS or ("." in name and self._is_plain(name)):
            return _DATA if name.partition(".")[0] in _SCALARS or "." not in name else Foreign(name)
        positional = site.arguments[: len(site.arguments) - len(site.keywords)]
        if (
            result := self._from_arguments(name, [self.resolver.value(site.file, e) for e in positional], site)
        ) is not None:
            return result
        last = name.rpartition(".")[2]
        is_class = last[:1].isupper() or name in standard.MAPPINGS
        if not is_class or last.endswith("Mock"):
            return UNKNOWN
        given = (self.resolver.value(site.file, each) for each in site.arguments)
        may_be_proxy = (not self.is_familiar(Foreign(name)) or "Lazy" in last) and any(map(may_hold_ours, given))
        return UNKNOWN if may_be_proxy else Foreign(name)

    def _from_arguments(self, name: str, values: list[Value], site: CallSite) -> Value | None:
        first, second = (*values, UNKNOWN, UNKNOWN)[:2]
        if name in standard.COLLECTING_CALLS:
            return Foreign(standard.COLLECTING_CALLS[name], (self.items_of(first),))
        if name in standard.PICKING_CALLS:
            if name in ("min", "max") and len(values) > 1:
                return union(values)
            return union([self.items_of(first), *values[1:]])
        if name in standard.PASSING_CALLS:
            return first
        match name:
            case "type" if len(values) == 1:
                return union(Type(each) for each in self.present(first))
            case "NewType":
                return second
            case "namedtuple" | "NamedTuple":
                return Type(Foreign("tuple"))
            case "enumerate":
                return Foreign("Iterator", (Foreign("tuple", (_DATA, self.items_of(first))),))
            case "zip" | "itertools.product" | "itertools.zip_longest":
                return Foreign("Iterator", (Foreign("tuple", tuple(map(self.items_of, values))),))
            case "itertools.chain":
                return Foreign("Iterator", (union(map(self.items_of, values)),))
            case "filter":
                return Foreign("Iterator", (self.items_of(second),))
            case "map":
                return Foreign("Iterator", (self.call(first, CallSite(site.file)),))
            case "defaultdict":
                return Foreign(name, (UNKNOWN, self.call(first, CallSite(site.file))))
            case "dict" | "OrderedDict" if values and not site.keywords:
                return union(self._as_mapping(each) for each in self.present(first))
            case "functools.partial":
                return Foreign("Callable", (UNKNOWN, self.call(first, CallSite(site.file))))
            case "pytest.raises":
                return Foreign("ContextManager", (Foreign(_EXCEPTION_INFO, (self.instance_of(first),)),))
            case "closing" | "aclosing" | "nullcontext":
                return Foreign("ContextManager", (first,))
        return None

    def _as_mapping(self, source: Value) -> Value:
        if found := self.as_foreign(source, self.mapping_types):
            return Foreign("dict", found.arguments)
        pairs = self.present(self.element(source))
        return Foreign("dict", tuple(union(self.unpack(pair, place) for pair in pairs) for place in (0, 1)))

    def call_method(self, receiver: Foreign, name: str, site: CallSite) -> Value | None:
        arguments = receiver.arguments or (UNKNOWN,)
        if name in ("enter_context", "enter_async_context") and site.arguments:
            construct = "with" if name == "enter_context" else "async with"
            return self.resolver.value(site.file, syntax.Special(construct, site.arguments[:1]))
        if receiver.name in standard.MAPPINGS:
            pair = Foreign("tuple", (arguments[0], arguments[-1]))
            views = {"keys": arguments[0], "values": arguments[-1], "items": pair}
            if name in views:
                return Foreign("Iterable", (views[name],))
            if name in standard.TAKING_METHODS:
                defaults = (self.resolver.value(site.file, each) for each in site.arguments[1:])
                return union([arguments[-1], *defaults])
            return {"copy": receiver, "popitem": pair}.get(name)
        if receiver.name in standard.SEQUENCES or receiver.name in standard.HOLDERS:
            if name in standard.TAKING_METHODS:
                return arguments[0]
            keeps = ("copy", "union", "difference", "intersection", "__add__", "__sub__", "__and__", "__mul__")
            return receiver if name in keeps else None
        return None

    # Lambdas

    def evaluate_expected(self, file: File, expr: syntax.Expected) -> Value:
        """The `key` of a sort, and the function that `map` and `filter` take, get the items."""
        call = self.unshared(file, expr.call)
        if isinstance(call, syntax.Call):
            callee, iterable = self.resolver.value(file, call.callee), None
            if callee in (Library("sorted"), Library("min"), Library("max"), Library("itertools.groupby")):
                iterable = call.arguments[0]
            elif callee in (Library("map"), Library("filter")):
                iterable = call.arguments[-1]
            elif isinstance(call.callee, syntax.Member) and call.callee.name == "sort":
                iterable = call.callee.of
            if iterable is not None:
                return self.function_taking(CallSite(file), self.items_of(self.resolver.value(file, iterable)))
        return super().evaluate_expected(file, expr)

    def parameter_of(self, function: Value, position: int) -> Value:
        values = []
        for option in self.present(function):
            if isinstance(option, Foreign) and option.name == "Callable" and option.arguments:
                taken = option.arguments[0].arguments if isinstance(option.arguments[0], Foreign) else ()
                values.append(taken[position] if position < len(taken) else UNKNOWN)
            else:
                values.append(super().parameter_of(option, position))
        return union(values)

    def like_parts(self, pattern: Value, given: Value) -> list[tuple[Value, Value]]:
        if isinstance(pattern, Foreign) and pattern.arguments:
            if pattern.name == "Callable" and not isinstance(given, Foreign):
                made = [given.instance] if isinstance(given, Type) else map(self.result_of, self.signatures(given)[:1])
                return [(pattern.arguments[-1], each) for each in made]
            if pattern.name in standard.SEQUENCES:
                return [(pattern.arguments[0], self.element(given))]
        return super().like_parts(pattern, given)

    # Containers

    def items_of(self, iterable: Value) -> Value:
        return union(self.element(each) for each in self.present(iterable))

    def element(self, container: Value) -> Value:
        if isinstance(container, Object):
            for method, step in (("__iter__", "__next__"), ("__aiter__", "__anext__")):
                iterators = self.present(self.result_of_method(container, method))
                if iterators != [UNKNOWN]:
                    return union(
                        self.result_of_method(each, step) if isinstance(each, Object) else self.element(each)
                        for each in iterators
                    )
        if isinstance(container, Type) and isinstance(container.instance, Object):
            return container.instance if self.is_enum(container.instance.symbol) else UNKNOWN
        return _DATA if self._is_data(container) else super().element(container)

    def index(self, container: Value, key: Value) -> Value:
        if isinstance(container, Type) and isinstance(container.instance, Object):
            if self.is_enum(container.instance.symbol):
                return container.instance
            keys = key.arguments if isinstance(key, Foreign) and key.name == "tuple" else (key,)
            return self.apply(container, tuple(map(self.instance_of, keys)))
        if isinstance(container, Object):
            if (result := self.result_of_method(container, "__getitem__")) != UNKNOWN:
                return result
            if isinstance(key, Text) and self.inherits(container.symbol, "TypedDict"):
                return self.value_of_meaning(self.member(container, key.text))
            if not self.as_foreign(container, self.mapping_types | self.sequence_types):
                is_position = isinstance(key, Text) and key.text.isdecimal()
                return self._field_at(container, int(key.text)) if isinstance(key, Text) and is_position else UNKNOWN
        return super().index(container, key)

    def unpack(self, container: Value, position: int) -> Value:
        if isinstance(container, Object) and self.inherits(container.symbol, "NamedTuple"):
            return self._field_at(container, position)
        return super().unpack(container, position)

    def _field_at(self, value: Object, position: int) -> Value:
        outline = self.resolver.outline(value.symbol.file)
        members = (outline.definitions[index] for index in outline.children(value.symbol.index))
        fields = [each.name for each in members if each.kind == "field"]
        if position >= len(fields) or not self.inherits(value.symbol, "NamedTuple"):
            return UNKNOWN
        return self.value_of_meaning(self.member(value, fields[position]))

    def awaited(self, value: Value) -> Value:
        if isinstance(value, Object):
            generator = self.result_of_method(value, "__await__")
            if isinstance(generator, Foreign) and len(generator.arguments) == 3:
                return generator.arguments[-1]
            if base := self.as_foreign(value, self.awaitable_types):
                return base.arguments[-1]
            if any(each.symbol for each in self.inherited(value, self.ancestry(value), "__await__")):
                return union((value, UNKNOWN))
        return super().awaited(value)

    def _is_data(self, value: Value) -> bool:
        return isinstance(value, Foreign) and self._is_plain(value.name)
