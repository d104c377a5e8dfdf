"""Builds the outline of a document or a data file from a scan of its lines, within bounds that suit huge files."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from cidx.facts.model import Definition, Facts
from cidx.lower.builder import LONGEST_DOC, one_line

DEEPEST = 12
MOST_WITH_REPEATS = 300  # above this a file is data, and the first record of each list stands for the others
MOST_NESTED = 2_000
MOST = 10_000
LONGEST_NAME = 120


@dataclass(slots=True)
class _Entry:
    level: int
    name: bytes
    kind: str
    line: int
    start_line: int
    signature: bytes
    doc: bytes
    parent: int
    depth: int
    end_line: int = 0


class Nesting:
    """An entry holds those opened after it, until it is closed. Levels are the scanner's own, and need only rise."""

    def __init__(self) -> None:
        self._entries: list[_Entry] = []
        self._open: list[int] = []

    def open(
        self, level: int, name: bytes, kind: str, line: int, signature: bytes, *, start_line: int = 0, doc: bytes = b""
    ) -> None:
        parent = self._open[-1] if self._open else -1
        entry = _Entry(level, name, kind, line, start_line or line, signature, doc, parent, len(self._open))
        self._open.append(len(self._entries))
        self._entries.append(entry)

    def close(self, level: int, end_line: int) -> None:
        """Ends the open entries of this level and of all higher ones."""
        entries, unclosed = self._entries, self._open
        while unclosed and entries[unclosed[-1]].level >= level:
            entry = entries[unclosed.pop()]
            entry.end_line = max(end_line, entry.line)

    def finish(self, end_line: int) -> Facts:
        self.close(-1, end_line)
        places = {-1: -1}
        definitions: list[Definition] = []
        for index in self._kept():
            entry = self._entries[index]
            places[index] = len(definitions)
            name, signature = one_line(entry.name, LONGEST_NAME), one_line(entry.signature, LONGEST_NAME)
            spans = entry.line, entry.start_line, entry.end_line
            doc = one_line(entry.doc, LONGEST_DOC) if entry.doc else ""
            definitions.append(Definition(name or '""', entry.kind, *spans, signature, places[entry.parent], doc=doc))
        return Facts(definitions)

    def _kept(self) -> list[int]:
        """Sheds repeated keys, then the deepest levels, so that what stays still covers the whole file."""
        entries = self._entries
        kept = self._without_repeats() if len(entries) > MOST_WITH_REPEATS else range(len(entries))
        by_depth = Counter(entries[index].depth for index in kept)
        depth, total = 1, by_depth[0]
        while depth < DEEPEST and total + by_depth[depth] <= MOST_NESTED:
            total += by_depth[depth]
            depth += 1
        return [index for index in kept if entries[index].depth < depth][:MOST]

    def _without_repeats(self) -> list[int]:
        kept = {-1: None}
        seen: set[tuple[int, bytes]] = set()
        for index, entry in enumerate(self._entries):
            key = (entry.parent, entry.name)
            if entry.parent in kept and (entry.kind != "key" or key not in seen):
                seen.add(key)
                kept[index] = None
        return list(kept)[1:]


def last_filled(lines: list[bytes], before: int) -> int:
    """The number of the last line above line `before` that is not blank."""
    number = before - 1
    while number > 0 and not lines[number - 1].strip():
        number -= 1
    return number


def comment_above(lines: list[bytes], line: int, marker: bytes = b"#") -> bytes:
    """The text of the comment lines directly above a line."""
    first = line - 1
    while first > 0 and lines[first - 1].lstrip().startswith(marker):
        first -= 1
    return b" ".join(text.strip().lstrip(marker) for text in lines[first : line - 1])
