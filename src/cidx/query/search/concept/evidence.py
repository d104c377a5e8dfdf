"""The second stage: where one file holds the query's terms."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from msgspec import Struct

from cidx.facts.files import File
from cidx.facts.model import Definition
from cidx.index.store.snapshot import Snapshot
from cidx.index.terms.passages import WINDOW, Occurrences, Passages
from cidx.query.search.concept.candidates import KnownTerm
from cidx.query.search.concept.clues import Pointers


class Match(Struct, frozen=True):
    """One term in one file. A value is how far the spelling that was found there stands for the term."""

    known: KnownTerm
    in_folder: float
    in_file_name: float
    names: dict[int, float]
    docs: dict[int, float]
    rows: list[int]
    spelled: list[tuple[list[int], float]]  # the rows of each spelling
    frequency: float
    trust: float


class Evidence:
    def __init__(self, snapshot: Snapshot, file: File, terms: Mapping[int, KnownTerm], pointers: Pointers) -> None:
        self.file = file
        self.pointers = pointers
        self.index = Passages(snapshot.passages(file))
        self.outline = snapshot.outline(file)
        self.matches = {place: match for place, known in terms.items() if (match := self._match(known))}

    def definition(self, passage: int) -> Definition | None:
        return self.outline.definitions[passage] if passage < self.index.definition_count else None

    def best_line(self, passage: int) -> int:
        """The line that holds most of the query, where a term that the passage's name holds adds little."""
        for line in self.pointers.lines:
            if self.passage_at(line) == passage:
                return line
        worth: defaultdict[int, float] = defaultdict(float)
        owners = self.index.passage_of_row
        for match in self.matches.values():
            for row in match.rows:
                if owners[row] == passage:
                    worth[self.index.line_of(row)] += match.known.share
        definition = self.definition(passage)
        if definition is None:
            return max(
                sorted(worth), key=worth.__getitem__, default=max(0, passage - self.index.definition_count) * WINDOW + 1
            )
        worth[definition.line] += 1e-6
        lines = [line for line in sorted(worth) if definition.start_line <= line <= definition.end_line]
        return max(lines, key=worth.__getitem__, default=definition.line)

    def passage_at(self, line: int) -> int:
        row = line - self.index.line_of(0)
        return self.index.passage_of_row[min(row, len(self.index.passage_of_row) - 1)]

    def _match(self, known: KnownTerm) -> Match | None:
        found = [(each, trust) for term, trust in known.spellings if (each := self.index.find(term))]
        return _merged(known, found) if found else None


def _merged(known: KnownTerm, found: list[tuple[Occurrences, float]]) -> Match:
    first, trust = found[0]
    names, docs = dict.fromkeys(first.names, trust), dict.fromkeys(first.docs, trust)
    in_folder, in_file_name = trust * first.in_folder, trust * first.in_file_name
    rows, frequency = first.rows, trust * len(first.rows)
    for other, less in found[1:]:
        names, docs = dict.fromkeys(other.names, less) | names, dict.fromkeys(other.docs, less) | docs
        in_folder, in_file_name = in_folder or less * other.in_folder, in_file_name or less * other.in_file_name
        rows, frequency = sorted({*rows, *other.rows}), frequency + less * len(other.rows)
    return Match(
        known, in_folder, in_file_name, names, docs, rows, [(each.rows, how) for each, how in found], frequency, trust
    )
