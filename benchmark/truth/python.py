"""The truth for Python, whose strings hold code too: pyright's answer to "go to definition" on each name."""

from __future__ import annotations

import ast
import contextlib
import functools
import io
import itertools
import re
import tokenize
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmark import reading
from benchmark.truth import lsp
from benchmark.truth.lsp import Position, units
from benchmark.truth.servers import SERVERS
from benchmark.truth.symbols import Declaration, Occurrence, Symbol, places, sample

_WORD = re.compile(r"[^\W\d]\w*")
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Survey:
    """Where names are declared and written, by Python's own parser."""

    def __init__(self, tree: Path) -> None:
        self.declarations: list[Declaration] = []
        self.positions: defaultdict[str, list[Position]] = defaultdict(list)
        self.bases: dict[str, list[Position]] = {}  # by the place of a class
        self.owners: dict[str, str] = {}  # the place of each member's class
        for path in reading.files(tree):
            if path.endswith((".py", ".pyi")):
                with contextlib.suppress(SyntaxError, ValueError, tokenize.TokenError):
                    self._read(path, reading.lines(tree, path))

    def _read(self, path: str, lines: list[str]) -> None:
        source = "\n".join(lines) + "\n"
        self._declare(path, lines, ast.parse(source).body, owner="")
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            # Strings hold code too: annotations, `__all__` and, before Python 3.12, the fields of f-strings.
            if token.type == tokenize.NAME or (token.type == tokenize.STRING and token.start[0] == token.end[0]):
                line, start = token.start
                for word in _WORD.finditer(token.string):
                    column = units(lines[line - 1][: start + word.start()])
                    self.positions[word[0]].append(Position(path, line, column, token.type == tokenize.STRING))

    def _declare(self, path: str, lines: list[str], body: Iterable[ast.AST], owner: str) -> None:
        for statement in body:
            for name, line in _bound_names(statement, in_class=bool(owner)):
                self.declarations.append(Declaration(name, path, line))
                if owner:
                    self.owners[f"{path}:{line}"] = owner
            if isinstance(statement, ast.ClassDef):
                place = f"{path}:{statement.lineno}"
                self.bases[place] = [_last_letter(path, lines, base) for base in statement.bases]
                self._declare(path, lines, statement.body, place)
            elif isinstance(statement, ast.If | ast.Try | ast.ExceptHandler):
                self._declare(path, lines, ast.iter_child_nodes(statement), owner)


def _last_letter(path: str, lines: list[str], base: ast.expr) -> Position:
    named = base.value if isinstance(base, ast.Subscript) else base
    line = named.end_lineno or named.lineno
    return Position(path, line, units(lines[line - 1].encode()[: named.end_col_offset].decode()) - 1)


def _bound_names(statement: ast.AST, in_class: bool) -> Iterator[tuple[str, int]]:
    """Functions, classes, variables, and the attributes that a constructor sets."""
    if isinstance(statement, (*_FUNCTIONS, ast.ClassDef)):
        yield statement.name, statement.lineno
    if in_class and isinstance(statement, _FUNCTIONS) and statement.name == "__init__":
        for part in ast.walk(statement):
            match part:
                case ast.Attribute(value=ast.Name(id="self"), ctx=ast.Store()):
                    yield part.attr, part.lineno
    match statement:
        case ast.Assign(targets=[ast.Name() as name]) | ast.AnnAssign(target=ast.Name() as name):
            yield name.id, name.lineno


class Binder:
    def __init__(self, survey: Survey, pyright: lsp.Client) -> None:
        self._survey = survey
        self._definitions = functools.cache(lambda at: tuple(span.start.target for span in pyright.definitions(at)))

    def occurrences(self, name: str) -> list[Occurrence]:
        members = [f"{one.path}:{one.line}" for one in self._survey.declarations if one.name == name]
        found = []
        for position in self._survey.positions[name]:
            targets = self._definitions(position)
            if targets or not position.quoted:
                ancestors = self._ancestors(self._survey.owners.get(place, "") for place in places(targets))
                related = tuple(place for place in members if self._survey.owners.get(place) in ancestors)
                found.append(Occurrence(f"{position.path}:{position.line}", targets, related))
        return found

    def _ancestors(self, classes: Iterable[str]) -> set[str]:
        found: set[str] = set()
        waiting = list(classes)
        while waiting:
            bases = self._survey.bases.get(waiting.pop(), [])
            new = {place for base in bases for place in places(self._definitions(base))} - found
            found |= new
            waiting += new
        return found


def symbols(tree: Path, work: Path, count: int) -> list[Symbol]:
    survey, server = Survey(tree), SERVERS["python"]
    with lsp.started(server, tree, work) as pyright:
        occurrences = functools.cache(Binder(survey, pyright).occurrences)
        return list(itertools.islice(sample(survey.declarations, occurrences, server.title), count))
