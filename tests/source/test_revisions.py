import shutil

import pytest

from cidx.app.tools.arguments import parse_call
from cidx.app.workspace import Workspace
from cidx.errors import UserError
from cidx.index.extract.process import Worker
from cidx.index.source.history import History
from cidx.index.store import location
from support.processes import SHOP
from support.project import Project, places


@pytest.fixture
def shop(project):
    p = project(SHOP + "    #- .env\n    KEY=tangerine\n")
    p.commit()
    p.write("shop/till.py", "\ndef settle(): pass\n")
    p.commit()
    p.write("shop/till.py", "def uncommitted(): pass\n")
    with Workspace(str(p.root), cache=p.cache) as p.workspace:
        yield p


@pytest.fixture
def parsed(monkeypatch):
    paths, extract = [], Worker.extract
    monkeypatch.setattr(Worker, "extract", lambda self, jobs: paths.extend(j.path for j in jobs) or extract(self, jobs))
    return paths


def ask(workspace, ref, tool="find_definition", **arguments):
    return workspace.tree(ref).answer(parse_call(tool, arguments)).data()


def test_each_revision_has_its_own_answers(shop):
    for ref, present in (("HEAD~1", "ring_up"), ("main", "settle"), ("", "uncommitted")):
        names = [
            name for name in ("ring_up", "settle", "uncommitted") if ask(shop.workspace, ref, symbol=name)["total"]
        ]
        assert names == [present]
    assert ask(shop.workspace, "main", symbol="Cart")["revision"] == shop.git("rev-parse", "main").strip()
    shop.commit()
    assert ask(shop.workspace, "main", symbol="uncommitted")["total"] == 1


def test_a_revision_parses_only_what_differs(shop, parsed):
    shop.indexed()
    parsed.clear()
    assert ask(shop.workspace, "HEAD~1", symbol="Cart")["total"] == 1
    assert parsed == ["shop/till.py"]


def test_a_new_worktree_parses_only_what_differs(shop, parsed):
    shop.indexed()
    shop.git("worktree", "add", "-q", "../second", "HEAD~1")
    parsed.clear()
    second = Project(shop.root.with_name("second"), shop.cache)
    assert second.defined("ring_up") == ["shop/till.py:4"]
    second.close()
    assert parsed == ["shop/till.py"]


def test_secrets_and_the_working_trees_cidxignore_apply(shop):
    assert not ask(shop.workspace, "HEAD", "search_code", query="tangerine", mode="literal")["total"]
    shop.write(".cidxignore", "cart.py\n")
    assert not ask(shop.workspace, "HEAD", symbol="Cart")["total"]


def test_a_root_below_the_top_level(shop):
    with Workspace(str(shop.root / "shop"), cache=shop.cache) as inner:
        assert places(ask(inner, "HEAD~1", symbol="ring_up")["results"]) == ["till.py:4"]


@pytest.mark.parametrize("ref", ["no-such-branch", "--all", "HEAD:shop", "HEAD~1..HEAD", "a\0b"])
def test_a_bad_revision_is_named_and_leaves_nothing(shop, ref):
    with pytest.raises(UserError, match=r"(?i)revision") as refusal:
        ask(shop.workspace, ref, symbol="Cart")
    assert ref in str(refusal.value)
    assert not list(shop.cache.rglob("*.db"))


def test_an_archive_has_no_revisions_even_inside_a_repository(shop, tmp_path):
    archive = shutil.make_archive(tmp_path / "release", "zip", shop.root / "shop")
    with Workspace(archive, cache=shop.root / "cache") as workspace, pytest.raises(UserError, match="is an archive"):
        workspace.tree("HEAD")


def test_only_so_many_revision_indexes_are_kept(shop, monkeypatch):
    monkeypatch.setattr(location, "KEPT_REVISIONS", 2)
    for _ in range(4):
        shop.commit()
        with Workspace(str(shop.root), cache=shop.cache) as workspace:
            assert ask(workspace, "HEAD", symbol="Cart")["total"] == 1
    assert len(location.revision_folders(location.index_folder(shop.cache, str(shop.root)))) == 2


def test_history_follows_head(shop):
    history = History(str(shop.root))
    assert history.recent_commits()[0] == {"shop/till.py"}
    shop.write("new.py", "")
    shop.commit()
    assert history.recent_commits()[:2] == [{"shop/till.py", "new.py"}, {"shop/till.py"}]
