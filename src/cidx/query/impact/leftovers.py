"""The uses of an old symbol that lead nowhere in the new tree."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from cidx.facts.expressions import Expr, Keyword, Member, Name, Special, Super
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, IMPORT, WRITE, Flag, Import, Use
from cidx.query.impact.code import surface
from cidx.query.impact.inheritance import has_a_library_base
from cidx.query.impact.trees import Broken, Site, Trees, is_ours, opens_a_module
from cidx.query.impact.unwritten import has_lost, left_behind
from cidx.query.references.bindings import binding_of
from cidx.query.references.links import PART_SEPARATOR, outcome_of, strings_holding
from cidx.query.references.survey import Reference
from cidx.semantics.conventions import meaning_of_link, spellings
from cidx.semantics.describe import describe
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import (
    IMPLIED,
    Confidence,
    Foreign,
    Meaning,
    Module,
    Object,
    Symbol,
    Target,
    Type,
    Value,
    Verdict,
    options_of,
    symbols_in,
)
from cidx.semantics.verdicts import can_see, meaning_of_use


class Leftovers:
    """`successor` is what the symbol has become, under whatever name and in whatever file."""

    def __init__(self, trees: Trees, target: Target, successor: Symbol | None, reason: str, cause: str) -> None:
        self._trees, self._after = trees, trees.after
        self._target, self._symbol = target, target.symbol
        self._successor = successor
        self._reason, self._cause = reason, cause
        self._owner = trees.before.owner(self._symbol) if self._symbol.index != -1 else None
        self._new_owner = self._owner and trees.successor(self._owner)
        self._keeps_its_name = successor is not None and successor.name == self._symbol.name
        self._is_renamed = successor is not None and not self._keeps_its_name
        self._modules: set[str] = set()  # through which it was imported
        self._users: set[str] = set()  # the paths of the files that surely used it
        self._texts: set[str] = set()  # the strings that surely named it

    def among(self, references: list[Reference], sites: list[Site]) -> list[Broken]:
        if self._is_passed_on():
            return []
        for each in (each for each in references if each.is_confirmed):
            self._users.add(each.file.path)
            self._texts |= self._strings_naming_it(each)
            if IMPORT in each.kinds and each.file != self._symbol.file:
                self._modules |= {entry.module for entry in _imports(self._trees.before, each.file, each.name)}
        found = [broken for site in sites for broken in self._at(site)]
        if self._keeps_its_name:  # where mending an import is enough, only the import is broken
            importers = {(each.file, each.name) for each in found if self._is_import(each)}
            found = [each for each in found if self._is_import(each) or (each.file, each.name) not in importers]
        return found

    def _strings_naming_it(self, reference: Reference) -> set[str]:
        before, file = self._trees.before, reference.file
        self._trees.allow()
        links = (each for each in strings_holding(before, file, reference.name) if each.line == reference.line)
        return {each.text for each in links if isinstance(outcome_of(before, self._target, file, each), Verdict)}

    def _is_import(self, broken: Broken) -> bool:
        uses = self._after.body(broken.file).uses(broken.name)
        return any(use.kind == IMPORT and use.line == broken.line for use in uses)

    def _is_passed_on(self) -> bool:
        """Whether its file now takes the name from a library."""
        file = self._trees.new.by_path.get(self._symbol.file.path)
        if file is None or self._owner or self._symbol.index < 0:
            return False
        before, old, name = self._trees.before, self._symbol.file, self._symbol.name
        own = {each.module for each in _imports(before, old, name) if symbols_in(before.imported(old, each))}
        entries = (
            each for each in self._after.interface(file).imports if each.alias == name and each.module not in own
        )
        return any(not is_ours(self._after.module(file, entry)) for entry in entries)

    def _at(self, site: Site) -> Iterator[Broken]:
        self._trees.allow()
        uses = self._trees.uses(site, self._target)
        confidences = [self._of_use(site, was, use) for was, use in uses] if uses else [self._of_text(site)]
        if sure := [each for each in confidences if each]:
            confidence = min(sure, key=lambda each: each == "name-only")
            yield Broken(site.file, site.line, site.name, confidence, self._reason, self._cause)

    def _of_text(self, site: Site) -> Confidence | None:
        """A string that named it, or the import of a whole file."""
        after, file, was = self._after, site.file, site.reference
        links = [each for each in strings_holding(after, file, site.name) if each.line == site.line]
        if was is None or was.is_confirmed:
            links = [each for each in links if each.text in self._texts]
        meanings = [_less_the_way(meaning_of_link(after, file, link), self._symbol) for link in links]
        if any(self._is_bound(site, each, is_text=True) for each in meanings):
            return "name-only" if was and has_lost(self._trees, self._symbol, was, meanings) else None
        if was is None:  # the same string may be plain text elsewhere
            is_telling = any(link.kind or not link.text.isidentifier() for link in links)
            return (
                "convention"
                if is_telling and self._symbol.index < 0
                else "name-only"
                if links and file.path in self._users
                else None
            )
        entries = [each for each in after.interface(file).imports if each.line == site.line]
        if self._symbol.index == -1 and any(isinstance(after.module(file, each), Module) for each in entries):
            return None
        return was.verdict.confidence if links or entries else left_behind(self._trees, self._symbol, site, was)

    def _of_use(self, site: Site, was: Use | None, use: Use) -> Confidence | None:
        after, file, reference = self._after, site.file, site.reference
        meaning = meaning_of_use(after, file, use)
        if self._is_bound(site, meaning):
            return self._of_bound_use(site, use, meaning)
        if isinstance(use.target, Member) and self._is_inherited(site, use.target):
            return None
        binding = binding_of(after, file, site.name, use)
        if reference is None or self._is_rebound(site, was, use):
            return self._of_new_use(site, use, binding is not None)
        if not reference.is_confirmed:
            return None if binding or self._keeps_its_name else "name-only"
        if has_a_library_base(self._after, self._new_owner) and self._overrode_a_library():
            return None
        if isinstance(use.target, Name) and self._successor is None:
            if file.path in self._trees.opened_to_libraries:
                return None
            if binding or any(self._may_pass_names(path, file) for path in self._trees.opened_to_libraries):
                return "name-only"
        return "name-only" if self._may_still_work(use) else reference.verdict.confidence

    def _may_pass_names(self, path: str, user: File) -> bool:
        """Whether a file takes in all the names of another, as by including a header."""
        entries = (each for each in self._after.interface(user).imports if opens_a_module(each))
        return any(f"/{path}".endswith("/" + each.module.lstrip("./")) for each in entries)

    def _is_inherited(self, site: Site, member: Member) -> bool:
        """Its type still has a member of that name, though the receiver is no longer known to be of the type."""
        if (owner := self._new_owner) is None:
            return False
        found = self._after.of(owner.file).member(Object(owner), member.name, member.space)
        return any(self._can_stand_in(each, site.file) for each in symbols_in(found))

    def _of_bound_use(self, site: Site, use: Use, meaning: Meaning) -> Confidence | None:
        """A use that still leads somewhere may do so for only some of its receivers, or by a chance of names."""
        after, reference = self._after.of(site.file), site.reference
        if reference is None or not reference.is_confirmed or self._keeps_its_name:
            return None
        if isinstance(use.target, Member):
            options = options_of(after.value(site.file, use.target.of))
            holders = [each for each in options if len(options) > 1 and self._is_its_holder(each)]
            if any(not symbols_in(after.member(each, use.target.name, file=site.file)) for each in holders):
                return "name-only" if self._may_still_work(use) else "typed"
            return None
        others = symbols_in(meaning)
        is_captured = self._successor and self._owner and use.kind != IMPORT and site.name == self._symbol.name
        is_stranger = all(each.file.path not in self._trees.edited and not after.owner(each) for each in others)
        return "name-only" if is_captured and others and is_stranger else None

    def _is_bound(self, site: Site, meaning: Meaning, is_text: bool = False) -> bool:
        """A look-up such as `post__title` names several things, and must still name this one."""
        own = (None, (site.file, site.line))  # the key of a literal declares itself, where no type does
        if any(each.declared_at not in own or each.declared_by or _is_a_module(each.value) for each in meaning):
            return True
        symbols = [each.symbol for each in meaning if each.symbol and self._can_stand_in(each.symbol, site.file)]
        is_partial = len({each.name for each in symbols}) > 1 or PART_SEPARATOR in site.name.strip("_")
        if is_text or is_partial or not self._after.body(site.file).uses(site.name):
            return any(each.name in (self._symbol.name, site.name) or each.index == -1 for each in symbols)
        return bool(symbols)

    def _can_stand_in(self, symbol: Symbol, user: File) -> bool:
        own, other = self._symbol.definition, symbol.definition
        if other.flags & Flag.CONSTRUCTOR and own.kind not in CALLABLE_KINDS:
            return False
        if other.flags & ~own.flags & Flag.ASSIGNED and self._is_renamed:
            return False
        if own.kind == "method" and other.kind == "field" and other.flags & Flag.PRIVATE and user != symbol.file:
            is_a_page = user.language == "html"  # which reads the field only through a getter
            return not is_a_page or bool(spellings(self._after, symbol))
        if other.flags & Flag.DECLARATION and not own.flags & Flag.DECLARATION and own.kind in CALLABLE_KINDS:
            return not self._after.target(symbol).symbol.definition.flags & Flag.DECLARATION or self._keeps_its_name
        is_hidden = symbol == self._successor and bool(other.flags & ~own.flags & Flag.PRIVATE)
        return not is_hidden or symbol.file == user or can_see(self._after, symbol, user)

    def _is_rebound(self, site: Site, was: Use | None, use: Use) -> bool:
        """Whether an edit elsewhere in its file gave the name another import, or the receiver another type."""
        if site.file.path not in self._trees.edited or site.reference is None:
            return False
        if isinstance(use.target, Member) and was and isinstance(was.target, Member):
            before = self._trees.before.value(site.reference.file, was.target.of)
            now = self._after.value(site.file, use.target.of)
            return isinstance(now, Foreign | Object | Module) and describe(before) != describe(now)
        return bool(self._new_imports(site.file, site.name))

    def _new_imports(self, file: File, name: str) -> list[Import]:
        old = self._trees.old.by_path.get(file.path)
        known = {(each.module, each.name) for each in _imports(self._trees.before, old, name)} if old else ()
        return [each for each in _imports(self._after, file, name) if (each.module, each.name) not in known]

    def _of_new_use(self, site: Site, use: Use, is_in_a_library: bool) -> Confidence | None:
        """On a line that the edit wrote, only what the use says itself ties it to the old symbol."""
        after, file, symbol = self._after, site.file, self._symbol
        if isinstance(use.target, Member) and use.kind != IMPORT:
            if self._is_read_from_its_holder(file, use.target.of):
                return "name-only" if self._may_still_work(use) else "typed"
            is_open = self._owner and not is_in_a_library and not after.definitions(site.name)
            return "name-only" if is_open else None
        if isinstance(use.target, Keyword | Special):
            return None
        if entries := _imports(after, file, site.name):
            entries = [each for each in entries if use.kind != IMPORT or each.line == use.line]
            lost = (each for each in entries if not symbols_in(after.imported(file, each)))
            return "import" if any(self._leads_to_its_file(file, each) for each in lost) else None
        if symbol.index < 0 or site.name != symbol.name or file.path in self._trees.opened_to_libraries:
            return None
        if use.kind == IMPORT or self._keeps_its_name:
            return None
        if file.path in self._users or file.path == symbol.file.path:
            return "name-only" if is_in_a_library or (self._owner and file.path not in self._users) else "exact"
        is_near = posixpath.dirname(file.path) == posixpath.dirname(symbol.file.path)
        return "name-only" if is_near and not is_in_a_library else None

    def _leads_to_its_file(self, file: File, entry: Import) -> bool:
        module = self._after.module(file, entry)
        paths = [each.path for each in module.files] if isinstance(module, Module) else []
        is_relative = entry.module.startswith(".") and file.path not in self._users
        return self._symbol.file.path in paths or (entry.module in self._modules and not is_relative)

    def _is_read_from_its_holder(self, file: File, receiver: Expr | None) -> bool:
        return any(map(self._is_its_holder, options_of(self._after.value(file, receiver))))

    def _is_its_holder(self, value: Value) -> bool:
        value = value.instance if isinstance(value, Type) else value
        if isinstance(value, Module) and not self._owner:
            return any(each.path == self._symbol.file.path for each in value.files)
        if isinstance(value, Object) and (owner := self._new_owner):
            return value.symbol == owner or self._after.is_subtype(value.symbol, owner)
        return False

    def _may_still_work(self, use: Use) -> bool:
        """A library's base class or a catch-all may supply a member, and in some languages a write makes one."""
        habits, owner = surface(self._symbol.file), self._new_owner
        if owner is None and isinstance(use.target, Keyword):  # it sets a setting, which need not exist
            return True
        if owner is None or self._symbol.index == IMPLIED:  # a framework's rule made it, and makes it no more
            return False
        if habits.catch_all and any(each.symbol for each in self._after.member(Object(owner), habits.catch_all)):
            return True
        if self._is_renamed:
            return False
        return (not habits.override_mark and has_a_library_base(self._after, self._new_owner)) or (
            not habits.is_compiled and use.kind == WRITE
        )

    def _overrode_a_library(self) -> bool:
        definition = self._symbol.definition
        inside = range(definition.start_line, definition.end_line + 1)
        uses = self._trees.before.body(self._symbol.file).uses(definition.name)
        receivers = (use.target.of for use in uses if use.line in inside and isinstance(use.target, Member))
        return self._trees.says_it_overrides(self._symbol, is_old=True) or any(
            isinstance(each, Super) for each in receivers
        )


def _imports(resolver: Resolver, file: File, name: str) -> list[Import]:
    """Those that take a name, or bind it."""
    return [each for each in resolver.interface(file).imports if name in (each.name, each.alias)]


def _less_the_way(meaning: Meaning, gone: Symbol) -> Meaning:
    """A dotted path still finds the modules that lead up to what is gone."""

    def is_passed(value: Value | None) -> bool:
        return isinstance(value, Module) and (gone.index != -1 or posixpath.basename(value.name) != gone.name)

    return (*(each for each in meaning[:-1] if not is_passed(each.value)), *meaning[-1:])


def _is_a_module(value: Value | None) -> bool:
    return isinstance(value, Module) and bool(value.files)
