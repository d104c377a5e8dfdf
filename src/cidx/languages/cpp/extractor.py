"""C++'s facts: what its query leaves to code."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import ClassVar

from tree_sitter import Node

from cidx.facts.expressions import Expr, Instance
from cidx.facts.model import TYPE_KINDS, Facts, Flag, Import
from cidx.languages.c.names import NameReader
from cidx.languages.c.words import MACRO_MADE, USING
from cidx.languages.cpp.masking import mask
from cidx.languages.cpp.recovery import parse_whole
from cidx.languages.policy import Language
from cidx.lower.brackets import close_brackets
from cidx.lower.builder import FactsBuilder
from cidx.syntax.query import add_by_query
from cidx.syntax.query.drafts import Draft, ImportDraft, Match, line_of, text_of
from cidx.syntax.query.hooks import Form, Hooks, Lower

_WRAPPERS = frozenset(
    {"reference_declarator", "parenthesized_declarator", "attributed_declarator", "variadic_declarator"}
)
_QUALIFIED = frozenset({"qualified_identifier", "template_type", "template_function", "template_method"})
_CASTS = frozenset(
    {b"static_cast", b"dynamic_cast", b"reinterpret_cast", b"const_cast", b"make_unique", b"make_shared"}
)
_SMART_POINTER = re.compile(rb"(?:std::)?(?:unique|shared)_ptr<").match
_TEMPLATE_ARGUMENTS = re.compile(r"<[^<>]*>")
_DEFINE = re.compile(r"\s*#\s*\w*(?:(?<=define)\s+\w+(?:\(([^)]*)\))?)?").match


def _layers(declarator: Node) -> list[Node]:
    """A declarator and those inside it, down to the name, which may still be qualified."""
    layers = [declarator]
    while (node := layers[-1]).type != "operator_cast":
        inner = node.named_child(0) if node.type in _WRAPPERS and node.named_child_count else None
        if not (inner := node.child_by_field_name("declarator") or inner):
            break
        layers.append(inner)
    return layers


def _last_name(node: Node) -> Node:
    while node.type in _QUALIFIED and (inner := node.child_by_field_name("name")):
        node = inner
    return node.named_children[-1] if node.type == "nested_namespace_specifier" else node


def _without_template_arguments(text: str) -> str:
    while (shorter := _TEMPLATE_ARGUMENTS.sub("", text)) != text:
        text = shorter
    return text


_DECLARATION = re.compile(rb"(?:class|struct|template)\b|(?!else|return)\w[\w:<>,]*[ *&]+[\w:<>,*& ~]+\(")


class _Cpp(Hooks):
    grammar = "cpp"
    separators = (b".", b"->", b"::")
    super_words = frozenset()
    modifiers: ClassVar = {b"static": Flag.STATIC, b"extern": Flag.DECLARATION}
    forms: ClassVar = {
        "call_expression": (Form.CALL, "function"),
        "new_expression": (Form.INSTANCE, "type"),
        "compound_literal_expression": (Form.INSTANCE, "type"),
        "cast_expression": (Form.INSTANCE, "type"),
        "type_descriptor": (Form.SAME, "type"),
        "template_type": (Form.SAME, "name"),
        "template_function": (Form.SAME, "name"),
        "template_method": (Form.SAME, "name"),
        "qualified_identifier": (Form.SAME, "name"),
        "nested_namespace_specifier": (Form.SAME, -1),
        "struct_specifier": (Form.SAME, "name"),
        "class_specifier": (Form.SAME, "name"),
        "field_expression": (Form.SAME, "field"),
        "pointer_expression": (Form.SAME, "argument"),
        "parenthesized_expression": (Form.SAME, 0),
    }

    def declared(self, node: Node, match: Match) -> tuple[Node, Match] | None:
        layers = _layers(node)
        if layers[-1].type == "structured_binding_declarator" or layers[-1].type.startswith("abstract"):
            return None
        if "type" in match and match["type"][0].type == "placeholder_type_specifier":
            value = node.child_by_field_name("value")
            match = {"value": [value]} if value else {}
        if "name" in match:
            match = match | {"declarator": layers}
        qualified = layers[-1]
        while qualified.type == "qualified_identifier":
            if scope := qualified.child_by_field_name("scope"):
                match = match | {"owner": [scope]}
            qualified = qualified.children[-1]
        return _last_name(layers[-1]), match

    def name(self, text: str) -> str:
        if text.startswith("operator") and not text.isidentifier():
            return "operator()" if text[8:].lstrip().startswith("(") else " ".join(text.partition("(")[0].split())
        return text

    def revise(self, draft: Draft) -> bool:
        layers = draft.match.get("declarator") or [draft.name_node]
        if layers[-1] != draft.name_node:
            qualifier = (layers[-1].text or b"")[: draft.name_node.start_byte - layers[-1].start_byte]
            draft.owner = ".".join(re.findall(r"\w+", _without_template_arguments(qualifier.decode(errors="replace"))))
            if draft.parent and draft.parent.kind == "module":  # a namespace may be spelled out inside itself
                draft.owner = f"{draft.owner}.".removeprefix(f"{draft.parent.name}.").rstrip(".")
        draft.start = _with_template(draft.node).start_byte
        if draft.kind == "macro":
            draft.parent, draft.flags = None, 0
        elif draft.node.type == "type_definition":
            return _revise_typedef(draft)
        elif draft.node.type.endswith(("declaration", "function_definition")) and draft.kind != "type":
            return _revise_declaration(draft, layers)
        return True

    def lower(self, node: Node, lower: Lower) -> Expr | None:
        if node.type == "call_expression":
            callee = _unqualified(node.children[0])
            if callee.type == "template_function" and callee.children[0].text in _CASTS:
                return Instance(lower(callee.children[-1].named_child(0)))
        elif node.type in _QUALIFIED and _SMART_POINTER(node.text or b""):
            return lower(_unqualified(node).children[-1].named_child(0))
        return None

    def imports(self, match: Match) -> Iterator[ImportDraft]:
        node = match["import"][0]
        line = line_of(node)
        if path := node.child_by_field_name("path"):
            yield ImportDraft(Import(text_of(path).strip('"<>'), "*", "", line))
        elif node.named_child_count:
            used = node.named_children[-1]
            module, _, name = _without_template_arguments(text_of(used)).rpartition("::")
            if node.children[1].type == "namespace":
                yield ImportDraft(Import(f"{module}::{name}", "*", "", line, USING))
            else:
                yield ImportDraft(Import(module, name, name, line, USING), (used,))


def _with_template(node: Node) -> Node:
    while (parent := node.parent) and parent.type == "template_declaration":
        node = parent
    return node


def _unqualified(node: Node) -> Node:
    while node.type == "qualified_identifier" and (inner := node.child_by_field_name("name")):
        node = inner
    return node


def _revise_typedef(draft: Draft) -> bool:
    """`typedef struct {...} T` is the struct T, and `typedef struct T {...} T` says nothing more."""
    aliased = draft.match["type"][0]
    tag = aliased.child_by_field_name("name") if aliased.type.endswith("_specifier") else None
    if aliased.child_by_field_name("body") is None:
        draft.flags |= Flag.DECLARATION if tag and text_of(tag) == draft.name else 0
    elif tag is None:
        draft.kind = "enum" if aliased.type == "enum_specifier" else "struct"
        draft.signature = f"typedef {aliased.type.removesuffix('_specifier')} {{…}} {draft.name}"
    else:
        draft.start = draft.name_node.start_byte
        return text_of(tag) != draft.name
    return True


def _revise_declaration(draft: Draft, layers: list[Node]) -> bool:
    """Tells functions from variables, and members from the rest."""
    has_body = draft.node.type == "function_definition"
    is_function = layers[-1].type == "operator_cast" or (len(layers) > 1 and layers[-2].type == "function_declarator")
    parent = draft.parent
    in_type = parent is not None and parent.kind in TYPE_KINDS
    is_member = in_type or bool(draft.owner)
    if not is_member and draft.flags & Flag.STATIC:
        draft.flags = draft.flags & ~Flag.STATIC | Flag.PRIVATE
    if not (is_function or has_body):
        draft.kind = "field" if is_member else "variable"
        aggregate = draft.captured("type")
        if aggregate and aggregate.child_by_field_name("name") and aggregate.child_by_field_name("body"):
            draft.start = draft.name_node.start_byte
        return True
    draft.kind = "method" if is_member else "function"
    draft.flags = draft.flags & ~Flag.DECLARATION if has_body else draft.flags | Flag.DECLARATION
    if draft.node.child_by_field_name("default_value"):
        draft.flags |= Flag.ABSTRACT
    if draft.name == (draft.owner.rpartition(".")[2] or (parent.name if parent and in_type else "")):
        draft.flags |= Flag.CONSTRUCTOR
    elif draft.name.isupper() and draft.node.child_by_field_name("type") is None:
        return has_body and _name_after_argument(draft, layers)
    return True


def _name_after_argument(draft: Draft, layers: list[Node]) -> bool:
    """`TEST(Suite, Name) {...}` defines `Suite.Name`."""
    parameters = layers[-2].child_by_field_name("parameters") if len(layers) > 1 else None
    arguments = parameters.named_children[:2] if parameters else []
    names = [text_of(argument) for argument in arguments]
    if not names or not all(name.isidentifier() for name in names):
        return False
    draft.name_node, draft.name, draft.owner = arguments[-1], names[-1], ".".join(names[:-1])
    draft.flags |= Flag.PRIVATE | MACRO_MADE
    return True


_HOOKS = _Cpp()


def _read_hidden(builder: FactsBuilder, bare: bytes, hidden: list[tuple[int, int]]) -> None:
    """The names in directives, macro bodies and blanked macros are uses all the same."""
    names = NameReader(builder)
    offset, line = 0, 1
    for start, end in sorted(hidden):
        line += bare.count(b"\n", offset, start)
        offset = start
        text = bare[start:end].decode(errors="replace")
        head = _DEFINE(text)
        parameters = re.findall(r"\w+", head[1] or "") if head else []
        names.read(
            text[head.start(1) if head[1] else head.end() :] if head else text,
            line,
            in_body=True,
            parameters=parameters,
        )


def extract(source: bytes, language: Language) -> Facts:
    builder = FactsBuilder()
    masked = mask(source)
    if masked.code.count(b"{") > masked.code.count(b"}") and b"#el" not in source:  # branches may each open a brace
        source = close_brackets(source, _DECLARATION)
        masked = mask(source)
    root, hidden = parse_whole(masked)
    add_by_query(builder, source, root, _HOOKS)
    _read_hidden(builder, masked.bare, hidden)
    return builder.finish()
