"""The text that every match of a pattern must hold."""

from __future__ import annotations

from msgspec import Struct

from cidx.query.search.text.pattern import Assertion, Character, Choice, Class, Node, Repeat, Sequence

_MOST_SPELLINGS = 16
_SMALL_CLASS = 4
_MOST_ANCHORS, _MOST_ALTERNATIVES = 2, 4  # each string costs a pass over the text


class Text(Struct, frozen=True):
    text: str
    ignore_case: bool = False
    is_word: bool = False  # no word character touches it


class AllOf(Struct, frozen=True):
    parts: tuple[Requirement, ...]


class AnyOf(Struct, frozen=True):
    options: tuple[Requirement, ...]


Requirement = Text | AllOf | AnyOf
NOTHING = AllOf(())


def required_by(node: Node) -> Requirement:
    if (spellings := _spellings(node)) is not None:
        return _any_of(spellings)
    match node:
        case Sequence(parts):
            return _in_sequence(parts)
        case Choice(options):
            required = tuple(map(required_by, options))
            return NOTHING if NOTHING in required else AnyOf(required)
        case Repeat(part, least, _) if least:
            return required_by(part)
    return NOTHING


def anchors_of(node: Node) -> list[tuple[str, ...]]:
    """A few small sets of strings, the most telling first. Every match holds one string of each set exactly so."""
    sets = {(_longest_run(node),), *_alternatives(required_by(node))}
    usable = (strings for strings in sets if all(strings) and len(strings) <= _MOST_ALTERNATIVES)
    return sorted(usable, key=lambda strings: (-min(map(len, strings)) / len(strings), strings))[:_MOST_ANCHORS]


def _longest_run(node: Node) -> str:
    """A requirement spells out the choices around such a run, and so may no longer hold it alone."""
    runs = [""]
    for part in node.parts if isinstance(node, Sequence) else ():
        if isinstance(part, Character) and not part.ignore_case:
            runs[-1] += part.text
        elif not isinstance(part, Assertion):
            runs.append("")
    return max(runs, key=len)


def _alternatives(required: Requirement) -> list[tuple[str, ...]]:
    match required:
        case Text(text, ignore_case):
            return [] if ignore_case else [(text,)]
        case AllOf(parts):
            return [strings for part in parts for strings in _alternatives(part)]
        case AnyOf(options):
            best = [max(sets, key=lambda each: min(map(len, each)), default=()) for sets in map(_alternatives, options)]
            return [tuple(text for strings in best for text in strings)] if all(best) else []


def _in_sequence(parts: tuple[Node, ...]) -> Requirement:
    required: list[Requirement] = []
    run = [Text("")]
    for part in parts:
        spellings = _spellings(part)
        if spellings is not None and len(run) * len(spellings) <= _MOST_SPELLINGS:
            run = _joined(run, spellings)
            continue
        required += [_any_of(run)] if spellings is not None else [_any_of(run), required_by(part)]
        run = spellings or [Text("")]
    return AllOf(tuple(each for each in (*required, _any_of(run)) if each != NOTHING))


def _spellings(node: Node) -> list[Text] | None:
    """Every string that a node matches, if they are few."""
    match node:
        case Character(text, ignore_case):
            return [Text(text, ignore_case)]
        case Assertion():
            return [Text("")]
        case Class(items, False, ignore_case) if len(items) <= _SMALL_CLASS:
            singles = [Text(item[0], ignore_case) for item in items if isinstance(item, tuple) and item[0] == item[1]]
            return singles if len(singles) == len(items) else None
        case Repeat(part, 0, 1):
            return _spellings(Choice((part, Sequence(()))))
        case Choice(options):
            found: list[Text] = []
            for spellings in map(_spellings, options):
                if spellings is None or len(found := found + spellings) > _MOST_SPELLINGS:
                    return None
            return found
        case Sequence(parts):
            found = [Text("")]
            for spellings in map(_spellings, parts):
                if spellings is None or len(found := _joined(found, spellings)) > _MOST_SPELLINGS:
                    return None
            return found
    return None


def _joined(starts: list[Text], ends: list[Text]) -> list[Text]:
    return [Text(start.text + end.text, start.ignore_case or end.ignore_case) for start in starts for end in ends]


def _any_of(spellings: list[Text]) -> Requirement:
    if not all(spelling.text for spelling in spellings):
        return NOTHING
    return spellings[0] if len(spellings) == 1 else AnyOf(tuple(spellings))
