"""Handlers for functions and classes."""

from __future__ import annotations

from typing import NamedTuple

from tree_sitter import Node

from cidx.facts.expressions import (
    Applied,
    Call,
    Defined,
    Expr,
    Function,
    Instance,
    Literal,
    Parameter,
    Special,
    This,
    TypeVariable,
)
from cidx.facts.model import CALL, INHERIT, READ, Definition, Flag, Shape
from cidx.languages.python import vocabulary
from cidx.languages.python.annotations import annotation, type_parameters
from cidx.languages.python.assignments import declare, define_fields
from cidx.languages.python.docs import docstring
from cidx.languages.python.expressions import attribute, collection
from cidx.languages.python.imports import bind_named
from cidx.languages.python.scope import CLASS_SCOPE, FUNCTION_SCOPE, Held, Scope, either
from cidx.languages.python.vocabulary import NONE, TEXT, last_name
from cidx.languages.python.walker import (
    ATTRIBUTE,
    COMMENT,
    FULL,
    IDENTIFIER,
    KEYWORD_ARGUMENT,
    Handler,
    Walker,
    each_child,
    parts,
)
from cidx.lower.builder import one_line

_FLAGS_BY_DECORATOR = {
    "staticmethod": Flag.STATIC,
    "classmethod": Flag.STATIC,
    "abstractmethod": Flag.ABSTRACT,
    "overload": Flag.DECLARATION,
    "setter": Flag.PROPERTY | vocabulary.ACCESSOR,
    "deleter": Flag.PROPERTY | vocabulary.ACCESSOR,
    "getter": Flag.PROPERTY,
    "reify": Flag.PROPERTY,
    "classproperty": Flag.PROPERTY | Flag.STATIC,
    "fixture": vocabulary.FIXTURE,
}
_FLAGS_BY_NAME = {
    "__init__": Flag.CONSTRUCTOR,
    "__new__": Flag.STATIC,
    "__init_subclass__": Flag.STATIC,
    "__class_getitem__": Flag.STATIC,
}


class _Decorators(NamedTuple):
    first_line: int = 0
    values: tuple[Expr | None, ...] = ()
    names: tuple[str, ...] = ()


_UNDECORATED = _Decorators()


def _decorated(walker: Walker, node: Node, room: int) -> None:
    *decorators, definition = parts(node)
    nodes = [decorator.named_children[0] for decorator in decorators if decorator.named_child_count]
    names = tuple(walker.text_of(each).partition("(")[0].rpartition(".")[2].strip() for each in nodes)
    found = _Decorators(node.start_point[0] + 1, tuple(_decorator(walker, each) for each in nodes), names)
    if definition.type == "class_definition":
        _class(walker, definition, 0, found)
    elif definition.type == "function_definition":
        _function(walker, definition, 0, found)


def _decorator(walker: Walker, node: Node) -> Expr | None:
    if node.kind_id == IDENTIFIER:
        return walker.use_name(walker.text_of(node), node.start_point[0], CALL, FULL)
    if node.kind_id == ATTRIBUTE:
        return attribute(walker, node, FULL, CALL)
    return walker.lower(node, 1)


def _define(walker: Walker, node: Node, name_node: Node, kind: str, flags: int, decorators: _Decorators) -> int:
    scope = walker.scope
    line, body = name_node.start_point[0] + 1, node.child_by_field_name("body")
    definition = Definition(
        walker.text_of(name_node),
        kind,
        line,
        decorators.first_line or line,
        node.end_point[0] + 1,
        _header(walker, node),
        scope.owner,
        flags | Flag.LOCAL if scope.is_local else flags,
        docstring(walker.source, body),
    )
    return walker.facts.define(definition)


def _header(walker: Walker, node: Node) -> str:
    """The text before the colon, without comments."""
    children = node.children
    colon = children[-2]
    if colon.type != ":":
        colon = next((child for child in reversed(children) if child.type == ":"), children[-1])
    start, end = node.start_byte, colon.start_byte
    text = walker.source[start:end]
    if b"#" in text:
        kept = bytearray(text)
        for comment in (inner for child in children for inner in (child, *child.children)):
            if comment.kind_id == COMMENT and comment.end_byte <= end:
                kept[comment.start_byte - start : comment.end_byte - start] = b" " * len(comment.text or b"")
        text = bytes(kept)
    return one_line(text).replace(" )", ")")


