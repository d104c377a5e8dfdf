"""The format hash covers all that decides a record, and nothing of the read side."""

import ast
import json
import os
import shutil
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

from cidx.index.store import format

PACKAGE = Path(format.PACKAGE)
INERT = {"__init__.py", "errors.py", "index/__init__.py", "index/children.py", "index/store/__init__.py"}
EXTRACT_EVERY_LANGUAGE = """
import json, sys

opened = []
sys.addaudithook(lambda event, arguments: event == "open" and opened.append(str(arguments[0])))

from cidx import languages
from cidx.index.extract import worker

SAMPLE = b"import a.b\\nclass Cart { int total(int x) { return add(x, 1); } }\\ndef f(x):\\n    return x.y\\n"
for language in languages.every_language():
    languages.detect = lambda *_: language  # some dialects are told by a file's content
    name = (*language.file_names, "sample" + "".join(language.suffixes[:1]))[0]
    record = worker.make_record(worker.Job(name, b"", SAMPLE))
    assert (record.language, record.problem) == (language.key, ""), record.problem
loaded = [module.__file__ for name, module in sys.modules.items() if name.partition(".")[0] == "cidx"]
print(json.dumps([*filter(None, loaded), *opened]))
"""


def imported_by(path):
    """The package's files that a module can import, in any function or branch, but for annotations."""
    pending, names = [ast.parse(path.read_bytes())], []
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            package = ".".join(path.parent.relative_to(PACKAGE.parent).parts)
            module = resolve_name("." * node.level + (node.module or ""), package)
            names += [module, *(f"{module}.{alias.name}" for alias in node.names)]
        elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            pending += ast.iter_child_nodes(node)
    stems = [PACKAGE.parent.joinpath(*name.split(".")) for name in names if name.partition(".")[0] == "cidx"]
    return {file for stem in stems for file in (stem.with_suffix(".py"), stem / "__init__.py") if file.is_file()}


def test_all_that_extraction_loads_is_hashed_and_none_of_it_is_read_side():
    done = subprocess.run([sys.executable, "-P", "-c", EXTRACT_EVERY_LANGUAGE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    paths = map(Path, json.loads(done.stdout))
    used = {path for path in paths if path.is_relative_to(PACKAGE) and "__pycache__" not in path.parts}
    pending = [path for path in used if path.suffix == ".py"]
    while pending:
        more = imported_by(pending.pop()) - used
        used |= more
        pending += more
    names = {path.relative_to(PACKAGE).as_posix() for path in used}
    assert {"languages/python/__init__.py", "index/extract/records.py"} <= names
    assert names - INERT - set(format.deciding_files()) == set()
    assert [name for name in names if {"meaning", "meaning.py", "semantics"} & set(name.split("/"))] == []


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    return shutil.copytree(PACKAGE, tmp_path_factory.mktemp("copy") / "cidx", ignore=lambda *_: ["__pycache__"])


@pytest.mark.parametrize(
    ("path", "changes"),
    [
        ("languages/typescript/meaning/__init__.py", False),
        ("languages/new/meaning.py", False),
        ("languages/new/meaning/library.txt", False),
        ("frameworks/new/meaning.py", False),
        ("semantics/__init__.py", False),
        ("facts/files.py", False),
        ("languages/new/keywords.txt", True),
        ("languages/new/walk/meaning.py", True),
        ("frameworks/new/links.py", True),
        ("facts/model.py", True),
        ("lower/parsers.py", True),
        ("index/source/exclusions.py", True),
        ("index/store/schema.py", True),
    ],
)
def test_only_an_edit_to_the_write_side_changes_the_hash(copy, monkeypatch, path, changes):
    monkeypatch.setattr(format, "PACKAGE", os.fspath(copy))
    before = format.format_version.__wrapped__()
    (copy / path).parent.mkdir(parents=True, exist_ok=True)
    with (copy / path).open("a") as file:
        file.write("# edited\n")
    assert (format.format_version.__wrapped__() != before) == changes
