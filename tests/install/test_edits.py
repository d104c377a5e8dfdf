"""Adding and removing an entry changes nothing else in a JSON or TOML file."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cidx.app.install import jsonc, toml
from cidx.app.install.settings import with_value, without

KEYS = ("servers", "cidx")
ENTRY = {"command": "C:\\é\\cidx", "args": ["serve"]}


def test_a_member_is_added_in_the_files_own_style():
    text = '{\r\n\t"servers": {\r\n\t\t"a": "//" // mine\r\n\t}\r\n}'
    expected = '{\r\n\t"servers": {\r\n\t\t"a": "//", // mine\r\n\t\t"cidx": {\r\n\t\t\t"b": 1\r\n\t\t}\r\n\t}\r\n}'
    assert jsonc.put(text, KEYS, {"b": 1}) == expected


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        (jsonc, '{"servers": {}}'),
        (jsonc, '\ufeff{\n  // mine\n  "servers": {\n    "a": {"b": [1,]},\n  },\n}\n'),
        (jsonc, '{\n    "servers": {\n        "a": 1 /* , */  \n\n    }\n}\n'),
        (jsonc, '{\n  "servers": {\n    // none yet\n  }\n}\n'),
        (toml, ""),
        (toml, '# mine\r\nmodel = "m"\r\n'),
        (toml, '[servers.a]\ncommand = "x"\n\n[other]\nb = 1 # mine\n# the end\n'),
    ],
)
def test_removing_undoes_adding(syntax, text):
    edited = syntax.put(text, KEYS, ENTRY)
    assert syntax.loads(edited) == with_value(syntax.loads(text), KEYS, ENTRY)
    assert syntax.remove(edited, KEYS) == text


@pytest.mark.parametrize(
    ("syntax", "text"),
    [
        (jsonc, ""),
        (jsonc, "// only a comment"),
        (jsonc, '{"servers": null}'),
        (toml, 'servers = {a = {command = "x"}}\n'),
        (toml, 'servers.a.command = "x"'),
        (toml, 'note = """\n[servers.cidx]\nb = 1\n"""\n'),
    ],
)
def test_unusual_layouts(syntax, text):
    edited = syntax.put(text, KEYS, ENTRY)
    assert syntax.loads(edited) == with_value(syntax.loads(text), KEYS, ENTRY)
    assert without(syntax.loads(syntax.remove(edited, KEYS)), KEYS) == without(syntax.loads(text), KEYS)


def test_removing_a_table_keeps_the_comment_above_the_next():
    text = '[servers.cidx]\nargs = [\n  "serve",\n]\n\n[servers.cidx.env]\nA = "b"\n\n# mine\n[servers.cidx2]\nb = 1\n'
    assert toml.remove(text, KEYS) == "\n# mine\n[servers.cidx2]\nb = 1\n"


@pytest.mark.parametrize("text", ['{"a": {', "[]", "{,}", '{"a": 1} x', "{/* open"])
def test_broken_json_is_refused(text):
    with pytest.raises(ValueError, match=r"line|object"):
        jsonc.loads(text)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["a", "b,}", "//", "cidx"]), unique=True), st.booleans(), st.data())
def test_comments_survive_anywhere(names, trailing_comma, data):
    members = [token for name in names for token in (json.dumps(name), ":", "{", "}", ",")]
    tokens = ["{", '"servers"', ":", "{", *(members if trailing_comma else members[:-1]), "}", "}"]
    gaps = st.sampled_from(["", " ", "\n  ", '/* mine " , */', "// mine }\n"])
    text = "".join(token + ("" if token == "{" else data.draw(gaps)) for token in tokens)
    edited = jsonc.put(text, KEYS, ENTRY)
    assert jsonc.loads(edited) == with_value(jsonc.loads(text), KEYS, ENTRY)
    removed = jsonc.remove(edited, KEYS)
    assert jsonc.loads(removed) == {"servers": {name: {} for name in names if name != "cidx"}}
    assert "cidx" in names or removed.count("mine") == text.count("mine")
