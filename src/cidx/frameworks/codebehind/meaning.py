"""A generated member has no line of its own, so a use of it is a use of what it is generated from."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import Space
from cidx.facts.files import File
from cidx.facts.model import Flag, Link
from cidx.frameworks.spelt import annotations_of
from cidx.languages.xaml.meaning import resources
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.names import within_space
from cidx.semantics.opaque import OPAQUE
from cidx.semantics.plugins import Plugin
from cidx.semantics.sites import argument_of
from cidx.semantics.values import Access, Meaning, Object, Referent, Symbol, Value, symbols_in

_ATTACHED = re.compile(r"[GS]et([A-Z]\w*)|(\w+)Property")


def _member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    if not isinstance(receiver, Object) or symbols_in(found) or access.space == Space.TYPE:
        return None
    holders = (each.symbol for each in ancestry(db, receiver) if isinstance(each, Object))
    for holder in (each for each in holders if each.definition.flags & Flag.PARTIAL):
        written = tuple(Referent(each, None, "typed", receiver) for each in _in_markup(db, holder, access.name))
        if added := within_space(db, written, access.space) or tuple(_generated(db, receiver, holder, access.name)):
            return added
    return None


def _in_markup(db: Db, holder: Symbol, name: str) -> Iterator[Symbol]:
    """The markup of `Cart.xaml.cs` is `Cart.xaml`, whose first definition holds its members."""
    for part in db.declarations(holder):
        markup = db.store.by_path.get(part.file.path.removesuffix(".cs"))
        if markup and markup != part.file and db.family(markup) == db.family(part.file):
            yield from (each for each in db.children(markup, 0, name) if each.definition.kind != "key")


def _generated(db: Db, receiver: Object, holder: Symbol, name: str) -> Iterator[Referent]:
    lower, stem = name[:1].lower() + name[1:], name.removesuffix("Command")
    for spelt in (
        (stem, f"{stem}Async", f"On{stem}", f"On{stem}Async") if stem != name else (lower, f"_{lower}", f"m_{lower}")
    ):
        for each in db.own_members(holder, spelt):
            if _generated_name(db, each) == name:
                yield Referent(each, OPAQUE if stem != name else db.value_of(each), "convention", receiver)


def _generated_name(db: Db, symbol: Symbol) -> str:
    marks = {each.name for each in annotations_of(db, symbol)} if symbol.file.language == "csharp" else set()
    if "RelayCommand" in marks:
        return re.sub(r"^On(?=[A-Z])|Async$", "", symbol.name) + "Command"
    bare = symbol.name.removeprefix("m_").lstrip("_")
    return bare[:1].upper() + bare[1:] if "ObservableProperty" in marks else ""


def _spellings(db: Db, symbol: Symbol) -> list[str]:
    """Markup names an attached property without the words around it, and an extension without its suffix."""
    attached = _ATTACHED.fullmatch(symbol.name) if symbol.definition.flags & Flag.STATIC else None
    is_class = symbol.definition.kind == "class"
    bare = (
        attached[1] or attached[2] if attached else symbol.name.removesuffix("Extension") if is_class else symbol.name
    )
    is_in_markup = bare != symbol.name and any(each.language == "xaml" for each in db.store.mentioning(bare))
    return [_generated_name(db, symbol), bare if is_in_markup else ""]


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    """A resource's key. Given to any other function, the string may be one all the same."""
    found = resources(db, file, link.text) if not link.kind and file.language == "csharp" else ()
    given = argument_of(db, file, link) if found else None
    is_sure = given is not None and "Resource" in getattr(given.call.callee, "name", "")
    return found if is_sure else tuple(Referent(each.symbol, None, "name-only") for each in found)


PLUGIN: Plugin[Db] = Plugin(name="codebehind", member=_member, spellings=_spellings, link=_link)
