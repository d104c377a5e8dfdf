"""Types as they are written in annotations, casts and aliases, quoted or not."""

from __future__ import annotations

import re

from tree_sitter import Node

from cidx.facts.expressions import Applied, Builtin, Either, Expr, Member, This, TypeVariable
from cidx.facts.model import READ, TYPE
from cidx.languages.python.vocabulary import ELLIPSIS, NONE_TYPE, last_name
from cidx.languages.python.walker import FULL, IDENTIFIER, Walker, each_child, parts
from cidx.lower.parsers import parse

_DEEPEST = 8
_LONGEST_QUOTED = 2000
_LARGEST_UNION = 64
_QUOTED_TYPE = re.compile(r"""[\w\s.,|*\[\]()'"]+""")
_UNIONS = ("union_type", "binary_operator")


def annotation(walker: Walker, node: Node | None, kind: int = TYPE, depth: int = 0, shift: int = 0) -> Expr | None:
    """The type that a node names. `shift` is the row at which a quoted annotation, parsed by itself, begins."""
    if node is None:
        return None
    if node.kind_id == IDENTIFIER:
        return _or_self(walker, walker.use_name(walker.text_of(node), node.start_point[0] + shift, kind, FULL))
    form = node.type
    if form == "none":
        return NONE_TYPE
    if form == "ellipsis":
        return ELLIPSIS
    if form == "string":
        return _quoted(walker, node, depth, shift)
    children = parts(node)
    if form in ("type", "parenthesized_expression", "splat_type", "list_splat") and children:
        return annotation(walker, children[0], kind, depth, shift)
    if form in ("attribute", "member_type"):
        name = walker.text_of(children[-1])
        member = Member(walker.short(annotation(walker, children[0], READ, depth, shift)), name)
        walker.facts.use(name, children[-1].start_point[0] + shift + 1, kind, member)
        return _or_self(walker, member)
    if form in ("generic_type", "subscript"):
        arguments = parts(children[-1]) if form == "generic_type" else children[1:]
        return applied(walker, annotation(walker, children[0], kind, depth + 1, shift), arguments, depth, shift)
    if form in _UNIONS:
        return _union(walker, children, depth, shift)
    if form in ("list", "tuple"):
        return applied(walker, Builtin(form), children, depth, shift)
    if not shift:
        walker.lower(node)
    return None


def applied(walker: Walker, generic: Expr | None, arguments: list[Node], depth: int = 0, shift: int = 0) -> Expr | None:
    """`generic[arguments]`. The strings in `Literal`, and all but the first argument of `Annotated`, are values."""
    name = last_name(generic)
    type_count = {"Literal": 0, "Annotated": 1}.get(name, len(arguments))
    types = tuple(annotation(walker, argument, TYPE, depth + 1, shift) for argument in arguments[:type_count])
    if not shift:
        for argument in arguments[type_count:]:
            for value in argument.named_children if argument.type == "type" else (argument,):
                walker.lower(value)
    if name == "Annotated" and types:
        return types[0]
    return Applied(generic, types) if depth < _DEEPEST else None


def type_parameters(walker: Walker, node: Node | None) -> tuple[TypeVariable, ...]:
    """Binds the names in `[T, U: Bound]` in the current scope."""
    variables = []
    for parameter in parts(node) if node else ():
        name, bound = parameter, None
        while name.kind_id != IDENTIFIER and (children := parts(name)):
            if name.type == "constrained_type":
                bound = annotation(walker, children[-1])
            name = children[0]
        if name.kind_id != IDENTIFIER:
            each_child(walker, parameter)
            continue
        variable = TypeVariable(walker.text_of(name), bound)
        walker.scope.names[variable.name] = variable
        walker.note_local(variable.name, name.start_point[0], TYPE)
        variables.append(variable)
    return tuple(variables)


def _or_self(walker: Walker, named: Expr | None) -> Expr | None:
    return This(walker.enclosing_class()) if last_name(named) == "Self" and walker.classes else named


def _union(walker: Walker, sides: list[Node], depth: int, shift: int) -> Expr | None:
    options: list[Expr | None] = []
    for side in sides:
        option = annotation(walker, side, TYPE, depth, shift)
        options += option.options if isinstance(option, Either) else (option,)
    return Either(tuple(options)) if len(options) < _LARGEST_UNION else None


def _quoted(walker: Walker, node: Node, depth: int, shift: int) -> Expr | None:
    pieces = node.named_children
    if len(pieces) != 3:
        return None
    text, row = walker.text_of(pieces[1]), node.start_point[0] + shift
    if text.isidentifier():
        return NONE_TYPE if text == "None" else _or_self(walker, walker.use_name(text, row, TYPE, FULL))
    if len(text) > _LONGEST_QUOTED or not _QUOTED_TYPE.fullmatch(text):
        return None
    source = f"({text})".encode()
    root = parse("python", source)
    if root.has_error or not root.named_children:
        return None
    outer = walker.source, walker.text
    walker.read_from(source)
    result = annotation(walker, root.named_children[0], TYPE, depth + 1, row)
    walker.source, walker.text = outer
    return result
