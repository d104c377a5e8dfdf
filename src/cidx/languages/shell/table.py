"""The shell's syntax."""

from __future__ import annotations

import re

from tree_sitter import Node

from cidx.facts.expressions import Member, Name, Space
from cidx.facts.model import CALL, READ, WRITE, Import
from cidx.lower import functions, values
from cidx.lower.definitions import define, draft_of, header_of
from cidx.lower.frames import Draft
from cidx.lower.names import add_import
from cidx.lower.parts import every, kinds, one
from cidx.lower.walk import Table, Value, Walk, search

_NAME, _COMMAND, _ARGUMENTS = one("name"), one("name/:word"), every("argument")
_TARGET, _LOOP_VARIABLE = one("name/name|name"), one("variable")
_WORD, _VARIABLE, _ASSIGNMENT = kinds("word"), kinds("variable_name"), kinds("variable_assignment")
_DECLARATION = kinds("declaration_command")

_SOURCING = frozenset({"source", ".", "\\.", "load"})
_RUNNING = frozenset({"run", "trap", "time", "command", "exec"})
_DECLARING = frozenset({"local", "declare", "typeset"})
_FUNCTION_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_:-]*")
_FOLDER_BY_VARIABLE = re.compile(r".*(?:\$\w+|[})`])/")
_GLOBAL_OPTION = re.compile(r"-[A-Za-z]*g[A-Za-z]*")
_TITLE = re.compile(r"""@test\s+["']?(.*?)["']?\s*$""")


def _program(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """The assignments that stand at the top define variables."""
    for statement in node.named_children:
        if statement.type not in _ASSIGNMENT and statement.type not in _DECLARATION:
            walk.lower(statement)
            continue
        for part in statement.named_children if statement.type in _DECLARATION else (statement,):
            name = _NAME(part) if part.type in _ASSIGNMENT else None
            if name is None or name.type not in _VARIABLE:
                walk.lower(part)
            else:
                define(walk, draft_of(walk, header_of(walk, statement, name), name, "variable"))
                walk.rest(part, (name,))


def _revise_function(walk: Walk, draft: Draft) -> None:
    """A function is global wherever it is defined. A Bats test goes by its title."""
    draft.flags = 0
    body, start = draft.node.child_by_field_name("body"), draft.node.start_byte
    if body and walk.source.startswith(b"@test", start) and (title := _TITLE.match(walk.text[start : body.start_byte])):
        draft.name, draft.kind = title[1] or draft.name, "test"


def _variable(walk: Walk, node: Node, context: Value, kind: int) -> None:
    name, line = walk.text_of(node), node.start_point[0] + 1
    known = walk.frame.names.get(name)
    if known is not None and known.target is None:
        walk.note_local(name, line, kind)
    elif name:
        walk.use(name, line, kind, Name(name, -1, Space.VALUE))


def _assignment(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`name=value`, `name[key]=value` or `for name in`."""
    target = _TARGET(node) or _LOOP_VARIABLE(node)
    walk.lower(target, None, WRITE)
    walk.rest(node, (target,))


def _declaration(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """Outside a function, or with `-g`, `declare` makes a global."""
    parts = node.named_children
    is_global = any(each.type in _WORD and _GLOBAL_OPTION.fullmatch(walk.text_of(each)) for each in parts)
    if is_global or not walk.frame.in_body or node.children[0].type not in _DECLARING:
        search(walk, node)
        return
    for part in parts:
        name = _NAME(part) if part.type in _ASSIGNMENT else part
        if name is None or name.type not in _VARIABLE:
            walk.lower(part)
        else:
            walk.rest(part, (name,))
            walk.declare(name, None, None, lasting=True)


def _unset(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """With `-f`, it names functions."""
    parts = node.named_children
    are_functions = any(each.type in _WORD and walk.text_of(each) == "-f" for each in parts)
    for part in parts:
        if are_functions and _FUNCTION_NAME.fullmatch(name := walk.text_of(part)):
            walk.use(name, part.start_point[0] + 1, READ, Name(name, -1, Space.FUNCTION))
        else:
            walk.lower(part)


def _command(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """A function's name is also passed as a bare word: `trap cleanup EXIT`, `retry fetch`."""
    head, arguments = _COMMAND(node), _ARGUMENTS(node)
    command = walk.text_of(head) if head else ""
    if head is not None:
        walk.use(command, head.start_point[0] + 1, CALL, Name(command, -1, Space.FUNCTION))
    if command in _SOURCING and arguments:
        path = _FOLDER_BY_VARIABLE.sub("", walk.text_of(arguments[0]).replace('"', "").replace("'", ""))
        add_import(walk, Import(path, "*", "", node.start_point[0] + 1))
    for argument in arguments:
        if argument.type in _WORD and _FUNCTION_NAME.fullmatch(word := walk.text_of(argument)):
            line = argument.start_point[0] + 1
            if command in _RUNNING:
                walk.use(word, line, CALL, Name(word, -1, Space.FUNCTION))
            else:
                walk.facts.use(word, line, READ, Member(None, word))
    search(walk, node)


TABLE = Table(
    comments=kinds("comment"),
    nodes={
        "program": _program,
        "function_definition": functions.function("name", functions.Form(None), revise=_revise_function),
        "variable_name": _variable,
        "variable_assignment for_statement": _assignment,
        "declaration_command": _declaration,
        "unset_command": _unset,
        "command": _command,
        "word raw_string": values.constant(),
    },
)
