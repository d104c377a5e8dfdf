"""Arguments and annotations as they are spelt, for what facts leave out: joined strings and constants' texts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

from cidx.facts.expressions import Call, Keyword, Literal
from cidx.facts.files import File
from cidx.facts.model import Use
from cidx.semantics.db import Db
from cidx.semantics.sites import argument
from cidx.semantics.values import Symbol, symbols_in

ANYTHING: Final = "{...}"  # stands for a part of a string that is not known, as it would in a route's path

_STRING = r"""(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`)"""
_COMMENT = r"//[^\n]*|/\*.*?\*/|(?<!\S)#[^\n]*"
_TOKEN = re.compile(rf"{_STRING}|(?P<comment>{_COMMENT})|[()\[\]{{}},+;\n]", re.DOTALL)
_WHOLE_STRING = re.compile(rf"([rfRF$@]{{0,2}})({_STRING})")
_KEYWORD = re.compile(r"(\w+)\s*(?:=(?![=>])|:(?!:))\s*")
_LIST = re.compile(r"(?:new\s*\w*\s*\[\]\s*|arrayOf|\[\]string)?[\[{(](.*)[\]})]", re.DOTALL)
_NAME = re.compile(r"(?:\w+\.)*(\w+)")
_NAME_OF = re.compile(r"nameof\((?:\w+\.)*(\w+)\)")
_FILLED = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_DOLLAR = re.compile(r"\$\{([^{}]*)\}|\$(\w+)")
_MARK = re.compile(rf"{_STRING}|{_COMMENT}|(?:@(?:\w+:)?|[\[,]\s*)(?:\w+\.)*(?P<name>[A-Z]\w*)|(?P<group>\()", re.S)
_MOST_LINES = 40
_DEEPEST = 6


class Spelt(NamedTuple):
    """An expression, and the lines within which it lies."""

    file: File
    line: int
    text: str
    keyword: str = ""


class Annotation(NamedTuple):
    name: str
    line: int
    arguments: list[Spelt]

    def given(self, *keywords: str) -> Spelt | None:
        """The first argument that has one of these keywords, among which "" is for none."""
        return next((each for each in self.arguments if each.keyword in keywords), None)


def _lines_from(db: Db, file: File, first: int, last: int = 0) -> str:
    lines = db.memo.get((__name__, file), list[str](), db.of(file).store.lines, file)
    return "\n".join(lines[first - 1 : last or first + _MOST_LINES])


def _parts(text: str, start: int, separator: str, enders: str = "") -> tuple[list[tuple[int, str]], int]:
    """Splits outside brackets and strings, up to a bracket that closes. Each part has its offset, and no comment."""
    depth, parts, end = 0, [(start, "")], len(text)
    for token in _TOKEN.finditer(text, start):
        word, (offset, held) = token[0], parts[-1]
        held += text[start : token.start()]
        start = token.end()
        depth += (word in "([{") - (word in ")]}")
        if depth < 0 or (not depth and word in enders and held.strip() and not held.rstrip().endswith("+")):
            parts[-1], end = (offset, held), start
            break
        is_split = not depth and word == separator
        parts[-1] = (offset, held if is_split or token.lastgroup else held + word)
        if is_split:
            parts.append((start, ""))
    else:
        parts[-1] = (parts[-1][0], parts[-1][1] + text[start:])
    return [(at + len(each) - len(each.lstrip()), each.strip()) for at, each in parts if each.strip()], end


def _arguments(file: File, line: int, text: str, start: int) -> tuple[list[Spelt], int]:
    parts, end = _parts(text, start, ",")
    found = []
    for offset, part in parts:
        key = _KEYWORD.match(part)
        found.append(
            Spelt(file, line + text.count("\n", 0, offset), part[key.end() if key else 0 :], key[1] if key else "")
        )
    return found, end


def arguments_at(db: Db, file: File, line: int, name: str) -> list[Spelt]:
    """Those of the first call of a name on a line."""
    text = _lines_from(db, file, line)
    found = re.compile(rf"\b{re.escape(name)}\s*(?:<[^()\n]*>)?\(").search(text)
    return _arguments(file, line, text, found.end())[0] if found and "\n" not in text[: found.start()] else []


def annotations_of(db: Db, symbol: Symbol) -> list[Annotation]:
    """Those in front of a definition, as `@Name(...)` or `[Name(...)]`, less any that the repository defines itself."""
    if symbol.index < 0 or not db.shape(symbol).decorators:
        return []
    return db.memo.get((__name__, symbol), list[Annotation](), lambda: list(_annotations(db, symbol)))


def _annotations(db: Db, symbol: Symbol) -> Iterator[Annotation]:
    file, definition = symbol.file, symbol.definition
    text, start = _lines_from(db, file, definition.start_line, definition.line), 0
    names = list(re.finditer(rf"(?<![\w@\[\"/]){re.escape(symbol.name)}\b(?![\"/])", text))
    last_line = text.rfind("\n") + 1
    end = next((each.start() for each in names if each.start() >= last_line), len(text))
    before = (each for each in db.outline(file).definitions[: symbol.index] if each.line == definition.start_line)
    for other in (each for each in before if each.start_line != each.line or each.kind != definition.kind):
        start = max(start, text.find(other.name, 0, end))
    while found := _MARK.search(text, start, end):
        start = found.end()
        if found["group"]:
            start = _parts(text, start, ",")[1]
        elif name := found["name"]:
            line, arguments = definition.start_line + text.count("\n", 0, start), list[Spelt]()
            if text.startswith("(", start):
                arguments, start = _arguments(file, definition.start_line, text, start + 1)
            if not any(not each.file.store for each in referred(db, Spelt(file, line, name))):
                yield Annotation(name if found[0][0] == "@" else name.removesuffix("Attribute"), line, arguments)


def items(spelt: Spelt | None) -> list[Spelt]:
    """What a literal list holds, or else the one value."""
    listed = _LIST.fullmatch(spelt.text) if spelt else None
    if spelt is None or listed is None:
        return [spelt] if spelt else []
    return _arguments(spelt.file, spelt.line, listed[1], 0)[0]


def referred(db: Db, spelt: Spelt) -> list[Symbol]:
    """What a name means, which may be a dotted one."""
    name = _NAME.fullmatch(spelt.text)
    uses = db.body(spelt.file).uses(name[1]) if name else []
    uses = [each for each in uses if not isinstance(each.target, Keyword)]
    use = next((each for each in uses if spelt.line <= each.line <= spelt.line + _DEEPEST), None)
    return symbols_in(db.meaning(spelt.file, use.target)) if use else []


def text(db: Db, spelt: Spelt, depth: int = _DEEPEST) -> str:
    """The string that an expression gives, with `ANYTHING` for each part that is not known."""
    return "".join(_term(db, spelt._replace(text=each), depth) for _, each in _parts(spelt.text, 0, "+")[0])


def is_known(path: str) -> bool:
    """Whether anything is known of it. A route of which nothing is would answer every request."""
    return path.strip("/") != ANYTHING


def as_prefix(path: str) -> str | None:
    """For a `Mount`, which has None for a prefix that is not known."""
    return path if is_known(path) else None


def _term(db: Db, spelt: Spelt, depth: int) -> str:
    def filled(found: re.Match[str]) -> str:
        inner = found[found.lastindex] if found.lastindex else None
        return found[0][0] if inner is None else _term(db, spelt._replace(text=inner), depth)

    if string := _WHOLE_STRING.fullmatch(spelt.text):
        marks, inside = string[1].lower(), string[2][1:-1]
        if "r" not in marks and "@" not in marks and string[2][0] != "`":
            inside = inside.replace("\\\\", "\\").replace("\\$", "$")
        return (_FILLED if "f" in marks or "$" in marks else _DOLLAR).sub(filled, inside)
    if named := _NAME_OF.fullmatch(spelt.text):
        return named[1]
    if not depth or not (name := _NAME.fullmatch(spelt.text)):
        return ANYTHING
    declared = [(each.file, each.definition.line, each.name) for each in referred(db, spelt)]
    if not declared and name[0] == name[1]:
        lines = sorted((each for each in db.body(spelt.file).bound_lines(name[1]) if each < spelt.line), reverse=True)
        declared = [(spelt.file, line, name[1]) for line in lines[:_MOST_LINES]]
    held = next(filter(None, (_assigned(db, *each) for each in declared)), None)
    return text(db, held, depth - 1) if held else ANYTHING


def _assigned(db: Db, file: File, line: int, name: str) -> Spelt | None:
    source = _lines_from(db, file, line)
    found = re.match(rf"[^\n=(]*?\b{re.escape(name)}\b[^\n=(),]*=>?(?!=)", source)
    parts = _parts(source, found.end(), ",", ";\n")[0] if found else []
    return Spelt(file, line, parts[0][1]) if parts else None


def given(db: Db, file: File, use: Use, call: Call, position: int | None, keyword: str = "") -> Spelt | None:
    """One argument of the call that a use makes."""
    arguments = arguments_at(db, file, use.line, getattr(call.callee, "name", ""))
    placed = [each for each in arguments[position : position + 1] if not each.keyword] if position is not None else []
    return next((each for each in arguments if keyword and each.keyword == keyword), placed[0] if placed else None)


def text_given(db: Db, file: File, use: Use, call: Call, position: int | None, keyword: str = "") -> str | None:
    """The string that is one argument of a call; None if there is no such argument."""
    written = argument(call, position, keyword)
    if isinstance(written, Literal) and "$" not in written.text:
        return written.text if "\\\\" not in written.text else written.text.replace("\\\\", "\\")
    spelt = given(db, file, use, call, position, keyword)
    return text(db, spelt) if spelt and spelt.text not in ("None", "null", "nil") else None
