"""The sections of results.md. What did not run has no section, row or column."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from benchmark.logs import Log
from benchmark.records import BARE_PARSING, WAITS, Attempt, Footprint, Interval, Lookup, Timing
from benchmark.score import metrics, references, tables
from benchmark.score.metrics import Metric

_INTRODUCTION = """# Benchmark results

`python -m benchmark score` wrote this page from the raw logs. [methodology.md](methodology.md) defines each figure and
credits the data. The best figure of a comparison is bold, whichever tool has it. A table holds only the tools that ran
on all its projects.

cidx's ranking weights were fitted on these very questions and reports, and the other tools were not tuned here. For
other code, expect the cross-validated figures in [the page on search](../docs/search.md).

![The main figures as bars](chart.svg)"""

_PARTS_OF_THE_SOAK = 5

Section = Callable[[Sequence[Log]], Iterator[str]]


def compose(logs: Sequence[Log]) -> str:
    parts, ran = [_INTRODUCTION], [log for log in logs if not log.run.not_run]
    for suite, title, section in _SECTIONS:
        if own := [log for log in ran if log.run.suite == suite]:
            parts += [f"## {title}", *section(own)]
    parts += [*_left_out(logs), "## Versions and machines", _versions(ran)]
    return "\n\n".join(parts) + "\n"


def _comparison(unit: str, figures: Sequence[Metric], logs: Sequence[Log]) -> Iterator[str]:
    for number, entrants in enumerate(fields := list(tables.fields(logs))):
        names, count = tables.projects(asked := tables.logs_of(entrants)), sum(len(log.records) for log in asked)
        yield f"On {', '.join(names)} alone:" if number else f"{unit}: {count}. Repositories: {len(names)}."
        yield tables.by_tool(figures, entrants)
    yield tables.by_project(figures[0], fields[0])


def _applications(logs: Sequence[Log]) -> Iterator[str]:
    yield from _comparison("Model-labelled tasks", metrics.APPLICATIONS, logs)
    entrants, rows = next(tables.fields(logs)), []
    for kind in sorted({one.kind for log in tables.logs_of(entrants) for one in log.of(Lookup)}):
        own = {
            name: [Log(log.run, [one for one in log.of(Lookup) if one.kind == kind]) for log in theirs]
            for name, theirs in entrants.items()
        }
        count = sum(len(log.records) for log in tables.logs_of(own))
        rows.append([f"{kind} ({count})", *tables.cells(metrics.SOLVED, own)])
    yield tables.table([metrics.SOLVED.title, *entrants], rows)


def _speed(logs: Sequence[Log]) -> Iterator[str]:
    for project in tables.projects(logs):
        entrants = tables.field([log for log in logs if log.run.project == project])
        timed = dict.fromkeys(one.operation for own in entrants.values() for one in own[0].of(Timing))
        shared = [operation for operation in timed if operation not in (*WAITS, BARE_PARSING)]
        times = [metrics.timing(operation, slowest=slowest) for operation in shared for slowest in (False, True)]
        size = max(one.source_bytes for own in entrants.values() for one in own[0].of(Footprint))
        yield (
            f"{project}, {metrics.megabytes(size)}. Medians, unless marked. n/a: the tool lacks the operation or a "
            "server, or gave too few timings for a percentile."
        )
        yield tables.by_metric([*times, *metrics.SIZES, metrics.ERRORS], entrants)
        if BARE_PARSING in timed:
            waits = [*map(metrics.timing, (*WAITS, BARE_PARSING)), metrics.BUILD_TO_PARSING]
            yield tables.by_metric(waits, {tables.SUBJECT: entrants[tables.SUBJECT]})


def _soak(logs: Sequence[Log]) -> Iterator[str]:
    intervals = [one for log in logs for one in log.of(Interval)]
    counts = [(one.edits, one.queries, one.stale, one.behind, one.errors) for one in intervals]
    totals = [f"{sum(column):,}" for column in zip(*counts, strict=True)]
    header = ["servers", "edits", "queries", "stale answers", "answers marked as behind", "errors"]
    yield tables.table(header, [["2", *totals]])
    rows, size = [], -(-len(intervals) // _PARTS_OF_THE_SOAK)
    for start in range(0, len(intervals), size):
        part, done = intervals[start : start + size], sum(one.edits for one in intervals[: start + size])
        rows.append([f"{done:,}", _range(one.memory_bytes for one in part), _range(one.index_bytes for one in part)])
    yield tables.table(["up to edit", "memory of both servers", "index on disk"], rows)


def _range(sizes: Iterable[int | None]) -> str:
    known = sorted(filter(None, sizes))
    return f"{metrics.megabytes(known[0])} to {metrics.megabytes(known[-1])}" if known else "n/a"


def _agents(logs: Sequence[Log]) -> Iterator[str]:
    for stub, model, split in sorted({(one.stub, one.model, one.split) for log in logs for one in log.of(Attempt)}):
        parts = (Log(log.run, [x for x in log.of(Attempt) if (x.model, x.split) == (model, split)]) for log in logs)
        own = [log for log in parts if log.records]
        count = len({one.task for log in own for one in log.of(Attempt)})
        if stub:
            yield f"A recorded stub replayed {split} tasks ({count}). That tests the harness, so no scores are shown."
        else:
            yield f"{model}, {split} tasks ({count}), means for one task."
            yield tables.by_tool(metrics.AGENTS, tables.field(own))


def _left_out(logs: Sequence[Log]) -> Iterator[str]:
    tools = defaultdict(set)
    for run in (log.run for log in logs if log.run.not_run):
        tools[run.not_run].add(run.adapter)
    if tools:
        yield "## Left out"
        rows = ([reason, ", ".join(sorted(names))] for reason, names in sorted(tools.items()))
        yield tables.table(["why", "tools"], rows, "---")


def _versions(logs: Sequence[Log]) -> str:
    runs = {(log.run.adapter, log.run.version, log.run.machine, log.run.date) for log in logs}
    return tables.table(["tool", "version", "machine", "date"], sorted(runs), "---")


_SECTIONS: tuple[tuple[str, str, Section], ...] = (
    ("references", "References", references.section),
    ("applications", "Application tasks", _applications),
    ("tests", "Test selection", partial(_comparison, "Functions", metrics.TESTS)),
    ("retrieval-whole", "Questions, whole repository", partial(_comparison, "Queries", metrics.QUESTIONS)),
    ("retrieval", "Questions, library folder only", partial(_comparison, "Queries", metrics.QUESTIONS)),
    ("reports", "Bug reports", partial(_comparison, "Reports", metrics.REPORTS)),
    ("speed", "Speed", _speed),
    ("soak", "Soak", _soak),
    ("agent", "Agent tasks", _agents),
)
