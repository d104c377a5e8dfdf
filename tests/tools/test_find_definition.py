import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cidx.app.tools.symbols import parts_of
from cidx.errors import UserError
from support.project import places

SHOP = '''
#- shop/__init__.py
from .cart import Cart
#- shop/cart.py
class Base:
    def save(self): ...
class Cart(Base):
    def total(self):
        """Adds up the prices."""
        return 404
#- shop/order.py
class Order:
    def total(self): ...
#- till.py
from shop import Cart
from shop.order import Order
def ring(cart: Cart, order: Order, thing):
    cart.total()
    order.total()
    order.total()
    thing.total()
    return thing
#- tests/test_till.py
def total(): ...
'''


@pytest.mark.parametrize(
    "symbol",
    [
        "Cart.total",
        "Cart::total",
        "Cart#total",
        "`Cart.total()`",
        "async def Cart.total(self):",
        "shop.cart.Cart.total",
        "shop.Cart.total",
        "shop/cart.py:Cart.total",
        "shop/cart.py::Cart::total",
        "(*Cart).total",
        "Cart<T>.total",
        "shop/cart.py:4",
    ],
)
def test_symbols_as_agents_write_them(project, symbol):
    assert project(SHOP).defined(symbol) == ["shop/cart.py:4"]


@settings(derandomize=True)
@given(st.text())
def test_any_text_has_a_last_part(text):
    assert parts_of(text)


@settings(derandomize=True)
@given(
    st.lists(st.from_regex(r"[A-Z][a-z_0-9]*", fullmatch=True), min_size=1, max_size=5),
    st.sampled_from([".", "::", "#"]),
)
def test_a_qualified_name_splits_into_its_parts(parts, separator):
    assert parts_of(f"`def {separator.join(parts)}()`") == parts


def test_the_most_used_comes_first_and_tests_last(project):
    assert project(SHOP).defined("total") == ["shop/order.py:2", "shop/cart.py:4", "tests/test_till.py:1"]


def test_inherited_members_and_modules(project):
    p = project(SHOP)
    assert p.defined("Cart.save") == ["shop/cart.py:2"]
    assert [each["kind"] for each in p.everything("find_definition", symbol="shop.order")] == ["module"]


def test_go_to_definition(project):
    p = project(SHOP)
    assert p.defined("total", at="till.py:4") == ["shop/cart.py:4"]
    assert places(p.everything("find_definition", at="till.py:5")) == ["shop/order.py:2"]
    assert p.defined("thing", at="till.py:8") == ["till.py:3"]


def test_an_unknown_receiver_gives_every_possible_definition_and_says_so(project):
    answer = project(SHOP).call("find_definition", symbol="total", at="till.py:7")
    assert places(answer["results"])[:2] == ["shop/order.py:2", "shop/cart.py:4"]
    assert "name only" in answer["notes"][0]


def test_a_line_number_that_has_drifted(project):
    answer = project(SHOP).call("find_definition", symbol="total", at="till.py:3")
    assert places(answer["results"]) == ["shop/cart.py:4"]
    assert "line 4" in answer["notes"][0]


def test_the_body_is_shown_only_for_one_answer(project):
    p = project(SHOP)
    assert "return 404" in p.text("find_definition", symbol="Cart.total")
    several = p.text("find_definition", symbol="total")
    assert "Adds up the prices." in several and "return 404" not in several


def test_a_miss_offers_near_spellings(project):
    p = project(SHOP)
    answer = p.call("find_definition", symbol="Cart.totle")
    assert answer["results"] == [] and "Near: total" in answer["notes"][0]
    assert "Order.total" in p.call("find_definition", symbol="Basket.total")["notes"][0]


def test_path_narrows_and_a_miss_points_outside_it(project):
    p = project(SHOP)
    assert p.defined("total", path="tests") == ["tests/test_till.py:1"]
    assert "shop/cart.py:3" in p.call("find_definition", symbol="Cart", path="tests")["notes"][0]


def test_a_miss_names_a_file_that_was_not_parsed(project):
    p = project("#- a.py\nx = 1\n")
    p.write("bundle.min.js", "function hidden(){};" * 2000)
    assert "bundle.min.js" in " ".join(p.call("find_definition", symbol="hidden")["notes"])


