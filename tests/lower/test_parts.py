"""The notation for the parts of a node, and what becomes of the parts that a table does not name."""

import re

import pytest

from cidx.lower import calls, conditions, control, functions, holders, names, values, variables
from cidx.lower.parsers import parse
from cidx.lower.parts import every, one
from cidx.lower.walk import Table, lower_file


@pytest.mark.parametrize(
    ("part", "texts"),
    [
        ("name", ["f"]),
        ("parameters/*", ["a", "b: B", "c=1"]),
        ("parameters/#1", ["b: B"]),
        ("parameters/#-1", ["c=1"]),
        ("parameters/#3", []),
        ("parameters/:identifier,default_parameter", ["a", "c=1"]),
        ("parameters/after ,", ["b: B", "c=1"]),
        ("parameters/:typed_parameter/type", ["B"]),
        ("name/.", ["f"]),
        ("return_type|name", ["f"]),
        ("name|body", ["f"]),
        ("return_type/*", []),
        (None, []),
    ],
)
def test_notation(part, texts):
    function = parse("python", b"def f(a, # no part\n b: B, c=1): pass").named_child(0)
    assert [node.text.decode() for node in every(part)(function)] == texts
    first = one(part)(function)
    assert ([first.text.decode()] if first else []) == texts[:1]


# Each construct is told of fewer parts than its node has.
@pytest.mark.parametrize(
    ("kind", "construct", "code"),
    [
        ("nothing", None, "assert a, b"),
        ("function_definition", functions.function("name", functions.Form(None)), "def f(a=b) -> c: d"),
        ("class_definition", holders.type_definition("class"), "class f(a, b=c): d"),
        ("assignment", variables.variable("left"), "f: a = b"),
        ("assignment", variables.assignment(), "a: b = c"),
        ("augmented_assignment", variables.update("left"), "a += b"),
        ("subscript", calls.call("value", "#1"), "a[b, c]"),
        ("subscript", values.index("value", "subscript"), "a[b, c]"),
        ("binary_operator", values.same("left"), "a + b"),
        ("binary_operator", values.cast("left", None), "a + b"),
        ("list", values.sequence("list", "#0"), "[a, b]"),
        ("dictionary", values.mapping("dict", "key", "value"), "{a: b, **c}"),
        ("comparison_operator", conditions.binary("#0", None, "#1"), "a < b < c"),
        ("assert_statement", conditions.assertion(), "assert a, b"),
        ("if_statement", control.conditional(otherwise=None), "if a: b\nelse: c"),
        ("while_statement", control.loop(), "while a: b\nelse: c"),
        ("for_statement", control.each("left", "right"), "for a in b: c\nelse: d"),
        ("for_statement", control.each("left", None), "for a in b: c"),
        ("raise_statement", control.returning(), "raise a from b"),
    ],
)
def test_no_name_is_lost(kind, construct, code):
    table = Table(nodes={"identifier": names.name()} | ({kind: construct} if construct else {}))
    source = code.encode()
    facts = lower_file(table, "python", source, parse("python", source))
    recorded = {name: len(each.uses(name)) + len(each.bound) for name, each in facts.mentions.items()}
    assert recorded == dict.fromkeys(re.findall(r"\b[a-d]\b", code), 1)
