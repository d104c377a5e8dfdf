"""Labelled questions and bug reports, from the user's data folder or from their publishers."""

from __future__ import annotations

import hashlib
import itertools
import re
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from benchmark.corpus.pins import Project
from benchmark.errors import Unavailable

SEMBLE = "https://raw.githubusercontent.com/MinishLab/semble/d362683/benchmarks/annotations"
SWE_BENCH = "https://datasets-server.huggingface.co/rows"

_SWE_BENCH_SETS = ("princeton-nlp/SWE-bench_Lite", "princeton-nlp/SWE-bench_Verified")
_ROWS_PER_PAGE = 100
_CHANGED_FILE = re.compile(r"^diff --git a/(\S+) b/", re.MULTILINE)

T = TypeVar("T")


class Target(msgspec.Struct, frozen=True):
    path: str
    start_line: int | None = None
    end_line: int | None = None

    def holds(self, path: str, first: int, last: int) -> bool:
        return path == self.path and (self.start_line or first) <= first and last <= (self.end_line or last)


class Query(msgspec.Struct, frozen=True):
    query: str
    relevant: tuple[Target | str, ...] = ()
    secondary: tuple[Target | str, ...] = ()
    repo: str = ""

    @property
    def targets(self) -> list[Target]:
        return [Target(target) if isinstance(target, str) else target for target in self.relevant + self.secondary]


class Report(msgspec.Struct, frozen=True):
    id: str
    github: str
    commit: str
    query: str
    files: tuple[str, ...]  # that the real fix changed
    functions: tuple[Target, ...] = ()
    patch: str = ""  # where there is one, `fixes.functions_of` reads the functions off it


@dataclass(frozen=True)
class Datasets:
    work: Path
    folder: Path | None = None  # with the user's data, nothing is downloaded
    semble: str = SEMBLE
    swe_bench: str = SWE_BENCH

    def queries(self, project: Project) -> list[Query]:
        if self.folder:
            every = read_lines(self.folder / "retrieval" / "queries.jsonl", Query)
            return _some([query for query in every if query.repo == project.name], project)
        return _some(self._download(f"{self.semble}/{project.name}.json", list[Query]), project)

    def reports(self, project: Project) -> list[Report]:
        """In the order of the pinned history, or else of the pinned reports."""
        every = read_lines(self.folder / "issues" / "issues.jsonl", Report) if self.folder else self._swe_bench()
        if project.numbers:
            known = {report.id.rpartition("-")[2]: report for report in every if report.github == project.github}
            return _some([known[str(number)] for number in project.numbers if str(number) in known], project)
        own = {report.id: report for report in every if report.commit in project.history}
        return _some(sorted(own.values(), key=lambda one: (project.history.index(one.commit), one.id)), project)

    def _swe_bench(self) -> Iterator[Report]:
        for name in _SWE_BENCH_SETS:
            for offset in itertools.count(0, _ROWS_PER_PAGE):
                query = f"dataset={name}&config=default&split=test&offset={offset}&length={_ROWS_PER_PAGE}"
                page = self._download(f"{self.swe_bench}?{query}", dict[str, Any])
                for row in (entry["row"] for entry in page["rows"]):
                    files = tuple(_CHANGED_FILE.findall(row["patch"]))
                    names = row["instance_id"], row["repo"], row["base_commit"]
                    yield Report(*names, row["problem_statement"], files, patch=row["patch"])
                if offset + _ROWS_PER_PAGE >= page["num_rows_total"]:
                    break

    def _download(self, url: str, kind: type[T]) -> T:
        kept = self.work / "downloads" / f"{hashlib.sha256(url.encode()).hexdigest()[:16]}.json"
        try:
            if kept.exists():
                return msgspec.json.decode(kept.read_bytes(), type=kind)
            with urllib.request.urlopen(url, timeout=120) as response:
                content = response.read()
            value = msgspec.json.decode(content, type=kind)
        except (OSError, msgspec.DecodeError) as error:
            raise Unavailable("the data could not be downloaded") from error
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(content)
        return value


def read_lines(path: Path, kind: type[T]) -> list[T]:
    try:
        return msgspec.json.Decoder(kind).decode_lines(path.read_bytes())
    except (OSError, msgspec.DecodeError) as error:
        raise Unavailable(f"{path.name} cannot be read") from error


def _some(items: list[T], project: Project) -> list[T]:
    if not items:
        raise Unavailable(f"the data has nothing about {project.name}")
    return items
