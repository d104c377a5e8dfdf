"""Finds the file that a specifier names in `node_modules`, as Node and the compiler would: declarations first."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from cidx.facts.files import File
from cidx.facts.stores import Folder, Libraries, Reading, Store
from cidx.languages.typescript.meaning.locator import SUFFIX, is_relative, matches, subpath_targets
from cidx.languages.typescript.meaning.manifests import Json, join, parse, split_package, strings, table
from cidx.semantics.ecosystems import folders_above

MODULES = "node_modules"
_DEFINITIONS = (
    rb"(?m)^[ \t]*(?:(?:export|declare|abstract|default) )*"
    rb"""(?:interface|namespace|module|class|var|let|const|function|type|enum) (?:["']([^"'\n]+)|([\w$]+))"""
)
DECLARATIONS = Reading((".d.ts", ".d.mts", ".d.cts"), skipped=rf"^{MODULES}$|^ts\d\.\d+$", definitions=_DEFINITIONS)
CODE = Reading((".ts", ".tsx", ".js", ".mjs", ".cjs", ".jsx"), skipped=rf"^{MODULES}$|\.d\.ts$|\.min\.js$")
# The compiler's own, less those that declare the browser's names a second time.
PLATFORM = Reading((".d.ts",), is_flat=True, skipped=r"^(?!lib\.)|webworker|scripthost", definitions=_DEFINITIONS)
_ENTRY_FIELDS = ("types", "typings", "main", "module")


def installed(libraries: Libraries, near: str, name: str) -> Folder | None:
    """The nearest package of a name above a path. One that is a link to the project's own source is none."""
    found = (libraries.root.child(join(folder, f"{MODULES}/{name}")) for folder in folders_above(near))
    package = next(filter(None, found), None) if name[:1] not in ("", ".") and ".." not in name else None
    return package if package and MODULES in package.path.split("/") else None


def types_name(name: str) -> str:
    return "@types/" + name.removeprefix("@").replace("/", "__")


def package_of(libraries: Libraries, path: str) -> Folder | None:
    """The one that a path lies in."""
    before, mark, after = f"/{path}".rpartition(f"/{MODULES}/")
    folder = f"{before}{mark}{split_package(after)[0]}"[1:]
    package = libraries.root.child(folder) if mark else None
    return package if package and package.path == folder else None


def store_in(libraries: Libraries, package: Folder, path: str) -> Store:
    return libraries.mount(package, DECLARATIONS if path.endswith(DECLARATIONS.suffixes) else CODE)


def find(libraries: Libraries, near: str, specifier: str) -> File | None:
    """What a file at the path `near` imports."""
    if is_relative(specifier) or specifier.startswith("#"):
        package = package_of(libraries, near)
        paths = list(_own_paths(libraries, package, near, specifier)) if package else []
        found = (_load(libraries, package, paths, reading) for reading in (DECLARATIONS, CODE) if package)
        return next(filter(None, found), None)
    name, inner = split_package(specifier)
    for each, reading in ((name, DECLARATIONS), (types_name(name), DECLARATIONS), (name, CODE)):
        package = installed(libraries, near, each)
        if package and (file := _load(libraries, package, list(_entries(libraries, package, inner)), reading)):
            return file
    return None


def _own_paths(libraries: Libraries, package: Folder, near: str, specifier: str) -> Iterator[str]:
    if is_relative(specifier):
        path = join(posixpath.dirname(near), specifier)
        yield from _entries(libraries, package, "") if path == package.path else (path,)
    for star, entry in matches(table(_manifest(libraries, package), "imports").items(), specifier):
        yield from (join(package.path, target.replace("*", star)) for target in strings(entry))


def _manifest(libraries: Libraries, folder: Folder | None) -> Json:
    return (
        libraries.once((__name__, folder.path), lambda: parse(folder.text("package.json").encode())[0])
        if folder
        else {}
    )


def _entries(libraries: Libraries, package: Folder, inner: str) -> Iterator[str]:
    """Where a package may have one of its entry points, the likeliest first."""
    manifest = _manifest(libraries, package)
    written = subpath_targets(manifest, inner)
    for versions, paths in table(manifest, "typesVersions").items():
        mapped = matches(paths.items(), inner) if isinstance(paths, dict) and versions.startswith((">", "*")) else ()
        written += (target.replace("*", star) for star, entry in mapped if inner for target in strings(entry))
    nested = _manifest(libraries, package.child(inner))
    written += (join(inner, each) for each in strings([nested.get(field) for field in _ENTRY_FIELDS]))
    return (join(package.path, each) for each in (*written, inner))


def _load(libraries: Libraries, package: Folder, paths: list[str], reading: Reading) -> File | None:
    files = libraries.mount(package, reading).by_path
    for path in paths:
        stem, module_kind = SUFFIX.sub("", path), path[-3:-2] if path[-4:-3] == "." else ""
        suffixes = sorted(reading.suffixes, key=lambda each: each[-3] != module_kind)
        options = (path, *(start + suffix for start in (stem, f"{path}/index") for suffix in suffixes))
        if file := next(filter(None, map(files.get, options)), None):
            return file
    return None
