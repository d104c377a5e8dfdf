"""One tree's index, across whatever happens to its file: damage, deletion, a full disk, a stopped lock holder."""

from __future__ import annotations

import contextlib
import logging
import threading
from collections.abc import Callable, Iterable
from pathlib import Path

import apsw

from cidx.errors import IndexDamaged
from cidx.index.store import database, location
from cidx.index.store.database import PATIENCE, Database
from cidx.index.store.writer import Confirm

STORE_ERRORS = (apsw.Error, IndexDamaged)
"""What `Index.recover` mends."""

_UNWRITABLE = (apsw.FullError, apsw.ReadOnlyError, apsw.CantOpenError, apsw.PermissionsError)
_log = logging.getLogger(__name__)


class Index:
    """`seeds` gives the folders of indexes of similar trees, one of which a new index starts as a copy of.

    Of that copy, it keeps the files that `confirm` finds to be the same in its own tree.
    """

    def __init__(
        self,
        cache: Path,
        folder: Path,
        seeds: Callable[[], Iterable[Path]] = tuple,
        confirm: Confirm | None = None,
        patience: float = PATIENCE,
    ) -> None:
        self.folder: Path | None = folder
        self.note: str | None = None
        self._cache = cache
        self._seeds = seeds
        self._confirm = confirm
        self._patience = patience
        self._database: Database | None = None
        self._failures = 0
        self._lock = threading.RLock()

    @property
    def cache(self) -> Path:
        return self._cache

    def current(self) -> Database:
        """The newest file, which another process may have put in the place of the last."""
        with self._lock:
            path = location.newest_file(self.folder) if self.folder else None
            if self._database is None or path != self._database.path:
                self._use(path or self._create(map(location.newest_file, self._seeds()), self._confirm))
            assert self._database
            return self._database

    def recover(self, failed: Database, error: Exception) -> None:
        with self._lock:
            if self.current() is not failed:
                return
            level = logging.DEBUG if isinstance(error, apsw.ReadOnlyError) else logging.WARNING
            _log.log(level, "replacing the index %s: %s", failed.path or "in memory", error)
            self._seeds = tuple
            self._failures += isinstance(error, apsw.IOError)  # once may be a file cut short; twice is the disk
            if isinstance(error, _UNWRITABLE) or self._failures > 1:
                self._fall_back(error)
            if isinstance(error, apsw.ReadOnlyError):  # the file is sound, so work goes on in a copy
                kept = self.folder and location.newest_file(self.folder)
                self._use(kept or self._create([failed.path]), failed.path)
                return
            # A stopped process keeps its lock on the old file, and moves to the copy when it goes on.
            self._use(self._create([failed.path] if isinstance(error, apsw.BusyError) else []))

    def replace_with(self, other: Path) -> None:
        with self._lock:
            self._use(self._create([other]))

    def mark_used(self) -> None:
        if self.folder and self._database and self._database.path:
            location.mark_used(self._database.path, self.folder, self.folder.parent)

    def close(self) -> None:
        with self._lock:
            if self._database:
                self._database.close()

    def _use(self, path: Path | None, seed: Path | None = None) -> None:
        before, self._database = self._database, Database(path, self._patience, seed)
        if before:
            threading.Thread(target=before.close, daemon=True).start()  # a writer may be waiting on it
        if path:
            self.mark_used()
            for older in location.files_of_this_format(path.parent):
                if older < path:
                    location.remove_file(older)

    def _create(self, seeds: Iterable[Path | None], confirm: Confirm | None = None) -> Path | None:
        sound = list(filter(None, seeds))
        while self.folder:
            for seed in sound:
                with contextlib.suppress(OSError, apsw.Error):
                    return database.create(self.folder, seed, confirm)
            try:
                return database.create(self.folder)
            except FileNotFoundError:
                continue  # the folder was removed meanwhile
            except (OSError, apsw.Error) as error:
                self._fall_back(error)
        return None

    def _fall_back(self, error: Exception) -> None:
        """From the cache to the temporary folder, and from there to memory."""
        failed, temporary = self._cache, location.temporary_cache_folder()
        if self.folder and temporary and temporary != failed:
            self.folder, self._cache = temporary / self.folder.relative_to(failed), temporary
        else:
            self.folder = None
        self._failures = 0
        self.note = f"The index cannot be written in {failed} ({error}), so it is kept in {self.folder or 'memory'}."
        _log.debug("%s", self.note)
