"""Reads go.mod and go.work, which share one syntax: directives of a verb and its words, singly or in blocks."""

from __future__ import annotations

import re

from msgspec import Struct

_COMMENT = r"//.*"
_WORD = r'"[^"]*"|`[^`]*`|=>|[()]|(?:(?!=>)[^\s()])+'
_VERBS = frozenset({
    "module", "go", "toolchain", "godebug", "require", "replace", "exclude", "retract", "tool", "ignore", "use",
})  # fmt: skip


class Manifest(Struct, frozen=True):
    directives: list[list[str]]  # each a verb and its words
    fault: str = ""  # the first thing that Go would refuse; the directives around it still count

    def named_by(self, verb: str) -> list[str]:
        """The first word of each directive with this verb."""
        return [words[0] for each, *words in self.directives if each == verb and words]

    def local_replacements(self) -> list[tuple[str, str]]:
        """Each module path with the relative folder that stands in for it."""
        replacements = (words for verb, *words in self.directives if verb == "replace" and "=>" in words)
        return [(words[0], words[-1]) for words in replacements if words[-1].startswith(".")]


def parse(text: str) -> Manifest:
    directives: list[list[str]] = []
    faults: list[str] = []
    block: list[str] = []
    for number, line in enumerate(re.sub(_COMMENT, "", text).split("\n"), 1):
        words = [word.strip('"`') for word in re.findall(_WORD, line)]
        if not words:
            continue
        directive = block + [word for word in words if word not in ("(", ")")]
        if words[0].startswith(("<<<<<<<", "=======", ">>>>>>>")):
            faults.append(f"a merge marker on line {number}")
        elif not directive or directive[0] not in _VERBS:
            faults.append(f"no directive on line {number}")
        else:
            directives.append(directive)
        block = [] if words[-1] == ")" else directive[:1] if words[-1] == "(" else block
    if block:
        faults.append("a block is not closed")
    return Manifest(directives, next(iter(faults), ""))
