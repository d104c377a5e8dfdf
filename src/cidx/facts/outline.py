"""Questions about the definitions of one file."""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property

from cidx.facts.model import Definition, Flag

_FEW_NAMESAKES = 16


class Outline:
    """A file's definitions, addressed by their index. -1 stands for the file's top level."""

    def __init__(self, definitions: list[Definition]) -> None:
        self.definitions = definitions

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for index, definition in enumerate(self.definitions):
            if not definition.flags & Flag.ANONYMOUS:
                found.setdefault(definition.name, []).append(index)
        return found

    @cached_property
    def _by_parent(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for index, definition in enumerate(self.definitions):
            found.setdefault(definition.parent, []).append(index)
        return found

    @cached_property
    def _by_place(self) -> dict[tuple[str, int, str], list[int]]:
        found: dict[tuple[str, int, str], list[int]] = {}
        for index, definition in enumerate(self.definitions):
            if not definition.flags & Flag.ANONYMOUS:
                found.setdefault((definition.name, definition.parent, definition.owner), []).append(index)
        return found

    @cached_property
    def _by_owner(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for index, definition in enumerate(self.definitions):
            if definition.owner:
                found.setdefault(definition.owner, []).append(index)
        return found

    @cached_property
    def _regions(self) -> tuple[list[int], list[int]]:
        """The lines at which the innermost definition changes, and what it changes to."""
        starts, owners = [0], [-1]
        spans = sorted((d.start_line, -d.end_line, index) for index, d in enumerate(self.definitions) if _is_a_place(d))
        unclosed: list[tuple[int, int]] = []

        def close_before(line: float) -> None:
            while unclosed and unclosed[-1][0] < line:
                end, _ = unclosed.pop()
                starts.append(max(end + 1, starts[-1]))
                owners.append(unclosed[-1][1] if unclosed else -1)

        for start, negated_end, index in spans:
            close_before(start)
            if unclosed and start == starts[-1] and self.definitions[owners[-1]].start_line == start:
                continue  # a line that opens several definitions belongs to the outermost
            unclosed.append((-negated_end, index))
            starts.append(start)
            owners.append(index)
        close_before(float("inf"))
        return starts, owners

    def named(self, name: str) -> list[int]:
        return self._by_name.get(name, [])

    def children(self, parent: int) -> list[int]:
        return self._by_parent.get(parent, [])

    def placed(self, name: str, parent: int, owner: str) -> list[int]:
        """The definitions of a name that have this parent and this written owner."""
        named, definitions = self._by_name.get(name), self.definitions
        if named is None:
            return []
        if len(named) > _FEW_NAMESAKES:
            return self._by_place.get((name, parent, owner), [])
        return [at for at in named if definitions[at].parent == parent and definitions[at].owner == owner]

    def attached(self, owner: str) -> list[int]:
        """The members that are written outside the type of this name."""
        return self._by_owner.get(owner, [])

    def enclosing(self, line: int) -> int:
        """The innermost definition that a line lies in. A field set inside a method does not hide the method."""
        starts, owners = self._regions
        index = owners[bisect_right(starts, line) - 1]
        if index >= 0 and self.definitions[index].kind == "field":
            before = owners[bisect_right(starts, self.definitions[index].start_line - 1) - 1]
            holder = self.definitions[before]
            if before >= 0 and holder.kind == "method" and holder.end_line >= line:
                return before
        return index

    def qualified(self, index: int) -> str:
        """The name within the file, such as `Cart.total`."""
        parts: list[str] = []
        while index >= 0:
            definition = self.definitions[index]
            if not definition.flags & Flag.ANONYMOUS:
                parts.append(definition.name)
            if definition.owner:
                parts.append(definition.owner)
            index = definition.parent
        return ".".join(reversed(parts))


def _is_a_place(definition: Definition) -> bool:
    """Whether an answer may say that a line lies in this definition."""
    if definition.flags & Flag.ANONYMOUS:
        return False
    return not (definition.flags & Flag.LOCAL and definition.kind in ("field", "variable", "constant"))
