"""Ranks the definitions of an installed package. It has no index, so only the most promising files are parsed."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Sequence

from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, TYPE_KINDS, Definition, Flag
from cidx.facts.stores import Store
from cidx.index.terms.stems import is_indexed, parts_of, stem
from cidx.query.search.hits import Confidence, Hit, Ranking

_BYTES_PARSED = 1 << 20
_MOST_TERMS = 16
_IN_NAME, _IN_HOLDER, _IN_HEAD, _IN_BODY = 3.0, 1.5, 1.5, 0.5
_LONGEST_BODY = 200  # lines

_Score = Callable[[File, int, Definition], tuple[float, str]]


def by_name(project: Store, files: Sequence[File], name: str, qualifiers: Sequence[str], limit: int) -> Ranking:
    """The exact name first, then names that start with it, then names that hold it."""
    lowered, holder = name.lower(), "".join(f"{each}." for each in qualifiers[-1:])
    defining = re.compile(rb"(?m)^[\w \t<>,&*()\[\]]*\b" + re.escape(name.encode()) + rb"\b\s*[(<:={]")

    def promise(file: File) -> float:
        text = project.text(file)
        if name.encode() not in text:
            return lowered.encode() in text.lower()
        return 2 + any(defining.match(line[:300]) for line in text.split(b"\n") if name.encode() in line)

    def score(file: File, index: int, definition: Definition) -> tuple[float, str]:
        if lowered not in (own := definition.name.lower()):
            return 0, ""
        is_held = bool(holder) and project.outline(file).qualified(index).endswith(holder + definition.name)
        if own == lowered:
            return 3 + (definition.name == name) + is_held, "exact name"
        return (2, "name starts so") if own.startswith(lowered) else (1, "name holds it")

    return _ranked(project, files, promise, score, limit, high=4)


def by_words(project: Store, files: Sequence[File], query: str, limit: int) -> Ranking:
    """By the query's rarer words in a definition's name, signature, doc line and body."""
    terms = list(dict.fromkeys(_stems(query)))[:_MOST_TERMS]
    held = {file: [each for each in terms if _root(each).encode() in text] for file, text in _lowered(project, files)}
    counts = {each: sum(each in found for found in held.values()) for each in terms}
    weights = {each: math.log(1 + len(files) / count) for each, count in counts.items() if count}

    def score(file: File, index: int, definition: Definition) -> tuple[float, str]:
        lines = project.lines(file)[definition.start_line - 1 : definition.end_line]
        body = "\n".join(lines).lower() if len(lines) <= _LONGEST_BODY else ""
        fields = (
            (_IN_NAME, set(_stems(definition.name))),
            (_IN_HOLDER, set(_stems(project.outline(file).qualified(index)))),
            (_IN_HEAD, set(_stems(f"{definition.signature} {definition.doc}"))),
            (_IN_BODY, {each for each in held[file] if _root(each) in body}),
        )
        found = {term: max((worth for worth, inside in fields if term in inside), default=0) for term in held[file]}
        share = sum(weights[term] * worth for term, worth in found.items()) / sum(weights.values())
        return share if share >= _IN_BODY else 0, f"has {', '.join(term for term in found if found[term])}"

    return _ranked(project, files, lambda file: sum(map(weights.__getitem__, held[file])), score, limit, high=2.5)


def _ranked(
    project: Store, files: Sequence[File], promise: Callable[[File], float], score: _Score, limit: int, high: float
) -> Ranking:
    promising = sorted(((-promise(file), file.path, file) for file in files if not file.problem), key=lambda e: e[:2])
    candidates = [file for worth, _, file in promising if worth]
    hits: list[Hit] = []
    left, read = _BYTES_PARSED, 0
    while left > 0 and read < len(candidates):
        file, read = candidates[read], read + 1
        left -= file.size + 4096
        for index, definition in enumerate(project.outline(file).definitions):
            is_hidden = definition.flags & (Flag.LOCAL | Flag.ANONYMOUS)
            worth, reason = (0.0, "") if is_hidden else score(file, index, definition)
            if worth:
                confidence: Confidence = "high" if worth >= high else "medium" if worth >= high / 2 else "low"
                hits.append(Hit(file, index, definition.line, worth * _standing(definition), confidence, (reason,)))
    hits.sort(key=lambda hit: (-hit.score, hit.file.path, hit.line))
    unread = len(candidates) - read
    notes = (f"{unread:,} less likely files were not ranked; narrow path, or use mode=word.",) if unread else ()
    return Ranking(hits[:limit], len(hits), at_least=bool(unread), notes=notes)


def _standing(definition: Definition) -> float:
    is_private = definition.flags & Flag.PRIVATE or definition.name.startswith("_")
    return (1 if definition.kind in TYPE_KINDS | CALLABLE_KINDS else 0.9) * (0.9 if is_private else 1)


def _lowered(project: Store, files: Sequence[File]) -> Iterator[tuple[File, bytes]]:
    return ((file, project.text(file).lower()) for file in files)


def _stems(text: str) -> Iterator[str]:
    return (stem(part) for part in parts_of(text) if is_indexed(part))


def _root(term: str) -> str:
    """What the words with a stem start with: that of `retry` is `retri`."""
    return term[:-1] if len(term) > 3 and term.endswith("i") else term
