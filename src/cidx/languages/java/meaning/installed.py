"""Java's libraries. The JDK's types that the catalog lists go by their names, and have their real members."""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec.structs import replace

from cidx.facts.expressions import Expr, Name
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS
from cidx.languages.java.meaning import sources
from cidx.languages.java.meaning.members import JDK
from cidx.languages.java.meaning.scopes import Package, only
from cidx.semantics import members
from cidx.semantics.db import Db
from cidx.semantics.ecosystems import Ecosystem, walk
from cidx.semantics.profile import Profile
from cidx.semantics.values import Access, Library, Meaning, Object, Symbol, Type, Value, defined_by, symbols_in

# Where the JDK's types are that come with no import: as results, as bases, and in `java.lang`.
_USUAL_PACKAGES = (
    "java.lang", "java.util", "java.util.function", "java.util.stream", "java.io", "java.util.concurrent",
    "java.util.concurrent.atomic", "java.util.regex", "java.nio.file", "java.nio.charset", "java.time", "java.math",
    "java.lang.reflect", "java.lang.annotation", "java.net", "java.text",
)  # fmt: skip


def _goes_by_name(package: str, name: str) -> bool:
    return package in _USUAL_PACKAGES and name in JDK.types


def _full_names(db: Db, file: File | None, name: str) -> Iterator[list[str]]:
    """What a simple name may stand for."""
    imports = db.interface(file).imports if file and file.id >= 0 else ()
    if named := [each for each in imports if each.alias == name and each.name != "*"]:
        yield from ([*each.module.split("."), each.name] for each in named)
        return
    starred = [each.module for each in imports if each.name == "*"]
    own = [db.interface(file).package] if file and file.store else []
    usual = ("java.util.Map",) if name == "Entry" else _USUAL_PACKAGES
    yield from ([*each.split("."), name] for each in (*own, *starred, *usual))


def _at(db: Db, parts: list[str]) -> Meaning:
    """A package ends before the first capital, or else before the last part."""
    start = next((at for at, part in enumerate(parts) if part[:1].isupper()), len(parts) - 1)
    found = defined_by(sources.top_level(db, ".".join(parts[:start]), parts[start]), "import")
    for symbol in symbols_in(found)[: len(parts) > start + 1]:
        return walk(db, db.of(symbol.file).member(Type(Object(symbol)), parts[start + 1]), parts[start + 2 :])
    return found


def declared(db: Db, file: File | None, name: str) -> Meaning:
    first, *rest = re.split(r"[.#]", name)
    if not first.isidentifier():
        return ()
    if rest and first[:1].islower():
        return _at(db, [first, *rest])
    return next(filter(None, (_at(db, [*each, *rest]) for each in _full_names(db, file, first))), ())


def _adapt(own: Profile[Db]) -> Profile[Db]:
    def member(db: Db, receiver: Value, access: Access) -> Meaning | None:
        found = own.member(db, receiver, access)
        if symbols_in(found or ()):
            return found
        if (
            isinstance(receiver, Package)
            and access.name[:1].isupper()
            and not _goes_by_name(receiver.name, access.name)
        ):
            return defined_by(sources.top_level(db, receiver.name, access.name), "import") or found
        if isinstance(receiver, Library) and access.name not in JDK.types:
            holders = (each for each in symbols_in(declared(db, access.file, receiver.name)))
            static = (members.on(db, Object(each), access) for each in holders if each.definition.kind in TYPE_KINDS)
            return next(filter(symbols_in, static), found)
        return found

    def refer(db: Db, file: File, expr: Expr) -> Meaning | None:
        """A bare name may be a member of a base that goes by its name."""
        found = own.refer(db, file, expr)
        if not isinstance(expr, Name) or symbols_in(found or ()) or expr.name[:1].isupper():
            return found
        classes = (each for each in db.enclosing(file, expr.scope) if each.definition.kind in TYPE_KINDS)
        inherited = (only(db, db.member(db.self_of(each), expr.name, file=file), expr.space) for each in classes)
        return next(filter(symbols_in, inherited), found)

    def definition(db: Db, symbol: Symbol) -> Value | None:
        is_type = symbol.file.store and symbol.definition.kind in TYPE_KINDS
        is_top = symbol.definition.parent < 0 or db.qualified(symbol) == "Map.Entry"
        if is_type and is_top and _goes_by_name(db.interface(symbol.file).package, symbol.name):
            return Library(symbol.name)
        return own.definition(db, symbol)

    return replace(own, member=member, refer=refer, definition=definition)


ECOSYSTEM = Ecosystem(
    adapt=_adapt,
    declared=declared,
    package=sources.package,
    holding=sources.holding,
    describe=sources.describe,
    advice="Set JAVA_HOME to a JDK with lib/src.zip, and fetch source jars, as by: mvn dependency:sources",
)
