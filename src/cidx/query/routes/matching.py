"""Finds the routes that answer a request, the most exact first."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote

from cidx.query.routes.patterns import Pattern, pattern_of
from cidx.semantics import routes
from cidx.semantics.db import Db
from cidx.semantics.routes import Served

_REQUEST = re.compile(
    r"""
    ["'`]?(?:(?P<method>(?i:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS))\s+["']?)?
    (?:(?:https?|wss?)://[^/\s]+|localhost(?::\d+)?(?=/)|(?=/))
    (?P<path>[^\s?#"'`]*)(?:[?#]\S*)?["'`]?(?:\s+HTTP/[\d.]+.*)?
    """,
    re.VERBOSE,
)
_LONGEST = 2_000
_FORMAT = re.compile(r"\.\w{2,5}$")

_Matcher = Callable[[str], object]


class Request(NamedTuple):
    path: str
    method: str = ""


class Match(NamedTuple):
    served: Served
    is_whole: bool  # False if the route's path is only the end of the request's, or it takes other methods


def read_request(text: str) -> Request | None:
    """A URL, a path or a request line."""
    found = _REQUEST.fullmatch(text.strip()) if len(text) <= _LONGEST else None
    return found and Request(unquote(found["path"]) or "/", (found["method"] or "").upper())


def routes_for(db: Db, request: Request) -> list[Match]:
    """Those that match it whole; or else those that lack its method, or that may be under an unseen prefix."""
    table = db.store.shared("route patterns", lambda: _Table(routes.served(db)))
    path = request.path.rstrip("/")
    for spelt in dict.fromkeys((path, _FORMAT.sub("", path))):
        if found := table.matching(spelt):
            fitting = [each for each in found if _takes(each, request.method)]
            return [Match(each, bool(fitting)) for each in fitting or found]
    tails = (path[slash.start() :] for slash in re.finditer("/", path) if slash.start())
    found = next(filter(None, (table.matching(tail, least=2) for tail in tails)), [])
    return [Match(each, False) for each in found if _takes(each, request.method)]


def _takes(served: Served, method: str) -> bool:
    methods = served.route.methods
    return not method or not methods or method in methods or (method == "HEAD" and "GET" in methods)


class _Table:
    """Each distinct pattern is compiled once, when a path first has its longest word."""

    def __init__(self, served: list[Served]) -> None:
        self._routes: dict[Pattern, list[tuple[int, Served]]] = {}
        for place, each in enumerate(served):
            self._routes.setdefault(pattern_of(each), []).append((place, each))
        self._words = {each: _required_word(each.regex) for each in self._routes}
        self._compiled: dict[Pattern, _Matcher] = {}

    def matching(self, path: str, least: int = 0) -> list[Served]:
        lowered = path.lower()
        possible = (each for each, word in self._words.items() if word in lowered and each.literal >= least)
        found = [each for each in possible if self._matcher(each)(path) and (each.literal or not each.is_open)]
        ranked = (
            ((served.route.file.role != "source", -each.literal, not served.route.methods, place), served)
            for each in found
            for place, served in self._routes[each]
        )
        return [served for _, served in sorted(ranked, key=lambda each: each[0])]

    def _matcher(self, pattern: Pattern) -> _Matcher:
        if pattern not in self._compiled:
            self._compiled[pattern] = _compile(pattern.regex)
        return self._compiled[pattern]


def _required_word(regex: str) -> str:
    """The longest run of letters before any group, which every match holds."""
    return max(re.findall(r"[a-z]+", regex.partition("(")[0].lower()), key=len, default="")


def _compile(regex: str) -> _Matcher:
    """A repository's own expressions run in RE2, so that none can stall a call. One that it lacks matches nothing."""
    import re2

    options = re2.Options()
    options.log_errors, options.case_sensitive = False, False
    try:
        matcher: _Matcher = re2.compile(f"{regex}/?", options).fullmatch
    except re2.error:
        return lambda path: None
    return matcher
