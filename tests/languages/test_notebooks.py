"""A notebook's code cells give definitions and uses, on the lines of the file."""

import json

import pytest

LIBRARY = "#- soil.py\ndef mean_ph(samples): ...\n"


def notebook(*cells, kernel="python", indent=1, as_lists=True):
    made = [
        {
            "cell_type": "markdown" if text.startswith("# ") else "code",
            "outputs": [{"text": ["mean_ph(output)\n"], "source": "mean_ph()"}],
            "source": text.splitlines(keepends=True) if as_lists else text,
        }
        for text in cells
    ]
    return json.dumps({"cells": made, "metadata": {"kernelspec": {"language": kernel}}}, indent=indent)


def used(p, symbol):
    return [each["text"].strip().strip('",') for each in p.everything("find_references", symbol=symbol)]


def test_cells_share_names_and_magics_are_read(project):
    p = project(LIBRARY)
    cells = (
        "# mean_ph(prose)",
        "%matplotlib inline\n!pip install \\\n  mean_ph\nfrom soil import mean_ph",
        "%%bash\nmean_ph(shell)",
        "%%time\nfiles = !ls mean_ph\nmean_ph(1)",
        "def is_sour(plot):\n    %timeit -n 3 mean_ph(2)\n    return (7\n        % mean_ph(3))",
        "mean_ph?",
    )
    p.write("survey.ipynb", text := notebook(*cells))
    assert used(p, "mean_ph") == [
        "from soil import mean_ph",
        "mean_ph(1)",
        r"    %timeit -n 3 mean_ph(2)\n",
        "        % mean_ph(3))",
        "mean_ph?",
    ]
    (found,) = p.everything("find_definition", symbol="is_sour")
    lines = text.split("\n")
    assert "def is_sour" in lines[found["line"] - 1]
    assert "mean_ph(3)" in lines[found["end_line"] - 1]


@pytest.mark.parametrize("indent", [None, 1])
def test_a_cell_in_one_string(project, indent):
    p = project()
    p.write("survey.ipynb", notebook("def größe(): ...", "x = 1\ngröße()", indent=indent, as_lists=False))
    p.write("soil.py", "def mean(): ...\n")
    p.write("other.ipynb", notebook("from soil import *", "x = 1\nmean()", indent=indent, as_lists=False))
    assert [each["path"] for each in p.everything("find_definition", symbol="größe")] == ["survey.ipynb"]
    assert [(each["path"], each["confidence"]) for each in p.everything("find_references", symbol="mean")] == [
        ("other.ipynb", "import")
    ]


@pytest.mark.parametrize(
    ("kernel", "definition"),
    [
        ("R", "sour <- function(x) x"),
        ("julia", "function sour(x)\nend"),
        ("javascript", "function sour(x) {}"),
        ("typescript", "function sour(x: number) {}"),
        ("ruby", "def sour(x); end"),
        ("kotlin", "fun sour(x: Int) = x"),
        ("scala", "def sour(x: Int) = x"),
    ],
)
def test_other_kernels(project, kernel, definition):
    p = project()
    p.write("survey.ipynb", notebook(definition, "sour(1)", kernel=kernel))
    assert used(p, "sour") == ["sour(1)"]


def test_an_unknown_kernel_is_reported_as_not_parsed(project):
    p = project(LIBRARY)
    p.write("survey.ipynb", notebook("mean_ph(1)", kernel="wolfram"))
    answer = p.call("find_references", symbol="mean_ph")
    assert not answer["results"]
    assert any("survey.ipynb" in note for note in answer["notes"])


def test_a_notebook_that_is_cut_off(project):
    p = project(LIBRARY)
    p.write("survey.ipynb", notebook("from soil import mean_ph\nx = 1").partition("x = 1")[0])
    assert used(p, "mean_ph") == [r"from soil import mean_ph\n"]


def test_a_notebook_uses_the_modules_of_its_kernel(project):
    p = project("#- soil.js\nexport function sour() {}\n")
    p.write("survey.ipynb", notebook('import { sour } from "./soil.js";', "sour(1)", kernel="typescript"))
    assert [each["confidence"] for each in p.everything("find_references", symbol="sour")] == ["import"] * 2


def test_a_missing_member_is_looked_for_in_libraries_beside_a_notebook(project):
    p = project(LIBRARY)
    p.write("study.ipynb", notebook("import soil"))
    assert p.call("find_references", symbol="Plot.area")["results"] == []
