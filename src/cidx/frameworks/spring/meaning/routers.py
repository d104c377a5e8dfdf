"""Functional routers: `RouterFunctions`, its builder, and Kotlin's `router {}`.

A route lies in the call that nests it, or else in the function that it is written in, which others may nest in turn.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from cidx.facts.expressions import Call, Expected, Expr, Function, Literal, Local, Member, Name, Special
from cidx.facts.files import File
from cidx.frameworks import serving, spelt
from cidx.frameworks.origins import Origin, called, origins, use_of
from cidx.frameworks.spring.meaning.mappings import context_path
from cidx.semantics.db import Db
from cidx.semantics.flow.origins import calls_in
from cidx.semantics.qualified import qualified_name
from cidx.semantics.routing import Mount, Route
from cidx.semantics.sites import text_of
from cidx.semantics.values import Symbol

_PACKAGES = ("org.springframework.web.servlet.function", "org.springframework.web.reactive.function.server")
_WORDS = ("RouterFunction", "RouterFunctions", "router", "coRouter", "RouterFunctionDsl", "CoRouterFunctionDsl")
_ROUTING = ("route", "andRoute")
_NESTING = ("nest", "andNest", "path")
_JOINING = ("and", "andOther", "add")
_DEEPEST = 8


class _Test(NamedTuple):
    """What a predicate asks of a request, and the line that asks it."""

    methods: tuple[str, ...] = ()
    path: str = ""
    line: int = 0


def route_files(db: Db) -> list[File]:
    return [each for each in serving.holding(db, "java", _WORDS) if serving.imports(db, each, _PACKAGES)]


def declared(db: Db, file: File) -> Iterator[Route | Mount]:
    if file.problem or not serving.imports(db, file, _PACKAGES):
        return
    calls = [Origin(file, slot.index, call) for slot, call in calls_in(db, file)]
    nests = {each: parts for each in calls if (parts := _nested(each))}
    around = _nests_around(db, calls, nests)
    for made in calls:
        inner = nests[made][1] if made in nests else _arguments(made)[0] if made.name in _JOINING else None
        tests = _tests(db, file, nests[made][0], made) if made in nests else _answered(db, made)
        functions = [each for each in _parts(db, file, inner) if isinstance(each, Symbol)]
        line = _line(db, made) if functions or tests else 0
        if not (line := line or next((each.line for each in tests if each.line), 0)):
            continue
        holder = db.symbol(file, db.outline(file).enclosing(line))
        router: Hashable = around.get(made, holder)
        if router == holder and any(each.name == "Bean" for each in spelt.annotations_of(db, holder)):
            yield Mount(None, holder, context_path(db, file))
        yield from (Mount(made if made in nests else router, each) for each in functions)
        if made in nests:
            yield from (Mount(router, made, spelt.as_prefix(each.path)) for each in tests)
        else:
            handler = _handler(db, file, _arguments(made)[-1])
            known = (each for each in tests if spelt.is_known(each.path))
            yield from (Route(file, line, each.path, each.methods, handler, router=router) for each in known)


def _arguments(made: Origin) -> tuple[Expr | None, ...]:
    return made.call.arguments if made.call else ()


def _receiver(made: Origin) -> Expr | None:
    return made.call.callee.of if made.call and isinstance(made.call.callee, Member) else None


def _line(db: Db, made: Origin) -> int:
    use = use_of(db, made) if made.name else None
    return use.line if use else 0


def _nested(made: Origin) -> tuple[Expr | None, Expr | None] | None:
    """The predicate and what lies under it. In Kotlin the predicate is the receiver."""
    arguments = _arguments(made)
    if made.name in _NESTING and len(arguments) == 2:
        return arguments[0], arguments[1]
    return (_receiver(made), arguments[0]) if made.name == "nest" else None


def _nests_around(
    db: Db, calls: list[Origin], nests: dict[Origin, tuple[Expr | None, Expr | None]]
) -> dict[Origin, Origin]:
    """A lambda's bindings lie between that of its place and its own, so the innermost lambda ends first."""
    around: dict[Origin, Origin] = {}
    blocks = {inner.index: nest for nest, (_, inner) in nests.items() if isinstance(inner, Local)}
    for last, nest in sorted(blocks.items(), reverse=True):
        if isinstance(db.unshared(nest.file, Local(last)), Function):
            body, place = db.body(nest.file), (Expected(Local(nest.slot), len(_arguments(nest)) - 1),)
            first = next((each for each in range(last, nest.slot, -1) if body.binding(each).values == place), last)
            around.update((each, nest) for each in calls if first < each.slot < last)
    for nest, (_, inner) in nests.items():
        around.update((each, nest) for each in _parts(db, nest.file, inner) if isinstance(each, Origin))
    return around


