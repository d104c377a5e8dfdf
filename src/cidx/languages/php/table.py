"""PHP's syntax."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts.expressions import Both, Builtin, Either, Instance, Space
from cidx.facts.model import CALL, READ, TYPE, Flag
from cidx.languages.php import callables, declarations, docblocks, expressions, names
from cidx.languages.php.declarations import in_namespace
from cidx.languages.php.vocabulary import LIST, MAP, TRAIT
from cidx.lower import calls, conditions, control, functions, holders, patterns, values, variables
from cidx.lower.control import Case
from cidx.lower.functions import Form
from cidx.lower.parts import every, kinds
from cidx.lower.walk import Construct, Table, search

_NULL, _STRING, _BOOL = (Instance(Builtin(name)) for name in ("null", "string", "bool"))
_CLOSURE = Form(returns="return_type", enter=docblocks.enter_function, prepare=docblocks.document_result)
_FUNCTION = replace(_CLOSURE, is_closed=True)
_BASES = ":base_clause,class_interface_clause/*"
_HOOK_NAME = every(":name")
_INTRINSICS: dict[str, calls.Intrinsic] = {
    "define": declarations.define_constant,
    "compact": expressions.compact,
    "assert": expressions.assertion,
    **dict.fromkeys(callables.TAKING_CALLABLES, callables.function_name),
}


def _type(kind: str, flags: int = 0) -> Construct:
    return in_namespace(holders.type_definition(kind, bases=_BASES, flags=flags, enter=docblocks.enter_class))


TABLE = Table(
    spelling=lambda text: text.removeprefix("$"),
    spaces={CALL: Space.FUNCTION},
    null=_NULL,
    flow_typed=True,
    assignments_declare=True,
    attributes=kinds("attribute_list"),
    modifiers={"private": Flag.PRIVATE, "static": Flag.STATIC, "abstract": Flag.ABSTRACT, "final": Flag.FINAL},
    state=docblocks.State,
    patterns={
        "variable_name": patterns.name,
        "by_ref": patterns.inside(),
        "pair": expressions.keyed,
        "list_literal": expressions.destructured,
    },
    parameters={"simple_parameter variadic_parameter property_promotion_parameter": declarations.parameter},
    nodes={
        # Declarations
        "comment": docblocks.comment,
        "namespace_definition": declarations.namespace,
        "namespace_use_declaration": declarations.imports,
        "class_declaration": _type("class"),
        "interface_declaration": _type("interface"),
        "trait_declaration": _type("class", TRAIT | Flag.ABSTRACT),
        "enum_declaration": _type("enum"),
        "anonymous_class": control.in_body(holders.type_definition("class", None, bases=_BASES)),
        "use_declaration": holders.mixin(":name,qualified_name,relative_name"),
        "use_as_clause use_instead_of_clause": declarations.adaptation,
        "function_definition": in_namespace(functions.function("name", _FUNCTION)),
        "method_declaration": functions.function(
            "name", _FUNCTION, bodiless=Flag.ABSTRACT, revise=declarations.mark_constructor
        ),
        "property_hook": functions.anonymous(Form(is_closed=True, enter=lambda walk, node: _HOOK_NAME(node))),
        "property_declaration": variables.variable(
            "name",
            value="default_value",
            declarators=":property_element",
            shared_type="type",
            shaped=docblocks.property_type,
            local=False,
        ),
        "const_declaration": variables.variable(
            "#0", None, "#1", declarators=":const_element", kind="constant", flags=Flag.STATIC, local=False
        ),
        "enum_case": variables.variable(
            "name",
            value="value",
            shaped=lambda walk, node, declared: walk.frame.own_type,
            kind="constant",
            flags=Flag.STATIC,
            local=False,
        ),
        "attribute_list": values.gathered(Both, "*/*", READ),
        # Types
        "named_type optional_type": values.same(kind=TYPE),
        "primitive_type bottom_type": values.builtin,
        "union_type type_list disjunctive_normal_form_type": values.gathered(Either),
        "intersection_type": values.gathered(Both),
        # Names
        "name qualified_name relative_name": names.name,
        "variable_name": names.variable,
        "member_access_expression nullsafe_member_access_expression": expressions.property_access,
        "scoped_property_access_expression class_constant_access_expression": expressions.static_member,
        "namespace_name declare_directive goto_statement named_label_statement": values.constant(),
        # Calls
        "function_call_expression": calls.call("function", "arguments/*", intrinsics=_INTRINSICS),
        "member_call_expression nullsafe_member_call_expression": values.by_token(
            "name", {"name": calls.call("name", "arguments/*", receiver="object")}, calls.call(None, "arguments/*")
        ),
        "scoped_call_expression": expressions.static_call,
        "object_creation_expression attribute": expressions.creation,
        "argument": calls.argument("name", "#-1"),
        "variadic_unpacking": calls.spread(),
        "anonymous_function": functions.anonymous(_CLOSURE),
        "arrow_function": functions.anonymous(replace(_CLOSURE, gives_body=True)),
        # Values
        "parenthesized_expression clone_expression error_suppression_expression by_ref": values.same(),
        "array_element_initializer": values.same("#-1"),
        "array_creation_expression": values.choose(
            expressions.has_keys,
            {True: values.mapping(MAP, "#0", "#1")},
            callables.array(values.sequence(LIST, positional=LIST)),
        ),
        "subscript_expression": values.index("#0", "#1"),
        "string": callables.string(values.string(_STRING)),
        "encapsed_string": callables.string(values.string(_STRING, interpolates=b"$")),
        "heredoc nowdoc": values.opaque(_STRING),
        "null": values.constant(_NULL),
        "boolean": values.constant(_BOOL),
        "unary_op_expression": values.by_token("operator", {"!": conditions.negation("argument", _BOOL)}, search),
        "binary_expression": values.by_token(
            "operator",
            {"instanceof": conditions.type_test("left", "right", value=_BOOL)},
            conditions.binary(both=("&&", "and"), either=("||", "or"), fallback=("??",), logical=_BOOL),
        ),
        "assignment_expression reference_assignment_expression": variables.assignment(leaf=docblocks.assign),
        "augmented_assignment_expression": values.by_token(
            "operator", {"??=": expressions.default_assignment}, variables.update("left")
        ),
        "update_expression": variables.update("argument"),
        # Control
        "global_declaration static_variable_declaration": expressions.shared_variables,
        "if_statement conditional_expression": control.conditional(then="body", chained="else_if_clause"),
        "switch_statement": control.switch(
            "condition",
            "body",
            {"case_statement default_statement": Case("value", match=expressions.match_labels)},
            breaks=True,
        ),
        "match_expression": control.switch(
            "condition",
            "body",
            {
                "match_conditional_expression match_default_expression": Case(
                    "conditional_expressions/*", match=expressions.match_labels
                )
            },
        ),
        "while_statement": control.loop(),
        "do_statement": control.loop(None),
        "for_statement": control.loop(before="initialize"),
        "foreach_statement": control.each("after as", "#0", leaf=docblocks.assign),
        "try_statement": control.attempt("catch_clause", "finally_clause"),
        "catch_clause": expressions.catch,
        "return_statement": control.returning(),
        "yield_expression": control.yielding(),
        "throw_expression exit_statement": control.throwing,
        "break_statement continue_statement": control.jumping(),
    },
)
