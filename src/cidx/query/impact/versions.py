"""One version of one file, cut into the code that each definition has to itself."""

from __future__ import annotations

from functools import cached_property

from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, Definition, Flag
from cidx.index.store.snapshot import Snapshot
from cidx.query.impact.code import code_lines, essence
from cidx.semantics.values import Symbol
from cidx.spelling import as_a_word

_DATA_KINDS = ("field", "variable", "constant")


class Version:
    """Definitions are addressed by their index, and -1 is the file's top level."""

    def __init__(self, snapshot: Snapshot, file: File) -> None:
        self.file = file
        self.outline = snapshot.outline(file)
        self.definitions = self.outline.definitions
        self.text = snapshot.text(file).decode()

    @cached_property
    def lines(self) -> list[str]:
        """Without comments. Line N is at index N - 1."""
        return code_lines(self.file, self.text)

    @cached_property
    def members(self) -> dict[int, list[int]]:
        """The definitions that can be said to change, under the nearest such one around them."""
        found: dict[int, list[int]] = {-1: []}
        nearest = {-1: -1}
        for index, each in enumerate(self.definitions):
            nearest[index] = nearest[each.parent]
            if not (each.flags & Flag.ANONYMOUS or (each.flags & Flag.LOCAL and each.kind in _DATA_KINDS)):
                found[nearest[index]].append(index)
                found[index], nearest[index] = [], index
        return found

    def symbol(self, index: int) -> Symbol:
        return Symbol(self.file, index, self.definitions[index])

    def own_lines(self, index: int) -> list[int]:
        """Those of a definition that hold code, less those of its members."""
        if index in self._lodgers:
            return []
        first, last = self._span(index)
        numbers = set(range(first, last + 1))
        for member in self.members[index] if index < 0 else (*self.members[index], *self._spanned(index)):
            start, end = self._span(member)
            if member not in self._lodgers:
                numbers.difference_update(range(start, end + 1))
        return [number for number in sorted(numbers) if self.lines[number - 1].strip()]

    def own_code(self, index: int) -> str:
        if piece := self._pieces.get(index):
            return essence(self.file, (piece,))
        return essence(self.file, (self.lines[number - 1] for number in self.own_lines(index)))

    def nameless_code(self, index: int) -> str:
        """All of a definition, as it would read under any name."""
        first, last = self._span(index)
        lines = (self._pieces[index],) if index in self._pieces else self.lines[first - 1 : last]
        return without_name(essence(self.file, lines), self.definitions[index].name)

    def signature(self, index: int) -> str:
        written = self.definitions[index].signature
        return essence(self.file, code_lines(self.file, written))

    def _span(self, index: int) -> tuple[int, int]:
        if index < 0:
            return 1, len(self.lines)
        return self.definitions[index].start_line, min(self.definitions[index].end_line, len(self.lines))

    def _spanned(self, index: int) -> list[int]:
        """The definitions that lie inside this one without being its members."""
        return self._guests.get(index, [])

    @cached_property
    def _guests(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for siblings in self.members.values():
            host = -1
            for index in sorted(siblings, key=lambda each: (self._span(each)[0], -self._span(each)[1])):
                first, last = self._span(index)
                if host >= 0 and self._span(host)[0] < first and last <= self._span(host)[1]:
                    found.setdefault(host, []).append(index)
                else:
                    host = index
        return found

    @cached_property
    def _lodgers(self) -> set[int]:
        """Fields that a method's statement defines. The statement stays the method's."""
        hosts = ((self.definitions[host], guests) for host, guests in self._guests.items())
        inside = (each for host, guests in hosts if host.kind in CALLABLE_KINDS for each in guests)
        return {each for each in inside if self.definitions[each].kind in _DATA_KINDS}

    def is_lodger(self, index: int) -> bool:
        return index in self._lodgers

    @cached_property
    def _pieces(self) -> dict[int, str]:
        """Where siblings share a line, each has the text from its name to the next one's."""
        found: dict[int, str] = {}
        for siblings in self.members.values():
            by_line: dict[int, list[int]] = {}
            for index in siblings:
                first, last = self._span(index)
                if first == last and index not in self._lodgers:
                    by_line.setdefault(first, []).append(index)
            for number, sharing in by_line.items():
                if len(sharing) > 1:
                    found |= _cut(self.lines[number - 1], {each: self.definitions[each] for each in sharing})
        return found


def without_name(code: str, name: str) -> str:
    return as_a_word(name).sub("\5", code) if name else code


def _cut(line: str, definitions: dict[int, Definition]) -> dict[int, str]:
    columns, after = [], 0
    for each in definitions.values():
        if (found := as_a_word(each.name).search(line, after)) is None:
            return {}
        columns.append(found.start())
        after = found.end()
    ends = (*columns[1:], len(line))
    return {index: line[a:b].rstrip(" \t,;})") for index, a, b in zip(definitions, columns, ends, strict=True)}
