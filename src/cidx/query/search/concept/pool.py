"""The candidates of a query: files and their passages, each with its features."""

from __future__ import annotations

from collections import defaultdict

from msgspec import Struct

from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS
from cidx.index.store.snapshot import Snapshot
from cidx.query.search.concept.candidates import Candidates, best_files
from cidx.query.search.concept.clues import Pointers, mark_pasted, resolve_clues
from cidx.query.search.concept.evidence import Evidence
from cidx.query.search.concept.features import features_of, scale_to_best
from cidx.query.search.concept.passages import Features, FilePassages, Wording
from cidx.query.search.concept.query import Query
from cidx.query.search.hits import Admits

_FILES_FOR_A_QUESTION = 24
_FILES_FOR_A_REPORT = 40
_MOST_FILES = 1000
_MOST_POINTED_AT = 15
_MOST_REACHED = 6
_PASSAGES = 6
_PASSAGES_OF_A_SUSPECT = 20  # a source file, for a report
_LEADERS = 10  # the functions, best by their words, whose calls are followed


class Entry(Struct, frozen=True):
    evidence: Evidence
    features: Features
    passages: dict[int, Features]  # by a definition's index, or beyond the definitions for a window of lines


def gather(snapshot: Snapshot, query: Query, candidates: Candidates, admits: Admits, limit: int) -> list[Entry]:
    """The first stage's best files, those that the query points at, and those that a report's calls lead to."""
    pointers = resolve_clues(snapshot, query, admits)

    def read(path: str) -> FilePassages:
        return FilePassages(Evidence(snapshot, snapshot.by_path[path], candidates.terms, pointers[path]))

    size = max(_FILES_FOR_A_REPORT if query.is_report else _FILES_FOR_A_QUESTION, min(limit, _MOST_FILES))
    paths = [file.path for file in best_files(snapshot, query, candidates.scores, admits, size)]
    paths += sorted(pointers, key=lambda path: (-pointers[path].strength, path))[:_MOST_POINTED_AT]
    pool = {path: read(path) for path in dict.fromkeys(paths)}
    called: dict[str, float] = {}
    if query.is_report:
        called = _follow_calls(snapshot, query, candidates, admits, list(pool.values()), pointers)
        reached = {path: pointers[path].most("reached") for path in sorted(pointers.keys() - pool.keys())}
        pool |= {path: read(path) for path in sorted(reached, key=lambda path: -reached[path])[:_MOST_REACHED]}

    wording, least = Wording(snapshot, query.words), max(_PASSAGES, 2 * limit // max(1, len(pool)))
    evidence = [each.evidence for each in pool.values()]
    passages = []
    for each in pool.values():
        is_suspect = query.is_report and each.evidence.file.role == "source"
        passages.append(each.features(max(least, is_suspect * _PASSAGES_OF_A_SUSPECT), wording, query.is_report))
    rows = features_of(query, evidence, passages, candidates)
    entries = [Entry(*each) for each in zip(evidence, rows, passages, strict=True)]
    _compare(entries, called)
    return entries


def _follow_calls(
    snapshot: Snapshot,
    query: Query,
    candidates: Candidates,
    admits: Admits,
    pool: list[FilePassages],
    pointers: defaultdict[str, Pointers],
) -> dict[str, float]:
    """Marks what the example and the best functions call, and returns the names that are called below the example."""
    from cidx.query.search.concept.reach import Reach  # it loads the resolver, which a question does without

    functions: list[tuple[float, File, int]] = []
    for each in pool:
        file = each.evidence.file
        if file.role == "source":
            mark_pasted(snapshot, query, file, each.evidence.pointers)
            for index in each.best(_PASSAGES):
                if (definition := each.evidence.definition(index)) and definition.kind in CALLABLE_KINDS:
                    functions.append((each.rough[index] * candidates.scores.get(file.id, 0.0), file, index))
    leaders = sorted(functions, key=lambda each: -each[0])[:_LEADERS]
    reach = Reach(snapshot, admits, pointers)
    called = reach.from_example(query)
    reach.from_leaders({(file, index): (score / leaders[0][0]) ** 3 for score, file, index in leaders if score})
    return called


def _compare(entries: list[Entry], called: dict[str, float]) -> None:
    """Sets each passage against the others of its file, and of all files."""
    for entry in entries:
        for index, row in entry.passages.items():
            definition = entry.evidence.definition(index)
            row["called"] = called.get(definition.name, 0.0) if definition else 0.0
        scale_to_best(entry.passages.values(), "words")
    scale_to_best([row for entry in entries for row in entry.passages.values()], "distinct")
