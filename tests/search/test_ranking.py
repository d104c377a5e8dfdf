"""Concept search: what comes first, what it says of it, and when it says that there is nothing."""

import pytest

from support.project import places

SHOP = '''
    #- shop/cart.py
    class Cart:
        """The items that a customer has picked."""

        def total(self, tax):
            """Add up the prices, with tax."""
            return sum(item.price for item in self.items) * (1 + tax)

        def empty(self):
            self.items = []
    #- shop/tokens.py
    from shop import settings

    class ResetTokens:
        def make_token(self, user):
            return sign(user.id, now())

        def check_token(self, token):
            if now() - token.time > settings.RESET_TIMEOUT:
                raise ValueError("This link has run out of time")
            return True
    #- shop/settings.py
    RESET_TIMEOUT = 3600
    CURRENCY = "EUR"
    #- shop/db_cfg.py
    def load(path):
        return read(path)
    #- shop/sockets.py
    class WebSocket:
        def close(self): ...
    #- shop/invoice.py
    def render_invoice(order):
        return f"{order.number}: {order.amount}"
    #- tests/test_cart.py
    from shop.cart import Cart

    def test_sums():
        assert Cart().total(0) == 0

    def test_prices_with_tax():
        """Add up the prices, with tax."""
        assert Cart().total(0.2) == 0
    #- docs/cart.md
    # Carts
    A cart can add up its prices with tax.
'''


@pytest.fixture
def shop(project):
    return project(SHOP)


def first(p, query, **arguments):
    return p.call("search_code", query=query, **arguments)["results"][0]


@pytest.mark.parametrize(
    ("query", "symbol"),
    [
        ("add up prices with tax", "Cart.total"),
        ("where are reset tokens checked", "ResetTokens.check_token"),
        ("loading the database configuration", "load"),
        ("web socket", "WebSocket"),
        ("invoice renderer", "render_invoice"),
    ],
)
def test_the_definition_that_answers_comes_first(shop, query, symbol):
    assert first(shop, query, mode="concept")["symbol"] == symbol


def test_a_hit_carries_its_evidence(shop):
    hit = first(shop, "where are reset tokens checked")
    assert (hit["path"], hit["start_line"], hit["end_line"]) == ("shop/tokens.py", 7, 10)
    assert (hit["confidence"], hit["role"]) == ("high", "implementation")
    assert "file name" in hit["reasons"]
    assert 35 < hit["tokens"] < 50


def test_a_role_is_lifted_when_the_query_asks_for_it(shop):
    assert first(shop, "cart prices tax")["file_role"] == "source"
    assert first(shop, "tests of cart prices tax")["file_role"] == "test"


def test_scope_and_path_apply_before_ranking(shop):
    assert first(shop, "cart prices tax", scope="docs", limit=1)["path"] == "docs/cart.md"
    assert first(shop, "cart prices tax", paths=["!shop", "!docs"], limit=1)["path"] == "tests/test_cart.py"


@pytest.mark.parametrize("query", ["kubernetes deployment rollout", "kubernetes pod rollout order", "the of and"])
def test_a_topic_that_is_not_there_has_no_matches(shop, query):
    answer = shop.call("search_code", query=query)
    assert (answer["results"], answer["total"]) == ([], 0)
    assert "grep" in " ".join(answer["notes"])


def test_a_mistyped_path_does_not_read_like_a_miss(shop):
    assert "No indexed file is in path shopp" in shop.text("search_code", query="cart prices", path="shopp")


def test_a_report_leads_to_its_topic_and_to_the_message_that_it_quotes(shop):
    report = """Customers cannot get back into their accounts

    Since the last release several people wrote to us about this. They had items in the cart, asked for a mail, and
    followed it right away, so it cannot be that they were too slow. All that they see on the page is:

    ValueError: This link has run out of time
    """
    assert places(shop.call("search_code", query=report)["results"])[:2] == ["shop/cart.py:2", "shop/tokens.py:9"]


def test_a_comment_above_a_definition_belongs_to_it(project):
    p = project("""
        #- wait.go
        package wait

        func Other() {}

        // Pause sleeps with exponential backoff between attempts.
        func Pause(n int) {}
    """)
    assert first(p, "backoff exponential attempts")["symbol"] == "Pause"


def test_text_without_definitions_and_without_spaces_is_found(project):
    p = project("#- NOTES\n" + "filler\n" * 40 + "用户登录失败时重试\nGröße der Warteschlange\n")
    assert first(p, "登录失败 重试")["line"] == 41
    assert first(p, "warteschlange größe")["line"] == 42


def test_a_file_too_long_for_short_numbers_is_ranked(project):
    p = project("#- big.py\n" + "\n" * 70_000 + "def drain_queue(): ...\n")
    assert places([first(p, "queue draining")]) == ["big.py:70001"]


def test_other_files_get_a_turn(project):
    many = "".join(f"def retry_upload_{n}(): ...\n" for n in range(30))
    p = project(f"#- a.py\n{many}" + "".join(f"#- f{n}.py\ndef retry_upload_once(): ...\n" for n in range(9)))
    results = p.call("search_code", query="retry upload")["results"]
    assert len(results) == 10
    assert len({result["path"] for result in results}) >= 5


def test_history_breaks_a_tie(project):
    p = project("#- a.py\ndef retry_upload(): ...\n#- b.py\ndef retry_upload():  ...\n")
    assert first(p, "upload retry")["path"] == "a.py"
    p.commit()
    p.write("b.py", "def retry_upload(): ...\n")
    p.commit()
    hit = first(p, "upload retry")
    assert hit["path"] == "b.py"
    assert "changed recently" in hit["reasons"]


def test_an_updated_index_scores_as_a_new_one(shop):
    before = shop.call("search_code", query="cart prices tax")["results"]
    original = (shop.root / "shop/cart.py").read_text()
    shop.write("shop/cart.py", "tax = prices = 1\n")
    assert shop.call("search_code", query="cart prices tax")["results"] != before
    shop.write("shop/cart.py", original)
    assert shop.call("search_code", query="cart prices tax")["results"] == before


def test_a_prototype_makes_way_for_its_body(project):
    p = project("#- keys.h\nint remove_expired(int key);\n#- db.c\nint remove_expired(int key) { return key; }\n")
    assert places(p.call("search_code", query="removing expired keys")["results"]) == ["db.c:1"]


def test_a_field_that_many_types_have_is_shown_once(project):
    p = project("".join(f"#- m{n}.py\nclass Kind{n}:\n    retry_delay = 1\n" for n in range(3)))
    assert places(p.call("search_code", query="delay of a retry")["results"]) == ["m0.py:2"]
