"""Which tests have both halves of a dynamic call: the object, and a path to the line that calls its method.

One chain shows only one half. Sets of tests are the bits of an integer, and grow until nothing changes.
"""

from __future__ import annotations

from cidx.query.testing.steps import Node
from cidx.query.testing.walk import Walk
from cidx.semantics.runners import Case

_ALL = -1
_MOST_PASSES = 12


def plausible(walk: Walk) -> set[Case]:
    bits = {case: 1 << place for place, case in enumerate(walk.reached)}
    needed = {step.needs for steps in walk.followed.values() for step in steps if step.needs}
    loosely = _reaching(walk, bits, needed)
    found = _reaching(walk, bits, {each for each in needed if not loosely.get(each)})  # no chain shows who makes these
    tests = 0
    for node in (each for first in walk.starts.values() for each in first):
        tests |= found.get(node, 0)
    return {case for case, bit in bits.items() if tests & bit}


def untested(walk: Walk) -> list[Node]:
    """The changes from which every chain was followed, and none led to a test."""
    earlier: dict[Node, list[Node]] = {}
    for node, steps in walk.followed.items():
        for step in steps:
            earlier.setdefault(step.to, []).append(node)
    waiting = [*walk.reached, *walk.unfollowed]
    leading = set(waiting)
    while waiting:
        new = [each for each in earlier.get(waiting.pop(), ()) if each not in leading]
        leading.update(new)
        waiting += new
    return [change for change, first in walk.starts.items() if leading.isdisjoint(first)]


def _reaching(walk: Walk, bits: dict[Case, int], granted: set[Node]) -> dict[Node, int]:
    """The tests that reach each node, if all have objects of the `granted` classes."""
    found: dict[Node, int] = {**dict.fromkeys(walk.unfollowed, _ALL), **dict.fromkeys(walk.followed, 0)}
    found.update(bits.items())
    for _ in range(_MOST_PASSES):
        has_grown = False
        for node, steps in reversed(walk.followed.items()):
            tests = found[node]
            for step in (each for each in steps if each.is_enough):
                made = _ALL if step.needs is None or step.needs in granted else found.get(step.needs, 0)
                tests |= found.get(step.to, 0) & made
            has_grown |= tests != found[node]
            found[node] = tests
        if not has_grown:
            break
    return found
