"""RSpec's examples, which it names by their lines."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence

from cidx.facts.files import File
from cidx.semantics.db import Db
from cidx.semantics.runners import Case, Command, Runner, by_folder, folder_with, inside
from cidx.semantics.titled import titled_tests
from cidx.semantics.values import Symbol

_GROUPS = ("describe", "context", "feature", "shared_examples", "shared_examples_for")
_TESTS = ("it", "its", "specify", "example", "scenario", "it_behaves_like", "include_examples")
_HELPERS = ("spec_helper.rb", "rails_helper.rb")


def _claims(db: Db, file: File) -> bool:
    return file.path.endswith("_spec.rb")


def _cases(db: Db, file: File, suite: Symbol | None) -> Iterator[Case]:
    for each in titled_tests(db, file, _GROUPS, _TESTS) if suite is None else ():
        yield Case(file, f"{file.path}:{each.span[0]}", each.titles, each.span[0], each.span, None, each.groups)


def _prepares(db: Db, symbol: Symbol) -> list[Symbol]:
    folder, name = posixpath.split(symbol.file.path)
    below = db.store.layout.under(folder) if symbol.index == -1 and name in _HELPERS else ()
    return [db.symbol(file, -1) for path in below if _claims(db, file := db.store.by_path[path])]


def bundled(db: Db, folder: str, *words: str) -> tuple[str, ...]:
    return ("bundle", "exec", *words) if posixpath.join(folder, "Gemfile") in db.store.by_path else words


def _commands(db: Db, chosen: Sequence[Case]) -> Iterator[Command]:
    for folder, group in by_folder(chosen, lambda file: folder_with(db, file, ".rspec", "Gemfile")).items():
        lines: dict[str, list[str]] = {}
        for case in group:
            lines.setdefault(inside(folder, case.file.path), []).append(str(case.line))
        yield Command(bundled(db, folder, "rspec", *(":".join((path, *each)) for path, each in lines.items())), folder)


RUNNER = Runner(
    name="rspec", claims=_claims, cases=_cases, commands=_commands, prepares=_prepares, settings=(".rspec",)
)
