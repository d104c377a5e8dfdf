"""Every figure's definition. A metric gives None where it has nothing to go on."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from benchmark.logs import Log
from benchmark.records import BARE_PARSING, COLD_BUILD, Attempt, Footprint, Lookup, Ranking, Selection, Timing, Uses

_DEPTH = 10
_FEWEST_FOR_A_PERCENTILE = 20

Ranks = Sequence[int | None]
Formula = Callable[[Sequence[Log]], float | None]


@dataclass(frozen=True)
class Metric:
    title: str
    compute: Formula
    show: Callable[[float], str] = "{:.3f}".format
    best: Callable[[Iterable[float]], float] | None = max


def ndcg(ranks: Ranks) -> float:
    """Targets that one hit finds together gain once."""
    gain = sum(1 / math.log2(rank + 1) for rank in {rank for rank in ranks if rank and rank <= _DEPTH})
    return gain / sum(1 / math.log2(rank + 1) for rank in range(1, min(len(ranks), _DEPTH) + 1)) if gain else 0.0


def reciprocal_rank(ranks: Ranks) -> float:
    return max((1 / rank for rank in ranks if rank and rank <= _DEPTH), default=0.0)


def recall(ranks: Ranks) -> float:
    return _found(ranks, _DEPTH) / max(1, len(ranks))


def accuracy(ranks: Ranks, depth: int) -> float:
    """Whether the top files hold every target, or as many as fit."""
    return float(_found(ranks, depth) >= min(depth, len(ranks)))


def _found(ranks: Ranks, depth: int) -> int:
    return sum(1 for rank in ranks if rank and rank <= depth)


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _by_repository(value: Callable[[Ranking], float]) -> Formula:
    return lambda logs: _mean(_mean(map(value, log.of(Ranking))) for log in logs)


def _by_report(value: Callable[[Ranking], float | None]) -> Formula:
    return lambda logs: _mean(value(one) for log in logs for one in log.of(Ranking))


def _by_symbol(value: Callable[[Uses], float | None]) -> Formula:
    return lambda logs: _mean(_mean(map(value, log.of(Uses))) for log in logs)


def _by_function(value: Callable[[Selection], float | None]) -> Formula:
    return lambda logs: _mean(_mean(map(value, log.of(Selection))) for log in logs)


def _by_lookup(value: Callable[[Lookup], float]) -> Formula:
    return lambda logs: _mean(value(one) for log in logs for one in log.of(Lookup))


def _by_task(value: Callable[[Attempt], float]) -> Formula:
    return lambda logs: _mean(value(one) for log in logs for one in log.of(Attempt))


def _size(value: Callable[[Footprint], int | None]) -> Formula:
    return lambda logs: _mean(value(one) for log in logs for one in log.of(Footprint))


def _errors(logs: Sequence[Log]) -> float:
    return sum(getattr(one, "failed", False) for log in logs for one in log.records)


def _percentile_95(values: list[float]) -> float | None:
    return sorted(values)[math.ceil(0.95 * len(values)) - 1] if len(values) >= _FEWEST_FOR_A_PERCENTILE else None


def timing(operation: str, *, slowest: bool = False) -> Metric:
    def compute(logs: Sequence[Log]) -> float | None:
        times = [one.seconds for log in logs for one in log.of(Timing) if one.operation == operation and not one.failed]
        return _percentile_95(times) if slowest else median(times) if times else None

    return Metric(f"{operation}, 95th percentile" if slowest else operation, compute, duration, min)


def _build_to_parsing(logs: Sequence[Log]) -> float | None:
    build, parsing = (timing(operation).compute(logs) for operation in (COLD_BUILD, BARE_PARSING))
    return build / parsing if build and parsing else None


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.0f} ms" if seconds >= 0.01 else f"{seconds * 1000:.1f} ms"


def megabytes(size: float) -> str:
    return f"{size / 1e6:,.1f} MB"


def _cost(title: str, compute: Formula) -> Metric:
    return Metric(title, compute, "{:,.0f}".format, min)


def _rankings(average: Callable[[Callable[[Ranking], float]], Formula]) -> tuple[Metric, ...]:
    return (
        Metric("NDCG@10", average(lambda one: ndcg(one.ranks))),
        Metric("MRR@10", average(lambda one: reciprocal_rank(one.ranks))),
        Metric("recall@10", average(lambda one: recall(one.ranks))),
        _cost("tokens", average(lambda one: one.tokens)),
    )


def _functions_within(depth: int) -> Metric:
    """Over the reports whose fix changed a function."""
    found = _by_report(lambda one: accuracy(one.functions, depth) if one.functions else None)
    return Metric(f"function Acc@{depth}", found)


ERRORS = Metric("errors", _errors, "{:,.0f}".format, None)
QUESTIONS = (*_rankings(_by_repository), ERRORS)
NDCG, _, _, TOKENS, _ = QUESTIONS
FIRST_FILE = Metric("Acc@1", _by_report(lambda one: accuracy(one.ranks, 1)))
FIRST_FIVE = Metric("Acc@5", _by_report(lambda one: accuracy(one.ranks, 5)))
REPORTS = (FIRST_FILE, FIRST_FIVE, _functions_within(5), _functions_within(10), *_rankings(_by_report), ERRORS)
CLEAN = Metric("clean", _by_symbol(lambda one: _share(one.listed_true, one.listed_true + one.listed_false)))
LISTED = Metric("listed", _by_symbol(lambda one: _share(one.listed_true, one.true)))
CONFIRMED = Metric("confirmed", _by_symbol(lambda one: _share(one.confirmed_true, one.true)))
PRECISION = Metric(
    "precision", _by_symbol(lambda one: _share(one.confirmed_true, one.confirmed_true + one.confirmed_false))
)
ANSWER_SIZE = _cost("tokens", _by_symbol(lambda one: one.tokens))
TEST_RECALL = Metric("recall", _by_function(lambda one: _share(one.named_true, one.true)))
TESTS = (
    Metric("hit@5", _by_function(lambda one: one.first_five)),
    TEST_RECALL,
    Metric("spared", _by_function(lambda one: _share(one.idle - one.named_idle, one.idle))),
    ERRORS,
)
SOLVED = Metric("solved", _by_lookup(lambda one: one.found == one.expected and not one.wrong))
APPLICATIONS = (
    SOLVED,
    Metric("found", _by_lookup(lambda one: one.found / one.expected)),
    Metric("wrong lines", _by_lookup(lambda one: one.wrong), "{:.1f}".format, min),
    _cost("tokens", _by_lookup(lambda one: one.tokens)),
    ERRORS,
)
BUILD_TO_PARSING = Metric("cold build / bare parsing", _build_to_parsing, "{:.1f}".format, min)
SIZES = (
    Metric("server memory", _size(lambda one: one.memory_bytes), megabytes, min),
    Metric("index on disk", _size(lambda one: one.index_bytes), megabytes, min),
)
AGENTS = (
    Metric("success", _by_task(lambda one: one.success)),
    Metric("calls", _by_task(lambda one: one.calls), "{:.1f}".format, min),
    _cost("input tokens", _by_task(lambda one: one.input_tokens)),
    _cost("output tokens", _by_task(lambda one: one.output_tokens)),
)
