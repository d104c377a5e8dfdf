"""Strings that equal a name, or hold it as code: what a rename can break without any use to show for it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from cidx import languages
from cidx.facts.files import File
from cidx.index.store.snapshot import Snapshot
from cidx.query.references.occurrences import is_presentation, why_unparsed

_COMMENT = re.compile(r"^\s*(?:\*\s|--\s|<!--)|(?:^|\s)(?:#\s|//|/\*)")
_AS_CODE = (
    r"(?:(?<=\w[#:])|(?<=\w::)){}(?![\w:(-])",  # cart#save
    r"(?<![\w-]){}\((?!\)[.,:]?(?:$|\s))",  # save(this)
    r"(?<=[\w)\]]\.){}\s*[=;]",  # cart.save = 0
)
_AS_PATH = r"""["'](?:[\w-]+[./])+{}["']"""  # "cart.savedAt"; a plain word there is mostly a key or a file
_PROSE = re.compile(r"(?:\w(?<!return)(?<!await)(?<!new),? |`)[\w.:#]*$")
_LONGEST_LEAD = 100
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


def lines_of_code_in_text(snapshot: Snapshot, file: File, name: str, lines: Iterable[int]) -> list[int]:
    """Those of these lines that call the name, set it or end a path in it, outside a sentence."""
    if file.role not in ("source", "config") or why_unparsed(file) or is_presentation(file):
        return []
    word, text = re.escape(name), snapshot.lines(file)
    forms = _AS_CODE if name.isalpha() and name.islower() else (*_AS_CODE, _AS_PATH)
    code = re.compile("|".join(form.format(word) for form in forms))
    matches = ((line, code.search(text[line - 1])) for line in lines)
    found = ((line, match) for line, match in matches if match and not _follows_a_comment_mark(match))
    return [line for line, match in found if not _PROSE.search(match.string[: match.start()][-_LONGEST_LEAD:])]


def _follows_a_comment_mark(match: re.Match[str]) -> bool:
    return bool(_COMMENT.search(_QUOTED.sub("", match.string[: match.start()])))
