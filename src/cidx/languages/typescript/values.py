"""Expressions that the shared constructs do not cover, and what this family's conditions prove."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from cidx.facts.expressions import (
    Applied,
    Awaited,
    Call,
    Collection,
    Element,
    Index,
    Instance,
    Literal,
    Member,
    Name,
    Space,
    Special,
    Test,
)
from cidx.facts.model import CALL, KIND_MASK, READ, TYPE, WRITE, Flag, ImportFlag
from cidx.languages.typescript import imports, objects
from cidx.languages.typescript.state import line_of, move_into
from cidx.languages.typescript.vocabulary import (
    A_BOOLEAN,
    A_NUMBER,
    A_STRING,
    ARRAY,
    DECLARED_PROPS,
    PROMISE,
    REQUIRED,
    TUPLE,
    Form,
)
from cidx.lower import calls, names
from cidx.lower.conditions import Operand, negated, tested
from cidx.lower.flow import MOST_OPTIONS, NO_PROOF, Proof
from cidx.lower.parts import children_of, every, kinds, one
from cidx.lower.walk import TYPE_USES, Value, Walk

_CASTS = kinds("as_expression", "satisfies_expression")
_SUBJECTS = kinds("identifier", "member_expression", "this")
_EQUALITY = {"===": True, "==": True, "!==": False, "!=": False}
_TYPE_NAMES: dict[Value, Value] = {
    Literal("string"): A_STRING,
    Literal("number"): A_NUMBER,
    Literal("boolean"): A_BOOLEAN,
}
_STORE = re.compile(r"\$(?!(?:state|derived|effect|props|bindable|inspect|host)$)\w+")  # the others are runes
_FIRST, _TYPE_ARGUMENTS = one("#0"), every("type_arguments/*")


def identifier(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """It names a value even after `typeof` or `extends`."""
    name, line = walk.text[node.start_byte : node.end_byte], node.start_point[0] + 1
    if not name:
        return None
    if name[0] == "$" and walk.state.dialect == "svelte" and _STORE.fullmatch(name) and name not in walk.frame.names:
        return Special(Form.STORED, (walk.short(walk.use_name(name[1:], line, kind)),))
    if (carriers := walk.state.carriers) and kind != WRITE and (member := carriers.get(walk.frame.names.get(name))):
        walk.use(name, line, kind & KIND_MASK, Special(Form.CARRIED, (member,)))
    return walk.use_name(name, line, kind, context, Space.VALUE if kind in TYPE_USES else Space.ANY)


def member(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    parts = node.children  # after `typeof`, the grammar's fields name the wrong link of a chain
    holder = parts[0]
    if holder.type in _CASTS:
        return _cast_to_a_long_name(walk, holder, parts[-1])
    receiver = walk.constructs[holder.kind_id](walk, holder, None, TYPE if kind == TYPE else READ)
    return walk.use_member(receiver, parts[-1], kind, context)


def _cast_to_a_long_name(walk: Walk, cast: Node, name_node: Node) -> Value:
    """The grammar may read `x as a.b.C` as the member `C` of `x as a.b`."""
    value, *written = children_of(cast)
    wanted = Instance(walk.use_member(walk.lower(written[-1], None, TYPE) if written else None, name_node, TYPE))
    held = walk.lower(value, wanted)
    return wanted if cast.type == "as_expression" else held


def satisfies(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    value, *written = children_of(node)
    return walk.lower(value, Instance(walk.operand(written[-1], None, TYPE)) if written else context)


def array(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """Its first few elements stand for all. Several are a tuple, unless some are spread."""
    whole, outer = walk.short(context), move_into(walk, walk.frame.parent, Flag.LOCAL)
    elements: list[Value] = []
    is_tuple = True
    for position, child in enumerate(children_of(node)):
        if child.type == "spread_element":
            is_tuple, element = False, (spread := walk.operand(_FIRST(child))) and Element(spread)
        else:
            element = walk.lower(child, whole and Index(whole, Literal(str(position))))
        if position < MOST_OPTIONS:
            elements.append(walk.short(element))
    walk.frame = outer
    if is_tuple and len(elements) > 1:
        return Collection(TUPLE.name, tuple(elements))
    return Collection(ARRAY.name, (walk.flow.either(elements) if elements else None,))


# Calls


def _arguments(node: Node) -> list[Node]:
    listed = node.child_by_field_name("arguments")
    return [listed] if listed is not None and listed.type == "template_string" else children_of(listed)


def _guarded(walk: Walk, call: Call, written: Sequence[Node]) -> Proof:
    if not written or written[0].type not in _SUBJECTS or call.callee is None:
        return NO_PROOF
    return tested(walk, written[0], call.arguments[0], Test.GUARD, call.callee)


def _rune(walk: Walk, node: Node, callee: Name | Member, written: Sequence[Node]) -> Value:
    """Svelte's `$state(x)` and `$derived(x)` are `x`."""
    stated = [Instance(walk.operand(each, None, TYPE)) for each in _TYPE_ARGUMENTS(node)]
    held = [walk.lower(each, stated[0] if stated else None) for each in written]
    return next(filter(None, (*stated, *held)), Instance(None))


