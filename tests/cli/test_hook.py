"""`cidx hook` speaks at three moments, in each client's form, and is otherwise silent."""

import io
import json
import sys

import pytest

from cidx.app.cli.main import run
from cidx.app.hook.greps import identifier_sought
from support.processes import SHOP, cli


@pytest.fixture
def shop(project, monkeypatch):
    p = project(SHOP)
    p.commit()
    monkeypatch.setenv("CIDX_CACHE_DIR", str(p.cache))
    monkeypatch.setattr("cidx.app.cli.hook._PATIENCE", None)
    return p


@pytest.fixture
def fire(shop, monkeypatch, capsys):
    def fire(raw=None, **event):
        text = raw if raw is not None else json.dumps({"cwd": str(shop.root / "shop"), **event}).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text)))
        assert run(["hook"]) == 0
        output = capsys.readouterr()
        assert output.err == ""
        return json.loads(output.out or "{}")

    return fire


def after(fire, tool, **given):
    reply = fire(hook_event_name="PostToolUse", tool_name=tool, tool_input=given)
    return reply["hookSpecificOutput"]["additionalContext"] if reply else ""


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("grep -rn total .", "total"),
        ("cd shop && /usr/bin/rg -t py -C 3 '\\btotal\\(' | head", "total"),
        ("git grep -n -e 'def total'", "total"),
        ("find . -name '*.py' | xargs -r grep --include '*.py' total", "total"),
        ("ps aux | grep total", None),
        ("grep -v total cart.py", None),
        ("grep 'total|sum' .", None),
        ("rg '$(touch made)'", None),
        ("echo grep total", None),
    ],
)
def test_the_identifier_of_a_grep(command, name):
    assert identifier_sought(command) == name


def test_a_cold_index_and_any_fault_give_silence(shop, fire):
    assert fire(hook_event_name="SessionStart") == {} and after(fire, "Grep", pattern="total") == ""
    assert not list(shop.cache.rglob("*.db"))
    cli(shop, "index")
    for raw in (b"", b"[", b"[]", b"\xff", b'{"tool_name": 7}', b'{"hook_event_name": "Stop"}'):
        assert fire(raw) == {}
    assert after(fire, "Bash", command="grep 'total") == after(fire, "Grep", pattern="absent") == ""
    assert fire(hook_event_name="PreToolUse", tool_name="Grep", tool_input={"pattern": "total"}) == {}


def test_each_client_is_answered_in_its_own_form(shop, fire):
    cli(shop, "index")
    claude = fire(hook_event_name="SubagentStart")["hookSpecificOutput"]
    assert claude["hookEventName"] == "SubagentStart" and "change_impact" in claude["additionalContext"]
    assert fire(hook_event_name="sessionStart") == {"additional_context": claude["additionalContext"]}
    assert fire(source="new") == {"additionalContext": claude["additionalContext"]}
    said = fire(toolName="grep", toolArgs='{"pattern": "total"}')["additionalContext"]
    assert "Cart.total at shop/cart.py:4" in said and "Of 3 lines that hold the name, 2 use it" in said
    gemini = fire(hook_event_name="AfterTool", tool_name="grep_search", tool_input={"pattern": "total"})
    assert gemini["hookSpecificOutput"]["additionalContext"] == said


def test_many_definitions_stay_within_300_tokens(shop, fire):
    shop.write("many.py", "".join(f"class {'Long' * 20}{n}:\n    def total(self): ...\n" for n in range(40)))
    cli(shop, "index")
    said = after(fire, "Bash", command="rg total")
    assert "several definitions" in said and " more\n" in said and len(said) <= 1200


def test_an_edit_gets_the_lines_that_it_broke(shop, fire):
    cli(shop, "index")
    cart, text = shop.root / "shop/cart.py", (shop.root / "shop/cart.py").read_text()
    shop.write("shop/cart.py", text.replace("404", "405"))
    assert after(fire, "Edit", file_path=str(cart)) == ""
    shop.write("shop/cart.py", text.replace("total", "amount"))
    assert "shop/till.py:5" in after(fire, "Edit", file_path=str(cart))
    assert "shop/till.py:5" in after(fire, "apply_patch", command="*** Begin Patch\n*** Update File: cart.py\n")
    assert after(fire, "Write", file_path=str(shop.root / "other.py")) == ""
