"""Lua's syntax."""

from __future__ import annotations

from cidx.facts.model import READ
from cidx.languages.lua import declarations, statements
from cidx.lower import calls, conditions, control, functions, names, patterns, values
from cidx.lower.parts import kinds
from cidx.lower.walk import Table

_CALL = calls.call("name", "arguments/*", intrinsics={"require": statements.require})

TABLE = Table(
    flow_typed=True,
    state=set,  # where the functions start that are definitions
    scopes=frozenset(),
    comments=kinds("comment"),
    patterns={"identifier": patterns.name},
    nodes={
        # Declarations
        "chunk": declarations.chunk,
        "function_declaration": declarations.function,
        "function_definition": functions.anonymous(declarations.FUNCTION),
        "variable_declaration": declarations.local,
        "assignment_statement": declarations.function_or(statements.assignment),
        # Values
        "identifier": names.name(),
        "dot_index_expression": names.member("table", "field"),
        "method_index_expression": names.member("table", "method"),
        "function_call": declarations.test_or(_CALL),
        "parenthesized_expression expression_list": values.same(),
        "binary_expression": conditions.binary(operator=lambda node: node.child(1), both=("and",), either=("or",)),
        "field": statements.field,
        "string number": values.constant(),
        "nil": lambda walk, node, context, kind: walk.table.null,
        "attribute label_statement goto_statement": lambda walk, node, context, kind: names.label(
            walk, node.named_child(0) or node, None, READ
        ),
        # Statements
        "block": control.block(),
        "if_statement": control.conditional(chained="elseif_statement"),
        "while_statement": control.loop(),
        "for_statement": control.loop(None, before="clause"),
        "for_numeric_clause for_generic_clause": statements.loop_variables,
        "repeat_statement": control.scoped(statements.repeat),
        "return_statement": control.returning(),
        "break_statement": control.jumping(),
    },
)
