"""What the walk knows at each point: the names in scope, the enclosing definition and the enclosing function."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from tree_sitter import Node

from cidx.facts.expressions import (
    Defined,
    Expr,
    Imported,
    Instance,
    Literal,
    Local,
    Member,
    Name,
    This,
    TypeVariable,
)
from cidx.facts.model import KIND_BITS, TYPE, WRITE, Binding, Definition, Flag, Shape
from cidx.languages.typescript.vocabulary import EXPORTED, UNBOUND
from cidx.languages.typescript.walk.docs import comment_before, summary
from cidx.lower.builder import FactsBuilder, one_line

Handler = Callable[["Walk", Node, Expr | None], Expr | None]
TypeHandler = Callable[["Walk", Node], Expr | None]

IN_A_BODY = Flag.LOCAL | UNBOUND  # the placement of what is declared in a function or in a value

_ATOMS = frozenset({type(None), Name, Local, Defined, Imported, This, Literal, Instance})
_DEEPEST_TYPE = 12
_LONGEST_LITERAL = 40


@dataclass(slots=True)
class Frame:
    """The function, or the top level, whose body is being walked."""

    this: Expr | None = None
    expected: Expr | None = None  # what it is expected to return
    results: list[Expr | None] = field(default_factory=list)
    shadowed_by_var: dict[str, Expr | None] = field(default_factory=dict)
    wants_results: bool = False
    result_start: int = -2  # where the latest returned expression starts


class Walk:
    def __init__(
        self, source: bytes, handlers: dict[str, Handler], type_handlers: dict[str, TypeHandler], untyped: bool
    ) -> None:
        self.source = source
        self.untyped = untyped  # JavaScript: assignments declare fields, and comments declare types
        self.facts = FactsBuilder()
        self.frame = Frame()
        self.values: dict[str, Expr] = {}
        self.types: dict[str, Expr] = {}
        self.narrowed: dict[Expr, Expr] = {}
        self.hoisted: dict[int, int] = {}  # the definitions reserved on entering a block, by where their names start
        self.members: dict[tuple[int, str], int] = {}  # what assignments may add to: by class, or -1, and by name
        self.carriers: set[Expr] = set()  # the locals that hold a member of their own name
        self.inferred: list[TypeVariable] = []  # by the pattern of the conditional type being walked
        self.parent = -1
        self.enclosing_type = -1
        self.namespace = -1
        self.placement = 0  # the flags that a declaration gets from where it stands
        self.ambient = False  # within `declare`, where a namespace exports all that it holds
        self.is_module = False
        self.exporting: Node | None = None  # the statement that exports the declaration being visited
        self._handlers = handlers
        self._type_handlers = type_handlers
        self.type_depth = 0
        self._trail: list[tuple[dict[Any, Expr], Any, Expr | None]] = []

    def value(self, node: Node | None, expected: Expr | None = None) -> Expr | None:
        """Records what a statement or an expression holds, and gives its value."""
        if node is None:
            return None
        handler = self._handlers.get(node.type)
        if handler is not None:
            return handler(self, node, expected)
        if node.type in self._type_handlers:
            self.type(node)
        else:
            self.visit_children(node)
        return None

    def visit_children(self, node: Node) -> None:
        for child in node.named_children:
            self.value(child)

    def type(self, node: Node | None) -> Expr | None:
        if node is None:
            return None
        handler = self._type_handlers.get(node.type)
        if handler is None:
            return self.value(node)
        self.type_depth += 1
        lowered = handler(self, node)
        self.type_depth -= 1
        return self.atom(lowered) if self.type_depth % _DEEPEST_TYPE == _DEEPEST_TYPE - 1 else lowered

    def atom(self, value: Expr | None) -> Expr | None:
        """A stand-in that is cheap to repeat, and keeps the expressions that hold it shallow."""
        return value if type(value) in _ATOMS else self.facts.share(value)

    def text(self, node: Node) -> str:
        return self.source[node.start_byte : node.end_byte].decode(errors="replace")

    def literal(self, node: Node) -> Literal | None:
        """The text of a string, if it is short enough to be a key or a tag."""
        start, end = node.start_byte + 1, node.end_byte - 1
        return Literal(self.source[start:end].decode(errors="replace")) if end - start <= _LONGEST_LITERAL else None

    def key(self, node: Node | None) -> str:
        """The name of a member, or nothing if it is computed."""
        if node is None:
            return ""
        if node.type == "computed_property_name":
            self.visit_children(node)
            return ""
        return self.text(node)[1:-1] if node.type == "string" else self.text(node)

    def named(self, name: str) -> Expr:
        return self.values.get(name) or Name(name, self.namespace)

    def type_name(self, node: Node, kind: int = TYPE) -> Expr | None:
        """Records the use of a type by its plain or dotted name."""
        name_node = node.child_by_field_name("name") or node
        name = self.text(name_node)
        if qualifier := node.child_by_field_name("module"):
            target: Expr = Member(self.value(qualifier), name)
        else:
            target = self.types.get(name) or Name(name, self.namespace)
        self.use(name, name_node, kind, target)
        return target

    def mention_local(self, name: str, node: Node, kind: int = WRITE) -> None:
        self.facts.mentions[name].bound.append(node.start_point[0] + 1 << KIND_BITS | kind)

    def use(self, name: str, node: Node, kind: int, target: Expr | None) -> None:
        if type(target) is TypeVariable:
            self.mention_local(name, node, kind)
        elif name:
            self.facts.use(name, node.start_point[0] + 1, kind, target)

    def mark(self) -> int:
        """Opens a scope, which `leave` closes."""
        return len(self._trail)

    def enter(self, table: dict[Any, Expr], key: str | Expr, meaning: Expr) -> None:
        self._trail.append((table, key, table.get(key)))
        table[key] = meaning

    def leave(self, mark: int) -> None:
        trail = self._trail
        while len(trail) > mark:
            table, key, previous = trail.pop()
            if previous is None:
                table.pop(key, None)
            else:
                table[key] = previous

    def declare(self, name: str, binding: Binding) -> Local:
        local = self.facts.bind(binding)
        self.enter(self.values, name, local)
        return local

    def define(
        self, name: str, kind: str, name_node: Node, whole: Node, flags: int, signature_end: int | None = None
    ) -> int:
        """Adds a definition under the current parent, or completes the one that was reserved for this name."""
        if not name:  # half-written, or the key ""
            name, flags = "?", flags | Flag.ANONYMOUS
        first = whole
        while (before := first.prev_sibling if kind == "method" else None) and before.type == "decorator":
            first = before
        start = next((c.start_byte for c in whole.children if c.type not in ("decorator", "comment")), whole.start_byte)
        definition = Definition(
            name,
            kind,
            name_node.start_point[0] + 1,
            first.start_point[0] + 1,
            whole.end_point[0] + 1,
            _tidied(one_line(self.source[start : min(signature_end or whole.end_byte, start + 1000)])),
            self.parent,
            flags,
            summary(comment_before(self.source, first.start_byte)),
        )
        index = self.hoisted.pop(name_node.start_byte, None)
        if index is None:
            index = self.facts.define(definition)
        else:
            self.facts.definitions[index] = definition
        if self.parent < 0 and not flags & UNBOUND:
            self.members[-1, name] = index
        return index

    def define_anonymous(self, name: str, kind: str, node: Node, shape: Shape | None = None) -> int:
        line, flags = node.start_point[0] + 1, Flag.ANONYMOUS | self.placement & Flag.LOCAL
        definition = Definition(name, kind, line, line, node.end_point[0] + 1, "", self.parent, flags)
        return self.facts.define(definition, shape)

    def declared(self, node: Node) -> tuple[Node, int]:
        """The whole statement that makes a declaration, and the flags that follow from it."""
        exporting, self.exporting = self.exporting, None
        if exporting is not None:
            return exporting, self.placement | EXPORTED
        return node, self.placement | (EXPORTED if self.ambient and self.namespace >= 0 else 0)

    def within(self, parent: int, placement: int) -> tuple[int, int]:
        """Moves into a definition, and gives the arguments that move back out."""
        outer = self.parent, self.placement
        self.parent, self.placement = parent, placement
        return outer

    @property
    def member_placement(self) -> int:
        return self.placement & Flag.LOCAL

    @property
    def scoped(self) -> bool:
        """Whether declarations are bound here and now, rather than looked up when a question is asked."""
        return bool(self.placement & UNBOUND)


def _tidied(signature: str) -> str:
    return signature.rstrip(";,={ ").replace("< ", "<").replace(", >", ">").replace(" >(", ">(")


def last_named(node: Node) -> Node | None:
    return next((child for child in reversed(node.named_children) if child.type != "comment"), None)


def operands(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def chain(node: Node) -> list[Node]:
    """The operands of a left-leaning chain of one kind of node, such as `A | B | C`."""
    found: list[Node] = []
    kind = node.type
    while (parts := operands(node)) and parts[0].type == kind:
        found += reversed(parts[1:])
        node = parts[0]
    return parts + found[::-1]
