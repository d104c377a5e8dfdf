"""The files that the last few commits changed."""

from __future__ import annotations

import os

from cidx.index.source import git, names
from cidx.index.source.repository import common_folder, git_folder, top_level

_COMMITS = 30


class History:
    """Asks git again only when HEAD has moved."""

    def __init__(self, root: str, commit: str | None = None) -> None:
        self._root = root
        self._commit = commit
        self._known: tuple[object, list[frozenset[str]]] = (None, [])

    def recent_commits(self) -> list[frozenset[str]]:
        """The paths that each commit changed, newest first. Empty without git."""
        head = self._commit or self._head()
        if head != self._known[0]:
            self._known = (head, self._read() if head else [])
        return self._known[1]

    def _head(self) -> object:
        """A value that changes when HEAD does."""
        top = top_level(self._root)
        if not (folder := top and git_folder(top)):
            return None
        head = names.read_small(os.path.join(folder, "HEAD")) or b""
        common, branch = common_folder(folder), os.fsdecode(head.removeprefix(b"ref:").strip())
        tip = names.read_small(os.path.join(common, branch))
        return head, tip or [names.read_small(os.path.join(common, n)) for n in ("packed-refs", "reftable/tables.list")]

    def _read(self) -> list[frozenset[str]]:
        try:
            commits = git.run(self._root, "rev-list", "--no-merges", f"-{_COMMITS}", self._commit or "HEAD", "--")
            options = ("--stdin", "-r", "-z", "--name-only", "--relative", "--no-renames", "--always")
            entries = names.from_git(git.run(self._root, "diff-tree", *options, input=commits, timeout=10))
        except git.GitError:
            return []
        ids = set(commits.decode().split())
        changed: list[set[str]] = []
        for entry in entries:
            if entry in ids:
                changed.append(set())
            elif changed:
                changed[-1].add(entry)
        return [frozenset(paths) for paths in changed]
