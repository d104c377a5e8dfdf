"""Where a name occurs as a whole word, and which files to look in when there are too many."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from cidx import languages
from cidx.facts.files import File
from cidx.facts.model import ROLE_ORDER
from cidx.index.store.snapshot import Snapshot

_FILE_OVERHEAD = 4096  # opening a file costs about as much as reading this many bytes
_SAMPLE_SHARE = 8
_PRESENTATION_SUFFIXES = (".css", ".scss", ".sass", ".less", ".styl", ".svg")
_WORD = re.compile(r"\w")
_IDENTIFIER = re.compile(r"[#$@]?(?:[^\W\d]|\$)[\w$]*[?!']?")


def lines_holding(text: bytes, name: str) -> set[int]:
    """The lines on which the name has no word character on either side."""
    lines: set[int] = set()
    line, counted = 1, 0
    is_ascii = text.isascii()
    for match in _pattern(name).finditer(text):
        start, end = match.span()
        if is_ascii or not _touches_a_letter(text, start, end):
            line += text.count(b"\n", counted, start)
            counted = start
            lines.add(line)
    return lines


def lines_naming(file: File, text: bytes, name: str) -> set[int]:
    """As `lines_holding`, and also where an escape stands before the name, in code that is held in strings."""
    language = languages.by_key(file.language)
    hidden = lines_holding(language.unescaped(text), name) if language and language.unescaped else ()
    return lines_holding(text, name).union(hidden)


def why_unparsed(file: File) -> str:
    """Why a file that may hold code, such as a template, has no facts; or ""."""
    return file.problem or ("no parser for its type" if not file.language and file.role == "source" else "")


def unparsed_holding(snapshot: Snapshot, name: str, wanted: Callable[[File], object] = why_unparsed) -> dict[File, int]:
    """The unparsed files that hold a name, each with the number of lines that do."""
    files = filter(wanted, snapshot.mentioning(name))
    return {file: len(lines) for file in files if (lines := lines_holding(snapshot.text(file), name))}


def is_presentation(file: File) -> bool:
    """Style sheets, drawings and minified files hold many words by chance, and seldom a use to mend."""
    return file.role == "minified" or file.path.lower().endswith(_PRESENTATION_SUFFIXES)


def names_in(text: str) -> list[str]:
    """What may be names in some code, in order: each word with and without the marks that some languages allow."""
    words = _IDENTIFIER.findall(text)
    return list(dict.fromkeys(each for word in words for each in (word, word.rstrip("?!'"), word.strip("#$@?!'"))))


def within_budget(
    files: Sequence[File], budget: int, near: str = "", wanted: Callable[[File], bool] | None = None
) -> tuple[Sequence[File], Sequence[File]]:
    """The files to read and those left out. Wanted files go first, then source, then those close to a path.

    An answer that must stay incomplete is worth less waiting for, so it gets only a part of the budget.
    """
    if _cost(files) <= budget:
        return files, ()
    needed = _cost([file for file in files if wanted(file)]) if wanted else budget + 1
    budget = max(budget // _SAMPLE_SHARE, needed if needed <= budget else 0)

    budget += _cost([file for file in files if file.path == near])
    folders = [near[: match.end()] for match in re.finditer("/", near)]

    def priority(file: File) -> tuple[bool, bool, int, int]:
        is_unwanted = wanted is not None and not wanted(file)
        return (
            is_unwanted and file.path != near,
            file.path != near,
            ROLE_ORDER[file.role],
            -sum(map(file.path.startswith, folders)),
        )

    ordered = sorted(files, key=priority)
    for count, file in enumerate(ordered):
        budget -= file.size + _FILE_OVERHEAD
        if budget < 0 and count:
            return ordered[:count], ordered[count:]
    return ordered, ()


def _cost(files: Sequence[File]) -> int:
    return sum(file.size for file in files) + _FILE_OVERHEAD * len(files)


@lru_cache(maxsize=32)
def _pattern(name: str) -> re.Pattern[bytes]:
    literal = re.escape(name.encode(errors="replace"))
    return re.compile(literal + rb"(?<!\w" + literal + rb")(?!\w)")  # a leading literal lets the engine skip ahead


def _touches_a_letter(text: bytes, start: int, end: int) -> bool:
    before = text[max(0, start - 4) : start].decode(errors="ignore")[-1:]
    return bool(_WORD.search(before + text[end : end + 4].decode(errors="ignore")[:1]))
