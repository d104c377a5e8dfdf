"""Names, attributes, strings and subscripts, each of which may be a value or a type; and calls that are syntax."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from tree_sitter import Node, Parser, Range

from cidx.facts.expressions import (
    Applied,
    Call,
    Collection,
    Either,
    Index,
    Instance,
    Literal,
    Local,
    Member,
    Name,
    ParameterOf,
    Special,
    Super,
    Test,
    This,
    TypeVariable,
)
from cidx.facts.model import CALL, KIND_MASK, READ, TYPE, WRITE, Link
from cidx.languages.python.imports import note_exports
from cidx.languages.python.vocabulary import CARRIED, NONE, NONE_TYPE, NUMBER, PAST, SLICED, TEXT, UNION, last_name
from cidx.lower import values
from cidx.lower.calls import Intrinsic
from cidx.lower.conditions import tested
from cidx.lower.flow import NO_PROOF, Proof
from cidx.lower.parsers import grammar
from cidx.lower.parts import children_of, kinds
from cidx.lower.walk import TYPE_USES, Value, Walk, search

_LONGEST_QUOTED = 2000
_QUOTED_TYPE = re.compile(r"""[\w\s.,|*\[\]()'"]+""")
_OPERATOR_METHODS = {"+": "__add__", "-": "__sub__", "*": "__mul__", "/": "__truediv__", "%": "__mod__", "&": "__and__"}
_ENTRY_POINT = re.compile(rb" = ([A-Za-z_][\w.]*+:[A-Za-z_][\w.]*+)")
_TYPING = frozenset({"typing", "typing_extensions", "t", "te", "tp", "_t", "_typing"})
_GENERICS = frozenset(
    "Annotated AsyncGenerator AsyncIterable AsyncIterator Awaitable Callable Coroutine DefaultDict Deque Dict "  # noqa: SIM905
    "FrozenSet Generator Iterable Iterator List Literal Mapping MutableMapping Optional Sequence Set Tuple Type "
    "Union dict frozenset list set tuple type".split()
)
_STARS = kinds("list_splat", "parenthesized_list_splat")
_PLAIN_STRING = values.string(TEXT)


def name(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    text, line = walk.text[node.start_byte : node.end_byte], node.start_point[0] + 1
    value = walk.use_name(text, line, kind, context)
    if type(value) is Name:
        return _or_self(walk, value, kind) if text == "Self" else value
    if (kind == CALL or (type(value) is Member and value.name == text)) and _may_carry(walk, text, value):
        walk.use(text, line, kind & KIND_MASK, Special(CARRIED, (value, Literal(text))), context)
    return value


def _may_carry(walk: Walk, text: str, value: Value) -> bool:
    """Whether a local may be just another way to a function of its name. A parameter is a symbol of its own."""
    variable = walk.frame.names.get(text)
    if variable is None or variable.target is not None or variable.declared is not None:
        return False
    return type(value) in (Local, Member, Either) and type(walk.facts.unshared(value)) is not ParameterOf


def _or_self(walk: Walk, named: Value, kind: int) -> Value:
    return This(walk.frame.holder) if kind == TYPE and walk.frame.holder >= 0 and last_name(named) == "Self" else named


def attribute(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    children = node.children
    holder = children[0]
    value = walk.use_member(walk.constructs[holder.kind_id](walk, holder, None, READ), children[-1], kind, context)
    if len(children) > 3:
        walk.rest(node, (holder, children[-1]))
    return _or_self(walk, value, kind) if kind == TYPE else value


def dotted_name(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    first, *rest = children_of(node)
    value = walk.lower(first, None, READ if rest else kind)
    for each in rest:
        value = walk.use_member(value, each, kind if each is rest[-1] else READ)
    return value


def string(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    if kind in TYPE_USES:
        return _quoted_type(walk, node)
    start = node.start_byte
    if walk.source[start] not in b"\"'" and walk.source.find(b"{", start, node.end_byte) > 0:
        search(walk, node)
        return TEXT
    if walk.source.find(b" = ", start, node.end_byte) > 0:
        for entry in _ENTRY_POINT.finditer(walk.source, start, node.end_byte):
            line = node.start_point[0] + 1 + walk.source.count(b"\n", start, entry.start(1))
            walk.facts.links.append(Link(line, entry[1].decode()))
    return _PLAIN_STRING(walk, node, context, kind)


@cache
def _quotation_parser() -> Parser:
    return Parser(grammar("python"))


def _quoted_type(walk: Walk, node: Node) -> Value:
    pieces = node.named_children
    if len(pieces) != 3:
        return None
    content, text = pieces[1], walk.text_of(pieces[1])
    if text.isidentifier():
        return NONE_TYPE if text == "None" else name(walk, content, None, TYPE)
    if len(text) > _LONGEST_QUOTED or not _QUOTED_TYPE.fullmatch(text):
        return None
    parser = _quotation_parser()
    parser.included_ranges = [Range(content.start_point, content.end_point, content.start_byte, content.end_byte)]
    root = parser.parse(walk.source).root_node
    if root.named_child_count == 1 and not root.has_error:
        return walk.lower(root.named_child(0), None, TYPE)
    if "\n" in text:  # a union over several lines needs no brackets here, though it does in code
        search(walk, root, None, TYPE)
    return None


def subscript(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    holder, *keys = children_of(node)
    is_type = kind in TYPE_USES
    value = walk.operand(holder, None, kind if is_type else READ)
    if is_type or _is_typing(value):
        return _applied(walk, value, children_of(keys[0]) if node.type == "generic_type" and keys else keys)
    if len(keys) != 1:
        return Index(value, Collection("tuple", tuple([walk.operand(each) for each in keys])))
    form = keys[0].type
    key = Literal(walk.text_of(keys[0])) if form == "integer" else walk.operand(keys[0], value and values.key_of(value))
    if kind == WRITE and form != "slice":
        values.note_store(walk, node, Index(value, key), context)
    return value and (Special(SLICED, (value,)) if form == "slice" else Index(value, key))


def _is_typing(generic: Value) -> bool:
    """Tells `typing.List[...]` and `list[...]` from `self.list[...]`."""
    if type(generic) is Member:
        return generic.name in _GENERICS and generic.name[0].isupper() and type(generic.of) is not This
    return type(generic) is Name and generic.name in _GENERICS


def _applied(walk: Walk, generic: Value, written: Sequence[Node]) -> Value:
    """The strings in `Literal`, and all but the first argument of `Annotated`, are values."""
    count = {"Literal": 0, "Annotated": 1}.get(last_name(generic), len(written))
    types = tuple([walk.operand(each, None, TYPE) for each in written[:count]])
    for each in written[count:]:
        for inner in each.named_children if each.type == "type" else (each,):
            walk.lower(inner)
    return types[0] if types and last_name(generic) == "Annotated" else Applied(generic, types)


def has_star(walk: Walk, node: Node) -> bool:
    has_one = walk.source.find(b"*", node.start_byte, node.end_byte) >= 0
    return has_one and any(child.type in _STARS for child in node.named_children)


def operated(walk: Walk, operator: str, left: Value, right: Value) -> Value:
    if left is None or left is TEXT or type(left) is Literal:
        return left and TEXT
    if operator == "|":
        return Special(UNION, (walk.short(left), walk.short(right)))
    method = _OPERATOR_METHODS.get(operator)
    if method is None or left is NUMBER:
        return None
    joined = (walk.short(right),) if operator == "+" else ()  # a list gains the other's items
    return Call(Member(walk.short(left), method), joined)


# Calls


def arguments(node: Node) -> Sequence[Node]:
    written = node.child_by_field_name("arguments")
    return (written,) if written is not None and written.type == "generator_expression" else children_of(written)


def instance_check(walk: Walk, made: Call, written: Sequence[Node]) -> Proof:
    if type(made.callee) is not Name or made.callee.name != "isinstance" or len(written) != 2:
        return NO_PROOF
    asked, (value, classes) = written[0], made.arguments
    if asked.type == "named_expression":
        asked = asked.named_children[0]
    narrowed_before = walk.facts.unshared(value) if asked.type == "attribute" else value
    return tested(walk, asked, narrowed_before, Test.CLASSES, classes)


def _is_from_typing(callee: Name | Member) -> bool:
    return isinstance(callee, Name) or last_name(callee.of) in _TYPING


def _cast(walk: Walk, node: Node, callee: Name | Member, written: Sequence[Node]) -> Value:
    if not _is_from_typing(callee) or len(written) != 2 or written[0].type == "keyword_argument":
        return None
    value = Instance(walk.operand(written[0], None, TYPE))
    walk.lower(written[1])
    return value


def _type_variable(walk: Walk, node: Node, callee: Name | Member, written: Sequence[Node]) -> Value:
    if not _is_from_typing(callee) or not written or written[0].type != "string":
        return None
    bounds = []
    for each in written[1:]:
        keyword = each.named_children[0] if each.type == "keyword_argument" else None
        bound = walk.operand(each.named_children[-1] if keyword else each, None, TYPE)
        if keyword is not None:
            walk.note_local(walk.text_of(keyword), keyword.start_point[0] + 1)
        if keyword is None or walk.text_of(keyword) == "bound":
            bounds.append(bound)
    return TypeVariable(walk.text_of(written[0]).strip("'\""), walk.flow.either(bounds) if bounds else None)


def _super(walk: Walk, node: Node, callee: Name | Member, written: Sequence[Node]) -> Value:
    """Started from another class than its own, it leads to the ancestors after that one."""
    if not isinstance(callee, Name) or (holder := walk.frame.holder) < 0:
        return None
    given = [walk.lower(each) for each in written]
    is_usual = not given or last_name(given[0]) in ("", walk.facts.definitions[holder].name)
    return Super(holder) if is_usual else Special(PAST, (given[0], This(holder)))


def _add_exports(walk: Walk, node: Node, callee: Name | Member, written: Sequence[Node]) -> Value:
    if type(callee) is not Member or type(callee.of) is not Name or callee.of.name != "__all__":
        return None
    for each in written:
        note_exports(walk, each)
    return NONE


INTRINSICS: dict[str, Intrinsic] = {
    "cast": _cast,
    "TypeVar": _type_variable,
    "super": _super,
    "append": _add_exports,
    "extend": _add_exports,
}
