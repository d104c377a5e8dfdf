"""Wires the resolver to an index, the languages and the frameworks."""

from __future__ import annotations

from functools import cache

from cidx import frameworks, languages
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin
from cidx.semantics.profile import Profile
from cidx.semantics.resolver import Knowledge, Resolver
from cidx.semantics.stores import Libraries, Store

family_of = cache(languages.family_of)


@cache
def _profile_of(language: str) -> Profile[Db]:
    module = languages.module_of(language, "meaning")
    return getattr(module, "PROFILE", None) or Profile()


@cache
def _plugins_of(language: str) -> tuple[Plugin[Db], ...]:
    return tuple(module.PLUGIN for module in frameworks.meanings_for(family_of(language)))


KNOWLEDGE = Knowledge(_profile_of, _plugins_of, family_of)


def resolver_for(store: Store, libraries: Libraries | None = None) -> Resolver:
    """A resolver for one query."""
    return Resolver.over(store, KNOWLEDGE, libraries)
