"""How values pass through the standard library, and what any other library may hand back."""

from __future__ import annotations

from msgspec.structs import replace

from cidx.languages.typescript.meaning import platform
from cidx.languages.typescript.meaning.calls import CallRules
from cidx.languages.typescript.meaning.members import elsewhere
from cidx.languages.typescript.meaning.platform import PLAIN
from cidx.languages.typescript.meaning.values import (
    ANYTHING,
    NUMBER,
    OPAQUE,
    PRIMITIVES,
    STRING,
    argument,
    array_of,
    promise_of,
)
from cidx.languages.typescript.vocabulary import Form
from cidx.resolve.opaque import may_hold_ours
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    CallSite,
    Foreign,
    Intersection,
    Library,
    Meaning,
    Object,
    Value,
    union,
)


class LibraryRules(CallRules):
    def foreign_member(self, receiver: Foreign, name: str) -> Meaning:
        kind = receiver.name
        if added := self.added_members(kind.rpartition(".")[2], name):
            return added
        if name not in platform.MEMBERS.get(kind, (name,)):
            return ()
        if receiver.arguments and "." in kind:
            # A library's generic type may be mapped from its argument, and have the same members.
            found = [each for part in receiver.arguments for each in self.declared_member(part, name)]
            ours = tuple(replace(each, confidence="name-only") for each in found if each.symbol)
            return ours or (UNSURE if UNSURE[0] in found else elsewhere(OPAQUE, receiver))
        if name in platform.UNTYPED_MEMBERS and kind not in platform.SELF_CONTAINED:
            return elsewhere(OPAQUE, receiver)
        return super().foreign_member(receiver, name)

    def added_members(self, kind: str, name: str) -> Meaning:
        """What the repository adds to a library's type by declaring an interface of the same name."""
        interfaces = (each for each in self.resolver.definitions(kind) if each.definition.kind == "interface")
        added = (each for each in interfaces if self.adds_to_a_library(each))
        return tuple(found for each in added for found in self.inherited(Object(each), [Object(each)], name))

    def library_member(self, receiver: Library, name: str) -> Meaning:
        if receiver.name not in platform.GLOBAL_OBJECTS:
            return super().library_member(receiver, name)
        found = self.added_members("Window", name) or self.globals_named(name)
        return found or elsewhere(Library(name) if name in platform.GLOBALS else OPAQUE)

    def given(self, site: CallSite, position: int = 0) -> Value:
        return self.resolver.value(site.file, site.arguments[position]) if position < len(site.arguments) else UNKNOWN

    def stated(self, site: CallSite, otherwise: Value) -> Value:
        """The type argument of a call, if it has one."""
        return self.type_arguments(site)[0] if site.type_arguments else otherwise

    def returned(self, function: Value) -> Value:
        return union(map(self.result_of, self.signatures(function)))

    def _elements(self, container: Value) -> Value:
        return union(map(self.element, self.present(container)))

    def new_library(self, constructor: Library, site: CallSite) -> Value:
        name = constructor.name
        if name == "Proxy":
            return self.stated(site, self.given(site))
        if name == "Function":
            return ANYTHING
        if site.type_arguments or not site.arguments:
            return super().new_library(constructor, site)
        if name == "Set":
            return Foreign(name, (self._elements(self.given(site)),))
        if name == "Map":
            pairs = self.present(self._elements(self.given(site)))
            return Foreign(name, tuple(union(self.unpack(each, at) for each in pairs) for at in (0, 1)))
        return Foreign(name) if platform.is_platform(name) or not self._is_handed_ours(site) else ANYTHING

    def _is_handed_ours(self, site: CallSite) -> bool:
        return any(may_hold_ours(self.given(site, at)) for at in range(len(site.arguments)))

    def call_library(self, callee: Library, site: CallSite) -> Value:
        name = callee.name
        if name in platform.FUNCTION_RESULTS:
            return platform.FUNCTION_RESULTS[name]
        if (result := self._call_standard(name, site)) is not None:
            return result
        if site.type_arguments:
            return UNKNOWN
        return PLAIN if self._keeps_to_itself(name, site) else ANYTHING

    def _keeps_to_itself(self, name: str, site: CallSite) -> bool:
        """Whether a library's function surely gives a library's value. In typed code it has ours only from us."""
        root, last = name.partition(".")[0], name.rpartition(".")[2]
        if last in platform.ASSERTIONS or root in platform.ASSERTIONS:
            return True
        if root in platform.SELF_CONTAINED:
            return last != "json"
        if last.startswith(platform.UNTYPED_RESULTS):
            return False
        return site.file.language != "javascript" and not self._is_handed_ours(site)

    def _call_standard(self, name: str, site: CallSite) -> Value | None:
        match name:
            case "Object.freeze" | "Object.seal" | "structuredClone":
                return self.stated(site, self.given(site))
            case "Object.assign":
                return Intersection(tuple(self.given(site, at) for at in range(len(site.arguments))))
            case "Object.values" | "Object.entries":
                held = union(self.index(each, union(self.keys(each))) for each in self.present(self.given(site)))
                return array_of(held if name == "Object.values" else Foreign("tuple", (STRING, held)))
            case "Array.from":
                mapped = len(site.arguments) > 1
                return array_of(self.returned(self.given(site, 1)) if mapped else self._elements(self.given(site)))
            case "Promise.resolve":
                return promise_of(self.awaited_options(self.given(site)))
            case "Promise.race" | "Promise.any":
                return promise_of(self.awaited_options(self._elements(self.given(site))))
            case "Promise.all":
                match self.given(site):
                    case Foreign(name="tuple", arguments=parts):
                        return promise_of(Foreign("tuple", tuple(map(self.awaited_options, parts))))
                return promise_of(array_of(self.awaited_options(self._elements(self.given(site)))))
        return None

    def expected_by_library(self, callee: Library, site: CallSite, position: int) -> Value:
        name = callee.name
        if name == "Array.from" and position == 1:
            return self.function_taking(site, self._elements(self.given(site)), NUMBER)
        if name in ("ReadableStream", "TransformStream", "WritableStream"):
            handler = self.function_taking(site, *((PLAIN,) if name == "ReadableStream" else (ANYTHING, PLAIN)))
            return Foreign("Record", (STRING, handler))
        if name == "Promise":
            return self.function_taking(site, self.function_taking(site, self.stated(site, ANYTHING)), ANYTHING)
        if name == "Object.freeze":
            return self.stated(site, ANYTHING)
        return super().expected_by_library(callee, site, position)

    def call_method(self, receiver: Foreign, name: str, site: CallSite) -> Value | None:
        if receiver.name == STRING.name:
            return platform.STRING_RESULTS.get(name) or platform.METHOD_RESULTS.get(name, STRING)
        if name in platform.METHOD_RESULTS:
            return platform.METHOD_RESULTS[name]
        if receiver.name in self.awaitable_types:
            result = self.awaited_options(self.returned(self.given(site))) if name == "then" else argument(receiver)
            return promise_of(result)
        if receiver.name in self.mapping_types:
            return self._call_on_map(receiver, name)
        if receiver.name in self.sequence_types or receiver.name in self.tuple_types:
            return self._call_on_sequence(receiver, name, site)
        if receiver.name in PRIMITIVES:
            return PLAIN
        return UNKNOWN if receiver.arguments else None

    def _call_on_map(self, receiver: Foreign, name: str) -> Value:
        if name in ("keys", "values", "entries"):
            return array_of(self.element(receiver) if name == "entries" else argument(receiver, name == "values"))
        return argument(receiver, 1) if name == "get" else receiver

    def _call_on_sequence(self, receiver: Foreign, name: str, site: CallSite) -> Value:
        element = self.element(receiver)
        if name in platform.GIVE_AN_ELEMENT:
            return element
        if name in platform.GIVE_THE_SAME:
            proved = self.proved_by(self.given(site)) if name == "filter" else None
            return array_of(proved or element)
        if name in platform.REDUCERS:
            return self.stated(site, self.given(site, 1) if len(site.arguments) > 1 else element)
        if name == "entries":
            return array_of(Foreign("tuple", (NUMBER, element)))
        if name in ("map", "flatMap"):
            element = self.stated(site, self.returned(self.given(site)))
        if name in ("flat", "flatMap"):
            nested = self.sequence_types | self.tuple_types
            element = union(
                self.element(each) if self.as_foreign(each, nested) else each for each in self.present(element)
            )
        return array_of(element) if name in ("map", "flat", "flatMap") else UNKNOWN

    def proved_by(self, guard: Value) -> Value | None:
        """The `T` of a function that returns `x is T`."""
        result = self.returned(guard)
        return argument(result) if isinstance(result, Foreign) and result.name == Form.PREDICATE else None

    def expected_by_method(self, receiver: Foreign, name: str, site: CallSite, position: int) -> Value | None:
        if receiver.name in self.awaitable_types:
            return (
                self.function_taking(site, self.awaited_options(receiver))
                if (name, position) == ("then", 0)
                else ANYTHING
            )
        if receiver.name in self.mapping_types:
            if name == "forEach":
                return self.function_taking(site, argument(receiver, 1), argument(receiver))
            return argument(receiver, position)
        if receiver.name == STRING.name:
            return self.function_taking(site, STRING, STRING, STRING)
        if receiver.name not in self.sequence_types and receiver.name not in self.tuple_types:
            return UNKNOWN if receiver.arguments else ANYTHING
        element = self.element(receiver)
        if name in platform.VISIT_ELEMENTS:
            return self.function_taking(site, element, NUMBER, receiver)
        if name in platform.REDUCERS:
            total = self._call_on_sequence(receiver, name, site)
            return self.stated(site, ANYTHING) if position else self.function_taking(site, total, element, NUMBER)
        if name in ("sort", "toSorted"):
            return self.function_taking(site, element, element)
        return element if name in platform.TAKE_ELEMENTS else union((element, receiver))
