"""The files and keys that dotted strings name: views and their components, translations and settings."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.expressions import KEY_OF, Index, Literal, Name, Special
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks.blocks import links_by_slot, slot_of
from cidx.frameworks.gettext.strings import string_at
from cidx.frameworks.inflection import pascal
from cidx.frameworks.laravel.meaning.names import called, chain_of, own_name
from cidx.languages.blade.vocabulary import TRANSLATION, VIEW
from cidx.languages.php.vocabulary import COMPACT
from cidx.semantics.db import Db
from cidx.semantics.flowing import or_unknown
from cidx.semantics.sites import Argument, argument_of, calls_named
from cidx.semantics.values import Meaning, Referent, Symbol, Value, defined_by, implied, union, with_confidence

# The position of the view's name.
_SHOWING = {"view": 0, "View::make": 0, "View::exists": 0, "->view": 0, "->markdown": 0, "->assertViewIs": 0}
_SHOWING |= {"Route::view": 1, "View::composer": 0, "Mail::send": 0}
_OF_MAIL = ("view", "markdown", "html", "text")
_KEYED = re.compile(r"(?:^|/)(?:(?P<lang>lang)/[\w-]+|config)/(?P<group>[\w/-]+)\.php$")
_SENTENCES = re.compile(r"(?:^|/)lang/[\w-]+\.json$")
_MOST_LINES = 3
_MOST_RENDERERS = 12


def _files(db: Db, *tails: str) -> list[File]:
    found = (db.store.layout.ending_in(tail) for tail in tails)
    return [db.store.by_path[path] for path in next(filter(None, found), ())]


def _as_symbols(db: Db, files: list[File]) -> Meaning:
    return defined_by((db.symbol(each, -1) for each in files), "convention" if len(files) == 1 else "name-only")


def view(db: Db, name: str) -> Meaning:
    path = name.rpartition("::")[2].replace(".", "/")
    return _as_symbols(db, _files(db, f"views/{path}.blade.php", f"views/{path}.php"))


def shown(db: Db, file: File, link: Link, place: Argument | None) -> Meaning:
    if link.kind == VIEW:
        return view(db, link.text)
    if place is None or place.is_key or place.keys:
        return ()
    if place.keyword in _OF_MAIL and own_name(db, db.value(file, place.call.callee)) == "Content":
        return view(db, link.text)
    is_shown = place.position < 2 and _SHOWING.get(called(db, file, place.call.callee)) == place.position
    return view(db, link.text) if is_shown else ()


def spelt_like_a_view(db: Db, text: str) -> Meaning:
    """A dotted name that is kept in a variable, or given to the application's own function."""
    return with_confidence(view(db, text), "name-only") if "." in text.strip(".") else ()


def page(db: Db, name: str) -> Meaning:
    """The component that Inertia shows."""
    tails = (f"{folder}/{name}.{suffix}" for folder in ("Pages", "pages") for suffix in ("vue", "tsx", "jsx", "svelte"))
    return _as_symbols(db, _files(db, *tails))


def component(db: Db, name: str) -> Meaning:
    """`<x-forms.text-field>` is a class, a view, or both."""
    parts = name.rpartition("::")[2].split(".")
    folder = "views/components/" + "/".join(parts)
    views = _files(db, f"{folder}.blade.php", f"{folder}/index.blade.php", f"{folder}/{parts[-1]}.blade.php")
    classes = _files(db, f"View/Components/{'/'.join(map(pascal, parts))}.php")
    found = (each for file in classes for each in db.named(file, pascal(parts[-1])))
    return (*defined_by(found, "convention"), *_as_symbols(db, views))


# What a view is given


def renderers(db: Db, template: File) -> list[tuple[File, Link]]:
    return db.memo.get(("renderers", template), list[tuple[File, Link]](), _renderers, db, template)


