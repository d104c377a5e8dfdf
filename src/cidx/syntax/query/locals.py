"""Which local, if any, a name means at a place."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from cidx.facts.expressions import Local
from cidx.facts.model import CALLABLE_KINDS, READ, WRITE
from cidx.lower.builder import FactsBuilder
from cidx.syntax.query.captures import Captures, Declaration, Scope
from cidx.syntax.query.drafts import Draft, Match, Site
from cidx.syntax.query.hooks import Hooks
from cidx.syntax.query.regions import Regions


class Variable(Struct, frozen=True):
    local: Local
    site: Site
    matches: list[Match]  # of its declaration and of each later assignment, for their @type and @value


class Locals:
    def __init__(self, builder: FactsBuilder, captures: Captures, drafts: list[Draft], hooks: Hooks) -> None:
        self.variables: list[Variable] = []
        self._builder = builder
        functions = [Scope(draft.start, draft.end) for draft in drafts if draft.kind in CALLABLE_KINDS]
        scopes = [Scope(0, len(captures.source) + 1), *functions, *captures.scopes]
        self._scopes = Regions((scope.start, scope.end, scope) for scope in scopes)
        self._closed = Regions((scope.start, scope.end, scope.start) for scope in scopes if scope.style == "closed")
        self._ranges: defaultdict[str, list[tuple[int, int, Variable]]] = defaultdict(list)
        self._unclosed: defaultdict[str, list[tuple[int, Variable]]] = defaultdict(list)
        for site, declaration in sorted(_declared(captures, hooks), key=lambda pair: pair[0].start):
            if site.target is None:
                self._declare(site, declaration)
        self._by_name = {name: Regions(ranges) for name, ranges in self._ranges.items()}

    def find(self, name: str, offset: int) -> Local | None:
        regions = self._by_name.get(name)
        variable = regions.at(offset) if regions else None
        return variable.local if variable and self._reaches(variable, offset) else None

    def _reaches(self, variable: Variable, offset: int) -> bool:
        return variable.site.start >= (self._closed.at(offset) or 0)

    def _declare(self, site: Site, declaration: Declaration) -> None:
        is_whole = declaration.node.end_byte == site.end and declaration.node.start_byte == site.start
        match = declaration.match if is_whole else {}
        unclosed = self._unclosed[site.name]
        while unclosed and unclosed[-1][0] <= site.start:
            unclosed.pop()
        if declaration.style == "assign" and unclosed and self._reaches(unclosed[-1][1], site.start):
            variable = unclosed[-1][1]
            variable.matches.append(match)
        else:
            variable = Variable(self._builder.bind(), site, [match])
            scope = self._scopes.at(site.start - (declaration.style == "outer")) or Scope(site.start, site.end)
            value = declaration.match.get("value") or declaration.match.get("after")
            start = scope.start if scope.style == "hoisted" else max(site.start, value[0].end_byte if value else 0)
            self._ranges[site.name].append((start, scope.end, variable))
            unclosed.append((scope.end, variable))
            self.variables.append(variable)
        site.target, site.kind = variable.local, WRITE


def _declared(captures: Captures, hooks: Hooks) -> Iterator[tuple[Site, Declaration]]:
    """Each name that declares a local. Inner patterns come first, since they know more of their names."""
    sites = captures.sites
    starts = sorted(sites)
    taken: set[int] = set()
    for (start, end), declaration in sorted(captures.declarations.items(), key=lambda item: item[0][1] - item[0][0]):
        for place in range(bisect_left(starts, start), bisect_left(starts, end)):
            site = sites[starts[place]]
            is_plain = site.kind == READ and not site.is_member and not captures.source.startswith(b"::", site.end)
            if site.start not in taken and (declaration.style != "pattern" or (is_plain and hooks.binds(site.name))):
                taken.add(site.start)
                yield site, declaration
