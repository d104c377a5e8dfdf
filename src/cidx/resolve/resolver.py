"""One query's view of the code: the facts of files, and the questions that rules ask each other.

Each question goes to the rules of the right file's language, is answered once, and is safe from cycles.
A resolver lives for one query, so no answer depends on what an earlier query happened to evaluate.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING

from cidx import languages
from cidx.facts.codec import Body
from cidx.facts.expressions import Call, Expected, Expr, Local, Member, Special
from cidx.facts.model import Definition, Flag, Import, Interface, Shape
from cidx.facts.outline import Outline
from cidx.resolve.rules import Rules
from cidx.semantics.memo import Memo
from cidx.semantics.values import UNKNOWN, UNSURE, Meaning, Object, Symbol, Target, Value, Variable

if TYPE_CHECKING:
    from cidx.facts.files import File
    from cidx.index.store.snapshot import Snapshot

_WORTH_REMEMBERING = frozenset({Local, Call, Member, Expected, Special})
_NO_SHAPE = Shape()
family_of = cache(languages.family_of)


@cache
def _rules_class(language: str) -> type[Rules]:
    module = languages.module_of(language, "rules")
    return module.Rules if module else Rules


def _grouped(symbols: Iterable[Symbol], key: Callable[[Definition], Hashable]) -> dict[Hashable, list[Symbol]]:
    groups: dict[Hashable, list[Symbol]] = {}
    for symbol in symbols:
        groups.setdefault(key(symbol.definition), []).append(symbol)
    return groups


class Resolver:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.memo = Memo(snapshot.checkpoint)
        self._rules: dict[str, Rules] = {}
        self._outlines: dict[int, Outline] = {}
        self._interfaces: dict[int, Interface] = {}
        self._bodies: dict[int, Body] = {}
        self._definers: dict[str, list[Symbol]] = {}
        self._places: dict[tuple[int, str], dict[Hashable, list[Symbol]]] = {}
        self._owners: dict[int, dict[Hashable, list[Symbol]]] = {}
        self._attached: dict[tuple[int | str, str], dict[Hashable, list[Symbol]]] = {}

    def rules(self, file: File) -> Rules:
        if file.language not in self._rules:
            self._rules[file.language] = _rules_class(file.language)(self)
        return self._rules[file.language]

    # Facts

    def outline(self, file: File) -> Outline:
        if file.id not in self._outlines:
            self._outlines[file.id] = self.snapshot.outline(file)
        return self._outlines[file.id]

    def interface(self, file: File) -> Interface:
        if file.id not in self._interfaces:
            self._interfaces[file.id] = self.snapshot.interface(file)
        return self._interfaces[file.id]

    def body(self, file: File) -> Body:
        if file.id not in self._bodies:
            self._bodies[file.id] = self.snapshot.body(file)
        return self._bodies[file.id]

    def shape(self, symbol: Symbol) -> Shape:
        return self.body(symbol.file).shape(symbol.index) if symbol.index >= 0 else _NO_SHAPE

    def symbol(self, file: File, index: int) -> Symbol:
        if index >= 0:
            return Symbol(file, index, self.outline(file).definitions[index])
        name = self.rules(file).module_name(file)
        return Symbol(file, -1, Definition(name, "module", 1, 1, max(file.line_count, 1), f"module {name}"))

    def parent(self, symbol: Symbol) -> Symbol | None:
        parent = symbol.definition.parent
        return self.symbol(symbol.file, parent) if parent >= 0 else None

    def children(self, file: File, parent: int, name: str) -> list[Symbol]:
        """The definitions of a name directly inside another, or at the top level for -1, less those with an owner."""
        return self.placed(file, name, parent, "")

    def placed(self, file: File, name: str, parent: int, owner: str) -> list[Symbol]:
        """The definitions of a name that have this parent and this written owner."""
        if (file.id, name) not in self._places:
            self._places[file.id, name] = _grouped(self.named(file, name), attrgetter("parent", "owner"))
        return list(self._places[file.id, name].get((parent, owner), ()))

    def attached(self, file: File, owner: str, name: str, anywhere: bool = False) -> list[Symbol]:
        """The members written outside a type whose bare name is `owner`: in a file, or in all of its family."""
        key = (family_of(file.language) if anywhere else file.id, name)
        if key not in self._attached:
            members = self.definitions(name, like=file) if anywhere else self.named(file, name)
            self._attached[key] = _grouped(members, lambda each: each.owner.rpartition(".")[2])
        return list(self._attached[key].get(owner, ())) if owner else []

    def owned(self, file: File, owner: str) -> list[Symbol]:
        """A file's definitions that are written outside their type, and give it this name."""
        if file.id not in self._owners:
            outside = (Symbol(file, i, each) for i, each in enumerate(self.outline(file).definitions) if each.owner)
            self._owners[file.id] = _grouped(outside, attrgetter("owner"))
        return list(self._owners[file.id].get(owner, ()))

    def named(self, file: File, name: str) -> list[Symbol]:
        outline = self.outline(file)
        return [Symbol(file, index, outline.definitions[index]) for index in outline.named(name)]

    def definitions(self, name: str, like: File | None = None) -> list[Symbol]:
        """Every definition of a name, by path. With `like`, only those that its language can use."""
        if name not in self._definers:
            outlines = ((file, self.snapshot.outline(file)) for file in self.snapshot.defining(name))
            self._definers[name] = [
                Symbol(file, i, each.definitions[i]) for file, each in outlines for i in each.named(name)
            ]
        if like is None:
            return self._definers[name]
        family = family_of(like.language)
        return [each for each in self._definers[name] if family_of(each.file.language) == family]

    def qualified(self, symbol: Symbol) -> str:
        return self.outline(symbol.file).qualified(symbol.index) or symbol.name

    # Questions, each answered by the hook of `Rules` that it names

    def value(self, file: File, expr: Expr | None) -> Value:
        """What an expression evaluates to: `evaluate`."""
        if expr is None:
            return UNKNOWN
        if type(expr) in _WORTH_REMEMBERING:
            return self.memo.get((file.id, expr), UNKNOWN, self.rules(file).evaluate, file, expr)
        return self.rules(file).evaluate(file, expr)

    def typed(self, file: File, expr: Expr | None) -> Value:
        """A value of the type that an expression names: `evaluate_type`."""
        if expr is None:
            return UNKNOWN
        return self.memo.get(("typed", file.id, expr), UNKNOWN, self.rules(file).evaluate_type, file, expr)

    def meaning(self, file: File, expr: Expr | None) -> Meaning:
        """What a name, a member or an import refers to: `refer`."""
        if expr is None:
            return UNSURE
        return self.memo.get(("meaning", file.id, expr), UNSURE, self.rules(file).refer, file, expr)

    def value_of(self, symbol: Symbol) -> Value:
        """The value of a definition, before any receiver is applied: `evaluate_definition`."""
        return self.memo.get(("value", symbol), UNKNOWN, self.rules(symbol.file).evaluate_definition, symbol)

    def module(self, file: File, entry: Import) -> Value:
        """The module that an import names: `find_module`."""
        key = ("module", file.id, entry.module, entry.flags)
        return self.memo.get(key, UNKNOWN, self.rules(file).find_module, file, entry)

    def imported(self, file: File, entry: Import) -> Meaning:
        """What an import brings in: `follow_import`."""
        return self.memo.get(("import", file.id, entry), (), self.rules(file).follow_import, file, entry)

    def exported(self, file: File, name: str) -> Meaning:
        """What other files get from this one under a name: `find_export`."""
        return self.memo.get(("export", file.id, name), (), self.rules(file).find_export, file, name)

    def declarations(self, symbol: Symbol) -> tuple[Symbol, ...]:
        """All declarations of the same symbol, this one included: `find_declarations`."""
        if symbol.index < 0 or symbol.definition.flags & Flag.ANONYMOUS:
            return (symbol,)
        return self.memo.get(("same", symbol), (symbol,), self.rules(symbol.file).find_declarations, symbol)

    def owner(self, symbol: Symbol) -> Symbol | None:
        """The type that a member belongs to: `find_owner`."""
        return self.memo.get(("owner", symbol), None, self.rules(symbol.file).find_owner, symbol)

    def type_parameters(self, symbol: Symbol) -> tuple[Variable, ...]:
        """`find_type_parameters`."""
        return self.memo.get(("generic", symbol), (), self.rules(symbol.file).find_type_parameters, symbol)

    def bases(self, symbol: Symbol) -> tuple[Value, ...]:
        """A value of each direct base, in terms of the type's own variables: `find_bases`."""
        return self.memo.get(("bases", symbol), (UNKNOWN,), self.rules(symbol.file).find_bases, symbol)

    def lineage(self, symbol: Symbol) -> tuple[Value, ...]:
        """A value of each ancestor in look-up order, without the type itself: `linearize`."""
        return self.memo.get(("lineage", symbol), (UNKNOWN,), self.rules(symbol.file).linearize, symbol)

    def own_members(self, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
        """The members of a name that a type defines itself: `find_own_members`."""
        return self.memo.get(("members", symbol, name), (), self.rules(symbol.file).find_own_members, symbol, name)

    def is_subtype(self, symbol: Symbol, base: Symbol) -> bool:
        """Whether a type inherits from another or implements it: `derives_from`."""
        return self.memo.get(("subtype", symbol, base), False, self.rules(symbol.file).derives_from, symbol, base)

    # Conveniences

    def self_of(self, symbol: Symbol) -> Object:
        """`self` or `this` inside a type."""
        return Object(symbol, self.type_parameters(symbol), is_self=True)

    def target(self, symbol: Symbol) -> Target:
        """A symbol with its other declarations. A body comes before prototypes and stubs."""
        return Target(tuple(sorted(dict.fromkeys((symbol, *self.declarations(symbol))), key=self._main_first)))

    def _main_first(self, symbol: Symbol) -> tuple[int, str, int]:
        return self.rules(symbol.file).precedence(symbol), symbol.file.path, symbol.index
