"""What the table cannot say of Dart's declarations: directives, rows of variables, parameters and constructors."""

from __future__ import annotations

from collections.abc import Sequence

from tree_sitter import Node

from cidx.facts.expressions import Function, Parameter, Passing, Super, This
from cidx.facts.model import CALL, TYPE, WRITE, Flag, Import, ImportFlag, Shape
from cidx.languages.dart.chains import first_type, following, preceding, types_in
from cidx.languages.dart.vocabulary import PART, PART_OF
from cidx.lower import names, variables
from cidx.lower.calls import fill_call
from cidx.lower.definitions import Header, define, draft_of, header_of
from cidx.lower.frames import Draft
from cidx.lower.functions import add_parameter
from cidx.lower.parts import children_of, every, has_token, kinds, one
from cidx.lower.walk import Construct, Value, Walk, search

_name, _names, _value = one(":identifier"), every(":identifier"), one("after =")
_uri, _combinators = one(":configurable_uri/:uri|:uri"), every(":combinator")
_own_field, _inherited = one(":constructor_param"), one(":super_formal_parameter")
_arguments, _listed = every(":arguments/*"), one(":arguments")
_BODY, _WRAPPERS = kinds("function_body"), kinds("method_signature")
_BEFORE_THE_BODY = kinds("initializers", "redirection")
_GROUPS = kinds("optional_formal_parameters", "optional_parameter_types")
_TYPE_PARTS = kinds("type_identifier", "type_arguments", "nullable_type", "function_type", "record_type")
_WORDS = kinds("final_builtin", "const_builtin", "inferred_type") | {"static", "late", "external", "covariant", "."}


# Directives


def _module(walk: Walk, node: Node) -> str:
    return walk.text_of(written).strip("'\"") if (written := _uri(node)) else ""


def directive(flags: int) -> Construct:
    """`import` or `export`. The alias of a `*` lists the names that it hides."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        module, prefix, line = _module(walk, node), _name(node), node.start_point[0] + 1
        shown = [name for each in _combinators(node) if has_token(each, "show") for name in _names(each)]
        hidden = [name for each in _combinators(node) if has_token(each, "hide") for name in _names(each)]
        if prefix is not None:
            names.add_import(walk, Import(module, "", walk.name_of(prefix), line), prefix)
        elif not shown:
            walk.facts.add_import(Import(module, "*", " ".join(map(walk.name_of, hidden)), line, flags))
        for name in (*shown, *hidden):
            text, own = walk.name_of(name), ImportFlag.UNBOUND if prefix or name in hidden else flags
            names.add_import(walk, Import(module, text, text, name.start_point[0] + 1, own), name)

    return lower


def part(walk: Walk, node: Node, context: Value, kind: int) -> None:
    flags = PART if node.type == "part_directive" else PART_OF
    walk.facts.add_import(Import(_module(walk, node), "*", "", node.start_point[0] + 1, flags | ImportFlag.UNBOUND))


# Types and variables


def supertypes(node: Node) -> list[Node]:
    """In the order of look-up: the last mixin first."""
    holder = one(":mixin_application_class/:mixin_application|superclass")(node) or node
    mixins = types_in(one(":mixins")(holder))
    return [*reversed(mixins), *types_in(holder), *types_in(one(":interfaces")(node))]


def alias_name(node: Node) -> Node | None:
    """In the old form, the result's type comes before it."""
    written = [each for each in types_in(node) if each.type == "type_identifier"]
    return written[0 if has_token(node, "=") else -1] if written else None


def extension(block: Construct) -> Construct:
    """Its name is a definition of its own, since it can be imported and applied."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        if name := _name(node):
            draft = draft_of(walk, header_of(walk, node, name), name, "type", one("body")(node))
            draft.end_line = name.start_point[0] + 1
            define(walk, draft)
        block(walk, node, context, kind)

    return lower


def enum_constant(walk: Walk, node: Node, context: Value, kind: int) -> None:
    name = _name(node)
    header = header_of(walk, node, name)
    header.flags |= Flag.STATIC
    walk.facts.shapes[define(walk, draft_of(walk, header, name, "constant"))] = Shape(walk.frame.own_type)
    walk.rest(node, (name, *header.seen))


def fields(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """The list of names. Their modifiers and their type are its earlier siblings."""
    row = [node]
    while (before := preceding(row[0])) is not None and before.type in _TYPE_PARTS | _WORDS:
        row.insert(0, before)
    words, start = {each.type for each in row}, row[0].start_byte
    first, decorators, comments = walk.preambles.above(start)
    written = next((each for each in row if each.type in _TYPE_PARTS), None)
    declared = walk.lower(written, None, TYPE)
    for entry in children_of(node):
        header = Header(entry, first, comments, decorators, Flag.STATIC if "static" in words else 0, start)
        if name := _name(entry):
            sort = "constant" if "const_builtin" in words else "variable"
            variables.define_variables(walk, header, name, sort, declared, _value(entry), None)
        else:
            walk.lower(entry)


# Functions


def _body_of(signature: Node) -> Node | None:
    parent = signature.parent
    after = following(parent if parent is not None and parent.type in _WRAPPERS else signature)
    return after if after is not None and after.type in _BODY else None


def code(signature: Node) -> Node | None:
    """A function's body is the neighbour of its signature."""
    return next(iter(children_of(_body_of(signature))), None)


