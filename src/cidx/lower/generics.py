"""The type parameters of a definition."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import Both, TypeVariable
from cidx.facts.model import TYPE
from cidx.lower.flow import Variable
from cidx.lower.parts import every, one
from cidx.lower.walk import Value, Walk


def declare_type_variable(walk: Walk, variable: TypeVariable) -> None:
    walk.introduce(variable.name, Variable(variable), is_type=True)


def type_parameters(walk: Walk, node: Node, seen: list[Node | None]) -> tuple[TypeVariable, ...]:
    """Declares them in the current scope, and adds what it has lowered to `seen`."""
    form = walk.table.generics
    entries = every(form.entries)(node) if form else ()
    if form is None or not (entries or form.clauses):
        return ()
    named = [(entry, name) for entry in entries for name in every(form.names)(entry)]
    for _, name in named:  # a bound may name the variable itself, or a later one
        declare_type_variable(walk, TypeVariable(walk.name_of(name)))
        walk.note_local(walk.name_of(name), name.start_point[0] + 1, TYPE)
        seen.append(name)

    def lowered(written: Node | None) -> Value:
        seen.append(written)
        return walk.operand(written, None, TYPE)

    bounds = {walk.name_of(name): list(map(lowered, every(form.bounds)(entry))) for entry, name in named}
    defaults = {walk.name_of(name): lowered(one(form.default)(entry)) for entry, name in named}
    for clause in every(form.clauses)(node):
        bounded = lowered(one(form.clause_name)(clause))
        more = list(map(lowered, every(form.clause_bounds)(clause)))
        if isinstance(written := walk.facts.unshared(bounded), TypeVariable):
            if written.name in bounds:
                bounds[written.name] += more
            else:  # of the definition around this one, which has these bounds only in here
                declare_type_variable(walk, TypeVariable(written.name, _all_of([written.bound, *more])))
    variables = tuple(TypeVariable(name, _all_of(each), defaults[name]) for name, each in bounds.items())
    for variable in variables:
        declare_type_variable(walk, variable)
    return variables


def _all_of(bounds: list[Value]) -> Value:
    known = [each for each in bounds if each is not None]
    return Both(tuple(known)) if len(known) > 1 else next(iter(known), None)
