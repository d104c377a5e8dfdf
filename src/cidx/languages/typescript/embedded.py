"""Lowers JavaScript that lies inside another file into that file's facts. Every line keeps its number."""

from __future__ import annotations

from collections.abc import Mapping

from cidx.facts.expressions import Expr, Name
from cidx.facts.model import Flag
from cidx.languages.typescript import jsdoc
from cidx.languages.typescript.repair import parse_forgivingly
from cidx.languages.typescript.state import move_into
from cidx.languages.typescript.table import TABLE
from cidx.lower.builder import FactsBuilder
from cidx.lower.flow import Variable
from cidx.lower.parsers import parse
from cidx.lower.walk import Walk


def lower_script(facts: FactsBuilder, source: bytes, grammar: str = "javascript", dialect: str = "") -> Walk:
    """A whole script. `dialect` is the kind of component that it belongs to, if any."""
    parsed_as, source, root = parse_forgivingly(grammar, source)
    walk = Walk(TABLE, parsed_as, source, facts)
    walk.state.untyped, walk.state.dialect = grammar == "javascript", dialect
    if dialect == "vue":
        walk.state.instance = facts.bind()
    if walk.state.untyped and b"/**" in source:
        walk.state.tags = jsdoc.lower(TABLE, facts, source, root)
    walk.lower(root)
    return walk


def lower_template(
    facts: FactsBuilder, code: bytes, receiver: Expr, names: Mapping[str, Expr] = {}, dialect: str = ""
) -> None:
    """A template's expressions, as TSX statements in a `Transcript`.

    A free name is one of the file's top-level `names`, each given with its value, or else a member of `receiver`.
    `Instance(None)` is a receiver that is not known.
    """
    walk = Walk(TABLE, "tsx", code, facts)
    walk.state.dialect, walk.state.in_template = dialect, True
    move_into(walk, -1, Flag.LOCAL)
    walk.frame.receivers = (receiver,)
    for name, value in names.items():
        walk.introduce(name, Variable(value, target=Name(name)))
    walk.lower(parse("tsx", code))
