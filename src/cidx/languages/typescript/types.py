"""Type expressions that the shared constructs do not cover."""

from __future__ import annotations

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Applied, Builtin, Defined, Either, Instance, Literal, Name, Special, TypeVariable
from cidx.facts.model import INHERIT, TYPE, Flag, Link, Shape
from cidx.languages.typescript.state import key, line_of, move_into, sign_whole
from cidx.languages.typescript.vocabulary import ANY, ARRAY, INDEX_SIGNATURE, INFERRED, NOTHING, TUPLE, Form
from cidx.lower import holders
from cidx.lower.control import in_body
from cidx.lower.definitions import define, draft_of, header_of
from cidx.lower.generics import declare_type_variable
from cidx.lower.parts import children_of, one
from cidx.lower.values import applied, derived, key_of
from cidx.lower.walk import Construct, Value, Walk, search

_PREDEFINED = {"any": ANY, "unknown": ANY, "object": ANY, "void": NOTHING, "never": NOTHING}
_LITERALS = {"null": NOTHING, "undefined": NOTHING, "true": Builtin("true"), "false": Builtin("false")}
_APPLIED = applied("name", "type_arguments/*")
_BASE = in_body(_APPLIED)  # an object type among a base's arguments is no part of the outline
_KEYS = one("type_arguments/#1")
_MAPPING = one("#0/:mapped_type_clause")
_ALIAS, _RECORD = holders.alias(value="value", revise=sign_whole), holders.type_definition("type", body="value")


def operator(form: str, *parts: str) -> Construct:
    return derived(lambda *operands: Special(form, operands), *parts, kind=TYPE)


_LOOKUP = operator(Form.LOOKUP, "#0", "#1")


def _typed(walk: Walk, node: Node, field: str) -> Value:
    return walk.operand(node.child_by_field_name(field), None, TYPE)


def alias(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """One for an object type has its members, as an interface does."""
    value = node.child_by_field_name("value")
    has_members = value is not None and value.type == "object_type" and not _MAPPING(value)
    return (_RECORD if has_members else _ALIAS)(walk, node, context, kind)


def generic(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    value = (_BASE if kind == INHERIT else _APPLIED)(walk, node, context, kind)
    match value:
        case Applied(generic=Name(name="Pick" | "Omit"), arguments=(whole, _)):
            _note_keys(walk, whole, _KEYS(node))
    return value


def lookup(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    value = _LOOKUP(walk, node, context, kind)
    if isinstance(value, Special):
        _note_keys(walk, value.operands[0], children_of(node)[-1])
    return value


def _note_keys(walk: Walk, whole: Value, keys: Node | None) -> None:
    """The strings in `Cart["total"]` and `Pick<Cart, "total" | "tax">` name members."""
    written = (chain(keys) if keys.type == "union_type" else [keys]) if whole and keys else []
    for each in written:
        if each.type == "literal_type" and each.children[0].type == "string":
            walk.facts.links.append(Link(line_of(each), key(walk, each.children[0]), key_of(Instance(whole))))


def predefined(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    name = walk.text_of(node)
    return _PREDEFINED.get(name) or Builtin(name)


def literal(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    inner = node.children[0]
    return Literal(key(walk, inner)) if inner.type == "string" else _LITERALS.get(inner.type) or Builtin("number")


def own(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    return walk.frame.own_type and Special(Form.THIS, (walk.frame.own_type,))


def chain(node: Node) -> list[Node]:
    """The operands of a left-leaning chain of one kind of node, such as `A | B | C`."""
    found: list[Node] = []
    form = node.type
    while (parts := children_of(node)) and parts[0].type == form:
        found += reversed(parts[1:])
        node = parts[0]
    return parts + found[::-1]


def tuple_of(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """With a spread in it, positions say nothing."""
    elements, spreads = [], False
    for part in children_of(node):
        label = part.child_by_field_name("name") if part.type.endswith("_parameter") else None
        if label:
            walk.note_local(walk.text_of(label).lstrip("."), line_of(label))
        element = _typed(walk, part, "type") if label else walk.operand(part, None, TYPE)
        if part.type == "rest_type" or (label and label.type == "rest_pattern"):
            spreads, element = True, Special(Form.LOOKUP, (element, Builtin("number")))
        elements.append(element)
    return Applied(ARRAY, (Either(tuple(elements)),)) if spreads else Applied(TUPLE, tuple(elements))


def _declare(walk: Walk, name_node: Node, bound: Value = None) -> TypeVariable:
    variable = TypeVariable(walk.text_of(name_node), bound)
    declare_type_variable(walk, variable)
    walk.note_local(variable.name, line_of(name_node), TYPE)
    return variable


def object_of(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """It is generic in the type variables around it, so that they can be replaced like a named type's."""
    if (clause := _MAPPING(node)) and (name_node := clause.child_by_field_name("name")):
        scope, keys = walk.open_scope(), _typed(walk, clause, "type")
        variable = _declare(walk, name_node)
        _typed(walk, clause, "alias")
        held = _typed(walk, children_of(node)[0], "type")
        walk.close_scope(scope)
        return Special(Form.MAPPED, (variable, keys, held))
    if not node.named_child_count:
        return Special(Form.OBJECT)
    outer, text = walk.frame, walk.text_of(node)
    index = _define_unnamed(walk, node, "{}", "interface")
    in_scope = (each.value for each in outer.names.values())
    captured = tuple(each for each in in_scope if type(each) is TypeVariable and each.name in text)
    walk.facts.shapes[index] = Shape(type_variables=captured)
    walk.frame = replace(holders.type_frame(walk, index), own_type=outer.own_type)
    search(walk, node)
    walk.frame = outer
    return Defined(index)


def index_signature(walk: Walk, node: Node, context: Value, kind: int) -> None:
    if label := node.child_by_field_name("name"):
        walk.note_local(walk.text_of(label), line_of(label))
    _typed(walk, node, "index_type")
    shape = Shape(_typed(walk, node, "type"))
    walk.facts.shapes[_define_unnamed(walk, node, INDEX_SIGNATURE, "field")] = shape


def _define_unnamed(walk: Walk, node: Node, name: str, kind: str) -> int:
    draft = draft_of(walk, header_of(walk, node, None), None, kind)
    draft.name = name
    return define(walk, draft)


def conditional(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    outer = move_into(walk, walk.frame.parent, Flag.LOCAL)  # its object types are not the alias's members
    checked, inferred = _typed(walk, node, "left"), walk.state.inferred
    scope, first = walk.open_scope(), len(inferred)
    pattern = _typed(walk, node, "right")
    while len(inferred) > first:  # one that a function type declared has gone with that function's scope
        declare_type_variable(walk, inferred.pop())
    consequence = _typed(walk, node, "consequence")
    walk.close_scope(scope)
    alternative = _typed(walk, node, "alternative")
    walk.frame = outer
    return Special(Form.CONDITIONAL, (checked, pattern, consequence, alternative))


def infer(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    name_node, *bounds = children_of(node)
    variable = _declare(walk, name_node, walk.operand(bounds[0], None, TYPE) if bounds else None)
    walk.state.inferred.append(variable)
    return replace(variable, default=INFERRED)
