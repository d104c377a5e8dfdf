"""What the table cannot say of Java's declarations: imports, components, enum constants and anonymous classes."""

from __future__ import annotations

import re

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Applied, Instance, Literal, Member, Space, Special
from cidx.facts.model import CALL, IMPORT, INHERIT, READ, TYPE, WRITE, Flag, Import, Shape
from cidx.languages.java.expressions import with_dimensions
from cidx.languages.java.vocabulary import ARRAY, COMPONENT, QUALIFIED, STATIC_IMPORT
from cidx.lower import holders, names
from cidx.lower.builder import LONGEST_DOC, one_line
from cidx.lower.calls import fill_call
from cidx.lower.definitions import body_frame, define, draft_of, header_of
from cidx.lower.frames import Draft
from cidx.lower.functions import add_parameter
from cidx.lower.parts import children_of, every, has_token, one
from cidx.lower.walk import Value, Walk, search

_MARKUP = re.compile(rb"\{@(?:code|link|linkplain|literal|value)\s+#?([^{}]*)\}|</?[a-z]+(?: [^<>]*)?>")
_CONSTANT = Flag.STATIC | Flag.FINAL
_name, _type, _key, _value, _body = one("name"), one("type"), one("key"), one("value"), one(":class_body")
_path = one(":identifier,scoped_identifier")
_directives = every("body/:uses_module_directive,provides_module_directive")
_arguments, _components = every("arguments/*"), every("parameters/:formal_parameter,spread_parameter")
_parameter_name, _modifiers = one("name|:variable_declarator/name"), one(":modifiers")


def javadoc(comments: bytes) -> str:
    """The description in the last comment, if that is a `/** */` one, without block tags or markup."""
    start = comments.rfind(b"/**", comments.rfind(b"*/", 0, -2) + 1)
    if start < 0 or not comments.endswith(b"*/"):
        return ""
    lines: list[bytes] = []
    for line in comments[start + 3 : -2][: 4 * LONGEST_DOC].split(b"\n"):
        text = line.lstrip(b" \t*")
        if text.startswith(b"@") and any(lines):
            break
        lines.append(text)
    return one_line(_MARKUP.sub(lambda found: found[1] or b"", b" ".join(lines)), LONGEST_DOC)


def tell_constants(walk: Walk, draft: Draft) -> None:
    if draft.flags & _CONSTANT == _CONSTANT:
        draft.kind = "constant"


# Packages


def _dotted(node: Node | None) -> list[Node]:
    if node is None or node.type != "scoped_identifier":
        return [node] if node else []
    return [part for child in children_of(node) for part in _dotted(child)]


def package(walk: Walk, node: Node, context: Value, kind: int) -> None:
    parts = _dotted(_path(node))
    walk.facts.package = ".".join(map(walk.text_of, parts))
    for part in parts:
        names.label(walk, part, None, READ)
    walk.rest(node, parts)


def import_declaration(walk: Walk, node: Node, context: Value, kind: int) -> None:
    parts = [part for child in children_of(node) for part in _dotted(child)]
    if len(parts) < 2:
        return
    *qualifiers, name = map(walk.text_of, parts)
    flags = STATIC_IMPORT if has_token(node, "static") else 0
    entry = Import(".".join(qualifiers), name, "" if name == "*" else name, parts[-1].start_point[0] + 1, flags)
    names.add_import(walk, entry, None if name == "*" else parts[-1])
    for position, (qualifier, part) in enumerate(zip(qualifiers, parts, strict=False), 1):
        if qualifier[:1].islower() and not (flags and position == len(qualifiers)):
            names.label(walk, part, None, READ)
        else:
            target = Special(QUALIFIED, (Literal(".".join(qualifiers[:position])),))
            walk.use(qualifier, part.start_point[0] + 1, IMPORT, target)


