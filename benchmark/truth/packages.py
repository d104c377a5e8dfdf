"""Installs checkers into the work folder, each once, from npm, PyPI or conda-forge."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from benchmark import programs
from benchmark.adapters.peers import Peer
from benchmark.errors import Failed, Unavailable


@dataclass(frozen=True)
class Package:
    registry: Literal["npm", "PyPI", "conda-forge"]
    name: str
    version: str
    also: tuple[str, ...] = ()  # more requirements, as the registry's client writes them

    def install(self, work: Path) -> Path:
        """The folder that holds it."""
        prefix = work / "environments" / f"{self.name}-{self.version}"
        if self.registry == "PyPI":
            Peer(self.name, self.version, also=self.also).install(work)
        elif not (finished := prefix / "installed").exists():
            try:
                programs.run([*self._command(prefix), *self.also])
            except Failed as error:
                raise Unavailable(f"{self.name} {self.version} could not be installed") from error
            finished.touch()
        return prefix

    def _command(self, prefix: Path) -> programs.Command:
        if self.registry == "conda-forge":
            flags = ["--yes", "--quiet", "--channel=conda-forge", f"--prefix={prefix}"]
            return [programs.find("micromamba"), "create", *flags, f"{self.name}={self.version}"]
        prefix.mkdir(parents=True, exist_ok=True)
        flags = ["--ignore-scripts", "--no-audit", "--no-fund", f"--prefix={prefix}"]
        return [programs.find("npm"), "install", *flags, f"{self.name}@{self.version}"]
