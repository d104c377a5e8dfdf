"""Handlers for expressions. Names, attributes, calls and strings are most of any file, so those are kept tight."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import (
    Awaited,
    Builtin,
    Call,
    Element,
    Expected,
    Expr,
    Function,
    Index,
    Instance,
    Literal,
    Member,
    Name,
    Parameter,
    ParameterOf,
    Special,
    Super,
    This,
    TypeVariable,
)  # fmt: skip
from cidx.facts.model import CALL, KIND_BITS, READ, WRITE, Use
from cidx.languages.python import vocabulary
from cidx.languages.python.annotations import annotation, applied
from cidx.languages.python.imports import note_exports
from cidx.languages.python.scope import Held, Named, either
from cidx.languages.python.vocabulary import NONE, NUMBER, TEXT, last_name
from cidx.languages.python.walker import (
    ATTRIBUTE,
    COMMENT,
    FULL,
    IDENTIFIER,
    KEYWORD_ARGUMENT,
    LINE_ONE,
    STRING,
    Handler,
    Walker,
    each_child,
    kind_id,
    parts,
)  # fmt: skip

_ARGUMENT_LIST = kind_id("argument_list")
_LAMBDA = kind_id("lambda")
_LIST_SPLAT = kind_id("list_splat")
_MOST_ARGUMENTS = 5
_LONGEST_TUPLE = 12
_LONGEST_KEY = 40
_LONGEST_PATH = 120
_CONSTANTS = ("None", "True", "False")
_OPERATOR_METHODS = {"+": "__add__", "-": "__sub__", "*": "__mul__", "/": "__truediv__", "%": "__mod__", "&": "__and__"}
_FEEDING_LAMBDAS = frozenset({"sorted", "min", "max", "map", "filter"})  # one argument gives another its types
_TYPING_CALLS = frozenset({"cast", "TypeVar", "super", "extend", "append"})
_GENERICS = frozenset(
    "Annotated AsyncGenerator AsyncIterable AsyncIterator Awaitable Callable Coroutine DefaultDict Deque Dict "  # noqa: SIM905
    "FrozenSet Generator Iterable Iterator List Literal Mapping MutableMapping Optional Sequence Set Tuple Type "
    "Union dict frozenset list set tuple type".split()
)


def _identifier(walker: Walker, node: Node, room: int) -> Expr | None:
    return walker.use_name(walker.text[node.start_byte : node.end_byte], node.start_point[0], READ, room)


def attribute(walker: Walker, node: Node, room: int, kind: int = READ) -> Expr | None:
    """Most are `name.name`, and are read from the text, which costs far less than making nodes for the parts."""
    start, end = node.start_byte, node.end_byte
    written = walker.text[start:end] if end - start < _LONGEST_PATH else ""
    first, _, name = written.partition(".")
    if name.isidentifier() and first.isidentifier() and first not in _CONSTANTS:
        row = node.start_point[0]
        receiver = walker.use_name(first, row, READ, FULL)
    else:
        children = node.children
        inner, last = children[0], children[-1]
        receiver = walker.short(walker.handlers[inner.kind_id](walker, inner, FULL))
        name, row = walker.text[last.start_byte : end], last.start_point[0]
    member = None
    if receiver is None:
        walker.mentions[name].members.append((row << KIND_BITS) + LINE_ONE + kind)
    else:
        member = Member(receiver, name)
        walker.mentions[name].others.append(Use(row + 1, kind, member))
    if walker.narrows_members and room:
        narrowed = walker.scope.names.get(written, NONE)
        if narrowed is not NONE and not isinstance(narrowed, Named):
            return narrowed
    return member


def call(walker: Walker, node: Node, room: int) -> Expr | None:
    children = node.children
    function, arguments = children[0], children[-1]
    kind = function.kind_id
    if kind == ATTRIBUTE:
        callee = attribute(walker, function, FULL, CALL)
    elif kind == IDENTIFIER:
        name = walker.text[function.start_byte : function.end_byte]
        callee = walker.use_name(name, function.start_point[0], CALL, FULL)
        if name in _FEEDING_LAMBDAS:
            room = room or FULL
    else:
        callee = walker.short(walker.handlers[kind](walker, function, FULL))
    if arguments.kind_id != _ARGUMENT_LIST:
        generator = walker.lower(arguments, room and room - 1)
        return Call(callee, (generator,)) if room and callee is not None else None
    if (
        (type(callee) is Name or type(callee) is Member)
        and callee.name in _TYPING_CALLS
        and (value := _typing_call(walker, callee, parts(arguments)))
    ):
        return value
    if arguments.named_child_count:
        return _call_with(walker, callee, arguments.named_children, 0 if callee is None else room)
    return Call(callee) if room and callee is not None else None


def _call_with(walker: Walker, callee: Expr | None, arguments: list[Node], room: int) -> Expr | None:
    handlers = walker.handlers
    inner = room - 1 if room and len(arguments) <= _MOST_ARGUMENTS else 0
    values: list[Expr | None] = []
    keywords: list[str] = []
    lambdas: list[tuple[int, Node]] = []
    for argument in arguments:
        kind = argument.kind_id
        if kind == KEYWORD_ARGUMENT:
            pair = argument.children
            keywords.append(_keyword(walker, callee, pair[0]))
            argument = pair[-1]
            kind = argument.kind_id
        elif keywords or kind == COMMENT:
            handlers[kind](walker, argument, 0)
            continue
        if kind == _LAMBDA:
            lambdas.append((len(values), argument))
            values.append(None)
        else:
            value = handlers[kind](walker, argument, inner)
            values.append(value if inner else None)
    if lambdas:
        context = None if callee is None else walker.short(Call(callee, tuple(values), tuple(keywords)))
        for position, argument in lambdas:
            values[position] = _lambda(walker, argument, inner, context and Expected(context, position))
    if not room:
        return None
    return Call(callee, tuple(values), tuple(keywords)) if inner else Call(callee, (None,))


def _keyword(walker: Walker, callee: Expr | None, node: Node) -> str:
    """A keyword argument names a parameter, or a field if a class or a `**kwargs` takes it."""
    name = walker.text[node.start_byte : node.end_byte]
    walker.mentions[name].others.append(
        Use(node.start_point[0] + 1, WRITE, Special(vocabulary.KEYWORD, (callee, Literal(name))))
    )
    return name


def _typing_call(walker: Walker, callee: Name | Member, arguments: list[Node]) -> Expr | None:
    """The value of a call that is really syntax, or None, with nothing recorded, if this one is an ordinary call."""
    receiver = last_name(callee.of) if isinstance(callee, Member) else "typing"
    if receiver == "__all__":
        for argument in arguments:
            note_exports(walker, argument)
        return NONE
    if receiver not in ("typing", "typing_extensions", "t", "te", "tp", "_t", "_typing"):
        return None
    if callee.name == "cast" and len(arguments) == 2 and arguments[0].kind_id != KEYWORD_ARGUMENT:
        wanted = annotation(walker, arguments[0])
        walker.lower(arguments[1])
        return Instance(wanted)
    if callee.name == "TypeVar" and arguments and arguments[0].kind_id == STRING:
        return _type_variable(walker, arguments)
    if callee.name == "super" and (owner := walker.enclosing_class()) >= 0:
        start = walker.lower(arguments[0], FULL) if arguments else None
        for argument in arguments[1:]:
            walker.lower(argument)
        is_usual = not arguments or last_name(start) in ("", walker.facts.definitions[owner].name)
        return Super(owner) if is_usual else Instance(None)
    return None


def _type_variable(walker: Walker, arguments: list[Node]) -> TypeVariable:
    bounds = []
    for argument in arguments[1:]:
        if argument.kind_id != KEYWORD_ARGUMENT:
            bounds.append(annotation(walker, argument))
            continue
        pair = argument.named_children
        named = annotation(walker, pair[-1])
        if _keyword(walker, None, pair[0]) == "bound":
            bounds.append(named)
    return TypeVariable(walker.text_of(arguments[0]).strip("'\""), either(bounds) if bounds else None)


def _lambda(walker: Walker, node: Node, room: int, expected: Expr | None = None) -> Expr | None:
    bound: dict[str, Held] = {}
    declared = node.child_by_field_name("parameters")
    for position, parameter in enumerate(parts(declared) if declared else ()):
        name, *defaults = parameter.named_children or [parameter]
        for default in defaults:
            walker.lower(default)
        if name.kind_id == IDENTIFIER:
            is_plain = expected is not None and parameter.kind_id == IDENTIFIER
            bound[walker.text_of(name)] = ParameterOf(expected, position) if is_plain else None
            walker.note_local(walker.text_of(name), name.start_point[0])
    scope = walker.scope
    outer, scope.names = scope.names, scope.inherited | bound
    inherited, scope.inherited = scope.inherited, scope.names
    result = walker.lower(node.child_by_field_name("body"), room and room - 1)
    scope.names, scope.inherited = outer, inherited
    return Function(tuple(map(Parameter, bound)), None, (result,)) if room else None


def _string(walker: Walker, node: Node, room: int) -> Expr | None:
    start = node.start_byte
    if walker.source[start] not in b"\"'" and walker.source.find(b"{", start, node.end_byte) > 0:
        each_child(walker, node)
    return TEXT


def _subscript(walker: Walker, node: Node, room: int) -> Expr | None:
    container, *keys = node.named_children
    value = walker.lower(container, FULL)
    if (type(value) is Name or type(value) is Member) and value.name in _GENERICS and _is_typing(value):
        return applied(walker, value, [key for key in keys if not key.is_extra])
    if not room or value is None:
        for key in keys:
            walker.handlers[key.kind_id](walker, key, 0)
        return None
    lowered = [_key(walker, key, room - 1) for key in keys]
    if keys and keys[0].type == "slice":
        return Special(vocabulary.SLICED, (walker.short(value),))
    return Index(walker.short(value), lowered[0] if len(lowered) == 1 else collection("tuple", *lowered))


def _is_typing(generic: Name | Member) -> bool:
    """Tells `typing.List[...]` and `list[...]` from `self.list[...]`."""
    return isinstance(generic, Name) or (generic.name[0].isupper() and not isinstance(generic.of, This))


def _key(walker: Walker, node: Node, room: int) -> Expr | None:
    if node.type in ("integer", "string") and node.end_byte - node.start_byte < _LONGEST_KEY:
        walker.lower(node)
        return Literal(walker.text_of(node).strip("'\""))
    value = walker.lower(node, room)
    return value if room else None


def collection(name: str, *arguments: Expr | None) -> Special:
    return Special(vocabulary.COLLECTION, (Builtin(name), *arguments))


def _values(walker: Walker, nodes: list[Node], room: int) -> list[Expr | None]:
    """The values of a container's items. One that was not worked out, or is unpacked with `*`, is unknown."""
    handlers = walker.handlers
    values = [handlers[kind](walker, node, room - 1) for node in nodes if (kind := node.kind_id) != COMMENT]
    return values if room > 1 else [None] * len(values)


