"""A generated method has no line of its own, so a call of it is a use of its field."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import Space
from cidx.facts.model import Flag
from cidx.frameworks import serving
from cidx.frameworks.inflection import plural, singular
from cidx.frameworks.spelt import Annotation, annotations_of
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.referents import value_of_referent
from cidx.semantics.signatures import function_taking
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    Foreign,
    Meaning,
    Object,
    Referent,
    Symbol,
    Type,
    Value,
    meaning_of,
)

_ACCESSOR = re.compile(r"(get|is|set|with)(?![a-z])(\w+)")
_GENERATED_BY = {"get": ("Getter", "Data", "Value"), "set": ("Setter", "Data"), "with": ("With", "Wither")}
_BUILDERS = ("Builder", "SuperBuilder")


class Builder(Value, frozen=True):
    built: Object


def _marks(db: Db, symbol: Symbol | None) -> dict[str, Annotation]:
    is_marked = symbol is not None and serving.imports(db, symbol.file, ("lombok",))
    return {each.name: each for each in annotations_of(db, symbol)} if symbol and is_marked else {}


def _says(mark: Annotation | None, option: str) -> bool:
    given = mark.given(option) if mark else None
    return given is not None and given.text == "true"


def _accessors(db: Db, field: Symbol) -> dict[str, str]:
    """The name of each that is generated, and whether it is to `get`, to `set` or to copy `with`."""
    own = _marks(db, field)
    marks = own if field.definition.flags & Flag.STATIC else _marks(db, db.parent(field)) | own
    if not marks or field.definition.kind not in ("field", "constant"):
        return {}
    name, is_flag = field.name, db.value_of(field) == Foreign("boolean")
    stem = name[2:] if is_flag and re.match(r"is[A-Z]", name) else name[:1].upper() + name[1:]
    found: dict[str, str] = {}
    for role, makers in _GENERATED_BY.items():
        mark = next((marks[each] for each in makers if each in marks), None)
        if mark is None or any(each.text.endswith("NONE") for each in mark.arguments):
            continue
        if role != "with" and _says(marks.get("Accessors"), "fluent"):
            found[name] = "fluent"
        elif role != "set" or not field.definition.flags & Flag.FINAL:
            found[("is" if is_flag and role == "get" else role) + stem] = role
    return found


def _fields_behind(db: Db, receiver: Object, name: str) -> Iterator[Referent]:
    found = _ACCESSOR.fullmatch(name)
    names = (found[2][0].lower() + found[2][1:], found[2], f"is{found[2]}", name) if found else (name,)
    for holder in (each for each in ancestry(db, receiver) if isinstance(each, Object)):
        fields = (each for spelt in dict.fromkeys(names) for each in db.own_members(holder.symbol, spelt))
        yield from (Referent(each, None, "typed", receiver, holder) for each in fields)


def _method(field: Referent, *taken: Value, giving: Value) -> Meaning:
    assert field.symbol is not None
    return (
        Referent(field.symbol, function_taking(field.symbol.file, *taken, giving=giving), "convention", field.receiver),
    )


def _generated(db: Db, receiver: Object, name: str) -> Meaning:
    for field in _fields_behind(db, receiver, name):
        if field.symbol and (role := _accessors(db, field.symbol).get(name)):
            held = value_of_referent(db, field)
            reads = _method(field, giving=held) if role in ("get", "fluent") else ()
            return reads + (_method(field, held, giving=receiver) if role != "get" else ())
    return ()


def _builder_mark(db: Db, kind: Symbol) -> Annotation | None:
    """It may be on a constructor."""
    marked = (_marks(db, each) for each in (kind, *db.children(kind.file, kind.index, kind.name)))
    return next((marks[name] for marks in marked for name in _BUILDERS if name in marks), None)


def _option(mark: Annotation | None, option: str, default: str) -> str:
    given = mark.given(option) if mark else None
    return given.text.strip('"') if given else default


def _of_builder(db: Db, builder: Builder, name: str) -> Meaning:
    built = builder.built
    mark = _builder_mark(db, built.symbol)
    if name == _option(mark, "buildMethodName", "build"):
        return meaning_of(function_taking(built.symbol.file, giving=built))
    bare = name.removeprefix(_option(mark, "setterPrefix", "")).removeprefix("clear")
    bare = bare[:1].lower() + bare[1:]
    for spelt in dict.fromkeys((name, bare, plural(bare))):
        for field in _fields_behind(db, built, spelt):
            is_field = field.symbol and field.symbol.name == spelt and field.symbol.definition.kind == "field"
            if is_field and (spelt in (name, bare) or "Singular" in _marks(db, field.symbol)):
                return _method(
                    field, *([] if name.startswith("clear") and name != spelt else [UNKNOWN]), giving=builder
                )
    return UNSURE


def _member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    """A method that is written out takes the place of the generated one."""
    if isinstance(receiver, Builder):
        return _of_builder(db, receiver, access.name)
    if not isinstance(receiver, Object) or access.space == Space.VALUE or not serving.is_used(db, "java", ("lombok",)):
        return None
    kind, name = receiver.symbol, access.name
    written = [each for each in found if each.symbol]
    methods = [each.symbol for each in written if each.symbol and each.symbol.definition.kind == "method"]
    if any(not each.definition.flags & Flag.ABSTRACT for each in methods):
        return None
    if generated := _generated(db, receiver, name):
        return (*generated, *(each for each in written if each.symbol not in methods))
    if not written and (mark := _builder_mark(db, kind)):
        if name in (_option(mark, "builderMethodName", "builder"), "toBuilder"):
            return meaning_of(function_taking(kind.file, giving=Builder(receiver)))
        if name == _option(mark, "builderClassName", f"{kind.name}Builder"):
            return meaning_of(Type(Builder(receiver)))
    return None


def _spellings(db: Db, symbol: Symbol) -> list[str] | None:
    if symbol.definition.kind not in ("field", "constant") or not serving.imports(db, symbol.file, ("lombok",)):
        return None
    name, holder = symbol.name, db.parent(symbol)
    capital, prefix = (
        name[:1].upper() + name[1:],
        _option(_builder_mark(db, holder) if holder else None, "setterPrefix", ""),
    )
    one_by_one = (singular(name), f"clear{capital}") if "Singular" in _marks(db, symbol) else ()
    built = [prefix + capital if prefix else name] if holder and _builder_mark(db, holder) else []
    return [*_accessors(db, symbol), *one_by_one, *built]


PLUGIN: Plugin[Db] = Plugin(name="lombok", member=_member, spellings=_spellings)
