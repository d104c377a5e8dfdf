"""HTML, with its scripts and the templates written in it: Django, Jinja, Twig, Go's, Thymeleaf and Angular."""

import re

from cidx.languages.policy import Language

_TAG = re.compile(rb"\{%-? *\w+[^\n]*%\}|\{\{-? *[\w.]+[^\n{}]*\}\}")
_PROSE_ABOUT_TEMPLATES = re.compile(rb"(?m)^\.\. |::\r?$|``|^={4,}\r?$")


def _is_a_text_template(content: bytes) -> bool:
    head = content[:8_000]
    return (b"{%" in head or b"{{" in head) and bool(_TAG.search(head)) and not _PROSE_ABOUT_TEMPLATES.search(head)


_TEMPLATES = (".jinja", ".jinja2", ".j2", ".djhtml", ".twig", ".njk", ".gohtml", ".tmpl", ".hbs", ".liquid")

LANGUAGES = (
    Language(name="html", suffixes=(".html", ".htm", *_TEMPLATES), family="javascript"),
    Language(name="html", dialect="text-template", suffixes=(".txt",), family="javascript", claims=_is_a_text_template),
)
