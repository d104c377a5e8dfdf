"""The lines that may lead to a definition, each with how doubtful that is."""

from __future__ import annotations

import math
import posixpath
import re
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from cidx import languages
from cidx.facts.files import File
from cidx.facts.model import CALL, CALLABLE_KINDS, IMPORT, READ, WRITE, Flag, Link
from cidx.index.terms.stems import parts_of
from cidx.query.references import links
from cidx.query.references.aliases import aliases_of
from cidx.query.references.occurrences import lines_holding
from cidx.query.resolving import can_use, family_of
from cidx.query.testing import weights
from cidx.query.testing.effort import Effort
from cidx.query.testing.suites import Suites
from cidx.semantics import conventions
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import NAME_ONLY, Symbol, Target, Verdict
from cidx.semantics.verdicts import can_see, judge, likeness

_UNRUN_ROLES = ("docs", "minified")
_MOST_NAMESAKES_READ = 40
_SEPARATORS = re.compile(r"[./:\\#]+")


class Site(NamedTuple):
    file: File
    line: int
    kind: int = CALL
    doubt: float = 0.0
    is_dispatched: bool = False  # it names a member of a base type, whose place the definition takes


def is_code(db: Resolver, file: File) -> bool:
    """False for templates, data and prose, which run as a whole or not at all."""
    language = languages.by_key(file.language)
    return language is not None and language.content == "code" and not db.of(file).profile.is_template


def _ends_in(text: str, name: str, module: File) -> bool:
    """False for a dotted path that only passes through a module, on its way to one definition."""
    return text.endswith((name, posixpath.basename(module.path)))


