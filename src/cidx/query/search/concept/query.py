"""A question or a bug report, taken apart into terms, names, paths, quoted messages and frames."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from itertools import pairwise

from msgspec import Struct

from cidx.index.terms.stems import LONGEST_WORD, is_indexed, parts_of, stem, term_id
from cidx.query.search.concept.snippets import cited_lines, members_read, pasted_lines
from cidx.query.search.concept.vocabulary import FILLERS, WEAK, spellings_of
from cidx.query.search.frames import Frame, read_trace

_LONGEST_QUESTION = 30  # words; a longer text is a report
_MOST_TERMS = 80
_MOST_CLUES = 40
_MOST_QUOTES = 6

_WEAK_WORD = 0.35
_PART_OF_A_NAME = 0.7
_JOINED_WORDS = 0.5
_IN_TITLE = 3.0
_IN_CODE = 0.3

# In a report, after repeats are damped.
_IN_BACKTICKS = 2.0
_COMPOUND = 0.6  # its parts count as well

# What is installed.
_VERSIONS = re.compile(r"^\W*[\w.-]+(?!\()\W+v?\d+\.\d+\S*\W*$|(?:\d+\.\d+\.\d+\b.{1,40}?){2}\d\.\d")
_FORM = re.compile(r"#{2,6} |[-*] \[[ xX]\] |\*\*[^*]+\*\*:?\s*$|\s*[\w.-]+ *: +None\s*$")  # a template's lines
_WORD = re.compile(r"\w+")
_BACKTICKED = re.compile(r"`([^`\n]{1,200})`")
_DOTTED = re.compile(r"(?<![\w.])[^\W\d]\w*(?:(?:\.|::|#|->)[^\W\d]\w*)*")
_PATH = re.compile(r"(?<![\w./\\-])[\w./\\-]{1,300}\.[A-Za-z]\w{0,5}\b")
_URL = re.compile(r"https?://\S+")
_TEMPLATE = re.compile(r"<!--.*?(?:-->|$)", re.DOTALL)
_MESSAGE = re.compile(r"(?:Error|Exception|Warning|error|panic): +(.{12,300})|\"([^\"\n]{16,200})\"")
_VARIABLE_PART = re.compile(r"['\"`][^'\"`]*['\"`]|[^A-Za-z ,-]+")

# A word such as `test` may be the topic, so only some phrasings ask for files of that role.
_ASKS_FOR = {
    "test": r"^(?:unit |the )?tests?\b(?! \w+(?:er|ing|ion)\b)|\btests (?:for|of|that)\b"
    r"|\b(?:which|what) tests?\b|\btested\b|^(?!how).* tests$",
    "docs": r"\b(?:docs|documentation|guide|tutorial) (?:for|of|on|about)\b|\bdocs$"
    r"|\b(?:documented|readme|changelog)\b",
    "config": r"\b(?:which|what) settings?\b|\bsettings? (?:for|that)\b|\bsettings?$|\b(?:config file|ci|dockerfile)\b",
    "example": r"^examples?\b|\b(?:examples?|samples?) (?:for|of|that)\b|\b(?:examples?|demo)$",
    "vendored": r"\bvendored\b",
    "generated": r"\bgenerated (?:code|files?)\b",
}


class Term(Struct, frozen=True):
    word: str
    spellings: tuple[tuple[int, float], ...]  # term ids, each with how far it stands for the word
    weight: float
    in_title: bool
    is_joined: bool  # made of several of the query's words, so its absence says nothing

    @property
    def is_telling(self) -> bool:
        """Whether it matters that no file holds it."""
        return not self.is_joined and self.word not in WEAK


class Name(Struct, frozen=True):
    """Something that is written like code."""

    parts: tuple[str, ...]
    weight: float


class Query(Struct, frozen=True):
    terms: tuple[Term, ...]
    pairs: tuple[tuple[int, int], ...]  # terms that follow each other
    names: tuple[Name, ...]
    paths: tuple[str, ...]
    quotes: tuple[str, ...]
    frames: tuple[Frame, ...]
    asked_roles: frozenset[str]
    is_report: bool
    words: frozenset[str]  # as written
    code: tuple[str, ...]  # lines that may be pasted from the source
    places: tuple[tuple[str, int], ...]  # paths that come with a line number
    members: tuple[tuple[str, str], ...]  # a receiver's name, or that of what made it, and a member read from it


def read_query(text: str) -> Query:
    is_report = len(_WORD.findall(text)) > _LONGEST_QUESTION
    if is_report:
        text = _TEMPLATE.sub(" ", text).strip() or text
    trace = read_trace(text)
    sections = _sections(_URL.sub(" ", trace.rest)) if is_report else [(trace.rest, 1.0)]
    sections += [(f"{frame.function} {frame.source}", _IN_CODE) for frame in trace.frames[:3]]
    terms, pairs = _terms(sections, is_report)
    question = "" if is_report else " ".join(_WORD.findall(text.lower()))
    return Query(
        terms=terms,
        pairs=pairs,
        names=_names(sections),
        paths=tuple(dict.fromkeys(path.replace("\\", "/") for path in _PATH.findall(trace.rest)))[: 5 * _MOST_CLUES],
        quotes=_quotes(trace.rest),
        frames=trace.frames,
        asked_roles=frozenset(role for role, phrasing in _ASKS_FOR.items() if re.search(phrasing, question)),
        is_report=is_report,
        words=frozenset(word for section, _ in sections for word in _WORD.findall(section)),
        code=pasted_lines(trace.rest) if is_report else (),
        places=cited_lines(trace.rest),
        members=members_read(trace.rest) if is_report else (),
    )


def _sections(report: str) -> list[tuple[str, float]]:
    """The title and then each other line, with how telling its words are."""
    title, *lines = report.strip().split("\n")
    sections = [(title, _IN_TITLE)]
    fenced = False
    seen = {title.strip()}
    for text in lines:
        if text.lstrip().startswith("```"):
            fenced = not fenced
        elif not _VERSIONS.search(text) and not _FORM.match(text) and text.strip() not in seen:
            seen.add(text.strip())
            sections.append((text, _IN_CODE if fenced or text.startswith(("    ", "\t", ">>>")) else 1.0))
    return sections


def _terms(sections: list[tuple[str, float]], is_report: bool) -> tuple[tuple[Term, ...], tuple[tuple[int, int], ...]]:
    """The weightiest terms, and those of the first section that follow each other."""
    read = [(*_words(text, is_first=number == 0), telling) for number, (text, telling) in enumerate(sections)]
    weights: defaultdict[str, float] = defaultdict(float)
    words: dict[str, str] = {}
    for singles, compounds, telling in read:
        for word, weight in (*singles, *compounds):
            words.setdefault(stem(word), word)
            weights[stem(word)] += weight * telling
    simple = {stem(word) for singles, _, _ in read for word, _ in singles}
    title = {stem(word) for word, _ in (*read[0][0], *read[0][1])}
    spans = (span for text, _ in sections for span in _BACKTICKED.findall(text))
    marked = {stem(word) for span in spans for found in _words(span, is_first=False) for word, _ in found}

    def stress(root: str) -> float:
        return (_IN_BACKTICKS if root in marked else 1.0) * (1.0 if root in simple else _COMPOUND) if is_report else 1.0

    places = {root: place for place, root in enumerate(sorted(weights, key=lambda root: -weights[root])[:_MOST_TERMS])}
    terms = tuple(
        Term(
            words[root],
            _spellings(words[root], bridged=root in title and root in simple),
            _damped(weights[root]) * stress(root),
            in_title=root in title,
            is_joined=root not in simple,
        )
        for root in places
    )
    pairs = dict.fromkeys(pairwise(stem(word) for word, _ in read[0][0]))
    return terms, tuple((places[a], places[b]) for a, b in pairs if a != b and a in places and b in places)


def _damped(weight: float) -> float:
    return min(weight, math.sqrt(weight))


def _words(text: str, is_first: bool) -> tuple[list[tuple[str, float]], list[tuple[str, float]]]:
    """The simple words of a text in order, and the compounds that they make, each with a weight."""
    singles: list[tuple[str, float]] = []
    compounds: list[tuple[str, float]] = []
    written = [word for word in _WORD.findall(text) if len(word) <= LONGEST_WORD or not word.isascii()]
    for word in written:
        parts = parts_of(word)
        if len(parts) > 1:
            singles += [(part, _PART_OF_A_NAME) for part in parts if is_indexed(part)]
            compounds += [("".join(parts), 1.0)] * word.isascii()
        elif parts and is_indexed(parts[0]) and parts[0] not in FILLERS:
            singles.append((parts[0], _WEAK_WORD if parts[0] in WEAK else 1.0))
    if is_first and not singles:
        singles = [(part, 1.0) for part in parts_of(text) if is_indexed(part)]
    if is_first:
        plain = ["".join(parts_of(word)) for word in written]
        compounds += [(a + b, _JOINED_WORDS) for a, b in pairwise(plain) if a and b and not FILLERS & {a, b}]
    return singles, compounds


def _spellings(word: str, bridged: bool) -> tuple[tuple[int, float], ...]:
    spellings = spellings_of(word) if bridged and word not in WEAK else {stem(word): 1.0}
    return tuple((term_id(spelling), trust) for spelling, trust in spellings.items())


def _names(sections: list[tuple[str, float]]) -> tuple[Name, ...]:
    weights: defaultdict[str, float] = defaultdict(float)
    for text, telling in sections:
        for match in _DOTTED.finditer(text):
            if _is_written_like_code(
                match[0], text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
            ):
                weights[match[0]] += telling
    kept = sorted(weights, key=lambda name: -weights[name])[:_MOST_CLUES]
    return tuple(Name(tuple(_WORD.findall(name)), _damped(weights[name])) for name in kept)


def _is_written_like_code(word: str, before: str, after: str) -> bool:
    if len(word) < 3 or len(word) > 2 * LONGEST_WORD or word.lower() in FILLERS:
        return False
    return before == "`" or after == "(" or not (word.isalpha() and word.islower())


def _quotes(text: str) -> tuple[str, ...]:
    """The longest fixed stretch of each message, since the rest was filled in when it was printed."""
    messages = (match[1] or match[2] for match in _MESSAGE.finditer(text))
    stretches = (max(_VARIABLE_PART.split(message), key=len).strip(" ,-") for message in messages)
    return tuple(dict.fromkeys(stretch for stretch in stretches if stretch.count(" ") >= 2))[:_MOST_QUOTES]
