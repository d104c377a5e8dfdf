"""What counts as a definition in Lua: named functions, what a file assigns at its top level, and tests."""

from __future__ import annotations

import re

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Name, This
from cidx.facts.model import CALL, READ, Export, Flag, Import, Shape
from cidx.languages.lua.statements import field_name, paired, required_module, sources, targets
from cidx.languages.lua.vocabulary import RETURNED
from cidx.lower.definitions import define, draft_of, header_of
from cidx.lower.flow import Variable
from cidx.lower.functions import Form, lower_function
from cidx.lower.names import add_import
from cidx.lower.parts import every, has_token, one
from cidx.lower.variables import lower_value
from cidx.lower.walk import Construct, Value, Walk

_PATH = re.compile(r"\w+(?:\.\w+)*").fullmatch
_name, _table, _member, _value = one("name"), one("table"), one("field|method"), one("value")
_parameters, _assignment, _content = one("parameters"), one(":assignment_statement"), one("content")
_arguments, _first_parameter, _returned = every("arguments/*"), one("parameters/#0"), one("#0/#0")


def _declare_self(walk: Walk, node: Node) -> None:
    """In a function of a table, `self` is that table, whether a colon or a first parameter gives it."""
    frame, first, name = walk.frame, _first_parameter(node), _name(node)
    takes_self = (name and name.type == "method_index_expression") or (first and walk.text_of(first) == "self")
    if takes_self and frame.this == This(frame.parent) and node.start_byte in walk.state:
        walk.introduce("self", Variable(frame.this, function=frame.function, declared=frame.this))


FUNCTION = Form(prepare=_declare_self)


def _split(walk: Walk, target: Node) -> tuple[Node | None, str]:
    """The name that a target defines, and the table in which it does."""
    if target.type == "identifier":
        return target, ""
    table = _table(target)
    if table is None or target.type == "bracket_index_expression":
        return None, ""
    return _member(target), walk.text_of(table) if _PATH(walk.text_of(table)) else "_"


def _define_function(walk: Walk, statement: Node, target: Node, code: Node, flags: int = 0) -> None:
    name, owner = _split(walk, target)
    parameters = _parameters(code)
    header = header_of(walk, statement, name)
    draft = draft_of(walk, header, name, "function", parameters and parameters.next_sibling)
    draft.owner, draft.flags = owner, draft.flags | flags
    walk.lower(_table(target))
    index, definitions = define(walk, draft), walk.facts.definitions
    if target.type != "method_index_expression":
        definitions[index] = replace(definitions[index], kind="function")
    walk.state.add(code.start_byte)
    walk.facts.shapes[index] = Shape(function=lower_function(walk, code, FUNCTION, index, None, [target]))


def function(walk: Walk, node: Node, context: Value, kind: int) -> None:
    if target := _name(node):
        _define_function(walk, node, target, node, Flag.PRIVATE if has_token(node, "local") else 0)
    else:
        walk.rest(node, ())


def _assigns_a_function(walk: Walk, statement: Node, assignment: Node, flags: int) -> bool:
    named, written = targets(assignment), sources(assignment)
    if len(named) != 1 or len(written) != 1 or written[0].type != "function_definition":
        return False
    if _split(walk, named[0])[0] is None:
        return False
    _define_function(walk, statement, named[0], written[0], flags)
    return True


def local(walk: Walk, node: Node, context: Value, kind: int) -> None:
    assignment = _assignment(node) or node
    if not _assigns_a_function(walk, node, assignment, Flag.PRIVATE):
        for name, value in paired(walk, assignment):
            walk.declare(name, None, value)


