"""How an argument fits a parameter in Java: subtypes, widening, boxing, arrays and lambdas."""

from __future__ import annotations

from typing import Final

from cidx.facts.expressions import ANY_PARAMETERS, Expr
from cidx.facts.files import File
from cidx.languages.java import vocabulary as java
from cidx.languages.java.meaning.members import JDK, OBJECT, element, supertypes
from cidx.semantics.conversions import fit
from cidx.semantics.db import Db
from cidx.semantics.opaque import OPAQUE
from cidx.semantics.signatures import result_of
from cidx.semantics.types import is_null
from cidx.semantics.values import Callable, Fit, Foreign, Library, Object, Union, Value, Variable, head, union

BOXES: Final = {
    "boolean": "Boolean", "byte": "Byte", "short": "Short", "char": "Character", "int": "Integer", "long": "Long",
    "float": "Float", "double": "Double",
}  # fmt: skip
UNBOXED: Final = {box: primitive for primitive, box in BOXES.items()}
WIDENING: Final = ("byte", "short", "int", "long", "float", "double")


class MethodReference(Value, frozen=True):
    """`A::b`. What it names depends on the place that it is passed to, so that is left for later."""

    file: File
    referenced: Expr | None


def conversion(db: Db, wanted: Value, given: Value) -> Fit | None:
    match wanted, given:
        case _, Union():  # each branch of a conditional must fit
            return max((fit(db, wanted, each) for each in given.options if not is_null(db, each)), default=Fit.MAYBE)
        case _, Library():
            return fit(db, wanted, OPAQUE)
        case Object() | Foreign(), Callable() | MethodReference():
            return _function_fit(db, wanted, given)
        case Object() | Foreign(), Object() | Foreign():
            return _type_fit(db, wanted, given)
    return None


def _function_fit(db: Db, wanted: Object | Foreign, given: Callable | MethodReference) -> Fit:
    methods = db.signatures(wanted)
    if not methods:
        return Fit.NO if isinstance(wanted, Object) or _is_known(wanted) else Fit.MAYBE
    if isinstance(given, MethodReference) or given.function.parameters == ANY_PARAMETERS:
        return Fit.MAYBE
    signature = methods[0].function
    lacks_result = not given.function.results and signature.returns != java.VOID
    same_arity = len(signature.parameters) == len(given.function.parameters)
    return Fit.NO if not same_arity else Fit.MAYBE if lacks_result else Fit.SUBTYPE


def _type_fit(db: Db, wanted: Object | Foreign, given: Object | Foreign) -> Fit:
    wanted_name = wanted.name if isinstance(wanted, Foreign) else ""
    given_name = given.name if isinstance(given, Foreign) else ""
    if given == OPAQUE:
        return Fit.NO if isinstance(wanted, Object) else Fit.SUBTYPE if wanted == OBJECT else Fit.MAYBE
    if wanted_name in BOXES:
        if not _widens(UNBOXED.get(given_name, given_name), wanted_name):
            return Fit.NO
        return Fit.SUBTYPE if given_name in BOXES else Fit.CONVERTED
    if given_name in BOXES:
        return Fit.CONVERTED if fit(db, wanted, Foreign(BOXES[given_name])) is Fit.SUBTYPE else Fit.NO
    if is_null(db, given) or wanted == OBJECT:
        return Fit.SUBTYPE
    if given_name == java.ARRAY.name:
        if wanted_name != given_name:
            return Fit.SUBTYPE if wanted_name in ("Serializable", "Cloneable") else Fit.NO
        return _element_fit(db, element(db, wanted), element(db, given))
    return _class_fit(db, wanted, given)


def _element_fit(db: Db, wanted: Value, given: Value) -> Fit:
    """Arrays of primitives neither widen nor box."""
    if not isinstance(given, Object | Foreign | Variable) or given == OPAQUE:
        return Fit.MAYBE
    if any(isinstance(each, Foreign) and each.name in BOXES for each in (wanted, given)):
        return Fit.SUBTYPE if wanted == given else Fit.NO
    return fit(db, wanted, given)


def _class_fit(db: Db, wanted: Object | Foreign, given: Object | Foreign) -> Fit:
    ancestors = list(supertypes(db, given))
    if any(head(each) == head(wanted) for each in ancestors):
        return Fit.SUBTYPE
    if not all(isinstance(each, Object | Foreign) for each in ancestors):
        return Fit.MAYBE
    outside = [each for each in ancestors if isinstance(each, Foreign) and each != OBJECT]
    if isinstance(wanted, Object) or _is_final(wanted):
        return Fit.NO
    is_closed = all(_is_known(each) and _is_known(wanted) for each in outside)
    return Fit.NO if is_closed or (outside and _is_final(outside[0])) else Fit.MAYBE


def like_parts(db: Db, pattern: Value, given: Value) -> list[tuple[Value, Value]] | None:
    match pattern, given:
        case _, MethodReference(file, referenced):
            result = union(result_of(db, each) for each in db.signatures(db.value(file, referenced)))
            return [(result_of(db, wanted), result) for wanted in db.signatures(pattern)]
        case Object() | Foreign(), Object() | Foreign():
            like = next((each for each in supertypes(db, given) if head(each) == head(pattern)), given)
            if isinstance(like, Object | Foreign) and (head(like) == head(pattern) or isinstance(like, Foreign)):
                return list(zip(pattern.arguments, like.arguments, strict=False))
            return []
    return None


def _widens(given: str, wanted: str) -> bool:
    if given == wanted:
        return True
    if wanted not in WIDENING or given not in (*WIDENING, "char"):
        return False
    return WIDENING.index(wanted) > WIDENING.index("short" if given == "char" else given)


def _is_known(value: Foreign) -> bool:
    return value.name in JDK.types or _is_final(value)


def _is_final(value: Foreign) -> bool:
    known = JDK.types.get(value.name)
    return known.is_final if known else value.name in BOXES or value.name == java.ARRAY.name
