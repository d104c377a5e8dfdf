"""expand: targets, paging, and how each relation is shown."""

import pytest

from cidx.errors import UserError
from support.project import places

SHOP = """
    #- shop/cart.py
    import os
    class Cart:
        @traced
        def add_item(self, item):
            self.check(item)
        def check(self, item): ...
        def remove_item(self, item): ...
        def json(self): ...
    class Big(Cart):
        def check(self, item): ...
    #- tests/test_cart.py
    from shop.cart import Cart
    def test_add(other):
        Cart().add_item(1)
    def test_other(other):
        other.add_item(1)
"""


def spans(answer):
    return [(each["symbol"], each["start_line"], each["end_line"]) for each in answer["results"]]


@pytest.mark.parametrize("target", ["shop/cart.py:5", "cart.py:3", "Cart.add_item", "cart.py::add_item", "add_item()"])
def test_the_innermost_definition_with_its_decorators(project, target):
    (result,) = project(SHOP).call("expand", target=target)["results"]
    assert (result["symbol"], result["line"], result["relation"]) == ("Cart.add_item", 4, "enclosing")
    assert result["text"] == "3     @traced\n4     def add_item(self, item):\n5         self.check(item)"


def test_ranges_context_and_whole_files(project):
    shop = project(SHOP)
    assert spans(shop.call("expand", target="cart.py:5-6")) == [("Cart.add_item", 5, 6)]
    assert spans(shop.call("expand", target="cart.py:7", context=1)) == [("Cart.remove_item", 6, 8)]
    assert spans(shop.call("expand", targets=["cart.py:1", "test_cart.py"])) == [(None, 1, 10), (None, 1, 5)]


def test_a_symbol_may_look_like_a_file_name(project):
    assert spans(project(SHOP).call("expand", target="Cart.json")) == [("Cart.json", 8, 8)]


def test_bad_places_are_errors_and_unknown_symbols_are_misses(project):
    shop = project(SHOP)
    for target, words in (("cart.py:99", "has 10 lines"), ("nowhere.py", "not indexed"), ("shop/", "is a folder")):
        with pytest.raises(UserError, match=words):
            shop.call("expand", target=target)
    miss = shop.call("expand", target="add_itme")
    assert miss["results"] == [] and "add_item" in miss["notes"][0]


def test_long_bodies_share_the_budget_and_the_cursor_continues_each(project):
    shop = project("#- a.py\n" + "".join(f"def {name}():\n" + "    print(1)\n" * 199 for name in "fg"))
    assert [each["symbol"] for each in shop.call("expand", targets=["f", "g"], max_tokens=300)["results"]] == ["f", "g"]
    parts = shop.everything("expand", targets=["f", "g"], max_tokens=300)
    assert sorted(int(line.split()[0]) for part in parts for line in part["text"].split("\n")) == [*range(1, 401)]


def test_a_cursor_is_refused_once_the_body_has_changed(project):
    shop = project("#- a.py\ndef f():\n" + "    print(1)\n" * 300)
    cursor = shop.call("expand", target="f", max_tokens=100)["cursor"]
    shop.write("a.py", "def f():\n    start()\n" + "    print(1)\n" * 299)
    with pytest.raises(UserError, match="changed"):
        shop.call("expand", target="f", max_tokens=100, cursor=cursor)


def test_siblings_come_most_alike_first(project):
    found = project(SHOP).call("expand", target="Cart.add_item", relation="siblings")["results"]
    assert [each["symbol"] for each in found] == ["Cart.remove_item", "Cart.check", "Cart.json"]


@pytest.mark.parametrize(
    ("target", "relation", "expected"),
    [
        ("cart.py:5", "references", ["tests/test_cart.py:3", "tests/test_cart.py:5"]),
        ("Cart.check", "callers", ["shop/cart.py:4"]),
        ("Cart.add_item", "callees", ["shop/cart.py:6"]),
        ("Cart", "hierarchy", ["shop/cart.py:9"]),
        ("Big.check", "hierarchy", ["shop/cart.py:6"]),
        ("Cart.check", "tests", ["tests/test_cart.py:2"]),
    ],
)
def test_relations(project, target, relation, expected):
    results = project(SHOP).call("expand", target=target, relation=relation)["results"]
    assert places(results) == expected and {each["relation"] for each in results} == {relation}


def test_name_only_callers_are_marked(project):
    assert project(SHOP).text("expand", target="add_item", relation="callers").split("\n") == [
        "callers of Cart.add_item shop/cart.py:4: 2, 1 of them name-only (marked ?)",
        "tests/test_cart.py",
        "  3 test_add: Cart().add_item(1)",
        "  ? 5 test_other: other.add_item(1)",
    ]


def test_an_ambiguous_symbol_shows_each_body_but_never_mixes_relations(project):
    shop = project(SHOP)
    assert [symbol for symbol, _, _ in spans(shop.call("expand", target="check"))] == ["Cart.check", "Big.check"]
    answer = shop.call("expand", target="check", relation="callers")
    assert answer["results"] == []
    assert [each["at"] for each in answer["candidates"]] == ["shop/cart.py:6", "shop/cart.py:10"]


def test_a_heading_is_not_named_as_a_definition_passed_over(project):
    assert project(SHOP + "    #- notes.md\n    # add_item\n").call("expand", target="add_item")["notes"] == []


def test_a_hierarchy_names_only_unparsed_code_that_could_inherit(project):
    p = project("#- shop.py\nclass Cart: ...\n#- other.py\nfrom shop import Cart as Base\nclass Big(Base): ...\n")
    p.write("bundle.min.js", b"var Cart=1;" * 9000)
    answer = p.call("expand", target="Cart", relation="hierarchy")
    assert [each["symbol"] for each in answer["results"]] == ["Big"] and answer["notes"] == []
