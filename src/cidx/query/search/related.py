"""What a change to the best hit will also need: its test, the setting that it reads, and where it is registered.

These are matched by name and by what else the file mentions, within a small fixed number of files, so that they cost
a search little. They are leads, never rated `high`; find_references gives the full account.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from msgspec.structs import replace

from cidx.facts.files import File
from cidx.facts.model import IMPORT, READ, TYPE_KINDS, Definition
from cidx.index.store.snapshot import Snapshot
from cidx.index.terms.stems import parts_of, stem
from cidx.index.terms.words import word_keys
from cidx.query.search.hits import Admits, Hit, Ranking, Role
from cidx.query.search.siblings import contrasts

_MOST_FILES = 4  # that are read for each relation
_MOST_HOLDERS = 400  # a name that more files hold says too little
_MOST_SETTINGS = 6
_LONGEST_BODY = 300  # lines
_LONGEST_OPENING = 300  # characters before a name; a generated line may hold a whole table
_LEAST_LIMIT = 5  # a caller who asks for fewer hits wants only the best

_SETTING = re.compile(r"\b[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+\b|(?<=[\[(][\"'])[\w.]{4,}(?=[\"'])")
_SETTINGS_FILE = re.compile(r"(?i)setting|conf|option|default|constant|\benv\b")
_REGISTERS = re.compile(
    r"(?i)regist|subscri|connect\(|listen|\bon\w*\(|\badd\w*\(|\buse\(|route|\bpath\(|\bbind\w*\(|handle\w*\(|hook|\bmap\w*\("
)


def with_related(snapshot: Snapshot, ranking: Ranking, query: str, admits: Admits, limit: int) -> Ranking:
    """Related places take the last ranks; one that is already a hit keeps its rank and gains the remark."""
    if not ranking.hits or limit < _LEAST_LIMIT:
        return ranking
    top = ranking.hits[0]
    if top.definition < 0 or top.file.role != "source" or top.confidence == "low":
        return ranking
    finder = _Finder(snapshot, top, query, admits)
    remarks, comparison = contrasts(snapshot, top)
    comparison = comparison if comparison and admits(comparison.file) else None
    leads = (next(finder.tests(), None), next(finder.settings(), None), next(finder.registrations(), None), comparison)
    related = {hit.place: hit for hit in leads if hit and hit.place != top.place}
    room = limit - len(related)
    kept = [hit for rank, hit in enumerate(ranking.hits) if hit.place in related and rank < room]
    ranked = [hit for hit in ranking.hits if hit.place not in related or hit in kept][: room + len(kept)]
    hits = [_annotated(hit, related.pop(hit.place, None)) for hit in ranked]
    hits += [replace(hit, score=hits[-1].score) for hit in related.values()]
    return replace(ranking, hits=hits, total=max(ranking.total, len(hits)), notes=(*ranking.notes, *remarks))


def _annotated(hit: Hit, lead: Hit | None) -> Hit:
    if lead is None:
        return hit
    return replace(hit, reasons=(*hit.reasons, *lead.reasons), related_as=lead.related_as, remark=lead.remark)


class _Finder:
    def __init__(self, snapshot: Snapshot, top: Hit, query: str, admits: Admits) -> None:
        self._snapshot = snapshot
        self._top = top
        self._admits = admits
        self._asked = _stems(query)
        definitions = snapshot.outline(top.file).definitions
        self._definition = definitions[top.definition]
        parent = self._definition.parent
        is_member = parent >= 0 and definitions[parent].kind in TYPE_KINDS
        self._owner = definitions[parent].name if is_member else self._definition.owner.rpartition(".")[2]
        self._holders = self._files_holding(self._definition.name, self._owner)

    def tests(self) -> Iterator[Hit]:
        """A test that uses it, or else one that uses its type; of those, the one whose name is most like the query."""
        home = _stems(self._top.file.path)
        wanted = self._asked | _stems(self._definition.name)
        for name in filter(None, (self._definition.name, self._owner)):
            holders = self._holders if name == self._definition.name else self._files_holding(name)
            files = sorted((f for f in holders if f.role == "test"), key=lambda f: -len(home & _stems(f.path)))
            for file in files[:_MOST_FILES]:
                outline = self._snapshot.outline(file)
                lines = [use.line for use in self._snapshot.body(file).uses(name) if use.kind != IMPORT]
                by_test = {outline.enclosing(line): line for line in reversed(lines)}
                if by_test:
                    best = max(sorted(by_test), key=lambda i: len(wanted & _stems(outline.qualified(i))) * (i >= 0))
                    yield self._lead(file, by_test[best], "test", f"uses {name}")

    def settings(self) -> Iterator[Hit]:
        """The constants and keys that it names, and that a file of settings defines."""
        start = self._definition.start_line - 1
        body = self._snapshot.lines(self._top.file)[start : min(self._definition.end_line, start + _LONGEST_BODY)]
        names = dict.fromkeys(name for line in body for name in _SETTING.findall(line))
        for name in sorted(names, key=lambda name: -len(self._asked & _stems(name)))[:_MOST_SETTINGS]:
            bare = name.rpartition(".")[2]
            files = [file for file in self._snapshot.defining(bare) if _holds_settings(file) and self._admits(file)]
            for file in files[:_MOST_FILES]:
                outline = self._snapshot.outline(file)
                for index in outline.named(bare):
                    if _is_the_setting(outline.definitions[index], outline.qualified(index), name):
                        yield self._lead(file, outline.definitions[index].line, "config", "read by the first")

    def registrations(self) -> Iterator[Hit]:
        """A line that hands it, or its type, to something that will call it; or a config file that names it."""
        name = self._definition.name
        for file in [file for file in self._holders if file.role == "source"][: 2 * _MOST_FILES]:
            for line in dict.fromkeys(use.line for use in self._snapshot.body(file).uses(name) if use.kind == READ):
                if not self._is_inside(file, line):
                    lines = self._snapshot.lines(file)
                    before = lines[line - 1].rpartition(name)[0]
                    opening = (before if before.strip() else lines[line - 2])[-_LONGEST_OPENING:]
                    if _REGISTERS.search(opening) and opening.count("(") > opening.count(")"):
                        yield self._lead(file, line, "registration", f"passes {name}")
        registered = self._owner or name
        module = self._top.file.path.rpartition("/")[2].partition(".")[0]
        dotted = re.compile(rf"\b{re.escape(module)}[.:]{re.escape(registered)}\b")
        for file in [file for file in self._files_holding(registered, module) if file.role == "config"][:_MOST_FILES]:
            for number, text in enumerate(self._snapshot.lines(file), 1):
                if registered in text and dotted.search(text):
                    yield self._lead(file, number, "registration", f"names {registered}")

    def _is_inside(self, file: File, line: int) -> bool:
        return file == self._top.file and self._definition.start_line <= line <= self._definition.end_line

    def _files_holding(self, *names: str) -> list[File]:
        keys = [key for name in names for key in word_keys(name)]
        ids = self._snapshot.posted("words", keys) if keys else []
        return list(filter(self._admits, self._snapshot.files_of(ids))) if len(ids) <= _MOST_HOLDERS else []

    def _lead(self, file: File, line: int, role: Role, remark: str) -> Hit:
        definition = self._snapshot.outline(file).enclosing(line)
        return Hit(file, definition, line, 0.0, "medium", (remark,), related_as=role, remark=remark)


def _stems(text: str) -> set[str]:
    return set(map(stem, parts_of(text)))


def _holds_settings(file: File) -> bool:
    return file.role == "config" or (file.role == "source" and bool(_SETTINGS_FILE.search(file.path)))


def _is_the_setting(definition: Definition, qualified: str, name: str) -> bool:
    """A plain word such as `name` is a key in many files, so it must be a whole key."""
    if definition.kind == "key":
        return qualified == name if name.isalpha() else f".{qualified}".endswith(f".{name}")
    return definition.kind in ("constant", "variable", "field", "macro") and not name.isalpha() and "." not in name
