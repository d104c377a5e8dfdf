"""What a template is given, read from the code that names it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from cidx.facts.expressions import Call, Expr, Index, Keyword, Literal
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, ITEM_STORE, Link
from cidx.semantics import sites
from cidx.semantics.conventions import meaning_of_link
from cidx.semantics.db import Db
from cidx.semantics.values import UNKNOWN, Meaning, Referent, Value, options_of, symbols_in, union

_MOST_NAMERS = 8
_FILLING = ("dict", "update", "get_context_data")
_MOST_FILES = 200


class Hosted(Value, frozen=True):
    """A value of the code that renders a template. Its members are what that file's language says they are."""

    value: Value
    file: File


def hosted(value: Value, file: File) -> Value:
    return union(
        each if each == UNKNOWN or isinstance(each, Hosted) else Hosted(each, file) for each in options_of(value)
    )


def namers(db: Db, template: File) -> list[tuple[File, Link]]:
    """The strings that name a template, code before other templates."""
    return db.memo.get(("namers", template), list[tuple[File, Link]](), _namers, db, template)


def _namers(db: Db, template: File) -> list[tuple[File, Link]]:
    module, stem = db.symbol(template, -1), template.path.rpartition("/")[2].partition(".")[0]
    files = [each for each in db.store.mentioning(stem) if each.language and each.role != "test" and not each.problem]
    files.sort(key=lambda each: db.of(each).profile.is_template)
    bodies = ((each, db.body(each)) for each in files[:_MOST_FILES] if each != template)
    links = ((each, link) for each, body in bodies if body.may_link(stem) for link in body.links if stem in link.text)
    return list(islice((each for each in links if module in symbols_in(meaning_of_link(db, *each))), _MOST_NAMERS))


def scopes(db: Db, template: File) -> list[Hosted]:
    """The objects whose members are its bare names, such as its component, and those of what includes it."""
    return db.memo.get(("scopes", template), list[Hosted](), _scopes, db, template)


def _scopes(db: Db, template: File) -> list[Hosted]:
    found = (
        (plugin.template_scope(db.of(file), file, link), file)
        for file, link in namers(db, template)
        for plugin in db.of(file).plugins
    )
    own = [Hosted(value, file) for value, file in found if value is not None]
    including = (file for file, _ in namers(db, template) if db.of(file).profile.is_template)
    return own or list(dict.fromkeys(each for file in including for each in scopes(db, file)))[:_MOST_NAMERS]


def given(db: Db, template: File, name: str) -> Meaning:
    """Each line that gives the template a variable, with its value. Other code may give it anything else."""
    return db.memo.get(("given", template, name), Meaning(), _given, db, template, name)


def _given(db: Db, template: File, name: str) -> Meaning:
    found: list[Referent] = []
    for file, link in namers(db, template):
        values = [(file, *each) for each in _values_near(db, file, link, name)] or _handed_on(db, file, link, name)
        for home, line, expr in values:
            found.append(Referent(value=union((hosted(db.value(home, expr), home), UNKNOWN)), declared_at=(home, line)))
        if not values and db.of(file).profile.is_template:
            found += given(db, file, name)
    return tuple(dict.fromkeys(found))


def _values_near(db: Db, file: File, link: Link, name: str) -> Iterator[tuple[int, Expr | None]]:
    """A keyword of the call that names the template; or in its function a key, or the name before a value in a call."""
    outline = db.outline(file)
    naming = sites.argument_of(db, file, link)
    if naming and name in naming.call.keywords:
        yield link.line, sites.argument(naming.call, keyword=name)
    around = outline.enclosing(link.line)
    holder = outline.definitions[around] if around >= 0 and not db.of(file).profile.is_template else None
    first, last = (holder.start_line, holder.end_line) if holder else (link.line, link.line)
    yield from entries(db, file, name, range(first, last + 1))


def _handed_on(db: Db, file: File, link: Link, name: str) -> list[tuple[File, int, Expr | None]]:
    """The template's name may be given to a function of the project's, which renders it."""
    naming = sites.argument_of(db, file, link)
    called = symbols_in(db.meaning(file, naming.call.callee)) if naming else []
    own = (each for each in called[:1] if each.definition.kind in CALLABLE_KINDS and not each.file.store)
    spans = ((each.file, range(each.definition.line, each.definition.end_line + 1)) for each in own)
    return [(home, *entry) for home, lines in spans for entry in entries(db, home, name, lines)]


def entries(db: Db, file: File, name: str, lines: range) -> Iterator[tuple[int, Expr | None]]:
    """Where some lines put a value under a name: in a literal, by a subscript, or by a call."""
    body = db.body(file)
    for use in body.uses(ITEM_STORE):
        if use.line in lines and isinstance(use.target, Index) and use.target.key == Literal(name):
            yield use.line, use.value
    for use in (each for each in body.uses(name) if each.line in lines and isinstance(each.target, Keyword)):
        call = db.unshared(file, getattr(use.target, "call", None))
        if isinstance(call, Call) and getattr(call.callee, "name", "") in _FILLING:
            yield use.line, sites.argument(call, keyword=name)
    for key in body.links if body.may_link(name) else ():
        if key.text == name and key.line in lines:
            if key.value is not None:
                yield key.line, key.value
            elif (setting := sites.argument_of(db, file, key)) and _sets(setting.call, name):
                yield key.line, setting.call.arguments[1]


def _sets(call: Call, name: str) -> bool:
    """As `model.addAttribute("owner", owner)` does."""
    callee = getattr(call.callee, "name", "").lower()
    return (
        len(call.arguments) == 2
        and call.arguments[0] == Literal(name)
        and callee.startswith(("add", "put", "set", "with"))
    )
