"""The `{% tags %}` and `{{ variables }}` of Django, Jinja, Twig and their kin."""

from __future__ import annotations

import re

from msgspec.structs import replace

from cidx.facts.expressions import Literal, Special
from cidx.facts.model import IMPORT, Definition
from cidx.languages.html.reading import NAME, Reader, Variable
from cidx.languages.html.vocabulary import FILE, FILTER, LIBRARY, PASSED, ROUTE, TAG, TEMPLATE, TRANSLATION
from cidx.lower.builder import one_line

_NAMES = re.compile(NAME)
_WORD = re.compile(rb"[-+~]?\s*(\w+)")
_LEADING_WORD = re.compile(rb"[-~]?\s*(?:[#/>^]\s*\w*|(?:range|end|define|template|block|else)(?=\s|-?$))")
_LOOP = re.compile(rb"\s+([\w\s,()]+?)\s+in\s")
_CONDITION = re.compile(rb"\sif\s(?!.*\selse\s)", re.DOTALL)
_BLOCK_NAME = re.compile(rb"\s*\S*(?:\s+(?:scoped|required)\b)*")
_DEFAULT = re.compile(rb"=([^,]+)")
_TRAILING_NAME = re.compile(rb"\sas\s+(%s)\s*-?$" % NAME)
_ASSIGNMENT = re.compile(rb"(?<![\w.])(%s)\s*=(?!=)" % NAME)
_QUOTED = re.compile(rb"""["']([^"'\n]*)["']""")
_IMPORTED = re.compile(rb"(%s)(?:\s+as\s+(%s))?" % (NAME, NAME))
_STRINGS = {b"url": ROUTE, b"static": FILE, b"trans": TRANSLATION, b"translate": TRANSLATION}
_BINDING = frozenset({b"with", b"blocktrans", b"blocktranslate"})
_NAMING_NOTHING = frozenset({b"csrf_token", b"autoescape", b"templatetag", b"verbatim", b"raw"})
_BUILT_IN = frozenset(
    b"apply assign call case cycle do elif else elseif elsif embed empty extends filter firstof if ifchanged include "
    b"now plural regroup set spaceless unless use when widthratio".split()
)
_MOST_PASSED = 12


