"""Go's syntax."""

from __future__ import annotations

from cidx.facts.expressions import Element, Space
from cidx.facts.model import TYPE, Flag
from cidx.languages.go import declarations, statements
from cidx.languages.go.vocabulary import CHANNEL, MAP, SLICE
from cidx.lower import calls, conditions, control, functions, holders, names, patterns, values, variables
from cidx.lower.functions import Form
from cidx.lower.parts import kinds
from cidx.lower.table import Generics
from cidx.lower.walk import Table, search

_SIGNATURE = Form(returns="result", shares_scope=True, enter=declarations.declare_receiver)
_FUNCTION = functions.function("name", _SIGNATURE, revise=declarations.name_the_owner)
_MADE = {"new": statements.made, "make": statements.made, "append": statements.appended}

TABLE = Table(
    separates_types=True,
    comments=kinds("comment"),
    doc=declarations.doc,
    generics=Generics("type_parameters/*", "name", "type"),
    revise=declarations.hide_unexported,
    patterns={"identifier": patterns.name},
    parameters={
        "parameter_declaration": functions.parameter("name", "type"),
        "variadic_parameter_declaration": functions.parameter("name", "type", rest=declarations.slice_of),
    },
    nodes={
        # Declarations
        "package_clause": declarations.package,
        "import_spec": declarations.import_spec,
        "function_declaration method_declaration": _FUNCTION,
        "method_elem": functions.function("name", _SIGNATURE, flags=Flag.ABSTRACT),
        "type_spec type_alias": values.by_token(
            "type",
            {
                "struct_type": declarations.named_type("struct", "type/#0"),
                "interface_type": declarations.named_type("interface", "type"),
            },
            holders.alias(revise=declarations.describe_type),
        ),
        "field_declaration": declarations.field,
        "type_declaration var_declaration": declarations.keyworded(search),
        "const_declaration": declarations.keyworded(declarations.constants),
        "var_spec": declarations.variables,
        # Types
        "type_identifier": names.name(Space.TYPE),
        "package_identifier": names.name(Space.TYPE),
        "qualified_type": names.member("package", "name"),
        "generic_type": values.applied("type", "type_arguments/*"),
        "type_instantiation_expression": values.applied("type", lambda node: node.named_children[1:]),
        "pointer_type parenthesized_type negated_type": values.same(kind=TYPE),
        "type_elem": declarations.type_element,
        "type_constraint": values.gathered(lambda options: None),
        "slice_type array_type implicit_length_array_type": values.applied(SLICE, "element"),
        "map_type": values.applied(MAP, "*"),
        "channel_type": values.applied(CHANNEL, "value"),
        "function_type func_literal": functions.anonymous(_SIGNATURE),
        "parameter_list": declarations.results,
        "struct_type": declarations.unnamed_type("struct", "#0"),
        "interface_type": declarations.unnamed_type("interface", "."),
        # Values
        "identifier": names.name(),
        "label_name": names.label,
        "field_identifier": names.member(None, "."),
        "selector_expression": names.member("operand", "field"),
        "call_expression": calls.call("function", "arguments/*", type_arguments="type_arguments/*", intrinsics=_MADE),
        "type_conversion_expression": calls.call("type", "operand", result=statements.converted),
        "variadic_argument": calls.spread(),
        "index_expression": values.index("operand", "index", calls_through=True),
        "parenthesized_expression literal_element slice_expression": values.same(),
        "unary_expression": values.by_token(
            "operator", {"<-": values.derived(Element, "operand")}, values.same("operand")
        ),
        "binary_expression": conditions.binary(both=(), either=(), result=statements.arithmetic),
        "type_assertion_expression": values.cast("operand", "type"),
        "composite_literal": statements.composite,
        "interpreted_string_literal raw_string_literal": values.string(statements.STRING, quotes='"`'),
        "int_literal float_literal rune_literal imaginary_literal nil true false iota": values.constant(),
        # Statements
        "block if_statement for_statement expression_switch_statement": control.scoped(),
        "expression_case default_case communication_case": control.scoped(),
        "type_switch_statement": statements.type_switch,
        "short_var_declaration": statements.short_declaration,
        "range_clause receive_statement": statements.clause,
        "assignment_statement": statements.assignment,
        "inc_statement dec_statement": variables.update("#0"),
    },
)
