"""What is related to a definition, as plain data: references, callers, callees and hierarchy.

Get a `Target` from `targets.locate`, or from a file and an index with `target_of`. Whatever keeps a list
from being complete is noted on the snapshot, so the frame prints it for any tool that asks.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable

from msgspec import Struct

from cidx.app.tools.lazy import kept
from cidx.app.tools.misses import unparsed_notes
from cidx.facts.files import File
from cidx.facts.model import CALL, CALLABLE_KINDS, IMPORT, ROLE_ORDER, TYPE_KINDS, Flag, Use
from cidx.index.store.snapshot import Snapshot
from cidx.query.answers import Cut
from cidx.query.references import hierarchy as types
from cidx.query.references.occurrences import names_in, unparsed_holding
from cidx.query.references.survey import STEPS_PER_USE, Reference, Survey, survey
from cidx.query.resolving import family_of, resolver_for
from cidx.semantics.flow.opinions import flowed_meanings
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import UNKNOWN, Confidence, Foreign, Symbol, Target, symbols_in
from cidx.semantics.verdicts import could_be, likeness, meaning_of_use

_MOST_GUESSES = 3  # a call on an unknown receiver names its callees only if there are this few
_MOST_NAMED = 6


class Related(Struct, frozen=True):
    """A definition, and how it relates. `symbol.index` is -1 for code at the top level of a file."""

    symbol: Symbol
    label: str  # "caller", "callee", "base", "subtype", "overrides" or "overridden by"
    confidence: Confidence
    lines: tuple[int, ...] = ()  # of the uses: in the symbol's file, but for a callee in the target's
    through: str = ""  # the base type that a call goes through


def target_of(snapshot: Snapshot, file: File, index: int) -> Target:
    resolver = resolver_for(snapshot)
    return resolver.target(resolver.symbol(file, index))


def references(snapshot: Snapshot, target: Target) -> list[Reference]:
    """Source before tests, and in each the confirmed ones first."""
    return _survey(snapshot, target).references


def _survey(snapshot: Snapshot, target: Target) -> Survey:
    name = target.symbol.name
    found = kept(snapshot, ("references", target), lambda: survey(snapshot, name, target))
    snapshot.note_gap(*unparsed_notes(found.unparsed, name))
    if found.is_partial:
        count = f"{len(found.unread):,} more files may hold {name}"
        snapshot.note_gap(Cut(f"{count} and were not read; find_references with path reaches them."))
    if found.unjudged:
        snapshot.note_gap(Cut(f"{name} has too many uses to resolve in one call, so the last are name-only."))
    return found


def callers(snapshot: Snapshot, target: Target) -> list[Related]:
    """The definitions that call it or, if it is a function, pass it on. Making an object calls its constructor."""
    resolver, symbol = resolver_for(snapshot), target.symbol
    is_function = symbol.definition.kind in CALLABLE_KINDS
    calls = [
        each
        for each in references(snapshot, target)
        if (CALL in each.kinds and not each.is_unlikely)
        or (is_function and each.is_confirmed and IMPORT not in each.kinds)
    ]
    owner = resolver.owner(symbol) if symbol.definition.flags & Flag.CONSTRUCTOR else None
    if owner and owner.name not in ("", symbol.name):
        calls += [each for each in references(snapshot, resolver.target(owner)) if CALL in each.kinds]
    return _holders(resolver, calls, "caller")


def callees(snapshot: Snapshot, target: Target) -> list[Related]:
    """The definitions that it calls, in the order of the calls, with the name-only ones last."""
    resolver, symbol = resolver_for(snapshot), target.symbol
    confidences: dict[Symbol, Confidence] = {}
    lines: dict[Symbol, dict[int, None]] = {}
    called: dict[Hashable, list[tuple[Symbol, Confidence]]] = {}
    unlisted: dict[str, None] = {}
    calls = _calls_in(resolver, symbol)
    flowed = flowed_meanings(resolver, [(symbol.file, use) for _, use in calls])
    for (name, use), reached in zip(calls, flowed, strict=True):
        if (key := (name, likeness(resolver, symbol.file, use))) not in called:
            called[key] = _called(snapshot, resolver, symbol.file, name, use, unlisted)
            called[key] += [(resolver.target(each).symbol, "typed") for each in symbols_in(reached)]
        for callee, confidence in called[key]:
            if confidences.get(callee, "name-only") == "name-only":
                confidences[callee] = confidence
            lines.setdefault(callee, {})[use.line] = None
    if unlisted:
        names = ", ".join(list(unlisted)[:_MOST_NAMED]) + (", …" if len(unlisted) > _MOST_NAMED else "")
        snapshot.note_gap(Cut(f"Calls that could each be many definitions are not listed: {names}."))
    found = (Related(each, "callee", confidence, tuple(lines[each])) for each, confidence in confidences.items())
    return sorted(found, key=lambda each: each.confidence == "name-only")


def hierarchy(snapshot: Snapshot, target: Target) -> list[Related]:
    """A type's bases and all its subtypes; for a member, what it overrides and what overrides it."""
    return kept(snapshot, ("hierarchy", target), lambda: _hierarchy(snapshot, target.symbol))


