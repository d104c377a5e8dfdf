"""Which files are in."""

import os
import sys

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from cidx.errors import UserError
from cidx.index.source.exclusions import SECRET
from cidx.index.source.root import find_root
from cidx.index.source.selection import Selection
from cidx.index.source.working_tree import WorkingTree
from support.project import git

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs links, FIFOs or modes")
KEY = "-----BEGIN RSA " + "PRIVATE KEY-----\nabc\n"


def listed(root):
    return sorted(Selection(str(root)).files())


@pytest.mark.parametrize("with_git", [True, False])
def test_ignore_files_mean_the_same_with_and_without_git(project, with_git):
    p = project()
    p.write(".gitignore", "gen/*\r\n!gen/keep.py\r\n/top.py\r\n*.log\r\nbad\\\r\n")
    p.write("web/.gitignore", "made/\n!wanted.log\n")
    kept = ["api/made/a.py", "build/a.py", "gen/keep.py", "lib/top.py", "web/wanted.log", "模块/a.py"]
    for path in (*kept, "gen/drop.py", "top.py", "web/made/a.js", "web/a.log"):
        p.write(path, "")
    if with_git:
        p.git("init", "-q")
    assert listed(p.root) == sorted([".gitignore", "web/.gitignore", *kept])


PATTERNS = ["*", "*/", "*.py", "a", "a/", "/a", "a/*", "a/**", "**/b", "a/**/k.py", "b/", "/*", "a/b", "k.*", "[ab]"]


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from(["", "!"]), st.sampled_from(PATTERNS)).map("".join), max_size=4))
@example(["*", "!*/", "!*.py"])
def test_any_rules_mean_what_they_mean_to_git(project, rules):
    p = project("#- k.py\n#- a/k.py\n#- a/k.txt\n#- a/b/k.py\n#- b/a\n#- c/a/b/k.txt\n")
    p.write(".gitignore", "\n".join(rules))
    without_git = listed(p.root)
    p.git("init", "-q", "--template=")
    assert without_git == listed(p.root)


def test_without_git_installed_packages_are_out(project):
    p = project()
    for path in ("node_modules/a/i.js", "odd/pyvenv.cfg", "odd/lib/a.py", ".hg/store", "env/a.py", "target/a.rs"):
        p.write(path, "")
    assert listed(p.root) == ["env/a.py", "target/a.rs"]


@pytest.mark.parametrize("with_git", [True, False])
def test_an_inner_clone_is_in_by_its_own_rules(project, with_git):
    p = project("#- lib/.gitignore\njunk.py\n#- lib/junk.py\n#- lib/core.py\n")
    git(p.root / "lib", "init", "-q")
    if with_git:
        p.git("init", "-q")
    assert p.indexed() == ["lib/.gitignore", "lib/core.py"]
    p.write("lib/new/more.py", "")
    assert p.indexed() == listed(p.root) == ["lib/.gitignore", "lib/core.py", "lib/new/more.py"]


def test_a_submodule_is_in_and_a_linked_worktree_is_out(project):
    library, p = project("#- dial.py\n"), project("#- top.py\n")
    library.commit()
    p.commit()
    assert p.indexed() == ["top.py"]
    p.git("worktree", "add", "-q", "agents/one")
    p.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root.as_uri(), "ext")
    assert p.indexed() == listed(p.root) == [".gitmodules", "ext/dial.py", "top.py"]
    assert listed(p.root / "agents/one") == ["top.py"]


def test_a_root_below_the_top_level_obeys_its_rules_unless_they_ignore_it(project):
    p = project("#- .gitignore\n*.log\ndeps/\n#- app/a.py\n#- app/a.log\n#- deps/x/b.py\n")
    p.commit()
    assert listed(p.root / "app") == ["a.py"]
    assert listed(p.root / "deps/x") == ["b.py"]


def test_secrets_are_named_in_stats_but_never_stored(project):
    p = project()
    secrets = {".env": "A=1", "a/.env.local": "A=1", ".netrc": "x", "id_rsa": "x", "tls.pem": KEY, "deploy": KEY}
    harmless = {
        ".env.example": "A=",
        ".env.d.ts": "",
        "cert.pem": "-----BEGIN CERTIFICATE-----",
        "env.py": f"KEY = '''{KEY}'''",
    }
    for path, text in (secrets | harmless).items():
        p.write(path, text)
    p.commit()
    assert p.indexed() == sorted(harmless)
    assert p.tree.read(lambda snapshot, _: snapshot.skipped()) == dict.fromkeys(secrets, SECRET)


def test_cidxignore_leaves_out_and_brings_back(project):
    p = project("#- .env\nA=1\n#- big/a.py\n#- b.py\n")
    p.commit()
    assert p.indexed() == ["b.py", "big/a.py"]
    p.write(".cidxignore", "big/\n!.env\n")
    assert p.indexed() == [".cidxignore", ".env", "b.py"]
    p.write(".cidxignore", "")
    assert p.indexed() == [".cidxignore", "b.py", "big/a.py"]


@posix_only
def test_links_and_fifos_are_never_read(project, tmp_path):
    p = project("#- real/a.py\ninside = 1\n")
    p.commit()
    (p.root / "real").rename(tmp_path / "outside")
    (p.root / "real").symlink_to(tmp_path / "outside")
    (p.root / "link.py").symlink_to(tmp_path / "outside/a.py")
    (p.root / "loop").symlink_to(".")
    os.mkfifo(p.root / "pipe.py")
    assert p.indexed() == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_utf8(project):
    p = project()
    p.write(os.fsdecode(b"caf\xe9/a\nb.py"), "def odd(): pass\n")
    p.commit()
    [result] = p.everything("find_definition", symbol="odd")
    assert p.call("outline_file", path=result["path"])["total"] == 1
    assert "a\\nb.py" in p.text("find_definition", symbol="odd")


def test_a_file_that_vanishes_or_cannot_be_read(project, monkeypatch):
    p = project("#- gone.py\n#- locked.py\n")
    tree = WorkingTree(str(p.root))
    tree.list_files()
    (p.root / "gone.py").unlink()
    assert tree.read("gone.py") is None

    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as locked:
        locked.setattr("cidx.index.source.disk.read", refuse)  # a mode would not stop the superuser
        content = tree.read("locked.py")
    assert (content.problem, content.settled) == ("unreadable: Permission denied", False)


def test_too_many_files_are_refused_until_narrowed(project):
    p = project("#- a.py\n#- many/b.py\n#- many/c.py\n")
    with pytest.raises(UserError, match=r"more than 2 files.*--repo"):
        Selection(str(p.root), most_files=2).files()
    p.write(".cidxignore", "many/\n")
    assert len(Selection(str(p.root), most_files=2).files()) == 2


def test_the_root_is_the_clients_folder_or_the_top_level(project, monkeypatch):
    here, named = project("#- sub/a.py\n"), project()
    here.commit()
    monkeypatch.chdir(here.root / "sub")
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(named.root))
    assert (find_root(None), find_root(None, serving=True)) == (here.root, named.root)


def test_a_home_folder_is_indexed_only_if_it_is_a_repository(project, monkeypatch):
    home = project()
    monkeypatch.chdir(home.root)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home.root))
    with pytest.raises(UserError, match="--repo"):
        find_root(None)
    home.commit()
    assert find_root(None) == home.root
