"""What to say when a symbol is not found: near spellings, files that were not parsed, and what to try next."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice

from cidx.app.tools.symbols import Finder, parts_of
from cidx.facts.files import File
from cidx.facts.model import ROLE_ORDER, TYPE_KINDS
from cidx.index.store.snapshot import Snapshot
from cidx.index.terms.words import name_key
from cidx.query.references.occurrences import is_presentation, lines_holding, unparsed_holding, why_unparsed
from cidx.query.resolving import resolver_for
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import Library, Symbol

_MOST_NAMED = 4
_MOST_UNPARSED = 2
_MOST_OWNERS = 10
_MOST_IMPORTERS = 20
_LONGEST_QUOTE = 160


def miss_notes(snapshot: Snapshot, symbol: str, name: str) -> tuple[str, ...]:
    """For a symbol, as it was written, whose bare name is `name`."""
    resolver = resolver_for(snapshot)
    qualifier = "".join(parts_of(symbol)[-2:-1])
    near = _namesakes(resolver, qualifier, name) or _near_names(snapshot, name)
    return (
        f"No definition of {symbol}." + (f" Near: {', '.join(near)}." if near else ""),
        *_imports_of(resolver, name),
        *_mentions_by_owner(resolver, qualifier, name),
        *unparsed_notes(unparsed_holding(snapshot, name)),
        f"Try search_code with mode=symbol or mode=word, or grep for {name}.",
    )


def _namesakes(resolver: Resolver, qualifier: str, name: str) -> list[str]:
    """Definitions of the bare name with their places: source first, and those whose path holds the qualifier."""

    def order(symbol: Symbol) -> tuple[int, bool]:
        return ROLE_ORDER[symbol.file.role], qualifier.lower() not in symbol.file.path.lower()

    found = sorted(Finder(resolver).named(name), key=order)[:_MOST_NAMED]
    return [f"{resolver.qualified(each)} {each.file.path}:{each.definition.line}" for each in found]


def _imports_of(resolver: Resolver, name: str) -> tuple[str, ...]:
    """A name that comes from a library which is not at hand is no misspelling."""
    files = (each for each in resolver.store.mentioning(name) if each.language and not each.problem)
    for file in islice(files, _MOST_IMPORTERS):
        for entry in resolver.interface(file).imports:
            if entry.name == name and isinstance(resolver.module(file, entry), Library):
                place = f"{file.path}:{entry.line}"
                return (f"{place} imports {name} from {entry.module}, whose source was not found. Is it installed?",)
    return ()


def _mentions_by_owner(resolver: Resolver, qualifier: str, name: str) -> tuple[str, ...]:
    """A member that is made at run time often has a line in its type's file: a doc tag, a macro, a list of names."""
    owners = (each for each in Finder(resolver).named(qualifier) if each.definition.kind in TYPE_KINDS)
    for owner in islice(owners, _MOST_OWNERS) if qualifier else ():
        if lines := lines_holding(resolver.store.text(owner.file), name):
            text = resolver.store.lines(owner.file)[min(lines) - 1].strip()[:_LONGEST_QUOTE]
            return (f"{qualifier}'s file has the name at {owner.file.path}:{min(lines)}: {text}",)
    return ()


def unparsed_notes(lines: Mapping[File, int], subject: str = "The name") -> tuple[str, ...]:
    """For the number of lines that hold a name in each unparsed file. Those likeliest to hold code are named."""
    if not lines:
        return ()
    files = sorted(lines, key=lambda each: (is_presentation(each), ROLE_ORDER[each.role], -lines[each], each.path))
    named, rest = ", ".join(each.path for each in files[:_MOST_UNPARSED]), len(files) - _MOST_UNPARSED
    more = f" and {rest} more file{'s' * (rest > 1)}" if rest > 0 else ""
    count = sum(lines.values())
    return (
        f"{subject} is also on {count:,} line{'s' * (count > 1)} in {named}{more}, "
        f"not parsed ({why_unparsed(files[0])}); mode=word searches there.",
    )


def _near_names(snapshot: Snapshot, name: str) -> list[str]:
    """Defined names that are spelt much like this one, the closest first."""
    from cidx.query.search.symbols import near_spellings  # only a miss pays for the stemmer

    near: list[str] = []
    for match in islice(near_spellings(snapshot, name), _MOST_NAMED):
        spellings = (each.name for file in snapshot.defining(match)[:3] for each in snapshot.outline(file).definitions)
        near += [each for each in spellings if name_key(each) == match and each != name]
    return list(dict.fromkeys(near))[:_MOST_NAMED]
