"""What PHP's names mean: namespaces and `use`, traits, and members that are kept apart by their sort."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import replace

from cidx.facts.expressions import Expr, Keyword, Literal, Member, Name, Space, Special, Super, This
from cidx.facts.files import File
from cidx.facts.model import Import, Use
from cidx.languages.php.vocabulary import (
    ARRAY,
    GLOBAL,
    IMPORTS_CONSTANT,
    IMPORTS_FUNCTION,
    NAMESPACE,
    NAMESPACES_APART,
    TRAIT,
)
from cidx.semantics import ancestry, flowing, modules, ownership, presets
from cidx.semantics.db import Db
from cidx.semantics.full_names import at_full_name, split_path
from cidx.semantics.opaque import OPAQUE
from cidx.semantics.profile import Path
from cidx.semantics.types import in_space
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    Library,
    Meaning,
    Namespace,
    Object,
    Symbol,
    Value,
    defined_by,
    meaning_of,
)

_IMPORTED_SPACES = {IMPORTS_FUNCTION: Space.FUNCTION, IMPORTS_CONSTANT: Space.VALUE}
_TRAITS, _PARENT, _INTERFACES = range(3)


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
    if name.space == Space.VALUE and not name.name.isupper():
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


def _precedence(base: Value) -> int:
    if not isinstance(base, Object):
        return _PARENT
    definition = base.symbol.definition
    return _INTERFACES if definition.kind == "interface" else _TRAITS if definition.flags & TRAIT else _PARENT


def _bases(db: Db, symbol: Symbol) -> tuple[Value, ...]:
    return tuple(sorted(ancestry.written_bases(db, symbol), key=_precedence))


def _evaluate(db: Db, file: File, expr: Expr) -> Value | None:
    """`parent` passes over the class's own traits."""
    if type(expr) is not Super:
        return None
    this = db.value(file, This(expr.owner))
    bases = db.bases(this.symbol) if isinstance(this, Object) else ()
    return next((each for each in bases if _precedence(each) == _PARENT), UNKNOWN)


def _refer(db: Db, file: File, expr: Expr) -> Meaning | None:
    if isinstance(expr, Member) and isinstance(expr.of, Super):
        found = db.member(db.value(file, expr.of), expr.name, expr.space, file)
        return tuple(replace(each, is_fixed=True) for each in found)
    return meaning_of(OPAQUE) if isinstance(expr, Keyword) else None


def _element(db: Db, container: Value) -> Value | None:
    """`foreach` gives an array's values."""
    array = ancestry.as_foreign(db, container, db.profile.mapping_types)
    return array.arguments[-1] if array else None


# Verdicts


def _could_be(db: Db, symbol: Symbol, file: File, use: Use) -> bool:
    if not isinstance(use.target, Member):
        return True
    return symbol.definition.parent >= 0 and in_space(db, symbol, use.target.space)


PROFILE = replace(
    presets.EVIDENT,
    null_types=frozenset({"null", "void", "never", "false"}),
    top_types=frozenset({"mixed", "object"}),
    mapping_types=frozenset({ARRAY}),
    call_operator="__invoke",
    members_anywhere=False,
    follow_import=_follow_import,
    lookup=(_imported, _in_namespace, _built_in),
    containers=_containers,
    specials={NAMESPACE: _prefix},
    evaluate=_evaluate,
    refer=_refer,
    definition=flowing.definition,
    call=flowing.call,
    bases=_bases,
    fits=lambda db, member, wanted: member.definition.kind == wanted.definition.kind,
    member=_member,
    element=_element,
    could_be=_could_be,
    spellings=ownership.constructed_name,
)
