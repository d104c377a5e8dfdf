"""The commit that a tree is compared with, and the paths at which the two cannot be compared."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache

from cidx.errors import UserError
from cidx.index.source import git, names
from cidx.index.source.repository import git_folder, top_level
from cidx.index.source.revision import resolve

HEAD = "HEAD"


def find_base(root: str, base: str, commit: str | None) -> tuple[str | None, str]:
    """Where a commit, or else the checkout, left `base`; and a note. None stands for the time before any commit."""
    if not top_level(root):
        raise UserError(
            f"{root} is not in a git repository, so there is no base to compare with. "
            'Name what changed instead: change_impact {"targets": ["Cart.total"]}'
        )
    if commit is None:
        commit = _ask(root, "rev-parse", "--verify", "--quiet", HEAD)
        if base == HEAD:
            return commit or None, "" if commit else "There is no commit yet, so every file counts as added."
    found = resolve(root, base)
    if not commit or found == commit:
        return found, ""
    if shared := _ask(root, "merge-base", found, commit):
        return shared, ""
    return found, f"No ancestor shared with {base} is in this clone, so the comparison is with {base} itself."


def not_checked_out(root: str) -> set[str]:
    """The tracked files that a sparse checkout leaves off the disk."""
    try:
        entries = names.from_git(git.run(root, "ls-files", "-t", "-z"))
    except git.GitError:
        return set()
    return {entry[2:] for entry in entries if entry.startswith("S ")}


def in_inner_repositories(root: str, paths: Iterable[str]) -> set[str]:
    """Those in a submodule or a nested clone, whose files no commit of this repository holds."""

    @cache
    def is_inner(folder: str) -> bool:
        if not folder:
            return False
        absolute = names.absolute(root, folder)
        has_git = os.path.lexists(os.path.join(absolute, ".git")) and git_folder(absolute) is not None
        return has_git or is_inner(names.parent(folder))

    return {path for path in paths if is_inner(names.parent(path))}


def _ask(root: str, *command: str) -> str:
    try:
        return git.run(root, *command, ok=(0, 1)).decode().strip()
    except git.GitError as error:
        raise UserError(f"Git cannot name the base: {error}. Pass targets instead.") from error
