"""What PHP's names mean: namespaces and `use`, traits, and members that are kept apart by their sort."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import replace

from cidx.facts.expressions import Call, Expr, Keyword, Literal, Member, Name, Space, Special, Super
from cidx.facts.files import File
from cidx.facts.model import Flag, Import, Use
from cidx.languages.php.meaning import arrays, classes
from cidx.languages.php.vocabulary import (
    CALLABLE,
    CLASS_STRING,
    GLOBAL,
    IMPORTS_CONSTANT,
    IMPORTS_FUNCTION,
    NAMESPACE,
    NAMESPACES_APART,
    SHAPE,
    TRAITS,
)
from cidx.semantics import flowing, members, modules, presets
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.full_names import at_full_name, split_path
from cidx.semantics.opaque import OPAQUE
from cidx.semantics.profile import Path
from cidx.semantics.types import in_space
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    Callable,
    CallSite,
    Foreign,
    Library,
    Meaning,
    Namespace,
    Object,
    Symbol,
    Type,
    Value,
    defined_by,
    meaning_of,
    with_confidence,
)

_IMPORTED_SPACES = {IMPORTS_FUNCTION: Space.FUNCTION, IMPORTS_CONSTANT: Space.VALUE}


# Namespaces


def _namespaces(db: Db, file: File) -> list[Path]:
    """In a file with several, its definitions count for each."""
    return [split_path(each) for each in db.interface(file).package.split(NAMESPACES_APART)]


def _containers(db: Db, symbol: Symbol) -> Iterable[Path]:
    if symbol.definition.flags & GLOBAL:
        return ((),)
    return () if db.owner(symbol) else _namespaces(db, symbol.file)


def _defined(db: Db, file: File, path: Path, space: int) -> list[Symbol]:
    return [each for each in at_full_name(db, file, path) if in_space(db, each, space)]


def _at(db: Db, file: File, path: Path, space: int) -> Meaning:
    """A full name that the repository does not define is a library's."""
    return defined_by(_defined(db, file, path, space), "import") or meaning_of(Library("\\".join(path)))


def _follow_import(db: Db, file: File, entry: Import) -> Meaning:
    return _at(db, file, (*split_path(entry.module), entry.name), _IMPORTED_SPACES.get(entry.flags, Space.TYPE))


def _imported(db: Db, file: File, name: Name) -> Meaning:
    entries = db.interface(file).imports
    fitting = (each for each in entries if name.space in (Space.ANY, _IMPORTED_SPACES.get(each.flags, Space.TYPE)))
    return modules.imported_as(db, file, fitting, name.name)


def _in_namespace(db: Db, file: File, name: Name) -> Meaning:
    """A function or a constant falls back to the global namespace, and a class does not."""
    found = [each for path in _namespaces(db, file) for each in _defined(db, file, (*path, name.name), name.space)]
    if not found and name.space != Space.TYPE:
        found = _defined(db, file, (name.name,), name.space)
    return defined_by([each for each in found if each.file == file] or dict.fromkeys(found))


def _built_in(db: Db, file: File, name: Name) -> Meaning:
    """A bare word that is not spelled as a constant is more likely a member's name in broken code."""
    if name.name.startswith("$") or (name.space == Space.VALUE and not name.name.isupper()):
        return ()
    namespace = _namespaces(db, file)[0] if name.space == Space.TYPE else ()
    return meaning_of(Library("\\".join((*namespace, name.name))))


def _prefix(db: Db, file: File, expr: Special) -> Value:
    """The namespace that a prefix such as `\\Shop\\` or `Models\\` stands for."""
    written = expr.operands[0].text if isinstance(expr.operands[0], Literal) else ""
    path = split_path(written)
    if written.startswith("\\") or not path:
        return Namespace(path, file)
    own = _namespaces(db, file)[0]
    aliased = (each for each in db.interface(file).imports if each.alias == path[0] and not each.flags)
    imported = ((*split_path(each.module), each.name) for each in aliased)
    start = own if path[0] == "namespace" else next(imported, (*own, path[0]))
    return Namespace((*start, *path[1:]), file)


# Members


def _member(db: Db, receiver: Value, access: Access) -> Meaning | None:
    """A library's class may be a facade for one of ours."""
    if isinstance(receiver, Namespace):
        return _at(db, receiver.file, (*receiver.path, access.name), access.space)
    return UNSURE if isinstance(receiver, Library) else None


