"""Django's test runner: `manage.py test`, or the `runtests.py` of a reusable application."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence

from cidx.facts.files import File
from cidx.frameworks.unittest import runner as unittest
from cidx.semantics.db import Db
from cidx.semantics.runners import Case, Command, Runner, by_folder, files_above
from cidx.semantics.values import Symbol

_SETTINGS_MODULE = re.compile(rb"""DJANGO_SETTINGS_MODULE["'][\s,\]=]+["']([\w.]+)""")


def _script(db: Db, file: File) -> File | None:
    def find() -> File | None:
        scripts = files_above(db, file, "manage.py", "runtests.py")
        return next((each for each in scripts if b"django" in db.store.text(each)), None)

    return db.store.shared((__name__, posixpath.dirname(file.path)), find)


def _claims(db: Db, file: File) -> bool:
    return unittest.is_test_file(db, file) and _script(db, file) is not None


def _prepares(db: Db, symbol: Symbol) -> list[Symbol]:
    """The settings module is loaded for every test."""
    script = _script(db, symbol.file) if symbol.index == -1 else None
    named = script and _SETTINGS_MODULE.search(db.store.text(script))
    if not script or not named:
        return []
    folder = posixpath.dirname(script.path)
    module = posixpath.join(folder, named[1].decode().replace(".", "/"))
    if symbol.file.path != f"{module}.py" and posixpath.dirname(symbol.file.path) != module:
        return []
    files = (db.store.by_path[path] for path in db.store.layout.under(folder))
    return [db.symbol(each, -1) for each in files if unittest.is_test_file(db, each)]


def _commands(db: Db, chosen: Sequence[Case]) -> Iterator[Command]:
    for script, group in by_folder(chosen, lambda file: found.path if (found := _script(db, file)) else "").items():
        folder, name = posixpath.split(script)
        start = ("python", name, "test") if name == "manage.py" else ("python", name)
        yield Command((*start, *(unittest.label(folder, each) for each in group)), folder)


RUNNER = Runner(
    name="django", claims=_claims, precedence=1, cases=unittest.cases, commands=_commands, prepares=_prepares
)