def _list_or_set(walker: Walker, node: Node, room: int) -> Expr | None:
    if not room:
        each_child(walker, node)
        return None
    items = _values(walker, node.named_children, room)
    return collection(node.type, either(items) if items else None)


def _tuple(walker: Walker, node: Node, room: int) -> Expr | None:
    if not room:
        each_child(walker, node)
        return None
    children = node.named_children
    items = _values(walker, children, room)
    if len(items) > _LONGEST_TUPLE or any(child.kind_id == _LIST_SPLAT for child in children):
        return collection("Sequence", either(items))
    return collection("tuple", *items)


def _dictionary(walker: Walker, node: Node, room: int) -> Expr | None:
    if not room:
        each_child(walker, node)
        return None
    keys: list[Expr | None] = []
    values: list[Expr | None] = []
    for entry in node.named_children:
        if pair := _values(walker, entry.named_children, room):
            keys.append(pair[0] if len(pair) == 2 else None)
            values.append(pair[1] if len(pair) == 2 else None)
    return collection("dict", either(keys), either(values)) if keys else collection("dict", None, None)


def _parenthesized(walker: Walker, node: Node, room: int) -> Expr | None:
    values = [walker.lower(child, room) for child in parts(node)]
    return values[0] if values else None


def _await(walker: Walker, node: Node, room: int) -> Expr | None:
    value = _parenthesized(walker, node, room)
    return Awaited(walker.short(value)) if room and value is not None else None


