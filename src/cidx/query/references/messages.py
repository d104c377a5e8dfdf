"""A message of gettext as a symbol. Catalogues declare it, and the calls and tags that ask for it are its uses."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from cidx.facts.files import File
from cidx.facts.model import READ
from cidx.frameworks.gettext import is_catalogue
from cidx.frameworks.gettext.catalogues import Entry, entries_in, entries_of
from cidx.frameworks.gettext.marks import Mark, marks_in
from cidx.frameworks.gettext.strings import stable_words, unescaped
from cidx.query.references.findings import Ledger, Reference, Survey
from cidx.query.references.judging import Judge
from cidx.query.references.occurrences import lines_naming, within_budget
from cidx.semantics.evidence import Declared
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import NAME_ONLY, Target, Verdict


def messages_named(resolver: Resolver, text: str) -> list[Target]:
    """One for each context. The text may have its escapes, and may be the plural."""
    return _targets(resolver, _entries(resolver, text) or _entries(resolver, unescaped(text)))


def messages_at(resolver: Resolver, file: File, line: int, text: str = "") -> list[Target]:
    """The entry that a catalogue's line is part of; or else the message of this text that a line asks for."""
    if is_catalogue(file.path):
        spans = ((each, each.symbol.definition) for each in entries_in(resolver.store, file))
        found = [each for each, span in spans if span.start_line <= line <= span.end_line]
    elif found := _entries(resolver, text):
        marks = [each for each in marks_in(resolver.store, file) if each.line == line and text in each.texts]
        found = [each for each in found if any(mark.context in (None, each.context) for mark in marks)]
    return _targets(resolver, found)


def _entries(resolver: Resolver, text: str) -> list[Entry]:
    return resolver.memo.get((__name__, text), list[Entry](), entries_of, resolver.store, text)


def _targets(resolver: Resolver, entries: list[Entry]) -> list[Target]:
    keys = dict.fromkeys(each.key for each in entries)
    declared = (tuple(each.symbol for each in _entries(resolver, key[0]) if each.key == key) for key in keys)
    return [Target(each) for each in declared if each]


def survey_message(resolver: Resolver, target: Target, wanted: Callable[[File], bool] | None, budget: int) -> Survey:
    store, text = resolver.store, target.symbol.name
    ledger = Ledger(resolver, text, target)
    namesakes = Judge(resolver, ledger, text, None, judging=True, is_local=True)
    holders = store.mentioning(stable_words(text))
    files, ledger.survey.unread = within_budget(holders, budget, target.symbol.file.path, wanted)
    entries = [each for each in _entries(resolver, text) if each.symbol.name == text]
    own = [each for each in entries if each.symbol in target.declarations]
    for other in (each.symbol for each in entries if each not in own):
        ledger.set_aside(other.file, other.definition.line, Declared.by(other))
    for file, mark in _marks(resolver, files, text):
        if mark.context in (None, own[0].context):
            is_sure = mark.is_code and mark.context is not None and mark.domain in ("", *(each.domain for each in own))
            ledger.add(Reference(file, mark.line, text, (READ,), Verdict("convention") if is_sure else NAME_ONLY))
        elif meant := next((each for each in entries if each.context == mark.context), None):
            ledger.set_aside(file, mark.line, Declared.by(meant.symbol))
    for file in files:
        if lines := lines_naming(file, store.text(file), text):
            ledger.held[file] = lines
            namesakes.collect(file, text, resolver.body(file).uses(text), is_stranger=True)
    ledger.survey.is_partial = any(wanted is None or wanted(each) for each in ledger.survey.unread)
    return ledger.close()


def _marks(resolver: Resolver, files: Sequence[File], text: str) -> Iterator[tuple[File, Mark]]:
    for file in (each for each in files if not is_catalogue(each.path) and each.role != "docs"):
        resolver.store.checkpoint()
        yield from ((file, each) for each in marks_in(resolver.store, file) if text in each.texts)
