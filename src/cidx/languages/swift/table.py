"""Swift's syntax."""

from __future__ import annotations

from cidx.facts.expressions import Both, Builtin, Instance, Space
from cidx.facts.model import TYPE, Flag
from cidx.languages.swift import bindings, declarations, expressions
from cidx.lower import calls, control, functions, holders, names, patterns, values, variables
from cidx.lower.functions import Form
from cidx.lower.parts import kinds
from cidx.lower.table import Generics
from cidx.lower.walk import Construct, Table

_FUNCTION = Form(":parameter", "after ->", ":function_body,computed_property", binds_late=True)
_LAMBDA = Form(
    "type/:lambda_function_type_parameters/*",
    "type/after ->",
    ":statements",
    gives_body=True,
    prepare=expressions.number_the_parameters,
)
_BASES = ":inheritance_specifier/inherits_from"
_STRING = values.string(Instance(Builtin("String")), quotes='"', interpolates=b"\\")


def _type(kind: str) -> Construct:
    return holders.type_definition(kind, bases=_BASES)


TABLE = Table(
    spelling=lambda text: text.strip("`"),
    separates_types=True,
    comments=kinds("comment", "multiline_comment"),
    attributes=kinds("attribute"),
    modifier_lists=kinds("modifiers"),
    modifiers={"private": Flag.PRIVATE, "fileprivate": Flag.PRIVATE, "static": Flag.STATIC, "override": Flag.OVERRIDE},
    generics=Generics(":type_parameters/:type_parameter", ":type_identifier", "after :"),
    revise=declarations.mark_class_members,
    state=set,  # where the operations start that the grammar took for the head of a chain
    patterns={"simple_identifier": patterns.name, "pattern": bindings.irrefutable},
    parameters={
        "parameter": declarations.parameter,
        "lambda_parameter": functions.parameter(lambda node: node.children_by_field_name("name")[:1], "after :"),
    },
    nodes={
        # Declarations
        "import_declaration": declarations.import_declaration,
        "class_declaration": values.by_token(
            "declaration_kind",
            {"extension": holders.extension("name", bases=_BASES), "struct": _type("struct"), "enum": _type("enum")},
            _type("class"),
        ),
        "protocol_declaration": _type("interface"),
        "typealias_declaration": holders.alias("name", "after ="),
        "associatedtype_declaration": holders.alias("name", None, flags=Flag.ABSTRACT),
        "enum_entry": declarations.cases,
        "function_declaration": functions.function("name", _FUNCTION),
        "protocol_function_declaration": functions.function("name", _FUNCTION, flags=Flag.ABSTRACT),
        "init_declaration": functions.function("name", _FUNCTION, flags=Flag.CONSTRUCTOR),
        "deinit_declaration subscript_declaration": functions.function(declarations.keyword, _FUNCTION),
        "macro_declaration": functions.function(":simple_identifier", _FUNCTION, kind="macro"),
        "property_declaration protocol_property_declaration": declarations.properties,
        "computed_setter willset_clause didset_clause": control.scoped(bindings.observer),
        # Types
        "type_identifier": names.name(Space.TYPE),
        "user_type": expressions.unless_self(names.type_path("type_identifier")),
        "optional_type existential_type opaque_type": values.same(kind=TYPE),
        "type_annotation tuple_type_item": values.same("#-1", TYPE),
        "array_type": values.applied(Builtin("Array"), "*"),
        "dictionary_type": values.applied(Builtin("Dictionary"), "*"),
        "protocol_composition_type": values.gathered(Both),
        "tuple_type": values.gathered(lambda parts: None),
        "function_type": functions.anonymous(Form(None, "after ->", None, enter=declarations.parameter_types)),
        "enum_type_parameters": expressions.with_labels(values.opaque(kind=TYPE)),
        # Values
        "simple_identifier": expressions.unless_self(names.name()),
        "self_expression": names.this,
        "super_expression": names.parent,
        "navigation_expression": expressions.link(names.member("#0", "suffix/suffix")),
        "call_expression": expressions.link(expressions.call),
        "constructor_expression": calls.call("constructed_type", expressions.arguments),
        "value_argument": expressions.argument,
        "lambda_literal": expressions.closure(functions.anonymous(_LAMBDA)),
        "prefix_expression": expressions.prefix,
        "additive_expression multiplicative_expression comparison_expression infix_expression"
        " conjunction_expression disjunction_expression bitwise_operation range_expression ternary_expression"
        " nil_coalescing_expression open_start_range_expression": expressions.operation,
        "equality_expression": expressions.comparison,
        "control_transfer_statement": expressions.transfer,
        "try_expression await_expression": values.same("#-1"),
        "postfix_expression": expressions.link(values.by_token("operation", {"bang": values.same()}, values.opaque())),
        "as_expression": values.cast("#0", "#-1"),
        "tuple_expression": expressions.with_labels(expressions.parenthesized),
        "array_literal": values.sequence("Array"),
        "line_string_literal": _STRING,
        # Statements
        "statements": control.in_body(control.block(has_value=True)),
        "assignment": variables.assignment("target", "result"),
        "directly_assignable_expression": values.same(),
        "if_statement while_statement": bindings.conditional,
        "guard_statement": bindings.guard,
        "for_statement": control.each("item", "collection", ":statements"),
        "switch_statement": bindings.switch,
        "switch_entry catch_block": control.scoped(bindings.entry),
        "switch_pattern": values.same(),
        "pattern": bindings.refutable,
    },
)
