"""What comes with the best hit: its test, its setting, its registration, and how its siblings differ."""

from unittest.mock import Mock

from cidx.query.search import related

HANDLERS = """
    #- app/handlers.py
    from app import settings
    from app.audit import record_audit

    def on_order_created(order):
        record_audit(order)

    def on_order_shipped(order):
        record_audit(order)

    def on_refund_issued(refund):
        return min(refund.amount, settings.LARGEST_PAYOUT)
    #- app/audit.py
    def record_audit(event): ...
    #- app/settings.py
    LARGEST_PAYOUT = 500
    #- app/wiring.py
    from app import handlers

    def start(bus):
        bus.subscribe("created", handlers.on_order_created)
        bus.subscribe("shipped", handlers.on_order_shipped)
        bus.subscribe("money", handlers.on_refund_issued)
    #- tests/test_money.py
    from app.handlers import on_refund_issued

    def test_cap():
        assert on_refund_issued(big) == 500
"""


def roles(p, query, **arguments):
    results = p.call("search_code", query=query, **arguments)["results"]
    assert len({(r["path"], r["symbol"], r["start_line"]) for r in results}) == len(results)
    return {(result["role"], result["path"], result["symbol"]) for result in results}


def test_the_test_the_setting_and_the_registration_come_along(project):
    assert roles(project(HANDLERS), "when a refund is issued") >= {
        ("implementation", "app/handlers.py", "on_refund_issued"),
        ("test", "tests/test_money.py", "test_cap"),
        ("config", "app/settings.py", "LARGEST_PAYOUT"),
        ("registration", "app/wiring.py", "start"),
    }


def test_a_long_line_of_uses_is_read_once_and_in_part(project, monkeypatch):
    pattern = Mock(wraps=related._REGISTERS)
    monkeypatch.setattr(related, "_REGISTERS", pattern)
    p = project("#- masks.py\ndef shuffle_bytes(): pass\nTABLE = [" + "shuffle_bytes, " * 100 + "]\n")
    assert ("implementation", "masks.py", "shuffle_bytes") in roles(p, "shuffle the bytes")
    assert [len(call.args[0]) for call in pattern.search.call_args_list] == [300]


def test_related_hits_obey_the_filter_and_the_limit(project):
    p = project(HANDLERS)
    assert {path for _, path, _ in roles(p, "when a refund is issued", path="app/handlers.py")} == {"app/handlers.py"}
    assert len(roles(p, "when a refund is issued", limit=5)) == 5


def test_a_call_that_only_the_hit_lacks_is_pointed_out(project):
    p = project(HANDLERS)
    assert "on_refund_issued does not call record_audit" in p.text("search_code", query="when a refund is issued")
    assert ("comparison", "app/handlers.py", "on_order_created") in roles(p, "when a refund is issued")
    assert "does not call" not in p.text("search_code", query="when an order is shipped")


def test_a_handler_that_is_never_registered_is_pointed_out(project):
    audited = HANDLERS.replace("return min(", "record_audit(refund)\n        return min(")
    assert "never registered" not in project(audited).text("search_code", query="when a refund is issued")
    p = project(audited.replace('bus.subscribe("money", handlers.on_refund_issued)', "pass"))
    assert "on_refund_issued is never registered" in p.text("search_code", query="when a refund is issued")
