"""Collects one file's facts while an extractor walks its tree."""

from __future__ import annotations

from collections import defaultdict

from cidx.facts.expressions import Expr, Local, Member, Name
from cidx.facts.model import (
    KIND_BITS,
    Binding,
    Definition,
    Export,
    Facts,
    Import,
    Interface,
    Link,
    Mentions,
    Shape,
    Use,
)

LONGEST_SIGNATURE = 240
LONGEST_DOC = 400

_UNKNOWN = Binding()


def one_line(text: bytes, limit: int = LONGEST_SIGNATURE) -> str:
    """Source text with its white space folded, for a signature or a doc comment."""
    folded = " ".join(text[: limit * 4].decode(errors="ignore").split()).replace("( ", "(").replace(", )", ")")
    return folded if len(folded) <= limit else folded[: limit - 1] + "…"


class FactsBuilder:
    """The lists are public: an extractor may replace an entry once it knows more, and a hot loop may append."""

    def __init__(self) -> None:
        self.package = ""
        self.definitions: list[Definition] = []
        self.shapes: dict[int, Shape] = {}
        self.bindings: list[Binding] = []
        self.imports: list[Import] = []
        self.exports: list[Export] = []
        self.links: list[Link] = []
        self.mentions: defaultdict[str, Mentions] = defaultdict(lambda: Mentions([], [], [], []))

    def define(self, definition: Definition, shape: Shape | None = None) -> int:
        index = len(self.definitions)
        self.definitions.append(definition)
        if shape is not None:
            self.shapes[index] = shape
        return index

    def add_import(self, entry: Import) -> int:
        self.imports.append(entry)
        return len(self.imports) - 1

    def bind(self, binding: Binding = _UNKNOWN) -> Local:
        """A new local. With no argument it reserves a slot, to be filled through `bindings`."""
        self.bindings.append(binding)
        return Local(len(self.bindings) - 1)

    def unshared(self, value: Expr | None) -> Expr | None:
        """The expression that a stand-in is for."""
        binding = self.bindings[value.index] if type(value) is Local else _UNKNOWN
        return binding.values[0] if len(binding.values) == 1 and not binding.line else value

    def use(self, name: str, line: int, kind: int, target: Expr | None) -> None:
        """Records a use in its most compact form. A `Local` target means that the name is a local variable."""
        mentions = self.mentions[name]
        if type(target) is Local:
            mentions.bound.append(line << KIND_BITS | kind)
        elif type(target) is Name and target.scope < 0 and target.name == name:
            mentions.free.append(line << KIND_BITS | kind)
        elif type(target) is Member and target.of is None:
            mentions.members.append(line << KIND_BITS | kind)
        else:
            mentions.others.append(Use(line, kind, target))

    def finish(self) -> Facts:
        interface = Interface(self.package, tuple(self.imports), tuple(self.exports))
        return Facts(self.definitions, interface, self.shapes, self.bindings, dict(self.mentions), self.links)
