"""A command beside a running server."""

import os
import signal
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from cidx.app.cli.handoff import hand_off
from support.processes import COMMAND, SHOP, cli, environment, eventually, started


@pytest.fixture
def beside(project, monkeypatch):
    p = project(SHOP)
    p.commit()
    p.cache = Path(tempfile.mkdtemp(dir="/tmp")) if sys.platform == "darwin" else p.cache / ("deep" * 20)
    monkeypatch.setenv("CIDX_CACHE_DIR", str(p.cache))
    monkeypatch.chdir(p.root / "shop")
    with started([*COMMAND, "serve"], env=environment(p), stdin=subprocess.PIPE) as server:
        eventually(lambda: hand_off(["def", "Cart"]))
        yield p, server


def test_the_server_gives_the_commands_own_answer(beside, monkeypatch):
    p, server = beside
    p.write("new.py", "def just_saved(): ...\n")
    commands = [["def", "just_saved"], ["def", "absent"], ["query", "Cart.total", "--references"], ["map", "--all"]]
    handed = [hand_off(each) for each in commands]
    assert handed[0] == hand_off(["def", "just_saved", "--repo", ".."]) and "new.py:1" in handed[0][1]
    for declined in (["def", ""], ["def", "--help"], ["def", "x", "--wrong"], ["def", "Cart", "-v"], ["clean"]):
        assert hand_off(declined) is None
    assert hand_off(["def", "Cart", "--repo", "..", "--repo", "."]) is None
    with monkeypatch.context() as other:
        other.setenv("CIDX_DEPENDENCIES", "elsewhere")
        assert hand_off(["def", "Cart"]) is None
    server.stdin.close()
    server.wait()
    assert list((p.cache / "servers").iterdir()) == []
    assert handed == [(done.returncode, done.stdout.rstrip("\n")) for done in (cli(p, *each) for each in commands)]


@pytest.mark.skipif(os.name == "nt", reason="uses modes and signals")
def test_only_the_owner_gets_in_and_a_stopped_or_killed_server_is_passed_over(beside):
    p, server = beside
    (entry,) = (p.cache / "servers").iterdir()
    assert [stat.S_IMODE(each.stat().st_mode) for each in (entry.parent, entry)] == [0o700, 0o600]
    server.send_signal(signal.SIGSTOP)
    assert "cart.py:1" in cli(p, "def", "Cart").stdout
    server.kill()
    server.wait()
    assert hand_off(["def", "Cart"]) is None and not entry.exists()
