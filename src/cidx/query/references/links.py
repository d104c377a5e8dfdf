"""The uses of a symbol that are no names in code: strings that a convention binds, and imports of a whole file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.semantics.conventions import judge_link, meaning_of_link, phrases_in
from cidx.semantics.evidence import Declared, Elsewhere
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import Module, Symbol, Target, Verdict

PART_SEPARATOR = "__"  # joins the names in a look-up such as `post__title`


def links_holding(resolver: Resolver, file: File, name: str) -> list[Link]:
    """The strings that have a name as a word, or as a part of a look-up."""
    body = resolver.body(file)
    return [link for link in body.links if _as_part(name).search(link.text)] if body.may_link(name) else []


def strings_holding(resolver: Resolver, file: File, name: str) -> list[Link]:
    """Those, and the phrases that frameworks read from the file's text."""
    phrases = (link for link in phrases_in(resolver, file) if _as_part(name).search(link.text))
    return [*links_holding(resolver, file, name), *phrases]


@lru_cache(maxsize=32)
def _as_part(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?:(?<!\w)|(?<=\w__)){re.escape(name)}(?:(?!\w)|(?=__\w))")


@lru_cache(maxsize=32)
def _any_of(*names: str) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, names)))


def compounds_holding(resolver: Resolver, file: File, name: str) -> list[str]:
    """The names in a file's code that have this one as a part, such as the keyword `post__title`."""
    names = resolver.body(file).names
    return [each for each in names if PART_SEPARATOR in each[1:-2] and name in each.split(PART_SEPARATOR)]


def outcome_of(resolver: Resolver, target: Target, file: File, link: Link) -> Verdict | Elsewhere | None:
    """None for a string that is just text."""
    meaning = meaning_of_link(resolver, file, link)
    if not meaning:
        return None
    others = (each.symbol for each in meaning if each.symbol and each.symbol.name == target.symbol.name)
    return judge_link(resolver, target, file, meaning) or next(map(Declared.by, others), None)


def names_of_file(module: Symbol) -> list[str]:
    """What a string that names a file must hold: its module's name, or its own without a suffix or a leading `_`."""
    stem = module.file.path.rpartition("/")[2].lstrip(".").partition(".")[0]
    return [each for each in dict.fromkeys((module.name, stem, stem.lstrip("_"))) if each]


def importing_lines(resolver: Resolver, file: File, module: Symbol) -> Iterator[int]:
    """Where a file imports another, or something from it."""
    named = _any_of(*names_of_file(module))
    for entry in resolver.interface(file).imports:
        if named.search(entry.module):
            found = resolver.module(file, entry)
            if isinstance(found, Module) and module.file in found.files:
                yield entry.line
