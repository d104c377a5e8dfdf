"""Runs labelled queries as far as the ranker's input, on real indexes."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from benchmark.corpus.datasets import Datasets, Target
from benchmark.corpus.fixes import functions_of
from benchmark.corpus.pins import Project
from benchmark.corpus.trees import Checkout, Trees
from cidx.app.workspace import Workspace
from cidx.index.store.snapshot import Snapshot
from cidx.query.search.concept.candidates import find_candidates
from cidx.query.search.concept.pool import gather
from cidx.query.search.concept.query import read_query
from cidx.query.search.routing import Look, look_of

Vector = NDArray[np.float64]


class Rows(Struct, frozen=True):
    """Features by column."""

    count: int
    columns: dict[str, bytes]

    @classmethod
    def of(cls, rows: Sequence[dict[str, float]]) -> Rows:
        names = sorted({name for row in rows for name in row})
        return cls(len(rows), {name: np.array([row.get(name, 0) for row in rows], "<f4").tobytes() for name in names})

    def matrix(self, names: Sequence[str]) -> Vector:
        found = np.zeros((self.count, len(names)))
        for place, name in enumerate(names):
            if name in self.columns:
                found[:, place] = np.frombuffer(self.columns[name], "<f4")
        return found


class Sample(Struct, frozen=True):
    """One query's candidates."""

    group: str  # "library", "whole", "reports", or "titles" for a report's first line asked as a question
    repository: str
    is_report: bool
    paths: list[str]
    files: Rows
    passages: Rows  # file after file
    starts: list[int]  # each file's first passage
    wanted: list[str]
    functions: list[list[int]]  # for each wanted function, the passages within it, the longest first


def question_samples(datasets: Datasets, trees: Trees, project: Project, whole: bool) -> Iterator[Sample]:
    """Over the project's library folder, or its whole tree. A bare name goes to symbol search, so it is left out."""
    root, group = ("", "whole") if whole else (project.root, "library")
    with tempfile.TemporaryDirectory() as scratch:
        Checkout(trees, project, Path(scratch, "tree")).move_to(project.commit, root)
        with Workspace(str(Path(scratch, "tree")), cache=Path(scratch, "cache")) as workspace:
            for query in datasets.queries(project):
                if look_of(query.query) is not Look.NAME:
                    wanted = [target.path.removeprefix(f"{root}/") for target in query.targets]
                    yield workspace.tree().read(partial(sample_of, group, project.name, query.query, wanted, ()))


def report_samples(datasets: Datasets, trees: Trees, project: Project) -> Iterator[Sample]:
    """One folder follows the project from commit to commit, so that only what changed is indexed again."""
    with tempfile.TemporaryDirectory() as scratch:
        checkout = Checkout(trees, project, Path(scratch, "tree"))
        with Workspace(str(checkout.folder), cache=Path(scratch, "cache")) as workspace:
            for report in datasets.reports(project):
                checkout.move_to(report.commit)
                labels = report.files, functions_of(report, checkout.folder)
                for group, text in (("reports", report.query), ("titles", report.query.strip().partition("\n")[0])):
                    yield workspace.tree().read(partial(sample_of, group, project.name, text, *labels))


def sample_of(
    group: str,
    repository: str,
    text: str,
    wanted: Iterable[str],
    functions: Sequence[Target],
    snapshot: Snapshot,
    _: object = None,
) -> Sample:
    query = read_query(text)
    pool = gather(snapshot, query, find_candidates(snapshot, query), lambda _: True, limit=10)
    places = [
        (entry.evidence.file.path, entry.evidence.definition(index)) for entry in pool for index in entry.passages
    ]
    spans = [(row, path, each.start_line, each.end_line) for row, (path, each) in enumerate(places) if each]
    spans.sort(key=lambda span: span[2] - span[3])
    return Sample(
        group,
        repository,
        query.is_report,
        [entry.evidence.file.path for entry in pool],
        Rows.of([entry.features for entry in pool]),
        Rows.of([row for entry in pool for row in entry.passages.values()]),
        np.cumsum([0, *(len(entry.passages) for entry in pool)])[:-1].tolist(),
        sorted(set(wanted)),
        [[span[0] for span in spans if function.holds(*span[1:])] for function in functions],
    )
