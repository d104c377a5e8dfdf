"""Java's rules for expressions: namespaces, calls into libraries, lambdas and method references."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cidx.facts import expressions as syntax
from cidx.facts.expressions import Expr, Special
from cidx.facts.model import CALL, IMPORT, READ, TYPE_KINDS, WRITE, Flag, Use
from cidx.languages.java import external
from cidx.languages.java import vocabulary as java
from cidx.languages.java.members import namespace
from cidx.languages.java.overloads import BOXES, UNBOXED, WIDENING, Fit, MethodReference, OverloadRules, head
from cidx.languages.java.scopes import METHODS_AND_TYPES, TYPES, VARIABLES, Package, only
from cidx.resolve.opaque import OPAQUE, Lent, may_hold_ours
from cidx.semantics.generics import substitute
from cidx.semantics.values import (
    NAME_ONLY,
    UNKNOWN,
    UNSURE,
    Bindings,
    Callable,
    CallSite,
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
    union,
)

if TYPE_CHECKING:
    from cidx.facts.files import File

_STRING = Foreign("String")
_NAMING = frozenset({java.VARIABLE, java.CAPTURED, java.QUALIFIED, java.CASE_LABEL, java.REFERENCED})
_LIMITS = frozenset({"MAX_VALUE", "MIN_VALUE", "NaN", "POSITIVE_INFINITY", "NEGATIVE_INFINITY"})


class Rules(OverloadRules):
    # Names

    def refer(self, file: File, expr: Expr) -> Meaning:
        match expr:
            case Special(java.VARIABLE, (syntax.Name(name, scope),)):
                return self.look_up_variable(file, name, scope)
            case Special(java.VARIABLE, (syntax.Member() as member,)):
                found = super().refer(file, member)
                return only(found, VARIABLES) or only(found, TYPES) or meaning_of(Lent())
            case Special(java.CAPTURED, (local, syntax.Name() as inner, syntax.Defined(outermost))):
                return self.inner_field(file, inner, outermost) or meaning_of(self.resolver.value(file, local))
            case Special(java.QUALIFIED, (syntax.Literal(dotted),)):
                return self.qualified(file, dotted)
            case Special(java.CASE_LABEL, (syntax.Member() as member, syntax.Name(name, scope))):
                subject = self.resolver.value(file, member.of)
                if isinstance(subject, Object):
                    return only(self.member(subject, name), VARIABLES) or UNSURE
                return self.find(file, name, scope, VARIABLES) or self.member(subject, name)
            case Special(java.REFERENCED, (syntax.Member() as member, expected)):
                return self._referenced(file, member, expected)
            case syntax.Member():
                return only(super().refer(file, expr), METHODS_AND_TYPES) or meaning_of(Lent())
        return super().refer(file, expr)

    def _referenced(self, file: File, member: syntax.Member, expected: Expr | None) -> Meaning:
        """The overloads that `A::b` may name. With a type before the colons, the first argument may be the receiver."""
        meaning = self.resolver.meaning(file, member)
        wanted = self.functional_method(self.resolver.value(file, expected)) if len(meaning) > 1 else ()
        if not wanted:
            return meaning
        arguments = self.parameter_types(wanted[0])
        before = self.resolver.value(file, member.of)
        is_unbound, holder = isinstance(before, Type), self.instance_of(before)
        values = {self.value_of_referent(each): each for each in meaning}
        chosen: list[Callable] = []
        for is_static, passed in ((True, arguments), (False, arguments[is_unbound:])):
            options = [each for each in values if isinstance(each, Callable) and _is_static(each) == is_static]
            if is_static or not is_unbound or (arguments and self.fit(holder, arguments[0]) is not Fit.NO):
                chosen += self.most_specific(options, passed)
        return tuple(values[each] for each in chosen) or meaning

    def meaning_of_use(self, file: File, use: Use) -> Meaning:
        """`new A(x)` uses both the class and one of its constructors."""
        meaning = super().meaning_of_use(file, use)
        made = meaning[0].symbol if meaning and use.arguments is not None else None
        if made is None or use.arguments is None or made.definition.kind not in TYPE_KINDS:
            return meaning
        kind = Type(Object(made))
        chosen = self.choose_overloads(self.signatures(kind), CallSite(file, use.arguments))
        return (*(Referent(each.symbol, None, meaning[0].confidence, kind) for each in chosen), *meaning)

    def judge(self, target: Target, file: File, use: Use) -> Verdict | None:
        """Java reaches Kotlin and Scala through names that their compilers make up: `CartKt`, `INSTANCE`."""
        verdict = super().judge(target, file, use)
        if verdict or target.symbol.file.language == file.language:
            return verdict
        return None if any(each.symbol for each in self.meaning_of_use(file, use)) else NAME_ONLY

    def could_be(self, symbol: Symbol, file: File, use: Use) -> bool:
        """The form of a use tells a method from a field, and the number of its arguments must fit."""
        if use.kind == IMPORT:
            return True
        if isinstance(use.target, Special) and use.target.name == java.CAPTURED:
            return False
        is_variable = isinstance(use.target, Special) and use.target.name in (java.VARIABLE, java.CASE_LABEL)
        is_call = use.kind == CALL or (use.kind in (READ, WRITE) and not is_variable)
        function = self.resolver.value_of(symbol) if symbol.definition.kind == "method" else None
        if isinstance(function, Callable):
            return is_call and (use.arguments is None or self.takes(function.function, CallSite(file, use.arguments)))
        if namespace(Referent(symbol)) == "variable":
            return is_variable or bool(symbol.definition.flags & java.COMPONENT and not use.arguments)
        return symbol.definition.parent >= 0 or _is_bare(use.target)

    # Values

    def special(self, file: File, expr: Special) -> Value:
        match expr:
            case Special(name) if name in _NAMING:
                return _constant(self.value_of_meaning(self.resolver.meaning(file, expr)))
            case Special(java.METHOD_REFERENCE, (referenced,)):
                return MethodReference(file, referenced)
            case Special(java.ARITHMETIC, operands):
                return _arithmetic([self.resolver.value(file, each) for each in operands])
            case Special(java.COMPONENT_OF, (record, syntax.Literal(position))):
                return self._component(self.resolver.typed(file, record), int(position))
        return UNKNOWN

    def _component(self, record: Value, position: int) -> Value:
        if not isinstance(record, Object):
            return UNKNOWN
        file = record.symbol.file
        members = (
            self.resolver.symbol(file, each) for each in self.resolver.outline(file).children(record.symbol.index)
        )
        components = [each for each in members if each.definition.flags & java.COMPONENT][position : position + 1]
        return union(self.value_of_referent(Referent(each, None, "typed", record, record)) for each in components)

    def index(self, container: Value, key: Value) -> Value:
        return self.element(container)

    def instance_of(self, kind: Value) -> Value:
        """A library's type may have a name in lower case."""
        return Foreign(kind.name) if isinstance(kind, Package) else super().instance_of(kind)

    # Calls

    def evaluate_call(self, file: File, expr: syntax.Call) -> Value:
        site = CallSite(file, expr.arguments, (), expr.type_arguments)
        return self._collected(file, expr) or self.call(self.resolver.value(file, expr.callee), site)

    def _collected(self, file: File, call: syntax.Call) -> Value | None:
        """`collect(toList())` holds the stream's elements, though the collector alone cannot say what those are."""
        if not isinstance(call.callee, syntax.Member) or call.callee.name != "collect" or len(call.arguments) != 1:
            return None
        match self.resolver.value(file, call.callee.of), self.unshared(file, call.arguments[0]):
            case Foreign("Stream", elements), syntax.Call(callee, arguments):
                makers = (each for each in self.signatures(self.resolver.value(file, callee)) if each.symbol is None)
                bound = tuple(each for maker in makers if isinstance(each := self.apply(maker, elements), Callable))
                match self.call(Overloaded(bound), CallSite(file, arguments)):
                    case Foreign("Collector", (_, _, result)):
                        return result
        return None

    def call_library(self, callee: Library, site: CallSite) -> Value:
        arguments = [self.resolver.value(site.file, each) for each in site.arguments]
        if known := external.types().get(callee.name):  # `new ArrayList<>(items)`
            like = next(
                (each for value in arguments[:1] for each in self.supertypes(value) if _is_copyable(each)), None
            )
            copied = like.arguments if isinstance(like, Foreign) else ()
            return Foreign(callee.name, copied if len(copied) == len(known.variables) else ())
        if callee.name[:1].isupper() and "." not in callee.name:
            return Foreign(callee.name, (UNKNOWN,))
        return UNKNOWN if site.type_arguments or any(map(may_hold_ours, arguments)) else OPAQUE

    def signatures(self, callee: Value) -> list[Callable]:
        return self.functional_method(callee) if isinstance(callee, Object | Foreign) else super().signatures(callee)

    def evaluate_expected(self, file: File, expr: syntax.Expected) -> Value:
        call = self.unshared(file, expr.call)
        if not isinstance(call, syntax.Call):
            return UNKNOWN
        callee = self.resolver.value(file, call.callee)
        if isinstance(call.callee, syntax.Super) and isinstance(callee, Object):
            callee = Type(callee)
        site = CallSite(file, call.arguments, (), call.type_arguments)
        if not isinstance(callee, Callable | Overloaded | Type):
            return UNKNOWN
        return union(
            substitute(self.parameter_type(function, parameter), self.solve(function, site, expr.position))
            for function in self.choose_overloads(self.signatures(callee), site)
            if (parameter := self.parameter_for(function.function, site, expr.position))
        )

    def solve(self, function: Callable, site: CallSite, before: int | None = None) -> Bindings:
        """A type variable that no argument gives may follow from the type that the call's place expects."""
        match site.type_arguments:
            case (Special(java.PLACE, (place,)),):
                solved = super().solve(function, CallSite(site.file, site.arguments), before)
                found: Bindings = {}
                if any(solved[each.name] == UNKNOWN for each in function.function.type_variables):
                    self.match(self.declared_result(function), self.resolver.value(site.file, place), found)
                return solved | {name: value for name, value in found.items() if solved.get(name) == UNKNOWN}
        return super().solve(function, site, before)

    def match_arguments(self, function: Callable, site: CallSite, found: Bindings, before: int | None = None) -> None:
        """An array that is passed for a variadic parameter gives its elements."""
        parameters = function.function.parameters
        if parameters and parameters[-1].variadic and len(parameters) == len(site.arguments):
            last = self.resolver.value(site.file, site.arguments[-1])
            if head(last) == java.ARRAY.name:
                self.match(self.parameter_type(function, parameters[-1]), self.element(last), found)
        super().match_arguments(function, site, found, before)

    def like_parts(self, pattern: Value, given: Value) -> list[tuple[Value, Value]]:
        match pattern, given:
            case _, MethodReference(file, referenced):
                named = self.signatures(self.resolver.value(file, referenced))
                result = union(self.result_of(each) for each in named)
                return [(self.result_of(wanted), result) for wanted in self.functional_method(pattern)]
            case Object() | Foreign(), Object() | Foreign():
                like = next((each for each in self.supertypes(given) if head(each) == head(pattern)), given)
                if isinstance(like, Object | Foreign) and (head(like) == head(pattern) or isinstance(like, Foreign)):
                    return list(zip(pattern.arguments, like.arguments, strict=False))
                return []
        return super().like_parts(pattern, given)


