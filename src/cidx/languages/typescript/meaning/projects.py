"""For plugins: whether a file's project uses a package, and the routes that the places of files make."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from cidx.facts.files import File
from cidx.languages.typescript.meaning.manifests import Manifests
from cidx.semantics.db import Db
from cidx.semantics.routing import Route
from cidx.semantics.values import Symbol, symbols_in

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
_GROUP = re.compile(r"\([^.].*\)")


def uses(db: Db, file: File, *packages: str) -> bool:
    folder = posixpath.dirname(file.path)
    key = (__name__, folder, packages)
    return db.store.shared(key, lambda: any(Manifests(db.store).depends_on(folder, each) for each in packages))


def under(db: Db, file: File, package: str, *roots: str) -> list[str] | None:
    """The parts of a file's path below one of some folders of its own project, if that project asks for the package."""
    if not any(f"{root}/" in file.path for root in roots) or not uses(db, file, package):
        return None
    home = Manifests(db.store).package_folder(posixpath.dirname(file.path))
    prefixes = (posixpath.join(home, root, "") for root in roots)
    return next((file.path.removeprefix(each).split("/") for each in prefixes if file.path.startswith(each)), None)


def url_of(parts: list[str]) -> str:
    """Folders in parentheses only group files."""
    kept = [each for each in parts if not _GROUP.fullmatch(each)]
    return "/" + "/".join(kept[:-1] if kept[-1:] == ["index"] else kept)


def by_export(db: Db, file: File, path: str, name: str, methods: tuple[str, ...]) -> Route:
    """A route that one of a file's exports answers."""
    found = (each for each in symbols_in(db.exported(file, name)) if each.index >= 0)
    handler: Symbol | None = next(found, None)
    return Route(file, handler.definition.line if handler and handler.file == file else 1, path, methods, handler)


def by_method(db: Db, file: File, path: str) -> Iterator[Route]:
    """The routes of a file that exports a function for each method."""
    offered = (each for each in METHODS if any(one.symbol for one in db.exported(file, each)))
    return (by_export(db, file, path, method, (method,)) for method in offered)
