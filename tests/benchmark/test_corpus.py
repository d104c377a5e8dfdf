"""Fetching, against a local repository and a local web server."""

import shutil
from urllib.parse import parse_qs, urlparse

import pytest

from benchmark.corpus import pins
from benchmark.corpus.datasets import Datasets, Target
from benchmark.corpus.pins import Project
from benchmark.corpus.trees import Checkout, Trees
from benchmark.errors import Unavailable


def names(tree):
    return sorted(path.name for path in tree.rglob("*.py"))


def test_a_pinned_commit_is_fetched_once(shop, tmp_path):
    shutil.copytree(shop.folder, tmp_path / "host" / "acme" / "shop")
    project = Project("shop", "python", "acme/shop", shop.first)
    assert names(Trees(tmp_path, host=(tmp_path / "host").as_uri()).export(project)) == [
        "cart.py",
        "duty.py",
        "stock.py",
        "test_duty.py",
        "till.py",
    ]
    without_host = Trees(tmp_path, host=(tmp_path / "gone").as_uri())
    assert (without_host.export(project, "shop") / "cart.py").is_file()
    with pytest.raises(Unavailable, match="could not be fetched"):
        without_host.export(Project("shop", "python", "acme/shop", shop.second))


def test_a_missing_clone_is_not_fetched(shop, tmp_path):
    trees = Trees(tmp_path, shop.clones, host=tmp_path.as_uri())
    with pytest.raises(Unavailable, match=r"no acme\+other"):
        trees.export(Project("other", "python", "acme/other", shop.first))


def test_a_checkout_touches_only_what_changed(shop, tmp_path):
    checkout = Checkout(Trees(tmp_path, shop.clones), Project("shop", "python", "acme/shop"), tmp_path / "tree")
    checkout.move_to(shop.first)
    before = (checkout.folder / "shop/cart.py").stat().st_mtime_ns
    checkout.move_to(shop.second)
    assert names(checkout.folder) == ["cart.py", "duty.py", "refund.py", "test_duty.py", "till.py"]
    assert (checkout.folder / "shop/cart.py").stat().st_mtime_ns == before


def test_queries_are_downloaded_once(web, tmp_path):
    asked = []
    query = {"query": "tax", "relevant": ["a.py"], "secondary": [{"path": "b.py", "start_line": 1, "end_line": 2}]}

    def respond(request):
        asked.append(request.path)
        return (200, [query]) if request.path == "/shop.json" else (404, {})

    datasets = Datasets(tmp_path, semble=web(respond))
    for _ in range(2):
        assert datasets.queries(Project("shop", "python"))[0].targets == [Target("a.py"), Target("b.py", 1, 2)]
    assert asked == ["/shop.json"]
    with pytest.raises(Unavailable):
        datasets.queries(Project("other", "python"))


def test_only_pinned_reports_are_kept_and_each_once(web, tmp_path):
    patch = "diff --git a/shop/cart.py b/shop/cart.py\n--- a/shop/cart.py\n"
    common = {"repo": "acme/shop", "problem_statement": "wrong total", "patch": patch}
    rows = [{"row": {**common, "instance_id": f"shop-{n}", "base_commit": f"c{n}"}} for n in range(150)]

    def respond(request):
        offset = int(parse_qs(urlparse(request.path).query)["offset"][0])
        return 200, {"rows": rows[offset : offset + 100], "num_rows_total": len(rows)}

    reports = Datasets(tmp_path, swe_bench=web(respond)).reports(Project("shop", "python", history=("c140", "c3")))
    assert [(one.id, one.files) for one in reports] == [("shop-140", ("shop/cart.py",)), ("shop-3", ("shop/cart.py",))]


def test_every_project_is_pinned_to_whole_commits():
    listed = pins.load(pins.PINS)
    for project in (*listed.retrieval, *listed.reports, *listed.references, *listed.speed):
        assert project.numbers or {len(commit) for commit in project.history or [project.commit]} == {40}
