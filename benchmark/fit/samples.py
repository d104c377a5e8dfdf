"""Runs labelled queries as far as the re-ranker's input, on real indexes."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmark.corpus.datasets import Datasets
from benchmark.corpus.pins import Project
from benchmark.corpus.trees import Checkout, Trees
from benchmark.fit.model import Sample
from cidx.app.workspace import Workspace
from cidx.index.store.snapshot import Snapshot
from cidx.query.search.concept.candidates import find_candidates
from cidx.query.search.concept.features import features_of
from cidx.query.search.concept.query import read_query
from cidx.query.search.concept.ranking import gather
from cidx.query.search.routing import Look, look_of


def question_samples(datasets: Datasets, trees: Trees, project: Project, whole: bool) -> Iterator[Sample]:
    """Over the project's library folder, or its whole tree. A bare name goes to symbol search, so it is left out."""
    root = "" if whole else project.root
    with tempfile.TemporaryDirectory() as scratch:
        Checkout(trees, project, Path(scratch, "tree")).move_to(project.commit, root)
        with Workspace(str(Path(scratch, "tree")), cache=Path(scratch, "cache")) as workspace:
            for query in datasets.queries(project):
                if look_of(query.query) is not Look.NAME:
                    wanted = (target.path.removeprefix(f"{root}/") for target in query.targets)
                    yield _sample(workspace, "whole" if whole else "library", project, query.query, wanted)


def report_samples(datasets: Datasets, trees: Trees, project: Project) -> Iterator[Sample]:
    """One folder follows the project from commit to commit, so that only what changed is indexed again."""
    with tempfile.TemporaryDirectory() as scratch:
        checkout = Checkout(trees, project, Path(scratch, "tree"))
        with Workspace(str(checkout.folder), cache=Path(scratch, "cache")) as workspace:
            for report in datasets.reports(project):
                checkout.move_to(report.commit)
                yield _sample(workspace, "issues", project, report.query, report.files)


def _sample(workspace: Workspace, group: str, project: Project, text: str, wanted: Iterable[str]) -> Sample:
    def read(snapshot: Snapshot, _: object) -> Sample:
        query = read_query(text)
        candidates = find_candidates(snapshot, query)
        pool = gather(snapshot, query, candidates, lambda _: True, limit=10)
        paths, features = [evidence.file.path for evidence in pool], features_of(query, pool, candidates)
        return Sample(group, project.name, text, query.is_report, paths, features, sorted(set(wanted)))

    return workspace.tree().read(read)
