"""What a visitor's method is handed, where the method is picked by the name of its argument's class."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import Defined, Expr, Member, ParameterOf
from cidx.facts.files import File
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.flow.parameters import VISITOR, visited_class
from cidx.semantics.ownership import members_of
from cidx.semantics.qualified import inherits
from cidx.semantics.sites import argument
from cidx.semantics.values import UNKNOWN, Foreign, Object, Symbol, Value, union

_MOST_FILES = 12  # that hold the method's name
_MOST_SIBLINGS = 9


def visited(db: Db, method: Symbol) -> Value | None:
    """The first argument of `visit_Call`."""
    match = VISITOR.fullmatch(method.name)
    if match is None or (owner := db.owner(method)) is None:
        return None
    if inherits(db, owner, "ast.NodeVisitor", "ast.NodeTransformer"):
        is_ours = any(each.definition.kind == "class" for each in db.definitions(match[1], method.file))
        return Foreign(f"ast.{match[1]}") if "_" in method.name and not is_ours else None
    kind, prefix = visited_class(db, method), method.name.removesuffix(match[1])
    if kind and (_dispatches(db, kind, prefix) or (_dispatches(db, owner, prefix) and _is_for_ours(db, owner))):
        return union((Object(kind), *_passed_by_name(db, method)))
    return None


def _dispatches(db: Db, kind: Symbol, prefix: str) -> bool:
    """Whether a class joins the prefix to a class's `__name__`. Facts keep no joined strings, so the line is read."""
    joined = re.compile(rf"""["']{prefix}(?:["'] *\+|%s|{{).*__name__""")
    classes = (each.symbol for each in ancestry(db, Object(kind)) if isinstance(each, Object))
    return any(
        joined.search(db.store.lines(each.file)[use.line - 1])
        for each in classes
        for use in (() if each.file.store else db.body(each.file).uses("__name__"))
        if each.definition.start_line <= use.line <= each.definition.end_line
    )


def _is_for_ours(db: Db, visitor: Symbol) -> bool:
    """One that walks a library's tree may share a few names with classes of ours, but not most."""
    methods = [each for each in members_of(db, visitor) if VISITOR.fullmatch(each.name)][:_MOST_SIBLINGS]
    return 2 * sum(visited_class(db, each) is not None for each in methods) > len(methods)


def _passed_by_name(db: Db, method: Symbol) -> Iterator[Value]:
    """Other methods may call it with another node. One that is aliased or handed on may get anything."""
    files = [each for each in db.store.mentioning(method.name) if db.family(each) == db.family(method.file)]
    if len(files) > _MOST_FILES or any(each.problem or db.body(each).may_link(method.name) for each in files):
        yield UNKNOWN
        return
    for file in files:
        for use in db.body(file).uses(method.name):
            call = db.body(file).call_of(use) if isinstance(use.target, Member) else None
            if call is None:
                yield UNKNOWN
            elif not _is_passed_on(db, file, method, given := argument(call, 0)):
                yield db.value(file, given)


def _is_passed_on(db: Db, file: File, method: Symbol, given: Expr | None) -> bool:
    """As an override hands its own node to `super()`."""
    match db.unshared(file, given):
        case ParameterOf(function=Defined(index=index), position=0):
            return db.symbol(file, index).name == method.name
    return False
