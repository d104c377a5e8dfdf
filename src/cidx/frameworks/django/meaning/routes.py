"""URL patterns. A list of them is known by the variable or the function that holds it."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from cidx.facts.expressions import Call, Collection, Expr, Literal, Member, Name
from cidx.facts.files import File
from cidx.facts.model import CALLABLE_KINDS, Import
from cidx.frameworks import spelt
from cidx.frameworks.django.meaning import names, nesting, routers
from cidx.frameworks.django.meaning.handlers import Handler, handlers
from cidx.frameworks.django.meaning.nesting import Word
from cidx.semantics.db import Db
from cidx.semantics.routing import Mount, Route
from cidx.semantics.sites import argument, text_of
from cidx.semantics.values import Module, Symbol, symbols_in

_PATTERNS = {"path": False, "re_path": True, "url": True}  # whether each takes a regular expression
_URL_MODULES = ("django.urls", "django.conf.urls")
_PASSING = ("i18n_patterns", "format_suffix_patterns", "include", "list", "tuple", "extend", "append", "insert")
_LANGUAGE = r"[a-z]{2,3}(?:-\w+)?/"
_ROOT = "urlpatterns"

Declared = list[Route | Mount]


def route_files(db: Db) -> list[File]:
    return [file for file in _likely_files(db) if _may_declare(db, file)] if names.is_used(db) else []


def _likely_files(db: Db) -> dict[File, None]:
    words = (_ROOT, "django.urls path", "django.urls re_path", "django.conf.urls", "router.register")
    return db.store.shared("django url files", lambda: dict.fromkeys(names.python_files(db, *words)))


def files_naming(db: Db, word: str) -> list[File]:
    """The files of routes that may hold a word. Reading only those spares working out every route."""
    likely = _likely_files(db)
    return [each for each in db.store.mentioning(word) if each in likely and _may_declare(db, each)]


def naming(db: Db, name: str) -> list[Route]:
    """The routes of the files whose code uses a name."""
    files = (each for each in files_naming(db, name) if name in db.body(each).names)
    return [each for file in files for each in declared_in(db, file) if isinstance(each, Route)]


def _may_declare(db: Db, file: File) -> bool:
    if file.language != "python" or file.problem:
        return False
    imports = db.interface(file).imports
    if any(each.module.startswith(_URL_MODULES) and each.name in (*_PATTERNS, "urls", "*") for each in imports):
        return True
    used = db.body(file).names
    is_routing = any("router" in each.lower() for each in used) if "register" in used else False
    return is_routing or bool(db.outline(file).named(_ROOT))


def declared_in(db: Db, file: File) -> Declared:
    if not _may_declare(db, file):
        return []
    return db.memo.get(("django routes", file), Declared(), lambda: list(_Reader(db, file).read()))


def application_name(db: Db, file: File) -> str:
    given = (text_of(db, each.file, names.assigned(db, each)) for each in symbols_in(db.exported(file, "app_name")))
    return next(filter(None, given), "")


class _Reader:
    def __init__(self, db: Db, file: File) -> None:
        self._db, self._file = db, file
        self._aliases = {each.alias: each.name for each in db.interface(file).imports if each.name in _PATTERNS}
        self._patterns: dict[Word, bool] = {}  # each call of `path`, and whether it includes others
        self._lists: dict[Word, None] = {}  # the statements that make or add to a list of patterns
        self._rebound: dict[Symbol, list[int]] = {}  # the lines that make a variable's list anew
        self._nested: dict[Hashable, str] = {}  # the prefix of each nested router

    def read(self) -> Iterator[Route | Mount]:
        db, file = self._db, self._file
        words = nesting.words(db, file)
        yield from self._rebindings(words)
        for word in words:
            name = self._aliases.get(word.name, word.name)
            is_wanted = name in (*_PATTERNS, "register", "i18n_patterns") or name.startswith("Nested")
            if word.text.partition(".")[0] == _ROOT and word.first is None:
                self._lists[word] = None
            if is_wanted and (call := nesting.call_of(db, file, word)):
                yield from self._of_call(word, name, call)
        for word in words:
            if word.first and not word.is_set and self._is_a_list_here(word):
                yield from (
                    Mount(self._holder(word), self._before(each, word.first.line))
                    for each in self._lists_named(word.expr)
                )

    def _rebindings(self, words: list[Word]) -> Iterator[Mount]:
        """`urlpatterns = [path("v1/", include(urlpatterns))]` makes a new list of the old. An `if` may skip that."""
        db, file = self._db, self._file
        firsts = (each.first for each in words if each.first and each.parent and each.text == each.first.text)
        again = [each for each in dict.fromkeys(firsts) if each.is_set]
        found = [(symbol, each.line) for each in again for symbol in db.children(file, -1, each.text)[:1]]
        for symbol, line in found:
            self._rebound.setdefault(symbol, []).append(line)
        for symbol, line in found:
            if db.of(file).store.lines(file)[line - 1][:1].isspace():
                yield Mount(self._before(symbol, line + 1), self._before(symbol, line))

    def _before(self, variable: Symbol, line: int) -> Hashable:
        """The list that a variable holds before a line. Its last is the one that other files see."""
        later = next((each for each in self._rebound.get(variable, ()) if each >= line), None)
        return variable if later is None else (variable, later)

    def _of_call(self, word: Word, name: str, call: Call) -> Iterator[Route | Mount]:
        db, file = self._db, self._file
        if name == "register":
            if routers.is_router(db, file, call) and isinstance(call.callee, Member):
                router = next(self._lists_named(call.callee.of), None) or self._holder(word)
                yield from routers.registered(db, file, word.line, call, router, self._nested.get(router, ""))
        elif names.called(db, file, call) != name:
            return
        elif name in _PATTERNS:
            self._lists[word.first or word] = None
            yield from self._pattern(word, call, _PATTERNS[name])
        elif name == "i18n_patterns":
            self._patterns[word] = True
            yield from (Mount(self._holder(word), (file, word.line), each, "", True) for each in ("", _LANGUAGE))
        elif name.endswith("Router"):
            parent = next(self._lists_named(argument(call, 0)), None)
            self._nested[self._holder(word)] = self._nested.get(parent, "") + routers.nested_prefix(db, file, call)

    def _pattern(self, word: Word, call: Call, is_regex: bool) -> Iterator[Route | Mount]:
        db, file, router = self._db, self._file, self._holder(word)
        path, view = self._text(argument(call, 0, "route")), db.unshared(file, argument(call, 1, "view"))
        if path is None:
            path, is_open = self._joined(word, is_regex)
            if is_open:
                router, outer = (file, word.line, word.nth, "computed"), router
                yield Mount(outer, router, None)
        is_include = isinstance(view, Call) and names.written_name(db, file, view.callee) == "include"
        self._patterns[word] = is_include or isinstance(view, Collection)
        if self._patterns[word]:
            for child, spaces in self._included(word, view if isinstance(view, Call) else Call(None, (view,))):
                for space in spaces or ("",):
                    yield Mount(router, child, path, space and f"{space}:", is_regex)
            return
        if isinstance(view, Member) and view.name == "urls":
            is_admin = "admin" in names.library_name(db, db.value(file, view.of))
            for child in self._urls_of(view.of):
                yield Mount(router, child, path, "admin:" if is_admin else "", is_regex)
        name = text_of(db, file, argument(call, 3, "name")) or ""
        for handler, methods in handlers(db, file, view) or [Handler(None)]:
            yield Route(file, word.line, path, methods, handler, name, router, is_regex)

    def _text(self, expr: Expr | None) -> str | None:
        """A path may be marked for translation."""
        db, file = self._db, self._file
        written = db.unshared(file, expr)
        if isinstance(written, Call) and "gettext" in names.called(db, file, written):
            expr = argument(written, 0)
        return text_of(db, file, expr)

    def _joined(self, word: Word, is_regex: bool) -> tuple[str, bool]:
        """A path that is put together, and whether it starts with a part that is not known."""
        given = [] if word.nth else spelt.arguments_at(self._db, self._file, word.line, word.name)
        path = spelt.text(self._db, given[0]).removeprefix("^") if given else spelt.ANYTHING
        rest = path.removeprefix(spelt.ANYTHING)
        return rest.replace(spelt.ANYTHING, "[^/]+") if is_regex else rest, rest != path

    def _included(self, word: Word, call: Call) -> Iterator[tuple[Hashable, tuple[str, ...]]]:
        """Each list with its namespaces: a name may use that of the instance or that of the application."""
        db, file = self._db, self._file
        given, application = db.unshared(file, argument(call, 0, "arg")), ""
        match given:
            case Collection(name="tuple", arguments=(patterns, Literal() as named, *_)):
                given, application = patterns, named.text
        namespace, dotted = text_of(db, file, argument(call, 1, "namespace")), text_of(db, file, given)
        module = db.module(file, Import(dotted, "", "", 0)) if dotted else db.value(file, given)
        children: list[Hashable] = [(file, word.line, word.nth)]
        for each in module.files[:1] if isinstance(module, Module) else ():
            children = list(symbols_in(db.exported(each, _ROOT)))
            application = application_name(db, each) or application
        spaces = tuple(dict.fromkeys(filter(None, (namespace, application))))
        return ((child, spaces) for child in children)

    def _holder(self, word: Word) -> Hashable:
        """The list that a pattern is put in."""
        db, file = self._db, self._file
        if outer := next((each for each in word.parents() if self._patterns.get(each)), None):
            return (file, outer.line) if outer.name == "i18n_patterns" else (file, outer.line, outer.nth)
        around = db.enclosing(file, db.outline(file).enclosing(word.line))
        if function := next((each for each in around if each.definition.kind in CALLABLE_KINDS), None):
            return function
        variable = (word.first or word).text.partition(".")[0]
        found = next(self._lists_named(Name(variable)), None)
        return self._before(found, (word.first or word).line + 1) if found else (file, variable)

    def _is_a_list_here(self, word: Word) -> bool:
        """Whether a name stands where a list of patterns would: beside patterns, or inside `include`."""
        if word in self._patterns:
            return False
        for parent in word.parents():
            if parent in self._patterns:
                return self._patterns[parent]
            if parent.name not in _PASSING:
                return False
        return word.first in self._lists

    def _lists_named(self, expr: Expr | None) -> Iterator[Symbol]:
        """The variables and functions that a name may be. `router.urls` is known by its router."""
        db, file = self._db, self._file
        if isinstance(expr, Member) and expr.name in ("urls", "get_urls"):
            yield from self._urls_of(expr.of)
        elif expr is not None:
            found = symbols_in(db.meaning(file, expr))
            yield from (each for each in found if each.definition.kind != "class" and not each.file.store)

    def _urls_of(self, holder: Expr | None) -> Iterator[Symbol]:
        db, file = self._db, self._file
        yield from self._lists_named(holder)
        value = db.value(file, holder)
        found = (each for name in ("get_urls", "urls") for each in symbols_in(db.member(value, name)))
        yield from (each for each in found if not each.file.store)
