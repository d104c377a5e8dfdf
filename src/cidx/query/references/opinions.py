"""What the declarations of installed libraries add to a verdict that the repository's own code leaves open."""

from __future__ import annotations

from cidx.facts.files import File
from cidx.facts.model import Use
from cidx.query.resolving import ecosystem_of
from cidx.semantics.evidence import Declared
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import NAME_ONLY, Library, Target, Verdict, symbols_in
from cidx.semantics.verdicts import could_be, judge, meaning_of_use

_MOST_STEPS = 25_000
_MOST_BYTES = 4 << 20


def second_opinion(resolver: Resolver, target: Target, file: File, use: Use) -> Verdict | Declared | None:
    """None if libraries add nothing. Past a limit of work they are no longer asked, and the use stays listed."""
    libraries = resolver.store.libraries
    if libraries is None or libraries.bytes_read > _MOST_BYTES or not resolver.reads_libraries_for(file):
        return None
    informed = resolver.informed()
    if informed.memo.steps > _MOST_STEPS:
        return None
    if verdict := judge(informed, target, file, use):
        return None if verdict == NAME_ONLY else verdict
    meaning = meaning_of_use(informed, file, use)
    is_theirs = meaning and all(each.symbol and each.symbol.file.store for each in meaning)
    return Declared.by(informed.target(symbols_in(meaning)[0]).symbol) if is_theirs else None


def judge_for_library(informed: Resolver, target: Target, file: File, use: Use) -> Verdict | None:
    """A use that leads into a library but to no definition there may still be this symbol's."""
    verdict = judge(informed, target, file, use)
    if verdict in (None, NAME_ONLY):
        verdict = _by_its_name(informed, target, file, use) or verdict
    if verdict:
        return verdict
    meaning = meaning_of_use(informed, file, use)
    is_bound = any(each.symbol or each.declared_at or isinstance(each.value, Library) for each in meaning)
    return None if is_bound or not could_be(informed, target.symbol, file, use) else NAME_ONLY


def _by_its_name(informed: Resolver, target: Target, file: File, use: Use) -> Verdict | None:
    """A plugin may know the member that a library's own declarations only stand in for."""
    ecosystem, view = ecosystem_of(file.language), informed.of(file)
    if ecosystem is None or view.profile.overloads_are_distinct:
        return None
    for each in meaning_of_use(informed.uninformed(), file, use):
        declared = (
            ecosystem.declared(view, file, each.value.name) if each.receiver and isinstance(each.value, Library) else ()
        )
        if any(symbol in target.declarations for symbol in symbols_in(declared)):
            return Verdict("typed")
    return None
