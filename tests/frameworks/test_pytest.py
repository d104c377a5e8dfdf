"""What the pytest plugin binds and types."""

SHOP = """
#- shop.py
class Cart:
    def «def»total(self): ...

class Till:
    def total(self): ...
"""


def test_fixtures_by_name(project):
    project(
        SHOP
        + """
#- tests/conftest.py
import pytest, shop
@pytest.fixture
def cart():
    yield shop.Cart()
#- tests/test_a.py
def test_total(cart, other):
    cart.«typed»total()
    other.«name-only»total()
#- tests/test_b.py
import pytest, shop
@pytest.fixture
def cart(cart):
    cart.«typed»total()
    return shop.Till()
def test_total(cart):
    cart.«none»total()
"""
    ).assert_references()


def test_a_test_that_asks_for_a_fixture_uses_it(project):
    project("""
        #- tests/conftest.py
        import pytest
        @pytest.fixture
        def «def»cart(): ...
        #- tests/test_a.py
        def test_total(«convention»cart: object):
            «none»cart.total()
        def helper(«none»cart): ...
        #- other/test_b.py
        def test_total(«none»cart): ...
    """).assert_references()


def test_fixtures_of_a_class_and_of_a_plugin(project):
    project(
        SHOP
        + """
#- plugin.py
import shop
from pytest import fixture as provided
@provided(scope="session")
def cart() -> shop.Cart: ...
#- test_a.py
import pytest, shop
def test_total(cart):
    cart.«typed»total()
class TestTill:
    @pytest.fixture
    def cart(self):
        return shop.Till()
    def test_total(self, cart):
        cart.«none»total()
"""
    ).assert_references()


def test_a_decorator_named_fixture_is_not_pytests(project):
    project("""
        #- test_a.py
        def fixture(function): ...
        @fixture
        def «def»cart(): ...
        def test_total(«none»cart): ...
    """).assert_references()


def test_an_expected_exception(project):
    project(
        SHOP
        + """
#- test_a.py
import pytest, shop
with pytest.raises(shop.Cart) as caught: ...
caught.value.«typed»total()
with pytest.raises((shop.Till, OSError)) as caught: ...
caught.value.«none»total()
"""
    ).assert_references()
