"""The definitions that differ between two snapshots, paired by symbol key and then by likeness."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, ROLE_ORDER, TYPE_KINDS, Flag
from cidx.index.store.snapshot import Snapshot
from cidx.query.impact.code import essence, is_code, kept_lines, likeness
from cidx.query.impact.versions import Version, without_name
from cidx.query.resolving import family_of, resolver_for
from cidx.semantics.conventions import implied_in
from cidx.semantics.values import Symbol

Kind = Literal["added", "removed", "renamed", "moved", "signature", "body"]

_ALIKE = 0.7  # enough for a rename or a move
_ALIKE_IN_PLACE = 0.45  # enough where the signature or the place is the same too
_MOST_COMPARISONS = 2500  # past this, only equal code is paired
_STEPS_PER_FILE = 100_000


class Change(Struct, frozen=True):
    """A symbol with the index -1 stands for a file's top level, or for a whole file that came or went."""

    kind: Kind
    old: Symbol | None
    new: Symbol | None
    lines: tuple[int, ...] = ()  # the new ones that were edited, for a file's top level

    @property
    def symbol(self) -> Symbol:
        symbol = self.new or self.old
        assert symbol
        return symbol


class Difference(Struct):
    changes: list[Change] = []  # source first, then by path and line
    files: list[tuple[File | None, File | None]] = []  # the old and the new version of each file whose code differs
    successors: dict[Symbol, Symbol] = {}  # what each definition of those files has become, if it still exists


class _Part(NamedTuple):
    version: Version
    at: int

    @property
    def symbol(self) -> Symbol:
        return self.version.symbol(self.at)

    @property
    def key(self) -> tuple[str, str]:
        """Its name among its siblings, with the type that it is written outside of."""
        definition = self.version.definitions[self.at]
        return definition.owner, definition.name

    @property
    def sort(self) -> str:
        kind = self.version.definitions[self.at].kind
        return "callable" if kind in CALLABLE_KINDS else "type" if kind in TYPE_KINDS else kind

    def members(self) -> list[_Part]:
        return [_Part(self.version, each) for each in self.version.members[self.at]]


def compare(old: Snapshot, new: Snapshot, paths: Sequence[str]) -> Difference:
    """`paths` are those at which the snapshots may differ."""
    return _Comparison(old, new).run(paths)


