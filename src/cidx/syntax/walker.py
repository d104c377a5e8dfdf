"""The base of a one-pass extractor for a language with block scope: dispatch by node type, and local names."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from tree_sitter import Node

from cidx.facts.expressions import Defined, Expr, Instance, Local, Member, Name, This
from cidx.facts.model import KIND_BITS, READ, Binding
from cidx.lower.builder import FactsBuilder, one_line

Handler = Callable[[Any, Node], "Expr | None"]
Scope = dict[str, "Expr | None"]  # the names that a scope declares, each with what it means outside
H = TypeVar("H", bound=Handler)

_DEEPEST_TYPE = 10
_ATOMS = frozenset({Name, Local, This, Defined})


def handles(*node_types: str) -> Callable[[H], H]:
    """Marks a method of a walker as the one that visits nodes of these types."""

    def mark(method: H) -> H:
        method.node_types = node_types  # type: ignore[attr-defined]
        return method

    return mark


class Walker:
    """`visit` records the names below a node, and returns what the node evaluates to."""

    handlers: ClassVar[dict[str, Handler]] = {}

    def __init_subclass__(cls) -> None:
        own = {kind: method for method in vars(cls).values() for kind in getattr(method, "node_types", ())}
        cls.handlers = cls.handlers | own

    def __init__(self, source: bytes) -> None:
        self.source = source
        self.facts = FactsBuilder()
        self.parent = -1  # the innermost definition
        self.locals: dict[str, Expr | None] = {}
        self._hidden: Scope = {}
        self._type_depth = 0

    def visit(self, node: Node | None) -> Expr | None:
        if node is None:
            return None
        handler = self.handlers.get(node.type)
        if handler is not None:
            return handler(self, node)
        self.visit_children(node)
        return None

    def visit_children(self, node: Node) -> None:
        handlers = self.handlers
        for child in node.named_children:
            handler = handlers.get(child.type)
            if handler is None:
                self.visit_children(child)
            else:
                handler(self, child)

    def visit_scope(self, node: Node) -> None:
        outer = self.open_scope()
        self.visit_children(node)
        self.close_scope(outer)

    def visit_inner_type(self, node: Node | None) -> Expr | None:
        """A type inside another. One nested absurdly deep is unknown, so that stored expressions stay shallow."""
        self._type_depth += 1
        lowered = self.visit(node)
        self._type_depth -= 1
        return lowered if self._type_depth < _DEEPEST_TYPE else None

    def text(self, node: Node) -> str:
        return self.source[node.start_byte : node.end_byte].decode(errors="replace")

    def header(self, start: int, node: Node, body: Node | None) -> str:
        """A signature: the source from a byte offset to the body, or to the end of a node that has none."""
        end = node.end_byte if body is None else body.start_byte
        return one_line(self.source[start : min(end, start + 1000)]).rstrip(" ;")

    def short(self, value: Expr | None) -> Expr | None:
        """The value, or a stand-in if it is too long to repeat inside other expressions."""
        if value is None or type(value) in _ATOMS or type(value) is Instance:
            return value
        if type(value) is Member and type(value.of) in _ATOMS:
            return value
        return self.facts.share(value)

    def open_scope(self) -> Scope:
        """Returns the scope around the new one, for `close_scope`."""
        outer, self._hidden = self._hidden, {}
        return outer

    def close_scope(self, outer: Scope) -> None:
        if self._hidden:
            self.locals.update(self._hidden)
        self._hidden = outer

    def is_in_scope(self, name: str) -> bool:
        """Whether the innermost scope itself declares a name."""
        return name in self._hidden

    def introduce(self, name: str, meaning: Expr | None) -> None:
        """Gives a name a meaning until the scope closes. None hides a local of an outer scope."""
        self._hidden.setdefault(name, self.locals.get(name))
        self.locals[name] = meaning

    def declare(self, node: Node, declared: Expr | None, value: Expr | None = None) -> str:
        """Binds a local variable or a parameter, and returns its name. Its value counts only if it has no type."""
        name, line = self.text(node), node.start_point[0] + 1
        values = () if declared is not None or value is None else (value,)
        self.introduce(name, self.facts.bind(Binding(declared, values, line)))
        self.note_local(name, line)
        return name

    def note_local(self, name: str, line: int, kind: int = READ) -> None:
        """Records a name that can mean no definition: a local, a label, a type variable."""
        self.facts.mentions[name].bound.append(line << KIND_BITS | kind)


def first_child(node: Node) -> Node | None:
    """The first named child that is not a comment."""
    for child in node.named_children:
        if not child.is_extra:
            return child
    return None


def children_of(node: Node | None) -> list[Node]:
    """The named children without comments. Broken code counts as a child, since it holds names."""
    return [] if node is None else [child for child in node.named_children if not child.is_extra or child.is_error]
