"""What a file offers to the rest of the code."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from msgspec import Struct

from cidx.facts.expressions import Name
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, TYPE_KINDS, Definition, Flag, ImportFlag, Interface
from cidx.index.store.snapshot import Snapshot
from cidx.languages import family_of

_MOST_MACROS = 1000  # a file with more is a table of registers or codes, and offers nothing

Key = tuple[str, str]
"""A path and a qualified name. Unlike a file id or an index, it survives a save."""

_HIDDEN = Flag.LOCAL | Flag.ANONYMOUS
_PASSED_ON = ImportFlag.EXPORTED | ImportFlag.UNBOUND
_NAMESPACE = re.compile(r"\b(?:namespace|package)\b")
_WORD = re.compile(r"[^\W_]+(?:_+[^\W_]+)*")
_WEIGHTS = {"function": 0.75, "method": 0.6, "module": 0.9, "type": 0.7, "macro": 0.4}
_VALUE_WEIGHT = 0.4
_PRIVATE_WEIGHT = 0.5
_UNEXPORTED_WEIGHT = 0.7
_PLAIN_MEMBER_WEIGHT = 0.4
_ADDRESS_WORDS = 4


class Home(Struct, frozen=True, gc=False):
    """Where a symbol lives, in the words that an import of it might use."""

    path: str
    folder: str
    family: str
    package: str
    address: tuple[str, ...]  # the file's stem, then its folders and package from the inside out
    words: frozenset[str]  # those and the outer folders too


class Offer(Struct, frozen=True, gc=False):
    """All that decides which uses a symbol gets. While it stays equal, a save of its file changes none of them."""

    key: Key
    home: Home
    is_member: bool
    is_private: bool
    origin: str = ""  # if the file only passes the name on: the last word of the package that it takes it from


class Symbol(Struct, frozen=True, gc=False):
    file: File
    index: int
    name: str
    weight: float  # what one use is worth: more for a large type than for a small constant
    holder: str  # the qualified name of the type that it is a member of
    is_type: bool
    is_declaration: bool


class Provider(Struct, frozen=True, gc=False):
    symbols: dict[str, Symbol]  # by qualified name
    offers: dict[str, tuple[Offer, ...]]  # by bare name


def words_of(module: str) -> list[str]:
    """`a/b.c`, `a::b::c` and `a\\b\\c` alike."""
    return _WORD.findall(module.lower())


def is_telling(name: str) -> bool:
    """Whether a name is more than a plain word, which anyone might have chosen."""
    return len(name) > 2 and (not name.islower() or "_" in name.strip("_"))


def stem_of(path: str) -> str:
    return "".join(words_of(path.rpartition("/")[2].partition(".")[0])[-1:])


def read_provider(snapshot: Snapshot, file: File) -> Provider:
    outline = snapshot.outline(file)
    definitions = outline.definitions
    if file.definition_count > _MOST_MACROS and sum(each.kind == "macro" for each in definitions) > _MOST_MACROS:
        return Provider({}, {})
    interface = snapshot.interface(file)
    home = _home(file, interface.package)
    owners = {each.owner for each in definitions}
    provider = Provider({}, {})
    for index, definition in enumerate(definitions):
        parent = definitions[definition.parent] if definition.parent >= 0 else None
        is_outer = parent is None or _is_namespace(parent) or (parent.kind == "module" and _is_container(definition))
        is_member = not is_outer or (bool(definition.owner) and not _is_container(definition))
        if definition.flags & _HIDDEN or _is_namespace(definition) or _is_minor(definition, is_member):
            continue
        qualified = outline.qualified(index)
        known = provider.symbols.get(qualified)
        if known is None:
            offer = Offer((file.path, qualified), home, is_member, bool(definition.flags & Flag.PRIVATE))
            provider.offers[definition.name] = (*provider.offers.get(definition.name, ())[:8], offer)
        if known is None or known.is_declaration:
            provider.symbols[qualified] = Symbol(
                file,
                index,
                definition.name,
                _weight(definition, is_member, qualified in owners),
                qualified.removesuffix(definition.name)[:-1] if is_member else "",
                definition.kind in TYPE_KINDS,
                bool(definition.flags & Flag.DECLARATION),
            )
    for name, offer in _re_exports(interface, home, provider):
        provider.offers.setdefault(name, (offer,))
    return provider


def _re_exports(interface: Interface, home: Home, provider: Provider) -> Iterator[tuple[str, Offer]]:
    """The file's own symbols under other names, and the names that it passes on from other packages."""
    for export in interface.exports:
        if isinstance(export.value, Name) and export.value.name in provider.symbols:
            yield export.name, Offer((home.path, export.value.name), home, False, False)
    for entry in interface.imports:
        is_passed_on = entry.flags & _PASSED_ON == _PASSED_ON and entry.name == entry.alias
        if is_passed_on and not entry.module.startswith(".") and (words := words_of(entry.module)):
            yield entry.alias, Offer((home.path, entry.alias), home, False, False, origin=words[-1])


def _home(file: File, package: str) -> Home:
    folder = file.path.rpartition("/")[0]
    folders = words_of(folder)[::-1][: _ADDRESS_WORDS - 1]
    address = dict.fromkeys([stem_of(file.path), *words_of(package)[-1:], *folders])
    return Home(
        file.path, folder, family_of(file.language), package, tuple(address), frozenset([*address, *words_of(folder)])
    )


def _is_namespace(definition: Definition) -> bool:
    return definition.kind == "module" and (
        bool(definition.flags & Flag.DECLARATION)
        or definition.start_line == definition.end_line
        or _NAMESPACE.search(definition.signature) is not None
    )


def _is_minor(definition: Definition, is_member: bool) -> bool:
    """Fields and constructors say nothing that their type does not, and neither do names such as `__all__`."""
    if definition.name.startswith("__") and definition.name.endswith("__"):
        return True
    if definition.flags & Flag.CONSTRUCTOR:
        return True
    return is_member and not (definition.kind in CALLABLE_KINDS or _is_container(definition))


def _is_container(definition: Definition) -> bool:
    return definition.kind in TYPE_KINDS or definition.kind == "module"


def _weight(definition: Definition, is_member: bool, has_members: bool) -> float:
    """A value with members, such as a table of functions, weighs as much as a large type."""
    if has_members and not _is_container(definition) and not definition.flags & Flag.PRIVATE:
        return 1.0
    weight = _WEIGHTS.get(definition.kind, 1.0 if definition.kind in TYPE_KINDS else _VALUE_WEIGHT)
    if definition.name.startswith("_") or len(definition.name) == 1:
        weight *= _PRIVATE_WEIGHT
    elif definition.flags & Flag.PRIVATE:
        weight *= _UNEXPORTED_WEIGHT
    if is_member and not is_telling(definition.name):
        weight *= _PLAIN_MEMBER_WEIGHT
    return weight * math.log2(4 + min(definition.end_line - definition.start_line, 1000)) / 6
