"""Finds the source file that a module specifier names."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from cidx.languages.typescript import COMPONENT_SUFFIXES
from cidx.languages.typescript.meaning.bundlers import aliases_for
from cidx.languages.typescript.meaning.manifests import (
    Json,
    Manifests,
    folders_above,
    join,
    split_package,
    strings,
    table,
)
from cidx.languages.typescript.meaning.platform import NODE_MODULES

if TYPE_CHECKING:
    from cidx.facts.files import File
    from cidx.facts.stores import Store

T = TypeVar("T")

_TYPED = (".ts", ".tsx", ".mts", ".cts")
_UNTYPED = (".js", ".jsx", ".mjs", ".cjs")
_DECLARATIONS = (".d.ts", ".d.mts", ".d.cts")
SUFFIX = re.compile(r"(\.d)?\.[cm]?[jt]sx?$")
_FORMAT = re.compile(r"[.-](?:esm?|cjs|umd|min|module|modern|browser|node)(?:[.-]\w+)*$")
_OUTPUT_FOLDERS = frozenset({"dist", "build", "lib", "out", "esm", "es", "cjs", "umd", "types", "typings", "output"})
_SOURCE_FOLDERS = ("src", "lib", "source", "")
_ENTRY_FIELDS = ("source", "types", "typings", "module", "main")
_NODE_FOLDERS = ("assert", "dns", "fs", "path", "readline", "stream", "timers", "util")  # as in `fs/promises`
_SCHEMES = ("node:", "bun:", "cloudflare:", "npm:", "jsr:", "http://", "https://")  # these say where they come from
_BUNDLER_ALIASES = {"@": ("src", ""), "~": ("src", "", "app"), "~~": ("",), "$lib": ("src/lib",)}


def is_relative(specifier: str) -> bool:
    return specifier in (".", "..") or specifier.startswith(("./", "../"))


def matches(patterns: Iterable[tuple[str, T]], text: str) -> Iterator[tuple[str, T]]:
    """What the `*` of each matching pattern stands for, with that pattern's entry. The most specific comes first."""
    for pattern, entry in sorted(patterns, key=lambda pair: ("*" in pair[0], -pair[0].find("*"))):
        before, star, after = pattern.partition("*")
        if pattern == text or (star and text.startswith(before) and text[len(before) :].endswith(after)):
            yield text[len(before) : len(text) - len(after)], entry


def subpath_targets(package: Json, inner: str) -> list[str]:
    """What a package's `exports` offer under a path, whatever the condition."""
    exports = package.get("exports")
    has_subpaths = isinstance(exports, dict) and any(key.startswith(".") for key in exports)
    subpaths = table(package, "exports") if has_subpaths else {".": exports}
    found = matches(subpaths.items(), f"./{inner}" if inner else ".")
    return [target.replace("*", star) for star, entry in found for target in strings(entry)]


