"""Git's partial states: what cannot be had is noted, and no tree shows another's files."""

import shutil
import sys
import threading

import pytest

from cidx.app.tools.arguments import parse_call
from cidx.app.tree import Tree
from cidx.app.workspace import Workspace
from cidx.errors import UserError
from cidx.index.extract.process import Worker
from cidx.index.source.selection import Selection
from cidx.index.source.working_tree import WorkingTree
from support.processes import SHOP, cli_json
from support.project import Project, places

EVERY_TOOL = {
    "search_code": {"query": "tax"},
    "find_definition": {"symbol": "Cart"},
    "find_references": {"symbol": "Cart"},
    "outline_file": {"path": "shop/cart.py"},
    "repo_map": {},
    "expand": {"target": "Cart"},
}


def ask(tree, symbol):
    return tree.answer(parse_call("find_definition", {"symbol": symbol})).data()


@pytest.fixture
def partial(project):
    origin = project(SHOP)
    for name in ("charge", "refund"):
        origin.write("pay.py", f"def {name}(): pass\n")
        origin.write("tax.py", f"def {name}_tax(): pass\n")
        origin.commit()
    origin.git("config", "uploadpack.allowFilter", "true")
    origin.git("clone", "-q", "--filter=blob:none", origin.root.as_uri(), "../partial")
    return Project(origin.root.with_name("partial"), origin.cache)


def test_a_partial_clone_says_what_it_lacks_until_it_arrives(partial):
    with Workspace(str(partial.root), cache=partial.cache) as workspace:
        tree = workspace.tree("HEAD~1")
        lacking = ask(tree, "charge")
        assert lacking["results"] == []
        assert "lacks the revision's pay.py and 1 more," in lacking["notes"][0]
        partial.git("show", "HEAD~1:pay.py")
        half = ask(tree, "charge")
        assert places(half["results"]) == ["pay.py:1"]
        assert "lacks the revision's tax.py," in half["notes"][0]
        partial.git(*half["notes"][0].split("`")[1].split()[1:])
        whole = ask(tree, "charge_tax")
        assert (places(whole["results"]), whole["notes"]) == (["tax.py:1"], [])


def test_a_lost_object_is_noted_by_every_command_until_it_is_back(project):
    p = project(SHOP)
    p.commit()
    name = p.git("rev-parse", "HEAD:shop/till.py").strip()
    stored = p.root / ".git/objects" / name[:2] / name[2:]
    aside = stored.rename(p.root.with_name("aside"))
    for _ in range(2):
        assert "lacks the revision's shop/till.py" in cli_json(p, "def", "ring_up", "--ref", "HEAD")["notes"][0]
    aside.rename(stored)
    assert places(cli_json(p, "def", "ring_up", "--ref", "HEAD")["results"]) == ["shop/till.py:4"]


@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_a_sparse_checkout_is_noted_by_every_tool_while_it_lasts(project, index):
    p = project(SHOP + "    #- far/a.py\n    def elsewhere(): pass\n    #- far/deep/b.py\n")
    p.commit()
    assert p.call("find_definition", symbol="elsewhere")["notes"] == []
    p.git("sparse-checkout", "set", "--cone", index, "shop")
    for tool, arguments in EVERY_TOOL.items():
        assert "sparse checkout: 2 tracked files are not on disk" in p.text(tool, **arguments)
    with pytest.raises(UserError, match="sparse checkout"):
        p.call("outline_file", path="far/a.py")
    p.git("sparse-checkout", "disable")
    answer = p.call("find_definition", symbol="elsewhere")
    assert (places(answer["results"]), answer["notes"]) == (["far/a.py:1"], [])


def test_only_files_on_disk_count_towards_the_limit(project):
    p = project("#- kept.py\n#- hidden.py\n#- sparse.py\n#- deleted.py\n")
    p.commit()
    p.git("update-index", "--skip-worktree", "hidden.py", "sparse.py")
    for name in ("sparse.py", "deleted.py"):
        (p.root / name).unlink()
    selection = Selection(str(p.root), most_files=2)
    assert (sorted(selection.files()), selection.not_checked_out()) == (["hidden.py", "kept.py"], 1)


@pytest.mark.parametrize("kind", ["revision", "worktree"])
def test_an_unfinished_index_holds_nothing_of_the_tree_that_seeded_it(project, monkeypatch, kind):
    p = project(SHOP)
    p.commit()
    p.git("worktree", "add", "-q", "--detach", "../second")
    p.write("shop/till.py", "def edited(): pass\n")
    p.write("shop/new.py", "def added(): pass\n")
    assert p.defined("edited")
    parsing, extract = threading.Event(), Worker.extract
    monkeypatch.setattr(Worker, "extract", lambda self, jobs: parsing.wait(60) and extract(self, jobs))
    if kind == "revision":
        tree = Tree.of_commit(str(p.root), p.git("rev-parse", "HEAD").strip(), p.cache, patience=0)
    else:
        tree = Tree.of_folder(WorkingTree(str(p.root.with_name("second"))), p.cache, patience=0)
    try:
        found = tree.read(lambda snapshot, origin: (origin.fresh, snapshot.layout.paths))
        assert found == (False, ["shop/__init__.py", "shop/cart.py"])
    finally:
        parsing.set()
        tree.close()


@pytest.fixture(params=["", "poll"], ids=["native", "poll"])
def watcher(request, monkeypatch):
    monkeypatch.setenv("CIDX_WATCHER", request.param)


@pytest.mark.usefixtures("watcher")
def test_a_tracked_file_in_an_ignored_folder_that_is_made_again(project):
    p = project("#- .gitignore\ndist/\n#- dist/lib/index.js\nexport function before() {}\n")
    p.commit()
    p.git("add", "-f", "dist")
    assert p.defined("before") == ["dist/lib/index.js:1"]
    shutil.rmtree(p.root / "dist")
    for folder in ("dist", "dist/lib"):
        (p.root / folder).mkdir()
        assert p.indexed() == [".gitignore"]
    p.write("dist/lib/untracked.js", "")
    p.write("dist/lib/index.js", "export function rebuilt() {}\n")
    assert p.indexed() == [".gitignore", "dist/lib/index.js"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
@pytest.mark.usefixtures("watcher")
def test_a_folder_replaced_by_a_link_leaves_the_index(project):
    p = project("#- a.py\n#- lib/deep/b.py\ndef moved(): pass\n")
    p.commit()
    assert p.defined("moved") == ["lib/deep/b.py:1"]
    outside = (p.root / "lib").rename(p.root.with_name("outside"))
    (p.root / "lib").symlink_to(outside)
    assert p.indexed() == list(Selection(str(p.root)).files()) == ["a.py"]
    (p.root / "lib").unlink()
    outside.rename(p.root / "lib")
    assert p.defined("moved") == ["lib/deep/b.py:1"]
