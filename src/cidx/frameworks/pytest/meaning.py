"""pytest's fixtures, which a test asks for by the names of its parameters, and the exceptions that it expects."""

from __future__ import annotations

from collections.abc import Iterator

from cidx.facts.expressions import Call, Member
from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.languages.python.meaning.locator import folders_above, join
from cidx.languages.python.meaning.standard import ITERATORS
from cidx.semantics.containers import element
from cidx.semantics.db import Db
from cidx.semantics.narrowing import instances
from cidx.semantics.plugins import Plugin
from cidx.semantics.qualified import is_named
from cidx.semantics.signatures import result_of
from cidx.semantics.sites import argument_of
from cidx.semantics.values import (
    UNKNOWN,
    Access,
    Callable,
    CallSite,
    Foreign,
    Meaning,
    Object,
    Referent,
    Symbol,
    Value,
    symbols_in,
    union,
)

_DECORATORS = ("pytest.fixture", "pytest.yield_fixture", "_pytest.fixtures.fixture", "pytest_asyncio.fixture")
_EXCEPTION_INFO = "pytest.ExceptionInfo"


def _is_fixture(db: Db, symbol: Symbol) -> bool:
    file = symbol.file
    written = (db.unshared(file, each) for each in db.shape(symbol).decorators)
    decorators = (db.value(file, each.callee if isinstance(each, Call) else each) for each in written)
    return any(is_named(db, file, each, *_DECORATORS) for each in decorators)


def _parameter(db: Db, asker: Symbol, name: str) -> Meaning | None:
    return _fixtures(db, asker, name) if asker.name.startswith("test") or _is_fixture(db, asker) else None


def _fixtures(db: Db, asker: Symbol, name: str) -> Meaning | None:
    """The nearest of a name: in the test's class, its file, a `conftest.py` above it, or a plugin."""
    for meaning in _places(db, asker, name):
        if found := [each for each in symbols_in(meaning) if each != asker and _is_fixture(db, each)]:
            return tuple(_given(db, each) for each in found)
    offered = (
        each for each in db.definitions(name, asker.file) if each.definition.parent < 0 and _is_plugin(each.file)
    )
    found = [each for each in offered if each != asker and _is_fixture(db, each)]
    return (_given(db, found[0]),) if len(found) == 1 else None


def _link(db: Db, file: File, link: Link) -> Meaning | None:
    """A fixture that a mark or a request asks for by name."""
    given = argument_of(db, file, link) if file.role == "test" and link.text.isidentifier() else None
    callee = given and given.call.callee
    if not isinstance(callee, Member) or callee.name not in ("usefixtures", "getfixturevalue"):
        return None
    return _fixtures(db, db.symbol(file, db.outline(file).enclosing(link.line)), link.text)


def _places(db: Db, asker: Symbol, name: str) -> Iterator[Meaning]:
    if owner := db.owner(asker):
        yield db.member(Object(owner), name)
    yield db.exported(asker.file, name)
    for folder in folders_above(asker.file):
        if conftest := db.store.by_path.get(join(folder, "conftest.py")):
            yield db.exported(conftest, name)


def _is_plugin(file: File) -> bool:
    name = file.path.rpartition("/")[2]
    return name != "conftest.py" and not name.startswith("test_")


def _given(db: Db, fixture: Symbol) -> Referent:
    """The parameter names the fixture, and holds what that returns or yields."""
    function = db.value_of(fixture)
    result = result_of(db, function) if isinstance(function, Callable) else UNKNOWN
    is_yielded = isinstance(result, Foreign) and result.name in ITERATORS
    return Referent(fixture, element(db, result) if is_yielded else result, "convention")


def _call(db: Db, callee: Value, site: CallSite) -> Value | None:
    if not site.arguments or not is_named(db, site.file, callee, "pytest.raises"):
        return None
    expected = union(instances(db, db.value(site.file, site.arguments[0])))
    return Foreign("ContextManager", (Foreign(_EXCEPTION_INFO, (expected,)),))


def _member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    if (
        isinstance(receiver, Foreign)
        and (receiver.name, access.name) == (_EXCEPTION_INFO, "value")
        and receiver.arguments
    ):
        return (Referent(value=receiver.arguments[0], receiver=receiver),)
    return None


PLUGIN = Plugin[Db](
    name="pytest",
    packages=frozenset({"pytest", "pytest_asyncio"}),
    parameter=_parameter,
    link=_link,
    call=_call,
    member=_member,
)
