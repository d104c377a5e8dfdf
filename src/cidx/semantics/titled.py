"""Tests that are blocks with titles, as `describe` and `it` make them. Their layout says where they end."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from cidx.facts.files import File
from cidx.semantics.db import Db
from cidx.semantics.runners import Span

_STRING = r"""(?:'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`(?:\\.|[^`\\])*`)"""
_TITLE = re.compile(rf"(?:\.\w+)*\s*\(?\s*({_STRING}|(?!do\b)[A-Z_a-z][\w:.]*)")
_TITLE_AFTER_TABLE = re.compile(rf"[)`]\(\s*({_STRING})")
_TAKES_A_TABLE = re.compile(r"(?:\.\w+)*\.(?:each|for|skipIf|runIf)\b")
_NO_CODE = re.compile(rf"{_STRING}|(?<!\S)(?://|# ).*")
_OPENS = re.compile(r"(?:\bdo(?:\s*\|[^|]*\|)?|[(\[{`,]|=>)\s*$")
_CLOSES = re.compile(r"\s*(?:[)\]}`]|end\b)")
_VARIES = re.compile(r"[$#]\{[^}]*\}|%[sdifjop#$]|\$[\w.]+")
_LONGEST_HEAD = 200  # lines, with a table of cases


class Block(NamedTuple):
    title: str
    span: Span


class Titled(NamedTuple):
    titles: tuple[str, ...]  # of its groups, and then its own
    span: Span
    groups: tuple[Span, ...]


def titled_tests(db: Db, file: File, groups: Iterable[str], tests: Iterable[str]) -> Iterator[Titled]:
    """The statements that start with a call of one of `tests`, each inside those of `groups`."""
    body, lines = db.body(file), db.store.lines(file)
    words = {**dict.fromkeys(groups, True), **dict.fromkeys(tests, False)}
    starts: dict[int, tuple[bool, int]] = {}
    for word in (each for each in words if each in body.names):
        start = re.compile(
            rf"\s*(?:await |(?:::)?[A-Z]\w+\.|test\.)?{word}(?=[\s(.!]|$)(?!\.(?:before|after|use|step|set))"
        )
        for line in {use.line for use in body.uses(word)}.union(body.bound_lines(word)):
            if (found := start.match(lines[line - 1])) and line not in starts and "=" not in _after(found)[:2]:
                starts[line] = words[word], found.end()
    around: list[Block] = []
    for line, (is_group, column) in sorted(starts.items()):
        last = _last_line(lines, line, starts.__contains__)
        head = "\n".join(lines[line - 1 : min(last, line + _LONGEST_HEAD)])[column:]
        around = [each for each in around if each.span[1] >= line]
        block = Block(_title(head), (line, last))
        if is_group:
            around.append(block)
        else:
            titles = tuple(each.title for each in (*around, block))
            yield Titled(titles, block.span, tuple(each.span for each in around))


def _after(found: re.Match[str]) -> str:
    return found.string[found.end() :]


def _title(head: str) -> str:
    found = _TITLE_AFTER_TABLE.search(head) if _TAKES_A_TABLE.match(head) else _TITLE.match(head)
    if found is None:
        return ""
    written = found[1]
    return re.sub(r"""\\(["'`\\])""", r"\1", written[1:-1]) if written[0] in "\"'`" else written


def _last_line(lines: Sequence[str], first: int, is_a_start: Callable[[int], bool]) -> int:
    """The line that closes a statement at its own indentation. Text inside it may be indented less."""
    code = _NO_CODE.sub("", lines[first - 1])
    if not _OPENS.search(code) and sum(map(code.count, "([{")) <= sum(map(code.count, ")]}")):
        return first
    depth = len(lines[first - 1]) - len(lines[first - 1].lstrip())
    for number in range(first + 1, len(lines) + 1):
        text = lines[number - 1]
        indent = len(text) - len(text.lstrip())
        if indent <= depth and is_a_start(number):
            return number - 1
        if indent == depth and _CLOSES.match(text) and not _OPENS.search(_NO_CODE.sub("", text)):
            return number
    return len(lines)


def title_pattern(title: str) -> str:
    """A regular expression, in any common dialect, for what a title becomes once its placeholders are filled in."""
    if not title or re.fullmatch(r"\w+\.name", title):
        return ".*"
    return ".*".join(re.sub(r"[\\^$.*+?()\[\]{}|/]", r"\\\g<0>", each) for each in _VARIES.split(title))
