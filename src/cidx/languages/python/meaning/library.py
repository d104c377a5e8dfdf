"""What calls into libraries give, and what they hand to the functions that they are given."""

from __future__ import annotations

from cidx.facts.expressions import Literal, Member, Special
from cidx.facts.model import Import
from cidx.languages.python.meaning import standard
from cidx.languages.python.meaning.docstrings import RESULT, documented
from cidx.languages.python.meaning.hints import DATA
from cidx.languages.python.meaning.locator import is_familiar
from cidx.languages.python.vocabulary import ASYNC_ENTERED, ENTERED
from cidx.semantics.ancestry import as_foreign
from cidx.semantics.calls import plain_call
from cidx.semantics.containers import element, items_of, unpack
from cidx.semantics.db import Db
from cidx.semantics.opaque import may_hold_ours
from cidx.semantics.signatures import function_taking
from cidx.semantics.types import present
from cidx.semantics.values import (
    UNKNOWN,
    Callable,
    CallSite,
    Foreign,
    Library,
    Object,
    Type,
    Value,
    nth,
    options_of,
    union,
)

_MODULE_SPEC = "importlib.machinery.ModuleSpec"
_ENTERING = {"enter_context": ENTERED, "enter_async_context": ASYNC_ENTERED}


def call(db: Db, callee: Value, site: CallSite) -> Value | None:
    if isinstance(site.callee, Member) and site.callee.name == "__new__" and not isinstance(callee, Callable):
        return _blank_object(db, site)
    if isinstance(callee, Foreign):
        if standard.is_plain(callee.name):
            return callee
        return callee.arguments[-1] if callee.name == "Callable" and callee.arguments else UNKNOWN
    if not isinstance(callee, Library):
        return _documented_result(db, callee, site) if isinstance(callee, Callable) else None
    name, (module, _, _) = callee.name, callee.name.partition(".")
    if name in standard.SCALAR_CALLS or (module != name and standard.is_plain(name)):
        return DATA if module == name or module in standard.SCALAR_TYPES else Foreign(name)
    return _from_arguments(db, name, site) or (Foreign(name) if makes_its_own(db, name, site) else UNKNOWN)


def _blank_object(db: Db, site: CallSite) -> Value:
    """`object.__new__(Cart)`, under any class. With more arguments it may be a metaclass's, which makes a class."""
    kinds = present(db, db.value(site.file, site.arguments[0])) if len(site.arguments) == 1 else []
    return union(each.instance if isinstance(each, Type) else UNKNOWN for each in kinds)


def _documented_result(db: Db, function: Callable, site: CallSite) -> Value | None:
    """It stands for what the function's own code leaves unknown."""
    if function.symbol is None or function.function.returns is not None or function.function.is_async:
        return None
    if (declared := documented(db.of(function.file), function.symbol, RESULT)) is None:
        return None
    inferred = plain_call(db, function, site)
    if not present(db, inferred):
        return declared
    return union(declared if each == UNKNOWN else each for each in options_of(inferred))


def makes_its_own(db: Db, name: str, site: CallSite) -> bool:
    """Whether a library's class is called, and what it makes cannot stand in for a value of ours that it was given.

    A proxy takes its subject by position, so an unknown value that goes by name is taken to be an option.
    """
    last = name.rpartition(".")[2]
    if not (last[:1].isupper() or name in standard.MAPPINGS) or last.endswith("Mock"):
        return False
    if is_familiar(db, name) and "Lazy" not in last:
        return True
    given, count = [db.value(site.file, each) for each in site.arguments], len(site.arguments) - len(site.keywords)
    named = (each.instance if isinstance(each, Type) else each for value in given[count:] for each in options_of(value))
    return not any(map(may_hold_ours, given[:count])) and not any(isinstance(each, Object | Callable) for each in named)


