"""How values pass through the standard library, and what any other library may hand back."""

from __future__ import annotations

from typing import Final

from cidx.facts.files import File
from cidx.languages.typescript.meaning import platform
from cidx.languages.typescript.meaning.containers import awaited_options
from cidx.languages.typescript.meaning.operators import keys
from cidx.languages.typescript.meaning.platform import PLAIN
from cidx.languages.typescript.meaning.values import (
    ANYTHING,
    NUMBER,
    PRIMITIVES,
    STRING,
    argument,
    array_of,
    promise_of,
)
from cidx.languages.typescript.vocabulary import DEFAULT_EXPORT, Form
from cidx.semantics.ancestry import as_foreign
from cidx.semantics.containers import element, index, items_of, unpack
from cidx.semantics.db import Db
from cidx.semantics.inference import type_arguments
from cidx.semantics.opaque import may_hold_ours
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.signatures import function_taking, result_of
from cidx.semantics.types import present
from cidx.semantics.values import UNKNOWN, CallSite, Foreign, Intersection, Library, Value, union

# The file of a library's signature, which names nothing that is read in one.
UNWRITTEN: Final = File(-1, "", "typescript", "source", 0, 0, 0, b"", "")


def given(db: Db, site: CallSite, position: int = 0) -> Value:
    return db.value(site.file, site.arguments[position]) if position < len(site.arguments) else UNKNOWN


def stated(db: Db, site: CallSite, otherwise: Value) -> Value:
    """The type argument of a call, if it has one."""
    return type_arguments(db, site)[0] if site.type_arguments else otherwise


def returned(db: Db, function: Value) -> Value:
    return union(result_of(db, each) for each in db.signatures(function))


def lazily_loaded(db: Db, site: CallSite) -> Value:
    """The default export of what a call's first argument loads."""
    return value_of_meaning(db, db.member(awaited_options(db, returned(db, given(db, site))), DEFAULT_EXPORT))


def new(db: Db, constructor: Library, site: CallSite) -> Value:
    name = constructor.name
    if name == "Proxy":
        return stated(db, site, given(db, site))
    if name == "Function":
        return ANYTHING
    if site.type_arguments or not site.arguments:
        return Foreign(name, type_arguments(db, site))
    if name == "Set":
        return Foreign(name, (items_of(db, given(db, site)),))
    if name == "Map":
        pairs = present(db, items_of(db, given(db, site)))
        return Foreign(name, tuple(union(unpack(db, each, at) for each in pairs) for at in (0, 1)))
    return Foreign(name) if platform.is_platform(name) or not _is_handed_ours(db, site) else ANYTHING


def _is_handed_ours(db: Db, site: CallSite) -> bool:
    return any(may_hold_ours(given(db, site, at)) for at in range(len(site.arguments)))


def call(db: Db, callee: Library, site: CallSite) -> Value:
    name = callee.name
    if name in platform.FUNCTION_RESULTS:
        return platform.FUNCTION_RESULTS[name]
    if (result := _call_standard(db, name, site)) is not None:
        return result
    if site.type_arguments:
        return UNKNOWN
    return PLAIN if _keeps_to_itself(db, name, site) else ANYTHING


def _keeps_to_itself(db: Db, name: str, site: CallSite) -> bool:
    """Whether a library's function surely gives a library's value. In typed code it has ours only from us."""
    root, last = name.partition(".")[0], name.rpartition(".")[2]
    if last in platform.ASSERTIONS or root in platform.ASSERTIONS:
        return True
    if root in platform.SELF_CONTAINED:
        return last != "json"
    if last.startswith(platform.UNTYPED_RESULTS):
        return False
    return site.file.language != "javascript" and not _is_handed_ours(db, site)


def _call_standard(db: Db, name: str, site: CallSite) -> Value | None:
    match name:
        case "Object.freeze" | "Object.seal" | "structuredClone":
            return stated(db, site, given(db, site))
        case "Object.assign":
            return Intersection(tuple(given(db, site, at) for at in range(len(site.arguments))))
        case "Object.values" | "Object.entries":
            held = union(index(db, each, union(keys(db, each))) for each in present(db, given(db, site)))
            return array_of(held if name == "Object.values" else Foreign("tuple", (STRING, held)))
        case "Array.from":
            mapped = len(site.arguments) > 1
            return array_of(returned(db, given(db, site, 1)) if mapped else items_of(db, given(db, site)))
        case "Promise.resolve":
            return promise_of(awaited_options(db, given(db, site)))
        case "Promise.race" | "Promise.any":
            return promise_of(awaited_options(db, items_of(db, given(db, site))))
        case "Promise.all":
            match given(db, site):
                case Foreign(name="tuple", arguments=parts):
                    return promise_of(Foreign("tuple", tuple(awaited_options(db, each) for each in parts)))
            return promise_of(array_of(awaited_options(db, items_of(db, given(db, site)))))
    return None


