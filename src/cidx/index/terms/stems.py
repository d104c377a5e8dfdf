"""Words as concept search sees them: identifiers split into parts, each part stemmed and numbered."""

from __future__ import annotations

import re
import threading
from functools import lru_cache
from zlib import crc32

from Stemmer import Stemmer

LONGEST_WORD = 80

# Too common in prose or code to tell one file from another. They still count inside a compound such as `isOpen`.
UNINDEXED = frozenset({
    "an", "and", "are", "as", "at", "be", "by", "def", "else", "for", "if", "in", "is", "it", "of", "on", "or",
    "self", "that", "the", "this", "to",
})  # fmt: skip

PART = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_WORD = re.compile(r"\w+")
_FIRST_UNSPACED = "\u2e80"  # from here on, scripts put no space between words
_LONGEST_NUMBER = 5
_stemmers = threading.local()


def parts_of(word: str) -> list[str]:
    """The lower-case parts of an identifier or a phrase: `parseHTTPHeader` has `parse`, `http` and `header`."""
    if word.isascii():
        return [part.lower() for part in PART.findall(word)]
    return [part for run in _WORD.findall(word) for piece in run.split("_") for part in _parts_beyond_ascii(piece)]


def _parts_beyond_ascii(piece: str) -> list[str]:
    if piece.isascii():
        return parts_of(piece)
    if max(piece) < _FIRST_UNSPACED:
        return [piece.casefold()]
    unspaced = re.findall(r"[^\x00-\x7f]+", piece)
    return parts_of(piece.encode("ascii", "replace").decode()) + [
        run[start : start + 2] for run in unspaced for start in range(max(1, len(run) - 1))
    ]


def is_indexed(part: str) -> bool:
    if part.isdigit():
        return 1 < len(part) <= _LONGEST_NUMBER
    return (len(part) > 1 or not part.isascii()) and part not in UNINDEXED


def stem_once(part: str) -> str:
    if not hasattr(_stemmers, "english"):  # a stemmer has state, so threads cannot share one
        _stemmers.english = Stemmer("english", 0)
    stemmed: str = _stemmers.english.stemWord(part)
    return stemmed


stem = lru_cache(maxsize=1 << 14)(stem_once)


def stems_of(word: str) -> list[str]:
    """The stems of a word's parts and, if it has several, of the whole: `WebSocket` also meets `websockets`."""
    if len(word) > LONGEST_WORD and word.isascii():
        return []
    parts = parts_of(word)
    stems = [stem(part) for part in parts if is_indexed(part)]
    if len(parts) > 1 and word.isascii() and not word[0].isdigit():
        stems.append(stem("".join(parts)))
    return stems


def term_id(stemmed: str) -> int:
    """A stem's 32-bit number, which is never 0. Two stems that share one merely find each other's files."""
    return crc32(stemmed.encode(errors="replace")) or 1
