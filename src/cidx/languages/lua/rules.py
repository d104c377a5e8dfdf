"""Lua's names: tables by the path that they are assigned to, modules by `require`, and globals."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cidx.facts.expressions import Expr, Instance, Literal, Member, Name, Special
from cidx.facts.model import Flag, Import, Use
from cidx.languages.lua.vocabulary import REQUIRE, RETURNED
from cidx.resolve import rules
from cidx.semantics.values import (
    NAME_ONLY,
    UNKNOWN,
    UNSURE,
    Library,
    Meaning,
    Module,
    Object,
    Symbol,
    Target,
    Type,
    Value,
    Verdict,
    defined_by,
    meaning_of,
    with_confidence,
)

if TYPE_CHECKING:
    from cidx.facts.files import File

# The standard library, and the tables through which the commonest hosts offer theirs.
_HOST_TABLES = frozenset({"coroutine", "debug", "io", "math", "os", "string", "table", "utf8", "love", "ngx", "vim"})


class Rules(rules.Rules):
    index_stems = frozenset({"init"})

    def find_module(self, file: File, entry: Import) -> Value:
        """The search path is set at run time, so a module is the one file whose path ends in its name."""
        stem = entry.module.replace(".", "/")
        endings = (f"/{stem}.lua", f"/{stem}/init.lua")
        named = (path for each in endings for path in self.snapshot.layout.by_name.get(each.rpartition("/")[2], ()))
        paths = [path for path in named if f"/{path}".endswith(endings)]
        if len(paths) != 1:
            return UNKNOWN
        module = self.snapshot.by_path[paths[0]]
        returned = self.resolver.exported(module, RETURNED)
        return self.value_of_meaning(returned) if returned else Module(entry.module, (module,))

    def special(self, file: File, expr: Special) -> Value:
        match expr.operands:
            case (Literal(text=module),) if expr.name == REQUIRE:
                return self.resolver.module(file, Import(module, "", "", 0))
        return UNKNOWN

    def in_scopes(self, file: File, name: str, scope: int) -> Meaning:
        """A table's fields are never in scope."""
        functions = (each for each in self.enclosing(file, scope) if each.definition.kind not in ("variable", "field"))
        found = (self.resolver.children(file, each.index, name) for each in functions)
        return defined_by(next(filter(None, found), ()))

    def top_level(self, file: File, name: str) -> Meaning:
        return defined_by(each for each in self.resolver.children(file, -1, name) if not _is_a_field(each))

    def find_export(self, file: File, name: str) -> Meaning:
        """Of a file that returns a table constructor: the functions written in it."""
        fields = (each for each in self.resolver.children(file, -1, name) if _is_a_field(each))
        return super().find_export(file, name) if name == RETURNED else defined_by(fields)

    def undefined(self, file: File, name: str) -> Meaning:
        found = [each for each in self.resolver.definitions(name, like=file) if _is_global(each)]
        return defined_by(found, "exact" if len(found) == 1 else "name-only") or UNSURE

    def evaluate_definition(self, symbol: Symbol) -> Value:
        """Any variable may be a table that functions are put in."""
        if symbol.definition.kind not in ("variable", "field"):
            return super().evaluate_definition(symbol)
        value = super().evaluate_definition(symbol)
        return value if isinstance(value, Type | Module) else Type(Object(symbol))

    def find_own_members(self, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
        resolver = self.resolver
        path = f"{resolver.qualified(symbol)}.{name}"
        found = (
            resolver.definitions(name, like=symbol.file) if _is_global(symbol) else resolver.named(symbol.file, name)
        )
        return tuple(each for each in found if resolver.qualified(each) == path)

    def meaning_of_use(self, file: File, use: Use) -> Meaning:
        """After `M.round = round`, a use of the field is a use of the function too."""
        meaning = self._or_the_host_s(file, use, super().meaning_of_use(file, use))
        fields = [each.symbol for each in meaning if each.symbol and each.symbol.definition.kind == "field"]
        values = ((field.file, value) for field in fields for value in self.resolver.shape(field).values)
        passed_on = (each for at, value in values for each in self.resolver.meaning(at, value) if each.symbol)
        return (*meaning, *with_confidence(tuple(passed_on), "typed"))

    def _or_the_host_s(self, file: File, use: Use, meaning: Meaning) -> Meaning:
        """A member of a host's table is the host's, unless the repository adds one of that name to the table."""
        path = self._host_path(file, use.target)
        if len(path) < 2 or any(each.symbol for each in meaning):
            return meaning
        added = (each.definition.owner.partition(".")[0] for each in self.resolver.definitions(path[-1], like=file))
        return meaning if path[0] in added else meaning_of(Library(".".join(path)))

    def judge(self, target: Target, file: File, use: Use) -> Verdict | None:
        """Metatables are not followed, so a call on `self` may run the method of any other table."""
        is_on_self = isinstance(use.target, Member) and isinstance(use.target.of, Instance)
        may_override = is_on_self and target.symbol.definition.kind == "method"
        return super().judge(target, file, use) or (NAME_ONLY if may_override else None)

    def could_be(self, symbol: Symbol, file: File, use: Use) -> bool:
        if isinstance(use.target, Name):
            return _is_global(symbol)
        path = self._host_path(file, use.target)
        return not path or symbol.definition.owner.partition(".")[0] == path[0]

    def _host_path(self, file: File, expr: Expr | None) -> tuple[str, ...]:
        """The names in `vim.fn.insert`, if they start at a host's table."""
        names: list[str] = []
        while isinstance(expr, Member):
            names.append(expr.name)
            expr = expr.of
        if isinstance(expr, Name) and expr.name in _HOST_TABLES and not self.resolver.meaning(file, expr)[0].symbol:
            return (expr.name, *reversed(names))
        return ()


def _is_a_field(symbol: Symbol) -> bool:
    return bool(symbol.definition.flags & Flag.STATIC)


def _is_global(symbol: Symbol) -> bool:
    definition = symbol.definition
    return not (definition.owner or definition.parent >= 0 or definition.flags & (Flag.PRIVATE | Flag.STATIC))
