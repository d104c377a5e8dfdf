"""Values of the standard library's types, and what passes through them."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.expressions import Space, Special
from cidx.facts.files import File
from cidx.languages.rust.vocabulary import FIELD, RANGE, TUPLE
from cidx.semantics import containers
from cidx.semantics.catalog import Catalog
from cidx.semantics.db import Db
from cidx.semantics.generics import substitute
from cidx.semantics.signatures import function_taking
from cidx.semantics.values import (
    UNKNOWN,
    Access,
    Bindings,
    Foreign,
    Intersection,
    Library,
    Meaning,
    Referent,
    Type,
    Unknown,
    Value,
    Variable,
    nth,
    options_of,
    union,
)

STD = Catalog("rust", __package__, "std.txt")
STANDARD_CRATES = frozenset({"std", "core", "alloc"})
NUMBERS = frozenset(
    {"number", "f32", "f64", *(sign + size for sign in "iu" for size in ("8", "16", "32", "64", "128", "size"))}
)

_IMITATED = ("Result", "HashMap", "HashSet", "OnceCell", "Lazy")
_EMPTY = (Library("None"), Foreign("null"))
_ITERATORS = ("Iter", "IterMut", "IntoIter", "Drain")
_PROJECTIONS = ("Item", "Target", "At")
_MOST_DEREFS = 6


class Collected(Unknown, frozen=True):
    """What `collect` gives, until its place says which container that is."""

    item: Value

    def substituted(self, bindings: Bindings) -> Value:
        return Collected(substitute(self.item, bindings))


class _Projection(Unknown, frozen=True):
    """A type in the table that follows from others, once those are known."""

    name: str
    of: tuple[Value, ...]

    def substituted(self, bindings: Bindings) -> Value:
        return _Projection(self.name, tuple(substitute(each, bindings) for each in self.of))


def bare_name(dotted: str) -> str:
    """Of the standard library's, by whichever path it was reached. Other crates have their own of some."""
    last = dotted.rpartition(".")[2]
    return last if dotted.partition(".")[0] in STANDARD_CRATES or last in _IMITATED else dotted


def instance_of(db: Db, kind: Value) -> Value | None:
    return Foreign(bare_name(kind.name)) if isinstance(kind, Library) else None


def apply(db: Db, generic: Value, arguments: tuple[Value, ...]) -> Value | None:
    match generic:
        case Library(name=name) if bare_name(name) in _ITERATORS and len(arguments) == 2:  # those of a map
            return Type(Foreign("Iterator", (Foreign(TUPLE.name, arguments),)))
        case Library(name=name) if bare_name(name) in STD.types or name.rpartition(".")[2][:1].isupper():
            return Type(Foreign(bare_name(name), arguments))
        case Library():  # a function, whose result is not known
            return generic
        case Type(instance=Foreign(name="Fn")):
            return function_taking(STD.file, *arguments[:-1], giving=arguments[-1])
        case Type(instance=Foreign(name="Collected")):
            return Type(Collected(arguments[0]))
        case Type(instance=Foreign(name=name)) if name in _PROJECTIONS:
            return Type(_Projection(name, arguments))
    return None


def settled(db: Db, value: Value) -> Value:
    """With its projections worked out."""
    match value:
        case Foreign(arguments=arguments) if arguments:
            return Foreign(value.name, tuple(settled(db, each) for each in arguments))
        case _Projection(name="Item"):
            return element(db, value.of[0])
        case _Projection(name="Target"):
            return target_of(db, value.of[0]) or UNKNOWN
        case _Projection(of=(item, key)):
            is_range = isinstance(key, Foreign) and key.name.startswith(RANGE.name)
            return Foreign("slice", (item,)) if is_range else item
    return value


def _traits(db: Db, value: Value) -> Iterator[Foreign]:
    """The value as each of the library's types and traits that it is."""
    if isinstance(value, Variable):
        value = value.bound
    for part in value.parts if isinstance(value, Intersection) else (value,):
        yield from (each for each in STD.supertypes(db, part) if isinstance(each, Foreign))


def _associated(db: Db, value: Value, trait: str) -> list[Value]:
    """The last type that each implementation of a trait has, for the value or else for what it points to."""
    for _ in range(_MOST_DEREFS):
        if found := [each for each in _traits(db, value) if each.name == trait]:
            return [settled(db, each.arguments[-1]) if each.arguments else UNKNOWN for each in found]
        if trait == "Deref" or (inner := target_of(db, value)) is None:
            break
        value = inner
    return []


def target_of(db: Db, value: Value) -> Value | None:
    return next(iter(_associated(db, value, "Deref")), None)


