"""The truth for TypeScript and C#: a program asks the compiler which symbol each identifier is."""

from __future__ import annotations

import itertools
import json
import shutil
import tempfile
from pathlib import Path

import msgspec

from benchmark import programs, reading
from benchmark.truth.packages import Package
from benchmark.truth.symbols import Declaration, Occurrence, Symbol, sample

_TYPESCRIPT = Package("npm", "typescript", "5.9.3")
_DOTNET = Package("conda-forge", "dotnet", "10.0.100")
_HERE = Path(__file__).parent


class Bindings(msgspec.Struct, frozen=True):
    declarations: list[Declaration]
    occurrences: dict[str, list[Occurrence]]  # by name


def typescript(tree: Path, work: Path, count: int) -> list[Symbol]:
    compiler = _TYPESCRIPT.install(work) / "node_modules" / "typescript"
    command: programs.Command = [programs.find("node"), _HERE / "bindings.cjs", compiler]
    return _symbols(command, tree, (".ts", ".tsx", ".mts", ".cts"), f"TypeScript {_TYPESCRIPT.version}", count)


def csharp(tree: Path, work: Path, count: int) -> list[Symbol]:
    """The program is compiled by the SDK's own Roslyn, and against it, so that no NuGet package is needed."""
    root = _DOTNET.install(work) / "lib" / "dotnet"
    roslyn = root / "sdk" / _DOTNET.version / "Roslyn" / "bincore"
    libraries = [roslyn / f"Microsoft.CodeAnalysis{part}.dll" for part in ("", ".CSharp")]
    references = [*root.glob("packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll"), *libraries]
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=work) as folder:
        program = Path(folder, "Bindings.dll")
        flags = [f"-out:{program}", *(f"-reference:{file}" for file in references)]
        programs.run([root / "dotnet", roslyn / "csc.dll", *flags, _HERE / "Bindings.cs"])
        shutil.copyfile(roslyn / "csc.runtimeconfig.json", program.with_suffix(".runtimeconfig.json"))
        for library in libraries:
            shutil.copy(library, folder)
        return _symbols([root / "dotnet", program], tree, (".cs",), f"Roslyn of .NET {_DOTNET.version}", count)


def _symbols(
    command: programs.Command, tree: Path, suffixes: tuple[str, ...], checker: str, count: int
) -> list[Symbol]:
    paths = [path for path in reading.files(tree) if path.endswith(suffixes)]
    bindings = msgspec.json.decode(programs.run(command, cwd=tree, stdin=json.dumps(paths)), type=Bindings)
    return list(itertools.islice(sample(bindings.declarations, bindings.occurrences.__getitem__, checker), count))
