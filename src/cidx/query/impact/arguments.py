"""The calls whose arguments fitted a function, and no longer do."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from cidx.facts.expressions import TRAILING, Call, Function, Member, Passing, Spread
from cidx.facts.files import File
from cidx.facts.model import CALL, Flag, Use
from cidx.query.impact.code import surface
from cidx.query.impact.records import ways_to_call
from cidx.query.impact.trees import Broken, Site, Trees
from cidx.semantics.conversions import fit
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.resolver import Resolver
from cidx.semantics.signatures import parameter_for, parameter_type, takes
from cidx.semantics.values import Callable, CallSite, Confidence, Fit, Symbol, Target, Type, symbols_in
from cidx.semantics.verdicts import site_of

_LONGEST_CALL = 60  # lines
_BRACKET_OR_COMMA = re.compile(r"[][(){},]")


class Misfit(NamedTuple):
    reason: str
    is_sure: bool = True
    is_plain: bool = True  # it takes no types to see, so it is sure even with no earlier call to compare


def unfitting_calls(
    trees: Trees, target: Target, successor: Symbol | None, sites: list[Site], cause: str
) -> Iterator[Broken]:
    """A call that did not seem to fit before either is passed over, since there the model is at fault."""
    for site in sites:
        trees.allow()
        for was, use in trees.uses(site, target):
            confidence = _confidence(trees, successor, site, use)
            if confidence is None or not (misfit := _misfit(trees, False, site.file, site.name, use, successor)):
                continue
            reference = site.reference
            if reference and was and _misfit(trees, True, reference.file, site.name, was, target.symbol):
                continue
            is_sure = misfit.is_sure and bool(reference or misfit.is_plain)
            yield Broken(site.file, site.line, site.name, confidence if is_sure else "name-only", misfit.reason, cause)


def _confidence(trees: Trees, successor: Symbol | None, site: Site, use: Use) -> Confidence | None:
    """How surely a use calls the function, or one of the overloads that are left."""
    if use.kind != CALL and use.call is None:
        return None
    meaning = trees.after.meaning(site.file, use.target)
    if site.reference and not site.reference.is_confirmed:
        return "name-only" if site.reference.verdict.through == "" and successor else None
    if site.reference:
        return site.reference.verdict.confidence if symbols_in(meaning) else None
    same = trees.after.declarations(successor) if successor else ()
    return next((each.confidence for each in meaning if each.symbol in same), None)


def _misfit(trees: Trees, is_old: bool, file: File, name: str, use: Use, guess: Symbol | None) -> Misfit | None:
    """None if any of the ways to call it fits, or if that cannot be told. `guess` stands in for an unknown callee."""
    db = (trees.before if is_old else trees.after).of(file)
    meaning = db.meaning(file, use.target)
    if receivers := [each.receiver for each in meaning if guess and each.symbol == guess]:
        meaning = tuple(each for each in meaning if each.receiver == receivers[0])  # its own part of a union
    symbols = symbols_in(meaning) or ([guess] if guess else [])
    site = site_of(db, file, use)
    if site is None:
        is_written = surface(file).has_written_arguments and symbols
        return _written_misfit(trees, is_old, file, name, use, db.target(symbols[0]).symbol) if is_written else None
    callee = value_of_meaning(db, meaning) if symbols_in(meaning) else db.value_of(guess) if guess else None
    options = ways_to_call(db, callee) if callee else []
    if not options or any(isinstance(each, Spread) for each in site.arguments):
        return None
    if not all(each.symbol for each in meaning) and symbols_in(meaning):
        return None
    if _passes_the_receiver(db, file, use, symbols[0]):
        site = replace(site, arguments=site.arguments[1:])
    misfits = [_count_misfit(db, each, site) or _type_misfit(db, each, site) for each in options]
    if None in misfits:
        return None
    found = [each for each in misfits if each]
    if db.profile.overloads_are_distinct and _another_takes(trees, db, name, site, options):
        found = [each._replace(is_sure=False) for each in found]
    return (
        found[0]
        if len(found) == 1
        else Misfit(f"no overload of {name} fits", all(each.is_sure for each in found), False)
    )


def _another_takes(trees: Trees, db: Resolver, name: str, site: CallSite, tried: list[Callable]) -> bool:
    """The edit may have added an extension or a free function that the call means instead."""
    known = {each.symbol for each in tried}
    others = (each for each in db.definitions(name, like=site.file) if each.file.path in trees.edited)
    loose = (each for each in others if each not in known and each.definition.parent < 0)
    return any((function := db.shape(each).function) and takes(db, function, site) for each in loose)


def _passes_the_receiver(db: Resolver, file: File, use: Use, symbol: Symbol) -> bool:
    definition = symbol.definition
    if not surface(file).has_receiver_argument or definition.kind != "method" or definition.flags & Flag.STATIC:
        return False
    return isinstance(use.target, Member) and isinstance(db.value(file, use.target.of), Type)


def _count_misfit(db: Resolver, callee: Callable, site: CallSite) -> Misfit | None:
    function, habits = callee.function, surface(callee.file)
    if habits.gathers_keywords and not any(each.passing == Passing.BY_NAME for each in function.parameters):
        site = _with_one_hash(site)
    keywords = ("",) * (len(site.arguments) - len(site.keywords)) + site.keywords
    filled = []
    for position, keyword in enumerate(keywords[: len(site.arguments)]):
        parameter = parameter_for(db, function, site, position)
        is_named = keyword not in ("", TRAILING)
        if is_named and (parameter is None or _is_lost(function, keyword)):
            return Misfit(f"no parameter {keyword}")
        if parameter is None and keyword == TRAILING and not habits.is_compiled:
            continue  # a block may be passed to any function
        if parameter is None:
            return Misfit(_too_many(function, len(site.arguments)), not habits.allows_more_arguments)
        if parameter in filled and is_named and not parameter.variadic:
            return Misfit(f"{keyword} is given twice")
        filled.append(parameter)
    needed = [each for each in function.parameters if not each.optional and not each.variadic]
    for parameter in filled:
        if parameter in needed:
            needed.remove(parameter)
    if not needed:
        return None
    names = ", ".join(each.name for each in needed if each.name)
    return Misfit(f"no argument for {names}" if names else "too few arguments", not habits.allows_fewer_arguments)


def _with_one_hash(site: CallSite) -> CallSite:
    """In place of all the keyword arguments, less a block."""
    if not any(each not in ("", TRAILING) for each in site.keywords):
        return site
    return replace(site, arguments=(*site.arguments[: -len(site.keywords)], None), keywords=())


def _is_lost(function: Function, keyword: str) -> bool:
    """A keyword that only a list of further positional arguments could take."""
    if any(each.name == keyword and each.passing != Passing.BY_POSITION for each in function.parameters):
        return False
    return not any(each.variadic and each.passing == Passing.BY_NAME for each in function.parameters)


def _too_many(function: Function, given: int) -> str:
    return _counts(sum(each.passing != Passing.BY_NAME for each in function.parameters), given)


def _counts(taken: int, given: int) -> str:
    return f"takes {taken} argument{'s' * (taken != 1)}, not {given}"


def _type_misfit(db: Resolver, callee: Callable, site: CallSite) -> Misfit | None:
    """Sure only where types choose among overloads, since only there are a language's conversions known in full."""
    for position, argument in enumerate(site.arguments):
        parameter = parameter_for(db, callee.function, site, position)
        is_inferred = isinstance(db.unshared(site.file, argument), Call)  # its type may follow from its place
        if parameter and parameter.type and not parameter.variadic and not is_inferred:
            wanted = parameter_type(db, callee, parameter)
            if fit(db, wanted, db.value(site.file, argument)) is Fit.NO:
                return Misfit(
                    f"wrong type for {parameter.name or 'an argument'}", db.profile.overloads_are_distinct, False
                )
    return None


