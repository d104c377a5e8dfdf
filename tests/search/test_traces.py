"""Stack traces: their frames, and where those lie in the tree."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cidx.query.search.frames import Frame, read_trace
from support.project import places

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)
name = st.from_regex(r"[a-e][a-z_]{2,8}", fullmatch=True)
calls = st.lists(st.tuples(name, name, st.integers(1, 99_999)), min_size=1, max_size=6, unique=True)

# Each prints (file, function, line) triples, given innermost first, as its runtime would.
PRINTERS = {
    "py": lambda calls: (
        "Traceback (most recent call last):\n"
        + "".join(f'  File "/srv/{file}.py", line {line}, in {fn}\n    go()\n' for file, fn, line in reversed(calls))
    ),
    "js": lambda calls: "Error: no\n" + "".join(f"    at {fn} (/srv/{file}.js:{line}:7)\n" for file, fn, line in calls),
    "java": lambda calls: "".join(f"\tat srv.{file}.{fn}({file}.java:{line})\n" for file, fn, line in calls),
    "go": lambda calls: (
        "goroutine 1 [running]:\n"
        + "".join(f"x.org/srv.(*T).{fn}(0x1, {{0x2}})\n\t/srv/{file}.go:{line} +0x1d\n" for file, fn, line in calls)
    ),
    "rb": lambda calls: "".join(f"\tfrom /srv/{file}.rb:{line}:in `{fn}'\n" for file, fn, line in calls),
}


@pytest.mark.parametrize("suffix", PRINTERS)
@seeded
@given(calls=calls)
def test_frames_come_back_innermost_first(suffix, calls):
    frames = read_trace(PRINTERS[suffix](calls)).frames
    found = [(frame.path.lstrip("/"), frame.function.rpartition(".")[2], frame.line) for frame in frames]
    assert found == [(f"srv/{file}.{suffix}", function, line) for file, function, line in calls]


@seeded
@given(st.text(alphabet="ab .\n,", max_size=200))
def test_text_without_frames_is_kept_whole(text):
    trace = read_trace(text)
    assert (trace.frames, trace.rest) == ((), text)


@pytest.mark.parametrize(
    ("text", "frame"),
    [
        ('File "C:\\My App\\cart.py", line 4, in <module>', Frame("C:/My App/cart.py", 4)),
        ("shop/cart.py:4: in total\n    return x\nE   KeyError", Frame("shop/cart.py", 4, "total", "return x")),
        ("~/cart.py in total(self)\n      3 a\n----> 4     return x\n", Frame("~/cart.py", 4, "total", "return x")),
        ("at async Cart.total [as sum] (file:///app/cart.mjs:4:2)", Frame("file:///app/cart.mjs", 4, "Cart.total")),
        ("at /app/cart.js:4:2", Frame("/app/cart.js", 4)),
        ("at app//shop.Cart$Line.lambda$total$0(Cart.java:4)", Frame("shop/Cart.java", 4, "Cart.Line.total")),
        ("created by main.run.func1 in goroutine 1\n\t/app/main.go:4 +0x5", Frame("/app/main.go", 4, "run")),
    ],
)
def test_variants(text, frame):
    assert read_trace(text).frames == (frame,)


def test_the_last_cause_is_innermost():
    text = "E: outer\n\tat a.A.run(A.java:1)\nCaused by: F\n\tat a.B.load(B.java:2)\n\tat a.C.call(C.java:3)\n"
    assert [frame.function for frame in read_trace(text).frames] == ["B.load", "C.call", "A.run"]


def test_frames_are_found_though_lines_have_drifted(project):
    p = project("""
        #- shop/cart.py
        def other():
            return prices[item]

        def total(item):
            check(item)
            return prices[item]
        #- shop/till.py
        import cart
        def ring_up():
            cart.total(1)
        #- admin/views.py
        def detail():
            pass
    """)
    trace = """Traceback (most recent call last):
      File "/srv/site/views.py", line 2, in detail
        ring_up()
      File "/env/site-packages/shop/till.py", line 90, in ring_up
      File "/env/site-packages/shop/cart.py", line 2, in total
        return prices[item]
    KeyError: 1"""
    answer = p.call("search_code", query=trace)
    assert (answer["mode"], places(answer["results"])) == ("trace", ["shop/cart.py:6", "shop/till.py:2"])
    assert [result["role"] for result in answer["results"]] == ["implementation", "caller"]
    assert answer["notes"] == ["1 of 3 frames are not in the files searched."]


def test_a_compiled_file_leads_to_its_source(project):
    p = project("#- src/cart.ts\n\n\nexport function total() {}\n")
    assert places(p.call("search_code", query="at total (/app/dist/cart.js:1:9)")["results"]) == ["src/cart.ts:3"]
