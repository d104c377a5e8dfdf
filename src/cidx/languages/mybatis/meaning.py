"""What a mapper names: the methods of its interface, classes, and their properties, which are fields or accessors."""

from __future__ import annotations

from cidx.facts.expressions import Element, Expr, Literal, Member, Special
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Link
from cidx.languages.mybatis.vocabulary import FRAGMENT, PROPERTY, STATEMENT, TYPE
from cidx.semantics import containers
from cidx.semantics.db import Db
from cidx.semantics.profile import Profile
from cidx.semantics.values import (
    UNKNOWN,
    Foreign,
    Meaning,
    Object,
    Symbol,
    Value,
    defined_by,
    symbols_in,
    with_confidence,
)

_UNNAMED = ("list", "collection", "array", "_parameter", "param1")  # what a lone parameter also goes by


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    if link.kind == TYPE:
        return _types(db, file, link.text)
    if link.kind == PROPERTY:
        return _path(db, file, link.value, link.text.split("."))[0]
    namespace, _, name = link.text.rpartition(".")
    namespace = namespace or db.interface(file).package
    if link.kind == STATEMENT:
        return defined_by(_methods(db, file, namespace, name), "convention")
    return defined_by(_elements(db, file, namespace, name) if link.kind == FRAGMENT else (), "convention")


def named_in_full(db: Db, file: File, text: str) -> Meaning:
    """A statement by its namespace and id, with the method that it is for."""
    namespace, _, name = text.rpartition(".")
    methods = _methods(db, file, namespace, name) if "." in namespace else []
    return defined_by((*methods, *_elements(db, file, namespace, name)), "convention")


def _elements(db: Db, file: File, namespace: str, name: str) -> list[Symbol]:
    found = (each for each in db.definitions(name, file) if each.file.language == "mybatis")
    return [each for each in found if db.interface(each.file).package == namespace]


def _types(db: Db, file: File, written: str) -> Meaning:
    """An alias is a class's simple name, in any case."""
    full = written.replace("$", ".")
    package, _, name = full.rpartition(".")
    found = [each for each in db.definitions(name[:1].upper() + name[1:], file) if each.definition.kind in TYPE_KINDS]
    if package:
        found = [each for each in found if f"{db.interface(each.file).package}.{db.qualified(each)}" == full]
    return defined_by(found, "convention" if package or len(found) == 1 else "name-only")


def _methods(db: Db, file: File, namespace: str, name: str) -> list[Symbol]:
    mappers = symbols_in(_types(db, file, namespace))
    found = (each for mapper in mappers for each in symbols_in(db.of(mapper.file).member(Object(mapper), name)))
    return [each for each in found if each.definition.kind == "method"]


def _instance(db: Db, file: File, written: str) -> Value:
    found = symbols_in(_types(db, file, written)) if written else []
    return Object(found[0]) if len(found) == 1 else UNKNOWN


def _path(db: Db, file: File, subject: Expr | None, names: list[str]) -> tuple[Meaning, Value]:
    """All that a path names, and what it leads to. It may start with the name of a parameter."""
    value = _value(db, file, subject)
    if isinstance(subject, Special):
        statement, written = (each.text for each in subject.operands if isinstance(each, Literal))
        method = next(iter(_methods(db, file, db.interface(file).package, statement)), None)
        value, names = start_of(db, file, method, _instance(db, file, written), names)
    return along(db, file, value, names)


def start_of(db: Db, file: File, method: Symbol | None, stated: Value, names: list[str]) -> tuple[Value, list[str]]:
    """The value that a path in a method's statement starts from, and the rest of the path."""
    function = db.shape(method).function if method else None
    parameters = (
        {each.name: db.typed(method.file, each.type) for each in function.parameters} if method and function else {}
    )
    lone = next(iter(parameters.values())) if len(parameters) == 1 else UNKNOWN
    value = lone if isinstance(lone, Object) else stated
    if isinstance(value, Object) and _property(db, file, value, names[0])[0]:
        return value, names
    if names[0] in parameters or names[0] in _UNNAMED or (isinstance(lone, Foreign) and not lone.arguments):
        return parameters.get(names[0], lone), names[1:]
    return (lone, names[1:]) if len(names) > 1 else (value, names)  # under a name that an annotation gives it


def along(db: Db, file: File, value: Value, names: list[str]) -> tuple[Meaning, Value]:
    meaning: Meaning = ()
    for name in names:
        found, value = _property(db, file, value, name)
        meaning += found
    return meaning, value


def _value(db: Db, file: File, written: Expr | None) -> Value:
    def find() -> Value:
        match subject := db.unshared(file, written):
            case Literal():
                return _instance(db, file, subject.text)
            case Member():
                return _path(db, file, subject.of, [subject.name])[1]
            case Element():
                mappers = symbols_in(_types(db, file, db.interface(file).package))
                return containers.element(db.of(mappers[0].file) if mappers else db, _value(db, file, subject.of))
        return UNKNOWN

    return db.memo.get((__name__, file, written), UNKNOWN, find)


def _property(db: Db, file: File, holder: Value, name: str) -> tuple[Meaning, Value]:
    """On what is not known, it may be that of any class."""
    spellings = (name, *(prefix + name[:1].upper() + name[1:] for prefix in ("get", "is", "set")))
    if isinstance(holder, Object):
        view = db.of(holder.symbol.file)
        found = [each for spelt in spellings for each in symbols_in(view.member(holder, spelt))]
    else:
        found = [each for spelt in spellings for each in db.definitions(spelt, file)] if holder == UNKNOWN else []
    found = [each for each in dict.fromkeys(found) if each.definition.kind in ("field", "method")]
    meaning = defined_by(found, "convention")
    if not found or not isinstance(holder, Object):
        return with_confidence(meaning, "name-only"), UNKNOWN
    shape = db.shape(found[0])
    return meaning, db.typed(found[0].file, shape.function.returns if shape.function else shape.type)


PROFILE = Profile[Db](is_template=True, link=_link)
