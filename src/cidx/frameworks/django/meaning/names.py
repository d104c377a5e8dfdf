"""Which values are Django's, and what a class says of itself in its attributes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeVar

from cidx.facts.expressions import Call, Collection, Defined, Either, Expr, Imported, Literal, Member, Name
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.modules import dotted_name
from cidx.semantics.qualified import named, qualified_name
from cidx.semantics.types import instance_of, present
from cidx.semantics.values import UNKNOWN, Foreign, Library, Object, Symbol, Type, Value

T = TypeVar("T")

PACKAGES = frozenset({"django", "rest_framework", "rest_framework_nested", "django_filters"})

# Each matches a class where it is defined, and wherever it is passed on.
REQUEST = re.compile(
    r"django\.http\.(?:request\.)?HttpRequest|django\.core\.handlers\.\w+\.\w+Request|rest_framework\.request\.Request"
)
VIEW = re.compile(r"(?:django|rest_framework|django_filters)\.(?:\w+\.)*(?:views|viewsets|generics|mixins)\..*")
FORM = re.compile(r"django\.(?:\w+\.)*forms\.(?:\w+\.)*\w*Form(?:Set)?")
SERIALIZER = re.compile(r"rest_framework\.serializers\.\w*Serializer")
ADMIN = re.compile(r"django\.contrib\.(?:\w+\.)*admin\.(?:\w+\.)*\w*(?:Admin|Inline)")
FILTER_SET = re.compile(r"django_filters\.(?:\w+\.)*\w*FilterSet")
MODEL = re.compile(
    r"django\.(?:contrib\.gis\.)?db\.models\.(?:base\.)?Model"
    r"|django\.contrib\.\w+\.(?:models|base_user|base_session)\.(?!Anonymous)\w+(?<!Manager)"
)
_EXTENDED = {
    "Admin": "django.contrib.admin.ModelAdmin",
    "Inline": "django.contrib.admin.TabularInline",
    "ModelForm": "django.forms.ModelForm",
    "ModelSerializer": "rest_framework.serializers.ModelSerializer",
    "ViewSet": "rest_framework.viewsets.ViewSet",
    "FilterSet": "django_filters.FilterSet",
}


def library_name(db: Db, value: Value) -> str:
    """The dotted name of a function, a class or a value's class, if it is the framework's."""
    symbol = getattr(value.instance if isinstance(value, Type) else value, "symbol", None)
    if isinstance(symbol, Symbol):
        module = _module_name(db, symbol.file)
        return module and f"{module}.{db.qualified(symbol)}"
    return _if_its(qualified_name(db, value))


def _module_name(db: Db, file: File) -> str:
    """Finding it takes a look at each folder above, and it is asked for with nearly every class."""
    if not any(each in file.path for each in PACKAGES):
        return ""
    known = db.store.shared("django modules", dict[File, str])
    if file not in known:
        known[file] = _if_its(dotted_name(db, file))
    return known[file]


def _if_its(name: str) -> str:
    return name if name.partition(".")[0] in PACKAGES else ""


def called(db: Db, file: File, call: Call) -> str:
    """The last name of the framework's function or class that a call runs."""
    callee = db.value(file, call.callee)
    return "" if isinstance(callee, Object | Foreign) else library_name(db, callee).rpartition(".")[2]


def written_name(db: Db, file: File, expr: Expr | None) -> str:
    """The last name of an expression, which turns most calls away before anything is resolved."""
    expr = db.unshared(file, expr)
    if isinstance(expr, Imported):
        return db.interface(file).imports[expr.index].name
    if isinstance(expr, Defined):
        return db.symbol(file, expr.index).name
    return expr.name if isinstance(expr, Name | Member) else ""


def library_names(db: Db, value: Value) -> tuple[str, ...]:
    """The framework's classes among those of a value, or among a class and its ancestors."""
    value = value.instance if isinstance(value, Type) else value
    if isinstance(value, Object):
        return db.memo.get(("django ancestors", value.symbol), (), _library_names, db, Object(value.symbol))
    return _library_names(db, value) if isinstance(value, Foreign | Library) else ()


def _library_names(db: Db, value: Value) -> tuple[str, ...]:
    return tuple(filter(None, (library_name(db, each) or _extended(each) for each in ancestry(db, value))))


def _extended(base: Value) -> str:
    """The framework's class that one from an unread library is named after, as `GuardedModelAdmin` is."""
    name = base.name if isinstance(base, Foreign) else ""
    return next((known for ending, known in _EXTENDED.items() if name.endswith(ending)), "")


def is_a(db: Db, value: Value, *kinds: re.Pattern[str]) -> bool:
    found = library_names(db, value)
    return bool(found) and _matches(found, kinds)


@lru_cache(maxsize=4096)
def _matches(found: tuple[str, ...], kinds: tuple[re.Pattern[str], ...]) -> bool:
    return any(kind.fullmatch(name) for name in found for kind in kinds)


