"""Takes comments, strings and directives out of C text, keeping its lines."""

from __future__ import annotations

import re

from cidx.facts.expressions import Function, Name
from cidx.facts.model import Definition, Import, Shape
from cidx.languages.c.names import NameReader
from cidx.languages.c.receivers import value_of
from cidx.languages.c.words import HEADS_A_FUNCTION, NAME
from cidx.lower.builder import LONGEST_SIGNATURE, FactsBuilder

_PROSE = re.compile(
    r"""/\*[^*]*+(?:\*(?!/)[^*]*+)*+(?:\*/)?|//.*|"[^"\\\n]*+(?:\\[\s\S][^"\\\n]*+)*+"|'(?:\\.[^'\n]{0,8}|[^'\\\n])'"""
)
_DIRECTIVE = re.compile(r"\n[ \t]*+#[ \t]*+(\w*+)[ \t]*+(\w*+)(.*+(?:(?<=\\)\n.*+)*+)")
_INCLUDED = re.compile(r'["<]([^">]+)[">]')
_HAS_NAME = re.compile(NAME).search
_FUNCTION_HEAD = re.compile(r"\(\s*(\w++)[^()]*+\)[\s\\]*+\w[\w\s*\\]*?[\s*]\1\s*\([^;{}]*\)\s*$").match
_WORDS = re.compile(r"\w+").findall
_NO_BRACES = str.maketrans("{}", "  ")
_OPENERS = frozenset({"if", "ifdef", "ifndef"})
_BRANCHES = frozenset({"else", "elif", "elifdef", "elifndef"})
_INCLUDES = frozenset({"include", "include_next", "import"})
# A file of more directives than this is a table of registers, whose values would double its share of the index.
_MOST_WITH_SIGNATURES = 3000
_LONGEST_CAST = 300


def _without_words(match: re.Match[str]) -> str:
    text = match[0]
    blank = " " if text[0] == "/" else '""'
    if "\n" not in text:
        return blank
    return blank + ("\\\n" if "\\\n" in text else "\n") * text.count("\n")


class Preprocessor:
    """Records the includes and the names in directives, and leaves `macros` and `code`.

    Every branch of a conditional stays. When the first leaves a brace open, the others lose their braces.
    """

    def __init__(self, text: str, lines: list[str], builder: FactsBuilder, names: NameReader) -> None:
        self.macros: list[Definition] = []
        self.shapes: dict[int, Shape] = {}  # of the macros that cast their argument, by line
        self._lines, self._builder, self._names = lines, builder, names
        self._depth = 0
        self._conditionals: list[int | None] = []  # the depth of braces at each `#if`; None once it is unbalanced
        self.code = self._strip(_DIRECTIVE.split("\n" + _PROSE.sub(_without_words, text)))

    def _strip(self, parts: list[str]) -> str:
        has_signatures = len(parts) <= _MOST_WITH_SIGNATURES * 4
        kept = [self._balanced(parts[0])]
        line = parts[0].count("\n")
        rest = iter(parts[1:])
        for directive, name, tail, code in zip(rest, rest, rest, rest, strict=True):
            line += 1
            last = line + tail.count("\n") if "\n" in tail else line
            if directive != "define":
                self._read(directive, name + tail, line)
            elif name:
                flags = HEADS_A_FUNCTION if tail.startswith("(") and _FUNCTION_HEAD(tail) else 0
                signature = self._signature(line) if has_signatures else ""
                self.macros.append(Definition(name, "macro", line, line, last, signature, -1, flags))
                if _HAS_NAME(tail):
                    self._read_body(tail, line)
            kept.append("\n" * (last - line + 1))
            line = last
            if code:
                kept.append(self._balanced(code))
                line += code.count("\n")
        return "".join(kept)[1:]

    def _signature(self, line: int) -> str:
        text = self._lines[line - 1][:LONGEST_SIGNATURE].partition("/*")[0].partition(" //")[0]
        return " ".join(text.split()).rstrip("\\ ")

    def _read_body(self, tail: str, line: int) -> None:
        end = tail.find(")") if tail[0] == "(" else -1
        self._names.read(tail, line, in_body=True, parameters=_WORDS(tail, 0, end) if end > 0 else ())
        if end > 0 and "*)" in tail and len(tail) < _LONGEST_CAST:
            parameters = _WORDS(tail, 0, end)
            value = value_of(tail[end + 1 :].replace("\\", ""), lambda name: None if name in parameters else Name(name))
            if value is not None:
                self.shapes[line] = Shape(function=Function(results=(value,)))

    def _read(self, directive: str, tail: str, line: int) -> None:
        conditionals = self._conditionals
        if directive in _INCLUDES and (included := _INCLUDED.search(self._lines[line - 1])):
            self._builder.add_import(Import(included[1], "*", "", line))
            return
        if directive in _OPENERS:
            conditionals.append(self._depth)
        elif directive in _BRANCHES and conditionals and conditionals[-1] != self._depth:
            conditionals[-1] = None
        elif directive == "endif" and conditionals:
            conditionals.pop()
        if tail and (directive in _OPENERS or directive in _BRANCHES or directive in ("undef", "include")):
            self._names.read(tail, line, in_body=True, parameters=("defined",))

    def _balanced(self, code: str) -> str:
        if None in self._conditionals:
            return code.translate(_NO_BRACES)
        if self._conditionals:
            self._depth += code.count("{") - code.count("}")
        return code