def function_or(assign: Construct) -> Construct:
    """Inside a function, assigning a function replaces one rather than defining it."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        if walk.frame.in_body or not _assigns_a_function(walk, node, node, 0):
            assign(walk, node, None, READ)

    return lower


def test_or(call: Construct) -> Construct:
    """`it("does this", function() end)`."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        callee = _name(node) if walk.source.startswith(b"it", node.start_byte) else None
        given = _arguments(node) if callee and walk.text_of(callee) == "it" else ()
        title = _content(given[0]) if len(given) > 1 and given[1].type == "function_definition" else None
        if title is None:
            return call(walk, node, context, kind)
        index = define(walk, draft_of(walk, header_of(walk, node, title), title, "test"))
        walk.use_name("it", node.start_point[0] + 1, CALL)
        walk.facts.shapes[index] = Shape(function=lower_function(walk, given[1], FUNCTION, index))
        walk.rest(node, (callee, *given[:2]))
        return None

    return lower


# The top level


def chunk(walk: Walk, node: Node, context: Value, kind: int) -> None:
    for statement in node.named_children:
        if statement.type == "variable_declaration":
            _top_level(walk, statement, _assignment(statement) or statement, Flag.PRIVATE)
        elif statement.type == "assignment_statement":
            _top_level(walk, statement, statement, 0)
        elif statement.type == "return_statement":
            _export(walk, statement)
        else:
            walk.lower(statement)


def _top_level(walk: Walk, statement: Node, assignment: Node, flags: int) -> None:
    named, written = targets(assignment), sources(assignment)
    if _assigns_a_function(walk, statement, assignment, flags):
        return
    if flags and len(named) == len(written) == 1 and _imports(walk, named[0], written[0]):
        return
    header = header_of(walk, statement, None)
    header.start = statement.start_byte
    for position, target in enumerate(named):
        source = written[position] if position < len(written) else None
        name, owner = _split(walk, target)
        if name is None:
            walk.lower(target)
            walk.lower(source)
            continue
        walk.lower(_table(target))
        draft = draft_of(walk, header, name, "variable")
        draft.owner, draft.flags = owner, draft.flags | flags
        index = define(walk, draft)
        if source is not None and source.type == "table_constructor":
            _functions_in(walk, source, index, 0)
        elif source is not None:
            walk.facts.shapes[index] = Shape(None, (lower_value(walk, index, source),))
    walk.rest(assignment, (*named, *written))


def _imports(walk: Walk, alias: Node, source: Node) -> bool:
    member = _member(source) if source.type == "dot_index_expression" else None
    module = required_module(walk, (member and _table(source)) or source)
    if module:
        line = alias.start_point[0] + 1
        walk.use_name("require", source.start_point[0] + 1, CALL)
        add_import(
            walk, Import(module, walk.text_of(member) if member else "", walk.text_of(alias), line), member, alias
        )
    return bool(module)


def _functions_in(walk: Walk, table: Node, parent: int, flags: int) -> None:
    outer = walk.frame
    walk.frame = replace(outer, parent=parent)
    for field in table.named_children:
        name, code = field_name(field), _value(field)
        if name and code and code.type == "function_definition":
            _define_function(walk, field, name, code, flags)
        else:
            walk.lower(field)
    walk.frame = outer


def _export(walk: Walk, statement: Node) -> None:
    """What is put in a local table that the file does not return is private, as the table is."""
    returned = _returned(statement)
    if returned is not None and returned.type == "table_constructor":
        _functions_in(walk, returned, -1, Flag.STATIC)  # fields of the module, not globals
        walk.rest(statement, (returned,))
        return
    walk.lower(statement)
    if returned is not None and walk.source.startswith(b"setmetatable(", returned.start_byte):
        returned = next(iter(_arguments(returned)), None)
    if returned is None or returned.type != "identifier":
        return
    table, definitions = walk.text_of(returned), walk.facts.definitions
    walk.facts.exports.append(Export(RETURNED, Name(table)))
    kept_inside = {each.name for each in definitions if each.flags & Flag.PRIVATE and each.parent < 0} - {table}
    for index, each in enumerate(definitions):
        if each.owner.partition(".")[0] in kept_inside:
            definitions[index] = replace(each, flags=each.flags | Flag.PRIVATE)
