"""The two ways to apply ignore rules: by asking git, and without it. Paths are relative to a lister's folder."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from functools import cache

from cidx.index.source import disk, git, names
from cidx.index.source.ignore_rules import IgnoreRules
from cidx.index.source.repository import common_folder, git_folder
from cidx.index.source.stamps import stamps_in

_LONGEST_ARGUMENTS = 8000  # characters; Windows allows 32,767 for a whole command
_SKIP_WORKTREE = "S"  # a tag of `ls-files -t`
_NEVER_SOURCE = frozenset({".git", ".hg", ".svn", ".bzr", ".jj", "_darcs", "CVS", "node_modules", "__pycache__"})
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")
RULE_NAMES = frozenset({".git", ".gitignore", *_ENVIRONMENT_MARKERS})
"""Entries whose presence or content changes which other files are in."""


def is_installed(folder: str) -> bool:
    """Whether a folder holds installed packages or a version-control system's own files."""
    return os.path.basename(folder) in _NEVER_SOURCE or any(
        os.path.lexists(os.path.join(folder, marker)) for marker in _ENVIRONMENT_MARKERS
    )


class GitLister:
    """What git tracks, and what it would not ignore."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._tracked_folders: set[str] | None = None
        self.not_checked_out = 0  # the files that a sparse checkout left out, at the last whole listing

    def files(self, under: Sequence[str] | None) -> list[str]:
        """The files under these paths, perhaps with others. An inner repository is listed as one entry."""
        # Where case or the encoding of accents does not matter, git may spell a name otherwise than the disk does.
        paths = [f":(icase,literal){path}" for path in under or ()]
        if sum(len(path) + 3 for path in paths) > _LONGEST_ARGUMENTS or not all(map(str.isascii, paths)):
            paths = []
        command = ("ls-files", "-t", "--cached", "--others", "--exclude-standard", "-z", "--")
        found, not_checked_out = self._on_disk(names.from_git(git.run(self._folder, *command, *paths)))
        if under is None:
            self.not_checked_out, self._tracked_folders = not_checked_out, None
        return found

    def folders(self, candidates: Sequence[str]) -> list[str]:
        """Those that are not ignored, or in which git tracks a file, even one that is absent for now."""
        ignored = self.ignored(candidates)
        return [path for path in candidates if path not in ignored or self._tracks_a_file_in(path)]

    def ignored(self, candidates: Sequence[str]) -> set[str]:
        lines = b"".join(b"./%s\0" % names.to_disk(path).encode(errors="surrogateescape") for path in candidates)
        output = git.run(self._folder, "check-ignore", "--no-index", "--stdin", "-z", input=lines, ok=(0, 1))
        return {path.removeprefix("./") for path in names.from_git(output)}

    def _on_disk(self, entries: list[str]) -> tuple[list[str], int]:
        """Git also lists what a sparse checkout left out, which is counted, and what lay where a link is now."""

        folders = {entry[2:].rpartition("/")[0]: None for entry in entries}
        for folder in list(folders):
            while (folder := names.parent(folder)) not in folders:
                folders[folder] = None
        on_disk = stamps_in(self._folder, filter(None, folders), are_folders=True)

        @cache
        def is_real(folder: str) -> bool:
            return not folder or (folder in on_disk and is_real(names.parent(folder)))

        found, not_checked_out = [], 0
        for entry in entries:
            path = entry[2:]
            reachable = is_real(path.rpartition("/")[0])
            if entry[0] == _SKIP_WORKTREE and not (reachable and os.path.lexists(names.absolute(self._folder, path))):
                not_checked_out += 1
            elif reachable:
                found.append(path)
        return found, not_checked_out

    def _tracks_a_file_in(self, folder: str) -> bool:
        if self._tracked_folders is None:
            tracked: set[str] = set()
            for path in names.from_git(git.run(self._folder, "ls-files", "--cached", "-z")):
                while (path := names.parent(path)) and path not in tracked:
                    tracked.add(path)
            self._tracked_folders = tracked
        return folder in self._tracked_folders


class PlainLister:
    """What `.gitignore` files do not name, less installed packages."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._rules: dict[str, list[tuple[int, IgnoreRules]]] = {}

    def files(self, under: Sequence[str] | None) -> Iterator[str]:
        pending = [(path, not path or disk.is_folder(self._absolute(path))) for path in under or [""]]
        self._rules.clear()
        while pending:
            path, is_folder = pending.pop()
            if path and self._ignores(path, is_folder):
                continue
            absolute = self._absolute(path)
            if not is_folder or (path and git_folder(absolute)):
                yield path
                continue
            try:
                pending += [(names.join(path, name), bool(kind)) for name, kind in disk.entries(absolute).items()]
            except OSError:
                continue

    def folders(self, candidates: Sequence[str]) -> list[str]:
        self._rules.clear()
        return [path for path in candidates if not self._ignores(path, is_folder=True)]

    def _absolute(self, path: str) -> str:
        return names.absolute(self._folder, path)

    def _ignores(self, path: str, is_folder: bool) -> bool:
        if path.rpartition("/")[2] == ".git" or (is_folder and is_installed(self._absolute(path))):
            return True
        for start, rules in self._rules_in(names.parent(path)):
            verdict = rules.verdict(path[start:], is_folder)
            if verdict is not None:
                return verdict
        return False

    def _rules_in(self, folder: str) -> list[tuple[int, IgnoreRules]]:
        """The rules that apply in a folder, nearest first, each with the length of its own folder's prefix."""
        if folder not in self._rules:
            own = names.read_small(self._absolute(names.join(folder, ".gitignore")))
            outer = self._rules_in(names.parent(folder)) if folder else self._excludes()
            self._rules[folder] = [(len(folder) + bool(folder), IgnoreRules(own)), *outer] if own else outer
        return self._rules[folder]

    def _excludes(self) -> list[tuple[int, IgnoreRules]]:
        """A repository's own list, for when git cannot be run in it."""
        folder = git_folder(self._folder)
        rules = folder and names.read_small(os.path.join(common_folder(folder), "info", "exclude"))
        return [(0, IgnoreRules(rules))] if rules else []
