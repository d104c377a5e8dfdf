"""What this family's constructs keep during a walk, and the small steps that they share."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Local, Name, TypeVariable
from cidx.facts.model import Flag
from cidx.languages.typescript.vocabulary import OPTIONAL, UNBOUND
from cidx.lower.builder import LONGEST_SIGNATURE, one_line
from cidx.lower.definitions import define
from cidx.lower.flow import Variable
from cidx.lower.frames import Activation, Draft, Frame
from cidx.lower.walk import Value, Walk


class State(Struct):
    untyped: bool = False  # JavaScript: assignments declare fields, and comments declare types
    dialect: str = ""  # the kind of component whose code this is
    in_template: bool = False
    in_hook: bool = False  # within the value of `useSomething = library(...)`, whose functions return its members
    depth: int = 0  # how many functions are open
    instance: Local | None = None  # `this` in a Vue component
    options: Value = None  # its default export
    props: Value = None  # what a component declares its attributes to be
    tags: dict[bytes, dict[str, Value]] = {}  # the types that each JSDoc comment declares
    is_module: bool = False
    opening: tuple[Value, bytes, int] = (None, b"", -1)  # the next function's `this`, comments and definition
    named: dict[Activation, Value] = {}  # the untyped functions that are definitions
    naming: Draft | None = None  # the definition whose value is the class about to be walked
    returned: int = -2  # where the latest returned expression starts
    carriers: dict[Variable, Local] = {}  # the locals that hold a member of their own name, each with that member
    documented: dict[Activation, dict[str, Value]] = {}  # the types that JSDoc gives each function's parameters
    fields: dict[tuple[int, str], int] = {}  # of each JavaScript class; -1 for a member that takes no more values
    inferred: list[TypeVariable] = []  # by the pattern of the conditional type being walked
    reaching: dict[int, list[Node]] = {}  # the labels from which control reaches a case, by where its own starts


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def documented(walk: Walk, comments: bytes) -> dict[str, Value]:
    """The types that the last JSDoc block among some comments declares."""
    start = comments.rfind(b"/**") if walk.state.tags else -1
    tags: dict[bytes, dict[str, Value]] = walk.state.tags
    return tags.get(comments[start : comments.find(b"*/", start) + 2], {}) if start >= 0 else {}


def key(walk: Walk, node: Node | None) -> str:
    """The name of a member or a module. A computed one has none, and is lowered."""
    if node is None:
        return ""
    if node.type == "computed_property_name":
        walk.lower(node)
        return ""
    return walk.text_of(node)[1:-1] if node.type == "string" else walk.text_of(node)


def target_of(walk: Walk, name: str) -> Value:
    """What a bare name refers to here, however it is narrowed. None for a local variable."""
    variable = walk.frame.names.get(name)
    return Name(name, walk.frame.scope) if variable is None else variable.target


def move_into(walk: Walk, parent: int, flags: int = 0) -> Frame:
    """Goes on among code that belongs to a definition, and returns the frame to go back to."""
    outer = walk.frame
    if parent != outer.parent or not outer.in_body or flags & ~outer.placement:
        walk.frame = replace(outer, parent=parent, in_body=True, in_type=False, placement=outer.placement | flags)
    return outer


def detach(walk: Walk, parent: int, placement: int) -> Frame:
    """Goes on where a definition brings no name into scope, and returns the frame to go back to."""
    outer = walk.frame
    walk.frame = replace(outer, parent=parent, placement=placement, in_body=False, in_type=False, members={})
    return outer


def define_member(walk: Walk, draft: Draft) -> int:
    outer = detach(walk, walk.frame.parent, walk.frame.placement)
    index = define(walk, draft)
    walk.frame = outer
    return index


def sign_whole(walk: Walk, draft: Draft) -> None:
    """With no body to end it, a signature runs on over the lines of a type or a value."""
    if draft.end_line > draft.start_line:
        node = draft.node
        start = next((each.start_byte for each in node.children if each.type != "decorator"), node.start_byte)
        text = walk.source[start : min(node.end_byte, start + LONGEST_SIGNATURE * 4)]
        draft.signature = one_line(text).rstrip(";,={ ")


def revise(walk: Walk, draft: Draft) -> None:
    """What the name of any definition says of it, and what its place does."""
    name_node = draft.name_node
    if name_node is None:
        return
    if walk.frame.in_body:
        draft.flags |= UNBOUND
    if name_node.type == "string":
        draft.name = draft.name[1:-1]
    elif name_node.type == "private_property_identifier":
        draft.flags |= Flag.PRIVATE
    if not draft.name:
        draft.flags |= Flag.ANONYMOUS
    if walk.frame.in_type and walk.source.startswith(b"?", name_node.end_byte):
        draft.flags |= OPTIONAL
    if "<" in draft.signature:
        draft.signature = draft.signature.replace("< ", "<").replace(", >", ">").replace(" >(", ">(")
