"""What a test framework says of its tests. `frameworks/<name>/runner` has one `Runner` as `RUNNER`."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase

from msgspec import Struct

from cidx.facts.expressions import Both, Call, Expr, Instance, Member, Name
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS
from cidx.semantics.db import Db
from cidx.semantics.ecosystems import folders_above
from cidx.semantics.ownership import members_of
from cidx.semantics.values import Object, Symbol

Span = tuple[int, int]


class Case(Struct, frozen=True, cache_hash=True):
    """One test, as its runner collects it."""

    file: File  # from which it is collected
    id: str
    names: tuple[str, ...]  # those of the classes or groups around it, and then its own
    line: int
    span: Span
    body: Symbol | None = None  # the definition that runs, perhaps an inherited one; None for a block with a title
    groups: tuple[Span, ...] = ()  # the blocks around it, outermost first. Their own code runs for each test in them


class Command(Struct, frozen=True):
    """Words, not yet quoted."""

    words: tuple[str, ...]
    folder: str = ""  # in which it must run


class Runner(Struct, frozen=True, kw_only=True):
    name: str
    # Whether it collects from a file. Any file of its families is asked, and the claim of lowest precedence wins.
    claims: Callable[[Db, File], bool]
    precedence: int = 0
    # The tests that one class runs, inherited ones included; or for None, those of the file that are in no class.
    cases: Callable[[Db, File, Symbol | None], Iterable[Case]]
    # As few commands as run these tests.
    commands: Callable[[Db, Sequence[Case]], Iterable[Command]]
    # These two are asked of a function in any file, since a base class need not be in one that is claimed.
    is_test: Callable[[Db, Symbol], bool] = lambda db, symbol: False
    # If it runs around tests unasked: the classes, or the files as modules, whose tests those are.
    prepares: Callable[[Db, Symbol], Iterable[Symbol]] = lambda db, symbol: ()
    # The names of the settings files that bear on each of its tests below them, as globs.
    settings: tuple[str, ...] = ()


def case_of(db: Db, suite: Symbol | None, body: Symbol, test_id: str) -> Case:
    """A function as a test. One that is inherited from another file stands at the class that runs it."""
    place = body if suite is None or suite.file == body.file else suite
    names = (*db.qualified(suite).split("."), body.name) if suite else tuple(db.qualified(body).split("."))
    span = place.definition.start_line, place.definition.end_line
    return Case(place.file, test_id, names, place.definition.line, span, body)


def methods_run_by(db: Db, suite: Symbol, is_test: Callable[[Db, Symbol], bool]) -> list[Symbol]:
    """A class's tests, with the inherited ones that it does not replace."""
    found: dict[str, Symbol] = {}
    for holder in (suite, *(each.symbol for each in db.lineage(suite) if isinstance(each, Object))):
        for member in members_of(db, holder):
            found.setdefault(member.name, member)
    return [each for each in found.values() if each.definition.kind in (*CALLABLE_KINDS, "test") and is_test(db, each)]


def functions_in(db: Db, file: File) -> list[Symbol]:
    """Those that are not members."""
    definitions = enumerate(db.outline(file).definitions)
    return [Symbol(file, index, each) for index, each in definitions if each.kind == "function"]


def marks_of(db: Db, symbol: Symbol) -> set[str]:
    """The last name of each of a definition's annotations, attributes or decorators."""

    def names(expr: Expr | None) -> Iterator[str]:
        match expr := db.unshared(symbol.file, expr):
            case Name(name=name) | Member(name=name):
                yield name
            case Call(callee=inner) | Instance(type=inner):
                yield from names(inner)
            case Both():
                yield from (name for part in expr.parts for name in names(part))

    return {name for each in db.shape(symbol).decorators for name in names(each)}


def files_above(db: Db, file: File, *globs: str) -> Iterator[File]:
    """The files of these names in a file's folder and in those around it, the nearest first."""
    store = db.store
    for folder in folders_above(file.path):
        for glob in globs:
            if "*" in glob:
                paths = (each for each in store.layout.by_folder.get(folder, ()) if fnmatchcase(each, f"*{glob}"))
                yield from (store.by_path[each] for each in paths)
            elif found := store.by_path.get(posixpath.join(folder, glob)):
                yield found


def folder_with(db: Db, file: File, *globs: str) -> str | None:
    """The nearest folder around a file that has a file of one of these names."""
    return next((posixpath.dirname(each.path) for each in files_above(db, file, *globs)), None)


def inside(folder: str, path: str) -> str:
    """A path as a command in a folder around it takes it, so that it is never read as an option."""
    relative = path[len(folder) + 1 :] if folder else path
    return f"./{relative}" if relative.startswith(("-", "@")) else relative


def by_folder(cases: Iterable[Case], folder_of: Callable[[File], str | None]) -> dict[str, list[Case]]:
    found: dict[str, list[Case]] = {}
    for case in cases:
        found.setdefault(folder_of(case.file) or "", []).append(case)
    return found
