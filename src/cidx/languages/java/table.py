"""Java's syntax."""

from __future__ import annotations

from cidx.facts.expressions import Applied, Either, Instance, Name, Space
from cidx.facts.model import CALL, READ, TYPE, WRITE, Flag
from cidx.languages.java import declarations, expressions
from cidx.languages.java.expressions import BOOLEAN, STRING, primitive
from cidx.languages.java.vocabulary import ARRAY, NULL
from cidx.lower import calls, conditions, control, functions, holders, names, patterns, values, variables
from cidx.lower.control import Case
from cidx.lower.functions import Form
from cidx.lower.parts import kinds
from cidx.lower.table import Generics
from cidx.lower.walk import Construct, Table, search

_NULL = Instance(NULL)
_BASES = "superclass/*+:super_interfaces,extends_interfaces/#0/*"
_METHOD = Form(returns="type", prepare=declarations.add_result_dimensions)
_LAMBDA = Form(expressions.lambda_parameters, gives_body=lambda body: body.type != "block")
_CASE = Case(":switch_label", match=expressions.match_labels)
_OUTER_INSTANCE = values.derived(Instance, "object", kind=TYPE)
_CLASS = Name("Class", space=Space.TYPE)


def _type(kind: str) -> Construct:
    return holders.type_definition(kind, bases=_BASES, enter=declarations.enter_type)


def _variables(*, flags: int = 0, local: bool = False) -> Construct:
    return variables.variable(
        "name",
        value="value",
        declarators="declarator",
        shared_type="type",
        shaped=expressions.with_dimensions,
        kind="field",
        flags=flags,
        local=local,
        revise=declarations.tell_constants,
    )


TABLE = Table(
    spaces={READ: Space.VALUE, WRITE: Space.VALUE, CALL: Space.FUNCTION},
    separates_types=True,
    null=_NULL,
    infers_from_place=True,
    comments=kinds("line_comment", "block_comment"),
    attributes=kinds("annotation", "marker_annotation"),
    modifier_lists=kinds("modifiers"),
    modifiers={"private": Flag.PRIVATE, "static": Flag.STATIC, "abstract": Flag.ABSTRACT, "final": Flag.FINAL},
    generics=Generics("type_parameters/*", ":type_identifier", ":type_bound/*"),
    doc=declarations.javadoc,
    state=dict,
    patterns={"identifier": patterns.name},
    parameters={"formal_parameter spread_parameter": declarations.parameter},
    nodes={
        # Declarations
        "package_declaration": declarations.package,
        "import_declaration": declarations.import_declaration,
        "module_declaration": declarations.module,
        "class_declaration record_declaration": _type("class"),
        "enum_declaration": _type("enum"),
        "interface_declaration annotation_type_declaration": _type("interface"),
        "method_declaration annotation_type_element_declaration": functions.function(
            "name", _METHOD, kind="method", bodiless=Flag.ABSTRACT
        ),
        "constructor_declaration compact_constructor_declaration": functions.function(
            "name", Form(), kind="method", flags=Flag.CONSTRUCTOR
        ),
        "field_declaration": _variables(),
        "constant_declaration": _variables(flags=Flag.STATIC | Flag.FINAL),
        "enum_constant": declarations.enum_constant,
        "annotation marker_annotation": declarations.annotation,
        # Types
        "type_identifier": expressions.type_name,
        "scoped_identifier": names.member("scope", "name", space=Space.TYPE),
        "scoped_type_identifier": values.choose(
            lambda walk, node: walk.source.endswith(b".super", 0, node.end_byte),  # `Base.super::f` parses as a type
            {True: lambda walk, node, context, kind: Instance(walk.operand(node.child(0), None, TYPE))},
            names.member("#0", "#-1", space=Space.TYPE),
        ),
        "generic_type": values.applied("#0", ":type_arguments/*"),
        "integral_type floating_point_type boolean_type void_type": values.builtin,
        "array_type": expressions.array_type,
        "annotated_type": values.same("#-1"),
        "wildcard": expressions.wildcard,
        "catch_type": values.gathered(Either),
        # Values
        "identifier": expressions.identifier,
        "this": values.by_kind({CALL: names.own_type}, names.this),
        "super": names.parent,
        "field_access": values.by_token(
            "field", {"this": _OUTER_INSTANCE, "super": _OUTER_INSTANCE}, names.member("object", "field")
        ),
        "method_invocation": calls.call("name", "arguments/*", receiver="object", type_arguments="type_arguments/*"),
        "explicit_constructor_invocation": calls.call("constructor", "arguments/*"),
        "object_creation_expression": declarations.creation,
        "lambda_expression": functions.anonymous(_LAMBDA),
        "method_reference": expressions.method_reference,
        "array_access": values.index("array", "index"),
        "array_creation_expression": expressions.array_creation,
        "array_initializer element_value_array_initializer": values.sequence(ARRAY.name),
        "parenthesized_expression expression_statement": values.same(),
        "ternary_expression": control.conditional(),
        "cast_expression": values.cast("value", "type"),
        "binary_expression": conditions.binary(both=(), either=(), result=expressions.arithmetic),
        "unary_expression": values.by_token(
            "operator", {"!": values.opaque(BOOLEAN)}, values.derived(expressions.promoted, "operand")
        ),
        "instanceof_expression": expressions.instance_test,
        "assignment_expression": variables.store(),
        "update_expression": variables.update("#0"),
        "class_literal": values.derived(lambda named: Instance(Applied(_CLASS, (named,))), "#0", kind=TYPE),
        "string_literal": values.string(STRING, quotes='"', interpolates=b"\\{"),
        "character_literal": values.constant(primitive("char")),
        "true false": values.constant(BOOLEAN),
        "null_literal": values.constant(_NULL),
        "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal": values.number(
            primitive("int"), {"l": primitive("long")}
        ),
        "decimal_floating_point_literal hex_floating_point_literal": values.number(
            primitive("double"), {"f": primitive("float")}
        ),
        # Statements
        "block": control.in_body(control.scoped()),
        "constructor_body for_statement catch_clause": control.scoped(),
        "if_statement while_statement": values.choose(expressions.is_negated, {True: search}, control.scoped()),
        "enhanced_for_statement": control.each("name", "value", type="type"),
        "try_with_resources_statement": control.attempt("catch_clause", "finally_clause"),
        "switch_expression": values.by_token(
            "body/#0",
            {"switch_rule": control.switch("condition", "body", {"switch_rule": _CASE})},
            control.switch("condition", "body", {"switch_block_statement_group": _CASE}, breaks=True),
        ),
        "labeled_statement break_statement continue_statement": names.labelled(":identifier"),
        "return_statement": control.returning(),
        "throw_statement": control.throwing,
        "local_variable_declaration": _variables(local=True),
        "resource": variables.variable("name", "type", "value", local=True),
        "catch_formal_parameter": variables.variable("name", ":catch_type", local=True),
        "type_pattern record_pattern_component": expressions.type_pattern,
        "record_pattern": expressions.record_pattern,
    },
)
