"""One indexed tree: a source, its index, and what keeps the two equal."""

from __future__ import annotations

import contextlib
import math
import os
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from cidx import languages
from cidx.app.bases import Bases
from cidx.app.render.frame import Origin, Reply, frame
from cidx.app.tools.arguments import Call
from cidx.app.tools.context import Base, Context
from cidx.errors import NeedsIndex, UserError
from cidx.index.libraries.installed import installed_for
from cidx.index.source import names
from cidx.index.source.exclusions import SECRET
from cidx.index.source.history import History
from cidx.index.source.repository import other_worktrees
from cidx.index.source.revision import Revision
from cidx.index.source.working_tree import WorkingTree
from cidx.index.store import location
from cidx.index.store.index import STORE_ERRORS, Index
from cidx.index.store.snapshot import Snapshot
from cidx.index.sync.observers import Unchanging
from cidx.index.sync.synchroniser import Progress, Synchroniser
from cidx.query.answers import Answer
from cidx.stack import with_room

if TYPE_CHECKING:
    from cidx.index.sync.previews import Previews

T = TypeVar("T")

# In files. A preview reads the whole tree, so a smaller build is worth one only if it is half of the tree.
LARGE_BUILD = 2000
_SMALL_BUILD = 500

_PREVIEWED = ("search_code", "find_definition", "find_references", "outline_file", "expand")
_ATTEMPTS = 4  # a damaged file, then a full cache folder, then a full temporary folder


def load_tool(name: str) -> Callable[[Context, Any], Answer[Any]]:
    """Imports a tool and its layout, which a command does for one tool only."""
    import_module(f"cidx.app.render.{name}")
    run: Callable[[Context, Any], Answer[Any]] = import_module(f"cidx.app.tools.{name}").run
    return run


def _note_unread_code(snapshot: Snapshot) -> None:
    """Nothing is known of a file that is unreadable or too large, so any answer may lack something of it."""
    withheld = snapshot.withheld()
    code = [
        path
        for path in withheld
        if withheld[path] != SECRET and (kind := languages.detect(path)) and kind.content == "code"
    ]
    if code:
        more = f", and {len(code) - 1:,} more that `cidx stats` lists" if code[1:] else ""
        snapshot.note_gap(f"Not indexed, so results may be missing: {code[0]} ({withheld[code[0]]}){more}.")


