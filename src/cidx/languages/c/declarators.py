"""Finds the names in one C declaration, among whatever macros decorate it."""

from __future__ import annotations

import re

from msgspec import Struct

from cidx.facts.expressions import Parameter
from cidx.languages.c.words import BASIC_TYPES, KEYWORDS, NAME, OPERATORS, QUALIFIERS, TAGS, looks_like_macro

_BRACKETS = re.compile(r"[][(){}]").finditer
_WORDS = re.compile(NAME).findall
_LAST_WORD = re.compile(r"\s*(\w*)").match  # on reversed text
_POINTER = re.compile(r"\(\s*(?:\w+\s*)?[*^][\s*]*(?:(?:const|volatile|__\w+)\b[\s*]*(?=\w))*(\w+)\s*(\()?").match
_WRAPPED = re.compile(r"\(\s*(\w+)\s*\)\s*\(").match
_PARAMETERS = re.compile(
    rf"\(\(?\s*(?:\)|\.\.\.|(?:{'|'.join(sorted(BASIC_TYPES | TAGS))})\b"
    r"|[^\W\d]\w*+(?:\s+[^\W\d]|\s*\*+\s*(?:[^\W\d]|[,)])))"
).match
_LIST = re.compile(r"\s*+\(((?:[^()]++|\([^()]*+\))*+)\)").match
_PARAMETER, _ANY_NUMBER = Parameter(""), Parameter("", optional=True, variadic=True)
_ARGUMENT = re.compile(r"[(,]\s*([^\W\d]\w*)\s*(?=[,)])").finditer
_DEFINING_MACRO = re.compile(r"(?:DEFINE|DECLARE)_(?!EVENT|SHOW|RING)|LIST_HEAD$").search
_PACKING = re.compile(r"(?:^|_)(?:packed|aligned\w*|layout)$", re.IGNORECASE).search
_TYPE_SPELLING = re.compile(r"\w+_t|_*[us]\d+").fullmatch


class Declarator(Struct, frozen=True, gc=False):
    name: str
    offset: int
    is_function: bool = False
    type_name: str = ""  # of a variable, or of what a function returns, unless that is built in
    is_macro_made: bool = False  # the name is an argument of a macro, which may well define another
    maker: str = ""  # that macro, for a function


def flatten(text: str) -> tuple[str, list[int]]:
    """The text with the inside of its brackets blanked, and where each outermost parenthesis opens."""
    pieces, opens, depth, kept = [], [], 0, 0
    for match in _BRACKETS(text):
        offset = match.start()
        if match[0] in "([{":
            if not depth:
                pieces.append(text[kept : offset + 1])
                kept = offset + 1
                if match[0] == "(":
                    opens.append(offset)
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                pieces.append(" " * (offset - kept))
                kept = offset
    pieces.append(" " * (len(text) - kept) if depth else text[kept:])
    return "".join(pieces), opens


def declarators(text: str, *, has_type: bool = False) -> list[Declarator]:
    """What a declaration declares. With `has_type`, the text starts after the type."""
    flat, opens = flatten(text) if "(" in text or "[" in text or "{" in text else (text, [])
    found: list[Declarator] = []
    start = 0
    for piece in flat.split(","):
        end = start + len(piece.partition("=")[0].partition(":")[0])
        own = [offset for offset in opens if start <= offset < end] if "(" in piece else None
        is_typed = has_type or bool(found)
        declarator = _with_parentheses(text, flat, start, own, is_typed) if own else None
        declarator = (
            declarator or _plain(flat, start, end, is_typed) or (_macro_made(text, flat, own[-1]) if own else None)
        )
        if declarator is None and not found:
            break
        if declarator is not None:
            type_name = found[0].type_name if found else declarator.type_name
            found.append(
                Declarator(declarator.name, declarator.offset, declarator.is_function, type_name)
                if found
                else declarator
            )
        start += len(piece) + 1
    return found


def function_with_body(text: str) -> Declarator | None:
    """The name in the text before a function's body. That of `TEST(suite, name)` is one of the arguments."""
    flat, opens = flatten(text)
    if not opens:
        return None
    found = _with_parentheses(text, flat, 0, opens, False)
    if found is not None:
        return found
    word, offset = _word_before(flat, opens[-1])
    if word and not word.isupper() and word not in KEYWORDS:
        return Declarator(word, offset, True)
    arguments = list(_ARGUMENT(text, opens[-1]))
    if not arguments or not word.isupper():
        return None
    argument = arguments[-1 if "TEST" in word and len(arguments) == 2 else 0]
    return Declarator(argument[1], argument.start(1), True, is_macro_made=True, maker=word)


