"""How Zig finds names: every file is a struct, and an import is a constant."""

from __future__ import annotations

import posixpath

from cidx.facts.expressions import Literal, Special
from cidx.facts.files import File
from cidx.facts.model import Import
from cidx.resolve.evident import EvidentRules
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Library,
    Meaning,
    Module,
    Symbol,
    Value,
    defined_by,
    with_confidence,
)


class Rules(EvidentRules):
    members_anywhere = False
    has_inheritance = False

    def _declared(self, file: File, parent: int, name: str) -> Meaning:
        """A container's declarations of a name. One that only imports it stands for what it imports."""
        outline = self.resolver.outline(file)
        for index in outline.children(parent):
            if (definition := outline.definitions[index]).kind == "import" and definition.name == name:
                values = self.resolver.body(file).shape(index).values
                return with_confidence(self.resolver.meaning(file, values[0]), "import") if values else UNSURE
        return defined_by(each for each in self.resolver.children(file, parent, name) if each.definition.kind != "test")

    def look_up(self, file: File, name: str, scope: int) -> Meaning:
        for parent in (*(holder.index for holder in self.enclosing(file, scope)), -1):
            if found := tuple(each for each in self._declared(file, parent, name) if not _is_field(each.symbol)):
                return found
        return UNSURE

    def find_export(self, file: File, name: str) -> Meaning:
        return self._declared(file, -1, name)

    def find_module(self, file: File, entry: Import) -> Value:
        if entry.module in ("std", "builtin"):
            return Library(entry.module)
        path = posixpath.normpath(posixpath.join(posixpath.dirname(file.path), entry.module))
        found = self.snapshot.by_path.get(path)
        return Module(self.module_name(found), (found,)) if found else UNKNOWN

    def special(self, file: File, expr: Special) -> Value:
        match expr.operands:
            case (Literal(text=path),):
                return self.resolver.module(file, Import(path, "", "", 0))
        return Module(self.module_name(file), (file,))

    def instance_of(self, kind: Value) -> Value:
        return kind if isinstance(kind, Module) else super().instance_of(kind)

    def names_a_type(self, symbol: Symbol) -> bool:
        return symbol.definition.kind == "constant" or super().names_a_type(symbol)


def _is_field(symbol: Symbol | None) -> bool:
    """Fields and the tags of an enum are reached only through a dot."""
    if symbol is None:
        return False
    kind, words = symbol.definition.kind, symbol.definition.signature.split()
    return kind in ("field", "constant") and "const" not in words[:2] and "var" not in words[:3]
