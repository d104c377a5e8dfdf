"""The functions that a report's fix changed, from its patch and Python's own parser."""

from __future__ import annotations

import ast
import math
import re
from collections.abc import Iterator
from pathlib import Path

from benchmark.corpus.datasets import Report, Target

_HUNK = re.compile(r"@@ -(\d+)")


def functions_of(report: Report, tree: Path) -> list[Target]:
    """As the data gives them, or else the outermost ones that the patch edits. `tree` is at the report's commit."""
    if not report.patch:
        return list(report.functions)
    edits = list(_edits(report.patch))
    found = []
    for path in report.files:
        for node in _functions(_parsed(tree / path)):
            function = Target(path, min(each.lineno for each in (node, *node.decorator_list)), node.end_lineno)
            if any(function.holds(file, line, line) and indent > node.col_offset for file, line, indent in edits):
                found.append(function)
    return found


def _edits(patch: str) -> Iterator[tuple[str, int, float]]:
    """Each removed line, and the line above each insertion with the indent of what is put there."""
    path, line, is_inserting = "", 0, False
    for text in patch.split("\n"):
        if text.startswith("diff --git a/"):
            path, line = text.split()[2][2:], 0
        elif hunk := _HUNK.match(text):
            line, is_inserting = int(hunk[1]), False
        elif line and text.startswith("+"):
            if text[1:].strip() and not is_inserting:
                is_inserting = True
                yield path, line - 1, len(text[1:]) - len(text[1:].lstrip())
        elif line and not text.startswith("\\"):
            if text.startswith("-"):
                yield path, line, math.inf
            line, is_inserting = line + 1, False


def _parsed(file: Path) -> ast.AST:
    try:
        return ast.parse(file.read_bytes() if file.suffix == ".py" else b"")
    except (OSError, SyntaxError, ValueError):  # a new file, or one in an older Python
        return ast.parse("")


def _functions(node: ast.AST) -> Iterator[ast.FunctionDef | ast.AsyncFunctionDef]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef):
            yield child
        else:
            yield from _functions(child)
