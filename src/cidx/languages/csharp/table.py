"""C#'s syntax."""

from __future__ import annotations

from cidx.facts.expressions import Awaited, Both, Builtin, Instance, Space
from cidx.facts.model import CALL, READ, TYPE, WRITE, Flag
from cidx.languages.csharp import declarations, expressions, matching
from cidx.languages.csharp import vocabulary as csharp
from cidx.languages.csharp.declarations import or_this
from cidx.languages.csharp.vocabulary import ACCESSIBLE, ARRAY, BOOL, NULL, STRING
from cidx.lower import calls, conditions, control, functions, holders, names, patterns, values, variables
from cidx.lower.control import Case
from cidx.lower.definitions import hoisting
from cidx.lower.frames import ASYNC
from cidx.lower.functions import Form
from cidx.lower.parts import kinds
from cidx.lower.table import Generics
from cidx.lower.walk import Construct, Table

_BASES = ":base_list/:identifier,generic_name,qualified_name,alias_qualified_name,primary_constructor_base_type"
_METHOD = Form("parameters", "returns|type")
_PROPERTY = Form("parameters", "type", "accessors", prepare=declarations.declare_value)
_LAMBDA = Form(
    "parameters", "type", "body|:block", gives_body=lambda body: body.type != "block", is_async=declarations.is_async
)
_NUMBERS = {name: Instance(Builtin(name)) for name in ("int", "uint", "long", "ulong", "float", "double", "decimal")}


def _type(kind: str) -> Construct:
    return holders.type_definition(kind, bases=_BASES, enter=declarations.primary_constructor)


def _variables(holder: str, *, local: bool = False) -> Construct:
    return variables.variable(
        "name",
        value=or_this("after ="),
        declarators=f"{holder}/:variable_declarator",
        shared_type=f"{holder}/type",
        kind="field",
        local=local,
        revise=declarations.tell_constants,
    )


def _method(name: str = "name", flags: int = 0) -> Construct:
    return functions.function(name, _METHOD, flags=flags, revise=declarations.spell_out)


