"""A URL or a request line as a search: each handler, and then the route that leads to it."""

from __future__ import annotations

from cidx.index.store.snapshot import Snapshot
from cidx.query.resolving import resolver_for
from cidx.query.routes.matching import Request, routes_for
from cidx.query.routes.patterns import shown
from cidx.query.search.hits import Admits, Confidence, Hit, Ranking


def search_routes(snapshot: Snapshot, request: Request, admits: Admits, limit: int) -> Ranking:
    matches = routes_for(resolver_for(snapshot), request)
    hits: dict[tuple[str, int], Hit] = {}
    for place, (served, is_whole) in enumerate(matches):
        route, handler, score = served.route, served.route.handler, 1 / (1 + place)
        label = " ".join((*route.methods, shown(served)))
        confidence: Confidence = "low" if not is_whole else "medium" if place else "high"
        if handler is not None and not handler.file.store and admits(handler.file):
            line = handler.definition.line
            found = Hit(handler.file, max(handler.index, -1), line, score, confidence, (label,), remark=label)
            hits.setdefault((handler.file.path, line), found)
        if admits(route.file):
            around = snapshot.outline(route.file).enclosing(route.line)
            named = f"its route, named {served.name}" if served.name else "its route"
            role, remark = ("registration", named) if handler else (None, label)
            found = Hit(route.file, around, route.line, score, confidence, (label,), role, remark)  # type: ignore[arg-type]
            if not (handler and handler.file == route.file and handler.index == around):
                hits.setdefault((route.file.path, route.line), found)
    is_partial = bool(hits) and not matches[0].is_whole
    note = "No route matches the whole request. These take other methods, or match the end of its path."
    return Ranking(list(hits.values())[:limit], len(hits), notes=(note,) if is_partial else ())
