"""Finds what a user names in the installed libraries: a file, a package or a symbol."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence

from cidx.facts.files import File
from cidx.facts.model import ROLE_ORDER, Flag
from cidx.facts.stores import Store
from cidx.query.resolving import ecosystem_of, family_of
from cidx.semantics.ecosystems import Ecosystem, walk
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import Meaning, Module, Symbol
from cidx.semantics.verdicts import meaning_of_use

_STEPS = 5_000
_MOST_USES_TRIED = 40
_USES_PER_FILE = 3


def ecosystems(project: Store) -> Iterator[tuple[File, Ecosystem]]:
    """Those of the project's languages, the most used first, each with one of its files."""
    seen: list[object] = []
    for file in project.shared(__name__, lambda: _one_of_each_language(project)) if project.libraries else ():
        if (ecosystem := ecosystem_of(file.language)) and ecosystem.holding not in seen:
            seen.append(ecosystem.holding)
            yield file, ecosystem


def _one_of_each_language(project: Store) -> list[File]:
    by_family: dict[str, list[File]] = {}
    for file in project.by_path.values():
        by_family.setdefault(family_of(file.language), []).append(file)
    ordered = sorted(by_family, key=lambda family: (-len(by_family[family]), family))
    return [min(by_family[family], key=lambda file: (ROLE_ORDER[file.role], file.path)) for family in ordered]


def library_file(project: Store, path: str) -> File | None:
    """The file that answers show under a path."""
    libraries = project.libraries
    stores = (ecosystem.holding(libraries, path) for _, ecosystem in ecosystems(project)) if libraries else ()
    return next(filter(None, (store.by_path.get(path) for store in stores if store)), None)


def package_files(project: Store, name: str) -> list[File]:
    """Those of an installed package, or of a folder or a file in one."""
    if (libraries := project.libraries) is None or not name or ".." in name.split("/"):
        return []
    if file := library_file(project, name):
        return [file]
    for _, ecosystem in ecosystems(project):
        if files := list(ecosystem.package(libraries, name)):
            return files
        store = ecosystem.holding(libraries, posixpath.join(name, "_"))
        if store and (paths := store.layout.under(name)):
            return list(filter(None, map(store.by_path.get, paths)))
    return []


def library_symbols(resolver: Resolver, written: str, parts: Sequence[str]) -> list[Symbol]:
    """By its full name, or else by what the project's own uses of its first part or its last refer to."""
    if resolver.store.libraries is None:
        return []
    informed = resolver.informed()
    for file, ecosystem in ecosystems(resolver.store) if parts[1:] else ():
        informed.memo.allow(4 * _STEPS)
        if found := _symbols(informed, ecosystem.declared(informed.of(file), None, written)):
            return found
    used: list[Symbol] = []
    for file, meaning in _meanings_of(informed, parts[0]):
        used += _symbols(informed, walk(informed.of(file), meaning, parts[1:]))
    if not used and parts[1:]:
        members = (each for _, meaning in _meanings_of(informed, parts[-1]) for each in _symbols(informed, meaning))
        used = [each for each in members if informed.qualified(each).split(".")[-len(parts) :] == list(parts)]
    return list(dict.fromkeys(used))


def _meanings_of(informed: Resolver, name: str) -> Iterator[tuple[File, Meaning]]:
    files = (file for file in informed.store.mentioning(name) if not file.problem and ecosystem_of(file.language))
    tried = 0
    for file in sorted(files, key=lambda each: ROLE_ORDER[each.role]):
        for use in informed.body(file).uses(name)[:_USES_PER_FILE]:
            if (tried := tried + 1) > _MOST_USES_TRIED:
                return
            informed.memo.allow(_STEPS)
            yield file, meaning_of_use(informed, file, use)


def _symbols(informed: Resolver, meaning: Meaning) -> list[Symbol]:
    modules = (each.value for each in meaning if isinstance(each.value, Module) and not each.symbol)
    found = [each.symbol for each in meaning if each.symbol and not each.symbol.definition.flags & Flag.ANONYMOUS]
    found += [informed.symbol(file, -1) for module in modules for file in module.files[:1]]
    return [each for each in found if each.file.store]
