"""The strategies that a profile picks, and the hooks of a plugin, each tried on real facts."""

import contextlib

import pytest
from msgspec.structs import replace

from cidx.facts.expressions import TRAILING, Call, Either, Expected, Instance, Keyword, Member, Name, Narrowed, Space
from cidx.facts.expressions import Test as Proof
from cidx.facts.model import Link
from cidx.query.resolving import KNOWLEDGE
from cidx.semantics import ancestry, conventions, members, qualified, verdicts
from cidx.semantics.describe import describe
from cidx.semantics.plugins import Plugin
from cidx.semantics.profile import Profile
from cidx.semantics.resolver import Resolver
from cidx.semantics.values import NAME_ONLY, UNSURE, Object, Referent, defined_by

JAVA = KNOWLEDGE.profile_of("java")
SHOP = """
    #- Shop.java
    import lib.Model;
    class Cart extends Model { int total() { return total(); } }
    class Gift extends Cart {}
    class Order {}
    class Pointer<T> {}
    interface Paid {}
    class Shop { Pointer<Pointer<Cart>> nested; }
"""


@pytest.fixture
def resolving(project):
    with contextlib.ExitStack() as stack:

        def make(text, profile=JAVA, plugins=()):
            snapshot = stack.enter_context(project(text).context()).snapshot
            knowledge = replace(KNOWLEDGE, profile_of=lambda _: profile, plugins_of=lambda _: plugins)
            (file,) = snapshot.by_path.values()
            return Resolver.over(snapshot, knowledge).of(file), file

        yield make


def a(name):
    return Instance(Name(name, space=Space.TYPE))


def test_the_empty_profile_leaves_every_use_name_only(resolving):
    db, file = resolving(SHOP, Profile())
    (use,) = db.body(file).uses("total")
    assert verdicts.judge(db, db.target(db.definitions("total")[0]), file, use) == NAME_ONLY


@pytest.mark.parametrize(
    ("linearize", "order"),
    [(ancestry.depth_first, "A Y B Z X"), (ancestry.c3, "A B Z X Y"), (ancestry.breadth_first, "A B X Y Z")],
)
def test_orders_of_ancestors(resolving, linearize, order):
    text = """
        #- K.java
        interface X {} interface Y {} interface Z {}
        interface A extends X, Y {}
        interface B extends Z, X {}
        class K implements A, B {}
    """
    db, _ = resolving(text, replace(JAVA, linearize=linearize))
    assert " ".join(map(describe, db.lineage(db.definitions("K")[0]))) == order


def test_a_receiver_is_unwrapped_until_it_has_the_member(resolving):
    def pointee(db, value):
        return value.arguments[0] if isinstance(value, Object) and value.symbol.name == "Pointer" else None

    db, file = resolving(SHOP, replace(JAVA, receiver_steps=(members.inherited, members.through(pointee))))
    (found,) = db.meaning(file, Member(Member(a("Shop"), "nested", Space.VALUE), "total", Space.FUNCTION))
    assert db.qualified(found.symbol) == "Cart.total"


@pytest.mark.parametrize(
    ("options", "tested", "holds", "left"),
    [
        ("Gift Order", "Cart", True, "Gift"),
        ("Gift Order", "Cart", False, "Order"),
        ("Cart", "Gift", True, "Gift"),
        ("Cart", "Paid", True, "Paid & Cart"),
        ("Cart", "Cart", False, "Cart"),
    ],
)
def test_narrowing_by_a_test_of_the_type(resolving, options, tested, holds, left):
    db, file = resolving(SHOP)
    value = Either(tuple(map(a, options.split())))
    assert describe(db.value(file, Narrowed(value, Proof.INSTANCE, (a(tested),), holds))) == left


def test_arguments_that_go_by_name_or_trail_the_call_find_their_parameters(resolving):
    db, file = resolving("""
        #- Shop.java
        class Cart {} class Order {}
        class Shop { void sell(Cart cart, Shop shop, Order order) {} }
    """)
    call = Call(Member(a("Shop"), "sell", Space.FUNCTION), (None, None), ("shop", TRAILING))
    assert [describe(db.value(file, Expected(call, position))) for position in (0, 1)] == ["Shop", "Order"]
    assert db.meaning(file, Keyword(call, "shop")) != UNSURE
    assert db.meaning(file, Keyword(call, "other")) == UNSURE


def test_a_plugin_gives_members_results_and_links_to_the_heirs_of_its_class(resolving):
    def is_model(db, value):
        return isinstance(value, Object) and qualified.inherits(db, value.symbol, "Model")

    def member(db, receiver, access, found):
        return (Referent(value=receiver),) if access.name == "saved" and is_model(db, receiver) else None

    plugin = Plugin(
        name="models",
        member=member,
        call=lambda db, callee, site: callee if is_model(db, callee) else None,
        link=lambda db, file, link: defined_by(db.definitions(link.text), "convention"),
    )
    db, file = resolving(SHOP, plugins=(plugin,))
    assert describe(db.value(file, Member(a("Gift"), "saved", Space.VALUE))) == "Gift"
    assert describe(db.value(file, Member(a("Order"), "saved", Space.VALUE))) == "unknown"
    assert describe(db.value(file, Call(a("Cart")))) == "Cart"
    (linked,) = conventions.meaning_of_link(db, file, Link(1, "Order"))
    assert (linked.symbol.name, linked.confidence) == ("Order", "convention")
