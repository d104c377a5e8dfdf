"""Project files that show a server every source file, so that no build is run and no dependency fetched."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

_PACKAGE = re.compile(r"^package\s+([\w.]+)\s*;", re.MULTILINE)


def compile_commands(tree: Path, paths: Sequence[str]) -> dict[str, str]:
    folders = {folder for path in paths for folder in PurePosixPath(path).parents if folder.name in ("include", "src")}
    includes = ["-I.", *(f"-I{folder}" for folder in sorted(folders))]
    units = [path for path in paths if not PurePosixPath(path).suffix.startswith(".h")]
    commands = [
        {"directory": str(tree), "file": path, "arguments": ["cc" if path.endswith(".c") else "c++", *includes, path]}
        for path in units
    ]
    return {"compile_commands.json": json.dumps(commands)}


def go_modules(tree: Path, _paths: Sequence[str]) -> dict[str, str]:
    """Without their requirements: one that cannot be fetched would keep the whole module from loading."""
    texts = {file.relative_to(tree).as_posix(): file.read_text(encoding="utf-8") for file in tree.rglob("go.mod")}
    return {path: "".join(re.findall(r"^(?:module|go) .*\n", text, re.MULTILINE)) for path, text in texts.items()}


def eclipse_project(tree: Path, paths: Sequence[str]) -> dict[str, str]:
    roots = set()
    for path in paths:
        if package := _PACKAGE.search((tree / path).read_text(encoding="utf-8", errors="replace")):
            root, found, rest = f"/{PurePosixPath(path).parent}".rpartition("/" + package[1].replace(".", "/"))
            if found and not rest:
                roots.add(root.lstrip("/"))
    sources = "".join(f'<classpathentry kind="src" path="{root}"/>' for root in sorted(roots))
    library = '<classpathentry kind="con" path="org.eclipse.jdt.launching.JRE_CONTAINER"/>'
    natures = "<natures><nature>org.eclipse.jdt.core.javanature</nature></natures>"
    return {
        ".project": f"<projectDescription><name>all</name>{natures}</projectDescription>",
        ".classpath": f'<classpath>{sources}{library}<classpathentry kind="output" path=".classes"/></classpath>',
    }
