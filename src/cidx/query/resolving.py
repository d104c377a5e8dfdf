"""Wires the resolver to an index, the languages and the frameworks."""

from __future__ import annotations

from functools import cache

from msgspec.structs import replace

from cidx import frameworks, languages
from cidx.facts.files import File
from cidx.index.store.snapshot import Snapshot
from cidx.semantics.db import Db
from cidx.semantics.ecosystems import Ecosystem
from cidx.semantics.plugins import Plugin
from cidx.semantics.profile import Profile
from cidx.semantics.resolver import Knowledge, Resolver

family_of = cache(languages.family_of)


@cache
def _profile_of(language: str) -> Profile[Db]:
    module = languages.module_of(language, "meaning")
    return getattr(module, "PROFILE", None) or Profile()


@cache
def _plugins_of(language: str) -> tuple[Plugin[Db], ...]:
    """Those for its family, and those that name the language itself."""
    found = (module for key in (family_of(language), language) for module in frameworks.meanings_for(key))
    return tuple(module.PLUGIN for module in dict.fromkeys(found))


@cache
def ecosystem_of(language: str) -> Ecosystem | None:
    module = languages.module_of(language, "meaning") and languages.module_of(language, "meaning.installed")
    return getattr(module, "ECOSYSTEM", None)


@cache
def _informed_profile_of(language: str) -> Profile[Db] | None:
    if (ecosystem := ecosystem_of(language)) is None:
        return None
    from cidx.semantics.informed import informed_profile

    return informed_profile(_profile_of(language), ecosystem)


KNOWLEDGE = Knowledge(_profile_of, _plugins_of, family_of, _informed_profile_of)
_OF_LANGUAGES = replace(KNOWLEDGE, plugins_of=lambda _: ())


def can_use(db: Db, file: File, other: File) -> bool:
    """Whether the language of one file can use the symbols of another."""
    family = family_of(other.language)
    return family == family_of(file.language) or family in db.of(file).profile.serves


def resolver_for(snapshot: Snapshot, with_frameworks: bool = True) -> Resolver:
    """A resolver for one query. Loading the frameworks takes longer than most commands do."""
    resolver = Resolver.over(snapshot, KNOWLEDGE if with_frameworks else _OF_LANGUAGES)
    snapshot.closing.callback(resolver.memo.release)
    return resolver
