"""The few types and functions of React, Preact and Vue that carry our types through, and the props of elements."""

from __future__ import annotations

from cidx.languages.typescript.meaning.library import LibraryRules
from cidx.languages.typescript.meaning.members import elsewhere
from cidx.languages.typescript.meaning.platform import words
from cidx.languages.typescript.meaning.values import ANYTHING, argument
from cidx.semantics.values import Callable, CallSite, Foreign, Library, Meaning, Object, Text, Type, Value, union

_FRAMEWORKS = ("react.", "React.", "preact.", "preact/hooks.", "preact/compat.", "vue.")
_COMPONENT_TYPES = words("FC FunctionComponent ComponentType VFC")
_BOXES = words("RefObject MutableRefObject Ref ShallowRef ComputedRef")
_MAKE_A_BOX = words("useRef createRef ref shallowRef")
_GIVE_THEIR_ARGUMENT = words("useCallback reactive readonly defineProps withDefaults")


def _export(name: str) -> str:
    """What a framework calls one of its exports, however it was imported. Nothing for any other name."""
    return name.rpartition(".")[2] if name.startswith(_FRAMEWORKS) else ""


class FrameworkRules(LibraryRules):
    def foreign_member(self, receiver: Foreign, name: str) -> Meaning:
        match _export(receiver.name), name:
            case kind, "current" | "value" if kind in _BOXES:
                return elsewhere(argument(receiver), receiver)
            case "Component" | "PureComponent", "props" | "state":
                return elsewhere(argument(receiver, name == "state"), receiver)
            case "PropsWithChildren", _ if name != "children":
                return self.declared_member(argument(receiver), name)
        return super().foreign_member(receiver, name)

    def parameter_of(self, function: Value, position: int) -> Value:
        for each in self.present(function):
            if isinstance(each, Foreign) and _export(each.name) in _COMPONENT_TYPES:
                return argument(each, position)
        return super().parameter_of(function, position)

    def props_of(self, component: Value) -> Value:
        """What the attributes of an element are expected to be."""
        return union(map(self._props_of, self.present(component)))

    def _props_of(self, component: Value) -> Value:
        match component:
            case Type(instance=Object() as instance):
                return self.value_of_meaning(self.member(instance, "props"))
            case Text(text=tag):  # its attributes are ours only where the repository declares the plain elements
                tables = self.resolver.definitions("IntrinsicElements")
                found = [each for table in tables for each in self.declared_member(Object(table), tag) if each.symbol]
                return self.value_of_meaning(tuple(found)) if found else ANYTHING
            case Library():
                return ANYTHING
        return self.parameter_of(component, 0)

    def call_library(self, callee: Library, site: CallSite) -> Value:
        match name := _export(callee.name) or callee.name:
            case _ if name in _GIVE_THEIR_ARGUMENT:
                return self.stated(site, self.given(site))
            case _ if name in _MAKE_A_BOX:
                return Foreign("vue.Ref", (self.stated(site, self.given(site)),))
            case "computed":
                return Foreign("vue.Ref", (self.stated(site, self.returned(self.given(site))),))
            case "useMemo":
                return self.stated(site, self.returned(self.given(site)))
            case "useState":
                return self._state(site)
            case "createContext":
                return Foreign("react.Context", (self.stated(site, self.given(site)),))
            case "useContext":
                return union(argument(each) for each in self.present(self.given(site)) if isinstance(each, Foreign))
            case "forwardRef" | "memo":
                props = self.type_arguments(site)[name == "forwardRef" :]
                return Foreign("react.FC", props) if props else self.given(site)
        return super().call_library(callee, site)

    def _state(self, site: CallSite) -> Value:
        initial = self.given(site)
        state = self.stated(site, self.returned(initial) if isinstance(initial, Callable) else initial)
        update = union((state, self.function_taking(site, state)))
        return Foreign("tuple", (state, self.function_taking(site, update)))

    def expected_by_library(self, callee: Library, site: CallSite, position: int) -> Value:
        name = _export(callee.name)
        if name in ("forwardRef", "memo") and site.type_arguments:
            return self.function_taking(site, *reversed(self.type_arguments(site)))
        if name in _MAKE_A_BOX or name in ("useState", "createContext", "reactive", "useCallback"):
            return self.stated(site, ANYTHING)
        return super().expected_by_library(callee, site, position)
