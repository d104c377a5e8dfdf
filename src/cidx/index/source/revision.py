"""Reading a commit's files from git's objects, with no checkout."""

from __future__ import annotations

import os
import subprocess
import threading
from collections.abc import Collection
from functools import cached_property

from cidx.errors import UserError
from cidx.index.source import git, names
from cidx.index.source.content import LARGEST_FILE, MOST_FILES, TOO_LARGE, Content
from cidx.index.source.exclusions import IGNORE_FILE, SECRET, Exclusions
from cidx.index.source.repository import top_level

_ABSENT = "its object is not in this clone"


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
        if stored_digest and stored_digest.hex() == object_id and not self._exclusions.has_rules:
            return Content(stamp, stored_digest)
        with self._lock:
            data = self._blob(object_id)
        if isinstance(data, str):
            return Content.skipped(stamp, data)
        return Content.skipped(stamp, SECRET) if self._exclusions.is_secret(path, data) else Content.of(stamp, data)

    def close(self) -> None:
        """Ends the git process that reads objects. The next read starts another."""
        with self._lock:
            self._stop_reader()

    def _stamp(self, path: str) -> int:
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
