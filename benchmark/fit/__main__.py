"""Prints the weights for `cidx.query.search.concept.weights`, the held-out figures, and what each feature adds."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from pathlib import Path

from msgspec import msgpack

from benchmark.corpus import pins
from benchmark.corpus.datasets import Datasets
from benchmark.corpus.trees import Trees
from benchmark.errors import Failed, Unavailable
from benchmark.fit.figures import calibration, figures, loss
from benchmark.fit.model import Model, held_out
from benchmark.fit.samples import Sample, question_samples, report_samples
from cidx.query.search.concept import weights


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmark.fit", description=__doc__)
    parser.add_argument("samples", type=Path, help="the file that keeps the features; made if it is absent")
    parser.add_argument("--data", type=Path, help="a folder of labelled queries, in place of downloading them")
    parser.add_argument("--clones", type=Path, help="a folder of clones, in place of fetching them")
    parser.add_argument("--pins", type=Path, default=pins.PINS, help="another list of projects")
    parser.add_argument("--ablate", action="store_true", help="also fit without each feature in turn")
    options = parser.parse_args()
    if not options.samples.exists():
        work = options.samples.resolve().parent
        try:
            found = _collect(pins.load(options.pins), Datasets(work, options.data), Trees(work, options.clones))
        except (Unavailable, Failed) as error:
            parser.error(str(error))
        options.samples.write_bytes(msgpack.encode(found))
    samples = [each for each in msgpack.decode(options.samples.read_bytes(), type=list[Sample]) if each.paths]
    question, report = Model.shipped(is_report=False), Model.shipped(is_report=True)
    _print_weights(question.fitted(samples), report.fitted(samples))
    scored = held_out(question, samples) + held_out(report, samples)
    for name, value in figures(scored).items():
        print(f"{name}, held out: {value:.3f}")
    for (group, level, unit), right in sorted(calibration(scored).items()):
        print(f"{group}: {level} has the right {unit} in {sum(right)} of {len(right)} ({sum(right) / len(right):.0%})")
    for model in (question, report) if options.ablate else ():
        _print_ablation(model, samples)


def _collect(projects: pins.Pins, datasets: Datasets, trees: Trees) -> list[Sample]:
    runs = [question_samples(datasets, trees, each, whole) for whole in (False, True) for each in projects.retrieval]
    runs += [report_samples(datasets, trees, each) for each in projects.reports]
    return [sample for run in runs for sample in run]


def _print_weights(question: Model, report: Model) -> None:
    for table, columns in (
        (weights.DEFINITION, (question.definition, report.definition)),
        (weights.FILE, (question.file, report.file)),
    ):
        for name, old in table.items():
            values = [f"{column[name]:.2f}" if name in column else "0" for column in columns]
            values += [f'"{old.reason}"'] if old.reason else []
            print(f'    "{name}": Weight({", ".join(values)}),')
        print()


def _print_ablation(model: Model, samples: Sequence[Sample]) -> None:
    whole = loss(held_out(model, samples))
    for name in (*model.definition, *model.file):
        gain = loss(held_out(Model.shipped(model.is_report, without=name), samples)) - whole
        print(f"{'reports' if model.is_report else 'questions'}: {name} saves {gain:+.4f} nats")


if __name__ == "__main__":
    main()
