from cidx.app.tools import relations
from cidx.app.tools.targets import locate

SHOP = """
#- shop.py
class Base:
    def total(self): ...
class Cart(Base):
    def __init__(self): ...
    def total(self):
        return self.tax() + self.rules.discount()
    def tax(self): ...
class Rules:
    def discount(self): ...
#- gift.py
from shop import Cart as Basket
class Gift(Basket):
    def total(self): ...
def ring():
    Basket().total()
def guess(thing):
    thing.total()
#- tests/test_shop.py
import gift, shop
def test_total():
    shop.Cart().total()
def test_ring():
    gift.ring()
"""


def related(project, relation, symbol):
    with project(SHOP).context() as context:
        (target,) = locate(context, symbol).targets
        return relation(context.snapshot, target)


def test_callers(project):
    found = [(each.symbol.name, each.confidence) for each in related(project, relations.callers, "Cart.total")]
    assert found == [("ring", "typed"), ("guess", "name-only"), ("test_total", "typed")]


def test_making_an_object_calls_its_constructor(project):
    assert [each.symbol.name for each in related(project, relations.callers, "Cart.__init__")] == ["ring", "test_total"]


def test_callees(project):
    found = [(each.symbol.name, each.confidence) for each in related(project, relations.callees, "Cart.total")]
    assert found == [("tax", "typed"), ("discount", "name-only")]


def test_subtypes_are_found_through_aliases_and_at_any_depth(project):
    assert [each.symbol.name for each in related(project, relations.hierarchy, "Base")] == ["Cart", "Gift"]


def test_the_hierarchy_of_a_method(project):
    found = [(each.label, each.symbol.file.path) for each in related(project, relations.hierarchy, "Cart.total")]
    assert found == [("overrides", "shop.py"), ("overridden by", "gift.py")]


def test_a_long_line_of_subtypes_is_listed_whole(project):
    p = project("#- a.py\nclass C0: ...\n" + "".join(f"class C{n + 1}(C{n}): ...\n" for n in range(700)))
    assert p.call("expand", target="C0", relation="hierarchy")["total"] == 700
