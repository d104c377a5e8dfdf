"""What checkers and test runs say about a project: made here, or read from the user's data folder."""

from __future__ import annotations

import gzip
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec

from benchmark.corpus.datasets import read_lines
from benchmark.corpus.pins import Project
from benchmark.errors import Failed, Unavailable
from benchmark.truth import compilers, python, served, traced
from benchmark.truth.servers import SERVERS
from benchmark.truth.symbols import Symbol

T = TypeVar("T")

_CHECKERS: dict[str, Callable[[Path, Path, int], list[Symbol]]] = {
    **{language: partial(served.symbols, server) for language, server in SERVERS.items()},
    "python": python.symbols,
    "typescript": compilers.typescript,
    "csharp": compilers.csharp,
}


def symbols_of(project: Project, tree: Path, work: Path, data: Path | None, count: int) -> list[Symbol]:
    if data and not project.folder and (path := data / "references" / f"{project.name}.jsonl.gz").is_file():
        return _supplied(path, project.supplied_by or "not named")[:count]
    if project.language not in _CHECKERS:
        raise Unavailable(f"there is no truth program for {project.language}, and no truth in a data folder")
    count = min(count, project.sample or count)
    return _kept(project, work, f"{count}-symbols", Symbol, partial(_CHECKERS[project.language], tree, work, count))


def functions_of(project: Project, tree: Path, work: Path) -> list[traced.Function]:
    return _kept(project, work, "traced", traced.Function, partial(traced.functions, project, tree, work))


def _kept(project: Project, work: Path, label: str, kind: type[T], make: Callable[[], list[T]]) -> list[T]:
    """A pinned commit's truth is kept for later runs. The user's own code may have changed, so its truth is not."""
    kept = work / "truth" / f"{project.name}-{project.commit[:12] or 'latest'}-{label}.jsonl"
    if project.folder or not kept.exists():
        try:
            made = make()
        except Failed as error:
            raise Unavailable("the truth could not be made") from error
        if not made:
            raise Unavailable("the truth holds nothing that is used")
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(msgspec.json.Encoder().encode_lines(made))
    return read_lines(kept, kind)


def _supplied(path: Path, checker: str) -> list[Symbol]:
    try:
        symbols = msgspec.json.Decoder(Symbol).decode_lines(gzip.decompress(path.read_bytes()))
    except (OSError, EOFError, msgspec.DecodeError) as error:
        raise Unavailable(f"{path.name} cannot be read") from error
    return [msgspec.structs.replace(symbol, checker=symbol.checker or checker, supplied=True) for symbol in symbols]
