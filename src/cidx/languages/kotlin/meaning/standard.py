"""The types that every Kotlin file sees without an import, and how values fit types."""

from __future__ import annotations

from cidx.facts.expressions import Name, Space
from cidx.facts.files import File
from cidx.languages.kotlin.meaning import library
from cidx.languages.kotlin.meaning.classes import has_flag
from cidx.languages.kotlin.vocabulary import OBJECT
from cidx.semantics.ancestry import ancestry, is_open
from cidx.semantics.conversions import fit, plain_fit
from cidx.semantics.db import Db
from cidx.semantics.opaque import OPAQUE
from cidx.semantics.types import is_null
from cidx.semantics.values import (
    UNKNOWN,
    Callable,
    Fit,
    Foreign,
    Library,
    Meaning,
    Object,
    Type,
    Value,
    Variable,
    head,
    meaning_of,
)

_INTEGERS = frozenset({"Byte", "Short", "Int", "Long", "UByte", "UShort", "UInt", "ULong"})
_MARKERS = frozenset({"Serializable", "Cloneable", "Annotation"})  # the catalogs do not list all that has them
_INVENTED = frozenset({"Top", "Subject", "Items", "Coroutines"})


def default_imports(db: Db, file: File, name: Name) -> Meaning:
    """A listed type that the repository also defines may be one whose import is yet to come."""
    is_standard = library.is_listed(name.name) and name.name not in _INVENTED
    is_ours = is_standard and name.name not in library.STANDARD.types and db.definitions(name.name, file)
    return meaning_of(Library(name.name)) if is_standard and not is_ours and name.space == Space.TYPE else ()


def conversion(db: Db, wanted: Value, given: Value) -> Fit | None:
    if is_null(db, given):
        return Fit.SUBTYPE
    wanted, given = library.in_kotlin(wanted), library.in_kotlin(given)
    match wanted, given:
        case Foreign(name="Any"), _:
            return Fit.SUBTYPE
        case _, Type(instance=Object() as instance):
            return fit(db, wanted, instance) if has_flag(instance.symbol, OBJECT) else Fit.MAYBE
        case Foreign() | Object() | Callable(), Foreign() if given == OPAQUE:
            return Fit.MAYBE
        case Foreign(), Foreign() | Object():
            return _as_a_library_type(db, wanted, given)
        case Object(), Object():
            how = plain_fit(db, wanted, given)
            return Fit.NO if how is Fit.SUBTYPE and arguments_fit(db, wanted, given) is Fit.NO else how
        case Foreign(), Callable():
            return Fit.NO if library.is_listed(wanted.name) and not db.signatures(wanted) else Fit.MAYBE
        case Object(), Foreign():
            return Fit.MAYBE if library.is_generated(db, wanted.symbol.file, given.name) else Fit.NO
        case Callable(), Foreign() if library.is_listed(given.name):
            return Fit.NO
        case _, Callable() if sizes := {len(each.function.parameters) for each in db.signatures(wanted)}:
            return _function_fit(sizes, given)
    return None


def _as_a_library_type(db: Db, wanted: Foreign, given: Foreign | Object) -> Fit:
    """An integer literal is recorded as an `Int`, and may be any integer. Java's collections are mutable or not."""
    if head(given) == "Int" and wanted.name in _INTEGERS - {"Int"}:
        return Fit.CONVERTED
    types = {each.name for each in library.supertypes(db, given)}
    if wanted.name in types or wanted.name.rpartition(".")[2] in types:
        return Fit.NO if arguments_fit(db, wanted, given) is Fit.NO else Fit.SUBTYPE
    known = library.STANDARD.types.get(wanted.name)
    if known is not None and known.is_final:
        return Fit.NO if all(map(library.is_listed, types)) or isinstance(given, Object) else Fit.MAYBE
    is_complete = all(map(library.is_listed, types)) and not (isinstance(given, Object) and is_open(db, given.symbol))
    is_possible = wanted.name in _MARKERS or wanted.name.removeprefix("Mutable") in types
    return Fit.NO if is_complete and not is_possible else Fit.MAYBE


def arguments_fit(db: Db, wanted: Value, given: Value) -> Fit:
    """How the type arguments agree. Variance is not recorded, so they differ only if neither fits the other."""
    if not isinstance(wanted, Object | Foreign) or not wanted.arguments:
        return Fit.SUBTYPE
    fits = [Fit.SUBTYPE]
    for own, theirs in like_parts(db, wanted, given) or [(library.ANY, UNKNOWN)]:
        if isinstance(own, Variable) or own == UNKNOWN:
            continue
        how = Fit.MAYBE if theirs == UNKNOWN else fit(db, own, theirs)
        may_be_wider = how is Fit.NO and not isinstance(theirs, Variable) and fit(db, theirs, own) is not Fit.NO
        fits.append(Fit.MAYBE if may_be_wider else how)
    return max(fits)


def like_parts(db: Db, pattern: Value, given: Value) -> list[tuple[Value, Value]] | None:
    if isinstance(pattern, Foreign) and isinstance(given, Foreign | Object):
        name = "Array" if pattern.name == "array" else pattern.name
        arguments = library.as_type(db, given, name) or library.as_type(db, given, name.removeprefix("Mutable"))
        return list(zip(pattern.arguments, arguments, strict=False))
    if isinstance(pattern, Object) and isinstance(given, Object):
        own = (each for each in ancestry(db, given) if isinstance(each, Object) and each.symbol == pattern.symbol)
        return list(zip(pattern.arguments, next(own, Object(given.symbol)).arguments, strict=False))
    return None


def _function_fit(sizes: set[int], given: Callable) -> Fit:
    """A lambda may leave `it` unused. A function type's receiver may stand for a parameter."""
    parameters = given.function.parameters
    needed = sum(not each.optional for each in parameters)
    if sizes & {needed, len(parameters)}:
        return Fit.SUBTYPE
    return Fit.NO if given.function.returns is None else Fit.MAYBE
