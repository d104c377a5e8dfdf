"""Transcribes the markup of a Vue, Svelte or Astro component as TSX statements, with its loops and slots as scopes.

The names that a transcript adds end in `$`: `Tag$` is the component whose attributes follow, and `Any$` is unknown.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from cidx.languages.typescript.transcript import Transcript

_NEXT = re.compile(rb"<(/?)([A-Za-z][\w.:-]*+)|\{")
_ATTRIBUTE = re.compile(rb"""\s*+(?:(/?>)|([^\s"'={}<>/]++)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|(?=\{)|[^\s>]++))?|(?=\{))""")
_DIRECTIVES = re.compile(rb'[\s(]((?:v-|[:@#])[\w.:\[\]-]*+)=("[^"]*+")')
_IN_BRACES = re.compile(rb"""[{}]|"[^"\n]*+"|'[^'\n]*+'""")
_VOID = frozenset(b"area base br col embed hr img input link meta source track wbr".split())
_OF_ANY_ELEMENT = frozenset(b"class style key ref is slot".split())
_PROP = re.compile(rb"[A-Za-z_][\w-]*")
_NAME = re.compile(rb"[A-Za-z_$][\w$.]*")
_VUE_LOOP = re.compile(rb"\s*+\(?(.*?)\)?\s(?:in|of)\s(.*)", re.S)
_VUE_BOUND = re.compile(rb"(?:v-bind:|v-model:|:)([\w-]+)")
_VUE_ARGUMENT = re.compile(rb"[:@#]\[(.+)\]")
_BLOCK = re.compile(rb"\s*+([#:@/])(else if|\w+)(.*)", re.S)
_SVELTE_LOOP = re.compile(rb"(.*?)\sas\s(?!const\b)(.*?)(\s\(.*\))?\s*", re.S)
_SETTLED = re.compile(rb"(.*?)\s(then|catch)\b(.*)", re.S)
_LONGEST_BLOCK_HEAD = 2000


class _Attribute(NamedTuple):
    offset: int
    name: bytes
    value: bytes  # without its quotes or braces
    is_code: bool  # it was in braces


def _unquoted(value: bytes) -> bytes:
    return value[1:-1] if value.startswith((b'"', b"'")) else value


def camel_case(name: str) -> str:
    return name[:1] + pascal_case(name)[1:]


def pascal_case(name: str) -> str:
    return "".join(part[:1].upper() + part[1:] for part in name.split("-"))


class Markup:
    def __init__(self, source: bytes, dialect: str, known: Container[str]) -> None:
        self._source, self._is_vue, self._known = source, dialect == "vue", known
        self._open: list[tuple[bytes, int]] = []  # each open element or block, and how many braces it has opened
        self._depths: Counter[bytes] = Counter()
        self._is_unbalanced = False
        self.transcript = Transcript(source)
        self.tags: list[tuple[str, int]] = []  # each component as it is written, with its line

    def transcribe(self) -> bytes:
        source, position = self._source, 0
        while found := _NEXT.search(source, position):
            if not found[2]:
                position = self._interpolation(found.start())
            elif found[1]:
                self._close(found[2])
                position = found.end()
            else:
                position = self._element(found[2], found.start(), found.end())
        return bytes(self.transcript.code) + b"}" * sum(braces for _, braces in self._open)

    def _push(self, name: bytes, braces: int) -> None:
        self._open.append((name, braces))
        self._depths[name] += 1

    def _close(self, name: bytes) -> None:
        while self._depths[name]:
            closed, braces = self._open.pop()
            self._depths[closed] -= 1
            self.transcript.code += b"}" * braces
            if closed == name:
                return

    def _braced(self, start: int) -> int:
        """Where the brace at an offset is closed; or, if it never is, just past it."""
        depth = 0
        for token in () if self._is_unbalanced else _IN_BRACES.finditer(self._source, start):
            depth += {b"{": 1, b"}": -1}.get(token[0], 0)
            if not depth:
                return token.end()
        self._is_unbalanced = True
        return max(self._source.find(b"}", start, start + _LONGEST_BLOCK_HEAD), start) + 1

    def _expression(self, offset: int, code: bytes) -> None:
        if code := code.removeprefix(b"...").rstrip(b"; \t"):
            is_statement = b";" in code or code.lstrip().startswith((b"if", b"/*", b"//"))
            self.transcript.put(offset, b";{" + code + b"};" if is_statement else b";(" + code + b");")

    def _interpolation(self, start: int) -> int:
        source = self._source
        if self._is_vue:
            end = source.find(b"}}", start, start + _LONGEST_BLOCK_HEAD) if source.startswith(b"{{", start) else -1
            self._expression(start, source[start + 2 : max(end, 0)])
            return max(end, start) + 1
        end = self._braced(start)
        code = source[start + 1 : end - 1]
        if block := _BLOCK.fullmatch(code):
            self._block(start, block[1], block[2], block[3])
        else:
            self._expression(start, code)
        return end

    def _element(self, name: bytes, start: int, position: int) -> int:
        source, attributes, end = self._source, list[_Attribute](), b""
        while not end and (found := _ATTRIBUTE.match(source, position)):
            end, position = found[1], found.end()
            if not end and not found[3] and source.startswith(b"{", position) and (not found[2] or found[3] == b""):
                opening, position = position, self._braced(position)
                attributes.append(_Attribute(opening, found[2] or b"", source[opening + 1 : position - 1], True))
            elif not end:
                attributes.append(_Attribute(found.start(2), found[2], _unquoted(found[3] or b""), False))
        is_component = self._component(name, start)
        if self._is_vue and any(each.name == b"lang" and each.value == b"pug" for each in attributes):
            directives = _DIRECTIVES.finditer(source, position)
            attributes = [_Attribute(each.start(1), each[1], each[2][1:-1], False) for each in directives]
        attributes.sort(key=lambda each: (self.transcript.line_at(each.offset), each.name != b"v-for"))
        transcribe = self._vue_attribute if self._is_vue else self._braces_attribute
        self._push(name, is_component + sum(transcribe(each, is_component) for each in attributes))
        if end == b"/>" or name in _VOID:
            self._close(name)
        return position

    def _component(self, name: bytes, start: int) -> bool:
        written = name.decode()
        spelt = pascal_case(written) if self._is_vue and "." not in written else written
        is_custom = written[0].isupper() or "." in written or (self._is_vue and "-" in written)
        if (
            ":" in written
            or not _NAME.fullmatch(spelt.encode())
            or not (is_custom or (spelt in self._known and self._is_vue))
        ):
            return False
        self.tags.append((written, self.transcript.line_at(start)))
        self.transcript.put(start, b";{const Tag$ = " + spelt.encode() + b";")
        return True

    def _prop(self, attribute: _Attribute, name: bytes, code: bytes, is_component: bool) -> None:
        if is_component and name not in _OF_ANY_ELEMENT and _PROP.fullmatch(name):
            self.transcript.put(attribute.offset, b";<Tag$ " + name + b"={" + (code or b"0") + b"}/>;")
        else:
            self._expression(attribute.offset, code)

    def _declare(self, offset: int, pattern: bytes, value: bytes = b"Any$") -> int:
        """Opens a scope."""
        self.transcript.put(offset, b";{const " + pattern + b" = " + value + b";" if pattern.strip() else b";{")
        return 1

    def _loop(self, offset: int, pattern: bytes, items: bytes) -> int:
        return self._declare(offset, b"[" + pattern + b"]", b"[(" + items + b")[Any$], Any$, Any$]")

    def _vue_attribute(self, attribute: _Attribute, is_component: bool) -> int:
        """Returns how many scopes it has opened."""
        offset, name, value, _ = attribute
        if name == b"v-for" and len(value) < _LONGEST_BLOCK_HEAD and (loop := _VUE_LOOP.fullmatch(value)):
            return self._loop(offset, loop[1], loop[2])
        if computed := _VUE_ARGUMENT.search(name):
            self._expression(offset, computed[1])
        if name.startswith((b"v-slot", b"#", b"slot-scope")):
            return self._declare(offset, value)
        if bound := _VUE_BOUND.match(name):
            implied = camel_case(bound[1].decode()).encode()
            self._prop(attribute, bound[1], value or (implied if _NAME.fullmatch(implied) else b""), is_component)
        elif name.startswith((b"v-", b"@", b":")):
            if (directive := "v" + pascal_case(name[2:].decode(errors="replace").split(":")[0])) in self._known:
                self._expression(offset, directive.encode())
            self._expression(offset, value)
        elif name == b"ref" and value.decode(errors="replace") in self._known:
            self._expression(offset, value)
        else:
            self._prop(attribute, name, b"", is_component)
        return 0

    def _braces_attribute(self, attribute: _Attribute, is_component: bool) -> int:
        offset, name, value, is_code = attribute
        prefix, _, rest = name.partition(b"|")[0].rpartition(b":")
        if prefix == b"let":
            return self._declare(offset, value or rest)
        is_implied = prefix in (b"bind", b"class", b"style") and not value
        if (is_implied or prefix in (b"use", b"transition", b"in", b"out", b"animate")) and _NAME.fullmatch(rest):
            self._expression(offset, rest)
        if not is_code:
            value = b"`" + value.replace(b"`", b" ").replace(b"{", b"${") + b"`" if b"{" in value else b""
        elif block := _BLOCK.fullmatch(value):
            value = block[3]
        key = (rest or value.strip()) if prefix in (b"", b"bind") else b""
        self._prop(attribute, key, value, is_component)
        return 0

    def _block(self, offset: int, sign: bytes, word: bytes, rest: bytes) -> None:
        """Svelte's `{#each}`, `{:else}`, `{/each}`, `{@const}` and their kin."""
        if sign in b":/":
            self._close(b"#")
        head = rest[:_LONGEST_BLOCK_HEAD]
        if word == b"const":
            self.transcript.put(offset, b";const" + rest + b";")
        elif sign == b"@":
            self._expression(offset, rest)
        elif sign == b"/":
            return
        elif word == b"each" and (loop := _SVELTE_LOOP.fullmatch(head)):
            self._push(b"#", self._loop(offset, loop[2], loop[1]))
            self._expression(offset, loop[3] or b"")
        elif word == b"await":
            settled = _SETTLED.fullmatch(head)
            self.transcript.put(offset, b";var Pending$ = await (" + (settled[1] if settled else rest) + b");")
            self._block(offset, b"#", *(settled.group(2, 3) if settled else (b"then", b"")))
        elif word in (b"then", b"catch"):
            self._push(b"#", self._declare(offset, rest, b"Pending$" if word == b"then" else b"Any$"))
        elif word == b"snippet":
            self.transcript.put(offset, b";function" + rest + b" {")
            self._push(b"#", 1)
        else:
            self._expression(offset, rest)
            self._push(b"#", self._declare(offset, b""))
