"""Lines on which a whole string equals a name: what a rename can break without any use to show for it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from cidx import languages
from cidx.facts.files import File
from cidx.index.store.snapshot import Snapshot

_COMMENT = re.compile(r"^\s*(?:\*\s|--\s|<!--)|(?:^|\s)(?:#\s|//|/\*)")
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")


def lines_equal_to(snapshot: Snapshot, file: File, name: str, lines: Iterable[int]) -> list[int]:
    """Those of these lines that have the name as a whole string. Prose and comments have none."""
    language = languages.by_key(file.language)
    if (language.content if language else file.role) == "docs":
        return []
    word = re.escape(name)
    forms = [f'"{word}"', f"'{word}'", rf"[(\[=]\s*`{word}`\s*[)\],;]"]
    forms += (form.format(word) for form in (language.unquoted_strings if language else ()))
    if (language.content if language else file.role) == "config":  # where a value needs no quotes
        forms.append(rf"(?:[:=\[,]|^\s*-)\s*{word}\s*(?:$|[,\]#])")
    whole, text = re.compile("|".join(forms)), snapshot.lines(file)
    matches = ((line, whole.search(text[line - 1])) for line in lines)
    return [line for line, match in matches if match and not _follows_a_comment_mark(match)]


def _follows_a_comment_mark(match: re.Match[str]) -> bool:
    return bool(_COMMENT.search(_QUOTED.sub("", match.string[: match.start()])))
