"""Reading a commit's files from git's objects, with no checkout."""

from __future__ import annotations

import os
import subprocess
import threading
from collections.abc import Collection
from functools import cached_property

from cidx.errors import UserError
from cidx.index.source import git, names
from cidx.index.source.content import LARGEST_FILE, TOO_LARGE, Content
from cidx.index.source.exclusions import IGNORE_FILE, SECRET, Exclusions
from cidx.index.source.repository import is_partial_clone, top_level
from cidx.index.source.selection import MOST_FILES

_ABSENT = "its object is not in this clone"
_ABSENT_STAMP = 1  # no object has it, so the file is read again once it has arrived


def resolve(root: str, ref: str) -> str:
    """The commit that a revision names."""
    if not top_level(root):
        raise UserError(f"Revision {ref} cannot be read: {root} is not in a git repository. Leave git_ref out.")
    unknown = UserError(f"Unknown revision {ref}. Pass a branch, a tag or a commit, such as HEAD~1.")
    if ref.startswith("-") or not ref.isprintable():
        raise unknown
    verify = ("rev-parse", "--verify", "--quiet", "--end-of-options")
    try:
        # In two steps, since a suffix would become part of the pattern in `:/text`.
        found = git.run(root, *verify, ref, ok=(0, 1)).decode().strip()
        commit = found.isalnum() and git.run(root, *verify, found + "^{commit}", ok=(0, 1)).decode().strip()
    except git.GitError as error:
        raise UserError(f"Revision {ref} cannot be read: {error}. Pass a branch, a tag or a commit.") from error
    if not commit:
        raise unknown
    return commit


class Revision:
    """A `Source`. The working tree's `.cidxignore` applies to it."""

    def __init__(self, root: str, commit: str) -> None:
        self._root = root
        self._commit = commit
        self._absent: set[str] = set()
        self._exclusions = Exclusions(names.read_small(os.path.join(root, IGNORE_FILE)))
        self._reader: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    @cached_property
    def _objects(self) -> dict[str, str]:
        try:
            entries = names.from_git(git.run(self._root, "ls-tree", "-r", "-z", self._commit))
        except git.GitError as error:
            raise UserError(f"Commit {self._commit} cannot be listed: {error}. Fetch it, or pass another.") from error
        split = (entry.partition("\t") for entry in entries if entry.startswith("100"))
        objects = {path: meta.split()[2] for meta, _, path in split if not self._exclusions.leaves_out(path)}
        if len(objects) > MOST_FILES:
            raise UserError(f"Commit {self._commit} holds more than {MOST_FILES:,} files. Pass --repo a folder of it.")
        return objects

    def list_files(self) -> dict[str, int]:
        if self._absent or is_partial_clone(self._root):
            self._absent = self._find_absent()
        return {path: self._stamp(path) for path in self._objects}

    def paths(self) -> Collection[str]:
        return self._objects

    def stamp(self, path: str) -> int | None:
        return self._stamp(path) if path in self._objects else None

    def read(self, path: str, stored_digest: bytes | None = None) -> Content | None:
        if path not in self._objects:
            return None
        stamp, object_id = self._stamp(path), self._objects[path]
        if self._exclusions.is_secret(path):
            return Content.skipped(stamp, SECRET)
        if path in self._absent:
            return Content.skipped(stamp, _ABSENT)
        if stored_digest and stored_digest.hex() == object_id and not self._exclusions.has_rules:
            return Content(stamp, stored_digest)
        with self._lock:
            data = self._blob(object_id)
        if isinstance(data, str):
            if data == _ABSENT:
                self._absent.add(path)
            return Content.skipped(self._stamp(path), data)
        return Content.skipped(stamp, SECRET) if self._exclusions.is_secret(path, data) else Content.of(stamp, data)

    def confirm(self, path: str, digest: bytes) -> int | None:
        object_id = self._objects.get(path)
        # Only where objects are named by SHA-256 does it take the bytes to tell that they differ.
        if object_id is None or (len(object_id) == 2 * len(digest) and object_id != digest.hex()):
            return None
        content = self.read(path, digest)
        return content.stamp if content and content.digest == digest else None

    def lacks_objects(self) -> bool:
        return bool(self._absent)

    def gaps(self) -> tuple[str, ...]:
        if not (absent := self._absent.copy()):
            return ()
        files = min(absent) + (f" and {len(absent) - 1:,} more" if len(absent) > 1 else "")
        return (
            f"This clone lacks the revision's {files}, so results may be missing. "
            f"In a partial clone, `git diff --stat {self._commit[:12]}` fetches what differs from the checkout.",
        )

    def close(self) -> None:
        """Ends the git process that reads objects. The next read starts another."""
        with self._lock:
            self._stop_reader()

    def _find_absent(self) -> set[str]:
        """In one step, since asking for an absent object ends the process that reads them."""
        command = ("rev-list", "--objects", "--missing=print", "--quiet", self._commit + "^{tree}")
        try:
            missing = {line.removeprefix("?") for line in git.run(self._root, *command).decode().split()}
        except git.GitError:
            return set()  # reading finds them too, one by one
        paths = (path for path, object_id in self._objects.items() if object_id in missing)
        return {path for path in paths if not self._exclusions.is_secret(path)}

    def _stamp(self, path: str) -> int:
        if path in self._absent:
            return _ABSENT_STAMP
        return (int(self._objects[path][:14], 16) + 1) * 2 + self._exclusions.brings_back(path)

    def _stop_reader(self) -> None:
        if self._reader:
            with self._reader:
                self._reader.kill()
        self._reader = None

    def _blob(self, object_id: str) -> bytes | str:
        """An object's bytes, or why they cannot be had."""
        if self._reader is None or self._reader.poll() is not None:
            self._reader = git.start(self._root, "cat-file", "--batch", stdin=subprocess.PIPE)
        requests, replies = self._reader.stdin, self._reader.stdout
        assert requests and replies
        requests.write(object_id.encode() + b"\n")
        requests.flush()
        size = replies.readline().strip().rpartition(b" ")[2]
        if not size.isdigit() or int(size) > LARGEST_FILE:
            self._stop_reader()
            return TOO_LARGE if size.isdigit() else _ABSENT
        data = replies.read(int(size) + 1)
        if len(data) <= int(size):
            raise git.GitError("git ended in the middle of an object")
        return data[:-1]
