"""What concept search stores for a file. Runs in the workers, on arrays, with no Python step for each word."""

from __future__ import annotations

import re
from array import array
from collections.abc import Callable, Iterable

import numpy as np
from numpy.typing import NDArray

from cidx.facts.model import CALLABLE_KINDS, Definition, Facts, FileRole, Flag
from cidx.index.terms import impacts
from cidx.index.terms.passages import FILE_NAME_ROW, FIRST_NAME_ROW, FOLDER_ROW, HEADER, WINDOW
from cidx.index.terms.stems import LONGEST_WORD, PART, is_indexed, stem_once, stems_of, term_id

Numbers = NDArray[np.uint32]

_ROW_END = b"\x01"
_KEPT = frozenset(b"\n_" + bytes(range(128, 256)))
_SPACES = bytes(byte if byte in _KEPT or chr(byte).isalnum() else 32 for byte in range(256))
_COMMENT = re.compile(rb"\s*(?:#(?!\s*(?:include|define|if|endif))|//|/\*|\*|--|;)")
_TRANSLATION = re.compile(r"\.(?:pot?|xlf|xliff)$")
_VALUE_KINDS = frozenset({"field", "variable", "constant"})

# Nobody asks how a table of registers or a data dump works, so only the start of such a file is read.
_MOST_BYTES: dict[str, int] = {"minified": 0, "generated": 16 << 10, "config": 128 << 10}
_MOST_BYTES_WITHOUT_DEFINITIONS = 256 << 10
_MOST_MACROS = 1000
_MOST_REMEMBERED_WORDS = 100_000
_parts_of = re.compile(PART.pattern.encode()).findall


def _packed(ids: Iterable[int]) -> str:
    """Term ids as Latin-1 text, since many short strings are joined several times faster than as bytes."""
    return array("I", ids).tobytes().decode("latin-1")


class _Remembered(dict[bytes, str]):
    def __init__(self, work_out: Callable[[bytes], str]) -> None:
        self._work_out = work_out

    def __missing__(self, word: bytes) -> str:
        if len(self) >= _MOST_REMEMBERED_WORDS:
            self.clear()
        packed = self[word] = self._work_out(word)
        return packed


def _terms_of_word(word: bytes) -> str:
    """The ids of its `stems_of`, of which only that of a whole compound is seldom known. The end of a row is 0."""
    if word == _ROW_END:
        return _packed([0])
    if len(word) > LONGEST_WORD or not word.isascii():
        return _packed(map(term_id, stems_of(word.decode(errors="ignore"))))
    parts = _parts_of(word)
    terms = "".join(map(_term_of_part.__getitem__, parts))
    if len(parts) > 1 and not word[:1].isdigit():
        terms += _packed([term_id(stem_once(b"".join(parts).lower().decode()))])
    return terms


def _terms_of_part(part: bytes) -> str:
    text = part.lower().decode()
    return _packed([term_id(stem_once(text))]) if is_indexed(text) else ""


_vocabulary, _term_of_part = _Remembered(_terms_of_word), _Remembered(_terms_of_part)


def concept_keys(path: str, role: FileRole, text: bytes, facts: Facts) -> tuple[list[str], tuple[int, ...], bytes]:
    """The keys to post, the length of the file's text in terms, and the data that `Passages` reads."""
    text, definitions = _worth_reading(path, role, text, facts.definitions)
    first_text_row = FIRST_NAME_ROW + 2 * len(definitions)
    terms, rows = _entries(_rows_before_text(path, definitions) + text)
    starts = np.flatnonzero(_differs_from_previous(terms))
    passage_of_row = np.concatenate((np.zeros(first_text_row, np.uint32), _passage_of_each_line(text, definitions)))
    text_rows = rows[rows >= first_text_row]
    lengths = np.bincount(passage_of_row[text_rows], minlength=len(definitions))

    numbers = np.concatenate((np.append(starts, len(rows))[1:], rows, passage_of_row, lengths))
    width = 2 if max(len(rows), len(passage_of_row)) < 1 << 16 else 4
    header = HEADER.pack(len(starts), len(rows), len(definitions), len(passage_of_row), len(lengths), width)
    passages = header + terms[starts].tobytes() + numbers.astype(f"u{width}").tobytes()
    return _keys(terms, rows, starts, len(definitions), len(text_rows)), (len(text_rows),), passages


