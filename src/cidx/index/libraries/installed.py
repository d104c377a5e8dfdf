"""One query's view of the installed libraries. Nothing is watched: each query looks afresh at what it needs."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from cidx.environment import variable
from cidx.facts.files import File
from cidx.facts.stores import Folder, Footprint, Reading, Store
from cidx.index.libraries.cache import Cache
from cidx.index.libraries.disk import Disk, DiskFolder
from cidx.index.libraries.shelf import Shelf

if TYPE_CHECKING:
    from cidx.index.libraries.archives import ArchiveFolder

T = TypeVar("T")

SWITCH = "CIDX_DEPENDENCIES"
_BYTES_PER_QUERY = 24 << 20
_TEXT_PER_QUERY = 192 << 20  # that is opened, as for a search, whether or not it is parsed
_FILE_OVERHEAD = 4096
_TOO_MUCH = "The question leads into more of the dependencies than one call reads; narrow it."


class _Footprint(NamedTuple):
    places: dict[str, Hashable]
    stores: list[tuple[Folder, Reading]]


def is_switched_off() -> bool:
    return variable(SWITCH).lower() in ("off", "0", "false", "no")


def installed_for(project: Store, root: str, cache: Path) -> Installed | None:
    return None if is_switched_off() else Installed(project, root, cache)


class Installed:
    """See `Libraries`."""

    def __init__(self, project: Store, root: str, cache: Path) -> None:
        self.project = project
        self.root_on_disk = root
        self.cache = Cache(cache)
        self.bytes_read = 0
        self._bytes_opened = 0
        self._disk = Disk(root)
        self.root: Folder = DiskFolder(self._disk, root, root)
        self._stores: dict[str, Shelf] = {}
        self._values: dict[Hashable, Any] = {}

    def trusted(self, path: str) -> Folder | None:
        return self.once(("trusted", path), lambda: self._disk.trusted(path))

    def mount(self, folder: Folder, reading: Reading) -> Store:
        name = f"{folder.path}\0{hash(reading)}"
        if name not in self._stores:
            self._stores[name] = Shelf(self, name, cast("DiskFolder | ArchiveFolder", folder), reading)
        return self._stores[name]

    def store(self, name: str) -> Store:
        return self._stores[name]

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._values:
            self._values[key] = make()
        value: T = self._values[key]
        return value

    def may_open(self, size: int) -> bool:
        if self._bytes_opened > _TEXT_PER_QUERY:
            self.project.note_gap(_TOO_MUCH)
            return False
        self._bytes_opened += size + _FILE_OVERHEAD
        return True

    def may_read(self, file: File) -> bool:
        """Cached files count too, so that an answer does not depend on what was asked before."""
        if self.bytes_read > _BYTES_PER_QUERY:
            self.project.note_gap(_TOO_MUCH)
            return False
        self.bytes_read += file.size + _FILE_OVERHEAD
        return True

    def footprint(self) -> Footprint:
        return _Footprint(self._disk.footprint(), [(each.folder, each.reading) for each in self._stores.values()])

    def is_unchanged(self, footprint: Footprint) -> bool:
        assert isinstance(footprint, _Footprint)
        if not all(self._disk.is_still(path, state) for path, state in footprint.places.items()):
            return False
        for folder, reading in footprint.stores:
            self.mount(folder.on(self._disk) if isinstance(folder, DiskFolder) else folder, reading)
        return True
