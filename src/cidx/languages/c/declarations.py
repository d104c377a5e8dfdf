"""Reads the definitions in C text that has no comments, strings or directives. It never looks inside a function."""

from __future__ import annotations

import re
from bisect import bisect_left

from msgspec.structs import replace

from cidx.facts.expressions import Defined, Expr, Function, Name
from cidx.facts.model import Definition, Flag, Shape
from cidx.languages.c.declarators import Declarator, declarators, flatten, function_with_body, parameters_of
from cidx.languages.c.words import MACRO_MADE
from cidx.lower.builder import LONGEST_DOC, LONGEST_SIGNATURE, FactsBuilder
from cidx.lower.docs import doc_text

_BRACES = re.compile(r"[{}]").finditer
_PARENTHESES = re.compile(r"[()]").finditer
_STOP = re.compile(r"[;{}]").search
_AGGREGATE = re.compile(r"\b(struct|union|enum)\b((?:\s*(?:\w++|\( *\)|\[ *\]))*+)\s*(?::[\w\s]*)?$").search
_TAG = re.compile(r"\b(?!__(?:packed|attribute))([^\W\d]\w*+)(?!\s*\()").finditer
_ENUMERATOR = re.compile(r"(?:^|,)\s*([^\W\d]\w*+)(?!\s*\()[^,]*").finditer
_OLD_STYLE = re.compile(r"[^;(){}]*\(\s*\w+(?:\s*,\s*\w+)*\s*\)(?:\s*\w[^;(){}]*;){1,24}\s*\{").match
_STORAGE = re.compile(r"\b(?:typedef|static|extern)\b").findall
# What a macro on lines of its own leaves before a declaration, having no semicolon.
_DEBRIS = re.compile(r"\s*(?:(?:[A-Z_][A-Z_\d]*|\w+ *\([^;]*?\))[ \t]*\n[ \t]*\n\s*)*").match
_AFTER_UNCLOSED = re.compile(r"\n(?:\}|(?!else|return)\w+[ *]+[\w *]*\()").search
_DEEPEST = 40
_LONGEST_MACRO_CALL = 20_000


def _pair_braces(code: str) -> dict[int, int]:
    pairs, unclosed = {}, []
    for match in _BRACES(code):
        if match[0] == "{":
            unclosed.append(match.start())
        elif unclosed:
            pairs[unclosed.pop()] = match.start()
    return pairs


