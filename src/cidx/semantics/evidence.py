"""The evidence on which a use is set aside as another symbol's: it always names that symbol."""

from __future__ import annotations

import re

from msgspec import Struct

from cidx.facts.files import File
from cidx.semantics.values import Symbol

_STARTS_WITH_A_NAME = re.compile(r"[\w@$]")


class Declared(Struct, frozen=True, gc=False):
    """A definition, a parameter or a local variable, by the line that declares it."""

    file: File
    line: int

    @classmethod
    def by(cls, symbol: Symbol) -> Declared:
        return cls(symbol.file, symbol.definition.line)

    @property
    def bound_to(self) -> str:
        return f"{self.file.path}:{self.line}"


class InLibrary(Struct, frozen=True, gc=False):
    """Something outside the repository, by its qualified name."""

    name: str

    def __post_init__(self) -> None:
        if not is_qualified_name(self.name):
            raise ValueError(f"{self.name!r} names nothing in a library")

    @property
    def bound_to(self) -> str:
        return self.name


Elsewhere = Declared | InLibrary


def is_qualified_name(name: str) -> bool:
    """False for the placeholders, such as `?`, that stand for a library's type whose name is not known."""
    return bool(_STARTS_WITH_A_NAME.match(name))
