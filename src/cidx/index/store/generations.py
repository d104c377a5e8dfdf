"""What changed in the index between two moments, whichever process changed it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

import apsw
from msgspec import DecodeError, Struct, json, structs

from cidx.errors import IndexDamaged
from cidx.facts.codec import unpack
from cidx.facts.files import File, FileTable
from cidx.facts.model import FileRole

_COLUMNS = "id, path, language, role, size, line_count, definition_count, hex(lengths), problem"
ATTRIBUTES = ".gitattributes"

T = TypeVar("T")
RoleOverride = Callable[[str, FileRole], FileRole]


class Mark(NamedTuple):
    """A moment: the last id given to a file, and the number of the last removal."""

    file: int = 0
    removal: int = 0


class Generation(Struct, frozen=True):
    mark: Mark
    table: FileTable
    override: RoleOverride | None
    shared: dict[Hashable, Any] = {}


def current_mark(connection: apsw.Connection) -> Mark:
    last = dict(connection.execute("SELECT name, seq FROM sqlite_sequence"))
    return Mark(last.get("files", 0), last.get("removals", 0))


def stamps(connection: apsw.Connection) -> dict[str, int]:
    return _whole(connection, "SELECT json_group_object(path, stamp) FROM files", dict[str, int])


def removed_since(connection: apsw.Connection, then: Mark, now: Mark) -> list[tuple[int, str]] | None:
    """Ids and paths. None if the log no longer reaches back so far."""
    rows = list(connection.execute("SELECT file, path FROM removals WHERE number > ?", (then.removal,)))
    return rows if len(rows) == now.removal - then.removal else None


def added_since(connection: apsw.Connection, then: Mark) -> list[tuple[int, str]]:
    return list(connection.execute("SELECT id, path FROM files WHERE id > ?", (then.file,)))


def advance(connection: apsw.Connection, known: Generation | None, forget: Callable[[int], None]) -> Generation:
    """The generation that the connection's transaction sees, which must not be older than `known`."""
    mark = current_mark(connection)
    if known and known.mark == mark:
        return known
    removed = removed_since(connection, known.mark, mark) if known else None
    if known and removed is not None:
        added = _files_after(connection, known.mark.file)
        for file_id, _ in removed:
            forget(file_id)
        paths = [path for _, path in removed] + [file.path for file in added]
        if not any(path.endswith(ATTRIBUTES) for path in paths):
            table = known.table.changed((file_id for file_id, _ in removed), _overridden(added, known.override))
            return Generation(mark, table, known.override)
    files = _files_after(connection, 0)
    override = _read_attributes(connection, files)
    return Generation(mark, FileTable.of(_overridden(files, override)), override)


def _files_after(connection: apsw.Connection, file_id: int) -> list[File]:
    query = f"SELECT json_group_array(json_array({_COLUMNS})) FROM files WHERE id > {file_id} AND is_text"
    rows = _whole(connection, query, list[tuple[int, str, str, FileRole, int, int, int, str, str]])
    return [
        File(number, path, language, role, size, lines, definitions, bytes.fromhex(lengths), problem)
        for number, path, language, role, size, lines, definitions, lengths, problem in rows
    ]


def _whole(connection: apsw.Connection, query: str, shape: type[T]) -> T:
    """A table as one JSON value. Row by row, the GIL would change hands with the listing's thread for each file."""
    try:
        return json.decode(connection.execute(query).get, type=shape)
    except (UnicodeDecodeError, DecodeError) as error:
        raise IndexDamaged(f"the table of files is garbled: {error}") from error


def _read_attributes(connection: apsw.Connection, files: list[File]) -> RoleOverride | None:
    """A role that `.gitattributes` gives is a fact between files, so it is applied on reading."""
    texts = {
        file.path: unpack(connection.execute("SELECT data FROM sources WHERE file = ?", (file.id,)).get)
        for file in files
        if file.path.endswith(ATTRIBUTES)
    }
    return role_override(texts)


def role_override(texts: dict[str, bytes]) -> RoleOverride | None:
    """From the text of each `.gitattributes`."""
    if not any(b"linguist-" in text for text in texts.values()):
        return None
    from cidx.index.roles.attributes import overrides

    return overrides({path: text.decode() for path, text in sorted(texts.items())})


def _overridden(files: list[File], override: RoleOverride | None) -> list[File]:
    if override is None:
        return files
    return [structs.replace(file, role=override(file.path, file.role)) for file in files]
