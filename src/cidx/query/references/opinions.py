"""What the declarations of installed libraries add to a verdict that the repository's own code leaves open."""

from __future__ import annotations

from cidx.facts.files import File
from cidx.facts.model import Use
from cidx.semantics.evidence import Declared
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import NAME_ONLY, Library, Target, Verdict, symbols_in
from cidx.semantics.verdicts import could_be, judge, meaning_of_use

_MOST_STEPS = 60_000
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
    if verdict := judge(informed, target, file, use):
        return verdict
    meaning = meaning_of_use(informed, file, use)
    is_bound = any(each.symbol or each.declared_at or isinstance(each.value, Library) for each in meaning)
    return None if is_bound or not could_be(informed, target.symbol, file, use) else NAME_ONLY