def is_ours(db: Db, symbol: Symbol) -> bool:
    """Whether the application defines it, and not the framework."""
    return not symbol.file.store and not library_name(db, Object(symbol))


def instance(db: Db, file: File, dotted: str) -> Value:
    """A value of one of the framework's classes, whether or not its source is at hand."""
    return db.memo.get(("django class", file, dotted), UNKNOWN, _instance, db, file, dotted)


def _instance(db: Db, file: File, dotted: str) -> Value:
    found = instance_of(db, named(db, file, dotted))
    return found if isinstance(found, Object) else Foreign(dotted)


def imports_it(db: Db, file: File) -> bool:
    return any(each.module.partition(".")[0] in PACKAGES for each in db.interface(file).imports)


def is_used(db: Db) -> bool:
    return db.store.shared("has django", lambda: any(imports_it(db, each) for each in python_files(db, "django")))


def python_files(db: Db, *words: str) -> list[File]:
    """The modules that may hold any of these words."""
    found = dict.fromkeys(file for word in words for file in db.store.mentioning(word))
    return [file for file in found if file.language == "python" and not file.problem]


def nearest(file: File, found: Iterable[tuple[File, T]]) -> list[T]:
    """Of namesakes in several projects or test applications, those that share the most folders with a file."""
    folders = file.path.split("/")[:-1]

    def shared(other: File) -> tuple[int, bool]:
        pairs = zip(folders, other.path.split("/")[:-1], strict=False)
        depth = next((at for at, (ours, theirs) in enumerate(pairs) if ours != theirs), None)
        return min(len(folders), other.path.count("/")) if depth is None else depth, other.role != "test"

    ranked = [(shared(other), each) for other, each in found]
    best = max((rank for rank, _ in ranked), default=None)
    return list(dict.fromkeys(each for rank, each in ranked if rank == best))


# Classes


def classes_of(db: Db, kind: Symbol) -> list[Symbol]:
    """A class, and those of its ancestors whose source is at hand."""
    return [each.symbol for each in ancestry(db, Object(kind)) if isinstance(each, Object)]


def classes_in(db: Db, value: Value) -> list[Symbol]:
    """The classes that a value may be."""
    made = (each.instance for each in present(db, value) if isinstance(each, Type))
    return [each.symbol for each in made if isinstance(each, Object)]


def declared(db: Db, kind: Symbol, name: str) -> Symbol | None:
    """The nearest definition of a name in the body of a class or of an ancestor."""
    own = (each for holder in classes_of(db, kind) for each in db.children(holder.file, holder.index, name))
    return next((each for each in own if not each.definition.flags & Flag.ASSIGNED), None)


def assigned(db: Db, symbol: Symbol | None) -> Expr | None:
    """What a variable or an attribute is first set to."""
    values = db.shape(symbol).values if symbol else ()
    return db.unshared(symbol.file, values[0]) if symbol and values else None


def attribute(db: Db, kind: Symbol, name: str) -> Value | None:
    """What the body of a class sets an attribute to, before any metaclass has seen it."""
    found = declared(db, kind, name)
    return db.value(found.file, written) if found and (written := assigned(db, found)) else None


def text_attribute(db: Db, kind: Symbol, name: str) -> str:
    written = assigned(db, declared(db, kind, name))
    return written.text if isinstance(written, Literal) else ""


def is_true(db: Db, symbol: Symbol | None) -> bool:
    """Facts keep no truth values, so the line is read."""
    return symbol is not None and "= True" in db.of(symbol.file).store.lines(symbol.file)[symbol.definition.line - 1]


def texts_in(db: Db, file: File, expr: Expr | None) -> Iterator[str]:
    """The strings of a literal list."""
    match db.unshared(file, expr):
        case Literal(text=text):
            yield text
        case Collection(arguments=parts) | Either(options=parts):
            yield from (text for part in parts for text in texts_in(db, file, part))


def decorators(db: Db, symbol: Symbol) -> Iterator[tuple[Expr | None, Call]]:
    """What each decorator names, and its call. One that is not called has no arguments."""
    for each in (db.unshared(symbol.file, written) for written in db.shape(symbol).decorators):
        yield (each.callee, each) if isinstance(each, Call) else (each, Call(each))


def decorator(db: Db, symbol: Symbol, name: str) -> Call | None:
    """The framework's decorator of a name."""
    calls = (call for callee, call in decorators(db, symbol) if written_name(db, symbol.file, callee) == name)
    return next((call for call in calls if called(db, symbol.file, call) == name), None)


def class_around(db: Db, file: File, line: int) -> Symbol | None:
    holders = db.enclosing(file, db.outline(file).enclosing(line))
    return next((each for each in holders if each.definition.kind == "class"), None)
