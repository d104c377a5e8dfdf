"""Variables and fields, whose value decides what kind of definition they are; classes, enums and namespaces."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec.structs import astuple, replace
from tree_sitter import Node

from cidx.facts.expressions import Collection, Defined, Instance, Member, This
from cidx.facts.model import IMPORT, TYPE, Flag, Shape
from cidx.languages.typescript import functions, imports, objects, patterns
from cidx.languages.typescript.state import detach, documented, key, move_into, sign_whole
from cidx.languages.typescript.vocabulary import A_NULL, AUGMENTS, DECLARED_PROPS, EXPORTED, GLOBAL, UNBOUND
from cidx.lower import holders
from cidx.lower.definitions import Header, define, draft_of, header_of
from cidx.lower.flow import Variable
from cidx.lower.frames import Draft
from cidx.lower.parts import children_of, every, kinds, one
from cidx.lower.patterns import assign_name
from cidx.lower.variables import define_variables
from cidx.lower.walk import Leaf, Value, Walk, search

_TRANSPARENT = kinds("parenthesized_expression", "as_expression", "satisfies_expression")
_HOOK = re.compile(r"use[A-Z]")
_GIVES_A_FUNCTION = re.compile(r"callback|event$|handler$|fn$|debounce|throttle|memoize", re.I)
_FIRST, _FIRST_ARGUMENT = one("#0"), one("arguments/#0")
_HERITAGE, _FIELD_NAME = every(":class_heritage/*"), one("name|property")


def is_definition(walk: Walk, value: Node | None) -> bool:
    """Whether a variable with this value is a definition even inside a block."""
    if value is None:
        return False
    form = value.type
    if form == "call_expression":
        return bool(_wrapper(walk, value))
    return form in functions.EXPRESSIONS or form == "class" or (form == "object" and not walk.frame.placement)


def defines(walk: Walk, keyword: str, pattern: Node, value: Node | None) -> bool:
    """What a call gives a `let` or a `var` may yet be replaced."""
    may_change = keyword != "const" and value is not None and value.type == "call_expression"
    return pattern.type == "identifier" and not may_change and is_definition(walk, value)


def _wrapper(walk: Walk, call: Node) -> str:
    """The name of a function or a hook that is given a function to make something of: `debounce(() => ...)`."""
    callee, first = call.children[0], _FIRST_ARGUMENT(call)
    if first is None or first.type not in functions.EXPRESSIONS:
        return ""
    name = walk.text_of(callee.children[-1] if callee.type == "member_expression" else callee)
    return name if callee.type == "identifier" or _HOOK.match(name) else ""


def variables(walk: Walk, node: Node, context: Value, _: int) -> None:
    keyword, declarators = node.children[0].type, node.named_children
    kind = "constant" if keyword == "const" else "variable"
    statement: Header | None = None
    for declarator in declarators:
        pattern, value = declarator.child_by_field_name("name"), declarator.child_by_field_name("value")
        if pattern is None:
            walk.lower(declarator)
        elif imports.bind_loaded(walk, pattern, value):
            continue
        elif walk.frame.in_body and not defines(walk, keyword, pattern, value):
            comments = walk.preambles.above(node.start_byte)[2] if walk.state.untyped else b""
            _declare_locals(walk, pattern, _declared(walk, declarator, comments), value, keyword)
        else:
            header = statement = statement or header_of(walk, node, pattern)
            if sum(not each.is_extra for each in declarators[:8]) > 1:
                header = replace(header_of(walk, declarator, pattern), flags=statement.flags)
            if pattern.type == "identifier":
                define_value(walk, draft_for(walk, header, pattern, kind, value), header, value, typed=declarator)
            else:
                declared = _declared(walk, declarator, header.comments)
                first = len(walk.facts.definitions)
                define_variables(walk, header, pattern, kind, declared, value, sign_whole)
                if value and walk.source.startswith((b"$props()", b"Astro.props"), value.start_byte):
                    taken = objects.of_definitions(walk, range(first, len(walk.facts.definitions)))
                    walk.state.props = Instance(declared) if declared else Collection(DECLARED_PROPS, (taken,))


def _declared(walk: Walk, node: Node | None, comments: bytes) -> Value:
    """The type of a variable or a field: after a colon, or in the `@type` tag above it."""
    if annotation := node and node.child_by_field_name("type"):
        return walk.lower(annotation, None, TYPE)
    return documented(walk, comments).get("@type")


def _declare_locals(walk: Walk, pattern: Node, declared: Value, source: Node | None, keyword: str) -> None:
    wanted = declared and Instance(walk.short(declared))
    value = walk.lower(source, wanted) if source else A_NULL
    if type(value) is Member and value.name == walk.text_of(pattern):
        taken = value
    elif value is None and source and source.type == "member_expression":
        taken = Member(None, walk.text_of(source.children[-1]))
    else:
        taken = None
    # TypeScript fixes the type of a variable that starts with a value.
    follows = not declared and keyword != "const" and (walk.state.untyped or value is A_NULL)
    walk.bind(pattern, wanted or value, local_leaf(keyword, follows))
    if taken and taken.name == walk.text_of(pattern):
        patterns.carry(walk, pattern, taken)


def local_leaf(keyword: str, follows: bool) -> Leaf:
    """A `var` outlives its block, and declaring it again only assigns to it."""

    def leaf(walk: Walk, node: Node, value: Value) -> None:
        if keyword == "var" and node.start_byte not in walk.foreseen and is_own_variable(walk, node):
            assign_name(walk, node, value)
        else:
            walk.declare(node, None, value, follows=follows, lasting=keyword == "var")

    return leaf


def is_own_variable(walk: Walk, name_node: Node) -> bool:
    variable = walk.frame.names.get(walk.text_of(name_node))
    return variable is not None and variable.function is walk.frame.function


def draft_for(walk: Walk, header: Header, name_node: Node, kind: str, value: Node | None) -> Draft:
    """A name that is given a value. A function or a class decides the kind, and ends the signature."""
    name, inner, body = walk.text_of(name_node), value, None
    while inner is not None and inner.type in _TRANSPARENT:
        inner = _FIRST(inner)
    function = inner
    while function is not None and function.type == "call_expression":  # as in `memo(forwardRef(() => ...))`
        function = _FIRST_ARGUMENT(function)
    if value is not None and value.type == "class":
        kind, body = "class", value.child_by_field_name("body")
    elif function is not None and function.type in functions.EXPRESSIONS:
        is_component = name[:1].isupper() and not name.isupper()
        if function == inner or is_component or (inner and _GIVES_A_FUNCTION.search(_wrapper(walk, inner))):
            kind = "method" if kind == "field" else "function"
        if function == inner or function.start_point[0] != function.end_point[0]:
            body = function.child_by_field_name("body")
    elif inner is not None and inner.type in ("object", "array") and inner.start_point[0] != inner.end_point[0]:
        body = inner
    draft = draft_of(walk, header, name_node, kind, body)
    if body is None:
        sign_whole(walk, draft)
    return draft


def define_value(
    walk: Walk,
    draft: Draft,
    header: Header,
    value: Node | None,
    *,
    typed: Node | None = None,
    this: Value = None,
    binds: bool = True,
) -> int:
    """Adds a definition, walks its value, and gives it its shape. `typed` is the node that may annotate it."""
    outer = walk.frame if binds else detach(walk, walk.frame.parent, walk.frame.placement)
    if value is not None and value.type == "class":
        walk.state.naming = draft
        made = CLASS(walk, value, None, 0)
        walk.frame = outer
        _declared(walk, typed, b"")
        return made.index if type(made) is Defined else -1
    index = define(walk, draft)
    walk.frame = outer
    move_into(walk, index)
    declared = _declared(walk, typed, header.comments)
    expected = declared and Instance(walk.short(declared))
    if value is not None and value.type in functions.EXPRESSIONS:
        this = this or functions.own_instance(walk, index)
        shape = Shape(declared, (), functions.lower_named(walk, value, index, expected, this, header.comments))
    elif value is None:
        shape = Shape(declared)
    else:
        move_into(walk, index, Flag.LOCAL if outer.in_type else 0)
        was_in_hook = walk.state.in_hook
        walk.state.in_hook |= not outer.in_body and not declared and _makes_a_hook(draft.name, value)
        held = walk.lower(value, expected) if outer.in_type else _lower_data(walk, value, expected)
        walk.state.in_hook = was_in_hook
        shape = Shape(declared, () if declared else (held,))
    walk.frame = outer
    walk.facts.shapes[index] = replace(shape, decorators=draft.decorators) if draft.decorators else shape
    return index


def _makes_a_hook(name: str, value: Node) -> bool:
    """With type arguments, a type declares its members."""
    calls = (value, value.children[0]) if value.type == "call_expression" and _HOOK.match(name) else ()
    return bool(calls) and not any(each.child_by_field_name("type_arguments") for each in calls)


def _lower_data(walk: Walk, value: Node, expected: Value) -> Value:
    """The keys of an untyped literal are its holder's members, also through `as const` and `Object.freeze`."""
    literal: Node | None = value
    if value.type == "as_expression" and len(children_of(value)) == 1:
        literal = _FIRST(value)
    elif walk.source.startswith(b"Object.freeze({", value.start_byte) and value.children[0].type == "member_expression":
        literal = _FIRST_ARGUMENT(value) if walk.text_of(value.children[0]) == "Object.freeze" else None
    if literal is not None and literal.type == "object":
        return objects.lower(walk, literal, expected, 0, defines_data=expected is None)
    return walk.lower(value, expected)


