"""find_definition: where a symbol is defined, by its name or from a line that uses it."""

from __future__ import annotations

from collections.abc import Sequence

from cidx.app.tools.context import Context
from cidx.app.tools.lazy import Mapped
from cidx.app.tools.likelihood import by_use, narrowed
from cidx.app.tools.misses import miss_notes
from cidx.app.tools.paths import PathFilter
from cidx.app.tools.requests import FindDefinition
from cidx.app.tools.results import definition_result, place_of_line
from cidx.app.tools.targets import locate
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.index.store.snapshot import Snapshot
from cidx.query.answers import DefinitionResult
from cidx.query.answers.find_definition import Definitions
from cidx.query.references.survey import STEPS_PER_USE
from cidx.query.resolving import resolver_for
from cidx.semantics.types import instance_of
from cidx.semantics.values import Object, Symbol, Target

# Uses are counted only to order the results, so a sample of them will do.
_BYTES_COUNTED = 8 << 20
_STEPS_COUNTED = 2_000
_LONGEST_BODY = 2_000


def run(context: Context, request: FindDefinition) -> Definitions:
    snapshot = context.snapshot
    wanted = PathFilter(context, request.paths)
    located = locate(context, request.symbol, request.at, prefer_use=True, wanted=wanted)
    if located.local:
        return Definitions(results=[_local(snapshot, located.name, *located.local)], total=1, notes=located.notes)
    targets: Sequence[Target] = [each for each in located.targets if any(wanted(one.file) for one in each.declarations)]
    notes = located.notes
    if not targets and located.targets:
        first = located.targets[0].symbol
        outside = f"{len(located.targets)} outside it, such as {first.file.path}:{first.definition.line}"
        notes += (f"No definition of {located.name} in that path; {outside}.", *wanted.notes())
    elif not targets and not located.is_settled:
        notes += miss_notes(snapshot, request.symbol or located.name, located.name)
    likeliest = targets if located.is_settled else narrowed(targets)
    if len(likeliest) == 1:
        notes += _alias_notes(snapshot, likeliest[0].symbol)
    elif likeliest and not located.is_settled:
        has_members = any(each.symbol.definition.kind in ("field", "method") for each in targets)  # typed by frameworks
        targets = list(by_use(context, targets, _BYTES_COUNTED, _STEPS_COUNTED, with_frameworks=has_members)[0])
    symbols = list(dict.fromkeys(one for each in targets for one in each.declarations if wanted(one.file)))
    return Definitions(
        results=Mapped(symbols, lambda symbol: result_for(snapshot, symbol)),
        total=len(symbols),
        at_least=located.is_partial,
        notes=notes,
        body=_body(snapshot, symbols[0]) if len(likeliest) == 1 else (),
        places=repr([(each.file.path, each.definition.line) for each in symbols]),
    )


def result_for(snapshot: Snapshot, symbol: Symbol) -> DefinitionResult:
    """A definition, one that a framework implies, or a whole file as a module."""
    if symbol.index >= 0:
        return definition_result(snapshot, symbol.file, symbol.index)
    module = symbol.definition
    return DefinitionResult(
        path=symbol.file.path,
        line=module.line,
        start_line=module.start_line,
        end_line=module.end_line,
        file_role=symbol.file.role,
        symbol=None if symbol.index == -1 else ".".join(filter(None, (module.owner, module.name))),
        name=module.name,
        kind=module.kind,
        signature=module.signature,
    )


def _alias_notes(snapshot: Snapshot, symbol: Symbol) -> tuple[str, ...]:
    """An alias says little by itself, so the answer points on to the type that it stands for."""
    if symbol.definition.kind != "type":
        return ()
    resolver = resolver_for(snapshot)
    resolver.memo.allow(STEPS_PER_USE)
    aliased = instance_of(resolver.of(symbol.file), resolver.value_of(symbol))
    if not isinstance(aliased, Object) or aliased.symbol.definition.flags & Flag.ANONYMOUS:
        return ()
    target = resolver.target(aliased.symbol)
    place = f"{target.symbol.file.path}:{target.symbol.definition.line}"
    return () if symbol in target.declarations else (f"{symbol.name} stands for {target.symbol.name}, at {place}.",)


def _body(snapshot: Snapshot, symbol: Symbol) -> tuple[str, ...]:
    first, last = symbol.definition.start_line, symbol.definition.end_line
    return tuple(snapshot.lines(symbol.file)[first - 1 : last]) if last - first < _LONGEST_BODY else ()


def _local(snapshot: Snapshot, name: str, file: File, line: int) -> DefinitionResult:
    """The first line that holds a local variable, in the definition that the use lies in."""
    around = place_of_line(snapshot, file, line)
    first = min(each for each in snapshot.body(file).bound_lines(name) if each >= min(line, around["start_line"]))
    around["line"] = around["start_line"] = around["end_line"] = first
    return DefinitionResult(**around, name=name, kind="variable", signature=snapshot.lines(file)[first - 1].strip())
