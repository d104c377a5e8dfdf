"""Which installed libraries a project's questions would read. It builds no index, so it works where that cannot."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from cidx import languages
from cidx.facts.files import File, Layout
from cidx.facts.stores import Store
from cidx.index.libraries.installed import Installed
from cidx.index.source.working_tree import WorkingTree
from cidx.query.dependencies.finding import ecosystems

T = TypeVar("T")


class Environment(NamedTuple):
    language: str
    places: list[str]
    advice: str  # for when there are none


class _Listing:
    """As much of a `Store` as finding libraries takes: the paths, and the text of manifests."""

    def __init__(self, root: Path, cache: Path) -> None:
        self._tree = WorkingTree(str(root))
        self._shared: dict[Hashable, Any] = {}
        self.layout = Layout(sorted(self._tree.list_files()))
        detected = ((path, languages.detect(path)) for path in self.layout.paths)
        self.by_path = {
            path: File(0, path, each.key if each else "", "source", 0, 0, 0, b"", "") for path, each in detected
        }
        self.libraries = Installed(cast(Store, self), str(root), cache)

    def text(self, file: File) -> bytes:
        content = self._tree.read(file.path)
        return content.data.decode(errors="replace").replace("\r\n", "\n").encode() if content else b""

    def shared(self, key: Hashable, make: Callable[[], T]) -> T:
        value: T = self._shared[key] if key in self._shared else self._shared.setdefault(key, make())
        return value

    def note_gap(self, *notes: str) -> None:
        pass

    def checkpoint(self) -> None:
        pass


def environments(root: Path, cache: Path) -> Iterator[Environment]:
    listing = _Listing(root, cache)
    for file, ecosystem in ecosystems(cast(Store, listing)):
        language = languages.by_key(file.language)
        yield Environment(
            language.name if language else "", list(ecosystem.describe(listing.libraries)), ecosystem.advice
        )
