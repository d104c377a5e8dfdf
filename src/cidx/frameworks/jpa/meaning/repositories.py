"""The fields that a repository's methods query: by their names, as `findByLastName` does, or in `@Query`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cidx.facts.files import File
from cidx.frameworks import serving
from cidx.frameworks.jpa.meaning.entities import beyond, field_of
from cidx.frameworks.jpa.meaning.queries import lines_naming, made_queries
from cidx.frameworks.spelt import Spelt, annotations_of
from cidx.semantics.ancestry import ancestry
from cidx.semantics.db import Db
from cidx.semantics.qualified import qualified_name
from cidx.semantics.values import Foreign, Object, Referent, Symbol, Value

_SPRING_DATA = "org.springframework.data"
_VERBS = "find|read|get|query|search|stream|count|exists|delete|remove"
_DERIVED = re.compile(rf"(?:{_VERBS})(?:[A-Z]\w*?)??By(?=[A-Z])(\w+)")
_BETWEEN_PROPERTIES = re.compile(r"(?:^|(?<=[a-z\d]))(?:OrderBy|And|Or|Asc|Desc)(?=[A-Z])")
_WORD = re.compile(r"[A-Z][^A-Z_]*|_")


def querying(db: Db, field: Symbol) -> Iterator[Symbol]:
    """The methods that are named after a field, and the lines of the queries that name it."""
    if field.definition.kind != "field":
        return
    yield from made_queries(db, field)
    for file in db.store.shared(__name__, lambda: _repository_files(db)):
        for method, entity in _methods(db.of(file), file, field.name):
            if query := next((each for each in annotations_of(db, method) if each.name == "Query"), None):
                text = "\n".join(db.store.lines(file)[query.line - 1 : method.definition.line])
                yield from lines_naming(db, Spelt(file, query.line, text), field, entity)
            elif any(each.symbol == field for each in _in_name(db, method.name, entity)):
                yield method


def _repository_files(db: Db) -> list[File]:
    """Those that import Spring Data, and those that may extend a generic interface of theirs."""
    files = [
        each for each in serving.holding(db, "java", (_SPRING_DATA,)) if serving.imports(db, each, (_SPRING_DATA,))
    ]
    for file in files:
        defined = (db.symbol(file, index) for index in db.outline(file).children(-1))
        bases = [each.name for each in defined if each.definition.kind == "interface" and db.shape(each).type_variables]
        files += [each for each in serving.holding(db, "java", bases) if each not in files]
    return files


def _methods(db: Db, file: File, name: str) -> Iterator[tuple[Symbol, Value]]:
    """Those of repositories that may query a field of this name, each with its repository's entity."""
    outline = db.outline(file)
    for index, definition in enumerate(outline.definitions):
        if definition.kind != "interface":
            continue
        members = (db.symbol(file, each) for each in outline.children(index))
        asking = [each for each in members if name.lower() in each.name.lower() or db.shape(each).decorators]
        if asking and (entity := _entity_of(db, db.symbol(file, index))):
            yield from ((each, entity) for each in asking if each.definition.kind == "method")


def _entity_of(db: Db, repository: Symbol) -> Value | None:
    """The first type argument of a library's repository, which one of the project's imports from Spring Data."""
    bases = list(ancestry(db, Object(repository)))
    ours = [each for each in bases if isinstance(each, Object) and not each.symbol.file.store]
    if not any(serving.imports(db, each.symbol.file, (_SPRING_DATA,)) for each in ours):
        return None
    theirs = (each for each in bases if isinstance(each, Foreign | Object) and each not in ours and each.arguments)
    return next((each.arguments[0] for each in theirs if qualified_name(db, each).endswith("Repository")), None)


def _in_name(db: Db, name: str, entity: Value) -> Iterator[Referent]:
    derived = _DERIVED.fullmatch(name)
    for part in _BETWEEN_PROPERTIES.split(derived[1]) if derived else ():
        yield from _in_words(db, _WORD.findall(part), entity)


def _in_words(db: Db, words: list[str], entity: Value) -> Iterator[Referent]:
    """The longest run of words that is a field, and so on in that field's type. What is left is an operator."""
    words = words[1:] if words[:1] == ["_"] else words
    for count in range(len(words), 0, -1):
        spelt = "".join(words[:count])
        if field := field_of(db, entity, spelt[0].lower() + spelt[1:]) or field_of(db, entity, spelt):
            yield field
            yield from _in_words(db, words[count:], beyond(db, field))
            return
