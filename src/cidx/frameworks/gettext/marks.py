"""The places that ask for a message: calls and template tags, known by their names as gettext's own tools know them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cidx.facts.files import File
from cidx.facts.stores import Store
from cidx.frameworks.gettext.strings import string_at, unescaped

# What each function takes, in order, up to the last that matters: a domain, a context, the text, or anything else.
_LONG_NAME = re.compile(r"(?:lazy_|g_)?u?(d?)c?n?(p?)gettext(?:_lazy|_noop)?")
_SHORT_NAMES = {
    **dict.fromkeys(("_", "__", "N_", "n_", "s_", "Nn_", "_e", "_n", "_n_noop"), "t"),
    **dict.fromkeys(("esc_html__", "esc_html_e", "esc_attr__", "esc_attr_e"), "t"),
    **dict.fromkeys(("p_", "np_", "C_", "NC_"), "ct"),
    **dict.fromkeys(("_x", "_ex", "esc_html_x", "esc_attr_x"), "tc"),
    "_nx": "t..c",
    "_nx_noop": "t.c",
}
_CALL = re.compile(r"(?<![\w$])\$?(\w++)[ \t]*+\(")
_OTHER_ARGUMENT = re.compile(r"(?:[^,()]|\([^()]*+\))*+")
_KEYWORD = re.compile(r"\s*+\w++\s*+=(?!=)")

_STRING = r"""(?<!\\)(?:"(?:[^"\\\n]|\\.){0,2000}+"|'(?:[^'\\\n]|\\.){0,2000}+')"""
_COMMENT = re.compile(r"\{#[^\n]{0,2000}?#\}|\{%-?\s*(comment|verbatim|raw)\b.*?\{%-?\s*end\1\b", re.DOTALL)
_TAG = re.compile(
    r"\{%[-+]?\s*(?P<name>(?:block)?trans(?:late)?)\b(?P<options>(?:(?!%\}).)*+)%\}"
    r"(?:(?P<body>(?:(?!\{%).)*+)\{%(?P<trims>[-+]?)\s*(?:end(?P=name)|plural(?:ize)?)\b)?",
    re.DOTALL,
)
_FILTERED = re.compile(rf"({_STRING})\s*\|\s*trans(?:late)?\b")
_FIRST_STRING = re.compile(rf"\s*({_STRING})")
_CONTEXT = re.compile(rf"\scontext\s+(?:({_STRING})|\S)")
_VARIABLE = re.compile(r"\{\{-?\s*(\w+)\s*-?\}\}")


class Mark(NamedTuple):
    line: int
    texts: tuple[str, ...]  # what the message may be in a catalogue
    context: str | None  # None if it is not a string
    is_code: bool  # otherwise it stands in a file that is not parsed, or in a string
    domain: str = ""


def marks_in(store: Store, file: File) -> Iterator[Mark]:
    source = store.text(file).decode(errors="replace")
    yield from _calls(store, file, source)
    if "trans" in source:
        is_template = file.language in ("html", "text-template")
        yield from _tags(_COMMENT.sub(lambda each: "\n" * each[0].count("\n"), source), is_template)


def _line(source: str, offset: int) -> int:
    return source.count("\n", 0, offset) + 1


def _roles(name: str) -> str:
    spelt = _LONG_NAME.fullmatch(name)
    return f"{spelt[1]}{'c' * len(spelt[2])}t" if spelt else _SHORT_NAMES.get(name, "")


def _calls(store: Store, file: File, source: str) -> Iterator[Mark]:
    """In a parsed file, one that the facts lack is in a comment or a string."""
    is_parsed = bool(file.language) and not file.problem
    renamed = {each.alias: _roles(each.name) for each in store.interface(file).imports}
    for call in _CALL.finditer(source):
        if not (roles := renamed.get(call[1]) or _roles(call[1])):
            continue
        given = dict(zip(roles, _arguments(source, call.end()), strict=False))
        text, offset = given.get("t", (None, 0))
        if text and (not is_parsed or _is_named_on(store, file, call[0].rstrip("( \t"), _line(source, call.start()))):
            context, domain = (given.get(each, ("", 0))[0] for each in "cd")
            yield Mark(_line(source, offset), _spellings(text, file), context, is_parsed, domain or "")


def _is_named_on(store: Store, file: File, name: str, line: int) -> bool:
    body = store.body(file)
    return line in body.bound_lines(name) or any(each.line == line for each in body.uses(name))


def _arguments(source: str, start: int) -> Iterator[tuple[str | None, int]]:
    """Each one's text, if it is a string and nothing more, and its offset."""
    while True:
        keyword = _KEYWORD.match(source, start)
        text, offset, after = string_at(source, keyword.end() if keyword else start)
        rest = _OTHER_ARGUMENT.match(source, after)
        start = (rest.end() if rest else after) + 1
        yield text if start == after + 1 else None, offset
        if source[start - 1 : start] != ",":
            return


def _spellings(text: str, file: File | None = None) -> tuple[str, ...]:
    """A template's percent signs may be doubled in the catalogue."""
    return (text,) if file and file.language not in ("html", "text-template") else (text, text.replace("%", "%%"))


def _tags(source: str, is_code: bool) -> Iterator[Mark]:
    for found in _FILTERED.finditer(source):
        yield Mark(_line(source, found.start()), (unescaped(found[1][1:-1]),), "", is_code)
    for tag in _TAG.finditer(source):
        options = tag["options"]
        first = _FIRST_STRING.match(options)
        text = unescaped(first[1][1:-1]) if first else ""
        named = _CONTEXT.search(options, first.end() if first else 0)
        context = named[1] and named[1][1:-1] if named else ""
        if (body := tag["body"]) is not None:  # Jinja's block takes its context where Django's tag takes its text
            line = _line(source, tag.end("body") - len(body.lstrip()))
            yield Mark(line, _block_texts(tag), text or context, is_code)
        elif text:
            yield Mark(_line(source, tag.start()), _spellings(text), context, is_code)


def _block_texts(tag: re.Match[str]) -> tuple[str, ...]:
    """Django trims a block only when the tag says so, while Jinja and Twig may be set up to trim all."""
    body = tag["body"].lstrip() if tag["options"].endswith("-") else tag["body"]
    body = body.rstrip() if tag["trims"] == "-" else body
    trimmed = re.sub(r"\s*\n\s*", " ", body.strip())
    if "trimmed" in tag["options"].split():
        bodies = [trimmed]
    else:
        bodies = [body] if tag["name"].startswith("block") else [body, trimmed]
    spelt = (each for one in bodies for each in _spellings(one))
    return tuple(_VARIABLE.sub(placeholder, each) for each in spelt for placeholder in (r"%(\1)s", r"%\1%"))