def test_pages_reach_every_definition(project):
    p = project("".join(f"#- m{n}.py\ndef total(): ...\n" for n in range(40)))
    assert len(set(p.defined("total", max_tokens=100))) == 40


@pytest.mark.parametrize("arguments", [{}, {"at": "till.py"}, {"at": "till.py:99"}, {"symbol": "x" * 2000}])
def test_bad_input(project, arguments):
    with pytest.raises(UserError):
        project(SHOP).call("find_definition", **arguments)


def test_a_heading_does_not_hide_the_function_that_it_names(project):
    p = project("#- a.py\ndef total(): ...\n#- README.md\n# total()\n# Getting started\n")
    assert p.defined("total()") == ["a.py:1"]
    assert p.defined("Getting started") == ["README.md:2"]


def test_a_doc_comment_is_shown_once_wherever_it_is_written(project):
    p = project('#- a.go\npackage a\n// Total adds up.\nfunc Total() {}\n#- a.py\ndef total():\n    """Adds up."""\n')
    assert p.text("find_definition", symbol="Total").count("adds up") == 1
    assert p.text("find_definition", symbol="total").count("Adds up") == 1


def test_a_constructors_qualified_name_does_not_mean_its_class(project):
    assert project("#- Cart.java\nclass Cart {\n  Cart() {}\n}\n").defined("Cart.Cart") == ["Cart.java:2"]


def test_a_types_name_leaves_out_its_constructors(project):
    assert project("#- Cart.java\nclass Cart {\n  Cart() {}\n}\n").defined("Cart") == ["Cart.java:1"]


def test_a_namesake_in_tests_does_not_hide_the_body(project):
    p = project("#- a.py\ndef total():\n    return 404\n#- tests/test_a.py\ndef total(): ...\n")
    text = p.text("find_definition", symbol="total")
    assert "return 404" in text and "tests/test_a.py:1" in text


def test_an_alias_points_on_to_its_type(project):
    p = project("#- a.c\nstruct cart { int n; };\ntypedef struct cart basket;\n")
    assert p.call("find_definition", symbol="basket")["notes"] == ["basket stands for cart, at a.c:1."]


def test_a_missing_member_points_to_its_owner_and_its_likeliest_namesake(project):
    p = project("""
        #- Auth/Login.php
        <?php class Login { function remember() {} }
        #- Cache/Store.php
        <?php class Store { function remember() {} }
        #- Facade.php
        <?php
        /** @method static mixed remember(string $key) */
        class Cache {}
    """)
    near, mention, _ = p.call("find_definition", symbol="Cache::remember")["notes"]
    assert "Near: Store.remember Cache/Store.php:1, Login.remember" in near
    assert "Facade.php:2: /** @method static mixed remember" in mention


def test_a_heading_does_not_hide_the_member_that_it_documents(project):
    p = project("""
        #- vi.ts
        interface Tools {
          mock(): void
        }
        export const vi: Tools = make()
        #- vi.md
        # vi
        ## mock
    """)
    assert p.defined("vi.mock") == ["vi.ts:2", "vi.md:2"]


def test_pasted_declarations_and_php_spellings(project):
    p = project("""
        #- a.c
        #define OK 0
        char *look_up(int key) { return 0; }
        #- Router.php
        <?php class Router {
            public $routes;
            function dispatch() {}
        }
    """)
    for written, place in {
        "#define OK": "a.c:1",
        "char *look_up(int key)": "a.c:2",
        "*look_up": "a.c:2",
        "Router::class": "Router.php:1",
        "Router::$routes": "Router.php:2",
        "Router@dispatch": "Router.php:3",
        "public void dispatch(String a)": "Router.php:3",
    }.items():
        assert p.defined(written) == [place], written
    assert p.defined("how to dispatch") == []


def test_a_miss_names_the_library_that_is_not_installed(project):
    p = project("""
        #- package.json
        {"dependencies": {"queries": "1"}}
        #- page.ts
        import { useQuery } from "queries";
    """)
    assert "page.ts:1 imports useQuery from queries, whose source was not found" in p.text(
        "find_definition", symbol="useQuery"
    )