def _is_bare(target: Expr | None) -> bool:
    return isinstance(target.operands[0] if isinstance(target, Special) else target, syntax.Name)


def _is_static(function: Callable) -> bool:
    return function.symbol is not None and bool(function.symbol.definition.flags & Flag.STATIC)


def _is_copyable(value: Value) -> bool:
    return isinstance(value, Foreign) and value.name in ("Collection", "Map")


def _constant(value: Value) -> Value:
    """The JDK's constants that are passed to overloads: `Long.MAX_VALUE`, `Boolean.TRUE`, `Locale.US`."""
    if isinstance(value, Library):
        holder, _, name = value.name.partition(".")
        if holder in UNBOXED and name in _LIMITS:
            return Foreign(UNBOXED[holder])
        if holder in UNBOXED and name == "TYPE":
            return Foreign("Class")
        if name.isupper() and holder in ("Boolean", "Locale", "BigInteger", "BigDecimal", "Duration"):
            return Foreign(holder)
    return value


def _arithmetic(operands: list[Value]) -> Value:
    if _STRING in operands:
        return _STRING
    names = [UNBOXED.get(each.name, each.name) if isinstance(each, Foreign) else "" for each in operands]
    if "boolean" in names:
        return Foreign("boolean")
    if not all(name in BOXES for name in names):
        return OPAQUE
    return Foreign(max((name for name in ("int", *names) if name in WIDENING), key=WIDENING.index))
