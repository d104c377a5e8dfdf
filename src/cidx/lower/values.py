"""Constructs for values and types that are built from their parts."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import KEY_OF, Applied, Builtin, Collection, Expr, Index, Instance, Literal, Special
from cidx.facts.model import CALL, INHERIT, ITEM_STORE, READ, TYPE, WRITE, Link, Use
from cidx.lower.flow import MOST_OPTIONS
from cidx.lower.parts import Part, Parts, children_of, every, one
from cidx.lower.walk import TYPE_USES, Construct, Value, Walk, search

LONGEST_LITERAL = 120
_LONGEST_TUPLE = 12


def constant(value: Value = None) -> Construct:
    """A node that holds no names."""
    return lambda walk, node, context, kind: value


def opaque(value: Value = None, kind: int = READ) -> Construct:
    """A node whose value does not depend on its parts, which are used in the given way."""

    def lower(walk: Walk, node: Node, context: Value, _: int) -> Value:
        search(walk, node, None, kind)
        return value

    return lower


def same(part: Part = "#0", kind: int | None = None) -> Construct:
    """A node that stands for one of its parts: parentheses, a pointer, a nullable type. `kind` says how it is used."""
    pick = one(part)
    is_child = isinstance(part, str) and "/" not in part

    def lower(walk: Walk, node: Node, context: Value, given: int) -> Value:
        inner = pick(node)
        if not is_child or inner is None or node.named_child_count > 1:
            walk.rest(node, (inner,))
        return walk.lower(inner, context, given if kind is None or given == INHERIT else kind)

    return lower


def derived(make: Callable[..., Value], *parts: Part, kind: int = READ) -> Construct:
    """`make(*values)` of some parts: `derived(Awaited, "#0")`. With the kind `TYPE` they are types."""
    picks = [one(part) for part in parts]

    def lower(walk: Walk, node: Node, context: Value, _: int) -> Value:
        found = [pick(node) for pick in picks]
        values = [walk.operand(each, None, kind) for each in found]
        walk.rest(node, found)
        return make(*values)

    return lower


def gathered(make: Callable[[tuple[Value, ...]], Value], parts: Parts = "*", kind: int = TYPE) -> Construct:
    """`make(values)` of any number of parts: `gathered(Either)`. A single part stands for itself."""
    pick = every(parts)

    def lower(walk: Walk, node: Node, context: Value, given: int) -> Value:
        found = pick(node)
        walk.rest(node, found)
        if len(found) == 1:
            return walk.lower(found[0], context, given if given in TYPE_USES else kind)
        return make(tuple([walk.operand(each, None, kind) for each in found]))

    return lower


def choose(key: Callable[[Walk, Node], Hashable], options: Mapping[object, Construct], other: Construct) -> Construct:
    """One of several constructs, where a grammar has one kind of node for all of them."""
    return lambda walk, node, context, kind: options.get(key(walk, node), other)(walk, node, context, kind)


def by_token(part: Part, options: Mapping[object, Construct], other: Construct) -> Construct:
    """Chooses by the kind of a part, such as an operator."""
    pick = one(part)
    return choose(lambda walk, node: (found := pick(node)) and found.type, options, other)


def by_use(as_type: Construct, as_value: Construct) -> Construct:
    """A node that is written alike as a type and as a value."""
    return lambda walk, node, context, kind: (as_type if kind in TYPE_USES else as_value)(walk, node, context, kind)


def by_kind(options: Mapping[int, Construct], other: Construct) -> Construct:
    """Chooses by how the node is used, as for `this(...)`."""
    return lambda walk, node, context, kind: options.get(kind, other)(walk, node, context, kind)


def number(plain: Value, suffixes: Mapping[str, Value]) -> Construct:
    """A number whose type follows from its last letters. The first suffix to fit wins, in either case."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        text = walk.text_of(node).lower()
        return plain if text.isdecimal() else next((suffixes[end] for end in suffixes if text.endswith(end)), plain)

    return lower


# Types


def builtin(walk: Walk, node: Node, context: Value, kind: int) -> Value:
    """A type that is a keyword."""
    return Builtin(walk.text_of(node))


def applied(generic: Part | Builtin, arguments: Parts) -> Construct:
    """A generic type or function with its type arguments. The syntax may itself name the type, as that of an array."""
    pick_generic, pick_arguments = one(None if isinstance(generic, Builtin) else generic), every(arguments)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        head, written = pick_generic(node), pick_arguments(node)
        value = generic if isinstance(generic, Builtin) else walk.operand(head, context, kind)
        values = tuple([walk.operand(each, None, TYPE) for each in written])
        walk.rest(node, (head, *written))
        return Applied(value, values) if values else value

    return lower


def cast(value: Part, to: Part) -> Construct:
    pick_value, pick_type = one(value), one(to)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        inner, written = pick_value(node), pick_type(node)
        result = Instance(walk.operand(written, None, TYPE))
        walk.lower(inner, result)
        walk.rest(node, (inner, written))
        return result

    return lower


# Strings


def literal(walk: Walk, text: str, node: Node, context: Value) -> Literal | None:
    """A string whose text may matter, as a key, a tag or a name. One that may be a name is also a link."""
    spaces = text.count(" ")
    if len(text) > LONGEST_LITERAL or spaces > 1 or "\n" in text:
        return None
    if not spaces and text.lower() != text.upper():
        walk.facts.links.append(Link(node.start_point[0] + 1, text, context))
    return Literal(text)


