"""Which files a survey reads. A large tree is sampled by a hash of each path, so the choice needs no history."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Iterable
from functools import cache

from cidx.facts.files import File
from cidx.index.store.snapshot import Snapshot
from cidx.languages import by_key
from cidx.query.graph.survey import Survey
from cidx.query.graph.symbols import stem_of

FULL_WEIGHT = 10  # of a source file's vote

_MEGABYTE = 1 << 20
_SOURCE_BYTES = 20 * _MEGABYTE
_TEST_BYTES = 4 * _MEGABYTE
_PROVIDER_BYTES = 14 * _MEGABYTE
_LARGEST_COUNTED = _MEGABYTE // 8
_SUPPORTING_ROLES = ("test", "example")


@cache
def is_code(language: str) -> bool:
    known = by_key(language)
    return known is not None and known.content == "code"


class Poll:
    """A survey of a set of files, and the sampling that keeps it affordable."""

    def __init__(self) -> None:
        self.survey = Survey()
        self.is_sampled = False
        self._marks: dict[str, tuple[int, str]] = {}  # each path's hash and stem

    def update(self, snapshot: Snapshot, files: Iterable[File]) -> None:
        """Tests and examples vote with less weight, and their own symbols count only where there is no source."""
        code = [file for file in files if is_code(file.language) and not file.problem]
        main = [file for file in code if file.role == "source"]
        supporting = [file for file in code if file.role in _SUPPORTING_ROLES]
        if not main:
            main, supporting = [file for file in code if file.role != "minified"], []
        if len(self._marks) > 2 * len(snapshot.by_path):
            self._marks.clear()
        sample, stride = self._sample(main, _SOURCE_BYTES)
        others, other_stride = self._sample(supporting, _TEST_BYTES)
        self.is_sampled = stride > 1
        weights = {file.id: FULL_WEIGHT * stride for file in sample} | {file.id: other_stride for file in others}
        self.survey.set_users(snapshot, weights)
        providers = self._most_imported(main) if self.is_sampled else main
        self.survey.set_providers(snapshot, {file.id for file in providers})

    def _mark(self, path: str) -> tuple[int, str]:
        self._marks[path] = zlib.crc32(path.encode(errors="replace")), stem_of(path)
        return self._marks[path]

    def _sample(self, files: list[File], budget: int) -> tuple[list[File], int]:
        """One file in `stride`, which is a power of two so that it seldom changes."""
        size = sum([min(file.size, _LARGEST_COUNTED) for file in files])
        stride = 1 << (max(0, size - 1) // budget).bit_length()
        if stride == 1:
            return files, 1
        marks = self._marks
        return [file for file in files if not (marks.get(file.path) or self._mark(file.path))[0] % stride], stride

    def _most_imported(self, files: list[File]) -> list[File]:
        """The files whose names the sample imports most. Files that share a name share its imports."""
        marks, wanted = self._marks, self.survey.import_words
        named = [(stem, file) for file in files if wanted.get(stem := marks[file.path][1])]
        namesakes = Counter(stem for stem, _ in named)
        named.sort(key=lambda entry: (-wanted[entry[0]] / namesakes[entry[0]] ** 0.5, entry[1].path))
        chosen: list[File] = []
        room = _PROVIDER_BYTES
        for _, file in named:
            room -= min(file.size, _LARGEST_COUNTED)
            if room < 0:
                break
            chosen.append(file)
        return chosen or self._sample(files, _PROVIDER_BYTES)[0]
