"""expand: the source at a place or of a symbol, or what is related to it."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from cidx.app.tools.context import Context
from cidx.app.tools.lazy import Mapped
from cidx.app.tools.paths import existing, find_file, normalise, split_lines
from cidx.app.tools.requests import Expand
from cidx.errors import UserError
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.languages import detect
from cidx.query.answers import Cut
from cidx.query.answers.expand import Choice, Excerpt, ExpandResult, Expansion, Listing

if TYPE_CHECKING:
    from cidx.semantics.values import Symbol

_AROUND = 10  # lines on each side of one that lies in no definition
_MOST_BODIES = 4
_MOST_CHOICES = 6
_MOST_IN_A_RANGE = 50


class Spot(NamedTuple):
    """What a target names: a definition, lines, or both."""

    file: File
    definition: int  # -1 for none
    first: int = 0  # the lines that were asked for, or 0
    last: int = 0


def run(context: Context, request: Expand) -> Expansion:
    sections: list[Excerpt | Listing] = []
    notes: list[str] = []
    choices: list[Choice] = []
    digests: list[object] = []
    seen: set[object] = set()
    for target in request.targets:
        spots = _spots(context, target, notes)
        if len(spots) > (_MOST_BODIES if request.relation == "enclosing" else 1):
            found = [_choice(context, spot) for spot in spots]
            choices += found
            notes.append(_ambiguity(target, found))
            continue
        for spot in (each for one in spots for each in _spread(context, request.relation, one)):
            section, digest = _section(context, request, spot, notes)
            if digest not in seen:
                seen.add(digest)
                sections.append(section)
                digests.append(digest)
    results = _flattened(sections)
    return Expansion(
        results=results,
        total=len(results),
        notes=tuple(notes),
        sections=sections,
        candidates=choices,
        digest=repr(digests),
    )


def targeted(context: Context, targets: Sequence[str], notes: list[str]) -> list[Symbol]:
    """The definitions that targets name. A file stands for its top level and all that it defines."""
    from cidx.query.resolving import resolver_for

    resolver = resolver_for(context.snapshot)
    found: list[Spot] = []
    for target in targets:
        spots = _spots(context, target, notes)
        choices = [_choice(context, spot) for spot in spots]
        if len({(each.path, each.symbol) for each in choices}) > 1:
            notes.append(_ambiguity(target, choices))
        elif spots and spots[0].definition < 0 and not spots[0].first:
            definitions = context.snapshot.outline(spots[0].file).definitions
            named = (at for at, each in enumerate(definitions) if not each.flags & (Flag.LOCAL | Flag.ANONYMOUS))
            found += [Spot(spots[0].file, index) for index in (*named, -1)]
        else:  # a name stands for all of its overloads
            found += [each for spot in spots for each in _spread(context, "callers", spot)]
    return list(dict.fromkeys(resolver.symbol(spot.file, spot.definition) for spot in found))


def _spread(context: Context, relation: str, spot: Spot) -> list[Spot]:
    """For a relation, a range stands for every definition in it, and for the one that it starts in."""
    if relation == "enclosing" or spot.last <= spot.first:
        return [spot]
    definitions = context.snapshot.outline(spot.file).definitions
    inside = [
        index
        for index, each in enumerate(definitions)
        if each.start_line <= spot.last and each.line >= spot.first and not each.flags & (Flag.LOCAL | Flag.ANONYMOUS)
    ]
    starts_in_another = spot.definition >= 0 and all(
        spot.definition not in (index, definitions[index].parent) for index in inside
    )
    indexes = [spot.definition, *inside] if starts_in_another else inside
    if relation == "siblings":  # members of one parent have the same siblings
        indexes = sorted({definitions[index].parent: index for index in reversed(indexes)}.values())
    indexes.sort(key=lambda index: definitions[index].line)
    if rest := indexes[_MOST_IN_A_RANGE:]:
        following = f"{spot.file.path}:{definitions[rest[0]].line}-{spot.last}"
        context.snapshot.note_gap(Cut(f"{len(rest):,} more definitions lie in the range; pass {following} for them."))
    return [spot._replace(definition=index) for index in indexes[:_MOST_IN_A_RANGE]] or [spot]


def _section(context: Context, request: Expand, spot: Spot, notes: list[str]) -> tuple[Excerpt | Listing, object]:
    """A section, and a value that differs whenever its rows do."""
    if request.relation != "enclosing":
        from cidx.app.tools.expand_relations import listing

        return listing(context, request.relation, spot.file, spot.definition, spot.first, notes)
    excerpt = _excerpt(context, spot, request.context)
    return excerpt, (spot.file.path, excerpt.place.start_line, zlib.crc32("\n".join(excerpt.lines).encode()))


def _flattened(sections: list[Excerpt | Listing]) -> Sequence[ExpandResult]:
    parts = [[each.place] if isinstance(each, Excerpt) else each.entries for each in sections]
    return Mapped([(part, place) for part in parts for place in range(len(part))], lambda at: at[0][at[1]])


def _spots(context: Context, target: str, notes: list[str]) -> list[Spot]:
    snapshot = context.snapshot
    path, first, last = split_lines(target)
    if not first and normalise(context, path) not in snapshot.by_path:
        holder, separator, symbol = path.replace("::", ":").replace("#", ":").partition(":")
        is_in_file = bool(separator and symbol and detect(holder) and existing(context, holder))
        if is_in_file or not _looks_like_a_path(context, path):
            return _definitions(context, symbol if is_in_file else target, holder if is_in_file else "", notes)
    file = find_file(context, path)
    if first > max(1, file.line_count):
        raise UserError(f"{file.path} has {file.line_count} lines. Pass one of them, such as {file.path}:1.")
    if not first:
        return [Spot(file, -1)]
    definition = snapshot.outline(file).enclosing(first) if file.definition_count else -1
    return [Spot(file, definition, first, last)]


def _looks_like_a_path(context: Context, text: str) -> bool:
    """`a/b` and `cart.py` do, unless a symbol has that name, as `Response.json` may."""
    stem, dot, last = text.rpartition(".")
    if "/" in text or text.startswith(".") or (dot and existing(context, text)):
        return True
    return bool(dot and detect(text)) and not (context.snapshot.defining(last) and stem[:1].isupper())


def _definitions(context: Context, symbol: str, path: str, notes: list[str]) -> list[Spot]:
    from cidx.app.tools.likelihood import code_among, narrowed
    from cidx.app.tools.misses import miss_notes
    from cidx.app.tools.targets import locate

    located = locate(context, symbol, path)
    if located.is_partial:
        context.snapshot.note_gap(*map(Cut, located.notes))
    if not located.targets:
        notes += miss_notes(context.snapshot, symbol, located.name)
    likeliest = narrowed(located.targets)
    if passed_over := [each.symbol for each in code_among(located.targets) if each not in likeliest]:
        example = f"{passed_over[0].file.path}:{passed_over[0].definition.line}"
        notes.append(f"Less likely definitions of {symbol} were passed over: {len(passed_over)}, such as {example}.")
    return [_spot_of(each.symbol) for each in likeliest]


def _spot_of(symbol: Symbol) -> Spot:
    """What only a framework defines is in no outline, so it goes by its line."""
    line = symbol.definition.line
    return Spot(symbol.file, symbol.index) if symbol.index >= -1 else Spot(symbol.file, -1, line, line)


def _choice(context: Context, spot: Spot) -> Choice:
    path = spot.file.path
    if spot.definition < 0 and spot.first:
        return Choice(path, "module", path, spot.first, f"{path}:{spot.first}")
    if spot.definition < 0:
        return Choice(path, "module", path, 1, path)
    outline = context.snapshot.outline(spot.file)
    definition = outline.definitions[spot.definition]
    return Choice(
        outline.qualified(spot.definition), definition.kind, path, definition.line, f"{path}:{definition.line}"
    )


def _ambiguity(target: str, choices: list[Choice]) -> str:
    named = ", ".join(f"{each.symbol} {each.at}" for each in choices[:_MOST_CHOICES])
    rest = f" and {len(choices) - _MOST_CHOICES} more (find_definition lists all)" if choices[_MOST_CHOICES:] else ""
    return f"{len(choices)} definitions fit {target}; pass one as the target: {named}{rest}."


def _excerpt(context: Context, spot: Spot, around: int) -> Excerpt:
    snapshot, file = context.snapshot, spot.file
    outline = snapshot.outline(file) if spot.definition >= 0 else None
    definition = outline.definitions[spot.definition] if outline else None
    is_whole = definition is not None and not (spot.first and (around or spot.last > spot.first))
    if spot.first and not is_whole:
        margin = around or (0 if spot.last > spot.first else _AROUND)
        first, last = spot.first - margin, spot.last + margin
    elif definition:
        first, last = definition.start_line - around, definition.end_line + around
    else:
        first, last = 1, file.line_count
    first, last = max(1, first), max(1, min(last, file.line_count))
    place = ExpandResult(
        path=file.path,
        line=definition.line if definition and is_whole else spot.first or 1,
        start_line=first,
        end_line=last,
        file_role=file.role,
        symbol=outline.qualified(spot.definition) if outline else None,
        text="",
        relation="enclosing",
    )
    return Excerpt(place, snapshot.lines(file)[first - 1 : last] or [""])
