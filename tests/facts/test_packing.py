import pytest

from cidx.facts.codec import Body, encode
from cidx.facts.expressions import Name
from cidx.facts.model import Binding, Facts, Mentions, Shape


def body_of(**parts):
    return Body(encode(Facts(**parts))[2])


def test_a_name_is_found_whole_and_never_as_a_part_of_others():
    lines = {"subtotal": 8, "total": 16, "größe": 24, "": 32}
    body = body_of(mentions={name: Mentions([line], [], [], []) for name, line in lines.items()})
    assert list(body.names) == list(lines)
    assert {name: body.mentions(name).free for name in lines} == {name: [line] for name, line in lines.items()}
    for absent in ("sub", "tot", "subtotal\0total"):
        assert absent not in body.names
        assert body.mentions(absent).free == []


def test_a_nul_in_one_name_does_not_shift_the_others():
    body = body_of(mentions={"a\0b": Mentions([8], [], [], []), "c": Mentions([16], [], [], [])})
    assert body.mentions("c").free == [16]
    assert body.names - {"c"} == {"a b"}


@pytest.mark.parametrize("index", [-1, 0, 2])
def test_a_definition_without_a_shape_has_the_empty_one(index):
    body = body_of(shapes={1: Shape(Name("Cart"))}, bindings=[Binding(None, (), 3), Binding(None, (), 7)])
    assert (body.shape(index), body.shape(1)) == (Shape(), Shape(Name("Cart")))
    assert (body.binding_count, body.binding(1).line, body.binding_lines()) == (2, 7, {3, 7})


def test_an_empty_body_has_nothing():
    body = body_of()
    assert (list(body.names), body.binding_count, body.links, body.outward_names()) == ([], 0, [], [])
