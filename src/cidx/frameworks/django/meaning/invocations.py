"""The calls that Django makes itself: to views, receivers, commands, and the methods that it finds by name."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import Call, Collection, Either, Expr, Literal, Member
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS
from cidx.frameworks.django.meaning import contexts, names, routes
from cidx.frameworks.django.meaning.handlers import DETAIL_ACTIONS, HTTP_METHODS, LIST_ACTIONS
from cidx.semantics.db import Db
from cidx.semantics.flow.view import heirs
from cidx.semantics.routing import Route
from cidx.semantics.sites import argument, calls_named
from cidx.semantics.values import Invocation, Meaning, Object, Symbol, defined_by, symbols_in

_HANDLING = frozenset({*HTTP_METHODS, *LIST_ACTIONS.values(), *DETAIL_ACTIONS.values()})
_SENDING = ("send", "send_robust", "asend", "asend_robust")
_MIDDLEWARE_HOOKS = re.compile(
    r"__init__|__call__|__acall__|process_(?:request|response|view|exception|template_response)"
)
_VIEW_HOOKS = re.compile(
    r"dispatch|setup|initial|form_(?:in)?valid|test_func|handle_\w+|render_to_response|finalize_response"
    r"|(?:get|perform|check|has)_\w+|(?:filter|paginate)_queryset"
)
_PUBLIC = r"(?!_)\w+"
_HOOKS = {  # by base class
    names.FORM: r"clean(?:_\w+)?|save",
    names.SERIALIZER: r"validate(?:_\w+)?|get_\w+|create|update|to_representation|to_internal_value",
    names.FILTER_SET: _PUBLIC,
    names.ADMIN: _PUBLIC,
    names.VIEW: _VIEW_HOOKS.pattern,
    names.MODEL: "clean|save|delete|get_absolute_url|natural_key",
    re.compile(r"rest_framework\..+"): r"has_\w*permission|authenticate|to_\w+|render|parse|\w+_queryset|allow_request",
    re.compile(r"django\.apps\..+"): "ready",
    re.compile(r"django\.template\.(?:\w+\.)?Node"): "render",
    re.compile(r"django\.contrib\.(?:syndication|sitemaps|admin)\..+"): _PUBLIC,
    re.compile(r"django\..+(?:Field|Widget|Input)"): r"to_python|validate|clean|from_db_value|get_\w+|pre_save|render",
}
_MOST_FILES = 200


def invocations(db: Db, symbol: Symbol) -> Iterator[Invocation]:
    """Where no line calls a method, the line of its class stands for whatever uses that class."""
    kind = symbol.definition.kind
    if symbol.index == -1 and db.profile.is_template and names.is_used(db):
        views = contexts.default_views(db, symbol.file)
        yield from (Invocation(each.file, each.definition.line, "renders it") for each in views)
    if symbol.file.language != "python" or kind not in (*CALLABLE_KINDS, "class") or not names.is_used(db):
        return
    owner = db.owner(symbol) if kind == "method" else None
    routed = _routes_to(db, symbol, owner)
    yield from dict.fromkeys(Invocation(each.file, each.line, "routes to it") for each in routed)
    yield from _signalled(db, symbol)
    yield from _commanded(db, symbol, owner)
    if owner and not routed and _is_hook(db, owner, symbol.name):
        yield Invocation(owner.file, owner.definition.line, "has the framework call it")


def _is_hook(db: Db, owner: Symbol, name: str) -> bool:
    if _MIDDLEWARE_HOOKS.fullmatch(name) and _is_middleware(db, owner):
        return True
    return any(re.fullmatch(hooks, name) and names.is_a(db, Object(owner), kind) for kind, hooks in _HOOKS.items())


def _is_middleware(db: Db, kind: Symbol) -> bool:
    """It is made with the next handler."""
    made = db.signatures(db.value_of(kind))
    takes_next = any(each.name == "get_response" for function in made for each in function.function.parameters)
    return takes_next or any(
        each.endswith(("Middleware", "MiddlewareMixin")) for each in names.library_names(db, Object(kind))
    )


# Views


def _routes_to(db: Db, symbol: Symbol, owner: Symbol | None) -> list[Route]:
    """A hook of a class-based view runs on every route of each view that has it."""
    if owner is None:
        return [each for each in routes.naming(db, symbol.name) if each.handler == symbol]
    is_hook = symbol.name not in _HANDLING and bool(_VIEW_HOOKS.fullmatch(symbol.name))
    is_view = names.is_a(db, Object(owner), names.VIEW)
    if not is_view and (db.bases(owner) or not (is_hook or symbol.name in _HANDLING)):
        return []
    kinds = (each for each in (owner, *heirs(db, owner)) if names.is_a(db, Object(each), names.VIEW))
    found: list[Route] = []
    for view in (each for each in kinds if names.declared(db, each, symbol.name) == symbol):
        classes = names.classes_of(db, view)
        for route in routes.naming(db, view.name):
            handler = route.handler
            if handler == symbol or (is_hook and handler and (handler == view or db.owner(handler) in classes)):
                found.append(route)
    return found


# Signals


def _signalled(db: Db, receiver: Symbol) -> Iterator[Invocation]:
    """The lines that send its signal. A model's own signals are sent by whatever uses the model."""
    file = receiver.file
    for signals, call in _connections(db, receiver):
        for sender in names.classes_in(db, db.value(file, argument(call, keyword="sender"))):
            yield Invocation(sender.file, sender.definition.line, "sends its signal")
        for signal in (each for expr in _listed(db, file, signals) for each in symbols_in(db.meaning(file, expr))):
            for other in names.python_files(db, f"{signal.name} send")[:_MOST_FILES]:
                for use, sent in calls_named(db, other, *_SENDING):
                    if isinstance(sent.callee, Member) and signal in symbols_in(db.meaning(other, sent.callee.of)):
                        yield Invocation(other, use.line, "sends its signal")


