"""Where a git repository keeps its files, found without running git."""

from __future__ import annotations

import os

from cidx.index.source.names import read_small


def top_level(folder: str) -> str | None:
    """The nearest folder, from this one up, that holds a repository."""
    while not git_folder(folder):
        if (above := os.path.dirname(folder)) == folder:
            return None
        folder = above
    return folder


def git_folder(top: str) -> str | None:
    """The `.git` folder, or the one that a `.git` file points to."""
    folder = os.path.join(top, ".git")
    if (pointer := read_small(folder)) and pointer.startswith(b"gitdir:"):
        folder = os.path.normpath(os.path.join(top, os.fsdecode(pointer[7:].strip())))
    return folder if os.path.isfile(os.path.join(folder, "HEAD")) else None


def common_folder(git: str) -> str:
    """The folder that a repository's worktrees share."""
    pointer = read_small(os.path.join(git, "commondir"))
    return os.path.normpath(os.path.join(git, os.fsdecode(pointer.strip()))) if pointer else git


def is_linked_worktree(top: str) -> bool:
    git = git_folder(top)
    return git is not None and common_folder(git) != git


def is_partial_clone(root: str) -> bool:
    """Git marks each pack that came from a remote which has promised the other objects."""
    top = top_level(root)
    git = top and git_folder(top)
    try:
        packs = os.listdir(os.path.join(common_folder(git), "objects", "pack")) if git else []
    except OSError:
        return False
    return any(name.endswith(".promisor") for name in packs)


def other_worktrees(root: str) -> list[str]:
    """The folder that corresponds to `root` in each of the repository's other worktrees."""
    top = top_level(root)
    git = top and git_folder(top)
    if not top or not git:
        return []
    common = common_folder(git)
    tops = [os.path.dirname(common)]
    linked = os.path.join(common, "worktrees")
    for name in sorted(os.listdir(linked)) if os.path.isdir(linked) else []:
        if pointer := read_small(os.path.join(linked, name, "gitdir")):
            tops.append(os.path.dirname(os.path.join(linked, name, os.fsdecode(pointer.strip()))))
    # A stranger's repository may name any folder, so each must lead back.
    tops = [other for other in tops if other != top and _belongs_to(other, common)]
    roots = (os.path.realpath(os.path.join(other, os.path.relpath(root, top))) for other in tops)
    return [other for other in roots if other != root]


def _belongs_to(top: str, common: str) -> bool:
    git = git_folder(top)
    return git is not None and os.path.realpath(common_folder(git)) == os.path.realpath(common)
