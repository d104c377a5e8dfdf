"""Members of classes, literals, mapped types and unions. A receiver that evidently lacks one gives nothing."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts import expressions as syntax
from cidx.facts.model import CALLABLE_KINDS, Flag
from cidx.languages.typescript.meaning import names, platform
from cidx.languages.typescript.meaning.values import (
    ANYTHING,
    OPAQUE,
    Anything,
    Computed,
    Mapped,
    Record,
    argument,
    elsewhere,
)
from cidx.languages.typescript.vocabulary import (
    DECLARED_PROPS,
    INDEX_SIGNATURE,
    SIGNATURES,
    UNBOUND,
    WHOLE_EXPORT,
    Form,
)
from cidx.semantics import members, ownership
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.types import present
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    Callable,
    Foreign,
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
    symbols_in,
)


def member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    """Code reads a member of a union only where it knows it is there, so options without it are passed over."""
    name, options = access.name, present(db, receiver)
    if options != [receiver]:
        found = tuple(dict.fromkeys(each for option in options for each in db.member(option, name)))
        is_variable = isinstance(receiver, Variable)
        return tuple(replace(each, receiver=receiver) if each.symbol and is_variable else each for each in found)
    match receiver:
        case Anything():
            return meaning_of(ANYTHING)
        case Object():
            return _of_instance(db, receiver, name)
        case Type(instance=Object() as instance):
            return _static(db, instance, name)
        case Record():
            return _entry(db, receiver, name)
        case Mapped():
            return _mapped(db, receiver, name)
        case Foreign():
            return _foreign(db, receiver, name)
        case Callable(symbol=symbol) | Overloaded(options=(Callable(symbol=symbol), *_)):
            return _static(db, Object(symbol), name) if symbol else _of_every_function(name)
        case Library() if receiver.name in platform.GLOBAL_OBJECTS:
            ours = _added(db, "Window", name) or names.globals_named(db, name)
            return ours or elsewhere(Library(name) if name in platform.GLOBALS else OPAQUE, receiver)
    return None


def _of_every_function(name: str) -> Meaning:
    return elsewhere(Library(f"Function.{name}")) if name in platform.OF_EVERY_FUNCTION else ()


def _of_instance(db: Db, receiver: Object, name: str) -> Meaning:
    if (found := _on_one_side(db, receiver, name, static=False)) or name.startswith("["):
        return found
    others = [each for each in ancestry(db, receiver) if not isinstance(each, Object)]
    inherited = tuple(each for base in others for each in db.member(base, name))
    if ours := tuple(each for each in inherited if each.symbol):
        return ours
    if inherited:  # a package's class is not read, so it is not known to have the member
        plain = (each for each in others if isinstance(each, Foreign) and not each.arguments)
        doubt = () if all(platform.is_platform(each.name) for each in plain) else UNSURE
        return tuple(replace(each, receiver=receiver) for each in (*inherited, *doubt))
    if indexed := db.member(receiver, INDEX_SIGNATURE):
        signature = symbols_in(indexed)[0]
        return elsewhere(value_of_meaning(db, indexed), at=(signature.file, signature.definition.line))
    return _of_every_function(name) if name in platform.OF_EVERY_FUNCTION and db.signatures(receiver) else ()


def _on_one_side(db: Db, receiver: Object, name: str, static: bool) -> Meaning:
    """The nearest static members, or the nearest of an instance. One that is only assigned hides no base's."""
    found: list[Referent] = []
    doubt: Meaning = ()
    for ancestor in ancestry(db, receiver):
        if isinstance(ancestor, Object):
            own = [each for each in db.own_members(ancestor.symbol, name) if _is_static(db, each) == static]
            found += (Referent(each, None, "typed", receiver, ancestor) for each in own)
            if any(not each.definition.flags & Flag.ASSIGNED for each in own):
                break
        elif isinstance(ancestor, Unknown) and not found:
            doubt = UNSURE
    return (*found, *doubt) if found else ()


def _is_static(db: Db, symbol: Symbol) -> bool:
    parent = db.parent(symbol)
    in_namespace = parent is not None and parent.definition.kind == "module" and not symbol.definition.owner
    return in_namespace or bool(symbol.definition.flags & Flag.STATIC)


def _static(db: Db, instance: Object, name: str) -> Meaning:
    """After `module.exports = f`, each `module.exports.name = x` adds a member to `f`."""
    symbol = instance.symbol
    if name == "prototype":
        return elsewhere(instance, at=(symbol.file, symbol.definition.line))
    if found := _on_one_side(db, instance, name, static=True):
        return found
    is_whole = symbol.definition.parent < 0 and any(e.name == WHOLE_EXPORT for e in db.interface(symbol.file).exports)
    return (db.exported(symbol.file, name) if is_whole else ()) or _of_every_function(name)


def _entry(db: Db, record: Record, name: str) -> Meaning:
    operands, doubt = record.expr.operands, False
    for key, written in zip(operands[-2::-2], operands[::-2], strict=True):
        if key is None:
            spread = db.member(record.bound(db.value(record.file, written)), name)
            if any(each.symbol or not isinstance(each.value, Unknown) for each in spread):
                return spread
            doubt = doubt or bool(spread)
        elif isinstance(key, syntax.Literal) and key.text == name:
            return _entry_value(db, record, name, written)
    return UNSURE if doubt else ()


