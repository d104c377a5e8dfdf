"""Attributes and blocks that hold code: Angular's bindings and control flow, Thymeleaf's, and event handlers."""

from __future__ import annotations

import re

from cidx.facts.expressions import Literal, Member, Name, Special
from cidx.facts.model import READ, WRITE, Link
from cidx.languages.html.reading import NAME, Reader, Value, scripted
from cidx.languages.html.vocabulary import BOUND, ELEMENT, INPUT, TRANSLATION

_CLAUSE = re.compile(rb"[^;]+")
_LOOP = re.compile(rb"\s*(?:let\s+)?(%s)\s+of\s" % NAME)
_LET = re.compile(rb"\s*let\s+(%s)\s*=?" % NAME)
_ALIAS = re.compile(rb"(?:^|(?<=[\s;]))as\s+(%s)\s*$" % NAME)
_CLAUSE_WORD = re.compile(rb"\s*(?:track|trackBy|then|when|on|context)\b:?")
_SPRING_EXPRESSION = re.compile(rb"([$*])\{((?:[^{}]|\{[^{}]*\})*)\}")
_EACH = re.compile(rb"\s*(%s)\s*(?:,\s*(%s)\s*)?:" % (NAME, NAME))
_WITH = re.compile(rb"(%s)\s*=\s*(?=[$*]\{)" % NAME)
_FRAGMENT = re.compile(rb"\s*(?:~\{)?\s*([\w/-]+)\s*(?:::|\}|$)")
_MESSAGE = re.compile(rb"#\{([\w.-]+)")
_BRACKET = re.compile(rb"""[(){}]|"[^"\n]*"|'[^'\n<>]*'""")
_ATTRIBUTE = re.compile(rb"""\s++([^\s"'=<>]++)(?:\s*+=\s*+(?:"[^"]{0,4000}+"|'[^']{0,4000}+'|[^\s>]++))?""")
_CAMEL_CASE = re.compile(r"[a-z]+[A-Z]\w*")
_OF_ANY_ELEMENT = ("class", "style")
_LONGEST_ELEMENT = 100_000

HANDLER = scripted(Name)  # `onclick`, whose names are the page's globals
REACTIVE = scripted(lambda name: Member(None, name))  # the attributes of Alpine and Vue, whose names are some object's


def closing(source: bytes, start: int) -> int:
    """Where the bracket at an offset is closed."""
    depth = 0
    for found in _BRACKET.finditer(source, start, start + _LONGEST_ELEMENT):
        depth += (found[0] in b"({") - (found[0] in b")}")
        if not depth:
            return found.start()
    return min(len(source), start + _LONGEST_ELEMENT)


def element_end(source: bytes, element: bytes, start: int) -> int:
    """Where the element whose opening tag holds an offset ends."""
    depth = 1
    tags = re.compile(rb"<(/?)%s(?![\w-])" % re.escape(element))
    tag_end = re.compile(rb"""(?:[^>"']|"[^"]*"|'[^']*')*+>""").match(source, start)
    if tag_end is None or tag_end[0].endswith(b"/>"):
        return tag_end.end() if tag_end else len(source)
    for found in tags.finditer(source, start, start + _LONGEST_ELEMENT):
        if not (depth := depth + (-1 if found[1] else 1)):
            return found.start()
    return tag_end.end()


def microsyntax(reader: Reader, start: int, end: int, first: int, last: int) -> None:
    """`let item of items; track item.id` or `user$ | async as user`. Its names are visible from `first` to `last`."""
    source, previous = reader.source, None
    for clause in _CLAUSE.finditer(source, start, end):
        begin, stop = clause.span()
        if loop := _LOOP.match(source, begin, stop):
            items = reader.read(loop.end(), stop)
            reader.declare(loop[1], loop.start(1), items and reader.dialect.item(reader.short(items)), first, last)
        elif named := _LET.match(source, begin, stop):
            reader.declare(named[1], named.start(1), None, first, last)
        else:
            alias, word = _ALIAS.search(source, begin, stop), _CLAUSE_WORD.match(source, begin, stop)
            value = reader.read(word.end() if word else begin, alias.start() if alias else stop)
            if alias:
                reader.declare(alias[1], alias.start(1), value or previous, stop, last)
            previous = value


def selectors(reader: Reader, element: bytes, start: int) -> None:
    """The names in an opening tag that may select a component or a directive, and the attributes that those take."""
    offset, names = start, dict[str, int]()
    while found := _ATTRIBUTE.match(reader.source, offset):
        names[found[1].strip(b"[()]*/").decode(errors="replace")], offset = found.start(1), found.end()
    selecting = {name: at for name, at in names.items() if _CAMEL_CASE.fullmatch(name)}
    selecting |= {element.decode(errors="replace"): start} if b"-" in element else {}
    for name, at in selecting.items():
        reader.link(name.encode(), at, ELEMENT)
    place = Literal(" ".join(selecting))
    for name, at in names.items() if selecting else ():
        if name.isidentifier() and name not in _OF_ANY_ELEMENT:
            reader.facts.links.append(Link(reader.line(at), name, place, INPUT))


def bound_member(reader: Reader, element: bytes, attribute: bytes, offset: int) -> None:
    """`[input]` and `(output)` name members of the element's component."""
    name = attribute.strip(b"[()]").decode(errors="replace")
    if name.isidentifier() and (b"-" in element or not name.islower()):
        target = Special(BOUND, (Literal(element.decode(errors="replace")), Literal(name)))
        reader.use(name, offset, target, WRITE if attribute.startswith(b"[") else READ)


def thymeleaf(reader: Reader, attribute: bytes, start: int, end: int, first: int, last: int) -> None:
    """`${a.b}` starts from a variable, and `*{b}` from the `th:object` around it."""
    source, values = reader.source, dict[int, Value]()
    for found in _SPRING_EXPRESSION.finditer(source, start, end):
        outer = reader.dialect
        if found[1] == b"*":
            selected = reader.visible("*", start)
            reader.dialect = outer.inside(selected.value if selected else None)
        values[found.start()] = reader.read(*found.span(2))
        reader.dialect = outer
    value = next(iter(values.values()), None)
    if attribute == b"each" and (loop := _EACH.match(source, start, end)):
        reader.declare(loop[1], loop.start(1), value and reader.dialect.item(reader.short(value)), first, last)
        if loop[2]:
            reader.declare(loop[2], loop.start(2), None, first, last)
    elif attribute == b"object":
        reader.declare(b"*", start, value, first, last)
    elif attribute == b"with":
        for name in _WITH.finditer(source, start, end):
            reader.declare(name[1], name.start(1), values.get(name.end()), end, last)
    elif attribute in (b"replace", b"insert", b"include", b"decorate") and (
        fragment := _FRAGMENT.match(source, start, end)
    ):
        reader.link(fragment[1] + b".html", start)
    for message in _MESSAGE.finditer(source, start, end):
        reader.link(message[1], message.start(), TRANSLATION)