def _renderers(db: Db, template: File) -> list[tuple[File, Link]]:
    stem = template.path.rpartition("/")[2].partition(".")[0]
    name = template.path.rpartition("views/")[2].partition(".")[0].replace("/", ".")
    files = (each for each in db.store.mentioning(stem) if db.family(each) == db.family(template))
    found = ((file, link) for file in files if db.body(file).may_link(name) for link in db.body(file).links)
    named = [(file, link) for file, link in found if link.text == name and file.role != "test"]
    return [(file, link) for file, link in named if shown(db, file, link, argument_of(db, file, link))][
        :_MOST_RENDERERS
    ]


def given(db: Db, template: File, variable: str) -> Meaning:
    """What the calls that show a view pass under a name. An included view also has what its includer was given."""
    values = [each for file, link in renderers(db, template) for each in _passed(db, file, link, variable)]
    return (Referent(value=or_unknown(union(values))),) if values else ()


def _passed(db: Db, file: File, link: Link, variable: str) -> list[Value]:
    name, slot, place = variable.removeprefix("$"), slot_of(db, file, link), argument_of(db, file, link)
    if place is None:
        return []
    calls = {slot: place.call}
    for use, call in calls_named(db, file, "with"):
        if use.call and chain_of(db, file, call)[0] == place.call:
            calls[use.call.index] = call
    written = [
        each.value for at in calls for each in links_by_slot(db, file).get(at, ()) if each.text == name and each.value
    ]
    for at, call in calls.items():
        pairs = [call.arguments[:2]] if at != slot else []
        for argument in (db.unshared(file, each) for each in call.arguments):
            if isinstance(argument, Special) and argument.name == COMPACT:
                pairs += zip(argument.operands[::2], argument.operands[1::2], strict=True)
        written += [pair[1] for pair in pairs if len(pair) == 2 and pair[0] == Literal(name) and pair[1]]
    return [db.value(file, each) for each in written or ([Name(variable)] if link.kind == VIEW else [])]


# Keys


def keys_in(db: Db, file: File) -> dict[str, Symbol]:
    """Those of the array that a file of translations or settings returns, by their dotted names."""
    found = _KEYED.search(file.path)
    if found is None or not file.language or file.problem:
        return {}
    return db.store.shared(("laravel keys", file), lambda: dict(_keys(db, file, found["group"])))


def _keys(db: Db, file: File, group: str) -> Iterator[tuple[str, Symbol]]:
    lines = db.store.lines(file)
    for link in db.body(file).links:
        place, path = link.place, [group]
        is_key = link.value is not None if place is None else isinstance(place, Special) and place.name == KEY_OF
        place = db.unshared(file, place.operands[0]) if is_key and isinstance(place, Special) else None
        while isinstance(place, Index) and isinstance(place.key, Literal):
            path.insert(1, place.key.text)
            place = db.unshared(file, place.of)
        if is_key and place is None:
            owner = ".".join(path)
            yield (
                f"{owner}.{link.text}",
                implied(file, link.text, "key", link.line, lines[link.line - 1].strip()[:120], owner),
            )


def key(db: Db, text: str, *, is_translation: bool) -> Meaning:
    """A translation's key is defined once in each locale. The default one comes first."""
    dotted = text.rpartition("::")[2]
    group = dotted.partition(".")[0]
    files = (
        (each, _KEYED.search(each.path))
        for each in sorted(_files(db, f"{group}.php"), key=lambda each: "/en/" not in each.path)
    )
    found = (keys_in(db, file).get(dotted) for file, kind in files if kind and bool(kind["lang"]) == is_translation)
    sentences = (each for each in db.definitions(text) if _SENTENCES.search(each.file.path)) if is_translation else ()
    return defined_by((*filter(None, found), *sentences), "convention")


def sentences(db: Db, file: File) -> Iterator[Link]:
    """A translation may go by its own text, which is too long to be among the facts."""
    calls = list(calls_named(db, file, "__", "trans", "trans_choice"))
    lines = db.store.lines(file) if calls else []
    for use, call in calls:
        written = "\n".join(lines[use.line - 1 : use.line + _MOST_LINES])
        for opening in re.finditer(rf"\b{getattr(call.callee, 'name', '')}\(", written.partition("\n")[0]):
            text, offset, _ = string_at(written, opening.end())
            if text and " " in text:
                yield Link(use.line + written.count("\n", 0, offset), text, None, TRANSLATION)
