"""Strings that PHP calls: `[$object, 'method']`, `'Class::method'`, and a function's name where one is expected."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tree_sitter import Node

from cidx.facts.expressions import Collection, Instance, Literal, Member, Name, Space, Special
from cidx.facts.model import READ
from cidx.languages.php.names import named
from cidx.languages.php.vocabulary import CALLABLE
from cidx.lower.parts import children_of
from cidx.lower.walk import Construct, Value, Walk

_NAME = re.compile(r"[A-Za-z_]\w*")
_STATIC = re.compile(r"""(['"])\\*([A-Z][\w\\]*)::([a-z_]\w*)\1""")
_FUNCTION = re.compile(r"""(['"])\\*((?:\w+\\+)*[A-Za-z_]\w*)\1""")
_OWN_FUNCTION = re.compile(r"""__NAMESPACE__\s*\.\s*(['"])\\+(\w+)\1""")
_LONGEST = 200

# PHP's own functions that take a callable, with its position.
TAKING_CALLABLES = {
    **dict.fromkeys(
        """array_map call_user_func call_user_func_array forward_static_call function_exists is_callable ob_start
        register_shutdown_function set_error_handler set_exception_handler spl_autoload_register""".split(),  # noqa: SIM905
        0,
    ),
    **dict.fromkeys(
        """array_all array_any array_filter array_find array_reduce array_walk array_walk_recursive
        preg_replace_callback uasort uksort usort""".split(),  # noqa: SIM905
        1,
    ),
}


def _note(walk: Walk, target: Name | Member, node: Node) -> None:
    walk.use(target.name, node.start_point[0] + 1, READ, Special(CALLABLE, (target,)))


def _full(written: str, space: int) -> Name | Member:
    """A name in a string is always a full one."""
    return named("\\" + written.replace("\\\\", "\\"), space)


def array(inner: Construct) -> Construct:
    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        value = inner(walk, node, context, kind)
        match value:
            case Collection(arguments=(receiver, Literal(text=name))) if _NAME.fullmatch(name):
                first, second = children_of(node)
                if walk.text_of(first) in ("__CLASS__", "get_called_class()"):
                    receiver = walk.frame.own_type
                elif isinstance(receiver, Literal):
                    receiver = _full(receiver.text.lstrip("\\"), Space.TYPE) if "\\" in receiver.text else None
                if _may_have_methods(walk, receiver):
                    _note(walk, Member(receiver, name, Space.FUNCTION), second)
        return value

    return lower


def _may_have_methods(walk: Walk, receiver: Value) -> bool:
    if isinstance(receiver, Name):
        return receiver.space == Space.TYPE
    is_plain = isinstance(receiver, Instance) and not isinstance(receiver.type, Name | Member)
    return receiver is not None and not is_plain and not isinstance(walk.facts.unshared(receiver), Collection)


def string(inner: Construct) -> Construct:
    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        start, end = node.start_byte, node.end_byte
        may_be = end - start < _LONGEST and walk.source.find(b"::", start, end) >= 0
        if may_be and (found := _STATIC.fullmatch(walk.text_of(node))):
            _note(walk, Member(_full(found[2], Space.TYPE), found[3], Space.FUNCTION), node)
        return inner(walk, node, context, kind)

    return lower


def function_name(walk: Walk, node: Node, callee: Name | Member, arguments: Sequence[Node]) -> None:
    for argument in arguments[TAKING_CALLABLES[callee.name] :][:1]:
        if argument.end_byte - argument.start_byte < _LONGEST and (
            found := _FUNCTION.fullmatch(written := walk.text_of(argument)) or _OWN_FUNCTION.fullmatch(written)
        ):
            is_own = found.re is _OWN_FUNCTION
            _note(walk, named(found[2], Space.FUNCTION) if is_own else _full(found[2], Space.FUNCTION), argument)
