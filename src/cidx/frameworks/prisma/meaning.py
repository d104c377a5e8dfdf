"""The client has a delegate for each model. Its queries name the model's fields at any depth, and give the model."""

from __future__ import annotations

import posixpath
import re

from msgspec.structs import replace

from cidx.facts.expressions import Index, Member
from cidx.facts.files import File
from cidx.facts.model import Import, Link
from cidx.languages.prisma.meaning import types_named
from cidx.languages.typescript.meaning.containers import awaited_options
from cidx.languages.typescript.meaning.library import given, returned
from cidx.languages.typescript.meaning.values import ANYTHING, Constructing, argument, array_of, elsewhere, promise_of
from cidx.semantics.containers import items_of
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.referents import value_of_referent
from cidx.semantics.signatures import function_taking
from cidx.semantics.types import present
from cidx.semantics.values import (
    Access,
    CallSite,
    Foreign,
    Library,
    Meaning,
    Object,
    Referent,
    Symbol,
    Text,
    Unknown,
    Value,
    defined_by,
    union,
)

_PACKAGE = "@prisma/client"
_CLIENT = Foreign(f"{_PACKAGE}.PrismaClient")
_CLIENTS = (_CLIENT.name, f"{_PACKAGE}.Prisma.TransactionClient")
_DELEGATE, _METHOD, _QUERY = (f"{_PACKAGE}.{each}" for each in ("Delegate", "Method", "Query"))
_OUTPUT = re.compile(rb'\boutput\s*=\s*"([^"\n]+)"')
_GENERATED_TYPE = re.compile(
    r"(?=Unchecked|Where|Create|Update|Upsert|Delete|Select|Include|Omit|OrderBy|Find|Count|Aggregate|GroupBy|Get|Default)"
)
_OPERATION = re.compile(
    r"find(?:Many|First|Unique)\w*|(?:create|update|delete)(?:Many\w*)?|upsert|count|aggregate|groupBy"
)
_GIVE_MANY = ("findMany", "createManyAndReturn", "updateManyAndReturn")
_GIVE_A_SUMMARY = ("aggregate", "groupBy")
_GIVE_NO_MODEL = ("count", "createMany", "updateMany", "deleteMany")


def _module(db: Db, file: File, entry: Import) -> Value | None:
    """The client may be generated into a folder of the repository, which is then left out of it."""
    endings = db.store.shared(__name__, lambda: _outputs(db))
    return Library(_PACKAGE) if any(f"/{each}/" in f"/{entry.module}/" for each in endings) else None


def _outputs(db: Db) -> list[str]:
    schemas = (file for file in db.store.mentioning("generator") if file.language == "prisma")
    paths = (each.decode(errors="replace") for file in schemas for each in _OUTPUT.findall(db.store.text(file)))
    parts = ([part for part in posixpath.normpath(path).split("/") if part not in ("..", "src")] for path in paths)
    return ["/".join(each[-2:]) for each in parts if each]


def _model(db: Db, name: str) -> list[Symbol]:
    return types_named(db, name[:1].upper() + name[1:]) or types_named(db, name)


def _queried(db: Db, receiver: Value) -> Value | None:
    """The model that a part of a query is about. The generated types, such as `Prisma.UserWhereInput`, name theirs."""
    if not isinstance(receiver, Foreign) or not receiver.name.startswith(_PACKAGE):
        return None
    if receiver.name == _QUERY:
        return argument(receiver)
    name = receiver.name.removeprefix(f"{_PACKAGE}.Prisma.")
    ends = [found.start() for found in _GENERATED_TYPE.finditer(name)][::-1] if name != receiver.name else []
    models = next(filter(None, (_model(db, name[:end]) for end in ends)), None)
    return union(map(Object, models)) if models else None


