"""A file's text, and what is known of it without parsing."""

from __future__ import annotations

from msgspec import Struct

from cidx import languages
from cidx.facts.model import FileRole
from cidx.index.extract.decoding import to_text, without_mark
from cidx.index.roles import is_minified, role_of
from cidx.languages.policy import Language

LARGEST_PARSED = 4 << 20


class Text(Struct, frozen=True):
    path: str
    data: bytes
    language: Language | None

    @property
    def line_count(self) -> int:
        return self.data.count(b"\n") + (not self.data.endswith(b"\n") and bool(self.data))

    def role(self) -> FileRole:
        return role_of(self.path, self.data, self.language)

    def worded(self) -> bytes:
        """Where its words are read: an escape such as `\\n` in a notebook would run into the next word."""
        unescaped = self.language and self.language.unescaped
        return self.data + b"\n" + unescaped(self.data) if unescaped else self.data

    def unparsable(self) -> str:
        """Why it is not to be parsed, though its language could be."""
        if not self.language:
            return ""
        too_large = f"larger than {LARGEST_PARSED >> 20} MiB" if len(self.data) > LARGEST_PARSED else ""
        reason = too_large or ("minified" if is_minified(self.path, self.data) else "")
        return reason if reason and languages.module_of(self.language.key, "extractor") else ""


def read_text(path: str, data: bytes) -> Text | None:
    """None for a binary file."""
    data = without_mark(data)
    text = to_text(data, languages.detect(path, data))
    return None if text is None else Text(path, text, languages.detect(path, text))
