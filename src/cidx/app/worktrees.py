"""Which worktree answers a call: the one that its paths lie in, or else the one that the client is working in."""

from __future__ import annotations

import contextlib
import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Self

from cidx.app.tools.arguments import Call
from cidx.app.workspace import Workspace, close_later
from cidx.errors import UserError
from cidx.index.source.repository import other_worktrees, top_level
from cidx.index.source.root import find_root
from cidx.spelling import local_path

_PLACES = ("path", "paths", "at", "targets", "symbol")  # the fields of a request that may hold a path
_OPEN_WORKTREES = 3  # besides the first


class Worktrees:
    """The workspace that `--repo` names, and those of the same repository that calls have led to."""

    def __init__(self, repo: str | None, serving: bool = False) -> None:
        self.on_open: Callable[[str], object] = str  # is told the root of each further workspace
        self._open_workspace = partial(Workspace, serving=serving)
        self._is_named = bool(repo)
        self._is_folder = not repo or os.path.isdir(os.path.expanduser(repo))
        self._first = self.current = self._open_workspace(repo)
        self._others: OrderedDict[str, Workspace] = OrderedDict()
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def may_move(self) -> bool:
        """Whether it is worth asking the client where it is."""
        return self.current is not self._first or len(self._roots()) > 1 or not (self._is_named or self._roots())

    def follow(self, urls: Sequence[str]) -> None:
        """Moves to the first of the client's folders that is a worktree. A server with no project takes any."""
        folders = [os.path.realpath(path) for path in map(local_path, urls) if _is_on_this_machine(path)]
        if not (self._is_named or self._roots()):
            for folder in folders:
                with contextlib.suppress(UserError):
                    self._first = self.current = self._open_workspace(str(find_root(folder)))
                    self.on_open(self._first.root)
                    return
        by_top = {top_level(root): root for root in self._roots()}
        if root := next((by_top[top] for top in map(top_level, folders) if top and top in by_top), None):
            self.current = self.at(root) or self.current

    def workspace_for(self, call: Call, default: Workspace | None = None) -> Workspace:
        for path in _absolute_paths(call):
            holders = (root for root in self._roots() if os.path.join(path, "").startswith(os.path.join(root, "")))
            if workspace := self.at(max(holders, key=len, default="")):
                return workspace
        if self.current is not self._first and not os.path.isdir(self.current.root):
            self.current = self._first  # the client has removed its worktree
        return default or self.current

    def at(self, root: str) -> Workspace | None:
        """None unless the folder is the root in one of the worktrees."""
        roots = self._roots()
        if root not in roots:
            return None
        if root == roots[0]:
            return self._first
        with self._lock:
            if root not in self._others:
                self._others[root] = self._open_workspace(root)
                self._others[root].notes += (f"From the worktree {root}.",)
                self.on_open(root)
            self._others.move_to_end(root)
            spare = [other for other, workspace in self._others.items() if workspace is not self.current]
            for other in spare[:-_OPEN_WORKTREES]:
                close_later(self._others.pop(other).close)
            return self._others[root]

    def close(self) -> None:
        for workspace in (self._first, *self._others.values()):
            workspace.close()

    def _roots(self) -> list[str]:
        """The first workspace's root, then its counterparts. Empty if it is no project's folder."""
        try:
            return [self._first.root, *other_worktrees(self._first.root)] if self._is_folder else []
        except UserError:
            return []


def _absolute_paths(call: Call) -> Iterator[str]:
    for field in _PLACES:
        value = getattr(call.request, field, ())
        for text in (value,) if isinstance(value, str) else value:
            if _is_on_this_machine(path := local_path(text.strip("`'\""))):
                yield os.path.realpath(path)


def _is_on_this_machine(path: str) -> bool:
    """Looking at a UNC path would use the network."""
    return os.path.isabs(path) and not path.startswith("//") and "\0" not in path
