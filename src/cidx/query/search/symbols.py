"""Definitions by name: exact, then by prefix, by sub-words and by near spelling."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum

from msgspec import Struct

from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, ROLE_ORDER, TYPE_KINDS, Definition, Flag
from cidx.index.store.snapshot import Snapshot
from cidx.index.terms.impacts import impact_of, key_prefix
from cidx.index.terms.stems import is_indexed, parts_of, stem, term_id
from cidx.index.terms.words import name_key
from cidx.query.search.hits import Admits, Confidence, Hit, Ranking

_SYMBOL = re.compile(
    r"(?:(?:async )?(?:def|class|func|fn|function|struct|interface|enum) +)?"
    r"(?P<name>[\w$]+(?:(?:\.|::|#|\\)[\w$]+)*[?!]?)(?:\(\))?"
)
_SEPARATOR = re.compile(r"\.|::|#|\\")
_MOST_FILES = 250  # read for one tier
_MOST_PREFIXED = 400
_LONGEST_FIRST_PART = 10
_MOST_COMPARED = 60_000
_MOST_NEAR = 10
_LEAST_LIKENESS = 78


class Tier(IntEnum):
    NEAR_SPELLING = 1
    SUB_WORDS = 2
    PREFIX = 3
    EXACT_NAME = 4


class Symbol(Struct, frozen=True):
    name: str
    qualifiers: tuple[str, ...] = ()

    @property
    def dotted(self) -> str:
        return ".".join((*self.qualifiers, self.name))


def read_symbol(text: str) -> Symbol | None:
    """A name as agents write it, or None if the text is something else."""
    match = _SYMBOL.fullmatch(text.strip().strip("`"))
    if not match:
        return None
    *qualifiers, name = _SEPARATOR.split(match["name"])
    return Symbol(name, tuple(qualifiers))


def search_symbols(snapshot: Snapshot, symbol: Symbol, admits: Admits, limit: int, least: Tier) -> Ranking:
    """Goes down the tiers, as far as `least`, until `limit` is reached. Near spellings are only a last resort."""
    hits: dict[tuple[str, int], Hit] = {}
    at_least = False
    for tier in sorted((tier for tier in Tier if tier >= least), reverse=True):
        if len(hits) >= limit or (hits and tier == Tier.NEAR_SPELLING):
            at_least = at_least or tier != Tier.NEAR_SPELLING
            break
        ids, likeness = _FINDERS[tier](snapshot, symbol)
        files = sorted(filter(admits, map(snapshot.by_id.__getitem__, ids)), key=lambda file: _promise(file, symbol))
        at_least = at_least or len(files) > _MOST_FILES
        found = [hit for file in files[:_MOST_FILES] for hit in _hits_in(snapshot, file, symbol, tier, likeness)]
        for hit in sorted(found, key=lambda hit: (-hit.score, hit.file.path, hit.line)):
            hits.setdefault(hit.place, hit)
    ordered = list(hits.values())
    if least == Tier.EXACT_NAME:  # a name in another case is exact only for want of a better one
        ordered = [hit for hit in ordered if "same case" in hit.reasons] or ordered
    return Ranking(ordered[:limit], len(ordered), at_least)


Likeness = Callable[[str], float]
"""How like the name that is sought another name is: 0 for not at all, and at most 1."""


def _exact(snapshot: Snapshot, symbol: Symbol) -> tuple[set[int], Likeness]:
    """Where a module's own name has dots, its last part names it too."""
    key = symbol.name.lower()
    ids = {file.id for name in {symbol.name, symbol.dotted} for file in snapshot.defining(name)}
    if symbol.name[0].isupper():
        ids.update(_with_term(snapshot, stem("".join(parts_of(symbol.name))), also_in_file_name=True))
    return ids, lambda name: float(name.lower().rpartition(".")[2] == key)


def _prefixed(snapshot: Snapshot, symbol: Symbol) -> tuple[set[int], Likeness]:
    """Whatever the separators: `isemp` and `isEmpty` both lead to `is_empty`."""
    key = name_key(symbol.name)
    prefix = _squashed(key) or key
    broken = [f"{prefix[:place]}_{prefix[place:]}" for place in range(min(len(prefix), _LONGEST_FIRST_PART))]
    starts = dict.fromkeys([key, prefix, "_".join(parts_of(symbol.name)) or key, *broken])
    keys = sorted((other for start in starts for other, _ in snapshot.keys("names", start, _MOST_PREFIXED)), key=len)

    def likeness(name: str) -> float:
        return len(prefix) / len(name) if _squashed(name).startswith(prefix) or name.startswith(key) else 0.0

    return _defining_any(snapshot, keys[:_MOST_FILES]), likeness


