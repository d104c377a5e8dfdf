"""The one rule that says which files of a working tree are in: for the build, the watcher, the sweep and `check`."""

from __future__ import annotations

import os
import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import filterfalse, islice
from operator import methodcaller

from cidx.errors import UserError
from cidx.index.source import disk, names
from cidx.index.source.exclusions import IGNORE_FILE, Exclusions
from cidx.index.source.git import GitError
from cidx.index.source.listers import GitLister, PlainLister
from cidx.index.source.repository import common_folder, git_folder, is_linked_worktree, top_level
from cidx.index.source.stamps import Stamper, stamp_of, stamps_in

Lister = GitLister | PlainLister

MOST_FILES = 500_000

_FILES_BETWEEN_COUNTS = 10_000


class Selection:
    """The rules as they stood when it was made. Each repository, inner ones too, decides on its own files."""

    def __init__(self, root: str, most_files: int = MOST_FILES) -> None:
        self._root = root
        self._most_files = most_files
        self._top = top_level(root)
        self._listers: dict[str, Lister] = {"": GitLister(root) if self._top else PlainLister(root)}
        self.exclusions = Exclusions(names.read_small(os.path.join(root, IGNORE_FILE)))
        self.git_problem = ""
        if self._top and self._top != root and self._is_ignored_by(self._top):
            self._top, self._listers[""] = None, PlainLister(root)

    def files(self, under: Sequence[str] | None = None) -> dict[str, int]:
        """The regular files that are in, with their stamps: all, or at least those under these paths."""
        found: dict[str, int] = {}
        pending: list[tuple[str, Sequence[str] | None]] = [("", None)] if under is None else [*self._split(under)]
        while pending:
            folder, paths = pending.pop()
            listed = self._ask(folder, methodcaller("files", paths))
            while some := list(islice(listed, _FILES_BETWEEN_COUNTS)):
                pending += [(path, None) for path in self._stamp_all(some, found) if self._enter_repository(path)]
                if len(found) > self._most_files:
                    raise UserError(
                        f"{self._root} holds more than {self._most_files:,} files. Pass --repo one of its folders, "
                        f"or name those to leave out in .gitignore or {IGNORE_FILE}."
                    )
        return found

    def not_checked_out(self) -> int:
        """How many tracked files sparse checkouts had left out when all files were last listed."""
        return sum(lister.not_checked_out for lister in self._listers.values() if isinstance(lister, GitLister))

    def folders(self, candidates: Sequence[str]) -> list[str]:
        """Those in which a new file could be in. Their parents must have passed already."""
        admitted: list[str] = []
        for folder, paths in self._split(path for path in candidates if path.rpartition("/")[2] != ".git"):
            admitted += self._ask(folder, methodcaller("folders", paths))
        return [
            path
            for path in admitted
            if not os.path.lexists(names.absolute(self._root, path + "/.git")) or self._may_enter(path)
        ]

    def stamps(self, paths: Sequence[str], stamper: Stamper = stamps_in) -> dict[str, int]:
        found = stamper(self._root, paths, False)
        return {path: self._marked(path, each) for path, each in found.items()} if self.exclusions.has_rules else found

    def stamp(self, path: str, status: disk.Status) -> int:
        return self._marked(path, stamp_of(status))

    def git_folders(self) -> list[str]:
        tops = [self._top if not folder else names.absolute(self._root, folder) for folder in self._listers]
        return [git for top in tops if top and (git := git_folder(top))]

    def outer_rule_files(self) -> list[str]:
        """The files with a say that lie in no listed folder."""
        files = [os.path.join(self._root, IGNORE_FILE)]
        for git in self.git_folders():
            files += [os.path.join(common_folder(git), name) for name in ("config", "info/exclude")]
        if self._top:
            settings = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
            files.append(os.path.join(settings, "git", "ignore"))
            folder = self._root
            while folder != self._top:
                folder = os.path.dirname(folder)
                files.append(os.path.join(folder, ".gitignore"))
        return files

    def _marked(self, path: str, stamp: int) -> int:
        """Whether a secret was brought back is part of its stamp, so that the file is read again when that changes."""
        return stamp + (self.exclusions.has_rules and self.exclusions.brings_back(path))

    def _stamp_all(self, paths: Iterable[str], found: dict[str, int]) -> list[str]:
        """Adds the regular files to `found`, and returns the folders."""
        folders, is_regular, has_rules = [], stat.S_ISREG, self.exclusions.has_rules
        for path, status in disk.statuses(self._root, paths):
            if is_regular(status.st_mode):
                found[path] = self.stamp(path, status) if has_rules else stamp_of(status)
            elif stat.S_ISDIR(status.st_mode):
                folders.append(path.rstrip("/"))
        return folders

    def _is_ignored_by(self, top: str) -> bool:
        """A root that the repository around it ignores, such as an unpacked dependency, is a tree of its own."""
        try:
            return bool(GitLister(top).ignored([os.path.relpath(self._root, top).replace(os.sep, "/")]))
        except GitError:
            return False

    def _may_enter(self, path: str) -> bool:
        return not git_folder(names.absolute(self._root, path)) or self._enter_repository(path)

    def _enter_repository(self, path: str) -> bool:
        folder = names.absolute(self._root, path)
        if not git_folder(folder) or is_linked_worktree(folder):
            return False
        self._listers.setdefault(path, GitLister(folder))
        return True

    def _split(self, paths: Iterable[str]) -> Iterable[tuple[str, list[str]]]:
        """The paths by the innermost repository around them, and relative to it."""
        groups: dict[str, list[str]] = {}
        for path in paths:
            folder = names.parent(path)
            while folder not in self._listers:
                folder = names.parent(folder)
            groups.setdefault(folder, []).append(path[len(folder) + bool(folder) :])
        return groups.items()

    def _ask(self, folder: str, question: Callable[[Lister], Iterable[str]]) -> Iterator[str]:
        """A lister's answer, relative to the root. When git fails, the ignore files are read here instead."""

        def answer() -> Iterator[str]:
            paths = question(self._listers[folder])
            if folder:
                paths = (f"{folder}/{path}" for path in paths)
            if self.exclusions.has_rules:
                paths = filterfalse(self.exclusions.leaves_out, paths)
            return iter(paths)

        try:
            return answer()
        except GitError as error:
            self.git_problem = str(error).partition("\n")[0]
            self._listers[folder] = PlainLister(names.absolute(self._root, folder))
            return answer()
