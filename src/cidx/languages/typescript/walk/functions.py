"""Functions, lambdas, methods and signatures."""

from __future__ import annotations

from collections.abc import Callable

from tree_sitter import Node

from cidx.facts.expressions import (
    Applied,
    Awaited,
    Defined,
    Either,
    Expr,
    Function,
    Instance,
    Parameter,
    ParameterOf,
    Special,
    This,
    TypeVariable,
)
from cidx.facts.model import TYPE, Binding, Flag, Shape
from cidx.languages.typescript.vocabulary import ANY, TUPLE, UNBOUND, Form
from cidx.languages.typescript.walk import docs, patterns
from cidx.languages.typescript.walk.state import IN_A_BODY, Frame, Handler, Walk, last_named, operands

EXPRESSIONS = frozenset({"arrow_function", "function_expression", "generator_function"})
DECLARATIONS = frozenset({"function_declaration", "generator_function_declaration", "function_signature"})

_MOST_RESULTS = 6

OnProperty = Callable[[Node, Node, Binding], Expr]


def type_variables(walk: Walk, node: Node) -> tuple[TypeVariable, ...]:
    """Brings a declaration's type parameters into the current scope."""
    listed = None if walk.untyped else node.child_by_field_name("type_parameters")
    if listed is None:
        return ()
    parameters = [(part, name) for part in listed.named_children if (name := part.child_by_field_name("name"))]
    for _, name_node in parameters:
        declare_type_variable(walk, name_node)
    found = []
    for part, name_node in parameters:
        bound = walk.atom(walk.type(part.child_by_field_name("constraint")))
        variable = declare_type_variable(walk, name_node, bound)
        found.append(TypeVariable(variable.name, bound, walk.type(part.child_by_field_name("value"))))
    return tuple(found)


def declare_type_variable(walk: Walk, name_node: Node, bound: Expr | None = None) -> TypeVariable:
    variable = TypeVariable(walk.text(name_node), bound)
    walk.enter(walk.types, variable.name, variable)
    walk.mention_local(variable.name, name_node, TYPE)
    return variable


def lower(
    walk: Walk,
    node: Node,
    index: int = -1,
    expected: Expr | None = None,
    this: Expr | None = None,
    on_property: OnProperty | None = None,
    placement: int = IN_A_BODY,
) -> Function:
    """Walks a function, which is the definition `index` if it has a name, and gives its signature."""
    mark, outer_frame = walk.mark(), walk.frame
    outer = walk.within(walk.parent if index < 0 else index, placement)
    frame = walk.frame = Frame(outer_frame.this if node.type == "arrow_function" else this)
    expected = walk.atom(expected)
    documented = _documented_types(walk, node, index)
    variables = type_variables(walk, node)
    parameters = _parameters(walk, node, expected, documented, on_property)
    annotation = None if walk.untyped else node.child_by_field_name("return_type") or node.child_by_field_name("type")
    returns = walk.type(annotation) if annotation else documented.get("@returns")
    is_async = False
    if body := node.child_by_field_name("body"):
        is_async = any(child.type == "async" for child in node.children)
        frame.wants_results = annotation is None and not node.type.startswith("generator")
        frame.expected = Instance(returns) if returns else expected and Special(Form.RETURNED, (expected,))
        if is_async and frame.expected:
            frame.expected = Awaited(frame.expected)
        _body(walk, body)
    walk.leave(mark)
    for name, previous in frame.shadowed_by_var.items():
        if previous is None:
            walk.values.pop(name, None)
        else:
            walk.values[name] = previous
    walk.frame = outer_frame
    walk.within(*outer)
    return Function(parameters, returns, tuple(frame.results), variables, is_async)


def _documented_types(walk: Walk, node: Node, index: int) -> dict[str, Expr | None]:
    if not walk.untyped or index < 0:
        return {}
    line_start = walk.source.rfind(b"\n", max(node.start_byte - 200, 0), node.start_byte) + 1
    return docs.declared_types(docs.comment_before(walk.source, line_start))


def _body(walk: Walk, body: Node) -> None:
    if body.type == "statement_block":
        walk.value(body)
    else:
        add_result(walk, body)


def add_result(walk: Walk, node: Node | None) -> None:
    frame = walk.frame
    if node is None:
        return
    frame.result_start = node.start_byte
    result = walk.value(node, frame.expected)
    if frame.wants_results and len(frame.results) < _MOST_RESULTS:
        frame.results.append(walk.atom(result))


