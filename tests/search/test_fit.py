"""The program that fits the ranking weights, from labelled queries to held-out figures."""

import json
import random

from benchmark.corpus.datasets import Datasets, Report, Target
from benchmark.corpus.fixes import functions_of
from benchmark.corpus.pins import Project
from benchmark.corpus.trees import Trees
from benchmark.fit.figures import figures
from benchmark.fit.model import Model, held_out
from benchmark.fit.samples import Rows, Sample, question_samples, report_samples
from cidx.query.search.concept import weights


def test_the_fit_finds_the_features_that_tell_at_both_levels():
    chance = random.Random(1)
    samples = []
    for number in range(60):
        files, passages = ([{"telling": chance.random(), "noise": chance.random()} for _ in range(n)] for n in (5, 40))
        file = max(range(5), key=lambda place: files[place]["telling"])
        passage = max(range(8 * file, 8 * file + 8), key=lambda place: passages[place]["telling"])
        candidates = list("abcde"), Rows.of(files), Rows.of(passages), list(range(0, 40, 8))
        samples.append(Sample("reports", f"r{number % 12}", True, *candidates, ["abcde"[file]], [[passage]]))
    start = Model(True, {"telling": 0.0, "noise": 1.0}, {"telling": 0.0, "noise": 1.0})
    model = start.fitted(samples)
    assert all(level["telling"] > 5 * abs(level["noise"]) for level in (model.definition, model.file))
    assert figures((each, start.scores(each)) for each in samples)["function Acc@1"] < 0.2
    assert figures(held_out(start, samples))["function Acc@1"] > 0.75


def test_a_patch_names_the_functions_that_it_edits_and_not_those_that_it_adds_beside(tmp_path):
    source = "class A:\n    def a(self):\n        x\n    def b(self):\n        y\n    def c(self):\n        z\n"
    (tmp_path / "a.py").write_text(source)
    patch = (
        "diff --git a/a.py b/a.py\n--- a/a.py\n+++ b/a.py\n@@ -3,5 +3,8 @@\n-        x\n+        w\n"
        "     def b(self):\n         y\n+    def new(self):\n+        n\n     def c(self):\n         z\n+        more\n"
    )
    report = Report("1", "a/shop", "c", "", ("a.py",), patch=patch)
    assert functions_of(report, tmp_path) == [Target("a.py", 2, 3), Target("a.py", 6, 7)]


def test_samples_have_the_labels_and_every_feature_of_a_file(project, tmp_path):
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
            "functions": [{"path": "lib/cart.py", "start_line": 1, "end_line": 1}],
        },
    }
    for name, record in records.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(json.dumps(record))
    given = Datasets(tmp_path, tmp_path), Trees(tmp_path, tmp_path / "clones")
    shop = Project("shop", "python", "a/shop", commit, "lib", (commit,))
    [question], [report, title] = question_samples(*given, shop, whole=False), report_samples(*given, shop)
    assert question.paths == question.wanted == ["cart.py"]
    assert report.paths == report.wanted == ["lib/cart.py"]
    assert report.functions == title.functions == [[0]]
    assert {*question.files.columns, weights.FROM_DEFINITIONS} == weights.FILE.keys()
