"""The types that a docstring declares, in the styles of Sphinx, Epytext, Google and NumPy."""

from __future__ import annotations

import re
from functools import reduce

from cidx.facts.expressions import Expr, Member, Name
from cidx.facts.files import File
from cidx.languages.python.meaning import standard
from cidx.languages.python.meaning.strings import whole_path
from cidx.semantics.db import Db
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.values import UNKNOWN, Foreign, Object, Symbol, Type, Value, union

RESULT = "return"  # no parameter can have this name

_ANY_STYLE = re.compile(rb"[:@](?:type |rtype:)|:param \S+ \w+:|(?:Args|Arguments|Parameters|Returns):?\r?\n")
_DOCSTRING = re.compile(r""":[ \t]*(?:#.*)?\s*[rRuU]?(\"\"\"|''')((?s:.*?))\1""")
_INNER_DEFINITION = re.compile(r"\n\s*(?:async def|def|class)\s")
_WRAPPED = r".+(?:\n[ \t]+[^\s:@].*)*"  # a field goes on to the next one, or to a blank line
_FIELDS = (
    re.compile(rf"^[ \t]*[:@]type (?P<name>\w+):(?P<type>{_WRAPPED})", re.MULTILINE),
    re.compile(r"^[ \t]*:(?:param|parameter|arg|argument) (?P<type>[^:\n]+) (?P<name>\w+):", re.MULTILINE),
)
_RESULT_FIELD = re.compile(rf"^[ \t]*[:@]rtype:({_WRAPPED})", re.MULTILINE)
_HEADING = re.compile(r"^[ \t]*(?:(?P<google>[A-Z][\w ]*):|(?P<numpy>[A-Z][\w ]*)\n[ \t]*-{3,})[ \t]*$", re.MULTILINE)
_ENTRIES = {
    "google": re.compile(r"(?P<name>\w+) \((?P<type>.+?)\):.*"),
    "numpy": re.compile(r"(?P<name>\w+) : (?P<type>.+)"),
}
_RESULTS = {"google": re.compile(r"(.+?):(?: .*)?"), "numpy": re.compile(r"(?:\w+ : )?(.+)")}
_PARAMETER_HEADINGS = frozenset({"Args", "Arguments", "Parameters"})

_ROLE = re.compile(r"(?::\w+)+:`(?:[^`<]*<)?[~!]?([^`>]+)>?`|[LC]\{([^}]+)\}")
_REMARK = re.compile(r",\s*(?:optional|default\b).*|\.$")
_ALTERNATIVES = re.compile(r"(?:\s+or\s+|\s*\|\s*)(?![^\[]*\])")
_CONTAINER = re.compile(r"(\w+)(?:\[(.+)\]|\((.+)\)| of (.+))")
_DOTTED = re.compile(r"\.?[^\W\d]\w*(?:\.[^\W\d]\w*)*")
_LONGEST_TYPE = 200
_MOST_LINES = 400


def documented(db: Db, function: Symbol, name: str) -> Value | None:
    """The type of a parameter, or of `RESULT`. A constructor's parameters may be in the docstring of its class."""
    file = function.file
    if file.store or not db.store.shared((__name__, file.id), lambda: bool(_ANY_STYLE.search(db.store.text(file)))):
        return None
    owner = db.owner(function) if function.name == "__init__" and name != RESULT else None
    for holder in filter(None, (function, owner)):
        if written := db.memo.get(("documented", holder), dict[str, str](), _declarations, db, holder).get(name):
            text = " ".join(_ROLE.sub(lambda role: role[1] or role[2], written).replace("`", "").split())
            return _value(db, file, _REMARK.sub("", text)) if len(text) <= _LONGEST_TYPE else None
    return None


def _declarations(db: Db, symbol: Symbol) -> dict[str, str]:
    definition = symbol.definition
    last = min(definition.end_line, definition.line + _MOST_LINES)
    source = "\n".join(line.rstrip() for line in db.store.lines(symbol.file)[definition.line - 1 : last])
    match = _DOCSTRING.search(source) if definition.doc else None
    if match is None or _INNER_DEFINITION.search(source, 0, match.start()):
        return {}
    text = match[2]
    found = {each["name"]: each["type"] for field in _FIELDS for each in field.finditer(text)}
    found.update((RESULT, each) for each in _RESULT_FIELD.findall(text))
    headings = list(_HEADING.finditer(text))
    for heading, following in zip(headings, (*headings[1:], None), strict=False):
        style = heading.lastgroup or ""
        entries = _outermost(text[heading.end() : following.start() if following else None])
        if heading[style] in _PARAMETER_HEADINGS:
            found.update((each["name"], each["type"]) for each in map(_ENTRIES[style].fullmatch, entries) if each)
        elif heading[style] == "Returns" and len(entries) == 1 and (result := _RESULTS[style].fullmatch(entries[0])):
            found[RESULT] = result[1]
    return found


def _outermost(section: str) -> list[str]:
    """The lines that are indented as the first is. Deeper ones describe them."""
    lines = [(len(line) - len(line.lstrip()), line.strip()) for line in section.split("\n") if line.strip()]
    return [text for indent, text in lines if indent == lines[0][0]]


def _value(db: Db, file: File, text: str) -> Value:
    return union(_option(db, file, each.strip()) for each in _ALTERNATIVES.split(text))


def _option(db: Db, file: File, text: str) -> Value:
    """Nothing checks a docstring, and "list" or "dict" often means anything like one, so those stay open."""
    if text in standard.SCALAR_TYPES or text in ("bool", "None"):
        return Foreign(text)
    if container := _CONTAINER.fullmatch(text):
        outer, inner = standard.SYNONYMS.get(container[1], container[1]), container[container.lastindex or 0]
        if outer in ("Optional", "Union"):
            return _value(db, file, inner.replace(",", "|"))
        if outer in standard.SEQUENCES or outer.title() in standard.SEQUENCES:
            return union((Foreign("list", (_value(db, file, inner),)), UNKNOWN))
        if outer in standard.MAPPINGS:
            return union((Foreign("dict", (UNKNOWN, _value(db, file, inner.partition(",")[2]))), UNKNOWN))
    named = _named(db, file, text) if _DOTTED.fullmatch(text) else UNKNOWN
    return named.instance if isinstance(named, Type) and isinstance(named.instance, Object) else UNKNOWN


def _named(db: Db, file: File, dotted: str) -> Value:
    """As the file would write it; by its whole path; or, after a dot, the one class of that name, as in Sphinx."""
    first, *rest = dotted.lstrip(".").split(".")
    start: Expr = Name(first)
    if isinstance(value := db.value(file, reduce(Member, rest, start)), Type):
        return value
    if not dotted.startswith(".") or rest:
        return value_of_meaning(db, whole_path(db, file, dotted)[-1:])
    classes = [each for each in db.definitions(first, file) if each.definition.kind == "class"]
    return db.value_of(classes[0]) if len(classes) == 1 else UNKNOWN
