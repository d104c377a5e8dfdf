"""Where the resolver reads facts: the repository's index, and one more read-only store for each library."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from typing import Protocol, TypeVar

from msgspec.structs import replace

from cidx.facts.codec import Body
from cidx.facts.files import File, Layout
from cidx.facts.model import Import, Interface
from cidx.facts.outline import Outline

T = TypeVar("T")


class Store(Protocol):
    """The facts of a set of files. A snapshot of an index is one, and says what each method does."""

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


class Mounted:
    """A library's store, whose files say that they are in it."""

    def __init__(self, name: str, store: Store) -> None:
        self.name = name
        self._store = store

    def _own(self, files: Iterable[File]) -> list[File]:
        return [replace(file, store=self.name) for file in files]

    @cached_property
    def by_path(self) -> Mapping[str, File]:
        return {file.path: file for file in self._own(self._store.by_path.values())}

    @property
    def layout(self) -> Layout:
        return self._store.layout

    def outline(self, file: File) -> Outline:
        return self._store.outline(file)

    def interface(self, file: File) -> Interface:
        return self._store.interface(file)

    def body(self, file: File) -> Body:
        return self._store.body(file)

    def text(self, file: File) -> bytes:
        return self._store.text(file)

    def lines(self, file: File) -> list[str]:
        return self._store.lines(file)

    def defining(self, name: str) -> list[File]:
        return self._own(self._store.defining(name))

    def mentioning(self, name: str) -> list[File]:
        return self._own(self._store.mentioning(name))

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        return self._store.shared((self.name, key), make)

    def note_gap(self, *notes: str) -> None:
        """A flaw in a library leaves its uses unknown, and those are listed."""

    def checkpoint(self) -> None:
        self._store.checkpoint()


Libraries = Callable[[File, Import], Iterable[Mounted]]
"""The installed libraries that may hold what an import names. It is asked when the import leads out of its store."""
