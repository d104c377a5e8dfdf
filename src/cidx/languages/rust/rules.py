"""How Rust finds names: modules, `use`, `impl` blocks and traits."""

from __future__ import annotations

from functools import partial

from cidx.facts.expressions import Member, Name
from cidx.facts.files import File
from cidx.facts.model import CALL, WRITE, Flag, Import, Use
from cidx.languages.rust import crates
from cidx.resolve.evident import EvidentRules, split_path
from cidx.semantics.values import (
    NAME_ONLY,
    UNKNOWN,
    UNSURE,
    Library,
    Meaning,
    Module,
    Object,
    Symbol,
    Target,
    Type,
    Value,
    Verdict,
    defined_by,
    meaning_of,
    with_confidence,
)

_STANDARD = frozenset({"std", "core", "alloc", "Vec", "String", "Option", "Result", "Box", "Some", "None", "Ok", "Err"})


class Rules(EvidentRules):
    extensions_add_bases = True
    index_stems = frozenset({"mod", "lib", "main"})

    # Modules. Each is a file, and the index of an inline `mod` in it or -1.

    def _module_around(self, file: File, scope: int) -> int:
        return next((each.index for each in self.enclosing(file, scope) if each.definition.kind == "module"), -1)

    def _module_of(self, file: File, entry: Import) -> int:
        module = self._module_around(file, self.resolver.outline(file).enclosing(entry.line))
        while module >= 0 and (definition := self.resolver.symbol(file, module).definition).flags & Flag.DECLARATION:
            module = self._module_around(file, definition.parent)
        return module

    def _value_of_module(self, file: File | None, module: int = -1) -> Meaning:
        return meaning_of(self.resolver.value_of(self.resolver.symbol(file, module))) if file else UNSURE

    def evaluate_definition(self, symbol: Symbol) -> Value:
        if symbol.definition.kind != "module" or not symbol.definition.flags & Flag.DECLARATION:
            return super().evaluate_definition(symbol)
        file = crates.submodule(self.snapshot, symbol.file, self.resolver.qualified(symbol).replace(".", "/"))
        return Module(symbol.name, (file,)) if file else UNKNOWN

    def member(self, receiver: Value, name: str) -> Meaning:
        match receiver:
            case Module(files=(file,)):
                return with_confidence(self._item(file, -1, name), "import")
            case Type(instance=Object(symbol=module)) if module.definition.kind == "module":
                return with_confidence(self._item(module.file, module.index, name), "import")
        return super().member(receiver, name)

    def _item(self, file: File, module: int, name: str) -> Meaning:
        return self.resolver.memo.get(("item", file.id, module, name), (), self._find_item, file, module, name)

    def _find_item(self, file: File, module: int, name: str) -> Meaning:
        """What a module defines or takes by `use`. A `use` inside a function counts for the whole module."""
        if name == "self":
            return self._value_of_module(file, module)
        if name == "crate":
            return self._value_of_module(crates.crate_root(self.snapshot, file))
        if name == "super" and module < 0:
            return self._value_of_module(crates.parent_module(self.snapshot, file))
        if name == "super":
            outer = self._module_around(file, self.resolver.symbol(file, module).definition.parent)
            return self._value_of_module(file, outer)
        fitting = (entry for entry in self.resolver.interface(file).imports if name == entry.alias or entry.name == "*")
        entries = [entry for entry in fitting if self._module_of(file, entry) == module]
        own = defined_by(self.resolver.children(file, module, name))
        found = own + self.imported_as(file, entries, name)
        return found or self.starred(file, entries, name) or self._undeclared_module(file, module, name)

    def _undeclared_module(self, file: File, module: int, name: str) -> Meaning:
        """The `mod` of a crate's root may be written by a macro."""
        is_root = module < 0 and file.path.endswith("lib.rs")
        found = crates.submodule(self.snapshot, file, name) if is_root else None
        return self._value_of_module(found) if found else ()

    def follow_import(self, file: File, entry: Import) -> Meaning:
        path = split_path(entry.module) + (() if entry.name == "*" else (entry.name,))
        if not path:
            return UNSURE
        module = self._module_of(file, entry)
        is_own_name = path[0] == entry.alias  # `use log::log` and `use serde` do not start from themselves
        own = defined_by(self.resolver.children(file, module, path[0]))
        meaning = (own if is_own_name else own or self._item(file, module, path[0])) or self.undefined(file, path[0])
        for part in path[1:]:
            meaning = self.member(self.value_of_meaning(meaning), part) or UNSURE
        return with_confidence(meaning, "import")

    def star_member(self, file: File, entry: Import, name: str) -> Meaning:
        if entry.module.partition("::")[0] == name:
            return ()
        found = self.member(self.value_of_meaning(self.resolver.imported(file, entry)), name)
        is_library = entry.module.partition("::")[0] in _STANDARD
        return tuple(each for each in found if each.symbol or (not is_library and each.value != UNKNOWN))

    # Scopes

    def look_up(self, file: File, name: str, scope: int) -> Meaning:
        for holder in self.enclosing(file, scope):
            if holder.definition.kind == "module":
                break
            if holder.definition.kind in ("function", "method") and (
                found := self.resolver.children(file, holder.index, name)
            ):
                return defined_by(found)
        return self._item(file, self._module_around(file, scope), name) or self.undefined(file, name)

    def undefined(self, file: File, name: str) -> Meaning:
        if name in _STANDARD:
            return meaning_of(Library(name))
        roots = self.snapshot.shared("rust libraries", partial(crates.libraries, self.snapshot)).get(name, [])
        return self._value_of_module(roots[0]) if len(roots) == 1 else self._macro_of_file(file, name) or UNSURE

    def _macro_of_file(self, file: File, name: str) -> Meaning:
        """A macro is in scope for all that follows it in its file. Elsewhere only its name says so."""
        macros = [each for each in self.resolver.named(file, name) if each.definition.kind == "macro"]
        return defined_by(macros)

    # Types

    def find_owner(self, symbol: Symbol) -> Symbol | None:
        """The type of the `impl` block, which may be written with a path or through an alias."""
        if not symbol.definition.owner:
            return super().find_owner(symbol)
        definitions = self.resolver.outline(symbol.file).definitions
        for index in range(symbol.index - 1, -1, -1):
            block = definitions[index]
            if block.kind == "extension" and block.parent == symbol.definition.parent:
                return self.extended(Symbol(symbol.file, index, block))
        return None

    def find_own_members(self, symbol: Symbol, name: str) -> tuple[Symbol, ...]:
        parts = self.resolver.declarations(symbol)
        inside = [each for part in parts for each in self.resolver.children(part.file, part.index, name)]
        attached = [
            each for each in self.resolver.definitions(name, like=symbol.file) if each.definition.owner == symbol.name
        ]
        return (*inside, *(each for each in attached if self.resolver.owner(each) in parts))

    def find_declarations(self, symbol: Symbol) -> tuple[Symbol, ...]:
        """Two traits may give one type methods of the same name."""
        return (symbol,) if symbol.definition.owner else super().find_declarations(symbol)

    # Verdicts

    def fits_use(self, symbol: Symbol, use: Use) -> bool:
        kind = symbol.definition.kind
        if use.kind == CALL:
            return kind not in ("field", "module")
        return kind != "method" if use.kind == WRITE else super().fits_use(symbol, use)

    def meaning_of_use(self, file: File, use: Use) -> Meaning:
        """`value.name` is the field, unless it is called."""
        meaning = super().meaning_of_use(file, use)
        fields = tuple(each for each in meaning if each.symbol and each.symbol.definition.kind == "field")
        return fields if fields and use.kind != CALL else meaning

    def judge(self, target: Target, file: File, use: Use) -> Verdict | None:
        symbol = target.symbol
        verdict = super().judge(target, file, use)
        if verdict is not None or not isinstance(use.target, Member):
            return verdict
        owner = self.resolver.owner(symbol)
        fits_any_type = owner.definition.kind == "interface" if owner else bool(symbol.definition.owner)
        is_foreign = any(isinstance(each.value, Library) for each in self.resolver.meaning(file, use.target))
        return NAME_ONLY if fits_any_type and is_foreign else None

    def could_be(self, symbol: Symbol, file: File, use: Use) -> bool:
        """A bare name is no method, and what is called is no field. A macro may make a field of a bare name."""
        kind = symbol.definition.kind
        if kind == "method" and use.kind == CALL:
            return not isinstance(use.target, Name)
        return not (kind == "field" and use.kind == CALL)
