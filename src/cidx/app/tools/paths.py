"""Paths as agents write them, and the filters made from them."""

from __future__ import annotations

import contextlib
import os
import posixpath
import re
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath

from cidx.app.tools.context import Context
from cidx.errors import UserError
from cidx.facts.files import File
from cidx.spelling import folded, local_path

_LINES = re.compile(r"(?::L?|#L)(\d{1,9})(?:-L?(\d{1,9})|:\d+)?:?$")
_SCOPES = {"tests": "test", "config": "config", "docs": "docs"}
_MOST_NAMED = 5


def split_lines(text: str) -> tuple[str, int, int]:
    """`path`, `path:line` or `path:start-end` as the path and the first and last line, which are 0 if absent."""
    text = text.strip().strip("`'\"")
    if match := _LINES.search(text):
        first, last = int(match[1]), int(match[2] or match[1])
        return text[: match.start()], min(first, last), max(first, last)
    return text, 0, 0


def normalise(context: Context, text: str) -> str:
    """A path relative to the root, which is "". One that lies outside the root stays absolute."""
    if text in context.snapshot.by_path:
        return text
    path = split_lines(text)[0]
    if path in context.snapshot.by_path:
        return path
    path = posixpath.normpath(local_path(path))
    root = context.root.rstrip("/") + "/"
    if (path + "/").lower().startswith(root.lower()):
        path = path[len(root) :]
    elif os.path.isabs(path) and not path.startswith("//"):  # a UNC path would use the network
        path = _through_a_link(context.root, path)
    return "" if path == "." else path


def existing(context: Context, text: str) -> list[str]:
    """The files and folders that a path names: itself if it exists, or else all that end with it."""
    snapshot = context.snapshot
    path = normalise(context, text)
    if path in snapshot.by_path:
        return [path]
    layout = snapshot.layout
    if path in layout.by_folder:
        return [path]
    if path.startswith("/") and (path[1:] in snapshot.by_path or path[1:] in layout.by_folder):
        return [path[1:]]
    ending = "/" + path
    named = [*layout.by_name.get(path.rpartition("/")[2], ()), *layout.by_folder]
    if found := sorted(other for other in named if other.endswith(ending)):
        return found
    ending = folded(ending)  # as file systems that ignore case and accents' encoding would read it
    return sorted(other for other in (*layout.paths, *layout.by_folder) if folded("/" + other).endswith(ending))


def find_path(context: Context, text: str) -> str:
    """The one indexed file or folder that a path names."""
    found = existing(context, text)
    if len(found) == 1:
        return found[0]
    path = normalise(context, text)
    if found:
        more = f" and {len(found) - _MOST_NAMED} more" if len(found) > _MOST_NAMED else ""
        raise UserError(f"{path} could be {', '.join(found[:_MOST_NAMED])}{more}. Pass more of the path.")
    if reason := context.snapshot.skipped().get(path):
        raise UserError(f"{path} is not indexed: {reason}.")
    raise UserError(
        f"{path} is not indexed: it is absent, ignored, a link, a secret or outside the root. " + _hint(context, path)
    )


def dependencies_at(context: Context, text: str) -> list[File]:
    """The files of an installed library that a path names, unless the project has any there."""
    if context.snapshot.libraries is None or existing(context, text):
        return []
    from cidx.query.dependencies.finding import package_files

    return package_files(context.snapshot, normalise(context, text))


def dependency_at(context: Context, text: str) -> File | None:
    """By the path that answers show, or by its end from the package's name on."""
    path = normalise(context, text)
    files = dependencies_at(context, text) if "/" in path else []
    return files[0] if len(files) == 1 and files[0].path.endswith(posixpath.basename(path)) else None


def find_file(context: Context, text: str) -> File:
    if file := dependency_at(context, text):
        return file
    path = find_path(context, text)
    if path not in context.snapshot.by_path:
        example = next(iter(context.snapshot.layout.under(path)), "src/main.py")
        raise UserError(f"{path or '.'} is a folder. Pass a file, such as {example}.")
    return context.snapshot.by_path[path]


class PathFilter:
    """The `path` and `scope` arguments: a file passes if it is in any path, in no `!` path, and in the scope."""

    def __init__(self, context: Context, paths: Sequence[str] = (), scope: str = "all") -> None:
        self._context = context
        self._scope = scope
        self._included: list[Callable[[str], bool]] = []
        self._excluded = [_glob(normalise(context, folder) + "/") for folder in context.skip]
        self._given: list[tuple[str, Callable[[str], bool]]] = []
        for text in paths:
            if text.startswith("!") and not existing(context, text):
                self._excluded.append(self._matcher(text[1:]))
            else:
                self._included.append(self._matcher(text))
                self._given.append((text, self._included[-1]))
        self.is_everything = not (self._included or self._excluded) and scope == "all"

    def __call__(self, file: File) -> bool:
        if self.is_everything:
            return True
        return (
            self._in_scope(file)
            and (not self._included or any(matches(file.path) for matches in self._included))
            and not any(matches(file.path) for matches in self._excluded)
        )

    def notes(self) -> tuple[str, ...]:
        """A warning for each path that holds no file, so that a typing slip does not read like a miss."""
        paths = self._context.snapshot.by_path
        return tuple(
            f"No indexed file is in path {text}. {_hint(self._context, text)}"
            for text, matches in self._given
            if not any(map(matches, paths))
        )

    def _in_scope(self, file: File) -> bool:
        if self._scope == "code":
            return file.role not in _SCOPES.values()
        return self._scope == "all" or file.role == _SCOPES[self._scope]

    def _matcher(self, text: str) -> Callable[[str], bool]:
        found = existing(self._context, text)
        if not found:
            return _glob(normalise(self._context, text))
        files, folders = frozenset(found), tuple(path + "/" if path else "" for path in found)
        return lambda path: path in files or path.startswith(folders)


def _through_a_link(root: str, path: str) -> str:
    """A client may know the root by another name, as /tmp is /private/tmp on macOS."""
    given = PurePosixPath(path)
    for folder in reversed((given, *given.parents)):
        with contextlib.suppress(OSError, ValueError):
            if os.path.samefile(folder, root):
                return str(given.relative_to(folder))
    return path


def _glob(pattern: str) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(_expand_braces(pattern), backend="simple").match_file
    except (ValueError, re.error) as error:
        raise UserError(f"{pattern} is not a path or a glob. One that works: src/**/*.py") from error


def _expand_braces(pattern: str, depth: int = 3) -> list[str]:
    match = re.search(r"\{([^{}]*,[^{}]*)\}", pattern)
    if not match or not depth:
        return [pattern]
    before, after = pattern[: match.start()], pattern[match.end() :]
    return [each for option in match[1].split(",")[:16] for each in _expand_braces(before + option + after, depth - 1)]


def _hint(context: Context, path: str) -> str:
    from rapidfuzz import fuzz, process

    layout = context.snapshot.layout
    name = path.rstrip("/").rpartition("/")[2][:200]
    near = process.extractOne(name, list(layout.by_name), scorer=fuzz.ratio, score_cutoff=75)
    if near is None:
        return "repo_map lists the folders."
    return f"Did you mean {max(layout.by_name[near[0]], key=lambda other: fuzz.ratio(other, path))}?"
