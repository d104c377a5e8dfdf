"""The facts of a page or a template: those of its scripts, and of the code in its markup."""

from __future__ import annotations

import re

from cidx.facts.model import Facts
from cidx.languages.html.markup import TEMPLATE_CODE, read_markup
from cidx.languages.html.reading import Reader
from cidx.languages.policy import Language
from cidx.lower.blanking import blanked
from cidx.lower.builder import FactsBuilder

_SCRIPT = re.compile(rb"<script\b([^>]{0,2000})>(.*?)(?:</script\s*>|\Z)", re.DOTALL | re.IGNORECASE)
_OTHER_TYPE = re.compile(
    rb"""\btype\s*=\s*["']?+(?!module|(?:text|application)/(?:javascript|babel|ecmascript))""", re.I
)
_LONGEST_LINE = 5_000  # a script with a longer one is a bundle


def extract(source: bytes, language: Language) -> Facts:
    facts = FactsBuilder()
    if script := _scripts(source):
        from cidx.languages.typescript import embedded, exports  # most templates do without JavaScript's table

        exports.settle_visibility(embedded.lower_script(facts, script, "javascript"))
    read_markup(Reader(facts, source), 0, len(source))
    return facts.finish()


def _scripts(source: bytes) -> bytes:
    """The page's scripts where they stand, with all else blank. A value that the template fills in is a 0."""
    pieces, done = list[bytes](), 0
    for found in _SCRIPT.finditer(source):
        code = found[2]
        if code.strip() and not _OTHER_TYPE.search(found[1]) and max(map(len, code.split(b"\n"))) < _LONGEST_LINE:
            pieces += blanked(source[done : found.start(2) - 1]), b";", TEMPLATE_CODE.sub(_filled, code)
            done = found.end(2)
    return b"".join(pieces)


def _filled(code: re.Match[bytes]) -> bytes:
    return (b"0" if code[0].startswith(b"{{") else b" ") + blanked(code[0][1:])
