"""Definitions from patterns at the start of lines, their spans from indentation, and every other word as a use."""

from __future__ import annotations

import re
from functools import cache

from cidx.facts.expressions import Member
from cidx.facts.model import CALL, READ, TYPE_KINDS, Definition, Facts
from cidx.languages.policy import Language
from cidx.languages.scanned.syntaxes import SYNTAXES, Syntax
from cidx.lower.builder import FactsBuilder, one_line
from cidx.lower.docs import doc_text

_LONGEST_HEAD = 300
_DEEPEST = 12
_HOLDERS = TYPE_KINDS | {"module", "test"}
_AS_MEMBER = {"function": "method", "variable": "field"}
_FILLED = re.compile(r"\S")
# At the indentation of a definition, a line that still belongs to it. The last such line leaves nothing open.
_CONTINUATION = re.compile(r"[{}()\]|]|(?i:end)\b")
_CLOSING = re.compile(r"(?:[})\]][\s;,})\]]*|(?i:end)\b.*)$")


class _Scanner:
    """One language's patterns, compiled."""

    def __init__(self, syntax: Syntax) -> None:
        self.prose = re.compile(f"(?P<comment>{syntax.comment})|{syntax.strings}", re.MULTILINE)
        self.words = re.compile(rf"(?<!\w)({syntax.word})(\(?)")
        self.type_end = re.compile(syntax.type_end) if syntax.type_end else None
        name = f"(?P<name>(?>{syntax.word}))"
        self.definitions = [
            (kind, re.compile(re.sub(r" (?![^\[\]]*\])", r"[ \\t]++", pattern).replace("NAME", name)))
            for kind, pattern in syntax.definitions
        ]

    def definition_at(self, line: str, indent: int) -> tuple[str, re.Match[str]] | None:
        for kind, pattern in self.definitions:
            if match := pattern.match(line, indent, indent + _LONGEST_HEAD):
                return kind, match
        return None


@cache
def _scanner(key: str) -> _Scanner:
    return _Scanner(SYNTAXES[key])


class _Reader:
    def __init__(self, text: str, scanner: _Scanner) -> None:
        self._scanner = scanner
        self._lines = text.split("\n")
        self._code = scanner.prose.sub(_blanked, text).split("\n")
        self._indents = [len(line) - len(line.lstrip()) if line.strip() else -1 for line in self._code]
        self._name_columns: dict[int, int] = {}
        self.builder = FactsBuilder()

    def read_definitions(self, row: int, end: int, parent: int = -1, depth: int = 0) -> None:
        """Reads the rows up to `end`. What a function holds is local, and is passed over, unless it is a test."""
        holder = self.builder.definitions[parent].kind if parent >= 0 else ""
        while row < end:
            indent = self._indents[row]
            found = self._scanner.definition_at(self._lines[row], indent) if indent >= 0 else None
            if found is None or (holder and holder not in _HOLDERS - {"test"} and found[0] != "test"):
                row += 1
                continue
            kind, match = found
            last = self._last_row(row, end, kind)
            index = self._define(_AS_MEMBER.get(kind, kind) if holder in TYPE_KINDS else kind, match, row, last, parent)
            if depth < _DEEPEST:
                self.read_definitions(row + 1, last + 1, index, depth + 1)
            row = last + 1

    def read_uses(self) -> None:
        for row, code in enumerate(self._code):
            defined = self._name_columns.get(row)
            for word in self._scanner.words.finditer(code):
                if word.start() != defined:
                    self.builder.use(word[1], row + 1, CALL if word[2] else READ, Member(None, word[1]))

    def _last_row(self, first: int, end: int, kind: str) -> int:
        if self._scanner.type_end and kind in ("class", "interface"):
            return next((row for row in range(first, end) if self._scanner.type_end.match(self._code[row])), first)
        last, indent = first, self._indents[first]
        for row in range(first + 1, end):
            if self._indents[row] < 0:
                continue
            if self._indents[row] <= indent:
                code = self._code[row].strip()
                if self._indents[row] < indent or not _CONTINUATION.match(code) or _starts_a_form(code):
                    break
                if _CLOSING.match(code) and not self._opens_a_body(row + 1):
                    return row
            last = row
        return last

    def _opens_a_body(self, row: int) -> bool:
        return row < len(self._code) and self._code[row].strip() == "{"

    def _define(self, kind: str, match: re.Match[str], row: int, last: int, parent: int) -> int:
        self._name_columns[row] = match.start("name")
        signature = one_line(self._lines[row].encode()).rstrip(" {;")
        definition = Definition(match["name"], kind, row + 1, row + 1, last + 1, signature, parent, doc=self._doc(row))
        return self.builder.define(definition)

    def _doc(self, row: int) -> str:
        """The lines directly above that hold no code."""
        first = row
        while first and self._indents[first - 1] < 0 and self._lines[first - 1].strip():
            first -= 1
        return doc_text("\n".join(line.lstrip(" \t%;!") for line in self._lines[first:row]).encode())


def _blanked(prose: re.Match[str]) -> str:
    """A string leaves its last quote behind, so that a definition that ends in one keeps its last line."""
    return _FILLED.sub(" ", prose[0]) if prose["comment"] else _FILLED.sub(" ", prose[0][:-1]) + prose[0][-1]


def _starts_a_form(code: str) -> bool:
    return code[0] == "(" and code[1:2].isalpha()


def extract(source: bytes, language: Language) -> Facts:
    text = source.decode(errors="replace")
    reader = _Reader(text, _scanner(language.key))
    reader.read_definitions(0, text.count("\n") + 1)
    reader.read_uses()
    return reader.builder.finish()