def _announce(walker: Walker, name: str, index: int) -> None:
    if walker.scope.kind == FUNCTION_SCOPE:
        bind_named(walker, name, Defined(index))
    elif not walker.facts.definitions[index].flags & vocabulary.ACCESSOR or name not in walker.scope.members:
        declare(walker, name, index)


def _open_generics(walker: Walker, node: Node) -> tuple[TypeVariable, ...]:
    """Binds a definition's type parameters in a copy of the scope's names. The caller puts the original back."""
    generics = node.child_by_field_name("type_parameters")
    if generics is None:
        return ()
    walker.scope.names = dict(walker.scope.names)
    return type_parameters(walker, generics)


def _function_flags(name: str, is_method: bool, decorators: _Decorators) -> int:
    flags = _FLAGS_BY_NAME.get(name, 0) if is_method else 0
    for decorator in decorators.names:
        flags |= _FLAGS_BY_DECORATOR.get(decorator, Flag.PROPERTY if decorator.endswith("property") else 0)
    return flags


def _function(walker: Walker, node: Node, room: int, decorators: _Decorators = _UNDECORATED) -> None:
    name_node = node.child_by_field_name("name")
    if name_node is None:
        each_child(walker, node)
        return
    outer, name = walker.scope, walker.text_of(name_node)
    is_method = outer.kind == CLASS_SCOPE
    flags = _function_flags(name, is_method, decorators)
    index = _define(walker, node, name_node, "method" if is_method else "function", flags, decorators)

    visible = outer.names
    variables = _open_generics(walker, node)
    origin = _origin_of_arguments(walker, name, flags)
    test = Defined(index) if origin == vocabulary.REQUESTED else None
    parameters, held = _parameters(walker, node.child_by_field_name("parameters"), test)
    returns = annotation(walker, node.child_by_field_name("return_type"))
    outer.names = visible
    _announce(walker, name, index)

    declared = {each.name: value for each in parameters if each.type and (value := held[each.name]) is not None}
    if is_method and parameters and not parameters[0].variadic and "staticmethod" not in decorators.names:
        receiver = parameters.pop(0)
        held[receiver.name] = This(outer.owner, bool(flags & Flag.STATIC))
        if returns is not None and _is_own_type(returns, receiver.type):
            returns = This(outer.owner)
    if origin:
        plain = (each.name for each in parameters if each.type is None and not each.variadic)
        held.update({each: Special(origin, (Literal(each), Defined(index))) for each in plain})
    body = node.child_by_field_name("body")
    names: dict[str, Held] = {**outer.inherited, **{each.name: each for each in variables}, **held}
    scope = Scope(FUNCTION_SCOPE, index, names, body.start_point[0] + 1 if body else 0)
    scope.is_local, scope.infers_result, scope.declared = True, returns is None, dict(declared)
    narrowed_before = walker.narrows_members
    _walk_body(walker, scope, body)
    walker.narrows_members = narrowed_before

    is_async = walker.source[node.start_byte] == ord("a")
    results = _results(scope, is_async) if returns is None else ()
    function = Function(tuple(parameters), returns, results, variables, is_async and not scope.yields)
    walker.facts.shapes[index] = Shape(function=function, decorators=decorators.values)


def _origin_of_arguments(walker: Walker, name: str, flags: int) -> str:
    """Where the types of a function's bare parameters can be found: in fixtures, or in the method that it overrides."""
    if name.startswith("test") or flags & vocabulary.FIXTURE:
        return vocabulary.REQUESTED
    scope = walker.scope
    return vocabulary.INHERITED if scope.kind == CLASS_SCOPE and walker.facts.shapes[scope.owner].bases else ""


def _is_own_type(returns: Expr, receiver: Expr | None) -> bool:
    """`self: T` or `cls: type[T]` with the result `T` is how `Self` was written before it existed."""
    return returns == receiver or (isinstance(receiver, Applied) and receiver.arguments == (returns,))


