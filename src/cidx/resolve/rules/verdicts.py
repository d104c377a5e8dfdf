"""Hooks that decide whether a use belongs to a symbol, and under which other names to look for uses."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from cidx.facts.model import Flag, Use
from cidx.resolve.rules.evaluation import EvaluationRules
from cidx.semantics.values import (
    NAME_ONLY,
    Callable,
    CallSite,
    Foreign,
    Meaning,
    Module,
    Object,
    Referent,
    Symbol,
    Target,
    Unknown,
    Verdict,
)

if TYPE_CHECKING:
    from cidx.facts.files import File


class VerdictRules(EvaluationRules):
    clause_start = ""  # a pattern for what stands before the name in a function's later clauses, if it can have any

    def meaning_of_use(self, file: File, use: Use) -> Meaning:
        """Go to definition. Where the use has arguments, they choose among overloads."""
        meaning = self.resolver.meaning(file, use.target)
        if use.arguments is None or len(meaning) < 2:
            return meaning
        values = [self.value_of_referent(each) for each in meaning]
        functions = [each for each in values if isinstance(each, Callable)]
        chosen = self.choose_overloads(functions, CallSite(file, use.arguments))
        return tuple(
            each for each, value in zip(meaning, values, strict=True) if value in chosen or value not in functions
        )

    def judge(self, target: Target, file: File, use: Use) -> Verdict | None:
        """None only on evidence that the use belongs to another symbol. These are the rules of the use's file."""
        meaning = self.meaning_of_use(file, use)
        if matches := [each for each in meaning if self.is_target(target, each)]:
            rivals = (each for each in meaning if each.symbol and each.receiver == matches[0].receiver)
            is_tied = self.overloads_are_distinct and any(each not in matches for each in rivals)
            return NAME_ONLY if is_tied else Verdict(matches[0].confidence)
        for referent in meaning:
            if through := self.reaches(referent, target.symbol):
                return Verdict("name-only", through)
        is_open = not meaning or any(isinstance(each.value, Unknown) and not each.symbol for each in meaning)
        return NAME_ONLY if is_open and self.could_be(target.symbol, file, use) else None

    def is_target(self, target: Target, referent: Referent) -> bool:
        if referent.symbol is not None:
            return referent.symbol in target.declarations
        return (
            target.symbol.index < 0
            and isinstance(referent.value, Module)
            and target.symbol.file in referent.value.files
        )

    def could_be(self, symbol: Symbol, file: File, use: Use) -> bool:
        """Whether a use that resolves to nothing known might be this symbol: by its form, its arity, its place."""
        return True

    def can_see(self, symbol: Symbol, file: File) -> bool:
        """False if nothing in another file can refer to the symbol, which spares evaluating that file's uses."""
        definition = symbol.definition
        return not definition.flags & Flag.LOCAL or bool(definition.owner) or self.resolver.owner(symbol) is not None

    def reaches(self, referent: Referent, symbol: Symbol) -> str:
        """The name of the base or interface through which a use of another member may run this one, or ""."""
        resolver = self.resolver
        owner = resolver.owner(symbol)
        receiver = referent.receiver
        if owner is None or referent.is_fixed or (referent.symbol and not self.overrides(symbol, referent.symbol)):
            return ""
        if isinstance(receiver, Foreign):
            inherits = any(isinstance(each, Foreign) and each.name == receiver.name for each in resolver.lineage(owner))
            return receiver.name if inherits else ""
        if isinstance(receiver, Object) and not resolver.is_subtype(owner, receiver.symbol):
            return ""
        if referent.symbol:
            return (resolver.owner(referent.symbol) or referent.symbol).name or "an interface"
        return receiver.symbol.name if isinstance(receiver, Object) else ""

    def overrides(self, member: Symbol, base: Symbol) -> bool:
        """Whether a member overrides or implements another of its name."""
        owner, other = self.resolver.owner(member), self.resolver.owner(base)
        return bool(owner and other and self.resolver.is_subtype(owner, other) and self.fits(member, base))

    def defining_lines(self, symbol: Symbol) -> Iterable[int]:
        """The lines on which a definition spells its own name: several, if it is written as clauses."""
        definition = symbol.definition
        if not self.clause_start:
            return (definition.line,)
        clause = re.compile(rf"{self.clause_start}{re.escape(symbol.name)}(?![\w?!'])")
        lines = self.snapshot.lines(symbol.file)[definition.line - 1 : definition.end_line]
        indent = len(lines[0]) - len(lines[0].lstrip())
        later = (number for number, text in enumerate(lines[1:], definition.line + 1) if clause.match(text, indent))
        return (definition.line, *later)

    def spellings(self, symbol: Symbol) -> Iterable[str]:
        """Other names under which uses of the symbol are recorded with no import, such as a constructor's class."""
        return ()

    def importers(self, file: File, exported: str) -> Iterable[File]:
        """The files that may import what a file exports under a name. For a default export they need not hold it."""
        return self.snapshot.mentioning(exported)