# Values


def _evaluate(db: Db, file: File, expr: Expr) -> Value | None:
    if type(expr) is Super:
        return classes.parent(db, file, expr.owner)
    return classes.undeclared(db, file, expr) if type(expr) is Member and expr.space != Space.TYPE else None


def _of_the_parent(db: Db, parent: Value, file: File, expr: Member) -> Meaning:
    """What no ancestor of ours has is a library's, since `parent::` goes through no facade."""
    found = db.member(parent, expr.name, expr.space, file)
    outside = [each for each in ancestry(db, parent) if not isinstance(each, Object)]
    is_theirs = outside and all(isinstance(each, Foreign) for each in outside)
    if is_theirs and all(each.value == UNKNOWN and not each.symbol for each in found):
        return members.missing(db, outside[0], Access(expr.name))
    return found


def _refer(db: Db, file: File, expr: Expr) -> Meaning | None:
    if isinstance(expr, Member) and isinstance(expr.of, Super):
        return tuple(replace(each, is_fixed=True) for each in _of_the_parent(db, db.value(file, expr.of), file, expr))
    if isinstance(expr, Member):  # a framework may let a method be read as a property
        return db.member(db.value(file, expr.of), expr.name, expr.space, file) or UNSURE
    if isinstance(expr, Special) and expr.name == CALLABLE:
        return with_confidence(db.meaning(file, expr.operands[0]), "convention")
    return _named_argument(db, file, expr) if isinstance(expr, Keyword) else None


def _named_argument(db: Db, file: File, expr: Keyword) -> Meaning:
    """A constructor's parameter may be a property."""
    call = db.unshared(file, expr.call)
    functions = db.signatures(db.value(file, call.callee)) if isinstance(call, Call) else []
    constructors = (
        each.symbol for each in functions if each.symbol and each.symbol.definition.flags & Flag.CONSTRUCTOR
    )
    promoted = (
        field
        for each in constructors
        for field in db.children(each.file, each.definition.parent, expr.name)
        if each.definition.line <= field.definition.line <= each.definition.end_line
    )
    return defined_by(promoted, "typed") or meaning_of(OPAQUE)


def _call(db: Db, callee: Value, site: CallSite) -> Value | None:
    if isinstance(callee, Library):
        return arrays.call(db, callee.name, site)
    return classes.result(db, callee, site) if isinstance(callee, Callable) else None


def _expected(db: Db, callee: Value, site: CallSite, position: int) -> Value | None:
    return arrays.expected(db, callee.name, site, position) if isinstance(callee, Library) else None


# Verdicts


def _could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    target = use.target.operands[0] if isinstance(use.target, Special) else use.target
    if not isinstance(target, Member):
        return not isinstance(target, Name) or target.name == symbol.name
    if target.name != symbol.name:  # only a name that is derived from the symbol's is worth a guess
        return target.name.replace("_", "").lower() in symbol.name.lower()
    is_member = symbol.definition.parent >= 0 or symbol.definition.kind == "field"
    return is_member and in_space(db, symbol, target.space)


PROFILE = replace(
    presets.EVIDENT,
    null_types=frozenset({"null", "void", "never", "false"}),
    top_types=frozenset({"mixed", "object"}),
    implicit_type_variables=True,
    call_operator="__invoke",
    members_anywhere=False,
    follow_import=_follow_import,
    lookup=(_imported, _in_namespace, _built_in),
    containers=_containers,
    specials={
        NAMESPACE: _prefix,
        TRAITS: classes.traits,
        SHAPE: arrays.shape,
        CLASS_STRING: lambda db, file, expr: Type(Type(db.typed(file, expr.operands[0]))),
    },
    evaluate=_evaluate,
    refer=_refer,
    definition=flowing.definition,
    parameter=classes.parameter,
    instance_of=lambda db, kind: kind if isinstance(kind, arrays.Shaped) else None,
    bases=classes.bases,
    own_members=classes.own_members,
    fits=lambda db, member, wanted: member.definition.kind == wanted.definition.kind,
    receiver_steps=(members.inherited, classes.mixed_in, members.unknown),
    member=_member,
    call=_call,
    expected=_expected,
    element=arrays.element,
    index=arrays.index,
    could_be=_could_be,
    spellings=classes.spellings,
)
