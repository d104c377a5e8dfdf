"""What the table cannot say of C#'s expressions: generic names, `?.`, initializers and attributes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from tree_sitter import Node

from cidx.facts.expressions import Applied, Collection, Expected, Index, Instance, Literal, Member, Name, Space, Special
from cidx.facts.model import CALL, IMPORT, KIND_MASK, READ, TYPE, WRITE
from cidx.languages.csharp import vocabulary as csharp
from cidx.lower import calls, names
from cidx.lower.parts import Part, children_of, every, has_token, kinds, one
from cidx.lower.walk import Construct, Value, Walk, search

_TESTS = frozenset({"==", "!=", "<", "<=", ">", ">=", "&&", "||"})
_SHIFTS = frozenset({"<<", ">>", ">>>"})
_ADDED = kinds("initializer_expression", "lambda_expression")  # typed by the parameters of the collection's `Add`
_QUALIFIED = kinds("qualified_name", "alias_qualified_name")
_name, _type, _first, _last, _left, _right = map(one, ("name", "type", "#0", "#-1", "left", "right"))
_qualifier, _condition, _initializer = one("qualifier|alias"), one("condition"), one(":initializer_expression")
_changes = every(":with_initializer")
_arguments, _attribute_arguments = every(":argument_list/*"), every(":attribute_argument_list/*")


# Names


def _use(walk: Walk, of: Value | bool, node: Node, context: Value, kind: int, space: int = Space.ANY) -> Value:
    """A name that may have type arguments: a member `of` a value, or a bare one if that is False."""
    kind &= KIND_MASK
    arguments: tuple[Value, ...] = ()
    if node.type == "generic_name":
        node, listed = node.children[0], node.children[-1]
        count = 1 + sum(child.type == "," for child in listed.children)
        space = space if space == csharp.ATTRIBUTE else csharp.GENERIC + count
        arguments = tuple([walk.operand(each, None, TYPE) for each in children_of(listed)])
    if not isinstance(of, bool):
        value = walk.use_member(of, node, kind, context, space)
    elif space >= csharp.ATTRIBUTE and not ((local := walk.variable(walk.name_of(node))) and local.target):
        value = Name(walk.name_of(node), walk.frame.scope, space)
        walk.use(value.name, node.start_point[0] + 1, kind, value, context)
    else:
        value = walk.use_name(walk.name_of(node), node.start_point[0] + 1, kind, context, space)
    return Applied(value, arguments) if arguments else value


def generic_name(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    return _use(walk, False, node, context, kind)


def member(of: Part, *, is_type: bool = False) -> Construct:
    """`of.name`. With no `of`, it follows `?.`."""
    pick = one(of)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        holder, last = pick(node), _name(node)
        if holder is None:
            receiver = walk.state[-1] if walk.state else None
        elif (
            not is_type
            and last
            and holder.type == "identifier"
            and not walk.variable(walk.name_of(holder), Space.VALUE)
        ):
            receiver = _qualifier_of(walk, holder, last)
        else:
            receiver = walk.lower(holder, None, IMPORT if kind == IMPORT else TYPE if is_type else READ)
        if node.named_child_count > 2:
            walk.rest(node, (holder, last))
        return last and _use(walk, receiver, last, context, kind, Space.TYPE if is_type else Space.ANY)

    return lower


def _qualifier_of(walk: Walk, node: Node, member: Node) -> Name:
    """A property is often named like its type, and then only the member tells which of the two is meant."""
    name = Name(walk.name_of(node), walk.frame.scope, Space.VALUE)
    after = Literal(walk.name_of(member).partition("<")[0])
    target = Special(csharp.QUALIFIER, (name, after)) if name.name[:1].isupper() else name
    walk.use(name.name, node.start_point[0] + 1, READ, target)
    return name


def _type_name(walk: Walk, node: Node | None, context: Value, space: int) -> Value:
    """The name of a type that is constructed."""
    if node is None or node.type not in ("identifier", "generic_name", *_QUALIFIED):
        return walk.lower(node, None, TYPE)
    if node.type not in _QUALIFIED:
        return _use(walk, False, node, context, CALL, space)
    return _use(walk, walk.lower(_qualifier(node), None, TYPE), _name(node) or node, context, CALL, space)


def conditional_access(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`a?.b.c()` holds `a`, and a chain that starts with `.b`."""
    asked, chain = _condition(node), _last(node)
    walk.state.append(walk.operand(asked))
    value = None if chain == asked else walk.lower(chain, context, kind)
    walk.state.pop()
    return value


