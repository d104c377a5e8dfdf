"""What is left of a value after a test."""

from __future__ import annotations

from cidx.languages.typescript.meaning.frameworks import FrameworkRules
from cidx.languages.typescript.meaning.values import ANYTHING, array_of
from cidx.semantics.values import UNKNOWN, Foreign, Intersection, Library, Object, Text, Unknown, Value, union


class NarrowingRules(FrameworkRules):
    def narrowed(self, value: Value, proved: Value) -> Value:
        if isinstance(proved, Unknown):
            return union((value, UNKNOWN))
        options = self.present(value)
        if kept := [each for each in options if self._is_a(each, proved)]:
            return union(kept)
        is_class = isinstance(proved, Foreign) or (
            isinstance(proved, Object) and proved.symbol.definition.kind == "class"
        )
        if is_class or len(options) != 1 or isinstance(options[0], Unknown):
            return proved
        return Intersection((proved, value)) if not self._is_a(proved, options[0]) else proved

    def excluded(self, value: Value, disproved: Value) -> Value:
        options = self.present(value)
        kept = [each for each in options if not self._is_a(each, disproved)]
        return union(kept) if 0 < len(kept) < len(options) else value

    def guarded(self, value: Value, guard: Value) -> Value:
        proved = array_of(ANYTHING) if guard == Library("Array.isArray") else self.proved_by(guard)
        return value if proved is None else self.narrowed(value, proved)

    def tagged(self, value: Value, name: str, tags: list[Value], equal: bool) -> Value:
        """The options of a union whose discriminant may equal one of the tags, or may differ from all."""
        options = self.present(value)
        if len(options) < 2 or not all(isinstance(tag, Text) for tag in tags):
            return value
        kept = []
        for option in options:
            held = self.present(self.value_of_meaning(self.declared_member(option, name)))
            if any(not isinstance(each, Text) or (each in tags) == equal for each in held) or (not held and not equal):
                kept.append(option)
        return union(kept) if kept else value

    def _is_a(self, value: Value, kind: Value) -> bool:
        """By name alone: an `instanceof` tells apart classes that have the same members."""
        for each in self.present(kind):
            if isinstance(value, Object) and isinstance(each, Object):
                if value.symbol == each.symbol or self.resolver.is_subtype(value.symbol, each.symbol):
                    return True
            elif isinstance(value, Object):
                if isinstance(each, Foreign) and any(
                    isinstance(base, Foreign) and base.name == each.name for base in self.ancestry(value)
                ):
                    return True
            elif self.extends(value, each) or (
                isinstance(value, Foreign) and isinstance(each, Foreign) and value.name == each.name
            ):
                return True
        return False
