"""A set of flags, which a macro declares as `struct Name: u32 { const FIRST = 1; }`."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Defined
from cidx.facts.model import Shape
from cidx.lower.definitions import Header, define, draft_of
from cidx.lower.holders import type_frame
from cidx.lower.walk import Walk

is_declared_in = re.compile(rb"\bstruct \w+ ?: ?[iu](?:\d+|size) \{").search


def declare(walk: Walk, written: Node, lower: Callable[[Node], object]) -> None:
    """Defines the structs and constants among some tokens, and gives every other token to `lower`."""
    children, body_of = written.children, -1
    for before, child in pairwise(children):
        if child.type == "identifier" and before.type in ("struct", "const"):
            first, _, comments = walk.preambles.above(before.start_byte)
            kind = "struct" if before.type == "struct" else "constant"
            draft = draft_of(walk, Header(child, first, comments, [], 0, before.start_byte), child, kind)
            index = define(walk, draft)
            if kind == "struct":
                body_of = index
            else:
                walk.facts.shapes[index] = Shape(Defined(walk.frame.holder) if walk.frame.in_type else None)
        elif child.type == "token_tree" and body_of >= 0:
            outer, definitions = walk.frame, walk.facts.definitions
            definitions[body_of] = replace(definitions[body_of], end_line=child.end_point[0] + 1)
            walk.frame = type_frame(walk, body_of)
            declare(walk, child, lower)
            walk.frame, body_of = outer, -1
        elif child.is_extra:
            walk.lower(child)
        elif child.is_named:
            lower(child)
