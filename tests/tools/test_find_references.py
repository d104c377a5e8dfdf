import pytest

from cidx.query.references.occurrences import lines_holding
from support.project import places

SHOP = """
#- shop.py
class Cart:
    def total(self): ...
class Gift(Cart):
    def total(self): ...
#- till.py
from shop import Cart, Gift
def ring(cart: Cart, gift: Gift, form):
    # the total
    cart.total()
    gift.total()
    total = 1
    print(form.total)
#- tests/test_till.py
import shop
shop.Cart().total()
#- README.md
The total is shown, but no subtotal.
"""


def test_every_line_that_holds_the_name_is_accounted_for(project):
    answer = project(SHOP).call("find_references", symbol="Cart.total")
    assert answer["lines"] == {"definitions": 2, "references": 3, "other_symbols": 2, "text": 2}
    assert places(answer["results"]) == ["till.py:4", "till.py:7", "tests/test_till.py:2"]
    assert answer["target"]["at"] == "shop.py:2"


def test_the_text(project):
    assert project(SHOP).text("find_references", symbol="Cart.total").split("\n") == [
        "Cart.total  shop.py:2",
        "9 lines hold the name: 3 uses, 2 definitions, 2 other symbols, 2 in comments, strings or docs",
        "2 confirmed, 1 possible",
        "overridden by Gift.total shop.py:4",
        "confirmed",
        "till.py",
        "  4 ring: cart.total()",
        "possible, name-only",
        "till.py",
        "  7 ring: print(form.total)",
        "confirmed",
        "tests/test_till.py",
        "  2 shop.Cart().total()",
    ]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"kind": "read"}, "till.py:7"),
        ({"scope": "tests"}, "tests/test_till.py:2"),
        ({"path": "!till.py"}, "tests/test_till.py:2"),
    ],
)
def test_filters_narrow_the_uses_and_count_the_rest(project, arguments, expected):
    answer = project(SHOP).call("find_references", symbol="Cart.total", **arguments)
    assert (places(answer["results"]), answer["outside"], answer["lines"]["references"]) == ([expected], 2, 3)


def test_an_ambiguous_name_gives_candidates_and_no_uses(project):
    answer = project(SHOP).call("find_references", symbol="total")
    assert answer["results"] == [] and answer["target"] is None
    assert [(each["at"], each["count"]) for each in answer["candidates"]] == [("shop.py:2", 2), ("shop.py:4", 1)]


def test_a_line_that_uses_the_symbol_picks_it(project):
    assert project(SHOP).call("find_references", at="till.py:5")["target"]["symbol"] == "Gift.total"


def test_source_wins_over_tests_and_the_answer_says_so(project):
    answer = project("#- a.py\ndef ring(): ...\n#- tests/test_a.py\ndef ring(): ...\n").call(
        "find_references", symbol="ring"
    )
    assert answer["target"]["at"] == "a.py:1" and "tests/test_a.py:1" in answer["notes"][0]


def test_uses_under_a_chain_of_aliases(project):
    p = project("""
        #- price.py
        def total(): ...
        #- api.py
        from price import total as amount
        #- till.py
        from api import amount as due
        due()
        #- other.py
        def amount(thing): thing.amount()
    """)
    answer = p.call("find_references", symbol="total")
    assert (places(answer["results"]), answer["aliased"]) == (["api.py:1", "till.py:1", "till.py:2"], 2)


def test_a_librarys_name_gets_its_uses_as_name_only(project):
    results = project("#- a.py\nimport json\njson.dumps(1)\n").everything("find_references", symbol="json.dumps")
    assert [(each["line"], each["confidence"]) for each in results] == [(2, "name-only")]


def test_a_local_variable(project):
    p = project("#- a.py\ndef f(n):\n    return n\ndef g(n): ...\n")
    assert places(p.everything("find_references", symbol="n", at="a.py:2")) == ["a.py:1", "a.py:2"]


def test_unknown_receivers_are_summed_up(project):
    p = project(
        "#- a.py\nclass A:\n    def save(self): ...\ndef f(form, x):\n"
        + "    form.save()\n" * 5
        + "    x.get(1).save()\n"
    )
    assert p.call("find_references", symbol="save")["receivers"] == {"form.": 5, "x.get().": 1}


def test_the_smallest_budget_pages_through_every_use(project):
    p = project("#- a.py\ndef total(): ...\n" + f"total({'1, ' * 100})\n" * 30)
    assert [each["line"] for each in p.everything("find_references", symbol="total", max_tokens=100)] == [*range(2, 32)]


def test_words_end_as_ripgrep_ends_them():
    assert lines_holding("total\nétotal\ntotal_\n—total—\n$total total\ntotalé".encode(), "total") == {1, 4, 5}


def test_a_receiver_named_like_the_owner_leads_the_possible_uses(project):
    p = project(
        "#- a.py\nclass FileStorage:\n    def save(self): ...\ndef f(form, x):\n    form.save()\n    x.storage.save()\n"
    )
    assert places(p.everything("find_references", symbol="save")) == ["a.py:5", "a.py:4"]


def test_headings_are_no_candidates_beside_code(project):
    p = project("#- a.py\ndef ring(): ...\n#- b.py\ndef ring(): ...\n#- README.md\n# ring\n")
    assert [each["at"] for each in p.call("find_references", symbol="ring")["candidates"]] == ["a.py:1", "b.py:1"]


def test_later_clauses_are_definitions(project):
    p = project("""
        #- a.ex
        defmodule A do
          def total([]), do: 0
          def total([h | t]) do
            h + total(t)
          end
        end
        #- B.hs
        size :: [a] -> Int
        size [] = 0
        size (_:t) = 1 +
          size t
    """)
    assert p.call("find_references", at="a.ex:3")["lines"] == {
        "definitions": 2, "references": 1, "other_symbols": 0, "text": 0,
    }  # fmt: skip
    assert p.call("find_references", symbol="size")["lines"] == {
        "definitions": 3, "references": 1, "other_symbols": 0, "text": 0,
    }  # fmt: skip


def test_a_source_file_with_no_parser_is_named(project):
    p = project("#- a.py\ndef total(): pass\n#- page.haml\n{{ total() }} {{ absent }}\n#- notes.txt\ntotal\n")
    assert "on 1 line in page.haml, not parsed" in p.text("find_references", symbol="total")
    assert "on 1 line in page.haml, not parsed" in p.text("find_definition", symbol="absent")


def test_code_made_from_a_schema_wins_over_the_schema(project):
    p = project("#- a.proto\nmessage Ping {}\n#- a.pb.go\npackage a\ntype Ping struct{}\nvar _ Ping\n")
    assert p.call("find_references", symbol="Ping")["target"]["at"] == "a.pb.go:2"


def test_a_line_with_several_definitions_says_so(project):
    p = project("#- a.ts\nclass Cart { total() {} }\n")
    assert "also defines total" in p.text("find_references", at="a.ts:1")
