"""What Lua's names mean: tables by the path that they are assigned to, modules by `require`, and globals."""

from __future__ import annotations

from cidx.facts.expressions import Expr, Member, Name, This
from cidx.facts.files import File
from cidx.facts.model import Flag, Import, Use
from cidx.languages.lua.vocabulary import RETURNED
from cidx.semantics import evaluation, members, names, verdicts
from cidx.semantics.db import Db
from cidx.semantics.profile import Profile
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.values import (
    NAME_ONLY,
    UNKNOWN,
    Library,
    Meaning,
    Module,
    Object,
    Symbol,
    Target,
    Type,
    Value,
    Verdict,
    defined_by,
    meaning_of,
    symbols_in,
    with_confidence,
)

# The standard library, and the tables through which the commonest hosts offer theirs.
_HOST_TABLES = frozenset({"coroutine", "debug", "io", "math", "os", "string", "table", "utf8", "love", "ngx", "vim"})


def _is_a_field(symbol: Symbol) -> bool:
    return bool(symbol.definition.flags & Flag.STATIC)


def _is_global(symbol: Symbol) -> bool:
    definition = symbol.definition
    return not (definition.owner or definition.parent >= 0 or definition.flags & (Flag.PRIVATE | Flag.STATIC))


def _find_module(db: Db, file: File, entry: Import) -> Value:
    """The search path is set at run time, so a module is the one file whose path ends in its name."""
    stem = entry.module.replace(".", "/")
    paths = [path for tail in (f"{stem}.lua", f"{stem}/init.lua") for path in db.store.layout.ending_in(tail)]
    if len(paths) != 1:
        return UNKNOWN
    module = db.store.by_path[paths[0]]
    returned = db.exported(module, RETURNED)
    return value_of_meaning(db, returned) if returned else Module(entry.module, (module,))


def _find_export(db: Db, file: File, name: str) -> Meaning | None:
    """Of a file that returns a table constructor: the functions written in it."""
    return None if name == RETURNED else defined_by(filter(_is_a_field, db.children(file, -1, name)))


def _top_level(db: Db, file: File, name: Name) -> Meaning:
    return defined_by(each for each in db.children(file, -1, name.name) if not _is_a_field(each))


def _globals(db: Db, file: File, name: Name) -> Meaning:
    found = list(filter(_is_global, db.definitions(name.name, file)))
    return defined_by(found, "exact" if len(found) == 1 else "name-only")


def _as_table(db: Db, symbol: Symbol) -> Value | None:
    """Any variable may be a table that functions are put in."""
    if symbol.definition.kind not in ("variable", "field"):
        return None
    value = evaluation.plain_definition(db, symbol)
    return value if isinstance(value, Type | Module) else Type(Object(symbol))


def _own_members(db: Db, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
    path = f"{db.qualified(symbol)}.{name}"
    found = db.definitions(name, symbol.file) if _is_global(symbol) else db.named(symbol.file, name)
    return tuple(each for each in found if db.qualified(each) == path)


def _host_path(db: Db, file: File, expr: Expr | None) -> tuple[str, ...]:
    """The names in `vim.fn.insert`, if they start at a host's table."""
    path: list[str] = []
    while isinstance(expr := db.unshared(file, expr), Member):
        path.append(expr.name)
        expr = expr.of
    if isinstance(expr, Name) and expr.name in _HOST_TABLES and not symbols_in(db.meaning(file, expr)):
        return (expr.name, *reversed(path))
    return ()


def _meaning_of_use(db: Db, file: File, use: Use) -> Meaning:
    """A member of a host's table is the host's, unless the repository adds one of that name to the table.

    After `M.round = round`, a use of the field is a use of the function too.
    """
    meaning = db.meaning(file, use.target)
    if not symbols_in(meaning) and len(path := _host_path(db, file, use.target)) > 1:
        added = (each.definition.owner.partition(".")[0] for each in db.definitions(path[-1], file))
        return meaning if path[0] in added else meaning_of(Library(".".join(path)))
    fields = (each for each in symbols_in(meaning) if each.definition.kind == "field")
    values = ((field.file, value) for field in fields for value in db.shape(field).values)
    passed_on = (each for at, value in values for each in db.meaning(at, value) if each.symbol)
    return (*meaning, *with_confidence(tuple(passed_on), "typed"))


def _judge(db: Db, target: Target, file: File, use: Use) -> Verdict | None:
    """Metatables are not followed, so a call on `self` may run the method of any other table."""
    is_on_self = isinstance(use.target, Member) and isinstance(use.target.of, This)
    may_override = is_on_self and target.symbol.definition.kind == "method"
    return verdicts.weigh(db, target, file, use) or (NAME_ONLY if may_override else None)


def _could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    if isinstance(use.target, Name):
        return _is_global(symbol)
    path = _host_path(db, file, use.target)
    return not path or symbol.definition.owner.partition(".")[0] == path[0]


PROFILE = Profile[Db](
    null_types=frozenset({"null"}),
    index_stems=frozenset({"init"}),
    find_module=_find_module,
    find_export=_find_export,
    lookup=(_top_level, names.imports, _globals),
    own_members=_own_members,
    definition=_as_table,
    receiver_steps=(members.inherited, members.unknown),
    meaning_of_use=_meaning_of_use,
    judge=_judge,
    could_be=_could_be,
)
