"""Variables, interfaces, type aliases and enums."""

from __future__ import annotations

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Defined, Expr, Instance, Local, Member
from cidx.facts.model import Binding, Flag, Shape
from cidx.languages.typescript.vocabulary import UNBOUND
from cidx.languages.typescript.walk import classes, functions, imports, objects, patterns, types
from cidx.languages.typescript.walk.state import IN_A_BODY, Handler, Walk, last_named, operands

VARIABLES = frozenset({"lexical_declaration", "variable_declaration", "using_declaration"})
TYPES = {"interface_declaration": "interface", "type_alias_declaration": "type", "enum_declaration": "enum"}
_NAMED_BY_A_VARIABLE = functions.EXPRESSIONS | {"class"}


def is_definition(walk: Walk, value: Node | None) -> bool:
    """Whether a variable with this value is a definition even inside a block."""
    if value is None:
        return False
    return value.type in _NAMED_BY_A_VARIABLE or (value.type == "object" and not walk.placement & Flag.LOCAL)


def _variables(walk: Walk, node: Node, _: Expr | None) -> None:
    whole, flags = walk.declared(node)
    kind = "constant" if node.children[0].type == "const" else "variable"
    declarators = operands(node)
    for declarator in declarators:
        pattern = declarator.child_by_field_name("name")
        value = declarator.child_by_field_name("value")
        statement = whole if len(declarators) == 1 else declarator
        if pattern is None:
            walk.value(declarator)
        elif imports.bind_required(walk, pattern, value):
            continue
        elif pattern.type == "identifier" and (not walk.scoped or is_definition(walk, value)):
            index = define_value(walk, walk.text(pattern), pattern, statement, value, kind, flags)
            outer = walk.within(index, walk.member_placement)
            declared = classes.annotated_type(walk, declarator, statement)
            walk.within(*outer)
            lower_value(walk, index, value, declared)
        else:
            _destructure(walk, declarator, pattern, statement, kind, flags)


def _destructure(walk: Walk, declarator: Node, pattern: Node, statement: Node, kind: str, flags: int) -> None:
    declared = classes.annotated_type(walk, declarator, statement)
    node = declarator.child_by_field_name("value")
    initial = walk.value(node, declared and Instance(declared))
    for name_node, part in patterns.destructure(walk, pattern, Instance(declared) if declared else initial):
        name = walk.text(name_node)
        values = (part,) if declared or node else ()
        if not walk.scoped:
            walk.facts.shapes[walk.define(name, kind, name_node, statement, flags)] = Shape(values=values)
            continue
        walk.mention_local(name, name_node)
        line = name_node.start_point[0] + 1
        binding = Binding(declared, (), line) if declared and name_node == pattern else Binding(None, values, line)
        if type(local := walk.values.get(name)) is Local:
            if type(part) is Member and part.name == name:
                walk.carriers.add(local)
            earlier = walk.facts.bindings[local.index].values
            walk.facts.bindings[local.index] = replace(binding, values=earlier + binding.values) if earlier else binding
        else:
            walk.declare(name, binding)


def _unwrapped(value: Node | None) -> Node | None:
    """The literal within `(x)`, `x as const` or `x satisfies T`."""
    while value is not None and value.type in ("parenthesized_expression", "as_expression", "satisfies_expression"):
        value = value.named_children[0] if value.named_child_count else None
    return value


def _wrapped_function(value: Node | None) -> Node | None:
    """The function within `memo(forwardRef(() => ...))`."""
    while value is not None and value.type == "call_expression":
        arguments = value.child_by_field_name("arguments")
        value = next(iter(operands(arguments)), None) if arguments else None
    return value if value is not None and value.type in functions.EXPRESSIONS else None


def define_value(walk: Walk, name: str, name_node: Node, whole: Node, value: Node | None, kind: str, flags: int) -> int:
    """Defines a name that is given a value. A function or a class decides the kind, and ends the signature."""
    end = None
    inner = _unwrapped(value)
    if inner is not None and inner.type == "class":
        kind, end = "class", functions.signature_end(inner)
    elif function := _wrapped_function(inner):
        if function == inner or (name[:1].isupper() and not name.isupper()):
            kind = "method" if kind == "field" else "function"
        if function == inner or function.start_point[0] != function.end_point[0]:
            end = functions.signature_end(function)
    elif inner is not None and inner.type in ("object", "array") and inner.start_point[0] != inner.end_point[0]:
        end = inner.start_byte
    return walk.define(name, kind, name_node, whole, flags, end)