def _binary(walker: Walker, node: Node, room: int) -> Expr | None:
    if not room:
        each_child(walker, node)
        return None
    children = node.children
    left = walker.lower(children[0], room)
    operator = children[1].type
    right = walker.lower(children[-1], room if operator == "|" else 0)
    if left is None or left is TEXT:
        return left
    if operator == "|":
        return Special(vocabulary.UNION, (walker.short(left), walker.short(right)))
    method = _OPERATOR_METHODS.get(operator)
    return Call(Member(walker.short(left), method)) if method and left is not NUMBER else None


def _yield(walker: Walker, node: Node, room: int) -> None:
    value = _parenthesized(walker, node, FULL) if node.named_child_count else NONE
    delegates = node.child_count > 2 and node.children[1].type == "from"
    walker.scope.yields.append(Element(value) if delegates else value)


def _keyword_argument(walker: Walker, node: Node, room: int) -> None:
    pair = node.named_children
    _keyword(walker, None, pair[0])
    walker.lower(pair[-1])


def _constant(value: Expr | None) -> Handler:
    return lambda walker, node, room: value


HANDLERS: dict[str, Handler] = {
    "identifier": _identifier,
    "attribute": attribute,
    "call": call,
    "keyword_argument": _keyword_argument,
    "lambda": _lambda,
    "string": _string,
    "subscript": _subscript,
    "list": _list_or_set,
    "set": _list_or_set,
    "tuple": _tuple,
    "expression_list": _tuple,
    "dictionary": _dictionary,
    "parenthesized_expression": _parenthesized,
    "await": _await,
    "binary_operator": _binary,
    "yield": _yield,
    "type": lambda walker, node, room: annotation(walker, node),
    "none": _constant(NONE),
    **dict.fromkeys(("integer", "float", "true", "false"), _constant(NUMBER)),
    **dict.fromkeys(("comment", "string_start", "string_content", "string_end"), _constant(None)),
}
