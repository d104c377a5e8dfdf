"""What an edit of a file's imports and exports breaks."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.expressions import Member, Name
from cidx.facts.files import File
from cidx.facts.model import IMPORT, WRITE, ImportFlag
from cidx.query.impact.trees import Broken, Trees, is_ours
from cidx.query.references.bindings import binding_of
from cidx.semantics.modules import importers
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import Meaning, Module, Unknown


def dropped_imports(trees: Trees, old: File, new: File) -> Iterator[Broken]:
    """The names that a file still uses, though it no longer imports them."""
    before, after = trees.before.interface(old), trees.after.interface(new)
    had, stars = ({each.module for each in side.imports if each.name == "*"} for side in (before, after))
    if stars - had:  # which may bring any name
        return
    bound = {each.alias for each in before.imports if each.name != "*" and not each.flags & ImportFlag.UNBOUND}
    for name in sorted(bound - {each.alias for each in after.imports}):
        for use in trees.after.body(new).uses(name):
            trees.allow()
            if (
                isinstance(use.target, Name)
                and use.kind not in (IMPORT, WRITE)
                and binding_of(trees.after, new, name, use) is None
            ):
                reason = f"{name} is no longer imported"
                yield Broken(new, use.line, name, "name-only" if stars else "exact", reason, new.path)


def dropped_exports(trees: Trees, old: File, new: File) -> Iterator[Broken]:
    """The imports of a name that a file passed on, and no longer does."""
    for name in sorted(_offered(trees.before, old) - _offered(trees.after, new)):
        trees.allow()
        if _is_there(trees.after.exported(new, name)) or (
            trees.before.named(old, name) and not trees.after.named(new, name)
        ):
            continue
        for file in importers(trees.after, new, name):
            if file != new and file.language and not file.problem:
                for line in _lines_taking(trees, file, new, name):
                    yield Broken(file, line, name, "import", f"{new.path} no longer offers {name}", new.path)


def stranded_imports(trees: Trees, old: File, new: File) -> Iterator[Broken]:
    """The imports of a file that has moved, which led somewhere only from its old place."""
    were = {(each.module, each.name): each for each in trees.before.interface(old).imports}
    for entry in trees.after.interface(new).imports:
        trees.allow()
        was = were.get((entry.module, entry.name))
        if was and is_ours(trees.before.module(old, was)) and not is_ours(trees.after.module(new, entry)):
            yield Broken(new, entry.line, entry.module, "import", f"{entry.module} is not found from here", new.path)


def _offered(resolver: Resolver, file: File) -> set[str]:
    interface = resolver.interface(file)
    passed_on = (each.alias for each in interface.imports if each.flags & ImportFlag.EXPORTED and each.name != "*")
    return {*passed_on, *(each.name for each in interface.exports)} - {""}


def _lines_taking(trees: Trees, file: File, module: File, name: str) -> Iterator[int]:
    after = trees.after
    for use in after.body(file).uses(name):
        trees.allow()
        if use.kind == IMPORT:
            entries = (each for each in after.interface(file).imports if each.name == name)
            sources = [after.module(file, each) for each in entries]
        else:
            sources = [after.value(file, use.target.of)] if isinstance(use.target, Member) else []
        is_from_it = any(isinstance(each, Module) and module in each.files for each in sources)
        if is_from_it and not _is_there(after.meaning(file, use.target)):
            yield use.line


def _is_there(meaning: Meaning) -> bool:
    return any(each.symbol or not isinstance(each.value, Unknown) for each in meaning)
