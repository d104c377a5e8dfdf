"""Blanks what would derail the C++ grammar: conditionals, macro bodies, and macros that decorate declarations.

Every offset and line break stays where it is.
"""

from __future__ import annotations

import re

from msgspec import Struct

from cidx.lower.blanking import blanked

_PROSE = re.compile(
    rb'/\*[\s\S]*?(?:\*/|\Z)|//.*|(?<=R)"([^\s()\\]{0,16})\([\s\S]*?\)\1"|"(?:[^"\\\n]|\\[\s\S])*+"'
    rb"|(?<![\dA-Fa-f])'(?:\\.[^'\n]{0,8}|[^'\\\n])'"
)
_DIRECTIVE = re.compile(rb"(?m)^[ \t]*+#[ \t]*+(\w*+)[ \t]*+(\w*+)(.*+(?:(?<=\\)\n.*+)*+)")
ARGUMENTS = rb"\((?:[^();{}]++|\((?:[^();{}]++|\((?:[^();{}]++|\([^();{}]*+\))*+\))*+\))*+\)"
_NULLABLE = rb"[a-z]+_(?:nonnull|nullable|nullability_unknown)|_N(?:onn|ull)\w++"
_MACRO = re.compile(rb"\b(?:_*[A-Z][A-Z\d_]++|__[a-z]\w*+|" + _NULLABLE + rb")\b(\s*" + ARGUMENTS + rb")?")
_NEXT = re.compile(rb"(\s*+)(~?\w++|::|.?)\s*+(?:(\w++)\s*+)?(::|.?)").match
_LAST_WORD = re.compile(rb"\w*$").search
_NOT_TYPES = frozenset(
    b"return else case new delete throw co_return co_yield co_await goto do sizeof operator namespace using typename"
    b" typedef public private protected const volatile static extern inline virtual explicit friend constexpr mutable"
    b" class struct union enum and or not".split()
)
_OPENS_DECLARATION = frozenset(
    b"class struct union enum namespace template using typedef static extern inline virtual explicit friend constexpr"
    b" void int char bool unsigned signed long short float double auto public private protected typename".split()
)
_TAGS = (b"class", b"struct", b"union", b"enum")
_BEFORE_EXPRESSIONS = (b"if", b"for", b"while", b"return", b"constexpr", b"new")
_AFTER_PARAMETERS = re.compile(rb"\)(?:\s*(?:const|override|final|noexcept))*(?: ?&)?(?:(?<=t&)&)?$").search
_NULLABILITY = re.compile(_NULLABLE).fullmatch
# The grammar stumbles over an attribute beside a macro, `= {}` as a default argument, `->*` and `new T*[n]`.
_STUMBLES = re.compile(rb"\[\[[\w:]+(?:\([^()]*\))?\]\]|\{(?<== \{)\}(?=\s*[,)])|->\*|\*(?<=[\w>]\*)(?=\[\w)")
_STAND_INS = {b"{}": b"0 ", b"->*": b" + "}


class Masked(Struct, frozen=True):
    text: bytes
    hidden: list[tuple[int, int]]  # the ranges of code that the grammar does not get to see
    bare: bytes  # the source without its comments and strings
    code: bytes  # and without all that is hidden


def mask(source: bytes) -> Masked:
    bare = _PROSE.sub(_blank_prose, source)
    text, code = bytearray(source), bytearray(bare)
    hidden = _blank_directives(text, code)
    for match in _STUMBLES.finditer(bytes(code)):
        start, end = match.span()
        text[start:end] = code[start:end] = _STAND_INS.get(match[0]) or blanked(match[0])
    position = 0
    while macro := _MACRO.search(code, position):
        start, position = macro.span()
        if _is_decoration(code, macro):
            hidden.append((start, position))
            text[start:position] = code[start:position] = blanked(code[start:position])
        elif macro[1]:
            position = macro.start(1)
    return Masked(bytes(text), hidden, bare, bytes(code))


def _blank_prose(match: re.Match[bytes]) -> bytes:
    blank = blanked(match[0])
    if b"\\\n" in match[0]:
        blank = blank.replace(b" \n", b"\\\n")
    return blank if match[0][0] == ord("/") else b'"' + blank[1:-1] + b'"'


def _blank_directives(text: bytearray, code: bytearray) -> list[tuple[int, int]]:
    """Leaves includes and the names of macros. A branch stays only if those before it were whole declarations."""
    hidden: list[tuple[int, int]] = []
    branches: list[tuple[int, bool]] = []  # where each open branch starts, and whether it is to go
    for match in list(_DIRECTIVE.finditer(bytes(code))):
        directive, (start, end) = match[1], match.span()
        if directive == b"define":
            text[match.start(3) : end] = _as_filler(match[3])
        elif directive != b"include":
            text[start:end] = blanked(text[start:end])
        code[start:end] = blanked(code[start:end])
        if directive.startswith((b"if", b"el", b"define", b"undef")):
            hidden.append((start, end))
        if directive.startswith(b"if"):
            branches.append((end, False))
        elif directive.startswith((b"el", b"endif")) and branches:
            first, is_dropped = branches.pop()
            is_whole = not is_dropped and _is_whole(bytes(code[first:start]))
            if is_dropped:
                hidden += _code_between(code, first, start)
                text[first:start] = code[first:start] = blanked(code[first:start])
            if directive != b"endif":
                branches.append((end, not is_whole))
    return hidden