class _Comparison:
    def __init__(self, old: Snapshot, new: Snapshot) -> None:
        self._old, self._new = old, new
        self._before, self._after = resolver_for(old), resolver_for(new)
        self._result = Difference()
        self._gone: list[_Part] = []
        self._come: list[_Part] = []

    def run(self, paths: Sequence[str]) -> Difference:
        for path in paths:
            self._new.checkpoint()
            self._compare_files(self._old.by_path.get(path), self._new.by_path.get(path))
        self._find_moves()
        result = self._result
        result.changes += [Change("removed", each.symbol, None) for each in self._gone if _is_reported(each)]
        result.changes += [Change("added", None, each.symbol) for each in self._come if _is_reported(each)]
        result.changes.sort(key=_reading_order)
        return result

    def _compare_files(self, old: File | None, new: File | None) -> None:
        before, after = old and Version(self._old, old), new and Version(self._new, new)
        if before and after and (before.text == after.text or _code(before) == _code(after)):
            return
        self._result.files.append((old, new))
        was = self._before.symbol(old, -1) if old else None
        now = self._after.symbol(new, -1) if new else None
        is_opaque = any(_is_opaque(each) for each in (old, new) if each)
        if new and new.problem and old and not old.problem:
            self._new.note_gap(f"{new.path} is not parsed ({new.problem}), so what its edit breaks is unknown.")
        if before and after:
            if is_opaque or before.own_code(-1) != after.own_code(-1):
                kept = {} if is_opaque else kept_lines(before.lines, after.lines)
                edited = () if is_opaque else tuple(each for each in after.own_lines(-1) if each not in kept)
                self._result.changes.append(Change("body", was, now, edited))
            if not is_opaque:
                self._compare_members(_Part(before, -1), _Part(after, -1))
        elif version := before or after:
            parts = [] if is_opaque or version.file.role in ("docs", "config") else _Part(version, -1).members()
            (self._gone if before else self._come).extend(parts)
            if not parts:
                self._result.changes.append(Change("removed" if before else "added", was, now))
        if old and not is_opaque:
            self._compare_implied(old, new)

    def _compare_implied(self, old: File, new: File | None) -> None:
        """Routes, columns and whatever else only a framework sees in a file."""
        self._before.memo.allow(_STEPS_PER_FILE)
        self._after.memo.allow(_STEPS_PER_FILE)
        before, after = (
            {(each.definition.kind, each.definition.owner, each.name): each for each in symbols}
            for symbols in (implied_in(self._before, old), implied_in(self._after, new) if new else ())
        )
        self._result.changes += [Change("removed", each, None) for key, each in before.items() if key not in after]
        self._result.changes += [Change("added", None, each) for key, each in after.items() if key not in before]

    def _compare_members(self, old: _Part, new: _Part) -> None:
        gone, come = old.members(), new.members()
        for key in (_key_with_signature, _key_with_sort):
            for before, after in _take_equal(gone, come, key):
                self._compare_pair(before, after)
        if gone:
            self._spare_the_unread(gone, new.version)
        for before, after in _take_alike(gone, come, _as_rename):
            self._compare_pair(before, after, "renamed")
        for before, after in _take_equal(gone, come, _plain_key):
            self._compare_pair(before, after)
        self._gone += gone
        self._come += come

    def _spare_the_unread(self, gone: list[_Part], after: Version) -> None:
        """A syntax error can hide a definition from the parser. One whose text still stands there is not gone."""
        code = "\n".join(after.lines)
        defined = {after.lines[each.line - 1] for each in after.definitions if each.line <= len(after.lines)}
        for part in list(gone):
            definition, lines = part.symbol.definition, part.version.lines
            text = "\n".join(lines[definition.line - 1 : definition.end_line])
            is_whole = definition.kind in CALLABLE_KINDS | TYPE_KINDS and not definition.flags & Flag.LOCAL
            if is_whole and text.strip() and f"\n{text}" in f"\n{code}" and lines[definition.line - 1] not in defined:
                gone.remove(part)
                self._new.note_gap(f"{after.file.path} seems to have a syntax error, which hides {definition.name}.")

    def _find_moves(self) -> None:
        """A member may leave a type that went, or join one that came, so members are candidates in a second round."""
        for before, after in _take_moved(self._gone, self._come):
            self._compare_pair(before, after, "moved")
        gone = [*self._gone, *(each for part in self._gone for each in part.members())]
        come = [*self._come, *(each for part in self._come for each in part.members())]
        pairs = list(_take_moved([each for each in gone if each.sort == "callable"], come))
        taken = {each for pair in pairs for each in pair}
        self._gone = [each for each in self._gone if each not in taken]
        self._come = [each for each in self._come if each not in taken]
        for before, after in pairs:
            self._compare_pair(before, after, "moved")

    def _compare_pair(self, old: _Part, new: _Part, kind: Kind | None = None) -> None:
        self._result.successors[old.symbol] = new.symbol
        if kind := kind or _edit_of(old, new):
            self._result.changes.append(Change(kind, old.symbol, new.symbol))
        self._compare_members(old, new)


def _is_opaque(file: File) -> bool:
    """It changes as a whole, as a lock file does."""
    return bool(file.problem) or file.role == "minified" or (file.role == "generated" and not is_code(file))


def _code(version: Version) -> str:
    return essence(version.file, version.lines)


def _is_reported(part: _Part) -> bool:
    return bool(part.symbol.name.strip())


def _edit_of(old: _Part, new: _Part) -> Kind | None:
    if old.version.is_lodger(old.at) or new.version.is_lodger(new.at):
        return None
    before, after = old.symbol.definition, new.symbol.definition
    if before.signature != after.signature and _declared(old) != _declared(new):
        return "signature"
    if old.version.own_code(old.at) == new.version.own_code(new.at):
        return None
    return "signature" if (before.flags ^ after.flags) & Flag.PRIVATE else "body"


