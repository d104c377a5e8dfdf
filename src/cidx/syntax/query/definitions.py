"""Turns drafts into definitions: nesting, kinds, spans, signatures and doc comments."""

from __future__ import annotations

from cidx.facts.model import CALLABLE_KINDS, TYPE_KINDS, Definition, Flag
from cidx.lower.builder import LONGEST_SIGNATURE, FactsBuilder, one_line
from cidx.syntax.query.captures import Captures
from cidx.syntax.query.drafts import EXTENSION, Draft, line_of
from cidx.syntax.query.hooks import Hooks
from cidx.syntax.query.preambles import Preambles, doc_text

HOLDER_KINDS = TYPE_KINDS | {EXTENSION}
_AS_MEMBER = {"function": "method", "variable": "field"}
_BODY_KINDS = CALLABLE_KINDS | {"variable", "constant", "field", "macro", "test"}


def add_definitions(builder: FactsBuilder, captures: Captures, hooks: Hooks) -> list[Draft]:
    """Returns the drafts that were kept. A later clause of a function has the index of the first."""
    builder.package = captures.package
    preambles = Preambles(captures.source, captures.comments, captures.attributes)
    drafts = _nest(captures, hooks)
    firsts = _merge_clauses(drafts) if hooks.merges_clauses else {}
    for draft in drafts:
        if draft in firsts:
            draft.index = firsts[draft].index
        else:
            draft.index = builder.define(_definition(draft, captures.source, preambles))
    return drafts


def _nest(captures: Captures, hooks: Hooks) -> list[Draft]:
    kept: list[Draft] = []
    around: list[Draft] = []
    for draft in sorted(captures.drafts.values(), key=lambda d: (d.start, -d.end, d.name_node.start_byte)):
        while around and (around[-1].end <= draft.start or around[-1].node == draft.node):
            around.pop()
        draft.parent = around[-1] if around else None
        _place(draft, captures.source, hooks)
        if hooks.revise(draft) and draft.name:
            kept.append(draft)
            around.append(draft)
    return kept


def _place(draft: Draft, source: bytes, hooks: Hooks) -> None:
    """Sets what follows from a definition's header and from where it stands."""
    parent = draft.parent
    if owner := draft.captured("owner"):
        draft.owner = hooks.owner(owner)
    elif parent and parent.kind == EXTENSION:
        draft.owner = parent.owner
    if draft.kind == EXTENSION:
        draft.name = draft.owner.rpartition(".")[2]
    if draft.owner or (parent and parent.kind in HOLDER_KINDS):
        draft.kind = _AS_MEMBER.get(draft.kind, draft.kind)
    if parent and (parent.kind in _BODY_KINDS or parent.flags & Flag.LOCAL):
        draft.flags |= Flag.LOCAL
    name_start = draft.name_node.start_byte
    for word in source[max(draft.start, name_start - LONGEST_SIGNATURE) : name_start].split():
        draft.flags |= hooks.modifiers.get(word, 0)


def _merge_clauses(drafts: list[Draft]) -> dict[Draft, Draft]:
    """Stretches each function over the clauses that follow it, and maps those clauses to it."""
    firsts: dict[Draft, Draft] = {}
    latest: dict[Draft | None, Draft] = {}
    for draft in drafts:
        parent = draft.parent and firsts.get(draft.parent, draft.parent)
        first = latest.get(parent)
        if first and (first.name, first.kind) == (draft.name, draft.kind) and draft.kind in _BODY_KINDS:
            first.end_line = max(first.end_line, draft.end_line)
            first.flags &= draft.flags | ~Flag.DECLARATION
            firsts[draft] = first
        else:
            latest[parent] = draft
    return firsts


def _definition(draft: Draft, source: bytes, preambles: Preambles) -> Definition:
    first, doc = preambles.above(draft.start)
    if written := draft.captured("doc"):
        doc = doc_text(source[written.start_byte : written.end_byte].strip(b"\"'"))
    signature = _signature(draft, source, preambles) if draft.signature is None else draft.signature
    line = line_of(draft.name_node)
    start_line = line - source.count(b"\n", first, draft.name_node.start_byte)
    parent = draft.parent
    if parent and parent.kind == EXTENSION:  # its members name their type as `owner`, as if they stood alone
        parent = parent.parent
    return Definition(
        draft.name,
        draft.kind,
        line,
        start_line,
        max(line, draft.end_line),
        signature,
        parent.index if parent else -1,
        draft.flags,
        doc if draft.doc is None else draft.doc,
        "" if draft.kind == EXTENSION else draft.owner,
    )


def _signature(draft: Draft, source: bytes, preambles: Preambles) -> str:
    name_end = draft.name_node.end_byte
    start = min(preambles.after_attributes(draft.start), draft.name_node.start_byte)
    limit = min(draft.end, start + LONGEST_SIGNATURE * 4)
    body = draft.captured("body") or draft.node.child_by_field_name("body")
    if body is not None and body.start_byte >= name_end:
        end = min(body.start_byte, limit)
    elif draft.kind in CALLABLE_KINDS and draft.flags & (Flag.DECLARATION | Flag.ABSTRACT):
        end = limit
    else:
        end = source.find(b"\n", name_end, limit)
    return one_line(source[start : limit if end < 0 else end]).rstrip(" {=;,")
