"""Symbols as agents write them, and the definitions that such a name fits."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable

from cidx import languages
from cidx.facts.expressions import Member
from cidx.facts.files import File
from cidx.facts.model import ROLE_ORDER, TYPE_KINDS, Flag
from cidx.query.references.occurrences import within_budget
from cidx.query.references.survey import STEPS_PER_FILE, STEPS_PER_USE
from cidx.semantics import routes
from cidx.semantics.conventions import implied_in
from cidx.semantics.modules import dotted_name, module_name
from cidx.semantics.resolver import Resolver
from cidx.semantics.types import is_alias
from cidx.semantics.values import Meaning, Module, Object, Symbol, symbols_in

_KEYWORDS = (
    "async|class|const|def|defp|enum|export|fn|fun|func|function|interface|let|module|new|private|protected|pub|public"
    "|static|struct|trait|type|union|val|var"
)
_PREFIX = re.compile(rf"^(?:(?:{_KEYWORDS})\s+(?=\S))+|^@(?=\w)")
_RECEIVER = re.compile(r"^\((?:\w+\s+)?\*?([\w.]+)(?:\[[^\]]*\])?\)[\s.]*(?=\w)")
_SUFFIX = re.compile(r"(?<=[\w$?!>\]])\s*\(.*$|[:;]$", re.DOTALL)
_TYPE_ARGUMENTS = re.compile(r"(?<=\w)(?:<[^<>]*>|\[[^\[\]]*\])")
_SEPARATOR = re.compile(r"::|->|(?<=\w)#|[.:/\\]")
_DECLARING = re.compile(r"^#\s*define\b|[*&]")
_DECORATION = re.compile(r"^[*&]+|(?<![\w$])\$(?!this\b)|(?:::|\.)class$")
_DERIVED_NAME = re.compile(r"[a-z][\w.-]*[._][a-z]+")
_MOST_PARTS = 16
_MOST_IMPLYING_FILES = 200
_FEW_FILES = 50
_MOST_COPIES = 300
_BYTES_READ = 64 << 20

TEXT_KINDS = ("heading", "key")


def parts_of(written: str) -> list[str]:
    """`def Cart::total()` as `Cart` and `total`."""
    text = _RECEIVER.sub(r"\1.", _PREFIX.sub("", unquoted(written)))
    text = _TYPE_ARGUMENTS.sub("", _SUFFIX.sub("", text))
    parts = [part.strip() for part in _SEPARATOR.split(text) if part.strip()][-_MOST_PARTS:]
    if len(parts) > 1:
        parts = [part for part in parts[:-1] if part not in ("self", "this", "$this", "cls", "prototype")] + parts[-1:]
    return parts or [text or written]


def _undecorated(text: str) -> str:
    """Without types and modifiers before the name, a `$` sigil or `::class`; `Router@dispatch` has a separator."""
    head = _TYPE_ARGUMENTS.sub("", _SUFFIX.sub("", _RECEIVER.sub(r"\1.", _PREFIX.sub("", unquoted(text)))))
    *before, name = head.split() or [""]
    if before and head == unquoted(text) and not _DECLARING.search(head):
        return text  # a phrase, whose last word is not what was asked for
    return _DECORATION.sub("", name).replace("@", ".")


def unquoted(text: str) -> str:
    text = text.strip().strip("`").strip()
    return text[1:-1] if len(text) > 2 and text[0] == text[-1] in "'\"" else text


class Finder:
    """Looks symbols up by name. If too many files define one, it reads the `wanted` ones and those `near` a path."""

    def __init__(self, resolver: Resolver, wanted: Callable[[File], bool] | None = None, near: str = "") -> None:
        self._resolver = resolver
        self._wanted = wanted
        self._near = near
        self.unread = 0  # wanted files that may define a name that was asked for

    def fitting(self, text: str) -> list[Symbol]:
        """What the text names as it stands, or else once the rest of a pasted declaration is taken off."""
        found = self._fitting(text)
        if not found and (bare := _undecorated(text)) not in ("", text):
            found = self._fitting(bare)
        return found + self._routes_spelt(text) if _holds_code(found) else self._implied(text) or found

    def _routes_spelt(self, text: str) -> list[Symbol]:
        """The name of a route may hold dots, and so also spell a function."""
        resolver, whole = self._resolver, unquoted(text)
        if "." not in whole or not _DERIVED_NAME.fullmatch(whole):
            return []
        holders = set(resolver.store.mentioning(whole))
        files = (each for each in routes.route_files(resolver) if each in holders)
        found: list[Symbol] = []
        for file in (each for each in files if any(link.text == whole for link in resolver.body(each).links)):
            resolver.memo.allow(STEPS_PER_FILE)
            found += (each for each in implied_in(resolver, file) if each.name == whole)
        return found

    def _implied(self, text: str) -> list[Symbol]:
        """What only a framework defines: a route by its name or its path, a column."""
        resolver, whole, parts = self._resolver, unquoted(text), parts_of(text)
        holders = [file for file in resolver.store.mentioning(parts[-1]) if file.language and not file.problem]
        found: list[Symbol] = []
        for file in sorted(holders, key=lambda each: ROLE_ORDER[each.role])[:_MOST_IMPLYING_FILES]:
            resolver.memo.allow(STEPS_PER_FILE)
            found += implied_in(resolver, file)
        whole_names = [each for each in found if each.name in (whole, whole.strip("/"), whole.lstrip("/"))]
        fitting = whole_names or [each for each in found if each.name == parts[-1]]
        # The file of such a route does not spell its name, or not with the namespace.
        is_derived = not fitting and (_DERIVED_NAME.fullmatch(whole) or re.search(r"\w:\w", whole))
        if not is_derived and (len(parts) < 2 or whole_names or not fitting):
            return fitting
        in_namespace = [each.route.symbol for each in routes.named(resolver, whole)]
        return list(dict.fromkeys(in_namespace)) or [each for each in fitting if is_qualified_by(resolver, each, parts)]

    def _fitting(self, text: str) -> list[Symbol]:
        """Own members win over inherited ones. A module answers only to a name that no definition has."""
        parts = parts_of(text)
        literal = self.named(unquoted(text))
        if parts == [unquoted(text)]:
            found = literal
        else:
            found = [each for each in literal if each.definition.kind not in TEXT_KINDS] or self._qualified(parts)
        return found or [self._resolver.symbol(file, -1) for file in _modules(self._resolver, parts)] or literal

    def named(self, name: str) -> list[Symbol]:
        files, unread = within_budget(self._resolver.store.defining(name), _BYTES_READ, self._near, self._wanted)
        self.unread = max(self.unread, sum(map(self._wanted, unread)) if self._wanted else len(unread))
        return [each for file in files for each in self._resolver.named(file, name)]

    def _qualified(self, parts: list[str]) -> list[Symbol]:
        resolver = self._resolver
        *qualifier, name = parts
        if not qualifier:
            return self.named(name)
        own: list[Symbol] = []
        inherited: list[Symbol] = []
        holders = self._qualified(qualifier) + [resolver.symbol(file, -1) for file in _modules(resolver, qualifier)]
        for holder in holders:
            for referent in _member(resolver, holder, name):
                if referent.symbol:
                    is_own = referent.holder is None or referent.holder.symbol in resolver.declarations(holder)
                    (own if is_own else inherited).append(referent.symbol)
        is_common = len(resolver.store.defining(name)) > _FEW_FILES
        spelt = [] if own and is_common else self._by_full_name(parts)
        exact = [each for each in spelt if resolver.qualified(each) == ".".join(parts)]
        if exact:  # `Cart.Cart` is the constructor, not the class in the file `Cart`
            own = exact + [each for each in own if resolver.qualified(each) != name]
        # A heading that documents `api.call` must not hide the code that it documents.
        code = next((each for each in (own, spelt, inherited) if _holds_code(each)), [])
        return list(dict.fromkeys(code + (own or spelt or inherited)))

    def _by_full_name(self, parts: list[str]) -> list[Symbol]:
        """Some names hold dots themselves, so each ending of the parts is tried as the name."""
        names = (".".join(parts[start:]) for start in range(len(parts)))
        return [each for name in names for each in self.named(name) if is_qualified_by(self._resolver, each, parts)]


def without_copies(resolver: Resolver, symbols: list[Symbol]) -> list[Symbol]:
    """A private variable that only takes another of these, as `const { save } = useCart()` does, is like an import."""

    def is_a_copy(symbol: Symbol) -> bool:
        if symbol.definition.kind not in ("variable", "constant") or not symbol.definition.flags & Flag.PRIVATE:
            return False
        resolver.memo.allow(STEPS_PER_USE)
        taken = (
            each for each in resolver.shape(symbol).values if isinstance(each, Member) and each.name == symbol.name
        )
        sources = (source for each in taken for source in symbols_in(resolver.meaning(symbol.file, each)))
        return any(each != symbol and each in symbols for each in sources)

    kept = [each for each in symbols if not is_a_copy(each)] if 1 < len(symbols) <= _MOST_COPIES else symbols
    return kept or symbols


def _holds_code(symbols: list[Symbol]) -> bool:
    return any(each.definition.kind not in TEXT_KINDS for each in symbols)


def is_qualified_by(resolver: Resolver, symbol: Symbol, parts: list[str]) -> bool:
    """Whether the parts end the symbol's full name, which starts with its file's path, package or folder."""
    file = symbol.file
    inside = _SEPARATOR.split(resolver.qualified(symbol))
    package = _SEPARATOR.split(dotted_name(resolver, file))
    prefixes = (_module_path(resolver, file), package, file.path.split("/")[:-1], _SEPARATOR.split(file.path))
    return any([*prefix, *inside][-len(parts) :] == parts for prefix in prefixes)


def _member(resolver: Resolver, holder: Symbol, name: str) -> Meaning:
    resolver.memo.allow(STEPS_PER_USE)
    view = resolver.of(holder.file)
    if holder.index == -1:
        return view.member(Module(holder.name, (holder.file,)), name)
    if holder.definition.kind in TYPE_KINDS and not is_alias(resolver, holder):
        return view.member(Object(holder), name)
    return view.member(resolver.value_of(holder), name)


def _modules(resolver: Resolver, parts: list[str]) -> list[File]:
    layout, last = resolver.store.layout, parts[-1]
    code = [each for each in languages.every_language() if each.content == "code"]
    paths = [path for each in code for suffix in each.suffixes for path in layout.by_name.get(last + suffix, ())]
    for folder, inside in layout.by_folder.items():
        if folder.endswith(last) and posixpath.basename(folder) == last:
            paths += inside
    keys = {each.key for each in code}
    files = (resolver.store.by_path[path] for path in sorted(set(paths)))
    return [file for file in files if file.language in keys and _module_path(resolver, file)[-len(parts) :] == parts]


def _module_path(resolver: Resolver, file: File) -> list[str]:
    *folders, name = file.path.split("/")
    module = module_name(resolver, file)
    return [*folders, module] if name.startswith(module + ".") or name == module else folders
