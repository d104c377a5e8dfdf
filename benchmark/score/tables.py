"""Sets tools side by side, on the same projects or not at all, and marks the best whoever it is."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from benchmark.logs import Log
from benchmark.score.metrics import ERRORS, Metric

SUBJECT = "cidx"

Field = Mapping[str, Sequence[Log]]  # each tool's logs, all of the same projects


def tools(logs: Iterable[Log]) -> list[str]:
    return sorted({log.run.adapter for log in logs}, key=lambda name: (name != SUBJECT, name))


def projects(logs: Iterable[Log]) -> list[str]:
    return sorted({log.run.project for log in logs})


def field(logs: Sequence[Log]) -> Field:
    """A tool that missed a project is left out, since its mean would not be comparable."""
    by_tool = {name: [log for log in logs if log.run.adapter == name] for name in tools(logs)}
    return {name: own for name, own in by_tool.items() if projects(own) == projects(logs)}


def fields(logs: Sequence[Log]) -> Iterator[Field]:
    """The tools that ran on every project; then, for each smaller set that a tool ran on, all that ran on it."""
    covered = {tuple(projects(log for log in logs if log.run.adapter == name)) for name in tools(logs)}
    for own in sorted(covered, key=lambda names: (-len(names), names)):
        yield field([log for log in logs if log.run.project in own])


def logs_of(entrants: Field) -> Sequence[Log]:
    """One tool's, to count what all were asked."""
    return next(iter(entrants.values()))


def cells(metric: Metric, entrants: Field) -> list[str]:
    values = [metric.compute(logs) for logs in entrants.values()]
    known = [value for value in values if value is not None]
    best = metric.show(metric.best(known)) if metric.best and len(known) > 1 else None
    shown = ("n/a" if value is None else metric.show(value) for value in values)
    return [f"**{text}**" if text == best else text for text in shown]


def measured(metrics: Iterable[Metric], entrants: Field) -> list[Metric]:
    """Those that some tool has a value for. Errors are shown only if there were any."""
    values = ((metric, [metric.compute(logs) for logs in entrants.values()]) for metric in metrics)
    return [metric for metric, own in values if (any(own) if metric is ERRORS else own.count(None) < len(own))]


def by_tool(metrics: Sequence[Metric], entrants: Field) -> str:
    """A row for each tool, and the figures that all of them have."""
    shown = [metric for metric in measured(metrics, entrants) if "n/a" not in cells(metric, entrants)]
    columns = [cells(metric, entrants) for metric in shown]
    return table(["", *(metric.title for metric in shown)], zip(entrants, *columns, strict=True))


def by_metric(metrics: Sequence[Metric], entrants: Field) -> str:
    return table(["", *entrants], ([metric.title, *cells(metric, entrants)] for metric in measured(metrics, entrants)))


def by_project(metric: Metric, entrants: Field) -> str:
    rows = []
    for run in (log.run for log in logs_of(entrants)):
        own = {name: [log for log in logs if log.run.project == run.project] for name, logs in entrants.items()}
        rows.append([f"{run.project} ({run.language})", *cells(metric, own)])
    return table([metric.title, *entrants], rows)


def table(header: Sequence[str], rows: Iterable[Sequence[str]], align: str = "--:") -> str:
    rule = ["---", *[align] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])