def _parts(db: Db, file: File, router: Expr | None) -> Iterator[Origin | Symbol]:
    """The calls of the chains that make a router, and the functions of the repository that make parts of it."""
    pending, seen = [router], set[Expr]()
    while pending:
        if (each := pending.pop()) is None or each in seen:
            continue
        seen.add(each)
        held = db.body(file).binding(each.index).values if isinstance(each, Local) else ()
        match held:
            case (Call() as call,) if isinstance(each, Local):
                made = Origin(file, each.index, call)
                functions = called(db, file, call)
                yield from functions or (made,)
                pending += () if functions else (_receiver(made), *(call.arguments if made.name in _JOINING else ()))
            case (Function(results=results),):
                pending += results
            case (Special(),):
                yield from filter(None, [_handler(db, file, each)])
            case _:
                pending += held


def _answered(db: Db, made: Origin) -> list[_Test]:
    """The requests for which a call gives a handler. Kotlin calls a path or a predicate with one."""
    file, call, arguments = made.file, made.call, _arguments(made)
    if call is None or (len(arguments) == 1 and not _is_a_function(db, file, arguments[0])):
        return []
    if made.name in serving.METHODS:
        tests = _tests(db, file, arguments[0], made) if arguments[1:] else [_Test()]
        return [each._replace(methods=(made.name,)) for each in tests]
    if made.name in _ROUTING and len(arguments) == 2:
        return _tests(db, file, arguments[0], made)
    if made.name == "invoke" or isinstance(call.callee, Literal | Local):
        tests = _tests(db, file, _receiver(made) or call.callee, made)
        return [each for each in tests if each.methods or each.path.startswith("/")]
    return []


def _is_a_function(db: Db, file: File, written: Expr | None) -> bool:
    return isinstance(db.unshared(file, written), Function) or _handler(db, file, written) is not None


def _handler(db: Db, file: File, written: Expr | None) -> Symbol | None:
    """What a method reference refers to."""
    inner = db.unshared(file, written)
    while isinstance(inner, Special) and inner.operands:
        inner = db.unshared(file, inner.operands[0])
    return serving.handler(db, file, inner, 0)


def _tests(db: Db, file: File, written: Expr | None, taker: Origin, depth: int = _DEEPEST) -> list[_Test]:
    """One for each alternative of a predicate, or for a path, that a call takes."""
    made = [] if isinstance(written, Literal) else [each for each in origins(db, file, written) if each.call]
    if made and depth:
        return [test for each in made for test in _asked_by(db, each, depth - 1)]
    if qualified_name(db, db.value(file, written)).endswith("RequestPredicate"):
        return [_Test()]
    use = use_of(db, taker) if taker.name and written == next(iter(_arguments(taker)), None) else None
    path = spelt.text_given(db, file, use, taker.call, 0) if use and taker.call else text_of(db, file, written)
    if path is None and isinstance(written, Name | Member):
        path = spelt.text(db, spelt.Spelt(file, _line(db, taker), written.name))
    lines = (each.line for each in db.body(file).links if each.place == Local(taker.slot))
    return [_Test((), spelt.ANYTHING if path is None else path, use.line if use else next(lines, 0))]


def _asked_by(db: Db, made: Origin, depth: int) -> list[_Test]:
    file, first = made.file, next(iter(_arguments(made)), None)
    if made.name in (*serving.METHODS, "path"):
        methods = () if made.name == "path" else (made.name,)
        return [each._replace(methods=methods) for each in _tests(db, file, first, made, depth)]
    if made.name in ("method", "methods"):
        named = (getattr(each, "name", "") for each in _arguments(made))
        return [_Test(tuple(each for each in named if each in serving.METHODS), "", _line(db, made))]
    if made.name not in ("and", "or"):
        return [_Test()]
    left, right = (_tests(db, file, each, made, depth) for each in (_receiver(made), first))
    if made.name == "or":
        return left + right
    return [
        _Test(one.methods or other.methods, one.path + other.path, one.line or other.line)
        for one in left
        for other in right
    ]
