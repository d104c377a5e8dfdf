"""What Nuxt, and the bundler plugins modelled on it, put in scope with no import."""

from __future__ import annotations

import posixpath
import re

from cidx.facts.expressions import Name
from cidx.facts.files import File
from cidx.facts.model import Flag
from cidx.languages.typescript.meaning.manifests import Manifests
from cidx.languages.typescript.meaning.projects import uses
from cidx.languages.typescript.meaning.verdicts import kebab_case
from cidx.semantics.db import Db
from cidx.semantics.values import Meaning, Symbol, defined_by

_SOURCES = re.compile(r"(?:^|/)(?:composables|utils|stores)/")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Za-z][a-z\d]*|\d+")


def free_name(db: Db, file: File, name: Name) -> Meaning | None:
    is_nuxt, home = uses(db, file, "nuxt"), Manifests(db.store).package_folder(posixpath.dirname(file.path))
    if name.receivers and (is_nuxt or uses(db, file, "unplugin-vue-components")):
        components = db.store.shared((__name__, home, is_nuxt), lambda: _components(db, home, is_nuxt))
        if found := components.get(name.name) or components.get(name.name.removeprefix("Lazy")):
            return defined_by([db.symbol(found, -1)], "convention")
    if not is_nuxt and not uses(db, file, "unplugin-auto-import"):
        return None
    near = (each for each in db.definitions(name.name, like=file) if each.file.path.startswith(home))
    exported = (each for each in near if each.definition.parent < 0 and not each.definition.flags & Flag.PRIVATE)
    offered = [each for each in exported if _SOURCES.search(each.file.path) and not each.definition.flags & Flag.LOCAL]
    same_side = [each for each in offered if ("server/" in each.file.path) == ("server/" in file.path)] or offered
    return defined_by(same_side, "convention" if len({each.file for each in same_side}) == 1 else "name-only")


def spellings(db: Db, symbol: Symbol) -> list[str] | None:
    name = component_name(symbol.file.path) if symbol.index == -1 and symbol.file.language == "vue" else ""
    return [name, f"Lazy{name}", kebab_case(name)] if name else None


def _components(db: Db, home: str, is_nested: bool) -> dict[str, File]:
    paths = (path for path in db.store.layout.under(home) if path.endswith(".vue"))
    return {name: db.store.by_path[path] for path in paths if (name := component_name(path, is_nested))}


def component_name(path: str, is_nested: bool = True) -> str:
    """Nuxt starts the name with the folders under `components`, less those with which the file's own name starts."""
    _, found, inner = f"/{path}".rpartition("/components/")
    *folders, stem = inner.partition(".")[0].removesuffix("/index").split("/")
    own = [word.capitalize() if word.islower() else word for word in _WORD.findall(stem)]
    prefix = [word.capitalize() for folder in folders if is_nested for word in _WORD.findall(folder)]
    repeated = next(at for at in range(len(prefix) + 1) if prefix[at:] == own[: len(prefix) - at])
    return "".join((*prefix[:repeated], *own)) if found else ""
