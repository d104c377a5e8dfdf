"""The calls that may run a function: by its name, through a base, through its class, or through what holds it."""

from __future__ import annotations

import re
from collections import abc
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from cidx.facts.expressions import Call, Expected, Member, Super
from cidx.facts.files import File
from cidx.facts.model import IMPORT, READ, Flag, Use
from cidx.semantics.db import Db
from cidx.semantics.flow.origins import calls_in, indirect_calls
from cidx.semantics.flow.view import direct_heirs, files_near, names_in, nearest_holders
from cidx.semantics.identity import spellings
from cidx.semantics.overrides import overrides
from cidx.semantics.ownership import constructors
from cidx.semantics.signatures import takes
from cidx.semantics.types import present
from cidx.semantics.values import CallSite, Object, Symbol, Type, Unknown, Value, symbols_in

_MOST_SURE = 40
_MOST_OPEN = 10
_MOST_LOOKED_AT = 160
_MOST_CLASSES = 16
_MOST_HANDING = 6  # files
_MOST_HOLDERS = 3
_MOST_NAMESAKES = 64
_COMPOUND = re.compile(r"[a-z\d](?:_[a-zA-Z]|[A-Z])")
_HOLDER_KINDS = ("field", "variable", "constant")


class Caller(Struct, frozen=True):
    site: CallSite
    is_sure: bool  # otherwise only flow can tell what the callee is


def callers(db: Db, function: Symbol, is_wanted: abc.Callable[[CallSite], bool]) -> list[Caller]:
    """Resolving a callee is most of the cost, so only the calls whose arguments are wanted get that far."""
    db = db.of(function.file)
    sure: dict[CallSite, None] = {}
    unsure: dict[CallSite, None] = {}
    signature = db.shape(function).function
    listed = db.memo.get(("candidates", function), list[tuple[CallSite, str]](), _listed_candidates, db, function)
    for site, name in listed:
        if len(sure) >= _MOST_SURE or signature is None:
            break
        forms = (site, _shifted(site)) if _may_pass_receiver(db, site, function) else (site,)
        if not any(is_wanted(each) for each in forms):
            continue
        if runs(db, site, function):
            sure[_without_receiver(db, site, function)] = None
        elif name and takes(db, signature, site) and _is_open(db, site, _callee(db, site)):
            (sure if name == function.name and _has_telling_name(db, function) else unsure)[site] = None
    return [*(Caller(each, True) for each in sure), *(Caller(each, False) for each in list(unsure)[:_MOST_OPEN])]


def _listed_candidates(db: Db, function: Symbol) -> list[tuple[CallSite, str]]:
    return list(islice(_candidates(db, function), _MOST_LOOKED_AT))


def handovers(db: Db, function: Symbol) -> list[tuple[File, Expected]]:
    """The places in which a function is an argument, for another to call."""
    return db.memo.get(("handovers", function), list[tuple[File, Expected]](), _handovers, db, function)


def _handovers(db: Db, function: Symbol) -> list[tuple[File, Expected]]:
    found: list[tuple[File, Expected]] = []
    for file in files_near(db, function.name, function.file)[:_MOST_HANDING]:
        read = dict.fromkeys(use.target for use in db.body(file).uses(function.name) if use.kind == READ)
        passed = [each for each in list(read)[:_MOST_OPEN] if function in symbols_in(db.meaning(file, each))]
        for slot, call in calls_in(db, file) if passed else ():
            found += [(file, Expected(slot, place)) for place, each in enumerate(call.arguments) if each in passed]
    return found[:_MOST_OPEN]


def runs(db: Db, site: CallSite, function: Symbol) -> bool:
    """Whether a call is of the function, or of a method that it overrides."""
    db, same = db.of(site.file), db.declarations(function)
    is_fixed = function.definition.flags & Flag.CONSTRUCTOR or (
        isinstance(site.callee, Member) and isinstance(site.callee.of, Super)
    )
    called = (each.symbol for each in db.signatures(_callee(db, site)) if each.symbol)
    return any(
        each in same or (not is_fixed and each.name == function.name and overrides(db, function, each))
        for each in called
    )


def _callee(db: Db, site: CallSite) -> Value:
    callee = db.value(site.file, site.callee)
    return Type(callee) if isinstance(site.callee, Super) and isinstance(callee, Object) else callee


def _is_open(db: Db, site: CallSite, callee: Value) -> bool:
    """An attribute that holds one class may hold another in a subclass."""
    options = present(db, callee)
    if not options or any(isinstance(each, Unknown) for each in options) or not db.signatures(callee):
        return True
    named = db.meaning(site.file, site.callee) if isinstance(site.callee, Member) else ()
    return any(each.symbol and each.symbol.definition.kind == "field" for each in named)


