"""Scala's syntax."""

from __future__ import annotations

from cidx.facts.expressions import Both, Builtin, Instance, Space
from cidx.facts.model import TYPE, Flag
from cidx.languages.scala import declarations, expressions
from cidx.languages.scala.vocabulary import CASE, OBJECT
from cidx.lower import calls, control, functions, holders, names, patterns, values, variables
from cidx.lower.control import Case
from cidx.lower.functions import Form
from cidx.lower.parts import kinds
from cidx.lower.table import Generics
from cidx.lower.walk import Construct, Table


def _type(kind: str, flags: int = 0) -> Construct:
    return holders.type_definition(kind, bases=declarations.supertypes, flags=flags, enter=declarations.construct)


_FUNCTION = Form(":parameters/*", "return_type", gives_body=True)
_LAMBDA = Form("parameters/:binding|parameters", None, "#-1", gives_body=True)
_UNKNOWN_PARTS = patterns.inside(expressions.subpatterns, lambda value: None)

TABLE = Table(
    spelling=lambda text: text.strip('`"'),
    separates_types=True,
    comments=kinds("comment", "block_comment"),
    attributes=kinds("annotation"),
    modifier_lists=kinds("modifiers"),
    modifiers={
        "private": Flag.PRIVATE,
        "private[this]": Flag.PRIVATE,
        "case": CASE,
        "abstract": Flag.ABSTRACT,
        "override": Flag.OVERRIDE,
    },
    generics=Generics(declarations.type_parameters, ".", declarations.upper_bound),
    revise=declarations.revise,
    state=dict,  # what each placeholder stands for, by its start
    patterns={
        "identifier": patterns.name,
        "identifiers capture_pattern alternative_pattern": patterns.inside(),
        "case_class_pattern": expressions.extractor,
        "tuple_pattern": patterns.positions(),
        "infix_pattern repeat_pattern": _UNKNOWN_PARTS,
        "typed_pattern": expressions.typed_pattern,
        "stable_identifier": patterns.compared,
    },
    parameters={
        "parameter binding": functions.parameter(
            "name", "type", "default_value", rest=lambda item: None, is_rest=declarations.is_repeated
        ),
    },
    nodes={
        # Declarations
        "package_clause": declarations.package,
        "import_declaration": declarations.imports,
        "export_declaration": declarations.exports,
        "class_definition full_enum_case": _type("class"),
        "trait_definition": _type("interface"),
        "enum_definition": _type("enum"),
        "object_definition": _type("class", Flag.STATIC | OBJECT),
        "package_object": _type("module"),
        "simple_enum_case": declarations.enum_case,
        "type_definition": holders.alias(),
        "extension_definition": declarations.extension,
        "function_definition function_declaration": declarations.curried(
            functions.function("name", _FUNCTION, bodiless=Flag.ABSTRACT, revise=declarations.describe_function)
        ),
        "given_definition": declarations.given,
        "val_definition var_definition": variables.variable("pattern", "type", "value"),
        "val_declaration var_declaration": variables.variable(
            ".", declarators="name", shared_type="type", flags=Flag.ABSTRACT
        ),
        "self_type": declarations.self_type,
        "access_qualifier": names.labelled("*"),
        # Types
        "type_identifier": names.name(Space.TYPE),
        "stable_type_identifier": expressions.type_member,
        "projected_type": names.member("type", "selector", space=Space.TYPE),
        "generic_type": values.applied("type", "type_arguments/*"),
        "tuple_type": values.applied(Builtin("Tuple"), "*"),
        "compound_type": values.gathered(Both),
        "lazy_parameter_type repeated_parameter_type annotated_type": values.same(kind=TYPE),
        "function_type": functions.anonymous(Form(None, "return_type", None, enter=declarations.parameter_types)),
        "structural_type": control.in_body(),
        # Values
        "identifier operator_identifier": expressions.name,
        "field_expression": expressions.with_placeholder(names.member("value", "field")),
        "stable_identifier postfix_expression": names.member("#0", "#-1"),
        "call_expression": expressions.with_placeholder(
            declarations.unless_a_test(calls.call("function", expressions.arguments))
        ),
        "generic_function": expressions.generic_function,
        "infix_expression": expressions.with_placeholder(calls.call("operator", "right", receiver="left")),
        "wildcard": expressions.placeholder,
        "case_block": expressions.partial_function,
        "instance_expression": expressions.instance,
        "lambda_expression": functions.anonymous(_LAMBDA),
        "parenthesized_expression": values.same(),
        "ascription_expression": values.cast("#0", "#-1"),
        "assignment_expression": expressions.assignment,
        "string": values.string(Instance(Builtin("String")), quotes='"'),
        "null_literal": lambda walk, node, context, kind: walk.table.null,
        # Statements
        "block indented_block": control.in_body(control.block(has_value=True, hoist=declarations.hoist)),
        "if_expression": control.conditional(),
        "match_expression": control.in_body(
            control.switch("value", "body", {"case_clause": Case("pattern", ":guard", expressions.match)})
        ),
        "case_clause": control.in_body(control.scoped(expressions.case)),
        "for_expression": control.scoped(),
        "enumerator": expressions.enumerator,
        "throw_expression": control.throwing,
    },
)
