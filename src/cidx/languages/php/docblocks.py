"""The types that `@param`, `@return` and `@var` give, where the declared type says less."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from cidx.facts.expressions import Applied, Both, Builtin, Either, Space
from cidx.languages.php.names import named, relative_class
from cidx.languages.php.vocabulary import ARRAY
from cidx.lower.walk import Value, Walk

Tags = dict[str, str]
"""The types in one comment, as written: by `$name` for a parameter, and else by `return` or `var`."""

_TAG = re.compile(r"@(param|return|var)[ \t]+([^\n]+)")
_TEMPLATE = re.compile(rb"@(?:\w+-)?(?:template[\w-]*|(?:import-)?type)[ \t]+(\w+)")
_PARAMETER = re.compile(r"\s*&?(?:\.\.\.)?(\$\w+)")
_MARKS = re.compile(r"[<({]|[>)}]|\s*[|&]\s*(?![$.\s])|[\s,]")
_GENERIC = re.compile(r"([\w\\$-]+)(?:<(.*)>)?")
_LONGEST_TYPE = 200
_ARRAYS = frozenset({"array", "list", "iterable", "non-empty-array", "non-empty-list"})
_SCALARS = frozenset({"null", "void", "never", "bool", "true", "false", "int", "float", "string"})
_VAGUE = frozenset(map(Builtin, (ARRAY, "iterable", "object", "mixed")))


def type_variables(source: bytes) -> frozenset[str]:
    """The names that a file's comments declare for types of their own."""
    return frozenset(name.decode() for name in _TEMPLATE.findall(source))


def tags_above(walk: Walk, node: Node) -> Tags:
    tags: Tags = {}
    for tag, rest in _TAG.findall(walk.preambles.above(node.start_byte)[2].decode(errors="replace")):
        end = next((mark.start() for mark in _outer_marks(rest) if mark[0].isspace()), len(rest))
        if tag != "param":
            tags[tag] = rest[:end]
        elif parameter := _PARAMETER.match(rest, end):
            tags[parameter[1]] = rest[:end]
    return tags


def refined(walk: Walk, declared: Value, written: str | None) -> Value:
    """The declared type, unless there is none or it names no class."""
    if not written or len(written) > _LONGEST_TYPE or not (declared is None or declared in _VAGUE):
        return declared
    return _type(walk, written) or declared


def _type(walk: Walk, written: str) -> Value:
    written = written.strip().removeprefix("?")
    if len(options := _split(written, "|")) > 1:
        return Either(tuple(_type(walk, each) for each in options))
    if len(parts := _split(written, "&")) > 1:
        return Both(tuple(_type(walk, each) for each in parts))
    if written.endswith("[]"):
        return Applied(Builtin(ARRAY), (None, _type(walk, written[:-2])))
    if written.startswith("(") and written.endswith(")"):
        return _type(walk, written[1:-1])
    generic = _GENERIC.fullmatch(written)
    return _named_type(walk, generic[1], generic[2]) if generic else None


def _named_type(walk: Walk, name: str, arguments: str | None) -> Value:
    if name in _ARRAYS:
        return Applied(Builtin(ARRAY), (None, _type(walk, _split(arguments, ",")[-1]) if arguments else None))
    if name in _SCALARS:
        return Builtin(name)
    if name in ("self", "static", "$this"):
        return relative_class(walk, "static" if name == "$this" else name)
    is_class = name.rpartition("\\")[2][:1].isupper() and name not in walk.state.type_variables
    return named(name, Space.TYPE) if is_class else None


def _split(written: str, separator: str) -> list[str]:
    cuts = [mark.span() for mark in _outer_marks(written) if mark[0].strip() == separator]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(written)]
    return [written[start:end] for start, end in zip(starts, ends, strict=True)]


def _outer_marks(written: str) -> Iterator[re.Match[str]]:
    """The separators and spaces that lie in no brackets."""
    depth = 0
    for mark in _MARKS.finditer(written, 0, 2 * _LONGEST_TYPE):
        if mark[0] in "<({":
            depth += 1
        elif mark[0] in ">)}":
            depth -= 1
        elif depth <= 0:
            yield mark
