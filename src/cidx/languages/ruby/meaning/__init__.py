"""What Ruby's names mean: constants by nesting, and methods by ancestry, on an object or on its class."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from cidx.facts.expressions import Call, Expr, Literal, Member, Name, Special
from cidx.facts.files import File
from cidx.facts.model import ITEM_STORE, Flag, Link, Use
from cidx.languages.ruby.meaning import core
from cidx.languages.ruby.meaning.selves import held, holders_around, instance_variables, self_at
from cidx.languages.ruby.vocabulary import SYMBOL, TOP_LEVEL
from cidx.semantics import flowing, members, modules, presets, values
from cidx.semantics.ancestry import is_open
from cidx.semantics.conventions import meaning_of_link
from cidx.semantics.db import Db
from cidx.semantics.flow.rules import FlowRules, adds_all, adds_entry, adds_items
from cidx.semantics.full_names import at_full_name, full_name
from cidx.semantics.profile import Path
from cidx.semantics.types import present
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    CallSite,
    Meaning,
    Namespace,
    Object,
    Referent,
    Symbol,
    Type,
    Value,
    defined_by,
    meaning_of,
    union,
    with_confidence,
)

# Names


def _look_up(db: Db, file: File, name: Name) -> Meaning:
    if name.name[:1].isupper():
        return _lexical_constant(db, file, name)
    this = self_at(db, file, name.scope)
    if this is None:
        return modules.defined_at_top(db, file, name.name)
    found = _attribute(db, file, name, this) if name.name.startswith("@") else db.member(this, name.name, file=file)
    is_own = all(each.holder in (None, each.receiver) and each.confidence != "convention" for each in found)
    return with_confidence(found, "exact") if is_own else found


def _lexical_constant(db: Db, file: File, name: Name) -> Meaning:
    holders = holders_around(db, file, name.scope)
    for holder in holders:
        if found := _constant(db, file, (*full_name(db, holder), name.name)):
            return found
    inherited = members.inherited(db, Object(holders[0]), Access(name.name)) if holders else ()
    found = inherited[:1] or db.member(Namespace((), file), name.name)
    is_environment = name.name == core.ENVIRONMENT.name and not any(each.symbol for each in found)
    return meaning_of(core.ENVIRONMENT) if is_environment else found


def _constant(db: Db, file: File, path: Path) -> Meaning:
    """One declaration stands for all: the one in the file that is named after it, if there is such."""
    stem = f"/{path[-1].lower()}.rb"
    found = sorted(at_full_name(db, file, path), key=lambda each: not each.file.path.replace("_", "").endswith(stem))
    return defined_by(found[:1])


# Members


def _member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    """A constant that nothing here defines keeps its full name, under which others may still be defined."""
    is_constant = access.name[:1].isupper()
    match receiver:
        case Namespace(path=path, file=file) if is_constant:
            return _constant(db, file, (*path, access.name)) or meaning_of(Namespace((*path, access.name), file))
        case Type(instance=Object(symbol=symbol) as instance) if is_constant:
            path = (*full_name(db, symbol), access.name)
            found = _constant(db, symbol.file, path) or _where(db, instance, access, lambda each: True)[:1]
            is_reopened = symbol.definition.kind == "module" and not db.bases(symbol)  # it may be a library's
            return meaning_of(Namespace(path, symbol.file)) if is_reopened and not found[0].symbol else found
        case Type(instance=Object() as instance):
            return _on_class(db, instance, access)
        case core.ENVIRONMENT:  # the one object of no class that could be reopened
            return (Referent(value=values.Library(f"ENV.{access.name}"), receiver=receiver),)
        case Object(symbol=symbol) if access.name == "class" and symbol.definition.kind == "class":
            return (Referent(value=Type(receiver), receiver=values.Foreign("Object")),)
        case Object():
            return _where(db, receiver, access, _is_on_instances)
    return None


def _where(db: Db, receiver: Object, access: Access, fits: Callable[[Symbol], bool]) -> Meaning:
    return members.inherited(db, receiver, access, fits) or members.unknown(db, receiver, access)


def _on_class(db: Db, instance: Object, access: Access) -> Meaning:
    """A module's methods get there through `extend` and `module_function`."""

    def fits(method: Symbol) -> bool:
        owner = db.owner(method)
        return not _is_on_instances(method) or (owner is not None and owner.definition.kind == "module")

    found = _where(db, instance, access, fits)
    if access.name == "new" and not found[0].symbol:
        made = _where(db, instance, Access("initialize"), _is_on_instances)
        return tuple(replace(each, is_fixed=True) for each in made)
    return found


def _is_on_instances(method: Symbol) -> bool:
    return not method.definition.flags & Flag.STATIC


def _declarations(db: Db, symbol: Symbol) -> tuple[Symbol, ...]:
    """Any file may reopen a class or a module."""
    namesakes = at_full_name(db, symbol.file, full_name(db, symbol))
    return tuple(each for each in namesakes if _is_on_instances(each) == _is_on_instances(symbol)) or (symbol,)


