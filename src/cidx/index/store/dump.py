"""An index's content in a form that can be compared with another's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from zlib import crc32

import apsw
from msgspec import json

from cidx.index.store.schema import PARTS, POSTINGS

_COLUMNS = ("digest", "problem", "language", "role", "size", "line_count", "definition_count", "lengths")
STRAY = "(no file)"


def dump(connection: apsw.Connection) -> Iterator[tuple[str, str, object]]:
    """`(path, part, value)`, where a large value is a checksum. What belongs to no file has the path `STRAY`."""
    paths: dict[int, str] = {}
    for file_id, path, *values in connection.execute(f"SELECT id, path, {', '.join(_COLUMNS)} FROM files"):
        paths[file_id] = path
        yield from ((path, column, value) for column, value in zip(_COLUMNS, values, strict=True))
    for part in PARTS:
        for file_id, data in connection.execute(f"SELECT file, data FROM {part}"):
            yield paths.get(file_id, STRAY), part, crc32(data)
    for table in POSTINGS:
        sums: defaultdict[int, int] = defaultdict(int)
        for key, ids in connection.execute(
            f"SELECT CAST(term AS BLOB), json_group_array(doc) FROM {table}_entries GROUP BY term"
        ):
            checksum = crc32(key)
            for file_id in json.decode(ids):
                sums[file_id] += checksum
        yield from ((paths.get(file_id, STRAY), table, total) for file_id, total in sums.items())
