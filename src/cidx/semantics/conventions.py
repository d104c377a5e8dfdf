"""What the conventions of languages and frameworks bind: strings, and definitions that no syntax makes."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.semantics import modules, routes
from cidx.semantics.db import Db
from cidx.semantics.overrides import reaches
from cidx.semantics.routing import Route
from cidx.semantics.values import NAME_ONLY, Invocation, Meaning, Symbol, Target, Unknown, Verdict, defined_by
from cidx.semantics.verdicts import is_target

_TEMPLATE_FOLDERS = ("templates", "views", "jinja2")


def meaning_of_link(db: Db, file: File, link: Link) -> Meaning:
    """All that a string names, which may be several things, as in `post__title`. Empty if it is just a string."""
    db = db.of(file)
    told = [db.profile.link(db, file, link), *(plugin.link(db, file, link) for plugin in db.plugins)]
    found = tuple(dict.fromkeys(each for meaning in told for each in meaning or ()))
    return found or template_named(db, file, link.text)


def phrases_in(db: Db, file: File) -> list[Link]:
    """The links that frameworks read from a file's text, such as the names inside a long string."""
    db = db.of(file)
    found = (each for plugin in db.plugins for each in plugin.phrases(db, file) or ())
    return db.memo.get(("phrases", file), list[Link](), list, found)


def judge_link(db: Db, target: Target, file: File, meaning: Meaning) -> Verdict | None:
    """None if the string names something else, or nothing."""
    db = db.of(file)
    if matches := [each for each in meaning if is_target(db, target, each)]:
        return NAME_ONLY if all(each.confidence == "name-only" for each in matches) else Verdict("convention")
    for referent in meaning:
        other = referent.symbol
        if (
            other
            and other.name == target.symbol.name
            and (through := reaches(db.of(other.file), referent, target.symbol))
        ):
            return Verdict("name-only", through)
    return NAME_ONLY if any(isinstance(each.value, Unknown) and not each.symbol for each in meaning) else None


def template_named(db: Db, file: File, text: str) -> Meaning:
    """The template whose path ends so. Where several folders of templates have one, any of them may be meant."""
    if "." not in text[1:] or text.endswith("/"):
        return ()
    near = modules.beside(db, file, text)
    if text.startswith("."):
        found = [near] if near else []
    else:
        tail = text.lstrip("/")
        found = [db.store.by_path[path] for path in db.store.layout.ending_in(tail)]
        rooted = [each for each in found if posixpath.basename(each.path[: -len(tail) - 1]) in _TEMPLATE_FOLDERS]
        found = rooted or ([near] if near else found)
    symbols = [db.symbol(each, -1) for each in found if db.of(each).profile.is_template]
    return defined_by(symbols, "convention" if len(symbols) == 1 else "name-only")


def implied_in(db: Db, file: File) -> list[Symbol]:
    """The definitions that frameworks read into a file: its routes, and such things as a table's columns."""
    db = db.of(file)
    declared = (each.symbol for each in routes.declared_in(db, file) if isinstance(each, Route))
    others = (each for plugin in db.plugins for each in plugin.defines(db, file) or ())
    return list(dict.fromkeys((*declared, *others)))


def spellings(db: Db, symbol: Symbol) -> list[str]:
    """The other names that frameworks give to a symbol."""
    db = db.of(symbol.file)
    found = (each for plugin in db.plugins for each in plugin.spellings(db, symbol) or ())
    return [each for each in dict.fromkeys(found) if each and each != symbol.name]


def named_after(db: Db, symbol: Symbol) -> list[Symbol]:
    """The definitions that a framework finds by a symbol's name, and that must therefore be renamed with it."""
    db = db.of(symbol.file)
    return [each for plugin in db.plugins for each in plugin.named_after(db, symbol) or ()]


def invocations(db: Db, symbol: Symbol) -> Iterator[Invocation]:
    """The calls that frameworks make to a symbol themselves."""
    db = db.of(symbol.file)
    return (each for plugin in db.plugins for each in plugin.invocations(db, symbol) or ())
