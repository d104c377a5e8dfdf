"""Modules, exports, globals, and declarations that merge."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from cidx.facts.expressions import Local
from cidx.facts.model import Flag, Import, ImportFlag
from cidx.languages.typescript import COMPONENT_SUFFIXES, FAMILY
from cidx.languages.typescript.meaning.locator import Locator, is_relative
from cidx.languages.typescript.meaning.platform import FUNCTION_RESULTS, GLOBAL_OBJECTS, GLOBALS
from cidx.languages.typescript.meaning.values import ANYTHING
from cidx.languages.typescript.vocabulary import DEFAULT_EXPORT, EXPORTED, GLOBAL, REQUIRED, UNBOUND, WHOLE_EXPORT
from cidx.resolve import rules
from cidx.resolve.resolver import family_of
from cidx.semantics.values import (
    UNKNOWN,
    UNSURE,
    Library,
    Meaning,
    Module,
    Object,
    Symbol,
    Type,
    Unknown,
    Value,
    defined_by,
    meaning_of,
    with_confidence,
)

if TYPE_CHECKING:
    from cidx.facts.files import File

_MERGING_KINDS = ("interface", "module", "class")


class NameRules(rules.Rules):
    index_stems = frozenset({"index"})

    @cached_property
    def locator(self) -> Locator:
        return Locator(self.snapshot)

    def find_module(self, file: File, entry: Import) -> Value:
        key = (__name__, posixpath.dirname(file.path), file.language, entry.module)
        if found := self.snapshot.shared(key, lambda: self.locator.find(file, entry.module)):
            return Module(self.module_name(found), (found,))
        if is_relative(entry.module):
            return UNKNOWN
        for symbol in self.resolver.definitions(entry.module, like=file):
            if symbol.definition.kind == "module" and self._is_ambient(symbol) and self._is_script(symbol):
                return Type(Object(symbol))
        return Library(entry.module.removeprefix("node:")) if self.locator.is_foreign(file, entry.module) else UNKNOWN

    def follow_import(self, file: File, entry: Import) -> Meaning:
        module = self.resolver.module(file, entry)
        if isinstance(module, Library) and entry.name == DEFAULT_EXPORT:
            return meaning_of(module)
        if isinstance(module, Module) and entry.flags & REQUIRED and not entry.name:
            return with_confidence(self.whole_export(module), "import") or meaning_of(module)
        return super().follow_import(file, entry)

    def whole_export(self, module: Module) -> Meaning:
        """What `module.exports` was set to. The keys of a literal are exports in their own right."""
        file = module.files[0]
        values = [each.value for each in self.resolver.interface(file).exports if each.name == WHOLE_EXPORT]
        if not values or (isinstance(values[-1], Local) and len(self.resolver.interface(file).exports) > len(values)):
            return ()
        return self.resolver.meaning(file, values[-1])

    def own_exports(self, file: File) -> Meaning:
        """What `exports` and `module.exports` are inside a file."""
        module = Module(self.module_name(file), (file,))
        return self.whole_export(module) or meaning_of(module)

    def find_export(self, file: File, name: str) -> Meaning:
        resolver = self.resolver
        interface = resolver.interface(file)
        passed_on = [entry for entry in interface.imports if entry.flags & ImportFlag.EXPORTED]
        explicit = (
            each for export in interface.exports if export.name == name for each in resolver.meaning(file, export.value)
        )
        declared = (each for each in resolver.children(file, -1, name) if each.definition.flags & EXPORTED)
        found = tuple(dict.fromkeys((*explicit, *defined_by(declared), *self.imported_as(file, passed_on, name))))
        if found:
            return found
        if name == DEFAULT_EXPORT:
            return self.own_exports(file)
        if found := self.starred(file, passed_on, name):
            return found
        if whole := self.whole_export(Module(self.module_name(file), (file,))):
            return self.member(self.value_of_meaning(whole), name)
        # A declaration file needs no `export`.
        return (
            self.top_level(file, name) if file.path.endswith(".d.ts") else self._from_a_library(file, passed_on, name)
        )

    def _from_a_library(self, file: File, passed_on: list[Import], name: str) -> Meaning:
        modules = [self.resolver.module(file, entry) for entry in passed_on if entry.name == "*"]
        libraries = [each for each in modules if isinstance(each, Library)]
        return meaning_of(Library(f"{libraries[0].name}.{name}")) if libraries and UNKNOWN not in modules else ()

    def importers(self, file: File, exported: str) -> Iterable[File]:
        if exported not in (DEFAULT_EXPORT, WHOLE_EXPORT):
            return super().importers(file, exported)
        folder, file_name = posixpath.split(file.path)
        package = self.locator.manifests.package(self.locator.manifests.package_folder(folder)).get("name")
        words = {self.module_name(file), file_name.partition(".")[0], package if isinstance(package, str) else ""}
        found = {each for word in words if word for each in self.snapshot.mentioning(word)}
        if file_name.startswith("index."):  # `from ".."` names nothing
            found.update(self.snapshot.by_path[path] for path in self.snapshot.layout.under(folder))
        return sorted(found, key=lambda each: each.path)

    def top_level(self, file: File, name: str) -> Meaning:
        return defined_by(
            each for each in self.resolver.children(file, -1, name) if not each.definition.flags & UNBOUND
        )

    def in_scopes(self, file: File, name: str, scope: int) -> Meaning:
        """The enclosing namespaces. Every other scope was bound during extraction."""
        for holder in self.enclosing(file, scope):
            if holder.definition.kind == "module":
                found = defined_by(self.resolver.own_members(holder, name))
                if found := found or self._augmented_export(holder, name):
                    return found
        return ()

    def in_package(self, file: File, name: str) -> Meaning:
        return self.globals_named(name)

    def globals_named(self, name: str) -> Meaning:
        """At the top level of plain scripts, in `declare global`, or set on `window`."""
        kin = (each for each in self.resolver.definitions(name) if family_of(each.file.language) == FAMILY)
        found = [] if name in GLOBALS else [each for each in kin if self.is_global(each)]
        declared = [each for each in found if self._is_ambient(each)]
        is_certain = bool(declared) or len({each.file for each in found}) == 1
        return defined_by(declared or found, "exact" if is_certain else "name-only")

    def undefined(self, file: File, name: str) -> Meaning:
        """Without an import, a name that the repository exports may still be a bundler's or a test runner's gift."""
        if name == "exports":
            return self.own_exports(file)
        if name not in GLOBALS and any(map(self._is_offered, self.resolver.definitions(name, like=file))):
            return UNSURE
        is_unheard_of = file.language == "javascript" and name not in GLOBALS and name not in FUNCTION_RESULTS
        return meaning_of(ANYTHING if is_unheard_of or name == "arguments" else Library(name))

    @staticmethod
    def _is_offered(symbol: Symbol) -> bool:
        return symbol.definition.parent < 0 and not symbol.definition.flags & (Flag.PRIVATE | Flag.LOCAL)

    def is_global(self, symbol: Symbol) -> bool:
        definition, parent = symbol.definition, self.resolver.parent(symbol)
        if definition.owner:
            return definition.owner in GLOBAL_OBJECTS
        if parent is not None:
            return parent.name == GLOBAL and parent.definition.kind == "module"
        return not definition.flags & (UNBOUND | Flag.LOCAL) and self._is_script(symbol)

    def _is_script(self, symbol: Symbol) -> bool:
        if symbol.definition.flags & (Flag.PRIVATE | EXPORTED) or symbol.file.path.endswith(COMPONENT_SUFFIXES):
            return False
        return not self.resolver.interface(symbol.file).exports

    def _is_ambient(self, symbol: Symbol) -> bool:
        return symbol.file.path.endswith(".d.ts") or symbol.definition.parent >= 0 or self.is_augmentation(symbol)

    @staticmethod
    def is_augmentation(symbol: Symbol) -> bool:
        """Whether this is `declare global` or `declare module "name"`."""
        definition = symbol.definition
        return definition.kind == "module" and (symbol.name == GLOBAL or definition.signature.endswith(("'", '"')))

    def adds_to_a_library(self, symbol: Symbol) -> bool:
        """Whether a declaration may merge with one that is not in the repository."""
        outermost = [*self.enclosing(symbol.file, symbol.index)][-1]
        if self.is_augmentation(outermost) and outermost.name != GLOBAL:
            return isinstance(self.resolver.module(symbol.file, Import(outermost.name, "", "", 0)), Library | Unknown)
        is_global = self.is_augmentation(outermost) or self.is_global(outermost)
        return is_global and outermost.definition.kind in ("interface", "module")

    def _augmented_export(self, block: Symbol, name: str) -> Meaning:
        if block.name == GLOBAL or not self.is_augmentation(block):
            return ()
        module = self.resolver.module(block.file, Import(block.name, "", "", 0))
        return self.module_member(module, name) if isinstance(module, Module) else ()

    def find_declarations(self, symbol: Symbol) -> tuple[Symbol, ...]:
        """Overloads, accessors, a type and a value of one name, and the parts of an interface or a namespace."""
        own = symbol.definition
        same = [
            each for each in super().find_declarations(symbol) if not (each.definition.flags ^ own.flags) & Flag.STATIC
        ]
        if own.flags & UNBOUND and not own.owner:
            return _neighbours(symbol, same)
        same = [each for each in same if own.owner or not each.definition.flags & UNBOUND]
        if own.kind in _MERGING_KINDS and not own.flags & Flag.LOCAL and not is_relative(own.name):
            others = self.resolver.definitions(symbol.name, like=symbol.file)
            kinds = [kind for kind in _MERGING_KINDS if (kind, own.kind) != ("class", "class")]
            parts = [each for each in others if each.definition.kind in kinds and each not in same]
            homes = self._homes(symbol)
            same += (each for each in parts if homes & self._homes(each))
        return tuple(dict.fromkeys((*same, *self._twins(symbol))))

    def _twins(self, symbol: Symbol) -> list[Symbol]:
        """The same name in the declaration file beside a script, or in the script beside a declaration file."""
        stem, _, suffix = symbol.file.path.rpartition(".")
        path = f"{stem[:-2]}.{suffix[:-2]}js" if stem.endswith(".d") else f"{stem}.d.{suffix[:-2]}ts"
        twin = self.snapshot.by_path.get(path) if suffix.endswith("js") or stem.endswith(".d") else None
        if twin is None or symbol.definition.flags & Flag.LOCAL:
            return []
        name = self.resolver.qualified(symbol)
        return [each for each in self.resolver.named(twin, symbol.name) if self.resolver.qualified(each) == name]

    def _homes(self, symbol: Symbol) -> set[Symbol | str]:
        """What a declaration adds to: the global scope, another module's export, a namespace, or just itself."""
        parent = self.resolver.parent(symbol)
        if self.is_global(symbol):
            return {GLOBAL}
        if parent is None or parent.definition.kind != "module":
            return {symbol}
        if self.is_augmentation(parent):
            return {each.symbol for each in self._augmented_export(parent, symbol.name) if each.symbol} or {parent.name}
        return {symbol, *self.resolver.declarations(parent)}


def _neighbours(symbol: Symbol, namesakes: list[Symbol]) -> tuple[Symbol, ...]:
    """Block-scoped namesakes are separate, except a run of overloads and a pair of accessors."""
    groups: list[list[Symbol]] = []
    for each in namesakes:
        previous = groups[-1][-1].definition if groups else None
        joins = previous and previous.flags & (Flag.DECLARATION | each.definition.flags & Flag.PROPERTY)
        if previous and joins and each.definition.start_line - previous.end_line <= 2:
            groups[-1].append(each)
        else:
            groups.append([each])
    return tuple(next((group for group in groups if symbol in group), [symbol]))