def _hierarchy(snapshot: Snapshot, symbol: Symbol) -> list[Related]:
    resolver = resolver_for(snapshot)
    if symbol.definition.kind in TYPE_KINDS:
        groups = {
            "base": _with_libraries(resolver, symbol, types.supertypes),
            "subtype": types.subtypes(resolver, symbol),
        }
    else:
        groups = {
            "overrides": _with_libraries(resolver, symbol, types.overridden),
            "overridden by": types.overrides(resolver, symbol),
        }
    names = dict.fromkeys(each.name for each in (symbol, *groups.get("subtype", ())))
    _note_unparsed_code(snapshot, family_of(symbol.file.language), names)
    return [Related(each, label, "typed") for label, symbols in groups.items() for each in symbols]


def _with_libraries(
    resolver: Resolver, symbol: Symbol, above: Callable[[Resolver, Symbol], list[Symbol]]
) -> list[Symbol]:
    is_read = resolver.store.libraries and resolver.reads_libraries_for(symbol.file)
    installed = (each for each in above(resolver.informed(), symbol) if each.file.store) if is_read else ()
    return list(dict.fromkeys((*above(resolver, symbol), *installed)))


def _note_unparsed_code(snapshot: Snapshot, family: str, names: Iterable[str]) -> None:
    """Only code of the same family can define or inherit, so templates and style sheets are no gap here."""
    unparsed = snapshot.shared((__name__, "unparsed"), lambda: [f for f in snapshot.by_id.values() if f.problem])
    if kin := {file for file in unparsed if family_of(file.language) == family}:
        for name in names:
            snapshot.note_gap(*unparsed_notes(unparsed_holding(snapshot, name, kin.__contains__), name))


def library_bases(snapshot: Snapshot, target: Target) -> list[str]:
    """The names of a type's ancestors outside the repository."""
    return [each.name for each in resolver_for(snapshot).lineage(target.symbol) if isinstance(each, Foreign)]


def _holders(resolver: Resolver, uses: Iterable[Reference], label: str) -> list[Related]:
    """The definitions that the uses lie in, each with its surest verdict."""
    groups: dict[Symbol, list[Reference]] = {}
    for use in uses:
        holder = resolver.symbol(use.file, resolver.outline(use.file).enclosing(use.line))
        groups.setdefault(holder, []).append(use)
    related = []
    for holder, group in groups.items():
        verdict = max(group, key=lambda each: each.is_confirmed).verdict
        lines = tuple(sorted({each.line for each in group}))
        related.append(Related(holder, label, verdict.confidence, lines, verdict.through))
    return sorted(related, key=lambda each: (ROLE_ORDER[each.symbol.file.role], each.confidence == "name-only"))


def _calls_in(resolver: Resolver, symbol: Symbol) -> list[tuple[str, Use]]:
    first, last = symbol.definition.start_line, symbol.definition.end_line
    body = resolver.body(symbol.file)
    names = names_in("\n".join(resolver.store.lines(symbol.file)[first - 1 : last]))
    uses = ((name, use) for name in names if name in body.names for use in body.uses(name))
    return sorted(((name, use) for name, use in uses if use.kind == CALL and first <= use.line <= last), key=_line)


def _line(call: tuple[str, Use]) -> int:
    return call[1].line


def _called(
    snapshot: Snapshot, resolver: Resolver, file: File, name: str, use: Use, unlisted: dict[str, None]
) -> list[tuple[Symbol, Confidence]]:
    """Adds the name to `unlisted` if too many definitions fit."""
    resolver.memo.allow(STEPS_PER_USE)
    meaning = meaning_of_use(resolver, file, use)
    sure = [(each.symbol, each.confidence) for each in meaning if each.symbol and each.symbol.name]
    if sure or all(each.value != UNKNOWN for each in meaning):
        return [(resolver.target(symbol).symbol, confidence) for symbol, confidence in sure]
    _note_unparsed_code(snapshot, family_of(file.language), (name,))
    if name not in unlisted and len(resolver.store.defining(name)) <= 10 * _MOST_GUESSES:
        roles = ("source", file.role)
        namesakes = (each for each in resolver.definitions(name, like=file) if each.file.role in roles)
        guesses = dict.fromkeys(
            resolver.target(each).symbol for each in namesakes if could_be(resolver, each, file, use)
        )
        if len(guesses) <= _MOST_GUESSES:
            return [(each, "name-only") for each in guesses]
    unlisted[name] = None
    return []
