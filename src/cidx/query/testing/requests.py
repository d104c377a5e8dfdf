"""The lines of tests that send a request to a route, by its URL or by its name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import product

from cidx.facts.files import File
from cidx.facts.model import READ
from cidx.query.references.links import links_holding
from cidx.query.references.survey import STEPS_PER_FILE
from cidx.query.routes.matching import Match, Request, routes_for
from cidx.query.routes.patterns import shown
from cidx.query.testing import weights
from cidx.query.testing.effort import Effort
from cidx.query.testing.suites import Suites
from cidx.query.testing.uses import Site, Uses
from cidx.semantics import routes
from cidx.semantics.resolver import Resolver
from cidx.semantics.routes import Served
from cidx.semantics.routing import Route
from cidx.semantics.values import Symbol

_HOLE = "\0"
_URL = re.compile(
    r"""
    (?:(?i:(?P<method>get|post|put|patch|delete|head))\w{0,20}["']?[\s(,]{1,4}[a-z$@]{0,2})?
    (?P<quote>["'`])(?:https?://[^/\s"'`]+|[$\#]?\{[\w.]+\}|%s)?
    (?P<path>/(?:[^\s"'`{]|\{[^{}\n]{0,80}\}|(?P=quote)\s?[+.]\s?[\w$.()\[\]>-]+\s?[+.]\s?(?P=quote)){0,300})
    (?P=quote)(?P<open>\s?(?:\+|\.\s?\$))?
    """,
    re.VERBOSE,
)
_INTERPOLATION = re.compile(r"""[$#]?\{[^{}]*\}|%(?:\(\w+\))?[sdvr]|\$\w+(?:->\w+)*|["'`][^"'`]*["'`]""")
_STAND_INS = ("1", "00000000-0000-4000-8000-000000000000", "x")
_FIXED_WORD = re.compile(r"(?:^|(?<=/))[A-Za-z][\w-]*(?=/|$)")
_LONGEST_LINE = 500
_MOST_MIXED = 3  # holes that are filled with every mix of numbers and ids


class Requests:
    def __init__(self, db: Resolver, effort: Effort, suites: Suites, uses: Uses) -> None:
        self._suites = suites
        self._db = db
        self._effort = effort
        self._uses = uses
        self._declared: dict[File, list[Route]] = {}
        self._urls: dict[File, list[tuple[int, Request]]] = {}
        self._matches: dict[Request, list[Match]] = {}

    @cached_property
    def _route_files(self) -> frozenset[File]:
        self._effort.begin()
        return self._db.store.shared((__name__, "files"), lambda: frozenset(routes.route_files(self._db)))

    @property
    def _has_too_many(self) -> bool:
        return len(self._route_files) > self._effort.limits.route_files

    @cached_property
    def _served(self) -> dict[Route, list[Served]]:
        found: dict[Route, list[Served]] = {}
        if self._has_too_many:
            self._effort.skipped["URLs"] = None
            return found
        for each in routes.served(self._db):
            found.setdefault(each.route, []).append(each)
        return found

    @cached_property
    def _by_handler(self) -> dict[Symbol, list[Route]]:
        found: dict[Symbol, list[Route]] = {}
        for route in self._served:
            if route.handler is not None:
                found.setdefault(route.handler, []).append(route)
        return found

    def handled_by(self, symbol: Symbol) -> list[Route]:
        if self._has_too_many:
            return [each for each in self.declared_in(symbol.file) if each.handler == symbol]
        return self._by_handler.get(symbol, [])

    def declared_in(self, file: File) -> list[Route]:
        if file not in self._declared:
            is_possible = file in self._route_files
            self._effort.begin(file.line_count if is_possible else 0)
            self._db.memo.allow(STEPS_PER_FILE)
            found = routes.declared_in(self._db, file) if is_possible else ()
            self._declared[file] = sorted((each for each in found if isinstance(each, Route)), key=lambda e: e.line)
        return self._declared[file]

    def written_around(self, file: File, line: int) -> list[Route]:
        """The routes whose declaration holds a line, as that of a handler written in place does."""
        declared = self.declared_in(file)
        start = max((each.line for each in declared if each.line <= line), default=0)
        if not start:
            return []
        first, *rest = self._db.store.lines(file)[start - 1 : line]
        depth = len(first) - len(first.lstrip())
        is_inside = all(len(each) - len(each.lstrip()) > depth for each in rest if each.strip())
        return [each for each in declared if each.line == start] if is_inside else []

    def sent_to(self, route: Route) -> Iterator[Site]:
        for served in self._served.get(route, ()):
            for file in self._tests_that_may_ask(served):
                for line, request in self._urls_in(file):
                    found = (each for each in self._matching(request) if each.served == served)
                    if match := next(found, None):
                        yield Site(file, line, READ, 0.0 if match.is_whole else weights.PARTLY_MATCHED)
            for file in self._tests_holding(served.name, route.file) if served.name else ():
                named = (each for each in links_holding(self._db, file, served.name) if each.text == served.name)
                yield from (Site(file, each.line, READ) for each in named)
        if route.name:
            yield from (each for each in self._uses.of(route.symbol) if each.file.role == "test" and not each.doubt)

    def _tests_holding(self, words: str, near: File) -> list[File]:
        return [each for each in self._uses.holding(words, near) if each.role == "test" or "test" in each.path.lower()]

    def _tests_that_may_ask(self, served: Served) -> list[File]:
        file = served.route.file
        if file.role == "test" and self._suites.all_in(file):
            return [file]
        words = " ".join(_FIXED_WORD.findall(re.sub(r"\(.*", "", shown(served))))
        return self._tests_holding(words or "get", served.route.file)

    def _urls_in(self, file: File) -> list[tuple[int, Request]]:
        if file not in self._urls:
            self._effort.open(file)
            lines = enumerate(self._db.store.lines(file), 1)
            possible = ((number, text) for number, text in lines if "/" in text and len(text) <= _LONGEST_LINE)
            self._urls[file] = [(number, _request(each)) for number, text in possible for each in _URL.finditer(text)]
        return self._urls[file]

    def _matching(self, request: Request) -> list[Match]:
        """The route that answers, for each kind of value that the holes in a URL may be filled with."""
        if request not in self._matches:
            self._effort.begin(5)
            paths = _filled(request.path)
            firsts = (_first(routes_for(self._db, Request(path, request.method))) for path in paths)
            found = [match for each in firsts for match in each]
            self._matches[request] = [each for each in found if each.is_whole] or found
        return self._matches[request]


def _filled(path: str) -> list[str]:
    first, *rest = path.split(_HOLE)
    mixed = product(_STAND_INS[:2], repeat=len(rest)) if len(rest) <= _MOST_MIXED else ()
    fillings = dict.fromkeys((*mixed, *((each,) * len(rest) for each in _STAND_INS)))
    return [first + "".join(map(str.__add__, each, rest)) for each in fillings]


def _first(matches: list[Match]) -> list[Match]:
    """The best, and its like: those for other methods if the request's is not known, and those of other test sites."""
    best = matches[0].served if matches else None
    return [
        each
        for each in matches
        if best and (shown(each.served) == shown(best) or each.served.route.file.role == "test")
    ]


def _request(found: re.Match[str]) -> Request:
    written = _INTERPOLATION.sub(_HOLE, found["path"])
    path = re.split(r"[?#]", written + (_HOLE if found["open"] and written.endswith("/") else ""))[0]
    return Request(path, (found["method"] or "").upper())
