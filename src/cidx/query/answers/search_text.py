"""What literal, word and regex searches return."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from cidx.query.answers import Answer, Result


class LineResult(Result, frozen=True, kw_only=True):
    text: str  # the line; in the code view, the definition around it
    query: str
    before: tuple[str, ...] = ()  # the lines of context
    after: tuple[str, ...] = ()
    _column: int = 0
    _file_lines: Sequence[str] = ()


class Count(Struct, frozen=True):
    path: str
    count: int
    query: str


class LinesAnswer(Answer[LineResult], frozen=True, kw_only=True):
    mode: str
    view: str  # auto, hits, clusters or code
    files: Sequence[Count]
    context: int = 0
    generation: int | None = None  # of the index, when a first page may not have counted every file

    def identity(self) -> str:
        return repr(self.generation or [(file.path, file.count) for file in self.files])


class FilesAnswer(Answer[Count], frozen=True, kw_only=True):
    mode: str


class CountsAnswer(Answer[Count], frozen=True, kw_only=True):
    """One result for each query and path, query by query."""

    paths: tuple[str, ...]