def _declared(part: _Part) -> str:
    """The value of a variable or of a key is its body."""
    signature = part.version.signature(part.at)
    if part.sort in ("callable", "type", "macro") or "=>" in signature:
        return signature
    return "" if part.sort in ("key", "heading") else signature.partition("=")[0]


def _plain_key(part: _Part) -> object:
    """A field that was declared is gone, even if some statement still assigns to its name."""
    return part.key, part.symbol.definition.flags & Flag.ASSIGNED


def _key_with_sort(part: _Part) -> object:
    return _plain_key(part), part.sort


def _key_with_signature(part: _Part) -> object:
    return _plain_key(part), part.symbol.definition.signature


def _take_equal(gone: list[_Part], come: list[_Part], key: Callable[[_Part], object]) -> list[tuple[_Part, _Part]]:
    """Pairs the parts whose keys are equal, in order, and takes them out of both lists."""
    if not gone or not come:
        return []
    waiting: dict[object, list[_Part]] = {}
    for part in reversed(come):
        waiting.setdefault(key(part), []).append(part)
    pairs = [(part, others.pop()) for part in gone if (others := waiting.get(key(part)))]
    return _taken(gone, come, pairs)


def _take_alike(
    gone: list[_Part], come: list[_Part], score: Callable[[_Part, _Part], float]
) -> list[tuple[_Part, _Part]]:
    """The same for parts whose code is alike, the best pairs first. A score of 0 rules a pair out."""
    if len(gone) * len(come) > _MOST_COMPARISONS:
        return _take_equal(gone, come, lambda part: (part.sort, part.version.nameless_code(part.at)))
    scored = [(score(old, new), old, new) for old in gone for new in come if old.sort == new.sort]
    pairs: list[tuple[_Part, _Part]] = []
    used: set[_Part] = set()
    for value, old, new in sorted(scored, key=lambda each: -each[0]):
        if value and old not in used and new not in used:
            used |= {old, new}
            pairs.append((old, new))
    return _taken(gone, come, pairs)


def _taken(gone: list[_Part], come: list[_Part], pairs: list[tuple[_Part, _Part]]) -> list[tuple[_Part, _Part]]:
    taken = {part for pair in pairs for part in pair}
    gone[:], come[:] = ([part for part in parts if part not in taken] for parts in (gone, come))
    return pairs


def _take_moved(gone: list[_Part], come: list[_Part]) -> Iterator[tuple[_Part, _Part]]:
    before, after = _by_name(gone), _by_name(come)
    pairs = [pair for key in before if key in after for pair in _take_alike(before[key], after[key], _as_move)]
    return iter(_taken(gone, come, pairs))


def _by_name(parts: Iterable[_Part]) -> dict[tuple[str, str], list[_Part]]:
    found: dict[tuple[str, str], list[_Part]] = {}
    for part in (each for each in parts if not each.symbol.definition.flags & Flag.LOCAL):
        found.setdefault((family_of(part.version.file.language), part.key[1]), []).append(part)
    return found


def _as_move(old: _Part, new: _Part) -> float:
    value = likeness(old.version.nameless_code(old.at), new.version.nameless_code(new.at))
    return value if value >= _ALIKE_IN_PLACE else 0


def _as_rename(old: _Part, new: _Part) -> float:
    (owner, name), (new_owner, new_name) = old.key, new.key
    if owner != new_owner or name == new_name:
        return 0
    code = (without_name(without_name(part.version.nameless_code(part.at), name), new_name) for part in (old, new))
    value = likeness(*code)
    was, now = (without_name(part.version.signature(part.at), part.key[1]) for part in (old, new))
    is_in_place = was == now and _follows(old) == _follows(new)
    return value + is_in_place if value >= (_ALIKE_IN_PLACE if is_in_place else _ALIKE) else 0


def _follows(part: _Part) -> str:
    """The name of the definition before it."""
    return part.version.definitions[part.at - 1].name if part.at else ""


def _reading_order(change: Change) -> tuple[int, str, int]:
    symbol = change.symbol
    return ROLE_ORDER[symbol.file.role], symbol.file.path, symbol.definition.line