def _member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    name = access.name
    if receiver == Library(_PACKAGE):
        return defined_by(types_named(db, name), "convention") or None
    if not isinstance(receiver, Foreign):
        return None
    if receiver.name in _CLIENTS and name in ("$transaction", "$extends"):
        return elsewhere(Foreign(_METHOD, (_CLIENT, Text(name))), receiver)
    if receiver.name in _CLIENTS:
        return (
            tuple(Referent(each, Foreign(_DELEGATE, (Object(each),)), "convention") for each in _model(db, name))
            or None
        )
    if receiver.name == _DELEGATE:
        return elsewhere(Foreign(_METHOD, (argument(receiver), Text(name))), Foreign(_DELEGATE))
    if model := _queried(db, receiver):
        fields = tuple(each for each in db.member(model, name) if each.symbol)
        if receiver.name.endswith("Payload"):
            return fields or None
        filled = (replace(each, value=_within(db, each), confidence="convention") for each in fields)
        return tuple(filled) or elsewhere(Foreign(_QUERY, (model,)), receiver)  # `where`, `some` and the like
    return None


def _within(db: Db, field: Referent) -> Value:
    """Under a relation, a query goes on with the other model."""
    held = value_of_referent(db, field)
    held = items_of(db, held) if isinstance(held, Foreign) else held
    return Foreign(_QUERY, (held,)) if isinstance(held, Object) else ANYTHING


def _element(db: Db, container: Value) -> Value | None:
    return container if _queried(db, container) else None


def _methods(db: Db, callee: Value, site: CallSite) -> list[tuple[Value, str]]:
    """On a client that has lost its type, `.user.findMany` still names a model and one of the client's methods."""
    if isinstance(callee, Unknown) and isinstance(site.callee, Member) and _OPERATION.fullmatch(site.callee.name):
        delegate = db.unshared(site.file, site.callee.of)
        models = _model(db, delegate.name) if isinstance(delegate, Member) else []
        return [(Object(each), site.callee.name) for each in models]
    found = (each.arguments for each in present(db, callee) if isinstance(each, Foreign) and each.name == _METHOD)
    return [(model, name.text) for model, name in found if isinstance(name, Text)]


def _call(db: Db, callee: Value, site: CallSite) -> Value | None:
    if callee == Constructing(Library(_CLIENT.name)):
        return _CLIENT
    results = [_result(db, model, name, site) for model, name in _methods(db, callee, site)]
    return union(results) if results else None


def _result(db: Db, model: Value, name: str, site: CallSite) -> Value:
    if name == "$extends":
        return _CLIENT
    if name == "$transaction":
        work = given(db, site)
        if isinstance(work, Foreign):
            return promise_of(replace(work, arguments=tuple(awaited_options(db, each) for each in work.arguments)))
        return promise_of(awaited_options(db, returned(db, work)))
    if name in _GIVE_A_SUMMARY:
        return promise_of(Foreign(_QUERY, (model,)))
    return promise_of(ANYTHING if name in _GIVE_NO_MODEL else array_of(model) if name in _GIVE_MANY else model)


def _expected(db: Db, callee: Value, site: CallSite, position: int) -> Value | None:
    found = [
        function_taking(site.file, _CLIENT, giving=ANYTHING) if model == _CLIENT else Foreign(_QUERY, (model,))
        for model, _ in _methods(db, callee, site)
    ]
    return union(found) if found else None


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    """`by` and `distinct` take fields as strings."""
    place = db.unshared(file, link.place)
    option = db.unshared(file, place.of) if isinstance(place, Index) else place
    if not isinstance(option, Member) or option.name not in ("by", "distinct"):
        return None
    models = filter(None, (_queried(db, each) for each in present(db, db.value(file, option.of))))
    return tuple(each for model in models for each in db.member(model, link.text) if each.symbol)


def _spellings(db: Db, symbol: Symbol) -> list[str] | None:
    is_model = symbol.file.language == "prisma" and symbol.definition.kind == "class"
    return [symbol.name[:1].lower() + symbol.name[1:]] if is_model else None


PLUGIN: Plugin[Db] = Plugin(
    name="prisma",
    packages=frozenset({_PACKAGE}),
    module=_module,
    member=_member,
    element=_element,
    call=_call,
    expected=_expected,
    link=_link,
    spellings=_spellings,
)