def lower_value(walk: Walk, index: int, value: Node | None, declared: Expr | None, this: Expr | None = None) -> None:
    """Walks the value of a definition, and gives the definition its shape."""
    expected = declared and Instance(declared)
    if value is not None and value.type == "class":
        classes.lower(walk, value, index)
    elif value is not None and value.type in functions.EXPRESSIONS:
        function = functions.lower_named(walk, value, index, expected, this or functions.own_instance(walk, index))
        walk.facts.shapes[index] = Shape(declared, function=function)
    else:
        outer = walk.within(index, walk.member_placement)
        lowered = _lower_data(walk, value, expected)
        walk.within(*outer)
        walk.facts.shapes[index] = Shape(declared, () if declared or value is None else (lowered,))


def _lower_data(walk: Walk, value: Node | None, expected: Expr | None) -> Expr | None:
    """The keys of an untyped literal are its holder's members, also through `as const` and `Object.freeze`."""
    literal = value
    if value is not None and value.type == "as_expression" and len(operands(value)) == 1:
        literal = last_named(value)
    elif value is not None and walk.source.startswith(b"Object.freeze({", value.start_byte):
        arguments = value.child_by_field_name("arguments")
        if arguments is not None and arguments.start_byte == value.start_byte + len("Object.freeze"):
            literal = last_named(arguments)
    if literal is not None and literal.type == "object":
        return objects.lower(walk, literal, expected, walk.placement, defines_data=expected is None)
    walk.placement |= UNBOUND
    return walk.value(value, expected)


def _open_type(walk: Walk, node: Node, signature_end: int | None) -> int | None:
    whole, flags = walk.declared(node)
    name_node = node.child_by_field_name("name")
    return name_node and walk.define(walk.text(name_node), TYPES[node.type], name_node, whole, flags, signature_end)


def _interface(walk: Walk, node: Node, _: Expr | None) -> None:
    if (index := _open_type(walk, node, functions.signature_end(node))) is None:
        return
    mark, outer = walk.mark(), walk.within(index, IN_A_BODY)
    variables = functions.type_variables(walk, node)
    clauses = (child for child in node.named_children if child.type == "extends_type_clause")
    bases = tuple(classes.base_type(walk, base) for clause in clauses for base in operands(clause))
    walk.facts.shapes[index] = Shape(bases=bases, type_variables=variables)
    classes.members(walk, node.child_by_field_name("body"), index)
    walk.within(*outer)
    walk.leave(mark)


def _alias(walk: Walk, node: Node, _: Expr | None) -> None:
    value = node.child_by_field_name("value")
    has_members = value is not None and value.type == "object_type" and not types.is_mapped(value)
    if (
        index := _open_type(walk, node, value.start_byte if value and has_members and value.named_child_count else None)
    ) is None:
        return
    placement = walk.member_placement
    mark, outer = walk.mark(), walk.within(index, IN_A_BODY)
    variables = functions.type_variables(walk, node)
    walk.placement = placement
    if has_members:
        classes.members(walk, value, index)
    walk.facts.shapes[index] = Shape(None if has_members else walk.type(value), type_variables=variables)
    walk.within(*outer)
    walk.leave(mark)


def _enum(walk: Walk, node: Node, _: Expr | None) -> None:
    body = node.child_by_field_name("body")
    if (index := _open_type(walk, node, functions.signature_end(node))) is None or body is None:
        return
    mark, outer = walk.mark(), walk.within(index, walk.member_placement)
    for member in operands(body):
        name_node = member.child_by_field_name("name") or member
        name = walk.key(name_node)
        walk.value(member.child_by_field_name("value"))
        constant = walk.define(name, "constant", name_node, member, walk.placement | Flag.STATIC)
        walk.facts.shapes[constant] = Shape(Defined(index))
        walk.enter(walk.values, name, Defined(constant))
    walk.within(*outer)
    walk.leave(mark)


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(VARIABLES, _variables),
    "interface_declaration": _interface,
    "type_alias_declaration": _alias,
    "enum_declaration": _enum,
}
