"""What each kind of Python node is."""

from __future__ import annotations

from cidx.facts.expressions import Awaited, Builtin, Collection, Either, Element, Passing
from cidx.facts.model import CALL, TYPE
from cidx.languages.python import assignments, definitions, expressions, imports, scopes
from cidx.languages.python.vocabulary import ELLIPSIS, NONE, NONE_TYPE, NUMBER, TEXT
from cidx.lower import calls, conditions, control, functions, holders, patterns, values
from cidx.lower.frames import ASYNC
from cidx.lower.parts import has_token
from cidx.lower.table import Generics
from cidx.lower.walk import Table

_FUNCTION = functions.Form(
    returns="return_type", binds_late=True, enter=definitions.take_receiver, prepare=definitions.start_body
)
_CLASS = holders.type_definition(
    "class",
    bases=definitions.bases,
    binds_members=True,
    assigned_fields=True,
    enter=definitions.note_metaclass,
    revise=definitions.describe,
)
_TUPLE = values.choose(
    expressions.has_star, {True: values.sequence("Sequence")}, values.sequence("Sequence", positional="tuple")
)


def _starred(stars: str) -> tuple[functions.Step, functions.Step]:
    """`*args` and `**kwargs`."""
    return (
        functions.parameter(stars, "type", rest=lambda each: Collection("Sequence", (each,))),
        functions.parameter(stars, "type", rest=lambda each: Collection("dict", (TEXT, each)), passing=Passing.BY_NAME),
    )


_ARGS, _KWARGS = _starred("#0")

TABLE = Table(
    state=scopes.State,
    scopes=frozenset(),
    null=NONE,
    flow_typed=True,
    assignments_declare=True,
    assignments_narrow=True,
    generators=("Generator", "AsyncGenerator"),
    comments=frozenset({"comment"}),
    attributes=frozenset({"decorator"}),
    modifiers={"async": ASYNC},
    doc=definitions.comment_text,
    generics=Generics(
        "type_parameters/*|left/:generic_type/:type_parameter/*",
        ":identifier|:splat_type/#0|:constrained_type/#0/:identifier",
        ":constrained_type/#-1",
    ),
    parameters={
        "default_parameter typed_default_parameter": functions.parameter("name", "type", "value"),
        "typed_parameter": definitions.typed_parameter(functions.parameter("#0", "type"), *_starred("#0/#0")),
        "list_splat_pattern": _ARGS,
        "dictionary_splat_pattern": _KWARGS,
        "keyword_separator": definitions.keywords_follow,
    },
    patterns={
        "identifier": patterns.name,
        "attribute": assignments.member,
        "pattern_list tuple_pattern list_pattern tuple list expression_list": patterns.positions(
            rest="list_splat_pattern list_splat"
        ),
        "list_splat_pattern list_splat": patterns.inside(take=lambda whole: Collection("list", (Element(whole),))),
        "as_pattern_target parenthesized_expression case_pattern union_pattern": patterns.inside(),
        "dict_pattern splat_pattern": patterns.inside(take=lambda whole: None),
        "keyword_pattern": patterns.field("#0", "#1"),
        "class_pattern": assignments.class_pattern,
        "as_pattern": assignments.as_pattern,
        "dotted_name": assignments.capture_or_constant,
    },
    nodes={
        # Definitions
        "function_definition": scopes.defining(functions.function("name", _FUNCTION, revise=definitions.describe)),
        "class_definition": scopes.defining(_CLASS),
        "decorator": values.same(kind=CALL),
        "type_alias_statement": definitions.alias(holders.alias("left/:identifier|left/:generic_type/#0", "right")),
        "import_statement": imports.plain_import,
        "import_from_statement": imports.import_from,
        "future_import_statement": imports.future_import,
        # Assignments
        "assignment": assignments.assignment,
        "augmented_assignment": assignments.augmented,
        "named_expression": assignments.named_expression,
        "global_statement": scopes.declare_global,
        "nonlocal_statement": scopes.declare_nonlocal,
        "delete_statement": assignments.delete,
        # Types
        "type": values.same(kind=TYPE),
        "splat_type": values.same(),
        "union_type": values.gathered(Either),
        "generic_type": expressions.subscript,
        # Values
        "identifier": expressions.name,
        "attribute member_type": expressions.attribute,
        "dotted_name": expressions.dotted_name,
        "subscript": expressions.subscript,
        "call": calls.call(
            "function",
            expressions.arguments,
            intrinsics=expressions.INTRINSICS,
            proves=expressions.instance_check,
            takes_all=True,
        ),
        "keyword_argument": calls.argument("name", "value"),
        "list_splat": calls.spread(),
        "dictionary_splat": calls.spread(by_name=True),
        "lambda": functions.anonymous(functions.Form(gives_body=True, binds_late=True)),
        "parenthesized_expression if_clause": values.same(),
        "await": values.derived(Awaited, "#0"),
        "not_operator": conditions.negation("argument", NUMBER),
        "boolean_operator": conditions.binary(both=("and",), either=("or",)),
        "binary_operator": values.by_use(
            values.gathered(Either), conditions.binary(both=(), either=(), result=expressions.operated)
        ),
        "conditional_expression": control.conditional("#1", "#0", "#2", reach="beyond"),
        "list": values.by_use(values.applied(Builtin("list"), "*"), values.sequence("list")),
        "set": values.sequence("set"),
        "tuple expression_list": values.by_use(values.applied(Builtin("tuple"), "*"), _TUPLE),
        "dictionary": values.mapping("dict", "key", "value"),
        "list_comprehension": assignments.comprehension("list"),
        "set_comprehension": assignments.comprehension("set"),
        "dictionary_comprehension": assignments.comprehension("dict"),
        "generator_expression": assignments.comprehension("Generator"),
        "string": expressions.string,
        "concatenated_string": values.opaque(TEXT),
        "none": values.by_use(values.constant(NONE_TYPE), values.constant(NONE)),
        "ellipsis": values.by_use(values.constant(ELLIPSIS), values.constant()),
        "integer float true false": values.constant(NUMBER),
        "string_start string_content string_end": values.constant(),
        # Control
        "if_statement": control.conditional(chained="elif_clause", reach="beyond"),
        "match_statement": control.switch(
            assignments.subject, "body", {"case_clause": control.Case(":case_pattern", "guard")}
        ),
        "while_statement": control.loop(),
        "for_statement": control.each("left", "right", leaf=scopes.assign),
        "try_statement": control.attempt("except_clause", "finally_clause"),
        "except_clause": assignments.handler,
        "with_statement": assignments.entering,
        "assert_statement": conditions.assertion(),
        "return_statement": control.returning(),
        "yield": control.yielding(delegates=lambda node: has_token(node, "from")),
        "raise_statement": control.throwing,
        "break_statement continue_statement": control.jumping(),
    },
)
