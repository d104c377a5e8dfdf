"""The wire: the greeting before the SDK has loaded, protocol errors, progress, and the client's roots."""

import asyncio
import json
import subprocess

import pytest
from mcp import MCPError, types

from cidx.app.server import greeting
from cidx.app.workspace import Workspace
from support.processes import COMMAND, SHOP, cli, cli_json, client, environment, fill, started

WHO = {"clientInfo": {"name": "test", "version": "1"}}
ENVELOPE = {"protocolVersion": greeting.WITHOUT_HANDSHAKE, "clientCapabilities": {}, **WHO}
META = {"_meta": {f"io.modelcontextprotocol/{name}": value for name, value in ENVELOPE.items()}}
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}


def ask(server, number, method, params):
    print(
        json.dumps({"jsonrpc": "2.0", "id": number, "method": method, "params": params}), file=server.stdin, flush=True
    )
    reply = json.loads(server.stdout.readline())
    assert reply["id"] == number, "a request was answered twice"
    return reply


def served(project):
    return started([*COMMAND, "serve", "--repo", str(project.root)], env=environment(project), **PIPES)


def test_the_greeting_equals_the_sdks_own_replies(project):
    p = project(SHOP)
    hellos = [("initialize", {"protocolVersion": each, "capabilities": {}, **WHO}) for each in greeting.WITH_HANDSHAKE]
    for requests in ([*hellos, ("tools/list", {})], [("server/discover", META), ("tools/list", META)]):
        greet = greeting.Greeting(greeting.instructions(Workspace(str(p.root))))
        with served(p) as server:
            ask(server, "early", *requests[0])
            call = {"name": "find_definition", "arguments": {"symbol": "Cart"}} | requests[-1][1]
            assert not ask(server, "call", "tools/call", call)["result"]["isError"]  # so the SDK has taken over
            for number, (method, params) in enumerate(requests):
                assert ask(server, number, method, params)["result"] == greet({"method": method, "params": params})


def test_malformed_json_and_an_unknown_tool_are_protocol_errors(project):
    with served(project(SHOP)) as server:
        print('{"jsonrpc": ', file=server.stdin, flush=True)
        assert json.loads(server.stdout.readline())["error"]["code"] == -32700
        error = ask(server, 1, "tools/call", {"name": "grep", **META})["error"]
        assert error["code"] == -32602 and "search_code" in error["message"]


def test_a_call_that_waits_for_the_build_reports_progress(project):
    p, reports = project(SHOP), []

    async def note(done, total, message):
        reports.append((done, total))

    async def session():
        async with client(p) as server:
            with pytest.raises(MCPError):
                await server.call_tool("absent", {})
            fill(p, 1000)
            await server.call_tool("find_definition", {"symbol": "Cart"}, progress_callback=note)

    asyncio.run(session())
    assert reports and reports == sorted(reports) and all(done <= total for done, total in reports)


@pytest.fixture
def with_worktree(project):
    p = project(SHOP)
    p.commit()
    there = p.root / ".claude/worktrees/topic"
    p.git("worktree", "add", "-q", str(there))
    (there / "new.py").write_text("def only_there(): ...\n")
    assert cli(p, "index").returncode == 0
    return p, there


@pytest.mark.filterwarnings("ignore:.*roots")
@pytest.mark.parametrize("options", [{}, {"mode": "legacy"}], ids=["current", "legacy"])
def test_the_server_follows_the_client_between_worktrees_and_nowhere_else(with_worktree, tmp_path, options):
    p, there = with_worktree
    at = []

    async def roots(_):
        return types.ListRootsResult(roots=[types.Root(uri=at[-1].as_uri())])

    async def session():
        async with client(p, "--json", list_roots_callback=roots, **options) as server:
            for folder in (p.root, there, p.root, tmp_path):
                at.append(folder)
                answer = {"fresh": False}
                while not answer["fresh"]:
                    reply = await server.call_tool("find_definition", {"symbol": "only_there"})
                    answer = json.loads(reply.content[0].text)
                yield answer["root"], answer["total"]

    async def collect():
        return [each async for each in session()]

    here = (p.root.as_posix(), 0)
    assert asyncio.run(collect()) == [here, (there.as_posix(), 1), here, here]


def test_an_absolute_path_is_answered_from_its_worktree(with_worktree, tmp_path):
    p, there = with_worktree
    answer = cli_json(p, "outline", str(there / "new.py"))
    assert answer["root"] == there.as_posix() and [each["name"] for each in answer["results"]] == ["only_there"]
    stranger = tmp_path / "stranger"
    stranger.mkdir()
    (stranger / "new.py").write_text("def tangerine(): ...\n")
    (p.root / ".git/worktrees/topic/gitdir").write_text(str(stranger / ".git"))
    assert "not indexed" in cli_json(p, "outline", str(stranger / "new.py"))["error"]
