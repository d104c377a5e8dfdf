"""How TypeScript and JavaScript resolve: the special expressions, and the verdict on each use."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cidx.facts import expressions as syntax
from cidx.facts.expressions import Expr
from cidx.facts.model import CALL, TYPE, Flag, Use
from cidx.languages.typescript import FAMILY
from cidx.languages.typescript.meaning.members import elsewhere
from cidx.languages.typescript.meaning.narrowing import NarrowingRules
from cidx.languages.typescript.meaning.platform import GLOBAL_OBJECTS
from cidx.languages.typescript.meaning.values import ANYTHING, OPAQUE, Record, argument, array_of, is_untyped
from cidx.languages.typescript.vocabulary import Form
from cidx.resolve.resolver import family_of
from cidx.resolve.rules.verdicts import VerdictRules
from cidx.semantics.values import (
    NAME_ONLY,
    UNKNOWN,
    UNSURE,
    CallSite,
    Foreign,
    Intersection,
    Library,
    Meaning,
    Object,
    Referent,
    Symbol,
    Target,
    Text,
    Type,
    Value,
    Verdict,
    defined_by,
    union,
    with_confidence,
)

if TYPE_CHECKING:
    from cidx.facts.files import File

_MEMBER_KINDS = ("field", "method")
_VARIABLE_KINDS = ("variable", "constant")


def _is_form(use: Use, form: str) -> bool:
    return isinstance(use.target, syntax.Special) and use.target.name == form


class Rules(NarrowingRules):
    def evaluate(self, file: File, expr: Expr) -> Value:
        """`x[key]` reads the member that was declared as `[key]`, if there is one."""
        if type(expr) is syntax.Index and type(expr.key) is syntax.Name:
            found = self.declared_member(self.resolver.value(file, expr.of), f"[{expr.key.name}]")
            if declared := tuple(each for each in found if each.symbol):
                return self.value_of_meaning(declared)
        return super().evaluate(file, expr)

    def special(self, file: File, expr: syntax.Special) -> Value:
        match expr.name, expr.operands:
            case Form.OBJECT, _:
                return Record(file, expr)
            case Form.NEW, (syntax.Call() as call,):
                site = CallSite(file, call.arguments, (), call.type_arguments)
                return self.new(self.resolver.value(file, call.callee), site)
        values = [self.resolver.value(file, each) for each in expr.operands]
        match expr.name, values:
            case Form.ARRAY, _:
                return Foreign("tuple", tuple(values)) if len(values) > 1 else array_of(union(values))
            case Form.BASE, [instance]:
                return Type(instance) if isinstance(instance, Object) else ANYTHING
            case Form.PROPS, [component]:
                return self.props_of(component)
            case Form.RETURNED, [function]:
                return ANYTHING if all(map(is_untyped, self.present(function))) else self.returned(function)
            case Form.RECEIVER, [expected]:
                return self._receiver(expected)
            case Form.NARROWED, [value, proved]:
                return self.narrowed(value, proved)
            case Form.EXCLUDED, [value, disproved]:
                return self.excluded(value, disproved)
            case Form.GUARDED, [value, guard]:
                return self.guarded(value, guard)
            case Form.TAGGED | Form.NOT_TAGGED, [value, Text(text=name), *tags]:
                return self.tagged(value, name, tags, expr.name == Form.TAGGED)
        return UNKNOWN

    def _receiver(self, expected: Value) -> Value:
        """In `Methods & ThisType<T>`, `this` is a `T`."""
        parts = (part for each in self.present(expected) if isinstance(each, Intersection) for part in each.parts)
        markers = [part for part in parts if isinstance(part, Foreign) and part.name == "ThisType"]
        return union(map(argument, markers)) if markers else expected

    def this(self, file: File, expr: syntax.This) -> Value:
        """The owner is a class, or a function that is used as one."""
        this = self.resolver.self_of(self.resolver.symbol(file, expr.owner))
        return Type(this) if expr.static else this

    def evaluate_call(self, file: File, expr: syntax.Call) -> Value:
        if isinstance(callee := expr.callee, syntax.Member) and callee.name in ("call", "apply", "bind"):
            function = self.resolver.value(file, callee.of)
            if self.signatures(function):
                site = CallSite(file, expr.arguments[1:] if callee.name == "call" else ())
                return function if callee.name == "bind" else self.call(function, site)
        return super().evaluate_call(file, expr)

    def refer(self, file: File, expr: Expr) -> Meaning:
        match expr:
            case syntax.Special(name=Form.KEY, operands=(expected, syntax.Literal(text=name), literal)):
                context = self.resolver.value(file, expected)
                fitted = self._key(self._fitted(file, context, literal), name)
                others = (each for each in self._key(context, name) if each.symbol and each not in fitted)
                return (*fitted, *with_confidence(tuple(others), "name-only"))
            case syntax.Special(name=Form.PASSED_ON, operands=(held,)):
                return self.resolver.meaning(file, held)
            case syntax.Special(name=Form.CARRIED, operands=(syntax.Local() as local, syntax.Literal(text=name))):
                found = self._carried(file, self.resolver.body(file).binding(local.index).values, name)
                return found or elsewhere(OPAQUE)
            case syntax.Member(of=syntax.Name(name="module"), name="exports"):
                return self.own_exports(file)
            case syntax.Member(of=syntax.Name() | syntax.Imported() as holder, name=name):
                if attached := self._attached(self.resolver.meaning(file, holder), name):
                    return attached
        return super().refer(file, expr)

    def _carried(self, file: File, values: tuple[Expr | None, ...], name: str) -> Meaning:
        """What a variable takes from a member of its own name. A field's value is a copy, and so no use of it."""
        members = (each for each in values if isinstance(each, syntax.Member) and each.name == name)
        found = (each for member in members for each in self.resolver.meaning(file, member))
        return tuple(each for each in found if not each.symbol or each.symbol.definition.kind != "field")

    def _judge_carried(self, target: Target, file: File, use: Use, name: str) -> Verdict | None:
        """A use of a variable that only carries a function is a use of that function."""
        owner = self.resolver.owner(target.symbol)
        if target.symbol.definition.kind == "field" or (owner and owner.definition.kind == "class"):
            return None  # taken from its instance, a method is no longer called on one
        if (
            _is_form(use, Form.CARRIED)
            and isinstance(use.target, syntax.Special)
            and isinstance(local := use.target.operands[0], syntax.Local)
        ):
            held = [(file, self.resolver.body(file).binding(local.index).values)]
        else:
            symbols = (each.symbol for each in self.meaning_of_use(file, use) if each.symbol)
            held = [
                (each.file, self.resolver.shape(each).values)
                for each in symbols
                if each.definition.kind in _VARIABLE_KINDS
            ]
        members = ((home, each) for home, values in held for each in values if isinstance(each, syntax.Member))
        verdicts = (
            VerdictRules.judge(self, target, home, Use(use.line, use.kind, each))
            for home, each in members
            if each.name == name
        )
        return next(filter(None, verdicts), None)

    def _is_passed_on(self, symbol: Symbol) -> bool:
        """Whether some literal holds a definition under its own name, so that any object might."""
        files = (
            [symbol.file]
            if symbol.definition.flags & (Flag.LOCAL | Flag.PRIVATE)
            else self.snapshot.mentioning(symbol.name)
        )
        return any(
            each.symbol == symbol
            for file in files
            if family_of(file.language) == FAMILY and not file.problem
            for use in self.resolver.body(file).uses(symbol.name)
            if _is_form(use, Form.PASSED_ON)
            for each in self.resolver.meaning(file, use.target)
        )

    def _attached(self, holders: Meaning, name: str) -> Meaning:
        """The members that assignments add to a variable's object, as in `api.load = function () {}`."""
        variables = (each.symbol for each in holders if each.symbol and each.symbol.definition.kind in _VARIABLE_KINDS)
        members = (each for variable in variables for each in self.resolver.own_members(variable, name))
        return defined_by((each for each in members if each.definition.owner), "typed")

    def _fitted(self, file: File, expected: Value, literal: Expr | None) -> Value:
        """The options of an expected union that agree with the literal's own tags."""
        written = self.unshared(file, literal)
        entries = written.operands if isinstance(written, syntax.Special) else ()
        for key, value in zip(entries[::2], entries[1::2], strict=True):
            if isinstance(key, syntax.Literal) and isinstance(value, syntax.Literal):
                expected = self.tagged(expected, key.text, [Text(value.text)], equal=True)
        return expected

    def _key(self, expected: Value, name: str) -> Meaning:
        """The members that a key fills in. Where the context declares none, the key is the literal's own."""
        found = self.declared_member(expected, name)
        declared = tuple(each for each in found if each.symbol and not isinstance(each.receiver, Record))
        return declared or tuple(each for each in found if each.value == UNKNOWN) or elsewhere(OPAQUE)

    def meaning_of_use(self, file: File, use: Use) -> Meaning:
        """Where they stand for no definition, a key declares its own property, and a local is just that local."""
        meaning = super().meaning_of_use(file, use)
        match use.target:
            case syntax.Special(name=Form.KEY):
                line = use.line
            case syntax.Special(name=Form.CARRIED, operands=(syntax.Local() as local, _)):
                line = self.resolver.body(file).binding(local.index).line or use.line
            case _:
                return meaning
        return tuple(each if each.symbol else replace(each, declared_at=(file, line)) for each in meaning or UNSURE)

    def judge(self, target: Target, file: File, use: Use) -> Verdict | None:
        if target.symbol.definition.flags & Flag.CONSTRUCTOR and use.kind == CALL:
            return self._judge_construction(target, file, use)
        if _is_form(use, Form.CARRIED):
            return self._judge_carried(target, file, use, target.symbol.name)
        verdict = super().judge(target, file, use) or self._judge_carried(target, file, use, target.symbol.name)
        if _is_form(use, Form.KEY):  # a key runs nothing, so it reaches no implementation
            return None if verdict and verdict.through else verdict
        if verdict is None and self._is_added_to_a_library(target.symbol):
            return (
                NAME_ONLY if any(isinstance(each.value, Library) for each in self.meaning_of_use(file, use)) else None
            )
        return verdict

    def spellings(self, symbol: Symbol) -> Iterable[str]:
        owner = self.resolver.owner(symbol) if symbol.definition.flags & Flag.CONSTRUCTOR else None
        return (owner.name, "super") if owner else ()

    def _judge_construction(self, target: Target, file: File, use: Use) -> Verdict | None:
        for referent in self.meaning_of_use(file, use):
            match self.value_of_referent(referent):
                case Type(instance=Object(symbol=made)) if target.symbol in self.constructors(made):
                    return Verdict(referent.confidence)
        return None

    def _is_added_to_a_library(self, symbol: Symbol) -> bool:
        """As by `declare module`, or by `$.fn.name = ...`: any library's value may be the one that has it."""
        if symbol.definition.owner:
            return symbol.definition.owner not in GLOBAL_OBJECTS and self.resolver.owner(symbol) is None
        return symbol.definition.parent >= 0 and self.adds_to_a_library(symbol)

    def could_be(self, symbol: Symbol, file: File, use: Use) -> bool:
        definition = symbol.definition
        is_member = definition.kind in _MEMBER_KINDS or bool(definition.owner)
        if _is_form(use, Form.KEY):
            owner = self.resolver.owner(symbol) if is_member else None
            return owner is not None and (owner.definition.kind, definition.kind) != ("class", "method")
        if not isinstance(use.target, syntax.Member):
            return not is_member or definition.owner in GLOBAL_OBJECTS
        if definition.kind in ("interface", "type") and use.kind != TYPE:
            return False
        if use.kind == CALL and definition.kind == "field" and self._is_plain_data(symbol):
            return False
        if not is_member and self.resolver.memo.get(("passed on", symbol), True, self._is_passed_on, symbol):
            return True
        if definition.flags & Flag.PRIVATE:
            return is_member and (file == symbol.file or not symbol.name.startswith("#"))
        return is_member or (not definition.flags & Flag.LOCAL and self._may_hold_module(file, symbol.file))

    def _is_plain_data(self, field: Symbol) -> bool:
        sorts = {self.sort_of(each) for each in self.present(self.resolver.value_of(field))}
        return self.resolver.shape(field).type is not None and not sorts & {None, "function"}

    def _may_hold_module(self, file: File, module: File) -> bool:
        """Whether an unknown value in a file could be a module, or a namespace in it. Typed code says where it is."""
        if file.language == "javascript" or module.language == "javascript" or file == module:
            return True
        imports = self.resolver.interface(file).imports
        if any(self.resolver.module(file, entry) == UNKNOWN for entry in imports if entry.alias):
            return True
        return self.module_name(module).encode() in self.snapshot.text(file)

    def can_see(self, symbol: Symbol, file: File) -> bool:
        """What a function returns, in a literal or as a class, can be used anywhere."""
        return True

    def reaches(self, referent: Referent, symbol: Symbol) -> str:
        """A literal's method also implements the member that its key fills in."""
        if referent.symbol is not None and symbol.definition.kind == "method" and not self.resolver.owner(symbol):
            keys = (
                use for use in self.resolver.body(symbol.file).uses(symbol.name) if use.line == symbol.definition.line
            )
            filled = (each for use in keys if _is_form(use, Form.KEY) for each in self.meaning_of_use(symbol.file, use))
            if any(each.symbol == referent.symbol for each in filled):
                return (self.resolver.owner(referent.symbol) or referent.symbol).name
        return super().reaches(referent, symbol)