def parameters_of(text: str, function: Declarator) -> tuple[Parameter, ...]:
    """As many as a function's head lists, without names or types. A head that is not plain takes any number."""
    listed = _LIST(text, function.offset + len(function.name))
    if listed is None or listed[1].startswith("("):
        return (_ANY_NUMBER,)
    inside = listed[1].strip()
    if inside in ("", "void"):
        return () if inside else (_ANY_NUMBER,)
    commas = (flatten(inside)[0] if "(" in inside else inside).count(",")
    return (_PARAMETER,) * commas + (_ANY_NUMBER if inside.endswith("...") else _PARAMETER,)


def _word_before(flat: str, offset: int) -> tuple[str, int]:
    match = _LAST_WORD(flat[max(0, offset - 200) : offset][::-1])
    return (match[1][::-1], offset - match.end()) if match else ("", offset)


def _with_parentheses(text: str, flat: str, start: int, opens: list[int], is_typed: bool) -> Declarator | None:
    """A function or a pointer to one: the last group that holds parameters, or else the first that may."""
    best = None
    for offset in opens:
        word, place = _word_before(flat, offset)
        if word in OPERATORS:
            continue
        after = flat[flat.find(")", offset) + 1 :][:80].lstrip()
        if after.startswith(("(", "[")) and (pointer := _POINTER(text, offset)):
            return Declarator(pointer[1], pointer.start(1), bool(pointer[2]))
        if after.startswith("(") and (wrapped := _WRAPPED(text, offset)) and not word.isupper():
            return Declarator(wrapped[1], wrapped.start(1), True)
        has_parameters = bool(_PARAMETERS(text, offset))
        if has_parameters and text[offset + 1] == "(":  # `name PROTOTYPE((int a))`
            word, place = _word_before(flat, place)
        before = flat[start:place].rstrip()
        if not word or word in KEYWORDS or not (before or is_typed):
            continue
        if looks_like_macro(word) and (best or before.endswith(")")) and not (has_parameters and word[0] == "_"):
            continue
        if has_parameters or (best is None and not looks_like_macro(word) and not before.endswith(")")):
            type_name = _type_name(_WORDS(before))
            if type_name or not word.isupper() or not QUALIFIERS.issuperset(_WORDS(before)):
                best = Declarator(word, place, True, type_name)
    return best


def _plain(flat: str, start: int, end: int, is_typed: bool) -> Declarator | None:
    piece = flat[start:end]
    words = [word for word in _WORDS(piece) if word not in QUALIFIERS]
    if "(" in piece:
        words = [word for word in words if not re.search(rf"\b{word}\s*\(", piece) or word is words[0]]
    least = 1 if is_typed else 3 if words and words[0] in TAGS else 2
    while len(words) > least and looks_like_macro(words[-1]) and words[-2] not in KEYWORDS:
        if piece[: piece.rfind(words[-1])].rstrip().endswith("*") or piece.rpartition(words[-1])[2].startswith("["):
            break
        words.pop()
    if len(words) < least or words[-1] in KEYWORDS or (len(words) > 1 and words[-2] in TAGS):
        return None
    name = words.pop()
    if (
        is_typed
        and not words
        and (piece.partition(name)[2].lstrip().startswith("(") or (looks_like_macro(name) and _PACKING(name)))
    ):
        return None
    return Declarator(name, start + piece.rfind(name), False, _type_name(words))


def _macro_made(text: str, flat: str, offset: int) -> Declarator | None:
    """The variable of `static DEFINE_MUTEX(lock)`."""
    if _DEFINING_MACRO(_word_before(flat, offset)[0]):
        for argument in _ARGUMENT(text, offset):
            if argument[1] not in KEYWORDS and not _TYPE_SPELLING(argument[1]):
                return Declarator(argument[1], argument.start(1), is_macro_made=True)
    return None


def _type_name(words: list[str]) -> str:
    """The type among the words before a name: the last that is no macro, or failing that the last."""
    for word in reversed(words):
        if word in BASIC_TYPES:
            return ""
        if word not in KEYWORDS and not looks_like_macro(word):
            return word
    return words[-1] if words and words[-1] not in KEYWORDS else ""