def element(db: Db, value: Value) -> Value:
    return union(item for each in options_of(value) for item in _associated(db, each, "IntoIterator"))


def index(db: Db, value: Value, key: Value) -> Value:
    if isinstance(key, Foreign) and key.name.startswith(RANGE.name) and isinstance(value, Foreign):
        return value
    return union(_associated(db, value, "Index"))


def awaited(db: Db, value: Value) -> Value:
    return union(_associated(db, value, "Future"))


def argument_of(value: Value, *names: str, position: int = 0) -> Value:
    """A type argument, if the value is of one of these types."""
    found = (each for each in options_of(value) if each not in _EMPTY)
    return union(
        nth(each.arguments, position) if isinstance(each, Foreign) and each.name in names else UNKNOWN for each in found
    )


def members(db: Db, receiver: Value, access: Access) -> Meaning:
    """Those of the receiver's own type, or of a library's trait that it implements."""
    for holder in _traits(db, receiver):
        holder = Foreign(holder.name, tuple(settled(db, each) for each in holder.arguments))
        if found := _declared(db, receiver, holder, access):
            return found
    return ()


def common_members(db: Db, receiver: Value, access: Access) -> Meaning:
    """Those of the traits that nearly every type has, most often by `derive`."""
    return _declared(db, receiver, Foreign("Any", (receiver,)), access)


def _declared(db: Db, receiver: Value, holder: Foreign, access: Access) -> Meaning:
    if access.space == FIELD:
        found = [held] if (held := STD.property(db, holder, access.name)) else []
    else:
        found = [] if access.space == Space.TYPE else [*STD.methods(holder, access.name)]
    name = "std" if holder.name == "Any" else holder.name
    return tuple(Referent(value=each, receiver=receiver, declared_by=name) for each in found)


def like_parts(db: Db, pattern: Value, given: Value) -> list[tuple[Value, Value]] | None:
    """What is wanted may be a trait of what is given, or what that points to."""
    if not isinstance(pattern, Foreign) or not pattern.arguments:
        return None
    alike = next((each for each in _traits(db, given) if each.name == pattern.name), None)
    if alike is not None:
        return [(part, settled(db, each)) for part, each in zip(pattern.arguments, alike.arguments, strict=False)]
    inner = target_of(db, given)
    return [(pattern, inner)] if inner else []


def tried(db: Db, file: File, expr: Special) -> Value:
    return argument_of(db.value(file, expr.operands[0]), "Option", "Result")


def dereferenced(db: Db, file: File, expr: Special) -> Value:
    """References leave no trace, so `*x` may only undo one. Past a plain pointer, that changes no member."""
    value = db.value(file, expr.operands[0])
    is_past = len(expr.operands) > 1 or (isinstance(value, Foreign) and value.name in ("Box", "Rc", "Arc"))
    return (target_of(db, value) if is_past else None) or value


def computed(db: Db, file: File, expr: Special) -> Value:
    """Operators keep the type of a number, and may do anything to other types."""
    values = (db.value(file, each) for each in expr.operands)
    first, *others = (isinstance(each, Foreign) and each.name in NUMBERS and each for each in values)
    return first if first and all(others) else UNKNOWN


def filled(db: Db, file: File, expr: Special) -> Value:
    return fill(db, *(db.value(file, each) for each in expr.operands))


def fill(db: Db, written: Value, value: Value) -> Value:
    """A type with `_` in it, completed from the value that has it."""
    if isinstance(value, Collected) and isinstance(written, Foreign):
        if written.name in ("Option", "Result"):
            inner = Collected(argument_of(value.item, written.name))
            return Foreign(written.name, (fill(db, nth(written.arguments, 0), inner), *written.arguments[1:]))
        if written.name not in STD.types:
            return written
        is_map = written.name.endswith("Map")
        parts = [containers.unpack(db, value.item, at) for at in (0, 1)] if is_map else [value.item]
        value = Foreign(written.name, tuple(parts))
    if isinstance(written, Foreign) and isinstance(value, Foreign) and written.name == value.name:
        arguments = (fill(db, each, nth(value.arguments, at)) for at, each in enumerate(written.arguments))
        return Foreign(written.name, tuple(arguments))
    return value if written == UNKNOWN else written


def payload(db: Db, variant: str, value: Value) -> Value:
    """What a pattern such as `Some(x)` takes apart."""
    owner, position = VARIANTS.get(variant, ("", 0))
    return Foreign(TUPLE.name, (argument_of(value, owner, position=position),))


VARIANTS = {
    "Some": ("Option", 0),
    "Ok": ("Result", 0),
    "Err": ("Result", 1),
    "Ready": ("Poll", 0),
    "Borrowed": ("Cow", 0),
    "Owned": ("Cow", 0),
}
