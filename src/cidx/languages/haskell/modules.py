"""A Haskell module's name, imports and exports."""

from __future__ import annotations

import re
from collections.abc import Iterator

from tree_sitter import Node

from cidx.facts.expressions import Literal, Special
from cidx.facts.model import Export, Import
from cidx.languages.haskell.vocabulary import ALL_CHILDREN, QUALIFIER, WHOLE_MODULE
from cidx.lower.names import add_import
from cidx.lower.parts import has_token, kinds, one
from cidx.lower.walk import Value, Walk

COMMENT = re.compile(rb"--(?![!$%&*+./<=>?@\\^|~:])[^\n]*|\{-.*?(?:-\}|\Z)", re.DOTALL)

_HEADER = re.compile(rb"^module\s+[\w.]+\s*\((.*?)\)\s*where\b", re.DOTALL | re.MULTILINE)
_LONGEST_HEADER = 100_000
_EXPORTED_MODULE = re.compile(r"\bmodule\s+([\w.]+)")
_EXPORTED_NAME = re.compile(r"\w[\w']*+(?!\.)|(?<=\()[^\w\s(),]+(?=\))")
_WITH_CHILDREN = re.compile(r"(\w[\w']*+)\s*\(\s*\.\.\s*\)")
_NAMES = kinds("variable", "name", "constructor", "operator", "constructor_operator")
_module, _alias, _names = one("module"), one("alias"), one("names")


def header(walk: Walk, node: Node, context: Value, kind: int) -> None:
    if name := _module(node):
        walk.facts.package = walk.text_of(name)
    walk.rest(node, (name,))


def qualifier(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    return Special(QUALIFIER, (Literal(walk.text_of(node).rstrip(".")),))


def import_declaration(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """The module under its qualifier, and then each name that can be used without it."""
    if (written := _module(node)) is None:
        return
    module, line, listed = walk.text_of(written), node.start_point[0] + 1, _names(node)
    add_import(walk, Import(module, "", walk.text_of(_alias(node) or written), line))
    is_open, hides = not has_token(node, "qualified"), has_token(node, "hiding")
    if is_open and (listed is None or hides):
        add_import(walk, Import(module, "*", "", line))
    elif is_open and listed:
        for parent in _WITH_CHILDREN.findall(walk.text_of(listed)):
            add_import(walk, Import(module, parent + ALL_CHILDREN, "", line))
    for name in _listed_names(listed) if listed else ():
        text = walk.name_of(name)
        add_import(walk, Import(module, text, text if is_open and not hides else "", name.start_point[0] + 1), name)


def exports_of(source: bytes) -> list[Export]:
    """Read from the text, since directives in an export list often defeat the grammar."""
    found = _HEADER.search(COMMENT.sub(b" ", source[:_LONGEST_HEADER]))
    listed = found[1].decode(errors="replace") if found else ""
    names = (
        *(WHOLE_MODULE + module for module in _EXPORTED_MODULE.findall(listed)),
        *(parent + ALL_CHILDREN for parent in _WITH_CHILDREN.findall(listed)),
        *_EXPORTED_NAME.findall(_EXPORTED_MODULE.sub("", listed)),
    )
    return [Export(name, None) for name in names]


def _listed_names(node: Node) -> Iterator[Node]:
    for child in node.named_children:
        if child.type in _NAMES:
            yield child
        else:
            yield from _listed_names(child)
