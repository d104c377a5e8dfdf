"""The facts of a mapper: its statements, result maps and fragments are definitions, and all that it names is a link."""

from __future__ import annotations

import re
from functools import reduce
from typing import NamedTuple

from msgspec.structs import replace

from cidx.facts.expressions import Element, Expr, Literal, Member, Special
from cidx.facts.model import Binding, Definition, Facts, Link
from cidx.languages.mybatis.vocabulary import FRAGMENT, PARAMETERS, PROPERTY, STATEMENT, TYPE
from cidx.languages.policy import Language
from cidx.lower.builder import FactsBuilder
from cidx.lower.elements import Document, Tag, Text

_STATEMENTS = ("select", "insert", "update", "delete")
_KINDS = {
    **dict.fromkeys(("namespace", "type", "resultType", "parameterType", "ofType", "javaType", "typeHandler"), TYPE),
    **dict.fromkeys(("resultMap", "refid", "extends"), FRAGMENT),
    **dict.fromkeys(("property", "keyProperty"), PROPERTY),
    "select": STATEMENT,
}
_PATH = re.compile(r"[A-Za-z_][\w.$-]*")
_IN_A_TEST = re.compile(r"""'[^']*'|"[^"]*"|&\w+;|@(?P<type>[\w.$]+)@\w+|(?P<path>(?<![\w.])[A-Za-z_][\w.]*)""")
_IN_SQL = re.compile(r"[#$]\{\s*(?P<path>[A-Za-z_][\w.]*)|typeHandler\s*=\s*(?P<type>[\w.$]+)")
_OPERATORS = frozenset({"and", "or", "not", "null", "true", "false", "eq", "neq", "gt", "gte", "lt", "lte", "in"})
_LONGEST_PATH = 8


class _Scope(NamedTuple):
    subject: Expr | None
    items: dict[str, Expr | None]
    definition: int = -1


def extract(source: bytes, language: Language) -> Facts:
    return _Reader(Document(source)).read()


class _Reader:
    def __init__(self, document: Document) -> None:
        self._document, self._facts = document, FactsBuilder()

    def read(self) -> Facts:
        scopes, definitions = [_Scope(None, {})], self._facts.definitions
        for piece in self._document.pieces():
            if isinstance(piece, Tag):
                scopes.append(self._open(piece, scopes[-1]))
            elif isinstance(piece, Text):
                self._expressions(_IN_SQL, piece, scopes[-1])
            elif (index := scopes.pop().definition) >= 0:
                definitions[index] = replace(definitions[index], end_line=self._document.line(piece.offset))
        return self._facts.finish()

    def _open(self, tag: Tag, outer: _Scope) -> _Scope:
        scope, name = outer._replace(definition=-1), tag.get("id")
        if tag.name == "mapper":
            self._facts.package = tag.get("namespace")
        elif tag.name in _STATEMENTS and name:
            self._link(name, tag.attributes["id"].offset, STATEMENT, scope)
            given = Special(PARAMETERS, (Literal(name), Literal(tag.get("parameterType"))))
            scope = _Scope(given, {}, self._define(tag, f"{tag.name} {name}", "key"))
        elif tag.name in ("resultMap", "sql") and name:
            scope = _Scope(
                Literal(tag.get("type")) if tag.get("type") else None, {}, self._define(tag, name, "constant")
            )
        for attribute, value in tag.attributes.items():
            if attribute in _KINDS:
                for each in _PATH.finditer(value.text):
                    self._link(each[0], value.offset + each.start(), _KINDS[attribute], scope)
            elif attribute in ("test", "collection") or (tag.name, attribute) == ("bind", "value"):
                self._expressions(_IN_A_TEST, value, scope)
        if tag.name in ("association", "collection"):
            held: Expr = Member(self._short(scope.subject), tag.get("property"))
            held, written = Element(held) if tag.name == "collection" else held, tag.get("ofType", "javaType")
            is_told = "ofType" in tag.attributes or (written and tag.name == "association")
            return scope._replace(subject=Literal(written) if is_told else held)
        if tag.name == "foreach":
            item = Element(reduce(Member, *self._rooted(tag.get("collection"), scope)))
            return scope._replace(items={**scope.items, tag.get("item"): item, tag.get("index"): None})
        return scope

    def _define(self, tag: Tag, name: str, kind: str) -> int:
        """A statement's name has its verb before it, since its id alone is a use of the mapper's method."""
        first, line = self._document.line(tag.offset), self._document.line(tag.attributes["id"].offset)
        return self._facts.define(Definition(name, kind, line, first, line, f"{tag.name} {tag.get('id')}"))

    def _short(self, value: Expr | None) -> Expr | None:
        return value if isinstance(value, Literal | Special | None) else self._facts.bind(Binding(None, (value,)))

    def _rooted(self, path: str, scope: _Scope) -> tuple[list[str], Expr | None]:
        first, *rest = names = path.split(".")[:_LONGEST_PATH]
        return (rest, self._short(scope.items[first])) if first in scope.items else (names, self._short(scope.subject))

    def _expressions(self, pattern: re.Pattern[str], text: Text, scope: _Scope) -> None:
        for found in pattern.finditer(text.text):
            if found.lastgroup and found[found.lastgroup] not in _OPERATORS:
                kind = TYPE if found.lastgroup == "type" else PROPERTY
                self._link(found[found.lastgroup], text.offset + found.start(), kind, scope)

    def _link(self, text: str, offset: int, kind: str, scope: _Scope) -> None:
        names, subject = self._rooted(text, scope) if kind == PROPERTY else ([text], None)
        if names:
            self._facts.links.append(Link(self._document.line(offset), ".".join(names), None, kind, subject))
