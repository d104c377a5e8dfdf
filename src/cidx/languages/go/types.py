"""Lowers Go's types and signatures, and defines the members of structs and interfaces."""

from __future__ import annotations

from tree_sitter import Node

from cidx.facts.expressions import Applied, Defined, Expr, Function, Local, Member, Name, Parameter, TypeVariable
from cidx.facts.model import INHERIT, KIND_BITS, TYPE, Definition, Flag, Shape
from cidx.languages.go.vocabulary import CHANNEL, MAP, SLICE, TUPLE
from cidx.lower.builder import LONGEST_DOC, one_line
from cidx.syntax.walker import Walker, children_of, first_child, handles

BODY_KINDS = {"struct_type": "struct", "interface_type": "interface"}
_NAMED_TYPES = frozenset({"type_identifier", "qualified_type", "generic_type"})
_DIRECTIVES = (b"//go:", b"//nolint", b"//export ", b"//line ", b"// +build")


class TypeWalker(Walker):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.inherited_flags = 0  # LOCAL inside a function or a value

    def name(self, node: Node, kind: int) -> Expr:
        """Records the use of a bare name, and returns what it means."""
        name = self.source[node.start_byte : node.end_byte].decode(errors="replace")
        line = node.start_point[0] + 1
        meaning = self.locals.get(name)
        if meaning is None:
            self.facts.mentions[name].free.append(line << KIND_BITS | kind)
            return Name(name)
        if type(meaning) is Defined:
            self.facts.use(name, line, kind, meaning)
        else:
            self.facts.mentions[name].bound.append(line << KIND_BITS | kind)
        return meaning

    def member(self, of: Expr | None, node: Node | None, kind: int) -> Expr | None:
        if node is None or node.is_missing:
            return None
        member = Member(self.short(of), self.text(node))
        self.facts.use(member.name, node.start_point[0] + 1, kind, member)
        return member

    def define(self, name: Node, kind: str, unit: Node, signature: str, flags: int = 0, owner: str = "") -> int:
        text = self.text(name)
        flags |= self.inherited_flags if text[:1].isupper() else self.inherited_flags | Flag.PRIVATE
        lines = name.start_point[0] + 1, unit.start_point[0] + 1, unit.end_point[0] + 1
        doc = "" if self.inherited_flags else _comment_above(self.source, unit.start_byte)
        return self.facts.define(Definition(text, kind, *lines, signature, self.parent, flags, doc, owner))

    @handles("type_identifier")
    def named_type(self, node: Node, kind: int = TYPE) -> Expr | None:
        return self.name(node, kind)

    @handles("qualified_type")
    def qualified_type(self, node: Node, kind: int = TYPE) -> Expr | None:
        package = node.child_by_field_name("package")
        return self.member(package and self.name(package, TYPE), node.child_by_field_name("name"), kind)

    @handles("generic_type")
    def generic_type(self, node: Node, kind: int = TYPE) -> Expr | None:
        generic = self.type_as(node.child_by_field_name("type"), kind)
        return Applied(generic, self.type_arguments(node.child_by_field_name("type_arguments")))

    def type_arguments(self, node: Node | None) -> tuple[Expr | None, ...]:
        return tuple(self.visit_inner_type(argument) for argument in children_of(node))

    def type_as(self, node: Node | None, kind: int) -> Expr | None:
        """A type whose name is used in another way than as a type: embedded, or called."""
        match node and node.type:
            case "type_identifier" if node:
                return self.name(node, kind)
            case "qualified_type" if node:
                return self.qualified_type(node, kind)
            case "generic_type" if node:
                return self.generic_type(node, kind)
        return self.visit(node)

    @handles("pointer_type", "parenthesized_type", "parenthesized_expression", "variadic_argument", "literal_element")
    def wrapper(self, node: Node) -> Expr | None:
        return self.visit(first_child(node))

    @handles("type_elem", "type_constraint")
    def union(self, node: Node) -> Expr | None:
        options = [self.visit(option) for option in children_of(node)]
        return options[0] if len(options) == 1 else None

    @handles("negated_type")
    def underlying(self, node: Node) -> Expr | None:
        return self.visit(first_child(node))

    @handles("slice_type", "array_type", "implicit_length_array_type")
    def slice_type(self, node: Node) -> Expr | None:
        self.visit(node.child_by_field_name("length"))
        return Applied(SLICE, (self.visit_inner_type(node.child_by_field_name("element")),))

    @handles("map_type")
    def map_type(self, node: Node) -> Expr | None:
        return Applied(MAP, tuple(self.visit_inner_type(node.child_by_field_name(part)) for part in ("key", "value")))

    @handles("channel_type")
    def channel_type(self, node: Node) -> Expr | None:
        return Applied(CHANNEL, (self.visit_inner_type(node.child_by_field_name("value")),))

    @handles("function_type")
    def function_type(self, node: Node) -> Expr | None:
        enclosing = self.open_scope()
        function = self.signature(node)
        self.close_scope(enclosing)
        return function

    def signature(self, node: Node) -> Function:
        """Also declares the type parameters, parameters and named results in the current scope."""
        variables = self.type_parameters(node)
        named: list[tuple[Node, Expr | None]] = []
        parameters = self._parameters(node.child_by_field_name("parameters"), named)
        result = node.child_by_field_name("result")
        if result is not None and result.type == "parameter_list":
            types = tuple(entry.type for entry in self._parameters(result, named))
            returns = types[0] if len(types) == 1 else Applied(TUPLE, types)
        else:
            returns = self.visit_inner_type(result)
        # Only now, since a parameter may share its name with the package of a later type: `url string, u url.URL`.
        for name, declared in named:
            self.declare(name, declared)
        return Function(parameters, returns, (), variables)

    def _parameters(self, node: Node | None, named: list[tuple[Node, Expr | None]]) -> tuple[Parameter, ...]:
        parameters: list[Parameter] = []
        for entry in children_of(node):
            if entry.is_error:
                self.visit(entry)
                continue
            declared = self.visit_inner_type(entry.child_by_field_name("type"))
            variadic = entry.type == "variadic_parameter_declaration"
            names = entry.children_by_field_name("name")
            for name in names:
                named.append((name, Applied(SLICE, (declared,)) if variadic else declared))
                parameters.append(Parameter(self.text(name), declared, variadic, variadic))
            if not names:
                parameters.append(Parameter("", declared, variadic, variadic))
        return tuple(parameters)

    def type_parameters(self, node: Node) -> tuple[TypeVariable, ...]:
        entries = children_of(node.child_by_field_name("type_parameters"))
        if not entries:
            return ()
        groups = [(entry, entry.children_by_field_name("name")) for entry in entries]
        for _, names in groups:  # a constraint may name a later parameter
            for name in names:
                self.introduce(self.text(name), TypeVariable(self.text(name)))
                self.note_local(self.text(name), name.start_point[0] + 1, TYPE)
        variables: list[TypeVariable] = []
        for entry, names in groups:
            bound = self.visit_inner_type(entry.child_by_field_name("type"))
            variables += [TypeVariable(self.text(name), bound) for name in names]
        for variable in variables:
            self.introduce(variable.name, variable)
        return tuple(variables)

    @handles(*BODY_KINDS)
    def anonymous_type(self, node: Node) -> Expr | None:
        if node.end_byte - node.start_byte <= len("interface{}") and self.source.endswith(b"{}", 0, node.end_byte):
            return Name("any")
        first, last = node.start_point[0] + 1, node.end_point[0] + 1
        flags = self.inherited_flags | Flag.ANONYMOUS
        index = self.facts.define(Definition("", BODY_KINDS[node.type], first, first, last, "", self.parent, flags))
        self.facts.shapes[index] = Shape(bases=self.type_body(node, index))
        return Defined(index)

    def type_body(self, node: Node, owner: int) -> tuple[Expr | None, ...]:
        """Defines the members of a struct or an interface, and returns the types that it embeds."""
        outer, self.parent = self.parent, owner
        embedded: list[Expr | None] = []
        for entry in children_of(first_child(node) if node.type == "struct_type" else node):
            if entry.type == "field_declaration":
                self._fields(entry, embedded)
            elif entry.type == "method_elem":
                self._interface_method(entry)
            elif entry.named_child_count == 1 and (base := first_child(entry)) and base.type in _NAMED_TYPES:
                embedded.append(self.type_as(base, INHERIT))
            else:
                self.visit(entry)
        self.parent = outer
        return tuple(base for base in embedded if type(base) is not Local)

    def _fields(self, node: Node, embedded: list[Expr | None]) -> None:
        written, names = node.child_by_field_name("type"), node.children_by_field_name("name")
        if not names:
            embedded.append(self.type_as(written, INHERIT))
            return
        signature = self.opening(node)
        self.typed([self.define(name, "field", node, signature) for name in names if self.text(name) != "_"], written)

    def typed(self, definitions: list[int], written: Node | None) -> Expr | None:
        """Gives definitions their declared type. The members of an anonymous one lie inside the first of them."""
        outer = self.parent
        self.parent = definitions[0] if definitions else outer
        declared = self.visit(written)
        self.parent = outer
        for index in definitions:
            self.facts.shapes[index] = Shape(declared)
        return declared

    def opening(self, node: Node) -> str:
        """The first line of a declaration."""
        end = self.source.find(b"\n", node.start_byte, min(node.end_byte, node.start_byte + 1000))
        return self.header(node.start_byte, node, None) if end < 0 else one_line(self.source[node.start_byte : end])

    def _interface_method(self, node: Node) -> None:
        if name := node.child_by_field_name("name"):
            index = self.define(name, "method", node, self.header(node.start_byte, node, None), Flag.ABSTRACT)
            enclosing = self.open_scope()
            self.facts.shapes[index] = Shape(function=self.signature(node))
            self.close_scope(enclosing)


def _comment_above(source: bytes, position: int) -> str:
    """The comment that ends on the line above a position, without its markers and directives."""
    end = source.rfind(b"\n", max(0, position - 100), position)
    if end > 0 and source.endswith(b"*/", 0, end):
        start = source.rfind(b"/*", 0, end)
        alone = start == 0 or source[start - 1] in b"\n\t"
        return one_line(source[start + 2 : end - 2], LONGEST_DOC) if alone else ""
    lines: list[bytes] = []
    while end > 0:
        start = source.rfind(b"\n", 0, end)
        line = source[start + 1 : end].lstrip()
        if not line.startswith(b"//"):
            break
        if not line.startswith(_DIRECTIVES):
            lines.append(line[2:])
        end = start
    return one_line(b" ".join(reversed(lines)), LONGEST_DOC) if lines else ""
