"""`impl` blocks: the traits that they give a type, and the order in which a receiver's members are found."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.expressions import Space
from cidx.facts.model import EXTENSION
from cidx.languages.rust.meaning import library
from cidx.languages.rust.vocabulary import FIELD
from cidx.semantics import members
from cidx.semantics.db import Db
from cidx.semantics.extensions import bound_to
from cidx.semantics.generics import substitute
from cidx.semantics.ownership import block_of
from cidx.semantics.values import (
    UNKNOWN,
    Access,
    Fit,
    Foreign,
    Intersection,
    Library,
    Meaning,
    Object,
    Referent,
    Symbol,
    Value,
    Variable,
    head,
    meaning_of,
    with_confidence,
)

_MOST_FILES = 400


def _blocks_near(db: Db, symbol: Symbol) -> Iterator[Symbol]:
    """Those of the files that name a type or a trait, its own first."""
    files = [file for file in db.store.mentioning(symbol.name) if file.language == symbol.file.language]
    for file in dict.fromkeys((symbol.file, *files[:_MOST_FILES])):
        definitions = enumerate(db.outline(file).definitions)
        yield from (Symbol(file, index, each) for index, each in definitions if each.kind == EXTENSION)


def own_type(db: Db, block: Symbol) -> Value:
    return db.typed(block.file, db.shape(block).type)


def trait_of(db: Db, member: Symbol) -> Value | None:
    """The trait that a member of an `impl` block implements."""
    block = block_of(db, member)
    bases = db.shape(block).bases if block else ()
    return db.typed(member.file, bases[0]) if bases else None


def traits(db: Db, symbol: Symbol) -> tuple[Value, ...]:
    """In terms of the type's own variables. A library's trait has the block's associated types as last arguments."""
    found: list[Value] = []
    for block in _blocks_near(db, symbol):
        if block.name != symbol.name or not (bases := db.shape(block).bases):
            continue
        own, trait = own_type(db, block), db.typed(block.file, bases[0])
        if not isinstance(own, Object) or own.symbol not in db.declarations(symbol):
            continue
        if isinstance(trait, Foreign):
            trait = Foreign(trait.name, (*trait.arguments, *_associated_types(db, block)))
        pairs = zip(own.arguments, db.type_parameters(symbol), strict=False)
        found.append(substitute(trait, {each.name: ours for each, ours in pairs if isinstance(each, Variable)}))
    return tuple(each for each in found if isinstance(each, Object | Foreign))


def _associated_types(db: Db, block: Symbol) -> Iterator[Value]:
    """The first of them only: it is the one that the library's traits hand on."""
    definitions = db.outline(block.file).definitions
    for index in range(block.index + 1, len(definitions)):
        each = definitions[index]
        if each.kind == EXTENSION or each.line > block.definition.end_line:
            return
        if each.kind == "type" and each.owner and each.name not in ("IntoIter", "IntoFuture"):
            yield db.typed(block.file, db.body(block.file).shape(index).type)
            return


def differ(one: Value, other: Value) -> bool:
    """Whether two types are surely not the same."""
    if not (isinstance(one, Object | Foreign) and isinstance(other, Object | Foreign)):
        return False
    if head(one) != head(other):
        is_vague = any(isinstance(each, Object) and each.symbol.definition.kind == "interface" for each in (one, other))
        return not is_vague and not (
            "number" in (head(one), head(other)) and {head(one), head(other)} <= library.NUMBERS
        )
    return any(map(differ, one.arguments, other.arguments))


def own_members(db: Db, receiver: Value, access: Access) -> Meaning:
    """Of several, those whose blocks fit the type's arguments; and an inherent one before those of traits."""
    found = members.inherited(db, receiver, access)
    if len(found) < 2:
        return found
    blocks = ((each, each.symbol and block_of(db, each.symbol)) for each in found)
    fitting = [
        each for each, block in blocks if not (block and each.holder and differ(own_type(db, block), each.holder))
    ]
    inherent = [each for each in fitting if each.symbol and trait_of(db, each.symbol) is None]
    return tuple(inherent or fitting or found)


