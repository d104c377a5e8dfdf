"""C++'s syntax."""

from __future__ import annotations

from cidx.facts.expressions import Applied, Builtin, Either, Instance, Special
from cidx.facts.model import TYPE, Flag
from cidx.languages.c.words import POINTER
from cidx.languages.cpp import declarations, declarators, expressions, paths, scopes
from cidx.languages.cpp.vocabulary import NULL, TYPE_OF
from cidx.lower import control, functions, holders, names, values, variables
from cidx.lower.functions import Form
from cidx.lower.parts import kinds, one
from cidx.lower.walk import Table

_head = one("declarator")
_LAMBDA = Form(
    parameters=lambda node: declarators.parameters_of(_head(node)),
    returns="declarator/:trailing_return_type",
    enter=expressions.lambda_head,
)

TABLE = Table(
    state=scopes.State,
    null=Instance(NULL),
    comments=kinds("comment"),
    attributes=kinds("attribute_declaration", "attribute_specifier"),
    modifiers={"static": Flag.STATIC, "extern": Flag.DECLARATION},
    parameters={
        "parameter_declaration": declarators.parameter(),
        "optional_parameter_declaration": declarators.parameter(optional=True),
        "variadic_parameter_declaration": declarators.parameter(rest=lambda value: value),
    },
    nodes={
        # Declarations
        "declaration field_declaration function_definition": declarations.declaration,
        "friend_declaration": declarations.friend,
        "class_specifier struct_specifier union_specifier enum_specifier": scopes.aggregate,
        "enumerator": scopes.enumerator,
        "type_definition": scopes.typedef,
        "alias_declaration": holders.alias(),
        "concept_definition": holders.type_definition("interface", body=None),
        "template_declaration": scopes.template,
        "type_parameter_declaration variadic_type_parameter_declaration": scopes.type_parameter,
        "optional_type_parameter_declaration": scopes.type_parameter,
        "parameter_declaration optional_parameter_declaration": expressions.stray_parameter,
        "variadic_parameter_declaration": expressions.stray_parameter,
        '"..."': declarators.ellipsis,
        "namespace_definition": scopes.namespace,
        "namespace_alias_definition": holders.alias(value="#-1"),
        "using_declaration": scopes.using,
        "preproc_include": scopes.include,
        "preproc_def preproc_function_def": scopes.macro,
        # Types
        "type_identifier": expressions.type_name,
        "primitive_type": values.builtin,
        "sized_type_specifier": values.opaque(Builtin("int"), TYPE),
        "type_descriptor": declarators.described,
        "template_type template_function template_method": values.applied("name", "arguments/*"),
        "dependent_type trailing_return_type": values.same(kind=TYPE),
        "decltype": values.derived(lambda value: value and Special(TYPE_OF, (value,)), "#0"),
        # Values
        "identifier namespace_identifier field_identifier": names.name(),
        "statement_identifier": names.label,
        "this": expressions.this,
        "qualified_identifier nested_namespace_specifier": paths.qualified,
        "field_expression": expressions.field_access,
        "pointer_expression": expressions.pointer_operation,
        "subscript_expression": values.index("argument", "indices/#0"),
        "call_expression": expressions.call,
        "new_expression": expressions.new,
        "cast_expression": values.cast("value", "type"),
        "compound_literal_expression": expressions.compound_literal,
        "initializer_list": expressions.initialiser_list,
        "initializer_pair": expressions.designated,
        "field_initializer": expressions.member_initialiser,
        "lambda_expression": functions.anonymous(_LAMBDA),
        "lambda_capture_initializer": expressions.captured,
        "parenthesized_expression": values.same(),
        "comma_expression": values.same("right"),
        "conditional_expression": values.derived(lambda *options: Either(options), "consequence", "alternative"),
        "assignment_expression": variables.store(),
        "update_expression": variables.update("argument"),
        "string_literal raw_string_literal": values.constant(Instance(Applied(POINTER, (Builtin("char"),)))),
        "char_literal": values.constant(Instance(Builtin("char"))),
        "true false": values.constant(Instance(Builtin("bool"))),
        "null": values.constant(Instance(NULL)),
        "number_literal": values.constant(),
        # Statements
        "compound_statement": control.scoped(),
        "if_statement for_statement while_statement switch_statement": control.scoped(),
        "catch_clause requires_expression": control.scoped(),
        "for_range_loop": control.scoped(declarations.range_loop),
        "return_statement": control.returning(),
    },
)
