"""Definitions, imports and uses."""

from __future__ import annotations

from typing import Final, Literal

from msgspec import Struct

from cidx.facts.expressions import Expr, Function, Local, Member, Name, TypeVariable

FileRole = Literal["source", "test", "example", "config", "docs", "vendored", "generated", "minified", "dependency"]
ROLE_ORDER: Final[dict[str, int]] = {
    role: place
    for place, role in enumerate(
        ("source", "config", "test", "example", "docs", "generated", "vendored", "minified", "dependency")
    )
}

USE_KINDS: Final = ("read", "call", "write", "type", "inherit", "import")
READ, CALL, WRITE, TYPE, INHERIT, IMPORT = range(len(USE_KINDS))
KIND_BITS: Final = 3
KIND_MASK: Final = (1 << KIND_BITS) - 1
ITEM_STORE: Final = "[]="  # the name of the uses that put a value into a container, whose targets are `Index`

TYPE_KINDS: Final = frozenset({"class", "interface", "struct", "enum", "type"})
CALLABLE_KINDS: Final = frozenset({"function", "method"})
EXTENSION: Final = "extension"  # the kind of a nameless block of members for the type `Shape.type`


class Flag:
    """The bits of `Definition.flags`. Plain integers, since extraction sets millions of them."""

    PRIVATE: Final = 1  # not visible outside its file, class or package
    STATIC: Final = 2
    DECLARATION: Final = 4  # a prototype or an overload's stub: the definition with the body comes first
    PROPERTY: Final = 8  # a method that is read like a field
    ABSTRACT: Final = 16
    LOCAL: Final = 32  # inside a function or a value: left out of outlines and maps
    ANONYMOUS: Final = 64  # has no name in the source, and exists only to hold members: never a result
    CONSTRUCTOR: Final = 128
    PARTIAL: Final = 256  # other definitions of its full name are parts of it
    OVERRIDE: Final = 512  # declared to take the place of an inherited member
    ASSIGNED: Final = 1024  # a field that only `self.name = ...` defines, so a base class may have it too
    FINAL: Final = 2048
    FIRST_FREE: Final = 4096  # this bit and those above it are each language's own


class _Fact(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    pass


class Definition(_Fact, frozen=True):
    name: str
    kind: str
    line: int
    start_line: int
    end_line: int
    signature: str = ""
    parent: int = -1  # an index into the file's definitions, always lower than this one's
    flags: int = 0
    doc: str = ""
    owner: str = ""  # the dotted name of the type that it belongs to, when it is written outside that type


class Shape(_Fact, frozen=True):
    """What the resolver needs of a definition."""

    type: Expr | None = None  # the declared type of a variable or field; what a type alias stands for
    values: tuple[Expr | None, ...] = ()  # what is assigned to a variable or field
    function: Function | None = None
    bases: tuple[Expr | None, ...] = ()
    type_variables: tuple[TypeVariable, ...] = ()
    decorators: tuple[Expr | None, ...] = ()


class Binding(_Fact, frozen=True):
    """A parameter or local variable. A narrowed variable, or a shared sub-expression, is one more binding."""

    type: Expr | None = None
    values: tuple[Expr | None, ...] = ()
    line: int = 0


class Import(_Fact, frozen=True):
    module: str  # as written, leading dots included
    name: str  # the member that is taken: "" for the module itself, "*" for all its members
    alias: str  # the name that it is bound to in this file, or is passed on as
    line: int
    flags: int = 0


class ImportFlag:
    EXPORTED: Final = 1  # other files can import `alias` from this one
    UNBOUND: Final = 2  # binds nothing in the file's top scope: a bare re-export, an import inside a function
    FIRST_FREE: Final = 4


class Export(_Fact, frozen=True):
    """A name that the file offers explicitly: `export {a as b}`, `export default a`, an entry of `__all__`."""

    name: str
    value: Expr | None


class Interface(_Fact, frozen=True):
    """How a file joins the others."""

    package: str = ""
    imports: tuple[Import, ...] = ()
    exports: tuple[Export, ...] = ()


class Use(_Fact, frozen=True):
    """A name in code that is not the name of a definition. `target` evaluates to what the name means there."""

    line: int
    kind: int
    target: Expr | None
    call: Local | None = None  # the binding that holds the `Call` of which the name is the callee
    value: Expr | None = None  # what is written to a member, in a language whose fields need no declaration


class Link(_Fact, frozen=True):
    """A string that may name something: a template, a route, a field, a dotted path. A plugin says whether it does."""

    line: int
    text: str
    place: Expr | None = None  # where it stands: `Expected` for an argument, inside `Index` for a container's item
    kind: str = ""  # what it names, where the syntax itself says so, as in a template's `include`
    value: Expr | None = None  # what it is the key of, in a literal container


class Mentions(_Fact, frozen=True):
    """Every use of one name in one file. The commonest need no expression, and are `line << KIND_BITS | kind`."""

    free: list[int]  # the target is `Name(name)`
    bound: list[int]  # a local variable or a parameter, its declaration included
    members: list[int]  # a member of an unknown receiver
    others: list[Use]

    def uses(self, name: str) -> list[Use]:
        """All but the bound ones, each with its target."""
        packed = ((Name(name), self.free), (Member(None, name), self.members))
        return self.others + [Use(at >> KIND_BITS, at & KIND_MASK, target) for target, each in packed for at in each]

    def has_kind(self, kind: int) -> bool:
        """Whether any of the `uses` is of a kind, without making them."""
        return kind in [use.kind for use in self.others] or kind in [at & KIND_MASK for at in self.free + self.members]


class Facts(Struct, frozen=True):
    """What an extractor finds in one file."""

    definitions: list[Definition] = []
    interface: Interface = Interface()
    shapes: dict[int, Shape] = {}
    bindings: list[Binding] = []
    mentions: dict[str, Mentions] = {}
    links: list[Link] = []
