"""The rules that turn answers into figures, each against a known value."""

from types import SimpleNamespace

import pytest

from benchmark.adapters import keywords, peers
from benchmark.adapters.base import Answer, Hit
from benchmark.corpus.applications import APPLICATIONS, Task, load, verify
from benchmark.corpus.datasets import Target
from benchmark.logs import Log, merge
from benchmark.records import Ranking, Run
from benchmark.score import metrics, tables
from benchmark.suites import applications, selection, soak
from benchmark.suites.retrieval import ranks_of_files, ranks_of_functions, ranks_of_places
from benchmark.truth.symbols import Declaration, Occurrence, judge
from benchmark.truth.traced import Function

HITS = [Hit("a.py", 1, 9), Hit("a.py", 20, 30), Hit("b.py", 1, 5)]


def log(adapter, project, *ranks, not_run=""):
    run = Run("retrieval", adapter, project, "python", "", "1", "a machine", "a day", not_run)
    return Log(run, [Ranking(number, [rank], 10) for number, rank in enumerate(ranks)])


def test_ranks():
    targets = [Target("lib/a.py"), Target("lib/a.py", 30, 40), Target("lib/a.py", 10, 19), Target("lib/b.py", 2)]
    assert ranks_of_places(targets, "lib", HITS) == [1, 2, None, 3]
    assert ranks_of_files(["b.py", "c.py"], HITS) == [2, None]
    assert ranks_of_functions([Target("a.py", 20, 35), Target("a.py", 2, 4)], HITS) == [2, None]


def test_ranking_metrics():
    assert metrics.ndcg([3]) == 0.5
    assert metrics.ndcg([1, 1]) == metrics.ndcg([1, None]) == pytest.approx(0.6131, abs=1e-4)
    assert metrics.ndcg([11]) == metrics.reciprocal_rank([None]) == 0
    assert (metrics.reciprocal_rank([4, 2]), metrics.recall([4, 11])) == (0.5, 0.5)
    assert (metrics.accuracy([1, 7], 1), metrics.accuracy([1, 7], 5)) == (1, 0)


def test_repositories_count_alike_and_a_loss_is_marked_like_a_win():
    found = [log("cidx", "a", 1), log("cidx", "b", 3, 3, 3), log("grep", "a", 1), log("grep", "b", 1, 1, 1)]
    assert tables.cells(metrics.NDCG, tables.field(found)) == ["0.750", "**1.000**"]


def test_a_tool_that_missed_a_project_has_no_mean():
    found = [log("cidx", "a", 3), log("cidx", "b", 1), log("peer", "a", 1)]
    assert [tables.cells(metrics.NDCG, field) for field in tables.fields(found)] == [["0.750"], ["0.500", "**1.000**"]]


def test_later_logs_replace_earlier_ones_if_they_ran():
    earlier, later = [log("cidx", "a", 1), log("cidx", "b", 1)], [log("cidx", "a", 2), log("cidx", "b", not_run="no")]
    assert merge([earlier, later]) == [later[0], earlier[1]]


def test_selection_counts_distinct_tests_and_files():
    function = Function("total", "cart.py", 1, ("a.py::test_x", "b.py::test_y"), ("c.py", "d.py"))
    early = selection.judge(function, ["c.py::test_z"] * 5 + ["a.py::test_x", "helpers.py"])
    assert (early.first_five, early.named_true, early.true, early.named_idle, early.idle) == (True, 1, 2, 1, 2)
    assert not selection.judge(function, [*(f"a.py::test_{n}" for n in range(5)), "a.py::test_x"]).first_five


@pytest.mark.parametrize(("kind", "found", "wrong"), [("handler", 1, 1), ("uses", 0, 2)])
def test_a_decorator_shows_a_handler_and_not_a_use(kind, found, wrong):
    task = Task(kind, "ask", "grep", expected={"a.py": (9,)}, free={"urls.py": (1,)})
    hits = [Hit(path, line, line) for path, line in [("a.py", 7), ("a.py", 30), ("urls.py", 1), ("tests/a.py", 1)]]
    lookup = applications.judge(task, Answer(hits, 0), ("tests/",))
    assert (lookup.found, lookup.wrong) == (found, wrong)


def test_an_application_task_is_checked_against_the_source(tmp_path):
    (tmp_path / "a.py").write_text("total\nother\n")
    task = Task("uses", "total", "tot.l", expected={"a.py": (1, 2)})
    assert list(verify(task, tmp_path)) == ["total: a.py:2 does not hold tot.l"]
    assert all(one.tasks for one in load(APPLICATIONS))


def test_truth_leaves_overrides_and_unbound_lines_unjudged():
    occurrences = [
        Occurrence("cart:2", ("cart:2:8",), related=("base:2",)),
        Occurrence("cart:2", ("cart:2:20",)),  # a parameter of the same name
        Occurrence("cart:3", ("cart:2:20",)),
        Occurrence("use:1", ("cart:2:8",), related=("base:2",)),
        Occurrence("use:1", ("stock:9:0",)),
        Occurrence("use:2", ("base:2:8",)),
        Occurrence("use:3", ("gift:2:8",), related=("cart:2", "base:2")),
        Occurrence("use:4", ()),
        Occurrence("use:5", ("stock:9:0",)),
    ]
    symbol = judge(Declaration("total", "cart", 2), occurrences, "a checker")
    assert (symbol.refs, symbol.others) == (("use:1",), ("cart:3", "use:5"))


@pytest.mark.parametrize(("fresh", "line", "outcome"), [(True, 1, "right"), (True, 2, "stale"), (False, 2, "behind")])
def test_the_soak_tells_stale_from_behind(fresh, line, outcome):
    server = SimpleNamespace(page=lambda *_: {"fresh": fresh, "results": [{"path": "a.py", "line": line}]})
    assert soak.outcome(server, soak.Check("find_definition", {}, [("a.py", 1)])) == outcome


def test_grep_gets_keywords_and_not_the_sentence():
    assert keywords.keywords("how are redirects handled by HttpClient") == ["HttpClient", "redirect", "handl"]


def test_peers_cannot_import_this_checkout(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", "src")
    assert "PYTHONPATH" not in peers.isolated()