def _parameters(
    walk: Walk, node: Node, expected: Expr | None, documented: dict[str, Expr | None], on_property: OnProperty | None
) -> tuple[Parameter, ...]:
    listed = node.child_by_field_name("parameters")
    nodes = operands(listed) if listed else node.children_by_field_name("parameter")
    found: list[Parameter] = []
    for part in nodes:
        pattern, annotation, default = _parts(walk, part)
        if pattern is None:
            continue
        name = walk.text(pattern) if pattern.type == "identifier" else ""
        declared = walk.type(annotation) if annotation else documented.get(name)
        if pattern.type == "this":
            walk.frame.this = Instance(declared)
            continue
        variadic = pattern.type == "rest_pattern"
        value = Instance(declared) if declared else expected and ParameterOf(expected, len(found))
        if variadic and not declared:
            value = Special(Form.ARRAY, (value,))
        if default is not None:
            fallback = walk.atom(walk.value(default, value))
            if not declared and not expected:
                value = Either((None, fallback)) if walk.untyped else fallback
                declared = None if walk.untyped else Special(Form.TYPEOF, (fallback,))
        if name and on_property and _declares_property(part):
            walk.enter(walk.values, name, on_property(part, pattern, Binding(values=(value,))))
        else:
            bind_pattern(walk, pattern, value)
        optional = default is not None or part.type == "optional_parameter" or walk.untyped
        if variadic and type(declared) is Applied and declared.generic == TUPLE and annotation:
            found += (Parameter(name, each, "?" in walk.text(annotation)) for each in declared.arguments)
            continue
        found.append(Parameter(name, declared or (None if expected or annotation else ANY), optional, variadic))
    return tuple(found)


def _parts(walk: Walk, parameter: Node) -> tuple[Node | None, Node | None, Node | None]:
    """The pattern, the annotation and the default, in either grammar."""
    if parameter.type == "assignment_pattern":
        return parameter.child_by_field_name("left"), None, parameter.child_by_field_name("right")
    if not parameter.type.endswith("_parameter"):
        return parameter, None, None
    for decorator in parameter.children_by_field_name("decorator"):
        walk.value(decorator)
    field = parameter.child_by_field_name
    return field("pattern"), field("type"), field("value")


def _declares_property(parameter: Node) -> bool:
    return any(
        child.type in ("accessibility_modifier", "readonly", "override_modifier") for child in parameter.children
    )


def bind_pattern(walk: Walk, pattern: Node, value: Expr | None) -> None:
    for name_node, part in patterns.destructure(walk, pattern, value):
        name = walk.text(name_node)
        local = walk.declare(name, Binding(None, (part,), name_node.start_point[0] + 1))
        if name_node.type == patterns.SHORTHAND:
            walk.carriers.add(local)
        walk.mention_local(name, name_node)


def signature_end(function: Node) -> int | None:
    body = function.child_by_field_name("body")
    return body and body.start_byte


def own_instance(walk: Walk, index: int) -> Expr | None:
    """What `this` is in a plain function: an instance of it, if it is named like a constructor."""
    return This(index) if walk.untyped and walk.facts.definitions[index].name[:1].isupper() else None


def _declaration(walk: Walk, node: Node, _: Expr | None) -> None:
    whole, flags = walk.declared(node)
    name_node = node.child_by_field_name("name")
    if name_node is None:
        lower(walk, node)
        return
    if node.type == "function_signature":
        flags |= Flag.DECLARATION
    index = walk.define(walk.text(name_node), "function", name_node, whole, flags, signature_end(node))
    walk.facts.shapes[index] = Shape(function=lower(walk, node, index, this=own_instance(walk, index)))


def lower_named(walk: Walk, node: Node, index: int, expected: Expr | None, this: Expr | None = None) -> Function:
    """A function expression that is the value of a definition. Its own name, if any, stands for that definition."""
    mark = walk.mark()
    if name_node := node.child_by_field_name("name"):
        name = walk.text(name_node)
        walk.enter(walk.values, name, Defined(index))
        walk.mention_local(name, name_node)
    function = lower(walk, node, index, expected, this)
    walk.leave(mark)
    return function


def _expression(walk: Walk, node: Node, expected: Expr | None) -> Expr | None:
    name_node = node.child_by_field_name("name")
    if name_node is None:
        return lower(walk, node, -1, expected, placement=UNBOUND if _wraps_the_file(walk, node) else IN_A_BODY)
    index = walk.define(walk.text(name_node), "function", name_node, node, IN_A_BODY, signature_end(node))
    walk.facts.shapes[index] = Shape(function=lower_named(walk, node, index, expected, own_instance(walk, index)))
    return Defined(index)


def _wraps_the_file(walk: Walk, function: Node) -> bool:
    """Whether it is the old kind of module: a function at top level that is called at once, or by a loader."""
    if walk.placement & Flag.LOCAL or walk.parent >= 0 or not walk.untyped:
        return False
    holder = function.parent
    if holder is not None and holder.type == "arguments":
        callee = holder.prev_named_sibling
        return callee is not None and (
            callee.type in ("parenthesized_expression", "function_expression") or walk.text(callee)[:7] == "define"
        )
    return holder is not None and holder.type in ("parenthesized_expression", "call_expression")


def _return(walk: Walk, node: Node, _: Expr | None) -> None:
    add_result(walk, last_named(node))


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(DECLARATIONS, _declaration),
    **dict.fromkeys(EXPRESSIONS, _expression),
    "return_statement": _return,
}
