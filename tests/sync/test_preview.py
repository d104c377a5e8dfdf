"""Answers during a large build equal those of the finished index."""

import contextlib

import pytest

from cidx.app.tools.arguments import parse_call
from cidx.app.tree import Tree
from cidx.index.source.working_tree import WorkingTree
from cidx.index.terms.words import is_posted, posted_words
from support.processes import SHOP, eventually

MORE = """
    #- .gitattributes
    made/* linguist-generated
    #- made/other.py
    class Order:
        def total(self): ...
    Order().total(), filter(cart__total=1)
    #- page.html
    {{ cart.total }}
    #- docs/notes.md
    # Total
    subtotal
"""
CALLS = [
    ("find_definition", {"symbol": "total"}),
    ("find_definition", {"symbol": "total", "at": "shop/till.py:5"}),
    ("find_references", {"symbol": "Cart.total"}),
    ("outline_file", {"path": "shop"}),
    ("expand", {"target": "Cart.total", "relation": "callers"}),
    ("expand", {"target": "cart.py:6"}),
    ("search_code", {"query": "otal(", "mode": "literal"}),
]


@pytest.fixture
def building(project, monkeypatch):
    monkeypatch.setattr("cidx.app.tree.LARGE_BUILD", 2)
    p = project(SHOP + MORE)
    tree = Tree.of_folder(WorkingTree(str(p.root)), p.cache, watched=True, patience=0.5)
    yield p, lambda tool, arguments: tree.answer(parse_call(tool, arguments)).data() | {"index_age_ms": 0}, tree
    tree.close()


def test_a_preview_gives_the_answers_of_the_finished_index(building):
    p, call, tree = building
    with tree.index.current().transaction():  # nothing can be committed meanwhile
        assert eventually(lambda: call(*CALLS[0])["fresh"])
        p.write("shop/new.py", "from shop.cart import Cart\nCart().total()\n")
        early = [call(*each) for each in CALLS]
        assert not call("search_code", {"query": "sum prices"})["fresh"]
        assert not call("find_definition", {"symbol": "totl"})["fresh"]  # near spellings need every name
    eventually(lambda: call("repo_map", {})["fresh"])
    assert early == [call(*each) for each in CALLS]
    assert "shop/new.py" in {each["path"] for each in early[2]["results"]}


def test_a_build_starts_no_batch_while_it_gives_way_and_goes_on_afterwards(building):
    p, call, tree = building
    assert eventually(lambda: call("repo_map", {})["fresh"])
    indexer = tree.synchroniser.indexer
    with indexer.giving_way():
        for name in ("first", "second", "third"):  # an idle lane is already waiting for one
            p.write(f"{name}.py", "x = 1\n")
            is_fresh = call("repo_map", {})["fresh"]
        assert not is_fresh
    assert eventually(lambda: call("repo_map", {})["fresh"])


@pytest.mark.parametrize("text", [b"subtotal\ntotal_x", b"a\ntotals total", b"cart__total=1\n", b"__total__\n", b""])
def test_a_word_is_sought_as_it_is_posted(text):
    for word in (b"total", b"cart", b"a", b"subtotal", b"__total__"):
        assert is_posted(word, text) == (word in posted_words(text).encode().split())


def test_the_first_build_of_a_tree_of_middling_size_is_previewed(project):
    p = project(SHOP + "".join(f"    #- more/module_{number}.py\n    x = 1\n" for number in range(600)))
    tree = Tree.of_folder(WorkingTree(str(p.root)), p.cache, watched=True, patience=0.5)
    with contextlib.closing(tree), tree.index.current().transaction():
        assert eventually(lambda: tree.answer(parse_call(*CALLS[0])).data()["fresh"])
