"""What the table cannot say of Kotlin's declarations: imports, constructors, companions and extensions."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Applied, Builtin, Defined, Function, Instance, Member, Parameter, Special, This
from cidx.facts.model import IMPORT, READ, TYPE, Flag, Import, Shape
from cidx.languages.kotlin.syntax import NAME, TYPES, token
from cidx.languages.kotlin.vocabulary import COMPANION, IN_CONSTRUCTOR, ROOT
from cidx.lower import holders, names
from cidx.lower.calls import fill_call
from cidx.lower.definitions import body_frame, define, draft_of, header_of
from cidx.lower.frames import Draft
from cidx.lower.functions import add_parameter
from cidx.lower.parts import children_of, every, kinds, one
from cidx.lower.walk import Value, Walk, search

_name, _type, _type_name, _body = one(NAME), one(TYPES), one(":type_identifier"), one(":class_body")
_path, _alias, _wildcard = every(":identifier/*"), one(":import_alias/#0"), one(":wildcard_import")
_specifiers, _arguments = every(":delegation_specifier/#0"), every(":value_arguments/*")
_primary, _class_parameters = one(":primary_constructor"), every(":class_parameter")
_default, _keyword, _modifiers = one("after ="), one(":binding_pattern_kind"), every(":modifiers/*")
_receiver, _segments, _function_body = one("receiver"), every(":type_identifier"), one(":function_body")
_WITH_ARGUMENTS = kinds("constructor_invocation", "explicit_delegation")
_NAMED_TYPE, _PARAMETER = kinds("user_type"), kinds("parameter")


def package(walk: Walk, node: Node, context: Value, kind: int) -> None:
    path = _path(node)
    walk.facts.package = ".".join(map(walk.name_of, path))
    for part in path:
        walk.note_local(walk.name_of(part), part.start_point[0] + 1, READ)
    walk.rest(node, path)


def import_header(walk: Walk, node: Node, context: Value, kind: int) -> None:
    path, alias = _path(node), _alias(node)
    leading, line = path if _wildcard(node) else path[:-1], node.start_point[0] + 1
    holder: Value = Special(ROOT)
    for part in leading:
        holder = Member(holder, walk.name_of(part))
        walk.use(holder.name, line, IMPORT, holder)
    module = ".".join(map(walk.name_of, leading))
    if _wildcard(node):
        walk.facts.add_import(Import(module, "*", "", line))
    elif path:
        names.add_import(
            walk, Import(module, walk.name_of(path[-1]), walk.name_of(alias or path[-1]), line), path[-1], alias
        )
    walk.rest(node, (*path, alias))


# Functions


def result(function: Node) -> Node | None:
    """An anonymous function also has its receiver among its children."""
    colon = token(":")(function)
    return colon and next((each for each in every(TYPES)(function) if each.start_byte > colon.start_byte), None)


def name_the_owner(walk: Walk, draft: Draft) -> None:
    """An extension is outlined under the name of its receiver's type."""
    written = _receiver(draft.node)
    if written is not None:
        while written.type not in _NAMED_TYPE and written.type != "function_type" and (inner := _type(written)):
            written = inner
        draft.owner = ".".join(map(walk.name_of, _segments(written))) or "Function"


def describe_function(walk: Walk, draft: Draft) -> None:
    name_the_owner(walk, draft)
    if not draft.flags & Flag.DECLARATION and _function_body(draft.node) is None:
        draft.flags |= Flag.ABSTRACT


def extend(walk: Walk, node: Node) -> None:
    """`this` in an extension function is the function's own, so that a smart cast can narrow it."""
    if _receiver(node) and _name(node):
        walk.frame.this = This(walk.frame.parent)


def parameters(walk: Walk, node: Node) -> None:
    """The modifiers and the default of a parameter are its neighbours in the list."""
    children = children_of(node)
    defaults = {each.start_byte for each in every("after =")(node)}
    is_variadic = False
    for child, following in zip(children, [*children[1:], None], strict=False):
        if child.type in _PARAMETER:
            declared = walk.lower(_type(child), None, TYPE)
            walk.rest(child, (_name(child), _type(child)))
            default = following if following and following.start_byte in defaults else None
            walk.lower(default, default and Instance(walk.short(declared)))
            add_parameter(walk, _name(child), declared, default is not None, _array_of if is_variadic else None)
            is_variadic = False
        elif child.start_byte not in defaults:
            is_variadic = any(walk.text_of(each) == "vararg" for each in child.named_children)
            walk.lower(child)


def _array_of(item: Value) -> Value:
    return Instance(Applied(Builtin("Array"), (item.type if type(item) is Instance else None,)))


# Classes


def supertypes(node: Node) -> list[Node]:
    return [_type(each) or each if each.type in _WITH_ARGUMENTS else each for each in _specifiers(node)]


