"""PHP's names. Variables, constants, functions and classes never hide one another."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import Defined, Expr, Literal, Member, Name, Space, Special, Super, This
from cidx.facts.model import CALL, INHERIT, KIND_MASK, READ, TYPE
from cidx.languages.php.vocabulary import NAMESPACE, TRAIT
from cidx.lower import names
from cidx.lower.flow import Variable
from cidx.lower.parts import kinds
from cidx.lower.walk import Value, Walk

NAMES = kinds("name", "qualified_name", "relative_name", "relative_scope")
RELATIVE = frozenset({"self", "static", "parent"})

_SPACES = {CALL: Space.FUNCTION, TYPE: Space.TYPE, INHERIT: Space.TYPE}


def named(written: str, space: int) -> Name | Member:
    """What a name means, with the namespace that may be written before it."""
    namespace, separator, last = written.rpartition("\\")
    if not separator:
        return Name(last, -1, space)
    return Member(Special(NAMESPACE, (Literal(namespace + separator),)), last, space)


def relative_class(walk: Walk, word: str) -> Expr | None:
    """`self`, `static` or `parent`. In a trait, `self` is the class that uses it."""
    holder = walk.frame.holder
    if holder < 0:
        return None
    if word == "parent":
        return Super(holder)
    return This(holder, True) if word == "static" or walk.facts.definitions[holder].flags & TRAIT else Defined(holder)


def name(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """A function, a class or a constant, by how it is used."""
    kind &= KIND_MASK
    return _use(walk, node, context, kind, _SPACES.get(kind, Space.VALUE))


def class_named(walk: Walk, node: Node | None, context: Value = None, kind: int = READ) -> Value:
    """What stands after `new` or before `::`: a class's name, or any expression."""
    if node is not None and node.type in NAMES:
        return _use(walk, node, context, kind, Space.TYPE)
    return walk.operand(node)


def _use(walk: Walk, node: Node, context: Value, kind: int, space: int) -> Value:
    written = walk.text_of(node)
    if space == Space.TYPE and written in RELATIVE:
        return relative_class(walk, written)
    target = named(written, space)
    if not target.name:
        return None
    walk.use(target.name, node.end_point[0] + 1, kind, target, context)
    return target


def variable(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """One that nothing has assigned to may still hold anything: a template's, or one that a call fills in."""
    word = walk.name_of(node)
    if word == "this":
        return names.this(walk, node, context, kind)
    if word not in walk.frame.names:
        given = Name(f"${word}") if walk.frame is walk.top else None
        walk.introduce(word, Variable(given, walk.flow.region, walk.frame.function), lasting=True)
    return walk.use_name(word, node.start_point[0] + 1, kind, None, Space.VALUE)