def _offers(db: Db, access: Access) -> list[tuple[Symbol, Value]]:
    """The members of a name that blocks give to types other than ours, each with that type."""
    found: list[tuple[Symbol, Value]] = []
    defaults: list[tuple[Symbol, Value]] = []
    for symbol in db.definitions(access.name, access.file):
        if symbol.definition.kind not in ("method", "constant"):
            continue
        if block := block_of(db, symbol):
            found.append((symbol, own_type(db, block)))
        elif (trait := db.parent(symbol)) and trait.definition.kind == "interface":
            types = db.memo.get(("implementers", trait), list[Value](), _implementers, db, trait)
            defaults += ((symbol, each) for each in types)
    return [each for each in found + defaults if isinstance(each[1], Foreign | Variable)]


def _implementers(db: Db, trait: Symbol) -> list[Value]:
    written = ((block, base) for block in _blocks_near(db, trait) for base in db.shape(block).bases)
    return [own_type(db, block) for block, base in written if head(db.typed(block.file, base)) == trait]


def _offered(db: Db, receiver: Value, access: Access, *, to_any: bool) -> Meaning:
    if access.space in (FIELD, Space.TYPE) or access.file is None:
        return ()
    offers = db.memo.get(("offers", db, access.name), list[tuple[Symbol, Value]](), _offers, db, access)
    fitting = [
        (symbol, wanted)
        for symbol, wanted in offers
        if (isinstance(wanted, Variable) if to_any else isinstance(wanted, Foreign) and not differ(wanted, receiver))
    ]
    chosen = [each for each in fitting if each[0].definition.owner] or fitting
    return tuple(dict.fromkeys(bound_to(db, receiver, symbol, wanted, Fit.SUBTYPE) for symbol, wanted in chosen))


def for_this_type(db: Db, receiver: Value, access: Access) -> Meaning:
    """`impl Ours for Vec<T>`."""
    return _offered(db, receiver, access, to_any=False) if isinstance(receiver, Foreign) else ()


def of_a_library_type(db: Db, dotted: str, access: Access) -> Meaning:
    """`String::from` may be ours or the library's, as only its argument tells."""
    holder = Foreign(library.bare_name(dotted))
    theirs = library.members(db, holder, access) or meaning_of(Library(f"{dotted}.{access.name}"))
    ours = for_this_type(db, holder, access)
    if ours and all(each.symbol and not isinstance(trait_of(db, each.symbol), Foreign) for each in ours):
        return ours
    return (*with_confidence(ours, "name-only"), *theirs)


def through_deref(db: Db, receiver: Value, access: Access) -> Meaning:
    inner = library.target_of(db, receiver) if access.space in (FIELD, Space.FUNCTION) else None
    return () if inner is None else members.on(db, inner, access)


def of_every_type(db: Db, receiver: Value, access: Access) -> Meaning:
    """A pointer has `hash` or `eq` only if its target has that trait, and the target may have its own of that name."""
    common = library.common_members(db, receiver, access)
    inner = through_deref(db, receiver, access) if common else ()
    own = tuple(each for each in inner if each.symbol and not isinstance(trait_of(db, each.symbol), Foreign))
    return own or common


def for_any_type(db: Db, receiver: Value, access: Access) -> Meaning:
    """`impl<T> Ours for T`."""
    return _offered(db, receiver, access, to_any=True)


def unknown(db: Db, receiver: Value, access: Access) -> Meaning:
    """A macro may have written the member. A type that the table lacks may point to one of its arguments."""
    if isinstance(receiver, Foreign) and access.space != Space.TYPE:
        inner = () if receiver.name in library.STD.types else receiver.arguments
        if not any(_may_have(db, each, access) for each in inner):
            return ()
    return (Referent(value=UNKNOWN, receiver=receiver),)


def _may_have(db: Db, value: Value, access: Access) -> bool:
    """Whether a value may have a member of ours by that name."""
    if isinstance(value, Variable):
        return value.bound != UNKNOWN and _may_have(db, value.bound, access)
    if isinstance(value, Intersection):
        return any(_may_have(db, each, access) for each in value.parts)
    found = members.on(db, value, access)
    is_unknown = any(each.value == UNKNOWN for each in found) and not isinstance(value, Object)
    return is_unknown or any(each.symbol for each in found)
