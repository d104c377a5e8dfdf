"""PHP's declarations: namespaces and `use`, parameters that are also properties, and `define`."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Collection, Literal, Member, Name, ParameterOf, Space, Special
from cidx.facts.model import READ, TYPE, Flag, Import, Shape
from cidx.languages.php import docblocks
from cidx.languages.php.names import NAMES, class_named
from cidx.languages.php.vocabulary import (
    ADAPTED,
    ARRAY,
    GLOBAL,
    IMPORTS_CONSTANT,
    IMPORTS_FUNCTION,
    NAMESPACES_APART,
    TRAITS,
    VAGUE,
)
from cidx.lower.definitions import define, draft_of, header_of
from cidx.lower.frames import Draft
from cidx.lower.functions import add_parameter
from cidx.lower.names import add_import
from cidx.lower.parts import children_of, every, kinds, one
from cidx.lower.walk import Construct, Value, Walk, search

_NAME, _TYPE, _BODY, _ALIAS = one("name"), one("type"), one("body"), one("alias")
_VARIABLE, _DEFAULT = one("name/:variable_name|name"), one("default_value")
_CLAUSES, _PREFIX = every("body/:namespace_use_clause|:namespace_use_clause"), one(":namespace_name")
_CONTENT = every(":string,encapsed_string/*")
_PROMOTED, _VARIADIC = kinds("property_promotion_parameter"), kinds("variadic_parameter")
_TEXT, _PREFERENCE = kinds("string_content"), kinds("use_instead_of_clause")
_IMPORT_FLAGS = {"function": IMPORTS_FUNCTION, "const": IMPORTS_CONSTANT}


def namespace(walk: Walk, node: Node, context: Value, kind: int) -> None:
    name = _NAME(node)
    walk.state.namespaces.append(walk.text_of(name) if name else "")
    walk.facts.package = NAMESPACES_APART.join(dict.fromkeys(walk.state.namespaces))
    walk.lower(_BODY(node))


def imports(walk: Walk, node: Node, context: Value, kind: int) -> None:
    group = _PREFIX(node)
    prefix = f"{walk.text_of(group)}\\" if group else ""
    for clause in _CLAUSES(node):
        if (path := clause.named_child(0)) is None:
            continue
        module, _, name = (prefix + walk.text_of(path)).lstrip("\\").rpartition("\\")
        alias, sort = _ALIAS(clause), _TYPE(clause) or _TYPE(node)
        flags = _IMPORT_FLAGS.get(sort.type, 0) if sort else 0
        entry = Import(module, name, walk.text_of(alias) if alias else name, clause.start_point[0] + 1, flags)
        add_import(walk, entry, (path.named_children or [path])[-1], alias)


def in_namespace(inner: Construct) -> Construct:
    """A function or a class belongs to the namespace, wherever it is declared."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        outer = walk.frame
        walk.frame = replace(outer, in_body=False, in_type=False, placement=0)
        value = inner(walk, node, context, kind)
        walk.frame = outer
        return value

    return lower


def mark_constructor(walk: Walk, draft: Draft) -> None:
    if draft.name == "__construct":
        draft.flags |= Flag.CONSTRUCTOR


def parameter(walk: Walk, node: Node) -> None:
    """Its type holds only on entry: the body may assign anything to it."""
    name, written, default = _VARIABLE(node), _TYPE(node), _DEFAULT(node)
    if name is None:
        search(walk, node)
        return
    declared = docblocks.refined(walk, walk.lower(written, None, TYPE), walk.state.types.get(walk.text_of(name)))
    seen = [name, written]
    if node.type in _PROMOTED and walk.frame.holder >= 0:
        seen += _promote(walk, node, name, declared)
    if node.named_child_count > 1 + (written is not None):
        walk.rest(node, seen)
    add_parameter(walk, name, declared, default is not None, _array_of if node.type in _VARIADIC else None)
    if variable := walk.frame.names.get(walk.name_of(name)):
        variable.region, variable.declared = walk.flow.region, None
        own = walk.frame.function
        if declared in VAGUE and own.itself and node.type not in _VARIADIC:  # what it overrides may say more
            variable.value = walk.short(ParameterOf(own.itself, len(own.parameters) - 1))


def _array_of(element: Value) -> Value:
    return Collection(ARRAY, (None, element))


def _promote(walk: Walk, node: Node, name: Node, declared: Value) -> list[Node]:
    inner = walk.frame
    placement = walk.facts.definitions[inner.holder].flags & Flag.LOCAL
    walk.frame = replace(inner, parent=inner.holder, in_body=False, in_type=True, placement=placement)
    header = header_of(walk, node, name)
    draft = draft_of(walk, header, name, "field")
    walk.facts.shapes[define(walk, draft)] = Shape(declared, decorators=draft.decorators)
    walk.frame = inner
    return header.seen


def adaptation(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`Trait::method as alias`, or `Trait::method insteadof Other`."""
    method, *others = children_of(node) or [node]
    *trait, name = children_of(method) or [method]
    holder, is_preferred = walk.frame.holder, node.type in _PREFERENCE
    source = class_named(walk, trait[0]) if trait else Special(TRAITS, (walk.frame.this,))
    target = walk.use_member(source, name, READ, None, Space.FUNCTION)
    for other in others if is_preferred else ():
        class_named(walk, other)
    alias = name if is_preferred else next((each for each in others if each.type in NAMES), None)
    if alias is not None and holder >= 0:
        if not is_preferred:
            walk.use(walk.name_of(alias), alias.start_point[0] + 1, READ, target)
        shape, note = walk.facts.shapes[holder], Special(ADAPTED, (Literal(walk.name_of(alias)), target))
        walk.facts.shapes[holder] = replace(shape, decorators=(*shape.decorators, note))


def define_constant(walk: Walk, node: Node, callee: Name | Member, arguments: Sequence[Node]) -> None:
    """`define('NAME', value)`."""
    content = _CONTENT(arguments[0]) if arguments else ()
    if len(content) == 1 and content[0].type in _TEXT:
        outer = walk.frame
        walk.frame = replace(outer, in_body=False, in_type=False, placement=GLOBAL)
        define(walk, draft_of(walk, header_of(walk, node, content[0]), content[0], "constant"))
        walk.frame = outer
