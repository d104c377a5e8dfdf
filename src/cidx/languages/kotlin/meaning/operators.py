"""What Kotlin's syntax calls for itself: operators, iteration, destructuring and delegates."""

from __future__ import annotations

from cidx.facts.expressions import ANY_PARAMETERS, Expr, Function, Literal, Special, TypeVariable
from cidx.facts.files import File
from cidx.languages.kotlin.meaning import library
from cidx.languages.kotlin.meaning.choice import on_value
from cidx.languages.kotlin.meaning.classes import has_flag
from cidx.languages.kotlin.vocabulary import IN_CONSTRUCTOR, OBJECT
from cidx.semantics.db import Db
from cidx.semantics.ownership import members_of
from cidx.semantics.referents import value_of_meaning, value_of_referent
from cidx.semantics.signatures import result_of
from cidx.semantics.types import instance_of, present
from cidx.semantics.values import UNKNOWN, Callable, CallSite, Foreign, Object, Referent, Type, Value, nth, union

_WIDENING = ("Int", "Long", "Float", "Double")
_TUPLES = ("Pair", "Triple", "Entry")


def _invoke(db: Db, file: File, receiver: Value, name: str, *arguments: Expr | None) -> Value:
    site = CallSite(file, arguments)
    found = (each for one in present(db, receiver) for each in on_value(db, file, one, name, site))
    sure = tuple(each for each in found if each.confidence != "name-only" and (each.symbol or each.declared_by))
    return db.call(value_of_meaning(db, sure), site) if sure else UNKNOWN


def operator(db: Db, file: File, expr: Special) -> Value:
    """`a + b` or `a[b]`, by the name of the function that it calls."""
    name, left, *others = expr.operands
    held = library.in_kotlin(db.value(file, left))
    if isinstance(held, Foreign) and held.name in _WIDENING and others:
        other = library.in_kotlin(db.value(file, others[0]))
        is_number = isinstance(other, Foreign) and other.name in _WIDENING
        return (
            Foreign(max(held.name, other.name, key=_WIDENING.index))
            if isinstance(other, Foreign) and is_number
            else UNKNOWN
        )
    if held == Foreign("String") and name == Literal("plus"):
        return held
    return _invoke(db, file, held, name.text, *others) if isinstance(name, Literal) else UNKNOWN


def element(db: Db, container: Value) -> Value:
    if items := library.as_type(db, container, "Items") or library.as_type(db, container, "Iterator"):
        return items[0]
    home = container.symbol.file if isinstance(container, Object) else library.STANDARD.file
    return _invoke(db, home, _invoke(db, home, container, "iterator"), "next")


def unpack(db: Db, container: Value, position: int) -> Value:
    """A data class's components are the properties of its constructor."""
    if isinstance(container, Object):
        own = _invoke(db, container.symbol.file, container, f"component{position + 1}")
        fields = [each for each in members_of(db, container.symbol) if has_flag(each, IN_CONSTRUCTOR)]
        if own == UNKNOWN and position < len(fields):
            return value_of_referent(db, Referent(fields[position], None, "typed", container, container))
        return own
    if indexed := library.as_type(db, container, "IndexedValue"):
        return indexed[0] if position else Foreign("Int")
    parts = next(filter(None, (library.as_type(db, container, each) for each in _TUPLES)), ())
    return nth(parts, position) if parts else nth(library.as_type(db, container, "Items"), 0)


def delegated(db: Db, file: File, expr: Special) -> Value:
    """What the delegate's `getValue` gives, or that of the one that it provides."""
    delegate = db.value(file, expr.operands[0])
    provided = _invoke(db, file, delegate, "provideDelegate", None, None)
    value = _invoke(db, file, provided, "getValue", None, None) if provided != UNKNOWN else UNKNOWN
    return value if value != UNKNOWN else _invoke(db, file, delegate, "getValue", None, None)


def class_of(db: Db, file: File, expr: Special) -> Value:
    """`Cart::class` or `cart::class`."""
    held = db.value(file, expr.operands[0])
    return Foreign("KClass", (held if isinstance(held, Object | Foreign) else instance_of(db, held),))


def reference(db: Db, file: File, expr: Special) -> Value:
    """`::name`, as a function whose result is known."""
    held = db.value(file, expr.operands[0])
    if isinstance(held, Type) and not (isinstance(held.instance, Object) and has_flag(held.instance.symbol, OBJECT)):
        held = held.instance
    elif functions := db.signatures(held):
        held = union(result_of(db, each) for each in functions)
    return Callable(file, Function(ANY_PARAMETERS, TypeVariable("<result>")), None, (("<result>", held),))