def _without_receiver(db: Db, site: CallSite, function: Symbol) -> CallSite:
    """`Base.save(self, path)` passes one argument to the parameters."""
    if not isinstance(site.callee, Member) or not _may_pass_receiver(db, site, function):
        return site
    return _shifted(site) if isinstance(db.value(site.file, site.callee.of), Type) else site


def _may_pass_receiver(db: Db, site: CallSite, function: Symbol) -> bool:
    rules, callee = db.profile.flow, site.callee
    if not rules or not rules.passes_receiver or not isinstance(callee, Member) or callee.name != function.name:
        return False
    has_a_first = len(site.arguments) > len(site.keywords)
    return has_a_first and db.owner(function) is not None and not function.definition.flags & Flag.STATIC


def _shifted(site: CallSite) -> CallSite:
    return replace(site, arguments=site.arguments[1:])


def _has_telling_name(db: Db, method: Symbol) -> bool:
    """Whether a name of several words is defined in one hierarchy alone, so that any call by it is one of these."""
    return db.memo.get(("telling", method), False, _is_telling, db, method)


def _is_telling(db: Db, method: Symbol) -> bool:
    if not _COMPOUND.search(method.name) or len(db.store.defining(method.name)) > _MOST_NAMESAKES:
        return False
    namesakes = [each for each in db.definitions(method.name, method.file) if each.file.role == method.file.role]
    roots = [each for each in namesakes if each == method or overrides(db, method, each)]
    return all(each in roots or any(overrides(db, each, root) for root in roots) for each in namesakes)


def _candidates(db: Db, function: Symbol) -> Iterator[tuple[CallSite, str]]:
    """Calls with arguments, each with the name that it is written under if that alone makes it worth a guess."""
    owner = db.owner(function) if function.definition.flags & Flag.CONSTRUCTOR else None
    rules = db.profile.flow
    others = (function.name, *spellings(db, function), *sorted(rules.own_class if rules else ())) if owner else ()
    holders: dict[str, File] = {}
    for named in _constructed_by(db, function, owner) if owner else (function,):
        for file in files_near(db, named.name, named.file):
            uses = db.body(file).uses(named.name)
            for name in dict.fromkeys((*names_in(db, file, named), *others)):
                yield from ((site, name if name == named.name else "") for site in _calls(db, file, name))
            passed = [use for use in uses if use.kind == READ]
            holders.update((each, file) for use in passed for each in _holders(db, file, use))
            yield from ((site, "") for site in _invoked(db, file, passed))
            if (owner and file == named.file) or (passed and not db.owner(named)):
                yield from ((CallSite.of(file, call), "") for call in indirect_calls(db, file))
    if owner:
        yield from ((site, owner.name) for site in _through_a_string(db, owner))
    for name, home in list(holders.items())[:_MOST_HOLDERS]:
        yield from ((site, name) for file in files_near(db, name, home) for site in _calls(db, file, name))


def _through_a_string(db: Db, kind: Symbol) -> Iterator[CallSite]:
    """`pick("Cart")(owner)`: the calls of a call's result, in the files that spell a class's name as a string."""
    for file in nearest_holders(db, kind.name, kind.file):
        body = db.body(file)
        if file.role == "source" and body.may_link(kind.name) and any(each.text == kind.name for each in body.links):
            made = (each for each in indirect_calls(db, file) if isinstance(db.unshared(file, each.callee), Call))
            yield from (CallSite.of(file, each) for each in made)


def _constructed_by(db: Db, constructor: Symbol, owner: Symbol) -> Iterator[Symbol]:
    """Its class, and those that inherit it."""
    found = [owner]
    for each in found:
        yield each
        if len(found) < _MOST_CLASSES:
            found += [heir for heir in direct_heirs(db, each) if constructor in constructors(db, heir)]


def _calls(db: Db, file: File, name: str) -> Iterator[CallSite]:
    body = db.body(file)
    made = (body.call_of(use) for use in body.mentions(name).others if use.kind != IMPORT)
    return (CallSite.of(file, call) for call in made if call and call.arguments)


def _holders(db: Db, file: File, use: Use) -> Iterator[str]:
    """The variable or field that a line defines to hold the function, as in `form_class = CartForm`."""
    outline = db.outline(file)
    for index, each in enumerate(outline.definitions):
        if each.line == use.line and each.kind in _HOLDER_KINDS and use.target in db.body(file).shape(index).values:
            yield each.name


def _invoked(db: Db, file: File, uses: list[Use]) -> Iterator[CallSite]:
    """`save.call(cart, path)`, as `save(path)`."""
    rules, targets = db.profile.flow, [use.target for use in uses]
    for name in sorted(rules.invokers) if rules and uses else ():
        for site in _calls(db, file, name):
            if isinstance(site.callee, Member) and site.callee.of in targets:
                yield CallSite.of(file, Call(site.callee.of, site.arguments[1:]))
