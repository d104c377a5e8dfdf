"""Kotlin's syntax."""

from __future__ import annotations

from cidx.facts.expressions import Builtin, Expr, Instance, Space
from cidx.facts.model import CALL, READ, TYPE, WRITE, Flag
from cidx.languages.kotlin import declarations, expressions, properties, statements
from cidx.languages.kotlin.syntax import NAME, TYPES, State, token
from cidx.languages.kotlin.vocabulary import OBJECT, PER_PLATFORM
from cidx.lower import calls, conditions, control, functions, holders, names, patterns, values, variables
from cidx.lower.control import Case
from cidx.lower.functions import Form
from cidx.lower.parts import kinds
from cidx.lower.table import Generics
from cidx.lower.walk import Construct, Table


def _a(name: str) -> Expr:
    return Instance(Builtin(name))


def _class(kind: str, flags: int = 0) -> Construct:
    body = ":class_body,enum_class_body"
    return holders.type_definition(
        kind, ":type_identifier", body, bases=declarations.supertypes, flags=flags, enter=declarations.construct
    )


_BOOLEAN = _a("Boolean")
_BODY = ":control_structure_body"
_PARAMETERS = ":function_value_parameters"
_FUNCTION = Form(
    _PARAMETERS,
    declarations.result,
    ":function_body",
    "receiver",
    gives_body=properties.is_expression,
    prepare=declarations.extend,
)
_LAMBDA = Form(
    ":lambda_parameters/*", None, ":statements", gives_body=True, implicit="it", prepare=expressions.take_receiver
)
_IS = conditions.type_test("#0", TYPES, value=_BOOLEAN, is_negated=token("!is"))

TABLE = Table(
    spelling=lambda text: text.strip("`"),
    separates_types=True,
    infers_from_place=True,
    spaces={READ: Space.VALUE, WRITE: Space.VALUE, CALL: Space.FUNCTION},
    comments=kinds("line_comment", "multiline_comment"),
    attributes=kinds("annotation"),
    modifier_lists=kinds("modifiers"),
    modifiers={
        "private": Flag.PRIVATE,
        "abstract": Flag.ABSTRACT,
        "override": Flag.OVERRIDE,
        "expect": Flag.DECLARATION | PER_PLATFORM,
        "actual": PER_PLATFORM,
    },
    generics=Generics(
        ":type_parameters/*", ":type_identifier", TYPES, None, ":type_constraints/*", ":type_identifier", TYPES
    ),
    state=State,
    patterns={
        "simple_identifier": patterns.name,
        "variable_declaration": properties.bind_variable,
        "multi_variable_declaration": patterns.positions(),
    },
    parameters={
        "function_value_parameters": declarations.parameters,
        "parameter variable_declaration": functions.parameter(NAME, TYPES),
        TYPES[1:].replace(",", " "): functions.parameter(None, "."),
    },
    nodes={
        # Declarations
        "package_header": declarations.package,
        "import_header": declarations.import_header,
        "class_declaration": values.by_token(
            lambda node: token("interface")(node) or token("enum")(node),
            {"interface": _class("interface"), "enum": _class("enum")},
            _class("class"),
        ),
        "object_declaration": _class("class", Flag.STATIC | OBJECT),
        "object_literal": expressions.instance(control.in_body(_class("class"))),
        "companion_object": declarations.companion,
        "enum_entry": declarations.enum_entry,
        "type_alias": holders.alias(":type_identifier", TYPES),
        "function_declaration": functions.function(NAME, _FUNCTION, revise=declarations.describe_function),
        "secondary_constructor": functions.function(
            token("constructor"), Form(_PARAMETERS, None, ":statements"), flags=Flag.CONSTRUCTOR
        ),
        "constructor_delegation_call": declarations.delegation_call,
        "anonymous_initializer": properties.initializer,
        "property_declaration": properties.declaration,
        "getter setter": properties.stray_accessor,
        "property_delegate": properties.delegate,
        # Types
        "type_identifier": names.name(Space.TYPE),
        "user_type": names.type_path("type_identifier"),
        "nullable_type parenthesized_type not_nullable_type receiver_type type_projection": values.same(TYPES, TYPE),
        "function_type": functions.anonymous(Form(":function_type_parameters/*", TYPES, None, "receiver")),
        # Values
        "simple_identifier interpolated_identifier": expressions.name,
        "this_expression": expressions.this,
        "super_expression": expressions.parent,
        "navigation_expression": expressions.navigation,
        "navigation_suffix": names.member(None, NAME),
        "callable_reference": expressions.reference,
        "call_expression": expressions.call,
        "constructor_invocation": calls.call("#0", ":value_arguments/*"),
        "infix_expression": calls.call("#1", "#2", receiver="#0"),
        "value_argument": expressions.argument,
        "spread_expression": calls.spread(),
        "annotated_lambda": expressions.trailing_lambda,
        "lambda_literal": functions.anonymous(_LAMBDA),
        "anonymous_function": functions.anonymous(_FUNCTION),
        "indexing_expression": values.derived(expressions.indexed, "#0", ":indexing_suffix"),
        "indexing_suffix function_body": values.same(),
        "parenthesized_expression": expressions.parenthesized,
        "postfix_expression": values.by_token(token("!!"), {"!!": values.same()}, variables.update("#0")),
        "prefix_expression": expressions.prefix,
        "as_expression": expressions.cast,
        "check_expression": values.by_token(TYPES, {None: values.opaque(_BOOLEAN)}, _IS),
        "conjunction_expression disjunction_expression elvis_expression": conditions.binary(
            "#0", expressions.operator, "#-1", fallback=("?:",), logical=_BOOLEAN
        ),
        "equality_expression comparison_expression": values.opaque(_BOOLEAN),
        "additive_expression multiplicative_expression range_expression": conditions.binary(
            "#0", expressions.operator, "#-1", result=expressions.arithmetic
        ),
        "real_literal": values.number(_a("Double"), {"f": _a("Float")}),
        "string_literal": values.string(_a("String"), quotes='"', interpolates=b"$"),
        "integer_literal hex_literal bin_literal": values.constant(_a("Int")),
        "long_literal": values.constant(_a("Long")),
        "character_literal": values.constant(_a("Char")),
        "boolean_literal": values.constant(_BOOLEAN),
        "null_literal": lambda walk, node, context, kind: walk.table.null,
        # Statements
        "statements": control.in_body(control.block(has_value=True)),
        "control_structure_body finally_block": control.statements,
        "assignment": variables.assignment("#0", "#-1"),
        "directly_assignable_expression": expressions.assignable,
        "if_expression": control.conditional(),
        "when_expression": control.switch(
            ":when_subject", ".", {"when_entry": Case(":when_condition", match=statements.match)}
        ),
        "when_subject": statements.when_subject,
        "try_expression": control.attempt("catch_block", "finally_block"),
        "catch_block": control.scoped(statements.catch),
        "for_statement": control.each(":variable_declaration,multi_variable_declaration", "after in", _BODY),
        "while_statement": control.loop("#0", _BODY),
        "do_while_statement": statements.do_while,
        "jump_expression": statements.jump,
    },
)
