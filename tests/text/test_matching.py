"""Text search against Python's `re`, which reads these patterns as ripgrep does."""

import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cidx.errors import UserError
from cidx.query.search.text.matchers import matcher_for
from cidx.query.search.text.scan import matching_lines, tally
from support.project import Project, places

PIECES = ["abcd", "ABCD", "kiss", "\N{KELVIN SIGN}i\N{LATIN SMALL LETTER LONG S}s", "año", "AÑO", "日本語", "x_1", "42"]
SEPARATORS = ["", " ", ".", "-", "é", "\t", "→"]
ATOMS = [*PIECES, r"\w", r"\W", r"\d", r"\s", r"\S", ".", r"\.", " ", "[a-c]", "[^a-c]", "[Kk]", r"[\w-]", r"[^\w]"]

lines = st.lists(st.sampled_from(PIECES + SEPARATORS), max_size=6).map("".join)
regexes = st.recursive(
    st.sampled_from([*ATOMS, r"\b", "^", "$"]),
    lambda inner: st.one_of(
        st.lists(inner, min_size=2, max_size=4).map("".join),
        st.lists(inner, min_size=2, max_size=3).map(lambda options: f"(?:{'|'.join(options)})"),
        st.tuples(inner, st.sampled_from(["?", "*", "+", "{2}", "{0,2}"])).map(lambda p: f"(?:{p[0]}){p[1]}"),
        inner.map(lambda part: f"(?i:{part})"),
    ),
    max_leaves=6,
)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    project = Project(folder / "repo", folder / "cache")
    texts = {
        f"f{i}_{j}.txt": [first + gap + second for gap in SEPARATORS[(i + j) % 3 :: 3]] + ["", first]
        for i, first in enumerate(PIECES)
        for j, second in enumerate(PIECES)
    }
    texts["long.txt"] = ["#" * 50] * 200 + ["año abcd.42", "kiss-x_1"]  # long enough to jump to an anchor
    for path, rows in texts.items():
        project.write(path, "\n".join(rows) + "\n")
    yield project, texts
    project.close()


def assert_same_lines(corpus, query, mode, ignore_case, oracle):
    project, texts = corpus
    expected = {(path, n) for path, rows in texts.items() for n, row in enumerate(rows, 1) if oracle.search(row)}
    matcher = matcher_for(query, mode, ignore_case)
    with project.context() as context:
        found = tally(context.snapshot, matcher, lambda _: True)
        got = {(f.path, n) for f, _ in found.counts for n, _ in matching_lines(context.snapshot, matcher, f)}
    assert got == expected
    assert found.total == len(expected)


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(regexes, st.booleans())
@pytest.mark.parametrize("bytes_per_jump", [0, 1500], ids=["by anchors", "by scanning"])
def test_a_regex_finds_every_line_and_no_other(corpus, monkeypatch, bytes_per_jump, regex, ignore_case):
    monkeypatch.setattr("cidx.query.search.text.matchers._BYTES_PER_JUMP", bytes_per_jump)
    assert_same_lines(corpus, regex, "regex", ignore_case, re.compile(regex, re.IGNORECASE * ignore_case))


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(lines, st.integers(0, 3), st.integers(0, 3), st.sampled_from(["literal", "word"]), st.booleans())
def test_text_finds_every_line_and_no_other(corpus, line, left, right, mode, ignore_case):
    text = line[left : len(line) - right] or "bc"
    regex = re.escape(text) if mode == "literal" else rf"(?<!\w){re.escape(text)}(?!\w)"
    assert_same_lines(corpus, text, mode, ignore_case, re.compile(regex, re.IGNORECASE * ignore_case))


@settings(max_examples=300)
@given(st.text("ab()[]{}|*+?\\^$-,1:<=!Pix", max_size=10))
def test_any_pattern_is_run_or_refused_with_a_reason(regex):
    try:
        count = matcher_for(regex, "regex", False).count(b"ab\n\xc3\xa9\n")
    except UserError as error:
        assert "mode=literal" in str(error)
    else:
        assert count <= 2


def test_a_line_with_several_anchors_counts_once_and_in_order():
    filler = b"#" * 9000 + b"\n"
    text = filler + b"a FIXME\nTODO FIXME TODO\nTODO\n"
    offsets = matcher_for("TODO|FIXME", "regex", False).offsets(text)
    assert [offset - len(filler) for offset in offsets] == [2, 8, 24]


@pytest.mark.parametrize(("regex", "count"), [(r"[\n]b", 0), (r"[\na]b", 1)])
def test_an_anchor_that_starts_with_a_line_break_is_passed(regex, count):
    assert matcher_for(regex, "regex", False).count(b"#" * 9000 + b"\na\nb\nab\n") == count


@pytest.mark.parametrize(("query", "mode"), [("abcd.42", "literal"), (r"日本語\W*(kiss|42)", "regex"), ("x_1", "word")])
def test_the_index_narrows_the_files(corpus, query, mode):
    project, texts = corpus
    with project.context() as context:
        found = tally(context.snapshot, matcher_for(query, mode, False), lambda _: True)
    assert 0 < len(found.counts) <= found.candidates < len(texts) / 3


@pytest.mark.parametrize(
    ("regex", "named"),
    [("a(?=b)", "look-ahead"), ("(?<!a)b", "look-behind"), (r"(a)\1", "back-reference"), ("(a", "unclosed `("),
     ("[a", "unclosed `["), (r"a\nb", "line break"), ("*a", "nothing to repeat"), (r"\p{Nope}", "Nope")],
)  # fmt: skip
def test_an_unsupported_construct_is_named(regex, named):
    with pytest.raises(UserError, match=re.escape(named)):
        matcher_for(regex, "regex", False)


def test_signatures_follow_edits_and_serve_an_older_snapshot(project, monkeypatch):
    monkeypatch.setattr("cidx.query.search.text.signatures._DEAD_ALLOWED", 0)
    p = project("#- a.txt\nversion0\n")
    with p.context() as old:
        for number in range(1, 5):
            p.write("a.txt", f"version{number}\n")
            assert p.call("search_code", query=f"sion{number}", mode="literal")["total"] == 1
        assert tally(old.snapshot, matcher_for("sion0", "literal", False), lambda _: True).total == 1


def test_a_match_never_spans_lines(project):
    p = project("#- a.txt\nfoo\nbar\nfoo bar\n")
    for regex in (r"foo\s+bar", r"foo[^x]bar", r"foo\P{L}bar", "foo[[:space:]]bar"):
        assert places(p.everything("search_code", query=regex, mode="regex")) == ["a.txt:3"], regex


def test_text_of_several_lines_is_found_at_its_first(project):
    p = project("#- a.txt\nfoo\nbaz\nfoo\nbar\n")
    assert places(p.everything("search_code", query="foo\r\nbar", mode="literal")) == ["a.txt:3"]
