"""The tests that may run a change, the likeliest first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from cidx.facts.files import File
from cidx.facts.model import Definition
from cidx.index.store.snapshot import Snapshot
from cidx.query.answers import Cut
from cidx.query.resolving import family_of, resolver_for
from cidx.query.testing import weights
from cidx.query.testing.effort import QUICK, THOROUGH, Effort
from cidx.query.testing.plausibility import plausible
from cidx.query.testing.ranking import file_stems, ranked
from cidx.query.testing.steps import Imported, Loaded, Step, Steps
from cidx.query.testing.suites import Suites
from cidx.query.testing.uses import Site
from cidx.query.testing.walk import Chain, Walk
from cidx.semantics.db import Db
from cidx.semantics.routing import Route
from cidx.semantics.runners import Case, Runner
from cidx.semantics.values import IMPLIED, Confidence, Symbol

_MOST_NAMED = 4
_GUESSED = "No chain of calls leads to the tests marked as guesses: they import the changed code or are named like it."
_UNLIKELY = "Tests that only far less likely chains lead to are left out; a full run is the last word."


class Selected(Struct, frozen=True):
    case: Case
    runner: Runner
    through: tuple[str, ...]  # from what the test calls down to what changed
    confidence: Confidence
    is_guess: bool  # no chain of calls was found, only imports or a like name
    symbol: str | None  # the definition at `line`
    use_line: int  # on which the chain leaves the test, or 0 if that is in another definition

    @property
    def test_id(self) -> str:
        return self.case.id

    @property
    def file(self) -> File:
        return self.case.file

    @property
    def line(self) -> int:
        return self.case.line

    @property
    def start_line(self) -> int:
        return self.case.span[0]

    @property
    def end_line(self) -> int:
        return self.case.span[1]


class Selection(Struct, frozen=True):
    tests: list[Selected]
    notes: tuple[str, ...]


def select_tests(
    snapshot: Snapshot,
    symbols: Iterable[Symbol],
    files: Iterable[File] = (),
    lines: Iterable[tuple[File, int, str]] = (),
    *,
    quick: bool = False,
) -> Selection:
    """`files` changed as a whole, and each of `lines` uses a name that is gone. `quick` is for a short answer."""
    db = resolver_for(snapshot)
    effort = Effort(db, QUICK if quick else THOROUGH)
    suites = Suites(db, effort)
    steps = Steps(db, effort, suites)
    changed = list(dict.fromkeys((*symbols, *(db.symbol(file, -1) for file in files))))
    walk = Walk(steps, effort)
    walk.run([*((None, Step(each, cost=0.0)) for each in changed), *_from_lines(steps, effort, lines)])
    if not walk.reached:
        walk.run(_fallbacks(snapshot, db, suites, changed))
    _note_cuts(snapshot, walk, effort, quick)
    likely = _likely(walk)
    runners = ((case, suites.runner(case.file)) for case in ranked(db, likely))
    tests = [_selected(db, runner, likely[case], case) for case, runner in runners if runner]
    notes = ((_GUESSED, any(each.is_guess for each in tests)), (_UNLIKELY, len(likely) < len(walk.reached)))
    return Selection(tests, tuple(note for note, applies in notes if applies))


def _likely(walk: Walk) -> dict[Case, Chain]:
    whole, more = plausible(walk), weights.HALF_SEEN
    chains = {
        case: chain if case in whole else replace(chain, cost=chain.cost + more, doubt=chain.doubt + more)
        for case, chain in walk.reached.items()
    }
    least = min((each.doubt for each in chains.values()), default=0.0)
    return {case: chain for case, chain in chains.items() if chain.doubt <= least + weights.MARGIN}


def _start(symbol: Symbol) -> Chain:
    return Chain(symbol, 0.0, 0.0, 0, False, None)


def _from_lines(steps: Steps, effort: Effort, lines: Iterable[tuple[File, int, str]]) -> Iterator[tuple[Chain, Step]]:
    for file, line, name in lines:
        if effort.is_spent:
            effort.skipped[name] = None
            return
        effort.open(file)
        gone = _start(Symbol(file, IMPLIED, Definition(name, "function", line, line, line)))
        yield from ((gone, each) for each in steps.at([Site(file, line)]))


def _fallbacks(snapshot: Snapshot, db: Db, suites: Suites, changed: Sequence[Symbol]) -> Iterator[tuple[Chain, Step]]:
    """To the tests that import a changed file, and those in a file of its name."""
    by_stems: dict[frozenset[str], list[File]] = {}
    for path in snapshot.layout.paths if changed else ():
        if (file := snapshot.by_path[path]).role == "test" and file.language:
            by_stems.setdefault(file_stems(file), []).append(file)
    for file, symbol in {each.file: each for each in reversed(changed) if each.file.role == "source"}.items():
        if file.language:
            yield _start(symbol), Step(Imported(file), is_guess=True)
        for alike in by_stems.get(file_stems(file), ()) if file_stems(file) else ():
            if family_of(alike.language) == family_of(file.language) and suites.runner(alike):
                yield _start(symbol), Step(db.symbol(alike, -1), is_guess=True)


def _note_cuts(snapshot: Snapshot, walk: Walk, effort: Effort, quick: bool) -> None:
    further = "; relation=tests goes further" if quick else ""
    for file, name in list(effort.unparsed.items())[:_MOST_NAMED]:
        snapshot.note_gap(f"{file.path} holds {name} and is not parsed ({file.problem}), so tests may be missing.")
    if walk.is_cut:
        snapshot.note_gap(Cut(f"The search for tests stopped before the longest chains{further}."))
    elif effort.skipped:
        names = ", ".join(list(effort.skipped)[:_MOST_NAMED]) + (", …" if len(effort.skipped) > _MOST_NAMED else "")
        snapshot.note_gap(Cut(f"Tests were sought through only some uses of {names}{further}."))


def _selected(db: Db, runner: Runner, chain: Chain, case: Case) -> Selected:
    outline = db.outline(case.file)
    used = next((each.line for each in chain if each.line), 0)
    is_own = case.span[0] <= used <= case.span[1] and (case.body is None or case.body.file == case.file)
    through = tuple(dict.fromkeys(filter(None, (_name(db, case, each) for each in chain))))
    confidence: Confidence = "name-only" if chain.doubt or chain.is_guess else "typed"
    symbol = outline.qualified(outline.enclosing(case.line)) or None
    return Selected(case, runner, through, confidence, chain.is_guess, symbol, used if is_own else 0)


def _name(db: Db, case: Case, link: Chain) -> str:
    """Empty for the test itself and what holds it."""
    match node := link.node:
        case Route():
            return " ".join((*node.methods, "/" + node.path.lstrip("^/").rstrip("$")))
        case Loaded() | Imported():
            return node.file.path
        case Symbol():
            name = node.file.path if node.index == -1 else db.qualified(node)
            holds_it = node.file == case.file and (node.index == -1 or name == ".".join(case.names[:-1]))
            return "" if link.before and (holds_it or node == case.body) else name
    return ""
