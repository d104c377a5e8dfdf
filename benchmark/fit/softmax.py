"""Weights under which the labelled rows of each list have the largest share of its softmax."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from benchmark.fit.samples import Vector

_RIDGE = 5.0  # on weights in units of their feature's spread within a list
_LEAST_SPREAD = 0.03
_NEWTON_STEPS = 25


class Choice(NamedTuple):
    rows: Vector
    offsets: Vector  # the part of each row's score that is not fitted
    labels: Vector


def fit(choices: Sequence[Choice], width: int) -> Vector:
    """Newton's method, which the loss suits because it is convex. Lists without a labelled row say nothing."""
    choices = [each for each in choices if each.labels.any()]
    weights = np.zeros(width)
    if not choices:
        return weights
    rows, offsets = np.vstack([each.rows for each in choices]), np.concatenate([each.offsets for each in choices])
    targets = np.concatenate([each.labels / each.labels.sum() for each in choices])
    sizes = np.array([len(each.labels) for each in choices])
    starts = np.cumsum(sizes) - sizes
    centred = rows - np.repeat(np.add.reduceat(rows, starts) / sizes[:, None], sizes, axis=0)
    ridge = _RIDGE * np.maximum((centred**2).mean(axis=0), _LEAST_SPREAD**2)
    for _ in range(_NEWTON_STEPS):
        scores = rows @ weights + offsets
        chances = np.exp(scores - np.repeat(np.logaddexp.reduceat(scores, starts), sizes))
        weighted = rows * chances[:, None]
        means = np.add.reduceat(weighted, starts)
        gradient = rows.T @ (chances - targets) + ridge * weights
        step = np.linalg.solve(rows.T @ weighted - means.T @ means + np.diag(ridge), gradient)
        decrement = float(gradient @ step)
        weights = weights - step / (1 + math.sqrt(decrement / len(choices)))
        if decrement < 0.01:
            break
    return weights
