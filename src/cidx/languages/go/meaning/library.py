"""What a call into a library gives, when the library's source is not at hand."""

from __future__ import annotations

from cidx.languages.go import vocabulary as go
from cidx.languages.go.meaning import standard
from cidx.languages.go.meaning.expressions import element, ranged
from cidx.languages.go.meaning.modules import is_standard
from cidx.languages.go.meaning.structs import is_built_in
from cidx.semantics.db import Db
from cidx.semantics.inference import type_arguments
from cidx.semantics.opaque import OPAQUE, may_hold_ours, part_of
from cidx.semantics.values import UNKNOWN, CallSite, Foreign, Library, Object, Type, Value, nth


def call(db: Db, callee: Value, site: CallSite) -> Value | None:
    match callee:
        case Type(instance=Foreign(name, explicit)) if explicit and not is_built_in(callee.instance):
            return _result(db, name, site, explicit)
        case Library():
            return _result(db, callee.name, site, type_arguments(db, site))
        case Foreign():
            return part_of(callee)
    return None


def call_method(db: Db, receiver: Foreign, name: str, site: CallSite) -> Value:
    """A method has no type parameters of its own, so only its receiver can make it return a type of ours."""
    return nth(receiver.arguments, 0) if name in standard.GETTERS.get(receiver.name, ()) else part_of(receiver)


def _result(db: Db, name: str, site: CallSite, explicit: tuple[Value, ...]) -> Value:
    """Even a function that is not generic may hand a value back behind an interface: `sort.Reverse(carts)`."""
    if name in standard.SEQUENCES:  # a conversion
        return Foreign(name, explicit)
    given = (db.value(site.file, each) for each in site.arguments if each is not None)
    is_known = "." not in name.rpartition("/")[2] or is_standard(name.rpartition("/")[0] or name.partition(".")[0])
    is_generic = explicit or name.startswith(standard.GENERIC_PACKAGES) or name in standard.RETURN_ARGUMENT
    if is_known and not is_generic:
        return UNKNOWN if "." in name and any(map(_holds_ours, given)) else OPAQUE
    arguments = list(given)
    first = nth(arguments, 0)
    if name == "errors.AsType":
        return nth(explicit, 0)
    if name in standard.RETURN_ARGUMENT:
        return first
    if name in standard.RETURN_ELEMENT:
        return element(db, first)
    if name in standard.COLLECT:
        return Foreign(go.SLICE.name, (ranged(db, first, 0),))
    if name in standard.RETURN_SEQUENCE_OF_KEYS or name in standard.RETURN_SEQUENCE_OF_VALUES:
        return Foreign("iter.Seq", (ranged(db, first, int(name in standard.RETURN_SEQUENCE_OF_VALUES)),))
    return UNKNOWN if any(map(may_hold_ours, (*arguments, *explicit))) else OPAQUE


def _holds_ours(value: Value) -> bool:
    return isinstance(value, Object) or (isinstance(value, Foreign) and any(map(_holds_ours, value.arguments)))
