"""Takes out `#if` and its kin, which the grammar allows only between declarations."""

from __future__ import annotations

import re
from collections.abc import Iterator

_DIRECTIVE = re.compile(rb"(?m)^[ \t]*#[ \t]*(if|elif|else|endif|region|endregion|pragma|nullable)\b.*")
_LINE_COMMENT = re.compile(rb"//.*")
_TOKEN = re.compile(rb'//.*|(?<![$@])"(?:\\.|[^"\\])*"|([^\W\d]\w*)')


def _is_whole(branch: bytes) -> bool:
    code = _LINE_COMMENT.sub(b"", branch).strip()
    is_a_body = code.startswith((b"{", b"=>", b";"))  # of a member whose head stands before the branch
    return code.count(b"{") == code.count(b"}") and code[-1:] in b";}]" and not is_a_body


def without_directives(source: bytes) -> bytes:
    """A branch stays if those before it were whole declarations or statements."""
    text = bytearray(source)
    branches: list[tuple[int, bool]] = []  # where each open branch starts, and whether it is to go
    for match in _DIRECTIVE.finditer(source):
        start, end = match.span()
        text[start:end] = b" " * (end - start)
        if match[1] == b"if":
            branches.append((end, False))
        elif match[1] in (b"elif", b"else", b"endif") and branches:
            first, is_dropped = branches.pop()
            if match[1] != b"endif":
                branches.append((end, is_dropped or not _is_whole(bytes(text[first:start]))))
            if is_dropped:
                text[first:start] = re.sub(rb".", b" ", text[first:start])
    return bytes(text)


def dropped_names(source: bytes, kept: bytes) -> Iterator[tuple[str, int]]:
    """The words in the branches that had to go, each with its line. They are code all the same."""
    lines = zip(source.split(b"\n"), kept.split(b"\n"), strict=True) if source != kept else ()
    for number, (line, left) in enumerate(lines, 1):
        if line != left and not _DIRECTIVE.match(line):
            yield from ((name.decode(), number) for name in _TOKEN.findall(line) if name)
