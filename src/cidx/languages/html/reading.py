"""Reads the expressions of a template. Their languages differ in their operators, and not in how they name things."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from cidx.facts.expressions import Call, Element, Expr, Literal, Local, Member, Special
from cidx.facts.model import CALL, KIND_BITS, READ, WRITE, Binding, Link, Use
from cidx.languages.html.vocabulary import CALLED, FILTER, ITEM, REGISTERED, ROUTE, STEP, TEST, TRANSLATION, VARIABLE
from cidx.lower.builder import FactsBuilder

Value = Expr | None

NAME = rb"[A-Za-z_$\x80-\xff][\w$\x80-\xff]*"
_TOKEN = re.compile(
    rb"""(?P<name>%s)|(?P<text>"[^"\n]*"|'[^'\n]*')|&\w+;|\d[\w]*|[?!]\.|=>|[=!<>]==?|\|\||&&|\.\.+|\S""" % NAME
)
_WORDS = frozenset(
    b"and as else eq false False ge gt if in instanceof is le let lt ne new none None not null of only or reversed "
    b"true True typeof undefined with".split()
)
_ATTRIBUTE = "attribute"  # in place of a kind of link: the string names a member
_LINKING = {
    **dict.fromkeys(("url_for", "path", "url"), ROUTE),
    **dict.fromkeys(("_", "gettext"), TRANSLATION),
    "attribute": _ATTRIBUTE,
}
_TRANSLATING = ("trans", "translate", "transloco", "t")
_FILTERS_NAMING = {
    **dict.fromkeys(("selectattr", "rejectattr", "groupby", "column"), _ATTRIBUTE),
    **dict.fromkeys(("select", "reject"), TEST),
    "map": FILTER,
}
_MEMBERS = re.compile(rb"""["']%s(?:\.%s)*["']""" % (NAME, NAME))
_INTERPOLATED = re.compile(rb"#\{([^{}]*)\}")
_SELECTING = (b"?", b"!", b"^", b"$")  # Spring's, between a dot and a bracket
_CLOSERS = {b"(": b")", b"[": b"]", b"{": b"}"}
_DOTS = (b".", b"?.", b"!.")
_DEEPEST = 40


class Dialect(NamedTuple):
    """How to write down a bare name, a member, an item and a call."""

    root: Callable[[str], Expr]
    step: Callable[[Value, str], Expr]
    item: Callable[[Value], Expr]
    called: Callable[[Value], Expr]

    def inside(self, holder: Value) -> Dialect:
        """With bare names as the members of a value."""
        return self._replace(root=lambda name: self.step(holder, name))


RENDERED = Dialect(
    lambda name: Special(VARIABLE, (Literal(name),)),
    lambda of, name: Special(STEP, (of, Literal(name))),
    lambda of: Special(ITEM, (of,)),
    lambda of: Special(CALLED, (of,)),
)
"""For names that come from whatever renders the template, in any language."""


def scripted(root: Callable[[str], Expr]) -> Dialect:
    """For expressions that mean what they would in a script of the same file."""
    return Dialect(root, Member, Element, Call)


class Variable(Struct):
    """One that the template declares, from an offset to another."""

    value: Value
    start: int
    end: int
    imported: str = ""  # the name of the macro that it stands for


