"""What Python's definitions have of their own: docstrings, decorators that act as modifiers, `self`, metaclasses."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Applied, Defined, ParameterOf, Passing, This
from cidx.facts.model import READ, Flag
from cidx.languages.python.vocabulary import ACCESSOR, NO_RECEIVER
from cidx.lower.builder import LONGEST_DOC, one_line
from cidx.lower.frames import Draft
from cidx.lower.functions import Step
from cidx.lower.holders import dotted_name
from cidx.lower.parts import children_of, every, one
from cidx.lower.variables import opening_line
from cidx.lower.walk import Construct, Value, Walk

_FLAGS_BY_DECORATOR = {
    "staticmethod": Flag.STATIC | NO_RECEIVER,
    "classmethod": Flag.STATIC,
    "abstractmethod": Flag.ABSTRACT,
    "overload": Flag.DECLARATION,
    "override": Flag.OVERRIDE,
    "setter": Flag.PROPERTY | ACCESSOR,
    "deleter": Flag.PROPERTY | ACCESSOR,
    "getter": Flag.PROPERTY,
    "reify": Flag.PROPERTY,
    "classproperty": Flag.PROPERTY | Flag.STATIC,
}
_FLAGS_BY_NAME = {
    "__init__": Flag.CONSTRUCTOR,
    "__new__": Flag.STATIC,
    "__init_subclass__": Flag.STATIC,
    "__class_getitem__": Flag.STATIC,
}
_MOST_COMMENT_LINES = 8
_STRING_BELOW = re.compile(rb"""[ \t]*\n[ \t]*r?(\"\"\"|''')""")
_BLANK_LINE = re.compile(rb"\n[ \t]*\n")
_BODY, _CLASS_KEYWORDS = one("body"), every("superclasses/:keyword_argument")
_REQUIRED_NAMES = every("parameters/:identifier"), every("parameters/:typed_parameter/:identifier")
_SIDES = every("*/*")


def describe(walk: Walk, draft: Draft) -> None:
    """A function or a class."""
    body = _BODY(draft.node)
    signature = _without_comments(walk, draft.node, body) if "#" in draft.signature else draft.signature
    draft.signature = signature.rstrip(" :").replace(" )", ")")
    first = body.named_child(0) if body is not None and body.named_child_count else None
    pieces = first.named_children if first is not None and first.type == "string" else None
    draft.doc = _paragraph(walk.source[pieces[0].end_byte : pieces[-1].start_byte]) if pieces else ""
    if draft.kind == "method":
        draft.flags |= _FLAGS_BY_NAME.get(draft.name, 0)
    for decorator in draft.decorators if draft.kind != "class" else ():
        name = dotted_name(walk, decorator).rpartition(".")[2]
        draft.flags |= _FLAGS_BY_DECORATOR.get(name, Flag.PROPERTY if name.endswith("property") else 0)


def _without_comments(walk: Walk, node: Node, body: Node | None) -> str:
    start = node.start_byte
    text = bytearray(walk.source[start : body.start_byte if body else node.end_byte])
    for inner in (each for child in node.children if child != body for each in (child, *child.children)):
        if inner.type == "comment" and inner.end_byte - start <= len(text):
            text[inner.start_byte - start : inner.end_byte - start] = b" " * (inner.end_byte - inner.start_byte)
    return one_line(bytes(text))


def variable_draft(walk: Walk, statement: Node, name: Node, kind: str) -> Draft:
    """Its doc is the string below the assignment, or else the comments above it."""
    if opening := _STRING_BELOW.match(walk.source, statement.end_byte):
        doc = _paragraph(walk.source[opening.end() : opening.end() + 4 * LONGEST_DOC].partition(opening[1])[0])
    else:
        doc = comment_text(walk.preambles.above(statement.start_byte)[2])
    span, signature = (statement.start_point[0] + 1, statement.end_point[0] + 1), opening_line(walk, statement)
    return Draft(statement, name, walk.text_of(name), kind, walk.frame.placement, *span, signature, doc, "", ())


def comment_text(comments: bytes) -> str:
    lines = (line for line in comments.split(b"\n")[-_MOST_COMMENT_LINES:] if not line.startswith(b"#!"))
    return one_line(b" ".join(line.strip(b"#: ") for line in lines), LONGEST_DOC) if comments else ""


def _paragraph(text: bytes) -> str:
    return one_line(_BLANK_LINE.split(text[: 8 * LONGEST_DOC].strip(), 1)[0], LONGEST_DOC)


def take_receiver(walk: Walk, node: Node) -> Sequence[Node]:
    frame = walk.frame
    if frame.parent >= 0:
        definition = walk.facts.definitions[frame.parent]
        if definition.kind == "method" and not definition.flags & NO_RECEIVER:
            frame.function.receiver = This(frame.holder, bool(definition.flags & Flag.STATIC))
    return ()


def start_body(walk: Walk, node: Node) -> None:
    frame, body = walk.frame, _BODY(node)
    own = frame.function
    if type(own.itself) is not Defined or body is None:
        return
    walk.state.first_lines[frame.parent] = body.start_point[0] + 1
    if (receiver := own.receiver_type) is not None:
        # `self: T` or `cls: type[T]` with the result `T` is how `Self` was written before it existed.
        if own.returns == receiver or (type(receiver) is Applied and receiver.arguments == (own.returns,)):
            own.returns = This(frame.holder)
        own.receiver_type = None
    definition = walk.facts.definitions[frame.parent]
    if own.parameters and (definition.start_line < definition.line or definition.name.startswith("test")):
        # Whoever calls a test or a decorated function may pick the arguments by the names of its parameters.
        positions = {each.name: position for position, each in enumerate(own.parameters)}
        for each in (name for pick in _REQUIRED_NAMES for name in pick(node)):
            if (name := walk.text_of(each)) in positions:
                walk.use(name, each.start_point[0] + 1, READ, ParameterOf(own.itself, positions[name]))


def typed_parameter(plain: Step, args: Step, kwargs: Step) -> Step:
    def declare(walk: Walk, node: Node) -> None:
        opening = walk.source[node.start_byte : node.start_byte + 2]
        (kwargs if opening == b"**" else args if opening[:1] == b"*" else plain)(walk, node)

    return declare


def keywords_follow(walk: Walk, node: Node) -> None:
    walk.frame.function.passing = Passing.BY_NAME


def bases(node: Node) -> list[Node]:
    written = children_of(node.child_by_field_name("superclasses"))
    return [each for each in written if each.type not in ("keyword_argument", "dictionary_splat")]


def note_metaclass(walk: Walk, node: Node) -> Sequence[Node]:
    """A class's shape keeps it as its value."""
    keywords, shapes, index = _CLASS_KEYWORDS(node), walk.facts.shapes, walk.frame.holder
    for each in keywords:
        value = walk.lower(each)
        if walk.text_of(each.children[0]) == "metaclass":
            shapes[index] = replace(shapes[index], values=(value,))
    return keywords


def alias(construct: Construct) -> Construct:
    """The grammar also reads `type(x).y = z` as an alias."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        if not walk.source.startswith(b"type(", node.start_byte):
            construct(walk, node, context, kind)
            return
        for side in _SIDES(node):
            walk.lower(side)

    return lower
