"""Which folder is indexed."""

from __future__ import annotations

import os
from pathlib import Path

from cidx.errors import UserError
from cidx.index.source.repository import git_folder, top_level

_CLIENT_VARIABLES = ("CLAUDE_PROJECT_DIR", "WORKSPACE_FOLDER_PATHS")


def find_root(repo: str | None, serving: bool = False) -> Path:
    """The folder that was named, or else the top level of the repository that cidx was started in."""
    if repo:
        root = os.path.realpath(os.path.expanduser(repo))
        if not os.path.isdir(root):
            what = "is not a folder, a .zip or a .tar.gz" if os.path.exists(root) else "does not exist"
            raise UserError(f"{repo} {what}. Pass --repo a project's folder, an archive or a git URL.")
    else:
        root = (serving and _named_by_client()) or _around_working_directory()
    is_home = root == os.path.realpath(os.path.expanduser("~"))
    if os.path.dirname(root) == root or (is_home and not git_folder(root)):
        raise UserError(f"{root} is not a project, so it is not indexed. Pass --repo with the project's folder.")
    return Path(root)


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
