"""Exports, in both module systems."""

from __future__ import annotations

from msgspec.structs import replace
from tree_sitter import Node

from cidx.facts.expressions import Defined, Imported, Instance, Literal, Local, Name, Special
from cidx.facts.model import IMPORT, Export, Flag, ImportFlag
from cidx.languages.typescript import declarations, functions, imports, objects
from cidx.languages.typescript.state import detach, key, line_of, move_into, target_of
from cidx.languages.typescript.vocabulary import DEFAULT_EXPORT, EXPORTED, REQUIRED, UNBOUND, WHOLE_EXPORT
from cidx.languages.typescript.wrapping import wrapped
from cidx.lower.definitions import header_of, prefixed
from cidx.lower.parts import one
from cidx.lower.walk import Value, Walk

_NAMED, _DEFAULT = prefixed("declaration", EXPORTED), prefixed("declaration")
_LAST, _FIRST_ARGUMENT = one("#-1"), one("arguments/#0")


def statement(walk: Walk, node: Node, context: Value, kind: int) -> None:
    is_outermost = walk.frame.scope < 0  # an export of a `declare module` block leaves the file a script
    walk.state.is_module |= is_outermost
    tokens = {child.type: child for child in node.children}
    source = node.child_by_field_name("source")
    module = key(walk, source) if source else None
    if declaration := node.child_by_field_name("declaration"):
        is_default = "default" in tokens and is_outermost
        (_DEFAULT if is_default else _NAMED)(walk, node, None, kind)
        if is_default and (name_node := declaration.child_by_field_name("name")):
            walk.facts.exports.append(Export(DEFAULT_EXPORT, Name(walk.text_of(name_node))))
            walk.state.props = Instance(Name(walk.text_of(name_node)))  # a component that is written as a class
    elif "export_clause" in tokens:
        for specifier in tokens["export_clause"].named_children:
            _specifier(walk, specifier, module)
    elif module is not None and "namespace_export" in tokens:
        alias = tokens["namespace_export"].children[-1]
        name = key(walk, alias)
        walk.use(name, line_of(alias), IMPORT, imports.add(walk, module, "", name, alias, imports.PASSED_ON))
    elif module is not None:
        imports.add(walk, module, "*", "", node, imports.PASSED_ON)
    elif "namespace" not in tokens and (value := _LAST(node)):
        if is_outermost:
            name = DEFAULT_EXPORT if "default" in tokens else WHOLE_EXPORT
            export_value(walk, name, tokens.get("default", node.children[0]), value, node)
        else:
            walk.lower(value)


def _specifier(walk: Walk, specifier: Node, module: str | None) -> None:
    name_node = specifier.child_by_field_name("name")
    if name_node is None:
        return
    alias_node = specifier.child_by_field_name("alias") or name_node
    name, alias = key(walk, name_node), key(walk, alias_node)
    if module is not None:
        target: Value = imports.add(walk, module, name, alias, name_node, imports.PASSED_ON)
    else:
        target = target_of(walk, name)
        if walk.frame.scope < 0:
            walk.facts.exports.append(Export(alias, target))
    walk.facts.use(name, line_of(name_node), IMPORT, target)
    if alias not in (name, DEFAULT_EXPORT):
        walk.facts.use(alias, line_of(alias_node), IMPORT, target)


def export_member(walk: Walk, node: Node, name_node: Node, value: Node) -> Value:
    """`exports.name = value`."""
    walk.state.is_module, name = True, walk.text_of(name_node)
    if value.type == "identifier" or imports.loaded_by(walk, value) is not None:
        exported = export_value(walk, name, name_node, value, node)
        if name != walk.text_of(value):
            walk.use(
                name, line_of(name_node), IMPORT, exported if type(exported) in (Name, Defined, Imported) else None
            )
        return exported
    if walk.source.startswith((b"void 0", b"exports."), value.start_byte) and walk.text_of(node).endswith("void 0"):
        return None  # a compiler's announcement of the exports that follow
    outer = detach(walk, -1, 0)
    header = replace(header_of(walk, node, name_node), flags=EXPORTED | UNBOUND)
    draft = declarations.draft_for(walk, header, name_node, "constant", value)
    index = declarations.define_value(walk, draft, header, value, binds=False)
    walk.frame = outer
    return Defined(index)


def export_value(walk: Walk, name: str, marker: Node, value: Node, whole: Node) -> Value:
    """`export default x`, `export = x`, `module.exports = x` or `exports.name = x`. `marker` is the word before it."""
    walk.state.is_module = True
    outer = detach(walk, walk.frame.parent, 0)
    exported: Value
    if name == DEFAULT_EXPORT and walk.state.instance and (options := _options_in(walk, value)):
        walk.state.options = objects.lower(walk, options, None, UNBOUND, True, walk.state.instance)
        walk.frame = outer
        return None
    if value.type in functions.EXPRESSIONS or value.type == "class":
        name_node = value.child_by_field_name("name")
        header = replace(header_of(walk, whole, marker), flags=UNBOUND, start=whole.start_byte)
        draft = declarations.draft_for(walk, header, name_node or marker, "constant", value)
        draft.name = draft.name if name_node else DEFAULT_EXPORT
        exported = Defined(declarations.define_value(walk, draft, header, value))
    elif value.type == "object":
        exported = objects.lower(walk, value, None, UNBOUND, defines_data=True)
        if name == WHOLE_EXPORT:
            _export_entries(walk, walk.facts.unshared(exported))
    elif name == WHOLE_EXPORT and (module := imports.loaded_by(walk, value)) is not None:
        imports.add(walk, module, "*", "", value, imports.PASSED_ON)
        exported = imports.add(walk, module, "", "", value, ImportFlag.UNBOUND | REQUIRED)
    else:
        move_into(walk, outer.parent, outer.placement)
        exported = walk.lower(value, None, IMPORT)
        exported = (value.type == "identifier" and target_of(walk, walk.text_of(value))) or exported
    walk.frame = outer
    walk.facts.exports.append(Export(name, exported))
    return exported


def _options_in(walk: Walk, value: Node) -> Node | None:
    """A component's options, which may be given to a function that only types them."""
    options = _FIRST_ARGUMENT(value) if value.type == "call_expression" else value
    if options is None or options.type != "object":
        return None
    if options != value:
        walk.rest(value, (options,))
    return options


def _export_entries(walk: Walk, literal: Value) -> None:
    """Each key of `module.exports = {...}` is an export, and one that only passes a name on is an alias of it."""
    facts = walk.facts
    entries = literal.operands if type(literal) is Special else ()
    for name, value in zip(entries[::2], entries[1::2], strict=True):
        if type(name) is Literal:
            held = facts.bindings[value.index].values[0] if type(value) is Local else value
            facts.exports.append(Export(name.text, held))
        elif type(value) is Imported:
            facts.add_import(replace(facts.imports[value.index], name="*", flags=imports.PASSED_ON))


def settle_visibility(walk: Walk) -> None:
    """In a module, what is not exported is private. A plain script shares its top level with every other."""
    if not walk.state.is_module:
        return
    definitions = walk.facts.definitions
    offered = {export.value for export in walk.facts.exports}
    offered |= {wrapped(each, walk.facts.unshared) for each in offered}  # its importers may well give it this name
    for index, definition in enumerate(definitions):
        if definition.parent >= 0 or definition.flags & (EXPORTED | Flag.ANONYMOUS) or definition.owner:
            continue
        if Name(definition.name) not in offered and Defined(index) not in offered:
            definitions[index] = replace(definition, flags=definition.flags | Flag.PRIVATE)
