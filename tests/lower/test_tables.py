"""Every kind, field and token that a language's table names is in its grammar."""

import json
import subprocess
import sys

import pytest

from cidx import languages
from cidx.lower.parsers import grammar

# In an interpreter of its own, all that `parts` has recorded comes from one language.
_NAMED = """
import gc, json, sys
from cidx import languages
from cidx.lower import parts
from cidx.lower.table import TableOf
from cidx.lower.walk import spread_keys

languages.module_of(sys.argv[1], "extractor")
tables = [each for each in gc.get_objects() if isinstance(each, TableOf)]
keys = set()
for table in tables:
    keys |= {*spread_keys(table.nodes), *spread_keys(table.patterns), *spread_keys(table.parameters)}
    keys |= table.comments | table.attributes | table.modifier_lists
    if form := table.generics:
        [parts.every(getattr(form, field)) for field in form.__struct_fields__]
tokens = {key[1:-1] for key in keys if key.startswith('"')} | parts.TOKENS
kinds = {key for key in keys | parts.KINDS if not key.startswith('"')} - {"ERROR"}
print(json.dumps([len(tables), sorted(kinds), sorted(tokens), sorted(parts.FIELDS)]))
"""


def grammars_by_folder():
    found = {}
    for language in languages.every_language():
        if language.grammar:
            found.setdefault(languages.module_of(language.key, "extractor").__name__, []).append(language)
    return [(each[0].key, [language.grammar for language in each]) for each in found.values()]


@pytest.mark.parametrize(("key", "names"), grammars_by_folder())
def test_a_table_names_only_what_its_grammar_has(key, names):
    printed = subprocess.run([sys.executable, "-c", _NAMED, key], capture_output=True, text=True, check=True).stdout
    tables, kinds, tokens, fields = json.loads(printed)
    grammars = [grammar(name) for name in names]
    visible = {
        (each.node_kind_for_id(kind), each.node_kind_is_named(kind))
        for each in grammars
        for kind in range(each.node_kind_count)
        if each.node_kind_is_visible(kind)
    }
    assert tables
    assert [kind for kind in kinds if (kind, True) not in visible] == []
    assert [token for token in tokens if (token, False) not in visible] == []
    assert [field for field in fields if not any(each.field_id_for_name(field) for each in grammars)] == []
