"""What the tags of doc comments say of functions, properties, classes and variables."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Applied, Builtin, Either, Instance, Literal, Member, Name, Special, TypeVariable
from cidx.facts.model import Link
from cidx.languages.php.doctypes import DECLARED, leading_type, lower_type
from cidx.languages.php.vocabulary import MAGIC_METHOD, MAGIC_PROPERTY, MIXIN, VAGUE
from cidx.lower.flow import Variable
from cidx.lower.patterns import assign_name
from cidx.lower.walk import Value, Walk

_DECORATION = re.compile(r"\*/\s*\Z|\n[ \t]*(?:\*(?!/))?")
_TAG = re.compile(r"(?:^|(?<=[\s*]))@(psalm-|phpstan-)?([a-z][a-z-]*)\s+")
_NAMING_TAG = re.compile(rb"(@(?!return|var|throws|param)[a-zA-Z]+)[ \t]+(\w+)(?:\(\))?[ \t]*(?=\n|\*/)")
_VARIABLE = re.compile(r"&?(?:\.\.\.)?\$(\w+)")
_TEMPLATE = re.compile(r"(\w+)(?:\s+(?:of|as)\s+(.*))?")
_ALIAS = re.compile(r"(\w+)\s*(?:=\s*|from\s+\S+\s+as\s+(\w+))?(.*)")
_METHOD = re.compile(r"(\w+)\(")
_BASE_TAGS = frozenset(prefix + tag for prefix in ("", "template-") for tag in ("extends", "implements"))


class State(Struct):
    namespaces: list[str] = []
    types: dict[
        str, str
    ] = {}  # in the comment of the function whose signature is being lowered, by `$name` or `return`
    announced: dict[str, tuple[Value, int]] = {}  # by `@var`, for a variable that is assigned before an offset


def _tags(comment: bytes) -> list[tuple[str, str]]:
    """Each tag's name and text. Those meant for an analyser are the more exact, and so come last."""
    if b"@" not in comment:
        return []
    _, *parts = _TAG.split(_DECORATION.sub(" ", comment.decode(errors="replace")))
    found = sorted(zip(parts[::3], parts[1::3], parts[2::3], strict=True), key=lambda each: bool(each[0]))
    return [(tag, text.strip()) for _, tag, text in found]


def _tags_above(walk: Walk, node: Node) -> list[tuple[str, str]]:
    return _tags(walk.preambles.above(node.start_byte)[2])


def refined(walk: Walk, declared: Value, written: str | None) -> Value:
    """A comment may be stale, so it takes the place of a declared class only to say what PHP's own types cannot."""
    documented = lower_type(walk, written) if written else None
    if documented is None or declared is None or declared in VAGUE:
        return documented or declared
    options = documented.options if isinstance(documented, Either) else (documented,)
    return (
        declared if all(each is None or isinstance(each, Name | Member | Builtin) for each in options) else documented
    )


def _declare_types(walk: Walk, tags: list[tuple[str, str]]) -> tuple[TypeVariable, ...]:
    """Brings templates and aliases into scope, and returns the templates."""
    templates: dict[str, TypeVariable] = {}
    for tag, text in tags:
        if tag.startswith("template") and tag not in _BASE_TAGS and (found := _TEMPLATE.match(text)):
            templates[found[1]] = TypeVariable(found[1], lower_type(walk, leading_type(found[2] or "")[0]))
            walk.introduce(DECLARED + found[1], Variable(templates[found[1]]))
        elif tag in ("type", "import-type") and (found := _ALIAS.match(text)):
            aliased = lower_type(walk, leading_type(found[3])[0]) if tag == "type" else None
            walk.introduce(DECLARED + (found[2] or found[1]), Variable(aliased))
    return tuple(templates.values())


# Functions and properties


def enter_function(walk: Walk, node: Node) -> Sequence[Node]:
    tags, types = _tags_above(walk, node), dict[str, str]()
    _declare_types(walk, tags)
    for tag, text in tags:
        if tag in ("param", "return"):
            written, rest = leading_type(text)
            if tag == "return":
                types[tag] = written
            elif parameter := _VARIABLE.match(rest):
                types[f"${parameter[1]}"] = written
    walk.state.types = types
    return ()


def document_result(walk: Walk, node: Node) -> None:
    own = walk.frame.function
    own.returns = refined(walk, own.returns, walk.state.types.get("return"))


def property_type(walk: Walk, element: Node, declared: Value) -> Value:
    text = dict(_tags_above(walk, element.parent or element)).get("var", "")
    return refined(walk, declared, leading_type(text)[0])


# Classes


def enter_class(walk: Walk, node: Node) -> Sequence[Node]:
    tags, index = _tags_above(walk, node), walk.frame.holder
    templates, shape = _declare_types(walk, tags), walk.facts.shapes[index]
    documented = (lower_type(walk, leading_type(text)[0]) for tag, text in tags if tag in _BASE_TAGS)
    applied: dict[Value, Value] = {each.generic: each for each in documented if isinstance(each, Applied)}
    walk.facts.shapes[index] = replace(
        shape,
        bases=tuple(applied.get(base, base) for base in shape.bases),
        type_variables=templates,
        decorators=(*shape.decorators, *_magic(walk, tags)),
    )
    return ()


def _magic(walk: Walk, tags: list[tuple[str, str]]) -> Iterator[Special]:
    for tag, text in tags:
        written, rest = leading_type(text)
        if tag == "method" and written == "static" and not _METHOD.match(rest):
            written, rest = leading_type(rest)
        if tag == "mixin":
            yield Special(MIXIN, (lower_type(walk, written),))
        elif tag == "method" and (name := _METHOD.match(rest)):
            yield Special(MAGIC_METHOD, (Literal(name[1]), lower_type(walk, written)))
        elif tag in ("property", "property-read") and (name := _VARIABLE.match(rest)):
            yield Special(MAGIC_PROPERTY, (Literal(name[1]), lower_type(walk, written)))


# Variables


def comment(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """Among statements, `@var` gives a variable its type from here on, and in the statement that follows.

    Among members, a tag that holds one word may name another member.
    """
    walk.preambles.note_comment(node)
    for naming in _NAMING_TAG.finditer(walk.source, node.start_byte, node.end_byte) if walk.frame.in_type else ():
        line = node.start_point[0] + 1 + walk.source.count(b"\n", node.start_byte, naming.start())
        walk.facts.links.append(Link(line, naming[2].decode(), None, naming[1].decode()))
    if walk.frame.in_type or walk.source.find(b"var", node.start_byte, node.end_byte) < 0:
        return
    for tag, text in _tags(walk.source[node.start_byte : node.end_byte]):
        if tag != "var":
            continue
        written, rest = leading_type(text)
        if written.startswith("$"):
            written, rest = leading_type(rest)[0], written
        if (documented := lower_type(walk, written)) is None:
            continue
        name = found[1] if (found := _VARIABLE.match(rest)) else ""
        value, following = Instance(walk.short(documented)), node.next_named_sibling
        walk.state.announced[name] = value, following.end_byte if following else 0
        if name:
            unset = Variable(None, walk.flow.region, walk.frame.function)
            walk.flow.assign(walk.frame.names.get(name) or walk.introduce(name, unset, lasting=True), value)


def assign(walk: Walk, node: Node, value: Value) -> None:
    """The leaf of an assignment."""
    if announced := walk.state.announced:
        documented, end = announced.pop(walk.name_of(node), None) or announced.pop("", (None, 0))
        value = documented if node.start_byte < end else value
    assign_name(walk, node, value)
