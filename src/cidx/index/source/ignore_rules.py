"""One file of rules in gitignore syntax."""

from __future__ import annotations

import re

_MATCHED_A_PARENT = "ps_d"  # the group of pathspec's expressions that takes the slash after a matching folder


class IgnoreRules:
    """Judges as git does: each entry on the way down by the last rule that matches that very entry."""

    def __init__(self, text: bytes) -> None:
        from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

        encoding = "utf-16" if text.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
        self._rules: list[tuple[re.Pattern[str], bool, bool]] = []
        for line in reversed(text.decode(encoding, errors="replace").replace("\r\n", "\n").split("\n")):
            for_folders = line.rstrip(" ").endswith("/")
            try:
                pattern = GitIgnoreSpecPattern(line.rstrip(" ")[:-1] if for_folders else line)
            except (ValueError, re.error):
                continue  # git passes over such a line too
            if pattern.regex is not None:
                self._rules.append((pattern.regex, for_folders, bool(pattern.include)))

    def verdict(self, path: str, is_folder: bool) -> bool | None:
        """True if the entry is ignored, False if a `!` rule keeps it, and None if no rule speaks of it."""
        for regex, for_folders, ignores in self._rules:
            match = (is_folder or not for_folders) and regex.search(path)
            if match and not match.groupdict().get(_MATCHED_A_PARENT):
                return ignores
        return None
