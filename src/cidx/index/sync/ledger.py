"""What one process knows to be in one index file."""

from __future__ import annotations

from cidx.index.store.database import Database


class Ledger:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.stamps, self._mark = database.stamps()
        self.own_ids: set[int] = set()

    def differing(self, listed: dict[str, int]) -> list[str]:
        """The paths whose stamps are not those of a full listing."""
        if self.stamps == listed:
            return []
        known = self.stamps.copy()
        return [path for path, stamp in listed.items() if known.get(path) != stamp] + [*known.keys() - listed.keys()]

    def written_by_others(self) -> list[str] | None:
        """The paths that other processes have changed since the last call. None if there were too many to tell.

        They are looked at again, since the other process may have read the file before its last change.
        """
        self._mark, added, removed = self.database.changes_since(self._mark)
        foreign = [path for file_id, path in added if file_id not in self.own_ids]
        self.own_ids.difference_update([file_id for file_id in list(self.own_ids) if file_id <= self._mark.file])
        if removed is None:
            return None
        present = {path for _, path in added}
        return foreign + [path for _, path in removed if path not in present and path in self.stamps]
