"""The tests that may run a change, the likeliest first."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from cidx.facts.files import File
from cidx.index.store.snapshot import Snapshot
from cidx.query.answers import Cut
from cidx.query.references.survey import survey
from cidx.query.resolving import family_of, resolver_for
from cidx.query.testing import weights
from cidx.query.testing.effort import QUICK, THOROUGH, Effort
from cidx.query.testing.plausibility import plausible, untested
from cidx.query.testing.ranking import file_stems, ranked
from cidx.query.testing.steps import Imported, Loaded, Node, Step, Steps
from cidx.query.testing.suites import Suites
from cidx.query.testing.uses import Site
from cidx.query.testing.walk import Chain, Walk
from cidx.semantics.db import Db
from cidx.semantics.resolver import Resolver
from cidx.semantics.routing import Route
from cidx.semantics.runners import Case, Runner
from cidx.semantics.values import IMPLIED, Confidence, Symbol, implied

_MOST_NAMED = 4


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
    asked = dict.fromkeys((*symbols, *(db.symbol(file, -1) for file in files)))
    changed = [each for each in asked if not each.file.store]
    lines = (*lines, *_lines_using(snapshot, db, [each for each in asked if each.file.store]))
    walk = Walk(steps, effort)
    walk.run([*((None, Step(each, cost=0.0)) for each in changed), *_from_lines(steps, effort, lines)])
    unreached = [each for each in untested(walk) if isinstance(each, Symbol) and each.index != IMPLIED]
    tested_files = {each.file for each in set(changed).difference(unreached)}
    walk.run(_fallbacks(snapshot, db, suites, [each for each in unreached if each.file not in tested_files]))
    _note_cuts(snapshot, walk, effort, quick)
    likely = _likely(walk)
    runners = ((case, suites.runner(case.file)) for case in ranked(db, likely))
    tests = [_selected(db, runner, likely[case], case) for case, runner in runners if runner]
    return Selection(tests, tuple(_notes(db, unreached, tests, len(walk.reached) - len(likely))))


def _lines_using(snapshot: Snapshot, db: Resolver, in_libraries: Iterable[Symbol]) -> Iterator[tuple[File, int, str]]:
    """Tests reach a library's symbol through the repository's uses of it."""
    for target in dict.fromkeys(map(db.target, in_libraries)):
        uses = survey(snapshot, target.symbol.name, target).references
        yield from ((each.file, each.line, each.name) for each in uses if not each.is_unlikely)


def _notes(db: Db, unreached: Sequence[Symbol], tests: Sequence[Selected], unlikely: int) -> Iterator[str]:
    names = [
        db.qualified(each) if each.index >= 0 else each.file.path for each in unreached if each.file.role != "docs"
    ]
    if names and tests:
        guessed = "; the guesses import it or are named like its file" if any(each.is_guess for each in tests) else ""
        yield f"No chain of calls leads from a test to {_listed(names)}{guessed}."
    if unlikely:
        yield f"Left out as far less likely: {unlikely:,} more test{'s' * (unlikely > 1)}."


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _likely(walk: Walk) -> dict[Case, Chain]:
    whole, more = plausible(walk), weights.HALF_SEEN
    chains = {
        case: chain if case in whole else replace(chain, cost=chain.cost + more, doubt=chain.doubt + more)
        for case, chain in walk.reached.items()
    }
    least: dict[Node, float] = {}
    for chain in chains.values():
        least[chain.change] = min(chain.doubt, least.get(chain.change, chain.doubt))
    return {case: chain for case, chain in chains.items() if chain.doubt <= least[chain.change] + weights.MARGIN}


def _start(symbol: Symbol) -> Chain:
    return Chain(symbol, 0.0, 0.0, 0, False, None, symbol)


def _from_lines(steps: Steps, effort: Effort, lines: Iterable[tuple[File, int, str]]) -> Iterator[tuple[Chain, Step]]:
    gone: dict[str, Chain] = {}
    for file, line, name in lines:
        if effort.is_spent:
            effort.skipped[name] = None
            return
        effort.open(file)
        start = gone.setdefault(name, _start(implied(file, name, "function", line)))
        yield from ((start, each) for each in steps.at([Site(file, line)]))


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
        snapshot.note_gap(Cut(f"Tests were sought through only some uses of {_listed(list(effort.skipped))}{further}."))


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