class Reader:
    def __init__(self, facts: FactsBuilder, source: bytes, dialect: Dialect = RENDERED) -> None:
        self.facts, self.source, self.dialect = facts, source, dialect
        self.variables: dict[str, list[Variable]] = {}
        self._breaks = [found.start() for found in re.finditer(b"\n", source)]
        self._tokens: list[re.Match[bytes]] = []
        self._next = 0
        self._assigns = False
        self._subject: Value = None  # what has the members that the strings of the present call name

    def line(self, offset: int) -> int:
        return bisect_right(self._breaks, offset - 1) + 1

    def short(self, value: Value) -> Value:
        return value if value is None or type(value) is Local else self.facts.bind(Binding(None, (value,)))

    def declare(self, name: bytes, offset: int, value: Value, start: int, end: int) -> Variable:
        variable = Variable(self.short(value), start, end)
        self.variables.setdefault(text := name.decode(errors="replace"), []).append(variable)
        self.facts.mentions[text].bound.append(self.line(offset) << KIND_BITS | WRITE)
        return variable

    def visible(self, name: str, offset: int) -> Variable | None:
        return next((each for each in reversed(self.variables.get(name, ())) if each.start <= offset < each.end), None)

    def use(self, name: str, offset: int, target: Expr, kind: int = READ) -> None:
        self.facts.mentions[name].others.append(Use(self.line(offset), kind, target))

    def registered(self, kind: str, name: str, offset: int) -> None:
        """The use of a filter, a test or a tag."""
        self.use(name, offset, Special(REGISTERED, (Literal(kind), Literal(name))), CALL)

    def link(self, text: bytes, offset: int, kind: str = "", value: Value = None) -> None:
        if 0 < len(text) <= 200 and not re.search(rb"[\s{}]", text):
            self.facts.links.append(Link(self.line(offset), text.decode(errors="replace"), None, kind, value))

    def read(self, start: int, end: int, *, strings: str = "", assigns: bool = False, text: bytes = b"") -> Value:
        """Records the names between two offsets, of the source or of a `text` like it, and returns their value.

        Its first string is a link of the kind `strings`. Unless it `assigns`, `name=` names an argument.
        """
        self._tokens, self._next, self._assigns = list(_TOKEN.finditer(text or self.source, start, end)), 0, assigns
        return self._sequence(b"", strings, 0)

    def _peek(self, ahead: int = 0) -> bytes:
        place = self._next + ahead
        return self._tokens[place][0] if place < len(self._tokens) else b""

    def _sequence(self, closer: bytes, strings: str, depth: int) -> Value:
        """Terms and operators up to a closer. Only a lone term has a value; a filter is taken to keep it."""
        values: list[Value] = []
        while (word := self._peek()) and word != closer:
            token = self._tokens[self._next]
            self._next += 1
            if word == b"|" and (name := self._name()):
                self.registered(FILTER, name, token.start())
                self._subject = self.dialect.item(self.short(values[0])) if len(values) == 1 and values[0] else None
                self._postfix(None, depth, strings=_FILTERS_NAMING.get(name, ""))
                self._subject = None
            elif token.lastgroup == "text":
                self._string(token, strings, depth)
                values.append(None)
                strings = ""
            elif token.lastgroup == "name":
                values += self._named(token, closer, depth)
            elif word in _CLOSERS and depth < _DEEPEST:
                inner = self._sequence(_CLOSERS[word], "", depth + 1)
                values.append(self._postfix(inner if word == b"(" else None, depth))
            elif word == b".":  # Go's templates write the members of the current value so
                self._next -= 1
                values.append(self._postfix(None, depth, is_open=True))
        self._next += 1
        return values[0] if len(values) == 1 else None

    def _string(self, token: re.Match[bytes], kind: str, depth: int) -> None:
        before = [each[0] for each in self._tokens[max(0, self._next - 3) : self._next - 1]]
        if before == [b"attribute", b"="] or kind == _ATTRIBUTE:
            self._members(self._subject, token)
        elif self._peek() == b"|" and self._peek(1).decode(errors="replace") in _TRANSLATING:
            self.link(token[0][1:-1], token.start(), TRANSLATION)
        else:
            self.link(token[0][1:-1], token.start(), kind)
        outer = self._tokens, self._next
        for code in _INTERPOLATED.finditer(token.string, *token.span()) if depth < _DEEPEST else ():
            self._tokens, self._next = list(_TOKEN.finditer(token.string, *code.span(1))), 0
            self._sequence(b"", "", depth + 1)
        self._tokens, self._next = outer

    def _members(self, value: Value, quoted: re.Match[bytes]) -> Value:
        """Those that a string names, one inside the other."""
        if not _MEMBERS.fullmatch(quoted[0]):
            return None
        for name in quoted[0][1:-1].decode(errors="replace").split("."):
            value = self.dialect.step(self.short(value), name)
            self.use(name, quoted.start(), value)
        return value

    def _test(self) -> None:
        """What follows `is`, unless it is a value, as it is in Django's templates."""
        self._next += self._peek() == b"not"
        word, offset = self._peek(), self._tokens[self._next - 1].end()
        is_value = word in _WORDS or self._peek(1) in _DOTS or self.visible(word.decode(errors="replace"), offset)
        if not is_value and (name := self._name()):
            self.registered(TEST, name, offset)

    def _name(self) -> str:
        if self._next >= len(self._tokens) or self._tokens[self._next].lastgroup != "name":
            return ""
        self._next += 1
        return self._tokens[self._next - 1][0].decode(errors="replace")

    def _named(self, token: re.Match[bytes], closer: bytes, depth: int) -> list[Value]:
        word, offset, after = token[0], token.start(), self._peek()
        name = word.decode(errors="replace")
        if word in _WORDS:
            if word == b"is":
                self._test()
            return []
        if after == b"=>":
            self.declare(word, offset, None, offset, self._tokens[-1].end())
            return []
        if (after == b"=" and not self._assigns) or (after == b":" and closer == b"}"):
            self.facts.mentions[name].bound.append(self.line(offset) << KIND_BITS | WRITE)
            return []
        variable = self.visible(name, offset)
        value = variable.value if variable else None if word.startswith(b"$") else self.dialect.root(name)
        if value is not None and (variable is None or variable.imported):
            for each in dict.fromkeys((name, variable.imported if variable else name)):
                self.use(each, offset, value, self._kind())
        else:
            self.facts.mentions[name].bound.append(self.line(offset) << KIND_BITS | READ)
        return [self._postfix(value, depth, strings=_LINKING.get(name, ""))]

    def _kind(self) -> int:
        after = self._peek()
        return CALL if after == b"(" else WRITE if after == b"=" and self._assigns else READ

    def _postfix(self, value: Value, depth: int, *, strings: str = "", is_open: bool = False) -> Value:
        while word := self._peek():
            token = self._tokens[self._next]
            gap = b"" if is_open else token.string[self._tokens[self._next - 1].end() : token.start()]
            if gap and (word not in _DOTS or b"\n" not in gap):
                break  # a space parts two arguments, while a chain may go on in the next line
            is_open = False
            if word in _DOTS:
                self._next += 1
                if self._peek() in _SELECTING and self._peek(1) == b"[" and depth < _DEEPEST:
                    value = self._selection(value, depth)
                elif name := self._name():
                    value = self.dialect.step(self.short(value), name)
                    self.use(name, token.end(), value, self._kind())
                elif self._peek().isdigit():
                    self._next += 1
                    value = self.dialect.item(self.short(value))
            elif word == b"[" and self._peek(2) == b"]" and b"." not in self._peek(1) and _MEMBERS.match(self._peek(1)):
                value = self._members(value, self._tokens[self._next + 1])
                self._next += 3
            elif word in (b"(", b"[") and depth < _DEEPEST:
                self._next += 1
                self._sequence(_CLOSERS[word], strings, depth + 1)
                value = value and (self.dialect.called if word == b"(" else self.dialect.item)(self.short(value))
            else:
                break
            strings = ""
        return value

    def _selection(self, items: Value, depth: int) -> Value:
        """Its names are members of each item. Only `?` gives a list like the one that it took."""
        outer, is_filter = self.dialect, self._peek() == b"?"
        self._next += 2
        self.dialect = outer.inside(self.short(items and outer.item(self.short(items))))
        self._sequence(b"]", "", depth + 1)
        self.dialect = outer
        return items if is_filter else None
