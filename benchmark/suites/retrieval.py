"""Ranked search: where the labelled places stand in the answer to a question or a bug report."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from posixpath import join

from benchmark.adapters.base import Adapter, Hit, Kind, Question
from benchmark.corpus.datasets import Target
from benchmark.corpus.fixes import functions_of
from benchmark.corpus.pins import Project
from benchmark.corpus.trees import Checkout
from benchmark.errors import Failed
from benchmark.records import Ranking
from benchmark.suites.base import Setup, Suite

_HITS_FOR_A_REPORT = 20

Ranks = list[int | None]


def ranks_of_places(targets: Sequence[Target], root: str, hits: Sequence[Hit]) -> Ranks:
    """Each target is found at the first hit in its file that overlaps its lines, if it has any."""

    def finds(hit: Hit, target: Target) -> bool:
        first, last = target.start_line or hit.start_line, target.end_line or hit.end_line
        return join(root, hit.path) == target.path and max(first, hit.start_line) <= min(last, hit.end_line)

    return [next((rank for rank, hit in enumerate(hits, 1) if finds(hit, target)), None) for target in targets]


def ranks_of_files(files: Sequence[str], hits: Sequence[Hit]) -> Ranks:
    """Among the distinct files of the hits."""
    ranks = {path: rank for rank, path in enumerate(dict.fromkeys(hit.path for hit in hits), 1)}
    return [ranks.get(path) for path in files]


def ranks_of_functions(functions: Sequence[Target], hits: Sequence[Hit]) -> Ranks:
    """Each is found at the first hit that lies within it, so the class around it does not count."""
    spans = [(hit.path, hit.start_line, hit.end_line) for hit in hits]
    return [next((rank for rank, span in enumerate(spans, 1) if each.holds(*span)), None) for each in functions]


def _ranking(
    tool: Adapter,
    number: int,
    question: Question,
    judge: Callable[[Sequence[Hit]], Ranks],
    functions: Sequence[Target] = (),
) -> Ranking:
    try:
        answer = tool.ask(question)
    except Failed as error:
        return Ranking(
            number, judge([]), 0, failed=True, functions=ranks_of_functions(functions, []), detail=str(error)
        )
    hits = answer.hits[: question.limit]
    shown = [f"{hit.path}:{hit.start_line}-{hit.end_line}" for hit in hits]
    return Ranking(number, judge(hits), answer.tokens, functions=ranks_of_functions(functions, hits), detail=shown)


def _questions(setup: Setup, adapter: type[Adapter], project: Project, *, whole: bool) -> Iterator[Ranking]:
    root = "" if whole else project.root
    queries = setup.datasets.queries(project)
    with setup.start(adapter, setup.trees.export(project, root)) as tool:
        tool.index()
        for number, query in enumerate(queries):
            judge = partial(ranks_of_places, query.targets, root)
            yield _ranking(tool, number, Question(Kind.SEARCH, query.query), judge)


def _reports(setup: Setup, adapter: type[Adapter], project: Project) -> Iterator[Ranking]:
    reports = setup.datasets.reports(project)
    with setup.scratch() as tree, setup.start(adapter, tree) as tool:
        checkout = Checkout(setup.trees, project, tree)
        for number, report in enumerate(reports):
            checkout.move_to(report.commit)
            tool.index()
            question = Question(Kind.SEARCH, report.query, limit=_HITS_FOR_A_REPORT, complete=True)
            yield _ranking(tool, number, question, partial(ranks_of_files, report.files), functions_of(report, tree))


LIBRARY = Suite("retrieval", lambda setup: setup.pins.retrieval, partial(_questions, whole=False), Kind.SEARCH)
WHOLE = Suite("retrieval-whole", lambda setup: setup.pins.retrieval, partial(_questions, whole=True), Kind.SEARCH)
REPORTS = Suite("reports", lambda setup: setup.pins.reports, _reports, Kind.SEARCH)
