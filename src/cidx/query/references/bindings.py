"""Names the other symbol that a use belongs to. What cannot be named is never set aside."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from cidx.facts import expressions as syntax
from cidx.facts.expressions import Expr
from cidx.facts.files import File
from cidx.facts.model import KIND_BITS, KIND_MASK, WRITE, Use
from cidx.index.store.snapshot import Snapshot
from cidx.semantics.evidence import Declared, Elsewhere, InLibrary, is_qualified_name
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import Foreign, Library, Module, Object, Referent, Type, Unknown, Value, options_of
from cidx.semantics.verdicts import meaning_of_use

_LONGEST_TRAIL = 40  # expressions looked at on the way back to a library


def binding_of(resolver: Resolver, file: File, name: str, use: Use) -> Elsewhere | None:
    """What a use means in its own language, if that has a name."""
    meaning = meaning_of_use(resolver, file, use)
    for referent in meaning:
        if referent.symbol:
            return Declared.by(referent.symbol)
        if referent.declared_at:
            return Declared(*referent.declared_at)
    if not meaning or any(isinstance(each.value, Unknown) for each in meaning):
        return None
    if named := next(filter(None, (_named(resolver, each, name) for each in meaning)), None):
        return named
    if parameter := _parameter(resolver, file, name, _callees(resolver, file, use.target)):
        return parameter
    origin = _Trail(resolver).origin(file, use.target)
    return InLibrary(origin if origin.endswith(f".{name}") else f"{origin}.{name}") if origin else None


def _named(resolver: Resolver, referent: Referent, name: str) -> Elsewhere | None:
    value, receiver = referent.value, referent.receiver
    if isinstance(value, Module) and value.files:
        return Declared(value.files[0], 1)
    if isinstance(value, Library) and is_qualified_name(value.name):
        return InLibrary(value.name)
    if referent.declared_by:
        return InLibrary(f"{referent.declared_by}.{name}")
    if receiver is None:
        outside = _library_name(value) if isinstance(value, Type) else ""
        return InLibrary(outside) if outside else None
    holders = resolver.lineage(receiver.symbol) if isinstance(receiver, Object) else (receiver,)
    return next((InLibrary(f"{holder}.{name}") for holder in map(_library_name, holders) if holder), None)


def _library_name(value: Value | None) -> str:
    value = value.instance if isinstance(value, Type) else value
    return value.name if isinstance(value, Foreign | Library) and is_qualified_name(value.name) else ""


def _callees(resolver: Resolver, file: File, label: Expr | None) -> tuple[Expr | None, ...]:
    """What may be called with a use as the name of an argument."""
    if isinstance(label, syntax.Keyword):
        call = resolver.unshared(file, label.call)
        return (call.callee,) if isinstance(call, syntax.Call) else ()
    return label.operands if isinstance(label, syntax.Special) else ()


def _parameter(resolver: Resolver, file: File, name: str, callees: Iterable[Expr | None]) -> Declared | None:
    """A named argument belongs to the parameter of that name."""
    for callee in (each for expr in callees for each in resolver.of(file).signatures(resolver.value(file, expr))):
        if callee.symbol and any(each.name == name for each in callee.function.parameters):
            definition = callee.symbol.definition
            lines = resolver.body(callee.file).bound_lines(name)
            inside = (line for line in lines if definition.line <= line <= definition.end_line)
            return Declared(callee.symbol.file, min(inside, default=definition.line))
    return None


class _Trail:
    """Follows a value of an unnamed library type back to the library: `requests.get().headers`."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._left = _LONGEST_TRAIL

    def origin(self, file: File, expr: Expr | None) -> str:
        self._left -= 1
        if expr is None or self._left < 0:
            return ""
        resolver = self._resolver
        match expr:
            case syntax.Name() | syntax.Member() | syntax.Imported() | syntax.Defined():
                return self._of_name(file, expr)
            case syntax.Call():
                return (callee := self._of_value(file, expr.callee)) and f"{callee}()"
            case syntax.Local():
                binding = resolver.body(file).binding(expr.index)
                return self._first(file, (binding.type, *binding.values))
        return self._first(file, _parts(expr))

    def _of_name(self, file: File, expr: Expr) -> str:
        for referent in self._resolver.meaning(file, expr):
            if symbol := referent.symbol:
                shape = self._resolver.shape(symbol)
                results = (shape.function.returns, *shape.function.results) if shape.function else ()
                return self._first(symbol.file, (shape.type, *shape.values, *results, *shape.bases))
        if isinstance(expr, syntax.Member):
            return (receiver := self._of_value(file, expr.of)) and f"{receiver}.{expr.name}"
        return ""

    def _of_value(self, file: File, expr: Expr | None) -> str:
        names = map(_library_name, options_of(self._resolver.value(file, expr)))
        return next(filter(None, names), "") or self.origin(file, expr)

    def _first(self, file: File, exprs: Iterable[Expr | None]) -> str:
        return next(filter(None, (self._of_value(file, each) for each in exprs)), "")


def _parts(expr: Expr) -> tuple[Expr | None, ...]:
    """The expressions that a value is taken from."""
    match expr:
        case syntax.Index(of=part) | syntax.Element(of=part) | syntax.Unpacked(of=part) | syntax.Awaited(of=part):
            return (part,)
        case syntax.Instance(type=part) | syntax.Expected(call=part) | syntax.ParameterOf(function=part):
            return (part,)
        case syntax.Narrowed(of=part) | syntax.Keyword(call=part) | syntax.ResultOf(function=part):
            return (part,)
        case syntax.Applied():
            return (expr.generic, *expr.arguments)
        case syntax.Either(options=parts) | syntax.Both(parts=parts) | syntax.Special(operands=parts):
            return parts
    return ()


def local_declarations(snapshot: Snapshot, file: File, name: str) -> Iterator[tuple[int, Declared]]:
    """Each line on which a name is a local, with the nearest line before it that declares one of that name."""
    outline, body, text = snapshot.outline(file), snapshot.body(file), snapshot.lines(file)
    entries = body.mentions(name).bound
    written = {entry >> KIND_BITS for entry in entries if entry & KIND_MASK == WRITE}
    bindings = body.binding_lines()
    assigned = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)[^=()]*=(?![=>])")
    latest: dict[int, int] = {}  # by enclosing definition
    for line in sorted({entry >> KIND_BITS for entry in entries}):
        holder = scope = outline.enclosing(line)
        if holder in latest:
            is_new = line in bindings and bool(assigned.search(text[line - 1]))
        else:
            while scope >= 0 and scope not in latest:
                scope = outline.definitions[scope].parent
            is_new = scope not in latest or line in bindings or line in written
        latest[holder] = line if is_new else latest[scope]
        yield line, Declared(file, latest[holder])
