"""What an assignment or an `isinstance` test says of a value, beyond its declared type."""

from __future__ import annotations

from cidx.languages.python.rules.models import ModelRules
from cidx.languages.python.rules.standard import ABSTRACT_CONTAINERS, MAPPINGS, SEQUENCES
from cidx.semantics.values import UNKNOWN, Foreign, Intersection, Object, Type, Value, Variable, options_of, union


class NarrowingRules(ModelRules):
    def assigned(self, declared: Value, value: Value) -> Value:
        """What is assigned says more than the declared type, unless it is unknown or a bare container."""
        options = []
        for option in self.present(value):
            if isinstance(option, Object) and not option.arguments:
                same = [each for each in options_of(declared) if self.is_a(each, option) and self.is_a(option, each)]
                options += same or [option]
            else:
                alike = [each for each in options_of(declared) if self.is_a(option, each)]
                options += alike or ([declared] if declared != UNKNOWN else [option])
        return union(options) if options else declared

    def instances(self, classes: Value) -> list[Value]:
        """A value of each class in the second argument of `isinstance`."""
        found: list[Value] = []
        for option in options_of(classes):
            if isinstance(option, Foreign) and option.name in ("tuple", "Sequence"):
                found += [each for part in option.arguments for each in self.instances(part)]
            else:
                found += options_of(self.instance_of(option))
        return found

    def narrowed(self, value: Value, wanted: Value) -> Value:
        if kept := [each for each in options_of(value) if self.is_a(each, wanted)]:
            return union(kept)
        if wanted == UNKNOWN or wanted == Foreign("type"):
            return UNKNOWN
        if isinstance(value, Object) and not self.is_a(wanted, value):
            return Intersection((wanted, value))
        return wanted

    def is_a(self, value: Value, wanted: Value) -> bool:
        """Whether a value is surely of a class."""
        match value, wanted:
            case Object(), Object():
                return value.symbol == wanted.symbol or self.resolver.is_subtype(value.symbol, wanted.symbol)
            case Object(), Foreign():
                return any(isinstance(each, Foreign) and self.is_a(each, wanted) for each in self.ancestry(value))
            case Foreign(), Foreign() if wanted.name in ABSTRACT_CONTAINERS and value.name != wanted.name:
                return value.name in (MAPPINGS if wanted.name in MAPPINGS else SEQUENCES | {"tuple"})
            case Foreign(), Foreign():
                return value.name == wanted.name
            case Variable(), _:
                return self.is_a(value.bound, wanted)
        return isinstance(value, Type) and (isinstance(wanted, Type) or wanted == Foreign("type"))
