"""Functions and methods: what `this` is in them, and parameters that JSDoc types or that declare a field."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import (
    Applied,
    Collection,
    Defined,
    Function,
    Instance,
    Parameter,
    ParameterOf,
    Special,
    This,
)
from cidx.facts.model import CALL, TYPE, Flag, Shape
from cidx.languages.typescript import imports
from cidx.languages.typescript.state import detach, documented, key, line_of, move_into
from cidx.languages.typescript.vocabulary import ANY, ARRAY, TUPLE, Form
from cidx.lower import control, functions
from cidx.lower.definitions import define, draft_of, header_of
from cidx.lower.flow import Variable
from cidx.lower.parts import has_token, kinds
from cidx.lower.patterns import declare_local
from cidx.lower.walk import Construct, Value, Walk

EXPRESSIONS = kinds("arrow_function", "function_expression", "generator_function")
_DECLARE_A_FIELD = frozenset({"accessibility_modifier", "readonly", "override_modifier"})
_RETURN = control.returning()


def _enter(walk: Walk, node: Node) -> Sequence[Node]:
    frame, state = walk.frame, walk.state
    frame.this, comments, index = state.opening
    if index >= 0 and state.untyped:
        state.named[frame.function] = Defined(index)
    if comments and state.untyped:
        state.documented[frame.function] = types = documented(walk, comments)
        frame.function.returns = types.get("@returns")
    return ()


def _enter_a_module(walk: Walk, node: Node) -> Sequence[Node]:
    walk.frame.placement &= ~Flag.LOCAL
    return _enter(walk, node)


def _parameters(node: Node) -> list[Node]:
    """With their comments, which are the docs of those that declare a field."""
    listed = node.child_by_field_name("parameters")
    return listed.named_children if listed else node.children_by_field_name("parameter")


_FORM = functions.Form(
    _parameters,
    "return_type|type",
    gives_body=lambda body: body.type != "statement_block",
    is_async=lambda node: has_token(node, "async"),
    enter=_enter,
)
_MODULE = replace(_FORM, enter=_enter_a_module)


def lower(
    walk: Walk,
    node: Node,
    index: int = -1,
    expected: Value = None,
    this: Value = None,
    comments: bytes = b"",
    seen: Sequence[Node] = (),
    form: functions.Form = _FORM,
) -> Function:
    """Walks a function, which is the definition `index` if it has a name, and gives its signature."""
    if node.type == "arrow_function" and (body := node.child_by_field_name("body")):
        this, walk.state.returned = walk.frame.this, body.start_byte
    walk.state.opening = this, comments, index
    walk.state.depth += 1
    signature = functions.lower_function(walk, node, form, index, expected, [node.child_by_field_name("name"), *seen])
    walk.state.depth -= 1
    if signature.type_variables:  # one that nothing decides is `unknown`, which is not the same as not known
        variables = tuple(replace(each, bound=each.bound or ANY) for each in signature.type_variables)
        return replace(signature, type_variables=variables)
    return signature


def lower_named(walk: Walk, node: Node, index: int, expected: Value, this: Value, comments: bytes) -> Function:
    """A function expression that is the value of a definition. Its own name, if any, stands for that definition."""
    imports.note_lazy(walk, node.child_by_field_name("body"))
    scope = walk.open_scope()
    bind_own_name(walk, node, index)
    signature = lower(walk, node, index, expected, this, comments)
    walk.close_scope(scope)
    return signature


def bind_own_name(walk: Walk, node: Node, index: int) -> None:
    if name_node := node.child_by_field_name("name"):
        name, variable = walk.text_of(name_node), Variable(Defined(index), target=Defined(index))
        walk.introduce(name, variable)
        if node.type == "class":
            walk.introduce(name, variable, is_type=True)
        walk.note_local(name, line_of(name_node))


def own_instance(walk: Walk, index: int) -> Value:
    """What `this` is in a plain function: an instance of it, if it is named like a constructor."""
    return This(index) if walk.state.untyped and walk.facts.definitions[index].name[:1].isupper() else None


def declaration(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    name_node, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    header = header_of(walk, node, name_node)
    header.flags |= 0 if body else Flag.DECLARATION
    index = define(walk, draft_of(walk, header, name_node, "function", body))
    signature = lower(walk, node, index, context, own_instance(walk, index), header.comments)
    walk.facts.shapes[index] = Shape(function=signature)
    return Defined(index)


def expression(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    context = None if kind == CALL else context
    if node.child_by_field_name("name") is None:
        imports.note_lazy(walk, node.child_by_field_name("body"))
        return lower(walk, node, -1, context, form=_MODULE if _wraps_the_file(walk, node) else _FORM)
    outer, scope = move_into(walk, walk.frame.parent, Flag.LOCAL), walk.open_scope()
    value = declaration(walk, node, context, kind)
    walk.close_scope(scope)
    walk.frame = outer
    return value


def _wraps_the_file(walk: Walk, function: Node) -> bool:
    """Whether it is the old kind of module: a function at top level that is called at once, or by a loader."""
    if walk.frame.placement & Flag.LOCAL or walk.frame.parent >= 0 or not walk.state.untyped:
        return False
    holder = function.parent
    if holder is not None and holder.type == "arguments":
        callee = holder.prev_named_sibling
        return callee is not None and (
            callee.type in ("parenthesized_expression", "function_expression")
            or walk.source.startswith(b"define", callee.start_byte)
        )
    return holder is not None and holder.type in ("parenthesized_expression", "call_expression")


def method(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """Of a class, an interface or an object type."""
    name_node, holder = node.child_by_field_name("name"), walk.frame.holder
    header = header_of(walk, node, name_node)
    if node.type == "method_signature" and holder >= 0 and walk.facts.definitions[holder].kind == "class":
        header.flags |= Flag.DECLARATION
    header.flags |= Flag.CONSTRUCTOR if key(walk, name_node) == "constructor" else 0
    draft = draft_of(walk, header, name_node, "function", node.child_by_field_name("body"))
    index = define(walk, draft)
    this = This(holder, bool(draft.flags & Flag.STATIC)) if holder >= 0 else None
    signature = lower(walk, node, index, None, this, header.comments, header.seen)
    walk.facts.shapes[index] = replace(shape_of(signature, draft.flags), decorators=draft.decorators)


def shape_of(signature: Function, flags: int) -> Shape:
    """A getter or a setter has the shape of the field that it stands for."""
    if not flags & Flag.PROPERTY:
        return Shape(function=signature)
    return Shape(signature.parameters[0].type) if signature.parameters else Shape(signature.returns, signature.results)


def unnamed(name: str) -> Construct:
    """A call or construct signature."""

    def construct(walk: Walk, node: Node, context: Value, kind: int) -> None:
        draft = draft_of(walk, header_of(walk, node, None), None, "method")
        draft.name = name
        index = define(walk, draft)
        walk.facts.shapes[index] = Shape(function=lower(walk, node, index))

    return construct


def static_block(walk: Walk, node: Node, context: Value, kind: int) -> None:
    lower(walk, node, this=This(walk.frame.holder, static=True))


def returning(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    if node.named_child_count:
        walk.state.returned = node.named_children[0].start_byte
    return _RETURN(walk, node, context, kind)


def parameter(walk: Walk, node: Node) -> None:
    """In either grammar. A rest parameter keeps the type of the whole, which may be a tuple."""
    own, state, field = walk.frame.function, walk.state, node.child_by_field_name
    pattern, annotation, default = node, None, None
    if node.type == "assignment_pattern":
        pattern, default = field("left") or node, field("right")
    elif node.type.endswith("_parameter"):
        pattern, annotation, default = field("pattern") or node, field("type"), field("value")
        for decorator in node.children_by_field_name("decorator"):
            walk.lower(decorator)
    name = walk.text_of(pattern) if pattern.type == "identifier" else ""
    declared = walk.lower(annotation, None, TYPE) if annotation else state.documented.get(own, {}).get(name)
    value = Instance(declared) if declared else own.itself and ParameterOf(own.itself, len(own.parameters))
    if value is None and (named := state.named.get(own)):  # callers may tell what it holds
        value = ParameterOf(named, len(own.parameters))
    if pattern.type == "this":
        walk.frame.this = walk.short(value)
        return
    is_rest = pattern.type == "rest_pattern"
    if is_rest and not declared:
        value = Collection(ARRAY.name, (value,))
    fallback = walk.operand(default, value)
    if default and not declared and not own.itself:
        value = walk.flow.either((value, fallback)) if state.untyped else fallback
        declared = None if state.untyped else Special(Form.TYPEOF, (fallback,))
    if not name:
        walk.bind(pattern, value, declare_local)
    elif pattern.start_byte > node.start_byte and any(each.type in _DECLARE_A_FIELD for each in node.children):
        _declare_field(walk, node, pattern, value)
    else:
        walk.declare(pattern, None, value, follows=state.untyped and not declared)
    if is_rest and annotation and type(declared) is Applied and declared.generic == TUPLE:
        own.parameters += (Parameter(name, each, "?" in walk.text_of(annotation)) for each in declared.arguments)
    else:
        optional = default is not None or node.type == "optional_parameter" or state.untyped
        written = declared or (None if own.itself or annotation else ANY)
        own.parameters.append(Parameter(name, written, optional, is_rest))


def _declare_field(walk: Walk, parameter: Node, name_node: Node, value: Value) -> None:
    holder = walk.frame.holder
    outer = detach(walk, holder, walk.facts.definitions[holder].flags & Flag.LOCAL if holder >= 0 else Flag.LOCAL)
    index = define(walk, draft_of(walk, header_of(walk, parameter, name_node), name_node, "field"))
    walk.frame = outer
    walk.facts.shapes[index] = Shape(values=(value,))
    walk.introduce(walk.text_of(name_node), Variable(Defined(index), target=Defined(index)))
