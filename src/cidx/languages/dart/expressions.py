"""What the table cannot say of Dart's expressions and patterns."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import Applied, Builtin, Element, Instance, Test
from cidx.facts.model import READ, TYPE
from cidx.languages.dart import chains
from cidx.lower import conditions, values
from cidx.lower.parts import children_of, every, has_token, one
from cidx.lower.walk import TEST, Construct, Value, Walk, search

BOOL = Instance(Builtin("bool"))
_first, _name, _generics, _source = one("#0"), one(":identifier"), one(":type_arguments"), one("after in")
_test, _cast = one(":type_test"), one(":type_cast")


def items(node: Node) -> list[Node]:
    """The first node of each expression in a list."""
    return [each for each in children_of(node) if each.type not in chains.LINKS and each.type != "type_arguments"]


def last_item(node: Node) -> Node | None:
    return next(reversed(items(node)), None)


def second_item(node: Node) -> Node | None:
    """The operand after a binary operator."""
    return next(iter([each for each in items(node) if not each.type.endswith("_operator")][1:]), None)


def collection(name: str, plain: Construct) -> Construct:
    """A literal's type arguments say more than its items."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        if (written := _generics(node)) is None:
            return plain(walk, node, context, kind)
        arguments = chains.type_arguments(walk, written)
        walk.rest(node, (written,))
        return Instance(Applied(Builtin("Map" if len(arguments) > 1 else name), arguments))

    return lower


def type_test(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """Only a bare name is promoted."""
    subject, test = _first(node), _test(node)
    held = walk.operand(subject)
    written = test and chains.first_type(test)
    wanted = Instance(walk.operand(written, None, TYPE))
    walk.rest(node, (subject, written))
    if kind == TEST and subject is not None and test is not None and not chains.links_after(subject):
        proof = conditions.tested(walk, subject, held, Test.INSTANCE, wanted)
        walk.proof = conditions.negated(proof) if walk.text_of(test).startswith("is!") else proof
    return BOOL


cast = values.cast("#0", lambda node: (written := _cast(node)) and chains.first_type(written))


def loop_parts(walk: Walk, node: Node, context: Value, kind: int) -> None:
    source, name, written = _source(node), one("name")(node), chains.first_type(node)
    if source is None:
        search(walk, node)
        return
    item = Element(walk.operand(source))
    if name is not None:
        walk.declare(name, walk.lower(written, None, TYPE), item)
    walk.state.is_declaring = has_token(node, "final") or bool(one(":final_builtin,inferred_type")(node))
    walk.rest(node, (source, name, written))
    walk.state.is_declaring = False


def caught(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`on Type catch (error, trace)`."""
    before = chains.preceding(node)
    written = before if before is not None and before.type == "type_identifier" else None
    for position, name in enumerate(every(":catch_parameters/*")(node)):
        walk.declare(name, None if position else walk.lower(written, None, TYPE), None)


# Patterns are lowered as expressions are, with the matched value as their context.


def destructuring(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """After `var` or `final`, a bare name in a pattern is a new variable."""
    source = one("after =")(node)
    value = walk.operand(source)
    walk.state.is_declaring = True
    for child in items(node):
        walk.lower(child if child != source else None, value)
    walk.state.is_declaring = False


def constant_pattern(walk: Walk, node: Node, context: Value, kind: int) -> None:
    if (name := _name(node)) and (walk.state.is_declaring or walk.text_of(name) == "_"):
        walk.declare(name, None, context)
    else:
        search(walk, node)


def variable_pattern(walk: Walk, node: Node, context: Value, kind: int) -> None:
    if name := _name(node):
        walk.declare(name, walk.lower(chains.first_type(node), None, TYPE), context)


def object_pattern(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`Type(field: pattern, :var field)`."""
    whole = Instance(walk.operand(chains.first_type(node), None, TYPE))
    field: Value = None
    for child in (each for each in items(node) if each.type != "type_identifier"):
        before, after = chains.preceding(child), chains.following(child)
        if after is not None and after.type == ":":
            field = walk.use_member(whole, child)
            continue
        if field is None and before is not None and before.type == ":" and (name := _name(child)):
            field = walk.use_member(whole, name)
        walk.lower(child, field)
        field = None


def qualified(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """A dotted name in a pattern or an annotation."""
    first, *rest = children_of(node) or [node]
    value = walk.use_name(walk.name_of(first), first.start_point[0] + 1)
    for name in rest:
        value = walk.use_member(value, name, READ)
    return value


class State:
    is_declaring = False