def _worth_reading(
    path: str, role: FileRole, text: bytes, definitions: list[Definition]
) -> tuple[bytes, list[Definition]]:
    if _TRANSLATION.search(path):
        return b"", []
    most = _MOST_BYTES.get(role, len(text) if definitions else _MOST_BYTES_WITHOUT_DEFINITIONS)
    if len(definitions) > _MOST_MACROS and sum(each.kind == "macro" for each in definitions) > _MOST_MACROS:
        most = min(most, _MOST_BYTES["generated"])
    if len(text) <= most:
        return text, definitions
    text = text[:most]
    last_line = text.count(b"\n") + 1
    beyond = (index for index, definition in enumerate(definitions) if definition.start_line > last_line)
    return text, definitions[: next(beyond, len(definitions))]


def _rows_before_text(path: str, definitions: list[Definition]) -> bytes:
    folder, _, name = path.rpartition("/")
    rows = [folder, name.rpartition(".")[0] or name]
    rows += ["" if _is_incidental(definition) else definition.name for definition in definitions]
    rows += [definition.doc for definition in definitions]
    return "".join([row.replace("\n", " ") + "\n" for row in rows]).encode(errors="replace")


def _is_incidental(definition: Definition) -> bool:
    flags = definition.flags
    return bool(flags & Flag.ANONYMOUS or (flags & Flag.LOCAL and definition.kind in _VALUE_KINDS))


def _entries(text: bytes) -> tuple[Numbers, Numbers]:
    """Each distinct pair of a term and a row that holds it, in order."""
    words = text.translate(_SPACES).replace(b"\n", b" " + _ROW_END + b" ").split()
    stream = np.frombuffer("".join(map(_vocabulary.__getitem__, words)).encode("latin-1"), np.uint32)
    row_ends = stream == 0
    pairs = (stream.astype(np.uint64) << np.uint64(32) | row_ends.cumsum(dtype=np.uint64))[~row_ends]
    pairs.sort()
    pairs = pairs[_differs_from_previous(pairs)]
    return (pairs >> np.uint64(32)).astype(np.uint32), pairs.astype(np.uint32)


def _differs_from_previous(values: Numbers | NDArray[np.uint64]) -> NDArray[np.bool_]:
    differs = np.ones(len(values), np.bool_)
    np.not_equal(values[1:], values[:-1], out=differs[1:])
    return differs


def _passage_of_each_line(text: bytes, definitions: list[Definition]) -> Numbers:
    """The innermost definition of each line, with the comment above it; or else the line's window."""
    count = len(definitions)
    owners = np.arange(text.count(b"\n") + 1, dtype=np.uint32) // WINDOW + count
    lines = text.split(b"\n") if definitions else []
    for index, definition in enumerate(definitions):
        if _is_incidental(definition):
            continue
        start = max(0, min(definition.start_line, len(lines)) - 1)
        if (
            definition.kind in _VALUE_KINDS
            and owners[start] < count
            and definitions[owners[start]].kind in CALLABLE_KINDS
        ):
            continue  # a field that is set in a method does not cut the method up
        while start > 0 and _COMMENT.match(lines[start - 1]):
            start -= 1
        owners[start : definition.end_line] = index
    return owners


def _keys(terms: Numbers, rows: Numbers, starts: NDArray[np.intp], definition_count: int, length: int) -> list[str]:
    if not len(starts):
        return []
    first_doc_row = FIRST_NAME_ROW + definition_count
    fields = np.zeros(first_doc_row + 1, np.uint8)
    fields[FOLDER_ROW], fields[FILE_NAME_ROW] = impacts.IN_FOLDER, impacts.IN_FILE_NAME
    fields[FIRST_NAME_ROW:first_doc_row] = impacts.IN_A_NAME
    frequency = np.add.reduceat(rows >= first_doc_row, starts, dtype=np.int32)
    level = np.ceil(impacts.TEXT_LEVELS * frequency / (frequency + impacts.half_saturation(length)))
    keys = np.empty(len(starts), ">u4,u1")
    keys["f0"] = terms[starts]
    keys["f1"] = np.bitwise_or.reduceat(fields.take(rows, mode="clip"), starts) | level.astype(np.uint8)
    return keys.tobytes().hex(" ", keys.itemsize).split()
