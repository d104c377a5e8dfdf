import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from cidx import __version__
from cidx.app.cli.main import run
from support.processes import COMMAND, SHOP, environment
from support.project import places


@pytest.fixture
def shop(project, monkeypatch, capsys):
    p = project(SHOP)
    monkeypatch.setenv("CIDX_CACHE_DIR", str(p.cache))

    def command(*arguments):
        status = run([*arguments, "--repo", str(p.root)])
        return status, *capsys.readouterr()

    p.run = command
    p.json = lambda *arguments: json.loads(command(*arguments, "--json")[1])
    return p


def test_each_command_gives_its_tools_answer(shop):
    spellings = [
        (["search", "total", "Cart", "--word"], "search_code", {"queries": ["total", "Cart"], "mode": "word"}),
        (["def", "Cart.total"], "find_definition", {"symbol": "Cart.total"}),
        (["query", "Cart.total"], "find_definition", {"symbol": "Cart.total"}),
        (["query", "ring"], "search_code", {"query": "ring", "mode": "symbol"}),
        (["refs", "--at", "cart.py:4", "--kind", "call"], "find_references", {"at": "cart.py:4", "kind": "call"}),
        (["query", "Cart", "--references"], "find_references", {"symbol": "Cart"}),
        (["outline", "cart.py"], "outline_file", {"path": "cart.py"}),
        (["query", "cart.py", "--outline"], "outline_file", {"path": "cart.py"}),
        (["map", "--path", "shop"], "repo_map", {"path": "shop"}),
        (["query", "--repo-map"], "repo_map", {}),
        (["expand", "cart.py:6", "--max-tokens", "200"], "expand", {"target": "cart.py:6", "max_tokens": 200}),
    ]
    for arguments, tool, same in spellings:
        expected = json.loads(json.dumps(shop.call(tool, **same)["results"]))
        assert shop.json(*arguments)["results"] == expected != [], arguments


def test_exit_statuses_and_errors(shop):
    assert [shop.run("def", name)[0] for name in ("Cart", "Absent", "")] == [0, 1, 2]
    status, printed, errors = shop.run("outline", "nowhere.py", "--json")
    assert status == 2
    assert errors == f"cidx: {json.loads(printed)['error']}\n"
    assert "nowhere.py is not indexed" in errors


def test_a_missing_root_is_named(capsys):
    assert run(["def", "Cart", "--repo", "no/such/folder"]) == 2
    assert "no/such/folder does not exist" in capsys.readouterr().err


def test_all_gives_every_page_and_skip_leaves_folders_out(shop):
    shop.write("a/gen/many.py", "# total\n" * 2000)
    assert len(shop.json("search", "total", "--word", "--all")["results"]) == 2003
    assert shop.json("search", "total", "--word", "--skip", "docs,gen")["total"] == 3
    assert places(shop.json("refs", "Cart.total", "--skip", "shop")["results"]) == []


def test_verbose_and_benchmark_show_how_a_search_went(shop):
    assert "1 of 3 files were candidates" in shop.run("search", "return 404", "--literal", "-v")[2]
    timings = shop.json("search", "return 404", "--literal", "--benchmark")["timings"]
    assert [timing["method"] for timing in timings[:3]] == [
        "literal, whole call",
        "literal, indexed",
        "literal, full scan",
    ]
    assert {timing["lines"] for timing in timings} == {1}


def test_stats_names_what_is_left_out_and_clean_removes_the_index(shop):
    shop.write("logo.png", b"\x89PNG\0\0\0\0")
    shop.write("lib.min.js", "function f(){};" * 9000)
    stats = shop.json("status")
    assert stats["languages"]["python"] == {"files": 3, "symbols": 4}
    assert stats["skipped"] == [{"path": "logo.png", "reason": "binary"}]
    assert stats["not_parsed"] == [{"path": "lib.min.js", "reason": "minified"}]
    assert Path(stats["index_path"]).exists()
    assert shop.run("clean")[0] == 0
    assert not Path(stats["index_path"]).exists()


def test_version():
    assert subprocess.check_output([*COMMAND, "--version"], text=True) == f"cidx {__version__}\n"


def test_a_query_imports_nothing_heavy(shop):
    shop.run("index")
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "def", "Cart", "--repo", str(shop.root)]
    log = subprocess.run(command, env=environment(shop), capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "apsw" in imported
    assert not imported & {"mcp", "numpy", "rich", "tree_sitter", "rapidfuzz", "watchdog"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_colour_is_for_terminals_only(shop):
    assert "\x1b" not in shop.run("def", "Cart")[1]
    reader, terminal = os.openpty()
    variables = environment(shop, TERM="xterm", NO_COLOR="")
    subprocess.run([*COMMAND, "def", "Cart", "--repo", str(shop.root)], env=variables, stdout=terminal, check=True)
    assert b"\x1b[35mshop/cart.py:1" in os.read(reader, 4096)
    os.close(reader)
    os.close(terminal)
