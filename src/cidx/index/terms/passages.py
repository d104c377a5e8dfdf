"""Where each term occurs within one file, stored so that a reader looks up a term without decoding the rest.

A file is a list of rows: its folder, its name, the name of each definition, the doc of each definition, and
then its lines. Each line belongs to one passage: a definition, by its index, or a window of lines outside any.
"""

from __future__ import annotations

import struct
from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal, NamedTuple

from cidx.errors import IndexDamaged

FOLDER_ROW, FILE_NAME_ROW, FIRST_NAME_ROW = range(3)
WINDOW = 16  # lines

# The numbers of terms, entries, definitions, rows and passages, and the bytes in each number that follows the terms.
HEADER = struct.Struct("=6I")


class Occurrences(NamedTuple):
    """The rows that hold one term, by field."""

    in_folder: bool
    in_file_name: bool
    names: list[int]  # definitions
    docs: list[int]  # definitions
    rows: list[int]  # of the text; `Passages.line_of` gives their line numbers


class Passages:
    """Reads what `concept_keys` wrote: sorted term ids, where each one's rows end, the rows, and two tables."""

    def __init__(self, data: bytes) -> None:
        try:
            terms, entries, self.definition_count, rows, passages, width = HEADER.unpack_from(data)
            start = HEADER.size + 4 * terms
            self._terms = memoryview(data)[HEADER.size : start].cast("I")
            code: Literal["H", "I"] = "H" if width == 2 else "I"
            numbers = memoryview(data)[start:].cast(code)
        except (struct.error, TypeError) as error:
            raise IndexDamaged(f"stored passages do not decode: {error}") from error
        if len(numbers) != terms + entries + rows + passages:
            raise IndexDamaged("stored passages are cut short")
        self._ends = numbers[:terms]
        self._rows = numbers[terms : terms + entries]
        self.passage_of_row: Sequence[int] = numbers[terms + entries : terms + entries + rows]
        self.lengths: Sequence[int] = numbers[terms + entries + rows :]
        self._first_doc_row = FIRST_NAME_ROW + self.definition_count
        self._first_text_row: int = self._first_doc_row + self.definition_count

    def __contains__(self, term: int) -> bool:
        place = bisect_left(self._terms, term)
        return place < len(self._terms) and self._terms[place] == term

    def find(self, term: int) -> Occurrences | None:
        place = bisect_left(self._terms, term)
        if place == len(self._terms) or self._terms[place] != term:
            return None
        rows = self._rows[self._ends[place - 1] if place else 0 : self._ends[place]].tolist()
        if rows[0] >= self._first_text_row:
            return Occurrences(False, False, [], [], rows)
        names = bisect_left(rows, FIRST_NAME_ROW)
        docs = bisect_left(rows, self._first_doc_row)
        text = bisect_left(rows, self._first_text_row)
        return Occurrences(
            rows[0] == FOLDER_ROW,
            FILE_NAME_ROW in rows[:names],
            [row - FIRST_NAME_ROW for row in rows[names:docs]],
            [row - self._first_doc_row for row in rows[docs:text]],
            rows[text:],
        )

    def line_of(self, row: int) -> int:
        return row - self._first_text_row + 1