def string(plain: Expr, *, quotes: str = "\"'", interpolates: bytes = b"") -> Construct:
    """A string, which is a `plain` one unless its text may matter. It holds code only if it holds `interpolates`."""

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        start, end = node.start_byte, node.end_byte
        if interpolates and walk.source.find(interpolates, start, end) >= 0:
            search(walk, node)
            return plain
        if end - start > LONGEST_LITERAL + 2:
            return plain
        text = walk.text[start:end]
        opening = text.find(text[-1]) if text and text[-1] in quotes else -1
        return literal(walk, text[opening:].strip(text[-1]), node, context) or plain if 0 <= opening < 3 else plain

    return lower


# Containers


def key_of(container: Expr) -> Special:
    """The place of a key in a container."""
    return Special(KEY_OF, (container,))


def note_store(walk: Walk, node: Node, place: Value, value: Value) -> None:
    """Records `container[key] = value`, where a container has no declared type to say what it holds."""
    if type(place) is Index and place.of is not None and value is not None and type(value) is not Literal:
        walk.mentions[ITEM_STORE].others.append(Use(node.start_point[0] + 1, WRITE, place, None, walk.short(value)))


def index(of: Part, key: Part, *, calls_through: bool = False) -> Construct:
    """`of[key]`. If it `calls_through`, `f[T](x)` is a call of `f`."""
    pick_of, pick_key = one(of), one(key)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        holder, written = pick_of(node), pick_key(node)
        is_callee = calls_through and kind == CALL
        container = walk.operand(holder, context, kind) if is_callee else walk.operand(holder)
        text = walk.text_of(written) if written and written.end_byte - written.start_byte < 4 else ""
        value = Literal(text) if text.isdecimal() else walk.operand(written, container and key_of(container))
        if node.named_child_count != 2:
            walk.rest(node, (holder, written))
        if kind == WRITE and walk.table.flow_typed:
            note_store(walk, node, Index(container, value), context)
        return container and Index(container, value)

    return lower


def sequence(name: str, items: Parts = "*", *, positional: str = "") -> Construct:
    """A literal container of the built-in type `name`; or, if it is short, of a `positional` type such as a tuple."""
    pick = every(items)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        written = pick(node)
        if items != "*":
            walk.rest(node, written)
        whole = walk.short(context)
        if positional and len(written) <= _LONGEST_TUPLE:
            places = [whole and Index(whole, Literal(str(position))) for position in range(len(written))]
            return Collection(positional, tuple([walk.operand(*each) for each in zip(written, places, strict=True)]))
        item = whole and Index(whole)
        return Collection(name, (_any_of(walk, [walk.lower(each, item) for each in written]),))

    return lower


def mapping(name: str, key: Part, value: Part, entries: Parts = "*") -> Construct:
    """A literal container of the built-in type `name`. An entry that lacks a key or a value could hold anything."""
    pick_entries, pick_key, pick_value = every(entries), one(key), one(value)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> Value:
        whole, links = walk.short(context), walk.facts.links
        keys: list[Value] = []
        values: list[Value] = []
        for entry in pick_entries(node):
            left, right = pick_key(entry), pick_value(entry)
            if left is None or right is None:
                keys.append(walk.lower(entry) and None)
                values.append(None)
            else:
                keys.append(walk.operand(left, whole and key_of(whole)))
                last = len(links) - 1
                values.append(walk.operand(right, Index(whole, keys[-1])))
                if type(keys[-1]) is Literal and last >= 0 and links[last].text == keys[-1].text:
                    links[last] = replace(links[last], value=values[-1])
        return Collection(name, (_any_of(walk, keys), _any_of(walk, values)))

    return lower


def record(type: Part, body: Part = ".", kind: int = TYPE) -> Construct:
    """A value of a named type, written field by field. Each child of its body is lowered with the value as context."""
    pick_type, pick_body = one(type), one(body)

    def lower(walk: Walk, node: Node, context: Value, _: int) -> Value:
        written, entries = pick_type(node), pick_body(node)
        whole = walk.short(Instance(walk.operand(written, None, kind)) if written else context)
        for entry in children_of(entries):
            if entry != written:
                walk.lower(entry, whole)
        if entries != node:
            walk.rest(node, (written, entries))
        return whole

    return lower


def entry(key: Part, value: Part) -> Construct:
    """`key: value` in a record. With the same part for both, it is the shorthand that names a field and a variable."""
    pick_key, pick_value = one(key), one(value)

    def lower(walk: Walk, node: Node, context: Value, kind: int) -> None:
        left, right = pick_key(node), pick_value(node)
        field = left and walk.use_member(context, left, WRITE)
        if right == node:
            walk.use_name(walk.name_of(node), node.start_point[0] + 1)
            return
        walk.lower(right, field)
        if node.named_child_count > 2:
            walk.rest(node, (left, right))

    return lower


def _any_of(walk: Walk, values: list[Value]) -> Value:
    """Strings that differ only in their text count as one, so that a long list of names still has a type."""
    texts = [each for each in values if type(each) is Literal]
    if len(texts) > MOST_OPTIONS:
        values = [Literal(""), *(each for each in values if type(each) is not Literal)]
    return walk.short(walk.flow.either(values)) if values else None
