"""Python's rules for the resolver: its own constructs and keyword arguments, on top of the other layers.

Each extends the one before: `modules`, `classes`, `library`, `models`, `narrowing`, `fixtures`.
"""

from __future__ import annotations

from typing import TypeGuard

from msgspec.structs import replace

from cidx.facts import expressions as syntax
from cidx.facts.expressions import Expr
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, IMPORT, Flag, ImportFlag, Use
from cidx.languages.python import vocabulary
from cidx.languages.python.rules.fixtures import FixtureRules
from cidx.languages.python.rules.library import Outside
from cidx.languages.python.rules.standard import CONTEXT_MANAGERS, FORWARDING_CALLS
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Callable,
    Foreign,
    Library,
    Meaning,
    Object,
    Overloaded,
    Referent,
    Symbol,
    Target,
    Type,
    Value,
    Verdict,
    meaning_of,
    options_of,
    union,
)

_A_PARAMETER = meaning_of(Outside())


def _is_first_write(expr: Expr | None) -> TypeGuard[syntax.Special]:
    return isinstance(expr, syntax.Special) and expr.name == vocabulary.FIRST_WRITE


class Rules(FixtureRules):
    def special(self, file: File, expr: syntax.Special) -> Value:
        first, *others = expr.operands
        if expr.name == vocabulary.MODULE and isinstance(first, syntax.Literal):
            return self.module_named(file, first.text)
        if expr.name == vocabulary.REQUESTED:
            return union(self.fixture_value(each.symbol) for each in self.resolver.meaning(file, expr) if each.symbol)
        if expr.name == vocabulary.INHERITED and isinstance(first, syntax.Literal):
            return self.inherited_parameter(file, others[0], first.text)
        if expr.name == vocabulary.COLLECTION and isinstance(first, syntax.Builtin):
            return Foreign(first.name, tuple(self.resolver.value(file, each) for each in others))
        return self._construct(expr.name, *(self.resolver.value(file, each) for each in expr.operands))

    def refer(self, file: File, expr: Expr) -> Meaning:
        if isinstance(expr, syntax.Special) and expr.name == vocabulary.KEYWORD:
            callee, name = expr.operands
            if isinstance(name, syntax.Literal):
                callees = self.present(self.resolver.value(file, callee))
                return tuple(each for option in callees for each in self._keyword(option, name.text)) or UNSURE
        if isinstance(expr, syntax.Special) and expr.name == vocabulary.REQUESTED:
            return self.fixtures(file, *expr.operands) or _A_PARAMETER
        if isinstance(expr, syntax.Special) and expr.name == vocabulary.CARRIED:
            held, name = expr.operands
            if isinstance(name, syntax.Literal):
                return self._carried(self.resolver.value(file, held), name.text)
        if _is_first_write(expr):
            return self.resolver.meaning(file, expr.operands[0])
        return super().refer(file, expr)

    def judge(self, target: Target, file: File, use: Use) -> Verdict | None:
        """The write that defines a field is no use of that field, though it is one of a base's."""
        if _is_first_write(use.target) and any(
            each.symbol in target.declarations and each.symbol.definition.line == use.line and each.symbol.file == file
            for each in self.resolver.meaning(file, use.target)
            if each.symbol
        ):
            return None
        if use.kind == IMPORT and self._imports_into(target, file, use.line):
            return Verdict("exact")
        return super().judge(target, file, use)

    def _imports_into(self, target: Target, file: File, line: int) -> bool:
        """An optional import and the fallback that `except ImportError` defines bind one variable."""
        names = {each.name for each in target.declarations if each.file == file and each.definition.parent < 0}
        imports = self.resolver.interface(file).imports if names else ()
        return any(
            each.line == line and each.alias in names and not each.flags & ImportFlag.UNBOUND for each in imports
        )

    def is_target(self, target: Target, referent: Referent) -> bool:
        """An instance has one attribute of a name, so what a subclass's methods set is its base's field too."""
        symbol = referent.symbol
        if symbol and symbol.definition.flags & vocabulary.SET_IN_METHOD and target.symbol.definition.kind == "field":
            return symbol in target.declarations or (
                symbol.name == target.symbol.name and self.overrides(symbol, target.symbol)
            )
        return super().is_target(target, referent)

    def could_be(self, symbol: Symbol, file: File, use: Use) -> bool:
        """A bare name is never a member, and a keyword argument is at most a field that its class declares."""
        definition = symbol.definition
        is_member = self.resolver.owner(symbol) is not None
        if isinstance(use.target, syntax.Special):
            if use.target.name == vocabulary.CARRIED:
                return definition.kind in CALLABLE_KINDS and not definition.flags & Flag.PROPERTY
            if use.target.name != vocabulary.KEYWORD:
                return use.target.name == vocabulary.MODULE and symbol.index < 0
            is_declared = definition.kind == "field" and not definition.flags & vocabulary.SET_IN_METHOD
            return is_declared and self.resolver.meaning(file, use.target) != _A_PARAMETER
        if isinstance(use.target, syntax.Member):
            return is_member or not self._is_read_from_an_instance(file, use.target)
        return not is_member

    def _is_read_from_an_instance(self, file: File, member: syntax.Member) -> bool:
        receivers = self.present(self.resolver.value(file, member.of))
        return bool(receivers) and all(
            isinstance(each, Object) and not self.has_dynamic_members(each) for each in receivers
        )

    def _construct(self, name: str, first: Value, second: Value = UNKNOWN) -> Value:
        match name:
            case vocabulary.ASSIGNED:
                return self.assigned(first, second)
            case vocabulary.NARROWED:
                return union(self.narrowed(first, each) for each in self.instances(second))
            case vocabulary.EXCLUDED:
                classes = self.instances(second)
                return union(each for each in options_of(first) if not any(self.is_a(each, c) for c in classes))
            case vocabulary.CAUGHT:
                return union(self.instances(first))
            case vocabulary.UNION if isinstance(options_of(first)[0], Type | Library) or self.is_null(first):
                return union(Type(each) if self.is_null(each) else each for each in (first, second))
        return union(self._operated(name, each) for each in self.present(first))

    def _operated(self, name: str, value: Value) -> Value:
        if isinstance(value, Object):
            method = {vocabulary.ENTERED: "__enter__", vocabulary.ASYNC_ENTERED: "__aenter__"}.get(name)
            if method is None:
                return value if name == vocabulary.SLICED else self.result_of_method(value, "__or__")
            return self.result_of_method(value, method)
        if not isinstance(value, Foreign):
            return UNKNOWN
        if name in (vocabulary.ENTERED, vocabulary.ASYNC_ENTERED):
            if value.name in CONTEXT_MANAGERS:
                return value.arguments[0] if value.arguments else UNKNOWN
            return value if self.is_standard(value) else UNKNOWN
        return Foreign("Sequence", (union(value.arguments),)) if value.name == "tuple" else value

    def _keyword(self, callee: Value, name: str) -> Meaning:
        """A class with no constructor of its own, such as a dataclass, takes its fields as arguments."""
        if isinstance(callee, Library):
            is_known = self.is_standard(Foreign(callee.name)) and callee.name not in FORWARDING_CALLS
            return _A_PARAMETER if is_known else UNSURE
        if not isinstance(callee, Type):
            parameters = [each for function in self.signatures(callee) for each in function.function.parameters]
            is_named = any(each.name == name and not each.variadic for each in parameters)
            return _A_PARAMETER if is_named or isinstance(callee, Foreign) else UNSURE
        made = self.instance_of(callee)
        if not isinstance(made, Object):
            return UNSURE if made == UNKNOWN else _A_PARAMETER
        signatures = [each.function for each in self.signatures(Type(made))]
        if any(each.name == name for signature in signatures for each in signature.parameters):
            return _A_PARAMETER
        fields = tuple(
            each
            for each in self.member(made, name)
            if each.symbol
            and each.symbol.definition.kind == "field"
            and not each.symbol.definition.flags & vocabulary.SET_IN_METHOD
        )
        if signatures:  # the constructor takes `**kwargs`, and may or may not set fields from them
            fields = tuple(replace(each, confidence="name-only") for each in fields)
        return fields or UNSURE

    def _carried(self, value: Value, name: str) -> Meaning:
        """A local may only carry the function or class that it is named after."""
        found: list[Referent] = []
        for option in self.present(value):
            for each in option.options if isinstance(option, Overloaded) else (option,):
                held = each.instance if isinstance(each, Type) else each if isinstance(each, Callable) else None
                if isinstance(held, Object | Callable) and held.symbol and held.symbol.name == name:
                    found.append(Referent(held.symbol, None, "name-only"))
                elif each in (UNKNOWN, Outside()):
                    found += UNSURE
        return tuple(found) or _A_PARAMETER
