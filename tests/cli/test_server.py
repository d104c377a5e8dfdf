"""The server, through the SDK's client over stdio."""

import asyncio
import glob
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.processes import COMMAND, SHOP, cli, client, environment, eventually, fill, started

CALLS = {
    "search_code": ({"query": "sum prices with tax"}, "Cart.total"),
    "find_definition": ({"symbol": "Cart.total"}, "shop/cart.py:4"),
    "find_references": ({"symbol": "Cart.total"}, "shop/till.py"),
    "outline_file": ({"path": "cart.py"}, "is_empty"),
    "repo_map": ({}, "Cart"),
    "expand": ({"target": "cart.py:6"}, "return 404"),
    "change_impact": ({"targets": ["Cart.total"]}, "shop/till.py"),
}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture
def shop(project):
    p = project(SHOP)
    p.commit()
    assert cli(p, "index").returncode == 0
    return p


@pytest.mark.parametrize("options", [{}, {"mode": "legacy"}], ids=["current", "legacy"])
def test_the_tools_answer_once_in_text(shop, options):
    async def session():
        async with client(shop, **options) as server:
            tools = (await server.list_tools()).tools
            replies = await asyncio.gather(*(server.call_tool(name, given) for name, (given, _) in CALLS.items()))
            return server.instructions, tools, replies, await server.call_tool("expand", {"targett": "x"})

    instructions, tools, replies, refusal = asyncio.run(session())
    assert str(shop.root) in instructions
    assert [tool.name for tool in tools if tool.annotations.read_only_hint] == list(CALLS)
    listed = [tool.model_dump(by_alias=True, exclude_none=True) for tool in tools]
    assert len(json.dumps(listed, separators=(",", ":"))) <= 7200
    for reply, (_, words) in zip(replies, CALLS.values(), strict=True):
        assert [words in part.text for part in reply.content] == [True]
        assert not reply.is_error
        assert reply.structured_content is None
    assert refusal.is_error
    assert "targett" in refusal.content[0].text


def test_nothing_in_the_repository_is_run_or_written(shop, tmp_path, monkeypatch):
    ran = tmp_path / "ran"
    for module in ("json", "msgspec", "signal", "cidx"):
        shop.write(f"{module}.py", f"open({str(ran)!r}, 'w')\n")
    shop.write(".gitattributes", "* filter=mark\n")
    shop.commit()
    for setting in ("core.fsmonitor", "filter.mark.clean", "filter.mark.smudge"):
        shop.git("config", setting, f"touch '{ran.as_posix()}'; false")
    (shop.root / "shop/till.py").touch()
    before = {path: path.stat().st_mtime_ns for path in shop.root.rglob("*")}
    monkeypatch.chdir(shop.root)

    async def session():
        async with client(shop, "--json") as server:
            for ref in (None, "HEAD"):
                arguments = {"query": "ring up", "git_ref": ref}
                while not (answer := json.loads((await server.call_tool("search_code", arguments)).content[0].text))[
                    "fresh"
                ]:
                    pass
                assert answer["results"][0]["symbol"] == "ring_up"

    asyncio.run(session())
    assert not ran.exists()
    assert {path: path.stat().st_mtime_ns for path in shop.root.rglob("*")} == before


def descendants(pid):
    tasks = glob.glob(f"/proc/{pid}/task/*/children")  # unlike Path.glob, it lets a process end meanwhile
    children = [int(each) for task in tasks for each in read(task).split()]
    return [*children, *(each for child in children for each in descendants(child))]


def read(path):
    try:
        return Path(path).read_text()
    except OSError:
        return ""


@linux_only
@pytest.mark.parametrize("ending", ["end of input", "SIGTERM", "parent killed"])
def test_the_server_and_its_workers_end_in_mid_build(project, ending):
    p = project(SHOP)
    fill(p, 300)
    command = [*COMMAND, "serve", "--repo", str(p.root)]
    if ending == "parent killed":
        command = [sys.executable, "-c", "import subprocess, sys; subprocess.run(sys.argv[1:])", *command]
    with started(command, env=environment(p), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        eventually(
            lambda: any("cidx.index.extract.worker" in read(f"/proc/{pid}/cmdline") for pid in descendants(process.pid))
        )
        family = [process.pid, *descendants(process.pid)]
        {"end of input": process.stdin.close, "SIGTERM": process.terminate, "parent killed": process.kill}[ending]()
        eventually(lambda: not any(read(f"/proc/{pid}/cmdline") for pid in family))
        assert process.stdout.read() == b""


@linux_only
def test_ignored_folders_are_not_watched(project):
    def watches():
        return sum(read(f"/proc/self/fdinfo/{fd}").count("inotify wd") for fd in os.listdir("/proc/self/fdinfo"))

    p = project(SHOP + "    #- .gitignore\n    deps/\n    #- deps/a/b/c.js\n")
    p.commit()
    before = watches()
    p.indexed()
    assert watches() - before == 3  # the root, shop and .git
