"""What a language tells of its installed libraries. `languages/<name>/meaning/installed` has one as `ECOSYSTEM`."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from cidx.environment import variable
from cidx.facts.files import File
from cidx.facts.stores import Folder, Libraries, Store
from cidx.semantics.db import Db
from cidx.semantics.profile import Profile
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.values import Meaning

SYSTEM = ""  # what stands before the paths of places that belong to no user


class Ecosystem(Struct, frozen=True, kw_only=True):
    """A file of a library must be in the same store however it is reached, since that is part of its identity."""

    # The language's profile, with hooks that lead imports into libraries and resolve the code there. Built-in types
    # stay `Library` and `Foreign` values, there too, so that the language's rules for them hold.
    adapt: Callable[[Profile[Db]], Profile[Db]]
    # The definitions behind the name of a `Library` or a `Foreign`, or behind a full name, as a file would see them.
    declared: Callable[[Db, File | None, str], Meaning]
    package: Callable[[Libraries, str], Iterable[File]]  # the files of the package that a user names
    holding: Callable[[Libraries, str], Store | None]  # the store that would have a path, as answers show it
    describe: Callable[[Libraries], Iterable[str]]  # the places that were found, for `doctor`
    advice: str  # how to install them, where none were


def libraries_of(db: Db) -> Libraries:
    """For an ecosystem's hooks, which run only where there are some."""
    assert db.store.libraries
    return db.store.libraries


def walk(db: Db, start: Meaning, names: Iterable[str]) -> Meaning:
    """A member of a member, and so on."""
    for name in names:
        start = start and db.member(value_of_meaning(db, start), name)
    return start


def places(libraries: Libraries, *paths: str) -> list[Folder]:
    """The folders that exist, of paths that start with one of these:

    `/` for the system's, `~` for the user's, `$NAME` for a variable of the user's environment, and `@name` for the
    folder above the one that holds a program on the PATH.
    """
    found = (libraries.trusted(each) for path in paths for each in _expanded(libraries, path))
    return list({folder.path: folder for folder in found if folder}.values())


def _expanded(libraries: Libraries, path: str) -> list[str]:
    first, slash, rest = path.partition("/")
    if first.startswith("$"):
        starts = variable(first[1:]).split(os.pathsep)
    elif first.startswith("@"):
        starts = [libraries.once(first, lambda: program_home(first[1:], libraries.root_on_disk)) or ""]
    elif first == "~":
        starts = [variable("USERPROFILE" if os.name == "nt" else "HOME") or os.path.expanduser("~")]
    else:
        return [SYSTEM + path]
    return [f"{start}{slash}{rest}" for start in starts if start]


def program_home(name: str, root: str) -> str | None:
    """A program inside the root is the repository's, and may be a link to anywhere."""
    import shutil

    folders = (
        each
        for each in variable("PATH").split(os.pathsep)
        if os.path.isabs(each) and not f"{each}{os.sep}".startswith(root + os.sep)
    )
    found = next(filter(None, (shutil.which(os.path.join(folder, name)) for folder in folders)), None)
    return found and os.path.dirname(os.path.dirname(os.path.realpath(found)))


def children(folder: Folder | None, pattern: Callable[[str], object] = bool) -> Iterator[Folder]:
    """The subfolders whose names pass a test."""
    names = filter(pattern, folder.names()) if folder else ()
    return (each for name in names if folder and (each := folder.child(name)))


def below(folder: Folder, path: str) -> str | None:
    """What is left of a path, as answers show it, below a folder. None if it lies elsewhere."""
    prefix = f"{folder.path}/" if folder.path else ""
    return path[len(prefix) :] if path.startswith(prefix) and (prefix or not os.path.isabs(path)) else None


def folder_of(homes: Iterable[Folder], path: str) -> Folder | None:
    """The folder that a path lies directly in, if that is below one of these."""
    found = (home.child(posixpath.dirname(inside)) for home in homes if (inside := below(home, path)))
    return next(found, None)


def folders_above(path: str) -> Iterator[str]:
    """The folder of a path, and so on outwards. The last is the root, or the top of the disk."""
    while (folder := posixpath.dirname(path)) != path:
        yield (path := folder)


def folders_with(libraries: Libraries, *manifests: str) -> list[str]:
    """The project's folders that hold one of these files, the shallowest first."""
    by_name = libraries.project.layout.by_name
    found = {posixpath.dirname(path) for name in manifests for path in by_name.get(name, ())}
    return sorted(found, key=lambda folder: (bool(folder), folder.count("/"), folder))


def project_text(libraries: Libraries, folder: str, name: str) -> str:
    """A manifest of the tree that is asked about. One that git ignores, such as a lock file, is read from the disk."""
    path = posixpath.join(folder, name)
    file = libraries.project.by_path.get(path)
    return libraries.project.text(file).decode() if file else libraries.root.text(path)
