"""Gives each use of a name a verdict, and accounts for every line that holds the name."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from cidx.facts.files import File
from cidx.facts.model import CALL, IMPORT, INHERIT, KIND_BITS, READ, ROLE_ORDER, TYPE, WRITE, Flag, Link, Use
from cidx.index.store.snapshot import Snapshot
from cidx.query.references import links
from cidx.query.references.aliases import aliases_of
from cidx.query.references.bindings import binding_of
from cidx.query.references.links import PART_SEPARATOR
from cidx.query.references.occurrences import lines_naming, why_unparsed, within_budget
from cidx.query.references.opinions import judge_for_library, second_opinion
from cidx.query.resolving import can_use, family_of, resolver_for
from cidx.semantics import conventions
from cidx.semantics.evidence import Elsewhere
from cidx.semantics.flow.opinions import confirmations
from cidx.semantics.identity import defining_lines
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import IMPLIED, NAME_ONLY, Symbol, Target, Verdict
from cidx.semantics.verdicts import can_see, judge, likeness, meaning_of_use

STEPS_PER_USE = 5_000
STEPS_PER_FILE = 100_000  # for all that frameworks read into one
_STEPS_PER_QUERY = 300_000
_BYTES_PER_QUERY = 64 << 20
_KIND_ORDER = {kind: place for place, kind in enumerate((IMPORT, INHERIT, CALL, WRITE, TYPE, READ))}

_Outcome = Verdict | Elsewhere | None  # None for a use that is ruled out, but whose binding has no name


class Reference(Struct, frozen=True, gc=False):
    """One line that uses a symbol."""

    file: File
    line: int
    name: str  # as it is written there
    kinds: tuple[int, ...]  # of the line's uses, the surest and most telling first
    verdict: Verdict
    is_unlikely: bool = False  # its form, its place or its language speaks against it, but it is bound to nothing else

    @property
    def is_confirmed(self) -> bool:
        return self.verdict.confidence != "name-only"


class Survey(Struct):
    """The uses of a symbol: source before tests, and in each the confirmed ones first."""

    references: list[Reference] = []
    others: dict[File, dict[int, Elsewhere]] = {}  # by line
    locals: dict[File, set[int]] = {}  # the lines that are set aside because the name is a local there
    text: dict[File, set[int]] = {}
    lines: Counter[str] = field(default_factory=Counter)
    aliased: int = 0
    unparsed: dict[File, int] = {}  # these hold the name on so many lines, but have no facts
    unread: Sequence[File] = ()  # these may hold the name, but were past the limit of one query
    is_partial: bool = False  # some wanted file among them could use the symbol
    unjudged: int = 0  # uses that are name-only because the query ran out of steps
    out_of_scope: int = 0  # unbound uses of a local's name that it cannot reach, whose lines count as text
    steps: int = 0  # that it took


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
        self._judging = judging
        self._is_local = bool(of_local)
        self._definers = {file.id for file in snapshot.defining(name)}
        self._survey = Survey()
        self._users: list[File] = []
        self._joints = [each.encode(errors="replace") for each in (name + PART_SEPARATOR, PART_SEPARATOR + name)]
        self._compounding: set[File] = set()  # these may hold the name as a part of a look-up
        self._strangers: list[File] = []  # by their language or their place, these should not be able to use it
        self._found = {(each.file.id, each.line): each for each in of_local}
        self._bound: dict[File, dict[int, Elsewhere]] = {}
        self._open: dict[Hashable, tuple[File, list[Use | Link]]] = {}  # the name-only uses, with those that are alike
        self._held: dict[File, set[int]] = {}

    def run(self, wanted: Callable[[File], bool] | None) -> Survey:
        result, target = self._survey, self._target
        near = target.symbol.file.path if target else ""
        files, result.unread = within_budget(self._snapshot.mentioning(self._name), _BYTES_PER_QUERY, near, wanted)
        for file in sorted(files, key=lambda each: (wanted is not None and not wanted(each), ROLE_ORDER[each.role])):
            self._read(file)
        if target:
            for file, aliases in aliases_of(self._resolver, target, self._users).items():
                for alias in aliases:
                    self._collect(file, alias, self._resolver.body(file).uses(alias))
            self._follow_conventions(target, files)
        for file in self._strangers:  # last, so that they take no steps from the likely uses
            self._collect(file, self._name, self._resolver.body(file).uses(self._name), is_stranger=True)
        if target and target.symbol.index != -1 and not result.unjudged:  # a file is reached by its name, not by flow
            self._follow_flow(target)
        for file, lines in self._held.items():
            self._account(file, lines)
        result.references = sorted(self._found.values(), key=_reading_order)
        result.aliased = sum(each.line not in self._held.get(each.file, ()) for each in result.references)
        result.is_partial = any(self._can_use(file) for file in result.unread if wanted is None or wanted(file))
        result.steps = self._resolver.memo.steps
        return result

    def _follow_conventions(self, target: Target, files: Sequence[File]) -> None:
        """Strings, look-ups and the names that frameworks derive. None of them need hold the name as a word."""
        resolver, symbol = self._resolver, target.symbol
        resolver.memo.allow(STEPS_PER_USE)
        derived = conventions.spellings(resolver, symbol)
        of_file = links.names_of_file(symbol) if symbol.index == -1 else []
        for call in conventions.invocations(resolver, symbol) if of_file else ():  # what renders it without naming it
            self._add(Reference(call.file, call.line, self._name, (IMPORT,), Verdict("convention")))
        for hook in conventions.named_after(resolver, symbol):
            self._add(Reference(hook.file, hook.definition.line, hook.name, (READ,), Verdict("convention")))
        for name in dict.fromkeys((self._name, *of_file, *derived)):
            holders = (
                files if name == self._name else within_budget(self._snapshot.mentioning(name), _BYTES_PER_QUERY)[0]
            )
            for file in (each for each in holders if each.language and not each.problem):
                self._collect_links(target, file, name)
                if name in of_file and family_of(file.language) == family_of(symbol.file.language):
                    resolver.memo.allow(STEPS_PER_USE)
                    for line in links.importing_lines(resolver, file, symbol):
                        self._add(Reference(file, line, name, (IMPORT,), Verdict("import")))
                spelt = [name] if name in derived else []
                if name == self._name and file in self._compounding:
                    spelt = links.compounds_holding(resolver, file, name)
                for each in spelt if spelt and can_use(resolver, file, symbol.file) else ():
                    self._collect(file, each, resolver.body(file).uses(each), may_guess=True)

    def _follow_flow(self, target: Target) -> None:
        """Last, since it has steps of its own, and can only confirm what is already listed."""
        asked = list(self._open.values())
        verdicts = confirmations(self._resolver, target, [(file, uses[0]) for file, uses in asked])
        for (file, uses), verdict in zip(asked, verdicts, strict=True):
            for use in uses if verdict else ():
                kind = use.kind if isinstance(use, Use) else READ
                self._add(Reference(file, use.line, self._name, (kind,), verdict or NAME_ONLY))

    def _collect_links(self, target: Target, file: File, name: str) -> None:
        resolver = self._resolver
        for link in links.links_holding(resolver, file, name):
            self._snapshot.checkpoint()
            if resolver.memo.steps > _STEPS_PER_QUERY:
                self._survey.unjudged += 1
                continue
            resolver.memo.allow(STEPS_PER_USE)
            outcome = links.outcome_of(resolver, target, file, link)
            if isinstance(outcome, Verdict):
                self._add(Reference(file, link.line, name, (IMPORT if target.symbol.index == -1 else READ,), outcome))
                if outcome == NAME_ONLY and name == self._name:
                    self._open[file, link] = (file, [link])
            elif outcome is not None:
                self._bound.setdefault(file, {}).setdefault(link.line, outcome)

    def _add(self, reference: Reference) -> None:
        key = (reference.file.id, reference.line)
        self._found[key] = _merged(self._found[key], reference) if key in self._found else reference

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
        self._held[file] = lines
        if why_unparsed(file):
            self._survey.unparsed[file] = len(lines)
        elif not file.language or self._name not in self._resolver.body(file).names:
            return
        elif not self._can_use(file):
            self._strangers.append(file)
        elif uses := self._resolver.body(file).uses(self._name):
            self._users.append(file)
            self._collect(file, self._name, uses)

    def _can_use(self, file: File) -> bool:
        if self._target is None:
            return not self._is_local
        if any(file == each.file for each in self._target.declarations):
            return True
        symbol = self._target.symbol
        return can_use(self._resolver, file, symbol.file) and can_see(self._resolver, symbol, file)

    def _collect(
        self, file: File, name: str, uses: list[Use], is_stranger: bool = False, may_guess: bool = False
    ) -> None:
        """Under an alias, an unknown receiver says nothing, so such a use counts only if it `may_guess`."""
        is_alias = name != self._name
        for use, outcome in self._judged(file, name, uses, is_stranger):
            if is_alias and (not isinstance(outcome, Verdict) or (outcome == NAME_ONLY and not may_guess)):
                continue
            if isinstance(outcome, Elsewhere):
                self._bound.setdefault(file, {}).setdefault(use.line, outcome)
                continue
            if self._is_local or (outcome is None and not is_stranger and self._is_sealed()):
                self._survey.out_of_scope += 1
                continue
            self._add(Reference(file, use.line, name, (use.kind,), outcome or NAME_ONLY, outcome is None))
            if outcome and outcome.confidence == "name-only" and not is_alias:
                self._open.setdefault((file, use.kind, use.target), (file, []))[1].append(use)

    def _is_sealed(self) -> bool:
        """Like a local, a function or a variable that its file keeps to itself is reached only through its scope."""
        if self._target is None or self._resolver.owner(self._target.symbol):
            return False
        definition = self._target.symbol.definition
        return definition.kind not in ("field", "method") and bool(definition.flags & (Flag.PRIVATE | Flag.LOCAL))

    def _judged(self, file: File, name: str, uses: list[Use], is_stranger: bool) -> Iterator[tuple[Use, _Outcome]]:
        outcomes: dict[Hashable, _Outcome] = {}
        for use in uses:
            key = likeness(self._resolver, file, use)
            if key not in outcomes:
                outcomes[key] = self._judge(file, name, use, is_stranger)
            yield use, outcomes[key]

    def _judge(self, file: File, name: str, use: Use, is_stranger: bool) -> _Outcome:
        """The one place where a use is set aside: a language's rules rule it out, and its binding has a name."""
        self._snapshot.checkpoint()
        resolver = self._resolver
        if resolver.memo.steps > _STEPS_PER_QUERY:
            self._survey.unjudged += not self._is_local
            return None if is_stranger else NAME_ONLY
        resolver.memo.allow(STEPS_PER_USE)
        verdict = None if is_stranger else self._verdict(file, use)
        outcome = verdict or binding_of(resolver, file, name, use)
        target = self._target
        if target and not target.symbol.file.store and not is_stranger and outcome in (None, NAME_ONLY):
            return second_opinion(resolver, target, file, use) or outcome
        return outcome

    def _verdict(self, file: File, use: Use) -> Verdict | None:
        resolver = self._resolver
        if self._target:
            return (judge_for_library if self._target.symbol.file.store else judge)(resolver, self._target, file, use)
        is_ours = self._judging and self._definers and all(each.symbol for each in resolver.meaning(file, use.target))
        return None if is_ours else NAME_ONLY

    def _account(self, file: File, lines: set[int]) -> None:
        """Counts each line once, under the first heading that applies."""
        result, defined = self._survey, set[int]()
        if file.id in self._definers:
            named = self._resolver.named(file, self._name)
            defined = lines.intersection(line for each in named for line in defining_lines(self._resolver, each))
        if self._target and self._target.symbol.index == IMPLIED and self._target.symbol.file == file:
            defined.add(self._target.symbol.definition.line)
            self._found.pop((file.id, self._target.symbol.definition.line), None)
            defined &= lines
        for line in defined:
            if (found := self._found.get((file.id, line))) and found.is_unlikely:
                del self._found[file.id, line]
        used = {line for line in lines - defined if (file.id, line) in self._found}
        rest = lines - defined - used
        if others := {line: each for line, each in self._bound.get(file, {}).items() if line in rest}:
            result.others[file] = others
            rest.difference_update(others)
        is_parsed = rest and file.language and not file.problem
        if local := rest.intersection(self._resolver.body(file).bound_lines(self._name) if is_parsed else ()):
            result.locals[file] = local
        if text := rest - local:
            result.text[file] = text
        result.lines.update(
            definitions=len(defined), references=len(used), other_symbols=len(others) + len(local), text=len(text)
        )


def _merged(one: Reference, other: Reference) -> Reference:
    best, rest = sorted(
        (one, other), key=lambda each: (not each.is_confirmed, each.is_unlikely, _KIND_ORDER[each.kinds[0]])
    )
    return best if rest.is_unlikely and not best.is_unlikely else replace(best, kinds=_joined(best, rest))


def _joined(one: Reference, other: Reference) -> tuple[int, ...]:
    return tuple(dict.fromkeys(one.kinds + other.kinds))


def _reading_order(reference: Reference) -> tuple[bool, bool, bool, int, str, int]:
    file = reference.file
    doubts = reference.is_unlikely, file.role != "source", not reference.is_confirmed
    return *doubts, ROLE_ORDER[file.role], file.path, reference.line
