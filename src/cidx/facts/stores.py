"""Where facts are read: the repository's index, and a read-only store for each installed library."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import Protocol, TypeVar

from msgspec import Struct

from cidx.facts.codec import Body
from cidx.facts.files import File, Layout
from cidx.facts.model import Interface
from cidx.facts.outline import Outline

T = TypeVar("T")

Footprint = object
"""What was seen at each place on the disk that a query looked at."""


class Store(Protocol):
    """The facts of a set of files. A snapshot of an index is one, and says what each method does."""

    @property
    def libraries(self) -> Libraries | None: ...
    @property
    def by_path(self) -> Mapping[str, File]: ...
    @property
    def layout(self) -> Layout: ...
    def outline(self, file: File) -> Outline: ...
    def interface(self, file: File) -> Interface: ...
    def body(self, file: File) -> Body: ...
    def text(self, file: File) -> bytes: ...
    def lines(self, file: File) -> list[str]: ...
    def defining(self, name: str) -> list[File]: ...
    def mentioning(self, name: str) -> list[File]: ...
    def shared(self, key: Hashable, make: Callable[[], T]) -> T: ...
    def note_gap(self, *notes: str) -> None: ...
    def checkpoint(self) -> None: ...


class Folder(Protocol):
    """A folder on the disk or in an archive. No path or link leads from it out of the place that it was found in."""

    @property
    def path(self) -> str:
        """As answers show it: relative to the root if it is inside, and with links followed."""

    def names(self) -> list[str]:
        """What it holds, sorted."""

    def child(self, relative: str) -> Folder | None:
        """The folder, or the zip archive, at a path."""

    def has_file(self, relative: str) -> bool: ...

    def text(self, relative: str) -> str:
        """A manifest's. It is empty if the file cannot be read."""


class Reading(Struct, frozen=True):
    """Which files of a folder make a store."""

    suffixes: tuple[str, ...]
    is_flat: bool = False  # subfolders are no part of it
    skipped: str = ""  # a pattern that is searched for in the name of each file and subfolder
    # A pattern whose groups catch every name that a text may define, so that only such files are parsed to find one.
    # With none, no text is searched.
    definitions: bytes = b""
    is_named_by_file: bool = False  # a file may define the name that it has, in any case and with no underscores


class Libraries(Protocol):
    """One query's view of what is installed. Each place is looked at once, and only when it is asked for."""

    @property
    def project(self) -> Store: ...
    @property
    def root(self) -> Folder: ...
    @property
    def root_on_disk(self) -> str: ...

    @property
    def bytes_read(self) -> int:
        """Of the source whose facts have been asked for, whether or not they were in the cache."""

    def trusted(self, path: str) -> Folder | None:
        """A folder that the user's environment names, or a tool's standard place. Never pass what a file says."""

    def mount(self, folder: Folder, reading: Reading) -> Store:
        """The paths of its files start with the folder's."""

    def store(self, name: str) -> Store:
        """The one that `File.store` names."""

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """A value that holds for this query."""

    def footprint(self) -> Footprint: ...

    def is_unchanged(self, footprint: Footprint) -> bool:
        """Whether an earlier query would see the same now. If so, the files that it found can be read again."""