def _from_arguments(db: Db, name: str, site: CallSite) -> Value | None:
    if not standard.is_standard(name):
        return None
    values = [db.value(site.file, each) for each in site.arguments[: len(site.arguments) - len(site.keywords)]]
    first, second, bare = nth(values, 0), nth(values, 1), CallSite(site.file)
    if name in standard.COLLECTING_CALLS:
        return Foreign(standard.COLLECTING_CALLS[name], (items_of(db, first),))
    if name in standard.PICKING_CALLS:
        return union(values if name in ("min", "max") and len(values) > 1 else [items_of(db, first), *values[1:]])
    if name in standard.PASSING_CALLS:
        return first
    match name:
        case "type" if len(values) == 1:
            return union(Type(each) for each in present(db, first))
        case "NewType":
            return second
        case "namedtuple" | "NamedTuple":
            return Type(Foreign("tuple"))
        case "enumerate":
            return _iterator(Foreign("tuple", (DATA, items_of(db, first))))
        case "zip" | "itertools.product" | "itertools.zip_longest":
            return _iterator(Foreign("tuple", tuple(items_of(db, each) for each in values)))
        case "itertools.chain":
            return _iterator(union(items_of(db, each) for each in values))
        case "filter":
            return _iterator(items_of(db, second))
        case "map":
            return _iterator(db.call(first, bare))
        case "defaultdict":
            return Foreign(name, (UNKNOWN, db.call(first, bare)))
        case "dict" | "OrderedDict" if values and not site.keywords:
            return union(_as_mapping(db, each) for each in present(db, first))
        case "functools.partial":
            return Foreign("Callable", (UNKNOWN, db.call(first, bare)))
        case "closing" | "aclosing" | "nullcontext":
            return Foreign("ContextManager", (first,))
        case _ if name in standard.PARSING_CALLS and len(site.arguments) == 1:
            return Foreign(name)
        case "importlib.import_module":
            return _module(db, site)
        case "importlib.util.find_spec":
            return Foreign(_MODULE_SPEC, (_module(db, site),))
        case "importlib.util.module_from_spec" if isinstance(first, Foreign) and first.name == _MODULE_SPEC:
            return nth(first.arguments, 0)
    return None


def _module(db: Db, site: CallSite) -> Value:
    """The one that is named in place. A variable that holds a name may be given another."""
    match site.arguments:
        case (Literal(text=path),) if all(map(str.isidentifier, path.split("."))):
            return db.module(site.file, Import(path, "", "", 0))
    return UNKNOWN


def _iterator(item: Value) -> Value:
    return Foreign("Iterator", (item,))


def _as_mapping(db: Db, source: Value) -> Value:
    if found := as_foreign(db, source, standard.MAPPINGS):
        return Foreign("dict", found.arguments)
    pairs = present(db, element(db, source))
    return Foreign("dict", tuple(union(unpack(db, pair, place) for pair in pairs) for place in (0, 1)))


def call_method(db: Db, receiver: Foreign, name: str, site: CallSite) -> Value | None:
    first, last = (receiver.arguments[0], receiver.arguments[-1]) if receiver.arguments else (UNKNOWN, UNKNOWN)
    if name in _ENTERING and site.arguments:
        return db.value(site.file, Special(_ENTERING[name], site.arguments[:1]))
    if receiver.name in standard.MAPPINGS:
        pair = Foreign("tuple", (first, last))
        if viewed := {"keys": first, "values": last, "items": pair}.get(name):
            return Foreign("Iterable", (viewed,))
        if name in standard.TAKING_METHODS:
            return union([last, *(db.value(site.file, default) for default in site.arguments[1:])])
        return {"copy": receiver, "popitem": pair}.get(name)
    if receiver.name in standard.SEQUENCES and name in ("__add__", "union"):
        added = (items_of(db, db.value(site.file, each)) for each in site.arguments)
        return Foreign(receiver.name, (union((first, *added)),))
    if receiver.name in standard.SEQUENCES or receiver.name in standard.HOLDERS:
        return first if name in standard.TAKING_METHODS else receiver if name in standard.KEEPING_METHODS else None
    return None


def expected(db: Db, callee: Value, site: CallSite, position: int) -> Value | None:
    """The `key` of a sort, and the function that `map` and `filter` take, get the items."""
    place = standard.ITERABLE_PLACES.get(callee.name) if isinstance(callee, Library) else None
    if place is None or not site.arguments:
        return None
    return function_taking(site.file, items_of(db, db.value(site.file, site.arguments[place])))


def expected_by_method(db: Db, receiver: Foreign, name: str, site: CallSite, position: int) -> Value | None:
    return function_taking(site.file, element(db, receiver)) if name == "sort" else None
