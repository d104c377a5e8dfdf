"""Ruby's definitions: where they belong, and those that an assignment or a call makes."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct, field
from tree_sitter import Node

from cidx.facts.expressions import Call, Defined, Name
from cidx.facts.model import CALL, Definition, Flag, Shape
from cidx.languages.ruby.vocabulary import HOLDERS, INSTANCE_VARIABLE, runs_on_class
from cidx.lower.builder import one_line
from cidx.lower.definitions import define, draft_of, header_of
from cidx.lower.frames import Draft
from cidx.lower.holders import add_bases, type_frame
from cidx.lower.parts import every, kinds, one
from cidx.lower.variables import add_value, define_variables
from cidx.lower.walk import Value, Walk, search

_NAME, _ALIAS, _LEFT, _RIGHT = one("name"), one("alias"), one("left"), one("right")
_RECEIVER, _METHOD = one("receiver"), one("method")
_OWNER, _HEADER_END, _PARTS = one("name/scope"), one("superclass|parameters|name"), every("*")
_BODY = every("body/*")
_SYMBOL, _STRING, _TEXT, _LAMBDA = kinds("simple_symbol"), kinds("string"), kinds("string_content"), kinds("lambda")
_ARGUMENTS, _CONSTANTS = every("arguments/*"), kinds("constant", "scope_resolution")
_WRAPPED = kinds("class", "module")

_CLASS_MAKERS = frozenset({("Struct", "new"), ("Class", "new"), ("Data", "define")})
# What a call defines: a field for each symbol, a field or a method for the first, a class method for a symbol with a
# lambda, or a test for a title with a block. Frameworks add their own.
_DEFINING_CALLS = dict.fromkeys(("attr", "attr_reader", "attr_writer", "attr_accessor"), "fields") | dict.fromkeys(
    ("alias_method", "define_method"), "method"
)


class State(Struct):
    defining_calls: dict[str, str] = field(default_factory=_DEFINING_CALLS.copy)
    singleton: int | None = None  # the definition in which `class << self` is open
    instance_variables: dict[tuple[int, str, int], int] = {}  # by holder, name and flags
    mixins: set[int] = set()  # the nodes that name them
    naming: set[int] = set()  # the symbols that name what is being defined


def place(walk: Walk, draft: Draft) -> None:
    """A block is no home for definitions: they belong to what is around it."""
    parent = walk.facts.definitions[walk.frame.parent] if walk.frame.parent >= 0 else None
    draft.flags &= ~Flag.LOCAL
    if parent and (parent.kind not in HOLDERS or parent.flags & Flag.LOCAL):
        draft.flags |= Flag.LOCAL
    if parent and parent.kind in HOLDERS and draft.kind == "function":
        draft.kind = "method"
    if draft.kind in ("method", "field") and walk.state.singleton == walk.frame.parent:
        draft.flags |= Flag.STATIC
    if draft.name == "initialize":
        draft.flags |= Flag.CONSTRUCTOR


def describe(walk: Walk, draft: Draft) -> None:
    """For `def`, `class` and `module`. A module that only wraps others is not its main declaration."""
    node = draft.node
    draft.signature = one_line(walk.source[node.start_byte : (_HEADER_END(node) or node).end_byte])
    if draft.kind in HOLDERS and (owner := _OWNER(node)):
        draft.owner = walk.text_of(owner).strip(":").replace("::", ".")
    if draft.kind == "module" and (body := _BODY(node)) and all(each.type in _WRAPPED for each in body):
        draft.flags |= Flag.DECLARATION


def hide_locals(walk: Walk, node: Node) -> Sequence[Node]:
    walk.frame.names = {}
    return ()


def singleton_class(walk: Walk, node: Node, context: Value, kind: int) -> None:
    frame, state = walk.frame, walk.state
    outer = frame.names, state.singleton
    frame.names, state.singleton = {}, frame.parent
    search(walk, node)
    frame.names, state.singleton = outer


def _define(walk: Walk, node: Node, name: Node, kind: str, flags: int = 0) -> int:
    header = header_of(walk, node, name)
    header.flags |= flags
    draft = draft_of(walk, header, name, "field")  # for its signature, which is one line even if a block follows
    draft.kind = kind
    return define(walk, draft)


def alias(walk: Walk, node: Node, context: Value, kind: int) -> None:
    new, old = _NAME(node), _ALIAS(node)
    if new is not None and old is not None:
        index, name = _define(walk, node, new, "function"), walk.name_of(old)
        walk.use(name, old.start_point[0] + 1, CALL, Name(name, index))


def constant(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`NAME = value`, which defines a class if the value makes one."""
    name, value = _LEFT(node) or node, _RIGHT(node)
    maker = (_RECEIVER(value), _METHOD(value)) if value else ()
    index = len(walk.facts.definitions)
    if tuple(walk.text_of(each) for each in maker if each) in _CLASS_MAKERS:
        outer = walk.frame
        walk.facts.shapes[_define(walk, node, name, "class")] = Shape()
        walk.frame = type_frame(walk, index)
        _define_parts(walk, node, value)
        walk.frame = outer
    else:
        define_variables(walk, header_of(walk, node, name), name, "constant", None, value, None)
    walk.rest(node, (name, value))
    return Defined(index)


def _define_parts(walk: Walk, node: Node, maker: Node | None) -> None:
    """`Class.new` is given a base, and `Struct.new` and `Data.define` the names of attributes."""
    arguments = _ARGUMENTS(maker) if maker else ()
    for each in arguments:
        if each.type in _SYMBOL:
            walk.state.naming.add(each.id)
            _define(walk, node, each, "field")
    made = walk.facts.unshared(walk.lower(maker))
    if isinstance(made, Call) and arguments and arguments[0].type in _CONSTANTS:
        add_bases(walk, made.arguments[0])


def by_macro(walk: Walk, node: Node, sort: str, arguments: Sequence[Node], has_block: bool) -> dict[Node, int]:
    """Adds what one of the defining calls defines. Returns each definition by the argument that names it."""
    if sort == "fields":
        return {each: _define(walk, node, each, "field") for each in arguments if each.type in _SYMBOL}
    first = arguments[0]
    if sort == "test":
        title = _PARTS(first) if has_block and first.type in _STRING else ()
        return {first: _define(walk, node, title[0], "test")} if len(title) == 1 and title[0].type in _TEXT else {}
    if first.type not in _SYMBOL:
        return {}
    if sort != "class method":
        return {first: _define(walk, node, first, sort)}
    has_lambda = len(arguments) > 1 and arguments[1].type in _LAMBDA
    return {first: _define(walk, node, first, "method", Flag.STATIC)} if has_lambda else {}


def assign_instance_variable(walk: Walk, name: str, line: int, value: Value) -> None:
    frame, known = walk.frame, walk.state.instance_variables
    is_static = frame.holder >= 0 and runs_on_class(walk.facts.definitions[frame.scope])
    flags = INSTANCE_VARIABLE | (Flag.STATIC if is_static else 0)
    if (key := (frame.holder, name, flags)) not in known:
        known[key] = walk.facts.define(Definition(name, "field", line, line, line, "", frame.holder, flags))
    if value is not None and value is not walk.table.null:
        add_value(walk, known[key], walk.short(value))
