"""Chooses among Java's overloads as the compiler does, as far as the types of the arguments are evident."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from typing import Final

from msgspec import Struct

from cidx.facts.expressions import Expr, Function
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.languages.java import external
from cidx.languages.java import vocabulary as java
from cidx.languages.java.members import OBJECT
from cidx.languages.java.scopes import ScopeRules
from cidx.resolve.opaque import OPAQUE
from cidx.semantics.values import (
    UNKNOWN,
    Callable,
    CallSite,
    Foreign,
    Intersection,
    Library,
    Object,
    Union,
    Value,
    Variable,
)

BOXES: Final = {
    "boolean": "Boolean", "byte": "Byte", "short": "Short", "char": "Character", "int": "Integer", "long": "Long",
    "float": "Float", "double": "Double",
}  # fmt: skip
UNBOXED: Final = {box: primitive for primitive, box in BOXES.items()}
WIDENING: Final = ("byte", "short", "int", "long", "float", "double")
_WITH_VARARGS = 2  # the compiler tries subtypes first, then boxing, and only then variable arity


class MethodReference(Value, frozen=True):
    """`A::b`. What it names depends on the place that it is passed to, so that is left for later."""

    file: File
    referenced: Expr | None


class Fit(Enum):
    SUBTYPE = 0
    BOXED = 1
    MAYBE = 2
    NO = 3


class _Attempt(Struct, frozen=True):
    """One overload, tried on the arguments of a call."""

    function: Callable
    wanted: tuple[Value, ...]
    given: tuple[Value, ...]
    fits: tuple[Fit, ...]
    phase: int


class OverloadRules(ScopeRules):
    def choose_overloads(self, options: Sequence[Callable], site: CallSite) -> Sequence[Callable]:
        options = [each for each in options if _is_accessible(each, site.file)] or options
        options = [each for each in options if self.takes(each.function, site)] or options
        if len(options) < 2:
            return options
        return self.most_specific(options, [self.resolver.value(site.file, each) for each in site.arguments]) or options

    def takes(self, function: Function, site: CallSite) -> bool:
        spare = len(site.arguments) - len(function.parameters)
        return spare == 0 or (spare >= -1 and any(each.variadic for each in function.parameters))

    def most_specific(self, options: Sequence[Callable], arguments: list[Value]) -> Sequence[Callable]:
        """More than one is left when an argument's type is not known well enough to tell them apart."""
        attempts = [attempt for each in options for attempt in self._attempts(each, arguments)]
        possible = [each for each in attempts if Fit.NO not in each.fits]
        best = [each for each in possible if not any(self._beats(other, each) for other in possible)]
        return list(dict.fromkeys(each.function for each in best))

    def _attempts(self, function: Callable, arguments: list[Value]) -> list[_Attempt]:
        declared = self.parameter_types(function)
        ways = [(declared, 0)] if len(declared) == len(arguments) else []
        if declared and function.function.parameters[-1].variadic and len(arguments) >= len(declared) - 1:
            spread = [self.element(declared[-1])] * (len(arguments) - len(declared) + 1)
            ways.append(([*declared[:-1], *spread], _WITH_VARARGS))
        attempts = []
        for wanted, phase in ways:
            fits = tuple(map(self.fit, wanted, arguments))
            attempts.append(_Attempt(function, tuple(wanted), tuple(arguments), fits, max(phase, Fit.BOXED in fits)))
        return attempts

    def _beats(self, one: _Attempt, other: _Attempt) -> bool:
        """Whether `one` applies whenever `other` does, and is then preferred."""
        differing = [position for position, own in enumerate(one.wanted) if own != other.wanted[position]]
        if one.phase > other.phase or any(one.fits[position] is Fit.MAYBE for position in differing):
            return False
        if one.phase < other.phase:
            return True
        if not differing:  # only the element type of an empty variadic can still tell them apart
            ours, theirs = self.parameter_types(one.function)[-1:], self.parameter_types(other.function)[-1:]
            return all(map(self._is_narrower, ours, theirs)) and not all(map(self._is_narrower, theirs, ours))
        return self._is_preferred(one, other, differing) and not self._is_preferred(other, one, differing)

    def _is_preferred(self, one: _Attempt, other: _Attempt, positions: list[int]) -> bool:
        """Nothing that an argument fits is narrower than its own type, even where the hierarchy is a library's."""
        return all(
            _is_same_class(one.wanted[each], one.given[each]) or self._is_narrower(one.wanted[each], other.wanted[each])
            for each in positions
        )

    def _is_narrower(self, one: Value, other: Value) -> bool:
        return self.fit(other, one) is Fit.SUBTYPE

    def fit(self, wanted: Value, given: Value) -> Fit:
        """How an argument fits a parameter, by their erased types."""
        if isinstance(wanted, Variable):
            return self.fit(OBJECT if wanted.bound == UNKNOWN else wanted.bound, given)
        if isinstance(wanted, Intersection):
            return max((self.fit(each, given) for each in wanted.parts), key=lambda fit: fit.value)
        match given:
            case Variable():
                return self.fit(wanted, OBJECT if given.bound == UNKNOWN else given.bound)
            case Intersection():
                return min((self.fit(wanted, each) for each in given.parts), key=lambda fit: fit.value)
            case Union():
                options = [each for each in given.options if not self.is_null(each)]
                return max((self.fit(wanted, each) for each in options), key=lambda fit: fit.value)
            case Callable() | MethodReference():
                return self._function_fit(wanted, given)
            case Library():
                return self.fit(wanted, OPAQUE)
            case Object() | Foreign() if isinstance(wanted, Object | Foreign):
                return self._type_fit(wanted, given)
        return Fit.SUBTYPE if wanted == OBJECT else Fit.MAYBE

    def _function_fit(self, wanted: Value, given: Callable | MethodReference) -> Fit:
        methods = self.functional_method(wanted)
        if not methods:
            is_known = isinstance(wanted, Object) or (isinstance(wanted, Foreign) and _is_known(wanted))
            return Fit.NO if is_known else Fit.MAYBE
        if isinstance(given, MethodReference) or given.function.parameters == java.ANY_PARAMETERS:
            return Fit.MAYBE
        signature = methods[0].function
        lacks_result = not given.function.results and signature.returns != java.VOID
        same_arity = len(signature.parameters) == len(given.function.parameters)
        return Fit.NO if not same_arity else Fit.MAYBE if lacks_result else Fit.SUBTYPE

    def _type_fit(self, wanted: Object | Foreign, given: Object | Foreign) -> Fit:
        wanted_name = wanted.name if isinstance(wanted, Foreign) else ""
        given_name = given.name if isinstance(given, Foreign) else ""
        if given == OPAQUE:
            return Fit.NO if isinstance(wanted, Object) else Fit.SUBTYPE if wanted == OBJECT else Fit.MAYBE
        if wanted_name in BOXES:
            if not _widens(UNBOXED.get(given_name, given_name), wanted_name):
                return Fit.NO
            return Fit.SUBTYPE if given_name in BOXES else Fit.BOXED
        if given_name in BOXES:
            return Fit.BOXED if self.fit(wanted, Foreign(BOXES[given_name])) is Fit.SUBTYPE else Fit.NO
        if self.is_null(given) or wanted == OBJECT:
            return Fit.SUBTYPE
        if given_name == java.ARRAY.name:
            if wanted_name != given_name:
                return Fit.SUBTYPE if wanted_name in ("Serializable", "Cloneable") else Fit.NO
            return self._element_fit(self.element(wanted), self.element(given))
        return self._class_fit(wanted, given)

    def _element_fit(self, wanted: Value, given: Value) -> Fit:
        """Arrays of primitives neither widen nor box."""
        if not isinstance(given, Object | Foreign | Variable) or given == OPAQUE:
            return Fit.MAYBE
        if any(isinstance(each, Foreign) and each.name in BOXES for each in (wanted, given)):
            return Fit.SUBTYPE if wanted == given else Fit.NO
        return self.fit(wanted, given)

    def _class_fit(self, wanted: Object | Foreign, given: Object | Foreign) -> Fit:
        ancestors = list(self.supertypes(given))
        if any(head(each) == head(wanted) for each in ancestors):
            return Fit.SUBTYPE
        if not all(isinstance(each, Object | Foreign) for each in ancestors):
            return Fit.MAYBE
        outside = [each for each in ancestors if isinstance(each, Foreign) and each != OBJECT]
        if isinstance(wanted, Object) or _is_final(wanted):
            return Fit.NO
        is_closed = all(_is_known(each) and _is_known(wanted) for each in outside)
        return Fit.NO if is_closed or (outside and _is_final(outside[0])) else Fit.MAYBE


def head(value: Value) -> object:
    """What tells a type from others, whatever its arguments."""
    return value.symbol if isinstance(value, Object) else value.name if isinstance(value, Foreign) else value


def _is_same_class(one: Value, other: Value) -> bool:
    return isinstance(one, Object | Foreign) and head(one) == head(other) != java.ARRAY.name


def _is_accessible(function: Callable, file: File) -> bool:
    symbol = function.symbol
    return symbol is None or symbol.file == file or not symbol.definition.flags & Flag.PRIVATE


def _widens(given: str, wanted: str) -> bool:
    if given == wanted:
        return True
    if wanted not in WIDENING or given not in (*WIDENING, "char"):
        return False
    return WIDENING.index(wanted) > WIDENING.index("short" if given == "char" else given)


def _is_known(value: Foreign) -> bool:
    return value.name in external.types() or _is_final(value)


def _is_final(value: Foreign) -> bool:
    known = external.types().get(value.name)
    return known.is_final if known else value.name in BOXES or value.name == java.ARRAY.name
