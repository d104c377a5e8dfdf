"""The types that every Kotlin file sees without an import, and how values fit them."""

from __future__ import annotations

from cidx.facts.expressions import Name, Space
from cidx.facts.files import File
from cidx.languages.kotlin.meaning.classes import has_flag
from cidx.languages.kotlin.vocabulary import OBJECT
from cidx.semantics.ancestry import is_open
from cidx.semantics.conversions import fit
from cidx.semantics.db import Db
from cidx.semantics.types import is_null
from cidx.semantics.values import Callable, Fit, Foreign, Library, Meaning, Object, Text, Type, Value, meaning_of

_INTEGERS = frozenset({"Byte", "Short", "Int", "Long", "UByte", "UShort", "UInt", "ULong"})
_SCALARS = _INTEGERS | {"Float", "Double", "Char", "Boolean"}
_FINAL = (
    _SCALARS | {f"{each}Array" for each in _SCALARS} | {"Array", "String", "StringBuilder", "Pair", "Regex", "Unit"}
)
_COLLECTIONS = ("Iterable", "Iterator", "Collection", "List", "Set", "Map")
_TYPES = _FINAL | {
    *_COLLECTIONS,
    *(f"Mutable{each}" for each in _COLLECTIONS),
    *("Any", "CharSequence", "Number", "Comparable", "Sequence", "IntRange", "Triple", "Lazy", "Result"),
    *("ArrayList", "ArrayDeque", "HashSet", "HashMap", "LinkedHashSet", "LinkedHashMap", "Throwable", "Exception"),
}
_ABOVE_FINAL = frozenset({"CharSequence", "Number", "Comparable"})


def default_imports(db: Db, file: File, name: Name) -> Meaning:
    return meaning_of(Library(name.name)) if name.space == Space.TYPE and name.name in _TYPES else ()


def conversion(db: Db, wanted: Value, given: Value) -> Fit | None:
    if is_null(db, given):
        return Fit.SUBTYPE
    match wanted, given:
        case Foreign(name="Any"), _:
            return Fit.SUBTYPE
        case _, Type(instance=Object() as instance):
            return fit(db, wanted, instance) if has_flag(instance.symbol, OBJECT) else Fit.MAYBE
        case Foreign(), Text():
            return fit(db, wanted, Foreign("String"))
        case Foreign(), Foreign() if wanted.name != given.name:
            return _between(wanted.name, given.name)
        case (Foreign(), Object() | Callable()) if wanted.name in _FINAL:
            return Fit.NO
        case Foreign(), Object() if not is_open(db, given.symbol) and given.symbol.definition.kind != "enum":
            return None if any(isinstance(each, Foreign) for each in db.lineage(given.symbol)) else Fit.NO
        case Foreign(), Callable() if wanted.name in _TYPES:
            return Fit.NO
        case (Object() | Callable(), Foreign()) if given.name in _TYPES:
            return Fit.NO
        case _, Callable() if sizes := {len(each.function.parameters) for each in db.signatures(wanted)}:
            return _function_fit(sizes, given)
    return None


def _between(wanted: str, given: str) -> Fit:
    """An integer literal is recorded as an `Int`, and may be any integer."""
    if given == "Int" and wanted in _INTEGERS:
        return Fit.CONVERTED
    if (wanted, given) == ("CharSequence", "String") or given == f"Mutable{wanted}":
        return Fit.SUBTYPE
    if wanted in _FINAL and given in _TYPES:
        return Fit.NO
    return Fit.NO if given in _FINAL and wanted in _TYPES - _ABOVE_FINAL else Fit.MAYBE


def _function_fit(sizes: set[int], given: Callable) -> Fit:
    """A lambda may leave `it` unused. A function type's receiver may stand for a parameter."""
    parameters = given.function.parameters
    needed = sum(not each.optional for each in parameters)
    if sizes & {needed, len(parameters)}:
        return Fit.SUBTYPE
    return Fit.NO if given.function.returns is None else Fit.MAYBE
