"""Input as agents write it, and the rules that hold for every tool."""

import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cidx.app.render import cursor
from cidx.app.render.page import clip, escape
from cidx.app.tools.arguments import parse_call
from cidx.app.tools.catalog import TOOLS
from cidx.app.tools.paths import PathFilter, find_path
from cidx.app.tools.requests import SearchCode
from cidx.errors import UserError
from support.processes import SHOP

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


def test_values_are_coerced_and_blanks_mean_the_default():
    call = parse_call(
        "search_code",
        {"query": [404, "null"], "queries": '["a"]', "path": "", "paths": [], "limit": "0", "mode": " Word ",
         "ignore_case": "true", "context": 9.0, "scope": None, "max_tokens": 0},
    )  # fmt: skip
    assert call.request == SearchCode(("404", "null", '["a"]'), mode="word", ignore_case=True, context=5)
    assert call.max_tokens == 700


@pytest.mark.parametrize(("given_", "budget"), [(1, 100), ("500", 500), (10**9, 20_000)])
def test_the_budget_is_brought_into_range(given_, budget):
    assert parse_call("repo_map", {"max_tokens": given_}).max_tokens == budget


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"query": " "}, "query is needed"),
        ({"query": "x", "mode": "psychic"}, "'psychic'. Valid ones: auto, concept"),
        ({"query": "x", "max_tokenz": 1}, "'max_tokenz'. Valid ones: query"),
        ({"query": "x" * 32_001}, "the most is 32,000"),
        ({"queries": list("abcdefghijklm")}, "the most is 12"),
        ({"query": "x", "limit": "many"}, "whole number"),
    ],
)
def test_bad_input_is_named_beside_a_call_that_works(arguments, words):
    with pytest.raises(UserError) as refusal:
        parse_call("search_code", arguments)
    assert words in str(refusal.value)
    parse_call("search_code", json.loads(str(refusal.value).rpartition("search_code ")[2]))


@given(st.data())
def test_any_arguments_give_a_call_or_a_user_error(data):
    tool = data.draw(st.sampled_from(TOOLS))
    arguments = data.draw(st.dictionaries(st.sampled_from([p.name for p in tool.parameters]), values, max_size=3))
    try:
        call = parse_call(tool.name, tool.example | arguments)
    except UserError as error:
        assert "A call that works" in str(error)
    else:
        assert isinstance(call.request, tool.request)


def test_paths_in_every_spelling(project):
    p = project(SHOP + "    #- app/[id]/cart.ts\n    #- tests/till.py\n")
    absolute = p.root / "shop/cart.py"
    spellings = [str(absolute), absolute.as_uri(), "./shop/cart.py", "shop\\cart.py", "cart.py:4", "`Shop/CART.py`"]
    with p.context() as context:
        assert {find_path(context, spelling) for spelling in spellings} == {"shop/cart.py"}
        for path, words in (("till.py", "shop/till.py, tests/till.py"), ("cartt.py", "Did you mean shop/cart.py")):
            with pytest.raises(UserError, match=words):
                find_path(context, path)

        def passing(*paths, scope="all"):
            admits = PathFilter(context, paths, scope)
            return [file.path for file in context.snapshot.files_of(context.snapshot.by_id) if admits(file)]

        assert passing("app/[id]") == passing("*.{ts,tsx}") == passing("!*.py") == ["app/[id]/cart.ts"]
        assert passing("shop", "!till.py", "!__*") == ["shop/cart.py"]
        assert passing("till.py", scope="tests") == ["tests/till.py"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_an_absolute_path_through_a_link_to_the_root(project, tmp_path):
    p = project(SHOP)
    (tmp_path / "link").symlink_to(p.root)
    assert p.call("outline_file", path=f"{tmp_path}/link/shop/till.py")["results"][0]["name"] == "ring_up"


@given(st.lists(st.integers(0, 10**8), min_size=1, max_size=40).map(tuple), st.text(), st.text())
def test_a_cursor_gives_back_its_position_only_for_its_own_results(position, identity, other):
    written = cursor.write(position, identity)
    assert cursor.read(written, identity) == position
    with pytest.raises(UserError, match="Repeat the call"):
        cursor.read(written, identity + "." + other)


def test_a_cursor_survives_an_unrelated_edit_and_is_refused_after_a_related_one(project):
    p = project("#- a.py\ndef f(): pass\n" + "f()\n" * 200)
    arguments = {"symbol": "f", "max_tokens": 100}
    first = p.call("find_references", **arguments)
    p.write("other.py", "x = 1\n")
    second = p.call("find_references", **arguments, cursor=first["cursor"])
    assert second["results"][0]["line"] == first["results"][-1]["line"] + 1
    p.write("a.py", "def f(): pass\n" + "f()\n" * 199)
    with pytest.raises(UserError, match="have changed"):
        p.call("find_references", **arguments, cursor=first["cursor"])


@given(st.text(), st.integers(2, 50), st.integers(0, 60))
def test_clipped_and_escaped_text_is_one_short_line(text, width, around):
    line = clip(escape(text), width, around)
    assert len(line) <= width
    assert len(line.splitlines()) <= 1
    assert "\x1b" not in line


@pytest.mark.parametrize("max_tokens", [100, 150, 700])
def test_every_tool_keeps_a_hard_budget(project, max_tokens):
    name = "w" * 300
    p = project()
    p.write(f"{'d' * 200}/wide.py", f"def {name}({', '.join(f'a{n}' for n in range(300))}):\n" + f"    {name}()\n" * 50)
    calls = {
        "search_code": {"query": name},
        "find_definition": {"symbol": name},
        "find_references": {"symbol": name},
        "outline_file": {"path": "wide.py"},
        "repo_map": {},
        "expand": {"target": "wide.py:1"},
    }
    for tool, arguments in calls.items():
        assert 0 < len(p.text(tool, **arguments, max_tokens=max_tokens)) <= 4 * max_tokens, tool
        assert p.everything(tool, **arguments, max_tokens=max_tokens), tool
