"""find_references: every use of one symbol, each with how sure it is."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from cidx.app.tools.context import Context
from cidx.app.tools.lazy import Mapped, kept
from cidx.app.tools.likelihood import by_use, code_among, narrowed
from cidx.app.tools.misses import miss_notes, unparsed_notes
from cidx.app.tools.paths import PathFilter
from cidx.app.tools.requests import FindReferences
from cidx.app.tools.results import place_of_line
from cidx.app.tools.set_aside import KINDS as ASIDE_KINDS
from cidx.app.tools.set_aside import Aside, code_notes, set_aside, string_notes
from cidx.app.tools.symbols import TEXT_KINDS, parts_of
from cidx.app.tools.targets import Located, locate
from cidx.facts.model import USE_KINDS
from cidx.index.store.snapshot import Snapshot
from cidx.query.answers.find_references import Candidate, Lines, ReferenceResult, References, Relative
from cidx.query.references import hierarchy
from cidx.query.references.survey import Reference, Survey, survey, survey_local
from cidx.query.resolving import resolver_for
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import NAME_ONLY, Symbol, Target

_BYTES_COUNTED = 64 << 20
_STEPS_COUNTED = 150_000
_LONGEST_TEXT = 400
_FEWEST_SUMMED = 6
_MOST_SUMMED = 3_000
_MOST_RECEIVERS = 8
_RECEIVER = re.compile(r"(?<![\w$@])(?:[\w$@]+(?:\(\)|\[\])?(?:\??\.|->|::)){1,2}$")
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_BRACKETED = re.compile(r"(?<=\()[^()]+(?=\))|(?<=\[)[^\[\]]+(?=\])")


def run(context: Context, request: FindReferences) -> References:
    snapshot = context.snapshot
    answer, rows = kept(snapshot, (request, context.skip), lambda: _answer(context, request))
    return replace(answer, results=Mapped(rows, lambda each: reference_result(snapshot, each, request.kind)))


def reference_result(snapshot: Snapshot, row: Reference | Aside, kind: str = "all") -> ReferenceResult:
    text = snapshot.lines(row.file)[row.line - 1].strip()
    start = max(0, _column(text, row.name) - _LONGEST_TEXT // 2) if len(text) > _LONGEST_TEXT else 0
    text = text[start : start + _LONGEST_TEXT]
    place, column = place_of_line(snapshot, row.file, row.line), _column(text, row.name)
    if isinstance(row, Aside):
        return ReferenceResult(**place, text=text, kind=kind, confidence=None, bound_to=row.bound_to, _column=column)
    return ReferenceResult(
        **place,
        text=text,
        kind=USE_KINDS[row.kinds[0]] if kind == "all" else kind,
        confidence=row.verdict.confidence,
        through=row.verdict.through or None,
        _column=column,
    )


def _answer(context: Context, request: FindReferences) -> tuple[References, Sequence[Reference | Aside]]:
    """The answer without its results, so that it can be kept for later pages."""
    snapshot = context.snapshot
    located = _past_keys(snapshot, locate(context, request.symbol, request.at), request)
    targets = list(located.targets) if located.is_settled else narrowed(located.targets)
    if len(targets) > 1:
        return _ambiguous(context, located), []
    target = targets[0] if targets else None
    wanted = PathFilter(context, request.paths, request.scope)
    found = (
        survey_local(snapshot, located.name, *located.local)
        if located.local
        else survey(snapshot, located.name, target, wanted)
    )
    resolver = resolver_for(snapshot)
    strings = set_aside(snapshot, found, located.name, "string")
    is_aside = request.kind in ASIDE_KINDS
    uses = [] if is_aside else _of_kind([each for each in found.references if wanted(each.file)], request.kind)
    if target and (owner := resolver.owner(target.symbol)):
        uses = _likeliest_first(snapshot, uses, owner.name)
    aside = set_aside(snapshot, found, located.name, request.kind) if is_aside else []
    rows: Sequence[Reference | Aside] = uses or [each for each in aside if wanted(each.file)]
    answer = References(
        results=(),
        total=len(rows),
        at_least=any(map(wanted, found.unread)) if is_aside else found.is_partial,
        notes=(
            *_notes(snapshot, request, located, found),
            *(() if is_aside else string_notes(strings)),
            *(code_notes(snapshot, found, located.name) if target and not is_aside else ()),
            *(() if rows else wanted.notes()),
        ),
        name=located.name,
        target=_candidate(resolver, target, len(found.references)) if target else None,
        lines=Lines(**found.lines),
        aliased=found.aliased,
        strings=len(strings),
        confirmed=sum(each.is_confirmed for each in uses),
        possible=sum(not each.is_confirmed for each in uses),
        outside=len(aside if is_aside else found.references) - len(rows),
        overrides=_relatives(resolver, hierarchy.overridden(resolver, target.symbol)) if target else (),
        overridden_by=_relatives(resolver, hierarchy.overrides(resolver, target.symbol)) if target else (),
        receivers=_receivers(snapshot, [each for each in uses if each.verdict == NAME_ONLY]),
        roles=[each.file.role for each in rows],
        places=repr([(each.file.path, each.line) for each in rows]),
    )
    return answer, rows


def _of_kind(uses: list[Reference], kind: str) -> list[Reference]:
    return uses if kind == "all" else [each for each in uses if USE_KINDS.index(kind) in each.kinds]


def _past_keys(snapshot: Snapshot, located: Located, request: FindReferences) -> Located:
    """A bare name that only keys and headings define means the code that uses it, if any does."""
    symbols = [each.symbol for each in located.targets]
    if not symbols or located.is_settled or len(parts_of(request.symbol)) > 1:
        return located
    if any(each.definition.kind not in TEXT_KINDS for each in symbols):
        return located
    files = (file for file in snapshot.mentioning(located.name) if file.language)
    if not any(snapshot.body(file).uses(located.name) for file in files):
        return located
    first = symbols[0]
    note = (
        f"No code defines {located.name}, so its uses are matched by name only. "
        f"A {first.definition.kind} has that name: at={first.file.path}:{first.definition.line}."
    )
    return Located(located.name, (), (note,), is_settled=True)


def _ambiguous(context: Context, located: Located) -> References:
    resolver = resolver_for(context.snapshot)
    counts, is_complete = by_use(context, code_among(located.targets), _BYTES_COUNTED, _STEPS_COUNTED)
    candidates = [_candidate(resolver, target, count) for target, count in counts.items()]
    found = survey(context.snapshot, located.name, None, judging=False)
    cut = () if is_complete and not found.unread else ("The name is very common, so each count is a lower bound.",)
    return References(
        results=(),
        total=0,
        notes=(*located.notes, *cut, *unparsed_notes(found.unparsed)),
        name=located.name,
        candidates=candidates,
        lines=Lines(**found.lines),
        strings=len(set_aside(context.snapshot, found, located.name, "string")),
        places=repr([each.at for each in candidates]),
    )


def _notes(snapshot: Snapshot, request: FindReferences, located: Located, found: Survey) -> list[str]:
    notes = list(located.notes)
    if others := [each.symbol for each in code_among(located.targets)[1:]]:
        other = others[0]
        count, example = len(others), f"at={other.file.path}:{other.definition.line}"
        notes.append(f"{count} less likely definition{'s' * (count > 1)} passed over, such as {example}.")
    if not located.targets and not located.is_settled:
        missed = miss_notes(snapshot, request.symbol or located.name, located.name)
        notes += missed[:1] if found.references else (missed[0], missed[-1])
    if not found.references and (file := next((each.symbol for each in located.targets), None)) and file.index == -1:
        notes.append("Nothing was found to import, render or include it. A name that is built at run time is not seen.")
    notes += unparsed_notes(found.unparsed)
    if found.unread:
        advice = "narrow with path to reach them" if found.is_partial else "none of them could add a result"
        notes.append(f"{len(found.unread)} more files may hold the name and were not read or counted; {advice}.")
    if found.out_of_scope:
        notes.append("Code out of its scope also holds the name; where its binding is unknown, it counts as text.")
    if found.unjudged:
        notes.append("The name has too many uses to resolve in one call, so the last are name-only; narrow with path.")
    return notes


def _candidate(resolver: Resolver, target: Target, count: int) -> Candidate:
    symbol = target.symbol
    path, line = symbol.file.path, symbol.definition.line
    name = resolver.qualified(symbol)
    return Candidate(symbol=name, kind=symbol.definition.kind, path=path, line=line, at=f"{path}:{line}", count=count)


def _relatives(resolver: Resolver, symbols: list[Symbol]) -> tuple[Relative, ...]:
    return tuple(Relative(resolver.qualified(each), f"{each.file.path}:{each.definition.line}") for each in symbols)


def _likeliest_first(snapshot: Snapshot, references: list[Reference], owner: str) -> list[Reference]:
    """Among name-only uses in source, those through a base lead, with those on a receiver named like the owner."""
    hint = "".join(_WORDS.findall(owner)[-1:]).lower()

    def order(use: Reference) -> tuple[bool, bool, bool]:
        if use.file.role != "source" or use.is_confirmed or use.is_unlikely:
            return use.file.role != "source" or use.is_unlikely, False, False
        return False, True, not (use.verdict.through or hint in _receiver(snapshot, use).lower())

    return sorted(references, key=order) if len(references) <= _MOST_SUMMED else references


def _receivers(snapshot: Snapshot, unsure: Sequence[Reference]) -> tuple[tuple[str, int], ...]:
    """What stands before the name in name-only uses, the commonest first."""
    if len(unsure) < _FEWEST_SUMMED:
        return ()
    counts = Counter(filter(None, (_receiver(snapshot, each) for each in unsure[:_MOST_SUMMED])))
    return tuple(counts.most_common(_MOST_RECEIVERS))


def _receiver(snapshot: Snapshot, use: Reference) -> str:
    text = snapshot.lines(use.file)[use.line - 1]
    column = _column(text, use.name)
    match = _RECEIVER.search(_BRACKETED.sub("", text[max(0, column - 80) : column]))
    return match[0] if match else ""


def _column(text: str, name: str) -> int:
    """Where the name stands as a word, as a member if it does so anywhere."""
    word = re.escape(name)
    match = re.search(rf"{word}(?<=[.>:]{word})(?!\w)", text) or re.search(rf"{word}(?<!\w{word})(?!\w)", text)
    return match.start() if match else 0
