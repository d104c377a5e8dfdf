"""The ranker's two levels, fitted one after the other, and their cross-validation by repository."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from benchmark.fit.samples import Sample, Vector
from benchmark.fit.softmax import Choice, fit
from cidx.query.search.concept import weights

FOLDS = 7


class Scores(NamedTuple):
    files: Vector
    passages: Vector


class Model(NamedTuple):
    """The weights for questions, or those for reports."""

    is_report: bool
    definition: dict[str, float]
    file: dict[str, float]

    @classmethod
    def shipped(cls, is_report: bool, without: str = "") -> Model:
        definition, file = (
            {name: weight.of(is_report) for name, weight in table.items() if weight.of(is_report) and name != without}
            for table in (weights.DEFINITION, weights.FILE)
        )
        return cls(is_report, definition, file)

    def scores(self, sample: Sample) -> Scores:
        return Scores(self._file_rows(sample) @ _vector(self.file), self._passage_scores(sample))

    def fitted(self, samples: Sequence[Sample]) -> Model:
        """First which definition of the right file, then which file. The same features get new weights."""
        own = [each for each in samples if each.is_report == self.is_report]
        within = [self._definition_choice(each) for each in own if any(each.functions)]
        model = self._replace(definition=self._refit(self.definition, within))
        among = [
            (model._file_rows(each), np.array([path in each.wanted for path in each.paths], float))
            for each in own
            if each.group != "titles"
        ]
        return model._replace(file=self._refit(self.file, among))

    def _passage_scores(self, sample: Sample) -> Vector:
        return sample.passages.matrix(list(self.definition)) @ _vector(self.definition)

    def _file_rows(self, sample: Sample) -> Vector:
        names = list(self.file)
        rows = sample.files.matrix(names)
        if weights.FROM_DEFINITIONS in names:
            together = np.logaddexp.reduceat(self._passage_scores(sample), sample.starts)
            rows[:, names.index(weights.FROM_DEFINITIONS)] = together
        return rows

    def _definition_choice(self, sample: Sample) -> tuple[Vector, Vector]:
        """Within the file with most wanted functions. A question may ask for a type, so only functions are compared."""
        labels = np.zeros(sample.passages.count)
        labels[[within[0] for within in sample.functions if within]] = 1
        files = np.searchsorted(sample.starts, np.arange(len(labels)), side="right")
        kept = files == np.bincount(files, labels).argmax()
        if not self.is_report:
            kept &= ~sample.passages.matrix(["type", "value", "window"]).any(axis=1)
        return sample.passages.matrix(list(self.definition))[kept], labels[kept]

    def _refit(self, old: dict[str, float], lists: Sequence[tuple[Vector, Vector]]) -> dict[str, float]:
        free = np.array([self.is_report or name not in weights.CHOSEN_FOR_QUESTIONS for name in old])
        values = _vector(old)
        choices = [Choice(rows[:, free], rows[:, ~free] @ values[~free], labels) for rows, labels in lists]
        values[free] = fit(choices, int(free.sum()))
        return dict(zip(old, values.tolist(), strict=True))


def _vector(named: dict[str, float]) -> Vector:
    return np.array(list(named.values()), float)


def held_out(model: Model, samples: Sequence[Sample]) -> list[tuple[Sample, Scores]]:
    """The samples of the model's kind, each scored by weights that were fitted without its repository."""
    own = [each for each in samples if each.is_report == model.is_report]
    sizes = Counter(each.repository for each in own)
    folds = {name: place % FOLDS for place, name in enumerate(sorted(sizes, key=lambda name: (-sizes[name], name)))}
    models = {
        fold: model.fitted([each for each in own if folds[each.repository] != fold]) for fold in set(folds.values())
    }
    return [(each, models[folds[each.repository]].scores(each)) for each in own]
