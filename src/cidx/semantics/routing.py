"""What a framework says of its routes, one file at a time."""

from __future__ import annotations

from collections.abc import Hashable

from msgspec import Struct

from cidx.facts.files import File
from cidx.semantics.values import Symbol, implied


class Route(Struct, frozen=True):
    """A path and what answers it.

    `path` is as the framework writes it: `<int:pk>`, `:id`, `{id}`, `{id:[0-9]+}`, `[id]`, `*rest`, `{*rest}`,
    `(/:optional)` and their kin are all understood. It is relative to its `router`, which is any key that a `Mount`
    of the same framework can name too, such as a symbol or a file.
    """

    file: File
    line: int
    path: str
    methods: tuple[str, ...] = ()  # in upper case; none for any
    handler: Symbol | None = None  # None if it is written in place, or is not known
    name: str = ""
    router: Hashable = None
    is_regex: bool = False

    @property
    def symbol(self) -> Symbol:
        """The route as a definition. The routes of one line that share a name and a path are one."""
        return implied(self.file, self.name or self.path or "/", "route", self.line, self.path or "/")


class Mount(Struct, frozen=True):
    """Puts the routes of `child` under a prefix of `router`."""

    router: Hashable
    child: Hashable
    prefix: str | None = ""  # None if it is not known
    namespace: str = ""  # what the names of those routes get before them, with its separator
    is_regex: bool = False