def _as_filler(body: bytes) -> bytes:
    """A macro body of the same lines that holds no name."""
    blank = blanked(body).replace(b" \n", b"\\\n")
    return blank[:-1] + b"0" if len(blank) > 1 and blank.endswith(b" ") else blank


def _code_between(code: bytearray, start: int, end: int) -> list[tuple[int, int]]:
    return [(start + line.start(), start + line.end()) for line in re.finditer(rb"\S.*", code[start:end])]


def _is_whole(branch: bytes) -> bool:
    return branch.count(b"{") == branch.count(b"}") and branch.rstrip()[-1:] in b";},"


class _Setting(Struct, frozen=True):
    """What stands around a word that is spelled like a macro."""

    before: bytes  # without its trailing space
    last_word: bytes  # with which `before` ends, if any
    has_arguments: bool
    ends_line: bool
    first: bytes  # the next word or mark
    second: bytes  # the word after that, if any
    mark: bytes  # the mark after those

    @property
    def precedes_word(self) -> bool:
        return self.first[:1].isalpha() or self.first[:1] in (b"_", b"~")

    @property
    def opens_statement(self) -> bool:
        return self.before[-1:] in b";{}:" and not self.before.endswith(b"::")

    @property
    def follows_type(self) -> bool:
        return self.before.endswith(b"]") or (self.last_word[:1] > b"9" and self.last_word not in _NOT_TYPES)


def _last_word(text: bytes) -> bytes:
    return word[0] if (word := _LAST_WORD(text[-40:])) else b""


def _is_decoration(code: bytearray, macro: re.Match[bytes]) -> bool:
    """Whether the word stands where no type, name or value can."""
    following = _NEXT(code, macro.end())
    if following is None:
        return False
    before = bytes(code[max(0, macro.start() - 400) : macro.start()]).rstrip()
    space, first, second, mark = following.groups(b"")
    at = _Setting(before, _last_word(before), bool(macro[1]), b"\n" in space, first, second, mark)
    if (first == b'"' and space) or (before.endswith(b'"') and b"extern" not in before[-14:]):
        return not at.has_arguments  # a piece of a string
    if at.last_word in _TAGS:
        opens_body = mark in (b"{", b":", b"<", b"::") or second == b"final"
        is_forward = at.last_word == b"class" and mark == b";"
        return at.precedes_word and first != b"final" and (at.has_arguments or opens_body or is_forward)
    if first in _OPENS_DECLARATION or (first[:1] == b"~" and at.opens_statement):
        return True
    if parameters := _AFTER_PARAMETERS(before[-60:]):
        is_placed = at.precedes_word or first in (b";", b"{", b"=", b":", b"-")
        is_operand = parameters[0].rstrip() == b") &" and first != b"{"
        return is_placed and not is_operand and _ends_parameters(before[: len(before) - len(parameters[0]) + 1])
    if before.endswith(b"*") and _NULLABILITY(macro[0]):
        return True
    return _precedes_name(at) if at.precedes_word else _ends_declaration(at)


def _precedes_name(at: _Setting) -> bool:
    if at.opens_statement and (at.has_arguments or at.ends_line):
        return True
    if at.first == b"const" and at.second and at.mark in (b";", b"=", b",", b")"):
        return False  # `DWORD const size`
    if at.second or at.mark in (b"::", b"<", b"*", b"&"):  # a type of its own follows
        return at.first != b"const" or at.has_arguments or bool(at.second) or at.mark in (b"::", b"<")
    follows_pointer = at.before[-1:] in b"*&>" and not at.before.endswith(b"->")
    return at.follows_type or (follows_pointer and at.first not in _NOT_TYPES)


def _ends_declaration(at: _Setting) -> bool:
    """`int count GUARDED_BY(lock);` has a type and a name before the macro. `int MAX(int);` has only a type."""
    if at.opens_statement:
        if at.first == b"{":  # a macro for `try` or `catch`, unless it makes a function of its arguments
            return not at.has_arguments and not at.before.endswith(b":")
        return at.first == b"}" and at.ends_line and not at.before.endswith(b"{")
    if at.before.endswith(b"]") and at.has_arguments and at.first in (b";", b"="):
        return True
    if not at.follows_type or at.first not in (b";", b"=", b"{", b",", b")") or at.last_word in _OPENS_DECLARATION:
        return False
    earlier = at.before.removesuffix(at.last_word).rstrip()
    earlier = earlier.removesuffix(b"const").rstrip() if _last_word(earlier) == b"const" else earlier
    has_type = _last_word(earlier) != b"" and _last_word(earlier) not in _NOT_TYPES
    return earlier[-1:] in (b"*", b"&", b">") or (has_type and at.has_arguments)


def _ends_parameters(before: bytes) -> bool:
    """Whether the last parenthesis may close a function's parameters: it is no cast, and no condition."""
    depth = 0
    for offset in range(len(before) - 1, -1, -1):
        depth += (before[offset] == ord(")")) - (before[offset] == ord("("))
        if before[offset] == ord("(") and not depth:
            head = before[:offset].rstrip()
            word = _last_word(head)
            return word not in _BEFORE_EXPRESSIONS if word else b"operator" in head[-14:]
    return True
