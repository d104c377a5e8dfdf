"""IPython's additions to Python, turned into plain Python line for line."""

from __future__ import annotations

import re

_RUNS_CODE = "time|timeit|prun|capture|debug|memit|lprun|pyinstrument"
_CELL_MAGIC = re.compile(rf"\s*%%(?P<python>(?:{_RUNS_CODE}|python\d?)\b)?")
_LINE_MAGIC = re.compile(
    rf"""(?P<indent>\s*) (?P<target>[\w.]+(?:\s*,\s*[\w.]+)*\s*=\s*)?
    (?: %(?:{_RUNS_CODE})(?:\s+-[a-zA-Z](?:\s*\d+)?(?=\s))*\s+(?P<code>.+) | %[A-Za-z].* | !(?!=).* )""",
    re.VERBOSE,
)
_HELP = re.compile(r"(\s*)(?:\?{1,2}([\w.]+)|([\w.]+)\?{1,2})\s*")


def as_python(cell: list[str]) -> list[str]:
    """A cell in another language, such as `%%bash`, is left blank."""
    first = next((number for number, text in enumerate(cell) if text.strip()), 0)
    if cell and (magic := _CELL_MAGIC.match(cell[first])):
        rest = cell[first + 1 :] if magic["python"] else []
        return [""] * (len(cell) - len(rest)) + _without_line_magics(rest)
    return _without_line_magics(cell)


def _without_line_magics(lines: list[str]) -> list[str]:
    found: list[str] = []
    is_continued = False
    for text in lines:
        if is_continued:
            found.append("")
        elif magic := _LINE_MAGIC.fullmatch(text):
            found.append(f"{magic['indent']}{magic['target'] or ''}{(magic['code'] or '...').removesuffix(chr(92))}")
        else:
            asked = _HELP.fullmatch(text)
            found.append(asked[1] + (asked[2] or asked[3]) if asked else text)
            continue
        is_continued = text.endswith("\\")
    return found
