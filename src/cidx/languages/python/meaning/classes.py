"""Classes: their bases, their type variables, and what their fields and parameters hold."""

from __future__ import annotations

from cidx.facts.expressions import Applied, Call, Expr, Member, Parameter
from cidx.facts.model import Flag
from cidx.languages.python.meaning.standard import ENUMS, MARKER_BASES, is_standard
from cidx.languages.python.vocabulary import ACCESSOR
from cidx.semantics import evaluation, members, ownership, types
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.generics import substitute, variables_in
from cidx.semantics.qualified import inherits
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.signatures import result_of
from cidx.semantics.values import (
    UNKNOWN,
    Access,
    Foreign,
    Library,
    Meaning,
    Object,
    Symbol,
    Value,
    Variable,
    head,
    options_of,
    symbols_in,
    union,
)

_LONGEST_CHAIN = 12


def bases(db: Db, symbol: Symbol) -> tuple[Value, ...]:
    """Less those that only mark a class, and give it no member."""
    written = (db.value(symbol.file, each) for each in db.shape(symbol).bases)
    kinds = (each for each in written if not (isinstance(each, Library) and each.name in MARKER_BASES))
    found = (each for kind in kinds for each in options_of(types.instance_of(db, kind)))
    return tuple(each for each in found if head(each) not in MARKER_BASES and head(each) != symbol)


def is_protocol(db: Db, symbol: Symbol) -> bool:
    bases = db.shape(symbol).bases if "Protocol" in db.body(symbol.file).names else ()
    return any(head(db.typed(symbol.file, base)) == "Protocol" for base in bases)


def is_enum(db: Db, symbol: Symbol) -> bool:
    return inherits(db, symbol, *ENUMS)


def type_parameters(db: Db, symbol: Symbol) -> tuple[Variable, ...]:
    """Those in brackets after its name, in `Generic[...]`, or else in its bases in the order of writing."""
    if declared := types.declared_parameters(db, symbol):
        return declared
    applied = [db.typed(symbol.file, base) for base in db.shape(symbol).bases if isinstance(base, Applied)]
    ordered = [base for base in applied if head(base) in MARKER_BASES] or applied
    return tuple(dict.fromkeys(variable for base in ordered for variable in variables_in(base)))


def metaclass(db: Db, value: Object) -> Value | None:
    for ancestor in ancestry(db, value):
        if isinstance(ancestor, Object) and (written := db.shape(ancestor.symbol).values):
            return db.typed(ancestor.symbol.file, written[0])
    return None


def defined(db: Db, value: Object, name: str) -> Meaning:
    """What the class or an ancestor of ours defines."""
    return members.inherited(db, value, Access(name))


def result_of_method(db: Db, receiver: Object, name: str) -> Value:
    """What one of the methods behind an operator gives."""
    method = value_of_meaning(db, defined(db, receiver, name))
    return union(result_of(db, each) for each in db.signatures(method)[:1])


def own_members(db: Db, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
    """`self.name = ...` defines nothing new where a base has a property of that name: it calls the setter."""
    own = ownership.plain_own_members(db, symbol, name)
    is_assigned = own and own[0].definition.flags & Flag.ASSIGNED
    return () if is_assigned and any(each.definition.flags & ACCESSOR for each in _above(db, symbol, name)) else own


def _above(db: Db, symbol: Symbol, name: str) -> list[Symbol]:
    return symbols_in(members.first_among(db, Object(symbol), db.lineage(symbol), Access(name)))


def constructors(db: Db, symbol: Symbol) -> list[Symbol]:
    """A decorated class, such as a dataclass, may get a constructor that hides its bases'."""
    found = [
        each for each in symbols_in(defined(db, Object(symbol), "__init__")) if each.definition.flags & Flag.CONSTRUCTOR
    ]
    return [] if found and db.owner(found[0]) != symbol and db.shape(symbol).decorators else found


def definition(db: Db, symbol: Symbol) -> Value | None:
    if symbol.definition.flags & ACCESSOR:
        return union(db.value_of(each) for each in db.declarations(symbol) if not each.definition.flags & ACCESSOR)
    owner = db.owner(symbol) if symbol.definition.kind == "field" else None
    file, shape = symbol.file, db.shape(symbol)
    if shape.type is not None and db.typed(file, shape.type) in (Foreign("Final"), Foreign("ClassVar")):
        return evaluation.held(db, file, None, shape.values)
    if owner is None or shape.type is not None:
        return None
    is_assigned = symbol.definition.flags & Flag.ASSIGNED
    for inherited in _above(db, owner, symbol.name) if is_assigned else ():
        if db.shape(inherited).type is not None:
            return db.value_of(inherited)
    assigned = ((each, db.value(file, each)) for each in shape.values)
    value = union(value for each, value in assigned if value != UNKNOWN or not _starts_from(db, symbol, each))
    return value if is_assigned else _class_attribute(db, owner, value)


def _starts_from(db: Db, field: Symbol, value: Expr | None) -> bool:
    """Whether a value is made from the field itself, as in `self.a = self.a.copy()`, and so adds no type."""
    for _ in range(_LONGEST_CHAIN):
        value = db.unshared(field.file, value)
        if isinstance(value, Member) and value.name == field.name:
            return True
        if not isinstance(value, Member | Call):
            break
        value = value.of if isinstance(value, Member) else value.callee
    return False


def _class_attribute(db: Db, owner: Symbol, value: Value) -> Value:
    """An object in a class body may be a descriptor, or be replaced by a metaclass."""
    if is_enum(db, owner):
        return Object(owner)
    if not isinstance(value, Object):
        return UNKNOWN if isinstance(value, Foreign) and not is_standard(value.name) else value
    if getters := symbols_in(defined(db, value, "__get__")):
        function = db.shape(getters[0]).function
        is_declared = len(getters) == 1 and function is not None and function.returns is not None
        return result_of_method(db, value, "__get__") if is_declared else UNKNOWN
    return UNKNOWN if isinstance(metaclass(db, Object(owner)), Object) else value


def inherited_parameter(db: Db, method: Symbol, parameter: Parameter) -> Value | None:
    """The type that the nearest base to annotate a parameter gives it."""
    owner = db.owner(method)
    for ancestor in (each for each in db.lineage(owner) if isinstance(each, Object)) if owner else ():
        for overridden in db.own_members(ancestor.symbol, method.name)[-1:]:
            function = db.shape(overridden).function
            for each in function.parameters if function else ():
                if each.name == parameter.name and each.type is not None:
                    return substitute(db.typed(overridden.file, each.type), types.bindings_of(db, ancestor))
    return None
