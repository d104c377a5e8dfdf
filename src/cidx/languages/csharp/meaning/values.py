"""The values of C#'s library types, delegates, collections and operators."""

from __future__ import annotations

from typing import Final

from cidx.facts.expressions import Special
from cidx.facts.files import File
from cidx.languages.csharp import vocabulary as csharp
from cidx.languages.csharp.meaning.members import supertypes
from cidx.languages.csharp.meaning.scopes import Doubtful, outside
from cidx.languages.csharp.meaning.spaces import DOTNET
from cidx.semantics.db import Db
from cidx.semantics.opaque import OPAQUE, may_hold_ours, part_of
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.signatures import function_taking
from cidx.semantics.types import bindings_of
from cidx.semantics.values import UNKNOWN, Callable, CallSite, Foreign, Library, Namespace, Object, Type, Value, nth

VOID: Final = Foreign("void")
PROMOTIONS: Final = ("int", "uint", "long", "ulong", "float", "double", "decimal")
SMALL_NUMBERS: Final = ("sbyte", "byte", "short", "ushort", "char")

_KEYWORDS = {
    "Object": "object", "String": "string", "Boolean": "bool", "Char": "char", "SByte": "sbyte", "Byte": "byte",
    "Int16": "short", "UInt16": "ushort", "Int32": "int", "UInt32": "uint", "Int64": "long", "UInt64": "ulong",
    "Single": "float", "Double": "double", "Decimal": "decimal", "ValueTuple": csharp.TUPLE.name,
}  # fmt: skip
_TRANSPARENT = ("Nullable", "Expression")  # `Expression<Func<T>>` is given a lambda, as `Func<T>` is


def instance_of(db: Db, kind: Value) -> Value | None:
    """A library's type goes by its simple name, or by its keyword."""
    kind = Namespace(kind.path, kind.file) if isinstance(kind, Doubtful) else kind  # no member stands in a type's place
    if not isinstance(library := outside(db, kind), Library):
        return None
    name = library.name.rpartition(".")[2]
    return UNKNOWN if name in db.profile.top_types else Foreign(_KEYWORDS.get(name, name))


def apply(db: Db, generic: Value, arguments: tuple[Value, ...]) -> Value | None:
    if not isinstance(kind := instance_of(db, generic), Foreign):
        return None
    return Type(nth(arguments, 0) if kind.name in _TRANSPARENT else Foreign(kind.name, arguments))


def call(db: Db, callee: Value, site: CallSite) -> Value | None:
    """A library can hand back a value of ours only if it is given one, or one of our types."""
    if not isinstance(outside(db, callee), Library):
        return UNKNOWN if isinstance(callee, Namespace) else None
    arguments = (outside(db, db.value(site.file, each)) for each in site.arguments)
    return UNKNOWN if site.type_arguments or any(map(may_hold_ours, arguments)) else OPAQUE


def signatures(db: Db, value: Value) -> list[Callable] | None:
    """How a delegate is called."""
    match value:
        case Object(symbol=symbol) if symbol.definition.kind == "type" and (function := db.shape(symbol).function):
            return [Callable(symbol.file, function, None, tuple(bindings_of(db, value).items()))]
        case Foreign("Func", (*taken, result)):
            return [function_taking(DOTNET.file, *taken, giving=result)]
        case Foreign("Action", taken):
            return [function_taking(DOTNET.file, *taken, giving=VOID)]
        case Foreign():
            return DOTNET.methods(value, "")
    return None


def element(db: Db, container: Value) -> Value:
    for each in supertypes(db, container):
        if isinstance(each, Foreign) and each.name == "IEnumerable" and each.arguments:
            return each.arguments[0]
    if isinstance(container, Foreign) and len(container.arguments) == 1:
        return container.arguments[0]  # a library's collection
    return part_of(outside(db, container))


def index(db: Db, container: Value, key: Value) -> Value:
    found = db.member(container, "this") if isinstance(container, Object | Foreign) else ()
    is_declared = any(each.symbol for each in found) or any(
        isinstance(each, Foreign) and DOTNET.property(db, each, "this") for each in supertypes(db, container)
    )
    return value_of_meaning(db, found) if is_declared else element(db, container)


def _arithmetic(db: Db, file: File, expr: Special) -> Value:
    """An operator that a type of ours defines may give anything."""
    operands = [outside(db, db.value(file, each)) for each in expr.operands]
    names = [each.name if isinstance(each, Foreign) else "" for each in operands]
    if shared := next((name for name in ("string", "bool") if name in names), None):
        return Foreign(shared)
    if all(name in PROMOTIONS or name in SMALL_NUMBERS for name in names):
        return Foreign(max((name for name in ("int", *names) if name in PROMOTIONS), key=PROMOTIONS.index))
    enums = (each for each in operands if isinstance(each, Object) and each.symbol.definition.kind == "enum")
    return next(enums, UNKNOWN if any(map(may_hold_ours, operands)) else OPAQUE)


def _query(db: Db, file: File, expr: Special) -> Value:
    """It calls its source's `Select` and the like, which for a parser or a task give something else."""
    source, result = (db.value(file, each) for each in expr.operands)
    kinds = (each.name for each in supertypes(db, source) if isinstance(each, Foreign))
    return result if "IEnumerable" in kinds else UNKNOWN


SPECIALS: Final = {
    csharp.QUERY: _query,
    csharp.ARITHMETIC: _arithmetic,
    csharp.TYPE_OF: lambda db, file, expr: Type(db.value(file, expr.operands[0])),
}
