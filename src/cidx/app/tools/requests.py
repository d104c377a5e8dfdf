"""Each tool's arguments, checked and typed. Singular and plural arguments are merged into the plural."""

from __future__ import annotations

from msgspec import Struct


class SearchCode(Struct, frozen=True):
    queries: tuple[str, ...]
    mode: str = "auto"
    view: str = "auto"
    paths: tuple[str, ...] = ()
    scope: str = "all"
    ignore_case: bool = False
    context: int = 0
    limit: int = 0  # 0 is the mode's default


class FindDefinition(Struct, frozen=True):
    symbol: str = ""
    at: str = ""
    paths: tuple[str, ...] = ()


class FindReferences(Struct, frozen=True):
    symbol: str = ""
    at: str = ""
    kind: str = "all"
    paths: tuple[str, ...] = ()
    scope: str = "all"


class OutlineFile(Struct, frozen=True):
    path: str = ""
    symbol: str = ""


class RepoMap(Struct, frozen=True):
    paths: tuple[str, ...] = ()
    focus: str = ""


class Expand(Struct, frozen=True):
    targets: tuple[str, ...]
    relation: str = "enclosing"
    context: int = 0


class ChangeImpact(Struct, frozen=True):
    base: str = ""
    targets: tuple[str, ...] = ()
    relation: str = "all"
    paths: tuple[str, ...] = ()
