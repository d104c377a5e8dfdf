"""How good the hits are that some scores give, in the order in which search lists them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np

from benchmark.fit.model import Scores
from benchmark.fit.samples import Sample
from benchmark.score.metrics import accuracy, ndcg
from cidx.query.search.concept.chances import Place, places_of

_HITS = 20

Scored = Iterable[tuple[Sample, Scores]]


def _hits(sample: Sample, scores: Scores) -> list[Place]:
    passages = [each.tolist() for each in np.split(scores.passages, sample.starts[1:])]
    return places_of(scores.files.tolist(), passages, sample.is_report)[:_HITS]


def _row(sample: Sample, hit: Place) -> int:
    return sample.starts[hit.file] + hit.passage


def _first(wanted: Iterable[Sequence[object]], found: Sequence[object]) -> list[int | None]:
    return [next((rank for rank, each in enumerate(found, 1) if each in options), None) for options in wanted]


def figures(scored: Scored) -> dict[str, float]:
    """NDCG@10 by repository and then over repositories, for questions; Acc@k over all reports."""
    values: defaultdict[str, defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for sample, scores in scored:
        hits = _hits(sample, scores)
        paths, wanted = [sample.paths[hit.file] for hit in hits], [[path] for path in sample.wanted]
        if sample.group == "reports":
            files = _first(wanted, list(dict.fromkeys(paths)))
            functions = _first(sample.functions, [_row(sample, hit) for hit in hits])
            for unit, ranks, depths in (("file", files, (1, 5)), ("function", functions, (1, 5, 10))):
                for depth in depths if ranks else ():
                    values[f"{unit} Acc@{depth}"][""].append(accuracy(ranks, depth))
        elif sample.group != "titles":
            values[f"NDCG@10 {sample.group}"][sample.repository].append(ndcg(_first(wanted, paths)))
    return {name: fmean(map(fmean, groups.values())) for name, groups in values.items()}


def calibration(scored: Scored) -> dict[tuple[str, str, str], list[bool]]:
    """Whether each hit is right, by group, confidence and unit. Only some labels name functions."""
    outcomes = defaultdict(list)
    for sample, scores in scored:
        for hit in _hits(sample, scores):
            outcomes[sample.group, hit.confidence, "file"].append(sample.paths[hit.file] in sample.wanted)
            if sample.functions:
                is_right = any(_row(sample, hit) in within for within in sample.functions)
                outcomes[sample.group, hit.confidence, "function"].append(is_right)
    return dict(outcomes)


def loss(scored: Scored) -> float:
    """The mean surprise, in nats, at the labelled file and then at the function in it. Steadier than Acc@k."""
    surprises = []
    for sample, (files, passages) in scored:
        wanted = [place for place, path in enumerate(sample.paths) if path in sample.wanted]
        surprise = np.logaddexp.reduce(files) - files[wanted].mean() if wanted and sample.group != "titles" else 0.0
        if rows := [within[0] for within in sample.functions if within]:
            together = np.logaddexp.reduceat(passages, sample.starts)
            surprise += (together[np.searchsorted(sample.starts, rows, side="right") - 1] - passages[rows]).mean()
        surprises.append(float(surprise))
    return fmean(surprises)
