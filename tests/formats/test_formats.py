"""Outlines of documents and data files."""

from textwrap import dedent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cidx.facts.outline import Outline
from cidx.languages import detect, module_of
from cidx.lower import nesting


def definitions(path, text):
    source = dedent(text).lstrip("\n").encode()
    language = detect(path, source)
    return module_of(language.key, "extractor").extract(source, language).definitions


def spans(path, text):
    found = definitions(path, text)
    return [f"{Outline(found).qualified(i)} {d.start_line}-{d.end_line}" for i, d in enumerate(found)]


def test_markdown_headings_nest_and_skip_code_comments_and_front_matter():
    text = """
        ---
        title: x
        ---
        # Shop [![ci](a.svg)](b)

        ````sh
        # a comment
        ```
        ````
        ## The `Cart<T>` **type** { #cart }
        <!--
        # hidden
        -->

        Paying
        ------
        - item
        ---
        <h3 align="center">By [card](x.md)</h3>

        # C# ##
        #hashtag
    """
    assert spans("a.md", text) == [
        "Shop 4-19",
        "Shop.The Cart<T> type 10-13",
        "Shop.Paying 15-19",
        "Shop.Paying.By card 19-19",
        "C# 21-22",
    ]


def test_restructuredtext_levels_follow_the_order_of_styles():
    text = """
        ====
        Shop
        ====

        .. _cart:

        The ``Cart`` in :mod:`shop`
        ===========================

        Example::

            Not a title
            -----------

        Totals
        ------

        ----------

        Paying
        ======
        Text.
    """
    expected = ["Shop 1-22", "Shop.The Cart in shop 5-18", "Shop.The Cart in shop.Totals 15-18", "Shop.Paying 20-22"]
    assert spans("a.rst", text) == spans("a.txt", text) == expected


def test_plain_text_is_not_taken_for_restructuredtext():
    assert detect("LICENSE.txt", b"Terms\n=====\n\nYou may.\n") is None


def test_json_keys_with_comments_and_trailing_commas():
    text = """
        {
          // "not": 1
          "compilerOptions": {
            "paths": {"@/*": ["src/*"]}, /* "no": 2 */
            "url": "http://x/{\\"a\\": 1}",
          },

          "references": [
            {"path": "a"}
          ]
        }
    """
    assert spans("tsconfig.json", text) == [
        "compilerOptions 3-6",
        "compilerOptions.paths 4-4",
        "compilerOptions.paths.@/* 4-4",
        "compilerOptions.url 5-5",
        "references 8-10",
        "references.path 9-9",
    ]
    assert definitions("a.json", text)[2].signature == '@/*: ["src/*"]'


def test_yaml_keys_skip_scalars_that_look_like_keys():
    text = """
        # What runs.
        jobs:
          test: &base
            steps:
            - name: one
              run: |
                fake: key
                # kept
            - "a: b"
            - http://host
            "on": [a,
              b: c]

          lint:
            <<: *base
        ---
        kind: Pod # why: not
    """
    assert spans("ci.yml", text) == [
        "jobs 2-15",
        "jobs.test 3-12",
        "jobs.test.steps 4-10",
        "jobs.test.steps.name 5-5",
        "jobs.test.steps.run 6-8",
        "jobs.test.on 11-12",
        "jobs.lint 14-15",
        "kind 17-17",
    ]
    assert definitions("ci.yml", text)[0].doc == "What runs."


def test_toml_tables_hold_their_keys():
    text = '''
        title = """
        [not.a.table]
        """
        [tool.ruff]
        select = [
          ["x"],  # ]
        ]
        "line-length" = 120

        [[bin]]
        name = 'a'
    '''
    assert spans("a.toml", text) == [
        "title 1-3",
        "tool.ruff 4-8",
        "tool.ruff.select 5-7",
        "tool.ruff.line-length 8-8",
        "bin 10-11",
        "bin.name 11-11",
    ]


def test_make_targets_span_their_recipes():
    text = (
        "CC := gcc \\\n  -O2\nCC = cc\n.PHONY: all\n# Builds it.\nall ship-it: $(OBJ:.c=.o)\n\techo a: b\nifdef X\n"
        "\techo\nendif\n\ndefine run\nx: y\nendef\nall: FLAGS = 1\n$(info a: b)\n%.o: %.c ## Compiles.\n\t$(CC)\n"
    )
    found = definitions("Makefile", text)
    assert [(d.name, d.kind, d.line, d.end_line, d.doc) for d in found] == [
        ("CC", "variable", 1, 2, ""),
        ("all", "target", 6, 9, "Builds it."),
        ("ship-it", "target", 6, 9, "Builds it."),
        ("run", "macro", 12, 14, ""),
        ("%.o", "target", 17, 18, "Compiles."),
    ]


def test_sql_creates_and_columns():
    text = """
        -- CREATE TABLE ghost (id int);
        CREATE TABLE IF NOT EXISTS shop."points" (
          id numeric(10, 2) DEFAULT ';',
          key text,
          PRIMARY KEY (id),
          KEY by_id (id)
        );
        create unique index by_key on points (key);
        CREATE INDEX ON points (id);
        CREATE OR REPLACE FUNCTION award(n int) RETURNS int AS $$
          CREATE TEMP TABLE scratch (id int);
        $$ LANGUAGE sql;
        CREATE TRIGGER audit AFTER INSERT ON points BEGIN
          SELECT CASE WHEN 1 THEN 2 END;
        END;
        SELECT 1;
    """
    assert spans("a.sql", text) == [
        "points 2-7",
        "points.id 3-3",
        "points.key 4-4",
        "by_key 8-8",
        "award 10-12",
        "audit 13-15",
    ]


def test_one_record_stands_for_a_long_list():
    assert spans("a.json", "[\n" + '{"id": 1, "at": {"x": 2}},\n' * 5000 + "]") == ["id 2-2", "at 2-2", "at.x 2-2"]


def test_a_huge_file_sheds_depth_and_still_reaches_its_end():
    text = "".join(f"k{n}:\n  a: 1\n  b: 2\n" for n in range(1500))
    assert spans("a.yml", text) == [f"k{n} {3 * n + 1}-{3 * n + 3}" for n in range(1500)]


def test_deep_nesting_is_cut_off():
    assert len(definitions("a.yaml", "".join(f"{' ' * n}level{n}:\n" for n in range(400)))) == nesting.DEEPEST
    assert definitions("a.md", ">" * 400 + " quote\n") == []


PIECES = [*"\n\n\n \t:=#-[]{}\"'`\\,();|a", "```", "===", '"""', "create table t", "define x", "/*", "$$", "é"]


@pytest.mark.parametrize("path", ["a.md", "a.rst", "a.json", "a.yml", "a.toml", "Makefile", "a.sql"])
@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_text_gives_spans_that_nest(path, pieces):
    text = "".join(pieces)
    found = definitions(path, text)
    for definition in found:
        assert 1 <= definition.start_line <= definition.line <= definition.end_line <= text.count("\n") + 1
        if definition.parent >= 0:
            assert found[definition.parent].end_line >= definition.end_line
