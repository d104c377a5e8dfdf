"""repo_map: the size of the repository, its main folders, and the symbols that the code depends on most."""

from __future__ import annotations

import posixpath
import re
import zlib
from collections.abc import Sequence

from cidx.app.tools.context import Context
from cidx.app.tools.lazy import Mapped
from cidx.app.tools.paths import PathFilter, existing
from cidx.app.tools.requests import RepoMap
from cidx.app.tools.results import definition_result
from cidx.facts.files import File
from cidx.index.store.snapshot import Snapshot
from cidx.query.answers.repo_map import RepoMap as Map
from cidx.query.graph.focus import Seed
from cidx.query.graph.overview import overview_of
from cidx.query.graph.ranking import rank_symbols
from cidx.query.graph.sampling import is_code
from cidx.query.routes.listing import route_counts

_MOST_ROUTE_FILES = 3
_LEAST_SHARE = 5  # those files must hold one route in so many
_MOST_TERMS = 12
_MOST_FILES = 30
_MOST_HOMONYMS = 4
_SEARCH_HITS = 10
_LATER_HIT = 0.75


def run(context: Context, request: RepoMap) -> Map:
    snapshot = context.snapshot
    admits = PathFilter(context, request.paths)
    notes = admits.notes()
    seeds = _seeds(context, request.focus) if request.focus.strip() else []
    if request.focus.strip() and not seeds:
        notes += ("Nothing in the code matches the focus, so this is the general map.",)
    files = snapshot.by_id.values() if admits.is_everything else [*filter(admits, snapshot.by_id.values())]
    symbols = rank_symbols(snapshot, None if admits.is_everything else admits, seeds) if files else []
    if files and not symbols:
        notes += ("No parsed source file is here. outline_file lists a folder's files, and search_code their text.",)
    if not seeds and (declaring := route_counts(snapshot, admits)):
        notes += (f"Routes: {_where(declaring)}. search_code finds a URL's handler.",)
    places = "\n".join([f"{symbol.file.path} {symbol.name}" for symbol in symbols])
    return Map(
        results=Mapped(symbols, lambda symbol: definition_result(snapshot, symbol.file, symbol.index)),
        total=len(symbols),
        notes=notes,
        title=", ".join(request.paths),
        overview=overview_of(files),
        is_focused=bool(seeds),
        digest=str(zlib.crc32(places.encode(errors="replace"))),
    )


def _where(declaring: Sequence[tuple[File, int]]) -> str:
    """The files that declare most routes; or their folder, where no few files stand out."""
    first, more = declaring[:_MOST_ROUTE_FILES], len(declaring) - _MOST_ROUTE_FILES
    total, folder = sum(count for _, count in declaring), posixpath.commonpath([file.path for file, _ in declaring])
    if folder and sum(count for _, count in first) * _LEAST_SHARE < total:
        return f"{total} in {len(declaring)} files under {folder}/"
    return ", ".join(f"{file.path} ({count})" for file, count in first) + f" and {more} more files" * (more > 0)


def _seeds(context: Context, focus: str) -> list[Seed]:
    """A list of files and symbols stands for itself. Anything else is a task, and is searched for."""
    terms = [term.strip("`'\"[]()") for term in re.split(r"[\s,;]+", focus.strip())]
    found = [_named(context, term) for term in terms[:_MOST_TERMS] if term]
    is_prose = len(terms) > 1 and "," not in focus and any(term.isalpha() and term.islower() for term in terms)
    if all(found) and len(terms) <= _MOST_TERMS and not is_prose:
        return [seed for seeds in found for seed in seeds]
    from cidx.query.search.concept.ranking import search_concept

    hits = search_concept(context.snapshot, focus, _is_source, _SEARCH_HITS).hits
    certain = [seed for term in terms[:_MOST_TERMS] if not term.isalpha() for seed in _named(context, term)]
    return certain + [Seed(hit.file, hit.definition, _LATER_HIT**place) for place, hit in enumerate(hits)]


def _is_source(file: File) -> bool:
    return file.role == "source" and is_code(file.language)


def _named(context: Context, term: str) -> list[Seed]:
    snapshot = context.snapshot
    if not term:
        return []
    paths = [each for path in existing(context, term) for each in snapshot.layout.under(path) or [path]]
    files = [file for path in paths if (file := snapshot.by_path.get(path)) and is_code(file.language)]
    files.sort(key=lambda file: (file.role != "source", -file.definition_count, file.path))
    return [Seed(file, -1) for file in files[:_MOST_FILES]] or _definitions(snapshot, re.split(r"\.|::|#", term))


def _definitions(snapshot: Snapshot, parts: list[str]) -> list[Seed]:
    """The definitions of a dotted name whose own names and paths agree best with the rest of it."""
    ranked = []
    for file in snapshot.defining(parts[-1]) if parts[-1] else ():
        outline = snapshot.outline(file)
        for index in outline.named(parts[-1]) if is_code(file.language) else ():
            qualified = outline.qualified(index).split(".")
            agreed = len({*qualified, *re.split(r"[./]", file.path)}.intersection(parts))
            ranked.append(((-agreed, file.role != "source", len(qualified)), Seed(file, index)))
    best = min((rank for rank, _ in ranked), default=None)
    return [seed for rank, seed in ranked if rank == best][:_MOST_HOMONYMS]
