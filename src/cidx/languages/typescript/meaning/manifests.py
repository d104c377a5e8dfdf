"""What `package.json` and `tsconfig.json` say, read from the index. A malformed one is noted as a gap."""

from __future__ import annotations

import json
import posixpath
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from msgspec import Struct

if TYPE_CHECKING:
    from cidx.facts.files import File
    from cidx.facts.stores import Store

Json = dict[str, Any]

_STRING = r'("(?:[^"\\\n]|\\.)*+")'
_COMMENT = re.compile(_STRING + r"|//[^\r\n]*|/\*.*?(?:\*/|\Z)", re.S)
_TRAILING_COMMA = re.compile(_STRING + r"|,(?=\s*+[}\]])")
CONFIG_NAME = re.compile(r"[tj]sconfig(\.[\w.-]+)?\.json")
_DEPENDENCY_TABLES = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_OURS = ("file:", "link:", "portal:", "workspace:", ".", "/")  # how the version of a package of ours starts
_LINKED = re.compile(r"(?:file:|link:|portal:|(?:workspace:)?(?=\.))(.+)")
_RENAMED = re.compile(r"(?:workspace|npm):(@?[^@]+)@")
_CONFIG_DIR = "${configDir}"


class Config(Struct, frozen=True):
    """A tsconfig with all that it extends. Paths are relative to the repository's root."""

    base_url: str | None = None
    paths: tuple[tuple[str, tuple[str, ...]], ...] = ()
    outputs: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()


def join(folder: str, path: str) -> str:
    joined = posixpath.normpath(posixpath.join(folder, path.replace("\\", "/")))
    return "" if joined == "." else joined


def folders_above(folder: str) -> Iterator[str]:
    """The folder itself, and so on up to the root."""
    while folder:
        yield folder
        folder = folder.rpartition("/")[0]
    yield ""


def table(holder: Json, key: str) -> Json:
    value = holder.get(key)
    return value if isinstance(value, dict) else {}


def strings(value: object) -> list[str]:
    """Every string in a value, however it is nested: `exports` holds lists and tables of conditions."""
    found, pending = [], [value]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            found.append(value)
        elif isinstance(value, dict | list):
            pending += reversed(value.values() if isinstance(value, dict) else value)
    return found


def parse(text: bytes) -> tuple[Json, str]:
    """The content, or else what is wrong with it. A file with nothing but comments is sound."""
    plain = _TRAILING_COMMA.sub(r"\1", _COMMENT.sub(r"\1", text.decode(errors="replace")))
    try:
        parsed = json.loads(plain.strip() or "{}", strict=False)
    except (ValueError, RecursionError):
        return {}, "it has merge markers" if "<<<<<<<" in plain else "it is not valid JSON"
    return (parsed, "") if isinstance(parsed, dict) else ({}, "it is not a JSON object")


