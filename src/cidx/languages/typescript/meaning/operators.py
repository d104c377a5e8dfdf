"""The operators that compute one type from others: conditional types, `keyof`, `T[K]` and the utility types."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.expressions import Literal, TypeVariable
from cidx.languages.typescript.meaning.assignability import extends
from cidx.languages.typescript.meaning.platform import words
from cidx.languages.typescript.meaning.values import ANYTHING, NULL, STRING, Computed, Mapped, Record, argument
from cidx.languages.typescript.vocabulary import INDEX_SIGNATURE, INFERRED, Form
from cidx.semantics import containers
from cidx.semantics.db import Db
from cidx.semantics.generics import substitute, variables_in
from cidx.semantics.inference import match
from cidx.semantics.overrides import required_members
from cidx.semantics.signatures import parameter_of, result_of
from cidx.semantics.types import present
from cidx.semantics.values import (
    UNKNOWN,
    Bindings,
    Foreign,
    Intersection,
    Object,
    Text,
    Type,
    Union,
    Value,
    Variable,
    union,
)

_TRANSPARENT = words("Partial Required Readonly NonNullable NoInfer")
_UTILITIES = _TRANSPARENT | words("Awaited ReturnType InstanceType Parameters ConstructorParameters Extract Exclude")


def settle(db: Db, value: Value) -> Value:
    """With every operator computed, and variables read as their bounds."""
    if isinstance(value, Union):
        return union(settle(db, each) for each in value.options)
    if isinstance(value, Variable):
        return settle(db, value.bound)
    if isinstance(value, Computed) or (isinstance(value, Foreign) and value.name in _UTILITIES):
        return db.memo.get(("settled", value), UNKNOWN, _compute, db, value)
    return value


def _compute(db: Db, value: Computed | Foreign) -> Value:
    return settle(db, _utility(db, value) if isinstance(value, Foreign) else _operator(db, value))


def _utility(db: Db, utility: Foreign) -> Value:
    if utility.name in _TRANSPARENT:
        return argument(utility)
    options = present(db, argument(utility))
    functions = (last for each in options for last in db.signatures(each)[-1:])
    match utility.name:
        case "Awaited":
            return union(containers.awaited(db, each) for each in options)
        case "ReturnType":
            return union(result_of(db, each) for each in functions)
        case "InstanceType":
            return union(each.instance if isinstance(each, Type) else UNKNOWN for each in options)
        case "Extract" | "Exclude":
            unwanted = utility.name == "Exclude"
            return union(each for each in options if extends(db, each, argument(utility, 1)) is not unwanted)
    return union(
        Foreign("tuple", tuple(parameter_of(db, each, at) for at in range(len(each.function.parameters))))
        for each in functions
    )


def _operator(db: Db, value: Computed) -> Value:
    subject = value.operand(db, 0)
    subjects = present(db, subject)
    if value.expr.name == Form.KEYOF:
        return union(key for each in subjects for key in keys(db, each))
    if value.expr.name == Form.LOOKUP:
        return union(containers.index(db, each, value.operand(db, 1)) for each in subjects)
    is_open = any(variables_in(subject))
    return union(branch for each in subjects or [NULL] for branch in _branches(db, value, each, is_open))


def _branches(db: Db, conditional: Computed, checked: Value, is_open: bool) -> Iterator[Value]:
    """The branches that a conditional type may take for one option of the type that it checks."""
    written = conditional.expr.operands[0]
    distributed = {written.name: checked} if isinstance(written, TypeVariable) else {}
    pattern = conditional.operand(db, 1)
    outcome = extends(db, checked, pattern)
    if outcome is False and is_open:
        outcome = None  # the type variable may yet be something narrower than its bound
    is_unsure = (
        isinstance(pattern, Computed) and pattern.expr.name == Form.CONDITIONAL and len(present(db, pattern)) > 1
    )
    if is_unsure or any(each.default != Foreign(INFERRED.name) for each in variables_in(pattern)):
        outcome = None
    if outcome is not False:
        inferred: Bindings = {}
        match(db, pattern, checked, inferred)
        yield substitute(conditional.operand(db, 2, distributed), inferred)
    if outcome is not True:
        yield conditional.operand(db, 3, distributed)


def keys(db: Db, value: Value) -> list[Value]:
    match value:
        case Mapped():
            return present(db, value.operand(db, 1))
        case Intersection():
            return db.memo.get(("keys", value), [UNKNOWN], _keys_of_parts, db, value)
        case Record():
            return [Text(key.text) if isinstance(key, Literal) else STRING for key in value.expr.operands[::2]]
        case Object():
            named: list[Value] = [Text(each.name) for each in required_members(db, value.symbol)]
            return [*named, STRING] if db.member(value, INDEX_SIGNATURE) else named
        case Foreign(name="Record" | "Pick"):
            return present(db, argument(value, value.name == "Pick"))
    return [STRING if value == ANYTHING else UNKNOWN]


def _keys_of_parts(db: Db, value: Intersection) -> list[Value]:
    return [key for part in value.parts for each in present(db, part) for key in keys(db, each)]
