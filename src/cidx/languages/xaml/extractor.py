"""The facts of a XAML file, as C#'s. Named elements are the fields of a nameless class, and resources are keys."""

from __future__ import annotations

import re
from typing import NamedTuple

from cidx.facts.expressions import Builtin, Either, Expr, Instance, Local, Member, Name, Space, This
from cidx.facts.model import READ, TYPE, WRITE, Binding, Definition, Facts, Flag, Link, Shape, Use
from cidx.languages.policy import Language
from cidx.languages.xaml.vocabulary import ATTACHED, HANDLER, RESOURCE
from cidx.lower.builder import FactsBuilder
from cidx.lower.elements import Document, End, Tag, Text

_OWN_NAMESPACE = re.compile(r"(?:clr-namespace|using):([\w.]+)")
_EXTENSION = re.compile(r"\s*\{\s*([\w:.]+)")
_KEYWORD = re.compile(r"\s*(?:(?:x:)?(\w+)\s*=)?\s*")
_PUNCTUATION = re.compile(r"'[^']*'|[{}(),]")
_PREFIXED = re.compile(r"(?:(\w+):)?(\w+)(?:\.(\w+))?")
_STEP = re.compile(r"'[^']*'|\[[^\]]*\]|\(?(?P<typed>\w+:\w+(?:\.\w+)?)\)?|(?P<name>[#$]?[^\W\d]\w*)|[(,]")
_BINDINGS = ("Binding", "CompiledBinding", "ReflectionBinding", "x:Bind", "TemplateBinding")
_NAMING_AN_ELEMENT = ("ElementName", "TargetName", "SourceName", "Storyboard.TargetName")
_NAMING_A_TYPE = ("x:DataType", "DataType", "TargetType", "AncestorType", "x:TypeArguments")
_CONTEXTS = ("DataContext", "BindingContext")
_DEEPEST = 12


class _Scope(NamedTuple):
    data: Expr | None = None  # what a binding starts from
    target: Expr | None = None  # what a style or a template is for
    compiled: Expr | None = None  # what `x:Bind` starts from


def extract(source: bytes, language: Language) -> Facts:
    return _Reader(Document(source)).read()


