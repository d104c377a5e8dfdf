"""What the table cannot say of Scala's declarations: imports, lists of parameters, extensions and tests."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Defined, Function, Member
from cidx.facts.model import IMPORT, READ, TYPE, Flag, Import, Shape
from cidx.lower import functions, generics, holders, names, variables
from cidx.lower.definitions import body_frame, define, draft_of, header_of, hoisting
from cidx.lower.frames import Draft
from cidx.lower.parts import children_of, every, has_token, kinds, one
from cidx.lower.walk import Construct, Value, Walk

_name, _alias, _type, _body = one("name"), one("alias"), one("type"), one("body")
_identifier = one(":identifier")
_lists, _class_parameters = every(":parameters"), every(":class_parameters/:class_parameter")
_listed_types = one("parameter_types")
_test_word, _test_name = one("function/function"), one("function/arguments/#0")
_NAMED_TYPES = kinds("type_identifier", "generic_type", "stable_type_identifier", "projected_type")
_COMPOUND, _SELECTORS, _WILDCARD = kinds("compound_type"), kinds("namespace_selectors"), kinds("namespace_wildcard")
_VARIANT = kinds("covariant_type_parameter", "contravariant_type_parameter")

hoist = hoisting({"function_definition": "function", "class_definition object_definition": "class"})


def revise(walk: Walk, draft: Draft) -> None:
    frame = walk.frame
    if frame.parent < 0:
        draft.flags &= ~Flag.PRIVATE  # at the top level, that means private to the package
    elif walk.facts.definitions[frame.parent].kind == "module":
        draft.kind = {"method": "function", "field": "variable"}.get(draft.kind, draft.kind)


# Packages and imports


def package(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """A later clause lies inside the earlier ones."""
    path = children_of(_name(node))
    for part in path:
        names.label(walk, part, None, READ)
    if _body(node) is None:
        walk.facts.package = ".".join(filter(None, (walk.facts.package, *map(walk.name_of, path))))
    walk.rest(node, path)


def _paths(node: Node) -> Iterator[tuple[list[Node], Sequence[Node]]]:
    """One declaration may hold several paths, each ending in a name, a wildcard or a list of selectors."""
    path: list[Node] = []
    for child in [*node.children[1:], None]:
        if child is not None and child.type != ",":
            path += [child] if child.is_named and not child.is_extra else []
        elif path:
            yield path[:-1], children_of(path[-1]) if path[-1].type in _SELECTORS else path[-1:]
            path = []


def _use_path(walk: Walk, path: Sequence[Node]) -> Value:
    """It may start at any value in scope."""
    holder: Value = None
    for part in path:
        name, line = walk.name_of(part), part.start_point[0] + 1
        if part is path[0]:
            holder = walk.use_name(name, line, IMPORT)
        else:
            holder = Member(holder, name)
            walk.use(name, line, IMPORT, holder)
    return holder


def imports(walk: Walk, node: Node, context: Value, kind: int) -> None:
    for path, selectors in _paths(node):
        _use_path(walk, path)
        module = ".".join(map(walk.name_of, path)).removeprefix("_root_.")
        for selector in selectors:
            name, alias, line = _name(selector) or selector, _alias(selector), selector.start_point[0] + 1
            if selector.type in _WILDCARD:
                walk.facts.add_import(Import(module, "*", "", line))
            else:
                names.add_import(
                    walk, Import(module, walk.name_of(name), walk.name_of(alias or name), line), name, alias
                )


def exports(walk: Walk, node: Node, context: Value, kind: int) -> None:
    for path, selectors in _paths(node):
        holder = _use_path(walk, path)
        for selector in selectors:
            if selector.type not in _WILDCARD:
                walk.use_member(holder, _name(selector) or selector, IMPORT)


# Types


def type_parameters(definition: Node) -> list[Node]:
    """Their names. Only one with a variance has a node of its own."""
    entries = every(":type_parameters/*")(definition)
    return [_name(each) or each for each in entries if each.type in _VARIANT or each.type == "identifier"]


def upper_bound(name: Node) -> list[Node]:
    following = name.next_named_sibling
    return list(every("type")(following)) if following and following.type == "upper_bound" else []


def named_types(nodes: Sequence[Node]) -> list[Node]:
    parts = (part for each in nodes for part in (children_of(each) if each.type in _COMPOUND else (each,)))
    return [part for part in parts if part.type in _NAMED_TYPES]


def supertypes(node: Node) -> list[Node]:
    return named_types(every(":extends_clause/*")(node))


def construct(walk: Walk, node: Node) -> Sequence[Node]:
    """Methods see every parameter of the class, so each is a field."""
    entries = _class_parameters(node)
    for entry in entries:
        _field(walk, entry)
    return entries


def _field(walk: Walk, node: Node) -> None:
    name, written = _name(node), _type(node)
    header = header_of(walk, node, name)
    declared = walk.lower(written, None, TYPE)
    if name is not None:
        declared = None if is_repeated(node) else declared
        variables.define_variables(walk, header, name, "field", declared, None, None)
    walk.rest(node, (name, written, *header.seen))


def enum_case(walk: Walk, node: Node, context: Value, kind: int) -> None:
    name = _name(node)
    header = header_of(walk, node, name)
    header.flags |= Flag.STATIC
    walk.facts.shapes[define(walk, draft_of(walk, header, name, "constant"))] = Shape(walk.frame.own_type)
    walk.rest(node, (name,))


def self_type(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`self: Other =>` names `this`, whose other type is not followed."""
    name = _identifier(node)
    if name is not None and walk.text_of(name) != "this":
        walk.declare(name, None, walk.frame.this)
    walk.rest(node, (name,))


