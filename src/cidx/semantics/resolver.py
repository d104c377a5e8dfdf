"""The `Db`: routes each question to the right language and store, and answers it once.

A resolver lives for one query, so no answer depends on what an earlier query happened to evaluate.
"""

from __future__ import annotations

from collections import abc
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from cidx.facts import expressions as syntax
from cidx.facts.codec import Body
from cidx.facts.expressions import Expr, Space
from cidx.facts.files import File
from cidx.facts.model import Definition, Flag, Import, Interface, Shape
from cidx.facts.outline import Outline
from cidx.facts.stores import Store
from cidx.semantics import (
    ancestry,
    calls,
    evaluation,
    identity,
    members,
    modules,
    overrides,
    ownership,
    signatures,
    types,
)
from cidx.semantics.db import Db
from cidx.semantics.memo import Memo
from cidx.semantics.plugins import Plugin
from cidx.semantics.profile import Profile
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Access,
    Callable,
    CallSite,
    Meaning,
    Object,
    Symbol,
    Target,
    Value,
    Variable,
)

T = TypeVar("T")

_WORTH_REMEMBERING = frozenset(
    {syntax.Local, syntax.Call, syntax.Member, syntax.Expected, syntax.Special, syntax.Narrowed}
)
_NO_SHAPE = Shape()
_NO_MEANING: Meaning = ()
_NO_SYMBOLS: tuple[Symbol, ...] = ()
_NO_VARIABLES: tuple[Variable, ...] = ()


class Knowledge(Struct, frozen=True):
    """What a resolver is told of each language, by the language's key."""

    profile_of: abc.Callable[[str], Profile[Db]]
    plugins_of: abc.Callable[[str], Sequence[Plugin[Db]]]
    family_of: abc.Callable[[str], str]
    informed_profile_of: abc.Callable[[str], Profile[Db] | None]  # None if the language's libraries are not read


class _Query(Struct):
    """What all the views of one query share."""

    knowledge: Knowledge
    store: Store
    memo: Memo
    is_apart: bool = False
    is_informed: bool = False
    other: Resolver | None = None  # the informed resolver of a query that is not, and the other way round
    revise: abc.Callable[[Profile[Db]], Profile[Db]] | None = None
    views: dict[tuple[str, str], Resolver] = {}
    outlines: dict[File, Outline] = {}
    interfaces: dict[File, Interface] = {}
    bodies: dict[File, Body] = {}
    definers: dict[tuple[str, str, str | None], list[Symbol]] = {}


def _told_or_plain(hook: abc.Callable[..., T | None], plain: abc.Callable[..., T], arguments: tuple[Any, ...]) -> T:
    told = hook(*arguments)
    return plain(*arguments) if told is None else told