def _written_misfit(trees: Trees, is_old: bool, file: File, name: str, use: Use, symbol: Symbol) -> Misfit | None:
    given = written_arguments(trees.bare_code(file, is_old), use.line, name)
    taken = written_parameters(trees, symbol, is_old)
    if given is None or not taken or any("__VA_ARGS__" in each for each in given):
        return None
    is_variadic = taken[-1].endswith("...")
    count = 0 if taken == ["void"] else len(taken) - is_variadic
    return None if len(given) == count or (is_variadic and len(given) > count) else Misfit(_counts(count, len(given)))


def written_parameters(trees: Trees, symbol: Symbol, is_old: bool = False) -> list[str] | None:
    return written_arguments(trees.bare_code(symbol.file, is_old), symbol.definition.line, symbol.name)


def written_arguments(lines: Sequence[str], line: int, name: str) -> list[str] | None:
    """What stands between the parentheses after a name. None if they are absent, or a directive lies inside."""
    text = "\n".join(lines[line - 1 : line - 1 + _LONGEST_CALL])
    opening = re.search(rf"(?<!\w){re.escape(name)}\)?\s*\(", text)
    if opening is None or "\n" in text[: opening.start()]:
        return None
    found, start, depth = [], opening.end(), 1
    for mark in _BRACKET_OR_COMMA.finditer(text, start):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if depth == 0 or (depth == 1 and mark[0] == ","):
            found.append(text[start : mark.start()].strip())
            start = mark.end()
        if depth == 0:
            return None if "\n#" in text[:start] else [] if found == [""] else found
    return None