class Locator:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._files = store.by_path
        self._layout = store.layout
        self.manifests = Manifests(store)

    def find(self, importer: File, specifier: str) -> File | None:
        folder = posixpath.dirname(importer.path)
        specifier = specifier.partition("?")[0]
        typed = not importer.path.endswith(_UNTYPED)
        if is_relative(specifier):
            return self._load(join(folder, specifier), typed)
        mapped = (self._load(path, typed) for path in self._mapped(folder, specifier))
        found = [*islice(filter(None, mapped), 1), *self._in_a_package(folder, specifier, typed)]
        stubs = (*_DECLARATIONS, *(_UNTYPED if typed else ()))  # these often only stand in for a build
        return min(found, key=lambda file: file.path.endswith(stubs), default=None)

    def is_foreign(self, importer: File, specifier: str) -> bool:
        """Whether a specifier that was not found is surely a library: the runtime's, or a declared dependency."""
        folder, (name, _) = posixpath.dirname(importer.path), split_package(specifier)
        if specifier.startswith(_SCHEMES):
            return True
        is_known = name in NODE_MODULES or self.manifests.depends_on(folder, name)
        return is_known and self.manifests.named(name, folder) is None

    def _mapped(self, folder: str, specifier: str) -> Iterator[str]:
        """Where tsconfig, the `imports` of package.json, or a bundler may send a specifier."""
        for config in self.manifests.configs(folder):
            for star, targets in matches(config.paths, specifier):
                yield from (target.replace("*", star) for target in targets)
            if config.base_url is not None:
                yield join(config.base_url, specifier)
        for alias, target in aliases_for(self._store, folder):
            if specifier == alias or specifier.startswith(alias + "/"):
                yield join(target, specifier[len(alias) + 1 :])
        home = self.manifests.package_folder(folder)
        for star, entry in matches(table(self.manifests.package(home), "imports").items(), specifier):
            yield from (join(home, target.replace("*", star)) for target in strings(entry))
        name, _ = split_package(specifier)
        if self.manifests.named(name, folder) is None and not self.manifests.depends_on(folder, name):
            # Frameworks set the usual aliases, and a config may compute its own.
            alias, _, rest = specifier.partition("/")
            if alias in _BUNDLER_ALIASES:
                yield from (join(join(home, source), rest) for source in _BUNDLER_ALIASES[alias])
                inside = [each for each in folders_above(folder) if len(each) > len(home)]
                yield from (join(each, rest) for each in reversed(inside))
            elif rest and alias not in _NODE_FOLDERS:
                yield from (join(join(home, source), specifier.lstrip("@~/")) for source in ("src", ""))

    def _in_a_package(self, folder: str, specifier: str, typed: bool) -> list[File]:
        """The files that may be an entry point of one of the repository's packages, the likeliest first."""
        name, inner = split_package(specifier)
        if (package := self.manifests.named(name, folder)) is None:
            return []
        usual = (join(join(package, source), inner) for source in _SOURCE_FOLDERS)
        paths = (
            *self._entries(package, inner),
            *usual,
            *self._namesakes(package, posixpath.basename(inner) or "index"),
        )
        return [file for path in paths if (file := self._source(path, typed))]

    def _namesakes(self, package: str, stem: str) -> list[str]:
        """A bundler may build an entry point from anywhere among the sources, but it mostly keeps the name."""
        paths = (path for suffix in (*_TYPED, *_UNTYPED) for path in self._layout.by_name.get(stem + suffix, ()))
        inside = sorted((path.count("/"), path) for path in paths if path.startswith(join(package, "src") + "/"))
        shallowest = [path for depth, path in inside if depth == inside[0][0]]
        public = [path for path in shallowest if path.split("/")[-2] in ("public", "entries", "exports")]
        return shallowest if len(shallowest) == 1 else public

    def _entries(self, folder: str, inner: str) -> Iterator[str]:
        """Where a package says that one of its entry points is."""
        package = self.manifests.package(folder)
        written = subpath_targets(package, inner)
        if not inner:
            written += strings([package.get(field) for field in _ENTRY_FIELDS])
        return (join(folder, each) for each in written)

    def _load(self, path: str, typed: bool) -> File | None:
        entries = self._entries(path, "") if self.manifests.package(path) else ()
        found = self._source(path, typed, as_folder=False)
        found = found or next((file for entry in entries if (file := self._source(entry, typed))), None)
        return found or self._source(path, typed)

    def _source(self, path: str, typed: bool, as_folder: bool = True) -> File | None:
        """The file at a path, or the one from which it would be built."""
        found = self._file(path, typed, as_folder)
        if found is not None and found.role not in ("generated", "minified"):
            return found
        origins = (self._file(each, typed, as_folder) for each in self._origins(path))
        return next(filter(None, origins), found)

    def _file(self, path: str, typed: bool, as_folder: bool) -> File | None:
        stem = SUFFIX.sub("", path)
        suffixes = (*_TYPED, *_DECLARATIONS, *_UNTYPED) if typed else (*_UNTYPED, *_TYPED, *_DECLARATIONS)
        options = [path] if path.endswith(COMPONENT_SUFFIXES) or (path.endswith(_UNTYPED) and not typed) else []
        options += (stem + suffix for suffix in (*suffixes, *COMPONENT_SUFFIXES))
        if as_folder:
            options += (join(path, f"index{suffix}") for suffix in (*suffixes, *COMPONENT_SUFFIXES))
        return next((self._files[each] for each in options if each in self._files), None)

    def _origins(self, path: str) -> Iterator[str]:
        folder = posixpath.dirname(path)
        for config in self.manifests.configs(folder):
            for output in config.outputs:
                if output and output in folders_above(path):
                    yield from (join(source, path[len(output) + 1 :]) for source in config.sources)
        home = self.manifests.package_folder(folder)
        parts = SUFFIX.sub("", path[len(home) :].lstrip("/")).split("/")
        while parts and parts[0] in _OUTPUT_FOLDERS:
            del parts[0]
            for inner in dict.fromkeys(("/".join(parts), _FORMAT.sub("", "/".join(parts)))):
                yield from (join(join(home, source), inner) for source in _SOURCE_FOLDERS)
