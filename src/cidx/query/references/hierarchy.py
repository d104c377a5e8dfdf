"""Base types and subtypes, and the members that override one another."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache

from cidx.facts.files import File
from cidx.facts.model import INHERIT, ROLE_ORDER, TYPE_KINDS, Flag
from cidx.query.answers import Cut
from cidx.query.references.aliases import Renames, aliases_of
from cidx.query.references.occurrences import within_budget
from cidx.query.references.survey import STEPS_PER_USE
from cidx.query.resolving import family_of
from cidx.semantics.overrides import is_structural, required_members
from cidx.semantics.overrides import overrides as takes_the_place_of
from cidx.semantics.ownership import members_of
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import Object, Symbol

_BYTES_OF_DEFINERS = 32 << 20


def supertypes(resolver: Resolver, symbol: Symbol) -> list[Symbol]:
    """The ancestors in look-up order, then the structural interfaces that the type implements."""
    resolver = resolver.seeing(symbol)
    resolver.memo.allow(STEPS_PER_USE)
    found = [each.symbol for each in resolver.lineage(symbol) if isinstance(each, Object)]
    for member in members_of(resolver, symbol):
        found += [each for each in _structural_owners(resolver, member) if resolver.is_subtype(symbol, each)]
    return [each for each in dict.fromkeys(found) if _has_a_name(each)]


def subtypes(resolver: Resolver, symbol: Symbol) -> list[Symbol]:
    """All descendants and implementations: source first, and in each role the nearest first."""
    resolver = resolver.seeing(symbol)
    direct = _DirectSubtypes(resolver)
    found = {symbol: None}
    pending = deque([symbol])
    while pending:
        resolver.store.checkpoint()
        base = pending.popleft()
        new = [each for each in dict.fromkeys(direct.of(base)) if each not in found]
        found.update(dict.fromkeys(new))
        pending += new
    same = resolver.declarations(symbol)
    return _source_first(_one_each(resolver, [each for each in found if each not in same and _has_a_name(each)]))


def overridden(resolver: Resolver, member: Symbol) -> list[Symbol]:
    """The members of base types and interfaces whose place this one takes, the nearest first."""
    resolver = resolver.seeing(member)
    resolver.memo.allow(STEPS_PER_USE)
    owner = resolver.owner(member)
    if owner is None:
        return []
    bases = [each.symbol for each in resolver.lineage(owner) if isinstance(each, Object)]
    bases += _structural_owners(resolver, member)
    inherited = [each for base in dict.fromkeys(bases) for each in resolver.own_members(base, member.name)]
    return _one_each(resolver, [each for each in inherited if takes_the_place_of(resolver, member, each)])


def overrides(resolver: Resolver, member: Symbol) -> list[Symbol]:
    """The members that override or implement this one, source first."""
    resolver = resolver.seeing(member)
    resolver.memo.allow(STEPS_PER_USE)
    if resolver.owner(member) is None:
        return []
    found = [each for each in _namesakes(resolver, member) if takes_the_place_of(resolver, each, member)]
    return _source_first(_one_each(resolver, found))


def _namesakes(resolver: Resolver, member: Symbol) -> Iterator[Symbol]:
    """The other members of that name, each with a new allowance of steps."""
    if not resolver.of(member.file).profile.has_inheritance:
        return
    family = family_of(member.file.language)
    kin = [file for file in resolver.store.defining(member.name) if family_of(file.language) == family]
    files, unread = within_budget(kin, _BYTES_OF_DEFINERS, member.file.path)
    if unread:
        note = f"{len(unread):,} more files define {member.name} and were not read, so overrides may be missing."
        resolver.store.note_gap(Cut(note))
    for file in files:
        for each in resolver.named(file, member.name):
            if each != member and (each.definition.parent >= 0 or each.definition.owner):
                resolver.memo.allow(STEPS_PER_USE)
                yield each


def _structural_owners(resolver: Resolver, member: Symbol) -> list[Symbol]:
    owners = (resolver.owner(each) for each in _namesakes(resolver, member) if not each.definition.owner)
    return [each for each in owners if each and is_structural(resolver, each)]


class _DirectSubtypes:
    """Reads the bases of a file's types once, when the file is first seen to inherit from a name in question."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._read: set[File] = set()
        self._renaming: dict[tuple[str, str], list[File]] = {}
        self._renames = cache(lambda file: Renames(resolver.interface(file)))
        self._by_base: dict[Symbol, list[Symbol]] = {}

    def of(self, base: Symbol) -> list[Symbol]:
        resolver = self._resolver
        for file in (base.file, *self._files_inheriting(base)):
            self._read_file(file)
        found = [each for part in resolver.declarations(base) for each in self._by_base.get(part, ())]
        resolver.memo.allow(STEPS_PER_USE)
        for required in required_members(resolver, base)[:1] if is_structural(resolver, base) else ():
            owners = filter(None, map(resolver.owner, _namesakes(resolver, required)))
            found += [each for each in owners if resolver.is_subtype(each, base)]
        return found

    def _files_inheriting(self, base: Symbol) -> list[File]:
        if not _has_a_name(base):
            return []
        resolver, key = self._resolver, (base.name, family_of(base.file.language))
        heirs = []
        if key not in self._renaming:  # many types share a name, and its heirs' files are read for the first
            kin = [file for file in resolver.store.mentioning(base.name) if family_of(file.language) == key[1]]
            self._renaming[key] = [file for file in kin if base.name in self._renames(file)]
            heirs = [file for file in kin if file not in self._read and _inherits_from(resolver, file, (base.name,))]
        aliases = aliases_of(resolver, resolver.target(base), self._renaming[key])
        return heirs + [file for file, names in aliases.items() if _inherits_from(resolver, file, names)]

    def _read_file(self, file: File) -> None:
        if file in self._read:
            return
        self._read.add(file)
        for symbol in _types_in(self._resolver, file):
            self._resolver.memo.allow(STEPS_PER_USE)
            for base in self._resolver.bases(symbol):
                if isinstance(base, Object):
                    self._by_base.setdefault(base.symbol, []).append(symbol)


def _types_in(resolver: Resolver, file: File) -> Iterator[Symbol]:
    """Those that a file defines, and those that it extends with a nameless block of members."""
    for index, definition in enumerate(resolver.outline(file).definitions):
        symbol = Symbol(file, index, definition)
        if definition.kind in TYPE_KINDS:
            yield symbol
        elif not _has_a_name(symbol) and isinstance(kind := resolver.typed(file, resolver.shape(symbol).type), Object):
            yield kind.symbol


def _inherits_from(resolver: Resolver, file: File, names: Iterable[str]) -> bool:
    return any(resolver.body(file).mentions(name).has_kind(INHERIT) for name in names)


def _has_a_name(symbol: Symbol) -> bool:
    return not symbol.definition.flags & Flag.ANONYMOUS


def _one_each(resolver: Resolver, symbols: list[Symbol]) -> list[Symbol]:
    mains: dict[Symbol, None] = {}
    for symbol in symbols:
        resolver.memo.allow(STEPS_PER_USE)
        mains[resolver.target(symbol).symbol] = None
    return list(mains)


def _source_first(symbols: Iterable[Symbol]) -> list[Symbol]:
    return sorted(symbols, key=lambda each: ROLE_ORDER[each.file.role])
