"""The chart: a panel of bars for each main figure, every axis linear and from zero."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape

from benchmark.logs import Log
from benchmark.records import COLD_BUILD, SAVE_TO_ANSWER
from benchmark.score import metrics, tables
from benchmark.score.metrics import Metric

_COLUMNS = 3
_MARGIN = 20
_PANEL_WIDTH = 300
_HEADING_HEIGHT = 40
_ROW_HEIGHT = 21
_LABEL_WIDTH = 84
_LONGEST_BAR = 140
_INK, _FAINT, _SUBJECT_BAR, _OTHER_BAR = "#1f2328", "#656d76", "#0969da", "#afb8c1"


@dataclass(frozen=True)
class Panel:
    title: str
    subtitle: str
    suite: str
    metric: Metric


_PANELS = (
    Panel("Questions, whole repository", "NDCG@10", "retrieval-whole", metrics.NDCG),
    Panel("Answer size", "tokens for a question", "retrieval-whole", metrics.TOKENS),
    Panel("Bug reports", "fixed file in the top 5", "reports", metrics.FIRST_FIVE),
    Panel("References found", "share of true lines", "references", metrics.LISTED),
    Panel("References that are right", "share of listed lines", "references", metrics.CLEAN),
    Panel("Application tasks", "solved by one call", "applications", metrics.SOLVED),
    Panel("Test selection", "recall of test files", "tests", metrics.TEST_RECALL),
    Panel("Concept search", "median time", "speed", metrics.timing("concept search")),
    Panel("Cold build", "time", "speed", metrics.timing(COLD_BUILD)),
    Panel("Save to answer", "median time", "speed", metrics.timing(SAVE_TO_ANSWER)),
    Panel("Server memory", "size", "speed", metrics.SIZES[0]),
    Panel("Index on disk", "size", "speed", metrics.SIZES[1]),
)


def draw(logs: Sequence[Log]) -> str:
    panels = [(panel, values) for panel in _PANELS if (values := _values(panel, logs))]
    rows = [panels[start : start + _COLUMNS] for start in range(0, len(panels), _COLUMNS)]
    bars, top = list[str](), _MARGIN
    for row in rows:
        for column, (panel, values) in enumerate(row):
            bars += _panel(panel, values, _MARGIN + column * _PANEL_WIDTH, top)
        top += _HEADING_HEIGHT + _ROW_HEIGHT * max(len(values) for _, values in row) + _MARGIN
    width, height = 2 * _MARGIN + _COLUMNS * _PANEL_WIDTH, top + _MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        ' role="img" font-family="Helvetica, Arial, sans-serif" font-size="12">',
        "<title>cidx beside baselines and peers</title>",
        f'<rect width="{width}" height="{height}" fill="#ffffff"/>',
        *bars,
        _text(
            _MARGIN, height - 14, "cidx was tuned on these questions and reports, and on most of the projects.", _FAINT
        ),
    ]
    return "\n".join([*parts, "</svg>\n"])


def _values(panel: Panel, logs: Sequence[Log]) -> dict[str, float]:
    entrants = next(tables.fields([log for log in logs if log.run.suite == panel.suite and not log.run.not_run]), None)
    return {name: value for name, own in (entrants or {}).items() if (value := panel.metric.compute(own)) is not None}


def _panel(panel: Panel, values: Mapping[str, float], left: int, top: int) -> Iterator[str]:
    higher_is_better = panel.metric.best is max
    full = 1.0 if higher_is_better else max(values.values()) or 1.0
    yield _text(left, top + 12, panel.title, _INK, ' font-size="14" font-weight="bold"')
    yield _text(left, top + 29, f"{panel.subtitle}; {'higher' if higher_is_better else 'lower'} is better", _FAINT)
    for row, (name, value) in enumerate(values.items()):
        x, y = left + _LABEL_WIDTH, top + _HEADING_HEIGHT + row * _ROW_HEIGHT
        length = max(1, round(_LONGEST_BAR * value / full))
        fill = _SUBJECT_BAR if name == tables.SUBJECT else _OTHER_BAR
        yield _text(left, y + 12, name, _INK)
        yield f'<rect x="{x}" y="{y}" width="{length}" height="15" fill="{fill}"/>'
        yield _text(x + length + 5, y + 12, panel.metric.show(value), _INK)


def _text(x: int, y: int, text: str, fill: str, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}" fill="{fill}"{attributes}>{escape(text)}</text>'
