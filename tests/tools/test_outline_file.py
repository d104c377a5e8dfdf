"""outline_file: order, what it sheds under a budget, and folders."""

import pytest

SHOP = """
    #- shop/cart.py
    import os
    class Cart:
        def __init__(self):
            self.items = []
        def total(self, tax: float) -> int:
            def helper(): ...
    def empty(): ...
    #- shop/notes.txt
    words
    #- shop/pay/card.py
    def charge(): ...
"""


def large_file(classes, methods):
    body = "".join(f"    def method_{n}(self, first_argument, second_argument): ...\n" for n in range(methods))
    return "#- a.py\n" + "".join(f"class Class{n}:\n{body}" for n in range(classes))


def symbols(results):
    return [result["symbol"] for result in results]


def test_definitions_are_nested_and_in_order_without_imports_or_locals(project):
    assert project(SHOP).text("outline_file", path="cart.py").split("\n") == [
        "shop/cart.py: 7 lines, 5 definitions",
        "2-6 class Cart",
        " 3-4 def __init__(self)",
        " 4 self.items = []",
        " 5-6 def total(self, tax: float) -> int",
        "7 def empty()",
    ]


def test_signatures_go_before_members(project):
    shop = project(large_file(5, 20))
    answer, text = (
        shop.call("outline_file", path="a.py", max_tokens=500),
        shop.text("outline_file", path="a.py", max_tokens=500),
    )
    assert len(answer["results"]) == 105 and answer["cursor"] is None and "first_argument" not in text


def test_members_go_before_any_class_and_evenly(project):
    answer = project(large_file(10, 30)).call("outline_file", path="a.py", max_tokens=300)
    assert {f"Class{n}{member}" for n in range(10) for member in ("", ".method_0")} <= set(symbols(answer["results"]))
    assert answer["total"] == 310 and answer["cursor"]


@pytest.mark.parametrize("budget", [100, 300])
def test_the_cursor_reaches_each_definition_once(project, budget):
    shop = project(large_file(40, 3))
    found = symbols(shop.everything("outline_file", path="a.py", max_tokens=budget))
    assert len(found) == len(set(found)) == 160
    assert len(shop.text("outline_file", path="a.py", max_tokens=budget)) <= 4 * budget


def test_symbol_zooms_in(project):
    shop = project(SHOP)
    for path in ("shop/cart.py", "shop"):
        found = symbols(shop.call("outline_file", path=path, symbol="`Cart`")["results"])
        assert found == ["Cart", "Cart.__init__", "Cart.items", "Cart.total"]
    miss = shop.call("outline_file", path="cart.py", symbol="Carts")
    assert miss["results"] == [] and "Near names: Cart" in miss["notes"][0]


def test_zooming_in_finds_methods_written_outside_their_type(project):
    shop = project("#- a.go\npackage a\ntype Cart struct{}\nfunc (c Cart) Total() {}\nfunc Other() {}\n")
    assert symbols(shop.call("outline_file", path="a.go", symbol="Cart")["results"]) == ["Cart", "Cart.Total"]


def test_a_folder_gives_its_files_and_their_main_symbols(project):
    results = project(SHOP).call("outline_file", path="shop")["results"]
    assert {(each["path"], each["name"]) for each in results} == {
        ("shop/cart.py", "Cart"),
        ("shop/cart.py", "empty"),
        ("shop/notes.txt", "notes.txt"),
        ("shop/pay/card.py", "charge"),
    }


def test_a_large_subfolder_is_counted_and_not_listed(project):
    shop = project("#- main.py\ndef main(): ...\n" + "".join(f"#- many/m{n}.py\n" for n in range(70)))
    text = shop.text("outline_file", path=".")
    assert "many/ 70" in text and "main.py (1 line): 1 main" in text and "m0.py" not in text


def test_a_file_without_definitions_says_how_to_read_it(project):
    assert "shop/notes.txt:1-1" in project(SHOP).text("outline_file", path="notes.txt")


def test_members_written_outside_their_type_go_before_any_type(project):
    methods = "".join(f"func (t Type{{n}}) Method{m}() {{{{}}}}\n" for m in range(20))
    text = "".join(f"type Type{n} struct{{}}\n" + methods.format(n=n) for n in range(10))
    results = project("#- a.go\npackage a\n" + text).call("outline_file", path="a.go", max_tokens=150)["results"]
    assert {f"Type{n}" for n in range(10)} <= set(symbols(results))


@pytest.mark.parametrize("symbol", ["def total(self, tax: float)", "Cart->total", "Cart::total()"])
def test_symbol_is_read_as_by_the_other_tools(project, symbol):
    assert symbols(project(SHOP).call("outline_file", path="cart.py", symbol=symbol)["results"]) == ["Cart.total"]


def test_a_folder_with_two_definitions_of_a_symbol_says_so(project):
    answer = project(SHOP + "    #- shop/old.py\n    class Cart: ...\n").call(
        "outline_file", path="shop", symbol="Cart"
    )
    assert answer["results"][0]["path"] == "shop/cart.py" and "shop/old.py defines it too" in answer["notes"][0]


def test_a_symbol_alone_finds_its_file(project):
    p = project("#- shop/cart.py\nclass Cart:\n    def total(self): ...\ndef other(): ...\n")
    assert [each["symbol"] for each in p.call("outline_file", symbol="Cart")["results"]] == ["Cart", "Cart.total"]
