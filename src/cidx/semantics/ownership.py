"""Which type a definition belongs to, and which definitions a type has."""

from __future__ import annotations

from collections.abc import Iterable

from cidx.facts.expressions import Expr, Member, Name
from cidx.facts.files import File
from cidx.facts.model import EXTENSION, TYPE_KINDS, Flag
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.values import Object, Symbol, symbols_in


def written_owner(db: Db, symbol: Symbol) -> Symbol | None:
    """The type around it, or the one that its `owner` names."""
    definition = symbol.definition
    if not definition.owner:
        parent = db.parent(symbol)
        holds_members = parent and (parent.definition.kind in TYPE_KINDS or parent.definition.flags & Flag.ANONYMOUS)
        return parent if holds_members else None
    first, *rest = definition.owner.split(".")
    written: Expr = Name(first, definition.parent)
    for part in rest:
        written = Member(written, part)
    found = symbols_in(db.meaning(symbol.file, written))
    return min(found, key=lambda each: each.definition.kind not in TYPE_KINDS, default=None)


def owner_by_block(db: Db, symbol: Symbol) -> Symbol | None:
    """As `written_owner`, but an extension block names the type, which may be by a path or through an alias."""
    block = block_of(db, symbol)
    return extended(db, block) if block else written_owner(db, symbol)


def owner_or_module(db: Db, symbol: Symbol) -> Symbol | None:
    """As `written_owner`, where a module has members as a class does."""
    parent = db.parent(symbol)
    if parent and parent.definition.kind == "module" and not symbol.definition.owner:
        return parent
    return written_owner(db, symbol)


def block_of(db: Db, member: Symbol) -> Symbol | None:
    """The extension block in which a member is written."""
    if not member.definition.owner:
        return None
    blocks = db.memo.get(("blocks", member.file), dict[int, Symbol](), _blocks, db, member.file)
    return blocks.get(member.index)


def _blocks(db: Db, file: File) -> dict[int, Symbol]:
    latest: dict[int, Symbol] = {}
    found: dict[int, Symbol] = {}
    for index, definition in enumerate(db.outline(file).definitions):
        if definition.kind == EXTENSION:
            latest[definition.parent] = Symbol(file, index, definition)
        elif (block := latest.get(definition.parent)) and definition.line <= block.definition.end_line:
            found[index] = block
    return found


def extended(db: Db, symbol: Symbol) -> Symbol | None:
    """The type that an extension block, or a member written outside its type, belongs to."""
    if symbol.definition.kind != EXTENSION:
        return db.owner(symbol)
    value = db.typed(symbol.file, db.shape(symbol).type)
    return value.symbol if isinstance(value, Object) else None


def plain_own_members(db: Db, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
    return members_among(db, symbol, name, attached(db, symbol.file, symbol.name, name, db.profile.members_anywhere))


def attached(db: Db, file: File, owner: str, name: str, anywhere: bool = False) -> list[Symbol]:
    """The members written outside a type whose bare name is `owner`: in a file, or in all of its family."""
    key = ("attached", db.of(file) if anywhere else file, name)
    return db.memo.get(key, dict[str, list[Symbol]](), _by_owner, db, file, name, anywhere).get(owner, [])


def _by_owner(db: Db, file: File, name: str, anywhere: bool) -> dict[str, list[Symbol]]:
    found: dict[str, list[Symbol]] = {}
    for symbol in db.definitions(name, file) if anywhere else db.named(file, name):
        if symbol.definition.owner:
            found.setdefault(symbol.definition.owner.rpartition(".")[2], []).append(symbol)
    return found


def members_among(db: Db, symbol: Symbol, name: str, namesakes: Iterable[Symbol]) -> tuple[Symbol, ...]:
    """Those inside the type, and those of some `attached` members that turn out to be its own."""
    parts = db.declarations(symbol)
    inside = [each for part in parts for each in db.children(part.file, part.index, name)]
    return (*inside, *(each for each in namesakes if db.owner(each) in parts))


def members_of(db: Db, symbol: Symbol) -> list[Symbol]:
    """What a type defines in its own file, inside its body or attached to it."""
    outline = db.outline(symbol.file)
    indexes = dict.fromkeys((*outline.children(symbol.index), *outline.attached(symbol.name)))
    return [Symbol(symbol.file, index, outline.definitions[index]) for index in indexes]


def constructors(db: Db, symbol: Symbol) -> list[Symbol]:
    db = db.of(symbol.file)
    told = db.profile.constructors(db, symbol)
    return nearest_constructors(db, symbol) if told is None else told


def constructed_name(db: Db, symbol: Symbol) -> Iterable[str]:
    """`Profile.spellings`, where a constructor has a name of its own and is called by that of its type."""
    owner = db.owner(symbol) if symbol.definition.flags & Flag.CONSTRUCTOR else None
    return (owner.name,) if owner else ()


def own_constructors(db: Db, symbol: Symbol) -> list[Symbol]:
    return [each for each in members_of(db, symbol) if each.definition.flags & Flag.CONSTRUCTOR]


def nearest_constructors(db: Db, symbol: Symbol) -> list[Symbol]:
    """Its own, or else those of the nearest ancestor that has any."""
    holders = (each.symbol for each in ancestry(db, Object(symbol)) if isinstance(each, Object))
    return next(filter(None, (own_constructors(db, holder) for holder in holders)), [])
