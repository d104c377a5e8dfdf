"""The roles that a repository sets for itself with `linguist-*` attributes in `.gitattributes` files."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from cidx.facts.model import FileRole
from cidx.index.roles.names import is_generated, role_by_path
from cidx.languages import detect

if TYPE_CHECKING:
    from pathspec import PathSpec
    from pathspec.pattern import Pattern

# In the order in which they win when a file has several.
_ATTRIBUTES: dict[str, FileRole] = {
    "linguist-vendored": "vendored",
    "linguist-generated": "generated",
    "linguist-documentation": "docs",
}


class _Rules(NamedTuple):
    """What one `.gitattributes` file says about one attribute."""

    folder: str
    patterns: PathSpec[Pattern]
    values: list[bool | None]  # by pattern; None returns the attribute to unspecified


def overrides(attribute_files: dict[str, str]) -> Callable[[str, FileRole], FileRole] | None:
    """A function from a path and its conventional role to its role, or None if no file sets these attributes."""
    innermost_first = sorted(attribute_files.items(), key=lambda item: (-item[0].count("/"), item[0]))
    rules = {
        role: [found for path, text in innermost_first if name in text and (found := _read(path, text, name))]
        for name, role in _ATTRIBUTES.items()
    }
    if not any(rules.values()):
        return None

    def apply(path: str, role: FileRole) -> FileRole:
        values = {named: _value(path, its_rules) for named, its_rules in rules.items()}
        marked = next((named for named, value in values.items() if value), None)
        if marked:
            return role if role == "minified" else marked
        if values.get(role) is not False:
            return role
        if role == "vendored" and values["generated"] is None and is_generated(path):
            return "generated"
        return role_by_path(path, detect(path), docs_folders=values["docs"] is None)

    return apply


def _value(path: str, rules: list[_Rules]) -> bool | None:
    for folder, patterns, values in rules:
        if path.startswith(folder) and (index := patterns.check_file(path[len(folder) :]).index) is not None:
            return values[index]
    return None


def _read(path: str, text: str, attribute: str) -> _Rules | None:
    settings = list(_settings(text, attribute))
    if not settings:
        return None
    from pathspec import PathSpec, lookup_pattern

    compile_pattern = lookup_pattern("gitignore")
    patterns, values = [], []
    for glob, value in settings:
        try:
            patterns.append(compile_pattern(glob))
        except (ValueError, re.error):
            continue  # git too ignores a malformed pattern
        values.append(value)
    return _Rules(path.removesuffix(".gitattributes"), PathSpec(patterns), values)


def _settings(text: str, attribute: str) -> Iterator[tuple[str, bool | None]]:
    """Each pattern that names the attribute, and the value that it gives."""
    for line in text.split("\n"):
        parts = re.match(r'\s*(?:"([^"]+)"|(\S+))(.*)', line)
        if not parts or line.lstrip().startswith(("#", "!", "[attr]")):
            continue
        for word in parts[3].split():
            name, _, value = word.partition("=")
            if name.lstrip("-!") == attribute:
                yield parts[1] or parts[2], None if name[0] == "!" else name[0] != "-" and value != "false"