class Tags:
    """Reads them in the order of the source, and keeps the blocks that are open."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._open: list[tuple[bytes, list[Variable], int]] = []  # each with its variables and its definition

    def variable(self, start: int, end: int) -> None:
        word = _LEADING_WORD.match(self._reader.source, start, end)
        self._reader.read(word.end() if word else start, end)

    def tag(self, start: int, end: int) -> None:
        reader = self._reader
        if (found := _WORD.match(reader.source, start, end)) is None or (word := found[1]) in _NAMING_NOTHING:
            return
        start = found.end()
        if word.startswith(b"end"):
            self._close(word[3:], end)
        elif word == b"for":
            self._loop(start, end)
        elif word == b"load":
            for name in re.compile(rb"[\w.]+").findall(reader.source[start:end].rpartition(b" from ")[2]):
                reader.link(name, start, LIBRARY)
        elif word == b"block":  # in Twig, an expression may follow its name
            named = _BLOCK_NAME.match(reader.source, start, end)
            reader.read(named.end() if named else start, end)
        elif word in (b"filter", b"apply") and (first := _NAMES.search(reader.source, start, end)):
            reader.registered(FILTER, first[0].decode(errors="replace"), start)
            reader.read(first.end(), end)
        elif word == b"macro":
            self._macro(found.start(1), start, end)
        elif word in (b"import", b"from"):
            self._import(word, start, end)
        elif word in _BINDING:
            self._open.append((word, self._bind(start, end), -1))
        elif word in (b"set", b"assign"):
            self._bind(start, end)
        elif word in (b"include", b"embed"):
            self._include(start, end)
        else:
            if word not in _BUILT_IN and word not in _STRINGS:
                reader.registered(TAG, word.decode(errors="replace"), start)
            result = _TRAILING_NAME.search(reader.source, start, end)
            reader.read(start, result.start() if result else end, strings=_STRINGS.get(word, ""))
            if result:
                reader.declare(result[1], result.start(1), None, end, len(reader.source))

    def _close(self, word: bytes, end: int) -> None:
        while any(each == word for each, _, _ in self._open):
            opened, variables, index = self._open.pop()
            for variable in variables:
                variable.end = end
            if index >= 0:
                definitions = self._reader.facts.definitions
                definitions[index] = replace(definitions[index], end_line=self._reader.line(end))
            if opened == word:
                return

    def _loop(self, start: int, end: int) -> None:
        reader = self._reader
        found = _LOOP.match(reader.source, start, end)
        condition = _CONDITION.search(reader.source, start, end)
        last = condition.start() if condition else end
        items = reader.read(found.end() if found else start, last)
        names = list(_NAMES.finditer(reader.source, *found.span(1))) if found else []
        value = items and reader.dialect.item(reader.short(items)) if len(names) == 1 else None
        declared = [reader.declare(name[0], name.start(), value, last, len(reader.source)) for name in names]
        reader.read(last, end)
        self._open.append((b"for", declared, -1))

    def _bind(self, start: int, end: int) -> list[Variable]:
        """`a=x b=y`, or `x as a`."""
        reader, last = self._reader, len(self._reader.source)
        if result := _TRAILING_NAME.search(reader.source, start, end):
            return [reader.declare(result[1], result.start(1), reader.read(start, result.start()), end, last)]
        names = list(_ASSIGNMENT.finditer(reader.source, start, end))
        ends = [*(name.start() for name in names), end]
        reader.read(start, ends[0])
        values = [reader.read(name.end(), stop) for name, stop in zip(names, ends[1:], strict=True)]
        return [
            reader.declare(name[1], name.start(), each, end, last) for name, each in zip(names, values, strict=True)
        ]

    def _include(self, start: int, end: int) -> None:
        """The other template sees this one's variables, and those that the tag gives it."""
        reader = self._reader
        for variable in self._bind(start, end):
            variable.end = end + 1
        passed = [(name, each.value) for name in reader.variables if (each := reader.visible(name, end))]
        for name, value in passed[-_MOST_PASSED:]:
            reader.link(name.encode(), start, PASSED, value)

    def _macro(self, first: int, start: int, end: int) -> None:
        reader = self._reader
        if (name := _NAMES.search(reader.source, start, end)) is None:
            return
        line, signature = reader.line(name.start()), one_line(reader.source[first:end].rstrip(b"- "))
        index = reader.facts.define(Definition(name[0].decode(errors="replace"), "macro", line, line, line, signature))
        parameters = re.compile(rb"[(,]\s*(%s)" % NAME).finditer(reader.source, name.end(), end)
        declared = [reader.declare(each[1], each.start(1), None, end, len(reader.source)) for each in parameters]
        for default in _DEFAULT.finditer(reader.source, name.end(), end):
            reader.read(*default.span(1))
        self._open.append((b"macro", declared, index))

    def _import(self, word: bytes, start: int, end: int) -> None:
        reader, last = self._reader, len(self._reader.source)
        quoted = _QUOTED.search(reader.source, start, end)
        template = Special(TEMPLATE, (Literal(quoted[1].decode(errors="replace") if quoted else ""),))
        if quoted:
            reader.link(quoted[1], quoted.start())
        after = re.compile(rb"\s(?:as|import)\s").search(reader.source, quoted.end() if quoted else start, end)
        for found in _IMPORTED.finditer(reader.source, after.end(), end) if after else ():
            if word == b"import":
                reader.declare(found[1], found.start(), template, end, last)
                return
            if found[1] not in (b"with", b"without", b"context"):
                macro = reader.dialect.step(template, name := found[1].decode(errors="replace"))
                reader.use(name, found.start(), macro, IMPORT)
                bound = (found[2] or found[1]).decode(errors="replace")
                reader.variables.setdefault(bound, []).append(Variable(macro, end, last, imported=name))
