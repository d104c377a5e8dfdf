"""Expressions: names, members, calls, operators and casts."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import (
    Applied,
    Awaited,
    Builtin,
    Call,
    Either,
    Element,
    Expected,
    Expr,
    Index,
    Instance,
    Literal,
    Local,
    Member,
    Special,
    Super,
    This,
)
from cidx.facts.model import CALL, READ, TYPE, WRITE, Binding
from cidx.languages.typescript.vocabulary import A_BOOLEAN, A_NULL, A_NUMBER, A_STRING, PROMISE, Form
from cidx.languages.typescript.walk import narrowing
from cidx.languages.typescript.walk.imports import loaded_module
from cidx.languages.typescript.walk.state import IN_A_BODY, Handler, Walk, last_named, operands

_TAKES_CONTEXT = frozenset({
    "object", "array", "arrow_function", "function_expression", "generator_function", "ternary_expression",
    "parenthesized_expression", "binary_expression", "call_expression", "new_expression", "as_expression",
})  # fmt: skip
_CASTS = ("as_expression", "satisfies_expression")
_LOGICAL = frozenset({"&&", "||", "??"})
_MOST_OPTIONS = 8


def reference(walk: Walk, node: Node | None, kind: int) -> Expr | None:
    """An expression whose last name is used in a given way: called, written to, inherited from."""
    if node is None:
        return None
    node_type = node.type
    if node_type == "identifier":
        return _identifier(walk, node, None, kind)
    if node_type in ("member_expression", "nested_identifier"):
        return _member(walk, node, None, kind)
    if node_type == "non_null_expression":
        return reference(walk, node.named_child(0), kind)
    return walk.value(node)


def _identifier(walk: Walk, node: Node, _: Expr | None, kind: int = READ) -> Expr | None:
    name = walk.text(node)
    target = walk.named(name)
    if name:
        walk.facts.use(name, node.start_point[0] + 1, kind, target)
        if type(target) is Local and kind != WRITE and target in walk.carriers:
            walk.use(name, node, kind, Special(Form.CARRIED, (target, Literal(name))))
    return walk.narrowed.get(target, target) if walk.narrowed and kind != WRITE else target


def _member(walk: Walk, node: Node, _: Expr | None, kind: int = READ) -> Expr | None:
    parts = node.children  # after `typeof`, the grammar's fields name the wrong link of a chain
    if parts[0].type in _CASTS:
        return _cast_to_a_long_name(walk, parts[0], parts[-1])
    receiver, name_node = walk.value(parts[0]), parts[-1]
    if not (name := walk.text(name_node)):
        return None
    if type(receiver) is not Member or type(receiver.of) is Member:
        receiver = walk.atom(receiver)
    target = Member(receiver, name)
    walk.facts.use(name, name_node.start_point[0] + 1, kind, target)
    if receiver is None:
        return None
    return walk.narrowed.get(target, target) if walk.narrowed and kind != WRITE else target


def _subscript(walk: Walk, node: Node, _: Expr | None) -> Expr | None:
    container = walk.atom(walk.value(node.child_by_field_name("object")))
    index = node.child_by_field_name("index")
    if index is not None and index.type == "number":
        return container and Index(container, Literal(walk.text(index)))
    key = walk.value(index)
    return container and Index(container, walk.atom(key))


def _call(walk: Walk, node: Node, expected: Expr | None) -> Expr | None:
    function = node.child_by_field_name("function")
    if (module := loaded_module(walk, node, function)) is not None:
        awaits = function is not None and function.type == "import" and not walk.type_depth
        return Instance(Applied(PROMISE, (Special(Form.TYPEOF, (module,)),))) if awaits else module
    if function is not None and function.type == "await_expression":
        # The grammar reads `await f<T>(x)` as a call of `await f`.
        return Awaited(_invoke(walk, node, reference(walk, last_named(function), CALL)))
    if function is not None and function.type == "super":
        base = Special(Form.BASE, (_super(walk),))
        walk.use("super", function, CALL, base)
        return _invoke(walk, node, base, constructs=True)
    return _invoke(walk, node, reference(walk, function, CALL), expected=expected)


def _new(walk: Walk, node: Node, _: Expr | None) -> Expr | None:
    return _invoke(walk, node, reference(walk, node.child_by_field_name("constructor"), CALL), constructs=True)


def _invoke(
    walk: Walk, node: Node, callee: Expr | None, constructs: bool = False, expected: Expr | None = None
) -> Expr | None:
    generics = None if walk.untyped else node.child_by_field_name("type_arguments")
    type_arguments = tuple(map(walk.type, operands(generics))) if generics else ()
    slot = None
    arguments: list[Expr | None] = []
    listed = node.child_by_field_name("arguments")
    if listed is not None and listed.type == "template_string":
        arguments.append(walk.value(listed) and None)
    elif listed is not None:
        for argument in listed.named_children:
            node_type = argument.type
            if node_type in _TAKES_CONTEXT and callee is not None:
                slot = slot or walk.facts.bind()
                context = Special(Form.IN_CONTEXT, (slot, walk.atom(expected))) if expected and not generics else slot
                arguments.append(walk.atom(walk.value(argument, Expected(context, len(arguments)))))
            elif node_type != "comment":
                arguments.append(walk.atom(walk.value(argument)))
    if callee is None:
        return None
    call: Expr = Call(callee if type(callee) is Member else walk.atom(callee), tuple(arguments), (), type_arguments)
    if constructs:
        call = Special(Form.NEW, (call,))
    if slot is None:
        return call
    walk.facts.bindings[slot.index] = Binding(values=(call,))
    return slot


def _instantiation(walk: Walk, node: Node, _: Expr | None) -> Expr | None:
    generic, *rest = operands(node)
    value = walk.value(generic)
    for arguments in rest:
        walk.type(arguments)
    return value


def either(walk: Walk, options: list[Expr | None]) -> Expr | None:
    distinct = list(dict.fromkeys(option for option in options if option is not A_NULL)) or [A_NULL]
    if len(distinct) == 1:
        return distinct[0]
    return Either(tuple(map(walk.atom, distinct))) if len(distinct) <= _MOST_OPTIONS else None


def _binary(walk: Walk, node: Node, expected: Expr | None) -> Expr | None:
    operator, parts = narrowing.operator_chain(node)
    if operator not in _LOGICAL:
        found = [walk.value(part) for part in parts]
        if operator == "+":
            return A_STRING if any(type(part) is Literal or part is A_STRING for part in found) else A_NUMBER
        return A_NUMBER if operator in "-**/%" else A_BOOLEAN
    mark = walk.mark()
    options = []
    for part in parts:
        options.append(walk.value(part, expected))
        if operator != "??" and part is not parts[-1]:
            narrowing.assume(walk, part, operator == "&&")
    walk.leave(mark)
    return options[-1] if operator == "&&" else either(walk, options)


def _ternary(walk: Walk, node: Node, expected: Expr | None) -> Expr | None:
    condition = node.child_by_field_name("condition")
    walk.value(condition)
    options = []
    for branch, holds in (("consequence", True), ("alternative", False)):
        mark = walk.mark()
        narrowing.assume(walk, condition, holds)
        options.append(walk.value(node.child_by_field_name(branch), expected))
        walk.leave(mark)
    return either(walk, options)


def _last(walk: Walk, node: Node, expected: Expr | None) -> Expr | None:
    value = None
    for child in operands(node):
        value = walk.value(child, expected)
    return value


def _await(walk: Walk, node: Node, _: Expr | None) -> Expr | None:
    value = walk.atom(walk.value(last_named(node)))
    return value and Awaited(value)


def _cast(walk: Walk, node: Node, expected: Expr | None) -> Expr | None:
    parts = operands(node)
    if len(parts) < 2:  # `as const`
        return _last(walk, node, expected)
    value_node, type_node = parts[0], parts[-1]
    if node.type == "type_assertion":
        value_node, type_node = type_node, last_named(value_node) or value_node
    cast = Instance(walk.type(type_node))
    value = walk.value(value_node, cast)
    return value if node.type == "satisfies_expression" else cast


def _cast_to_a_long_name(walk: Walk, cast: Node, name_node: Node) -> Expr | None:
    """The grammar may read `x as a.b.C` as the member `C` of `x as a.b`."""
    parts, name = operands(cast), walk.text(name_node)
    target = Member(walk.type(parts[-1]) if len(parts) > 1 else None, name)
    walk.use(name, name_node, TYPE, target)
    value = walk.value(parts[0], Instance(target))
    return Instance(target) if cast.type == "as_expression" else value


def _array(walk: Walk, node: Node, expected: Expr | None) -> Expr | None:
    expected = walk.atom(expected)
    outer = walk.within(walk.parent, walk.placement | IN_A_BODY)
    elements: list[Expr | None] = []
    for position, child in enumerate(operands(node)):
        if child.type == "spread_element":
            elements.append(Element(walk.atom(walk.value(last_named(child)))))
        else:
            context = Index(expected, Literal(str(position))) if expected and child.type in _TAKES_CONTEXT else None
            element = walk.value(child, context)
            if position < _MOST_OPTIONS:
                elements.append(element)
    walk.within(*outer)
    return Special(Form.ARRAY, tuple(map(walk.atom, elements[:_MOST_OPTIONS])))


def _super(walk: Walk, *_: object) -> Expr | None:
    this = walk.frame.this
    return Super(this.owner) if type(this) is This else None


def _this(walk: Walk, *_: object) -> Expr | None:
    this = walk.frame.this
    return walk.narrowed.get(this, this) if walk.narrowed and this else this


def _giving(value: Expr | None) -> Handler:
    """A handler for nodes that hold no names."""
    return lambda *_: value


def _visiting(value: Expr | None) -> Handler:
    """A handler for nodes whose value does not depend on their parts."""

    def handle(walk: Walk, node: Node, _: Expr | None) -> Expr | None:
        walk.visit_children(node)
        return value

    return handle


def _update(walk: Walk, node: Node, _: Expr | None) -> Expr | None:
    reference(walk, node.child_by_field_name("argument"), WRITE)
    return A_NUMBER


def _stray_property(walk: Walk, node: Node, _: Expr | None) -> None:
    """A member's name outside a member expression: in `#x in y`, or in code that does not parse."""
    name = walk.text(node)
    walk.use(name, node, READ, Member(None, name))


