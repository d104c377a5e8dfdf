"""Keeps a working tree's list of files current, asking git only about entries that are new."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Container, Iterable

from msgspec import Struct

from cidx.index.source import disk, names
from cidx.index.source.content import UNSETTLED
from cidx.index.source.listers import RULE_NAMES
from cidx.index.source.selection import Selection
from cidx.index.source.stamps import Stamper, stamp_of, stamps_in
from cidx.index.source.working_tree import WorkingTree, is_settled
from cidx.spelling import folded


class _Folder(Struct, frozen=True):
    stamp: int
    entries: disk.Entries  # ignored ones are here too


class _RulesChanged(Exception):
    pass


class Tracker:
    """A folder is watched before it is read, and read before git is asked, so that no new file falls between.

    `watch` and `unwatch` take absolute paths. Not thread-safe.
    """

    def __init__(self, tree: WorkingTree, watch: Callable[[str], None], unwatch: Callable[[str], None]) -> None:
        self._tree = tree
        self._watch = watch
        self._unwatch = unwatch
        self._folders: dict[str, _Folder] = {}
        self._inner_rules: dict[str, bytes | None] = {}
        self._outer_rules: dict[str, bytes | None] = {}
        self._git_indexes: dict[str, int | None] = {}
        self._root_identity: tuple[int, int] | None = None
        self._swept: set[str] = set()
        self._in_order: list[str] = []  # the same files; the kernel finds neighbours a fifth sooner

    def relist(self) -> dict[str, int]:
        """Starts afresh. Returns the stamp of every file."""
        tree, before = self._tree, self._folders
        self._root_identity, identity = None, _identity(tree.root)
        self._folders, self._inner_rules, self._git_indexes = {}, {}, {}
        self._outer_rules = {path: names.read_small(path) for path in tree.selection.outer_rule_files()}
        tree.selection = Selection(tree.root)
        self._descend(self._enter(""))
        stamps = self._list_files()
        for folder in before.keys() - self._folders.keys():
            self._unwatch(names.absolute(tree.root, folder))
        self._root_identity = identity
        return stamps

    def sweep(self, stamper: Stamper = stamps_in) -> dict[str, int]:
        """Looks at every folder and file, with no help from events. Returns the stamp of every file."""
        tree = self._tree
        try:
            self._check_outer_rules()
            _check(self._inner_rules)
            self._rescan(self._changed_folders(stamper), set())
        except _RulesChanged:
            return self.relist()
        if self._git_index_changed():
            return self._list_files()
        if self._swept != tree.members:
            self._swept, self._in_order = tree.members.copy(), sorted(tree.members)
        return tree.selection.stamps(self._in_order, stamper)

    def absorb(self, hints: Iterable[str]) -> set[str] | None:
        """The files that may have changed, given the paths of events. None if it takes a sweep to tell."""
        changed: set[str] = set()
        dropped: set[str] = set()
        folders: set[str] = set()
        try:
            self._check_outer_rules()
            for path in hints:
                folder, _, name = path.rpartition("/")
                if folder not in self._folders:
                    continue
                if name in RULE_NAMES:
                    _check(self._inner_rules)
                if path in self._tree.members:
                    changed.add(path)
                    if self._tree.stamp(path) is not None:
                        continue
                if path in self._folders:  # it may be another folder under the same name
                    dropped |= self._forget(path)
                    self._folders[folder].entries.pop(name, None)
                folders.add(folder)
            changed |= self._rescan(folders, dropped)
        except _RulesChanged:
            self._root_identity = None
            return None
        return None if self._git_index_changed() else changed

    def _changed_folders(self, stamper: Stamper) -> list[str]:
        now = stamper(self._tree.root, list(filter(None, self._folders)), True)
        now[""] = self._stamp("") or UNSETTLED
        return [path for path, folder in self._folders.items() if folder.stamp != now.get(path) or not folder.stamp]

    def _list_files(self) -> dict[str, int]:
        tree = self._tree
        self._note_repositories()
        self._git_indexes = {path: _stamp(path) for path in self._git_indexes}
        stamps = tree.list_files()
        self._reopen_changed(list(self._folders))
        if self._enter_parents(stamps):
            return tree.selection.stamps(list(tree.members))
        return stamps

    def _note_repositories(self) -> None:
        selection = self._tree.selection
        for path in selection.outer_rule_files():
            if path not in self._outer_rules:
                self._outer_rules[path] = names.read_small(path)
        for git in selection.git_folders():
            self._watch(git)
            index = os.path.join(git, "index")
            self._git_indexes.setdefault(index, _stamp(index))

    def _check_outer_rules(self) -> None:
        if self._root_identity is None or self._root_identity != _identity(self._tree.root):
            raise _RulesChanged
        _check(self._outer_rules)

    def _git_index_changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._git_indexes.items())

    def _stamp(self, folder: str) -> int | None:
        return _stamp(names.absolute(self._tree.root, folder))

    def _rescan(self, folders: Iterable[str], dropped: set[str]) -> set[str]:
        """Compares folders with what they held. Returns the files that came or went."""
        gone: list[str] = []
        new: dict[str, bool | None] = {}
        for folder in sorted(folders):
            if folder not in self._folders:
                continue
            before = self._folders[folder].entries
            self._enter(folder)
            after = self._folders[folder].entries
            removed = {name for name, _ in before.items() - after.items()}
            added = dict(after.items() - before.items())
            # Git may know a file by its former spelling.
            recased = set(map(folded, removed - added.keys())) & set(map(folded, added))
            if recased or not RULE_NAMES.isdisjoint(removed | added.keys()):
                raise _RulesChanged
            gone += [names.join(folder, name) for name in removed]
            new |= {names.join(folder, name): is_folder for name, is_folder in added.items()}
        dropped = dropped.union(*map(self._forget, gone))
        found: set[str] = set()
        if new := {path: is_folder for path, is_folder in new.items() if names.parent(path) in self._folders}:
            entered = self._descend([path for path, is_folder in new.items() if is_folder])
            listed = self._tree.selection.files(list(new))
            found = {path for path in listed if path in dropped or path not in self._tree.members}
            self._reopen_changed({*entered, *map(names.parent, new)}, keep=found)
            self._enter_parents(found)
            self._note_repositories()
        # Other threads read the members, so a file that stays must not be missing for even a moment.
        self._tree.members -= dropped - found
        self._tree.members |= found
        return dropped | found

    def _reopen_changed(self, folders: Iterable[str], keep: Container[str] = ()) -> None:
        """A file may have been absent just when git was asked. Forgetting it makes the next rescan ask again."""
        for path in folders:
            folder = self._folders[path]
            if folder.stamp != self._stamp(path):
                files = ((name, names.join(path, name)) for name, kind in folder.entries.items() if kind is False)
                for name in [name for name, file in files if file not in keep and file not in self._tree.members]:
                    if name not in RULE_NAMES:
                        del folder.entries[name]

    def _descend(self, candidates: list[str]) -> list[str]:
        """Enters those that are not ignored, and all such below them. Returns the folders entered."""
        entered: list[str] = []
        while candidates:
            admitted = self._tree.selection.folders(candidates)
            entered += admitted
            candidates = [child for folder in admitted for child in self._enter(folder)]
        return entered

    def _enter_parents(self, files: Iterable[str]) -> bool:
        """Enters the ignored folders that hold tracked files. Returns whether there were any."""
        count = len(self._folders)
        for folder in {names.parent(path) for path in files}:
            while folder not in self._folders:
                self._enter(folder)
                folder = names.parent(folder)
        return len(self._folders) > count

    def _enter(self, folder: str) -> list[str]:
        """Watches and reads a folder. Returns the folders in it."""
        absolute = names.absolute(self._tree.root, folder)
        self._watch(absolute)
        try:
            now, status = time.time_ns(), disk.lstat(absolute)
            entries = disk.entries(absolute)
            stamp = stamp_of(status) if is_settled(status, now) else UNSETTLED
        except OSError:
            entries, stamp = {}, UNSETTLED
        self._folders[folder] = _Folder(stamp, entries)
        if ".gitignore" in entries:
            rules = os.path.join(absolute, ".gitignore")
            self._inner_rules.setdefault(rules, names.read_small(rules))
        return [names.join(folder, name) for name, is_folder in entries.items() if is_folder]

    def _forget(self, path: str) -> set[str]:
        """Stops tracking a file, or a folder and all below it. Returns the files."""
        dropped, pending = set(), [path]
        while pending:
            path = pending.pop()
            if folder := self._folders.pop(path, None):
                absolute = names.absolute(self._tree.root, path)
                self._unwatch(absolute)
                self._inner_rules.pop(os.path.join(absolute, ".gitignore"), None)
                if ".git" in folder.entries:
                    raise _RulesChanged
                pending += [f"{path}/{name}" for name in folder.entries]
            elif path in self._tree.members:
                dropped.add(path)
        return dropped


def _check(rules: dict[str, bytes | None]) -> None:
    if any(names.read_small(path) != content for path, content in rules.items()):
        raise _RulesChanged


def _stamp(path: str) -> int | None:
    try:
        return stamp_of(disk.lstat(path))
    except OSError:
        return None


def _identity(root: str) -> tuple[int, int] | None:
    try:
        status = os.stat(root)
    except OSError:
        return None
    return status.st_dev, status.st_ino
