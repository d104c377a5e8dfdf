"""In a project that uses one of these libraries, a string names the key of its text in each file of translations."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import Member
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.languages.typescript.meaning.projects import uses
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.sites import argument, argument_of, calls_named
from cidx.semantics.values import Meaning, Symbol, Text, defined_by

_PACKAGES = (
    "i18next", "react-i18next", "next-i18next", "next-intl", "use-intl", "react-intl", "vue-i18n", "@nuxtjs/i18n",
    "svelte-i18n", "@ngx-translate/core", "@jsverse/transloco", "nestjs-i18n", "i18n", "i18n-js",
)  # fmt: skip
_CATALOGUE = re.compile(r"(?:^|/)(?:locales?|i18n|intl|lang|langs|languages|messages|translations?)/", re.I)
_NESTED = re.compile(r"(?:\$t\(|@(?:\.\w+)?:)([\w:.-]*\w)")
_TRANSLATORS = ("t", "$t", "tc", "$tc", "te", "$te", "_", "__", "translate", "instant")
_KEY_PROPS = ("i18nKey", "keypath")
_PLURALS = ("_zero", "_one", "_two", "_few", "_many", "_other")


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    """A path of several parts is no key by chance, so it counts wherever it is written."""
    if link.kind not in ("", "translation") or not uses(db, file, *_PACKAGES):
        return None
    catalogue, _, key = link.text.rpartition(":")
    is_translated = bool(link.kind) or _is_translated(db, file, link)
    if not is_translated and "." not in key.strip("."):
        return None
    for prefix in (*_prefixes(db, file), "") if is_translated else ("",):
        found = list(_keys(db, prefix + key))
        named = [each for each in found if each.file.path.rpartition("/")[2].partition(".")[0] == catalogue]
        if found := named or found:
            return defined_by(found, "convention")
    return None


def _is_translated(db: Db, file: File, link: Link) -> bool:
    """The function is mostly a local, which leaves only its line to go by."""
    body, place = db.body(file), db.unshared(file, link.place)
    if isinstance(place, Member):
        return place.name in _KEY_PROPS
    if (given := argument_of(db, file, link)) is None or given.position or given.keys:
        return False
    if name := getattr(given.call.callee, "name", ""):
        return name in _TRANSLATORS
    lines = (
        line for name in _TRANSLATORS for line in (*body.bound_lines(name), *(use.line for use in body.uses(name)))
    )
    return any(link.line - line in (0, 1) for line in lines)


def _prefixes(db: Db, file: File) -> Iterator[str]:
    """The parts of the catalogue for which the file asks."""
    for _, call in calls_named(db, file, "useTranslations", "getTranslations", "useTranslation"):
        given = [db.value(file, argument(call, position)) for position in (0, 1)]
        options = (db.member(each, name) for each in given for name in ("namespace", "keyPrefix"))
        for value in (given[0], *(value_of_meaning(db, each) for each in options)):
            if isinstance(value, Text):
                yield f"{value.text}."


def _keys(db: Db, path: str) -> Iterator[Symbol]:
    """It may be nested, or be one key with dots in it."""
    for name in dict.fromkeys((path.rpartition(".")[2], path)):
        for suffix in ("", *_PLURALS):
            yield from (
                each for each in db.definitions(name + suffix) if _is_key(each) and _path(db, each) == path + suffix
            )


def _is_key(symbol: Symbol) -> bool:
    return symbol.definition.kind in ("key", "field") and bool(_CATALOGUE.search(symbol.file.path))


def _path(db: Db, key: Symbol) -> str:
    """In a script, the constant that holds the keys is no part of their paths."""
    holders = (each for each in db.enclosing(key.file, key.index) if each.definition.kind in ("key", "field"))
    return ".".join(reversed([each.name for each in holders]))


def _phrases(db: Db, file: File) -> Iterator[Link]:
    """One text may take in another, by `$t(key)` or by `@:key`."""
    for line, text in enumerate(db.store.lines(file) if _CATALOGUE.search(file.path) else (), 1):
        yield from (Link(line, each, None, "translation") for each in _NESTED.findall(text))


def _spellings(db: Db, symbol: Symbol) -> list[str] | None:
    return [symbol.name.rpartition("_")[0]] if symbol.name.endswith(_PLURALS) and _is_key(symbol) else None


PLUGIN: Plugin[Db] = Plugin(
    name="i18n", packages=frozenset(_PACKAGES), link=_link, phrases=_phrases, spellings=_spellings
)
