"""Blocks, with their hoisted declarations, and control flow."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import Awaited, Defined, Element, Expr, Instance
from cidx.facts.model import Definition
from cidx.languages.typescript.vocabulary import A_STRING, UNBOUND
from cidx.languages.typescript.walk import classes, declarations, functions, narrowing, patterns
from cidx.languages.typescript.walk.assignments import assign
from cidx.languages.typescript.walk.state import Handler, Walk, last_named

_KINDS = {
    **dict.fromkeys(functions.DECLARATIONS, "function"),
    **dict.fromkeys(classes.DECLARATIONS, "class"),
    **declarations.TYPES,
}


def _hoist(walk: Walk, statements: list[Node]) -> None:
    """Brings a block's declarations into scope before any of it is walked: a closure may use a later one."""
    for statement in statements:
        node_type = statement.type
        if node_type in declarations.VARIABLES:
            for declarator in statement.named_children:
                _hoist_variables(walk, declarator, node_type == "variable_declaration")
        elif (kind := _KINDS.get(node_type)) and (name_node := statement.child_by_field_name("name")):
            name, meaning = walk.text(name_node), _reserve(walk, name_node, kind)
            if kind != "function":
                walk.enter(walk.types, name, meaning)
            if kind not in ("interface", "type"):
                walk.enter(walk.values, name, meaning)


def _hoist_variables(walk: Walk, declarator: Node, outlives_block: bool) -> None:
    pattern = declarator.child_by_field_name("name")
    if pattern is None:
        return
    is_definition = pattern.type == "identifier" and declarations.is_definition(
        walk, declarator.child_by_field_name("value")
    )
    for name_node in patterns.names(pattern):
        name = walk.text(name_node)
        shadowed = walk.frame.shadowed_by_var
        if outlives_block and name in shadowed and not is_definition:
            continue
        meaning = _reserve(walk, name_node, "function") if is_definition else walk.facts.bind()
        if name_node.type == patterns.SHORTHAND:
            walk.carriers.add(meaning)
        if outlives_block:
            shadowed.setdefault(name, walk.values.get(name))
            walk.values[name] = meaning
        else:
            walk.enter(walk.values, name, meaning)


def _reserve(walk: Walk, name_node: Node, kind: str) -> Expr:
    line = name_node.start_point[0] + 1
    index = walk.facts.define(Definition(walk.text(name_node), kind, line, line, line, "", walk.parent, walk.placement))
    walk.hoisted[name_node.start_byte] = index
    return Defined(index)


def _scope(walk: Walk, node: Node, _: Expr | None) -> None:
    mark, outer = walk.mark(), walk.within(walk.parent, walk.placement | UNBOUND)
    statements = node.named_children
    _hoist(walk, statements)
    for statement in statements:
        walk.value(statement)
    walk.within(*outer)
    walk.leave(mark)


def _if(walk: Walk, node: Node, _: Expr | None) -> None:
    condition, consequence = node.child_by_field_name("condition"), node.child_by_field_name("consequence")
    walk.value(condition)
    mark = walk.mark()
    narrowing.assume(walk, condition, True)
    walk.value(consequence)
    walk.leave(mark)
    alternative = node.child_by_field_name("alternative")
    leaves = narrowing.jumps_away(consequence)
    if alternative is not None or leaves:
        narrowing.assume(walk, condition, False)
        walk.value(alternative)
        if not leaves:
            walk.leave(mark)


def _while(walk: Walk, node: Node, _: Expr | None) -> None:
    condition = node.child_by_field_name("condition")
    walk.value(condition)
    mark = walk.mark()
    narrowing.assume(walk, condition, True)
    walk.value(node.child_by_field_name("body"))
    walk.leave(mark)


def _switch(walk: Walk, node: Node, _: Expr | None) -> None:
    value, body = node.child_by_field_name("value"), node.child_by_field_name("body")
    walk.value(value)
    subject = value and last_named(value)
    cases = [(case, case.children_by_field_name("body")) for case in (body.named_children if body else ())]
    mark, outer = walk.mark(), walk.within(walk.parent, walk.placement | UNBOUND)
    _hoist(walk, [statement for _, statements in cases for statement in statements])
    reaching: list[Node] = []
    for case, statements in cases:
        reaching += case.children_by_field_name("value")
        case_mark = walk.mark()
        if subject is not None and statements and case.type == "switch_case":
            narrowing.assume_equal(walk, subject, reaching[-20:], True)
        walk.visit_children(case)
        walk.leave(case_mark)
        if statements and narrowing.jumps_away(statements[-1]):
            reaching = []
    walk.within(*outer)
    walk.leave(mark)


def _for_each(walk: Walk, node: Node, _: Expr | None) -> None:
    tokens = {child.type for child in node.children}
    iterated = walk.atom(walk.value(node.child_by_field_name("right")))
    element: Expr | None = A_STRING if "in" in tokens else iterated and Element(iterated)
    if "await" in tokens:
        element = element and Awaited(element)
    mark = walk.mark()
    left = node.child_by_field_name("left")
    if left is not None and node.child_by_field_name("kind"):
        functions.bind_pattern(walk, left, element)
    elif left is not None:
        assign(walk, left, element)
    walk.value(node.child_by_field_name("body"))
    walk.leave(mark)


def _catch(walk: Walk, node: Node, _: Expr | None) -> None:
    mark = walk.mark()
    declared = walk.type(node.child_by_field_name("type"))
    if parameter := node.child_by_field_name("parameter"):
        functions.bind_pattern(walk, parameter, declared and Instance(declared))
    walk.value(node.child_by_field_name("body"))
    walk.leave(mark)


HANDLERS: dict[str, Handler] = {
    "statement_block": _scope,
    "for_statement": _scope,
    "if_statement": _if,
    "while_statement": _while,
    "switch_statement": _switch,
    "for_in_statement": _for_each,
    "catch_clause": _catch,
}
