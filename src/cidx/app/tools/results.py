"""Results from places in the index."""

from __future__ import annotations

from typing import TypedDict

from cidx.facts.files import File
from cidx.facts.model import FileRole
from cidx.index.store.snapshot import Snapshot
from cidx.query.answers import DefinitionResult


class Place(TypedDict):
    """The fields of every `Result`, to be passed with `**`."""

    path: str
    line: int
    start_line: int
    end_line: int
    file_role: FileRole
    symbol: str | None


def place_of_definition(snapshot: Snapshot, file: File, index: int, line: int = 0) -> Place:
    outline = snapshot.outline(file)
    definition = outline.definitions[index]
    return Place(
        path=file.path,
        line=line or definition.line,
        start_line=definition.start_line,
        end_line=definition.end_line,
        file_role=file.role,
        symbol=outline.qualified(index),
    )


def place_of_line(snapshot: Snapshot, file: File, line: int) -> Place:
    """A line, with the span and name of the definition that it lies in."""
    index = snapshot.outline(file).enclosing(line) if file.definition_count else -1
    if index >= 0:
        return place_of_definition(snapshot, file, index, line)
    return Place(path=file.path, line=line, start_line=line, end_line=line, file_role=file.role, symbol=None)


def definition_result(snapshot: Snapshot, file: File, index: int) -> DefinitionResult:
    definition = snapshot.outline(file).definitions[index]
    return DefinitionResult(
        **place_of_definition(snapshot, file, index),
        name=definition.name,
        kind=definition.kind,
        signature=definition.signature,
        doc=definition.doc,
    )
