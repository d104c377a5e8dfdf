"""What Ruby's own methods do with our objects: `Enumerable`, `tap`, and the symbols that name methods."""

from __future__ import annotations

from cidx.facts.expressions import Literal, Member, Name
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.languages.ruby.meaning.selves import receiver_of
from cidx.semantics.containers import items_of
from cidx.semantics.db import Db
from cidx.semantics.flowing import or_unknown
from cidx.semantics.signatures import function_taking, result_of
from cidx.semantics.sites import argument_of
from cidx.semantics.types import present
from cidx.semantics.values import UNKNOWN, CallSite, Foreign, Meaning, Type, Value, nth, union, with_confidence

ARRAY = "Array"
ENVIRONMENT = Foreign("ENV")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TAKING_ONE = _words("detect fetch find first last max max_by min min_by pop sample shift")
_KEEPING = _words(
    """compact drop drop_while each each_with_index filter find_all reject reverse reverse_each select shuffle sort
    sort_by sort_by! take take_while to_a to_set uniq"""
)
_MAPPING = _words("collect filter_map map")
_VISITING = (
    _TAKING_ONE
    | _KEEPING
    | _MAPPING
    | _words("all? any? count each_with_object flat_map group_by map! none? one? partition reject! select! sum to_h")
)
_PASSING_ITSELF = _words("tap then yield_self")
_GIVING_ITSELF = _words("clone dup freeze itself tap")
_SENDING = _words("__send__ method public_method public_send respond_to? send try try!")
_DECLARING = _words("alias_method instance_method module_function private protected public remove_method undef_method")
_DECLARING_STATIC = _words("private_class_method public_class_method")


def element(db: Db, container: Value) -> Value | None:
    """An array may have gained others since it was made."""
    if isinstance(container, Foreign) and container.name == ARRAY:
        return or_unknown(union(container.arguments))
    return None


def index(db: Db, container: Value, key: Value) -> Value | None:
    if isinstance(container, Foreign) and container.name == "Hash":
        return or_unknown(nth(container.arguments, 1))
    return None


def result(db: Db, site: CallSite) -> Value:
    """Of a method that no definition here accounts for."""
    method = site.callee
    if not isinstance(method, Member) or not (method.name in _VISITING or method.name in _GIVING_ITSELF):
        return UNKNOWN
    receiver = db.value(site.file, method.of)
    if method.name in _GIVING_ITSELF:
        return receiver
    if method.name in _MAPPING and site.arguments:
        blocks = db.signatures(db.value(site.file, site.arguments[-1]))
        return Foreign(ARRAY, (union(result_of(db, each) for each in blocks),))
    item = items_of(db, receiver)
    if item != UNKNOWN and method.name in _KEEPING:
        return Foreign(ARRAY, (item,))
    return item if method.name in _TAKING_ONE else UNKNOWN


def expected(db: Db, callee: Value, site: CallSite, position: int) -> Value | None:
    method = site.callee
    if not isinstance(method, Member) or position != len(site.arguments) - 1:
        return None
    if method.name in _PASSING_ITSELF:
        return function_taking(site.file, db.value(site.file, method.of))
    item = items_of(db, db.value(site.file, method.of)) if method.name in _VISITING else UNKNOWN
    return None if item == UNKNOWN else function_taking(site.file, item)


def named_method(db: Db, file: File, link: Link) -> Meaning | None:
    """`cart.send(:total)`, `private :total`."""
    found = argument_of(db, file, link)
    callee = found.call.callee if found and not found.keyword and not found.keys else None
    if found is None or not isinstance(callee, Name | Member):
        return None
    if callee.name not in _DECLARING | _DECLARING_STATIC and (callee.name not in _SENDING or found.position):
        return None
    receiver = receiver_of(db, file, callee)
    if callee.name in _DECLARING:
        receiver = union(each.instance for each in present(db, receiver) if isinstance(each, Type))
    if callee.name == "alias_method" and found.call.arguments[0] == Literal(link.text):
        return None
    return with_confidence(db.member(receiver, link.text), "convention")
