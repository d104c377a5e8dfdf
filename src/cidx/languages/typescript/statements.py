"""Hoisting, and the statements whose scopes or cases are this family's own."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from cidx.facts.expressions import Awaited, Element, Instance, Literal
from cidx.facts.model import TYPE
from cidx.languages.typescript import assignments, declarations, patterns, values
from cidx.languages.typescript.state import key, move_into
from cidx.languages.typescript.vocabulary import A_STRING
from cidx.lower import control
from cidx.lower.definitions import foresee, hoisting
from cidx.lower.parts import children_of, has_token, kinds
from cidx.lower.patterns import declare_local
from cidx.lower.values import by_token
from cidx.lower.walk import Construct, Value, Walk

_VARIABLES = kinds("lexical_declaration", "variable_declaration")
_JUMPS = kinds("return_statement", "throw_statement", "continue_statement", "break_statement")
_MOST_LABELS = 20
_hoist_definitions = hoisting(
    {
        "function_declaration generator_function_declaration function_signature": "function",
        "class_declaration abstract_class_declaration": "class",
        "interface_declaration": "interface",
        "type_alias_declaration": "type",
        "enum_declaration": "enum",
    }
)


def hoist(walk: Walk, statements: Sequence[Node]) -> None:
    """Brings a block's declarations into scope before any of it is walked: a closure may use a later one."""
    _hoist_definitions(walk, statements)
    for statement in statements:
        if statement.type in _VARIABLES:
            for declarator in statement.named_children:
                _hoist_variables(walk, declarator, statement.children[0].type)


def _hoist_variables(walk: Walk, declarator: Node, keyword: str) -> None:
    pattern, value = declarator.child_by_field_name("name"), declarator.child_by_field_name("value")
    if pattern and value and declarations.defines(walk, keyword, pattern, value):
        foresee(walk, pattern, "class" if value.type == "class" else "function")
        return
    lasting = keyword == "var"
    for name_node in patterns.names(pattern):
        if not (lasting and declarations.is_own_variable(walk, name_node)):
            foresee(walk, name_node, lasting=lasting)
            if name_node.type == patterns.SHORTHAND:
                patterns.carry(walk, name_node)


def nested(inner: Construct) -> Construct:
    """Even at top level, a block binds its own names. What it defines there is still in the outline."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        outer = move_into(walk, walk.frame.parent)
        inner(walk, node, None, kind)
        walk.frame = outer

    return lower


def _match(walk: Walk, labels: Sequence[Node], asked: Node | None, value: Value) -> None:
    for label in labels:
        walk.lower(label, value)
        reaching = walk.state.reaching.pop(label.start_byte, ())
        if asked is not None and reaching and all(each.type == "string" for each in reaching):
            tags = [Literal(key(walk, each)) for each in reaching]
            walk.flow.assume(values.equality(walk, asked, walk.facts.unshared(value), tags)[0])


_SWITCH = control.switch(
    "value/#0", "body", {"switch_case switch_default": control.Case("value", match=_match)}, breaks=True
)


def switch(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """Its cases share one scope, and fall through."""
    scope = walk.open_scope()
    reaching: list[Node] = []
    for case in children_of(node.child_by_field_name("body")):
        label, statements = case.child_by_field_name("value"), case.children_by_field_name("body")
        hoist(walk, statements)
        reaching.append(label or case)
        if label and statements and len(reaching) <= _MOST_LABELS:
            walk.state.reaching[label.start_byte] = list(reaching)
        last = children_of(statements[-1]) if statements and statements[-1].type == "statement_block" else statements
        if last and last[-1].type in _JUMPS:
            reaching = []
    _SWITCH(walk, node, None, kind)
    walk.close_scope(scope)


def _element(walk: Walk, node: Node, items: Value) -> Value:
    if has_token(node, "in"):
        return A_STRING
    return items and (Awaited(Element(items)) if has_token(node, "await") else Element(items))


for_each = by_token(
    "kind",
    {
        keyword: control.each(
            "left", "right", element=_element, leaf=declarations.local_leaf(keyword, keyword == "var")
        )
        for keyword in ("const", "let", "var")
    },
    control.each("left", "right", element=_element, leaf=assignments.assign),
)


def catch(walk: Walk, node: Node, context: Value, kind: int) -> None:
    scope, declared = walk.open_scope(), walk.operand(node.child_by_field_name("type"), None, TYPE)
    walk.bind(node.child_by_field_name("parameter"), declared and Instance(declared), declare_local)
    walk.lower(node.child_by_field_name("body"))
    walk.close_scope(scope)
