"""What cidx has written, kept in the user's data folder as one record for each file.

It tells an untouched skill or entry from an edited one, and holds what is needed to restore a file's bytes.
"""

import hashlib
import os
from pathlib import Path

import msgspec
import platformdirs

from cidx.app.install.files import Changes, missing_folders
from cidx.app.install.settings import Keys, Setting
from cidx.errors import UserError

_VERSION = 1


class Undo(msgspec.Struct, frozen=True):
    """Turns an edited text back into the original. Only the changed stretch is kept: settings can hold tokens."""

    edited_hash: str
    start: int
    length: int
    original: str

    @classmethod
    def between(cls, original: str, edited: str) -> "Undo":
        start = _same_start(original, edited)
        same_end = _same_start(original[start:][::-1], edited[start:][::-1])
        length = len(edited) - start - same_end
        return cls(digest(edited.encode()), start, length, original[start : len(original) - same_end])

    def apply(self, text: str) -> str | None:
        """The original, or None if the text has changed since."""
        if digest(text.encode()) != self.edited_hash:
            return None
        return text[: self.start] + self.original + text[self.start + self.length :]


class Record(msgspec.Struct, frozen=True, kw_only=True):
    version: int = _VERSION
    hash: str = ""  # of the skill, or of the server's entry
    targets: tuple[str, ...] = ()  # linked folders let several clients share one file
    made_folders: int = 0  # how many of the file's innermost parents
    made_file: bool = False
    made_table: bool = False
    undo: Undo | None = None
    later: tuple[Undo, ...] = ()  # one for each further edit, so that nothing between two edits is kept
    replaced: bytes | None = None  # the user's own skill or entry, which --force replaced
    added: tuple[Setting, ...] = ()  # approval and hooks
    made_keys: tuple[Keys, ...] = ()  # the tables and lists made for those

    def original(self, text: str) -> str | None:
        """The file as it was before cidx, or None if it has changed since."""
        for undo in reversed(self.later):
            if (before := undo.apply(text)) is None:
                return None
            text = before
        return self.undo.apply(text) if self.undo else None


class _Versioned(msgspec.Struct):
    version: int


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def load(changes: Changes, path: Path) -> Record | None:
    """The record for a file. A damaged one counts as none, which makes cidx treat the file as the user's."""
    location = _location(path)
    content = changes.read(location) or b""
    try:
        if msgspec.json.decode(content, type=_Versioned).version > _VERSION:
            raise UserError(f"{path} was installed by a newer cidx. Upgrade cidx, or delete {location}.")
        return msgspec.json.decode(content, type=Record)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None


def blank(path: Path) -> Record:
    """The record for a file that cidx is about to write for the first time."""
    return Record(made_folders=len(missing_folders(path)), made_file=not os.path.exists(path))


def save(changes: Changes, path: Path, record: Record) -> None:
    changes.write(_location(path), msgspec.json.encode(record))


def forget(changes: Changes, path: Path, record: Record) -> None:
    """Drop the record, and the folders made for the file if they end up empty."""
    location = _location(path)
    changes.write(location, None)
    for folder in (*path.parents[: record.made_folders], *location.parents[:2]):
        changes.remove_if_empty(folder)


def _location(path: Path) -> Path:
    return platformdirs.user_data_path("cidx", appauthor=False) / "manifest" / f"{digest(os.fsencode(path))[:24]}.json"


def _same_start(one: str, other: str) -> int:
    differences = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
