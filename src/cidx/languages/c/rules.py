"""How C finds names: its own file, then what it includes, then the one external definition."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from cidx.facts.expressions import Member, Name
from cidx.facts.files import File
from cidx.facts.model import CALL, TYPE_KINDS, Flag, Import, Use
from cidx.languages.c.includes import Includes
from cidx.languages.c.words import MACRO_MADE, USING
from cidx.resolve.evident import EvidentRules, Path
from cidx.semantics.values import UNKNOWN, UNSURE, Meaning, Symbol, Value, defined_by

_UNITS = (".c", ".cc", ".cpp", ".cxx", ".c++", ".C", ".cu")
_LINKED_KINDS = frozenset({"function", "variable"})
_STANDING_IN = _LINKED_KINDS | {"macro"}


def _is_header(file: File) -> bool:
    return not file.path.endswith(_UNITS)


def _is_declaration(symbol: Symbol) -> bool:
    return bool(symbol.definition.flags & Flag.DECLARATION)


def _is_static(symbol: Symbol) -> bool:
    return bool(symbol.definition.flags & Flag.PRIVATE)


def _is_external(symbol: Symbol) -> bool:
    return symbol.definition.kind in _LINKED_KINDS and not _is_static(symbol)


class Rules(EvidentRules):
    members_anywhere = False
    has_inheritance = False

    @cached_property
    def includes(self) -> Includes:
        return Includes(self.resolver)

    # Where a definition is found

    def containers(self, symbol: Symbol) -> Iterable[Path]:
        """Only fields belong to a struct: the enums, enumerators and structs inside it are at file scope."""
        definition = symbol.definition
        is_hidden = definition.kind == "field" or (definition.flags & MACRO_MADE and definition.kind == "function")
        return () if is_hidden else ((),)

    def _paths_of(self, symbol: Symbol) -> Iterable[Path]:
        rules = self.resolver.rules(symbol.file)
        return rules.containers(symbol) if isinstance(rules, Rules) else ()

    def _defined_in(self, files: Iterable[File], path: Path, name: str, types_only: bool) -> list[Symbol]:
        named = (each for file in files for each in self.resolver.named(file, name))
        return [
            each
            for each in named
            if not each.definition.flags & (Flag.LOCAL | Flag.CONSTRUCTOR)
            and path in self._paths_of(each)
            and (not types_only or self.names_a_type(each))
        ]

    def _everywhere(self, path: Path, name: str) -> list[Symbol]:
        """The definitions of a full name that a file other than their own could use."""
        return self.resolver.memo.get(("c", path, name), [], self._find_everywhere, path, name)

    def _find_everywhere(self, path: Path, name: str) -> list[Symbol]:
        files = (file for file in self.snapshot.defining(name) if isinstance(self.resolver.rules(file), Rules))
        found = self._defined_in(files, path, name, False)
        return [each for each in found if _is_header(each.file) or _is_external(each) or self.is_namespace(each)]

    def _definers(self, name: str) -> frozenset[int]:
        return frozenset(file.id for file in self.snapshot.defining(name))

    # Look-up

    def top_level(self, file: File, name: str) -> Meaning:
        return self.in_namespace(file, (), name)

    def in_package(self, file: File, name: str) -> Meaning:
        return ()

    def starred(self, file: File, entries: Iterable[Import], name: str) -> Meaning:
        return super().starred(file, (entry for entry in entries if entry.flags & USING), name)

    def find_module(self, file: File, entry: Import) -> Value:
        return super().find_module(file, entry) if entry.flags & USING else UNKNOWN

    def look_up_type(self, file: File, name: str, scope: int) -> Meaning:
        """`struct stat` and the function `stat` do not meet."""
        return self.resolver.memo.get(("c type", file.id, name), UNSURE, self._find, file, (), name, True) or UNSURE

    def in_namespace(self, file: File, path: Path, name: str) -> Meaning:
        return self._find(file, path, name, False)

    def _find(self, file: File, path: Path, name: str, types_only: bool) -> Meaning:
        definers = self.resolver.memo.get(("c definers", name), frozenset[int](), self._definers, name)
        if not definers:
            return ()
        own = self._defined_in([file], path, name, types_only) if file.id in definers else []
        if self._settles(own, types_only):
            return defined_by(own)
        direct = [each for each in self.includes.direct(file) if each.id in definers]
        included = self._defined_in(direct, path, name, types_only)
        if self._settles(included, types_only):
            return defined_by(included, "import")
        found = [each for each in self._everywhere(path, name) if not types_only or self.names_a_type(each)]
        return self._choose(file, own + included, found) or defined_by(own) or defined_by(included, "import")

    def _settles(self, found: list[Symbol], types_only: bool) -> bool:
        """Whether there is no need to look further. A struct does not hide a function of its name."""
        if any(_is_external(each) and _is_declaration(each) and _is_header(each.file) for each in found):
            return False  # what stands beside a prototype is only a stub
        return any(
            not _is_declaration(each) and (types_only or each.definition.kind not in TYPE_KINDS) for each in found
        )

    def _choose(self, file: File, near: list[Symbol], found: list[Symbol]) -> Meaning:
        """Among the definitions in other files: what it declares, what it includes, or whatever may be linked."""
        linked = [each for each in found if _is_external(each)]
        headers = [each for each in found if not _is_external(each)]
        if any(map(_is_external, near)):
            return defined_by((*linked, *(each for each in near if not _is_external(each))), "import")
        if any(not _is_declaration(each) for each in near):
            return defined_by([each for each in near if each.file == file]) + defined_by(
                [each for each in near if each.file != file] + linked, "import"
            )
        if not headers:
            return defined_by(linked, "import")
        reach = self.includes.reach(file)
        if file.role != "vendored":  # a bundled library's headers count only where they are seen to be included
            headers = [each for each in headers if each.file.role != "vendored" or each.file.id in reach.ids]
            found = [each for each in found if each in headers or each in linked]
        if seen := [each for each in headers if each.file.id in reach.ids and not _is_declaration(each)]:
            is_declared = not reach.is_complete or any(each.file.id in reach.ids for each in linked)
            return defined_by(seen + linked * is_declared, "import")
        if near or not reach.is_complete or _is_header(file) or any(each.file.id in reach.ids for each in headers):
            return defined_by(found, "import")
        return defined_by(linked, "import") or defined_by(headers, "name-only")

    # Identity

    def find_declarations(self, symbol: Symbol) -> tuple[Symbol, ...]:
        """Prototypes join the definition, and so do the stubs and macros that stand in for it beside them.

        If several files define it, each definition is a symbol of its own.
        """
        is_type = symbol.definition.kind in TYPE_KINDS
        kinds, path = TYPE_KINDS if is_type else _STANDING_IN, next(iter(self.containers(symbol)), ())
        own = self._of_kinds(symbol.file, path, symbol.name, kinds)
        if symbol not in own:
            return super().find_declarations(symbol)
        if is_type:
            alike = own + [each for each in self._everywhere(path, symbol.name) if each.definition.kind in kinds]
        elif any(map(_is_external, own)) and (_is_header(symbol.file) or not any(map(_is_static, own))):
            alike = list(filter(_is_external, self._everywhere(path, symbol.name)))
        else:
            return tuple(own)
        if self.are_rivals([each for each in alike if not _is_declaration(each)]):
            defining = {each.file for each in alike if not _is_declaration(each)}
            alike = [each for each in alike if each.file not in defining]
        files = dict.fromkeys((symbol.file, *(each.file for each in alike)))
        return tuple(each for file in files for each in self._of_kinds(file, path, symbol.name, kinds))

    def _of_kinds(self, file: File, path: Path, name: str, kinds: frozenset[str]) -> list[Symbol]:
        return [each for each in self._defined_in([file], path, name, False) if each.definition.kind in kinds]

    def are_rivals(self, bodies: list[Symbol]) -> bool:
        """Whether definitions of one full name belong to different programs or platforms."""
        return len({each.file.id for each in bodies}) > 1

    # Verdicts

    def fits_use(self, symbol: Symbol, use: Use) -> bool:
        if use.kind == CALL and not self.has_namespaces:
            return symbol.definition.kind not in TYPE_KINDS
        return super().fits_use(symbol, use)

    def can_see(self, symbol: Symbol, file: File) -> bool:
        """What a `.c` file keeps to itself can still be used by a file that it includes, or that includes it."""
        if _is_header(symbol.file) or _is_external(symbol) or self.is_namespace(symbol):
            return True
        if any(_is_header(each.file) for each in self.resolver.declarations(symbol)):
            return True
        owner = self.resolver.owner(symbol)
        if owner is not None and any(_is_header(each.file) for each in self.resolver.declarations(owner)):
            return True
        if symbol.definition.owner and not symbol.definition.flags & MACRO_MADE:
            return True
        if symbol.definition.kind == "macro" and _is_header(file):
            return True  # it may configure a header that is included through others
        return self.includes.names(symbol.file, file) or self.includes.names(file, symbol.file)

    def could_be(self, symbol: Symbol, file: File, use: Use) -> bool:
        kind = symbol.definition.kind
        if self.has_namespaces or kind == "macro":
            return True
        # A macro can take a field's name as an argument, so a bare name may be one: `container_of(p, T, field)`.
        return kind == "field" if isinstance(use.target, Member) else isinstance(use.target, Name)
