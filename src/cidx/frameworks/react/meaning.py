"""The hooks, refs and component types of React and Preact that carry our types through."""

from __future__ import annotations

from cidx.languages.typescript.meaning.library import UNWRITTEN, given, lazily_loaded, returned, stated
from cidx.languages.typescript.meaning.values import ANYTHING, argument, elsewhere
from cidx.semantics.db import Db
from cidx.semantics.inference import type_arguments
from cidx.semantics.plugins import Plugin
from cidx.semantics.signatures import function_taking
from cidx.semantics.types import present
from cidx.semantics.values import Access, Callable, CallSite, Foreign, Library, Meaning, Value, union

_MODULES = ("react.", "React.", "preact.", "preact/hooks.", "preact/compat.")
_COMPONENT_TYPES = ("FC", "FunctionComponent", "ComponentType", "VFC")


def _export(value: Value) -> str:
    """What the framework calls one of its exports, however it was imported. Nothing for any other value."""
    name = value.name if isinstance(value, Foreign | Library) else ""
    return name.rpartition(".")[2] if name.startswith(_MODULES) else ""


def _member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    if not isinstance(receiver, Foreign):
        return None
    match _export(receiver), access.name:
        case "RefObject" | "MutableRefObject", "current":
            return elsewhere(argument(receiver), receiver)
        case "Component" | "PureComponent", "props" | "state":
            return elsewhere(argument(receiver, access.name == "state"), receiver)
        case "PropsWithChildren", name if name != "children":
            return db.member(argument(receiver), name)
    return None


def _signatures(db: Db, callee: Value) -> list[Callable] | None:
    if isinstance(callee, Foreign) and callee.arguments and _export(callee) in _COMPONENT_TYPES:
        return [function_taking(UNWRITTEN, *callee.arguments)]
    return None


def _call(db: Db, callee: Value, site: CallSite) -> Value | None:
    match name := _export(callee):
        case "useCallback":
            return stated(db, site, given(db, site))
        case "useRef" | "createRef":
            return Foreign("react.RefObject", (stated(db, site, given(db, site)),))
        case "useMemo":
            return stated(db, site, returned(db, given(db, site)))
        case "useState":
            initial = given(db, site)
            state = stated(db, site, returned(db, initial) if isinstance(initial, Callable) else initial)
            update = union((state, function_taking(site.file, state)))
            return Foreign("tuple", (state, function_taking(site.file, update)))
        case "createContext":
            return Foreign("react.Context", (stated(db, site, given(db, site)),))
        case "useContext":
            return union(argument(each) for each in present(db, given(db, site)) if isinstance(each, Foreign))
        case "lazy":
            return lazily_loaded(db, site)
        case "forwardRef" | "memo":
            props = type_arguments(db, site)[name == "forwardRef" :]
            return Foreign("react.FC", props) if props else given(db, site)
    return None


def _expected(db: Db, callee: Value, site: CallSite, position: int) -> Value | None:
    match _export(callee):
        case "forwardRef" | "memo" if site.type_arguments:
            return function_taking(site.file, *reversed(type_arguments(db, site)))
        case "useRef" | "createRef" | "useState" | "createContext" | "useCallback":
            return stated(db, site, ANYTHING)
    return None


PLUGIN: Plugin[Db] = Plugin(
    name="react",
    packages=frozenset({"react", "preact"}),
    member=_member,
    call=_call,
    expected=_expected,
    signatures=_signatures,
)