def _entry_value(db: Db, record: Record, name: str, written: syntax.Expr | None) -> Meaning:
    file, held = record.file, db.unshared(record.file, written)
    value = record.bound(db.value(file, written))
    symbols = (
        symbols_in(db.meaning(file, held)) if isinstance(held, syntax.Defined | syntax.Name | syntax.Imported) else []
    )
    namesakes = [each for each in symbols if each.name == name]
    if not namesakes:
        line = db.body(file).binding(written.index).line if isinstance(written, syntax.Local) else 0
        return elsewhere(value, at=(file, line) if line else None)
    # `{ total }` makes a new property, which the compiler tells apart from the function that it passes on.
    # A closure has no other way out, so there it is the same thing.
    definition = namesakes[0].definition
    is_own = (
        definition.kind in ("method", "field")
        or definition.flags & Flag.LOCAL
        or file.language not in ("typescript", "tsx")
    )
    return tuple(Referent(each, value, "typed" if is_own else "name-only", record) for each in namesakes)


def _mapped(db: Db, mapped: Mapped, name: str) -> Meaning:
    """A type mapped over `keyof T` keeps the members of `T`, with other values."""
    keys, value = mapped.operand(db, 1), mapped_value(db, mapped, Text(name))
    source = keys.bound if isinstance(keys, Variable) else keys
    if isinstance(source, Computed) and source.expr.name == Form.KEYOF:
        found = db.member(source.operand(db, 0), name)
        if UNSURE[0] in found:
            return UNSURE
        return tuple(
            replace(each, value=value) if each.symbol else elsewhere(value, at=each.declared_at)[0] for each in found
        )
    if all(isinstance(each, Text) and each.text != name for each in present(db, keys)):
        return ()
    match db.unshared(mapped.file, mapped.expr.operands[2]):
        case syntax.Special(name=Form.LOOKUP, operands=(holder, key)) if key == mapped.expr.operands[0]:
            return db.member(mapped.bound(db.typed(mapped.file, holder)), name)
    return elsewhere(value)


def mapped_value(db: Db, mapped: Mapped, key: Value) -> Value:
    variable = mapped.expr.operands[0]
    return mapped.operand(db, 2, {variable.name: key} if isinstance(variable, syntax.TypeVariable) else {})


def _foreign(db: Db, receiver: Foreign, name: str) -> Meaning:
    kind = receiver.name
    if kind == "Record":
        return elsewhere(argument(receiver, 1), receiver)
    if kind == DECLARED_PROPS:
        return tuple(Referent(each, UNKNOWN, "typed") for each in symbols_in(db.member(argument(receiver), name)))
    if kind in ("Pick", "Omit"):
        keys = present(db, argument(receiver, 1))
        is_listed, is_exact = Text(name) in keys, all(isinstance(each, Text) for each in keys)
        is_hidden = is_listed if kind == "Omit" else is_exact and not is_listed
        return () if is_hidden else db.member(argument(receiver), name)
    if added := _added(db, kind.rpartition(".")[2], name):
        return added
    if name not in platform.MEMBERS.get(kind, (name,)):
        return ()
    if receiver.arguments and "." in kind:
        # A library's generic type may be mapped from its arguments, and have the same members.
        found = [each for part in receiver.arguments for each in db.member(part, name)]
        ours = tuple(replace(each, confidence="name-only") for each in found if each.symbol)
        return ours or (UNSURE if UNSURE[0] in found else elsewhere(OPAQUE, receiver))
    if name in platform.UNTYPED_MEMBERS and kind not in platform.SELF_CONTAINED:
        return elsewhere(OPAQUE, receiver)
    return members.missing(db, receiver, Access(name))


def _added(db: Db, kind: str, name: str) -> Meaning:
    """What the repository adds to a library's type by declaring an interface of the same name."""
    interfaces = (each for each in db.definitions(kind) if each.definition.kind == "interface")
    added = (Object(each) for each in interfaces if names.adds_to_a_library(db, each))
    return tuple(found for each in added for found in members.own(db, each, each, Access(name)))


def own_members(db: Db, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
    """JavaScript adds to a prototype from any file."""
    if name in SIGNATURES:
        return tuple(
            each for part in db.declarations(symbol) for each in ownership.members_of(db, part) if each.name == name
        )
    attached = ownership.attached(db, symbol.file, symbol.name, name, symbol.file.language == "javascript")
    found = ownership.members_among(db, symbol, name, attached)
    return tuple(each for each in found if each.definition.owner or not each.definition.flags & UNBOUND)


def owner(db: Db, symbol: Symbol) -> Symbol | None:
    """A function that is used as a class has members too."""
    definition, parent = symbol.definition, db.parent(symbol)
    if definition.flags & UNBOUND and not definition.owner:
        return None
    if parent and parent.definition.kind in CALLABLE_KINDS and not definition.owner:
        return parent if definition.kind in ("field", "method") else None
    return ownership.written_owner(db, symbol)
