"""Ruby's syntax."""

from __future__ import annotations

from cidx.facts.expressions import Builtin, Collection, Instance, Passing
from cidx.facts.model import Flag
from cidx.languages.ruby import declarations, expressions
from cidx.languages.ruby.vocabulary import HOLDERS
from cidx.lower import calls, conditions, control, functions, holders, patterns, values, variables
from cidx.lower.control import Case
from cidx.lower.functions import Form
from cidx.lower.parts import kinds
from cidx.lower.walk import Construct, Table, search

_NIL, _STRING = Instance(Builtin("nil")), Instance(Builtin("String"))
_METHOD = Form(gives_body=True, is_closed=True)
_NAME = "name/name|name"
_RESCUING = control.attempt("rescue", "ensure")
_HANDLERS = kinds("rescue", "ensure")


def _holder(kind: str) -> Construct:
    return holders.type_definition(
        kind, _NAME, bases="superclass/#0", enter=declarations.hide_locals, revise=declarations.describe
    )


TABLE = Table(
    spelling=lambda text: text.removeprefix(":"),
    scopes=frozenset({*HOLDERS, "method", "function", "test"}),
    null=_NIL,
    flow_typed=True,
    assignments_declare=True,
    comments=kinds("comment"),
    revise=declarations.place,
    state=declarations.State,
    patterns={
        "identifier": patterns.name,
        "left_assignment_list destructured_left_assignment destructured_parameter": patterns.positions(
            rest="rest_assignment splat_parameter"
        ),
        "rest_assignment splat_parameter hash_splat_parameter array_pattern find_pattern hash_pattern": patterns.inside(
            take=lambda whole: None
        ),
        "alternative_pattern parenthesized_pattern": patterns.inside(),
        "as_pattern": patterns.inside(take=lambda whole: None),
        "keyword_pattern": expressions.keyword_pattern,
    },
    parameters={
        "optional_parameter": functions.parameter("name", default="value", passing=Passing.BY_POSITION),
        "keyword_parameter": functions.parameter("name", default="value", passing=Passing.BY_NAME),
        "splat_parameter forward_parameter": functions.parameter(
            "name", rest=lambda each: Collection("Array", (each,))
        ),
        "hash_splat_parameter": functions.parameter(
            "name", rest=lambda each: Collection("Hash", (None, each)), passing=Passing.BY_NAME
        ),
        "block_parameter": functions.parameter("name", optional=True),
    },
    nodes={
        # Definitions
        "class": _holder("class"),
        "module": _holder("module"),
        "singleton_class": declarations.singleton_class,
        "method": functions.function(_NAME, _METHOD, revise=declarations.describe),
        "singleton_method": functions.function(
            _NAME, _METHOD, kind="method", flags=Flag.STATIC, revise=declarations.describe
        ),
        "alias": declarations.alias,
        # Names
        "identifier": expressions.identifier,
        "constant": expressions.constant,
        "scope_resolution": expressions.scope_resolution,
        "instance_variable class_variable": expressions.instance_variable,
        "self": expressions.this,
        # Calls
        "call": expressions.call,
        "super": expressions.bare_super,
        "yield": expressions.yielding,
        "pair": expressions.pair,
        "splat_argument": calls.spread(),
        "hash_splat_argument": calls.spread(by_name=True),
        "block_argument": expressions.passed_block,
        "pattern in": values.same(),
        "block do_block": functions.anonymous(Form(gives_body=True, implicit="it")),
        "lambda": functions.anonymous(Form(body="body/body", gives_body=True)),
        # Values
        "nil": values.constant(_NIL),
        "string": values.by_token(":interpolation", {None: values.string(_STRING)}, values.opaque(_STRING)),
        "heredoc_beginning chained_string": values.opaque(_STRING),
        "simple_symbol delimited_symbol hash_key_symbol bare_symbol bare_string": expressions.symbol,
        "array symbol_array string_array right_assignment_list": expressions.with_heredocs(
            values.sequence("Array", positional="Array")
        ),
        "hash": expressions.with_heredocs(values.mapping("Hash", "key", "value")),
        "element_reference": values.index("object", "#1"),
        "unary": values.by_token("operator", dict.fromkeys(("!", "not"), conditions.negation("operand")), search),
        "binary": values.by_token(
            "operator", {"<<": expressions.appending}, conditions.binary(both=("&&", "and"), either=("||", "or"))
        ),
        "assignment": values.by_token("left", {"constant": declarations.constant}, variables.assignment()),
        "operator_assignment": expressions.operator_assignment,
        # Control
        "then else block_body parenthesized_statements": control.statements,
        "body_statement begin": values.choose(
            lambda walk, node: any(each.type in _HANDLERS for each in node.named_children),
            {True: _RESCUING},
            control.statements,
        ),
        "rescue": expressions.rescue,
        "rescue_modifier": expressions.rescue_modifier,
        "if elsif conditional": control.conditional(),
        "unless": control.conditional(inverted=True),
        "if_modifier": control.conditional(then="body", otherwise=None),
        "unless_modifier": control.conditional(then="body", otherwise=None, inverted=True),
        "while while_modifier": control.loop(),
        "until until_modifier": control.loop(inverted=True),
        "for": control.each("pattern", "value", leaf=patterns.assign_name),
        "case": control.switch("value", ".", {"when else": Case("pattern/#0", match=expressions.match_classes)}),
        "case_match": control.switch(
            "value", ".", {"in_clause else": Case("pattern", "guard", expressions.match_pattern)}
        ),
        "match_pattern test_pattern": expressions.pattern_test,
        "return": control.returning("#0/#0"),
    },
)
