"""Cycles and huge inputs end, with an honest answer."""

from cidx.query.references import judging, survey
from cidx.semantics.memo import Memo


def test_cyclic_imports_and_inheritance_leave_a_use_name_only(project):
    project("""
        #- a.py
        from b import B, ghost
        class A(B): ...
        class Cart:
            def «def»total(self): ...
        A().«name-only»total()
        ghost.«name-only»total()
        #- b.py
        from a import A, ghost
        class B(A): ...
    """).assert_references()


def test_recursive_functions_give_what_their_other_branches_return(project):
    project("""
        #- a.py
        class Cart:
            def «def»total(self): ...
        def even(n):
            return odd(n) if n else Cart()
        def odd(n):
            return even(n)
        even(2).«typed»total()
        odd(1).«typed»total()
    """).assert_references()


def test_a_chain_too_long_to_follow_is_listed_as_name_only(project):
    links = "".join(f"def f{n + 1}(): return f{n}()\n" for n in range(2000))
    project(
        f"#- a.py\nclass Cart:\n    def «def»total(self): ...\ndef f0(): return Cart()\n{links}"
        "f2000().«name-only»total()\nf5().«typed»total()\n"
    ).assert_references()


def test_every_one_of_very_many_uses_is_counted(project):
    p = project("#- a.py\ndef total(): ...\n" + "total()\n" * 30_000)
    assert p.call("find_references", symbol="total")["total"] == 30_000


def test_files_past_the_limit_are_reported_and_reached_by_path(project, monkeypatch):
    monkeypatch.setattr(survey, "_BYTES_PER_QUERY", 10_000)
    p = project("#- a.py\ndef total(): ...\n" + "".join(f"#- u{n}.py\nimport a\na.total()\n" for n in range(5)))
    answer = p.call("find_references", symbol="total")
    assert (answer["total"], answer["at_least"]) == (0, True)
    assert "5 more files" in answer["notes"][0]
    narrowed = p.call("find_references", symbol="total", path="u4.py")
    assert (narrowed["total"], narrowed["at_least"]) == (1, False)


def test_uses_past_the_step_limit_are_kept_as_name_only(project, monkeypatch):
    monkeypatch.setattr(judging, "_STEPS_PER_QUERY", 0)
    p = project("#- a.py\ndef total(): ...\ntotal()\n#- b.py\nimport a\na.total()\n")
    answer = p.call("find_references", symbol="total")
    assert [each["confidence"] for each in answer["results"]] == ["exact", "name-only"]
    assert "too many uses" in answer["notes"][0]


def test_a_result_cut_short_by_a_cycle_is_not_remembered():
    memo = Memo()
    edges = {"a": "b", "b": "a"}

    def reach(node):
        return memo.get(node, frozenset(), lambda: frozenset(node) | reach(edges[node]))

    assert reach("a") == reach("b") == {"a", "b"}


def test_a_result_from_an_inner_cycle_does_not_outlive_the_outer_one():
    memo = Memo()
    edges = {"a": "bd", "b": "ca", "c": "b", "d": "c"}

    def reach(node):
        return memo.get(node, frozenset(), lambda: frozenset(node).union(*map(reach, edges[node])))

    assert [reach(node) for node in "ad"] == [set("abcd")] * 2


def test_releasing_a_memo_releases_those_made_from_it():
    memo = Memo()
    others = [memo, memo.twin(), memo.another().another()]
    assert [each.get("key", "fallback", lambda: "first") for each in others] == ["first"] * 3
    memo.release()
    assert [each.get("key", "fallback", lambda: "second") for each in others] == ["second"] * 3
