"""The references section of results.md."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from benchmark.logs import Log
from benchmark.records import Uses
from benchmark.score import metrics, tables

_CONFIDENCES = ("exact", "import", "typed", "convention", "name-only")
_BASELINE = "grep"
_OURS = (metrics.LISTED, metrics.CLEAN, metrics.CONFIRMED, metrics.PRECISION, metrics.ANSWER_SIZE, metrics.ERRORS)
_BASELINES = (metrics.CLEAN, metrics.ANSWER_SIZE)


def section(logs: Sequence[Log]) -> Iterator[str]:
    for supplied, title in ((False, "Truth made by this benchmark"), (True, "Truth supplied with the data")):
        if own := [log for log in logs if log.of(Uses) and log.of(Uses)[0].supplied is supplied]:
            yield f"### {title}"
            yield from _by_language(own)
    if ours := [log for log in logs if log.run.adapter == tables.SUBJECT]:
        yield "### cidx by confidence"
        yield "Listed lines that are true references, of those judged, in all the projects above."
        yield tables.table(["", *_CONFIDENCES], _by_confidence(ours))


def _by_language(logs: Sequence[Log]) -> Iterator[str]:
    """cidx's figures with grep's beside them, and then any peer on the projects that it ran on."""
    pair = [log for log in logs if log.run.adapter in (tables.SUBJECT, _BASELINE)]
    groups = defaultdict(list)
    for log in pair:
        groups[log.run.language, log.of(Uses)[0].checker].append(log)
    columns = [(tables.SUBJECT, metric) for metric in tables.measured(_OURS, {"all": pair})]
    columns += [(_BASELINE, metric) for metric in _BASELINES]
    columns = [(name, metric) for name, metric in columns if name in tables.tools(pair)]
    rows = []
    for (language, checker), own in sorted(groups.items()):
        entrants = next(tables.fields(own))
        asked = tables.logs_of(entrants)
        count = sum(len(log.of(Uses)) for log in asked)
        figures = [tables.cells(metric, {name: entrants.get(name, ())})[0] for name, metric in columns]
        rows.append([f"{language}: {', '.join(tables.projects(asked))}", checker, str(count), *figures])
    if rows:
        titles = [metric.title if name == tables.SUBJECT else f"{name}: {metric.title}" for name, metric in columns]
        yield tables.table(["", "truth", "symbols", *titles], rows)
    for peer in sorted(set(tables.tools(logs)) - set(tables.tools(pair))):
        names = tables.projects(log for log in logs if log.run.adapter == peer)
        yield f"On the projects that {peer} ran on ({', '.join(names)}):"
        yield tables.by_metric(_OURS, tables.field([log for log in logs if log.run.project in names]))


def _by_confidence(logs: Sequence[Log]) -> Iterator[list[str]]:
    for language in sorted({log.run.language for log in logs}):
        symbols = [one for log in logs if log.run.language == language for one in log.of(Uses)]
        counts = ([one.by_confidence.get(word, (0, 0)) for one in symbols] for word in _CONFIDENCES)
        yield [language, *(f"{sum(true for true, _ in pairs):,} of {sum(map(sum, pairs)):,}" for pairs in counts)]
