"""What an edit breaks where a framework, and no name on the line, led to the old symbol."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable

from cidx.facts.files import File
from cidx.query.impact.trees import Site, Trees
from cidx.query.references.links import strings_holding
from cidx.query.references.survey import Reference
from cidx.semantics.conventions import meaning_of_link, named_after
from cidx.semantics.values import Confidence, Meaning, Symbol, symbols_in


def has_lost(trees: Trees, symbol: Symbol, was: Reference, meanings: list[Meaning]) -> bool:
    """A string may name two things of one name, such as a serializer's field and the model's, and keep only one."""
    if symbol.definition.kind != "field" or not was.is_confirmed:
        return False
    links = (each for each in strings_holding(trees.before, was.file, was.name) if each.line == was.line)
    had = {each for link in links for each in symbols_in(meaning_of_link(trees.before, was.file, link))}
    has = {each for meaning in meanings for each in symbols_in(meaning)}
    return sum(each.name == symbol.name for each in has) < sum(each.name == symbol.name for each in had)


def left_behind(trees: Trees, symbol: Symbol, site: Site, was: Reference) -> Confidence | None:
    """A default template is gone unless one in another format is there; a hook or a query, unless its field is."""
    if was.verdict.confidence != "convention":
        return None
    if symbol.index == -1:
        folder, name = posixpath.split(symbol.file.path)
        beside = map(posixpath.basename, trees.new.layout.by_folder.get(folder, ()))
        return None if any(each.partition(".")[0] == name.partition(".")[0] for each in beside) else "name-only"
    after = trees.after
    hooks = [each for each in after.named(site.file, site.name) if each.definition.line == site.line]
    is_hook = bool(hooks) and site.name != symbol.name
    if not is_hook and not _is_among(named_after(trees.before, symbol), was.file, was.line):
        return None
    kept = (hook for each in after.definitions(symbol.name, site.file) for hook in named_after(after, each))
    return None if _is_among(kept, site.file, site.line) else "convention"


def _is_among(hooks: Iterable[Symbol], file: File, line: int) -> bool:
    return any(each.file == file and each.definition.line == line for each in hooks)
