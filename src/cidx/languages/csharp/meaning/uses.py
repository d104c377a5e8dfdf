"""What a use in C# refers to, and what it may belong to."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.expressions import Expr, Keyword, Literal, Member, Name, Space, Special
from cidx.facts.files import File
from cidx.facts.model import CALL, CALLABLE_KINDS, TYPE_KINDS, WRITE, Flag, Use
from cidx.languages.csharp.meaning.scopes import outside
from cidx.languages.csharp.vocabulary import ATTRIBUTE, GENERIC, INVOKED, QUALIFIER
from cidx.semantics import overloads, verdicts
from cidx.semantics.db import Db
from cidx.semantics.evaluation import plain_meaning
from cidx.semantics.opaque import Lent
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.signatures import takes
from cidx.semantics.values import Meaning, Namespace, Object, Referent, Symbol, Type, meaning_of, symbols_in

_SUFFIX = "Attribute"


def refer(db: Db, file: File, expr: Expr) -> Meaning | None:
    match expr:
        case Name(space=space) | Member(space=space) if space == ATTRIBUTE:
            longer = plain_meaning(db, file, replace(expr, name=expr.name + _SUFFIX))
            return longer if symbols_in(longer) else None
        case Special(form, (Name() as name, Literal(member))) if form == QUALIFIER:
            return _qualifier(db, file, name, member)
        case Keyword():
            return meaning_of(Lent())
    return None


def _qualifier(db: Db, file: File, name: Name, member: str) -> Meaning:
    """Beside `Color Color { get; }`, `Color.X` starts with the type if `X` is static."""
    meaning = db.meaning(file, name)
    value = value_of_meaning(db, meaning)
    if not isinstance(value, Object) or value.symbol.name != name.name:
        return meaning
    found = (each.definition for each in symbols_in(db.member(value, member)))
    statics = {bool(each.flags & Flag.STATIC) or each.kind in (*TYPE_KINDS, "constant") for each in found}
    as_type = db.meaning(file, replace(name, space=Space.TYPE))
    return meaning if True not in statics else (*meaning, *as_type) if False in statics else as_type


def spellings(db: Db, symbol: Symbol) -> tuple[str, ...]:
    """`[Route]` means `RouteAttribute`, and calls its constructor."""
    names_a_class = symbol.definition.kind == "class" or symbol.definition.flags & Flag.CONSTRUCTOR
    short = symbol.name.removesuffix(_SUFFIX)
    return (short,) if names_a_class and short not in ("", symbol.name) else ()


def meaning_of_use(db: Db, file: File, use: Use) -> Meaning:
    """`new A(x)` uses both the class and one of its constructors."""
    meaning = tuple(_settled(db, each) for each in verdicts.plain_meaning_of_use(db, file, use))
    made = meaning[0].symbol if meaning else None
    if made is None or made.definition.kind not in TYPE_KINDS or (site := verdicts.site_of(db, file, use)) is None:
        return meaning
    kind = Type(Object(made))
    options = [each for each in db.signatures(kind) if takes(db, each.function, site)]
    chosen = overloads.choose(db, options, site)
    return (*(Referent(each.symbol, None, meaning[0].confidence, kind) for each in chosen), *meaning)


def _settled(db: Db, referent: Referent) -> Referent:
    is_open = referent.symbol is None and isinstance(referent.value, Namespace)
    return replace(referent, value=outside(db, referent.value)) if referent.value and is_open else referent


def could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    """The form of a use tells a method from a type, and the number of its arguments must fit."""
    space = use.target.space if isinstance(use.target, Name | Member) else Space.ANY
    definition, function = symbol.definition, db.shape(symbol).function
    if definition.kind in TYPE_KINDS or definition.kind == "module":
        return space != INVOKED
    if definition.flags & Flag.CONSTRUCTOR:
        return use.target is None or (use.kind == CALL and space != INVOKED)
    if space in (Space.TYPE, ATTRIBUTE):
        return False
    if definition.kind not in CALLABLE_KINDS or function is None:
        return space <= GENERIC
    site = verdicts.site_of(db, file, use)
    ways = [function, replace(function, parameters=function.parameters[1:])] if function.receiver else [function]
    return use.kind != WRITE and (site is None or any(takes(db, each, site) for each in ways))
