"""What a framework tells the resolver. `frameworks/<name>/meaning` has one of these as `PLUGIN`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from msgspec import Struct

from cidx.facts.expressions import Name
from cidx.facts.files import File
from cidx.facts.model import Import, Link
from cidx.semantics import values
from cidx.semantics.routing import Mount, Route
from cidx.semantics.values import Access, CallSite, Invocation, Meaning, Symbol, Value

D = TypeVar("D")


def _silent(*_: object) -> None:
    return None


class Plugin(Struct, Generic[D], frozen=True, kw_only=True):
    """Each hook takes the `Db` first, is asked before the language, and returns None where it has nothing to say.

    A rule starts from a resolved name or a declared dependency, never from a bare name: see `qualified`.
    What only a convention binds has the confidence `convention`.
    """

    name: str
    packages: frozenset[str] = frozenset()  # the libraries that it is about

    # What an import is that its language finds nowhere, such as code that the framework generates.
    module: Callable[[D, File, Import], Value | None] = _silent

    # The members that a class gains. `member` is given what the language found, and may replace or add to it:
    # a `Referent` with both a symbol and a value keeps the definition and changes its type.
    member: Callable[[D, Value, Access, Meaning], Meaning | None] = _silent
    element: Callable[[D, Value], Value | None] = _silent  # what iterating over one of its own values yields

    # The result of a call, given the callee. `CallSite.callee` leads to a method's name and receiver.
    call: Callable[[D, Value, CallSite], Value | None] = _silent
    expected: Callable[[D, Value, CallSite, int], Value | None] = _silent  # the type of the argument at a position
    signatures: Callable[[D, Value], list[values.Callable] | None] = _silent  # how one of its types is called

    keyword: Callable[[D, Value, CallSite, str], Meaning | None] = _silent  # what the name of an argument refers to

    # What a string names; a name that no scope defines; and a function's bare parameter, such as a fixture's name.
    link: Callable[[D, File, Link], Meaning | None] = _silent
    phrases: Callable[[D, File], Iterable[Link] | None] = _silent  # the links that only its text shows
    free_name: Callable[[D, File, Name], Meaning | None] = _silent
    parameter: Callable[[D, Symbol, str], Meaning | None] = _silent

    # Definitions that no syntax makes, from `values.implied`; and other names for a symbol, such as its accessors'.
    defines: Callable[[D, File], Iterable[Symbol] | None] = _silent
    spellings: Callable[[D, Symbol], Iterable[str] | None] = _silent
    named_after: Callable[[D, Symbol], Iterable[Symbol] | None] = _silent  # hooks and queries named after a symbol

    # The files that may declare routes, and those of one file. Any file is asked, so most must be turned away at once.
    route_files: Callable[[D], Iterable[File] | None] = _silent
    routes: Callable[[D, File], Iterable[Route | Mount] | None] = _silent

    # The object whose members are the bare names of a template, given a string that names the template.
    template_scope: Callable[[D, File, Link], Value | None] = _silent

    # The calls that the framework itself makes to a symbol.
    invocations: Callable[[D, Symbol], Iterable[Invocation] | None] = _silent
