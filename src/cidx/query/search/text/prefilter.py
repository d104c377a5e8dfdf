"""The files that may hold some text. It may name too many, and never too few."""

from __future__ import annotations

import re

from cidx.index.store.snapshot import Snapshot
from cidx.index.terms.grams import gram_hashes
from cidx.query.search.text import signatures
from cidx.query.search.text.requirements import AllOf, AnyOf, Requirement, Text

_WHOLE_WORD = re.compile(r"(?<=\W)\w{1,100}(?=\W)", re.ASCII)
_FEW_FILES = 40  # verifying so few is quicker than narrowing them further
_MOST_WORDS, _MOST_GRAMS = 4, 48


def candidates(snapshot: Snapshot, required: Requirement) -> set[int] | None:
    """File ids, or None for every file."""
    match required:
        case Text():
            return _holding(snapshot, required)
        case AnyOf(options):
            found: set[int] = set()
            for option in options:
                if (ids := candidates(snapshot, option)) is None:
                    return None
                found |= ids
            return found
        case AllOf(parts):
            narrowed = [ids for part in parts if (ids := candidates(snapshot, part)) is not None]
            return set.intersection(*narrowed) if narrowed else None


def _holding(snapshot: Snapshot, wanted: Text) -> set[int] | None:
    """The word postings know the words that lie wholly inside the text, and the signatures know the rest."""
    snapshot.checkpoint()
    text, by_words = wanted.text, None
    if not wanted.ignore_case and (words := _WHOLE_WORD.findall(f" {text} " if wanted.is_word else text)):
        by_words = set(snapshot.posted("words", sorted(words, key=len)[-_MOST_WORDS:]))
        if len(by_words) <= _FEW_FILES or text == words[0]:
            return by_words
    # Only ASCII is folded in a signature.
    pieces = re.split(r"[^\0-\x7f]+", text) if wanted.ignore_case else [text]
    hashes = [value for piece in pieces for value in gram_hashes(piece.encode())]
    if not hashes:
        return by_words
    hashes = hashes[:: 1 + len(hashes) // _MOST_GRAMS]
    # Neighbouring grams tend to occur together, so they are tried apart.
    by_grams = signatures.holding(snapshot, hashes[::3] + hashes[1::3] + hashes[2::3])
    return by_grams if by_words is None else by_grams & by_words
