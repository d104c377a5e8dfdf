"""Finds every line that may use a symbol, and has each one judged and counted."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

from cidx.facts.files import File
from cidx.facts.model import IMPORT, KIND_BITS, READ, ROLE_ORDER
from cidx.frameworks.gettext import is_catalogue
from cidx.index.store.snapshot import Snapshot
from cidx.query.references import links
from cidx.query.references.aliases import aliases_of
from cidx.query.references.findings import Ledger, Reference, Survey
from cidx.query.references.judging import STEPS_PER_FILE, STEPS_PER_USE, Judge
from cidx.query.references.links import PART_SEPARATOR
from cidx.query.references.occurrences import lines_naming, why_unparsed, within_budget
from cidx.query.resolving import can_use, family_of, resolver_for
from cidx.semantics import conventions
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import IMPLIED, Symbol, Target, Verdict
from cidx.semantics.verdicts import can_see, meaning_of_use

__all__ = ["STEPS_PER_FILE", "STEPS_PER_USE", "Reference", "Survey", "count_uses", "survey", "survey_local"]

_BYTES_PER_QUERY = 64 << 20


def survey(
    snapshot: Snapshot,
    name: str,
    target: Target | None,
    wanted: Callable[[File], bool] | None = None,
    *,
    judging: bool = True,
) -> Survey:
    """With no target, the uses that no definition here accounts for; or all of them, without `judging`.

    When one query cannot read or judge everything, the `wanted` files go first.
    """
    if target and is_catalogue(target.symbol.file.path) and target.symbol.index == IMPLIED:
        from cidx.query.references.messages import survey_message

        return survey_message(resolver_for(snapshot), target, wanted, _BYTES_PER_QUERY)
    return _Surveyor(snapshot, name, target, judging).run(wanted)


def survey_local(snapshot: Snapshot, name: str, file: File, line: int) -> Survey:
    """The lines that hold a local variable, in the definition that one of them lies in."""
    outline = snapshot.outline(file)
    index = outline.enclosing(line)
    first, last = (
        (outline.definitions[index].start_line, outline.definitions[index].end_line)
        if index >= 0
        else (1, file.line_count)
    )
    kinds = dict(divmod(entry, 1 << KIND_BITS) for entry in snapshot.body(file).mentions(name).bound)
    found = [
        Reference(file, each, name, (kinds[each],), Verdict("exact")) for each in sorted(kinds) if first <= each <= last
    ]
    return _Surveyor(snapshot, name, None, True, found).run(lambda each: each == file)


def count_uses(resolver: Resolver, name: str, budget: int, steps: int) -> tuple[Counter[Symbol], bool]:
    """The lines that surely use each definition of a name, and whether all could be counted within the limits."""
    files, unread = within_budget([each for each in resolver.store.mentioning(name) if each.language], budget)
    counts: Counter[Symbol] = Counter()
    last_step = resolver.memo.steps + steps
    for file in sorted(files, key=lambda each: ROLE_ORDER[each.role]):
        used = set()
        for use in resolver.body(file).uses(name):
            if resolver.memo.steps > last_step:
                return counts, False
            resolver.memo.allow(STEPS_PER_USE)
            used |= {(use.line, each.symbol) for each in meaning_of_use(resolver, file, use) if each.symbol}
        counts.update(symbol for _, symbol in used)
    return counts, not unread


class _Surveyor:
    def __init__(
        self, snapshot: Snapshot, name: str, target: Target | None, judging: bool, of_local: Sequence[Reference] = ()
    ) -> None:
        self._snapshot = snapshot
        self._resolver = resolver_for(snapshot)
        if target:
            self._resolver = self._resolver.seeing(target.symbol)
        self._name = name
        self._target = target
        self._is_local = bool(of_local)
        self._ledger = Ledger(self._resolver, name, target)
        self._judge = Judge(self._resolver, self._ledger, name, target, judging=judging, is_local=self._is_local)
        self._users: list[File] = []
        self._joints = [each.encode(errors="replace") for each in (name + PART_SEPARATOR, PART_SEPARATOR + name)]
        self._compounding: set[File] = set()  # these may hold the name as a part of a look-up
        self._strangers: list[File] = []  # by their language or their place, these should not be able to use it
        for each in of_local:
            self._ledger.add(each)

    def run(self, wanted: Callable[[File], bool] | None) -> Survey:
        result, target = self._ledger.survey, self._target
        near = target.symbol.file.path if target else ""
        files, result.unread = within_budget(self._snapshot.mentioning(self._name), _BYTES_PER_QUERY, near, wanted)
        for file in sorted(files, key=lambda each: (wanted is not None and not wanted(each), ROLE_ORDER[each.role])):
            self._read(file)
        if target:
            for file, aliases in aliases_of(self._resolver, target, self._users).items():
                for alias in aliases:
                    self._judge.collect(file, alias, self._resolver.body(file).uses(alias))
            self._follow_conventions(target, files)
        for file in self._strangers:  # last, so that they take no steps from the likely uses
            self._judge.collect(file, self._name, self._resolver.body(file).uses(self._name), is_stranger=True)
        if target and target.symbol.index != -1 and not result.unjudged:  # a file is reached by its name, not by flow
            self._judge.follow_flow(target)
        result.is_partial = any(self._can_use(file) for file in result.unread if wanted is None or wanted(file))
        return self._ledger.close()

    def _follow_conventions(self, target: Target, files: Sequence[File]) -> None:
        """Strings, look-ups and the names that frameworks derive. None of them need hold the name as a word."""
        resolver, symbol = self._resolver, target.symbol
        resolver.memo.allow(STEPS_PER_USE)
        derived = conventions.spellings(resolver, symbol)
        of_file = links.names_of_file(symbol) if symbol.index == -1 else []
        for call in conventions.invocations(resolver, symbol) if of_file else ():  # what renders it without naming it
            self._ledger.add(Reference(call.file, call.line, self._name, (IMPORT,), Verdict("convention")))
        for hook in conventions.named_after(resolver, symbol):
            self._ledger.add(Reference(hook.file, hook.definition.line, hook.name, (READ,), Verdict("convention")))
        for name in dict.fromkeys((self._name, *of_file, *derived)):
            holders = (
                files if name == self._name else within_budget(self._snapshot.mentioning(name), _BYTES_PER_QUERY)[0]
            )
            for file in (each for each in holders if each.language and not each.problem):
                self._judge.collect_links(target, file, name)
                if name in of_file and family_of(file.language) == family_of(symbol.file.language):
                    resolver.memo.allow(STEPS_PER_USE)
                    for line in links.importing_lines(resolver, file, symbol):
                        self._ledger.add(Reference(file, line, name, (IMPORT,), Verdict("import")))
                spelt = [name] if name in derived else []
                is_derived_field = bool(spelt) and symbol.definition.kind == "field"
                if is_derived_field or (name == self._name and file in self._compounding):
                    spelt += links.compounds_holding(resolver, file, name)
                for each in spelt if spelt and can_use(resolver, file, symbol.file) else ():
                    self._judge.collect(file, each, resolver.body(file).uses(each), may_guess=True)

    def _read(self, file: File) -> None:
        text = self._snapshot.text(file)
        lines = lines_naming(file, text, self._name)
        if (
            self._target
            and self._target.symbol.definition.kind == "field"
            and any(each in text for each in self._joints)
        ):
            self._compounding.add(file)
        if not lines:
            return
        self._ledger.held[file] = lines
        if why_unparsed(file):
            self._ledger.survey.unparsed[file] = len(lines)
        elif not file.language or self._name not in self._resolver.body(file).names:
            return
        elif not self._can_use(file):
            self._strangers.append(file)
        elif uses := self._resolver.body(file).uses(self._name):
            self._users.append(file)
            self._judge.collect(file, self._name, uses)

    def _can_use(self, file: File) -> bool:
        if self._target is None:
            return not self._is_local
        if any(file == each.file for each in self._target.declarations):
            return True
        symbol = self._target.symbol
        return can_use(self._resolver, file, symbol.file) and can_see(self._resolver, symbol, file)
