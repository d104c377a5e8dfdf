"""Names for definitions that survive a save, so that two versions of a tree can be compared."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from cidx.facts.model import Flag
from cidx.facts.outline import Outline


class SymbolKey(NamedTuple):
    """It holds no line and no index, so edits to the rest of the file leave it as it is."""

    package: str  # the one that the file declares, or else the file's path
    name: str  # qualified within the file
    signature: str = ""  # only where the file has several definitions of that name
    occurrence: int = 0  # only where their signatures are equal too


def keys_of(package: str, outline: Outline) -> dict[SymbolKey, int]:
    """The index of each named definition of a file, by its key."""
    definitions = outline.definitions
    names = {at: outline.qualified(at) for at, each in enumerate(definitions) if not each.flags & Flag.ANONYMOUS}
    namesakes = Counter(names.values())
    seen: Counter[tuple[str, str]] = Counter()
    keys: dict[SymbolKey, int] = {}
    for index, name in names.items():
        signature = definitions[index].signature if namesakes[name] > 1 else ""
        keys[SymbolKey(package, name, signature, seen[name, signature])] = index
        seen[name, signature] += 1
    return keys
