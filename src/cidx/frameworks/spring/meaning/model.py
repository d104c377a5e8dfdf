"""The variables that a controller gives its views."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.files import File
from cidx.frameworks import spelt
from cidx.frameworks.spelt import annotations_of
from cidx.semantics.db import Db
from cidx.semantics.sites import calls_named
from cidx.semantics.values import UNKNOWN, Foreign, Meaning, Object, Referent, Value, union

_ADDING = ("addAttribute", "addObject", "addFlashAttribute", "put")


class Model(Value, frozen=True):
    """That of any handler in a file, since a view's name may be a constant that several return."""

    file: File


def member(db: Db, model: Model, name: str) -> Meaning:
    """Other code may give the view anything else."""
    given = db.memo.get((__name__, model), list[tuple[str, int, Value]](), lambda: list(_given(db, model.file)))
    return tuple(
        Referent(value=union((value, UNKNOWN)), declared_at=(model.file, line))
        for key, line, value in given
        if key == name
    )


def _named_by_type(value: Value) -> str:
    """What a value goes by when it is given no name: `owner`, or `ownerList`."""
    if isinstance(value, Foreign) and len(value.arguments) == 1:
        return f"{_named_by_type(value.arguments[0])}List"
    return value.symbol.name[:1].lower() + value.symbol.name[1:] if isinstance(value, Object) else ""


def _given(db: Db, file: File) -> Iterator[tuple[str, int, Value]]:
    for use, call in calls_named(db, file, *_ADDING):
        value = db.value(file, call.arguments[-1]) if call.arguments else UNKNOWN
        name = spelt.text_given(db, file, use, call, 0) if len(call.arguments) == 2 else _named_by_type(value)
        yield name or "", use.line, value
    for index, definition in enumerate(db.outline(file).definitions):
        method = db.symbol(file, index)
        marks, function = annotations_of(db, method), db.shape(method).function
        for mark in marks if function else ():
            if function and mark.name == "ModelAttribute":
                value, named = db.typed(file, function.returns), mark.given("", "name", "value")
                yield spelt.text(db, named) if named else _named_by_type(value), mark.line, value
            elif function and mark.name.endswith("Mapping"):
                bound = (db.typed(file, each.type) for each in function.parameters)
                yield from ((_named_by_type(each), definition.line, each) for each in bound if isinstance(each, Object))
