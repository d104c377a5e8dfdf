"""Jest, Vitest, Mocha, Playwright, Bun and `node:test`. An import tells them apart, or else the nearest manifest."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cidx.facts.files import File
from cidx.semantics.db import Db
from cidx.semantics.runners import Case, Command, Runner, files_above, folder_with, inside
from cidx.semantics.titled import title_pattern, titled_tests
from cidx.semantics.values import Symbol

_GROUPS, _TESTS = ("describe", "suite", "context", "fdescribe"), ("it", "test", "specify", "fit")
_SETTINGS = ("jest.config.*", "vitest.config.*", "vite.config.*", ".mocharc.*", "playwright.config.*")
_SET_UP = re.compile(r"(?:setupFiles(?:AfterEnv)?|globalSetup)\W{1,3}\s*(\[[^\]]*\]|\S+)")


class _Tool(NamedTuple):
    module: str  # that its tests may import
    words: tuple[str, ...]
    option: str  # which takes a pattern for the names
    joint: str = " "  # between the titles of a name, as a pattern


_TOOLS = {
    "vitest": _Tool("vitest", ("npx", "vitest", "run"), "-t", "[ >]+"),
    "jest": _Tool("@jest/globals", ("npx", "jest", "--runTestsByPath"), "-t"),
    "mocha": _Tool("mocha", ("npx", "mocha"), "--grep"),
    "playwright test": _Tool("@playwright/test", ("npx", "playwright", "test"), "--grep"),
    "bun test": _Tool("bun:test", ("bun", "test"), "-t", "[ >]+"),
    "node --test": _Tool("node:test", ("node", "--test"), ""),
}


def _tool(db: Db, file: File) -> _Tool | None:
    imported = {each.module for each in db.interface(file).imports}
    if own := next((each for each in _TOOLS.values() if each.module in imported), None):
        return own
    for manifest in files_above(db, file, *_SETTINGS[:2], "package.json"):
        text = f"{posixpath.basename(manifest.path)} {db.store.text(manifest).decode(errors='replace')}"
        script = re.search(r'"test"\s*:\s*"((?:\\.|[^"\\])*)"', text)
        for place in (script[1] if script else "", text):
            if found := next((name for name in _TOOLS if re.search(rf"(?<![\w/-]){name}(?![\w/-])", place)), None):
                return _TOOLS[found]
    return None


def _claims(db: Db, file: File) -> bool:
    return file.role == "test" and any(each in db.body(file).names for each in _TESTS)


def _cases(db: Db, file: File, suite: Symbol | None) -> Iterator[Case]:
    for each in titled_tests(db, file, _GROUPS, _TESTS) if suite is None else ():
        yield Case(file, " > ".join((file.path, *each.titles)), each.titles, each.span[0], each.span, None, each.groups)


def _prepares(db: Db, symbol: Symbol) -> list[Symbol]:
    """A file that the settings load before every test file."""
    stem = posixpath.splitext(posixpath.basename(symbol.file.path))[0]
    for settings in files_above(db, symbol.file, *_SETTINGS, "package.json") if symbol.index == -1 else ():
        listed = " ".join(_SET_UP.findall(db.store.text(settings).decode(errors="replace")))
        if re.search(rf"""["'/]{re.escape(stem)}(?:\.\w+)?["']""", listed):
            files = (db.store.by_path[path] for path in db.store.layout.under(posixpath.dirname(settings.path)))
            return [db.symbol(each, -1) for each in files if each.role == "test" and each.language]
    return []


def _commands(db: Db, chosen: Sequence[Case]) -> Iterator[Command]:
    groups: dict[tuple[_Tool, str], list[Case]] = {}
    for case in chosen:
        if tool := db.memo.get((__name__, case.file), None, _tool, db, case.file):
            folder = folder_with(db, case.file, *_SETTINGS) or ""
            groups.setdefault((tool, folder or _package_that_tests(db, case.file)), []).append(case)
    for (tool, folder), group in groups.items():
        paths = dict.fromkeys(inside(folder, each.file.path) for each in group)
        yield Command((*tool.words, *paths, *((tool.option, _pattern(tool, group)) if tool.option else ())), folder)


def _package_that_tests(db: Db, file: File) -> str:
    manifests = files_above(db, file, "package.json")
    found = (each for each in manifests if re.search(rb'"(?:test|jest)"\s*:', db.store.text(each)))
    return next((posixpath.dirname(each.path) for each in found), "")


def _pattern(tool: _Tool, cases: Sequence[Case]) -> str:
    """Only the nearest group is named, since those further out may be made in loops or by helpers."""
    by_group: dict[tuple[str, ...], dict[str, None]] = {}
    for case in cases:
        by_group.setdefault(case.names[-2:-1], {})[title_pattern(case.names[-1])] = None
    heads = ("".join(title_pattern(each) + tool.joint for each in group) for group in by_group)
    return "|".join(f"{head}({'|'.join(titles)})$" for head, titles in zip(heads, by_group.values(), strict=True))


RUNNER = Runner(name="jest", claims=_claims, cases=_cases, commands=_commands, prepares=_prepares, settings=_SETTINGS)
