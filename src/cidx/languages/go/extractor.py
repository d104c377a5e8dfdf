"""The facts of a Go file: its package, imports and declarations. The sibling modules lower what those hold."""

from __future__ import annotations

import re

from tree_sitter import Node

from cidx.facts.expressions import Applied, Defined, Expr, Literal, Name, Special
from cidx.facts.model import Facts, Flag, Import, Shape
from cidx.languages.go.statements import StatementWalker
from cidx.languages.go.types import BODY_KINDS
from cidx.languages.go.vocabulary import NAMED_IMPORT, NEW_TYPE, RECEIVER_ARGUMENT
from cidx.languages.policy import Language
from cidx.lower.brackets import parse_mended
from cidx.syntax.walker import children_of, first_child, handles

_DECLARATION = rb"(?<=\n)(?:func|type|var|const|import)\b"
_PACKAGE_IN_PATH = r"(?:go-)?([^/]+?)(?:[-.]go)?(?:[./]v\d+)?$"


def extract(source: bytes, language: Language) -> Facts:
    source, root = parse_mended(language.grammar, source, _DECLARATION)
    walker = _FileWalker(source)
    walker.visit_children(root)
    return walker.facts.finish()


class _FileWalker(StatementWalker):
    @handles("package_clause")
    def package(self, node: Node) -> Expr | None:
        if name := first_child(node):
            self.facts.package = self.text(name)
            self.note_local(self.facts.package, name.start_point[0] + 1)
        return None

    @handles("import_spec")
    def import_spec(self, node: Node) -> Expr | None:
        written, name = node.child_by_field_name("path"), node.child_by_field_name("name")
        path, line = self.text(written)[1:-1] if written else "", node.start_point[0] + 1
        if name is None:
            guess = re.search(_PACKAGE_IN_PATH, path)
            self.facts.add_import(Import(path, "", guess[1] if guess else path, line))
        elif name.type == "dot":
            self.facts.add_import(Import(path, "*", "", line))
        else:
            self.facts.add_import(Import(path, "", self.text(name), line, NAMED_IMPORT))
            self.note_local(self.text(name), line)
        return None

    @handles("function_declaration", "method_declaration")
    def function_declaration(self, node: Node) -> Expr | None:
        name = node.child_by_field_name("name")
        if name is None:
            return self.function(node)
        enclosing = self.open_scope()
        owner = self._receiver(node.child_by_field_name("receiver"))
        signature = self.header(node.start_byte, node, node.child_by_field_name("body"))
        outer = self.parent
        self.parent = self.define(name, "method" if owner else "function", node, signature, owner=owner)
        self.facts.shapes[self.parent] = Shape(function=self.function(node))
        self.parent = outer
        self.close_scope(enclosing)
        return None

    def _receiver(self, node: Node | None) -> str:
        """Declares a method's receiver and its type parameters, and returns the name of its type."""
        entry = node and first_child(node)
        written = entry and entry.child_by_field_name("type")
        while written is not None and written.type in ("pointer_type", "parenthesized_type"):
            written = first_child(written)
        if entry is None or written is None:
            return ""
        owner = written.child_by_field_name("type") or written
        for position, argument in enumerate(children_of(written.child_by_field_name("type_arguments"))):
            variable = Special(RECEIVER_ARGUMENT, (Name(self.text(owner)), Literal(str(position))))
            self.introduce(self.text(argument), variable)
        declared = self.visit(written)
        if name := entry.child_by_field_name("name"):
            self.declare(name, declared.generic if type(declared) is Applied else declared)
        return self.text(owner)

    @handles("type_spec", "type_alias")
    def type_declaration(self, node: Node) -> Expr | None:
        name, written = node.child_by_field_name("name"), node.child_by_field_name("type")
        if name is None or written is None:
            return None
        kind = BODY_KINDS.get(written.type, "type")
        flags = NEW_TYPE if kind == "type" and node.type == "type_spec" else 0
        signature = self.opening(node) if kind == "type" else f"{self.header(node.start_byte, node, written)} {kind}"
        index = self.define(name, kind, node, f"type {signature}", flags)
        if self.inherited_flags:
            self.introduce(self.text(name), Defined(index))
        enclosing = self.open_scope()
        variables = self.type_parameters(node)
        if kind == "type":
            self.facts.shapes[index] = Shape(self.typed([index], written), type_variables=variables)
        else:
            self.facts.shapes[index] = Shape(bases=self.type_body(written, index), type_variables=variables)
        self.close_scope(enclosing)
        return None

    @handles("const_declaration")
    def constants(self, node: Node) -> Expr | None:
        """A constant with no value repeats the type and the value of the one before it."""
        repeated: list[Shape] = []
        for spec in children_of(node):
            if spec.type == "const_spec":
                repeated = self._values(spec, "constant", repeated)
            else:
                self.visit(spec)
        return None

    @handles("var_spec")
    def variables(self, node: Node) -> Expr | None:
        self._values(node, "variable", [])
        return None

    def _values(self, spec: Node, kind: str, repeated: list[Shape]) -> list[Shape]:
        names = [name for name in spec.children_by_field_name("name") if name.is_named]
        defined = {} if self.inherited_flags else self._define_values(spec, kind, names)
        declared = self.typed(list(defined.values()), spec.child_by_field_name("type"))
        sources = children_of(spec.child_by_field_name("value"))
        outer = self.parent, self.inherited_flags
        self.parent, self.inherited_flags = next(iter(defined.values()), self.parent), Flag.LOCAL
        values = self.assigned(sources, len(names))
        self.parent, self.inherited_flags = outer
        shapes = [Shape(declared, () if declared or value is None else (value,)) for value in values]
        if not sources and len(repeated) == len(names):
            shapes = repeated
        for position, (name, shape) in enumerate(zip(names, shapes, strict=True)):
            if position in defined:
                self.facts.shapes[defined[position]] = shape
            else:
                self.declare(name, shape.type, *shape.values)
        return shapes

    def _define_values(self, spec: Node, kind: str, names: list[Node]) -> dict[int, int]:
        """The definition of each name, by its position. The blank name defines nothing."""
        signature = f"{'const' if kind == 'constant' else 'var'} {self.opening(spec)}"
        named = [(position, name) for position, name in enumerate(names) if self.text(name) != "_"]
        return {position: self.define(name, kind, spec, signature) for position, name in named}
