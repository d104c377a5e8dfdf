"""How an argument fits a parameter in C#, and what that adds to the choice among overloads."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from cidx.facts.expressions import TypeVariable
from cidx.languages.csharp.meaning.members import OBJECT, supertypes
from cidx.languages.csharp.meaning.scopes import outside
from cidx.languages.csharp.meaning.spaces import DOTNET, is_same_type
from cidx.languages.csharp.meaning.values import VOID
from cidx.languages.csharp.vocabulary import ARRAY
from cidx.semantics import overloads
from cidx.semantics.conversions import fit
from cidx.semantics.db import Db
from cidx.semantics.generics import is_closed
from cidx.semantics.inference import type_arguments
from cidx.semantics.opaque import OPAQUE
from cidx.semantics.signatures import parameter_for, parameter_types, result_of
from cidx.semantics.types import is_null
from cidx.semantics.values import (
    Callable,
    CallSite,
    Fit,
    Foreign,
    Library,
    Namespace,
    Object,
    Overloaded,
    Text,
    Union,
    Value,
    Variable,
    head,
)

_FLOATING = ("float", "double", "decimal")
_WIDER = {
    "sbyte": ("short", "int", "long", *_FLOATING),
    "byte": ("short", "ushort", "int", "uint", "long", "ulong", *_FLOATING),
    "short": ("int", "long", *_FLOATING),
    "ushort": ("int", "uint", "long", "ulong", *_FLOATING),
    "char": ("ushort", "int", "uint", "long", "ulong", *_FLOATING),
    "int": ("long", *_FLOATING),
    "uint": ("long", "ulong", *_FLOATING),
    "long": _FLOATING,
    "ulong": _FLOATING,
    "float": ("double",),
}
_SPANS = ("Span", "ReadOnlySpan")
_ITEMS = Foreign("items")
_UNBOXABLE = (*_SPANS, _ITEMS.name)  # neither an `object` nor a type argument
_STRING, _VALUE_TYPE = Foreign("string"), Foreign("ValueType")


def choose(db: Db, options: Sequence[Callable], site: CallSite) -> Sequence[Callable]:
    """An extension counts only if no method of the type itself applies."""
    for extends in (False, True):
        group = [each for each in options if (each.function.receiver is not None) == extends]
        if group and (best := _best(db, group, site)):
            return best
    return overloads.most_specific(db, options, site)


def _best(db: Db, options: list[Callable], site: CallSite) -> list[Callable]:
    """Generic methods compete with their type arguments filled in, and lose a tie to a less generic one."""
    filled = [_filled(db, each, site) if each.function.type_variables else each for each in options]
    best = [each for each in overloads.most_specific(db, filled, site) if overloads.applies(db, each, site)]
    ranked = [(each, parameter_types(db, each), len(each.function.type_variables)) for each in best]
    kept = {
        id(each) for each, own, count in ranked if not any(own == other and fewer < count for _, other, fewer in ranked)
    }
    return [option for option, each in zip(options, filled, strict=True) if id(each) in kept]


def _filled(db: Db, function: Callable, site: CallSite) -> Callable:
    """With the type arguments that are written out, or that are simply the type of an argument."""
    names = [each.name for each in function.function.type_variables]
    found = dict(zip(names, type_arguments(db, site), strict=False))
    for position, argument in enumerate(site.arguments):
        parameter = parameter_for(db, function.function, site, position)
        if parameter and type(parameter.type) is TypeVariable and parameter.type.name in names:
            given = db.value(site.file, argument)
            given = _STRING if isinstance(given, Text) else given
            is_usable = given != OPAQUE and head(given) not in _UNBOXABLE
            if isinstance(given, Object | Foreign) and is_usable and not parameter.type.bound:
                found.setdefault(parameter.type.name, given)
    return replace(function, bindings=tuple((found | dict(function.bindings)).items()))


def conversion(db: Db, wanted: Value, given: Value) -> Fit | None:
    """Every implicit conversion is as good as a subtype. `CONVERTED` is for what loses to any other way."""
    match wanted, given:
        case _, Union():  # each branch of a conditional must fit
            return max((fit(db, wanted, each) for each in given.options if not is_null(db, each)), default=Fit.MAYBE)
        case _, Text():
            return fit(db, wanted, _STRING)
        case Text(), _:
            return fit(db, _STRING, given)
        case _, Library() | Namespace() if isinstance(outside(db, given), Library):
            return fit(db, wanted, OPAQUE)
        case Object() | Foreign(), Callable() | Overloaded():
            return min(_function_fit(db, wanted, each) for each in db.signatures(given))
        case Object() | Foreign(), Object() | Foreign():
            how = _type_fit(db, wanted, given)
            return Fit.MAYBE if how is Fit.NO and (_converts(db, wanted) or _converts(db, given)) else how
    return None


def _converts(db: Db, value: Value) -> bool:
    return isinstance(value, Object) and bool(db.own_members(value.symbol, "operator"))


def _function_fit(db: Db, wanted: Object | Foreign, given: Callable) -> Fit:
    """A lambda or a method prefers the delegate that keeps its result."""
    delegates = db.signatures(wanted)
    if not delegates:
        if isinstance(wanted, Foreign) and wanted.name in (OBJECT.name, "Delegate"):
            return Fit.CONVERTED
        return Fit.NO if isinstance(wanted, Object) or wanted.name in DOTNET.types else Fit.MAYBE
    signature, offered = delegates[0], given.function
    if len(signature.function.parameters) != len(offered.parameters):
        return Fit.NO
    pairs = zip(parameter_types(db, signature), parameter_types(db, given), strict=True)
    if any(is_closed(passed) and fit(db, taken, passed) is Fit.NO for passed, taken in pairs):
        return Fit.NO
    needed = result_of(db, signature)
    result = result_of(db, given) if offered.results or offered.returns or offered.is_async else VOID
    if result == VOID:
        return Fit.SUBTYPE if needed == VOID else Fit.NO if given.symbol else Fit.CONVERTED
    if needed == VOID:
        return Fit.NO if given.symbol else Fit.CONVERTED
    return fit(db, needed, result)


def _type_fit(db: Db, wanted: Object | Foreign, given: Object | Foreign) -> Fit:
    if is_null(db, wanted):  # no type argument follows from `null`
        return Fit.NO
    if wanted == OBJECT:
        return Fit.NO if head(given) in _UNBOXABLE else Fit.SUBTYPE
    if head(wanted) in _SPANS and head(given) in (ARRAY.name, _STRING.name, _ITEMS.name):
        return Fit.SUBTYPE if given == _ITEMS else Fit.CONVERTED
    if given == _ITEMS:  # a span is preferred
        kinds = {head(each) for each in supertypes(db, wanted) if isinstance(each, Foreign)}
        is_collection = "IEnumerable" in kinds and wanted != _STRING
        return Fit.CONVERTED if is_collection else Fit.NO if kinds <= DOTNET.types.keys() else Fit.MAYBE
    if OPAQUE in (wanted, given):
        return Fit.NO if isinstance(wanted, Object) and not db.signatures(wanted) else Fit.MAYBE
    if is_null(db, given):  # a value type may be a nullable one
        return Fit.CONVERTED if _VALUE_TYPE in supertypes(db, wanted) else Fit.SUBTYPE
    if isinstance(wanted, Foreign) and isinstance(given, Foreign):
        is_exception = wanted.name == "Exception" and given.name.endswith(wanted.name)
        if is_exception or wanted.name in _WIDER.get(given.name, ()):
            return Fit.SUBTYPE
    ancestors = supertypes(db, given)
    if alike := [each for each in ancestors if isinstance(each, Object | Foreign) and is_same_type(db, wanted, each)]:
        return min(_arguments_fit(db, wanted, each) for each in alike)
    if not all(isinstance(each, Object | Foreign) for each in ancestors):
        return Fit.MAYBE
    if isinstance(wanted, Object) or given == OBJECT:
        return Fit.NO
    names = [each.name for each in ancestors if isinstance(each, Foreign)]
    if wanted.name not in DOTNET.types:
        return Fit.MAYBE if names else Fit.NO
    return Fit.NO if DOTNET.types[wanted.name].is_final or all(name in DOTNET.types for name in names) else Fit.MAYBE


def _arguments_fit(db: Db, wanted: Object | Foreign, given: Object | Foreign) -> Fit:
    """Variance is not recorded, so type arguments rule a type out only if neither fits the other."""
    if len(wanted.arguments) != len(given.arguments):
        is_plain_base = not wanted.arguments and not db.signatures(wanted)
        return Fit.SUBTYPE if is_plain_base or isinstance(wanted, Object) else Fit.NO
    is_array = isinstance(wanted, Foreign) and wanted.name == ARRAY.name
    for one, other in zip(wanted.arguments, given.arguments, strict=True):
        if isinstance(one, Variable) or one == other:
            continue
        if is_array and isinstance(one, Object | Foreign) and _VALUE_TYPE in supertypes(db, other):
            return Fit.NO
        if fit(db, one, other) is Fit.NO and (is_array or fit(db, other, one) is Fit.NO):
            return Fit.NO
    return Fit.SUBTYPE


def like_parts(db: Db, pattern: Value, given: Value) -> list[tuple[Value, Value]] | None:
    if not isinstance(pattern, Object | Foreign) or not isinstance(given, Object | Foreign):
        return None
    alike = (each for each in supertypes(db, given) if isinstance(each, Object | Foreign))
    found = next((each for each in alike if each.arguments and is_same_type(db, pattern, each)), None)
    if found is None and isinstance(pattern, Foreign) and isinstance(given, Foreign):
        found = given
    return list(zip(pattern.arguments, found.arguments, strict=False)) if found else []
