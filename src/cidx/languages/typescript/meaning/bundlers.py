"""The aliases in a bundler's config. That is a program, which is never run: only what it spells out is read."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from functools import partial

from cidx.facts.stores import Store
from cidx.languages.typescript.meaning.manifests import folders_above, join

_CONFIG = re.compile(r"[\w.-]*\.conf(?:ig)?(?:\.\w+)?\.[cm]?[jt]s|webpack[\w.-]*\.[cm]?[jt]s|\.babelrc")
_CONFIG_FOLDERS = ("", "build", "config", "webpack")
_LONGEST_TABLE = 8000
_TABLE = re.compile(r"""\b(?:alias(?:es)?|entries)['"]?\s*[:=]\s*(?=[{\[])""")
_VALUE = r"((?:\$\{[^{}]*+\}|[^,(){}\[\]]|\((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))*+\))++)"
_ENTRY = re.compile(
    r"""\bfind\s*:\s*['"]([^'"\n]+)['"]\s*,\s*replacement\s*:"""
    + _VALUE
    + r"""|[{,]\s*+(?!find\b)['"]?([@~$#\w./-]+)['"]?\s*:"""
    + _VALUE
)
_CHAINED = re.compile(r"""\.set\(\s*['"]([@~$#\w./-]+)['"]\s*,""" + _VALUE)
_COMMENT = re.compile(r"(?m)(?:^|\s)//.*")
_STRING = re.compile(r"""['"`](?:\$\{[^{}]*\})?([^'"`\n]*)['"`]""")


def aliases_for(store: Store, folder: str) -> list[tuple[str, str]]:
    """Each alias with the path that it stands for: those of the nearest folder first, and there the longest."""
    return [each for at in folders_above(folder) for each in store.shared((__name__, at), partial(_in, store, at))]


def _in(store: Store, folder: str) -> list[tuple[str, str]]:
    paths = (path for inner in _CONFIG_FOLDERS for path in store.layout.by_folder.get(join(folder, inner), ()))
    found = []
    for path in (each for each in paths if _CONFIG.fullmatch(posixpath.basename(each))):
        for alias, value in _entries(_COMMENT.sub("", store.text(store.by_path[path]).decode(errors="replace"))):
            if parts := [each.lstrip("/") for each in _STRING.findall(value)]:
                homes = dict.fromkeys((posixpath.dirname(path), folder))
                found += [(alias.rstrip("$/"), join(home, posixpath.join(*parts))) for home in homes]
    return sorted(found, key=lambda each: -len(each[0]))


def _entries(text: str) -> Iterator[tuple[str, str]]:
    for table in _TABLE.finditer(text):
        depth, start = 0, table.end()
        for bracket in re.finditer(r"[{}\[\]]", text[start : start + _LONGEST_TABLE]):
            depth += 1 if bracket[0] in "{[" else -1
            if not depth:
                entries = _ENTRY.findall(text[start : start + bracket.end()])
                yield from ((listed or key, replacement or value) for listed, replacement, key, value in entries)
                break
    if ".alias" in text:
        yield from _CHAINED.findall(text)
