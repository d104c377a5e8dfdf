"""Prints the weights for `cidx.query.search.concept.weights`, the held-out figures, and what each feature adds."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec import msgpack

from benchmark.corpus import pins
from benchmark.corpus.datasets import Datasets
from benchmark.corpus.trees import Trees
from benchmark.errors import Failed, Unavailable
from benchmark.fit.model import Sample, Table, Vector, figures
from benchmark.fit.samples import question_samples, report_samples
from cidx.query.search.concept import weights

_LEAST_EXAMPLES = 10  # a weight whose feature fewer queries have is left as it was chosen


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmark.fit", description=__doc__)
    parser.add_argument("samples", type=Path, help="the file that keeps the features; made if it is absent")
    parser.add_argument("--data", type=Path, help="a folder of labelled queries, in place of downloading them")
    parser.add_argument("--clones", type=Path, help="a folder of clones, in place of fetching them")
    parser.add_argument("--pins", type=Path, default=pins.PINS, help="another list of projects")
    options = parser.parse_args()
    if not options.samples.exists():
        work = options.samples.resolve().parent
        try:
            found = _collect(pins.load(options.pins), Datasets(work, options.data), Trees(work, options.clones))
        except (Unavailable, Failed) as error:
            parser.error(str(error))
        options.samples.write_bytes(msgpack.encode(found))
    samples = [each for each in msgpack.decode(options.samples.read_bytes(), type=list[Sample]) if each.paths]
    table = Table(samples, list(weights.WEIGHTS))
    _print_weights(table)
    scores = table.held_out_scores()
    _print_calibration(samples, scores)
    _print_ablation(samples, figures(samples, scores))


def _collect(projects: pins.Pins, datasets: Datasets, trees: Trees) -> list[Sample]:
    runs = [question_samples(datasets, trees, each, whole) for whole in (False, True) for each in projects.retrieval]
    runs += [report_samples(datasets, trees, each) for each in projects.reports]
    return [sample for run in runs for sample in run]


def _print_weights(table: Table) -> None:
    shared, added = np.split(table.fit(range(len(table.samples))), 2)
    for place, (name, old) in enumerate(weights.WEIGHTS.items()):
        kinds = [each.is_report for each in table.samples if any(row[name] for row in each.features)]
        question = shared[place] if kinds.count(False) >= _LEAST_EXAMPLES else old.question
        report = shared[place] + added[place] if kinds.count(True) >= _LEAST_EXAMPLES else old.report
        print(f'    "{name}": Weight({question:.1f}, {report:.1f}, "{old.reason}"),')


def _print_calibration(samples: Sequence[Sample], scores: Sequence[Vector]) -> None:
    outcomes: dict[tuple[str, str], list[bool]] = {}
    for sample, own in zip(samples, scores, strict=True):
        odds = np.exp(own - own.max())
        for path, chance in zip(sample.paths, odds / odds.sum(), strict=True):
            level = weights.confidence_of(chance, sample.is_report)
            outcomes.setdefault((sample.group, level), []).append(path in sample.wanted)
    for (group, level), right in sorted(outcomes.items()):
        print(f"{group}: {level} is right in {sum(right)} of {len(right)} ({sum(right) / len(right):.0%})")


def _print_ablation(samples: Sequence[Sample], whole: dict[str, float]) -> None:
    print("| feature |", " | ".join(whole), "|")
    print("| all |", " | ".join(f"{value:.3f}" for value in whole.values()), "|")
    for name in weights.WEIGHTS:
        table = Table(samples, [other for other in weights.WEIGHTS if other != name])
        without = figures(samples, table.held_out_scores())
        print(f"| `{name}` |", " | ".join(f"{whole[figure] - without[figure]:+.3f}" for figure in whole), "|")


if __name__ == "__main__":
    main()
