"""One walk over one syntax tree: the dispatch from a node to its construct, and the names in scope.

A construct is a function `(walk, node, context, kind)`. It records the names in its node, and returns the node's
value, or None if that is unknown. `kind` is how the node is used: `READ`, `CALL`, `WRITE`, `TYPE`, `INHERIT`, or
`TEST` in a condition. `context` is a value of the type that the node's place expects; for a callee it is the call, and
for the target of an assignment the value.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, Final, TypeVar

from tree_sitter import Node

from cidx.facts import expressions as syntax
from cidx.facts.expressions import Expr, Instance, Local, Member, Name, Narrowed, Space, Test
from cidx.facts.model import CALL, INHERIT, KIND_BITS, KIND_MASK, READ, TYPE, WRITE, Binding, Facts, Use
from cidx.lower.builder import FactsBuilder
from cidx.lower.flow import FIXED, NO_PROOF, Flow, Variable
from cidx.lower.frames import Activation, Frame
from cidx.lower.parsers import grammar
from cidx.lower.preambles import Preambles
from cidx.lower.table import TableOf

T = TypeVar("T")
Value = Expr | None
Construct = Callable[["Walk", Node, Value, int], Value]
Leaf = Callable[["Walk", Node, Value], None]
"""What becomes of each name in a pattern, with its part of the value: it is declared, defined or assigned to."""
Binder = Callable[["Walk", Node, Value, Leaf], Value]
"""Takes a value apart. It returns the value as the pattern narrows it."""
Table = TableOf["Walk"]

TEST: Final = READ | 1 << KIND_BITS  # a read, whose construct may set `walk.proof` as its last step
TYPE_USES: Final = (TYPE, INHERIT)

_ERROR_KIND = 0xFFFF
_TYPE_KEY = "<"
ATOMS = frozenset({
    type(None), Name, Local, syntax.This, syntax.Super, syntax.Defined, syntax.Imported, syntax.Builtin, syntax.Literal,
    syntax.TypeVariable,
})  # fmt: skip


class _DecodedSlices:
    """Slices by byte offset, for a source in which those are not the offsets of characters."""

    def __init__(self, source: bytes) -> None:
        self._source = source

    def __getitem__(self, span: slice) -> str:
        return self._source[span].decode(errors="replace")


class Walk:
    def __init__(self, table: Table, grammar_name: str, source: bytes, facts: FactsBuilder | None = None) -> None:
        self.table = table
        self.constructs, self.patterns, self.parameters, self._spaces = _compiled(table, grammar_name)
        self.facts = facts or FactsBuilder()
        self.mentions = self.facts.mentions
        self.flow = Flow(self.facts, table.null)
        self.frame = self.top = Frame({}, Activation())
        self.state: Any = table.state()
        self.proof = NO_PROOF
        self.keywords: list[str] = []  # of the call whose arguments are being lowered
        self.narrowed: dict[Expr, Variable] = {}  # the members and free names that a condition has spoken of
        self.foreseen: dict[int, Variable] = {}  # declared before the walk gets there, by where their names start
        self.prefixes: dict[int, tuple[Node, int]] = {}  # the node around a definition, and its flags, by its start
        self._hidden: list[tuple[dict[str, Variable], str, Variable | None]] = []
        self._scopes: list[int] = []
        self.read_from(source)

    def read_from(self, source: bytes) -> None:
        """Names the text that the nodes come from. Code that was parsed apart, with its lines kept, sets it again."""
        self.source = source
        self.text = source.decode() if source.isascii() else _DecodedSlices(source)
        self.preambles = Preambles(source)

    # Nodes

    def lower(self, node: Node | None, context: Value = None, kind: int = READ) -> Value:
        return None if node is None else self.constructs[node.kind_id](self, node, context, kind)

    def operand(self, node: Node | None, context: Value = None, kind: int = READ) -> Value:
        """A value that is to stand inside another."""
        return None if node is None else self.short(self.constructs[node.kind_id](self, node, context, kind))

    def bind(self, pattern: Node | None, value: Value, leaf: Leaf) -> Value:
        """Takes a value apart by a pattern. What the table knows as no pattern is an expression that is written to."""
        if pattern is None:
            return value
        if binder := self.patterns.get(pattern.type):
            return binder(self, pattern, value, leaf)
        self.constructs[pattern.kind_id](self, pattern, value, WRITE)
        return value

    def rest(self, node: Node, seen: Iterable[Node | None], kind: int = READ) -> None:
        """Lowers all that lies in a node outside some of its parts, so that no name goes unrecorded."""
        ends = {each.start_byte: each.end_byte for each in seen if each is not None and not each.is_missing}
        self._rest(node, sorted(ends), ends, kind)

    def _rest(self, node: Node, starts: list[int], ends: dict[int, int], kind: int) -> None:
        for child in node.named_children:
            start, end = child.start_byte, child.end_byte
            if ends.get(start, -1) >= end:
                continue
            after = bisect_left(starts, start)
            if after < len(starts) and starts[after] < end:
                self._rest(child, starts, ends, kind)
            else:
                self.constructs[child.kind_id](self, child, None, kind)

    def text_of(self, node: Node) -> str:
        return self.text[node.start_byte : node.end_byte]

    def name_of(self, node: Node) -> str:
        text = self.text[node.start_byte : node.end_byte]
        return text if self.table.spelling is None else self.table.spelling(text)

    def short(self, value: Value) -> Value:
        """The value, or a stand-in that is cheap to repeat and keeps the expressions that hold it shallow."""
        form = type(value)
        if form in ATOMS:
            return value
        if form is Member:
            if type(value.of) in ATOMS:  # type: ignore[union-attr]
                return value
        elif form is Instance and type(value.type) in ATOMS:  # type: ignore[union-attr]
            return value
        return self.facts.bind(Binding(None, (value,)))

    # Uses

    def use_name(self, name: str, line: int, kind: int = READ, context: Value = None, space: int = Space.ANY) -> Value:
        """Records the use of a bare name, and returns what it holds."""
        frame = self.frame
        kind &= KIND_MASK
        space = space or self._spaces[kind]
        variable = frame.names.get(name) if not space else self.variable(name, space)
        if variable is None:
            target: Expr = Name(name, frame.scope, space, frame.receivers)
            if kind != CALL and frame.scope < 0 and not space and not frame.receivers:
                self.mentions[name].free.append(line << KIND_BITS | kind)
            else:
                self.use(name, line, kind, target, context)
            return self.narrowed[target].value if self.narrowed and target in self.narrowed else target
        if variable.target is not None:
            self.use(name, line, kind, variable.target, context)
            return variable.value
        self.mentions[name].bound.append(line << KIND_BITS | kind)
        if variable.region < self.flow.region:
            return self.flow.carried_in(variable, frame.function)
        return variable.value

    def use_member(self, of: Value, node: Node, kind: int = READ, context: Value = None, space: int = 0) -> Value:
        """Records the use of a member by the node of its name, and returns the member."""
        name, line = self.text[node.start_byte : node.end_byte], node.start_point[0] + 1
        if self.table.spelling is not None:
            name = self.table.spelling(name)
        if not name:
            return None
        kind &= KIND_MASK
        member = Member(of if type(of) in ATOMS else self.short(of), name, space or self._spaces[kind])
        if of is None and kind != CALL:
            self.mentions[name].members.append(line << KIND_BITS | kind)
            return None
        if context is None or kind == READ:
            self.mentions[name].others.append(Use(line, kind, member))
        else:
            self.use(name, line, kind, member, context)
        if self.narrowed and (variable := self.narrowed.get(member)):
            if kind != WRITE:
                return variable.value
            self.flow.set(variable, member)
        return member

    def use(self, name: str, line: int, kind: int, target: Value, context: Value = None) -> None:
        if kind in (CALL, INHERIT) and type(context) is Local:  # an anonymous class calls its base
            self.mentions[name].others.append(Use(line, kind, target, context))
        elif kind == WRITE and context is not None and self.table.flow_typed:
            self.mentions[name].others.append(Use(line, kind, target, None, self.short(context)))
        else:
            self.mentions[name].others.append(Use(line, kind, target))

    def note_local(self, name: str, line: int, kind: int = WRITE) -> None:
        """Records a name that can mean no definition: a local, a label, a type variable."""
        self.mentions[name].bound.append(line << KIND_BITS | kind)

    # Scopes

    def variable(self, name: str, space: int = Space.ANY) -> Variable | None:
        """What the code around has bound a name to."""
        names = self.frame.names
        if space == Space.TYPE and self.table.separates_types:
            return names.get(_TYPE_KEY + name)
        found = names.get(name)
        if found is None:
            return names.get(_TYPE_KEY + name) if space == Space.VALUE and self.table.separates_types else None
        return None if space in (Space.FUNCTION, Space.MACRO) and found.target is None else found

    def open_scope(self) -> int:
        """Returns what closes it, along with any still open inside it."""
        self._scopes.append(len(self._hidden))
        return len(self._scopes) - 1

    def is_in_scope(self, name: str) -> bool:
        """Whether the innermost scope itself binds a name."""
        variable = self.frame.names.get(name)
        return variable is not None and variable.depth == len(self._scopes)

    def close_scope(self, scope: int) -> None:
        hidden, mark = self._hidden, self._scopes[scope]
        del self._scopes[scope:]
        while len(hidden) > mark:
            names, key, before = hidden.pop()
            if before is None:
                names.pop(key, None)
            else:
                names[key] = before

    def introduce(self, name: str, variable: Variable, *, is_type: bool = False, lasting: bool = False) -> Variable:
        """Binds a name until its scope closes; or, if it is lasting, until its function ends."""
        names = self.frame.names
        key = _TYPE_KEY + name if is_type and self.table.separates_types else name
        if not lasting:
            self._hidden.append((names, key, names.get(key)))
        names[key] = variable
        variable.depth = len(self._scopes)
        return variable

    def declare(
        self, node: Node, declared: Value, value: Value, *, follows: bool | None = None, lasting: bool = False
    ) -> Variable:
        """Binds a local by the node of its name. If it `follows`, and has no type, assignments give it new values."""
        name, line = self.name_of(node), node.start_point[0] + 1
        self.mentions[name].bound.append(line << KIND_BITS | WRITE)
        variable = self.foreseen.pop(node.start_byte, None) if self.foreseen else None
        if variable is None:
            variable = self.introduce(name, Variable(self.table.null, 0, self.frame.function), lasting=lasting)
        if declared is None and (self.table.flow_typed if follows is None else follows):
            self.flow.assign(variable, self.short(value))
            return variable
        held = self.facts.bind(Binding(declared, (value,) if declared is None and value is not None else (), line))
        if variable.slots:
            self.flow.assign(variable, held)
        variable.value = variable.declared = held
        variable.region = FIXED
        if declared is not None and value is not None:
            self.assign(variable, value)
        return variable

    def assign(self, variable: Variable, value: Value) -> None:
        if variable.region != FIXED:
            self.flow.assign(variable, self.short(value))
        elif self.table.assignments_narrow and value is not None and value is not self.table.null:
            self.flow.set(variable, Narrowed(variable.declared, Test.ASSIGNED, (self.short(value),)))
        elif variable.declared is not None and variable.value is not variable.declared:
            self.flow.set(variable, variable.declared)


def lower_file(table: Table, grammar_name: str, source: bytes, root: Node) -> Facts:
    walk = Walk(table, grammar_name, source)
    walk.lower(root)
    return walk.facts.finish()


def search(walk: Walk, node: Node, context: Value = None, kind: int = READ) -> None:
    """The construct of a node that a table does not list: it is searched for names, and has no value."""
    constructs, inner = walk.constructs, TYPE if kind in TYPE_USES else READ
    for child in node.named_children:
        constructs[child.kind_id](walk, child, None, inner)


def spread_keys(entries: Mapping[str, T]) -> dict[str, T]:
    """A table's entries with one kind of node for each key."""
    return {kind: entry for key, entry in entries.items() for kind in key.split()}