class Tree:
    """`patience` is how long an answer waits for the index; None means until it is current."""

    def __init__(
        self,
        root: str,
        source: WorkingTree | Revision,
        index: Index,
        commit: str | None = None,
        watched: bool = False,
        patience: float | None = None,
    ) -> None:
        self.root = root
        self.source = source
        self.index = index
        self.commit = commit
        self.notes: tuple[str, ...] = ()
        self._patience = patience
        self._history = History(root, commit)
        self._closing = contextlib.ExitStack()
        self._bases = Bases(root, source, partial(Tree.of_commit, root, cache=index.cache), patience)
        self._closing.callback(self._bases.close)
        if watched and isinstance(source, WorkingTree):
            from cidx.index.sync.background import Background
            from cidx.index.sync.watching import Watching
            from cidx.index.watch import start_watcher

            watcher = start_watcher(root)
            observer = Watching(source, watcher)
            self.synchroniser = Synchroniser(index, source, observer)
            self._closing.callback(Background(self.synchroniser, observer, watcher).close)
        elif isinstance(source, Revision):
            self.synchroniser = Synchroniser(index, source, Unchanging(source.list_files, source.lacks_objects))
        else:
            self.synchroniser = Synchroniser(index, source, Unchanging(source.list_files))
        self._closing.callback(self.synchroniser.close)
        if isinstance(source, Revision):
            self._closing.callback(source.close)

    @classmethod
    def of_folder(cls, source: WorkingTree, cache: Path, watched: bool = False, patience: float | None = None) -> Tree:
        root = source.root

        def seeds() -> Iterator[Path]:
            location.remove_unused(cache)
            return (location.index_folder(cache, other) for other in other_worktrees(root))

        index = Index(cache, location.index_folder(cache, root), seeds, source.confirm)
        return cls(root, source, index, watched=watched, patience=patience)

    @classmethod
    def of_commit(cls, root: str, commit: str, cache: Path, patience: float | None = None) -> Tree:
        def seeds() -> list[Path]:
            folder = location.index_folder(cache, root)
            revisions = location.revision_folders(folder)
            for surplus in revisions[location.KEPT_REVISIONS - 1 :]:
                location.remove_folder(surplus)
            return [folder, *revisions]

        source = Revision(root, commit)
        index = Index(cache, location.index_folder(cache, root, commit), seeds, source.confirm)
        return cls(root, source, index, commit, patience=patience)

    def read(
        self,
        reader: Callable[[Snapshot, Origin], T],
        progress: Progress | None = None,
        cancelled: threading.Event | None = None,
        may_preview: bool = False,
    ) -> T:
        """Brings the index up to date and runs `reader` on one snapshot. A damaged index is rebuilt on the way."""
        patience, arrived = self._patience, time.monotonic()
        most_files = math.inf
        if may_preview and patience is not None and isinstance(self.source, WorkingTree) and not self.commit:
            most_files = min(LARGE_BUILD, max(_SMALL_BUILD, len(self.source.members) // 2))
        for attempt in range(1, _ATTEMPTS + 1):
            state = self.synchroniser.refresh(patience, progress, most_files)
            if state.is_building:
                with contextlib.suppress(NeedsIndex), self._previews.snapshot(cancelled) as snapshot:
                    snapshot.libraries = installed_for(snapshot, self.root, self.index.cache)
                    return reader(snapshot, Origin(self._shown_root, None, True, 0, (*state.notes, *self.notes)))
                state = self.synchroniser.refresh(max(0.0, (patience or 0) + arrived - time.monotonic()), progress)
            age = round((time.monotonic() - state.equal_at) * 1000)
            origin = Origin(self._shown_root, self.commit, state.fresh, age, (*state.notes, *self.notes))
            try:
                with state.database.snapshot(cancelled) as snapshot:
                    snapshot.libraries = installed_for(snapshot, self.root, self.index.cache)
                    return reader(snapshot, origin)
            except STORE_ERRORS as error:
                if attempt == _ATTEMPTS:
                    raise UserError(f"The index cannot be read ({error}). Run `cidx clean`, then retry.") from error
                self.index.recover(state.database, error)
        raise AssertionError("the last attempt returns or raises")

    def answer(
        self,
        call: Call,
        whole: bool = False,
        skip: tuple[str, ...] = (),
        progress: Progress | None = None,
        cancelled: threading.Event | None = None,
    ) -> Reply:
        """One page, or with `whole` every page as one."""

        def reply(snapshot: Snapshot, origin: Origin) -> Reply:
            bases_are_fresh: list[bool] = []

            @contextlib.contextmanager
            def base(name: str) -> Iterator[Base]:
                with self._bases.compare(snapshot, self.commit, name, origin.fresh, cancelled) as found:
                    bases_are_fresh.append(found.is_fresh)
                    yield found

            _note_unread_code(snapshot)
            is_exhaustive = whole or bool(call.cursor)
            context = Context(snapshot, self._shown_root, self._history.recent_commits, skip, is_exhaustive, base)
            try:
                answer = with_room(partial(load_tool(call.tool.name), context, call.request))
            except UserError as error:
                if not origin.fresh:
                    raise UserError(f"{origin.notes[0]} So far: {error}") from error
                if gaps := self.source.gaps():  # the path or symbol may be among the absent files
                    raise UserError(" ".join((str(error), *gaps))) from error
                raise
            origin = replace(origin, fresh=origin.fresh and all(bases_are_fresh))
            question = repr((call.request, skip))
            max_tokens = None if whole else call.max_tokens
            return frame(call.tool.name, question, answer, origin.with_gaps(snapshot.gaps), max_tokens, call.cursor)

        return self.read(reply, progress, cancelled, call.tool.name in _PREVIEWED)

    def warm_up(self, tool: str) -> None:
        """Loads what a call will need. That call meets and handles any failure itself."""
        load_tool(tool)
        if self._patience is not None or tool in ("search_code", "repo_map"):  # no listing to wait for, or no resolving
            return
        from cidx.query.resolving import KNOWLEDGE

        with contextlib.suppress(*STORE_ERRORS, OSError), self.index.current().snapshot() as snapshot:
            sources = Counter(file.language for file in snapshot.by_id.values() if file.role == "source")
            for language, _ in sources.most_common(1):
                KNOWLEDGE.profile_of(language)
                if tool != "find_definition":
                    KNOWLEDGE.plugins_of(language)

    def close(self) -> None:
        self._closing.close()

    @cached_property
    def _previews(self) -> Previews:
        from cidx.index.sync.previews import Previews

        return Previews(self.source, self.synchroniser.indexer)

    @property
    def _shown_root(self) -> str:
        return names.from_disk(self.root).replace(os.sep, "/")
