"""What a language says about flow. A profile that has these rules switches flow on."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from msgspec import Struct

from cidx.facts.expressions import Collection, Element, Expr, ParameterOf, Spread
from cidx.facts.files import File
from cidx.facts.model import Use
from cidx.semantics.values import Access, CallSite, Meaning, Referent, Target, Value

D = TypeVar("D")
Adder = Callable[[tuple[Expr | None, ...]], Expr | None]
"""From the arguments of a method that adds to a container, of which there is at least one, to what it then holds."""


class FlowRules(Struct, Generic[D], frozen=True, kw_only=True):
    adders: Mapping[str, Adder]  # by the method's name. `ITEM_STORE` gets key and value; an attribute, what is written
    getters: frozenset[str] = frozenset()  # methods that give the item under a key, which may then be added to
    reads_by_call: bool = False  # an attribute is read by a call with no arguments
    passes_receiver: bool = False  # a method that is read from its class takes its receiver as the first argument
    invokers: frozenset[str] = frozenset()  # methods of a function that run it on the receiver that they get first
    callers_of_blocks: frozenset[str] = frozenset()  # methods of a function that just run it
    own_class: frozenset[str] = frozenset()  # names under which an object calls its own class or its base's
    # The methods that answer for any missing member. None where an object can get members in yet other ways.
    catch_alls: tuple[str, ...] | None = None
    # What a call by reflection gives. The first view has flow; the second has none, and is enough to read strings.
    reflect: Callable[[D, D, CallSite], Value | None] | None = None
    # What else reaches a parameter, given the same two views.
    passed: Callable[[D, D, File, ParameterOf], Value] | None = None
    member: Callable[[D, Value, Access], Meaning | None] | None = None  # one that is looked up at run time
    # Whether a use at which flow finds another member cannot be the target's, for a reason that holds for any caller.
    rules_out: Callable[[D, Target, File, Use, Referent], bool] | None = None


def adds_items(container: str) -> Adder:
    def held(arguments: tuple[Expr | None, ...]) -> Expr:
        last = arguments[-1]
        return Collection(container, (Element(last.of) if isinstance(last, Spread) else last,))

    return held


def adds_all(container: str) -> Adder:
    return lambda arguments: Collection(container, (Element(arguments[0]),))


def adds_entry(container: str) -> Adder:
    """With a value and no key, it is no mapping, but reading by position gives the same."""
    return lambda arguments: Collection(container, (arguments[0], arguments[-1] if len(arguments) > 1 else None))
