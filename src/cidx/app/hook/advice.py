"""The words that a hook adds to an agent's context, made from the answers of ordinary commands."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import Any

from cidx.app.hook.events import Event

Answer = dict[str, Any]
Ask = Callable[[list[str]], Answer | None]
"""Runs a command and gives its JSON. None if the index is cold or behind."""

_MOST_CHARACTERS = 1200  # 300 tokens
_LONGEST_LINE = 170
_WHICH_TOOL = """\
cidx has this repository indexed. Prefer its MCP tools (or `cidx search|def|refs|outline|expand|map|impact`) to grep:
- Where is a behaviour, error, stack trace or URL handled: search_code
- Where is a name defined: find_definition
- Every use of a name, in templates and strings too: find_references; no grep is needed after it
- Read part of a file: outline_file, then expand
- After editing, what broke and which tests to run: change_impact
- New to the repository: repo_map"""


def advise(event: Event, ask: Ask, is_indexed: Callable[[], bool]) -> str:
    if event.kind == "start":
        return _WHICH_TOOL if is_indexed() else ""
    if event.kind == "grep":
        answer = ask(["refs", event.subjects[0]])
        return _definitions(event.subjects[0], answer) if answer else ""
    answer = ask(["impact", "--relation=broken", "--max-tokens=20000"])
    return _broken(answer, event.subjects) if answer else ""


def _definitions(name: str, answer: Answer) -> str:
    if target := answer.get("target"):
        lines = answer["lines"]
        head = f"cidx: {name} is the {target['kind']} {target['symbol']} at {target['at']}."
        count = (
            f"Of {'at least ' * answer['at_least']}{sum(lines.values())} lines that hold the name, "
            f"{lines['references']} use it; {lines['other_symbols']} are other symbols and {lines['text']} only text."
        )
        return _fitted(head, [count], "find_references lists the uses.")
    rows = [_candidate(each) for each in answer.get("candidates") or ()]
    return _fitted(f"cidx: {name} has several definitions.", rows, "find_references with `at` lists the uses of one.")


def _candidate(each: Answer) -> str:
    uses = "" if each["count"] is None else f", {each['count']} uses"
    return f"{each['at']} {each['kind']} {each['symbol']}{uses}"


def _broken(answer: Answer, edited: Sequence[str]) -> str:
    causes = {os.path.relpath(os.path.realpath(path), answer["root"]).replace(os.sep, "/") for path in edited}
    confirmed = [each for each in answer["results"] if each["cause"] in causes and each["confidence"] != "name-only"]
    rows = [f"{each['path']}:{each['line']} {each['reason']}: {each['text'].strip()}" for each in confirmed]
    return _fitted("cidx: the changes to this file break these lines.", rows, "change_impact gives the whole list.")


def _fitted(head: str, rows: Sequence[str], foot: str) -> str:
    """Nothing without rows. A file's text cannot start a line of its own."""
    lines = [_printable(head)]
    room = _MOST_CHARACTERS - len(lines[0]) - len(foot) - len("\n\nand 99,999 more\n")
    for number, row in enumerate(map(_printable, rows)):
        if (room := room - len(row) - 1) < 0:
            lines.append(f"and {len(rows) - number:,} more")
            break
        lines.append(row)
    return "\n".join((*lines, foot)) if rows else ""


def _printable(line: str) -> str:
    return "".join(each if each.isprintable() else " " for each in line[:_LONGEST_LINE])
