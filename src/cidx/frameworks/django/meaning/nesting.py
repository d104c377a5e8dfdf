"""Which call and which statement a name stands in, read from the brackets around it.

Facts keep neither the items of a long list nor the right side of an operator. Those are where URL patterns and the
parts of a query stand: `[path(...), ...] + more`, `Q(a=1) | Q(b=2)`.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, reduce

from msgspec import Struct

from cidx.facts.expressions import Call, Expr, Member, Name
from cidx.facts.files import File
from cidx.facts.model import Use
from cidx.semantics.db import Db

_TOKEN = re.compile(
    r"""
      \#[^\n]* | \\\n
    | [a-zA-Z]{0,2}(?:(?P<long>"{3}|'{3})(?:\\.|[^\\])*?(?P=long)|(?P<string>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'))
    | (?:def|class)\ +\w+
    | (?P<name>\.?[^\W\d]\w*(?:\.\w+)*)(?:(?P<call>\()|(?P<set>\ *(?:[+|&]?=(?!=))))?
    | (?P<open>[(\[{]) | (?P<close>[)\]}]) | (?P<end>\n)
    """,
    re.VERBOSE | re.DOTALL,
)
_LONG = 20_000  # characters


class Word(Struct, eq=False):
    """A dotted name in code, or a string with its quotes."""

    text: str
    name: str  # its last part
    line: int
    parent: Word | None  # the call between whose parentheses it stands
    first: Word | None  # the word that opens its statement, unless that is this one
    is_set: bool  # it is assigned to, or names an argument
    keyword: str  # the name of the argument that it lies in
    nth: int = -1  # if it is called: how many calls of its last name come before it in the line

    @property
    def expr(self) -> Expr | None:
        """As it would be read at the top of the file."""
        head, *rest = self.text.split(".")
        start: Expr = Name(head)
        return reduce(Member, rest, start) if head.isidentifier() else None

    def parents(self) -> Iterator[Word]:
        word = self.parent
        while word:
            yield word
            word = word.parent


def words(db: Db, file: File, scope: int = -1) -> list[Word]:
    """Those of a definition, or of the whole file."""
    return db.memo.get(("words", file, scope), list[Word](), _words, db, file, scope)


def _words(db: Db, file: File, scope: int) -> list[Word]:
    holder = db.symbol(file, scope).definition
    text = "\n".join(db.of(file).store.lines(file)[holder.start_line - 1 : holder.end_line])
    return (_words_in if len(text) < _LONG else _kept_words_in)(text, holder.start_line)


def _words_in(text: str, line: int) -> list[Word]:
    found: list[Word] = []
    around: list[Word | None] = []
    calls: Counter[tuple[int, str]] = Counter()
    keywords: dict[Word | None, str] = {}
    first = None
    for token in _TOKEN.finditer(text):
        parent = around[-1] if around else None
        if spelt := token["name"] or token["string"]:
            name = spelt.rpartition(".")[2]
            found.append(word := Word(spelt, name, line, parent, first, bool(token["set"]), keywords.get(parent, "")))
            first, line = first or word, line + spelt.count("\n")
            if parent and word.is_set:
                keywords[parent] = spelt
            if token["call"]:
                word.nth = calls[line, word.name]
                calls[line, word.name] += 1
                around.append(word)
        elif token["open"]:
            around.append(parent)
        elif token["close"]:
            del around[-1:]
        else:
            line += token[0].count("\n")
            first = None if token["end"] and not around else first
    return found


_kept_words_in = lru_cache(maxsize=4)(_words_in)  # a large admin is read again after each save, for its routes


def _calls_by_line(db: Db, file: File, name: str) -> dict[int, list[Use]]:
    def group() -> dict[int, list[Use]]:
        found: dict[int, list[Use]] = {}
        for use in db.body(file).uses(name):
            if use.call is not None:
                found.setdefault(use.line, []).append(use)
        return found

    return db.memo.get(("calls by line", file, name), dict[int, list[Use]](), group)


def call_of(db: Db, file: File, word: Word) -> Call | None:
    uses = _calls_by_line(db, file, word.name).get(word.line, []) if word.nth >= 0 else []
    return db.body(file).call_of(uses[word.nth]) if 0 <= word.nth < len(uses) else None


def words_at(db: Db, file: File, line: int) -> list[Word]:
    """Those of the innermost definition around a line."""
    return words(db, file, db.outline(file).enclosing(line))


def places_of(db: Db, file: File, name: str, call: Call) -> list[Word]:
    """Wherever a call that equals this one is written."""
    key = ("places of calls", file, name)
    found = db.memo.get(key, dict[Call, list[tuple[Use, int]]](), _places, db, file, name).get(call, [])
    wanted = ((use.line, nth) for use, nth in found)
    return [
        word
        for line, nth in wanted
        for word in words_at(db, file, line)
        if word.line == line and word.nth == nth and word.name == name
    ]


def _places(db: Db, file: File, name: str) -> dict[Call, list[tuple[Use, int]]]:
    found: dict[Call, list[tuple[Use, int]]] = {}
    for uses in _calls_by_line(db, file, name).values():
        for nth, use in enumerate(uses):
            if call := db.body(file).call_of(use):
                found.setdefault(call, []).append((use, nth))
    return found


def strings_at(db: Db, file: File, line: int, text: str) -> list[Word]:
    """Where a string is written in a line."""
    return [
        each
        for each in words_at(db, file, line)
        if each.line == line and each.text[1:-1] == text and each.text[0] in "'\""
    ]
