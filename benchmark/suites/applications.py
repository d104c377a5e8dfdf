"""Application tasks, each answered by one call at the tool's default budget."""

from __future__ import annotations

from collections.abc import Iterator

from benchmark.adapters.base import Adapter, Answer, Kind, Question
from benchmark.corpus.applications import Task, places, verify
from benchmark.corpus.pins import Project
from benchmark.errors import Failed, Unavailable
from benchmark.records import Lookup
from benchmark.suites.base import Setup, Suite

_DECORATOR_LINES = 3  # a route that is declared this close above its handler shows the handler


def judge(task: Task, answer: Answer, unlabelled: tuple[str, ...] = (), error: str = "") -> Lookup:
    listed = {(hit.path, hit.start_line) for hit in answer.hits if not hit.path.startswith(unlabelled)}
    reach = _DECORATOR_LINES if task.kind == "handler" else 0
    near = {(path, line): {(path, line - up) for up in range(reach + 1)} for path, line in places(task.expected)}
    missing = [place for place, lines in near.items() if not lines & listed]
    wrong = listed.difference(places(task.free), *near.values())
    detail = {"missing": sorted(missing), "wrong": sorted(wrong), "error": error}
    found = len(near) - len(missing)
    return Lookup(task.ask, task.kind, len(near), found, len(wrong), answer.tokens, failed=bool(error), detail=detail)


def _measure(setup: Setup, adapter: type[Adapter], project: Project) -> Iterator[Lookup]:
    tree = setup.trees.export(project)
    application = next(one for one in setup.applications if one.project == project)
    if faults := [fault for task in application.tasks for fault in verify(task, tree)]:
        raise Unavailable(f"a task does not match the source: {faults[0]}")
    with setup.start(adapter, tree) as tool:
        tool.index()
        for task in application.tasks:
            question = Question(
                Kind.HANDLER if task.kind == "handler" else Kind.REFERENCES, task.ask, pattern=task.grep
            )
            try:
                yield judge(task, tool.ask(question), application.unlabelled)
            except Failed as error:
                yield judge(task, Answer([], 0), error=str(error))


APPLICATIONS = Suite("applications", lambda setup: [one.project for one in setup.applications], _measure, Kind.HANDLER)