def expected(db: Db, callee: Library, site: CallSite, position: int) -> Value:
    name = callee.name
    if name == "Array.from" and position == 1:
        return function_taking(site.file, items_of(db, given(db, site)), NUMBER)
    if name in ("ReadableStream", "TransformStream", "WritableStream"):
        handler = function_taking(site.file, *((PLAIN,) if name == "ReadableStream" else (ANYTHING, PLAIN)))
        return Foreign("Record", (STRING, handler))
    if name == "Promise":
        return function_taking(site.file, function_taking(site.file, stated(db, site, ANYTHING)), ANYTHING)
    if name == "Object.freeze":
        return stated(db, site, ANYTHING)
    return UNKNOWN if site.type_arguments else ANYTHING


def call_method(db: Db, receiver: Foreign, name: str, site: CallSite) -> Value | None:
    if receiver.name == "Record":  # its members are values of ours
        return None
    if receiver.name == STRING.name:
        return platform.STRING_RESULTS.get(name) or platform.METHOD_RESULTS.get(name, STRING)
    if name in platform.METHOD_RESULTS:
        return platform.METHOD_RESULTS[name]
    if receiver.name in platform.PROMISES:
        result = awaited_options(db, returned(db, given(db, site))) if name == "then" else argument(receiver)
        return promise_of(result)
    if receiver.name in platform.MAPPINGS:
        return _call_on_map(db, receiver, name)
    if receiver.name in platform.SEQUENCES or receiver.name in platform.TUPLES:
        return _call_on_sequence(db, receiver, name, site)
    if receiver.name in PRIMITIVES:
        return PLAIN
    return UNKNOWN if receiver.arguments else None


def _call_on_map(db: Db, receiver: Foreign, name: str) -> Value:
    if name in ("keys", "values", "entries"):
        return array_of(element(db, receiver) if name == "entries" else argument(receiver, name == "values"))
    return argument(receiver, 1) if name == "get" else receiver


def _call_on_sequence(db: Db, receiver: Foreign, name: str, site: CallSite) -> Value:
    item = element(db, receiver)
    if name in platform.GIVE_AN_ELEMENT:
        return item
    if name in platform.GIVE_THE_SAME:
        proved = proved_by(db, given(db, site)) if name == "filter" else None
        return array_of(proved or item)
    if name in platform.REDUCERS:
        return stated(db, site, given(db, site, 1) if len(site.arguments) > 1 else item)
    if name == "entries":
        return array_of(Foreign("tuple", (NUMBER, item)))
    if name in ("map", "flatMap"):
        item = stated(db, site, returned(db, given(db, site)))
    if name in ("flat", "flatMap"):
        nested = platform.SEQUENCES | platform.TUPLES
        item = union(element(db, each) if as_foreign(db, each, nested) else each for each in present(db, item))
    return array_of(item) if name in ("map", "flat", "flatMap") else UNKNOWN


def proved_by(db: Db, guard: Value) -> Value | None:
    """The `T` of a function that returns `x is T`."""
    if guard == Library("Array.isArray"):
        return array_of(ANYTHING)
    result = returned(db, guard)
    return argument(result) if isinstance(result, Foreign) and result.name == Form.PREDICATE else None


def expected_by_method(db: Db, receiver: Foreign, name: str, site: CallSite, position: int) -> Value | None:
    if receiver.name == "Record":
        return None
    if receiver.name in platform.PROMISES:
        return (
            function_taking(site.file, awaited_options(db, receiver)) if (name, position) == ("then", 0) else ANYTHING
        )
    if receiver.name in platform.MAPPINGS:
        if name == "forEach":
            return function_taking(site.file, argument(receiver, 1), argument(receiver))
        return argument(receiver, position)
    if receiver.name == STRING.name:
        return function_taking(site.file, STRING, STRING, STRING)
    if receiver.name not in platform.SEQUENCES and receiver.name not in platform.TUPLES:
        return UNKNOWN if receiver.arguments else ANYTHING
    item = element(db, receiver)
    if name in platform.VISIT_ELEMENTS:
        return function_taking(site.file, item, NUMBER, receiver)
    if name in platform.REDUCERS:
        total = _call_on_sequence(db, receiver, name, site)
        return stated(db, site, ANYTHING) if position else function_taking(site.file, total, item, NUMBER)
    if name in ("sort", "toSorted"):
        return function_taking(site.file, item, item)
    return item if name in platform.TAKE_ELEMENTS else union((item, receiver))