def _own_members(db: Db, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
    everywhere = at_full_name(db, symbol.file, (*full_name(db, symbol), name))
    return tuple(dict.fromkeys((*everywhere, *db.children(symbol.file, symbol.index, name))))


def _bases(db: Db, symbol: Symbol) -> tuple[Value, ...]:
    """The last module to be mixed in is searched first, and the superclass last."""
    written = [(part.file, base) for part in db.declarations(symbol) for base in db.shape(part).bases]
    return tuple(dict.fromkeys(db.typed(file, base) for file, base in reversed(written)))


# Instance variables


def _attribute(db: Db, file: File, name: Name, this: Value) -> Meaning:
    """An instance variable is the attribute of its name. With no such attribute, its first assignment declares it."""
    instance = this.instance if isinstance(this, Type) else this
    if not isinstance(instance, Object):
        return UNSURE
    is_static = instance is not this

    def fits(member: Symbol) -> bool:
        return member.definition.kind == "field" and _is_on_instances(member) != is_static

    found = _where(db, instance, Access(name.name.lstrip("@")), fits)
    if found[0].symbol or is_static or instance.symbol.definition.kind == "module":
        return found
    first = next(instance_variables(db, file, this, name.name), None)
    if first is None and is_open(db, instance.symbol):
        return found
    place = (first.file, first.definition.line) if first else (instance.symbol.file, instance.symbol.definition.line)
    return (Referent(receiver=instance, declared_at=place),)


# Values


def _evaluate(db: Db, file: File, expr: Expr) -> Value | None:
    match expr:
        case Name() if expr.name.startswith("@"):
            this = self_at(db, file, expr.scope)
            value = held(db, file, this, expr.name)
            return None if this is None and value == UNKNOWN else value  # a template's may come from elsewhere
        case Call(callee=Member(name="new", of=receiver)):
            return _made(db, db.value(file, receiver))
        case Call(callee=Name(name="new", scope=scope)):
            return _made(db, self_at(db, file, scope) or UNKNOWN)
    return None


def _made(db: Db, classes: Value) -> Value | None:
    options = present(db, classes)
    if not any(isinstance(each, Type) for each in options):
        return None
    return union(each.instance if isinstance(each, Type) else UNKNOWN for each in options)


def _definition(db: Db, symbol: Symbol) -> Value | None:
    """An attribute holds what its instance variable does."""
    if symbol.definition.kind != "field" or symbol.definition.flags & Flag.ASSIGNED or not (owner := db.owner(symbol)):
        return flowing.definition(db, symbol)
    this = db.self_of(owner)
    return held(db, symbol.file, this if _is_on_instances(symbol) else Type(this), f"@{symbol.name}")


def _call(db: Db, callee: Value, site: CallSite) -> Value | None:
    """Calling an attribute gives what it holds."""
    if isinstance(callee, values.Overloaded | values.Union):
        return union(db.call(each, site) for each in callee.options)
    if callee == UNKNOWN:
        return core.result(db, site)
    return flowing.call(db, callee, site) if isinstance(callee, values.Callable) and callee.symbol else callee


def _refer(db: Db, file: File, expr: Expr) -> Meaning | None:
    """A symbol that no convention binds may name any method."""
    match expr:
        case Special(operands=(Literal(text=text), place)) if expr.name == SYMBOL:
            return with_confidence(meaning_of_link(db, file, Link(0, text, place)), "convention") or UNSURE
    return None


def _could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    """Only an attribute or a route goes by other names that are worth a guess, such as `title?`."""
    kind, target = symbol.definition.kind, use.target
    if isinstance(target, Name) and target.name.startswith("@"):
        return kind == "field"
    first = target.operands[0] if isinstance(target, Special) else None
    name = first.text if isinstance(first, Literal) else getattr(target, "name", symbol.name)
    return name.lstrip("@") == symbol.name or kind in ("field", "route")


PROFILE = replace(
    presets.DYNAMIC,
    null_types=frozenset({"nil"}),
    string_type="String",
    lookup=(_look_up,),
    specials={TOP_LEVEL.name: lambda db, file, expr: Namespace((), file)},
    evaluate=_evaluate,
    definition=_definition,
    refer=_refer,
    link=core.named_method,
    call=_call,
    expected=core.expected,
    element=core.element,
    index=core.index,
    member=_member,
    declarations=_declarations,
    own_members=_own_members,
    bases=_bases,
    could_be=_could_be,
    flow=FlowRules(
        adders={
            **dict.fromkeys(("push", "append", "prepend", "unshift", "add"), adds_items(core.ARRAY)),
            "concat": adds_all(core.ARRAY),
            ITEM_STORE: lambda entry: adds_entry("Hash")(entry) if entry[0] else adds_items(core.ARRAY)(entry),
        },
        getters=frozenset({"fetch"}),
        reads_by_call=True,
        callers_of_blocks=frozenset({"call"}),
        own_class=frozenset({"super"}),
    ),
    can_see=lambda db, symbol, file: True,  # a `def` inside a method still defines a method that anyone can call
    spellings=lambda db, symbol: ("new",) if symbol.definition.flags & Flag.CONSTRUCTOR else (),
)
