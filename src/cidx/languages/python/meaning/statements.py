"""Which lines of a function are sure to have run before another. Facts keep no blocks, so the text is read."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_PROSE = re.compile(
    r"""#.*|'''[\s\S]*?(?:'''|\Z)|\"\"\"[\s\S]*?(?:\"\"\"|\Z)|'(?:\\[\s\S]|[^'\\\n])*'|"(?:\\[\s\S]|[^"\\\n])*\""""
)
_OPENING = re.compile(r"\s*(?:async\s+)?(?:if|for|while|with)\b")
_BRANCHING = re.compile(r"\b(?:and|or|if|elif|else|for|while|with|lambda|assert|try|except|case)\b")


class _Statement(NamedTuple):
    """A simple one, or the head of a block."""

    first: int
    lines: list[str]  # without strings and comments

    @property
    def indent(self) -> int:
        return len(self.lines[0]) - len(self.lines[0].lstrip())


def run_before(lines: Sequence[str], first: int, line: int) -> Iterator[tuple[int, str]]:
    """The number and code of each such line, nearest first, in the function that starts at `first`."""
    *earlier, own = list(_statements(lines[first - 1 : line], first)) or [_Statement(line, [""])]
    indent = own.indent
    for statement in reversed(earlier):
        if statement.indent <= indent:
            indent = statement.indent
            if _runs_whole(" ".join(statement.lines)):
                yield from enumerate(statement.lines, statement.first)


def _runs_whole(code: str) -> bool:
    opening = _OPENING.match(code)
    if opening and not code.rstrip().endswith(":"):  # its block is on the same line
        return False
    return not _BRANCHING.search(code, opening.end() if opening else 0)


def _statements(lines: Sequence[str], first: int) -> Iterator[_Statement]:
    """The last may be unfinished."""
    code = _PROSE.sub(_blank, "\n".join(lines))
    held: list[str] = []
    depth = 0
    for number, text in enumerate(code.split("\n"), first):
        if held or text.strip():
            held.append(text)
            depth += sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
            if (depth <= 0 and not text.endswith("\\")) or number == first + len(lines) - 1:
                yield _Statement(number - len(held) + 1, held)
                held, depth = [], 0


def _blank(prose: re.Match[str]) -> str:
    """A string keeps its lines, in brackets that hold them together."""
    return "" if prose[0].startswith("#") else "(" + "\n" * prose[0].count("\n") + ")"
