"""How a shell script finds names: in itself, and in the scripts that it sources."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable

from cidx.facts.expressions import Name
from cidx.facts.files import File
from cidx.facts.model import CALL, Import, Use
from cidx.resolve.evident import EvidentRules
from cidx.semantics.values import UNKNOWN, UNSURE, Meaning, Module, Symbol, Value, defined_by


class Rules(EvidentRules):
    members_anywhere = False
    has_inheritance = False

    def find_module(self, file: File, entry: Import) -> Value:
        """A path is tried beside the script, then as the end of exactly one path. Bats adds `.bash` to it."""
        by_path = self.snapshot.by_path
        for written in (entry.module, f"{entry.module}.bash"):
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(file.path), written))
            ending = "/" + written.rpartition("./")[2]
            namesakes = self.snapshot.layout.by_name.get(posixpath.basename(written), ())
            paths = [beside] if beside in by_path else [path for path in namesakes if f"/{path}".endswith(ending)]
            if len(paths) == 1:
                return Module(written, (by_path[paths[0]],))
        return UNKNOWN

    def top_level(self, file: File, name: str) -> Meaning:
        """A function is global wherever it is defined."""
        return defined_by(self.resolver.named(file, name))

    def find_export(self, file: File, name: str) -> Meaning:
        return self.top_level(file, name) or self.starred(file, self.resolver.interface(file).imports, name)

    def starred(self, file: File, entries: Iterable[Import], name: str) -> Meaning:
        """The script that is sourced last wins."""
        return super().starred(file, reversed(list(entries)), name)

    def in_package(self, file: File, name: str) -> Meaning:
        return ()

    def undefined(self, file: File, name: str) -> Meaning:
        return UNSURE

    def fits_use(self, symbol: Symbol, use: Use) -> bool:
        return (symbol.definition.kind == "variable") == (use.kind != CALL and isinstance(use.target, Name))

    def meaning_of_use(self, file: File, use: Use) -> Meaning:
        """Variables and functions do not share their names."""
        meaning = self.resolver.meaning(file, use.target)
        return tuple(each for each in meaning if each.symbol and self.fits_use(each.symbol, use)) or UNSURE

    def could_be(self, symbol: Symbol, file: File, use: Use) -> bool:
        return self.fits_use(symbol, use)
