"""Which folder is indexed."""

from __future__ import annotations

import os
from pathlib import Path

from cidx.errors import UserError
from cidx.index.source.repository import git_folder, top_level
from cidx.spelling import local_path

_CLIENT_VARIABLES = ("CLAUDE_PROJECT_DIR", "WORKSPACE_FOLDER_PATHS")
_SOFTWARE_FOLDERS = ("/Applications", "/usr/bin", "/usr/lib", "/usr/share", "/snap")
_SOFTWARE_VARIABLES = ("SystemRoot", "ProgramFiles", "ProgramFiles(x86)")
_ELECTRON_SIGNS = ("resources/app.asar", "resources/app/product.json", "resources.pak")


def find_root(repo: str | None, serving: bool = False) -> Path:
    """The folder that was named, or else the top level of the repository that cidx was started in."""
    if repo:
        root = os.path.realpath(
            os.path.expanduser(repo if os.path.exists(repo) and os.name != "nt" else local_path(repo))
        )
        if not os.path.isdir(root):
            what = "is not a folder, a .zip or a .tar.gz" if os.path.exists(root) else "does not exist"
            raise UserError(f"{repo} {what}. Pass --repo a project's folder, an archive or a git URL.")
    else:
        root = (serving and _named_by_client()) or _around_working_directory()
        if serving and not git_folder(root) and _is_installed_software(root):
            raise UserError(f"The server was started in {root}, which holds a program. Pass --repo with the project.")
    is_home = root == os.path.realpath(os.path.expanduser("~"))
    if os.path.dirname(root) == root or (is_home and not git_folder(root)):
        raise UserError(f"{root} is not a project, so it is not indexed. Pass --repo with the project's folder.")
    return Path(root)


def _is_installed_software(folder: str) -> bool:
    """Some clients start a user's servers in their own folder. Most of those are Electron programs."""
    places = [*_SOFTWARE_FOLDERS, *filter(None, map(os.environ.get, _SOFTWARE_VARIABLES))]
    return (
        any(Path(folder).is_relative_to(place) for place in places)
        or any(os.path.exists(os.path.join(folder, sign)) for sign in _ELECTRON_SIGNS)
        or ".app/Contents/" in f"{folder}/"
        or os.path.dirname(os.path.realpath(f"/proc/{os.getppid()}/exe")) == folder
    )


def _named_by_client() -> str | None:
    for variable in _CLIENT_VARIABLES:
        value = os.environ.get(variable, "")
        for folder in (value, value.split(",")[0], value.split(os.pathsep)[0]):
            if os.path.isdir(folder):
                return os.path.realpath(folder)
    return None


def _around_working_directory() -> str:
    try:
        here = os.path.realpath(os.getcwd())
    except OSError as error:
        raise UserError("The working directory no longer exists. Pass --repo with the project's folder.") from error
    return top_level(here) or here