def _define_props(walk: Walk, node: Node, callee: Name | Member, written: Sequence[Node]) -> Value:
    """Vue's compiler takes a type, or a literal whose keys declare the props."""
    if not walk.state.instance:
        return None
    stated = [Instance(walk.operand(each, None, TYPE)) for each in _TYPE_ARGUMENTS(node)]
    held = [objects.props(walk, each) for each in written]
    props = walk.state.props = walk.short(stated[0] if stated else Collection(DECLARED_PROPS, tuple(held)))
    return props


_MACROS = {"$state": _rune, "$derived": _rune, "defineProps": _define_props}
_CALL = calls.call("function", _arguments, type_arguments="type_arguments/*", proves=_guarded, intrinsics=_MACROS)
_AWAITED_CALL = calls.call("function/#-1", _arguments, type_arguments="type_arguments/*")


def call(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    match node.children[0].type:
        case "identifier" if (module := imports.loaded_by(walk, node)) is not None:
            imports.use_require(walk, node)
            return imports.add(walk, module, "", "", node, ImportFlag.UNBOUND | REQUIRED)
        case "import" if (module := imports.loaded_by(walk, node, "import")) is not None:
            loaded = imports.add(walk, module, "", "", node, ImportFlag.UNBOUND)
            return loaded if kind == TYPE else Instance(Applied(PROMISE, (Special(Form.TYPEOF, (loaded,)),)))
        case "await_expression":  # the grammar reads `await f<T>(x)` as a call of `await f`
            return Awaited(_AWAITED_CALL(walk, node, None, READ))
        case "super":
            return new(walk, node, context, kind)
    return _CALL(walk, node, context, kind)


def new(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """Also `super(...)`."""
    slot = walk.facts.bind()
    if node.type == "new_expression":
        made = walk.operand(node.child_by_field_name("constructor"), slot, CALL)
    else:
        made = Special(Form.BASE, (names.parent(walk, node, None, READ),))
        walk.use("super", line_of(node), CALL, made, slot)
    calls.fill_call(walk, slot, made and Special(Form.NEW, (made,)), _arguments(node), _TYPE_ARGUMENTS(node))
    return made and slot


# Operators


def result(walk: Walk, operator: str, left: Value, right: Value) -> Value:
    if operator == "+":
        return A_STRING if any(type(each) is Literal or each is A_STRING for each in (left, right)) else A_NUMBER
    return A_NUMBER if operator in "-**/%" else A_BOOLEAN


def proves(walk: Walk, operator: str, left: Operand, right: Operand) -> Proof:
    if operator == "instanceof":
        return tested(walk, *left, Test.INSTANCE, Instance(walk.short(right[1])))
    if operator not in _EQUALITY or type(right[1]) not in (Literal, Member):
        return NO_PROOF
    proof = equality(walk, *left, [right[1]])
    return proof if _EQUALITY[operator] else negated(proof)


def equality(walk: Walk, node: Node, value: Value, tags: Sequence[Value]) -> Proof:
    """For `x.kind === "a"` and `typeof x === "string"`, and for the cases of a switch over either."""
    if type(value) is Member and node.type == "member_expression":
        return tested(walk, node.children[0], value.of, Test.TAG, Literal(value.name), *tags)
    if type(value) is Special and value.name == Form.TYPE_NAME and all(each in _TYPE_NAMES for each in tags):
        return tested(walk, node.children[-1], value.operands[0], Test.INSTANCE, *map(_TYPE_NAMES.get, tags))
    return NO_PROOF