def parameter_types(walk: Walk, node: Node) -> Sequence[Node]:
    """Those of a function type."""
    written = children_of(_listed_types(node))
    for each in written:
        functions.add_parameter(walk, None, walk.lower(each, None, TYPE))
    return written


# Functions


def is_repeated(parameter: Node) -> bool:
    return (written := _type(parameter)) is not None and written.type == "repeated_parameter_type"


def _explicit(function: Node) -> list[Node]:
    """The lists of parameters that a call has to write."""
    return [each for each in _lists(function) if not has_token(each, "implicit") and not has_token(each, "using")]


def describe_function(walk: Walk, draft: Draft) -> None:
    if not _explicit(draft.node):
        draft.flags |= Flag.PROPERTY
    if draft.name == "this":
        draft.flags |= Flag.CONSTRUCTOR


def curried(definition: Construct) -> Construct:
    """A function with several lists of parameters returns a function of the next list."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        defined = definition(walk, node, context, kind)
        shape = walk.facts.shapes.get(defined.index) if type(defined) is Defined else None
        if type(defined) is not Defined or shape is None or (whole := shape.function) is None:
            return
        remaining = iter(whole.parameters)
        lists = [tuple(islice(remaining, len(every(":parameter")(each)))) for each in _explicit(node)] or [()]
        function = Function(lists.pop(), whole.returns, whole.results)
        while lists:
            function = Function(lists.pop(), function)
        walk.facts.shapes[defined.index] = replace(
            shape, function=replace(function, type_variables=whole.type_variables)
        )

    return lower


def given(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """One with no name defines nothing that code can name."""
    name, index = _name(node), -1
    header = header_of(walk, node, name)
    if name is not None:
        index = define(walk, draft_of(walk, header, name, "variable", _body(node)))
    function = functions.lower_function(walk, node, _GIVEN, index, None, [name, *header.seen])
    if name is not None:
        walk.facts.shapes[index] = Shape(function.returns)


_GIVEN = functions.Form(":parameters/*", "return_type")


def extension(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """Its methods see its parameters."""
    entries, outer, scope = every(":parameters/:parameter")(node), walk.frame, walk.open_scope()
    seen: list[Node | None] = [*entries]
    generics.type_parameters(walk, node, seen)
    types = [walk.lower(_type(each), None, TYPE) for each in entries]
    for entry, declared in zip(entries, types, strict=True):
        if name := _name(entry):
            walk.declare(name, declared, None)
    walk.frame = replace(outer, owner=holders.dotted_name(walk, types[0] if types else None) or "_")
    walk.rest(node, seen)
    walk.frame = outer
    walk.close_scope(scope)


def unless_a_test(call: Construct) -> Construct:
    """Among the members of a class, a call such as `test("name") { ... }` defines a test."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        outer = walk.frame
        word, name = (_test_word(node), _test_name(node)) if outer.in_type else (None, None)
        if word and name and name.type == "string" and walk.text_of(word) in ("test", "property"):
            header = header_of(walk, node, None)
            walk.frame = body_frame(walk, define(walk, draft_of(walk, header, name, "test")))
        value = call(walk, node, context, kind)
        walk.frame = outer
        return value

    return lower
