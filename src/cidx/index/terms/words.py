"""Whole words and defined names as posting keys. Both ignore case, so a reader verifies what it finds."""

from __future__ import annotations

_WORD_BYTES = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
_SPACES = bytes(byte if byte in _WORD_BYTES else 32 for byte in range(256))
LONGEST_KEY = 200


def blank_between_words(text: bytes) -> bytes:
    """The text with a space for each byte that is not an ASCII letter, a digit or `_`."""
    return text.translate(_SPACES)


def posted_words(text: bytes) -> str:
    """Each word of a file, and the parts of those such as `post__title`, in which a framework may read names."""
    words = set(blank_between_words(text).split())
    if b"__" in text:
        words.update([part for word in words if b"__" in word and word[:2] != b"__" for part in word.split(b"__")])
    return b" ".join(words).decode()


def is_posted(word: bytes, text: bytes) -> bool:
    """Whether it is among the text's `posted_words`, of which only those around it are made."""
    at = text.find(word)
    while at >= 0:
        start, end = text.rfind(b"\n", 0, at) + 1, text.find(b"\n", at) % (len(text) + 1)
        if word in posted_words(text[start:end]).encode().split():
            return True
        at = text.find(word, end + 1)
    return False


def word_keys(text: str) -> list[str]:
    """The keys posted by every file that holds this text between word boundaries."""
    return blank_between_words(text.encode(errors="replace")).decode().lower().split()


def name_key(name: str) -> str:
    return "_".join(name[:LONGEST_KEY].replace("\0", " ").lower().split())