def _with_sub_words(snapshot: Snapshot, symbol: Symbol) -> tuple[set[int], Likeness]:
    wanted = {stem(part) for part in parts_of(symbol.name) if is_indexed(part)}
    holders = [_with_term(snapshot, each) for each in wanted]
    starts = [each[:3] for each in wanted]

    def likeness(name: str) -> float:
        lowered = name.lower()
        if not all(start[:-1] in lowered for start in starts):
            return 0.0
        parts = parts_of(name)
        stems = {*map(stem, parts), stem("".join(parts))}
        return min(1.0, len(wanted) / len(parts)) if wanted <= stems else 0.0

    return (set.intersection(*holders) if holders else set()), likeness


def _spelled_alike(snapshot: Snapshot, symbol: Symbol) -> tuple[set[int], Likeness]:
    near = near_spellings(snapshot, symbol.name)
    return _defining_any(snapshot, near), lambda name: near.get(name.lower(), 0.0)


_FINDERS = {
    Tier.EXACT_NAME: _exact,
    Tier.PREFIX: _prefixed,
    Tier.SUB_WORDS: _with_sub_words,
    Tier.NEAR_SPELLING: _spelled_alike,
}


def near_spellings(snapshot: Snapshot, name: str) -> dict[str, float]:
    """Defined names in lower case, the most alike first. Those that start alike are tried first."""
    from rapidfuzz import fuzz, process

    key = name_key(name)
    for prefix in (key[:2], ""):
        keys = [other for other, _ in snapshot.keys("names", prefix, _MOST_COMPARED)]
        if near := process.extract(key, keys, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS, limit=_MOST_NEAR):
            return {other: score / 100 for other, score, _ in near}
    return {}


def _defining_any(snapshot: Snapshot, keys: Iterable[str]) -> set[int]:
    return {file_id for key in keys for file_id in snapshot.posted("names", [key])}


def _with_term(snapshot: Snapshot, stemmed: str, also_in_file_name: bool = False) -> set[int]:
    """The files with a definition whose name holds a stem."""
    found: set[int] = set()
    for key, ids in snapshot.posted_by_prefix("concepts", key_prefix(term_id(stemmed))).items():
        impact = impact_of(key)
        if impact.in_a_name and (impact.in_file_name or not also_in_file_name):
            found.update(ids)
    return found


def _promise(file: File, symbol: Symbol) -> tuple[bool, int, str]:
    return _squashed(symbol.name) not in _squashed(file.path), ROLE_ORDER[file.role], file.path


def _squashed(text: str) -> str:
    return text.lower().replace("_", "").replace("-", "")


def _hits_in(snapshot: Snapshot, file: File, symbol: Symbol, tier: Tier, likeness: Likeness) -> Iterator[Hit]:
    outline = snapshot.outline(file)
    for index, definition in enumerate(outline.definitions):
        if definition.flags & Flag.ANONYMOUS or not (alike := likeness(definition.name)):
            continue
        merits = _merits(file, definition, outline.qualified(index), symbol)
        reasons = (tier.name.lower().replace("_", " "), *(name for name, value in merits.items() if value >= 1))
        is_sure = tier == Tier.EXACT_NAME and merits["same case"] and merits["qualifier"] >= 0
        confidence: Confidence = "high" if is_sure else "medium" if tier >= Tier.PREFIX else "low"
        yield Hit(file, index, definition.line, 30 * tier + 10 * alike + sum(merits.values()), confidence, reasons)


def _merits(file: File, definition: Definition, qualified: str, symbol: Symbol) -> dict[str, float]:
    """What sets one definition above another in the same tier."""
    folder, _, file_name = file.path.rpartition("/")
    file_stem, name = _squashed(file_name.rpartition(".")[0]), _squashed(symbol.name)
    owners = qualified.lower().split(".")[:-1]
    surroundings = {*owners, *_squashed(folder).split("/"), file_stem}
    qualifier = 0.0
    if symbol.qualifiers:
        last = symbol.qualifiers[-1]
        qualifier = 4.0 if owners[-1:] == [last.lower()] else 3.0 if _squashed(last) in surroundings else -1.0
    is_type = definition.kind in TYPE_KINDS or definition.kind == "module"
    return {
        "same case": 3.0 * (symbol.name in definition.name),
        "qualifier": qualifier,
        "file name": 2.0 if file_stem == name else 0.7 * (name in file_stem or file_stem in name),
        "type": 2.0 if is_type else 0.9 * (definition.kind in CALLABLE_KINDS or definition.kind == "macro"),
        "size": min(0.99, math.log1p(definition.end_line - definition.start_line) / 7),
        "nesting": -0.3 * len(owners) - 0.1 * file.path.count("/"),
        "hidden": -2.0 * bool(definition.flags & Flag.LOCAL) - 0.5 * bool(definition.flags & Flag.PRIVATE),
        "declaration": -1.5 * bool(definition.flags & Flag.DECLARATION),
        "role": 0.0 if file.role == "source" else -4.0,
    }
