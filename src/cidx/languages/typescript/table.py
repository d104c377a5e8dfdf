"""The syntax of TypeScript, TSX and JavaScript. Each grammar has only some of these kinds of node."""

from __future__ import annotations

from cidx.facts.expressions import Applied, Awaited, Both, Builtin, Either, Instance, Space, Special
from cidx.facts.model import TYPE, Flag
from cidx.languages.typescript import (
    assignments,
    declarations,
    docs,
    exports,
    functions,
    imports,
    objects,
    patterns,
    state,
    statements,
    types,
    values,
    vocabulary,
)
from cidx.languages.typescript.vocabulary import A_BOOLEAN, A_NULL, A_NUMBER, A_STRING, ARRAY, STRING, Form
from cidx.lower import calls, conditions, control, definitions, holders, names, variables
from cidx.lower import patterns as binders
from cidx.lower import values as shared
from cidx.lower.parts import has_token, kinds
from cidx.lower.table import Generics
from cidx.lower.walk import Table

_INNER_TYPE = shared.same("#-1", TYPE)

TABLE = Table(
    separates_types=True,
    scopes=frozenset({"module"}),
    null=A_NULL,
    infers_from_place=True,
    generators=("Generator", "AsyncGenerator"),
    comments=kinds("comment"),
    attributes=kinds("decorator"),
    modifiers={
        "static": Flag.STATIC,
        "get": Flag.PROPERTY,
        "set": Flag.PROPERTY,
        "abstract": Flag.ABSTRACT,
        "private": Flag.PRIVATE,
        "override": Flag.OVERRIDE,
    },
    generics=Generics("type_parameters/*", "name", "constraint", "value"),
    doc=docs.summary,
    revise=state.revise,
    state=state.State,
    patterns={
        "identifier": binders.name,
        "object_pattern": binders.fields(),
        "pair_pattern object_assignment_pattern shorthand_property_identifier_pattern": patterns.keyed,
        "array_pattern": binders.positions(patterns.items, rest="rest_pattern"),
        "assignment_pattern": binders.defaulted("left", "right"),
        "rest_pattern": binders.inside(),
    },
    parameters={
        "required_parameter optional_parameter": functions.parameter,
        "identifier assignment_pattern rest_pattern object_pattern array_pattern": functions.parameter,
    },
    nodes={
        # Modules
        "import_statement": imports.statement,
        "import_alias": declarations.import_alias,
        "export_statement": exports.statement,
        "internal_module module": declarations.namespace,
        "ambient_declaration": shared.by_token(
            "#0", {"statement_block": declarations.namespace}, definitions.prefixed("#0")
        ),
        # Declarations
        "lexical_declaration variable_declaration": declarations.variables,
        "function_declaration generator_function_declaration function_signature": functions.declaration,
        "class_declaration abstract_class_declaration": declarations.CLASS,
        "extends_clause": shared.applied("value", "type_arguments/*"),
        "interface_declaration": holders.type_definition("interface", bases=":extends_type_clause/*"),
        "type_alias_declaration": types.alias,
        "enum_declaration": declarations.enum,
        "decorator": shared.same(),
        # Members
        "method_definition method_signature abstract_method_signature": functions.method,
        "public_field_definition field_definition property_signature": declarations.field,
        "call_signature": functions.unnamed(vocabulary.CALL_SIGNATURE),
        "construct_signature": functions.unnamed(vocabulary.CONSTRUCT_SIGNATURE),
        "index_signature": types.index_signature,
        "class_static_block": functions.static_block,
        # Types
        "type_identifier": names.name(Space.TYPE),
        "nested_type_identifier": names.member("module", "name", space=Space.TYPE),
        "type_annotation opting_type_annotation omitting_type_annotation adding_type_annotation": _INNER_TYPE,
        "type_predicate_annotation asserts_annotation asserts template_type flow_maybe_type": _INNER_TYPE,
        "parenthesized_type readonly_type optional_type rest_type": _INNER_TYPE,
        "constraint default_type": control.in_body(_INNER_TYPE),
        "type_arguments": shared.opaque(None, TYPE),
        "predefined_type": types.predefined,
        "literal_type": types.literal,
        "template_literal_type": shared.opaque(Applied(STRING, (None,)), TYPE),  # which strings is not followed
        "this_type": types.own,
        "generic_type": types.generic,
        "array_type": shared.applied(ARRAY, "#0"),
        "tuple_type": types.tuple_of,
        "union_type": shared.gathered(Either, types.chain),
        "intersection_type": shared.gathered(Both, types.chain),
        "object_type": types.object_of,
        "function_type": lambda walk, node, context, kind: functions.lower(walk, node),
        "constructor_type": lambda walk, node, context, kind: Special(Form.CONSTRUCTOR, (functions.lower(walk, node),)),
        "conditional_type": types.conditional,
        "infer_type": types.infer,
        "type_predicate": types.operator(Form.PREDICATE, "type"),
        "type_query": types.operator(Form.TYPEOF, "#-1"),
        "index_type_query": types.operator(Form.KEYOF, "#0"),
        "lookup_type": types.lookup,
        # Values
        "identifier shorthand_property_identifier": values.identifier,
        "member_expression nested_identifier": values.member,
        "property_identifier private_property_identifier": names.member(None, "."),
        "this": names.this,
        "super": names.parent,
        "subscript_expression": shared.index("object", "index"),
        "call_expression": values.call,
        "new_expression": values.new,
        "spread_element": calls.spread(),
        "arrow_function function_expression generator_function": functions.expression,
        "class": declarations.class_expression,
        "object": objects.literal,
        "array": values.array,
        "jsx_opening_element jsx_self_closing_element jsx_closing_element": objects.tag,
        "parenthesized_expression non_null_expression instantiation_expression jsx_expression": shared.same(),
        "sequence_expression": control.statements,
        "await_expression": shared.derived(lambda value: value and Awaited(value), "#0"),
        "yield_expression": control.yielding(delegates=lambda node: has_token(node, "*")),
        "as_expression": shared.by_token("#1", {None: shared.same()}, shared.cast("#0", "#1")),
        "type_assertion": shared.cast("#1", "#0/#0"),
        "satisfies_expression": values.satisfies,
        "binary_expression": conditions.binary(fallback=("??",), result=values.result, proves=values.proves),
        "unary_expression": shared.by_token(
            "operator",
            {
                "!": conditions.negation("argument", A_BOOLEAN),
                "typeof": shared.derived(lambda value: Special(Form.TYPE_NAME, (value,)), "argument"),
                "void": shared.opaque(A_NULL),
            },
            shared.opaque(A_NUMBER),
        ),
        "ternary_expression if_statement": control.conditional(),
        "assignment_expression augmented_assignment_expression": assignments.assignment,
        "update_expression": variables.update("argument"),
        "string": shared.string(A_STRING),
        "template_string": shared.string(A_STRING, quotes="`", interpolates=b"${"),
        "meta_property": shared.constant(Instance(Builtin("ImportMeta"))),
        "regex": shared.constant(Instance(Builtin("RegExp"))),
        "number": shared.constant(A_NUMBER),
        "true": shared.constant(Instance(Builtin("true"))),
        "false": shared.constant(Instance(Builtin("false"))),
        "null undefined": shared.constant(A_NULL),
        # Statements
        "statement_block": statements.nested(control.block(hoist=statements.hoist)),
        "for_statement": statements.nested(control.loop(before="initializer")),
        "for_in_statement": statements.for_each,
        "while_statement": control.loop(),
        "do_statement": control.loop(None),
        "switch_statement": statements.nested(statements.switch),
        "try_statement": control.attempt("catch_clause", "finally_clause"),
        "catch_clause": statements.catch,
        "return_statement": functions.returning,
        "throw_statement": control.throwing,
        "break_statement continue_statement": control.jumping(),
        "statement_identifier": names.label,
    },
)