def element_binding(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    search(walk, node)
    return Index(walk.state[-1]) if walk.state else None


def name_of(walk: Walk, node: Node, callee: Name | Member, arguments: Sequence[Node]) -> Value:
    for argument in arguments:
        walk.lower(argument)
    return csharp.STRING


# Objects


def creation(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """`new(...)` takes its type from its place, so as an argument it says nothing of which overload is meant."""
    written, slot = _type(node), walk.facts.bind()
    created = _type_name(walk, written, slot, Space.TYPE) if written else Special(csharp.TYPE_OF, (context,))
    calls.fill_call(walk, slot, created, _arguments(node))
    made = Instance(walk.short(created)) if written else context
    _initialize(walk, _initializer(node), walk.short(made))
    return None if type(made) is Expected else made


def _initialize(walk: Walk, initializer: Node | None, whole: Value) -> None:
    for entry in children_of(initializer):
        if entry.type in _ADDED and whole is not None:
            written = children_of(entry) if entry.type == "initializer_expression" else [entry]
            calls.fill_call(walk, walk.facts.bind(), Member(whole, "Add", csharp.INVOKED), written)
            continue
        if entry.type != "assignment_expression":
            walk.lower(entry, whole and Index(whole))
            continue
        key, source = _left(entry), _right(entry)
        if key is not None and key.type == "identifier":
            part = walk.use_member(whole, key, WRITE)
        else:
            walk.lower(key)
            part = whole and Index(whole)
        if source is not None and source.type == "initializer_expression":
            _initialize(walk, source, walk.short(part))
        else:
            walk.lower(source, part)


def copy_with(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    whole = walk.operand(node.child(0))
    for entry in _changes(node):
        key = _first(entry)
        walk.lower(_last(entry), key and walk.use_member(whole, key, WRITE))
    return whole


def anonymous_object(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """Its members are its own, and may hold anything."""
    for child, after in pairwise(node.children):
        if after.type == "=":
            names.label(walk, child, None, READ)
        elif child.is_named:
            walk.lower(child)
    return Collection("anonymous", (None,))


def collection(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    item = (whole := walk.short(context)) and Index(whole)
    for entry in node.named_children:
        walk.lower(entry, item)
    return csharp.ITEMS


def attribute(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """A call of its constructor, followed by values for its properties."""
    slot, written = walk.facts.bind(), _attribute_arguments(node)
    created = _type_name(walk, _name(node), slot, csharp.ATTRIBUTE)
    calls.fill_call(walk, slot, created, [each for each in written if not has_token(each, "=")])
    for entry in written:
        if has_token(entry, "=") and (key := _name(entry)):
            walk.lower(_last(entry), walk.use_member(Instance(walk.short(created)), key, WRITE))
    return slot


# Operators


def unary_operator(walk: Walk, node: Node) -> str:
    """Such as `!x` or `x!`."""
    return f"{node.children[0].type}x" if node.type == "prefix_unary_expression" else f"x{node.children[-1].type}"


def arithmetic(walk: Walk, operator: str, left: Value, right: Value) -> Value:
    if operator in _TESTS:
        return csharp.BOOL
    if any(each is csharp.STRING or type(each) is Literal for each in (left, right)):
        return csharp.STRING
    if operator in _SHIFTS or left is right:
        return left
    return Special(csharp.ARITHMETIC, (walk.short(left), walk.short(right)))
