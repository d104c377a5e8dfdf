"""What a variable holds across branches, loops and closures. Python shows it, since its types follow assignments."""

from textwrap import dedent, indent

import pytest

CASES = {
    "the last assignment wins": """
        x = A()
        x = B()
        «: B»y = x
    """,
    "branches join": """
        x = A()
        if c:
            x = B()
            «: B»y = x
        «: A | B»z = x
    """,
    "branches that all assign hide what came before": """
        x = A()
        if c:
            x = B()
        else:
            x = C()
        «: B | C»y = x
    """,
    "a loop's end reaches its start": """
        x = A()
        while c:
            «: A | B»y = x
            x = B()
    """,
    "what follows a loop does not reach into it": """
        x = A()
        for _ in c:
            «: A»y = x
        x = B()
    """,
    "a break carries its value out": """
        x = A()
        while c:
            if c.done:
                x = B()
                break
            x = A()
        «: A | B»y = x
    """,
    "a closure sees later assignments": """
        x = A()
        def later():
            «: A | B»y = x
        x = B()
    """,
    "a branch that returns leaves nothing behind": """
        x = A()
        if c:
            x = B()
            return
        «: A»y = x
    """,
    "a handler sees what was partly done": """
        x = A()
        try:
            x = B()
        except c:
            «: A | B»y = x
    """,
    "a test narrows both branches, and no further": """
        if isinstance(either, A):
            «: A»x = either
        else:
            «: B»y = either
        «: A | B»z = either
    """,
    "an early exit narrows the rest": """
        if not isinstance(either, A):
            raise c
        «: A»x = either
    """,
    "a conjunction that fails proves nothing": """
        if c and isinstance(either, A):
            «: A»x = either
        else:
            «: A | B»y = either
    """,
    "an assignment ends a narrowing": """
        if isinstance(c, A):
            c = B()
            «: B»x = c
    """,
}


@pytest.mark.parametrize("body", CASES.values(), ids=CASES)
def test_flow(project, body):
    head = "#- a.py\nclass A: ...\nclass B: ...\nclass C: ...\ndef f(c, either: A | B):"
    project(head + indent(dedent(body), "    ")).assert_types()
