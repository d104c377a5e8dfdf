"""From a node to a definition: its modifiers, decorators, span, signature and doc, and the frame inside it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Defined
from cidx.facts.model import CALLABLE_KINDS, TYPE_KINDS, Definition, Flag
from cidx.lower.builder import LONGEST_SIGNATURE, one_line
from cidx.lower.flow import Variable
from cidx.lower.frames import ASYNC, Draft, Frame
from cidx.lower.parts import Part, kinds, one
from cidx.lower.walk import Construct, Value, Walk, spread_keys

Revise = Callable[[Walk, Draft], None]

_AS_MEMBER = {"function": "method", "variable": "field"}
_LONGEST_MODIFIER = 16


class Header(Struct):
    """What stands before the names of a declaration, which all that it defines share."""

    node: Node  # the whole declaration
    first: int  # the offset at which it starts, with its attributes
    comments: bytes
    decorators: list[Value]
    flags: int = 0
    start: int = -1  # of its signature
    seen: list[Node] = []  # its children that have been lowered


def header_of(walk: Walk, node: Node, name_node: Node | None) -> Header:
    whole, flags = walk.prefixes.pop(node.start_byte, (node, 0)) if walk.prefixes else (node, 0)
    first, decorators, comments = walk.preambles.above(whole.start_byte)
    header = Header(whole, first, comments, decorators, flags)
    if whole is not node:
        _read_prefix(walk, header, whole, node.start_byte, lowers=False)
    if name_node is not None and name_node.start_byte > node.start_byte:
        _read_prefix(walk, header, node, name_node.start_byte, lowers=True)
    if header.start < 0:
        header.start = (name_node or node).start_byte
    return header


def _read_prefix(walk: Walk, header: Header, node: Node, before: int, *, lowers: bool) -> None:
    table = walk.table
    for child in node.children:
        start, form = child.start_byte, child.type
        if start >= before:
            return
        if form in table.attributes:
            header.decorators += [walk.lower(child)] if lowers else walk.preambles.above(child.end_byte)[1][-1:]
            header.seen.append(child)
        elif form in table.modifier_lists:
            _read_prefix(walk, header, child, before, lowers=lowers)
        elif not child.is_extra:
            header.start = start if header.start < 0 else header.start
            if child.end_byte - start <= _LONGEST_MODIFIER:
                header.flags |= table.modifiers.get(walk.text_of(child), 0)


def prefixed(inner: Part, flags: int = 0) -> Construct:
    """A node that only adds words before a definition, and belongs to it: `export`, `template <...>`."""
    pick = one(inner)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        found = pick(node)
        whole, outer = walk.prefixes.pop(node.start_byte, (node, 0))
        walk.rest(node, (found,))
        if found is None:
            return None
        walk.prefixes[found.start_byte] = whole, outer | flags
        value = walk.lower(found, context, kind)
        walk.prefixes.pop(found.start_byte, None)
        return value

    return lower


def draft_of(walk: Walk, header: Header, name_node: Node | None, kind: str, body: Node | None = None) -> Draft:
    """With no name it is anonymous. Its signature ends at the body; with none, at the end of the name's line."""
    frame, node, source = walk.frame, header.node, walk.source
    name = "" if name_node is None else walk.name_of(name_node)
    flags = header.flags | frame.placement | (0 if name else Flag.ANONYMOUS)
    if frame.in_type:
        kind = _AS_MEMBER.get(kind, kind)
    signature = ""
    if name_node is not None:
        limit = min(node.end_byte, header.start + LONGEST_SIGNATURE * 4)
        if body is not None and body.start_byte >= name_node.end_byte:
            end = min(body.start_byte, limit)
        else:
            end = limit if kind in CALLABLE_KINDS else source.find(b"\n", name_node.end_byte, limit)
        signature = one_line(source[header.start : limit if end < 0 else end]).rstrip(" {=;,")
    row, (last_row, last_column) = node.start_point[0], node.end_point
    start_line = row + 1 - source.count(b"\n", header.first, node.start_byte)
    end_line = last_row + 1 if last_column or last_row == row else last_row  # some nodes end after their line break
    doc = walk.table.doc(header.comments) if header.comments and name else ""
    decorators = tuple(header.decorators)
    return Draft(node, name_node, name, kind, flags, start_line, end_line, signature, doc, frame.owner, decorators)


