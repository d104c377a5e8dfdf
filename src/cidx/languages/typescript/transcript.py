"""Code that is made from parts of a file, with each part on the line where the file has it."""

from __future__ import annotations


class Transcript:
    def __init__(self, source: bytes) -> None:
        self._source = source
        self._offset = self._row = self._written_rows = 0
        self.code = bytearray()

    def line_at(self, offset: int) -> int:
        """Cheap for an offset near the one before."""
        self._row += self._source.count(b"\n", self._offset, offset) - self._source.count(b"\n", offset, self._offset)
        self._offset = offset
        return self._row + 1

    def put(self, offset: int, text: bytes) -> int:
        """Adds text on the line of an offset in the file, and returns where it starts in the code."""
        missing = max(self.line_at(offset) - 1 - self._written_rows, 0)
        self.code += b"\n" * missing + text
        self._written_rows += missing + text.count(b"\n")
        return len(self.code) - len(text)
