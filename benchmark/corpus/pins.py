"""The list of projects for each suite."""

from __future__ import annotations

from pathlib import Path

import msgspec

from benchmark.errors import Unavailable

PINS = Path(__file__).with_name("pins.toml")


class Project(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    language: str
    github: str = ""
    commit: str = ""
    root: str = ""  # the library folder
    history: tuple[str, ...] = ()  # for bug reports, each of which has a commit of its own
    numbers: tuple[int, ...] = ()  # of bug reports, in place of their commits
    folder: str = ""  # the user's own code, in place of a repository and a commit
    supplied_by: str = ""  # the checker or trace behind its references in the data folder
    sample: int = 0  # the most symbols or functions to make truth for
    requires: tuple[str, ...] = ()  # what its tests need from PyPI; with nothing, they run in this environment


class Library(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A large Python package, and code whose last line uses `symbol` from it."""

    package: str
    version: str
    code: str
    symbol: str


class Pins(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    retrieval: tuple[Project, ...] = ()
    reports: tuple[Project, ...] = ()
    references: tuple[Project, ...] = ()
    tests: tuple[Project, ...] = ()
    speed: tuple[Project, ...] = ()
    library: Library | None = None


def load(path: Path) -> Pins:
    try:
        return msgspec.toml.decode(path.read_bytes(), type=Pins)
    except (OSError, msgspec.DecodeError) as error:
        raise Unavailable(f"cannot read the projects in {path}: {error}") from error