def _connections(db: Db, receiver: Symbol) -> Iterator[tuple[Expr | None, Call]]:
    file = receiver.file
    for written, call in names.decorators(db, receiver):
        if names.written_name(db, file, written) == "receiver" and names.called(db, file, call):
            yield argument(call, 0, "signal"), call
    for _, call in calls_named(db, file, "connect") if names.imports_it(db, file) else ():
        given = argument(call, 0, "receiver")
        is_it = names.written_name(db, file, given) == receiver.name and receiver in symbols_in(db.meaning(file, given))
        if is_it and isinstance(call.callee, Member):
            yield call.callee.of, call


def _listed(db: Db, file: File, expr: Expr | None) -> Iterator[Expr | None]:
    match db.unshared(file, expr):
        case Collection(arguments=parts) | Either(options=parts):
            yield from (each for part in parts for each in _listed(db, file, part))
        case single:
            yield single


# Management commands


def command_name(symbol: Symbol) -> str:
    folder, _, name = symbol.file.path.rpartition("/")
    return name.removesuffix(".py") if f"/{folder}".endswith("/management/commands") else ""


def command_named(db: Db, file: File, name: str) -> Meaning:
    files = (db.store.by_path[path] for path in db.store.layout.ending_in(f"management/commands/{name}.py"))
    found = names.nearest(file, ((each, each) for each in files))
    commands = (
        each for module in found for each in (*symbols_in(db.exported(module, "Command")), db.symbol(module, -1))
    )
    return defined_by(commands, "convention" if len(found) == 1 else "name-only")


def _commanded(db: Db, symbol: Symbol, owner: Symbol | None) -> Iterator[Invocation]:
    command, name = owner or symbol, command_name(symbol)
    is_entry = owner is None or symbol.name.startswith(("handle", "add_arguments", "execute", "__init__"))
    if not name or command.name != "Command" or not is_entry:
        return
    for file in names.python_files(db, f"call_command {name}"):
        for use, call in calls_named(db, file, "call_command"):
            given = argument(call, 0, "command_name")
            is_named = given == Literal(name) and command in symbols_in(command_named(db, file, name))
            if is_named and names.called(db, file, call):
                yield Invocation(file, use.line, "runs the command")
