"""Stack frames matched to indexed code by path suffix, function and quoted source, though line numbers drift."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from cidx.facts.files import File
from cidx.facts.model import ROLE_ORDER
from cidx.index.store.snapshot import Snapshot
from cidx.query.search.frames import Frame
from cidx.query.search.hits import Admits, Confidence, Hit, Ranking

_MOST_FRAMES = 200
_MOST_NAMESAKES = 12
_SHORTEST_TELLING_SOURCE = 12
_DEPENDENCY = re.compile(r"(?:site|dist)-packages/|node_modules/|/pkg/mod/|/gems/|/lib/python|^node:|^java/")


class Location(Struct, frozen=True):
    file: File
    line: int
    has_function: bool
    has_source: bool
    shared: int  # how many last parts the two paths have in common


def search_trace(snapshot: Snapshot, frames: Sequence[Frame], admits: Admits) -> Ranking:
    hits: dict[tuple[str, int], Hit] = {}
    found = 0
    for depth, frame, location in located(snapshot, frames, admits):
        found += 1
        hits.setdefault((location.file.path, location.line), _hit(snapshot, depth, frame, location))
    missing = len(frames) - found
    notes = (f"{missing} of {len(frames)} frames are not in the files searched.",) if missing else ()
    return Ranking(list(hits.values()), len(hits), notes=notes)


def located(snapshot: Snapshot, frames: Sequence[Frame], admits: Admits) -> Iterator[tuple[int, Frame, Location]]:
    """Each frame that lies in this tree, with its depth: 0 for the innermost."""
    for depth, frame in enumerate(frames[:_MOST_FRAMES]):
        options = [_locate(snapshot, frame, file) for file in _namesakes(snapshot, frame)]
        believed = [option for option in options if _is_believable(frame, option)]
        best = max(believed, key=lambda each: (each.has_source, each.shared, each.has_function), default=None)
        if best and admits(best.file):
            yield depth, frame, best


def shared_suffix(first: str, second: str) -> int:
    """How many last parts two paths have in common, whatever the files' own suffixes."""
    count = 0
    for ours, theirs in zip(reversed(_parts(first)), reversed(_parts(second)), strict=False):
        if ours != theirs:
            break
        count += 1
    return count


def _parts(path: str) -> list[str]:
    return [part for part in (path.rpartition(".")[0] or path).split("/") if part not in ("", ".", "..")]


def _namesakes(snapshot: Snapshot, frame: Frame) -> list[File]:
    files = [snapshot.by_path[path] for path in snapshot.layout.by_name.get(frame.path.rpartition("/")[2], ())]
    if not files and frame.function:  # the trace may name a compiled file, whose source has another suffix
        defining = snapshot.defining(frame.function.rpartition(".")[2])
        files = [file for file in defining if shared_suffix(file.path, frame.path)]
    files.sort(key=lambda file: (-shared_suffix(file.path, frame.path), ROLE_ORDER[file.role], file.path))
    return files[:_MOST_NAMESAKES]


def _locate(snapshot: Snapshot, frame: Frame, file: File) -> Location:
    outline = snapshot.outline(file)
    named = outline.named(frame.function.rpartition(".")[2])
    named = [index for index in named if f".{outline.qualified(index)}".endswith(f".{frame.function}")] or named
    spans = [outline.definitions[index] for index in named]

    def in_function(line: int) -> bool:
        return any(span.start_line <= line <= span.end_line for span in spans)

    quoted = _lines_quoting(snapshot, file, frame.source)
    quoted = [line for line in quoted if in_function(line)] or (
        quoted if not spans and len(frame.source) >= _SHORTEST_TELLING_SOURCE else []
    )
    if quoted:
        line = min(quoted, key=lambda line: abs(line - frame.line))
    elif spans and not in_function(frame.line):
        line = min(spans, key=lambda span: max(span.start_line - frame.line, frame.line - span.end_line)).line
    else:
        line = max(1, min(frame.line, file.line_count))
    return Location(file, line, bool(spans), bool(quoted), shared_suffix(file.path, frame.path))


def _lines_quoting(snapshot: Snapshot, file: File, source: str) -> list[int]:
    if not source:
        return []
    return [
        number
        for number, line in enumerate(snapshot.lines(file), 1)
        if source in line and line.strip().startswith(source)
    ]


def _is_believable(frame: Frame, location: Location) -> bool:
    """Many projects have a `views.py`, so the less of the path agrees, the more of the rest must."""
    whole_path = location.shared in (len(_parts(location.file.path)), len(_parts(frame.path)))
    if location.has_source:
        return location.has_function or whole_path or location.shared > 1
    if location.shared > 1:
        return whole_path or location.has_function or not frame.function
    if _DEPENDENCY.search(frame.path):
        return False
    if location.has_function:
        return whole_path or not frame.source
    return whole_path and not frame.source


def _hit(snapshot: Snapshot, depth: int, frame: Frame, location: Location) -> Hit:
    reasons = ["innermost frame" if depth == 0 else f"frame {depth + 1}"]
    reasons += ["function"] * location.has_function + ["quoted source"] * location.has_source
    moved = bool(frame.line) and location.line != frame.line
    confidence: Confidence = "high" if location.has_source or (location.has_function and not moved) else "medium"
    remark = reasons[0] + (f", line {frame.line} in the trace" if moved else "")
    definition = snapshot.outline(location.file).enclosing(location.line)
    return Hit(
        location.file,
        definition,
        location.line,
        1 / (1 + depth),
        confidence,
        tuple(reasons),
        related_as="caller" if depth and location.file.role == "source" else None,
        remark=remark,
    )
