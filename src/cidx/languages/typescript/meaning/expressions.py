"""The expressions that this family evaluates in its own way, and what its keys and members refer to."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from cidx.facts import expressions as syntax
from cidx.facts.expressions import Expr, Special
from cidx.facts.files import File
from cidx.languages.typescript.meaning import modules, platform
from cidx.languages.typescript.meaning.values import (
    ANYTHING,
    OPAQUE,
    STRING,
    Constructing,
    Record,
    argument,
    elsewhere,
    is_untyped,
)
from cidx.languages.typescript.vocabulary import PROPS_EXPORT, Form
from cidx.semantics.db import Db
from cidx.semantics.narrowing import tagged
from cidx.semantics.referents import merged, value_of_meaning
from cidx.semantics.signatures import parameter_of
from cidx.semantics.types import present
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    CallSite,
    Foreign,
    Intersection,
    Library,
    Meaning,
    Module,
    Object,
    Referent,
    Symbol,
    Text,
    Type,
    Value,
    defined_by,
    symbols_in,
    union,
    with_confidence,
)

VARIABLE_KINDS = ("variable", "constant")
VUE_REFS = ("vue.Ref", "vue.ShallowRef", "vue.ComputedRef", "vue.WritableComputedRef", "vue.ModelRef")


def evaluate(db: Db, file: File, expr: Expr) -> Value | None:
    match expr:
        case syntax.This():  # the owner is a class, or a function that is used as one
            this = db.self_of(db.symbol(file, expr.owner))
            return Type(this) if expr.static else this
        case syntax.ParameterOf() | syntax.ResultOf():
            return ANYTHING if all(map(is_untyped, present(db, db.value(file, expr.function)))) else None
        case syntax.Index(key=syntax.Name(name=name)):  # it reads the member that was declared as `[name]`
            declared = tuple(each for each in db.member(db.value(file, expr.of), f"[{name}]") if each.symbol)
            return value_of_meaning(db, declared) if declared else None
        case syntax.Call(callee=syntax.Member(of=holder, name="call" | "apply" | "bind" as name)):
            if db.signatures(function := db.value(file, holder)):
                site = CallSite(file, expr.arguments[1:] if name == "call" else ())
                return function if name == "bind" else db.call(function, site)
    return None


def _base(db: Db, instance: Value) -> Value:
    return Type(instance) if isinstance(instance, Object) else ANYTHING


def _props(db: Db, component: Value) -> Value:
    """What the attributes of an element are expected to be."""
    return union(_props_of(db, each) for each in present(db, component))


def _props_of(db: Db, component: Value) -> Value:
    match component:
        case Type(instance=Object() as instance):
            return value_of_meaning(db, db.member(instance, "props"))
        case Module(files=(file,)):  # a Svelte component may export each of its props
            declared = db.exported(file, PROPS_EXPORT)
            return value_of_meaning(db, declared) if declared else component
        case Text(text=tag):  # its attributes are ours only where the repository declares the plain elements
            tables = db.definitions("IntrinsicElements")
            found = tuple(each for table in tables for each in db.member(Object(table), tag) if each.symbol)
            return value_of_meaning(db, found) if found else ANYTHING
    return ANYTHING if is_untyped(component) else parameter_of(db, component, 0)


def _receiver(db: Db, expected: Value) -> Value:
    """In `Methods & ThisType<T>`, `this` is a `T`."""
    parts = (part for each in present(db, expected) if isinstance(each, Intersection) for part in each.parts)
    markers = [part for part in parts if isinstance(part, Foreign) and part.name == "ThisType"]
    return union(map(argument, markers)) if markers else expected


def unwrapped(db: Db, value: Value) -> Value:
    """What Vue's markup, and a store, give for a ref."""
    options = present(db, value)
    return union(argument(each) if isinstance(each, Foreign) and each.name in VUE_REFS else each for each in options)


def _stored(db: Db, store: Value) -> Value:
    return union(argument(each) if isinstance(each, Foreign) else UNKNOWN for each in present(db, store))


def _of_operand(derive: Callable[[Db, Value], Value]) -> Callable[[Db, File, Special], Value]:
    return lambda db, file, expr: derive(db, db.value(file, expr.operands[0]))


