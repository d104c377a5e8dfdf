"""Which of several definitions a bare name most likely means."""

from __future__ import annotations

from collections.abc import Sequence

from cidx import languages
from cidx.app.tools.context import Context
from cidx.app.tools.symbols import TEXT_KINDS
from cidx.facts.model import ROLE_ORDER, Flag
from cidx.frameworks.gettext import is_catalogue
from cidx.query.references.survey import STEPS_PER_FILE, count_uses, survey
from cidx.query.resolving import resolver_for
from cidx.semantics.conventions import spellings
from cidx.semantics.values import Symbol, Target

_MOST_RESPELT = 8


def narrowed(targets: Sequence[Target]) -> list[Target]:
    """The likeliest: code over headings, keys and locals, source over tests, and a type over its constructors."""
    best = min((standing(each.symbol) for each in targets), default=None)
    return [each for each in targets if standing(each.symbol) == best]


def code_among(targets: Sequence[Target]) -> list[Target]:
    """Without headings and keys, unless there is nothing else."""
    return [each for each in targets if each.symbol.definition.kind not in TEXT_KINDS] or list(targets)


def standing(symbol: Symbol) -> tuple[int, bool, bool, int, bool]:
    """Lower for a definition that a bare name more likely means."""
    definition = symbol.definition
    language = languages.by_key(symbol.file.language)
    is_schema = language is not None and language.content != "code"  # its types are used through code made from it
    distance_from_code = is_schema + (definition.kind in TEXT_KINDS)
    is_local_data = bool(definition.flags & Flag.LOCAL) and definition.kind in ("field", "variable", "constant")
    is_apart = language is not None and is_schema and not language.family  # no code is made from it, as from SQL
    is_constructor = bool(definition.flags & Flag.CONSTRUCTOR)
    return distance_from_code, is_apart, is_local_data, ROLE_ORDER[symbol.file.role], is_constructor


def by_use(
    context: Context, targets: Sequence[Target], budget: int, steps: int, with_frameworks: bool = True
) -> tuple[dict[Target, int], bool]:
    """Each target's confirmed uses, the likeliest and most used first, and whether all files were counted."""
    resolver = resolver_for(context.snapshot, with_frameworks)
    resolver.memo.allow(STEPS_PER_FILE)
    spelt = {each: [each.symbol.name] for each in targets}
    for each in targets if len(targets) <= _MOST_RESPELT else ():  # an accessor is used under another name
        spelt[each] += spellings(resolver, each.symbol) if each.symbol.definition.kind == "method" else ()
    names = dict.fromkeys(name for each in spelt.values() for name in each)
    counted = {name: count_uses(resolver, name, budget, steps) for name in names}
    uses = {
        each: max(sum(counted[name][0][symbol] for name in spelt[each]) for symbol in each.declarations)
        for each in targets
    }
    for each in (one for one in targets if is_catalogue(one.symbol.file.path)):
        uses[each] = sum(one.is_confirmed for one in survey(context.snapshot, each.symbol.name, each).references)
    ordered = sorted(targets, key=lambda each: (standing(each.symbol), -uses[each]))
    return {each: uses[each] for each in ordered}, all(is_complete for _, is_complete in counted.values())
