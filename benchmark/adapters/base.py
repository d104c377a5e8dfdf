"""The interface that every tool under test is put behind."""

from __future__ import annotations

import enum
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

Json = dict[str, Any]

_CHARACTERS_PER_TOKEN = 4


class Kind(enum.StrEnum):
    SEARCH = "concept search"
    TEXT = "text search"
    DEFINITION = "find definition"
    REFERENCES = "find references"
    OUTLINE = "outline a file"
    EXPAND = "expand a line"
    MAP = "repository map"
    TESTS = "select tests"
    HANDLER = "find a URL's handler"


@dataclass(frozen=True)
class Question:
    kind: Kind
    text: str = ""  # the query, or the symbol's name
    path: str = ""
    line: int = 0
    limit: int = 10  # of a search
    complete: bool = False  # lift the tool's output budget, and follow its pages
    pattern: str = ""  # what a careful person would grep for, where that is not the text


@dataclass(frozen=True)
class Hit:
    path: str
    start_line: int
    end_line: int
    confidence: str = "name-only"  # of a reference, in the tool's own word
    test: str = ""  # pytest's name for a selected test, or for its file

    @property
    def confirmed(self) -> bool:
        return self.confidence != "name-only"


@dataclass(frozen=True)
class Answer:
    hits: Sequence[Hit]
    tokens: int  # of what an agent would be shown


@dataclass(frozen=True)
class Tool:
    """As a model is offered it."""

    name: str
    description: str
    schema: Json
    call: Callable[[Json], str]


class Adapter(ExitStack, ABC):
    """One tool on one tree. Leaving it ends the servers that it started."""

    name: ClassVar[str]
    answers: ClassVar[frozenset[Kind]]
    languages: ClassVar[frozenset[str] | None] = None  # for a tool that supports only some
    follows_edits: ClassVar[bool] = True  # with no call of `index`

    def __init__(self, work: Path, tree: Path, cache: Path) -> None:
        super().__init__()
        self.work, self.tree, self.cache = work, tree, cache

    @classmethod
    @abstractmethod
    def install(cls, work: Path) -> str:
        """Makes the tool ready, once, and gives its version. Raises Unavailable."""

    @abstractmethod
    def index(self) -> None:
        """Builds the index in `cache`, or brings it up to date."""

    @abstractmethod
    def ask(self, question: Question) -> Answer:
        """For the kinds in `answers`. Raises Failed."""

    @abstractmethod
    def tools(self) -> list[Tool]:
        """What an agent gets, besides reading files."""

    def server_pid(self) -> int | None:
        return None


def count_tokens(text: str) -> int:
    return -(-len(text) // _CHARACTERS_PER_TOKEN)


def schema(required: Mapping[str, str], optional: Mapping[str, str] | None = None) -> Json:
    """From the JSON type of each argument."""
    properties = {name: {"type": kind} for name, kind in {**required, **(optional or {})}.items()}
    return {"type": "object", "properties": properties, "required": list(required)}