def field(walk: Walk, node: Node, context: Value, kind: int) -> None:
    name_node, value, outer = _FIELD_NAME(node), node.child_by_field_name("value"), walk.frame
    if name_node is None or outer.holder < 0:
        search(walk, node)
        return
    header, name = header_of(walk, node, name_node), key(walk, name_node)
    if header.flags & Flag.STATIC:
        walk.frame = replace(outer, this=This(outer.holder, static=True))
    draft = draft_for(walk, header, name_node, "field", value)
    index = define_value(walk, draft, header, value, typed=node, this=walk.frame.this)
    walk.frame = outer
    if walk.state.untyped:
        walk.state.fields[outer.holder, name] = index


def _bases(node: Node) -> list[Node]:
    clauses = _HERITAGE(node)
    return [base for each in clauses for base in (children_of(each) if each.type == "implements_clause" else (each,))]


def _name_the_class(walk: Walk, draft: Draft) -> None:
    naming, walk.state.naming = walk.state.naming, None
    if naming is not None:
        for name, value in zip(Draft.__struct_fields__, astuple(naming), strict=True):
            setattr(draft, name, value)
    elif draft.name_node is None:
        draft.name = "class"


def _enter_class(walk: Walk, node: Node) -> Sequence[Node]:
    holder = walk.frame.holder
    if node.type == "class":
        functions.bind_own_name(walk, node, holder)
    if walk.state.untyped:
        names = map(_FIELD_NAME, children_of(node.child_by_field_name("body")))
        walk.state.fields.update({(holder, walk.text_of(name)): -1 for name in names if name})
    return ()


