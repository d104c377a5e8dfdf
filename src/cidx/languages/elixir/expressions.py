"""What the table cannot say of Elixir's expressions: dotted aliases, directives, structs and guards."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import Imported, Member, Name
from cidx.facts.model import CALL, IMPORT, KIND_MASK, READ, TYPE, Import
from cidx.lower import patterns
from cidx.lower.parts import children_of, every, kinds, one
from cidx.lower.walk import Leaf, Value, Walk, search

_NAMES = kinds("identifier", "alias")
_MODULES = kinds("identifier", "alias", "dot")
target_of, left_of, right_of, operator_of = one("target"), one("left"), one("right"), one("operator")
arguments_of, options_of = every(":arguments/*"), every(":arguments/:keywords/:pair")
key_of, value_of, operand_of = one("key"), one("value"), one("operand")
_struct, _pairs, _listed = one(":struct/#0"), every(":map_content/:keywords/:pair"), every("value/:keywords/:pair/key")


def called_word(walk: Walk, node: Node) -> str:
    target = target_of(node) if node.type == "call" else None
    return walk.text_of(target) if target and target.type == "identifier" else ""


def operator(node: Node) -> str:
    sign = operator_of(node)
    return sign.type if sign else ""


def use_function(walk: Walk, node: Node, kind: int = CALL) -> None:
    """No variable hides a function."""
    name = walk.name_of(node)
    walk.use(name, node.start_point[0] + 1, kind, Name(name, walk.frame.scope))


def alias(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`Shop.Cart` is one name, filed under its last part."""
    name = Name(walk.text_of(node), walk.frame.scope)
    walk.use(name.name.rpartition(".")[2], node.start_point[0] + 1, kind & KIND_MASK, name)
    return name


def dot(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    left, right = left_of(node), right_of(node)
    holder = walk.lower(left, None, TYPE if kind == TYPE else READ)
    if right is None or right.type not in _NAMES:
        return walk.lower(right)
    member = Member(walk.short(holder), walk.text_of(right))
    walk.use(member.name.rpartition(".")[2], right.start_point[0] + 1, kind & KIND_MASK, member)
    return member


def call(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`value.name` with no arguments reads a field. In a typespec, every call names a type."""
    target, inner = target_of(node), TYPE if kind == TYPE else READ
    value = None
    if target is not None and target.type == "identifier":
        use_function(walk, target, inner or CALL)
    elif target is not None:
        is_field = node.named_child_count == 1 and (left := left_of(target)) is not None and left.type != "alias"
        value = walk.lower(target, None, inner or (READ if is_field else CALL))
    walk.rest(node, (target,), inner)
    return value if node.named_child_count == 1 else None


def pipe(walk: Walk, node: Node, context: Value, kind: int) -> None:
    right = right_of(node)
    if right is None or right.type != "identifier":
        search(walk, node)
    else:
        walk.lower(left_of(node))
        use_function(walk, right)


def capture(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`&total/1`."""
    inner = operand_of(node)
    name = left_of(inner) if inner and operator(inner) == "/" else None
    if name is not None and name.type == "identifier":
        use_function(walk, name, READ)
    else:
        search(walk, node)


def _struct_fields(walk: Walk, node: Node) -> Node | None:
    """Records the keys of `%Cart{owner: ...}` as fields, and returns the node of the struct's name."""
    written = _struct(node)
    if written is not None:
        struct = walk.lower(written, None, TYPE)
        for key in filter(None, map(key_of, _pairs(node))):
            walk.use_member(struct, key)
    return written


def map_value(walk: Walk, node: Node, context: Value, kind: int) -> None:
    walk.rest(node, (_struct_fields(walk, node),), TYPE if kind == TYPE else READ)


def map_pattern(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    written = _struct(node)
    if written is not None and written.type == "identifier":
        walk.bind(written, None, leaf)
    _struct_fields(walk, node)
    for child in children_of(node):
        if child.type != "struct":
            walk.bind(child, None, leaf)
    return value


def operator_pattern(walk: Walk, node: Node, value: Value, leaf: Leaf) -> Value:
    """A guard, a default and a segment's type are expressions."""
    walk.bind(left_of(node), None, leaf)
    if operator(node) in ("when", "\\\\", "::"):
        walk.lower(right_of(node))
    else:
        walk.bind(right_of(node), None, leaf)
    return value


def clause(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`patterns -> body`. In `cond` the left side is an expression, whose calls the patterns pass on."""
    left = left_of(node)
    if kind == TYPE:
        search(walk, node, None, TYPE)
    else:
        walk.bind(left, None, patterns.declare_local)
        walk.rest(node, (left,))


def directive(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """A module's dotted name is kept whole in `module`. `use` may import, so it counts as `import`."""
    how, written = called_word(walk, node), arguments_of(node)
    if not written or written[0].type not in _MODULES:
        call(walk, node, context, kind)
        return
    options = {walk.name_of(key): pair for pair in options_of(node) if (key := key_of(pair))}
    group = right_of(written[0]) if written[0].type == "dot" else None
    prefix = walk.text_of(written[0]).partition("{")[0] if group and group.type == "tuple" else ""
    renamed = value_of(options["as"]) if "as" in options else None
    if prefix:
        walk.lower(left_of(written[0]), None, IMPORT)
    for name in children_of(group) if prefix else written[:1]:
        module, line = prefix + walk.text_of(name), name.start_point[0] + 1
        bound = walk.text_of(renamed) if renamed else module.rpartition(".")[2] if how == "alias" else ""
        entry = Import(module, "*", "", line) if how in ("import", "use") else Import(module, "", bound, line)
        imported = Imported(walk.facts.add_import(entry))
        for word in {module.rpartition(".")[2], bound} - {""}:
            walk.use(word, line, IMPORT, imported)
    for key in (key for option in ("only", "except") if option in options for key in _listed(options[option])):
        walk.use_member(None, key, IMPORT)
    walk.rest(node, (target_of(node), written[0], renamed))
