"""The whole harness, from the command line to the tables, on a three-file repository."""

import gzip
import json
import shutil
from xml.etree import ElementTree

import pytest

from benchmark import logs
from benchmark.cli import main
from benchmark.records import (
    BARE_PARSING,
    WAITS,
    Attempt,
    Footprint,
    Interval,
    Lookup,
    Ranking,
    Selection,
    Timing,
    Uses,
)

pytestmark = pytest.mark.skipif(not shutil.which("rg"), reason="the baselines need ripgrep")

QUERY = {"repo": "shop", "query": "add up prices with tax", "relevant": [{"path": "shop/cart.py"}]}
TRUTH = {"name": "total", "path": "shop/cart.py", "line": 1, "refs": ["shop/till.py:1", "shop/till.py:5"]}
TRACED = {"symbol": "levy", "path": "shop/duty.py", "line": 1, "tests": ["test_duty.py::test_it"], "idle_files": []}
RECORDING = {
    "callers": [
        {"content": [{"type": "tool_use", "id": "1", "name": "find_references", "input": {"symbol": "total"}}]},
        {"content": [{"type": "text", "text": "ANSWER: shop/till.py:5"}]},
    ]
}


def write_inputs(folder, shop):
    project = f'name = "shop", github = "acme/shop", commit = "{shop.first}"'
    reports = [
        {"id": "2", "commit": shop.second, "query": "refund_voucher ignores the code", "files": ["shop/refund.py"]},
        {"id": "1", "commit": shop.first, "query": "reorder comes too late", "files": ["shop/stock.py"]},
    ]
    files = {
        "pins.toml": f"""
            retrieval = [{{ {project}, language = "python", root = "shop" }}]
            reports = [{{ {project}, language = "python", history = ["{shop.first}", "{shop.second}"] }}]
            references = [{{ {project}, language = "unchecked" }}]
            tests = [{{ {project}, language = "python" }}]
            speed = [{{ {project}, language = "python" }}]
            [library]
            package = "scales"
            version = "1"
            code = "import scales\\nscales.weigh()"
            symbol = "weigh\"""",
        "environments/scales-1/installed": "",
        "environments/scales-1/pyvenv.cfg": "",
        "environments/scales-1/lib/python3.11/site-packages/scales.py": "def weigh(): ...\n",
        f"truth/shop-{shop.first[:12]}-traced.jsonl": json.dumps(TRACED),
        "applications.toml": f"""
            [shop]
            project = {{ {project}, language = "python" }}
            [[shop.tasks]]
            kind = "uses"
            ask = "shop.cart.total"
            grep = "total"
            expected."shop/till.py" = [1, 5]
            free."shop/cart.py" = [1]""",
        "tasks.toml": f"""
            [shop]
            project = {{ {project}, language = "python" }}
            [[shop.tasks]]
            id = "callers"
            kind = "callers"
            split = "holdout"
            question = "Who calls total?"
            expected = [["shop/till.py", 5, 5, "total"]]""",
        "recording.json": json.dumps(RECORDING),
        "retrieval/queries.jsonl": json.dumps(QUERY),
        "issues/issues.jsonl": "\n".join(json.dumps({**report, "github": "acme/shop"}) for report in reports),
        "references/shop.jsonl.gz": json.dumps({**TRUTH, "others": ["shop/stock.py:1", "shop/stock.py:2"]}),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())


@pytest.fixture(scope="module")
def folder(tmp_path_factory, shop):
    folder = tmp_path_factory.mktemp("benchmark")
    write_inputs(folder, shop)
    run(folder, shop, "--adapter", "grep", "bm25")
    suites = ["reports", "references", "tests", "applications", "soak", "agent"]
    run(folder, shop, "--adapter", "cidx", "--suite", *suites, "--recording", folder / "recording.json")
    return folder


def run(folder, shop, *more, status=0):
    sources = ["--clones", shop.clones, "--data", folder, "--pins", folder / "pins.toml"]
    sources += ["--applications", folder / "applications.toml"]
    arguments = ["run", "--work", folder, *sources, "--tasks", folder / "tasks.toml", "--edits", 40, *more]
    assert main(list(map(str, arguments))) == status


def records(folder, suite, adapter, kind):
    [log] = [log for log in logs.read(folder / "results") if (log.run.suite, log.run.adapter) == (suite, adapter)]
    return log.of(kind)


@pytest.mark.parametrize("suite", ["retrieval", "retrieval-whole"])
@pytest.mark.parametrize("adapter", ["grep", "bm25"])
def test_a_question_finds_its_file(folder, suite, adapter):
    assert [one.ranks for one in records(folder, suite, adapter, Ranking)] == [[1]]