def _walk_body(walker: Walker, scope: Scope, body: Node | None) -> None:
    outer, walker.scope = walker.scope, scope
    if body is not None:
        each_child(walker, body)
    walker.scope = outer


def _results(scope: Scope, is_async: bool) -> tuple[Expr | None, ...]:
    if scope.yields:
        return (collection("AsyncGenerator" if is_async else "Generator", either(scope.yields)),)
    result = either(scope.results)
    return () if result is NONE else (result,)


def _parameters(
    walker: Walker, node: Node | None, test: Defined | None
) -> tuple[list[Parameter], dict[str, Expr | None]]:
    """The parameters, and what each holds. Those of a test are also uses of the fixtures that they name."""
    parameters: list[Parameter] = []
    held: dict[str, Expr | None] = {}
    for parameter in node.named_children if node else ():
        name_node, declared, optional, stars = parameter, None, False, ""
        if parameter.kind_id != IDENTIFIER:
            if not (children := parameter.named_children):
                continue
            declared = annotation(walker, parameter.child_by_field_name("type"))
            default = parameter.child_by_field_name("value")
            walker.lower(default)
            optional, name_node = default is not None, children[0]
            text = walker.text_of(parameter)[:2]
            stars = "**" if text == "**" else "*" if text[:1] == "*" else ""
            if stars and name_node.named_child_count:
                name_node = name_node.named_children[0]
        name = walker.text_of(name_node)
        walker.note_local(name, name_node.start_point[0])
        if test and not (optional or stars or name == "self"):
            fixture = Special(vocabulary.REQUESTED, (Literal(name), test))
            walker.facts.use(name, name_node.start_point[0] + 1, READ, fixture)
        parameters.append(Parameter(name, declared, optional or bool(stars), bool(stars)))
        value: Expr | None = None if declared is None else Instance(declared)
        if stars:
            value = collection("dict", TEXT, value) if stars == "**" else collection("Sequence", value)
        held[name] = value
    return parameters, held


def _class(walker: Walker, node: Node, room: int, decorators: _Decorators = _UNDECORATED) -> None:
    name_node = node.child_by_field_name("name")
    if name_node is None:
        each_child(walker, node)
        return
    outer = walker.scope
    visible = outer.names
    variables = _open_generics(walker, node)
    bases, metaclass = _bases(walker, node.child_by_field_name("superclasses"))
    outer.names = visible
    is_protocol = any(last_name(base.generic if isinstance(base, Applied) else base) == "Protocol" for base in bases)
    index = _define(walker, node, name_node, "class", vocabulary.PROTOCOL if is_protocol else 0, decorators)
    walker.facts.shapes[index] = Shape(
        values=metaclass, bases=bases, type_variables=variables, decorators=decorators.values
    )
    _announce(walker, walker.text_of(name_node), index)

    inherited: dict[str, Held] = {**outer.inherited, **{each.name: each for each in variables}}
    scope = walker.classes[index] = Scope(CLASS_SCOPE, index, dict(inherited))
    scope.inherited, scope.is_local = inherited, outer.is_local
    _walk_body(walker, scope, node.child_by_field_name("body"))
    define_fields(walker, walker.classes.pop(index))


def _bases(walker: Walker, node: Node | None) -> tuple[tuple[Expr | None, ...], tuple[Expr | None, ...]]:
    """The base classes, and the metaclass if there is one, which a class's shape keeps as its `values`."""
    bases: list[Expr | None] = []
    metaclass: tuple[Expr | None, ...] = ()
    for argument in parts(node) if node else ():
        if argument.kind_id == KEYWORD_ARGUMENT:
            keyword, value = argument.named_children[0], walker.lower(argument.named_children[-1], FULL)
            walker.note_local(walker.text_of(keyword), keyword.start_point[0])
            metaclass = (value,) if walker.text_of(keyword) == "metaclass" else metaclass
        elif argument.type == "call":
            made = walker.lower(argument, 2)
            bases.append(made if isinstance(made, Call) else None)
        else:
            base = annotation(walker, argument, INHERIT)
            bases.append(None if argument.type == "list_splat" else base)
    return tuple(bases), metaclass


HANDLERS: dict[str, Handler] = {
    "decorated_definition": _decorated,
    "function_definition": _function,
    "class_definition": _class,
}
