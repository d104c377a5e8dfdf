"""Dart's syntax."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.expressions import Awaited, Builtin, Instance
from cidx.facts.model import Flag, ImportFlag
from cidx.languages.dart import chains, declarations, expressions
from cidx.languages.dart.chains import first_type, head
from cidx.languages.dart.expressions import BOOL, last_item, second_item
from cidx.lower import calls, conditions, control, functions, holders, names, patterns, values, variables
from cidx.lower.functions import Form
from cidx.lower.parts import Part, kinds
from cidx.lower.table import Generics
from cidx.lower.walk import Construct, Table

_PARAMETERS = ":formal_parameter_list"
_FUNCTION = Form(_PARAMETERS, first_type, declarations.code, gives_body=lambda body: body.type != "block")
_CONSTRUCTOR = replace(_FUNCTION, returns=None, enter=declarations.enter_constructor, prepare=declarations.initialize)
_LAMBDA = replace(_FUNCTION, returns=None, body="body/#0")


def _type(kind: str, name: Part = "name") -> Construct:
    body = ":class_body,enum_body"
    return holders.type_definition(kind, name, body, bases=declarations.supertypes)


def _function(name: Part = "name", flags: int = 0) -> Construct:
    return functions.function(name, _FUNCTION, flags=flags, revise=declarations.with_its_body)


def _logical(operator: str, *, is_and: bool) -> Construct:
    both, either = ((operator,), ()) if is_and else ((), (operator,))
    return conditions.binary("#0", f":{operator}", second_item, both=both, either=either, logical=BOOL)


TABLE = Table(
    comments=kinds("comment", "documentation_comment"),
    attributes=kinds("annotation"),
    modifiers={"static": Flag.STATIC, "abstract": Flag.ABSTRACT},
    generics=Generics(":type_parameters/*", ":type_identifier", lambda node: chains.types_in(node.named_children[-1])),
    state=expressions.State,
    patterns={"identifier": patterns.name},
    parameters={"formal_parameter_list parameter_type_list": declarations.parameters},
    nodes={
        # Declarations
        "import_specification": declarations.directive(0),
        "library_export": declarations.directive(ImportFlag.EXPORTED | ImportFlag.UNBOUND),
        "part_directive part_of_directive": declarations.part,
        "dotted_identifier_list": names.labelled("*"),
        "class_definition": _type("class", "name|:mixin_application_class/:identifier"),
        "mixin_declaration": _type("class", ":identifier"),
        "extension_type_declaration": _type("class"),
        "representation_declaration": variables.variable("name", "type"),
        "enum_declaration": _type("enum"),
        "enum_constant": declarations.enum_constant,
        "extension_declaration": declarations.extension(holders.extension("class")),
        "type_alias": holders.alias(declarations.alias_name, "after ="),
        "declaration method_signature": declarations.member,
        "initialized_identifier_list static_final_declaration_list": declarations.fields,
        "function_signature setter_signature": _function(),
        "getter_signature": _function(flags=Flag.PROPERTY),
        "operator_signature": _function(":binary_operator"),
        "constructor_signature constant_constructor_signature factory_constructor_signature"
        " redirecting_factory_constructor_signature": functions.function(
            declarations.constructor_name, _CONSTRUCTOR, revise=declarations.describe_constructor
        ),
        "field_initializer initializer_list_entry redirection": declarations.initializer,
        "function_body": declarations.stray_body,
        "initialized_variable_definition": variables.variable(
            "name|:identifier",
            None,
            "after =",
            declarators=".+:initialized_identifier",
            shared_type=first_type,
            local=True,
        ),
        # Types
        "type_identifier": chains.named_type,
        "type_arguments": chains.stray_arguments,
        "function_type": functions.anonymous(Form(":parameter_type_list", first_type, None)),
        "formal_parameter typed_identifier": names.labelled(":identifier"),
        "label": names.labelled("*"),
        # Values
        "identifier": head(names.name()),
        "identifier_dollar_escaped": names.name(),
        "this": head(names.this),
        "super": head(names.parent),
        "selector cascade_section unconditional_assignable_selector conditional_assignable_selector": chains.link,
        "new_expression const_object_expression constructor_invocation": head(chains.construction),
        "parenthesized_expression": head(values.same()),
        "argument assignable_expression": values.same(),
        "named_argument": calls.argument(":label/#0", second_item),
        "function_expression": functions.anonymous(_LAMBDA),
        "string_literal": head(values.string(Instance(Builtin("String")), interpolates=b"$")),
        "decimal_integer_literal": head(values.constant(Instance(Builtin("int")))),
        "null_literal": lambda walk, node, context, kind: walk.table.null,
        "list_literal": head(expressions.collection("List", values.sequence("List", expressions.items))),
        "set_or_map_literal": head(expressions.collection("Set", values.opaque())),
        "await_expression": values.derived(Awaited, "#0"),
        "unary_expression": values.by_token(
            ":prefix_operator/#0", {"negation_operator": conditions.negation(last_item, BOOL)}, values.same(last_item)
        ),
        "type_test_expression": expressions.type_test,
        "type_cast_expression": expressions.cast,
        "logical_and_expression": _logical("logical_and_operator", is_and=True),
        "logical_or_expression": _logical("logical_or_operator", is_and=False),
        "if_null_expression": values.same(),
        "conditional_expression if_statement": control.conditional("#0"),
        "assignment_expression": variables.store(),
        "throw_expression": control.throwing,
        "qualified scoped_identifier": expressions.qualified,
        # Statements and patterns
        "block": control.in_body(control.block()),
        "return_statement": control.returning(),
        "for_statement for_element if_element switch_statement_case switch_expression_case": control.scoped(),
        "try_statement": control.scoped(),
        "for_loop_parts": expressions.loop_parts,
        "catch_clause": expressions.caught,
        "pattern_variable_declaration": expressions.destructuring,
        "constant_pattern": expressions.constant_pattern,
        "variable_pattern": expressions.variable_pattern,
        "object_pattern": expressions.object_pattern,
    },
)
