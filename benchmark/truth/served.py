"""The truth from any language server: its answer to "go to definition" on each occurrence of a name."""

from __future__ import annotations

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from tree_sitter import Node
from tree_sitter_language_pack import get_parser

from benchmark.errors import Failed
from benchmark.truth import lsp
from benchmark.truth.lsp import Position, Span
from benchmark.truth.servers import Server
from benchmark.truth.symbols import Declaration, Occurrence, Symbol, pools, sample

_WORD = re.compile(rb"[A-Za-z_]\w*")
# The protocol's SymbolKind.
_CONTAINERS = {1, 2, 3, 4, 19}  # file, module, namespace, package, and the object that stands for Rust's `impl`
_TYPES = {5, 10, 11, 23}
_OVERRIDABLE = {6, 7, 12}  # method, property, function
_CONSTRUCTOR = 9


def names_in(tree: Path, path: str, grammar: str) -> Iterator[tuple[str, Position]]:
    """Identifiers only: some servers also guess at the words of comments and strings."""
    source = (tree / path).read_bytes().removeprefix(b"\xef\xbb\xbf")
    root = get_parser(cast(Any, grammar)).parse(source).root_node
    for number, (start, line) in enumerate(_lines(source), 1):
        for word in _WORD.finditer(line):
            node = root.descendant_for_byte_range(start + word.start(), start + word.end())
            if node and _is_name(node):
                column = lsp.units(line[: word.start()].decode(errors="replace"))
                yield word[0].decode(), Position(path, number, column)


def _is_name(node: Node) -> bool:
    is_macro_parameter = node.parent is not None and node.parent.type == "preproc_params"
    return (node.type.endswith("identifier") or node.type == "name") and not is_macro_parameter


def _lines(source: bytes) -> Iterator[tuple[int, bytes]]:
    lines = source.split(b"\n")
    return zip(itertools.accumulate((len(line) + 1 for line in lines), initial=0), lines, strict=False)


class Survey:
    """Where names are written, and which of those places the server's outlines declare."""

    def __init__(self, names: Mapping[str, Sequence[tuple[str, Position]]]) -> None:
        self.names = names  # by path
        self.declarations: list[Declaration] = []
        self.kinds: dict[Position, int] = {}
        self.namesakes: dict[Position, list[Position]] = {}  # overloads, or a type and its constructors
        self.kin: defaultdict[Position, set[Position]] = defaultdict(set)  # overrides, or a prototype and its body

    def declare(self, path: str, outline: Iterable[Mapping[str, Any]], owner: tuple[str, Position] | None) -> None:
        namesakes: defaultdict[str, list[Position]] = defaultdict(list)
        if owner:
            namesakes[owner[0]] = self.namesakes[owner[1]]
        for entry in outline:
            kind, found = entry["kind"], self._name_of(path, entry)
            if found and kind not in _CONTAINERS:
                name, position = found
                self.kinds[position] = kind
                self.namesakes[position] = namesakes[name]
                namesakes[name].append(position)
                if kind != _CONSTRUCTOR:
                    self.declarations.append(Declaration(name, path, position.line))
            if kind in _CONTAINERS | _TYPES:
                self.declare(path, entry.get("children") or [], found if kind in _TYPES else None)

    def relate(self, position: Position, others: Iterable[Position]) -> None:
        for other in set(others) - {position}:
            self.kin[position].add(other)
            self.kin[other].add(position)

    def related(self, position: Position) -> set[Position]:
        near = {position, *self.kin.get(position, ())}
        return near.union(*(self.namesakes.get(one, ()) for one in near)) - {position}

    def _name_of(self, path: str, entry: Mapping[str, Any]) -> tuple[str, Position] | None:
        """An entry's title may be qualified or have parameters, and its range may be the whole declaration."""
        span = Span.of(path, entry.get("selectionRange") or entry["location"]["range"])
        title = re.findall(r"\w+", re.sub(r"(?<=\w)[(<].*", "", entry["name"]))[-1:]
        return next((found for found in self.names[path] if found[0] in title and span.holds(found[1])), None)


class Binder:
    def __init__(self, survey: Survey, client: lsp.Client) -> None:
        self._survey, self._client = survey, client
        self._targets: defaultdict[str, dict[Position, list[Position]]] = defaultdict(dict)  # by name

    def bind(self, wanted: Collection[str]) -> None:
        """File by file, since a server compiles a file whenever it is opened."""
        for path, names in self._survey.names.items():
            if own := [(name, position) for name, position in names if name in wanted]:
                with self._client.opened(path):
                    for name, position in own:
                        self._targets[name][position] = self._bound(name, position)

    def _bound(self, name: str, position: Position) -> list[Position]:
        targets = self._ask(self._client.definitions, name, position)
        if position not in self._survey.kinds:
            return targets
        if self._survey.kinds[position] in _OVERRIDABLE:
            targets += self._ask(self._client.implementations, name, position)
        self._survey.relate(position, targets)  # on a declaration, servers go to its prototype or to what it overrides
        return [position]

    def _ask(self, question: Callable[[Position], list[Span]], name: str, position: Position) -> list[Position]:
        try:
            spans = question(position)
        except Failed:
            if self._client.process.poll() is not None:
                raise
            return []  # some servers give an error where they know no answer
        return [self._name_in(span, name) for span in spans]

    def _name_in(self, span: Span, name: str) -> Position:
        names = self._survey.names.get(span.start.path, ())
        return next((at for word, at in names if word == name and span.holds(at)), span.start)

    def occurrences(self, name: str) -> list[Occurrence]:
        return [
            Occurrence(
                position.place,
                tuple(target.target for target in targets),
                tuple(other.place for target in targets for other in self._survey.related(target)),
            )
            for position, targets in self._targets[name].items()
        ]


def symbols(server: Server, tree: Path, work: Path, count: int) -> list[Symbol]:
    survey = Survey({path: list(names_in(tree, path, server.grammar)) for path in lsp.sources(server, tree)})
    with lsp.started(server, tree, work) as client:
        for path in survey.names:
            with client.opened(path):
                survey.declare(path, client.outline(path), None)
        binder = Binder(survey, client)
        # Twice as many as are wanted, since some have no use.
        binder.bind({one.name for pool in pools(survey.declarations) for one in pool[:count]})
    return list(itertools.islice(sample(survey.declarations, binder.occurrences, server.title), count))
