"""A library's store behind the repository's: its definitions are ordinary symbols."""

import pytest

from cidx.query.resolving import resolver_for
from cidx.semantics import qualified, verdicts
from cidx.semantics.describe import describe
from cidx.semantics.stores import Mounted
from cidx.semantics.values import Library

APP = """
    #- go.mod
    module example.com/app
    require (
        example.com/web v1.0.0
        example.com/absent v1.0.0
    )
    #- app.go
    package app
    import "example.com/web"
    import "example.com/absent"
    type Cart struct{}
    type Server struct{ web.Client }
    var reply = web.New().Get()
    var cart = web.Hold(Cart{}).Held
    var other = absent.New
    func f(s Server) { s.Get() }
"""
WEB = """
    #- go.mod
    module example.com/web
    #- client.go
    package web
    import "example.com/web/wire"
    type Client struct{}
    type Box[T any] struct{ Held T }
    func New() Client { return Client{} }
    func Hold[T any](held T) Box[T] { return Box[T]{held} }
    func (Client) Get() wire.Reply { return wire.Reply{} }
    #- wire/reply.go
    package wire
    type Reply struct{}
"""


@pytest.fixture
def db(project):
    with project(APP).context() as app, project(WEB).context() as web:
        library = Mounted("web", web.snapshot)
        yield resolver_for(app.snapshot, lambda file, entry: [library])


def value_of(db, name):
    (symbol,) = db.definitions(name)
    return db.value_of(symbol)


def test_types_come_out_of_a_library_through_its_own_imports(db):
    reply = value_of(db, "reply").symbol
    assert (reply.name, reply.file.store, reply.file.path) == ("Reply", "web", "wire/reply.go")


def test_our_types_pass_through_a_library(db):
    assert describe(value_of(db, "cart")) == "Cart"


def test_an_import_that_no_library_holds_stays_a_name(db):
    assert value_of(db, "other") == Library("example.com/absent.New")


def test_a_use_can_be_judged_against_a_symbol_of_a_library(db):
    file = db.store.by_path["app.go"]
    inherited = db.body(file).uses("Get")[-1]
    (referent,) = verdicts.meaning_of_use(db, file, inherited)
    assert referent.symbol.file.store == "web"
    assert verdicts.judge(db, db.target(referent.symbol), file, inherited).confidence == "typed"


def test_a_library_adds_nothing_to_the_definitions_of_the_repository(db):
    value_of(db, "reply")
    assert db.definitions("Client") == []


def test_a_base_has_one_name_whether_or_not_its_library_is_installed(db):
    for each in (db, resolver_for(db.store)):
        (server,) = each.definitions("Server")
        assert qualified.inherits(each, server, "example.com/web.Client")
        assert not qualified.inherits(each, server, "example.com/absent.Client")
