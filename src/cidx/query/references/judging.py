"""The verdict on each use or string that holds a name, within the steps of one query."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from cidx.facts.files import File
from cidx.facts.model import IMPORT, READ, Flag, Link, Use
from cidx.query.references import links
from cidx.query.references.bindings import binding_of
from cidx.query.references.findings import Ledger, Reference
from cidx.query.references.opinions import judge_for_library, second_opinion
from cidx.semantics.evidence import Elsewhere
from cidx.semantics.flow.exclusion import Exclusion
from cidx.semantics.flow.opinions import opinions
from cidx.semantics.flow.outside import OutsideWrites
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import NAME_ONLY, Referent, Target, Verdict
from cidx.semantics.verdicts import judge, likeness

STEPS_PER_USE = 5_000
STEPS_PER_FILE = 100_000  # for all that frameworks read into one
_STEPS_PER_QUERY = 300_000

_Outcome = Verdict | Elsewhere | None  # None for a use that is ruled out, but whose binding has no name


class Judge:
    """Enters its verdicts in a ledger."""

    def __init__(
        self, resolver: Resolver, ledger: Ledger, name: str, target: Target | None, *, judging: bool, is_local: bool
    ) -> None:
        self._resolver = resolver
        self._ledger = ledger
        self._name = name
        self._target = target
        self._judging = judging
        self._is_local = is_local
        self._outside = target and OutsideWrites(resolver, target.symbol)
        self._confirmed: list[tuple[File, Use]] = []

    def collect(
        self, file: File, name: str, uses: list[Use], is_stranger: bool = False, may_guess: bool = False
    ) -> None:
        """Under an alias, an unknown receiver says nothing, so such a use counts only if it `may_guess`."""
        is_alias = name != self._name
        for use, outcome in self._judged(file, name, uses, is_stranger):
            if is_alias and (not isinstance(outcome, Verdict) or (outcome == NAME_ONLY and not may_guess)):
                continue
            if isinstance(outcome, Elsewhere):
                self._ledger.set_aside(file, use.line, outcome)
                continue
            if self._is_local or (outcome is None and not is_stranger and self._is_sealed()):
                self._ledger.survey.out_of_scope += 1
                continue
            self._ledger.add(Reference(file, use.line, name, (use.kind,), outcome or NAME_ONLY, outcome is None))
            if outcome and outcome.confidence == "name-only" and not is_alias:
                self._ledger.open.setdefault((file, use.kind, use.target), (file, []))[1].append(use)
            elif outcome and outcome.confidence != "name-only":
                self._confirmed.append((file, use))

    def collect_links(self, target: Target, file: File, name: str) -> None:
        resolver = self._resolver
        resolver.memo.allow(STEPS_PER_USE)
        may_name = target.symbol.definition.kind == "key" or resolver.family(file) == resolver.family(
            target.symbol.file
        )
        for link in (links.strings_holding if may_name else links.links_holding)(resolver, file, name):
            self._resolver.store.checkpoint()
            if resolver.memo.steps > _STEPS_PER_QUERY:
                self._ledger.survey.unjudged += 1
                continue
            resolver.memo.allow(STEPS_PER_USE)
            outcome = links.outcome_of(resolver, target, file, link)
            if isinstance(outcome, Verdict):
                self._ledger.add(
                    Reference(file, link.line, name, (IMPORT if target.symbol.index == -1 else READ,), outcome)
                )
                if outcome == NAME_ONLY and name == self._name:
                    self._ledger.open[file, link] = (file, [link])
            elif outcome is not None:
                self._ledger.set_aside(file, link.line, outcome)

    def follow_flow(self, target: Target) -> None:
        """Last, since it has steps of its own, and only revises what is already listed."""
        ledger, asked = self._ledger, list(self._ledger.open.values())
        found = opinions(self._resolver, target, [(file, uses[0]) for file, uses in asked])
        doubted: list[tuple[File, Use, Referent]] = []
        for (file, uses), opinion in zip(asked, found, strict=True):
            for use in uses:
                if isinstance(opinion, Verdict):
                    self._confirm(file, use, opinion)
                elif opinion and isinstance(use, Use):
                    doubted.append((file, use, opinion))
        exclusion = Exclusion(self._resolver, target, self._confirmed)
        for file, use, seen in doubted:
            if ledger.is_unknown(file, use.line) and (other := exclusion.other_member(file, use, seen)):
                ledger.withdraw(file, use.line, other)

    def _confirm(self, file: File, use: Use | Link, verdict: Verdict) -> None:
        self._ledger.add(Reference(file, use.line, self._name, (use.kind if isinstance(use, Use) else READ,), verdict))
        if isinstance(use, Use):
            self._confirmed.append((file, use))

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
        self._resolver.store.checkpoint()
        resolver = self._resolver
        if resolver.memo.steps > _STEPS_PER_QUERY:
            self._ledger.survey.unjudged += not self._is_local
            return None if is_stranger else NAME_ONLY
        resolver.memo.allow(STEPS_PER_USE)
        verdict = None if is_stranger else self._verdict(file, use)
        outcome = verdict or binding_of(resolver, file, name, use)
        target = self._target
        if target and not target.symbol.file.store and not is_stranger and outcome in (None, NAME_ONLY):
            outcome = second_opinion(resolver, target, file, use) or outcome
            if outcome == NAME_ONLY and self._outside and name == target.symbol.name:
                return self._outside.definition_of(file, use) or outcome
        return outcome

    def _verdict(self, file: File, use: Use) -> Verdict | None:
        resolver = self._resolver
        if self._target:
            return (judge_for_library if self._target.symbol.file.store else judge)(resolver, self._target, file, use)
        is_ours = (
            self._judging and self._ledger.definers and all(each.symbol for each in resolver.meaning(file, use.target))
        )
        return None if is_ours else NAME_ONLY
