"""Gets a usable tree out of syntax that the grammar lacks, and out of half-written files. Lines never move."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from cidx.lower.parsers import parse

_LARGEST_REPAIRED = 1 << 20  # each repair costs one more parse
_CLOSERS = {"{": b"}", "(": b")", "[": b"]"}

_USING = re.compile(rb"^([ \t]*)(?:await )?using (?=[\w$]+ ?[=:])", re.M)
_FLOW_ONLY = re.compile(rb"\bopaque (?=type )|(?<=[{,;\s])[+-](?=\w+\??: )|(?<=\bimport )typeof | %checks\b")
_EXPORT_TYPE_STAR = re.compile(rb"(?<=\bexport )type (?=\*)")
_VARIANCE = re.compile(rb"([<,]\s*)(?:in out|in|out) (?=[A-Z]\w*\s*(?:[,>=]|extends\b))")
_GENERIC_IMPORT_TYPE = re.compile(rb"\bimport\(['\"][^'\"\n]*['\"]\)\.(?=[\w.]+[<\[])")
_ENDS_A_TYPE = re.compile(rb"(?:[\w)\]}'\"`]|(?<!=)>)$")
_AWAITS_AN_OPERAND = re.compile(rb"\b(?:return|extends|default|async|await|yield|new)$")
_TOP_LEVEL_START = re.compile(
    rb"^(?=(?:export|import|function|async function|class|abstract class|interface|type|enum|const|let|var) )", re.M
)


def parse_forgivingly(grammar: str, source: bytes) -> tuple[str, bytes, Node]:
    """The grammar that served, the source as it was parsed, and its tree."""
    if b"using " in source:  # the grammars read most of these as assignments, and report no error
        source = _USING.sub(rb"\1const ", source)
    root = parse(grammar, source)
    if not root.has_error or len(source) > _LARGEST_REPAIRED:
        return grammar, source, root
    if grammar == "javascript":  # Flow's annotations mostly read as TypeScript's
        plain = _FLOW_ONLY.sub(b"", source)
        typed = parse("tsx", plain)
        if not typed.has_error or (b"@flow" in source and _damage(typed) < _damage(root)):
            return "tsx", plain, typed
    for repair in (_simplify_types, _close_brackets):
        repaired = repair(grammar, source)
        if repaired != source and _damage(tree := parse(grammar, repaired)) < _damage(root):
            source, root = repaired, tree
        if not root.has_error:
            break
    return grammar, source, root


def _damage(root: Node) -> int:
    """How many bytes the parser gave up on. A missing brace spoils the whole block that it should close."""
    total, pending = 0, [root]
    while pending:
        node = pending.pop()
        if node.is_error:
            total += 1 + node.end_byte - node.start_byte
        elif any(child.is_missing and child.type == "}" for child in node.children):
            total += node.end_byte - node.start_byte
        else:
            total += node.is_missing
            pending += (child for child in node.children if child.has_error)
    return total


def _simplify_types(grammar: str, source: bytes) -> bytes:
    if grammar == "javascript":
        return source
    source = _GENERIC_IMPORT_TYPE.sub(b"", _VARIANCE.sub(rb"\1", _EXPORT_TYPE_STAR.sub(b"", source)))
    return b"\n".join(_separate_signatures(source.split(b"\n"), grammar))


def _separate_signatures(lines: list[bytes], grammar: str) -> Iterator[bytes]:
    """A generic call signature on a new line is read as arguments of the type before it, unless `;` parts them."""
    opens = re.compile(rb"\s+<(?:$|const |[A-Z]\w*(?:,| extends | = |>\())" if grammar == "tsx" else rb"\s+<")
    previous = b""
    for line in lines:
        parted = opens.match(line) and _ENDS_A_TYPE.search(previous[-2:]) and not _AWAITS_AN_OPERAND.search(previous)
        yield b";" + line if parted else line
        code = line.partition(b"// ")[0].strip()
        if code and not code.startswith((b"/*", b"*", b"//")):
            previous = code[-20:]


def _close_brackets(grammar: str, source: bytes) -> bytes:
    """Closes what each unindented declaration left open, so that it does not swallow the next one."""
    return b"".join(_closed(grammar, chunk) for chunk in _TOP_LEVEL_START.split(source))


def _closed(grammar: str, chunk: bytes) -> bytes:
    if all(chunk.count(opener.encode()) <= chunk.count(closer) for opener, closer in _CLOSERS.items()):
        return chunk
    closers: list[bytes] = []
    end = 0
    for token in _tokens(parse(grammar, chunk)):
        end = token.end_byte
        if token.type in _CLOSERS or token.type == "${":
            closers.append(_CLOSERS[token.type[-1]])
        elif (text := token.type.encode()) in closers:
            while closers.pop() != text:
                continue
    return chunk[:end] + b"".join(reversed(closers)) + b";" + chunk[end:] if closers else chunk


def _tokens(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        if node.child_count:
            pending += reversed(node.children)
        elif not node.is_missing and node.type != "comment":
            yield node
