"""What holds for every ecosystem: the tools, freshness, the cache, and what may be read."""

import os
import sys
from argparse import Namespace

import pytest

from cidx.app.cli import upkeep
from cidx.app.doctor import examine
from cidx.app.stats import gather
from cidx.errors import UserError
from cidx.index.store import location
from support.libraries import assert_leads, uses
from support.project import places

SITE = ".venv/lib/python3.12/site-packages"
LIB = f"{SITE}/lib/core.py"
APP = f"""
    #- .gitignore
    .venv
    #- {SITE}/lib/__init__.py
    from .core import *
    #- {LIB}
    class Pool:
        def drain(self):
            '''Closes idle connections.'''
    def connect() -> Pool: ...
    #- {SITE}/the_lib-1.0.dist-info/RECORD
    lib/core.py,,
    #- app.py
    import lib
    lib.connect().«drain»drain()
"""
with_links = pytest.mark.skipif(sys.platform == "win32", reason="making links needs a privilege")


def test_outline_and_definition_by_name(project):
    p = project(APP)
    outline = p.call("outline_file", path=LIB)["results"]
    assert [(each["symbol"], each["file_role"]) for each in outline[:2]] == [
        ("Pool", "dependency"),
        ("Pool.drain", "dependency"),
    ]
    assert p.defined("lib.Pool.drain") == p.defined("drain") == [f"{LIB}:2"]
    assert "idle connections" in p.text("expand", target="lib.Pool.drain")


@pytest.mark.parametrize(
    ("query", "path", "mode", "line"),
    [
        ("drain", "lib", "symbol", 2),
        ("idle connections.", "the-lib", "literal", 3),
        (r"def con\w+", "lib.core", "regex", 4),
        ("where is an idle connection closed", LIB, "concept", 2),
    ],
)
def test_searching_a_package(project, query, path, mode, line):
    answer = project(APP).call("search_code", query=query, scope="dependencies", path=path)
    assert (answer["mode"], places(answer["results"])[0]) == (mode, f"{LIB}:{line}")


def test_a_search_of_dependencies_needs_an_installed_package(project):
    p = project(APP)
    assert not p.call("search_code", query="class Pool", mode="literal")["results"]
    with pytest.raises(UserError, match="names the package"):
        p.call("search_code", query="Pool", scope="dependencies")
    with pytest.raises(UserError, match="No installed package absent"):
        p.call("search_code", query="Pool", scope="dependencies", path="absent")


def test_the_switch_reads_none(project, monkeypatch):
    monkeypatch.setenv("CIDX_DEPENDENCIES", "off")
    p = project(APP)
    assert_leads(p, drain=None)
    with pytest.raises(UserError, match="not indexed"):
        p.call("outline_file", path=LIB)


def test_the_next_call_sees_an_upgrade(project):
    p = project(APP + "    class Mine:\n        def drain(self): ...\n")
    assert uses(p, "Mine.drain") == {}
    p.write(LIB, "def connect(): ...\n")
    assert uses(p, "Mine.drain") == {"app.py:2": "name-only"}


def test_a_kept_answer_can_show_a_librarys_file_again(project):
    p = project(APP)
    first, second = (p.text("expand", target=f"{LIB}:2", relation="callers") for _ in range(2))
    assert "app.py" in first and first == second


def test_projects_share_the_cache_and_a_damaged_entry_is_made_again(project):
    one, other = project(APP), project(APP)
    other.cache = one.cache
    assert_leads(one, drain="core.py:Pool.drain")
    entries = sorted(one.cache.glob("libraries/*/*/*"))
    for entry in entries:
        entry.write_bytes(b"damaged")
    assert_leads(other, drain="core.py:Pool.drain")
    assert entries and sorted(one.cache.glob("libraries/*/*/*")) == entries
    assert b"damaged" not in [each.read_bytes() for each in entries]


@pytest.mark.parametrize(
    "content", [b"\0\1\2" * 100, b"class Pool(:\n  def", b"x = 1\n" * 800_000], ids=["binary", "cut", "huge"]
)
def test_a_damaged_package_leaves_uses_unknown(project, content):
    p = project(APP + "    class Mine:\n        def drain(self): ...\n")
    p.write(LIB, content)
    assert uses(p, "Mine.drain") == {"app.py:2": "name-only"}


@with_links
@pytest.mark.parametrize("linked", [".venv", SITE, f"{SITE}/lib", f"{SITE}/lib/__init__.py"])
def test_no_link_leads_out_of_the_root(project, home, monkeypatch, linked):
    p = project("#- .gitignore\n.venv\n#- app.py\nfrom lib import «f»f\n")
    home.write(f"private/{SITE}/lib/__init__.py", "def f(): ...")
    (p.root / linked).parent.mkdir(parents=True, exist_ok=True)
    (p.root / linked).symlink_to(home.folder / "private" / linked)
    monkeypatch.setenv("VIRTUAL_ENV", str(p.root / ".venv"))
    assert_leads(p, f=None)
    with pytest.raises(UserError, match="not indexed"):
        p.call("expand", target=f"{SITE}/lib/__init__.py:1")


@with_links
def test_only_source_of_a_known_place_is_valid_as_a_path(project, home):
    p = project(APP + "    #- .env\n    TOKEN = 1\n")
    outside = home.write("private.py", "def f(): ...")
    (p.root / SITE / "secret.py").symlink_to(p.root / ".env")
    os.mkfifo(p.root / SITE / "pipe.py")
    refused = ("secret.py", "pipe.py", "the_lib-1.0.dist-info/RECORD", "../../../../../../home/private.py")
    for path in (*(f"{SITE}/{each}" for each in refused), str(outside)):
        with pytest.raises(UserError, match="not indexed"):
            p.call("outline_file", path=path)


def test_doctor_names_the_environment_or_how_to_get_one(project):
    p = project(APP + "    #- app.rb\n")
    found = [(each.detail, each.remedy) for each in examine(str(p.root)) if each.check == "dependencies"]
    assert found == [(f"python: {SITE}", None), ("ruby: none found", "Run: bundle install")]


def test_stats_count_the_cache_and_clean_removes_it(project, monkeypatch):
    p = project(APP)
    assert gather(p.tree).libraries_bytes == 0
    assert_leads(p, drain="Pool.drain")
    assert gather(p.tree).libraries_bytes > 0
    p.close()
    monkeypatch.setenv("CIDX_CACHE_DIR", str(p.cache))
    monkeypatch.setattr(location, "temporary_cache_folder", lambda: None)
    upkeep.clean(Namespace(repo=str(p.root), all=True, json=True))
    assert not (p.cache / "libraries").exists()


def test_a_package_and_its_files_go_by_short_paths(project):
    p = project(APP)
    assert places(p.call("outline_file", path="lib/core.py")["results"])[0] == f"{LIB}:1"
    assert f"{LIB}:4" in places(p.call("outline_file", path="lib")["results"])
    assert uses(p, "lib/__init__.py").keys() == {"app.py:1", "app.py:2"}


def test_a_hierarchy_runs_from_the_project_into_a_library_and_back(project):
    p = project(APP + "    class Mine(lib.Pool):\n        def drain(self): ...\n")
    related = {
        each: places(p.call("expand", target=each, relation="hierarchy")["results"])
        for each in ("lib.Pool", "lib.Pool.drain", "Mine", "Mine.drain")
    }
    assert related == {
        "lib.Pool": ["app.py:3"],
        "lib.Pool.drain": ["app.py:4"],
        "Mine": [f"{LIB}:1"],
        "Mine.drain": [f"{LIB}:2"],
    }