class DeclarationReader:
    """Leaves `function_ends`, the offset after each function's body. Macros are put in their places as it goes."""

    def __init__(self, code: str, lines: list[str], macros: list[Definition], builder: FactsBuilder) -> None:
        self.function_ends: list[int] = []
        self._code, self._lines, self._builder = code, lines, builder
        self._macros, self._macros_added = macros, 0
        self._pairs = _pair_braces(code)
        self._offset, self._line = 0, 1
        self._depth = 0
        self._read_block(0, len(code), -1)
        self._add_macros_before(len(lines) + 1)

    def _line_at(self, offset: int) -> int:
        if offset >= self._offset:
            self._line += self._code.count("\n", self._offset, offset)
        else:
            self._line -= self._code.count("\n", offset, self._offset)
        self._offset = offset
        return self._line

    def _close(self, brace: int) -> int:
        """Where the block ends. If the braces do not pair up, a brace or a function in the first column ends it."""
        if close := self._pairs.get(brace):
            return close
        after = _AFTER_UNCLOSED(self._code, brace)
        return len(self._code) if after is None else after.start() + (after[0] == "\n}")

    def _read_block(self, start: int, end: int, parent: int) -> None:
        code = self._code
        while stop := _STOP(code, start, end):
            start = debris.end() if (debris := _DEBRIS(code, start, stop.start())) else start
            place = self._outside_parentheses(start, stop.start(), end)
            if code[place] == "{":
                start = self._read_braced(start, place, end, parent)
            elif code[place] == ";" and parent < 0 and code[place - 1] != ")" and (old := _OLD_STYLE(code, start)):
                start = self._read_function(start, code.find(")", start) + 1, old.end() - 1)
            else:
                if code[place] == ";" and start < place:
                    self._declare(declarators(code[start:place]), start, start, place, parent)
                start = place + 1

    def _outside_parentheses(self, start: int, place: int, end: int) -> int:
        """The arguments of a macro may hold semicolons and braces: then the statement ends with them."""
        code = self._code
        depth = code.count("(", start, place) - code.count(")", start, place)
        if depth > 0:
            for match in _PARENTHESES(code, place, min(end, place + _LONGEST_MACRO_CALL)):
                depth += 1 if match[0] == "(" else -1
                if not depth:
                    return match.start()
        return place

    def _statement_end(self, start: int, end: int) -> int:
        while (stop := _STOP(self._code, start, end)) and stop[0] == "{":
            start = self._close(stop.start()) + 1
        return stop.start() if stop else end

    def _read_braced(self, start: int, brace: int, end: int, parent: int) -> int:
        """Reads the statement that has this brace, and returns where the next starts."""
        head = self._code[start:brace]
        flat = flatten(head)[0]
        if "=" in flat:
            last = self._statement_end(brace, end)
            text = head if self._close(brace) + 1 >= last else self._code[start:last]
            self._declare(declarators(text), start, start, last, parent)
            return last + 1
        aggregate = _AGGREGATE(flat)
        if aggregate and not (aggregate[2].rstrip().endswith(")") and len(list(_TAG(aggregate[2]))) > 0):
            return self._read_aggregate(aggregate, start, brace, end, parent)
        if ")" in flat:
            return self._read_function(start, brace, brace)
        return brace + 1  # such as `extern "C" {`

    def _read_function(self, start: int, head_end: int, brace: int) -> int:
        close = self._close(brace)
        head = self._code[start:head_end]
        if found := function_with_body(head):
            flags = Flag.PRIVATE | MACRO_MADE if found.is_macro_made else Flag.PRIVATE * ("static" in _STORAGE(head))
            index = self._define(found.name, "function", start + found.offset, start, close, head, -1, flags)
            if found.maker:
                self._builder.shapes[index] = Shape(decorators=(Name(found.maker),))
            else:
                returns = Name(found.type_name) if found.type_name else None
                self._builder.shapes[index] = Shape(function=Function(parameters_of(head, found), returns))
        self.function_ends.append(close + 1)
        return close + 1

    def _read_aggregate(self, match: re.Match[str], start: int, brace: int, end: int, parent: int) -> int:
        """A struct, union or enum. Without a tag it takes the name of its typedef, or lends its members."""
        code, close = self._code, self._close(brace)
        last = self._statement_end(close + 1, end)
        declared = declarators(code[close + 1 : last], has_type=True)
        head, kind = code[start:brace], "enum" if match[1] == "enum" else "struct"
        is_typedef = "typedef" in _STORAGE(head)
        holder, own_type = parent, None
        if tags := list(_TAG(match[2])):
            name, place = tags[-1][1], start + match.start(2) + tags[-1].start(1)
            holder = self._define(name, kind, place, start, close, head, parent, 0)
            declared = [entry for entry in declared if not (is_typedef and entry.name == name)]
            own_type = Defined(holder)
        elif declared and is_typedef:
            first = declared.pop(0)
            signature = f"{head} {{…}} {first.name}"
            holder = self._define(first.name, kind, close + 1 + first.offset, start, last, signature, parent, 0)
            own_type = Defined(holder)
        elif declared and kind != "enum":
            holder = self._declare(declared, close + 1, start, last, parent)
            declared = []
        if kind == "enum":
            self._read_enumerators(brace + 1, close, holder)
        elif self._depth < _DEEPEST:
            self._depth += 1
            self._read_block(brace + 1, close, holder)
            self._depth -= 1
        self._declare(declared, close + 1, start, last, parent, own_type)
        return last + 1

    def _read_enumerators(self, start: int, end: int, parent: int) -> None:
        text = self._code[start:end]
        for match in _ENUMERATOR(flatten(text)[0] if "(" in text else text):
            place = start + match.start(1)
            signature = text[match.start(1) : match.end()]
            self._define(match[1], "constant", place, place, place + len(signature.rstrip()), signature, parent, 0)

    def _declare(
        self, found: list[Declarator], base: int, start: int, end: int, parent: int, own_type: Expr | None = None
    ) -> int:
        """Defines what the statement from `start` to `end` declares; its offsets count from `base`.

        Returns the index of the first.
        """
        if not found:
            return -1
        text = self._code[start : min(end, start + LONGEST_SIGNATURE * 2)]
        storage = _STORAGE(text.partition("{")[0]) if parent < 0 else ()
        indexes = []
        for entry in found:
            kind, flags = _kind_and_flags(entry, storage, parent)
            signature = text.partition("{")[0].rstrip().removesuffix("=")
            if base != start:
                signature += f" {{…}} {entry.name}"
            elif '""' in signature:
                signature = signature.partition("=")[0]
            indexes.append(self._define(entry.name, kind, base + entry.offset, start, end, signature, parent, flags))
            declared = own_type or (Name(entry.type_name) if entry.type_name else None)
            if declared and not flags & Flag.DECLARATION:
                self._builder.shapes[indexes[-1]] = Shape(declared)
        return indexes[0]

    def _define(
        self, name: str, kind: str, place: int, start: int, end: int, signature: str, parent: int, flags: int
    ) -> int:
        start_line, line, end_line = self._line_at(start), self._line_at(place), self._line_at(end)
        doc = ""
        if parent < 0:
            self._add_macros_before(start_line)
            doc = self._doc_above(start_line)
        signature = " ".join(signature[: LONGEST_SIGNATURE * 2].split())[:LONGEST_SIGNATURE].replace("( ", "(")
        return self._builder.define(Definition(name, kind, line, start_line, end_line, signature, parent, flags, doc))

    def _add_macros_before(self, line: int) -> None:
        macros, first = self._macros, self._macros_added
        if first < len(macros) and macros[first].line < line:
            self._macros_added = bisect_left(macros, line, first, key=lambda macro: macro.line)
            self._builder.definitions += map(self._documented, macros[first : self._macros_added])

    def _documented(self, macro: Definition) -> Definition:
        doc = macro.signature and self._doc_above(macro.line)
        return replace(macro, doc=doc) if doc else macro

    def _doc_above(self, line: int) -> str:
        lines, last = self._lines, line - 2
        if last < 0 or "/" not in lines[last]:
            return ""
        first = last
        if lines[last].rstrip().endswith("*/"):
            while first and "/*" not in lines[first]:
                first -= 1
        else:
            while first and lines[first].lstrip().startswith("//") and lines[first - 1].lstrip().startswith("//"):
                first -= 1
        if not lines[first].lstrip().startswith(("/*", "//")):
            return ""
        return doc_text("\n".join(lines[first : last + 1])[: LONGEST_DOC + 100].encode())


def _kind_and_flags(entry: Declarator, storage: list[str] | tuple[()], parent: int) -> tuple[str, int]:
    if parent >= 0:
        return "field", 0
    if "typedef" in storage:
        return "type", Flag.DECLARATION if entry.name == entry.type_name else 0
    flags = Flag.PRIVATE if "static" in storage else MACRO_MADE if entry.is_macro_made else 0
    if entry.is_function:
        return "function", flags | Flag.DECLARATION
    return "variable", flags | (Flag.DECLARATION if "extern" in storage else 0)
