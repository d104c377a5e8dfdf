"""The truth makers: the language server's client against a stand-in, and the tracer against real pytest."""

import shutil
import sys

import pytest

from benchmark.corpus.pins import Project
from benchmark.truth import builds, served, traced
from benchmark.truth.packages import Package
from benchmark.truth.servers import Server

pytestmark = pytest.mark.skipif(not shutil.which("rg"), reason="files are listed by ripgrep")

# Like the real ones, it binds nothing until it has loaded the project, and guesses at words in comments.
SLOW_STARTER = """
import json, sys, threading

loaded = threading.Event()
LEADS_TO = {2: 0, 3: 1, 4: 0}  # from the line of a use to the line of a declaration

def send(**message):
    body = json.dumps(message).encode()
    sys.stdout.buffer.write(b"Content-Length: %d\\r\\n\\r\\n%b" % (len(body), body))
    sys.stdout.flush()

def finish_loading():
    loaded.set()
    send(method="window/logMessage", params={"message": "Loaded"})

def whole(line):
    return {"start": {"line": line, "character": 0}, "end": {"line": line, "character": 40}}

while header := sys.stdin.buffer.readline():
    sys.stdin.buffer.readline()
    message = json.loads(sys.stdin.buffer.read(int(header.split()[1])))
    method, params = message["method"], message["params"]
    if method == "initialize":
        send(id=message["id"], result={})
    elif method == "initialized":
        threading.Timer(0.2, finish_loading).start()
    elif method == "textDocument/documentSymbol":
        members = [{"name": "total(int)", "kind": 6, "selectionRange": whole(line)} for line in (0, 1)]
        types = [{"name": name, "kind": 5, "selectionRange": whole(line), "children": [members[line]]}
                 for line, name in enumerate(["Cart", "Till"])]
        send(id=message["id"], result=types if loaded.is_set() else None)
    elif "id" in message:
        line = LEADS_TO.get(params["position"]["line"])
        place = {"uri": params["textDocument"]["uri"], "range": whole(line or 0)}
        send(id=message["id"], result=None if line is None else [place])
"""
JAVA = """class Cart { int total(int n) {} }
class Till { int total(int n) {} }
class A { int a = cart.total(1); }
class B { int b = till.total(1); }
// the total
"""


def write(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)


def test_a_server_is_asked_once_it_has_loaded_and_only_about_code(tmp_path):
    write(tmp_path, {"server.py": SLOW_STARTER, "tree/Shop.java": JAVA, "environments/stand-in-1/installed": ""})
    command = (sys.executable, str(tmp_path / "server.py"))
    server = Server(Package("npm", "stand-in", "1"), command, (".java",), "java", ready="Loaded")
    found = served.symbols(server, tmp_path / "tree", tmp_path, 10)
    assert sorted((one.name, one.line, one.refs, one.others, one.checker) for one in found) == [
        ("total", 1, ("Shop.java:3",), ("Shop.java:2", "Shop.java:4"), "stand-in 1"),
        ("total", 2, ("Shop.java:4",), ("Shop.java:1", "Shop.java:3"), "stand-in 1"),
    ]


def test_source_roots_come_from_packages(tmp_path):
    write(tmp_path, {"lib/src/a/b/C.java": "package a.b;\n", "a/D.java": "package a;\n"})
    classpath = builds.eclipse_project(tmp_path, ["lib/src/a/b/C.java", "a/D.java"])[".classpath"]
    assert '<classpathentry kind="src" path=""/><classpathentry kind="src" path="lib/src"/>' in classpath


SUITE = {
    "pytest.ini": "[pytest]\n",
    "till.py": """import functools
@functools.cache
def open_drawer(): pass
def add(): pass
def configure(): pass
def unused(): pass
def refund(): pass
configure()
""",
    "test_drawer.py": """import pytest, till
@pytest.fixture(scope="module")
def drawer(): till.open_drawer()
def test_first(drawer): till.configure()
@pytest.mark.parametrize("n", [1, 2])
def test_second(drawer, n): pass
""",
    "test_sums.py": "import till\ndef test_add(): till.add()\ndef test_fails(): assert till.refund()\n"
    + "".join(f"def test_idle_{n}(): pass\n" for n in range(5)),
}


def test_a_trace_credits_fixtures_and_leaves_out_imports_and_failures(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    write(tmp_path / "tree", SUITE)
    found = traced.functions(Project("till", "python"), tmp_path / "tree", tmp_path)
    assert sorted((one.symbol, one.line, one.tests, one.idle_files) for one in found) == [
        ("add", 4, ("test_sums.py::test_add",), ("test_drawer.py",)),
        ("open_drawer", 3, ("test_drawer.py::test_first", "test_drawer.py::test_second"), ("test_sums.py",)),
    ]