class Resolver:
    """See `Db` for what each question means."""

    def __init__(self, query: _Query, language: str, store: str) -> None:
        self._query, self._language, self._store_name = query, language, store
        knowledge, libraries = query.knowledge, query.store.libraries
        informed = knowledge.informed_profile_of(language) if query.is_informed else None
        profile = informed or knowledge.profile_of(language)
        self.profile = query.revise(profile) if query.revise else profile
        self._is_informed = informed is not None
        self.store = libraries.store(store) if store and libraries else query.store
        self.memo = query.memo

    @classmethod
    def over(cls, store: Store, knowledge: Knowledge) -> Resolver:
        """A view of the repository from no language in particular."""
        return cls(_Query(knowledge, store, Memo(store.checkpoint)), "", "")

    @cached_property
    def plugins(self) -> Sequence[Plugin[Db]]:
        """Loading them takes longer than most commands do."""
        return () if self._is_informed else self._query.knowledge.plugins_of(self._language)

    def informed(self) -> Resolver:
        """The same query with installed libraries read, where this one knows only their names."""
        query = self._query
        if query.is_informed or query.store.libraries is None:
            return self._view("", "")
        if query.other is None:
            twin = _Query(query.knowledge, query.store, query.memo.twin(), query.is_apart, True, self._view("", ""))
            query.other = Resolver(twin, "", "")
        return query.other

    def seeing(self, symbol: Symbol) -> Resolver:
        """One in which the repository's code can lead to a symbol, which may be a library's."""
        return self.informed() if symbol.file.store else self

    def uninformed(self) -> Resolver:
        return self._query.other if self._query.is_informed and self._query.other else self

    def reads_libraries_for(self, file: File) -> bool:
        return self._query.knowledge.informed_profile_of(file.language) is not None

    def of(self, file: File) -> Resolver:
        if file.language == self._language and file.store == self._store_name:
            return self
        return (self.informed() if file.store else self)._view(file.language, file.store)

    def _view(self, language: str, store: str) -> Resolver:
        views = self._query.views
        return views.get((language, store)) or views.setdefault(
            (language, store), Resolver(self._query, language, store)
        )

    def apart(self) -> Resolver | None:
        query = self._query
        if query.is_apart:
            return None
        return Resolver(_Query(query.knowledge, query.store, query.memo.another(), True), "", "")

    def revised(self, revise: abc.Callable[[Profile[Db]], Profile[Db]]) -> Resolver:
        """A query over the same facts, which has other profiles and so remembers its own answers."""
        other = self._query.other if self._query.is_informed else None
        query = replace(self._query, memo=self.memo.another(), revise=revise, views={}, other=other)
        return Resolver(query, "", "")

    def family(self, file: File) -> str:
        return self._query.knowledge.family_of(file.language)

    # Facts

    def outline(self, file: File) -> Outline:
        known = self._query.outlines
        return known.get(file) or known.setdefault(file, self._query.store.outline(file))

    def interface(self, file: File) -> Interface:
        known = self._query.interfaces
        return known.get(file) or known.setdefault(file, self._query.store.interface(file))

    def body(self, file: File) -> Body:
        known = self._query.bodies
        return known.get(file) or known.setdefault(file, self._query.store.body(file))

    def shape(self, symbol: Symbol) -> Shape:
        return self.body(symbol.file).shape(symbol.index) if symbol.index >= 0 else _NO_SHAPE

    def symbol(self, file: File, index: int) -> Symbol:
        if index >= 0:
            return Symbol(file, index, self.outline(file).definitions[index])
        name = modules.module_name(self, file)
        return Symbol(file, -1, Definition(name, "module", 1, 1, max(file.line_count, 1), f"module {name}"))

    def parent(self, symbol: Symbol) -> Symbol | None:
        parent = symbol.definition.parent
        return self.symbol(symbol.file, parent) if parent >= 0 else None

    def enclosing(self, file: File, scope: int) -> Iterator[Symbol]:
        while scope >= 0:
            symbol = self.symbol(file, scope)
            yield symbol
            scope = symbol.definition.parent

    def children(self, file: File, parent: int, name: str) -> list[Symbol]:
        return self.placed(file, name, parent, "")

    def placed(self, file: File, name: str, parent: int, owner: str) -> list[Symbol]:
        outline = self.outline(file)
        found = outline.placed(name, parent, owner)
        return [Symbol(file, index, outline.definitions[index]) for index in found] if found else []

    def named(self, file: File, name: str) -> list[Symbol]:
        outline = self.outline(file)
        return [Symbol(file, index, outline.definitions[index]) for index in outline.named(name)]

    def definitions(self, name: str, like: File | None = None) -> list[Symbol]:
        store, family = (like.store, self.family(like)) if like else (self._store_name, None)
        known, key = self._query.definers, (store, name, family)
        if key not in known:
            source = self.of(like).store if like else self.store
            files = (file for file in source.defining(name) if family in (None, self.family(file)))
            outlines = ((file, source.outline(file)) for file in files)
            known[key] = [Symbol(file, i, each.definitions[i]) for file, each in outlines for i in each.named(name)]
        return known[key]

    def qualified(self, symbol: Symbol) -> str:
        written = self.outline(symbol.file).qualified(symbol.index)
        return written or ".".join(filter(None, (symbol.definition.owner, symbol.name)))

    # Expressions

    def value(self, file: File, expr: Expr | None) -> Value:
        if expr is None:
            return UNKNOWN
        if type(expr) in _WORTH_REMEMBERING:
            return self.memo.get((file, expr), UNKNOWN, self._evaluate, file, expr)
        return self._evaluate(file, expr)

    def _evaluate(self, file: File, expr: Expr) -> Value:
        db = self.of(file)
        return db.profile.evaluate(db, file, expr) or evaluation.plain_value(db, file, expr)

    def typed(self, file: File, expr: Expr | None) -> Value:
        if expr is None:
            return UNKNOWN
        db = self.of(file)
        return db._ask("typed", UNKNOWN, db.profile.evaluate_type, evaluation.plain_type, file, expr)

    def meaning(self, file: File, expr: Expr | None) -> Meaning:
        if expr is None:
            return UNSURE
        db = self.of(file)
        return db._ask("meaning", UNSURE, db.profile.refer, evaluation.plain_meaning, file, expr)

    def unshared(self, file: File, expr: Expr | None) -> Expr | None:
        if isinstance(expr, syntax.Local):
            binding = self.body(file).binding(expr.index)
            if binding.type is None and len(binding.values) == 1:
                return binding.values[0]
        return expr

    def _ask(
        self, topic: str, fallback: T, hook: abc.Callable[..., T | None], plain: abc.Callable[..., T], *about: Any
    ) -> T:
        return self.memo.get((topic, about), fallback, _told_or_plain, hook, plain, (self, *about))

    # Modules

    def module(self, file: File, entry: Import) -> Value:
        key = ("module", file, entry.module, entry.flags)
        return self.memo.get(key, UNKNOWN, self.of(file)._find_module, file, entry)

    def _find_module(self, file: File, entry: Import) -> Value:
        found = self.profile.find_module(self, file, entry) or UNKNOWN
        if found == UNKNOWN:
            found = next(filter(None, (plugin.module(self, file, entry) for plugin in self.plugins)), UNKNOWN)
        return found

    def imported(self, file: File, entry: Import) -> Meaning:
        db = self.of(file)
        return db._ask("import", _NO_MEANING, db.profile.follow_import, modules.plain_import, file, entry)

    def exported(self, file: File, name: str) -> Meaning:
        db = self.of(file)
        return db._ask("export", _NO_MEANING, db.profile.find_export, modules.plain_export, file, name)

    # Definitions

    def value_of(self, symbol: Symbol) -> Value:
        db = self.of(symbol.file)
        return db._ask("value", UNKNOWN, db.profile.definition, evaluation.plain_definition, symbol)

    def declarations(self, symbol: Symbol) -> tuple[Symbol, ...]:
        alone: tuple[Symbol, ...] = (symbol,)
        if symbol.index < 0 or symbol.definition.flags & Flag.ANONYMOUS:
            return alone
        db = self.of(symbol.file)
        return db._ask("same", alone, db.profile.declarations, identity.namesakes_in_scope, symbol)

    def target(self, symbol: Symbol) -> Target:
        return identity.target(self, symbol)

    def owner(self, symbol: Symbol) -> Symbol | None:
        db = self.of(symbol.file)
        return self.memo.get(("owner", symbol), None, db.profile.owner or ownership.written_owner, db, symbol)

    def type_parameters(self, symbol: Symbol) -> tuple[Variable, ...]:
        db = self.of(symbol.file)
        return db._ask("generic", _NO_VARIABLES, db.profile.type_parameters, types.declared_parameters, symbol)

    def self_of(self, symbol: Symbol) -> Object:
        return Object(symbol, self.type_parameters(symbol), is_self=True)

    def bases(self, symbol: Symbol) -> tuple[Value, ...]:
        db = self.of(symbol.file)
        unknown: tuple[Value, ...] = (UNKNOWN,)
        return db._ask("bases", unknown, db.profile.bases, ancestry.written_bases, symbol)

    def lineage(self, symbol: Symbol) -> tuple[Value, ...]:
        db = self.of(symbol.file)
        return self.memo.get(("lineage", symbol), (UNKNOWN,), db.profile.linearize or ancestry.depth_first, db, symbol)

    def own_members(self, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
        db = self.of(symbol.file)
        return db._ask("members", _NO_SYMBOLS, db.profile.own_members, ownership.plain_own_members, symbol, name)

    def is_subtype(self, symbol: Symbol, base: Symbol) -> bool:
        return self.memo.get(
            ("subtype", symbol, base), False, overrides.derives_from, self.of(symbol.file), symbol, base
        )

    # Values

    def member(self, receiver: Value, name: str, space: int = Space.ANY, file: File | None = None) -> Meaning:
        access = Access(name, space, file)
        return self.memo.get(("member", self, receiver, access), UNSURE, members.find_member, self, receiver, access)

    def call(self, callee: Value, site: CallSite) -> Value:
        return self.profile.call(self, callee, site) or calls.plain_call(self, callee, site)

    def signatures(self, callee: Value) -> list[Callable]:
        if type(callee) is Callable:
            return [callee]
        nothing: list[Callable] = []
        return self.memo.get(("signatures", self, callee), nothing, signatures.find_signatures, self, callee)
