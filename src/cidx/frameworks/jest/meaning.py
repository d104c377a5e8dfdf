"""Test doubles: the member that a spy takes the place of, and the exports that a mocked module is given."""

from __future__ import annotations

from cidx.facts.expressions import Expr, Literal, Member, Name
from cidx.facts.files import File
from cidx.facts.model import Import, Link
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.signatures import function_taking
from cidx.semantics.sites import argument, argument_of
from cidx.semantics.values import CallSite, Meaning, Module, Value, symbols_in

# Each takes an object and the name of a member: in Jest, Vitest, Jasmine, Sinon, Cypress and Node's runner.
_SPYING = frozenset({"spyOn", "spyOnProperty", "replaceProperty", "spy", "stub", "replace", "method"})
_MOCKING = frozenset({"mock", "doMock", "unstable_mockModule"})


def _is_the_runners(db: Db, file: File, callee: Expr | None, names: frozenset[str]) -> bool:
    """Runners make their functions global, so it is enough that a test calls one that the repository lacks."""
    if file.role != "test" or not isinstance(callee, Name | Member) or callee.name not in names:
        return False
    return all(each.file.store for each in symbols_in(db.meaning(file, callee)))


def _spied(db: Db, file: File, link: Link) -> Meaning | None:
    place = argument_of(db, file, link)
    if place is None or place.position != 1 or place.keys or place.is_key or not link.text.isidentifier():
        return None
    if not _is_the_runners(db, file, place.call.callee, _SPYING):
        return None
    found = db.meaning(file, Member(argument(place.call, 0), link.text))
    is_surely_a_spy = getattr(place.call.callee, "name", "").startswith("spyOn")  # strings have a `replace` too
    return found if is_surely_a_spy else tuple(each for each in found if each.symbol)


def _expected(db: Db, callee: Value, site: CallSite, position: int) -> Value | None:
    """The factory in `jest.mock("./cart", () => ({ total: ... }))` makes that module."""
    path = site.arguments[0] if position == 1 and site.arguments else None
    if not isinstance(path, Literal) or not _is_the_runners(db, site.file, site.callee, _MOCKING):
        return None
    module = db.module(site.file, Import(path.text, "", "", 0))
    return function_taking(site.file, giving=module) if isinstance(module, Module) else None


PLUGIN = Plugin[Db](name="jest", link=_spied, expected=_expected)
