"""The program that fits the ranking weights, from labelled queries to held-out figures."""

import json
import random

from benchmark.corpus.datasets import Datasets
from benchmark.corpus.pins import Project
from benchmark.corpus.trees import Trees
from benchmark.fit.model import Sample, Table, figures
from benchmark.fit.samples import question_samples, report_samples
from cidx.query.search.concept.weights import WEIGHTS


def test_the_fit_finds_the_feature_that_tells():
    chance = random.Random(1)
    samples = []
    for number in range(60):
        rows = [{"telling": chance.random(), "noise": chance.random()} for _ in range(5)]
        best = max(range(5), key=lambda place: rows[place]["telling"])
        samples.append(Sample("library", f"r{number % 12}", "", False, list("abcde"), rows, ["abcde"[best]]))
    table = Table(samples, ["telling", "noise"])
    telling, noise, *_ = table.fit(range(60))
    assert telling > 5 * abs(noise)
    assert figures(samples, table.held_out_scores())["NDCG@10 library"] > 0.95


def test_samples_have_every_feature_that_has_a_weight(project, tmp_path):
    p = project("#- lib/cart.py\ndef add_tax(): ...\n")
    p.commit()
    commit = p.git("rev-parse", "HEAD").strip()
    p.git("clone", "-q", "--bare", ".", str(tmp_path / "clones" / "a+shop"))
    records = {
        "retrieval/queries.jsonl": {"repo": "shop", "query": "adding tax", "relevant": ["lib/cart.py"]},
        "issues/issues.jsonl": {
            "id": "1",
            "github": "a/shop",
            "commit": commit,
            "query": "tax",
            "files": ["lib/cart.py"],
        },
    }
    for name, record in records.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(json.dumps(record))
    given = Datasets(tmp_path, tmp_path), Trees(tmp_path, tmp_path / "clones")
    shop = Project("shop", "python", "a/shop", commit, "lib", (commit,))
    [question], [report] = question_samples(*given, shop, whole=False), report_samples(*given, shop)
    assert question.paths == question.wanted == ["cart.py"]
    assert report.paths == report.wanted == ["lib/cart.py"]
    assert question.features[0].keys() == WEIGHTS.keys()
