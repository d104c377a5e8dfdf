import re
import shlex
import shutil
from pathlib import Path

from scripts import reference
from support.processes import cli

TOP = Path(__file__).resolve().parents[2]


def test_the_reference_page_is_current():
    assert reference.PAGE.read_text(encoding="utf-8") == reference.page(), "run `python -m scripts.reference`"


def test_the_readmes_first_command_answers_from_this_repository(project):
    command = re.search(r"(?m)^python3 run\.py (.*)", (TOP / "README.md").read_text(encoding="utf-8"))[1]
    p = project()
    for folder in ("src/cidx/index/sync", "src/cidx/app"):
        shutil.copytree(
            TOP / folder, p.root / folder, ignore=lambda _, names: {*names} - {"synchroniser.py", "tree.py"}
        )
    done = cli(p, *shlex.split(command, comments=True))
    assert done.returncode == 0
    assert "src/cidx/app/tree.py" in done.stdout


def test_links_and_named_tests_exist():
    tests = "".join(path.read_text(encoding="utf-8") for path in TOP.glob("tests/**/test_*.py"))
    for page in (*TOP.glob("*.md"), *TOP.glob("docs/*.md"), *TOP.glob("benchmark/*.md")):
        text = page.read_text(encoding="utf-8")
        for target in re.findall(r"\]\((?!https?:)([\w./-]+)(?:#[\w-]*)?\)", text):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
        for name in re.findall(r"`(test_(?:[a-z0-9]+_){3,}[a-z0-9]+)`", text):
            assert f"def {name}(" in tests, f"{page.name} names {name}"
