"""What Scala's names mean. A class and its companion object are one symbol, each with members of its own."""

from __future__ import annotations

from functools import partial

from msgspec.structs import replace

from cidx.facts.expressions import Call, Expr, Keyword, Member, Name, Special
from cidx.facts.files import File
from cidx.facts.model import CALL, READ, TYPE_KINDS, Import, Use
from cidx.languages.scala.vocabulary import CASE, EXTRACTED, OBJECT
from cidx.semantics import evident, full_names, members, ownership, presets
from cidx.semantics.catalog import Catalog
from cidx.semantics.db import Db
from cidx.semantics.full_names import split_path
from cidx.semantics.profile import Path
from cidx.semantics.referents import merged, value_of_referent
from cidx.semantics.signatures import function_taking
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    CallSite,
    Foreign,
    Library,
    Meaning,
    Namespace,
    Object,
    Referent,
    Symbol,
    Type,
    Value,
    defined_by,
    nth,
    symbols_in,
    with_confidence,
)

_STANDARD = Catalog("scala", "cidx.languages.scala.meaning", "scala.txt")
_UNWRAPPING = {"Some": ("Option", 0), "Success": ("Try", 0), "Left": ("Either", 0), "Right": ("Either", 1)}

# Packages and imports


def _packages(db: Db, file: File) -> list[Path]:
    """The file's own, and then those around it."""
    path = split_path(db.interface(file).package)
    return [path[:count] for count in range(len(path), 0, -1)]


def _in_enclosing_packages(db: Db, file: File, name: Name) -> Meaning:
    """Chained package clauses open the enclosing packages, and a package object may inherit members."""
    for package in _packages(db, file):
        found = db.member(full_names.walk(db, Namespace((), file), package), name.name)
        if any(each.symbol for each in found):
            return with_confidence(found, "exact")
    return ()


def _follow_import(db: Db, file: File, entry: Import) -> Meaning:
    """A short path may start at a local value, which is unknown."""
    found = _imported(db, file, entry.module, entry.name)
    return found or (full_names.import_or_library(db, file, entry) if "." in entry.module else UNSURE)


def _star_member(db: Db, file: File, entry: Import, name: str) -> Meaning:
    return _imported(db, file, entry.module, name) if full_names.by_container(db, file, name) else ()


def _imported(db: Db, file: File, module: str, name: str) -> Meaning:
    holders = db.memo.get(("starts", file, module), tuple[Value, ...](), _holders, db, file, split_path(module))
    found = (tuple(each for each in db.member(holder, name) if each.symbol) for holder in holders)
    return with_confidence(next(filter(None, found), ()), "import")


def _holders(db: Db, file: File, path: Path) -> tuple[Value, ...]:
    """What an import's path may lead to, since it can start at anything that is in scope."""
    imports = db.interface(file).imports
    paths = (
        *((*split_path(each.module), each.name, *path[1:]) for each in imports if (each.alias,) == path[:1]),
        *((*package, *path) for package in _packages(db, file)),
        path,
        *((*split_path(each.module), *path) for each in imports if each.name == "*"),
    )
    return tuple(dict.fromkeys(full_names.walk(db, Namespace((), file), each) for each in paths))


# Classes and their companions


def _is_an_object(symbol: Symbol) -> bool:
    return symbol.file.language == "scala" and bool(symbol.definition.flags & OBJECT)


def _merge(db: Db, meaning: Meaning) -> Value | None:
    types = (each for each in meaning if each.symbol and each.symbol.definition.kind in TYPE_KINDS)
    classes = tuple(each for each in types if each.symbol and not _is_an_object(each.symbol))
    return merged(db, classes) if classes else None


def _member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    if not isinstance(receiver, Type) or not isinstance(receiver.instance, Object):
        return presets.extensible_member(db, receiver, access)
    symbol = receiver.instance.symbol
    if symbol.definition.kind == "module":  # a package object
        inherited = tuple(each for each in members.plain_member(db, receiver, access) if each.symbol)
        return inherited or members.on(db, Namespace(full_names.full_name(db, symbol), symbol.file), access)
    companion = next(filter(_is_an_object, db.declarations(symbol)), None)
    found = members.on(db, Object(companion), access) if companion else ()
    return found if found and (symbol.definition.kind != "enum" or symbols_in(found)) else None


def _call(db: Db, callee: Value, site: CallSite) -> Value | None:
    """An object's `apply` may return anything."""
    made = callee.instance if isinstance(callee, Type) else None
    return UNKNOWN if isinstance(made, Object) and _is_an_object(made.symbol) else None