@cache
def _compiled(
    table: Table, grammar_name: str
) -> tuple[list[Construct], dict[str, Binder], dict[str, Callable[[Walk, Node], None]], list[int]]:
    by_kind: dict[str, Construct] = spread_keys(table.nodes)
    by_kind |= dict.fromkeys(table.comments, _comment)
    by_kind |= {kind: _attribute(by_kind.get(kind, search)) for kind in table.attributes}
    language = grammar(grammar_name)
    by_id: list[Construct] = [search] * (_ERROR_KIND + 1)
    for kind_id in range(language.node_kind_count):
        name = language.node_kind_for_id(kind_id) or ""
        by_id[kind_id] = by_kind.get(name if language.node_kind_is_named(kind_id) else f'"{name}"', search)
    by_id[_ERROR_KIND] = by_kind.get("ERROR", search)
    spaces = [table.spaces.get(kind, Space.ANY) for kind in range(KIND_MASK + 1)]
    if table.separates_types:
        spaces[TYPE] = spaces[INHERIT] = Space.TYPE
    binders = {kind.strip('"'): binder for kind, binder in spread_keys(table.patterns).items()}
    return by_id, binders, spread_keys(table.parameters), spaces


def _comment(walk: Walk, node: Node, context: Value, kind: int) -> None:
    walk.preambles.note_comment(node)


def _attribute(construct: Construct) -> Construct:
    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        value = construct(walk, node, None, READ)
        walk.preambles.note_attribute(node, value)
        return value

    return lower