class Manifests:
    def __init__(self, store: Store) -> None:
        self._store = store

    def read(self, path: str) -> Json:
        file = self._store.by_path.get(path)
        return self._store.shared((__name__, "text", path), lambda: self._read(file)) if file else {}

    def _read(self, file: File) -> Json:
        content, fault = parse(self._store.text(file))
        if fault and file.role != "test":
            self._store.note_gap(
                f"{file.path} cannot be read ({fault}), so imports that depend on it may not be followed."
            )
        return content

    def package(self, folder: str) -> Json:
        return self.read(join(folder, "package.json"))

    def package_folder(self, folder: str) -> str:
        """The nearest folder with a `package.json`, or else the root."""
        return next((each for each in folders_above(folder) if self.package(each)), "")

    def named(self, name: str, near: str) -> str | None:
        """The folder of the repository's own package of this name. Among several, the nearest."""
        home, version = self._declaration(name, near)
        if linked := _LINKED.fullmatch(version):
            return join(home, linked[1])
        if renamed := _RENAMED.match(version):
            name = renamed[1]
        folders = self._store.shared((__name__, "packages"), self._packages).get(name, [])
        above = set(folders_above(near))
        return min(folders, key=lambda each: (each not in above, each.count("/"), each), default=None)

    def depends_on(self, folder: str, name: str) -> bool:
        """Whether a package comes from outside the repository. One that only has types declared counts."""
        types = "@types/" + name.removeprefix("@").replace("/", "__")
        version = self._declaration(name, folder)[1] or self._declaration(types, folder)[1]
        return bool(version) and not version.startswith(_OURS) and not self._may_be_a_broken_package(name)

    def _declaration(self, name: str, near: str) -> tuple[str, str]:
        """The folder that asks for a package, and the version. Installers hoist, so any folder's request may serve."""
        versions = self._store.shared((__name__, "dependencies"), self._dependencies).get(name, {})
        home = next((each for each in (*folders_above(near), *versions) if each in versions), "")
        return home, versions.get(home, "")

    def _dependencies(self) -> dict[str, dict[str, str]]:
        found: dict[str, dict[str, str]] = {}
        for path in self._store.layout.by_name.get("package.json", []):
            for key in _DEPENDENCY_TABLES:
                for name, version in table(self.read(path), key).items():
                    found.setdefault(name, {})[posixpath.dirname(path)] = str(version) or "*"
        return found

    def _may_be_a_broken_package(self, name: str) -> bool:
        paths = self._store.layout.by_name.get("package.json", [])
        ending = f"/{posixpath.basename(name)}/package.json"
        return any(f"/{path}".endswith(ending) and not self.read(path) for path in paths)

    def configs(self, folder: str) -> list[Config]:
        """Those that may govern a folder, nearest first. Projects often split theirs, as in `tsconfig.app.json`."""
        return self._store.shared((__name__, "configs", folder), lambda: self._configs(folder))

    def _configs(self, folder: str) -> list[Config]:
        paths = self._store.layout.by_folder.get(folder, [])
        own = sorted((path for path in paths if CONFIG_NAME.fullmatch(posixpath.basename(path))), key=len)
        return [*map(self._config, own), *(self.configs(posixpath.dirname(folder)) if folder else ())]

    def _packages(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._store.layout.by_name.get("package.json", []):
            if isinstance(name := self.read(path).get("name"), str):
                found.setdefault(name, []).append(posixpath.dirname(path))
        return found

    def _config(self, path: str) -> Config:
        home = posixpath.dirname(path)
        options: dict[str, tuple[str, Any]] = {}
        for source in self._extended(path, set()):
            settings = table(self.read(source), "compilerOptions")
            options |= {key: (posixpath.dirname(source), value) for key, value in settings.items()}

        def place(folder: str, written: str) -> str:
            return join(home, written.replace(_CONFIG_DIR, ".")) if _CONFIG_DIR in written else join(folder, written)

        def places(*keys: str) -> tuple[str, ...]:
            return tuple(place(options[k][0], each) for k in keys if k in options for each in strings(options[k][1]))

        base_url = next(iter(places("baseUrl")), None)
        folder, patterns = options.get("paths", (home, {}))
        paths = tuple(
            (pattern, tuple(place(folder if base_url is None else base_url, each) for each in strings(targets)))
            for pattern, targets in (patterns.items() if isinstance(patterns, dict) else ())
        )
        included = (join(home, each.partition("*")[0]) for each in strings(self.read(path).get("include")))
        return Config(base_url, paths, places("outDir", "declarationDir"), (*places("rootDir"), *included))

    def _extended(self, path: str, seen: set[str]) -> list[str]:
        """A config after those that it extends."""
        if path in seen:
            return []
        seen.add(path)
        parents = (self._parent(posixpath.dirname(path), each) for each in strings(self.read(path).get("extends")))
        return [*(each for parent in parents if parent for each in self._extended(parent, seen)), path]

    def _parent(self, folder: str, written: str) -> str | None:
        if not written.startswith("."):
            name, written = split_package(written)
            if (home := self.named(name, folder)) is None:
                return None
            folder = home
        path = join(folder, written)
        options = (path, f"{path}.json", join(path, "tsconfig.json"))
        return next((each for each in options if each in self._store.by_path), None)


def split_package(specifier: str) -> tuple[str, str]:
    """The name of the package, and the path within it."""
    parts = specifier.split("/")
    length = 2 if specifier.startswith("@") else 1
    return "/".join(parts[:length]), "/".join(parts[length:])
