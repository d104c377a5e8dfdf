"""The files of a tree, and their numbered lines."""

from __future__ import annotations

import ast
import contextlib
from collections.abc import Iterator
from pathlib import Path

from benchmark import programs


def files(tree: Path) -> list[str]:
    """As ripgrep chooses them: neither ignored nor hidden."""
    return sorted(filter(None, ripgrep(tree, "--files", "--null").split("\0")))


def ripgrep(tree: Path, *arguments: str) -> str:
    command = [programs.find("rg"), "--no-config", "--no-require-git", "--path-separator=/", *arguments, "."]
    output = programs.run(command, cwd=tree, success=(0, 1))
    return output.removeprefix("./").replace("\n./", "\n").replace("\0./", "\0")


def lines(tree: Path, path: str) -> list[str]:
    return (tree / path).read_bytes().decode(errors="replace").removesuffix("\n").split("\n")


def excerpt(tree: Path, path: str, start_line: int, end_line: int) -> str:
    shown = enumerate(lines(tree, path)[start_line - 1 : end_line], start_line)
    return "".join([f"{path}\n", *(f"{number} {line}\n" for number, line in shown)])


def python_functions(tree: Path, path: str) -> Iterator[tuple[str, ast.FunctionDef | ast.AsyncFunctionDef]]:
    """Functions and methods, not those within them, each with its dotted name. None if the file does not parse."""

    def within(body: list[ast.stmt], prefix: str) -> Iterator[tuple[str, ast.FunctionDef | ast.AsyncFunctionDef]]:
        for node in body:
            if isinstance(node, ast.ClassDef):
                yield from within(node.body, f"{prefix}{node.name}.")
            elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
                yield prefix + node.name, node

    with contextlib.suppress(SyntaxError, ValueError):
        yield from within(ast.parse((tree / path).read_bytes()).body, "")