@pytest.mark.parametrize("adapter", ["cidx", "grep", "bm25"])
def test_each_report_is_asked_at_its_own_commit(folder, adapter):
    assert [one.ranks for one in records(folder, "reports", adapter, Ranking)] == [[1], [1]]


def test_references_are_judged_by_line(folder):
    [ours], [greps] = (records(folder, "references", adapter, Uses) for adapter in ("cidx", "grep"))
    assert (ours.listed_true, ours.confirmed_true, ours.listed_false) == (2, 2, 0)
    assert (greps.listed_true, greps.confirmed_true, greps.listed_false) == (2, 0, 2)
    assert (
        "| unchecked | 0 of 0 | 2 of 2 | 0 of 0 | 0 of 0 | 0 of 0 |" in (folder / "results" / "results.md").read_text()
    )


def test_speed_sees_every_save_and_leaves_the_tree_alone(folder):
    timings = records(folder, "speed", "bm25", Timing)
    assert [one.failed for one in timings if one.operation == "save to answer"] == [False] * 5
    assert records(folder, "speed", "bm25", Footprint)[0].index_bytes > 0
    assert not any("justsaved" in path.read_text() for path in (folder / "trees").rglob("*.py"))


def test_every_wait_is_timed_beside_bare_parsing(folder, shop, tmp_path, monkeypatch):
    monkeypatch.setattr("benchmark.suites.waits._REPEATS", 1)
    monkeypatch.delenv("CIDX_DEPENDENCIES")
    run(folder, shop, "--adapter", "cidx", "--suite", "speed", "--results", tmp_path)
    timings = logs.read(tmp_path)[0].of(Timing)
    assert [one for one in timings if one.failed] == []
    assert {*WAITS, BARE_PARSING} <= {one.operation for one in timings}
    assert "| cold build / bare parsing |" in (tmp_path / "results.md").read_text()


@pytest.mark.parametrize(("adapter", "hit"), [("cidx", True), ("grep", False)])
def test_a_test_that_does_not_name_the_function_is_selected(folder, adapter, hit):
    assert [(one.first_five, one.failed) for one in records(folder, "tests", adapter, Selection)] == [(hit, False)]


@pytest.mark.parametrize(("adapter", "wrong"), [("cidx", 0), ("grep", 2)])
def test_an_application_task_is_judged_by_line(folder, adapter, wrong):
    assert [(one.found, one.wrong) for one in records(folder, "applications", adapter, Lookup)] == [(2, wrong)]


def test_the_soak_finds_no_stale_answer(folder):
    intervals = records(folder, "soak", "cidx", Interval)
    assert sum(one.queries for one in intervals) == 40
    assert [one.detail for one in intervals if one.stale or one.errors] == []


def test_a_stub_drives_real_tools_and_gets_no_score(folder):
    [attempt] = records(folder, "agent", "cidx", Attempt)
    assert (attempt.success, attempt.calls, attempt.stub) == (True, 1, True)
    assert "ring_up" in attempt.detail[2]["content"][0]["content"]
    page = (folder / "results" / "results.md").read_text()
    assert "no scores are shown" in page
    assert "| success" not in page
    assert "| no model was given | bm25, grep |" in page
    assert "not run" not in page


def test_published_logs_give_the_same_tables_and_hold_no_text(folder, tmp_path):
    assert main(["score", str(folder / "results"), "--out", str(tmp_path), "--publish"]) == 0
    assert main(["score", str(tmp_path / "logs.jsonl.gz"), "--out", str(tmp_path / "again")]) == 0
    for name in ("results.md", "chart.svg"):
        assert (tmp_path / "again" / name).read_bytes() == (folder / "results" / name).read_bytes()
    assert "Application tasks" in ElementTree.parse(tmp_path / "chart.svg").getroot().itertext()
    published = gzip.decompress((tmp_path / "logs.jsonl.gz").read_bytes()).decode()
    assert not any(text in published for text in ("cart.py", "prices", folder.name))


def test_resume_keeps_finished_logs(folder, shop):
    log = logs.location(folder / "results", "retrieval", "grep", "shop")
    before = log.stat().st_mtime_ns
    run(folder, shop, "--adapter", "grep", "--suite", "retrieval", "--resume")
    assert log.stat().st_mtime_ns == before


def test_a_missing_model_keeps_the_earlier_log(folder, shop):
    run(folder, shop, "--adapter", "cidx", "--suite", "agent")
    assert records(folder, "agent", "cidx", Attempt)


def test_an_unknown_project_is_refused(folder, shop, capsys):
    run(folder, shop, "--adapter", "grep", "--only", "shpo", status=2)
    assert "no shpo" in capsys.readouterr().err
