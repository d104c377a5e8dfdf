"""Where an import leads, with no interpreter to ask for its search path."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from posixpath import commonpath

from cidx.facts.files import File
from cidx.facts.stores import Store
from cidx.languages.python.meaning.manifests import project_manifest
from cidx.languages.python.meaning.standard import STANDARD_MODULES, is_standard
from cidx.semantics.db import Db
from cidx.semantics.values import UNKNOWN, Library, Module, Value

_SUFFIXES = (".py", ".pyi")
_SOURCE_FOLDERS = ("src", "lib", "python")
_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")


def join(*parts: str) -> str:
    return "/".join(filter(None, parts))


def folders_above(file: File) -> Iterator[str]:
    """The file's folder, and so on out to the root."""
    folder = file.path
    while folder:
        folder = folder.rpartition("/")[0]
        yield folder


def module_named(db: Db, file: File, name: str) -> Value:
    path = name.lstrip(".").replace(".", "/")
    if level := len(name) - len(name.lstrip(".")):
        above = list(folders_above(file))
        return (level <= len(above) and module_at(db.store, join(above[level - 1], path))) or UNKNOWN
    return _absolute(db, file, path)


def _absolute(db: Db, file: File, path: str) -> Value:
    """Tries the folders that would be on the search path: those around the file, then other projects' here."""
    store, top, above = db.store, path.partition("/")[0], list(folders_above(file))
    near = store.shared((__name__, *above[:1]), lambda: _search_path(store, above))
    for root in near:
        if top in STANDARD_MODULES and not _files_at(store, join(root, top)):
            continue
        if (module := module_at(store, join(root, path))) and module.files and file not in module.files:
            return module
    if top in STANDARD_MODULES:
        return Library(path.replace("/", "."))
    if module := _first_module(store, file, _mounted(store, file, path)):
        return module
    found = [module for root in _roots_of(store, top) if (module := module_at(store, join(root, path)))]
    if published := [each for each in found if _is_published(store, each.name[: -len(path)].rstrip("/"), top)]:
        return published[0] if len(published) == 1 else UNKNOWN
    if module := _first_module(store, file, (join(root, path) for root in (*near, *above))):
        return module
    if _names_the_root(db, file, top):
        return module_at(store, path.partition("/")[2]) or UNKNOWN
    is_open = found or is_package(store, "") or any(_files_at(store, join(root, top)) for root in near)
    return UNKNOWN if is_open else outside(db, path.replace("/", "."))


def _search_path(store: Store, folders: list[str]) -> list[str]:
    roots = (join(each, inner) for each in folders if not is_package(store, each) for inner in ("", *_SOURCE_FOLDERS))
    return [root for root in roots if root in store.layout.by_folder]


def outside(db: Db, name: str) -> Value:
    """What no folder here offers is a library's, unless no manifest names it and it may be something of ours."""
    store, top, last = db.store, name.partition(".")[0], name.rpartition(".")[2]
    if is_familiar(db, f"{name}.") or top.lower() in project_manifest(store).libraries:
        return Library(name)
    is_ours = (
        any(last + suffix in store.layout.by_name for suffix in _SUFFIXES)
        or any(is_package(store, folder) for folder in _folders_named(store, last))
        or any(each.definition.parent < 0 and each.file.language == "python" for each in db.definitions(last))
    )
    return UNKNOWN if is_ours else Library(name)


def is_familiar(db: Db, name: str) -> bool:
    """Whether a dotted name is in the standard library, or in a library whose ways a plugin knows."""
    return is_standard(name) or any(name.partition(".")[0] in plugin.packages for plugin in db.plugins)


def _first_module(store: Store, importer: File, paths: Iterable[str]) -> Module | None:
    modules = (module_at(store, path) for path in paths)
    return next((each for each in modules if each and importer not in each.files), None)


def _mounted(store: Store, file: File, path: str) -> Iterator[str]:
    """Where the manifests would have a module, the nearest first."""
    mounts = [each for each in project_manifest(store).mounts if not each[0] or f"{path}/".startswith(each[0] + "/")]
    mounts.sort(key=lambda each: (-len(commonpath([each[1].lstrip("/"), file.path])), -len(each[0])))
    return (join(folder, path[len(package) :].lstrip("/")) for package, folder in mounts)


def _names_the_root(db: Db, file: File, top: str) -> bool:
    """Whether the root is itself a package of this name, which only imports of its modules can show."""
    if not is_package(db.store, ""):
        return False
    imports = (entry for each in (file, *_files_at(db.store, "")) for entry in db.interface(each).imports)
    paths = (f"{entry.module}.{entry.name}".rstrip(".").split(".") for entry in imports)
    return any(parts[0] == top and parts[1:] and _files_at(db.store, parts[1]) for parts in paths)


def _roots_of(store: Store, top: str) -> list[str]:
    """The folders outside any package that hold a module or a folder of this name."""
    modules = (path for suffix in _SUFFIXES for path in store.layout.by_name.get(top + suffix, ()))
    roots = {path.rpartition("/")[0] for path in (*_folders_named(store, top), *modules)}
    return sorted(root for root in roots if not is_package(store, root))


def _folders_named(store: Store, name: str) -> list[str]:
    def by_name() -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for folder in store.layout.by_folder:
            found.setdefault(folder.rpartition("/")[2], []).append(folder)
        return found

    return store.shared(__name__, by_name).get(name, [])


def _is_published(store: Store, root: str, top: str) -> bool:
    """Whether code elsewhere in the repository can be expected to import from this root."""
    if any(join(root, name) in store.by_path for name in _MANIFESTS) or root.rpartition("/")[2] in _SOURCE_FOLDERS:
        return True
    return any(file.role == "source" for file in _files_at(store, join(root, top, "__init__")))


def is_package(store: Store, folder: str) -> bool:
    return bool(_source_and_stub(store, join(folder, "__init__")))


def _files_at(store: Store, path: str) -> tuple[File, ...]:
    return _source_and_stub(store, join(path, "__init__")) or _source_and_stub(store, path)


def _source_and_stub(store: Store, stem: str) -> tuple[File, ...]:
    find = store.by_path.get
    return tuple(filter(None, (find(f"{stem}.py"), find(f"{stem}.pyi"))))


def module_at(store: Store, path: str) -> Module | None:
    """A module is named by its path. A folder of Python files with no `__init__` is a namespace package."""
    if files := _files_at(store, path):
        return Module(path, files)
    is_namespace = path in store.layout.by_folder and any(each.endswith(_SUFFIXES) for each in store.layout.under(path))
    return Module(path) if is_namespace else None