TABLE = Table(
    spelling=lambda text: text.removeprefix("@"),
    spaces={READ: Space.VALUE, WRITE: Space.VALUE, CALL: csharp.INVOKED},
    separates_types=True,
    null=NULL,
    comments=kinds("comment", "documentation_comment"),
    attributes=kinds("attribute_list"),
    modifiers={
        **dict.fromkeys(("public", "protected", "internal"), ACCESSIBLE),
        "static": Flag.STATIC,
        "const": Flag.STATIC | Flag.FINAL,
        "abstract": Flag.ABSTRACT,
        "override": Flag.OVERRIDE,
        "partial": Flag.PARTIAL,
        "async": ASYNC,
    },
    generics=Generics(
        ":type_parameter_list/*",
        "name",
        clauses=":type_parameter_constraints_clause",
        clause_name="#0",
        clause_bounds=":type_parameter_constraint/type",
    ),
    revise=declarations.tell_access,
    state=list,
    patterns={"identifier": patterns.name},
    parameters={
        "parameter_list bracketed_parameter_list": declarations.parameters,
        "implicit_parameter": functions.parameter("."),
    },
    nodes={
        # Declarations
        "using_directive": declarations.using,
        "extern_alias_directive": declarations.extern_alias,
        "namespace_declaration": holders.namespace("name/name|name", revise=declarations.name_the_namespace),
        "file_scoped_namespace_declaration": holders.namespace(
            "name/name|name", None, revise=declarations.name_the_namespace
        ),
        "class_declaration record_declaration": _type("class"),
        "struct_declaration": _type("struct"),
        "interface_declaration": _type("interface"),
        "enum_declaration": holders.type_definition("enum"),
        "enum_member_declaration": declarations.enum_member,
        "delegate_declaration": declarations.delegate(_METHOD),
        "extension_declaration": declarations.extension_block,
        "method_declaration": declarations.extending(functions.function("name", _METHOD, bodiless=Flag.ABSTRACT)),
        "local_function_statement": functions.function("name", _METHOD),
        "constructor_declaration": _method(flags=Flag.CONSTRUCTOR),
        "destructor_declaration": _method(flags=csharp.EXPLICIT),
        "operator_declaration": _method("operator"),
        "conversion_operator_declaration": functions.function(declarations.token("operator"), _METHOD),
        "indexer_declaration": functions.function(declarations.token("this"), _PROPERTY, flags=Flag.PROPERTY),
        "property_declaration event_declaration": functions.function(
            "name", _PROPERTY, kind="field", flags=Flag.PROPERTY, revise=declarations.show_accessors
        ),
        "field_declaration event_field_declaration": _variables(":variable_declaration"),
        "attribute_list": values.gathered(Both, ":attribute", READ),
        "attribute": expressions.attribute,
        "attribute_argument": calls.argument("name", "#-1"),
        # Types
        "predefined_type": values.builtin,
        "implicit_type": values.constant(),
        "generic_name": expressions.generic_name,
        "qualified_name": expressions.member("qualifier", is_type=True),
        "alias_qualified_name": expressions.member("alias", is_type=True),
        "nullable_type ref_type scoped_type pointer_type tuple_element": values.same("type", TYPE),
        "primary_constructor_base_type": values.same("type"),
        "array_type": values.applied(ARRAY, "type"),
        "tuple_type": declarations.tuple_type,
        # Values
        "identifier": names.name(),
        '"this"': values.by_kind({CALL: names.own_type}, names.this),
        '"base"': names.parent,
        "member_access_expression": expressions.member("expression"),
        "conditional_access_expression": expressions.conditional_access,
        "member_binding_expression": expressions.member(None),
        "element_binding_expression": expressions.element_binding,
        "element_access_expression": values.by_token(
            "subscript/#0/#0",
            {"range_expression": values.same("expression", READ)},
            values.index("expression", "subscript"),
        ),
        "invocation_expression": calls.call("function", "arguments/*", intrinsics={"nameof": expressions.name_of}),
        "constructor_initializer": calls.call(declarations.token("this", "base"), ":argument_list/*"),
        "argument": calls.argument("name", or_this("#-1")),
        "object_creation_expression implicit_object_creation_expression": expressions.creation,
        "anonymous_object_creation_expression": expressions.anonymous_object,
        "with_expression": expressions.copy_with,
        "initializer_expression": values.sequence(ARRAY.name),
        "collection_expression": expressions.collection,
        "array_creation_expression stackalloc_expression": values.cast(":initializer_expression", "type"),
        "implicit_array_creation_expression": values.same(":initializer_expression"),
        "tuple_expression": matching.tuple_expression,
        "lambda_expression anonymous_method_expression": functions.anonymous(_LAMBDA),
        "query_expression": control.scoped(matching.query),
        "parenthesized_expression checked_expression ref_expression": values.same(or_this("#0")),
        "collection_element expression_element": values.same(),
        "conditional_expression": control.conditional(reach="beyond"),
        "cast_expression": values.cast("value", "type"),
        "as_expression": values.cast("left", "right"),
        "await_expression": values.derived(Awaited, "#0"),
        "binary_expression": conditions.binary(both=(), either=(), fallback=("??",), result=expressions.arithmetic),
        "prefix_unary_expression postfix_unary_expression": values.choose(
            expressions.unary_operator,
            {"!x": values.opaque(BOOL), **dict.fromkeys(("++x", "--x", "x++", "x--"), variables.update("#0"))},
            values.same(),
        ),
        "assignment_expression": values.by_token(
            "left",
            dict.fromkeys(kinds("tuple_expression", "declaration_expression"), matching.unpacking),
            variables.store(),
        ),
        "typeof_expression": values.opaque(Instance(Builtin("Type")), TYPE),
        "sizeof_expression": values.opaque(_NUMBERS["int"], TYPE),
        "default_expression": values.derived(lambda written: written and Instance(written), "type", kind=TYPE),
        "throw_expression throw_statement": control.throwing,
        "string_literal verbatim_string_literal raw_string_literal": values.string(STRING, quotes='"'),
        "interpolated_string_expression": values.opaque(STRING),
        "character_literal": values.constant(Instance(Builtin("char"))),
        "boolean_literal": values.constant(BOOL),
        "null_literal": values.constant(NULL),
        "integer_literal": values.number(
            _NUMBERS["int"], {"ul": _NUMBERS["ulong"], "l": _NUMBERS["long"], "u": _NUMBERS["uint"]}
        ),
        "real_literal": values.number(_NUMBERS["double"], {"f": _NUMBERS["float"], "m": _NUMBERS["decimal"]}),
        # Patterns
        "is_expression": values.derived(lambda tested: BOOL, "right", kind=TYPE),
        "is_pattern_expression": matching.test,
        "declaration_pattern declaration_expression var_pattern catch_declaration": matching.declaration,
        "recursive_pattern": matching.recursive,
        "parenthesized_variable_designation": matching.designation,
        "and_pattern or_pattern negated_pattern parenthesized_pattern": matching.each_part,
        "list_pattern": values.sequence(ARRAY.name),
        "type_pattern": values.opaque(None, TYPE),
        # Statements
        "block": control.block(hoist=hoisting({"local_function_statement": "function"})),
        "while_statement for_statement using_statement fixed_statement catch_clause": control.scoped(),
        "accessor_declaration": control.scoped(),
        "foreach_statement": control.each("left", "right", type="type"),
        "switch_statement": control.switch(
            "value",
            "body",
            {"switch_section": Case(matching.labels, ":when_clause", control.match_values)},
            breaks=True,
        ),
        "switch_expression": control.switch(
            or_this("#0"), ".", {"switch_expression_arm": Case("#0", ":when_clause", control.match_values)}
        ),
        "labeled_statement": names.labelled(":identifier"),
        "return_statement arrow_expression_clause": control.returning(or_this("#0")),
        "variable_declaration": _variables(".", local=True),
    },
)
