"""What a call into a library gives, beyond what the catalog declares."""

from __future__ import annotations

from cidx.facts.expressions import Call, Member
from cidx.languages.java.meaning.members import JDK, supertypes
from cidx.semantics.db import Db
from cidx.semantics.opaque import OPAQUE, may_hold_ours
from cidx.semantics.types import apply
from cidx.semantics.values import UNKNOWN, Callable, CallSite, Foreign, Library, Overloaded, Value


def call(db: Db, callee: Value, site: CallSite) -> Value | None:
    return _result(db, callee.name, site) if isinstance(callee, Library) else _collected(db, site)


def _result(db: Db, name: str, site: CallSite) -> Value:
    if site.type_arguments and name[:1].isupper() and "." not in name:
        return Foreign(name, tuple(db.typed(site.file, each) for each in site.type_arguments))
    arguments = [db.value(site.file, each) for each in site.arguments]
    if known := JDK.types.get(name):  # `new ArrayList<>(items)`
        kinds = (each for value in arguments[:1] for each in supertypes(db, value) if isinstance(each, Foreign))
        copied = next((each.arguments for each in kinds if each.name in ("Collection", "Map")), ())
        return Foreign(name, copied if len(copied) == len(known.variables) else ())
    if name[:1].isupper() and "." not in name:
        return Foreign(name, (UNKNOWN,))
    return UNKNOWN if site.type_arguments or any(map(may_hold_ours, arguments)) else OPAQUE


def _collected(db: Db, site: CallSite) -> Value | None:
    """`collect(toList())` holds the stream's elements, though the collector alone cannot say what those are."""
    file, method = site.file, site.callee
    if not isinstance(method, Member) or method.name != "collect" or len(site.arguments) != 1:
        return None
    match db.value(file, method.of), db.unshared(file, site.arguments[0]):
        case Foreign("Stream", elements), Call(callee, arguments):
            makers = (each for each in db.signatures(db.value(file, callee)) if each.symbol is None)
            bound = tuple(each for maker in makers if isinstance(each := apply(db, maker, elements), Callable))
            match db.call(Overloaded(bound), CallSite(file, arguments)):
                case Foreign("Collector", (_, _, result)):
                    return result
    return None