def stray_body(walk: Walk, node: Node, context: Value, kind: int) -> None:
    if (before := preceding(node)) is None or not before.type.endswith("_signature"):
        search(walk, node)


def member(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """A signature's modifiers stand beside it."""
    signature = next((each for each in children_of(node) if each.type.endswith("_signature")), None)
    if signature is not None:
        walk.prefixes[signature.start_byte] = node, 0
    for child in children_of(node):
        if signature is None or child.type not in _BEFORE_THE_BODY:
            walk.lower(child)


def with_its_body(walk: Walk, draft: Draft) -> None:
    node = draft.node
    after = following(node)
    if after is not None and after.type in _BODY:
        draft.end_line = after.end_point[0] + 1
        draft.signature = draft.signature.removesuffix(" async")
    elif draft.kind == "method" and not draft.flags & (Flag.CONSTRUCTOR | Flag.STATIC):
        draft.flags |= Flag.ABSTRACT


def constructor_name(node: Node) -> Node | None:
    return next(reversed(_names(node)), None)


def describe_constructor(walk: Walk, draft: Draft) -> None:
    """A named one is called like a static method."""
    is_named = draft.name_node is not None and (dot := preceding(draft.name_node)) is not None and dot.type == "."
    draft.flags |= Flag.STATIC if is_named else Flag.CONSTRUCTOR
    with_its_body(walk, draft)


def enter_constructor(walk: Walk, node: Node) -> Sequence[Node]:
    frame = walk.frame
    frame.function.returns = frame.own_type
    frame.this = This(frame.holder) if frame.holder >= 0 else None
    return ()


def initialize(walk: Walk, node: Node) -> None:
    """The initialisers see the parameters."""
    if (after := following(node)) is not None and after.type in _BEFORE_THE_BODY:
        walk.lower(after)


def initializer(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`field = value`, `super.name(...)` or `this.name(...)`."""
    name, own = _name(node), walk.frame.this
    if node.type == "field_initializer" and name is not None:
        walk.lower(_value(node), walk.use_member(own, name, WRITE))
    elif _listed(node) is not None and type(own) is This:
        callee: Value = Super(own.owner) if one(":super")(node) else walk.frame.own_type
        slot = walk.facts.bind()
        fill_call(walk, slot, walk.use_member(callee, name, CALL, slot) if name else callee, _arguments(node))
    else:
        search(walk, node)


def parameters(walk: Walk, node: Node) -> None:
    """A whole list. A default, and the word `required`, are neighbours of their parameter."""
    is_group = node.type in _GROUPS
    passing = Passing.BY_NAME if has_token(node, "{") else Passing.BY_POSITION
    for child in children_of(node):
        before = preceding(child)
        if child.type in _GROUPS or child.type.endswith("_parameter_types"):
            parameters(walk, child)
        elif child.type in ("formal_parameter", "normal_parameter_type", "typed_identifier"):
            is_optional = (is_group or passing == Passing.BY_NAME) and (before is None or before.type != "required")
            _parameter(walk, one(":typed_identifier")(child) or child, is_optional, passing)
        else:
            walk.lower(child)


def _parameter(walk: Walk, node: Node, is_optional: bool, passing: int) -> None:
    """`this.name` and `super.name` declare no variable, and have the type of their field."""
    shorthand = _own_field(node) or _inherited(node)
    name, written = _name(shorthand or node), first_type(shorthand or node)
    declared = walk.lower(written, None, TYPE)
    if shorthand is not None and name is not None:
        field = walk.use_member(walk.frame.this, name, WRITE)
        walk.frame.function.parameters.append(Parameter(walk.name_of(name), field, is_optional, False, passing))
    elif (inner := one(":formal_parameter_list")(node)) is not None:
        scope, own = walk.open_scope(), walk.frame.function
        outer, own.parameters = own.parameters, []
        parameters(walk, inner)
        taken, own.parameters = own.parameters, outer
        walk.close_scope(scope)
        add_parameter(walk, name, Function(tuple(taken), declared), is_optional, None, passing)
        return
    else:
        add_parameter(walk, name, declared, is_optional, None, passing)
    walk.rest(node, (name, written))
