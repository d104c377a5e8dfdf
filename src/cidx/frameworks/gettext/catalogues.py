"""The entries of `.po` and `.pot` files. Those with one text and one context are one message."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cidx.facts.files import File
from cidx.facts.model import Definition
from cidx.facts.stores import Store
from cidx.frameworks.gettext import is_catalogue
from cidx.frameworks.gettext.strings import stable_words, unescaped
from cidx.semantics.values import IMPLIED, Symbol

_QUOTED = re.compile(r'"((?:[^"\\\n]|\\.)*+)"')
_PIECES = r'(?:\s*+"(?:[^"\\\n]|\\.)*+")++'
_ENTRY = re.compile(
    rf"^(?:msgctxt(?P<context>{_PIECES})\s*+)?msgid(?P<text>{_PIECES})(?:\s*+msgid_plural(?P<plural>{_PIECES}))?"
    rf"(?:\s*+msgstr(?:\[\d+\])?{_PIECES})*+",
    re.MULTILINE,
)
_ENGLISH = re.compile(r"(?:^|[/._-])en(?:_US)?[/.]")
_LONGEST_SIGNATURE = 240


class Entry(NamedTuple):
    symbol: Symbol  # its name is the message's text
    context: str
    plural: str

    @property
    def key(self) -> tuple[str, str]:
        return self.symbol.name, self.context

    @property
    def domain(self) -> str:
        return self.symbol.file.path.rpartition("/")[2].rpartition(".")[0]


def entries_of(store: Store, text: str) -> list[Entry]:
    """Those that have a text as their singular or their plural. Templates come first, and then English."""
    words = stable_words(text)
    clue = max(re.findall(r"\w+", words), key=len, default="")
    files = sorted((each for each in store.mentioning(words) if is_catalogue(each.path)), key=_order)
    return [each for file in files for each in entries_in(store, file, clue) if text in (each.symbol.name, each.plural)]


def _order(file: File) -> tuple[bool, bool, int]:
    return not file.path.endswith(".pot"), not _ENGLISH.search(file.path), file.path.count("/")


def entries_in(store: Store, file: File, clue: str = "") -> Iterator[Entry]:
    """Those that hold the clue, less the header and the obsolete ones."""
    store.checkpoint()
    source = store.text(file).decode(errors="replace")
    first, counted = 1, 0
    for found in _ENTRY.finditer(source):
        if clue in found[0] and (text := _joined(found["text"])):
            first, counted = first + source.count("\n", counted, found.start()), found.start()
            piece = next(each for each in _QUOTED.finditer(source, *found.span("text")) if each[1])
            line, last = first + source.count("\n", counted, piece.start()), first + found[0].count("\n")
            signature = " ".join(source[counted : found.end("text")].split()).replace('" "', "")[:_LONGEST_SIGNATURE]
            symbol = Symbol(file, IMPLIED, Definition(text, "key", line, first, last, signature))
            yield Entry(symbol, _joined(found["context"]), _joined(found["plural"]))


def _joined(pieces: str | None) -> str:
    return "".join(map(unescaped, _QUOTED.findall(pieces or "")))
