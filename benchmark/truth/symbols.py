"""From what a checker says about every name to a sample of symbols, each with its true and false lines."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct

_SHORTEST_NAME = 3


class Declaration(Struct, frozen=True, order=True):
    name: str
    path: str
    line: int


class Occurrence(Struct, frozen=True):
    """A name in code, and the declarations that the checker binds it to."""

    place: str  # path:line
    targets: tuple[str, ...]  # path:line:column; none if the checker does not know
    related: tuple[str, ...] = ()  # the places of the members that those targets override or implement


class Symbol(Struct, frozen=True):
    name: str
    path: str
    line: int
    refs: tuple[str, ...]  # lines that use it
    others: tuple[str, ...]  # lines where the name means only something else
    checker: str = ""
    supplied: bool = False


def pools(declarations: Iterable[Declaration]) -> list[list[Declaration]]:
    """Those whose name is declared more than once, which are the hard ones, and the rest. Each in a seeded order."""
    by_name = defaultdict(list)
    for declaration in sorted(set(declarations)):
        if len(declaration.name) >= _SHORTEST_NAME and not declaration.name.startswith("__"):
            by_name[declaration.name].append(declaration)
    both = ([one for own in by_name.values() if (len(own) > 1) is many for one in own] for many in (True, False))
    chance = random.Random(0)
    return [chance.sample(pool, len(pool)) for pool in both]


def sample(
    declarations: Iterable[Declaration], occurrences: Callable[[str], Sequence[Occurrence]], checker: str
) -> Iterator[Symbol]:
    """The symbols that are used, from each pool in turn."""
    streams = [_used(pool, occurrences, checker) for pool in pools(declarations)]
    while drawn := [symbol for stream in streams if (symbol := next(stream, None))]:
        yield from drawn


def _used(
    declarations: Iterable[Declaration], occurrences: Callable[[str], Sequence[Occurrence]], checker: str
) -> Iterator[Symbol]:
    seen = set()
    for declaration in declarations:
        symbol = judge(declaration, occurrences(declaration.name), checker)
        if symbol.refs and (symbol.name, symbol.refs) not in seen:  # overloads are one symbol
            seen.add((symbol.name, symbol.refs))
            yield symbol


def judge(declaration: Declaration, occurrences: Sequence[Occurrence], checker: str) -> Symbol:
    """A line is left unjudged if the checker cannot bind it, or binds it to an override or an overridden member."""
    place = f"{declaration.path}:{declaration.line}"
    # The first, since a parameter of the same name may be declared on the same line.
    here = next((one for one in occurrences if one.place == place and place in places(one.targets)), None)
    own, inherited = (set(here.targets), set(here.related)) if here else (set(), set())
    declared = places(own)
    refs = {one.place for one in occurrences if own.intersection(one.targets)} - declared
    unjudged = {
        one.place
        for one in occurrences
        if not one.targets or inherited & places(one.targets) or declared.intersection(one.related)
    }
    others = {one.place for one in occurrences} - declared - refs - unjudged
    lines = tuple(sorted(refs)), tuple(sorted(others))
    return Symbol(declaration.name, declaration.path, declaration.line, *lines, checker)


def places(targets: Iterable[str]) -> set[str]:
    return {target.rpartition(":")[0] for target in targets}
