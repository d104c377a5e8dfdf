"""Imports, in both module systems."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import Imported
from cidx.facts.model import CALL, IMPORT, Import, ImportFlag
from cidx.languages.typescript.state import key, line_of
from cidx.languages.typescript.vocabulary import DEFAULT_EXPORT, REQUIRED
from cidx.lower.names import add_import
from cidx.lower.parts import children_of, one
from cidx.lower.walk import Value, Walk

PASSED_ON = ImportFlag.EXPORTED | ImportFlag.UNBOUND

_FIRST_ARGUMENT = one("arguments/#0")
_CLAUSE = one(":import_clause,import_require_clause")


def add(walk: Walk, module: str, name: str, alias: str, node: Node, flags: int, binds: bool = False) -> Imported:
    walk.state.is_module |= walk.frame.scope < 0
    return add_import(walk, Import(module, name, alias, line_of(node), flags), binds=binds)


def _bind(walk: Walk, module: str, name: str, alias_node: Node, flags: int = 0) -> Imported:
    """An import that gives a name to the current scope."""
    alias, is_nested = walk.text_of(alias_node), walk.frame.in_body or walk.frame.scope >= 0
    imported = add(walk, module, name, alias, alias_node, flags | (ImportFlag.UNBOUND if is_nested else 0), is_nested)
    if foreseen := walk.foreseen.pop(alias_node.start_byte, None):
        walk.flow.assign(foreseen, imported)
    walk.use(alias, line_of(alias_node), IMPORT, imported)
    return imported


def _bind_member(walk: Walk, module: str, name_node: Node | None, alias_node: Node, flags: int = 0) -> None:
    name = key(walk, name_node)
    imported = _bind(walk, module, name, alias_node, flags)
    if name_node is not None and name != walk.text_of(alias_node):
        walk.use(name, line_of(name_node), IMPORT, imported)


def loaded_by(walk: Walk, call: Node | None, loader: str = "require") -> str | None:
    """The module that `require("m")` or `import("m")` names."""
    if call is None or call.type != "call_expression" or not walk.source.startswith(loader.encode(), call.start_byte):
        return None
    function, first = call.child_by_field_name("function"), _FIRST_ARGUMENT(call)
    is_load = function and first and function.end_byte - function.start_byte == len(loader) and first.type == "string"
    return key(walk, first) if is_load else None


def note_lazy(walk: Walk, body: Node | None) -> None:
    """Whatever is given `() => import("m")`, be it a router or a wrapper, loads the default export."""
    if body is not None and (module := loaded_by(walk, body, "import")) is not None:
        walk.use(DEFAULT_EXPORT, line_of(body), IMPORT, add(walk, module, DEFAULT_EXPORT, "", body, ImportFlag.UNBOUND))


def use_require(walk: Walk, call: Node) -> None:
    """A module may define its own, as in `const require = createRequire(url)`."""
    walk.use_name("require", line_of(call), CALL)


def bind_loaded(walk: Walk, pattern: Node, value: Node | None) -> bool:
    """Treats `x = require("m")`, `x = require("m").x`, `{x} = require("m")` and `= await import("m")` as imports."""
    if value is None:
        return False
    member = value.child_by_field_name("property") if value.type == "member_expression" else None
    if value.type == "await_expression":
        module, flags = loaded_by(walk, value.children[-1], "import"), 0
    else:
        module, flags = loaded_by(walk, value.child_by_field_name("object") if member else value), REQUIRED
    if module is None:
        return False
    pairs: list[tuple[Node | None, Node]] = [(member, pattern)]
    if pattern.type == "object_pattern" and not member:
        parts = children_of(pattern)
        pairs = [(each.child_by_field_name("key") or each, each.child_by_field_name("value") or each) for each in parts]
    if not all("identifier" in alias.type for _, alias in pairs):
        return False
    if flags:
        use_require(walk, value)
    for name_node, alias in pairs:
        _bind_member(walk, module, name_node, alias, flags)
    return True


def statement(walk: Walk, node: Node, context: Value, kind: int) -> None:
    module, clause = key(walk, node.child_by_field_name("source")), _CLAUSE(node)
    if clause is None:
        add(walk, module, "", "", node, ImportFlag.UNBOUND)
        return
    if clause.type == "import_require_clause":
        _bind(walk, key(walk, clause.child_by_field_name("source")), "", clause.named_children[0], REQUIRED)
        return
    for part in clause.named_children:
        if part.type == "identifier":
            _bind(walk, module, DEFAULT_EXPORT, part)
        elif part.type == "namespace_import" and part.named_child_count:
            _bind(walk, module, "", part.named_children[-1])
        for specifier in part.named_children if part.type == "named_imports" else ():
            if name := specifier.child_by_field_name("name"):
                _bind_member(walk, module, name, specifier.child_by_field_name("alias") or name)
