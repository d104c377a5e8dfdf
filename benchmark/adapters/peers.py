"""A virtual environment for each peer, out of reach of this checkout."""

from __future__ import annotations

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from benchmark import programs
from benchmark.errors import Failed, Unavailable

# PyPI's cidx has our package's name, so it would import ours from an inherited path.
_NOT_INHERITED = ("PYTHON", "CIDX_", "VIRTUAL_ENV")


@dataclass(frozen=True)
class Peer:
    package: str
    version: str
    extras: str = ""
    also: tuple[str, ...] = ()  # more requirements
    label: str = ""  # of its folder, where one package has several

    def program(self, work: Path, name: str) -> Path:
        return self.folder(work) / ("Scripts" if sys.platform == "win32" else "bin") / name

    def install(self, work: Path) -> str:
        finished = self.folder(work) / "installed"
        if not finished.exists():
            requirement = f"{self.package}{self.extras}=={self.version}"
            try:
                programs.run([sys.executable, "-m", "venv", "--clear", self.folder(work)], env=isolated())
                pip: programs.Command = [self.program(work, "python"), "-I", "-m", "pip"]
                programs.run([*pip, "install", requirement, *self.also], env=isolated())
            except Failed as error:
                raise Unavailable(f"{requirement} could not be installed") from error
            finished.touch()
        return self.version

    def folder(self, work: Path) -> Path:
        return work / "environments" / (self.label or f"{self.package}-{self.version}")


def isolated(**settings: Path) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)}
    return inherited | {name: str(value) for name, value in settings.items()}
