"""One step away from a change: from a definition, a file or a route to whatever may run it."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from msgspec import Struct

from cidx.facts.files import File
from cidx.facts.model import CALL, CALLABLE_KINDS, INHERIT, TYPE, TYPE_KINDS, WRITE, Flag
from cidx.query.testing import weights
from cidx.query.testing.effort import Effort
from cidx.query.testing.requests import Requests
from cidx.query.testing.suites import Suites
from cidx.query.testing.uses import Site, Uses, is_code
from cidx.semantics.resolver import Resolver
from cidx.semantics.routing import Route
from cidx.semantics.runners import Case
from cidx.semantics.values import IMPLIED, Object, Symbol

_OVERDRAFT = 1.5  # the share of all effort up to which tests that are one step away are still taken


class Loaded(Struct, frozen=True):
    """A module that some chain ends in, so that only a string with its name can lead on."""

    file: File


class Imported(Struct, frozen=True):
    """A module, of which nothing more is asked than who imports it."""

    file: File


class Inherited(Struct, frozen=True):
    """A test method, as one class has it."""

    suite: Symbol
    method: Symbol


Node = Symbol | Route | Loaded | Imported | Inherited | Case
"""A class stands for the making of its objects, and a module for its top-level code."""


class Step(NamedTuple):
    to: Node
    doubt: float = 0.0
    cost: float = weights.STEP
    line: int = 0  # of the use, in the file of what it leads to
    is_guess: bool = False  # only an import or a name speaks for it
    needs: Node | None = None  # a class of which the test must also make an object, or a module that it must load
    is_enough: bool = True  # False if it only shows that the test has an object to call the method on


class Steps:
    def __init__(self, db: Resolver, effort: Effort, suites: Suites) -> None:
        self._db = db
        self._effort = effort
        self._suites = suites
        self._uses = Uses(db, effort, suites)
        self._requests = Requests(db, effort, suites, self._uses)

    def after(self, node: Node, is_changed: bool) -> Iterable[Step]:
        self._effort.begin()
        match node:
            case Route():
                return self._after_route(node)
            case Loaded():
                return self._after_loading(node.file)
            case Imported():
                return self._after_import(node.file)
            case Inherited():
                return self._after_test_method(node)
            case Symbol(index=-1):
                return self._after_file(node, is_changed)
            case Symbol() if node.definition.kind in TYPE_KINDS:
                return self._after_type(node, is_changed)
            case Symbol():
                return self._after_definition(node, is_changed)
        return ()

    def is_cheap(self, node: Node) -> bool:
        """Whether it is a test but for the last step, which is worth taking when all effort is spent."""
        if self._effort.share_spent > _OVERDRAFT:
            return isinstance(node, Inherited)
        if not isinstance(node, Symbol) or node.index < 0:
            return isinstance(node, Inherited)
        return self._suites.runner(node.file) is not None and (node.file.role == "test" or self._suites.is_test(node))

    def at(self, sites: Iterable[Site]) -> Iterator[Step]:
        """To what holds each line."""
        for site in sites:
            for node, cost in self._holders(site):
                yield Step(node, site.doubt, weights.STEP + cost, site.line)

    def _holders(self, site: Site) -> Iterable[tuple[Node, float]]:
        file, line = site.file, site.line
        if file.store:
            return ()
        if blocks := self._suites.in_block(file, line):
            return ((each, 0.0) for each in blocks)
        if not is_code(self._db, file):
            return [(self._db.symbol(file, -1), 0.0)]
        holder = self._holder(file, line)
        is_function = holder.definition.kind in CALLABLE_KINDS
        if not is_function and (group := self._suites.in_group(file, line)):
            return ((each, weights.PREPARED) for each in group)
        if holder.definition.kind == "module":
            holder = self._db.symbol(file, -1)
        is_in_a_test = is_function and self._suites.runner(file) is not None and file.role == "test"
        routes = self._requests.written_around(file, line) if site.kind != INHERIT and not is_in_a_test else []
        if routes and (not is_function or holder.definition.line < routes[0].line):
            nodes: list[Node] = [*routes, holder] if is_function else [*routes]
            return ((each, 0.0) for each in nodes)
        return [(holder, 0.0)]

    def _holder(self, file: File, line: int) -> Symbol:
        """A field that a method assigns is not what runs the line."""
        outline = self._db.outline(file)
        holder = self._db.symbol(file, outline.enclosing(line))
        if holder.definition.kind != "field":
            return holder
        siblings = (self._db.symbol(file, each) for each in outline.children(holder.definition.parent))
        methods = (each for each in siblings if each.definition.kind == "method")
        return next((each for each in methods if _is_inside(Site(file, line), each)), holder)

    def _after_route(self, route: Route) -> Iterator[Step]:
        """A URL that is kept in a field is asked for where that is read."""
        for site in self._requests.sent_to(route):
            kept = self._db.outline(site.file).definitions
            fields = (at for at, each in enumerate(kept) if each.line == site.line and each.kind == "field")
            if (index := next(fields, None)) is not None and (read := self._reading(self._db.symbol(site.file, index))):
                yield from self.at(each._replace(doubt=site.doubt) for each in read)
            else:
                yield from self.at([site])

    def _reading(self, field: Symbol) -> list[Site]:
        return [each for each in self._uses.in_code(field) if not each.doubt and each.kind != WRITE]

    def _after_definition(self, symbol: Symbol, is_changed: bool) -> Iterator[Step]:
        db, definition = self._db, symbol.definition
        if own := [each for each in self._suites.cases(symbol.file, None) if each.body == symbol]:
            yield from (Step(each, cost=0.0) for each in own)
            return
        owner = db.owner(symbol) if symbol.index != IMPLIED else None
        if owner and self._suites.is_test(symbol):
            yield Step(Inherited(owner, symbol), cost=0.0)
            return
        if prepared := self._suites.prepared_by(symbol):
            yield from (Step(each, cost=weights.PREPARED) for each in prepared)
            return
        if owner and definition.flags & Flag.CONSTRUCTOR:
            yield Step(owner, cost=0.0)
            return
        routes = self._routes_to(symbol)
        yield from map(Step, routes)
        sites = [each for each in self._uses.of(symbol) if not _is_inside(each, symbol)]
        if routes:  # one line may declare them along with those of other handlers
            declaring = {(each.file, each.line) for each in routes}
            sites = [each for each in sites if (each.file, each.line) not in declaring]
        if owner and symbol.file.role == "test" and self._suites.cases(symbol.file, owner):
            if any(each.doubt or each.file != symbol.file for each in sites) or not sites:
                yield Step(owner, cost=weights.PREPARED)
            sites = [each for each in sites if not each.doubt]
        is_reached = bool(routes) or any(not each.doubt and not self._is_in_namesake(each, symbol) for each in sites)
        is_called = is_reached or any(not self._is_in_namesake(each, symbol) for each in sites)
        holder = owner or Loaded(symbol.file)
        yield from (each._replace(needs=holder) if each.doubt else each for each in self.at(sites))
        if definition.flags & Flag.LOCAL and not owner:
            yield from self._around(symbol, is_reached)
            return
        is_hook = not is_called or (owner is not None and self._may_be_a_hook(owner, symbol, is_reached))
        is_hook |= is_changed and definition.kind == "field"
        if is_hook or any(each.doubt for each in sites):
            yield Step(holder, weights.MADE if owner else weights.MENTIONED, is_enough=is_hook)
        yield from self.at(self._uses.in_unparsed_templates(symbol))
        if not is_reached and not any(each.is_dispatched for each in sites):
            yield from self.at(self._uses.named_in_strings(symbol))

    def _around(self, local: Symbol, is_reached: bool) -> Iterable[Step]:
        """Whatever holds a nested definition that is not named again hands it on."""
        if is_reached:
            return ()
        if parent := self._db.parent(local):
            return [Step(parent, weights.UNKNOWN_RECEIVER)]
        return (
            Step(node, cost=cost) for node, cost in self._holders(Site(local.file, local.definition.start_line - 1))
        )

    def _is_in_namesake(self, site: Site, symbol: Symbol) -> bool:
        """As a call of the base's method from an override is, which says nothing of who calls either."""
        outline = self._db.outline(site.file)
        index = outline.enclosing(site.line)
        return index >= 0 and outline.definitions[index].name == symbol.name

    def _may_be_a_hook(self, owner: Symbol, member: Symbol, is_reached: bool) -> bool:
        """Whether the language itself may call it, or a library that declared it in a base class."""
        if member.name.startswith("__") and member.name.endswith("__"):
            return True
        for base in self._db.lineage(owner):
            if not isinstance(base, Object):
                if not is_reached:
                    return True
            elif self._db.own_members(base.symbol, member.name):
                return bool(base.symbol.file.store)
        return bool(member.definition.flags & Flag.OVERRIDE)

    def _routes_to(self, symbol: Symbol) -> list[Route]:
        if symbol.index == IMPLIED:
            return [each for each in self._requests.declared_in(symbol.file) if each.symbol == symbol]
        return self._requests.handled_by(symbol)

    def _after_test_method(self, node: Inherited) -> Iterator[Step]:
        cases = self._suites.cases(node.suite.file, node.suite)
        yield from (Step(each, cost=0.0) for each in cases if each.body == node.method)
        for site in self._uses.in_code(node.suite):
            if not site.doubt and not _is_inside(site, node.suite):
                heir = self._db.symbol(site.file, self._db.outline(site.file).enclosing(site.line))
                if heir.definition.kind in TYPE_KINDS:
                    yield Step(Inherited(heir, node.method), cost=weights.STEP / 10)

    def _after_type(self, symbol: Symbol, is_changed: bool) -> Iterator[Step]:
        cases = self._suites.cases(symbol.file, symbol)
        yield from (Step(each, cost=0.0) for each in cases)
        routes = self._routes_to(symbol)
        yield from map(Step, routes)
        sites = [each for each in self._uses.of(symbol) if is_changed or each.kind != TYPE]
        for site in sites:
            is_made = is_changed or site.kind in (CALL, INHERIT)
            yield from self.at([site if is_made else site._replace(doubt=site.doubt + weights.MENTIONED)])
        if cases:
            inner = (
                self._db.symbol(symbol.file, each) for each in self._db.outline(symbol.file).children(symbol.index)
            )
            yield from (Step(each) for each in inner if each.definition.kind in TYPE_KINDS)
        elif not routes and all(_is_inside(each, symbol) or each.doubt for each in sites):
            yield from self.at(self._uses.named_in_strings(symbol))
            declared = (each for each in self._uses.of(symbol) if each.kind == TYPE)
            yield from self.at(each._replace(doubt=weights.MENTIONED) for each in declared)
            parent = self._db.parent(symbol)
            yield Step(parent if parent and parent.definition.kind != "module" else Loaded(symbol.file), cost=0.0)

    def _after_file(self, module: Symbol, is_changed: bool) -> Iterator[Step]:
        file = module.file
        yield from (Step(each, cost=weights.WHOLE_FILE) for each in self._suites.all_in(file))
        yield from (Step(each, cost=weights.PREPARED) for each in self._suites.prepared_by(module))
        if self._suites.runner(file) and file.role == "test":
            return
        sites = self._uses.of(module)
        yield from self.at(sites)
        if is_code(self._db, file):
            yield from map(Step, self._requests.handled_by(module))
            yield Step(Loaded(file), cost=0.0)
            if is_changed:
                yield Step(Imported(file), weights.IMPORTED)
            return
        if is_changed:
            yield from self._configured_by(file)
        if not sites:
            yield from self.at(self._uses.naming_file(file))

    def _configured_by(self, settings: File) -> Iterator[Step]:
        folder, name = posixpath.split(settings.path)
        store = self._db.store
        for file in (store.by_path[path] for path in store.layout.under(folder)) if self._suites.reads(name) else ():
            runner = self._suites.runner(file) if file.role == "test" else None
            if runner and any(fnmatchcase(name, each) for each in runner.settings):
                yield Step(self._db.symbol(file, -1))

    def _after_loading(self, file: File) -> Iterator[Step]:
        module = self._db.symbol(file, -1)
        yield from (Step(each, weights.MADE) for each in self._suites.prepared_by(module))
        yield from self.at(self._uses.of(module))
        named = self._uses.named_in_strings(module)
        yield from self.at(each._replace(doubt=weights.NAMED_IN_STRING) for each in named)

    def _after_import(self, file: File) -> Iterator[Step]:
        for site in self._uses.importing(self._db.symbol(file, -1)):
            if site.file.role == "test" and self._suites.runner(site.file):
                yield Step(self._db.symbol(site.file, -1), line=site.line)
            else:
                yield Step(Imported(site.file), weights.IMPORTED_AGAIN, line=site.line)


def _is_inside(site: Site, symbol: Symbol) -> bool:
    return site.file == symbol.file and symbol.definition.start_line <= site.line <= symbol.definition.end_line
