"""Rust's syntax."""

from __future__ import annotations

from cidx.facts.expressions import Awaited, Both, Builtin, Collection, Instance, Space, Special
from cidx.facts.model import READ, TYPE, Flag
from cidx.languages.rust import expressions, items, macros, paths
from cidx.languages.rust.vocabulary import AS_TRAIT, FUTURE, RANGE, SLICE, TRIED, TUPLE, VARIANT
from cidx.lower import calls, conditions, control, functions, holders, names, patterns, values, variables
from cidx.lower.definitions import hoisting
from cidx.lower.functions import Form
from cidx.lower.parts import kinds
from cidx.lower.table import Generics
from cidx.lower.walk import Table, search

_SIGNATURE = Form(returns="return_type", gives_body=True, is_closed=True, prepare=items.return_a_future)
_LOCAL_ITEMS = {
    "function_item": "function",
    "struct_item union_item": "struct",
    "enum_item": "enum",
    "trait_item": "interface",
    "type_item": "type",
    "const_item": "constant",
    "static_item": "variable",
}
_ARM = control.Case(expressions.arm_pattern, "pattern/condition", expressions.match_arm)

TABLE = Table(
    spelling=lambda text: text.removeprefix("r#"),
    separates_types=True,
    infers_from_place=True,
    scopes=frozenset({"module"}),
    comments=kinds("line_comment", "block_comment"),
    attributes=kinds("attribute_item"),
    generics=Generics(
        "type_parameters/:type_parameter,const_parameter",
        "name",
        "bounds",
        "default_type",
        clauses=":where_clause/:where_predicate",
        clause_name="left",
        clause_bounds="bounds",
    ),
    revise=items.place,
    patterns={
        "identifier": patterns.name,
        '"_" remaining_field_pattern range_pattern scoped_identifier generic_pattern': patterns.compared,
        "macro_invocation const_block": patterns.compared,
        "mut_pattern ref_pattern reference_pattern or_pattern captured_pattern": patterns.inside(),
        "tuple_pattern slice_pattern tuple_struct_pattern": expressions.positions,
        "struct_pattern": expressions.fields,
    },
    parameters={"parameter": items.parameter, "self_parameter": search},
    nodes={
        # Items
        "function_item": functions.function("name", _SIGNATURE, revise=items.mark_static),
        "function_signature_item": functions.function(
            "name", _SIGNATURE, flags=Flag.ABSTRACT, revise=items.mark_static
        ),
        "struct_item union_item": holders.type_definition("struct", enter=items.unnamed_fields),
        "enum_item": holders.type_definition("enum"),
        "enum_variant": holders.type_definition("constant", flags=VARIANT, enter=items.unnamed_fields),
        "ordered_field_declaration_list": values.constant(),
        "trait_item": holders.type_definition("interface", bases=items.supertraits),
        "impl_item": holders.extension("type", bases="trait", revise=items.name_the_block),
        "type_item": holders.alias(),
        "associated_type": holders.alias(value="bounds", flags=Flag.ABSTRACT),
        "field_declaration": variables.variable("name", "type", local=False),
        "const_item": variables.variable("name", "type", "value", kind="constant", local=False),
        "static_item": variables.variable("name", "type", "value", local=False),
        "mod_item": holders.namespace(bodiless=Flag.DECLARATION),
        "use_declaration extern_crate_declaration": paths.use,
        "attribute_item": values.same(),
        "attribute": macros.attribute,
        "macro_definition": macros.definition,
        "macro_invocation": macros.invocation,
        "token_tree token_tree_pattern": macros.tokens,
        # Types
        "type_identifier": paths.name(Space.TYPE),
        "scoped_type_identifier": paths.path(Space.TYPE),
        "primitive_type": values.builtin,
        "generic_type generic_type_with_turbofish": items.generic_type,
        "type_binding": items.type_binding,
        "reference_type pointer_type higher_ranked_trait_bound": values.same("type", TYPE),
        "dynamic_type abstract_type": values.same("trait", TYPE),
        "bracketed_type": values.same(kind=TYPE),
        "qualified_type": values.derived(lambda *both: Special(AS_TRAIT, both), "type", "alias", kind=TYPE),
        "trait_bounds bounded_type": values.gathered(Both, items.types_in),
        "tuple_type": values.applied(TUPLE, "*"),
        "array_type": values.applied(SLICE, "element"),
        "function_type": items.function_type,
        "lifetime label": lambda walk, node, context, kind: names.label(walk, node.children[-1], None, READ),
        # Values
        "identifier": paths.name(Space.ANY),
        "scoped_identifier": paths.path(Space.VALUE),
        "self": names.this,
        "field_identifier shorthand_field_identifier": names.member(None, "."),
        "field_expression": expressions.field,
        "call_expression": expressions.default_or(
            calls.call("function", "arguments/*", result=expressions.note_insertion)
        ),
        "generic_function": values.applied("function", items.type_arguments),
        "struct_expression": values.record("name", "body"),
        "field_initializer shorthand_field_initializer": expressions.initializer,
        "closure_expression": functions.anonymous(Form(expressions.closure_parameters, "return_type", gives_body=True)),
        "parenthesized_expression": values.same(kind=READ),
        "reference_expression": values.same("value"),
        "unary_expression": expressions.unary,
        "binary_expression": conditions.binary(both=(), either=(), result=expressions.computed),
        "index_expression": values.index("#0", "#1"),
        "range_expression": values.derived(lambda start: Collection(RANGE.name, (start,)), "#0"),
        "base_field_initializer": values.same(),
        "try_expression": values.derived(lambda value: value and Special(TRIED, (value,)), "#0"),
        "await_expression": values.derived(Awaited, "#0"),
        "async_block": values.derived(lambda value: Collection(FUTURE.name, (value,)), ":block"),
        "type_cast_expression": values.cast("value", "type"),
        "tuple_expression": values.sequence(TUPLE.name, positional=TUPLE.name),
        "array_expression": values.sequence(SLICE.name, expressions.elements),
        "string_literal raw_string_literal": expressions.string,
        "integer_literal float_literal": values.constant(Instance(Builtin("number"))),
        "char_literal": values.constant(Instance(Builtin("char"))),
        "boolean_literal": values.constant(expressions.BOOL),
        # Statements
        "block": control.block(has_value=True, hoist=hoisting(_LOCAL_ITEMS)),
        "unsafe_block const_block else_clause": values.same(),
        "expression_statement": expressions.statement,
        "let_declaration let_condition": expressions.let,
        "assignment_expression": variables.assignment(),
        "compound_assignment_expr": variables.update("left"),
        "if_expression": control.conditional(reach="then"),
        "match_expression": control.switch("value", "body", {"match_arm": _ARM}),
        "while_expression loop_expression": control.loop(),
        "for_expression": control.each("pattern", "value"),
        "return_expression": control.returning(),
        "break_expression continue_expression": control.jumping(),
    },
)
