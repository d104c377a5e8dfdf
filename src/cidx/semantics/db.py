"""The questions that the resolver's functions ask one another. `resolver.Resolver` answers them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Protocol

from cidx.facts.codec import Body
from cidx.facts.expressions import Expr, Space
from cidx.facts.files import File
from cidx.facts.model import Import, Interface, Shape
from cidx.facts.outline import Outline
from cidx.facts.stores import Store
from cidx.semantics.memo import Memo
from cidx.semantics.plugins import Plugin
from cidx.semantics.profile import Profile
from cidx.semantics.values import Callable, CallSite, Meaning, Object, Symbol, Value, Variable


class Db(Protocol):
    """One query's view of the code, from one language in one store.

    A question about a file or a symbol goes to that one's own language and store, is answered once, and is safe
    from cycles. A question about a value is answered by this view's language.
    """

    profile: Profile[Db]
    store: Store
    memo: Memo

    @property
    def plugins(self) -> Sequence[Plugin[Db]]: ...

    def __hash__(self) -> int:
        """A view can be part of a key in the memo."""

    def of(self, file: File) -> Db:
        """The view from a file's language and store."""

    def apart(self) -> Db | None:
        """A query of its own, for work that others will share and so must not depend on this one. None inside it."""

    def uninformed(self) -> Db:
        """The view that knows libraries by their names alone, and frameworks by their plugins. See `informed`."""

    def family(self, file: File) -> str:
        """Files of one family can use each other's symbols."""

    # Facts

    def outline(self, file: File) -> Outline: ...
    def interface(self, file: File) -> Interface: ...
    def body(self, file: File) -> Body: ...
    def shape(self, symbol: Symbol) -> Shape: ...
    def symbol(self, file: File, index: int) -> Symbol: ...
    def parent(self, symbol: Symbol) -> Symbol | None: ...
    def named(self, file: File, name: str) -> list[Symbol]: ...

    def enclosing(self, file: File, scope: int) -> Iterator[Symbol]:
        """A definition and those around it, outwards."""

    def children(self, file: File, parent: int, name: str) -> list[Symbol]:
        """The definitions of a name directly inside another, or at the top level for -1, less those with an owner."""

    def placed(self, file: File, name: str, parent: int, owner: str) -> list[Symbol]:
        """The definitions of a name that have this parent and this written owner."""

    def definitions(self, name: str, like: File | None = None) -> list[Symbol]:
        """Every definition of a name in this store, by path. With `like`, those of that file's family and store."""

    def qualified(self, symbol: Symbol) -> str:
        """The name within its file."""

    # Expressions

    def value(self, file: File, expr: Expr | None) -> Value: ...

    def typed(self, file: File, expr: Expr | None) -> Value:
        """A value of the type that an expression names."""

    def meaning(self, file: File, expr: Expr | None) -> Meaning:
        """What a name, a member or an import refers to."""

    def unshared(self, file: File, expr: Expr | None) -> Expr | None:
        """The expression that a shared sub-expression stands for."""

    # Modules

    def module(self, file: File, entry: Import) -> Value: ...

    def imported(self, file: File, entry: Import) -> Meaning:
        """What an import brings in."""

    def exported(self, file: File, name: str) -> Meaning:
        """What other files get from this one under a name."""

    # Definitions

    def value_of(self, symbol: Symbol) -> Value:
        """Before any receiver is applied."""

    def declarations(self, symbol: Symbol) -> tuple[Symbol, ...]:
        """All declarations of the same symbol, this one included."""

    def owner(self, symbol: Symbol) -> Symbol | None:
        """The type that a member belongs to."""

    def type_parameters(self, symbol: Symbol) -> tuple[Variable, ...]: ...

    def self_of(self, symbol: Symbol) -> Object:
        """`self` or `this` inside a type."""

    def bases(self, symbol: Symbol) -> tuple[Value, ...]:
        """A value of each direct base, in terms of the type's own variables."""

    def lineage(self, symbol: Symbol) -> tuple[Value, ...]:
        """A value of each ancestor in look-up order, without the type itself."""

    def own_members(self, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
        """The members of a name that a type defines itself."""

    def is_subtype(self, symbol: Symbol, base: Symbol) -> bool:
        """Whether a type inherits from another or implements it."""

    # Values

    def member(self, receiver: Value, name: str, space: int = Space.ANY, file: File | None = None) -> Meaning:
        """`receiver.name`, as written in a file."""

    def call(self, callee: Value, site: CallSite) -> Value:
        """What a call or a construction gives."""

    def signatures(self, callee: Value) -> list[Callable]:
        """The ways in which a value can be called."""