HANDLERS: dict[str, Handler] = {
    "identifier": _identifier,
    "shorthand_property_identifier": _identifier,
    "member_expression": _member,
    "nested_identifier": _member,
    "property_identifier": _stray_property,
    "private_property_identifier": _stray_property,
    "subscript_expression": _subscript,
    "call_expression": _call,
    "new_expression": _new,
    "instantiation_expression": _instantiation,
    "binary_expression": _binary,
    "ternary_expression": _ternary,
    "parenthesized_expression": _last,
    "sequence_expression": _last,
    "non_null_expression": _last,
    "jsx_expression": _last,
    "await_expression": _await,
    "as_expression": _cast,
    "satisfies_expression": _cast,
    "type_assertion": _cast,
    "array": _array,
    "update_expression": _update,
    "this": _this,
    "super": _super,
    "string": lambda walk, node, _: walk.literal(node) or A_STRING,
    "template_string": _visiting(A_STRING),
    "unary_expression": _visiting(A_BOOLEAN),
    "meta_property": _giving(Instance(Builtin("ImportMeta"))),
    "regex": _giving(Instance(Builtin("RegExp"))),
    "number": _giving(A_NUMBER),
    "true": _giving(Instance(Builtin("true"))),
    "false": _giving(Instance(Builtin("false"))),
    "null": _giving(A_NULL),
    "undefined": _giving(A_NULL),
    **dict.fromkeys(("comment", "string_fragment", "escape_sequence", "jsx_text", "empty_statement"), _giving(None)),
}