SPECIALS: Mapping[str, Callable[[Db, File, Special], Value]] = {
    Form.OBJECT: lambda db, file, expr: Record(file, expr),
    Form.TYPE_NAME: lambda db, file, expr: STRING,
    Form.NEW: _of_operand(lambda db, made: Constructing(made)),
    Form.UNWRAPPED: _of_operand(unwrapped),
    Form.STORED: _of_operand(_stored),
    Form.BASE: _of_operand(_base),
    Form.PROPS: _of_operand(_props),
    Form.RECEIVER: _of_operand(_receiver),
}


def definition(db: Db, symbol: Symbol) -> Value | None:
    """A function that is given to a variable with a type has that type."""
    shape = db.shape(symbol)
    return db.typed(symbol.file, shape.type) if shape.function is not None and shape.type is not None else None


def merge(db: Db, meaning: Meaning) -> Value:
    """Where a name is both a type and a value, the value. A namespace gives way to what it is merged with."""
    for kinds in (("interface", "type"), ("module",)):
        meaning = (
            tuple(each for each in meaning if not each.symbol or each.symbol.definition.kind not in kinds) or meaning
        )
    return merged(db, meaning)


def refer(db: Db, file: File, expr: Expr) -> Meaning | None:
    match expr:
        case Special(name=Form.KEY, operands=(expected, syntax.Literal(text=name), literal)):
            context = db.value(file, expected)
            fitted = _filled(db, _fitted(db, file, context, literal), name)
            others = (each for each in _filled(db, context, name) if each.symbol and each not in fitted)
            return (*fitted, *with_confidence(tuple(others), "name-only"))
        case Special(name=Form.COMPONENT):
            return defined_by([db.symbol(file, -1)])
        case Special(name=Form.PASSED_ON, operands=(held,)):
            return db.meaning(file, held)
        case Special(name=Form.CARRIED, operands=(held,)):
            taken = db.meaning(file, db.unshared(file, held))
            return tuple(each for each in taken if not each.symbol or can_be_carried(db, each.symbol)) or elsewhere(
                OPAQUE
            )
        case syntax.Member(of=syntax.Name(name="module"), name="exports"):
            return modules.own_exports(db, file)
        case syntax.Member() if not isinstance(expr.of, syntax.Super):
            return _attached(db, file, expr) or _member(db, db.value(file, expr.of), expr.name)
    return None


def can_be_carried(db: Db, symbol: Symbol) -> bool:
    """A variable holds only a copy of a field; and a method, taken from its instance, is no longer called on one."""
    owner = db.owner(symbol)
    return symbol.definition.kind != "field" and (owner is None or owner.definition.kind != "class")


def _member(db: Db, receiver: Value, name: str) -> Meaning:
    if found := db.member(receiver, name):
        return found
    if name in platform.OF_EVERY_OBJECT:
        return elsewhere(Library(f"Object.{name}"), receiver)
    return tuple(Referent(value=UNKNOWN, receiver=each) for each in present(db, receiver)) or UNSURE


def _attached(db: Db, file: File, expr: syntax.Member) -> Meaning:
    """The members that assignments add to a variable's object, as in `api.load = function () {}`."""
    holders = symbols_in(db.meaning(file, expr.of)) if isinstance(expr.of, syntax.Name | syntax.Imported) else ()
    variables = (each for each in holders if each.definition.kind in VARIABLE_KINDS)
    members = (each for variable in variables for each in db.own_members(variable, expr.name))
    return defined_by((each for each in members if each.definition.owner), "typed")


def _fitted(db: Db, file: File, expected: Value, literal: Expr | None) -> Value:
    """The options of an expected union that agree with the literal's own tags."""
    written = db.unshared(file, literal) if len(present(db, expected)) > 1 else None
    entries = written.operands if isinstance(written, Special) else ()
    for key, value in zip(entries[::2], entries[1::2], strict=True):
        if isinstance(key, syntax.Literal) and isinstance(tag := db.unshared(file, value), syntax.Literal):
            expected = tagged(db, expected, key.text, [Text(tag.text)])
    return expected


def _filled(db: Db, expected: Value, name: str) -> Meaning:
    """The members that a key fills in. Where the context declares none, the key is the literal's own."""
    found = db.member(expected, name)
    declared = tuple(each for each in found if each.symbol and not isinstance(each.receiver, Record))
    return declared or tuple(each for each in found if each.value == UNKNOWN) or elsewhere(OPAQUE)
