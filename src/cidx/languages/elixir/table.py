"""Elixir's syntax. Most of its forms are calls, told apart by the name that is called."""

from __future__ import annotations

from cidx.facts.model import CALL, Flag
from cidx.languages.elixir import definitions, expressions
from cidx.lower import conditions, control, names, patterns, values
from cidx.lower.parts import kinds
from cidx.lower.walk import Construct, Table, search, spread_keys

_FORMS: dict[str, Construct] = {
    "defmodule defprotocol defimpl": definitions.module,
    "def defp defmacro defmacrop defguard defguardp defdelegate defn defnp": definitions.function,
    "defstruct defexception": definitions.struct,
    "schema embedded_schema": definitions.schema,
    "test": definitions.test,
    "alias import require use": expressions.directive,
    "with for setup": control.scoped(expressions.call),
}
_OPERATORS: dict[object, Construct] = {
    **dict.fromkeys(("=", "<-"), conditions.type_test("right", pattern="left")),
    "|>": expressions.pipe,
}

TABLE = Table(
    spelling=lambda text: text.strip(": \n"),
    scopes=frozenset({"module", "interface"}),
    comments=kinds("comment"),
    modifiers=dict.fromkeys(("defp", "defmacrop", "defguardp", "defnp"), Flag.PRIVATE),
    merges_clauses=True,
    state=dict,  # the text of each `@doc`, by the offset at which it starts
    patterns={
        "identifier": patterns.name_or_constant(lambda name: name.startswith("__")),
        "arguments tuple list keywords pair map_content bitstring block": patterns.inside(),
        "map": expressions.map_pattern,
        "binary_operator": expressions.operator_pattern,
        "alias call dot unary_operator": patterns.compared,
    },
    nodes={
        "identifier": values.choose(
            lambda walk, node: walk.text_of(node), {"__MODULE__": names.own_type}, names.name()
        ),
        "alias": expressions.alias,
        "atom": values.builtin,  # an Erlang module
        "dot": expressions.dot,
        "map": expressions.map_value,
        "call": values.choose(expressions.called_word, dict(spread_keys(_FORMS).items()), expressions.call),
        "binary_operator": values.by_token("operator", _OPERATORS, search),
        "unary_operator": values.by_token(
            "operator", {"@": definitions.attribute, "&": expressions.capture, "^": values.same(kind=CALL)}, search
        ),
        "do_block": control.scoped(),
        "stab_clause": control.scoped(expressions.clause),
    },
)
