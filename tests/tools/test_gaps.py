"""What was left out reaches the answer, and the work stays in step with the input."""

import cProfile
import pstats
import threading

import pytest

from cidx.app.tools import expand
from cidx.app.tools.lazy import kept
from cidx.errors import Cancelled
from cidx.query.references import hierarchy, survey
from cidx.query.resolving import resolver_for
from cidx.query.testing import selection

BASE = "#- core.py\nclass Base:\n    def save(self): ...\n"
CHILD = "from core import Base\nclass Child{}(Base):\n    def save(self):\n        Base().save()\n"
FOUR = "#- a.py\ndef one(): ...\ndef two(): ...\ndef a(): one()\ndef b(): two()\n"


@pytest.mark.parametrize("cache", [lambda snapshot, make: snapshot.shared("key", make), lambda s, m: kept(s, "key", m)])
def test_a_cached_value_brings_its_gaps_to_later_queries(project, cache):
    p = project(BASE)
    with p.context() as first:
        cache(first.snapshot, lambda: first.snapshot.note_gap("a.json cannot be read."))
    with p.context() as second:
        assert second.snapshot.gaps == ()
        cache(second.snapshot, pytest.fail)
        assert second.snapshot.gaps == ("a.json cannot be read.",)


@pytest.mark.parametrize("relation", ["references", "callers", "tests", "hierarchy"])
def test_a_relation_that_was_cut_says_so_each_time(project, monkeypatch, relation):
    monkeypatch.setattr(survey, "_BYTES_PER_QUERY", 10_000)
    monkeypatch.setattr(hierarchy, "_BYTES_OF_DEFINERS", 10_000)
    monkeypatch.setattr(selection, "THOROUGH", selection.THOROUGH._replace(files_per_name=2))
    p = project(BASE + "".join(f"#- m{n}.py\n{CHILD.format(n)}" for n in range(5)))
    for _ in range(2):
        answer = p.call("expand", target="Base.save", relation=relation)
        assert answer["at_least"]
        assert ("only some uses" if relation == "tests" else "were not read") in answer["notes"][0]


def test_every_relation_names_an_unparsed_file(project):
    p = project(BASE + "#- run.py\ndef run(thing): thing.extra()\n")
    p.write("client.py", (CHILD.format("") + "    def extra(self): ...\n" + "# padding\n" * 430_000).encode())
    asked = [("Base.save", each) for each in ("references", "callers", "tests", "hierarchy")]
    for target, relation in (*asked, ("Base", "hierarchy"), ("run", "callees"), ("client.py", "siblings")):
        answer = p.call("expand", target=target, relation=relation)
        assert "client.py" in answer["notes"][0], relation
        assert not answer["at_least"]


def test_callees_that_are_too_many_to_guess_are_named(project):
    p = project(
        "#- a.py\ndef run(x): x.save()\n" + "".join(f"class C{n}:\n    def save(self): ...\n" for n in range(4))
    )
    answer = p.call("expand", target="run", relation="callees")
    assert (answer["total"], answer["at_least"]) == (0, True)
    assert answer["notes"][0].endswith("are not listed: save.")


def test_a_range_stands_for_every_definition_in_it(project):
    callers = project(FOUR).everything("expand", target="a.py:1-2", relation="callers")
    assert [each["symbol"] for each in callers] == ["a", "b"]


def test_a_range_inside_a_function_stands_for_that_function(project):
    p = project("#- a.py\ndef one():\n    x = 1\n    return x\ndef a(): one()\n")
    assert [each["symbol"] for each in p.everything("expand", target="a.py:2-3", relation="callers")] == ["a"]


def test_a_long_range_says_where_to_go_on(project, monkeypatch):
    monkeypatch.setattr(expand, "_MOST_IN_A_RANGE", 1)
    answer = project(FOUR).call("expand", target="a.py:1-2", relation="callers")
    assert (answer["total"], answer["at_least"]) == (1, True)
    assert "pass a.py:2-2" in answer["notes"][0]


@pytest.mark.parametrize(
    ("head", "part", "tool", "arguments"),
    [
        (BASE, "class C{}(Base):\n    def save(self): self.save()\n", "find_references", {"symbol": "Base.save"}),
        (
            "#- a.go\npackage a\ntype K interface { Reset() }\n",
            "type S{0} struct{{}}\nfunc (s *S{0}) Reset() {{}}\n",
            "expand",
            {"target": "K", "relation": "hierarchy"},
        ),
    ],
    ids=["overrides", "implementers"],
)
def test_twice_the_input_takes_about_twice_the_calls(project, head, part, tool, arguments):
    p, calls = project(head), []
    path, _, start = head.removeprefix("#- ").partition("\n")
    p.call(tool, **arguments)
    for count in (150, 300):
        p.write(path, start + "".join(map(part.format, range(count))))
        p.indexed()
        with cProfile.Profile() as profile:
            p.call(tool, **arguments)
        calls.append(pstats.Stats(profile).total_calls)
    assert calls[1] < 2.3 * calls[0]


def test_resolving_stops_when_the_call_is_cancelled(project):
    cancelled = threading.Event()

    def read(snapshot, _):
        resolver = resolver_for(snapshot)
        (base,) = resolver.definitions("Base")
        resolver.shape(base)
        resolver.interface(base.file)
        cancelled.set()
        resolver.lineage(base)

    with pytest.raises(Cancelled):
        project(BASE).tree.read(read, cancelled=cancelled)


def test_code_that_was_too_large_to_read_is_named_by_every_answer(project, monkeypatch):
    monkeypatch.setattr("cidx.index.source.working_tree.LARGEST_FILE", 100)
    p = project(BASE + "#- .env\nKEY=1\n")
    for path in ("big.py", "big.csv"):
        p.write(path, "Base().save()\n" * 10)
    note = "Not indexed, so results may be missing: big.py (larger than 32 MiB)."
    assert p.call("find_references", symbol="Base.save")["notes"][0] == p.call("repo_map")["notes"][0] == note
