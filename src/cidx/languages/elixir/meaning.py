"""Elixir's names: modules by full name and alias, and functions by module. All arities are one function."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.expressions import Defined, Expr, Member, Name, Space
from cidx.facts.files import File
from cidx.facts.model import CALL, READ, TYPE, Flag, Import, Use
from cidx.semantics import evident, full_names, modules, ownership, presets
from cidx.semantics.db import Db
from cidx.semantics.full_names import at_full_name, full_name, split_path
from cidx.semantics.values import (
    UNSURE,
    Access,
    Foreign,
    Library,
    Meaning,
    Object,
    Referent,
    Symbol,
    Type,
    Value,
    defined_by,
    meaning_of,
    with_confidence,
)

_MODULE_KINDS = ("module", "interface")
_OWN_MODULE = "__MODULE__"


def _look_up(db: Db, file: File, written: Name) -> Meaning:
    name, around = written.name, _modules_around(db, file, written.scope)
    if name[:1].isupper():
        return _module(db, file, name, around)
    own = db.children(file, around[0].index, name.removeprefix("@")) if around else []
    if name.startswith("@"):
        return defined_by(each for each in own if each.definition.kind == "constant")
    callable_here = defined_by(each for each in own if each.definition.kind not in ("constant", "field"))
    return callable_here or modules.starred(db, file, _imports(db, file, around), name)


def _refer(db: Db, file: File, expr: Expr) -> Meaning | None:
    return defined_by(_modules_around(db, file, expr.index)[:1]) if isinstance(expr, Defined) else None


def _follow_import(db: Db, file: File, entry: Import) -> Meaning:
    around = _modules_around(db, file, db.outline(file).enclosing(entry.line))
    return with_confidence(_module(db, file, entry.module, around, before=entry.line), "import")


def _star_member(db: Db, file: File, entry: Import, name: str) -> Meaning:
    imported = (each.symbol for each in db.imported(file, entry) if each.symbol)
    members = (each for module in imported for each in db.own_members(module, name))
    public = (each for each in members if not each.definition.flags & Flag.PRIVATE)
    return defined_by(each for each in public if each.definition.kind in ("function", "macro"))


def _member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    """A behaviour's callbacks are not functions of the modules that adopt it."""
    if not isinstance(receiver, Type):
        return full_names.member(db, receiver, access)
    module = receiver.instance
    if not isinstance(module, Object):
        return (
            meaning_of(Library(f"{module.name.lstrip(':')}.{access.name}")) if isinstance(module, Foreign) else UNSURE
        )
    own = db.own_members(module.symbol, access.name) or at_full_name(
        db, module.symbol.file, (*full_name(db, module.symbol), access.name)
    )
    return tuple(Referent(each, None, "import", module, module) for each in own)


def _owner(db: Db, symbol: Symbol) -> Symbol | None:
    return None if symbol.definition.kind in _MODULE_KINDS else ownership.owner_or_module(db, symbol)


def _modules_around(db: Db, file: File, scope: int) -> list[Symbol]:
    return [each for each in db.enclosing(file, scope) if each.definition.kind in _MODULE_KINDS]


def _imports(db: Db, file: File, around: list[Symbol]) -> list[Import]:
    """Those of the modules around a place and of the file's top level, the latest first."""
    outline, visible = db.outline(file), {each.index for each in around}
    return [
        entry
        for entry in reversed(db.interface(file).imports)
        if all(each.index in visible for each in _modules_around(db, file, outline.enclosing(entry.line))[:1])
    ]


def _module(db: Db, file: File, dotted: str, around: list[Symbol], before: int = 1 << 30) -> Meaning:
    expanded = _expanded(db, file, dotted, around, before)
    for holder in around if expanded == dotted else ():
        nested = at_full_name(db, file, (*full_name(db, holder), *split_path(dotted)))
        if found := [each for each in nested if each.file == file and each.definition.parent >= 0]:
            return defined_by(found)
    implementations = db.definitions(expanded, like=file) if "." in expanded else []  # named by their whole path
    if found := at_full_name(db, file, split_path(expanded)) or implementations:
        return defined_by(each for each in found if each.file == file) or defined_by(found, "import")
    named = db.named(file, dotted.rpartition(".")[2])
    is_local = any(each.definition.flags & Flag.LOCAL for each in named)  # defined inside a test or a macro
    return UNSURE if is_local or _may_be_aliased(db, file, dotted.partition(".")[0]) else meaning_of(Library(expanded))


def _may_be_aliased(db: Db, file: File, name: str) -> bool:
    """Whether a `use` of one of our modules may have brought in an alias of this name."""
    used = (split_path(entry.module) for entry in db.interface(file).imports if entry.name == "*")
    files = (each.file for path in used for each in at_full_name(db, file, path))
    return any(entry.alias == name for each in files for entry in db.interface(each).imports)


def _expanded(db: Db, file: File, dotted: str, around: list[Symbol], before: int) -> str:
    """A module's name with its alias spelled out. An alias may be written in terms of an earlier one."""
    for entry in _imports(db, file, around):
        first, dot, rest = dotted.partition(".")
        alias = around[0].name if entry.alias == _OWN_MODULE and around else entry.alias
        if alias == first and entry.line < before:
            dotted, before = entry.module + dot + rest, entry.line
    return dotted.replace(_OWN_MODULE, ".".join(full_name(db, around[0]))) if around else dotted


# Verdicts


def _in_space(db: Db, symbol: Symbol, space: int) -> bool | None:
    return symbol.definition.kind in ("type", *_MODULE_KINDS) if space == Space.TYPE else None


def _fits(db: Db, symbol: Symbol, use: Use) -> bool:
    return evident.fits_use(db, symbol, use) if use.kind == TYPE else symbol.definition.kind != "type"


def _meaning_of_use(db: Db, file: File, use: Use) -> Meaning:
    meaning = evident.meaning_of_use(db, file, use, _fits)
    if _is_an_attribute(use):
        return meaning
    found = [each for each in meaning if _kind(each) != "constant"]
    fitting = (each for each in found if (_kind(each) == "field") == (use.kind == READ and type(use.target) is Member))
    return tuple(fitting) or tuple(each for each in found if _kind(each) != "field") or UNSURE


def _could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    if _is_an_attribute(use) != (symbol.definition.kind == "constant"):
        return False
    return symbol.definition.kind != "field" or (isinstance(use.target, Member) and use.kind != CALL)


def _can_see(db: Db, symbol: Symbol, file: File) -> bool:
    """What a macro quotes is defined in the modules that use it."""
    return bool(symbol.definition.flags & Flag.LOCAL or not symbol.definition.flags & Flag.PRIVATE)


def _kind(referent: Referent) -> str:
    return referent.symbol.definition.kind if referent.symbol else ""


def _is_an_attribute(use: Use) -> bool:
    return isinstance(use.target, Name) and use.target.name.startswith("@")


PROFILE = replace(
    presets.DYNAMIC,
    clause_start=r"def\w* +",
    lookup=(_look_up,),
    refer=_refer,
    follow_import=_follow_import,
    star_member=_star_member,
    member=_member,
    owner=_owner,
    in_space=_in_space,
    meaning_of_use=_meaning_of_use,
    could_be=_could_be,
    can_see=_can_see,
)
