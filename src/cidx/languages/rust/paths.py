"""Rust's names, paths and `use` declarations."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import Instance, Name, Space, This, TypeVariable
from cidx.facts.model import IMPORT, KIND_MASK, READ, TYPE, Import, ImportFlag
from cidx.languages.rust.vocabulary import SCOPE_UNIT
from cidx.lower.names import add_import
from cidx.lower.parts import children_of, kinds, one
from cidx.lower.walk import TYPE_USES, Construct, Value, Walk

SOMETHING = Instance(None)  # an unknown receiver, of which a member keeps its `Space`

_MODULE_WORDS = kinds("self", "super", "crate")
_NAMES = kinds("identifier", "type_identifier")
_PATHS = kinds("scoped_identifier", "scoped_type_identifier")
_path, _name, _alias, _list, _argument = one("path"), one("name"), one("alias"), one("list"), one("argument")
_first, visibility = one("#0"), one(":visibility_modifier")


def name(space: int) -> Construct:
    usual = TYPE if space == Space.TYPE else READ
    return lambda walk, node, context, kind: use_name(walk, node, kind & KIND_MASK or usual, context, space)


def path(space: int) -> Construct:
    usual = TYPE if space == Space.TYPE else READ
    return lambda walk, node, context, kind: use_path(walk, node, kind & KIND_MASK or usual, context, space)


def use_name(walk: Walk, node: Node, kind: int, context: Value, space: int) -> Value:
    text, frame = walk.name_of(node), walk.frame
    if text == "Self":
        return This(frame.this.owner, True) if type(frame.this) is This else frame.own_type
    if text in ("", "_"):
        return None
    if not space and (generic := walk.variable(text, Space.TYPE)) and type(generic.value) is TypeVariable:
        space = Space.TYPE  # a const parameter
    return walk.use_name(text, node.start_point[0] + 1, kind, context, space)


def use_path(walk: Walk, node: Node, kind: int, context: Value, space: int) -> Value:
    """All but the last part of a path are types or modules, which no variable hides."""
    form = node.type
    if form in _NAMES:
        return use_name(walk, node, kind, context, space)
    if form in _MODULE_WORDS or (form == "metavariable" and walk.text_of(node) == "$crate"):
        return Name(walk.text_of(node).lstrip("$"), walk.frame.scope, Space.TYPE)
    if form not in _PATHS:
        return walk.lower(node, None, TYPE)
    head, last = _path(node), _name(node)
    if node.has_error:
        walk.rest(node, (head, last))
    if head is None or last is None:
        return last and use_path(walk, last, kind, context, space)
    holder = use_path(walk, head, TYPE if kind in TYPE_USES else kind if kind == IMPORT else READ, None, Space.TYPE)
    return walk.use_member(holder or SOMETHING, last, kind, context, Space.TYPE if kind in TYPE_USES else space)


def use(walk: Walk, node: Node, context: Value, kind: int) -> None:
    frame = walk.frame
    if frame.in_body:  # from here on, names are first looked up among the function's own imports
        frame.scope = frame.parent
    flags = (frame.scope + 1) * SCOPE_UNIT | (ImportFlag.EXPORTED if visibility(node) else 0)
    tree = _argument(node)
    _use_tree(walk, tree or node, [], None, flags)
    if tree is not None:
        walk.rest(node, (tree,))


def _use_tree(walk: Walk, node: Node, prefix: list[str], holder: Value, flags: int) -> None:
    """Each leaf is an import, with the whole path that leads to it."""
    form, line = node.type, node.start_point[0] + 1
    if form == "use_list":
        for child in children_of(node):
            _use_tree(walk, child, prefix, holder, flags)
        return
    is_open = form in ("scoped_use_list", "use_wildcard")
    written = _name(node) if form == "extern_crate_declaration" else _first(node) if is_open else node
    parts = _segments(_path(node) if form in ("scoped_use_list", "use_as_clause") else written)
    whole = prefix + [walk.name_of(part) for part in parts]
    for part in parts if is_open else parts[:-1]:
        holder = (
            walk.use_member(holder, part, IMPORT, None, Space.TYPE)
            if holder
            else use_path(walk, part, IMPORT, None, Space.TYPE)
        )
    if inner := _list(node):
        _use_tree(walk, inner, whole, holder, flags)
    elif is_open:
        walk.facts.add_import(Import("::".join(whole), "*", "", line, flags))
    elif parts:
        alias = _alias(node)
        whole = whole[:-1] if whole[1:] and whole[-1] == "self" else whole
        entry = Import("::".join(whole[:-1]), whole[-1], walk.name_of(alias) if alias else whole[-1], line, flags)
        add_import(walk, entry, parts[-1], alias)


def _segments(node: Node | None) -> list[Node]:
    if node is None:
        return []
    return [part for child in children_of(node) for part in _segments(child)] or [node]
