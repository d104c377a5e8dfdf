"""Type expressions, and the operators that compute one type from others."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cidx.facts import expressions as syntax
from cidx.facts.expressions import Expr
from cidx.facts.model import TYPE_KINDS, Flag
from cidx.languages.typescript.meaning.names import NameRules
from cidx.languages.typescript.meaning.platform import GLOBALS
from cidx.languages.typescript.meaning.values import (
    ANYTHING,
    NULL,
    PRIMITIVES,
    STRING,
    Computed,
    Lazy,
    Mapped,
    Record,
    argument,
)
from cidx.languages.typescript.vocabulary import ANY, INFERRED, OPTIONAL, Form
from cidx.semantics.generics import bind, substitute, variables_in
from cidx.semantics.values import (
    UNKNOWN,
    Bindings,
    Callable,
    CallSite,
    Foreign,
    Generic,
    Intersection,
    Library,
    Meaning,
    Object,
    Overloaded,
    Symbol,
    Text,
    Type,
    Union,
    Unknown,
    Value,
    Variable,
    options_of,
    union,
)

if TYPE_CHECKING:
    from cidx.facts.files import File

_NAMING = (syntax.Name, syntax.Member, syntax.Imported, syntax.Defined)
_SHARED_TYPES = (
    syntax.Applied,
    syntax.Builtin,
    syntax.Either,
    syntax.Both,
    syntax.TypeVariable,
    syntax.Function,
    syntax.Special,
)
_COMPUTED = (Form.CONDITIONAL, Form.KEYOF, Form.LOOKUP)
_TRANSPARENT = frozenset({"Partial", "Required", "Readonly", "NonNullable", "NoInfer"})
_UTILITIES = _TRANSPARENT | {
    "Awaited",
    "ReturnType",
    "InstanceType",
    "Parameters",
    "ConstructorParameters",
    "Extract",
    "Exclude",
}
_DEEPEST_COMPUTATION = 12


class TypeRules(NameRules):
    null_types = frozenset({NULL.name})
    _computing = 0

    def evaluate_type(self, file: File, expr: Expr) -> Value:
        """Types have a namespace and a grammar of their own, so they are never read as values first."""
        typed = self.resolver.typed
        match expr:
            case syntax.Applied(generic=syntax.Builtin(name=name)):
                return Foreign(name, tuple(typed(file, each) for each in expr.arguments))
            case syntax.Applied():
                return self._named_type(file, expr.generic, expr.arguments)
            case syntax.Builtin():
                return ANYTHING if expr == ANY else Foreign(expr.name)
            case syntax.Either():
                return union(typed(file, each) for each in expr.options)
            case syntax.Both():
                return Intersection(tuple(typed(file, each) for each in expr.parts))
            case syntax.TypeVariable():
                return self.variable(file, expr)
            case syntax.Literal() | syntax.Function():
                return self.resolver.value(file, expr)
            case syntax.Special() if expr.name != Form.NEW:
                return self._special_type(file, expr)
            case syntax.Local() if isinstance(shared := self.unshared(file, expr), _SHARED_TYPES):
                return typed(file, shared)
        return self._named_type(file, expr, ())

    def variable(self, file: File, declared: syntax.TypeVariable) -> Variable:
        variable = super().variable(file, declared)
        return variable if declared.bound else Variable(variable.name, ANYTHING, variable.default)

    def _named_type(self, file: File, name: Expr | None, written: tuple[Expr | None, ...]) -> Value:
        meaning = self.resolver.meaning(file, name) if isinstance(name, _NAMING) else ()
        symbols = [each.symbol for each in meaning if each.symbol and each.symbol.definition.kind in TYPE_KINDS]
        value = UNKNOWN if symbols else self.resolver.value(file, name)
        if not symbols and not isinstance(value, Library):
            if any(each.holder and each.holder.symbol.definition.kind == "enum" for each in meaning):
                return value
            return self.new(value, CallSite(file, type_arguments=written))  # as after `extends` or `instanceof`
        arguments = tuple(self.resolver.typed(file, each) for each in written)
        if isinstance(value, Library):
            return Foreign(value.name, arguments)
        symbol = min(symbols, key=lambda each: each.definition.kind != "class")
        if symbol.definition.flags & Flag.ANONYMOUS and not arguments:
            return Object(symbol, self.resolver.type_parameters(symbol))
        if not self.is_alias(symbol):
            return Object(symbol, arguments)
        alias = self.resolver.value_of(symbol)
        if isinstance(alias, Generic):
            alias = substitute(alias.type, bind(alias.parameters, arguments))
        return alias.instance if isinstance(alias, Type) else UNKNOWN

    def new(self, constructor: Value, site: CallSite) -> Value:
        """What `new` gives."""
        raise NotImplementedError

    def _special_type(self, file: File, expr: syntax.Special) -> Value:
        first = expr.operands[0] if expr.operands else None
        if expr.name in _COMPUTED:
            return Computed(file, expr)
        match expr.name:
            case Form.TYPEOF:
                return self.resolver.value(file, first)
            case Form.DOCUMENTED if isinstance(first, syntax.Name):
                return self._documented_type(file, first, expr.operands[1:])
            case Form.MAPPED:
                return Mapped(file, expr)
            case Form.OBJECT:
                return Record(file, expr)
            case Form.PREDICATE | Form.CONSTRUCTOR:
                return Foreign(expr.name, (self.resolver.typed(file, first),))
            case Form.THIS if isinstance(first, syntax.Defined):
                return self.resolver.self_of(self.resolver.symbol(file, first.index))
        return UNKNOWN

    def _documented_type(self, file: File, name: syntax.Name, arguments: tuple[Expr | None, ...]) -> Value:
        """Comments name types that the file does not import, so the one type of that name will do."""
        if name.name in GLOBALS or any(each.symbol for each in self.resolver.meaning(file, name)):
            return self._named_type(file, name, arguments)
        found = [each for each in self.resolver.definitions(name.name, like=file) if each.definition.kind in TYPE_KINDS]
        return self.resolver.typed(found[0].file, syntax.Defined(found[0].index)) if len(found) == 1 else ANYTHING

    def operand(self, lazy: Lazy, position: int, own: Bindings | None = None) -> Value:
        written = self.resolver.typed(lazy.file, lazy.expr.operands[position])
        return lazy.bound(substitute(written, own or {}))

    def present(self, value: Value) -> list[Value]:
        """The options of a value that are not null, with every operator computed and variables read as bounds."""
        return [each for each in options_of(self.settled(value)) if not self.is_null(each)]

    def settled(self, value: Value) -> Value:
        if isinstance(value, Union):
            return union(map(self.settled, value.options))
        if isinstance(value, Variable):
            return self.settled(value.bound)
        if not isinstance(value, Computed) and not (isinstance(value, Foreign) and value.name in _UTILITIES):
            return value
        return self.resolver.memo.get(("settled", value), UNKNOWN, self._compute, value)

    def _compute(self, value: Computed | Foreign) -> Value:
        if self._computing >= _DEEPEST_COMPUTATION:
            return self.resolver.memo.get(("settled", value), UNKNOWN, self._compute, value)  # gives up as a cycle does
        self._computing += 1
        try:
            return self.settled(self._utility(value) if isinstance(value, Foreign) else self._operator(value))
        finally:
            self._computing -= 1

    def _utility(self, utility: Foreign) -> Value:
        if utility.name in _TRANSPARENT:
            return argument(utility)
        options = self.present(argument(utility))
        match utility.name:
            case "Awaited":
                return union(map(self.awaited, options))
            case "ReturnType":
                return union(self.result_of(last) for each in options for last in self.signatures(each)[-1:])
            case "InstanceType":
                return union(each.instance if isinstance(each, Type) else UNKNOWN for each in options)
            case "Extract" | "Exclude":
                unwanted = utility.name == "Exclude"
                return union(each for each in options if self.extends(each, argument(utility, 1)) is not unwanted)
        functions = (last for each in options for last in self.signatures(each)[-1:])
        return union(
            Foreign("tuple", tuple(self.parameter_of(each, at) for at in range(len(each.function.parameters))))
            for each in functions
        )

    def _operator(self, value: Computed) -> Value:
        subject = self.operand(value, 0)
        subjects = self.present(subject)
        if value.expr.name == Form.KEYOF:
            return union(key for each in subjects for key in self.keys(each))
        if value.expr.name == Form.LOOKUP:
            return union(self.index(each, self.operand(value, 1)) for each in subjects)
        is_open = any(variables_in(subject))
        return union(branch for each in subjects or [NULL] for branch in self._branches(value, each, is_open))

    def _branches(self, conditional: Computed, checked: Value, is_open: bool) -> Iterator[Value]:
        """The branches that a conditional type may take for one option of the type that it checks."""
        written = conditional.expr.operands[0]
        distributed = {written.name: checked} if isinstance(written, syntax.TypeVariable) else {}
        pattern = self.operand(conditional, 1)
        outcome = self.extends(checked, pattern)
        if outcome is False and is_open:
            outcome = None  # the type variable may yet be something narrower than its bound
        is_unsure = (
            isinstance(pattern, Computed) and pattern.expr.name == Form.CONDITIONAL and len(self.present(pattern)) > 1
        )
        if is_unsure or any(each.default != Foreign(INFERRED.name) for each in variables_in(pattern)):
            outcome = None
        if outcome is not False:
            inferred: Bindings = {}
            self.match(pattern, checked, inferred)
            yield substitute(self.operand(conditional, 2, distributed), inferred)
        if outcome is not True:
            yield self.operand(conditional, 3, distributed)

    def keys(self, value: Value) -> list[Value]:
        if isinstance(value, Mapped):
            return self.present(self.operand(value, 1))
        if isinstance(value, Intersection):
            return self.resolver.memo.get(("keys", value), [UNKNOWN], self._keys_of_parts, value)
        if isinstance(value, Record):
            return [Text(key.text) if isinstance(key, syntax.Literal) else STRING for key in value.expr.operands[::2]]
        if isinstance(value, Object):
            members = self.required_members(value.symbol)
            return [STRING if each.definition.flags & Flag.ANONYMOUS else Text(each.name) for each in members]
        if isinstance(value, Foreign) and value.name in ("Record", "Pick"):
            return self.present(argument(value, value.name == "Pick"))
        return [STRING if value == ANYTHING else UNKNOWN]

    def _keys_of_parts(self, value: Intersection) -> list[Value]:
        return [key for part in value.parts for each in self.present(part) for key in self.keys(each)]

    def extends(self, given: Value, wanted: Value, depth: int = 2) -> bool | None:
        """Whether one type is assignable to another. None where that is not evident."""
        if isinstance(wanted, Variable) or wanted == ANYTHING or given == wanted:
            return True
        outcomes = {self._extends_one(given, each, depth) for each in options_of(self.settled(wanted))}
        return True if True in outcomes else None if None in outcomes else False

    def _extends_one(self, given: Value, wanted: Value, depth: int) -> bool | None:
        sort, wanted_sort = self.sort_of(given), self.sort_of(wanted)
        if sort is None or wanted_sort is None:
            return None
        if sort != wanted_sort:
            return None if isinstance(wanted, Object | Record) and not self._demands(wanted) else False
        match given, wanted:
            case Text(), Text():
                return given == wanted
            case _, Text():
                return None
            case Object(), Object() if given.symbol == wanted.symbol:
                return True
            case Object(), Object() if self.resolver.is_subtype(given.symbol, wanted.symbol):
                return True
            case Object() | Record(), Object() | Record() if depth:
                return self._has_members(given, wanted, depth - 1)
            case Foreign(name="true" | "false"), Foreign(name="true" | "false"):
                return given == wanted
            case _, Foreign(name="string" | "boolean" | "null" | "Function", arguments=()):
                return True
            case Foreign(), Foreign() if given.name == wanted.name and sort != "string" and depth:
                pairs = zip(given.arguments, wanted.arguments, strict=False)
                outcomes = {self._all_extend(one, other, depth - 1) for one, other in pairs}
                return False if False in outcomes else None if None in outcomes else True
        return None

    def _all_extend(self, given: Value, wanted: Value, depth: int) -> bool | None:
        """For all options of a union alike; None where they differ."""
        outcomes = {self.extends(each, wanted, depth) for each in self.present(given)}
        return outcomes.pop() if len(outcomes) == 1 else None

    def _demands(self, wanted: Object | Record) -> list[Symbol]:
        members = self.required_members(wanted.symbol) if isinstance(wanted, Object) else []
        return [
            each
            for each in members
            if not each.definition.flags & (OPTIONAL | Flag.ANONYMOUS | Flag.STATIC | Flag.CONSTRUCTOR)
        ]

    def _has_members(self, given: Value, wanted: Object | Record, depth: int) -> bool | None:
        demanded = self._demands(wanted)
        if not all(self.declared_member(given, each.name) for each in demanded):
            return False
        outcome: bool | None = True
        for name in (each.name for each in demanded):
            offered, asked = (self.value_of_meaning(self.declared_member(each, name)) for each in (given, wanted))
            fits = self._all_extend(offered, asked, depth)
            if fits is False:
                return False
            outcome = fits and outcome
        return outcome

    def declared_member(self, receiver: Value, name: str) -> Meaning:
        """As `member`, but empty where the receiver evidently has none."""
        raise NotImplementedError

    def sort_of(self, value: Value) -> str | None:
        """The broad kind of a value: values of different sorts never stand for each other."""
        match value:
            case Text():
                return "string"
            case Callable() | Overloaded() | Foreign(name="Function"):
                return "function"
            case Foreign(name="Array" | "ReadonlyArray" | "tuple"):
                return "array"
            case Foreign(name="true" | "false"):
                return "boolean"
            case Foreign(name=name) if name in PRIMITIVES or name in ("null", "Promise"):
                return name
            case Record() | Foreign(name="Record" | "RegExp" | "Date" | "Map" | "Set" | "Request" | "Response" | "URL"):
                return "object"
            case Object() if value.symbol.definition.kind != "enum":
                if self.signatures(value):
                    return "function"
                is_open = any(isinstance(each, Unknown | Foreign) for each in self.resolver.lineage(value.symbol))
                return None if is_open else "object"
        return None
