"""Injection, signals, test fixtures and observables, which carry our types through."""

from __future__ import annotations

import re

from cidx.languages.typescript.meaning.library import UNWRITTEN, given, returned, stated
from cidx.languages.typescript.meaning.values import argument, elsewhere
from cidx.semantics.calls import foreign_method
from cidx.semantics.db import Db
from cidx.semantics.signatures import function_taking
from cidx.semantics.types import instance_of
from cidx.semantics.values import UNKNOWN, Access, Callable, CallSite, Foreign, Library, Meaning, Type, Value, union

_MODULES = ("@angular/core", "@angular/core/testing", "@angular/core/rxjs-interop", "rxjs")
_CLASS = re.compile(r"\.[A-Z]+[a-z]\w*$")  # a library's tokens are in capitals
_SIGNALS = ("Signal", "WritableSignal", "InputSignal", "ModelSignal")
_STREAMS = ("Observable", "Subject", "BehaviorSubject", "ReplaySubject")
_QUERIES = ("viewChild", "viewChild.required", "contentChild", "contentChild.required")


def _export(value: Value) -> str:
    """Its name within one of the framework's modules. Nothing for any other value."""
    module, _, name = value.name.partition(".") if isinstance(value, Foreign | Library) else ("", "", "")
    return name if module in _MODULES else ""


def _signal(held: Value) -> Value:
    return Foreign("@angular/core.Signal", (held,))


def _provided(db: Db, site: CallSite) -> Value:
    """What a class or a typed token stands for."""
    token = given(db, site)
    if isinstance(token, Foreign) and _export(token) == "InjectionToken":
        return stated(db, site, argument(token))
    is_a_class = isinstance(token, Type) or (isinstance(token, Library) and _CLASS.search(token.name))
    return stated(db, site, instance_of(db, token) if is_a_class else UNKNOWN)


def _emitted(stream: Value) -> Value:
    return argument(stream) if isinstance(stream, Foreign) and _export(stream) in _STREAMS else UNKNOWN


def call(db: Db, callee: Value, site: CallSite) -> Value | None:
    match name := _export(callee):
        case "inject" | "TestBed.inject":
            return None if (provided := _provided(db, site)) == UNKNOWN else provided
        case "TestBed.createComponent":
            return Foreign("@angular/core/testing.ComponentFixture", (_provided(db, site),))
        case "signal" | "input" | "input.required" | "model" | "model.required":
            return _signal(stated(db, site, UNKNOWN if name.endswith("required") else given(db, site)))
        case "computed":
            return _signal(stated(db, site, returned(db, given(db, site))))
        case "toSignal":
            return _signal(stated(db, site, _emitted(given(db, site))))
        case "firstValueFrom" | "lastValueFrom":
            return Foreign("Promise", (_emitted(given(db, site)),))
    if getattr(site.callee, "name", "") in ("asReadonly", "asObservable"):
        return next((each for each in foreign_method(db, site)[0] if _export(each)), None)
    return _signal(_provided(db, site)) if name in _QUERIES else None


def expected(db: Db, callee: Value, site: CallSite, position: int) -> Value | None:
    streams, method = foreign_method(db, site)
    emitted = union(map(_emitted, streams)) if method == "subscribe" and not position else UNKNOWN
    return None if emitted == UNKNOWN else function_taking(site.file, emitted)


def member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    if access.name == "componentInstance" and isinstance(receiver, Foreign) and _export(receiver) == "ComponentFixture":
        return elsewhere(argument(receiver), receiver)
    return None


def signatures(db: Db, callee: Value) -> list[Callable] | None:
    if isinstance(callee, Foreign) and callee.arguments and _export(callee) in _SIGNALS:
        return [function_taking(UNWRITTEN, giving=argument(callee))]
    return None
