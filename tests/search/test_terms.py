"""How text becomes terms, and what is stored of them for one file."""

import pytest

from cidx.errors import IndexDamaged
from cidx.facts.model import Definition, Facts
from cidx.index.terms.concepts import concept_keys
from cidx.index.terms.impacts import impact_of, key_prefix
from cidx.index.terms.passages import Passages
from cidx.index.terms.stems import parts_of, stem, term_id


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("parseHTTPHeader", ["parse", "http", "header"]),
        ("__get_or_create", ["get", "or", "create"]),
        ("userIDs", ["user", "ids"]),
        ("sha256Sum", ["sha", "256", "sum"]),
        ("größe_maxLen", ["grösse", "max", "len"]),
        ("登录失败", ["登录", "录失", "失败"]),
    ],
)
def test_parts(word, parts):
    assert parts_of(word) == parts


def test_a_term_is_stored_with_its_fields_and_lines():
    facts = Facts([Definition("cartTotal", "function", 2, 2, 3, doc="Sums the cart.")])
    keys, _, data = concept_keys("shop/cart.x", "source", b"first\nfn cartTotal\n  carts carts\n", facts)
    cart, passages = term_id(stem("cart")), Passages(data)
    found = passages.find(cart)
    assert found[:4] == (False, True, [0], [0])
    assert [passages.line_of(row) for row in found.rows] == [2, 3]
    assert [passages.passage_of_row[row] for row in found.rows] == [0, 0]
    assert [impact_of(key)[1:] for key in keys if key.startswith(key_prefix(cart))] == [(True, False, True)]
    assert passages.find(term_id("absent")) is None


@pytest.mark.parametrize(("path", "role"), [("de.po", "docs"), ("app.js", "minified")])
def test_only_the_path_of_a_translation_or_a_bundle_is_kept(path, role):
    assert len(concept_keys(path, role, b"many words here", Facts())[0]) == 1


def test_a_file_without_terms_is_readable():
    assert Passages(concept_keys("a", "source", b"", Facts())[2]).find(1) is None


def test_cut_data_is_reported_as_damage():
    data = concept_keys("cart.x", "source", b"some words", Facts())[2]
    for length in (0, 26, len(data) - 2):
        with pytest.raises(IndexDamaged):
            Passages(data[:length])
