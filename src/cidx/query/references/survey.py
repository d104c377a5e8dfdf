"""Gives each use of a name a verdict, and accounts for every line that holds the name."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence

from msgspec import Struct, field

from cidx.facts.files import File
from cidx.facts.model import CALL, IMPORT, INHERIT, KIND_BITS, READ, ROLE_ORDER, TYPE, WRITE, Use
from cidx.index.store.snapshot import Snapshot
from cidx.query.references.aliases import aliases_of
from cidx.query.references.occurrences import lines_holding, why_unparsed, within_budget
from cidx.resolve.resolver import Resolver, family_of
from cidx.semantics.values import NAME_ONLY, Symbol, Target, Verdict

STEPS_PER_USE = 5_000
_STEPS_PER_QUERY = 300_000
_BYTES_PER_QUERY = 64 << 20
_KIND_ORDER = {kind: place for place, kind in enumerate((IMPORT, INHERIT, CALL, WRITE, TYPE, READ))}


class Reference(Struct, frozen=True, gc=False):
    """One line that uses a symbol."""

    file: File
    line: int
    name: str  # as it is written there
    kinds: tuple[int, ...]  # of the line's uses, the surest and most telling first
    verdict: Verdict

    @property
    def is_confirmed(self) -> bool:
        return self.verdict.confidence != "name-only"


class Survey(Struct):
    """The uses of a symbol: source before tests, and in each the confirmed ones first."""

    references: list[Reference] = []
    lines: Counter[str] = field(default_factory=Counter)
    aliased: int = 0
    unparsed: list[File] = []  # these hold the name, but have no facts
    unread: Sequence[File] = ()  # these may hold the name, but were past the limit of one query
    is_partial: bool = False  # some wanted file among them could use the symbol
    unjudged: int = 0  # uses that are name-only because the query ran out of steps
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
    lines = survey(snapshot, name, None, judging=False).lines
    lines["other_symbols"] = max(0, lines["other_symbols"] + lines["references"] - len(found))
    lines["references"] = len(found)
    return Survey(found, lines)


def count_uses(resolver: Resolver, name: str, budget: int, steps: int) -> tuple[Counter[Symbol], bool]:
    """The lines that surely use each definition of a name, and whether all could be counted within the limits."""
    files, unread = within_budget([each for each in resolver.snapshot.mentioning(name) if each.language], budget)
    counts: Counter[Symbol] = Counter()
    last_step = resolver.memo.steps + steps
    for file in sorted(files, key=lambda each: ROLE_ORDER[each.role]):
        rules, used = resolver.rules(file), set()
        for use in resolver.body(file).uses(name):
            if resolver.memo.steps > last_step:
                return counts, False
            resolver.memo.allow(STEPS_PER_USE)
            used |= {(use.line, each.symbol) for each in rules.meaning_of_use(file, use) if each.symbol}
        counts.update(symbol for _, symbol in used)
    return counts, not unread


class _Surveyor:
    def __init__(self, snapshot: Snapshot, name: str, target: Target | None, judging: bool) -> None:
        self._snapshot = snapshot
        self._resolver = Resolver(snapshot)
        self._name = name
        self._target = target
        self._judging = judging
        self._definers = {file.id for file in snapshot.defining(name)}
        self._survey = Survey()
        self._users: list[File] = []
        self._found: dict[tuple[int, int], Reference] = {}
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
        for file, lines in self._held.items():
            self._account(file, lines)
        result.references = sorted(self._found.values(), key=_reading_order)
        result.aliased = sum(each.line not in self._held.get(each.file, ()) for each in result.references)
        result.is_partial = any(self._can_use(file) for file in result.unread if wanted is None or wanted(file))
        result.steps = self._resolver.memo.steps
        return result

    def _read(self, file: File) -> None:
        lines = lines_holding(self._snapshot.text(file), self._name)
        if not lines:
            return
        self._held[file] = lines
        if file.language and not self._can_use(file):
            return
        if why_unparsed(file):
            self._survey.unparsed.append(file)
        elif file.language and (uses := self._resolver.body(file).uses(self._name)):
            self._users.append(file)
            self._collect(file, self._name, uses)

    def _can_use(self, file: File) -> bool:
        if self._target is None or any(file == each.file for each in self._target.declarations):
            return True
        symbol = self._target.symbol
        is_kin = family_of(file.language) == family_of(symbol.file.language)
        return is_kin and self._resolver.rules(symbol.file).can_see(symbol, file)

    def _collect(self, file: File, name: str, uses: list[Use]) -> None:
        """Under an alias, an unknown receiver says nothing, so only uses with some evidence count."""
        for use, verdict in self._judged(file, uses):
            if name == self._name or verdict != NAME_ONLY:
                key = (file.id, use.line)
                reference = Reference(file, use.line, name, (use.kind,), verdict)
                self._found[key] = _merged(self._found[key], reference) if key in self._found else reference

    def _judged(self, file: File, uses: list[Use]) -> Iterator[tuple[Use, Verdict]]:
        verdicts: dict[Hashable, Verdict | None] = {}
        for use in uses:
            key = (use.kind, use.target, use.arguments, use.kind == IMPORT and use.line)  # where it binds matters
            if key not in verdicts:
                verdicts[key] = self._judge(file, use)
            if verdict := verdicts[key]:
                yield use, verdict

    def _judge(self, file: File, use: Use) -> Verdict | None:
        self._snapshot.checkpoint()
        resolver = self._resolver
        if resolver.memo.steps > _STEPS_PER_QUERY:
            self._survey.unjudged += 1
            return NAME_ONLY
        resolver.memo.allow(STEPS_PER_USE)
        if self._target:
            return resolver.rules(file).judge(self._target, file, use)
        is_ours = self._judging and self._definers and all(each.symbol for each in resolver.meaning(file, use.target))
        return None if is_ours else NAME_ONLY

    def _account(self, file: File, lines: set[int]) -> None:
        """Counts each line once, under the first heading that applies."""
        defined: set[int] = set()
        in_code: set[int] = set()
        if file.id in self._definers:
            rules, named = self._resolver.rules(file), self._resolver.named(file, self._name)
            defined = lines.intersection(line for each in named for line in rules.defining_lines(each))
        used = {line for line in lines - defined if (file.id, line) in self._found}
        rest = lines - defined - used
        if rest and file.language and not file.problem:
            body = self._resolver.body(file)
            if self._name in body.names:
                in_code = rest.intersection(
                    [*(use.line for use in body.uses(self._name)), *body.bound_lines(self._name)]
                )
        counts = self._survey.lines
        counts["definitions"] += len(defined)
        counts["references"] += len(used)
        counts["other_symbols"] += len(in_code)
        counts["text"] += len(rest) - len(in_code)


def _merged(one: Reference, other: Reference) -> Reference:
    best, rest = sorted((one, other), key=lambda each: (not each.is_confirmed, _KIND_ORDER[each.kinds[0]]))
    return Reference(best.file, best.line, best.name, tuple(dict.fromkeys(best.kinds + rest.kinds)), best.verdict)


def _reading_order(reference: Reference) -> tuple[bool, bool, int, str, int]:
    file = reference.file
    return file.role != "source", not reference.is_confirmed, ROLE_ORDER[file.role], file.path, reference.line
