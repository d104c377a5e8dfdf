"""Types as doc comments write them: unions, generics, arrays and their shapes, callables and `class-string`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import Applied, Both, Builtin, Either, Function, Literal, Parameter, Space, Special
from cidx.languages.php.names import named, relative_class
from cidx.languages.php.vocabulary import ARRAY, CLASS_STRING, SHAPE
from cidx.lower.walk import Value, Walk

DECLARED = "@"  # before the name of a template or a type alias, among the names in scope

_LONGEST = 400
_MARKS = re.compile(r"[<({]|[>)}]|\s*[|&]\s*(?!\$(?!this\b)|[.\s])|:\s*|[\s,]")
_GENERIC = re.compile(r"([\w\\$-]+)(?:<(.*)>)?")
_SHAPE = re.compile(r"(?:array|list)\{(.*)\}")
_CALLABLE = re.compile(r"(?:(?:pure-)?callable|\\?Closure)\((.*)\)")
_ARRAYS = frozenset({"array", "list", "iterable", "non-empty-array", "non-empty-list"})
_SCALARS = frozenset({"null", "void", "never", "bool", "true", "false", "int", "float", "string"})


def leading_type(text: str) -> tuple[str, str]:
    """The type with which a tag's text starts, and the rest."""
    end = next((mark.start() for mark in _outer_marks(text) if mark[0].isspace()), len(text))
    return text[:end], text[end:].lstrip()


def lower_type(walk: Walk, written: str) -> Value:
    """None for what is not understood."""
    written = written.strip().removeprefix("?")
    if len(written) > _LONGEST or written.count("[") + written.count("(") + written.count("<") > 12:
        return None
    head, *result = _split(written, ":")
    if function := _CALLABLE.fullmatch(head):
        taken = (leading_type(each.strip())[0].rstrip("=") for each in _split(function[1], ",") if each.strip())
        parameters = tuple(Parameter("", lower_type(walk, each)) for each in taken)
        return Function(parameters, lower_type(walk, ":".join(result)))
    if len(options := _split(written, "|")) > 1:
        return Either(tuple(lower_type(walk, each) for each in options))
    if len(parts := _split(written, "&")) > 1:
        return Both(tuple(lower_type(walk, each) for each in parts))
    if written.endswith("[]"):
        return Applied(Builtin(ARRAY), (None, lower_type(walk, written[:-2])))
    if written.startswith("(") and written.endswith(")"):
        return None if "?" in written else lower_type(walk, written[1:-1])
    if shape := _SHAPE.fullmatch(written):
        return Special(SHAPE, tuple(_entries(walk, shape[1])))
    generic = _GENERIC.fullmatch(written)
    return _named_type(walk, generic[1], generic[2]) if generic else None


def _entries(walk: Walk, written: str) -> Iterator[Value]:
    for position, entry in enumerate(filter(str.strip, _split(written, ","))):
        *key, value = _split(entry, ":")
        yield Literal(key[0].strip(" ?'\"") if key else str(position))
        yield lower_type(walk, value)


def _named_type(walk: Walk, name: str, written: str | None) -> Value:
    arguments = tuple(lower_type(walk, each) for each in _split(written, ",")) if written else ()
    if declared := walk.frame.names.get(DECLARED + name):
        return declared.value
    if name in _ARRAYS:
        return Applied(Builtin(ARRAY), (None, arguments[-1])) if arguments else Builtin(ARRAY)
    if name in _SCALARS:
        return Builtin(name)
    if name == CLASS_STRING:
        return Special(CLASS_STRING, arguments[:1]) if arguments else None
    if name in ("self", "static", "$this"):
        return relative_class(walk, "static" if name == "$this" else name)
    if not name.rpartition("\\")[2][:1].isupper():
        return None
    return Applied(named(name, Space.TYPE), arguments) if arguments else named(name, Space.TYPE)


def _split(written: str, separator: str) -> list[str]:
    cuts = [mark.span() for mark in _outer_marks(written) if mark[0].strip() == separator]
    starts, ends = [0, *(end for _, end in cuts)], [*(start for start, _ in cuts), len(written)]
    return [written[start:end] for start, end in zip(starts, ends, strict=True)]


def _outer_marks(written: str) -> Iterator[re.Match[str]]:
    """The separators and spaces that lie in no brackets."""
    depth = 0
    for mark in _MARKS.finditer(written, 0, 2 * _LONGEST):
        if mark[0] in "<({":
            depth += 1
        elif mark[0] in ">)}":
            depth -= 1
        elif depth <= 0:
            yield mark
