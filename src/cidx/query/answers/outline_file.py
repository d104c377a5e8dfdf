"""The answers of outline_file: the definitions of a file, or the files of a folder."""

from __future__ import annotations

from enum import IntEnum

from cidx.query.answers import Answer, DefinitionResult


class Rank(IntEnum):
    """Among siblings, those of higher rank are the first to be left out."""

    MAIN = 0  # a type, a heading, or a function that is no member
    METHOD = 1
    PRIVATE_METHOD = 2
    VALUE = 3


class OutlineEntry(DefinitionResult, frozen=True, kw_only=True):
    _parent: int = -1  # an index into the answer's results
    _label: str = ""  # the name, with its type's name if it is written outside that type
    _rank: Rank = Rank.MAIN


class FileOutline(Answer[OutlineEntry], frozen=True, kw_only=True):
    """The results are in the order of the source, each after its parent."""

    path: str
    line_count: int


class FolderEntry(DefinitionResult, frozen=True, kw_only=True):
    """A main symbol of a file, or the file itself if it has none."""

    _place: int = 0  # 0 for the most important of its file
    _line_count: int = 0


class FolderOutline(Answer[FolderEntry], frozen=True, kw_only=True):
    path: str
    file_count: int
    subfolders: tuple[tuple[str, int], ...]  # those whose files are not listed, each with its number of files
