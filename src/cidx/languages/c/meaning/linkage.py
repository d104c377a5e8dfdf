"""How C finds a name: in its own file, then in what it includes, then as the one external definition.

C++ does the same under each namespace.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from cidx.facts.expressions import Name, Space
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Flag
from cidx.languages.c.meaning.includes import includes_of
from cidx.languages.c.words import HEADS_A_FUNCTION, MACRO_MADE
from cidx.semantics import full_names
from cidx.semantics.db import Db
from cidx.semantics.profile import Path
from cidx.semantics.types import in_space
from cidx.semantics.values import Meaning, Symbol, defined_by, symbols_in

_UNITS = (".c", ".cc", ".cpp", ".cxx", ".c++", ".C", ".cu")
_LINKED_KINDS = frozenset({"function", "variable"})
_STANDING_IN = _LINKED_KINDS | {"macro"}


def is_header(file: File) -> bool:
    return not file.path.endswith(_UNITS)


def is_declaration(symbol: Symbol) -> bool:
    return bool(symbol.definition.flags & Flag.DECLARATION)


def is_external(symbol: Symbol) -> bool:
    return symbol.definition.kind in _LINKED_KINDS and not full_names.is_private(symbol)


# Where a definition is found


def containers(db: Db, symbol: Symbol) -> Iterable[Path]:
    """Only fields belong to a struct: the enums, enumerators and structs inside it are at file scope."""
    definition = symbol.definition
    if definition.flags & MACRO_MADE and definition.kind == "function":
        makers = (each for maker in db.shape(symbol).decorators for each in symbols_in(db.meaning(symbol.file, maker)))
        return ((),) if any(each.definition.flags & HEADS_A_FUNCTION for each in makers) else ()
    return () if definition.kind == "field" else ((),)


def _paths_of(db: Db, symbol: Symbol) -> Iterable[Path]:
    """A language that does not say, such as Objective-C, takes no part in linking."""
    home = db.of(symbol.file)
    return home.profile.containers(home, symbol) or ()


def _defined_in(db: Db, files: Iterable[File], path: Path, name: str, space: int = Space.ANY) -> list[Symbol]:
    named = (each for file in files for each in db.named(file, name))
    return [
        each
        for each in named
        if not each.definition.flags & (Flag.LOCAL | Flag.CONSTRUCTOR)
        and path in _paths_of(db, each)
        and in_space(db, each, space)
    ]


def _everywhere(db: Db, like: File, path: Path, name: str) -> list[Symbol]:
    """The definitions of a full name that a file other than their own could use."""
    return db.memo.get(("c", like.store, path, name), [], _find_everywhere, db, like, path, name)


def _find_everywhere(db: Db, like: File, path: Path, name: str) -> list[Symbol]:
    files = (file for file in db.store.defining(name) if db.family(file) == db.family(like))
    return [
        each
        for each in _defined_in(db, files, path, name)
        if is_header(each.file) or is_external(each) or each.definition.kind == "module"
    ]


def _definers(db: Db, name: str) -> frozenset[int]:
    return frozenset(file.id for file in db.store.defining(name))


# Look-up


def file_scope(db: Db, file: File, name: Name) -> Meaning:
    """`struct stat` and the function `stat` do not meet."""
    return find(db, file, (), name.name, name.space)


def find(db: Db, file: File, path: Path, name: str, space: int = Space.ANY) -> Meaning:
    definers = db.memo.get(("c definers", file.store, name), frozenset[int](), _definers, db, name)
    if not definers:
        return ()
    own = _defined_in(db, [file], path, name, space) if file.id in definers else []
    if _settles(own, space):
        return defined_by(own)
    direct = [each for each in includes_of(db).direct(file) if each.id in definers]
    included = _defined_in(db, direct, path, name, space)
    if _settles(included, space):
        return defined_by(included, "import")
    found = [each for each in _everywhere(db, file, path, name) if in_space(db, each, space)]
    return _choose(db, file, own + included, found) or defined_by(own) or defined_by(included, "import")


def _settles(found: list[Symbol], space: int) -> bool:
    """Whether there is no need to look further. A struct does not hide a function of its name."""
    if any(is_external(each) and is_declaration(each) and is_header(each.file) for each in found):
        return False  # what stands beside a prototype is only a stub
    return any(
        not is_declaration(each) and (space == Space.TYPE or each.definition.kind not in TYPE_KINDS) for each in found
    )


def _choose(db: Db, file: File, near: list[Symbol], found: list[Symbol]) -> Meaning:
    """Among the definitions in other files: what it declares, what it includes, or whatever may be linked."""
    linked = [each for each in found if is_external(each)]
    headers = [each for each in found if not is_external(each)]
    if any(map(is_external, near)):
        return defined_by((*linked, *(each for each in near if not is_external(each))), "import")
    if any(not is_declaration(each) for each in near):
        return defined_by([each for each in near if each.file == file]) + defined_by(
            [each for each in near if each.file != file] + linked, "import"
        )
    if all(each.definition.kind == "module" for each in headers):  # a namespace is one, wherever it is opened
        return defined_by(found, "import")
    reach = includes_of(db).reach(file)
    if file.role != "vendored":  # a bundled library's headers count only where they are seen to be included
        headers = [each for each in headers if each.file.role != "vendored" or each.file.id in reach.ids]
        found = [each for each in found if each in headers or each in linked]
    if seen := [each for each in headers if each.file.id in reach.ids and not is_declaration(each)]:
        is_declared = not reach.is_complete or any(each.file.id in reach.ids for each in linked)
        return defined_by(seen + linked * is_declared, "import")
    if near or not reach.is_complete or is_header(file) or any(each.file.id in reach.ids for each in headers):
        return defined_by(found, "import")
    return defined_by(linked, "import") or defined_by(headers, "name-only")


# Identity


def in_several_files(db: Db, bodies: list[Symbol]) -> bool:
    return len({each.file.id for each in bodies}) > 1


def declarations(
    db: Db, symbol: Symbol, are_rivals: Callable[[Db, list[Symbol]], bool] = in_several_files
) -> tuple[Symbol, ...]:
    """Prototypes join the definition, and so do the stubs and macros that stand in for it beside them.

    Definitions of one full name that are rivals belong to different programs or platforms, and each is a symbol.
    """
    is_type, name = symbol.definition.kind in TYPE_KINDS, symbol.name
    kinds, path = TYPE_KINDS if is_type else _STANDING_IN, next(iter(_paths_of(db, symbol)), ())

    def within(file: File) -> list[Symbol]:
        return [each for each in _defined_in(db, [file], path, name) if each.definition.kind in kinds]

    own = within(symbol.file)
    if symbol not in own:
        return full_names.declarations(db, symbol)
    if is_type:
        alike = own + [each for each in _everywhere(db, symbol.file, path, name) if each.definition.kind in kinds]
    elif any(map(is_external, own)) and (is_header(symbol.file) or not any(map(full_names.is_private, own))):
        alike = list(filter(is_external, _everywhere(db, symbol.file, path, name)))
    else:
        return tuple(own)
    bodies = [each for each in alike if not is_declaration(each)]
    if are_rivals(db, bodies):
        defining = {each.file for each in bodies}
        alike = [each for each in alike if each.file not in defining]
    return tuple(each for file in dict.fromkeys((symbol.file, *(each.file for each in alike))) for each in within(file))


def can_see(db: Db, symbol: Symbol, file: File) -> bool:
    """What a `.c` file keeps to itself can still be used by a file that it includes, or that includes it."""
    if is_header(symbol.file) or is_external(symbol) or full_names.is_namespace(db, symbol):
        return True
    for each in filter(None, (symbol, db.owner(symbol))):
        if any(is_header(same.file) for same in db.declarations(each)):
            return True
    if symbol.definition.owner and not symbol.definition.flags & MACRO_MADE:
        return True
    if symbol.definition.kind == "macro" and is_header(file):
        return True  # it may configure a header that is included through others
    includes = includes_of(db)
    return includes.names(symbol.file, file) or includes.names(file, symbol.file)