class _Reader:
    def __init__(self, document: Document) -> None:
        self._document, self._facts = document, FactsBuilder()
        self._namespaces: dict[str, Expr | None] = {}
        self._own: Expr | None = None
        self._facts.define(Definition("", "class", 1, 1, document.line(len(document.text)), flags=Flag.ANONYMOUS))

    def read(self) -> Facts:
        scopes, names = [_Scope()], [""]
        for piece in self._document.pieces():
            if isinstance(piece, Tag):
                scopes.append(self._open(piece, scopes[-1]))
                if names[-1].endswith(_CONTEXTS) and "." in names[-1] and "." not in piece.name:
                    made = self._type(Text(piece.name, piece.offset))
                    scopes[-3] = scopes[-3]._replace(data=self._hinted(made))
                names.append(piece.name)
            elif isinstance(piece, End):
                del scopes[-1], names[-1]
                if ":" in piece.name:
                    self._qualified(Text(piece.name, piece.offset))
        return self._facts.finish()

    def _use(self, name: str, offset: int, kind: int, target: Expr) -> Local:
        self._facts.mentions[name].others.append(Use(self._document.line(offset), kind, target))
        return self._facts.bind(Binding(None, (target,)))

    def _link(self, text: Text, kind: str, value: Expr | None = None) -> None:
        self._facts.links.append(Link(self._document.line(text.offset), text.text, None, kind, value))

    def _dotted(self, written: Text) -> Expr | None:
        held: Expr | None = None
        for name in written.text.split("."):
            held = self._use(
                name, written.offset, TYPE, Member(held, name, Space.TYPE) if held else Name(name, -1, Space.TYPE)
            )
        return held

    def _type(self, written: Text, suffix: str = "") -> Expr | None:
        """A value of it. One with no prefix is the platform's."""
        if extension := _EXTENSION.match(written.text):
            return self._extension(written, _Scope()) if extension[1] == "x:Type" else None
        found = _PREFIXED.match(written.text.strip())
        if found is None or found[1] == "x" or (not found[1] and not self._namespaces.get("")):
            return Instance(Builtin(found[2])) if found else None
        namespace = self._namespaces.get(found[1] or "")
        named = [Member(namespace, found[2] + each, Space.TYPE) for each in dict.fromkeys(("", suffix))]
        return Instance(self._use(found[2], written.offset, TYPE, Either(tuple(named)) if suffix else named[0]))

    def _qualified(self, written: Text) -> Expr | None:
        """A type, or `Type.Property`."""
        holder, name = self._type(written), written.text.partition(".")[2]
        if name and ":" in written.text:
            self._link(Text(name, written.offset), ATTACHED, holder)
        return None if name else holder

    def _hinted(self, value: Expr | None) -> Expr | None:
        """At run time the data may be anything else."""
        return value and self._facts.bind(Binding(None, (value, None)))

    def _open(self, tag: Tag, scope: _Scope) -> _Scope:
        for attribute, value in tag.attributes.items():
            if attribute.partition(":")[0] == "xmlns":
                own = _OWN_NAMESPACE.match(value.text)
                self._namespaces[attribute[6:]] = own and self._dotted(Text(own[1], value.offset))
        if "x:Class" in tag.attributes:
            self._own = Instance(self._dotted(tag.attributes["x:Class"]))
            scope = scope._replace(compiled=self._own)
        element, outer = self._qualified(Text(tag.name, tag.offset)), scope
        scope = self._entered(tag, scope)
        for attribute, value in tag.attributes.items():
            if attribute in ("x:Name", "Name", "x:Key") and not value.text.startswith("{"):
                self._define(tag, attribute, value, element)
            elif not attribute.startswith(("xmlns", "d:", "mc:", "x:")) and attribute not in _NAMING_A_TYPE:
                self._attribute(tag, attribute, value, element, outer if attribute in _CONTEXTS else scope)
        return scope

    def _entered(self, tag: Tag, scope: _Scope) -> _Scope:
        """A template and an element that is given its data do not have that of the elements around them."""
        types = {name: self._type(value) for name, value in tag.attributes.items() if name in _NAMING_A_TYPE}
        if tag.name.endswith(("Template", "Style", ".Columns")) or any(each in tag.attributes for each in _CONTEXTS):
            scope = scope._replace(data=None)
        if designed := tag.attributes.get("d:DataContext"):
            scope = scope._replace(data=self._hinted(self._extension(designed, scope)))
        if data := types.get("x:DataType") or types.get("DataType"):
            scope = scope._replace(data=data, compiled=data if tag.name.endswith("Template") else scope.compiled)
        return scope._replace(target=types.get("TargetType", scope.target))

    def _define(self, tag: Tag, attribute: str, name: Text, element: Expr | None) -> None:
        line, is_key = self._document.line(name.offset), attribute == "x:Key"
        if name.text.isidentifier() or (is_key and name.text):
            signature = f"{tag.name} {name.text}"
            defined = Definition(name.text, "key" if is_key else "field", line, line, line, signature, 0)
            self._facts.define(defined, None if is_key else Shape(values=(element,)))

    def _attribute(self, tag: Tag, attribute: str, value: Text, element: Expr | None, scope: _Scope) -> None:
        if ":" in attribute:
            self._qualified(Text(attribute, value.offset))
        elif ":" in tag.name and "." not in attribute:
            self._use(attribute, value.offset, WRITE, Member(element, attribute, Space.VALUE))
        if value.text.startswith("{"):
            self._extension(value, scope)
        elif attribute in _NAMING_AN_ELEMENT:
            self._element(value)
        elif attribute == "Path" and tag.name == "Binding":
            self._path(
                value, None if {"Source", "RelativeSource", "ElementName"} & tag.attributes.keys() else scope.data
            )
        elif attribute.endswith(("MemberPath", "ValuePath")):
            self._path(value, None)
        elif attribute == "Property" and ":" in value.text:
            self._qualified(value)
        elif attribute == "Property" and "." not in value.text:
            self._path(value, None if "TargetName" in tag.attributes else scope.target)
        elif attribute == "ResourceKey":
            self._link(value, RESOURCE)
        elif value.text.endswith("xaml"):
            self._link(Text(re.split(r";component/|,,,/|://\w*[\w.]*/", value.text)[-1], value.offset), "")
        elif value.text.isidentifier() and self._own:
            self._link(value, HANDLER, self._own)

    def _element(self, name: Text) -> Expr:
        return self._use(name.text, name.offset, READ, Member(This(0), name.text, Space.VALUE))

    def _extension(self, written: Text, scope: _Scope, depth: int = 0) -> Expr | None:
        """`{Name first, Key=value}`. Those that stand for a type or an element give a value of it."""
        found = _EXTENSION.match(written.text)
        if found is None or depth > _DEEPEST:
            return None
        name, arguments = found[1], _arguments(written, found.end())
        inner = {key: self._extension(each, scope, depth + 1) for key, each in arguments.items()}
        plain = {key: each for key, each in arguments.items() if not each.text.startswith("{")}
        first = next(
            (plain[key] for key in ("", "Path", "Type", "TypeName", "ResourceKey", "Member") if key in plain), None
        )
        inner |= {key: self._type(each) for key, each in plain.items() if key in _NAMING_A_TYPE}
        if name in _BINDINGS:
            start = {"x:Bind": scope.compiled, "TemplateBinding": scope.target}.get(name, scope.data)
            start = self._element(plain["ElementName"]) if "ElementName" in plain else start
            start = inner.get("Source", inner.get("RelativeSource", start))
            start = inner.get("DataType", start)
            return self._path(first, start) if first else start
        if name == "RelativeSource":
            return scope.target if first and first.text == "TemplatedParent" else inner.get("AncestorType")
        if name in ("x:Type", "d:DesignInstance", "DataTemplate"):
            return self._type(first) if first else inner.get("Type") or inner.get("")
        if first and name in ("x:Static", "x:Reference"):
            return (
                self._element(first)
                if name == "x:Reference"
                else self._path(first, None)
                if ":" in first.text
                else None
            )
        if first and name.endswith("Resource"):
            self._link(first, RESOURCE)
        elif ":" in name:
            made = self._type(Text(name, written.offset), "Extension")
            for key, each in arguments.items():
                if key and not name.startswith(("x:", "d:")):
                    self._use(key, each.offset, WRITE, Member(made, key, Space.VALUE))
        return None

    def _path(self, path: Text, start: Expr | None) -> Expr | None:
        held = start
        for step in _STEP.finditer(path.text):
            offset, name = path.offset + step.start(), step["name"] or ""
            if step["typed"] and step[0].startswith("("):
                held = self._qualified(Text(step["typed"], offset))
            elif step["typed"]:
                held, name = self._type(Text(step["typed"], offset)), step["typed"].partition(".")[2]
            elif name.startswith("#"):
                held, name = self._element(Text(name[1:], offset)), ""
            elif not name or name.startswith("$"):
                held, name = start if step[0] in "(," else None, ""
            if name:
                held = self._use(name, offset, READ, Member(held, name))
                held = None if name in _CONTEXTS else held
        return held


def _arguments(written: Text, start: int) -> dict[str, Text]:
    """By keyword, which is empty for the one that has none."""
    found: dict[str, Text] = {}
    depth = 0
    for mark in _PUNCTUATION.finditer(written.text, start):
        depth += (mark[0] in "{(") - (mark[0] in ")}")
        if depth < 0 or (not depth and mark[0] == ","):
            key = _KEYWORD.match(written.text, start)
            if key and (text := written.text[key.end() : mark.start()].strip().strip("'")):
                found.setdefault(key[1] or "", Text(text, written.offset + key.end()))
            start = mark.end()
        if depth < 0:
            break
    return found
