"""Rewrites Razor as C# on the same lines: a class whose members are its `@code`, and whose markup is a method."""

from __future__ import annotations

import re
from typing import Final

from cidx.facts.expressions import Literal
from cidx.facts.model import Link
from cidx.languages.razor import vocabulary as razor
from cidx.lower.elements import Document

SCAFFOLD: Final = "__"  # the name of the class, and of the methods that hold markup
BASE: Final = "__base"  # that of the field whose type the class inherits

_OPEN = f"void {SCAFFOLD}(){{"
_STRING = r"""\$?@\$?"(?:[^"]|"")*+"|"(?:\\.|[^"\\\n])*+"|'(?:\\[^'\n]{1,6}|\\'|[^'\\\n])'"""
_COMMENT = r"@\*.*?(?:\*@|\Z)"
_IN_MARKUP = re.compile(rf"{_COMMENT}|@@|(?<!\w)@|@(?=\()|<(?P<closes>/?)(?P<tag>[A-Za-z][\w:.-]*)", re.DOTALL)
_IN_TAG = re.compile(rf"""{_COMMENT}|(?P<name>@?[\w:.-]++)\s*=\s*(?P<quote>["']?)|@|/?>|<""", re.DOTALL)
_IN_CODE = re.compile(rf"{_COMMENT}|//[^\n]*|/\*.*?\*/|{_STRING}|[{{}}]|@[:<]?|<(?=[A-Za-z/!])", re.DOTALL)
_BRACKET = re.compile(rf"{_STRING}|[()\[\]]")
_NAME = re.compile(r"(?:await\s+)?[^\W\d]\w*")
_STEP = re.compile(r"[?!]?\.[^\W\d]\w*|(?:<[\w.,<> ]+>(?=\()|[?!](?=\[))?(?P<bracket>[(\[])")
_DIRECTIVE = re.compile(
    r"(page|model|inject|inherits|implements|layout|namespace|attribute|typeparam|rendermode|(?:add|remove)TagHelper"
    r"|tagHelperPrefix|preservewhitespace|using(?![ \t]*\())(?:[ \t]++([^\n]*)|(?=\n|\Z))"
)
_BLOCK = re.compile(r"(?P<members>code|functions)\s*\{|(?:section\s+\w+\s*)\{|(?P<plain>\{)")
_STATEMENT = re.compile(
    r"(?:if|for|foreach|while|switch|using|lock|await\s+foreach|helper\s+\w+)\s*(?=\()|(?:do|try)\s*(?=\{)"
)
_CLAUSE = re.compile(r"\s*(?:else\s+if\s*(?=\()|(?:else|catch|finally)\s*(?=[({]))")
_BRACE, _TRAILER = re.compile(r"\s*\{"), re.compile(r"\s*while\s*(?=\()")
_LOOKS_LIKE_CODE = re.compile(
    r"!?[^\W\d]\w*(?:[?!]?\.[^\W\d]\w*)*(?:[(\[].*|\s*(?:=>|[=!<>]=|\?\?|&&|\|\|).+|\s+[?<>+-]\s.+)?|\(.*|async .*",
    re.DOTALL,
)
_UNQUOTED = re.compile(r"[^\W\d][\w.]*")
_TYPE_PARAMETER = re.compile(r"T(?:[A-Z][a-z]\w*)?")
_VOID = frozenset(
    {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
)
_OF_THE_MODEL = ("asp-for", "asp-validation-for", "for")
_DEEPEST = 60


class Transcript:
    """`usings` are kept apart from the `body`, since C# has them before the class."""

    def __init__(self, document: Document) -> None:
        self._document, self._text, self._depth = document, document.text, 0
        self._body: list[tuple[int, str]] = [(0, f"partial class {SCAFFOLD}{{{_OPEN}")]
        self._usings: list[tuple[int, str]] = []
        self.links: list[Link] = []
        self.namespace = ""
        self._markup(0, len(self._text))
        self.body, self.usings = self._placed(self._body) + b"\n}}", self._placed(self._usings)

    def _placed(self, pieces: list[tuple[int, str]]) -> bytes:
        parts, line = list[str](), 1
        for offset, code in pieces:
            skipped = max(0, self._document.line(offset) - line)
            parts += "\n" * skipped, code
            line += skipped + code.count("\n")
        return "".join(parts).encode()

    def _copy(self, start: int, end: int, form: str = "%s") -> int:
        self._body.append((start, form % self._text[start:end]))
        return end

    def _evaluate(self, start: int, end: int, before: str = "") -> int:
        return self._copy(start, end, f"_=({before}%s);") if self._text[start:end].strip() else end

    def _link(self, text: str, offset: int, kind: str, value: str | None = None) -> None:
        self.links.append(
            Link(self._document.line(offset), text, None, kind, None if value is None else Literal(value))
        )

    # Markup

    def _markup(self, at: int, end: int, *, is_one_element: bool = False) -> int:
        """Reads up to an offset, or to the end of the element that starts here."""
        element, depth = "", 0
        while found := _IN_MARKUP.search(self._text, at, end):
            at = found.end()
            if found[0] == "@":
                at = self._transition(at)
            elif tag := found["tag"]:
                element = element or tag
                at, is_closed = self._tag(tag, at, end)
                if tag == element:
                    depth += -1 if found["closes"] else not is_closed and tag not in _VOID
                if is_one_element and depth <= 0:
                    return at
        return max(at, end)

    def _tag(self, tag: str, at: int, end: int) -> tuple[int, bool]:
        """Returns where it ends, and whether it closes itself."""
        is_component, given = tag.rpartition(".")[2][:1].isupper(), dict[str, tuple[str, int]]()
        if is_component or tag.startswith("vc:"):
            name = tag if is_component else tag[3:].title().replace("-", "")
            self._link(name, at, razor.COMPONENT if is_component else razor.VIEW_COMPONENT)
        while (found := _IN_TAG.search(self._text, at, end)) and found[0] not in (">", "/>", "<"):
            at = self._transition(found.end()) if found[0] == "@" else found.end()
            if (name := found["name"]) and found["quote"]:
                start, at = at, self._value(tag, name, found["quote"], at, is_component)
                if "@" not in (value := self._text[start : at - 1]):
                    given[name] = (value, start)
            elif name and name.startswith("@") and (bare := _UNQUOTED.match(self._text, at)):
                at = self._evaluate(at, bare.end())
            if name and is_component and (parameter := name.removeprefix("@bind-").partition(":")[0]).isidentifier():
                self._link(parameter, found.start(), razor.PARAMETER, tag)
        for name, (value, offset) in given.items():
            if name in razor.HELPERS or (tag, name) == ("partial", "name"):
                other = given.get(razor.DEPENDS_ON.get(name, ""), ("", 0))[0]
                self._link(value, offset, name if name in razor.HELPERS else razor.PARTIAL, other)
        return (max(at, end), True) if found is None else (found.end() - (found[0] == "<"), found[0] != ">")

    def _value(self, tag: str, name: str, quote: str, start: int, is_component: bool) -> int:
        """The value of a directive is code, and so may be that of a component's parameter. Returns its end."""
        text, at = self._text, start
        marks = re.compile(f"{quote}|@@|(?<!\\w)@|@(?=\\()")
        plain = text[start : max(text.find(quote, start), start)]
        is_of_model = name in _OF_THE_MODEL and (name != "for" or tag == "partial")
        is_code = name.startswith("@") or name in ("asp-items", "model") or is_of_model or is_component
        is_code |= tag.startswith("vc:")
        if is_component and _TYPE_PARAMETER.fullmatch(name) and "(" not in plain and plain:
            return self._copy(start + plain.startswith("@"), start + len(plain), "_=default(%s);") + 1
        if is_code and "@" not in plain and _LOOKS_LIKE_CODE.fullmatch(plain):
            opening = plain.find("(")
            stop = start + len(plain)
            if plain.count("(") > plain.count(")"):  # a string inside it has the same quotes
                stop = max(text.find(quote, self._closing(start + opening)), stop)
            return self._evaluate(start, stop, f"{razor.MODEL}." if is_of_model else "") + 1
        while (found := marks.search(text, at)) and found[0] != quote:
            at = self._transition(found.end()) if found[0] == "@" else found.end()
        return found.end() if found else len(text)

    # Code

    def _closing(self, start: int) -> int:
        """Past the bracket that closes the one at an offset; or the end of its line if none does."""
        depth = 0
        for found in _BRACKET.finditer(self._text, start, start + 20_000):
            if not (depth := depth + (found[0] in "([") - (found[0] in ")]")):
                return found.end()
        return self._line_end(start)

    def _line_end(self, at: int) -> int:
        end = self._text.find("\n", at)
        return len(self._text) if end < 0 else end

    def _transition(self, at: int) -> int:
        """What follows an `@`."""
        text = self._text
        if (directive := _DIRECTIVE.match(text, at)) and not text[text.rfind("\n", 0, at) + 1 : at - 1].strip(
            "\ufeff \t"
        ):
            self._directive(directive[1], (directive[2] or "").strip().rstrip(";"), at)
            return directive.end()
        if block := _BLOCK.match(text, at):
            if block.lastgroup is None:  # a section holds markup
                return block.end()
            self._body.append((at, "}" if block["members"] else ""))
            end = self._code(block.end())
            self._body.append((end - 1, _OPEN if block["members"] else ";"))
            return end
        if head := _STATEMENT.match(text, at):
            return self._statement(head)
        name = _NAME.match(text, at)
        end = self._closing(at) if text.startswith("(", at) else name.end() if name else at
        while name and (step := _STEP.match(text, end)):
            end = self._closing(step.end() - 1) if step["bracket"] else step.end()
        return self._evaluate(at, end)

    def _directive(self, word: str, rest: str, at: int) -> None:
        members = {"model": f"{rest} {razor.MODEL_FIELD};", "inject": f"{rest};", "inherits": f"{rest} {BASE};"}
        if word == "using":
            self._usings.append((at, f"using {rest};"))
        elif word == "namespace":
            self.namespace = rest
        elif word in ("page", "layout"):
            self._link(rest.strip('"'), at, razor.PAGE if word == "page" else razor.COMPONENT)
        elif rest and word in (*members, "implements", "attribute"):
            member = members.get(word) or (f"{rest} {SCAFFOLD};" if word == "implements" else rest)
            self._body.append((at, f"}}{member}{_OPEN}"))

    def _statement(self, first: re.Match[str]) -> int:
        """With its `else`, `catch` and `finally`."""
        text, at = self._text, first.start()
        head: re.Match[str] | None = first
        while head:
            end = self._closing(head.end()) if text.startswith("(", head.end()) else head.end()
            self._body.append((head.start(), re.sub(r"^helper\b", "void", text[head.start() : end])))
            if (brace := _BRACE.match(text, end)) is None:
                self._body.append((end, ";"))
                return end
            self._body.append((end, "{"))
            at = self._code(brace.end())
            self._body.append((at - 1, "}"))
            head = _CLAUSE.match(text, at) or (_TRAILER.match(text, at) if head[0].startswith("do") else None)
        return at

    def _code(self, start: int) -> int:
        """Up to and past the brace that closes a block. Markup may stand where a statement would."""
        if self._depth >= _DEEPEST:
            return start
        self._depth += 1
        text, at, depth, is_fresh = self._text, start, 0, True
        while found := _IN_CODE.search(text, at):
            word, before, at = found[0], text[at : found.start()].rstrip(), found.end()
            is_fresh = before[-1] in ";:" if before else is_fresh
            depth += (word == "{") - (word == "}")
            if depth < 0:
                break
            if word in ("@:", "@<") or word.startswith("@*") or (word in "@<" and is_fresh):
                self._copy(start, found.start())
                start = at = self._embedded(found)
            elif not word.startswith("/"):
                is_fresh = word in "{}"
        self._copy(start, found.start() if found else len(text))
        self._depth -= 1
        return at if found else len(text)

    def _embedded(self, found: re.Match[str]) -> int:
        word, at, size = found[0], found.end(), len(self._text)
        if word == "@":
            return self._transition(at)
        if word == "@:":
            return self._markup(at, self._line_end(at))
        if word == "<" and self._text.startswith("!", at):
            return max(self._text.find(">", at) + 1, at)
        if word.endswith("<"):
            self._body.append((at, "()=>{" if word == "@<" else ""))
            at = self._markup(at - 1, size, is_one_element=True)
            self._body.append((at - 1, "}" if word == "@<" else ";"))
        return at
