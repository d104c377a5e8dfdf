"""A small project from one string, indexed for real.

`#- path` starts a file. `«label»` marks the name that follows it, and is left out of the file.
`«: type»` states what that name evaluates to there, as `describe` writes it.
"""

import contextlib
import re
import shutil
import subprocess
import textwrap
from dataclasses import dataclass

import pytest

from cidx.app.tools.arguments import parse_call
from cidx.app.tools.context import Context
from cidx.app.tree import Tree
from cidx.facts.expressions import Local
from cidx.index.source.working_tree import WorkingTree
from cidx.query.resolving import resolver_for
from cidx.semantics.describe import describe

_LABEL = r"[\w-]+|: [^»\n]+"


@dataclass(frozen=True)
class Marker:
    label: str
    path: str
    line: int
    name: str

    @property
    def at(self):
        return f"{self.path}:{self.line}"


def git(folder, *args):
    if not shutil.which("git"):
        pytest.skip("needs git")
    settings = ("user.name=test", "user.email=test@example.invalid", "commit.gpgsign=false", "gc.auto=0")
    flags = [word for setting in settings for word in ("-c", setting)]
    return subprocess.run(["git", *flags, *args], cwd=folder, capture_output=True, text=True, check=True).stdout


def places(results):
    return [f"{result['path']}:{result['line']}" for result in results]


class Project:
    def __init__(self, root, cache, text=""):
        self.root, self.cache, self.markers = root, cache, []
        self._tree = None
        root.mkdir(parents=True, exist_ok=True)
        _, *parts = re.split(r"(?m)^#- (.+)\n", textwrap.dedent(text).rstrip(" "))
        for path, content in zip(parts[::2], parts[1::2], strict=True):
            self.write(path, content)

    @property
    def tree(self):
        if self._tree is None:
            self._tree = Tree.of_folder(WorkingTree(str(self.root)), self.cache, watched=True)
        return self._tree

    def close(self):
        if self._tree:
            self._tree.close()
        self._tree = None

    def write(self, path, content):
        if isinstance(content, str):
            self.markers = [marker for marker in self.markers if marker.path != path]
            for match in re.finditer(rf"«({_LABEL})»(?=(?:«(?:{_LABEL})»)*([#$@]?[\w$]*[?!']?))", content):
                name = match[2].rstrip("'") if content[match.start() - 1] == "'" else match[2]
                self.markers.append(Marker(match[1], path, content.count("\n", 0, match.start()) + 1, name))
            content = re.sub(rf"«(?:{_LABEL})»", "", content).encode()
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(content)

    def edit(self, path, old, new):
        """Replaces the first occurrence. Markers keep their lines."""
        text = (self.root / path).read_text(encoding="utf-8")
        assert old in text
        self.write(path, text.replace(old, new, 1).encode())

    def git(self, *args):
        return git(self.root, *args)

    def commit(self):
        if not (self.root / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-qm", "change", "--allow-empty")

    def reply(self, tool, **arguments):
        return self.tree.answer(parse_call(tool, arguments))

    def call(self, tool, **arguments):
        return self.reply(tool, **arguments).data()

    def text(self, tool, **arguments):
        return self.reply(tool, **arguments).text

    def everything(self, tool, **arguments):
        """The results of every page."""
        arguments.setdefault("max_tokens", 20_000)
        page = self.call(tool, **arguments)
        results = page["results"]
        while page["cursor"]:
            page = self.call(tool, **arguments, cursor=page["cursor"])
            results += page["results"]
        return results

    def defined(self, symbol, **arguments):
        return places(self.everything("find_definition", symbol=symbol, **arguments))

    def indexed(self):
        """The paths of the text files in the index."""
        return self.tree.read(lambda snapshot, _: snapshot.layout.paths)

    @contextlib.contextmanager
    def context(self):
        with self.tree.synchroniser.refresh().database.snapshot() as snapshot:
            yield Context(snapshot, self.root.as_posix())

    def assert_references(self):
        """The uses of the first «def» are exactly the lines marked with a confidence; «none» lines are not uses."""
        target = next(marker for marker in self.markers if marker.label == "def")
        results = self.everything("find_references", symbol=target.name, at=target.at)
        found = {at: result["confidence"] for at, result in zip(places(results), results, strict=True)}
        marked = (marker for marker in self.markers if not marker.label.startswith(":"))
        expected = {marker.at: marker.label for marker in marked if marker.label not in ("def", "none")}
        assert found == expected

    def assert_types(self):
        """Each name marked «: type» has that value: a definition, a use, or a local that is declared on the line."""
        marked = [marker for marker in self.markers if marker.label.startswith(":")]
        assert marked
        with self.context() as context:
            db = resolver_for(context.snapshot)
            found = {(each.at, each.name): describe(_value_at(db, each)) for each in marked}
        assert found == {(each.at, each.name): each.label[2:] for each in marked}


def _value_at(db, marker):
    file = db.store.by_path[marker.path]
    for symbol in db.named(file, marker.name):
        if symbol.definition.line == marker.line:
            return db.value_of(symbol)
    for use in db.body(file).uses(marker.name):
        if use.line == marker.line:
            return db.value(file, use.target)
    body = db.body(file)
    held = [index for index in range(body.binding_count) if body.binding(index).line == marker.line]
    assert held, f"{marker.at} declares no local, and has no definition or use of {marker.name}"
    return db.value(file, Local(held[0]))
