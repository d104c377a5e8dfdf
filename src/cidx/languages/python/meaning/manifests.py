"""What a project's manifests say: which libraries it uses, and in which folders its own packages are."""

from __future__ import annotations

import ast
import configparser
import posixpath
import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import Struct

from cidx.facts.stores import Store

_ENDINGS = (".toml", "setup.py", ".cfg", "Pipfile", ".txt", ".in")  # spares most paths the pattern
_MANIFEST = re.compile(
    r"(?:^|/)(?:pyproject\.toml|setup\.(?:py|cfg)|Pipfile|[^/]*requirements[^/]*\.(?:txt|in)|requirements/[^/]+\.(?:txt|in))$"
)

# A requirement's name, unless the requirement is a path or leads to one.
_REQUIREMENT = re.compile(r"\s*([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:$|[<>=!~;(#\\]|@\s*(?:git|http))")
_REQUIREMENT_LISTS = (
    "project.dependencies", "project.optional-dependencies.*", "dependency-groups.*", "build-system.requires",
    "tool.uv.dev-dependencies", "tool.pdm.dev-dependencies.*", "tool.hatch.envs.*.dependencies",
    "setup.install_requires", "setup.tests_require", "setup.extras_require.*",
)  # fmt: skip
_REQUIREMENT_TABLES = (
    "tool.poetry.dependencies", "tool.poetry.dev-dependencies", "tool.poetry.group.*.dependencies", "tool.uv.sources",
    "packages", "dev-packages",
)  # fmt: skip
_FOLDERS_BY_PACKAGE = ("tool.setuptools.package-dir", "setup.package_dir")
_PACKAGES_BY_FOLDER = tuple(
    f"tool.hatch.build.{target}{key}" for target in ("", "targets.wheel.") for key in ("sources", "force-include")
)
_SEARCHED_FOLDERS = (
    "tool.setuptools.packages.find.where", "tool.poetry.packages.*.from", "tool.pdm.build.package-dir",
    "tool.maturin.python-source", "tool.uv.build-backend.module-root", "tool.pytest.ini_options.pythonpath",
    "tool.pytest.pythonpath", "setup.where",
)  # fmt: skip


class Manifest(Struct, frozen=True):
    libraries: frozenset[str] = frozenset()  # in the spelling of an import, in lower case
    mounts: tuple[tuple[str, str], ...] = ()  # a package as a path ("" for any), and the folder that holds its modules
    problem: str = ""


def project_manifest(store: Store) -> Manifest:
    """All of the project's own as one."""
    return store.shared(__name__, lambda: _gathered(store))


def _gathered(store: Store) -> Manifest:
    paths = (path for path in store.layout.paths if path.endswith(_ENDINGS) and _MANIFEST.search(path))
    files = [file for path in paths if (file := store.by_path[path]).role != "vendored"]
    manifests = [_read(file.path, store.text(file)) for file in files]
    for file, each in zip(files, manifests, strict=True):
        if each.problem and file.role != "test":  # among tests they are samples, and often broken on purpose
            store.note_gap(f"{file.path} cannot be read ({each.problem}), so some imports may lead nowhere.")
    libraries = frozenset(name for each in manifests for name in each.libraries)
    return Manifest(libraries, tuple(mount for each in manifests for mount in each.mounts))


@lru_cache(maxsize=512)
def _read(path: str, content: bytes) -> Manifest:
    folder, name = posixpath.split(path)
    try:
        data = _parsed(name, content.decode())
    except (ValueError, SyntaxError, RecursionError, configparser.Error) as error:
        return Manifest(problem=str(error).partition("\n")[0])
    mounts = (
        (package.replace(".", "/"), posixpath.normpath(posixpath.join(folder, inner)))
        for package, inner in _mounts(data)
    )
    return Manifest(_libraries(data), tuple((package, "" if home == "." else home) for package, home in mounts))


def _parsed(name: str, text: str) -> dict[str, Any]:
    """Any manifest as tables. What setuptools is told outside `pyproject.toml` goes under `setup`."""
    if name == "setup.py":
        keywords = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.keyword))
        return {"setup": {each.arg: _literal(each.value) for each in keywords}}
    if name == "setup.cfg":
        return {"setup": _setup_options(text)}
    return {"setup": {"install_requires": text}} if name.endswith((".txt", ".in")) else tomllib.loads(text)


def _literal(node: ast.expr) -> object:
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):  # it is computed, and cidx runs nothing
        return None


def _setup_options(text: str) -> dict[str, Any]:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.read_string(text)
    sections = {name: dict(parser[name]) for name in parser.sections()}
    options: dict[str, Any] = sections.get("options", {}) | sections.get("options.packages.find", {})
    pairs = re.findall(r"([\w.]*)[ \t]*=[ \t]*([^\s,]+)", options.get("package_dir", ""))
    return options | {"package_dir": dict(pairs), "extras_require": sections.get("options.extras_require")}


def _libraries(data: dict[str, Any]) -> frozenset[str]:
    lines = (line for text in _texts(data, _REQUIREMENT_LISTS) for line in text.splitlines())
    names = {match[1] for line in lines if (match := _REQUIREMENT.match(line))}
    for name, source in _entries(data, _REQUIREMENT_TABLES):
        is_local = isinstance(source, dict) and ("path" in source or "workspace" in source)
        names = names - {name} if is_local else names | {name}
    return frozenset(re.sub(r"[-.]", "_", name.lower()) for name in names)


def _mounts(data: dict[str, Any]) -> Iterator[tuple[str, str]]:
    pairs = [*_entries(data, _FOLDERS_BY_PACKAGE), *(pair[::-1] for pair in _entries(data, _PACKAGES_BY_FOLDER))]
    yield from ((package, folder) for package, folder in pairs if isinstance(package, str) and isinstance(folder, str))
    yield from (("", folder) for folder in _texts(data, (*_SEARCHED_FOLDERS, *_PACKAGES_BY_FOLDER)))


def _at(data: object, keys: list[str]) -> Iterator[object]:
    """The values at a path of keys, in which `*` stands for every entry of a table or a list."""
    if not keys:
        yield data
    elif keys[0] == "*":
        for each in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
            yield from _at(each, keys[1:])
    elif isinstance(data, dict) and keys[0] in data:
        yield from _at(data[keys[0]], keys[1:])


def _texts(data: object, paths: tuple[str, ...]) -> Iterator[str]:
    for value in (each for path in paths for each in _at(data, path.split("."))):
        yield from (each for each in (value if isinstance(value, list | tuple) else [value]) if isinstance(each, str))


def _entries(data: object, paths: tuple[str, ...]) -> Iterator[tuple[Any, Any]]:
    for table in (each for path in paths for each in _at(data, path.split("."))):
        yield from table.items() if isinstance(table, dict) else ()
