"""Imports, and the names that `__all__` offers."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import Literal, Name, Special
from cidx.facts.model import IMPORT, Export, Import, ImportFlag
from cidx.languages.python import scopes
from cidx.languages.python.vocabulary import MODULE, OPEN_EXPORTS
from cidx.lower.names import add_import
from cidx.lower.parts import children_of, kinds, one
from cidx.lower.walk import Value, Walk

_DEEPEST_MODULE = 24
_LISTS = kinds("list", "tuple", "expression_list", "binary_operator", "parenthesized_expression")
_PATH, _ALIAS = one("name"), one("alias")


def plain_import(walk: Walk, node: Node, context: Value, kind: int) -> None:
    for entry in children_of(node):
        module, alias, line = _module(walk, _PATH(entry) or entry), _ALIAS(entry), entry.start_point[0] + 1
        package = module.partition(".")[0]
        if alias is not None:
            _add(walk, module, "", walk.text_of(alias), line, alias)
            continue
        _add(walk, package, "", package, line)
        if package != module:
            add_import(walk, Import(module, "", "", line, ImportFlag.UNBOUND))


def import_from(walk: Walk, node: Node, context: Value, kind: int) -> None:
    source, *entries = children_of(node)
    module = _module(walk, source)
    for entry in entries:
        path, alias, line = _PATH(entry) or entry, _ALIAS(entry), entry.start_point[0] + 1
        if entry.type == "wildcard_import":
            add_import(walk, Import(module, "*", "", line, ImportFlag.EXPORTED))
        else:
            _add(walk, module, walk.text_of(path), walk.text_of(alias or path), line, path, alias)


def future_import(walk: Walk, node: Node, context: Value, kind: int) -> None:
    for entry in children_of(node):
        walk.note_local(walk.text_of(entry), entry.start_point[0] + 1, IMPORT)


def _module(walk: Walk, node: Node) -> str:
    """A module's name as written. Each of its parts is a use of the module that the name has reached by then."""
    module = "".join(walk.text_of(node).split())
    path = module.lstrip(".")
    reached = module[: len(module) - len(path)]
    for part in path.split(".")[:_DEEPEST_MODULE] if path else ():
        walk.use(part, node.start_point[0] + 1, IMPORT, Special(MODULE, (Literal(reached + part),)))
        reached += part + "."
    return module


def _add(walk: Walk, module: str, name: str, alias: str, line: int, *written: Node | None) -> None:
    is_global = scopes.is_global(walk, alias)
    entry = Import(module, name, alias, line, ImportFlag.EXPORTED if is_global else ImportFlag.UNBOUND)
    imported, before = add_import(walk, entry, *written), walk.frame.names.pop(alias, None)
    if not is_global:
        scopes.bind_target(walk, alias, imported, before)


def note_exports(walk: Walk, node: Node) -> None:
    """Walks what is assigned or added to `__all__`."""
    if node.type == "string":
        name = walk.text_of(node).strip("'\"")
        if name.isidentifier():
            walk.facts.exports.append(Export(name, Name(name)))
            walk.facts.use(name, node.start_point[0] + 1, IMPORT, Name(name))
    elif node.type in _LISTS:
        for child in children_of(node):
            note_exports(walk, child)
    else:
        walk.facts.exports.append(Export(OPEN_EXPORTS, None))
        walk.lower(node)
