"""Find references, judged line by line against the language's own checker."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from benchmark import truth
from benchmark.adapters.base import Adapter, Answer, Hit, Kind, Question
from benchmark.corpus.pins import Project
from benchmark.errors import Failed
from benchmark.records import Uses
from benchmark.suites.base import Setup, Suite
from benchmark.truth.symbols import Symbol


def _lines(hits: Iterable[Hit]) -> set[str]:
    return {f"{hit.path}:{hit.start_line}" for hit in hits}


def judge(symbol: Symbol, answer: Answer, error: str = "") -> Uses:
    listed, confirmed = _lines(answer.hits), _lines(hit for hit in answer.hits if hit.confirmed)
    words = sorted({hit.confidence for hit in answer.hits})
    groups = {word: _lines(hit for hit in answer.hits if hit.confidence == word) for word in words}
    true, false = set(symbol.refs), set(symbol.others)
    faults = {"missing": sorted(true - listed), "wrong": sorted(confirmed & false), "error": error}
    return Uses(
        checker=symbol.checker,
        true=len(true),
        listed_true=len(listed & true),
        listed_false=len(listed & false),
        confirmed_true=len(confirmed & true),
        confirmed_false=len(confirmed & false),
        tokens=answer.tokens,
        by_confidence={word: (len(lines & true), len(lines & false)) for word, lines in groups.items()},
        supplied=symbol.supplied,
        failed=bool(error),
        detail={"symbol": symbol.name, "at": f"{symbol.path}:{symbol.line}", **faults},
    )


def _measure(setup: Setup, adapter: type[Adapter], project: Project) -> Iterator[Uses]:
    tree = setup.trees.export(project)
    symbols = truth.symbols_of(project, tree, setup.work, setup.datasets.folder, setup.symbols)
    with setup.start(adapter, tree) as tool:
        tool.index()
        for symbol in symbols:
            question = Question(Kind.REFERENCES, symbol.name, symbol.path, symbol.line, complete=True)
            try:
                yield judge(symbol, tool.ask(question))
            except Failed as error:
                yield judge(symbol, Answer([], 0), str(error))


REFERENCES = Suite("references", lambda setup: setup.pins.references, _measure, Kind.REFERENCES)
