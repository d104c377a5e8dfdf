"""What iterating, indexing, awaiting and entering give: for a class of ours, what its special methods do."""

from __future__ import annotations

from cidx.facts.expressions import Special
from cidx.facts.files import File
from cidx.languages.python.meaning import standard
from cidx.languages.python.meaning.classes import defined, is_enum, result_of_method
from cidx.languages.python.meaning.hints import DATA
from cidx.semantics import containers, types
from cidx.semantics.ancestry import as_foreign
from cidx.semantics.db import Db
from cidx.semantics.ownership import members_of
from cidx.semantics.qualified import inherits
from cidx.semantics.referents import value_of_meaning
from cidx.semantics.values import UNKNOWN, Foreign, Library, Object, Text, Type, Value, union


def element(db: Db, container: Value) -> Value | None:
    match container:
        case Object():
            for method, step in (("__iter__", "__next__"), ("__aiter__", "__anext__")):
                iterators = types.present(db, result_of_method(db, container, method))
                if iterators != [UNKNOWN]:
                    return union(
                        result_of_method(db, each, step) if isinstance(each, Object) else containers.element(db, each)
                        for each in iterators
                    )
        case Type(instance=Object() as made):
            return made if is_enum(db, made.symbol) else UNKNOWN
        case Foreign() if standard.is_plain(container.name):
            return DATA
        case Text():
            return DATA
    return None


def index(db: Db, container: Value, key: Value) -> Value | None:
    if isinstance(container, Type) and isinstance(container.instance, Object):
        if is_enum(db, container.instance.symbol):
            return container.instance
        keys = key.arguments if isinstance(key, Foreign) and key.name == "tuple" else (key,)
        return types.apply(db, container, tuple(types.instance_of(db, each) for each in keys))
    if isinstance(container, Library) and isinstance(key, Type) and container.name.rpartition(".")[2][:1].isupper():
        return types.apply(db, container, (key.instance,))  # an alias such as `Rows = QuerySet[Cart]`
    if not isinstance(container, Object):
        return None
    if (result := result_of_method(db, container, "__getitem__")) != UNKNOWN:
        return result
    if isinstance(key, Text) and inherits(db, container.symbol, "TypedDict"):
        return value_of_meaning(db, db.member(container, key.text))
    if as_foreign(db, container, standard.MAPPINGS | standard.SEQUENCES):
        return None
    return (isinstance(key, Text) and key.text.isdecimal() and unpack(db, container, int(key.text))) or UNKNOWN


def unpack(db: Db, container: Value, position: int) -> Value | None:
    if not isinstance(container, Object) or not inherits(db, container.symbol, "NamedTuple"):
        return None
    fields = [each.name for each in members_of(db, container.symbol) if each.definition.kind == "field"]
    is_there = -len(fields) <= position < len(fields)
    return value_of_meaning(db, db.member(container, fields[position])) if is_there else UNKNOWN


def sliced(db: Db, file: File, expr: Special) -> Value:
    def part(whole: Value) -> Value:
        if isinstance(whole, Foreign) and whole.name == "tuple":
            return Foreign("Sequence", (union(whole.arguments),))
        return DATA if isinstance(whole, Text) else whole if isinstance(whole, Object | Foreign) else UNKNOWN

    return union(map(part, types.present(db, db.value(file, expr.operands[0]))))


def awaited(db: Db, value: Value) -> Value | None:
    if not isinstance(value, Object):
        return None
    generator = result_of_method(db, value, "__await__")
    if isinstance(generator, Foreign) and len(generator.arguments) == 3:
        return generator.arguments[-1]
    if base := as_foreign(db, value, standard.AWAITABLES):
        return base.arguments[-1]
    return union((value, UNKNOWN)) if defined(db, value, "__await__") else None


def entered(db: Db, file: File, expr: Special) -> Value:
    """The expression is named after the method that `with` calls."""

    def given(manager: Value) -> Value:
        if not isinstance(manager, Foreign):
            return result_of_method(db, manager, expr.name) if isinstance(manager, Object) else UNKNOWN
        if manager.name in standard.CONTEXT_MANAGERS:
            return manager.arguments[0] if manager.arguments else UNKNOWN
        return manager if standard.is_standard(manager.name) else UNKNOWN

    return union(map(given, types.present(db, db.value(file, expr.operands[0]))))