CLASS = holders.type_definition("class", bases=_bases, enter=_enter_class, revise=_name_the_class)


def class_expression(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    outer = detach(walk, walk.frame.parent, Flag.LOCAL if node.child_by_field_name("name") else walk.frame.placement)
    walk.prefixes[node.start_byte] = node, UNBOUND
    value = CLASS(walk, node, context, kind)
    walk.frame = outer
    return value


def enum(walk: Walk, node: Node, context: Value, kind: int) -> None:
    name_node, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    index = define(walk, draft_of(walk, header_of(walk, node, name_node), name_node, "enum", body))
    outer, scope = walk.frame, walk.open_scope()
    walk.frame = holders.type_frame(walk, index)
    for member in body.named_children if body else ():
        if member.is_extra:
            walk.lower(member)
            continue
        named = member.child_by_field_name("name") or member
        walk.lower(member.child_by_field_name("value"))
        header = replace(header_of(walk, member, named), flags=Flag.STATIC)
        constant = Defined(define(walk, draft_of(walk, header, named, "constant")))
        walk.facts.shapes[constant.index] = Shape(Defined(index))
        walk.introduce(key(walk, named), Variable(constant, target=constant))
    walk.close_scope(scope)
    walk.frame = outer


def namespace(walk: Walk, node: Node, context: Value, kind: int) -> None:
    """`namespace a.b` is two, one inside the other. `declare global` is one too."""
    is_global = node.type == "ambient_declaration"
    name_node = node.children[1] if is_global else node.child_by_field_name("name")
    body = node.children[-1] if is_global else node.child_by_field_name("body")
    if name_node is None:
        search(walk, node)
        return
    header, written, is_quoted = header_of(walk, node, name_node), walk.text_of(name_node), name_node.type == "string"
    header.flags |= (AUGMENTS if is_quoted or written == GLOBAL else 0) | (UNBOUND if is_global else 0)
    outer, scope = walk.frame, walk.open_scope()
    for name in [written] if is_quoted else written.split("."):
        draft = draft_of(walk, header, name_node, "module", body)
        draft.name = name.strip()
        index = define(walk, draft)
        detach(walk, index, outer.placement)
        walk.frame.scope, header.flags = index, EXPORTED
    if body is not None:
        search(walk, body)
    walk.close_scope(scope)
    walk.frame = outer


def import_alias(walk: Walk, node: Node, context: Value, kind: int) -> None:
    name_node, *rest = children_of(node)
    index = define(walk, draft_of(walk, header_of(walk, node, name_node), name_node, "constant"))
    walk.facts.shapes[index] = Shape(values=tuple(walk.lower(part, None, IMPORT) for part in rest))
