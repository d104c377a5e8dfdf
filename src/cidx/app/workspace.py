"""What `--repo` names, and the trees that are open for it: the folder itself, and revisions."""

from __future__ import annotations

import os
import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from cidx.errors import UserError
from cidx.index.source import names
from cidx.index.source.exclusions import IGNORE_FILE
from cidx.index.source.root import find_root
from cidx.index.source.working_tree import WorkingTree

if TYPE_CHECKING:
    from cidx.app.tree import Tree

PATIENCE = 5.0  # seconds for which a server's answer waits for the index

_OPEN_REVISIONS = 3


def close_later(close: Callable[[], None]) -> None:
    """Not at once, since a call in another thread may still be waiting on what is closed."""
    closer = threading.Timer(2 * PATIENCE, close)
    closer.daemon = True
    closer.start()


class Workspace:
    """Opens nothing until a tree is asked for. With `serving`, folders are watched and answers wait only so long."""

    def __init__(
        self, repo: str | None = None, serving: bool = False, cache: Path | None = None, patience: float | None = None
    ) -> None:
        self.notes: tuple[str, ...] = ()  # for every answer
        self._repo = repo
        self._serving = serving
        self._given_cache = cache
        self._patience = PATIENCE if serving else patience
        self._main: Tree | None = None
        self._revisions: OrderedDict[str, Tree] = OrderedDict()
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def cache(self) -> Path:
        return self._cache[0]

    @cached_property
    def root(self) -> str:
        """The folder that is indexed. For an archive or a URL, asking for it makes the copy."""
        return self.tree().root if self._is_url else str(self._folder())

    @property
    def label(self) -> str:
        """The root as far as it is known without unpacking or fetching anything."""
        if self._repo and not os.path.isdir(self._repo):
            return self._repo.rpartition("@")[2]  # a URL may start with credentials
        return self.root

    def tree(self, ref: str = "") -> Tree:
        if ref:
            return self._remote(ref) if self._is_url else self._revision(ref)
        with self._lock:
            if self._main is None:
                self._main = self._fetched(None) if self._is_url else self._open(self.root, self._serving)
            return self._main

    def close(self) -> None:
        for tree in (self._main, *self._revisions.values()):
            if tree:
                tree.close()

    @cached_property
    def _cache(self) -> tuple[Path, str | None]:
        from cidx.index.store.location import cache_folder

        return (self._given_cache, None) if self._given_cache else cache_folder()

    @cached_property
    def _is_url(self) -> bool:
        if not self._repo or os.path.exists(self._repo):
            return False
        from cidx.index.source.remote import is_url

        return is_url(self._repo)

    def _folder(self) -> Path:
        if self._repo and not os.path.isdir(self._repo):
            from cidx.index.source.archive import is_archive, unpack

            if is_archive(self._repo):
                return unpack(Path(self._repo).expanduser(), self.cache).resolve()
        return find_root(self._repo, self._serving)

    def _open(self, root: str, watched: bool) -> Tree:
        source = WorkingTree(root)
        if not watched:
            source.start_listing()
        from cidx.app.tree import Tree  # while git runs
        from cidx.index.store import location

        cache, note = self._cache
        if note and location.newest_file(location.index_folder(location.preferred_cache_folder(), root)):
            cache, note = location.preferred_cache_folder(), None  # it can be read, as in a sandbox
        return self._noted(Tree.of_folder(source, cache, watched, self._patience), note)

    def _fetched(self, ref: str | None) -> Tree:
        from cidx.index.source.remote import fetch

        assert self._repo
        fetched = fetch(self._repo, ref, self.cache)
        tree = self._noted(self._open(str(fetched.root.resolve()), self._serving), fetched.note)
        tree.commit = fetched.commit if ref else None
        return tree

    def _remote(self, ref: str) -> Tree:
        with self._lock:
            return self._keep(ref, self._revisions.get(ref) or self._fetched(ref))

    def _revision(self, ref: str) -> Tree:
        if self._repo and os.path.isfile(self._repo):
            raise UserError(f"Revision {ref} cannot be read: {self._repo} is an archive. Leave git_ref (--ref) out.")
        from cidx.app.tree import Tree
        from cidx.index.source import revision

        commit = revision.resolve(self.root, ref)
        rules = names.read_small(os.path.join(self.root, IGNORE_FILE))
        with self._lock:
            key = f"{commit} {rules!r}"
            if key in self._revisions:
                return self._keep(key, self._revisions[key])
            tree = Tree.of_commit(self.root, commit, self.cache, self._patience)
            return self._keep(key, self._noted(tree, self._cache[1]))

    def _keep(self, key: str, tree: Tree) -> Tree:
        self._revisions[key] = tree
        self._revisions.move_to_end(key)
        while len(self._revisions) > _OPEN_REVISIONS:
            close_later(self._revisions.popitem(last=False)[1].close)
        return tree

    def _noted(self, tree: Tree, note: str | None) -> Tree:
        tree.notes = tuple(dict.fromkeys(filter(None, (*self.notes, *tree.notes, note))))
        return tree
