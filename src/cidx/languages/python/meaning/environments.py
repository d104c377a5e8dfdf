"""Finds a project's virtual environment. Nothing is run, and neither `pyvenv.cfg` nor a `.pth` file is followed."""

from __future__ import annotations

import base64
import hashlib
import os
import posixpath
import re
from collections.abc import Iterator
from importlib.util import find_spec

from cidx.environment import variable
from cidx.facts.stores import Folder, Libraries
from cidx.semantics.ecosystems import children, folders_above, folders_with, places, project_text

_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "Pipfile", "environment.yml")
_USUAL_NAMES = (".venv", "venv", ".env", "env", ".conda", ".pixi/envs/default")
_POETRY = (
    "$POETRY_VIRTUALENVS_PATH", "$POETRY_CACHE_DIR/virtualenvs", "$XDG_CACHE_HOME/pypoetry/virtualenvs",
    "~/.cache/pypoetry/virtualenvs", "~/Library/Caches/pypoetry/virtualenvs",
    "$LOCALAPPDATA/pypoetry/Cache/virtualenvs",
)  # fmt: skip
_PIPENV = ("$WORKON_HOME", "$XDG_DATA_HOME/virtualenvs", "~/.local/share/virtualenvs", "~/.virtualenvs")
_CONDA = (
    "$CONDA_ENVS_PATH", "$MAMBA_ROOT_PREFIX/envs", "~/.conda/envs", "~/miniforge3/envs", "~/miniconda3/envs",
    "~/anaconda3/envs", "~/mambaforge/envs", "~/micromamba/envs", "/opt/conda/envs",
)  # fmt: skip
_MOST_PROJECTS = 50


def typeshed(libraries: Libraries) -> Folder | None:
    """The standard library's stubs, which are installed with cidx."""

    def find() -> Folder | None:
        spec = find_spec("typeshed_client")
        home = os.path.dirname(spec.origin) if spec and spec.origin else ""
        return libraries.trusted(os.path.join(home, "typeshed"))

    return libraries.once("typeshed", find)


def site_for(libraries: Libraries, path: str) -> Folder | None:
    """The site-packages of one of the project's files: that of the nearest folder to have one, or the active one."""
    found = (_site_of(libraries, folder) for folder in folders_above(path))
    return next(filter(None, found), None) or _active(libraries)


def all_sites(libraries: Libraries) -> list[Folder]:
    def find() -> list[Folder]:
        folders = ("", *folders_with(libraries, *_MANIFESTS)[:_MOST_PROJECTS])
        found = (site_for(libraries, posixpath.join(folder, "_")) for folder in folders)
        return list({each.path: each for each in found if each}.values())

    return libraries.once("python sites", find)


def _active(libraries: Libraries) -> Folder | None:
    def find() -> Folder | None:
        named = places(libraries, "$UV_PROJECT_ENVIRONMENT", "$VIRTUAL_ENV", "$CONDA_PREFIX")
        return next(filter(None, map(_site_in, named)), None)

    return libraries.once("active python", find)


def _site_of(libraries: Libraries, folder: str) -> Folder | None:
    return libraries.once(
        ("python site", folder), lambda: next(filter(None, map(_site_in, _environments(libraries, folder))), None)
    )


def _environments(libraries: Libraries, folder: str) -> Iterator[Folder | None]:
    def has(name: str) -> bool:
        return posixpath.join(folder, name) in libraries.project.by_path

    if (home := libraries.root.child(folder)) is None or (folder and not any(map(has, (*_MANIFESTS, "manage.py")))):
        return
    yield from map(home.child, (variable("UV_PROJECT_ENVIRONMENT") or ".venv", *_USUAL_NAMES))
    yield from (each for each in children(home, lambda name: "env" in name.lower()) if each.has_file("pyvenv.cfg"))
    on_disk = os.path.normpath(os.path.join(libraries.root_on_disk, folder))
    if has("pyproject.toml"):
        mark = f"-{_digest(os.path.normcase(on_disk))}-py"
        for place in places(libraries, *_POETRY):
            yield from _newest_first(children(place, lambda name: mark in name))
    if has("Pipfile"):
        ending = f"-{_digest(os.path.join(on_disk, 'Pipfile'))}"
        for place in places(libraries, *_PIPENV):
            yield from children(place, lambda name: ending in name)
    for manifest in filter(has, ("environment.yml", "environment.yaml")):
        if named := re.search(r"(?m)^name: *['\"]?(\w[\w.-]*)['\"]? *$", project_text(libraries, folder, manifest)):
            yield from (place.child(named[1]) for place in places(libraries, *_CONDA))


def _digest(path: str) -> str:
    """Poetry and Pipenv tell a project's environment from others by this hash of its path."""
    return base64.urlsafe_b64encode(hashlib.sha256(os.fsencode(path)).digest()).decode()[:8]


def _site_in(environment: Folder | None) -> Folder | None:
    if environment is None:
        return None
    versions = _newest_first(children(environment.child("lib"), lambda name: name.startswith(("python3", "pypy3"))))
    found = (*(each.child("site-packages") for each in versions), environment.child("Lib/site-packages"))
    return next(filter(None, found), None)


def _newest_first(folders: Iterator[Folder]) -> list[Folder]:
    return sorted(folders, key=lambda each: [int(part) for part in re.findall(r"\d+", each.path)[-2:]], reverse=True)
