"""How C++ finds names: as C does, and through classes and namespaces."""

from __future__ import annotations

from collections.abc import Iterable

from cidx.facts.expressions import Expr, Member
from cidx.facts.files import File
from cidx.facts.model import TYPE_KINDS, Import
from cidx.languages.c import rules
from cidx.languages.c.words import MACRO_MADE
from cidx.resolve.evident import EvidentRules, Namespace, Path, split_path
from cidx.semantics.values import Meaning, Symbol, Value

_SCOPED_ENUMS = ("enum class", "enum struct")


class Rules(rules.Rules):
    implicit_this = True
    has_namespaces = True
    has_inheritance = True
    members_anywhere = True

    def containers(self, symbol: Symbol) -> Iterable[Path]:
        """A plain enum and an inline namespace show their members to the scope around them too."""
        if symbol.definition.flags & MACRO_MADE:
            return ()
        path, parent = self.full_name(symbol)[:-1], self.resolver.parent(symbol)
        return (path, path[:-1]) if parent and _is_transparent(parent) else (path,)

    def find_own_members(self, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
        named = self.resolver.named(symbol.file, name)
        enums = ((each, self.resolver.parent(each)) for each in named if each.definition.kind == "constant")
        lifted = [
            each for each, enum in enums if enum and enum.definition.parent == symbol.index and _is_transparent(enum)
        ]
        return (*super().find_own_members(symbol, name), *lifted)

    def look_up_type(self, file: File, name: str, scope: int) -> Meaning:
        return EvidentRules.look_up_type(self, file, name, scope)

    def imported_as(self, file: File, entries: Iterable[Import], name: str) -> Meaning:
        return tuple(each for each in super().imported_as(file, entries, name) if each.symbol)

    def find_module(self, file: File, entry: Import) -> Value:
        """A `using` may name a namespace relative to the one that it stands in."""
        first, *rest = split_path(entry.module) or ("",)
        scope = self.resolver.outline(file).enclosing(entry.line)
        start = self.in_scopes(file, first, scope) or self.top_level(file, first)
        return self.walk(self.value_of_meaning(start), rest) if start else super().find_module(file, entry)

    def refer(self, file: File, expr: Expr) -> Meaning:
        """A namespace's members are those that the using file can see, wherever the namespace was found."""
        if isinstance(expr, Member) and isinstance(receiver := self.resolver.value(file, expr.of), Namespace):
            return self.member(Namespace(receiver.path, file), expr.name)
        return super().refer(file, expr)

    def are_rivals(self, bodies: list[Symbol]) -> bool:
        """Overloads may be spread over several files."""
        if any(each.definition.kind in TYPE_KINDS or each.file.language == "c" for each in bodies):
            return super().are_rivals(bodies)
        files_by_signature: dict[str, set[int]] = {}
        for each in bodies:
            files_by_signature.setdefault(each.definition.signature, set()).add(each.file.id)
        return any(len(files) > 1 for files in files_by_signature.values())


def _is_transparent(symbol: Symbol) -> bool:
    definition = symbol.definition
    if definition.kind == "enum":
        return not definition.signature.startswith(_SCOPED_ENUMS)
    return definition.signature.startswith("inline namespace")