class Uses:
    def __init__(self, db: Resolver, effort: Effort, suites: Suites) -> None:
        self._suites = suites
        self._db = db
        self._effort = effort
        self._holders: dict[str, list[File]] = {}
        self._coded: dict[Symbol, list[Site]] = {}
        self._sites: dict[Symbol, list[Site]] = {}

    def of(self, symbol: Symbol) -> list[Site]:
        """In code under any name, in the strings that a convention binds, and by frameworks themselves."""
        if symbol not in self._sites:
            found = [*self.in_code(symbol), *self._in_links(self._db.target(symbol))]
            self._effort.begin()
            found += (Site(each.file, each.line) for each in conventions.invocations(self._db, symbol))
            self._sites[symbol] = found
        return self._sites[symbol]

    def in_code(self, symbol: Symbol) -> list[Site]:
        if symbol not in self._coded:
            self._effort.begin()
            self._coded[symbol] = list(self._in_code(self._db.target(symbol)))
        return self._coded[symbol]

    def holding(self, name: str, near: File, beside: str = "") -> Sequence[File]:
        """The files that may hold a word. Of too many, those that hold another `beside` it, and those `near` a file."""
        if name not in self._holders:
            found = self._db.store.mentioning(name)
            self._effort.begin(1 + len(found) // 20)
            self._note_unparsed(name, found)
            self._holders[name] = [e for e in found if e.language and not e.problem and e.role not in _UNRUN_ROLES]
        files, most = self._holders[name], self._effort.limits.files_per_name
        if len(files) <= most:
            return files
        self._effort.skipped[name] = None
        words = set(re.split(r"[\W_]+", near.path))
        both = set(self._db.store.mentioning(f"{name} {beside}") if beside else ())

        def distance(file: File) -> tuple[bool, bool, int]:
            return file != near, file not in both, -len(words.intersection(re.split(r"[\W_]+", file.path)))

        return sorted(files, key=distance)[:most]

    def _note_unparsed(self, name: str, files: Sequence[File]) -> None:
        for file in (each for each in files if each.problem and each.role in ("source", "test")):
            if file not in self._effort.unparsed and lines_holding(self._db.store.text(file), name):
                self._effort.unparsed[file] = name

    def _opened(self, files: Sequence[File], name: str) -> Iterator[File]:
        for file in files:
            if self._effort.is_spent:
                self._effort.skipped[name] = None
                return
            self._effort.open(file)
            yield file

    def _able_to_use(self, symbol: Symbol, name: str) -> Sequence[File]:
        """Thousands of test classes have a `url` or a `user`, and only their own files and heirs can mean theirs."""
        owner = self._db.owner(symbol)
        if owner is None:
            return [symbol.file] if symbol.definition.flags & Flag.LOCAL else self.holding(name, symbol.file)
        is_closed = symbol.file.role == "test" and self._db.store.mentioning(owner.name) == [symbol.file]
        if is_closed and self._suites.cases(symbol.file, owner):
            return [symbol.file]
        return self.holding(name, symbol.file, owner.name)

    def _in_code(self, target: Target) -> Iterator[Site]:
        db, symbol = self._db, target.symbol
        if symbol.index == -1:
            return
        own = {each.file for each in target.declarations}
        users = []
        for name in (symbol.name, *conventions.spellings(db, symbol)):
            for file in self._opened(self._able_to_use(symbol, name), name):
                is_able = name in db.body(file).names and can_use(db, file, symbol.file)
                if is_able and (file in own or can_see(db, symbol, file)):
                    users.append(file)
                    yield from self._judged(target, file, name)
        self._effort.begin()
        if db.owner(symbol) is None or symbol.definition.flags & Flag.CONSTRUCTOR:
            for file, aliases in aliases_of(db, target, users).items():
                for alias in aliases:
                    yield from (each for each in self._judged(target, file, alias) if not each.doubt)

    def _judged(self, target: Target, file: File, name: str) -> Iterator[Site]:
        verdicts: dict[Hashable, Verdict | None] = {}
        is_function = target.symbol.definition.kind in CALLABLE_KINDS
        is_called = is_function and not target.symbol.definition.flags & Flag.PROPERTY
        for use in self._db.body(file).uses(name):
            if use.kind == IMPORT:
                continue
            if (key := likeness(self._db, file, use)) not in verdicts:
                self._effort.begin(2)
                verdicts[key] = judge(self._db, target, file, use)
            if (verdict := verdicts[key]) is None:
                continue
            doubt = self._doubt(target.symbol, verdict)
            if doubt and is_called and use.kind in (READ, WRITE) and not self._db.of(file).profile.is_template:
                doubt += weights.NOT_CALLED
            yield Site(file, use.line, use.kind, doubt, bool(verdict.through))

    def _doubt(self, symbol: Symbol, verdict: Verdict) -> float:
        if verdict.confidence != "name-only":
            return 0.0
        rivals = self._namesakes(symbol) - bool(verdict.through)
        least = weights.DISPATCH if verdict.through else weights.UNKNOWN_RECEIVER
        least += weights.PLAIN_NAME if not verdict.through and len(parts_of(symbol.name)) < 2 else 0.0
        return least + weights.PER_NAMESAKE * math.log(max(1, rivals))

    def _namesakes(self, symbol: Symbol) -> int:
        def count() -> int:
            files = self._db.store.defining(symbol.name)
            if len(files) > _MOST_NAMESAKES_READ:
                return len(files)
            found = self._db.definitions(symbol.name, like=symbol.file)
            return sum(each.file.role in ("source", symbol.file.role) for each in found)

        return self._db.memo.get(("namesakes", symbol.name, symbol.file.language, symbol.file.role), 1, count)

    def _links(self, name: str, near: File) -> Iterator[tuple[File, Link]]:
        for file in self._opened(self.holding(name, near), name):
            yield from ((file, link) for link in links.links_holding(self._db, file, name))

    def _in_links(self, target: Target) -> Iterator[Site]:
        symbol = target.symbol
        if symbol.definition.flags & Flag.LOCAL:
            return
        names = links.names_of_file(symbol) if symbol.index == -1 else [symbol.name]
        for name in dict.fromkeys((*names, *conventions.spellings(self._db, symbol))):
            for file, link in self._links(name, symbol.file):
                if symbol.index == -1 and is_code(self._db, symbol.file) and not _ends_in(link.text, name, symbol.file):
                    continue
                self._effort.begin(2)
                if isinstance(verdict := links.outcome_of(self._db, target, file, link), Verdict):
                    is_replaced = file.role == "test" and "." in link.text and symbol.definition.kind in CALLABLE_KINDS
                    yield Site(file, link.line, READ, self._doubt(symbol, verdict) + weights.PATCHED * is_replaced)

    def named_in_strings(self, symbol: Symbol) -> Iterator[Site]:
        """Strings that end in the name of a definition or a module, as registries and plugin loaders take them."""
        path = _SEPARATORS.split(posixpath.splitext(symbol.file.path)[0])
        known = {*path, *self._db.qualified(symbol).split("."), symbol.name}
        for file, link in self._links(symbol.name, symbol.file):
            *before, last = _SEPARATORS.split(link.text)
            if last == symbol.name and known.issuperset(before) and (file != symbol.file or symbol.index >= 0):
                rivals = self._doubt(symbol, NAME_ONLY) if symbol.index >= 0 and not before else 0.0
                yield Site(file, link.line, READ, weights.NAMED_IN_STRING / (3 if before else 1) + rivals)
        if (dashed := symbol.name.strip("_").replace("_", "-")) != symbol.name.strip("_"):  # as commands are named
            found = (Site(file, link.line) for file, link in self._links(dashed, symbol.file) if link.text == dashed)
            yield from (each._replace(doubt=weights.NAMED_IN_STRING) for each in found if each.file.role == "test")
        if self._is_distinctive(symbol):
            yield from self._in_embedded_code(symbol)

    def _is_distinctive(self, symbol: Symbol) -> bool:
        return symbol.index >= 0 and len(parts_of(symbol.name)) > 1 and self._namesakes(symbol) == 1

    def in_unparsed_templates(self, symbol: Symbol) -> Iterator[Site]:
        """A template may make any kind of file, and is then read as that kind or not at all."""
        found = self._db.store.mentioning(symbol.name) if self._is_distinctive(symbol) else ()
        data = [each for each in found if each.role in ("source", "config") and not is_code(self._db, each)]
        tag = re.compile(rf"(?:\{{[{{%]|<%|\$\{{)[^{{}}]*\b{re.escape(symbol.name)}\b")
        for file in self._opened([each for each in data if not self._db.of(each).profile.is_template], symbol.name):
            if tag.search(self._db.store.text(file).decode()):
                yield Site(file, 1, READ, weights.UNKNOWN_RECEIVER)

    def _in_embedded_code(self, symbol: Symbol) -> Iterator[Site]:
        """Tests hold templates, queries and scripts as strings, which nothing parses."""
        tests = [each for each in self.holding(symbol.name, symbol.file) if each.role == "test" and each != symbol.file]
        for file in self._opened(tests, symbol.name):
            if symbol.name not in self._db.body(file).names and not self._db.outline(file).named(symbol.name):
                lines = sorted(lines_holding(self._db.store.text(file), symbol.name))
                yield from (Site(file, line, READ, weights.NAMED_IN_STRING) for line in lines)

    def naming_file(self, file: File) -> Iterator[Site]:
        """The lines that spell the name of a file, or failing that its stem or its folder's name, in quotes."""
        *folders, name = file.path.split("/")
        stem = name.partition(".")[0]
        spellings = ((name, 0.0), (stem, weights.NAMED_IN_STRING), ("".join(folders[-1:]), weights.MADE))
        tried = {"test": spellings, "docs": spellings[:1]}.get(file.role, spellings[:2])
        for spelt, doubt in (each for each in tried if each[0]):
            pattern = re.compile(rf"""["'`](?:([\w./\\-]*)[/\\])?{re.escape(spelt)}/?["'`]""")
            found = [
                Site(each, number, READ, doubt)
                for each in self._opened(self.holding(spelt, file), spelt)
                for number, text in enumerate(self._db.store.lines(each), 1)
                if spelt in text and (match := pattern.search(text)) and each != file
                if set(re.findall(r"[\w-]+", match[1] or "")) <= set(re.findall(r"[\w-]+", file.path))
            ]
            if found:
                yield from found
                return

    def importing(self, module: Symbol) -> Iterator[Site]:
        family = family_of(module.file.language)
        for name in links.names_of_file(module):
            kin = [each for each in self.holding(name, module.file) if family_of(each.language) == family]
            for file in self._opened(kin, name):
                self._effort.begin(2)
                lines = links.importing_lines(self._db, file, module)
                taken = (each for each in self._db.interface(file).imports if each.name == module.name)
                whole = (each.line for each in taken if self._is_module(file, each.line, module))
                if file != module.file and (line := next(lines, 0) or next(whole, 0)):
                    yield Site(file, line, IMPORT)

    def _is_module(self, file: File, line: int, module: Symbol) -> bool:
        uses = (each for each in self._db.body(file).uses(module.name) if each.line == line)
        verdicts = (judge(self._db, Target((module,)), file, each) for each in uses)
        return any(each and each.confidence != "name-only" for each in verdicts)
