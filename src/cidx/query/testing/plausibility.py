"""Which tests have both halves of a dynamic call: the object, and a path to the line that calls its method.

One chain shows only one half. Sets of tests are the bits of an integer, and grow until nothing changes.
"""

from __future__ import annotations

from cidx.query.testing.steps import Loaded, Node, Step
from cidx.query.testing.walk import Walk
from cidx.semantics.runners import Case

_ALL = -1
_MOST_PASSES = 12


def plausible(walk: Walk) -> set[Case]:
    bits = {case: 1 << place for place, case in enumerate(walk.reached)}
    makers = _reaching(walk, bits, {})
    unseen = {node for node, tests in makers.items() if not tests}  # made by code that no chain shows
    found = _reaching(walk, bits, dict.fromkeys(unseen, _ALL), is_strict=True)
    tests = 0
    for node in walk.starts:
        tests |= found.get(node, _ALL)
    return {case for case, bit in bits.items() if tests & bit}


def _reaching(walk: Walk, bits: dict[Case, int], taken: dict[Node, int], is_strict: bool = False) -> dict[Node, int]:
    """The tests that reach each node. Any may reach one that was not followed."""
    found: dict[Node, int] = {**dict.fromkeys(walk.followed, 0), **bits}
    for _ in range(_MOST_PASSES):
        has_grown = False
        for node, steps in reversed(walk.followed.items()):
            tests = found[node]
            for step in steps:
                if not is_strict:
                    tests |= found.get(step.to, 0)
                elif step.is_enough and not (isinstance(node, Loaded) and step.is_guess and _is_named(steps)):
                    made = _ALL if step.needs is None else taken.get(step.needs) or found.get(step.needs, _ALL)
                    tests |= found.get(step.to, _ALL) & made
            has_grown |= tests != found[node]
            found[node] = tests
        if not has_grown:
            break
    return found


def _is_named(steps: list[Step]) -> bool:
    return any(not each.is_guess for each in steps)
