"""Assignments, among them those that declare something: CommonJS exports, prototypes and JavaScript fields."""

from __future__ import annotations

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Defined, Instance, Member, Name, Special, This
from cidx.facts.model import WRITE, Flag
from cidx.languages.typescript import declarations, exports, objects
from cidx.languages.typescript.state import detach, line_of, move_into
from cidx.languages.typescript.vocabulary import UNBOUND, WHOLE_EXPORT, Form
from cidx.lower.definitions import header_of
from cidx.lower.patterns import assign_name
from cidx.lower.values import note_store
from cidx.lower.variables import add_value
from cidx.lower.walk import Value, Walk

_EXPORTS = ("exports", "module.exports")
_GLOBAL_OBJECTS = ("window", "globalThis")
_LONGEST_OWNER = 80
_MOST_USES_BACK = 8  # of its own name, in the value that is assigned to a member


def assign(walk: Walk, node: Node, value: Value) -> None:
    """The leaf of an assignment."""
    assign_name(walk, node, value)
    if (name := walk.text_of(node)) not in walk.frame.names:
        _note_value(walk, Name(name, walk.frame.scope), value)


def _note_value(walk: Walk, target: Value, value: Value) -> None:
    """One more value that an untyped field or top-level variable may hold."""
    index = -1
    if type(target) is Member and type(target.of) is This:
        index = walk.state.fields.get((target.of.owner, target.name), -1)
    elif type(target) is Name:
        index = walk.top.members.get(target.name, -1)
        if narrowed := walk.narrowed.get(target):
            walk.flow.set(narrowed, target)
    if (shape := walk.facts.shapes.get(index)) and shape.type is None:
        add_value(walk, index, value)


def assignment(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    if left is None or right is None:
        return walk.lower(left or right)
    operator = node.child_by_field_name("operator")
    if operator is None and left.type == "member_expression" and (declared := _declare(walk, node, left, right)):
        return declared
    is_pattern = left.type in ("object_pattern", "array_pattern")
    variable = walk.frame.names.get(walk.text_of(left)) if left.type == "identifier" else None
    target = None if is_pattern else variable.declared if variable else walk.lower(left, None, WRITE)
    outer = move_into(walk, walk.frame.parent)
    value = walk.operand(right, None if walk.state.untyped and right.type == "object" else target)
    walk.frame = outer
    if operator is not None and operator.type not in ("||=", "??="):
        return walk.lower(left, None, WRITE) if variable else target
    if walk.state.untyped and not variable:
        _note_write(walk, left, target, value)
    if is_pattern or variable:
        walk.bind(left, walk.flow.either((variable.value, value)) if variable and operator else value, assign)
    else:
        _note_value(walk, Name(walk.text_of(left), outer.scope) if left.type == "identifier" else target, value)
    return target or value if operator else value


def _note_write(walk: Walk, left: Node, target: Value, value: Value) -> None:
    """What is put into a member or a container, which declares no type to say so."""
    note_store(walk, left, target, value)
    if type(target) is Member and value is not None and (uses := walk.mentions[target.name].others):
        recent = range(len(uses) - 1, max(len(uses) - _MOST_USES_BACK, 0) - 1, -1)
        if (index := next((each for each in recent if uses[each].target is target), None)) is not None:
            uses[index] = replace(uses[index], value=value)


def _declare(walk: Walk, node: Node, left: Node, right: Node) -> Value:
    """Handles an assignment to a member if it is a declaration, and then gives what it declares."""
    holder, name_node = left.child_by_field_name("object"), left.child_by_field_name("property")
    if holder is None or name_node is None or holder.end_byte - holder.start_byte > _LONGEST_OWNER:
        return None
    written, name = walk.text_of(holder), walk.text_of(name_node)
    if written == "this":
        return _declare_field(walk, node, name_node, right) if walk.state.untyped else None
    if (written, name) == ("module", "exports"):
        return exports.export_value(walk, WHOLE_EXPORT, name_node, right, node) or Special(Form.OBJECT)
    if written in _EXPORTS:
        return exports.export_member(walk, node, name_node, right)
    if name == "prototype" and right.type == "object":
        return objects.lower(walk, right, None, UNBOUND, True, Instance(walk.operand(holder)), written)
    owner = written.removesuffix(".prototype")
    is_prototype = owner != written
    if not all(part.replace("$", "_").isidentifier() for part in owner.split(".")):
        return None
    if not is_prototype and not _extends_an_object(walk, owner, right):
        return None
    receiver = walk.operand(holder.child_by_field_name("object") if is_prototype else holder)
    header = header_of(walk, node, name_node)
    header.flags = UNBOUND | (0 if is_prototype else Flag.STATIC)
    draft = declarations.draft_for(walk, header, name_node, "field", right)
    draft.owner = owner
    this = Instance(receiver) if is_prototype else receiver
    return Defined(declarations.define_value(walk, draft, header, right, this=this, binds=False))


def _extends_an_object(walk: Walk, owner: str, value: Node) -> bool:
    """Whether `owner.name = value` adds a member, rather than filling in one that a type declares."""
    untyped: bool = walk.state.untyped
    is_global = untyped and owner in _GLOBAL_OBJECTS
    if walk.frame.placement & Flag.LOCAL:
        return is_global and value.type == "identifier"
    if is_global or (untyped and value.type != "call_expression" and declarations.is_definition(walk, value)):
        return True
    shape = walk.facts.shapes.get(walk.top.members.get(owner, -1))
    return shape is not None and shape.type is None and (shape.function is not None or untyped)


def _declare_field(walk: Walk, node: Node, name_node: Node, value: Node) -> Value:
    """The first `this.name = value` of a class, or of a function used as one, that does not declare the name."""
    this, name, fields = walk.frame.this, walk.text_of(name_node), walk.state.fields
    if type(this) is not This or (this.owner, name) in fields:
        return None
    fields[this.owner, name] = -1
    outer = detach(walk, this.owner, walk.facts.definitions[this.owner].flags & Flag.LOCAL)
    walk.frame.in_type = value.type != "object"
    header = header_of(walk, node, name_node)
    header.flags = Flag.ASSIGNED | (Flag.STATIC if this.static else 0)
    draft = declarations.draft_for(walk, header, name_node, "field", value)
    walk.frame.placement = Flag.LOCAL  # of what its value defines
    index = fields[this.owner, name] = declarations.define_value(walk, draft, header, value, this=this)
    walk.frame = outer
    walk.use(name, line_of(name_node), WRITE, Member(this, name))  # it may set a field of a base class
    return Defined(index)
