"""The truth for TypeScript: the symbol that the compiler binds each identifier to."""

from __future__ import annotations

import itertools
import json
from pathlib import Path

import msgspec

from benchmark import programs, reading
from benchmark.truth.packages import Package
from benchmark.truth.symbols import Declaration, Occurrence, Symbol, sample

VERSION = "5.9.3"

_PROGRAM = Path(__file__).with_name("bindings.cjs")


class Bindings(msgspec.Struct, frozen=True):
    declarations: list[Declaration]
    occurrences: dict[str, list[Occurrence]]  # by name


def symbols(tree: Path, work: Path, count: int) -> list[Symbol]:
    paths = [path for path in reading.files(tree) if path.endswith((".ts", ".tsx", ".mts", ".cts"))]
    compiler = Package("npm", "typescript", VERSION).install(work) / "node_modules" / "typescript"
    command: programs.Command = [programs.find("node"), _PROGRAM, compiler]
    bindings = msgspec.json.decode(programs.run(command, cwd=tree, stdin=json.dumps(paths)), type=Bindings)
    drawn = sample(bindings.declarations, bindings.occurrences.__getitem__, f"TypeScript {VERSION}")
    return list(itertools.islice(drawn, count))
