import pytest

from support.project import places


@pytest.fixture
def shop(project):
    p = project("""
        #- shop/cart.py
        class Cart:
            def total(self):
                price = 1
                return price

            def empty(self):
                return None
        #- docs/prices.md
        The price is right.
    """)
    for number in range(30):
        p.write(f"tests/test_{number}.py", "def test_it():\n" + "    assert price\n" * (number + 1))
    return p


def test_hits_come_source_first_with_their_symbols(shop):
    first = shop.call("search_code", query="price", mode="word", view="hits")
    assert first["total"] == 3 + sum(range(1, 31))
    assert [(r["path"], r["line"], r["symbol"]) for r in first["results"][:2]] == [
        ("shop/cart.py", 3, "Cart.total"),
        ("shop/cart.py", 4, "Cart.total"),
    ]


@pytest.mark.parametrize("view", ["auto", "hits", "code"])
@pytest.mark.parametrize("max_tokens", [100, 700])
def test_paging_reaches_every_line_once_within_the_budget(shop, view, max_tokens):
    arguments = {"query": "price", "mode": "word", "view": view, "max_tokens": max_tokens, "context": 1}
    found = places(shop.everything("search_code", **arguments))
    assert len(found) == len(set(found)) == 468
    assert len(shop.text("search_code", **arguments)) <= 4 * max_tokens


def test_a_flood_is_summed_up_with_the_next_call(shop):
    text = shop.text("search_code", query="price", mode="word")
    assert "468 lines in 32 files" in text
    assert "tests/ 465, shop/ 2" in text
    assert "tests/test_29.py 30" in text
    assert 'next: narrow with path="tests/"' in text


def test_a_first_page_may_stop_counting_but_its_cursor_reaches_all(shop, monkeypatch):
    monkeypatch.setattr("cidx.query.search.text.scan._FLOOD", 100)
    monkeypatch.setattr("cidx.query.search.text.scan._MUCH_WORK", 0)
    first = shop.call("search_code", query="price", mode="word", max_tokens=200)
    assert first["at_least"]
    assert 100 <= first["total"] < 468
    assert len(set(places(shop.everything("search_code", query="price", mode="word", max_tokens=200)))) == 468


def test_one_file_shows_clusters_with_context(shop):
    assert shop.text("search_code", query="return", mode="word", path="cart.py").split("\n")[1:] == [
        "shop/cart.py",
        "@ Cart.total 2-4",
        "  3         price = 1",
        "  4         return price",
        "  5",
        "  6     def empty(self):",
        "  7         return None",
    ]


def test_the_code_view_gives_the_whole_definition(shop):
    [result] = shop.everything("search_code", query="price = 1", mode="literal", view="code")
    assert result["text"] == "    def total(self):\n        price = 1\n        return price"


def test_the_files_view_counts_without_text(shop):
    results = shop.everything("search_code", query="price", view="files", max_tokens=100)
    assert len(results) == 32
    assert results[0] == {"path": "tests/test_29.py", "count": 30, "query": "price"}


def test_the_counts_view_crosses_queries_and_paths(shop):
    results = shop.everything("search_code", queries=["price", "Cart"], paths=["shop", "tests"], view="counts")
    assert [(r["query"], r["path"], r["count"]) for r in results] == [
        ("price", "shop", 2),
        ("price", "tests", 465),
        ("Cart", "shop", 1),
        ("Cart", "tests", 0),
    ]


def test_a_miss_says_what_would_match(shop):
    assert "ignore_case" in shop.text("search_code", query="CART:", mode="literal")
    assert "shop/cart.py" in shop.text("search_code", query="Cart", mode="word", scope="tests")
    assert "No indexed file is in path shoop" in shop.text("search_code", query="Cart", mode="word", path="shoop")


def test_a_long_line_is_clipped_around_its_match(project):
    p = project()
    p.write("wide.txt", "x" * 5000 + " needle " + "y" * 5000)
    text = p.text("search_code", query="needle", mode="word", max_tokens=100)
    assert " needle " in text
    assert len(text) <= 400


def test_twelve_queries_page_within_a_small_budget(shop):
    queries = [f"{' ' * n}price"[-5 - n % 2 :] + "|zz" * n for n in range(12)]
    arguments = {"queries": queries, "mode": "regex", "path": "tests/test_2?.py"}
    assert len(shop.text("search_code", **arguments)) <= 2800
    assert len(shop.everything("search_code", **arguments, max_tokens=700)) == 12 * sum(range(21, 31))