def define(walk: Walk, draft: Draft, revise: Revise | None = None) -> int:
    """Adds a definition where the walk is, and binds its name if that is inside a body. Returns its index."""
    if revise:
        revise(walk, draft)
    if walk.table.revise:
        walk.table.revise(walk, draft)
    frame, name_node, definitions = walk.frame, draft.name_node, walk.facts.definitions
    if draft.owner:
        draft.kind = _AS_MEMBER.get(draft.kind, draft.kind)
    if walk.table.merges_clauses and (first := _first_clause(walk, draft)) >= 0:
        return first
    line = draft.start_line if name_node is None else name_node.start_point[0] + 1
    definition = Definition(
        draft.name,
        draft.kind,
        line,
        min(line, draft.start_line),
        max(line, draft.end_line),
        draft.signature,
        frame.parent,
        draft.flags & ~ASYNC,
        draft.doc,
        draft.owner,
    )
    reserved = walk.foreseen.pop(name_node.start_byte, None) if name_node and walk.foreseen else None
    if reserved is not None and type(reserved.target) is Defined:
        definitions[reserved.target.index] = definition
        return reserved.target.index
    index = walk.facts.define(definition)
    if not draft.flags & Flag.ANONYMOUS:
        if not frame.in_body or walk.table.merges_clauses:
            frame.members[draft.name] = index
        if (frame.in_body or frame.visible is not None) and not draft.owner:
            _announce(walk, draft.name, draft.kind, index)
    return index


def _first_clause(walk: Walk, draft: Draft) -> int:
    """Stretches the function of which this is one more clause, and returns it; or -1."""
    definitions, parent = walk.facts.definitions, walk.frame.parent
    index = walk.frame.members.get(draft.name, -1)
    if (
        index < 0
        or draft.kind in TYPE_KINDS
        or (definitions[index].kind, definitions[index].parent) != (draft.kind, parent)
    ):
        return -1
    if any(definitions[later].parent == parent for later in range(index + 1, len(definitions))):
        return -1
    first = definitions[index]
    flags = first.flags & (draft.flags | ~Flag.DECLARATION)
    definitions[index] = replace(first, end_line=max(first.end_line, draft.end_line), flags=flags)
    return index


def _announce(walk: Walk, name: str, kind: str, index: int) -> Variable:
    target = Defined(index)
    variable, lasting = Variable(target, target=target), walk.table.assignments_declare
    if kind in TYPE_KINDS and walk.table.separates_types:
        walk.introduce(name, variable, is_type=True)
    if kind not in ("interface", "type") or not walk.table.separates_types:
        walk.introduce(name, variable, lasting=lasting)
    return variable


def foresee(walk: Walk, name_node: Node, kind: str = "", *, lasting: bool = False) -> None:
    """Brings a name into scope before its declaration: a definition of some kind, or else a local variable."""
    name, line, frame = walk.name_of(name_node), name_node.start_point[0] + 1, walk.frame
    if kind:
        index = walk.facts.define(Definition(name, kind, line, line, line, "", frame.parent, frame.placement))
        variable = _announce(walk, name, kind, index)
    else:
        variable = walk.introduce(name, Variable(walk.table.null, -1, frame.function), lasting=lasting)
    walk.foreseen[name_node.start_byte] = variable


def hoisting(definitions: Mapping[str, str], name: Part = "name") -> Callable[[Walk, Sequence[Node]], None]:
    """For `block`: the kinds of node that are visible throughout it, each with the kind of its definition."""
    by_kind, pick = spread_keys(definitions), one(name)
    kinds(*by_kind)

    def hoist(walk: Walk, children: Sequence[Node]) -> None:
        for child in children:
            if (kind := by_kind.get(child.type)) and (name_node := pick(child)):
                foresee(walk, name_node, kind)

    return hoist


def body_frame(walk: Walk, index: int) -> Frame:
    """The frame for the code of a function or of a variable's value. The index -1 is for a lambda."""
    frame = walk.frame
    inner = replace(frame, in_body=True, in_type=False, owner="", placement=frame.placement | Flag.LOCAL, visible=None)
    if index >= 0:
        definition = walk.facts.definitions[index]
        inner.parent = index
        if definition.kind in walk.table.scopes or (definition.owner and not frame.owner):
            inner.scope = index
    return inner
