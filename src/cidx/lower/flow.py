"""What each variable holds at the point that the walk has reached, across branches, loops and closures."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Final

from msgspec import Struct

from cidx.facts.expressions import Either, Expr, Local, Narrowed
from cidx.facts.model import Binding
from cidx.lower.builder import FactsBuilder

MOST_OPTIONS: Final = 8
FIXED: Final = sys.maxsize  # the region of a variable whose type no assignment can widen


class Variable(Struct, eq=False):
    """A local name; or a member or a free name, while something is known of it."""

    value: Expr | None
    region: int = FIXED  # the loop or function in which it got that value
    function: object = None  # the one that declares it
    declared: Expr | None = None  # what a `FIXED` one holds when nothing narrows it
    target: Expr | None = None  # it stands for a definition or an import, and its uses are references to that
    depth: int = 0  # how many scopes were open at its declaration
    slots: tuple[Local, ...] = ()  # bindings that are to get whatever is assigned to it later
    slotted: Expr | None = None  # its value when the last of them was made


Changes = dict[Variable, Expr | None]
Proof = tuple[Changes, Changes]
"""The narrower values that variables have when a condition is true, and when it is false."""

NO_PROOF: Final[Proof] = ({}, {})


class Flow:
    def __init__(self, facts: FactsBuilder, null: Expr) -> None:
        self._facts = facts
        self._null = null
        self._trail: list[tuple[Variable, Expr | None, int]] = []
        self._regions = 0
        self.region = 0
        self.has_ended = False  # control has left the branch that is being walked
        self.exits: list[Changes | None] = []  # what held at each `break` and `continue` of the innermost loop
        self.exit_mark = 0
        self.looping: list[Variable] = []  # those that have slots only for the sake of the open loops

    def either(self, values: Iterable[Expr | None]) -> Expr | None:
        """One of these values. Null has no members to find, so it is left out beside others."""
        options: list[Expr | None] = []
        for value in values:
            for option in value.options if type(value) is Either else (value,):
                if option is not self._null and option not in options:
                    options.append(option)
            if len(options) > MOST_OPTIONS:
                return None
        if len(options) > 1:
            return Either(tuple(options))
        return options[0] if options else self._null

    def set(self, variable: Variable, value: Expr | None) -> None:
        self._trail.append((variable, variable.value, variable.region))
        variable.value = value
        if variable.region != FIXED:
            variable.region = self.region

    def assume(self, changes: Changes) -> None:
        for variable, value in changes.items():
            self.set(variable, value)

    def assign(self, variable: Variable, value: Expr | None) -> None:
        self.set(variable, value)
        if variable.slots and value is not self._null:
            bindings = self._facts.bindings
            for slot in variable.slots:
                held = tuple(each for each in bindings[slot.index].values if each is not self._null)
                added = value if len(held) < MOST_OPTIONS else None
                bindings[slot.index] = Binding(None, held if added in held else (*held, added))

    def carried_in(self, variable: Variable, function: object) -> Local:
        """The value of a variable in a loop or a closure that it comes from outside: later assignments reach it."""
        if not variable.slots or variable.slotted is not variable.value:
            slot = self._facts.bind(Binding(None, (variable.value,)))
            variable.slots, variable.slotted = (*variable.slots[-MOST_OPTIONS:], slot), variable.value
            if variable.function is function:
                self.looping.append(variable)
        return variable.slots[-1]

    def new_region(self) -> int:
        """Enters a loop or a function, and returns the region to go back to."""
        self._regions += 1
        outer, self.region = self.region, self._regions
        return outer

    def open_branch(self) -> int:
        return len(self._trail)

    def close_branch(self, mark: int) -> Changes | None:
        """Takes back what the branch assigned and returns it, or None if control does not reach the branch's end."""
        changes = self.undo(mark)
        has_ended, self.has_ended = self.has_ended, False
        return None if has_ended else changes

    def undo(self, mark: int) -> Changes:
        trail = self._trail
        changes: Changes = {}
        while len(trail) > mark:
            variable, before, region = trail.pop()
            changes.setdefault(variable, variable.value)
            variable.value, variable.region = before, region
        return changes

    def changes_since(self, mark: int) -> Changes:
        return {variable: variable.value for variable, _, _ in self._trail[mark:]}

    def jump(self) -> None:
        """`break` and `continue` carry what the open branches assigned to the end of the loop."""
        if len(self.exits) < MOST_OPTIONS:
            self.exits.append(self.changes_since(self.exit_mark))
        self.has_ended = True

    def join(self, branches: Iterable[Changes | None]) -> None:
        """Continues after alternative branches: a variable holds whatever one of them left in it."""
        live = [changes for changes in branches if changes is not None]
        if not live:
            self.has_ended = True
        for variable in {variable: None for changes in live for variable in changes}:
            self.set(variable, self._merged(variable, [changes.get(variable, variable.value) for changes in live]))

    def _merged(self, variable: Variable, held: list[Expr | None]) -> Expr | None:
        """A narrowing does not outlive its branch when another branch still holds the rest of the value."""
        if len(held) == 1:
            return held[0]
        if variable.declared is not None and variable.declared in held:
            return variable.declared
        narrowed = [each for each in held if type(each) is Narrowed]
        excluded = [each.of for each in narrowed if not each.holds]
        whole = [each.of for each in narrowed if each.of in held or (each.holds and each.of in excluded)]
        return self.either(each.of if type(each) is Narrowed and each.of in whole else each for each in held)
