"""What a file's text says about its role."""

from __future__ import annotations

import re

_BUNDLED = (".js", ".mjs", ".cjs", ".css")
_NAMED_MINIFIED = tuple(f"{mark}min{suffix}" for mark in ".-" for suffix in _BUNDLED)
_LONG_LINE = 500
_SMALLEST_BUNDLE = 2_000
_SMALLEST_PACKED_DATA = 20_000
_HEADER = 2_000  # leaves room for a licence above the notice

_NOTICE = rb"""(?mx)
    ^[ \t]* (?: //+ | /?\*+ | \#+ | --+ | ;+ | %+ | <!-- | \{- | \"\"\" ) [ \t!*=-]* (?:(?:warning|note|notice):[ ]*)?
    (?: @generated\b | <auto-?generated
      | code[ ]generated[ ]by\b
      | (?: auto-? | auto[ ] | automatically[ ] | machine[ -] ) generated
        (?: [ ](?:by|from|with|file|code|header)\b | [ .!*/-]*$ )
      | generated[ ](?:by|automatically)\b
      | this[ ](?:\w+[ ])?(?:file|code|module|header)[ ](?:is|was|has[ ]been)[ ]
        (?: auto-? | auto[ ] | automatically[ ] | machine[ -] | @ )? generated\b
      | [^\n]{0,80} generated\b [^\n]{0,120} \b(?:do[ ]not|don't)[ ](?:edit|modify)
      | (?:do[ ]not|don't)[ ](?:edit|modify) [^\n]{0,120} generated\b
    )"""


def is_minified(path: str, text: bytes) -> bool:
    """Whether a tool has squeezed the file. Such a file is searchable, but is not parsed."""
    if path.endswith(_BUNDLED):
        return path.endswith(_NAMED_MINIFIED) or (_has_long_lines(text, _SMALLEST_BUNDLE) and _is_squeezed(text))
    return path.endswith(".json") and _has_long_lines(text, _SMALLEST_PACKED_DATA) and text.count(b"\n") < 3


def _has_long_lines(text: bytes, smallest: int) -> bool:
    return len(text) > smallest and len(text) > 200 * text.count(b"\n")


def _is_squeezed(text: bytes) -> bool:
    """Tells statements run together from one long string, table or expression in a hand-written file."""
    long = b"".join(line for line in text.split(b"\n") if len(line) > _LONG_LINE)
    if len(long) < 0.7 * len(text):
        return False
    statements = long.count(b";") + long.count(b"){") + long.count(b"=>") + long.count(b"}.")
    return statements * 200 > len(long) and long.count(b" ") * 10 < len(long)


def says_generated(text: bytes) -> bool:
    """Whether a comment near the top says that a program wrote the file."""
    header = text[:_HEADER].lower()
    if b"generated" not in header:
        return False
    notice = re.search(_NOTICE, header)
    if notice is None:
        return False
    # Further down, such a comment is about one function, or is the header that a generator writes.
    above = re.sub(rb"(?s)/\*.*?(?:\*/|\Z)|<!--.*?(?:-->|\Z)", b"", header[: notice.start()])
    return len(re.findall(rb"(?m)^[ \t]*[a-z_]", above)) <= 1 and not re.search(rb"=\s*\w?(?:\"\"\"|'''|`)", above)


def is_django_settings(path: str, text: bytes) -> bool:
    return "settings" in path and path.endswith(".py") and b"\nINSTALLED_APPS = " in text
