"""The members that `enum` gives to a model, and that `attribute` gives to the current request's attributes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cidx.facts.expressions import Call, Literal
from cidx.facts.files import File
from cidx.frameworks.blocks import links_by_slot
from cidx.frameworks.rails.meaning import classes
from cidx.frameworks.rails.meaning.classes import CURRENT, MODEL, derives
from cidx.semantics.db import Db
from cidx.semantics.sites import argument, argument_of, calls_named
from cidx.semantics.values import Symbol, implied

ON_RECORDS, ON_RELATIONS = ("{}?", "{}!"), ("{}", "not_{}")
_OPTIONS = frozenset({"prefix", "suffix", "default", "validate", "scopes", "instance_methods"})


class Made(NamedTuple):
    symbol: Symbol
    holder: Symbol
    stem: str  # of its methods' names, with any prefix and suffix
    is_enum: bool


def made_in(db: Db, file: File) -> list[Made]:
    if file.problem or db.body(file).names.isdisjoint(("enum", "attribute")):
        return []
    return db.memo.get(("made by macros", file), list[Made](), lambda: list(_read(db, file)))


def _read(db: Db, file: File) -> Iterator[Made]:
    lines = db.store.lines(file)
    for use, call in calls_named(db, file, "enum", "attribute"):
        scope, is_enum = getattr(call.callee, "scope", -1), classes.macro_name(call) == "enum"
        holder = db.symbol(file, scope) if scope >= 0 and use.call else None
        if (
            not holder
            or not use.call
            or not derives(db, holder, MODEL | {"ActiveSupport::Concern"} if is_enum else CURRENT)
        ):
            continue
        found = (
            _labels(db, file, use.call.index, call)
            if is_enum
            else ((each, use.line, each) for each in classes.positional(call))
        )
        for name, line, stem in found:
            symbol = implied(file, name, "field", line, lines[line - 1].strip()[:120], holder.name)
            yield Made(symbol, holder, stem, is_enum)


def _labels(db: Db, file: File, slot: int, call: Call) -> Iterator[tuple[str, int, str]]:
    """They are a hash's keys or an array's items, after the column's name or under it as a keyword."""
    column = next(iter(classes.positional(call)), "")
    for link in links_by_slot(db, file).get(slot, ()):
        place = argument_of(db, file, link)
        if place is None or place.keyword.lstrip("_") in _OPTIONS or not link.text.isidentifier():
            continue
        is_keyword = place.is_key and place.keyword == link.text and not place.keys
        is_item = not place.is_key and bool(place.keys) and not any(each.isidentifier() for each in place.keys)
        if (column or not is_keyword) and (place.is_key or is_item):
            own = column or place.keyword
            yield (
                link.text,
                link.line,
                "_".join(filter(None, (_affix(call, "prefix", own), link.text, _affix(call, "suffix", own)))),
            )


def _affix(call: Call, option: str, column: str) -> str:
    """`true` stands for the column's name."""
    written = next((each for each in (option, f"_{option}") if each in call.keywords), None)
    given = argument(call, keyword=written) if written else None
    return given.text if isinstance(given, Literal) and given.text != "true" else column if written else ""


def named(db: Db, kind: Symbol, name: str, forms: tuple[str, ...] = ("{}",)) -> Symbol | None:
    """What a class or one of its ancestors was given under one of the forms of a name."""
    parts = [part for each in classes.ancestors(db, kind) for part in db.declarations(each) if not part.file.store]
    made = (each for part in parts for each in made_in(db, part.file) if each.holder == part)
    return next((each.symbol for each in made if any(form.format(each.stem) == name for form in forms)), None)


def spellings(db: Db, symbol: Symbol) -> list[str]:
    made = (each for each in made_in(db, symbol.file) if each.symbol == symbol and each.is_enum)
    return [form.format(each.stem) for each in made for form in (*ON_RECORDS, *ON_RELATIONS)]
