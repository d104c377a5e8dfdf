"""The identifier that a grep was looking for. A command is only ever read, never run."""

from __future__ import annotations

import os
import re
import shlex
from collections.abc import Iterator

_PROGRAMS = ("grep", "egrep", "fgrep", "rg", "ag", "ack", "ugrep")
_TAKES_A_VALUE = re.compile(
    r"-[ABCMTdgjmt]|--(?:after-context|before-context|context|exclude|exclude-dir|glob|iglob|include|max-columns"
    r"|max-count|max-depth|sort|type|type-not)"
)
# A name, perhaps after a declaring word or a dot, between word boundaries, or before a bracket.
_IDENTIFIER = re.compile(
    r"\^?(?:\\b|\\<)?(?:(?:def|class|function|func|fn|fun|struct|interface|type)(?: |\\s[+*]?)|\\?\.)?"
    r"([A-Za-z_]\w{2,})(?:\\b|\\>)?(?:\\?\()?"
)


def identifier_in(pattern: str) -> str | None:
    match = _IDENTIFIER.fullmatch(pattern)
    return match[1] if match else None


def identifier_sought(command: str | list[str]) -> str | None:
    """Of the first grep in a shell command that searches files, and not another program's output."""
    for words in _commands(command if isinstance(command, str) else command[-1]):
        program, *arguments = words[1:] if words[:2] == ["git", "grep"] else words
        if os.path.basename(program) in _PROGRAMS:
            return identifier_in(_pattern(arguments))
    return None


def _commands(line: str) -> Iterator[list[str]]:
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    words: list[str] = []
    is_piped_into = False
    for word in (*lexer, ";"):
        if word in (";", "&&", "||", "|", "(", ")"):
            if words and not is_piped_into:
                yield words
            words, is_piped_into = [], word == "|"
        elif word == "xargs" and not words:
            is_piped_into = False
        elif words or not word.startswith("-"):
            words.append(word)


def _pattern(arguments: list[str]) -> str:
    words = iter(arguments)
    for word in words:
        if word in ("-e", "--regexp", "--"):
            return next(words, "")
        if word in ("-f", "--file", "--files", "-v", "--invert-match"):
            break
        if _TAKES_A_VALUE.fullmatch(word):
            next(words, "")
        elif not word.startswith("-"):
            return word
    return ""
