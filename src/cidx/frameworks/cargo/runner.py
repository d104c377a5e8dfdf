"""What `cargo test` runs, in source files and in `tests`."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence

from cidx.facts.files import File
from cidx.languages.rust.meaning import crates, manifests
from cidx.semantics.db import Db
from cidx.semantics.runners import (
    Case,
    Command,
    Runner,
    by_folder,
    case_of,
    folder_with,
    functions_in,
    inside,
    marks_of,
)
from cidx.semantics.titled import titled_tests
from cidx.semantics.values import Symbol

_PARAMETRISED = frozenset({"rstest", "test_case"})  # each case is a test of its own, below the function's name
_MARKS = frozenset({"test", "quickcheck", "wasm_bindgen_test", *_PARAMETRISED})
_STARTS_A_PROGRAM = re.compile(rb"cargo_bin|CARGO_BIN_EXE_|current_exe")
_MACRO = re.compile(r"\s*(\w*test\w*)!\s*[({]\s*([a-z_]\w*)\s*,")


def _claims(db: Db, file: File) -> bool:
    return file.role == "test" or not _MARKS.isdisjoint(db.body(file).names)


def _module_path(db: Db, file: File) -> list[str]:
    path: list[str] = []
    seen = {file}
    while (parent := crates.parent_module(db, file)[0]) and parent not in seen:
        declared = crates.declaration(db, file)
        stem = posixpath.basename(file.path.removesuffix("/mod.rs")).removesuffix(".rs")
        path[:0] = db.qualified(declared).split(".") if declared else [stem]
        seen.add(file := parent)
    return path


def _cases(db: Db, file: File, suite: Symbol | None) -> Iterator[Case]:
    if suite is not None:
        return
    path = _module_path(db, file)
    for each in functions_in(db, file):
        if marks_of(db, each) & _MARKS:
            yield case_of(db, None, each, "::".join((*path, *db.qualified(each).split("."))))
    macros = [name for name in db.body(file).names if "test" in name and name not in _MARKS]
    for block in titled_tests(db, file, (), macros) if file.role == "test" else ():
        if found := _MACRO.match(db.store.lines(file)[block.span[0] - 1]):
            inline = db.outline(file).qualified(db.outline(file).enclosing(block.span[0]))
            names = (*filter(None, inline.split(".")), found[2])
            yield Case(file, "::".join((*path, *names)), names, block.span[0], block.span)


def _prepares(db: Db, symbol: Symbol) -> list[Symbol]:
    """Integration tests may start the package's program."""
    is_main = symbol.name == "main" and symbol.definition.parent < 0 and symbol.file.role == "source"
    package = folder_with(db, symbol.file, "Cargo.toml") if is_main and "src/" in symbol.file.path else None
    if package is None:
        return []
    paths = db.store.layout.under(posixpath.join(package, "tests"))
    tests = [file for path in paths if (file := db.store.by_path[path]).language == symbol.file.language]
    starting = [each for each in tests if _STARTS_A_PROGRAM.search(db.store.text(each))]
    has_helper = any(_MARKS.isdisjoint(db.body(each).names) for each in starting)
    return [db.symbol(each, -1) for each in (tests if has_helper else starting)]


def _target(db: Db, file: File, package: str) -> tuple[str, ...]:
    root = crates.crate_root(db, file)
    own = next(manifests.around(db.store, file), None)
    if root is None or own is None:
        return ("--tests",)
    if root.path == own.library_root:
        return ("--lib",)
    kind, *rest = inside(package, root.path).removesuffix(".rs").removesuffix("/main").split("/")
    if kind == "src":
        return ("--bins",)
    if root.path in own.roots or len(rest) != 1 or kind not in ("tests", "examples"):
        return ("--tests",)
    return (f"--{kind[:-1]}={rest[0]}",)


def _commands(db: Db, chosen: Sequence[Case]) -> Iterator[Command]:
    for package, group in by_folder(chosen, lambda file: folder_with(db, file, "Cargo.toml")).items():
        manifest = (f"--manifest-path={package}/Cargo.toml",) if package else ()
        targets = dict.fromkeys(word for each in group for word in _target(db, each.file, package))
        is_exact = all(each.body and not marks_of(db, each.body) & _PARAMETRISED for each in group)
        names = dict.fromkeys(each.id for each in group)
        yield Command(("cargo", "test", *manifest, *targets, "--", *(("--exact",) if is_exact else ()), *names))


RUNNER = Runner(
    name="cargo test", claims=_claims, cases=_cases, commands=_commands, prepares=_prepares, settings=("Cargo.toml",)
)
