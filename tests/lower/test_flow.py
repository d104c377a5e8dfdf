"""What a variable holds across branches, loops and closures. Python shows it, since its types follow assignments."""

from textwrap import dedent, indent

import pytest

CASES = {
    "the last assignment wins": """
        x = A()
        x = B()
        x.«: B»itself
    """,
    "branches join": """
        x = A()
        if c:
            x = B()
            x.«: B»itself
        x.«: B | A»itself
    """,
    "branches that all assign hide what came before": """
        x = A()
        if c:
            x = B()
        else:
            x = C()
        x.«: B | C»itself
    """,
    "a loop's end reaches its start": """
        x = A()
        while c:
            x.«: A | B»itself
            x = B()
    """,
    "what follows a loop does not reach into it": """
        x = A()
        for _ in c:
            x.«: A»itself
        x = B()
    """,
    "a break carries its value out": """
        x = A()
        while c:
            if c.done:
                x = B()
                break
            x = A()
        x.«: A | B»itself
    """,
    "a closure sees later assignments": """
        x = A()
        def later():
            x.«: A | B»itself
        x = B()
    """,
    "a branch that returns leaves nothing behind": """
        x = A()
        if c:
            x = B()
            return
        x.«: A»itself
    """,
    "a handler sees what was partly done": """
        x = A()
        try:
            x = B()
        except c:
            x.«: A | B»itself
    """,
    "a test narrows both branches, and no further": """
        if isinstance(either, A):
            either.«: A»itself
        else:
            either.«: B»itself
        either.«: A | B»itself
    """,
    "an early exit narrows the rest": """
        if not isinstance(either, A):
            raise c
        either.«: A»itself
    """,
    "a conjunction that fails proves nothing": """
        if c and isinstance(either, A):
            either.«: A»itself
        else:
            either.«: A | B»itself
    """,
    "an assignment ends a narrowing": """
        if isinstance(c, A):
            c = B()
            c.«: B»itself
    """,
}


@pytest.mark.parametrize("body", CASES.values(), ids=CASES)
def test_flow(project, body):
    classes = "".join(f"class {name}:\n    itself: {name}\n" for name in "ABC")
    head = f"#- a.py\n{classes}def f(c, either: A | B):"
    project(head + indent(dedent(body), "    ")).assert_types()