def construct(walk: Walk, node: Node) -> Sequence[Node]:
    """The primary constructor, and what it passes to the supertypes."""
    primary, outer, scope = _primary(node), walk.frame, walk.open_scope()
    if around := walk.state.receivers.pop(node.start_byte, ()):
        outer.receivers = (outer.this, *around)
    if primary is not None:
        _primary_constructor(walk, primary)
    walk.frame = body_frame(walk, -1)
    _pass_to_supertypes(walk, node, walk.facts.shapes[outer.holder].bases)
    walk.frame = outer
    walk.close_scope(scope)
    return [*_specifiers(node), *filter(None, [primary])]


def _pass_to_supertypes(walk: Walk, node: Node, bases: Sequence[Value]) -> None:
    for specifier, written, base in zip(_specifiers(node), supertypes(node), bases, strict=True):
        if specifier.type in _WITH_ARGUMENTS:
            fill_call(walk, walk.facts.bind(), base, _arguments(specifier))
            walk.rest(specifier, (written, *_arguments(specifier)))


def _primary_constructor(walk: Walk, node: Node) -> None:
    """It is a definition with no name. A parameter with `val` or `var` is a property, and any other a local."""
    entries, signature = _class_parameters(node), list[Parameter]()
    plain = walk.state.constructors.setdefault(walk.frame.holder, {})
    for entry in node.named_children:
        name = _name(entry) if entry in entries else None
        if name is None:
            walk.lower(entry)
            continue
        written, default = _type(entry), _default(entry)
        header = header_of(walk, entry, name)
        declared = walk.lower(written, None, TYPE)
        is_variadic = any(walk.text_of(each) == "vararg" for each in _modifiers(entry))
        signature.append(Parameter(walk.name_of(name), declared, is_variadic or default is not None, is_variadic))
        walk.lower(default, default and Instance(walk.short(declared)))
        walk.rest(entry, (name, written, default, *header.seen))
        held = Applied(Builtin("Array"), (declared,)) if is_variadic else declared
        if _keyword(entry):
            header.flags |= IN_CONSTRUCTOR
            index = define(walk, draft_of(walk, header, name, "field"))
            walk.facts.shapes[index] = Shape(held, decorators=tuple(header.decorators))
        else:
            plain[walk.name_of(name)] = walk.declare(name, held, None)
    draft = draft_of(walk, header_of(walk, node, None), None, "method")
    draft.flags |= Flag.CONSTRUCTOR
    draft.end_line = draft.start_line
    walk.facts.shapes[define(walk, draft)] = Shape(function=Function(tuple(signature)))


def delegation_call(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`this(...)` or `super(...)`."""
    callee = walk.frame.own_type if token("this")(node) else names.parent(walk, node, None, READ)
    fill_call(walk, walk.facts.bind(), callee, _arguments(node))


def companion(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """Its members are static members of its class, as they are called. Its own definition holds its supertypes."""
    name, body, outer = _type_name(node), _body(node), walk.frame
    header = header_of(walk, node, name)
    draft = draft_of(walk, header, name, "class", body)
    draft.flags |= Flag.STATIC | COMPANION
    draft.end_line = (name or node).start_point[0] + 1
    index = define(walk, draft)
    bases = holders.lower_bases(walk, supertypes(node))
    walk.facts.shapes[index] = Shape(bases=bases)
    _pass_to_supertypes(walk, node, bases)
    walk.rest(node, (name, body, *header.seen, *_specifiers(node)))
    walk.frame = replace(outer, scope=index, placement=outer.placement | Flag.STATIC, this=This(outer.holder, True))
    if body is not None:
        search(walk, body)
    walk.frame = outer


def _inherit_from_the_enum(walk: Walk, node: Node) -> Sequence[Node]:
    definitions = walk.facts.definitions
    holders.add_bases(walk, Defined(definitions[definitions[walk.frame.holder].parent].parent))
    return ()


_entry_body = holders.type_definition("class", None, ".", enter=_inherit_from_the_enum)


def enum_entry(walk: Walk, node: Node, context: Value, kind: int) -> None:
    name, body, outer = _name(node), _body(node), walk.frame
    header = header_of(walk, node, name)
    header.flags |= Flag.STATIC
    index = define(walk, draft_of(walk, header, name, "constant", body))
    walk.facts.shapes[index] = Shape(outer.own_type, decorators=tuple(header.decorators))
    walk.frame = replace(outer, parent=index)
    if arguments := _arguments(node):
        fill_call(walk, walk.facts.bind(), outer.own_type, arguments)
    walk.rest(node, (name, body, *arguments, *header.seen))
    if body is not None:
        _entry_body(walk, body, None, READ)
    walk.frame = outer
