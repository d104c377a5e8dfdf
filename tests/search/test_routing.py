"""Which search a query goes to, by its look and then by what the index holds."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cidx.query.search.concept.query import read_query
from cidx.query.search.routing import Look, look_of
from support.project import places

seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)
names = st.from_regex(r"[A-Za-z_][A-Za-z0-9_]{0,12}", fullmatch=True)
words = st.from_regex(r"[a-z]{2,9}", fullmatch=True).filter(lambda word: look_of(f"{word} x") is Look.PROSE)

CODE = """
    #- shop/cart.py
    import requests_cache

    class Cart:
        def total(self):
            raise ValueError("Cannot total a cart once it is paid")

        def total_weight(self):
            return fetch(404)

    def grand_total(): ...
    #- shop/order.py
    class Order:
        def total(self): ...
    #- tests/test_cart.py
    def total(): ...
"""


@pytest.mark.parametrize(
    ("query", "look"),
    [
        ("Cart::total", Look.NAME),
        ("`def total()`", Look.NAME),
        ("empty?", Look.NAME),
        (r"class \w+Error", Look.REGEX),
        ("TODO|FIXME", Look.REGEX),
        ("^import", Look.REGEX),
        ("get.*cache", Look.REGEX),
        ("total(", Look.CODE),
        ("a || b == c", Look.CODE),
        ("--dry-run", Look.CODE),
        ("items[0]", Look.CODE),
        ("where is the total (with tax) worked out for a whole cart?", Look.PROSE),
        ("how does C++ name mangling work?", Look.PROSE),
        ("header names are case-insensitive", Look.PROSE),
        ('  File "a.py", line 3, in f', Look.TRACE),
    ],
)
def test_looks(query, look):
    assert look_of(query) is look


@seeded
@given(st.lists(names, min_size=1, max_size=4), st.sampled_from([".", "::", "#"]), st.sampled_from(["", "()"]))
def test_any_qualified_name_is_a_name(parts, separator, ending):
    assert look_of(separator.join(parts) + ending) is Look.NAME


@seeded
@given(st.lists(words, min_size=3, max_size=60), st.sampled_from(["", "?", "."]))
def test_any_sentence_is_prose(sentence, ending):
    assert look_of(" ".join(sentence) + ending) is Look.PROSE


@seeded
@given(st.text(max_size=300))
def test_any_text_can_be_read(text):
    query = read_query(text)
    assert look_of(f" {text}\n") is look_of(text)
    assert all(term.weight > 0 for term in query.terms)
    assert all(max(pair) < len(query.terms) for pair in query.pairs)


@pytest.mark.parametrize(
    ("query", "mode", "first"),
    [
        ("Order.total", "symbol", "shop/order.py:2"),
        ("Cart", "symbol", "shop/cart.py:3"),
        ("total_wei", "symbol", "shop/cart.py:7"),
        ("grand_totla", "symbol", "shop/cart.py:10"),
        ("requests_cache", "word", "shop/cart.py:1"),
        ("fetch", "word", "shop/cart.py:8"),
        ("order.py", "concept", "shop/order.py:1"),
        ("404", "word", "shop/cart.py:8"),
        ("weights", "concept", "shop/cart.py:7"),
        ("Cannot total a cart once it is paid", "literal", "shop/cart.py:5"),
        ("fetch(", "literal", "shop/cart.py:8"),
        (r"def \w+_weight", "regex", "shop/cart.py:7"),
        (r"fetch\(\d+", "regex", "shop/cart.py:8"),
        ("weight of a cart", "concept", "shop/cart.py:7"),
    ],
)
def test_auto_says_which_mode_it_chose(project, query, mode, first):
    answer = project(CODE).call("search_code", query=query)
    assert (answer["mode"], places(answer["results"])[0]) == (mode, first)


def test_what_only_looks_like_a_regex_is_searched_as_text(project):
    p = project("#- a.txt\nmatch (.*\n")
    for view in ("auto", "files", "counts"):
        answer = p.call("search_code", query="(.*", view=view)
        assert (answer["mode"], answer["total"]) == ("literal", 1)


def test_symbols_come_exact_then_by_prefix_then_by_sub_word(project):
    results = project(CODE).call("search_code", query="total", mode="symbol")["results"]
    assert [result["symbol"] for result in results] == [
        "Cart.total", "Order.total", "total", "Cart.total_weight", "grand_total",
    ]  # fmt: skip
    assert [result["reasons"][0] for result in results[2:]] == ["exact name", "prefix", "sub words"]


@pytest.mark.parametrize("query", ["totalwei", "totalWeight"])
def test_a_prefix_ignores_separators(project, query):
    result = project(CODE).call("search_code", query=query, mode="symbol")["results"][0]
    assert (result["symbol"], result["reasons"][0]) == ("Cart.total_weight", "prefix")


@pytest.mark.parametrize(
    ("message", "line"),
    [
        ("Error: Upload timed out in 5000ms.", 3),
        (r"No rows were found for [App\Models\User] 5", 4),
        ("Item matching query does not exist.", 5),
    ],
)
def test_a_message_with_values_leads_to_the_line_that_prints_it(project, message, line):
    p = project("""
        #- a.py
        def fail(kind, limit):
            # it timed out in "the" past
            a = f"{kind} timed out in {limit}ms."
            b = f"No rows were found for [{kind}]"
            c = "%s matching query does not exist." % kind
        #- upload.py
        def upload_item_for_user(query, rows, error): ...
    """)
    results = p.call("search_code", query=message)["results"]
    assert [at for at in places(results) if at.startswith("a.py")] == [f"a.py:{line}"] == places(results[:1])
    assert p.text("search_code", query=message).startswith("literal: 1 found, then 1 similar")


def test_a_message_is_found_in_a_template_of_several_lines(project):
    p = project("#- a.ts\nconst text = `${\n  kind\n} timed out in ${limit}ms.`\n")
    answer = p.call("search_code", query="Error: Test timed out in 5000ms.")
    assert (answer["mode"], places(answer["results"])) == ("literal", ["a.ts:3"])
