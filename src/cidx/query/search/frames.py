"""The frames of a pasted stack trace, read from the text alone."""

from __future__ import annotations

import re
from functools import cache

from msgspec import Struct

_LONGEST_LINE = 1000
_PATH = r"(?P<path>(?:[A-Za-z]:)?[^\s:()\"']+\.\w{1,6})"
_LINE = r"(?P<line>\d{1,9})"

# Runtimes that print the innermost frame last, with its source below.
_OUTERMOST_FIRST = (
    rf"File \"(?P<path>[^\"]+)\", line {_LINE}(?:, in (?P<function>\S+))?",
    rf"^File {_PATH}:{_LINE}(?:, in (?P<function>[\w.<>]+)|$)",
    rf"^{_PATH}:{_LINE}: in (?P<function>[\w.<>]+)$",
    rf"^{_PATH} in (?P<function>[\w.<>]+)\(.*\)$",
)
# Runtimes that print it first.
_INNERMOST_FIRST = (
    rf"^at (?:[\w.@-]*/){{0,2}}(?P<package>(?:[\w$]+\.)*)(?P<function>[\w$]+\.[\w$<>-]+)"
    rf"\((?P<path>[\w$-]+\.\w+):{_LINE}\)",
    rf"^at (?:async |new )?(?P<function>[^\s(]+)(?: \[as [^\]]+\])? \((?P<path>.+?):{_LINE}(?::\d+)?\)(?: \{{)?$",
    rf"^at (?P<function>[\w.`<>+]+)\(.*\) in (?P<path>.+):line {_LINE}$",
    rf"^at (?:async )?(?P<path>[^()]+?\.\w+):{_LINE}(?::\d+)?(?: \{{)?$",
    rf"^(?:from )?{_PATH}:{_LINE}:in [`'](?:[\w() ]+ in )?(?P<function>[^']+)'",
    rf"^#\d+ {_PATH}\({_LINE}\): ",
)
# Those that print a call on one line and its place on the next.
_PLACE_BELOW_CALL = rf"^(?P<path>(?:[A-Za-z]:)?[^:()\"']+\.\w{{1,6}}):{_LINE}(?: \+0x[0-9a-f]+.*)?$"
_CALL_ABOVE_PLACE = r"^(?:created by (\S+)(?: in goroutine \d+)?|(\S+)\([^()]*\))$"
_MARKED_SOURCE = r"^-+> *(\d{1,9}) (.*)"


class Frame(Struct, frozen=True):
    path: str  # as printed, with forward slashes
    line: int  # 0 if the trace gives none
    function: str = ""  # dotted, as far as the trace qualifies it
    source: str = ""


class Trace(Struct, frozen=True):
    frames: tuple[Frame, ...]  # innermost first
    rest: str  # the text that belongs to no frame


@cache
def _formats() -> list[tuple[re.Pattern[str], bool]]:
    return [(re.compile(each), each in _OUTERMOST_FIRST) for each in (*_OUTERMOST_FIRST, *_INNERMOST_FIRST)]


def read_trace(text: str) -> Trace:
    lines = text.split("\n")
    groups: list[list[Frame]] = [[]]  # each is nearer to the cause than the one before it
    rest: list[str] = []
    index = 0
    while index < len(lines):
        frame, used, starts_group = _frame_at(lines, index)
        if starts_group or lines[index].lstrip().startswith("Caused by"):
            groups.append([])
        if frame:
            groups[-1].append(frame)
        else:
            rest.append(lines[index])
        index += used
    frames = dict.fromkeys(frame for group in reversed(groups) for frame in group)
    return Trace(tuple(frames), "\n".join(rest))


def _frame_at(lines: list[str], index: int) -> tuple[Frame | None, int, bool]:
    """The frame that starts on a line, how many lines it takes, and whether it is inside the frames above it."""
    line = lines[index].strip()
    if len(line) > _LONGEST_LINE or "." not in line:
        return None, 1, False
    for pattern, outermost_first in _formats():
        if match := pattern.search(line):
            fields = {name: value or "" for name, value in match.groupdict().items()}
            path = fields.get("package", "").replace(".", "/") + fields["path"]
            number, source, used = _source_below(lines, index) if outermost_first else (0, "", 0)
            frame = Frame(
                _slashed(path), int(fields.get("line") or number), _dotted(fields.get("function", "")), source
            )
            return frame, 1 + used, outermost_first
    below = lines[index + 1].strip()[:_LONGEST_LINE] if index + 1 < len(lines) else ""
    if (call := re.match(_CALL_ABOVE_PLACE, line)) and (place := re.match(_PLACE_BELOW_CALL, below)):
        function = (call[1] or call[2]).rpartition("/")[2].partition(".")[2]
        return Frame(_slashed(place["path"]), int(place["line"]), _dotted(function)), 2, False
    return None, 1, False


def _source_below(lines: list[str], index: int) -> tuple[int, str, int]:
    """The number and text of the source line that is quoted below a frame, and how many lines the quotation takes."""
    numbered = 0
    number, source = 0, ""
    for line in lines[index + 1 : index + 40]:
        if marked := re.match(_MARKED_SOURCE, line):
            number, source = int(marked[1]), marked[2].strip()
        elif not re.match(r" +(?:\d+|\(\.\.\.\))(?: |$)", line):
            break
        numbered += 1
    if source:
        return number, source, numbered
    below = lines[index + 1] if index + 1 < len(lines) else ""
    if not below.strip() or re.match(r"\s*(?:File \"|[\w.]+(?:Error|Exception|Warning)(?::|$))", below):
        return 0, "", 0
    if _indent(below) <= _indent(lines[index]) and (_indent(below) or re.match(r"[\w./\\-]+:", below)):
        return 0, "", 0
    return 0, below.strip(), 1


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _slashed(path: str) -> str:
    return path.replace("\\", "/").partition("?")[0]


def _dotted(function: str) -> str:
    """A function's name without the marks that runtimes add for receivers, closures and constructors."""
    function = re.sub(r"lambda\$(\w+)\$\d+", r"\1", function)
    function = re.sub(r"<[^<>]*>|\[[^\[\]]*\]|[(*)]", "", function)
    parts = re.split(r"::|[.#]|(?<=\w)\$", function)
    return ".".join(part for part in parts if part and not re.fullmatch(r"(?:func|gowrap)?\d+", part))
