"""The routes that a REST framework router makes for a view set."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator

from cidx.facts.expressions import Call, Member
from cidx.facts.files import File
from cidx.frameworks.django.meaning import names
from cidx.frameworks.django.meaning.handlers import DETAIL_ACTIONS, HTTP_METHODS, LIST_ACTIONS, own_method
from cidx.semantics.db import Db
from cidx.semantics.ownership import members_of
from cidx.semantics.routing import Route
from cidx.semantics.sites import argument, text_of
from cidx.semantics.types import present
from cidx.semantics.values import Object, Symbol

_ROUTER = re.compile(r"rest_framework(?:_nested)?\.routers\.\w+")
_PROVIDED = {
    "ModelViewSet": (*LIST_ACTIONS.values(), *DETAIL_ACTIONS.values()),
    "ReadOnlyModelViewSet": ("list", "retrieve"),
    "ListModelMixin": ("list",),
    "CreateModelMixin": ("create",),
    "RetrieveModelMixin": ("retrieve",),
    "UpdateModelMixin": ("update", "partial_update"),
    "DestroyModelMixin": ("destroy",),
}
_DETAIL = re.compile(r"\bdetail\s*=\s*True\b|action\(\s*True\b")
_KEY = "[^/.]+"
_LONGEST_CHAIN = 12


def is_router(db: Db, file: File, call: Call) -> bool:
    """Whether a method is called on one."""
    receivers = present(db, db.value(file, call.callee.of)) if isinstance(call.callee, Member) else []
    return any(names.is_a(db, each, _ROUTER) for each in receivers)


def nested_prefix(db: Db, file: File, call: Call) -> str:
    """What `NestedSimpleRouter(parent, "shops", lookup="shop")` puts before its routes."""
    prefix = text_of(db, file, argument(call, 1, "parent_prefix"))
    return _joined(prefix, f"(?P<{text_of(db, file, argument(call, keyword='lookup')) or 'parent'}_pk>{_KEY})")


def registered(db: Db, file: File, line: int, call: Call, router: Hashable, outer: str) -> Iterator[Route]:
    """All of them stand on the line of `router.register`."""
    own = text_of(db, file, argument(call, 0, "prefix"))
    prefix = outer + (_KEY if own is None else own.removeprefix("^"))
    for kind in names.classes_in(db, db.value(file, argument(call, 1, "viewset"))):
        given = argument(call, 2, "basename") or argument(call, keyword="base_name")
        base = text_of(db, file, given) or ("" if given else _model_name(db, kind))
        key = names.text_attribute(db, kind, "lookup_url_kwarg") or names.text_attribute(db, kind, "lookup_field")
        detail = _joined(prefix, f"(?P<{key or 'pk'}>{names.text_attribute(db, kind, 'lookup_value_regex') or _KEY})")
        for path, suffix, actions in ((prefix, "list", LIST_ACTIONS), (detail, "detail", DETAIL_ACTIONS)):
            for method, handler in _standard(db, kind, actions):
                yield Route(file, line, _joined(path), (method,), handler, base and f"{base}-{suffix}", router, True)
        for action, declaration in _extra_actions(db, kind):
            path = text_of(db, action.file, argument(declaration, keyword="url_path")) or action.name
            name = text_of(db, action.file, argument(declaration, keyword="url_name")) or action.name.replace("_", "-")
            path = _joined(detail if _is_detail(db, action) else prefix, path)
            for methods, handler in _answers(db, kind, action, declaration):
                yield Route(file, line, path, methods, handler, base and f"{base}-{name}", router, True)


def _joined(*parts: str | None) -> str:
    return "".join(f"{part.strip('/')}/" for part in parts if part)


def _model_name(db: Db, kind: Symbol) -> str:
    """The default base name: that of the model at the head of `queryset`."""
    field = names.declared(db, kind, "queryset")
    expr = names.assigned(db, field)
    for _ in range(_LONGEST_CHAIN):
        if field is None or not isinstance(expr, Call | Member):
            break
        expr = db.unshared(field.file, expr.callee if isinstance(expr, Call) else expr.of)
        if models := names.classes_in(db, db.value(field.file, expr)):
            return models[0].name.lower()
    return names.written_name(db, field.file, expr).lower() if field else ""


def _standard(db: Db, kind: Symbol, actions: dict[str, str]) -> Iterator[tuple[str, Symbol]]:
    """Under a base of another library, any of them may be there."""
    bases = [each.rpartition(".")[2] for each in names.library_names(db, Object(kind))]
    provided = {action for base in bases for action in _PROVIDED.get(base, ())}
    is_open = any(not isinstance(each, Object) and not names.library_name(db, each) for each in db.lineage(kind))
    for method, action in actions.items():
        if (found := own_method(db, kind, action)) or action in provided or is_open:
            yield method, found or kind


def _own_methods(db: Db, kind: Symbol) -> Iterator[Symbol]:
    members = (each for holder in names.classes_of(db, kind) for each in members_of(db, holder))
    return (each for each in members if each.definition.kind == "method")


def _extra_actions(db: Db, kind: Symbol) -> Iterator[tuple[Symbol, Call]]:
    decorated = (each for each in _own_methods(db, kind) if each.definition.start_line < each.definition.line)
    for method in decorated:
        if (call := names.decorator(db, method, "action")) and names.declared(db, kind, method.name) == method:
            yield method, call


def _is_detail(db: Db, action: Symbol) -> bool:
    lines = db.of(action.file).store.lines(action.file)
    return bool(_DETAIL.search("".join(lines[action.definition.start_line - 1 : action.definition.line - 1])))


def _answers(db: Db, kind: Symbol, action: Symbol, call: Call) -> Iterator[tuple[tuple[str, ...], Symbol]]:
    """The action itself, and the methods under `@action_name.mapping.delete`."""
    given = argument(call, 0, "methods")
    listed = tuple(each.upper() for each in names.texts_in(db, action.file, given))
    yield listed if given else ("GET",), action
    for method in _own_methods(db, kind) if "mapping" in db.body(action.file).names else ():
        for written, _ in names.decorators(db, method):
            if isinstance(written, Member) and written.name in HTTP_METHODS:
                mapping = db.unshared(method.file, written.of)
                if isinstance(mapping, Member) and names.written_name(db, method.file, mapping.of) == action.name:
                    yield (written.name.upper(),), method
