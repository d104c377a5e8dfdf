"""Where an import leads, with no interpreter to ask for its search path."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from posixpath import commonpath

from cidx.facts.files import File
from cidx.facts.model import Import, ImportFlag
from cidx.languages.python import vocabulary
from cidx.languages.python.rules.manifests import MANIFEST, MANIFEST_ENDS, Manifest, read_manifest
from cidx.languages.python.rules.standard import BUILTINS, FRAMEWORKS, STANDARD_MODULES
from cidx.resolve import rules
from cidx.semantics.values import UNKNOWN, UNSURE, Library, Meaning, Module, Symbol, Value, meaning_of

_SUFFIXES = (".py", ".pyi")
_SOURCE_FOLDERS = ("src", "lib", "python")
_MANIFESTS = ("pyproject.toml", "setup.py", "setup.cfg")


def _join(*parts: str) -> str:
    return "/".join(part for part in parts if part)


class ModuleRules(rules.Rules):
    index_stems = frozenset({"__init__"})

    def find_module(self, file: File, entry: Import) -> Value:
        return self.module_named(file, entry.module)

    def module_named(self, file: File, name: str) -> Value:
        path = name.lstrip(".").replace(".", "/")
        if level := len(name) - len(name.lstrip(".")):
            above = list(self.folders_above(file))
            return (level <= len(above) and self._module_at(_join(above[level - 1], path))) or UNKNOWN
        fallback: Value = UNKNOWN
        return self.resolver.memo.get(("absolute", file.id, path), fallback, self._absolute, file, path)

    def folders_above(self, file: File) -> Iterator[str]:
        """The file's folder, and so on out to the root."""
        folder = file.path
        while folder:
            folder = folder.rpartition("/")[0]
            yield folder

    def _absolute(self, file: File, path: str) -> Value:
        """Tries the folders that would be on the search path: those around the file, then other projects' here."""
        top = path.partition("/")[0]
        above = list(self.folders_above(file))
        plain = [folder for folder in above if not self._is_package(folder)]
        near = [_join(folder, inner) for folder in plain for inner in ("", *_SOURCE_FOLDERS)]
        is_standard = top in STANDARD_MODULES
        for root in near:
            if is_standard and not self._files_at(_join(root, top)):
                continue
            if (module := self._module_at(_join(root, path))) and module.files and file not in module.files:
                return module
        if is_standard:
            return Library(path.replace("/", "."))
        if module := self._mounted(file, path):
            return module
        found = [module for root in self._roots_of(top) if (module := self._module_at(_join(root, path)))]
        if published := [each for each in found if self._is_published(each.name[: -len(path)].rstrip("/"), top)]:
            return published[0] if len(published) == 1 else UNKNOWN
        nearby = (self._module_at(_join(root, path)) for root in (*near, *above))
        if module := next((each for each in nearby if each and file not in each.files), None):
            return module
        if self._names_the_root(file, top):
            return self._module_at(path.partition("/")[2]) or UNKNOWN
        is_open = found or self._is_package("") or any(self._files_at(_join(root, top)) for root in near)
        return UNKNOWN if is_open else self.outside(path.replace("/", "."))

    def outside(self, name: str) -> Value:
        """What no folder here offers is a library's, unless no manifest names it and it may be something of ours."""
        top, last = name.partition(".")[0], name.rpartition(".")[2]
        if top in STANDARD_MODULES or top in FRAMEWORKS or top.lower() in self._manifests().libraries:
            return Library(name)
        is_module = any(last + suffix in self.snapshot.layout.by_name for suffix in _SUFFIXES)
        is_module = is_module or any(map(self._is_package, self._folders().get(last, ())))
        namesakes = (each for each in self.resolver.definitions(last) if each.file.language == "python")
        return UNKNOWN if is_module or any(each.definition.parent < 0 for each in namesakes) else Library(name)

    def _mounted(self, file: File, path: str) -> Module | None:
        """In a folder that a manifest names, the nearest first."""
        mounts = [each for each in self._manifests().mounts if not each[0] or f"{path}/".startswith(each[0] + "/")]
        mounts.sort(key=lambda each: (-len(commonpath([each[1].lstrip("/"), file.path])), -len(each[0])))
        modules = (self._module_at(_join(folder, path[len(package) :].lstrip("/"))) for package, folder in mounts)
        return next((each for each in modules if each and file not in each.files), None)

    def _manifests(self) -> Manifest:
        return self.snapshot.shared((__name__, "manifests"), self._read_manifests)

    def _read_manifests(self) -> Manifest:
        """All of the project's own as one. Those among its tests are samples, and often broken on purpose."""
        paths = (path for path in self.snapshot.layout.paths if path.endswith(MANIFEST_ENDS) and MANIFEST.search(path))
        files = [file for path in paths if (file := self.snapshot.by_path[path]).role != "vendored"]
        manifests = [read_manifest(file.path, self.snapshot.text(file)) for file in files]
        for file, each in zip(files, manifests, strict=True):
            if each.problem and file.role != "test":
                self.snapshot.note_gap(
                    f"{file.path} cannot be read ({each.problem}), so some imports may lead nowhere."
                )
        libraries = frozenset(name for each in manifests for name in each.libraries)
        return Manifest(libraries, tuple(mount for each in manifests for mount in each.mounts))

    def _folders(self) -> dict[str, list[str]]:
        return self.snapshot.shared(("python", "folders"), lambda: _folders_by_name(self.snapshot.layout.by_folder))

    def _names_the_root(self, file: File, top: str) -> bool:
        """Whether the root is itself a package of this name, which only imports of its modules can show."""
        if not self._is_package(""):
            return False
        imports = (entry for each in (file, *self._files_at("")) for entry in self.resolver.interface(each).imports)
        paths = (f"{entry.module}.{entry.name}".rstrip(".").split(".") for entry in imports)
        return any(parts[0] == top and parts[1:] and self._files_at(parts[1]) for parts in paths)

    def _roots_of(self, top: str) -> list[str]:
        """The folders outside any package that hold a module or a folder of this name."""
        layout = self.snapshot.layout
        folders = self._folders()
        paths = [*folders.get(top, ()), *(path for end in _SUFFIXES for path in layout.by_name.get(top + end, ()))]
        return sorted({root for path in paths if not self._is_package(root := path.rpartition("/")[0])})

    def _is_published(self, root: str, top: str) -> bool:
        """Whether code elsewhere in the repository can be expected to import from this root."""
        has_manifest = any(_join(root, name) in self.snapshot.by_path for name in _MANIFESTS)
        if has_manifest or root.rpartition("/")[2] in _SOURCE_FOLDERS:
            return True
        return any(file.role == "source" for file in self._files_at(_join(root, top, "__init__")))

    def _is_package(self, folder: str) -> bool:
        return any(_join(folder, "__init__" + suffix) in self.snapshot.by_path for suffix in _SUFFIXES)

    def _files_at(self, path: str) -> tuple[File, ...]:
        """A module's source and its stub."""
        by_path = self.snapshot.by_path
        for stem in (_join(path, "__init__"), path):
            if files := tuple(by_path[stem + suffix] for suffix in _SUFFIXES if stem + suffix in by_path):
                return files
        return ()

    def _module_at(self, path: str) -> Module | None:
        """A module is named by its path. A folder of Python files with no `__init__` is a namespace package."""
        if files := self._files_at(path):
            return Module(path, files)
        layout = self.snapshot.layout
        is_namespace = path in layout.by_folder and any(each.endswith(_SUFFIXES) for each in layout.under(path))
        return Module(path) if is_namespace else None

    def module_member(self, module: Module, name: str) -> Meaning:
        if found := super().module_member(module, name):
            return found
        folder, _, last = module.files[0].path.rpartition("/") if module.files else (module.name, "", "__init__.")
        submodule = last.startswith("__init__.") and self._module_at(_join(folder, name))
        return meaning_of(submodule) if submodule else ()

    def find_export(self, file: File, name: str) -> Meaning:
        """A module offers all its global names. One that is both imported and defined is a fallback for the other."""
        imports = [entry for entry in self.resolver.interface(file).imports if entry.flags & ImportFlag.EXPORTED]
        defined = self.top_level(file, name)
        return (*defined, *self.imported_as(file, imports, name)) or self.starred(file, reversed(imports), name)

    def look_up(self, file: File, name: str, scope: int) -> Meaning:
        return self.resolver.exported(file, name) or self.undefined(file, name)

    def undefined(self, file: File, name: str) -> Meaning:
        return meaning_of(Library(name)) if name in BUILTINS else UNSURE

    def star_member(self, file: File, entry: Import, name: str) -> Meaning:
        module = self.resolver.module(file, entry)
        if not isinstance(module, Module) or not module.files:
            return ()
        listed = {export.name for export in self.resolver.interface(module.files[0]).exports}
        if name in listed:
            return self.module_member(module, name)
        if (listed and vocabulary.OPEN_EXPORTS not in listed) or name.startswith("_"):
            return ()
        return super().module_member(module, name)

    def dotted_name(self, file: File) -> str:
        outside = next((folder for folder in self.folders_above(file) if not self._is_package(folder)), "")
        path = file.path.removeprefix(outside).lstrip("/").rpartition(".")[0]
        return path.removesuffix("/__init__").replace("/", ".")

    def find_declarations(self, symbol: Symbol) -> tuple[Symbol, ...]:
        """Overloads and accessors in its own scope, and what a stub and its source both declare."""
        found = super().find_declarations(symbol)
        if symbol.file.path.endswith(".pyi"):
            return (*found, *self._implementations(symbol))
        if not (stubs := self.snapshot.shared((__name__, "stubs"), self._stubs_beside_sources)):
            return found
        files = (file for file in self.snapshot.defining(symbol.name) if file.id in stubs)
        declared = (each for file in files for each in self._namesakes(symbol, file))
        return (*found, *(each for each in declared if symbol in self._implementations(each)))

    def _stubs_beside_sources(self) -> set[int]:
        by_path = self.snapshot.by_path
        return {file.id for path, file in by_path.items() if path.endswith(".pyi") and path[:-1] in by_path}

    def _implementations(self, stub: Symbol) -> list[Symbol]:
        """In the source beside the stub, or in the module from which that source imports it."""
        if (source := self.snapshot.by_path.get(stub.file.path[:-1])) is None:
            return []
        if beside := self._namesakes(stub, source):
            return beside
        exported = self.resolver.exported(source, self.resolver.qualified(stub).partition(".")[0])
        homes = dict.fromkeys(each.symbol.file for each in exported if each.symbol and each.symbol.file != stub.file)
        return [each for file in homes for each in self._namesakes(stub, file)]

    def _namesakes(self, symbol: Symbol, file: File) -> list[Symbol]:
        resolver, qualified = self.resolver, self.resolver.qualified(symbol)
        return [each for each in resolver.named(file, symbol.name) if resolver.qualified(each) == qualified]


def _folders_by_name(folders: Iterable[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for folder in folders:
        found.setdefault(folder.rpartition("/")[2], []).append(folder)
    return found
