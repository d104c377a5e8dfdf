"""The facts of a Java file: its package, imports, types and members. The sibling modules lower what those hold."""

from __future__ import annotations

import re

from tree_sitter import Node

from cidx.facts.expressions import Applied, Call, Defined, Expr, Function, Imported, Instance, Literal, Member, Special
from cidx.facts.model import CALL, IMPORT, INHERIT, Binding, Definition, Facts, Flag, Import, Shape
from cidx.languages.java import vocabulary as java
from cidx.languages.java.statements import StatementWalker
from cidx.languages.java.types import ANNOTATIONS, Arguments, type_key
from cidx.languages.policy import Language
from cidx.lower.brackets import parse_mended
from cidx.lower.builder import LONGEST_DOC, one_line
from cidx.syntax.walker import children_of, first_child, handles

_DECLARATION = rb"(?:public|protected|private|static|abstract|class|interface|enum|void)\b|@"
_MARKUP = rb"\{@(?:code|link|linkplain|literal|value)\s+#?([^{}]*)\}|</?[a-z]+(?: [^<>]*)?>"
_TYPE_KINDS = {
    "class_declaration": "class",
    "record_declaration": "class",
    "enum_declaration": "enum",
    "interface_declaration": "interface",
    "annotation_type_declaration": "interface",
}
_CONSTRUCTORS = ("constructor_declaration", "compact_constructor_declaration")
_BASE_LISTS = frozenset({"superclass", "super_interfaces", "extends_interfaces"})
_FINAL = 1 << 30  # only tells a constant from a field, and is not stored
_MODIFIERS = {"private": Flag.PRIVATE, "static": Flag.STATIC, "abstract": Flag.ABSTRACT, "final": _FINAL}


def extract(source: bytes, language: Language) -> Facts:
    source, root = parse_mended(language.grammar, source, _DECLARATION)
    walker = _FileWalker(source)
    walker.visit_children(root)
    return walker.facts.finish()


