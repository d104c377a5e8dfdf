"""The answer of repo_map."""

from __future__ import annotations

from typing import Any

from msgspec import Struct, to_builtins

from cidx.facts.model import FileRole
from cidx.query.answers import Answer, DefinitionResult


class Folder(Struct, frozen=True):
    path: str
    files: int
    role: FileRole  # of most of its files


class Overview(Struct, frozen=True):
    files: int
    code_lines: int
    languages: dict[str, int]  # files by programming language, the commonest first
    folders: tuple[Folder, ...]  # the outermost ones, and inside them the largest of source; the weightiest first


class RepoMap(Answer[DefinitionResult], frozen=True, kw_only=True):
    """The results are ranked."""

    title: str
    overview: Overview
    is_focused: bool
    digest: str

    def summary(self) -> dict[str, Any]:
        return {"overview": to_builtins(self.overview)}

    def identity(self) -> str:
        return self.digest