def _declarations(db: Db, symbol: Symbol) -> tuple[Symbol, ...]:
    if symbol.definition.kind not in TYPE_KINDS:
        return full_names.declarations(db, symbol)
    namesakes = db.children(symbol.file, symbol.definition.parent, symbol.name)
    return tuple(each for each in namesakes if each.definition.kind in TYPE_KINDS)


def _own_members(db: Db, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
    found = ownership.plain_own_members(db, symbol, name)
    return tuple(each for each in found if each.definition.owner or each.definition.parent == symbol.index)


def _bases(db: Db, symbol: Symbol) -> tuple[Value, ...]:
    """The last trait to be mixed in is searched first."""
    return tuple(db.typed(symbol.file, base) for base in reversed(db.shape(symbol).bases))


def _fits(db: Db, symbol: Symbol, use: Use) -> bool:
    """An alias may share its name with an object."""
    is_alias = symbol.definition.kind == "type" and use.kind in (READ, CALL)
    return not is_alias and evident.fits_call_or_write(db, symbol, use)


def _is_a_case_class(symbol: Symbol) -> bool:
    return symbol.file.language == "scala" and symbol.definition.flags & (CASE | OBJECT) == CASE


def _refer(db: Db, file: File, expr: Expr) -> Meaning | None:
    """A named argument of a class, or of a case class's `copy`, names a field. Any other names a parameter."""
    call = db.unshared(file, expr.call) if isinstance(expr, Keyword) else None
    if not isinstance(expr, Keyword) or not isinstance(call, Call):
        return None
    callee = db.value(file, call.callee)
    made = callee.instance if isinstance(callee, Type) else None
    if isinstance(call.callee, Member) and call.callee.name == "copy":
        made = db.value(file, call.callee.of)
    own = db.own_members(made.symbol, expr.name) if isinstance(made, Object) else ()
    return defined_by((each for each in own if each.definition.kind == "field"), "typed") or None


def _could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    if isinstance(use.target, Keyword):
        return symbol.definition.kind == "field"
    return evident.could_be_in_a_path(db, symbol, file, use)


def _copy(db: Db, receiver: Value, access: Access) -> Meaning:
    if access.name != "copy" or not isinstance(receiver, Object) or not _is_a_case_class(receiver.symbol):
        return ()
    file, line = receiver.symbol.file, receiver.symbol.definition.line
    return (Referent(value=function_taking(file, giving=receiver), declared_at=(file, line)),)


def _extracted(db: Db, file: File, expr: Special) -> Value:
    """What a pattern takes out of a value, as a tuple."""
    written, given = expr.operands
    made, held = db.typed(file, written), db.value(file, given)
    if isinstance(made, Object) and _is_a_case_class(made.symbol):
        whole = held if isinstance(held, Object) and held.symbol == made.symbol else made
        fields = (each for each in ownership.members_of(db, made.symbol) if each.definition.kind == "field")
        parts = (value_of_referent(db, Referent(each, None, "typed", whole, whole)) for each in fields)
        return Foreign("Tuple", tuple(parts))
    if isinstance(written, Name) and written.name in _UNWRAPPING and not isinstance(made, Object):
        holder, position = _UNWRAPPING[written.name]
        return Foreign("Tuple", (nth(_STANDARD.arguments(db, held, holder), position),))
    return UNKNOWN


def _element(db: Db, container: Value) -> Value:
    return nth(_STANDARD.arguments(db, container, "Holder"), 0)


def _imported_type(db: Db, generic: Value, arguments: tuple[Value, ...]) -> Value | None:
    """A listed type goes by its simple name, however it was imported."""
    name = generic.name.rpartition(".")[2] if isinstance(generic, Library) and generic.name.startswith("scala.") else ""
    return Type(Foreign(name, arguments)) if name in _STANDARD.types else None


PROFILE = replace(
    presets.PACKAGED,
    null_types=frozenset({"null"}),
    string_type="String",
    unsolved_is_unknown=True,
    lookup=(*presets.PACKAGED.lookup[:-1], _in_enclosing_packages, _STANDARD.names, full_names.as_namespace),
    receiver_steps=(members.inherited, _copy, _STANDARD.step, members.unknown),
    tuple_types=frozenset({"Tuple"}),
    like_parts=_STANDARD.like_parts,
    element=_element,
    apply=_imported_type,
    specials={EXTRACTED: _extracted},
    refer=_refer,
    could_be=_could_be,
    follow_import=_follow_import,
    star_member=_star_member,
    merge=_merge,
    member=_member,
    call=_call,
    declarations=_declarations,
    own_members=_own_members,
    bases=_bases,
    meaning_of_use=partial(evident.meaning_of_use, fits=_fits),
)
