"""The state of one walk, and the dispatch from a node to the function that handles its kind.

A handler records the uses in its node and returns the node's value. `room` is how many levels of that value are
wanted: at 0 nobody reads it, so handlers skip building it, and no stored expression grows deep.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Final

from tree_sitter import Node

from cidx.facts.expressions import (
    Builtin,
    Call,
    Defined,
    Either,
    Expr,
    Imported,
    Index,
    Instance,
    Literal,
    Local,
    Member,
    Name,
    Special,
    Super,
    This,
    Unpacked,
)
from cidx.facts.model import CALL, KIND_BITS, KIND_MASK, WRITE, Use
from cidx.languages.python.scope import MODULE_SCOPE, Held, Named, Scope, is_construct
from cidx.languages.python.vocabulary import CARRIED, NARROWED, NONE, NUMBER, TEXT
from cidx.lower.builder import FactsBuilder
from cidx.lower.parsers import grammar

Handler = Callable[["Walker", Node, int], Expr | None]

FULL: Final = 4  # the room for a value that is kept
LINE_ONE: Final = 1 << KIND_BITS  # added to a packed row, which counts from 0

_GRAMMAR = grammar("python")
_ERROR_KIND = 0xFFFF
_SHORT = frozenset({type(None), Name, Local, This, Super, Defined, Imported, Builtin, Literal})
_MAY_CARRY = frozenset({Local, Member, Call, Index, Unpacked, Either})


def kind_id(name: str, is_named: bool = True) -> int:
    return _GRAMMAR.id_for_node_kind(name, is_named) or -1


IDENTIFIER: Final = kind_id("identifier")
ATTRIBUTE: Final = kind_id("attribute")
CALL_NODE: Final = kind_id("call")
STRING: Final = kind_id("string")
COMMENT: Final = kind_id("comment")
KEYWORD_ARGUMENT: Final = kind_id("keyword_argument")


class _DecodedSlices:
    """Slices by byte offset, for a source in which those are not the offsets of characters."""

    def __init__(self, source: bytes) -> None:
        self._source = source

    def __getitem__(self, span: slice) -> str:
        return self._source[span].decode(errors="replace")


class Walker:
    def __init__(self, source: bytes, handlers: list[Handler]) -> None:
        self.handlers = handlers
        self.facts = FactsBuilder()
        self.mentions = self.facts.mentions
        self.scope = self.module = Scope(MODULE_SCOPE, -1, {})
        self.classes: dict[int, Scope] = {}
        self.narrows_members = False  # spares most functions a look-up for every attribute
        self.read_from(source)

    def read_from(self, source: bytes) -> None:
        self.source = source
        self.text = source.decode() if source.isascii() else _DecodedSlices(source)

    def text_of(self, node: Node) -> str:
        return self.text[node.start_byte : node.end_byte]

    def lower(self, node: Node | None, room: int = 0) -> Expr | None:
        return None if node is None else self.handlers[node.kind_id](self, node, room)

    def enclosing_class(self) -> int:
        index = self.scope.owner
        while index >= 0 and index not in self.classes:
            index = self.facts.definitions[index].parent
        return index

    def short(self, value: Expr | None) -> Expr | None:
        """The value, or a stand-in for it that is cheap to repeat."""
        kind = type(value)
        if kind in _SHORT or value is TEXT or value is NUMBER or value is NONE:
            return value
        if isinstance(value, Member) and type(value.of) in _SHORT:
            return value
        if isinstance(value, Instance) and type(value.type) in _SHORT:
            return value
        return self.facts.share(value)

    def use_name(self, name: str, row: int, kind: int, room: int) -> Expr | None:
        """Records a use of a bare name, and returns what the name holds."""
        names = self.scope.names
        if name not in names:
            self.mentions[name].free.append((row << KIND_BITS) + LINE_ONE + kind)
            return Name(name) if room else None
        held = names[name]
        if isinstance(held, Named):
            self.mentions[name].others.append(Use(row + 1, kind, held.target))
            return held.target
        self.mentions[name].bound.append((row << KIND_BITS) + LINE_ONE + kind)
        if (kind == CALL and type(held) in _MAY_CARRY) or (type(held) is Member and held.name == name):
            held = names[name] = self.short(held)
            self.mentions[name].others.append(Use(row + 1, kind, Special(CARRIED, (held, Literal(name)))))
        if not room or type(held) in _SHORT or is_construct(held, NARROWED):  # `Scope.join` must still know it
            return held
        held = names[name] = self.short(held)
        return held

    def note_local(self, name: str, row: int, kind: int = WRITE) -> None:
        """Records a name that can be no symbol's: a parameter, a local variable."""
        self.mentions[name].bound.append((row << KIND_BITS) + LINE_ONE + kind)

    def bind(self, name: str, held: Held) -> None:
        """Gives a name of the current scope a value. In a function, it was that local in earlier lines too."""
        scope = self.scope
        if scope.first_line and name not in scope.names and name in self.mentions:
            self._claim_earlier_uses(name, held, scope.first_line << KIND_BITS)
        if isinstance(held, Named):
            scope.names[name] = held
        else:
            scope.set(name, held)

    def _claim_earlier_uses(self, name: str, held: Held, first: int) -> None:
        mentions = self.mentions[name]
        while mentions.free and mentions.free[-1] >= first:
            packed = mentions.free.pop()
            if isinstance(held, Named):
                mentions.others.append(Use(packed >> KIND_BITS, packed & KIND_MASK, held.target))
            else:
                mentions.bound.append(packed)


def each_child(walker: Walker, node: Node, room: int = 0) -> None:
    handlers = walker.handlers
    for child in node.named_children:
        handlers[child.kind_id](walker, child, 0)


def parts(node: Node) -> list[Node]:
    """The named children without comments."""
    return [child for child in node.named_children if not child.is_extra]


def handler_table(by_kind: Mapping[str, Handler]) -> list[Handler]:
    """Handlers by kind id. Any other node, a syntax error included, is searched for uses."""
    table: list[Handler] = [each_child] * (_ERROR_KIND + 1)
    for kind in range(_GRAMMAR.node_kind_count):
        if _GRAMMAR.node_kind_is_named(kind):
            table[kind] = by_kind.get(_GRAMMAR.node_kind_for_id(kind) or "", each_child)
    return table