def module(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """Only the directives `uses` and `provides` name types."""
    for directive in _directives(node):
        search(walk, directive, None, TYPE)


# Types


def enter_type(walk: Walk, node: Node) -> list[Node]:
    """Defines a record's components. For a local class, notes which variables it may capture."""
    if walk.frame.placement & Flag.LOCAL:
        walk.state[walk.frame.holder] = len(walk.facts.bindings)
    components = list(_components(node))
    for component in components:
        name = _parameter_name(component)
        header = header_of(walk, component, name)
        header.flags = COMPONENT
        index = define(walk, draft_of(walk, header, name, "field"))
        declared, is_variadic = _parameter_type(walk, component, name, *header.seen)
        whole = Applied(ARRAY, (declared,)) if is_variadic else declared
        walk.facts.shapes[index] = Shape(whole, decorators=tuple(header.decorators))
    return components


_class_body = holders.type_definition("class", None, ".", enter=enter_type)


def _anonymous_class(walk: Walk, body: Node, base: Value) -> Value:
    index = len(walk.facts.definitions)
    made = _class_body(walk, body, None, READ)
    walk.facts.shapes[index] = Shape(bases=(base,))
    return made


def enum_constant(walk: Walk, node: Node, context: Value, kind: int) -> None:
    name, body, outer = _name(node), _body(node), walk.frame
    header = header_of(walk, node, name)
    header.flags |= Flag.STATIC
    index = define(walk, draft_of(walk, header, name, "constant", body))
    walk.facts.shapes[index] = Shape(outer.own_type, decorators=tuple(header.decorators))
    walk.frame = body_frame(walk, index)
    fill_call(walk, walk.facts.bind(), outer.own_type, _arguments(node))
    if body is not None:
        walk.frame = replace(outer, parent=index)
        _anonymous_class(walk, body, outer.own_type)
    walk.frame = outer


def creation(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """Only `new A<>(x)` needs its arguments to tell its type. In `a.new B()`, the class is a member of `a`."""
    written, body, arguments, slot = _type(node), _body(node), _arguments(node), walk.facts.bind()
    if written is None:
        search(walk, node)
        return None
    outer: Node | None = node.child(0)
    if outer is not None and outer.is_named and written.type == "type_identifier":
        created = walk.use_member(walk.lower(outer), written, CALL, slot, Space.TYPE)
    else:
        created, outer = walk.lower(written, slot, INHERIT if body else CALL), None
    if node.named_child_count > 2 or node.has_error:
        walk.rest(node, (outer, written, body, *arguments))
    fill_call(walk, slot, created, arguments, (), context)
    if body is not None:
        return Instance(_anonymous_class(walk, body, created))
    return slot if walk.source.endswith(b"<>", 0, written.end_byte) else Instance(walk.short(created))


# Methods


def _parameter_type(walk: Walk, node: Node, *seen: Node | None) -> tuple[Value, bool]:
    """That of one argument, and whether there may be any number."""
    is_variadic = node.type == "spread_parameter"
    written = children_of(node)[_modifiers(node) is not None] if is_variadic else _type(node)
    if node.named_child_count > 2:
        walk.rest(node, (written, *seen))
    return with_dimensions(walk, node, walk.lower(written, None, TYPE)), is_variadic


def parameter(walk: Walk, node: Node) -> None:
    name = _parameter_name(node)
    declared, is_variadic = _parameter_type(walk, node, name)
    add_parameter(walk, name, declared, rest=(lambda _: Instance(Applied(ARRAY, (declared,)))) if is_variadic else None)


def add_result_dimensions(walk: Walk, node: Node) -> None:
    """`int sizes()[]`."""
    function = walk.frame.function
    function.returns = with_dimensions(walk, node, function.returns)


def annotation(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """Each value is for an element, which is `value` unless it is named."""
    named = walk.operand(_name(node), None, TYPE)
    for entry in _arguments(node):
        if key := _key(entry):
            walk.lower(_value(entry), walk.use_member(Instance(named), key, WRITE, None, Space.FUNCTION))
        else:
            walk.lower(entry, Member(Instance(named), "value", Space.FUNCTION))
    return named
