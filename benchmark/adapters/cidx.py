"""The cidx of this checkout, through its MCP server."""

from __future__ import annotations

import json
import os
import sys
import time
from pathlib import Path

from benchmark import programs
from benchmark.adapters.base import Answer, Hit, Json, Kind, Question, Tool
from benchmark.adapters.mcp import ServerAdapter
from benchmark.errors import Failed, Unavailable

_CHECKOUT = Path(__file__).resolve().parents[2]
_CIDX = (sys.executable, "-P", "-m", "cidx")
_LARGEST_BUDGET = 20_000
_SECONDS_TO_CATCH_UP = 1800


def _environment() -> dict[str, str]:
    return {**os.environ, "PYTHONPATH": str(_CHECKOUT / "src")}


class Cidx(ServerAdapter):
    name = "cidx"
    answers = frozenset(Kind)

    def __init__(self, work: Path, tree: Path, cache: Path) -> None:
        super().__init__(work, tree, cache)
        self.settings = {"CIDX_CACHE_DIR": str(cache)}

    @classmethod
    def install(cls, work: Path) -> str:
        try:
            return programs.run([*_CIDX, "--version"], env=_environment()).split()[-1]
        except Failed as error:
            raise Unavailable("its dependencies are not installed") from error

    def environment(self) -> dict[str, str]:
        return _environment() | self.settings

    def serve_command(self) -> programs.Command:
        return [*_CIDX, "serve", "--repo", self.tree, "--json"]

    def index(self) -> None:
        if not self.serving:  # a server keeps up by itself
            self.command("index")

    def command(self, *arguments: str) -> str:
        return programs.run([*_CIDX, *arguments, "--repo", self.tree], env=self.environment())

    def ask(self, question: Question) -> Answer:
        tool, arguments = _call(question)
        if question.complete:
            arguments["max_tokens"] = _LARGEST_BUDGET
        pages = [self.fresh_page(tool, arguments)]
        while question.complete and question.kind is not Kind.SEARCH and (cursor := pages[-1]["cursor"]):
            pages.append(self.fresh_page(tool, {**arguments, "cursor": cursor}))
        hits = [_hit(result, question.kind) for page in pages for result in page["results"]]
        return Answer(hits, sum(page["tokens"] for page in pages))

    def page(self, tool: str, arguments: Json) -> Json:
        return dict(json.loads(self.server.call(tool, arguments)))

    def fresh_page(self, tool: str, arguments: Json) -> Json:
        deadline = time.monotonic() + _SECONDS_TO_CATCH_UP
        while not (page := self.page(tool, arguments))["fresh"]:
            if time.monotonic() > deadline:
                raise Failed("the index never caught up")
            time.sleep(0.05)
        return page

    def tools(self) -> list[Tool]:
        return self.connect([*_CIDX, "serve", "--repo", self.tree]).tools()


def _call(question: Question) -> tuple[str, Json]:
    place = f"{question.path}:{question.line}"
    calls: dict[Kind, tuple[str, Json]] = {
        Kind.SEARCH: ("search_code", {"query": question.text, "limit": question.limit}),
        Kind.TEXT: ("search_code", {"query": question.text, "mode": "literal"}),
        Kind.DEFINITION: ("find_definition", {"symbol": question.text}),
        Kind.REFERENCES: ("find_references", {"symbol": question.text, "at": place if question.path else ""}),
        Kind.OUTLINE: ("outline_file", {"path": question.path}),
        Kind.EXPAND: ("expand", {"target": place}),
        Kind.MAP: ("repo_map", {}),
        Kind.TESTS: ("change_impact", {"targets": [place], "relation": "tests"}),
        Kind.HANDLER: ("search_code", {"query": question.text}),
    }
    return calls[question.kind]


def _hit(result: Json, kind: Kind) -> Hit:
    if kind is Kind.REFERENCES:
        return Hit(result["path"], result["line"], result["line"], result["confidence"])
    if kind in (Kind.TESTS, Kind.HANDLER):
        return Hit(result["path"], result["line"], result["line"], test=result.get("test_id") or "")
    return Hit(result["path"], result["start_line"], result["end_line"])
