"""The conventions of Django's models, which its metaclass sets up where no reader of the source can see them."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.facts import expressions as syntax
from cidx.facts.files import File
from cidx.languages.python.rules.library import LibraryRules
from cidx.languages.python.rules.standard import names
from cidx.languages.python.vocabulary import last_name
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Callable,
    Foreign,
    Library,
    Meaning,
    Module,
    Object,
    Referent,
    Symbol,
    Type,
    Value,
    union,
)

_MANAGERS = ("objects", "_default_manager", "_base_manager")
_RELATIONS = ("ForeignKey", "OneToOneField")
_GIVING_A_ROW = names("get aget create acreate first afirst last alast earliest latest")
_GIVING_A_PAIR = names("get_or_create aget_or_create update_or_create aupdate_or_create")
_GIVING_ROWS = names(
    """all filter exclude order_by reverse distinct annotate alias select_related prefetch_related select_for_update
    only defer using none union"""
)


class Rows(Value, frozen=True):
    """A manager or a query set. Its class is made at run time, but what its usual methods give is known."""

    model: Object
    classes: tuple[str, ...] = ()  # Django's own, whose methods it has; none if the model declares its manager


class ModelRules(LibraryRules):
    def static_member(self, kind: Type, name: str) -> Meaning:
        found = super().static_member(kind, name)
        if name not in _MANAGERS or not isinstance(kind.instance, Object) or not self._is_model(kind.instance):
            return found
        declared = tuple(replace(each, value=Rows(kind.instance)) for each in found if each.symbol)
        return declared or (Referent(value=Rows(kind.instance, ("Manager", "QuerySet"))),)

    def member(self, receiver: Value, name: str) -> Meaning:
        """The methods of rows are ours only where Django itself is in the repository."""
        if not isinstance(receiver, Rows):
            return super().member(receiver, name)
        package = self.module_named(receiver.model.symbol.file, "django.db.models")
        for kind in receiver.classes if isinstance(package, Module) else ():
            instance = self.instance_of(self.value_of_meaning(self.member(package, kind)))
            if found := tuple(each for each in self.member(instance, name) if each.symbol):
                return found
        return UNSURE

    def class_attribute(self, symbol: Symbol, owner: Symbol, value: Value) -> Value:
        made = next(iter(self.resolver.shape(symbol).values), None)
        if (
            isinstance(made, syntax.Call)
            and made.arguments
            and self._is_djangos(self.resolver.value(symbol.file, made.callee), *_RELATIONS)
        ):
            return self.instance_of(self.resolver.value(symbol.file, made.arguments[0]))
        return super().class_attribute(symbol, owner, value)

    def evaluate_call(self, file: File, expr: syntax.Call) -> Value:
        name = last_name(expr.callee)
        if (
            name == "get_object_or_404"
            and expr.arguments
            and self._is_djangos(self.resolver.value(file, expr.callee), name)
        ):
            source = self.resolver.value(file, expr.arguments[0])
            return source.model if isinstance(source, Rows) else self.instance_of(source)
        if isinstance(expr.callee, syntax.Member):
            receivers = self.present(self.resolver.value(file, expr.callee.of))
            if any(isinstance(each, Rows) for each in receivers):
                return union(_result(each, name) if isinstance(each, Rows) else UNKNOWN for each in receivers)
        return super().evaluate_call(file, expr)

    def element(self, container: Value) -> Value:
        return container.model if isinstance(container, Rows) else super().element(container)

    def _is_model(self, value: Object) -> bool:
        return any(self._is_djangos(each, "Model") for each in self.resolver.lineage(value.symbol))

    def _is_djangos(self, value: Value, *names: str) -> bool:
        """Whether it is one of Django's classes or functions, installed or in the repository."""
        value = value.instance if isinstance(value, Type) else value
        name = value.name if isinstance(value, Foreign | Library) else ""
        if isinstance(value, Object | Callable) and value.symbol:
            name = f"{self.dotted_name(value.symbol.file)}.{value.symbol.name}"
        return name.startswith(("django.db.", "django.shortcuts.")) and name.rpartition(".")[2] in names


def _result(rows: Rows, method: str) -> Value:
    if method in ("iterator", "bulk_create"):
        return Foreign("Iterable", (rows.model,))
    if method in _GIVING_A_PAIR:
        return Foreign("tuple", (rows.model, Foreign("int")))
    if method in _GIVING_ROWS:
        return Rows(rows.model, rows.classes[-1:])
    return rows.model if method in _GIVING_A_ROW else UNKNOWN