class _FileWalker(StatementWalker):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.inherited_flags = 0  # LOCAL inside a method, an initializer or a value
        self.in_class_body = True

    @handles("package_declaration")
    def package(self, node: Node) -> Expr | None:
        for child in children_of(node):
            if child.type in ANNOTATIONS:
                self.visit(child)
            else:
                parts = _dotted(child)
                self.facts.package = ".".join(map(self.text, parts))
                for part in parts:
                    self.note_local(self.text(part), part.start_point[0] + 1)
        return None

    @handles("import_declaration")
    def import_declaration(self, node: Node) -> Expr | None:
        parts = [part for child in children_of(node) for part in _dotted(child)]
        if len(parts) < 2:
            return None
        *qualifiers, name = map(self.text, parts)
        flags = java.STATIC_IMPORT if any(child.type == "static" for child in node.children) else 0
        line = parts[-1].start_point[0] + 1
        index = self.facts.add_import(Import(".".join(qualifiers), name, "" if name == "*" else name, line, flags))
        if name != "*":
            self.facts.use(name, line, IMPORT, Imported(index))
        for position, (qualifier, part) in enumerate(zip(qualifiers, parts, strict=False), 1):
            if qualifier[:1].islower() and not (flags and position == len(qualifiers)):
                self.note_local(qualifier, part.start_point[0] + 1)
            else:
                target = Special(java.QUALIFIED, (Literal(".".join(qualifiers[:position])),))
                self.facts.use(qualifier, part.start_point[0] + 1, IMPORT, target)
        return None

    @handles("module_declaration")
    def module(self, node: Node) -> Expr | None:
        """Only the directives `uses` and `provides` name types."""
        for directive in children_of(node.child_by_field_name("body")):
            if directive.type in ("uses_module_directive", "provides_module_directive"):
                self.visit_children(directive)
        return None

    def _modifiers(self, node: Node) -> tuple[int, int, Arguments]:
        """A declaration's flags, the offset at which its signature starts, and its annotations."""
        modifiers = node.child(0)
        if modifiers is None or modifiers.type != "modifiers":
            return 0, node.start_byte, ()
        flags, start = 0, -1
        annotations: list[Expr | None] = []
        for child in modifiers.children:
            word = child.type
            if word in ANNOTATIONS:
                annotations.append(self.annotation(child))
            elif not child.is_extra:
                flags |= _MODIFIERS.get(word, 0)
                start = child.start_byte if start < 0 else start
        return flags, modifiers.end_byte if start < 0 else start, tuple(annotations)

    def _define(self, name: Node, kind: str, unit: Node, signature: str, flags: int) -> int:
        lines = name.start_point[0] + 1, unit.start_point[0] + 1, unit.end_point[0] + 1
        flags = flags & ~_FINAL | self.inherited_flags
        doc = _javadoc(self.source, unit.start_byte)
        return self.facts.define(Definition(self.text(name), kind, *lines, signature, self.parent, flags, doc))

    @handles(*_TYPE_KINDS)
    def type_declaration(self, node: Node) -> Expr | None:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if name is None:
            return None
        flags, start, annotations = self._modifiers(node)
        index = self._define(name, _TYPE_KINDS[node.type], node, self.header(start, node, body), flags)
        if not self.in_class_body:
            self.introduce(type_key(self.text(name)), Defined(index))
        enclosing = self.open_scope()
        variables = self.type_parameters(node)
        self.facts.shapes[index] = Shape(bases=self._bases(node), type_variables=variables, decorators=annotations)
        self._class_body(index, body, node.child_by_field_name("parameters"))
        self.close_scope(enclosing)
        return None

    def _bases(self, node: Node) -> Arguments:
        bases: list[Expr | None] = []
        for child in node.named_children:
            if child.type in _BASE_LISTS:
                listed = child if child.type == "superclass" else first_child(child)
                bases += [self.type_as(base, INHERIT) for base in children_of(listed)]
            elif child.type == "permits" or child.is_error:
                self.visit(child)
        return tuple(bases)

    def _class_body(self, index: int, body: Node | None, components: Node | None = None) -> None:
        outer = self.parent, self.owner, self.in_class_body, self.local_classes
        self.parent, self.owner, self.in_class_body = index, index, True
        if self.inherited_flags:
            self.local_classes = [*self.local_classes, (index, len(self.facts.bindings))]
        enclosing = self.open_scope()
        for component in children_of(components):
            self._component(component)
        for member in children_of(body):
            if member.type in ("block", "static_initializer"):
                self._inside(index, member)
            else:
                self.visit(member)
        self.close_scope(enclosing)
        self.parent, self.owner, self.in_class_body, self.local_classes = outer

    def _inside(self, parent: int, node: Node | None, expected: Expr | None = None) -> None:
        """Visits a body or an initial value, where whatever is defined is local."""
        outer = self.parent, self.inherited_flags, self.in_class_body
        self.parent, self.inherited_flags, self.in_class_body = parent, Flag.LOCAL, False
        self.value_for(node, expected)
        self.parent, self.inherited_flags, self.in_class_body = outer

    def _component(self, node: Node) -> None:
        name, declared, variadic = self.parameter(node)
        if name is not None:
            index = self._define(name, "field", node, self.header(node.start_byte, node, None), java.COMPONENT)
            self.facts.shapes[index] = Shape(Applied(java.ARRAY, (declared,)) if variadic else declared)

    @handles("method_declaration", "annotation_type_element_declaration", *_CONSTRUCTORS)
    def method(self, node: Node) -> Expr | None:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if name is None:
            return None
        flags, start, annotations = self._modifiers(node)
        flags |= Flag.CONSTRUCTOR if node.type in _CONSTRUCTORS else 0
        if body is None and b"native" not in self.source[start : name.start_byte].split():
            flags |= Flag.ABSTRACT
        index = self._define(name, "method", node, self.header(start, node, body), flags)
        enclosing = self.open_scope()
        variables = self.type_parameters(node)
        returns = self.with_dimensions(self.visit(node.child_by_field_name("type")), node)
        parameters = self.parameters(node.child_by_field_name("parameters"))
        self.facts.shapes[index] = Shape(function=Function(parameters, returns, (), variables), decorators=annotations)
        for child in node.named_children:
            if child.type == "throws" or child.type in ANNOTATIONS or child.is_error:
                self.visit(child)
        outer, self.returned = self.returned, Instance(returns)
        self._inside(index, body or node.child_by_field_name("value"))
        self.returned = outer
        self.close_scope(enclosing)
        return None

    @handles("field_declaration", "constant_declaration")
    def fields(self, node: Node) -> Expr | None:
        flags, start, annotations = self._modifiers(node)
        flags |= Flag.STATIC | _FINAL if node.type == "constant_declaration" else 0
        kind = "constant" if flags & Flag.STATIC and flags & _FINAL else "field"
        element = self.visit(node.child_by_field_name("type"))
        signature = one_line(self.source[start : min(node.end_byte, start + 1000)].lstrip().partition(b"\n")[0])
        for declarator in node.children_by_field_name("declarator"):
            if name := declarator.child_by_field_name("name"):
                index = self._define(name, kind, node, signature.rstrip(" ;={"), flags)
                declared = self.with_dimensions(element, declarator)
                self.facts.shapes[index] = Shape(declared, decorators=annotations)
                self._inside(index, declarator.child_by_field_name("value"), Instance(declared))
        return None

    @handles("enum_constant")
    def enum_constant(self, node: Node) -> Expr | None:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
        if name is None:
            return None
        _, start, annotations = self._modifiers(node)
        enum = Defined(self.owner)
        index = self._define(name, "constant", node, self.header(start, node, body), Flag.STATIC)
        self.facts.shapes[index] = Shape(enum, decorators=annotations)
        outer = self.parent, self.inherited_flags
        self.parent, self.inherited_flags = index, Flag.LOCAL
        self.call(enum, node)
        self.parent, self.inherited_flags = index, outer[1]
        if body is not None:
            self._anonymous_class(body, enum)
        self.parent = outer[0]
        return None

    @handles("object_creation_expression")
    def creation(self, node: Node) -> Expr | None:
        written, parts = node.child_by_field_name("type"), children_of(node)
        if written is None:
            return None
        # The use of the type's name needs the arguments, and a lambda among them needs the type.
        reserved = self.facts.bind()
        arguments = self.call(reserved, node).arguments
        before = [self.visit(part) for part in parts if part.start_byte < written.start_byte]
        if before and not self.source.startswith(b"new", node.start_byte) and written.type == "type_identifier":
            created: Expr | None = Member(self.facts.share(before[0]), self.text(written))
            self.facts.use(self.text(written), written.start_point[0] + 1, CALL, created, arguments)
        else:
            created = self.type_as(written, INHERIT if parts[-1].type == "class_body" else CALL, arguments)
        self.facts.bindings[reserved.index] = Binding(values=(created,))
        if parts[-1].type == "class_body":
            return Instance(self._anonymous_class(parts[-1], created))
        is_diamond = self.source.endswith(b"<>", 0, written.end_byte)
        return Call(created, arguments) if is_diamond else Instance(created)

    def _anonymous_class(self, body: Node, base: Expr | None) -> Defined:
        first, last = body.start_point[0] + 1, body.end_point[0] + 1
        anonymous = Definition("", "class", first, first, last, "", self.parent, Flag.ANONYMOUS | self.inherited_flags)
        index = self.facts.define(anonymous, Shape(bases=(base,)))
        self._class_body(index, body)
        return Defined(index)


def _dotted(node: Node) -> list[Node]:
    """The parts of a qualified name."""
    if node.type != "scoped_identifier":
        return [node]
    return [part for child in children_of(node) for part in _dotted(child)]


def _javadoc(source: bytes, position: int) -> str:
    """The description in the `/** */` comment that ends just before a position, without block tags or markup."""
    end = source.rfind(b"*/", max(0, position - 60), position)
    if end < 0 or source[end + 2 : position].strip():
        return ""
    start = source.rfind(b"/**", source.rfind(b"*/", 0, end) + 1, end)
    if start < 0:
        return ""
    lines: list[bytes] = []
    for line in source[start + 3 : min(end, start + 4 * LONGEST_DOC)].split(b"\n"):
        text = line.lstrip(b" \t*")
        if text.startswith(b"@") and any(lines):
            break
        lines.append(text)
    return one_line(re.sub(_MARKUP, lambda found: found[1] or b"", b" ".join(lines)), LONGEST_DOC)
