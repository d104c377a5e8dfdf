"""Files as people save them give the facts of a clean file, or say why not."""

import codecs
import contextlib
import os

import pytest
from msgspec.structs import replace

from cidx.facts import codec
from cidx.index.extract.job import Job
from cidx.index.extract.process import Worker
from cidx.index.extract.records import make_record
from cidx.index.extract.text import LARGEST_PARSED

SOURCES = {
    "a.py": "# café\nclass Kiln:\n    def fire(self):\n        return 'é'\n",
    "a.ts": "// café\nexport class Kiln {\n  fire() { return 'é'; }\n}\n",
    "a.go": "package a\n\n// café\nfunc Fire() string { return `é` }\n",
    "A.java": '// café\nclass Kiln {\n  String fire() { return "é"; }\n}\n',
    "tsconfig.json": '{\n  // café\n  "compilerOptions": {"baseUrl": "src"}\n}\n',
}
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-8 mark": lambda text: text.encode("utf-8-sig"),
    "utf-16 le": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16 be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "latin-1": lambda text: text.encode("latin-1"),
}


def record(path, data):
    return make_record(Job(path, b"", data))


def defined(made):
    return [(each.name, each.line) for each in codec.decode_definitions(made.definitions)]


@pytest.mark.parametrize("path", SOURCES)
@pytest.mark.parametrize("saving", SAVINGS)
def test_another_saving_gives_the_same_record(path, saving):
    clean, saved = record(path, SOURCES[path].encode()), record(path, SAVINGS[saving](SOURCES[path]))
    assert clean.definition_count
    assert replace(saved, word_keys="", name_keys="") == replace(clean, word_keys="", name_keys="")


def test_a_declared_python_encoding():
    assert defined(record("a.py", "# coding: koi8-r\ndef мир(): pass\n".encode("koi8-r"))) == [("мир", 2)]


def test_one_stray_byte_garbles_only_its_own_line():
    assert defined(record("a.js", b"// \xff\n" + "function mixé() {}\n".encode())) == [("mixé", 2)]


def test_bare_carriage_returns_that_hide_every_definition_are_named():
    assert record("a.go", b"// notes\rpackage a\rfunc F() {}\r").problem == "its lines end in a bare CR"


def test_a_file_that_breaks_indexing_is_skipped_and_named(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "from cidx.index.terms import grams\ngrams.signature = lambda text: 1 / 0\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with contextlib.closing(Worker()) as worker:
        [made] = worker.extract([Job("a.txt", b"", b"text")])
    assert made.source is None
    assert made.problem.startswith("a bug in cidx's indexer (ZeroDivisionError at ")


def test_a_bug_in_an_extractor_is_not_blamed_on_the_parser(monkeypatch):
    monkeypatch.setattr("cidx.index.extract.records.without_markers", lambda text: {}[text])
    made = record("a.py", b"x = 1\n")
    assert made.problem.startswith("a bug in cidx's python extractor (KeyError at cidx.index.extract.records:")
    assert codec.unpack(made.source) == b"x = 1\n"


def test_a_parser_that_fails_is_named_as_such(monkeypatch):
    monkeypatch.setattr("cidx.lower.parsers._parser", lambda name: {}[name])
    assert record("a.py", b"x = 1\n").problem == "its parser failed with KeyError"


def test_a_script_without_a_suffix_is_known_by_its_first_line():
    assert defined(record("bin/run", b"#!/usr/bin/env -S python3.12 -u\ndef main(): pass\n")) == [("main", 2)]


def test_a_stray_nul_is_text_and_many_are_binary():
    assert defined(record("a.py", b"x = '\0'\ndef after(): pass\n"))[-1] == ("after", 2)
    assert record("clip.ts", b"G@\0\x10\0\xff" * 100).problem == "binary"


@pytest.mark.parametrize(
    ("ours", "theirs", "names"),
    [
        ("function a() {}\n", "function b() {}\n", [("a", 2), ("b", 6), ("after", 9)]),
        ("function a(x) {\n", "function a(y) {\n", [("a", 2), ("after", 9)]),
    ],
)
def test_merge_conflicts_keep_their_lines(ours, theirs, names):
    closing = "}" if ours.endswith("{\n") else ""
    text = f"<<<<<<< HEAD\n{ours}||||||| base\nold(\n=======\n{theirs}>>>>>>> other\n{closing}\nfunction after() {{}}\n"
    made = record("a.js", text.encode())
    assert defined(made) == names
    assert codec.unpack(made.source) == text.encode()


@pytest.mark.parametrize(
    ("data", "problem"),
    [(b"function f(){};" * 9000, "minified"), (b"f();\n" * (LARGEST_PARSED // 4), "larger than 4 MiB")],
    ids=["minified", "huge"],
)
def test_what_is_not_parsed_is_still_stored(data, problem):
    made = record("a.js", data)
    assert (made.problem, made.definition_count, codec.unpack(made.source)) == (problem, 0, data)


def extract_between_neighbours(worker, data):
    try:
        jobs = [Job("a.py", b"", b"def a(): pass\n"), Job("odd.py", b"", data), Job("z.py", b"", b"def z(): pass\n")]
        before, odd, after = worker.extract(jobs)
    finally:
        worker.close()
    assert defined(before) + defined(after) == [("a", 1), ("z", 1)]
    assert codec.unpack(odd.source) == data
    return odd


def test_a_file_that_would_crash_its_grammar_costs_only_its_own_facts():
    nested = "".join(f"{' ' * depth}if x:\n" for depth in range(700)) + " " * 700 + "f('')\n"
    odd = extract_between_neighbours(Worker(), nested.encode())
    assert odd.definition_count == 0


def test_a_file_that_stalls_its_grammar_is_stored_as_text(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(
        "from cidx.lower import parsers\n"
        "parse = parsers.parse\n"
        "parsers.parse = lambda name, source: any(iter(int, 1)) if b'stall' in source else parse(name, source)\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    odd = extract_between_neighbours(Worker(seconds_per_file=1.5), b"def stall(): pass\n")
    assert odd.problem in ("it stalls its parser", "it crashes its parser")  # Windows cannot tell which


def test_a_worker_killed_from_outside_is_replaced_and_no_file_is_blamed():
    worker = Worker()
    worker.start().kill()
    assert extract_between_neighbours(worker, b"def fine(): pass\n").problem == ""
