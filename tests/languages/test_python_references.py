"""Python's modules, scopes and receiver types, each through find_references."""

import pytest

from support.project import places

SHOP = """
#- shop.py
from typing import *
import typing as t

class Cart:
    def «def»total(self): ...

class Till:
    def total(self): ...
"""
IMPORTS = """
#- use.py
import contextlib, dataclasses, enum, io, typing as t
from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Generic, NamedTuple, Optional, Protocol, Self, TypeVar, Union, cast, overload
from shop import Cart, Till
"""

RECEIVERS = {
    "constructors and annotations": """
def f(a: Cart, b: "Cart | None", c: Optional["Cart"], d: Till, e, g: io.StringIO, h: Annotated[Cart, "x"]):
    Cart().«typed»total()
    a.«typed»total()
    b.«typed»total()
    c.«typed»total()
    d.«none»total()
    e.«name-only»total()
    g.«none»total()
    h.«typed»total()
    cast("Cart", e).«typed»total()
""",
    "assignments follow the flow": """
def f(flag):
    x = Till()
    x.«none»total()
    if flag:
        x = Cart()
        x.«typed»total()
        return
    x.«none»total()
    for each in flag:
        if each:
            x = Cart()
            break
    x.«typed»total()
    try:
        y = Cart()
    except OSError:
        y = None
    y.«typed»total()
    (z := Cart()).«typed»total()
""",
    "narrowing": """
def f(x: Union[Cart, Till], y, holder):
    if isinstance(y, Cart) and y.«typed»total():
        y.«typed»total()
    y.«name-only»total()
    if isinstance(holder.item, Cart):
        holder.item.«typed»total()
    holder.item.«name-only»total()
    match y:
        case Cart():
            y.«typed»total()
        case [Till() as till]:
            till.«none»total()
    if isinstance(x, Cart):
        return
    x.«none»total()
    assert isinstance(y, (Cart, int))
    y.«typed»total()
""",
    "containers": """
def f(carts: list[Cart], by_name: Mapping[str, Cart], pair: tuple[Till, Cart], many: t.Tuple[Cart, ...]):
    carts[0].«typed»total()
    [each.«typed»total() for each in sorted(carts[1:])]
    for number, cart in enumerate(carts):
        cart.«typed»total()
    for name, cart in by_name.items():
        cart.«typed»total()
        name.«none»total()
    by_name.get("a").«typed»total()
    till, cart = pair
    till.«none»total()
    cart.«typed»total()
    many[3].«typed»total()
    max(carts, key=lambda each: each.«typed»total())
    next(iter({"a": Cart()}.values())).«typed»total()
""",
    "fields, properties and inferred results": """
class Shop:
    def __init__(self):
        self.cart = None
    def open(self):
        self.cart = Cart()
        return self
    @property
    def current(self):
        return self.cart
    @current.setter
    def current(self, value): ...
Shop().open().cart.«typed»total()
Shop().current.«typed»total()
""",
    "with and await": """
class Session:
    def __enter__(self) -> Cart: ...
    async def __aenter__(self) -> Till: ...
@contextlib.contextmanager
def opened() -> Iterator[Cart]: ...
async def fetch() -> Cart: ...
async def f():
    with Session() as a, opened() as b:
        a.«typed»total()
        b.«typed»total()
    async with Session() as c:
        c.«none»total()
    (await fetch()).«typed»total()
""",
    "awaitable objects": """
T = TypeVar("T")
class Pending(t.Awaitable[T]): ...
class Untyped:
    def __await__(self): return self.work.__await__()
async def f(cart: Pending[Cart], till: Pending[Till]):
    (await cart).«typed»total()
    (await till).«none»total()
    (await Untyped()).«name-only»total()
""",
    "generics, aliases and Self": """
T = TypeVar("T")
Carts = t.List["Cart"]
type Many[U] = list[U]
class Box(Generic[T]):
    def __init__(self, item: T): self.item = item
    def again(self) -> Self: ...
class Crate[U](Box[U]): ...
class Fluent:
    def again(self: T) -> T: ...
class Big(Fluent, Cart): ...
def make(kind: type[T]) -> T: ...
def each(visit: Callable[[Cart], int]): ...
def f(a: Crate[Cart], b: Carts, c: Many[Cart], d: Callable[[], Cart]):
    a.again().item.«typed»total()
    Box(Till()).item.«none»total()
    b[0].«typed»total()
    c[0].«typed»total()
    d().«typed»total()
    make(Cart).«typed»total()
    Big().again().«typed»total()
    each(lambda cart: cart.«typed»total())
""",
    "overloads": """
@overload
def pick(a) -> Cart: ...
@overload
def pick(a, b) -> Till: ...
def pick(a, b=None): ...
pick(1).«typed»total()
pick(1, 2).«none»total()
""",
    "order of bases": """
class Left(Cart): ...
class Right(Cart):
    def total(self):
        super().«typed»total()
class Both(Left, Right): ...
Both().«none»total()
Left().«typed»total()
""",
    "what cannot be known stays name-only": """
from django.db import models
from library import settings
class Mixin:
    def f(self):
        self.«name-only»total()
class Order(models.Model):
    cart = models.Field()
    owner = models.ForeignKey(Cart)
    def f(self):
        self.cart.«name-only»total()
        self.request.cart.«name-only»total()
        self.owner.«typed»total()
settings.«name-only»total
""",
    "parameters annotated in a base": """
class Visitor:
    def visit(self, cart: Cart): ...
class Printer(Visitor):
    def visit(self, cart, other):
        cart.«typed»total()
        other.«name-only»total()
""",
    "a field that is assigned from itself": """
class Shop:
    def __init__(self):
        self.till = Till()
    def renew(self):
        self.till = self.till.renewed()
        self.till.«none»total()
""",
    "protocols": """
class Summed(Protocol):
    def total(self): ...
def f(x: Summed):
    x.«name-only»total()
""",
    "tuples and enums with members": """
class Sale(NamedTuple):
    till: Till
    cart: Cart
class Kind(Cart, enum.Enum):
    ONE = 1
def f(sale: Sale):
    till, cart = sale
    till.«none»total()
    sale[1].«typed»total()
    Kind.ONE.«typed»total()
""",
}


@pytest.mark.parametrize("case", RECEIVERS)
def test_receivers(project, case):
    project(SHOP + IMPORTS + RECEIVERS[case]).assert_references()


def test_imports_reexports_and_source_folders(project):
    project("""
        #- src/shop/price.py
        def «def»total(): ...
        «exact»total()
        #- src/shop/__init__.py
        from .price import «import»total
        __all__ = ["«import»total"]
        #- src/shop/deep/till.py
        from .. import price
        price.«import»total()
        #- tests/test_a.py
        import shop.price as p, shop.deep.till
        from shop import «import»total as other
        p.«import»total()
        shop.deep.till.price.«import»total()
        «import»other()
        #- tests/test_b.py
        from elsewhere import «name-only»total
        def f():
            from shop import «import»total
            return lambda: «import»total()
    """).assert_references()


def test_star_imports_respect_all(project):
    project("""
        #- a.py
        def «def»total(): ...
        #- b.py
        __all__ = ["other"]
        def total(): ...
        #- c.py
        from a import *
        from b import *
        «import»total()
    """).assert_references()


def test_the_nearest_project_wins_and_the_standard_library_beats_a_far_file(project):
    project("""
        #- one/json.py
        def «def»loads(): ...
        #- one/main.py
        import json
        json.«import»loads()
        #- two/main.py
        import json
        json.«none»loads()
    """).assert_references()


def test_a_root_that_is_itself_a_package(project):
    project("""
        #- __init__.py
        #- price.py
        def «def»total(): ...
        #- till.py
        from shop import price
        price.«import»total()
    """).assert_references()


def test_a_stub_and_its_source_are_one_symbol(project):
    project("""
        #- shop.py
        class Cart:
            def «def»total(self): ...
        def make(): return unknown()
        #- shop.pyi
        class Cart:
            def total(self) -> int: ...
        def make() -> Cart: ...
        #- use.py
        from shop import make
        make().«typed»total()
    """).assert_references()


def test_a_stub_declares_what_its_source_imports(project):
    p = project("""
        #- shop/__init__.pyi
        class Cart:
            def «def»total(self) -> int: ...
        #- shop/__init__.py
        from ._cart import Cart
        #- shop/_cart.py
        class Cart:
            def total(self): ...
        Cart().«typed»total()
        #- shop/_other.py
        class Cart:
            def total(self): ...
        Cart().«none»total()
        #- use.py
        import shop
        shop.Cart().«typed»total()
    """)
    p.assert_references()
    assert p.call("find_references", symbol="total", at="shop/_cart.py:2")["total"] == 2


def test_locals_shadow(project):
    project("""
        #- a.py
        def «def»total(): ...
        def by_parameter(total=None):
            «none»total()
        def by_later_assignment():
            while True:
                «none»total()
                total = 1
        def by_global():
            global «exact»total
            «exact»total = 2
        class Holder:
            total = 1
            copy = «none»total
            def f(self):
                return f"{«exact»total()} total"
        [«none»total for total in ()]
        call(«name-only»total=1)
        kind: Literal["«none»total"]
    """).assert_references()


def test_an_optional_import_binds_the_variable_of_its_fallback(project):
    project("""
        #- a.py
        try:
            import «exact»brotli
        except ImportError:
            «def»brotli = None
        print(«exact»brotli)
        def local():
            import «name-only»brotli
        #- b.py
        import «name-only»brotli
    """).assert_references()


def test_keyword_arguments_of_a_dataclass_write_its_fields(project):
    project("""
        #- a.py
        @dataclass
        class Cart:
            «def»total: int
        class Till:
            def __init__(self, total): ...
        Cart(«typed»total=1)
        Till(«none»total=1)
        match value:
            case Cart(«typed»total=1): ...
    """).assert_references()


def test_a_field_is_defined_once_and_written_elsewhere(project):
    project("""
        #- a.py
        class Cart(Base):
            def clear(self):
                self.«typed»total = 0
            def __init__(self):
                self.«def»total = 1
                self.«typed»total += 1
    """).assert_references()


def test_a_write_in_a_subclass_calls_the_setter_of_its_base(project):
    project("""
        #- a.py
        class Cart:
            @property
            def «def»total(self): ...
            @«exact»total.setter
            def total(self, value): ...
        class Big(Cart):
            def __init__(self):
                self.«typed»total = 1
    """).assert_references()


def test_cycles_end(project):
    project("""
        #- a.py
        from b import *
        from b import B, loop
        class A(B):
            def «def»total(self): ...
        loop.«name-only»total()
        #- b.py
        from a import *
        from a import A, loop
        class B(A): ...
        B().«typed»total()
    """).assert_references()


def test_an_import_goes_to_its_module(project):
    shop = project("#- shop/price.py\n#- till.py\nfrom shop.price import total\n")
    assert places(shop.call("find_definition", symbol="price", at="till.py:1")["results"]) == ["shop/price.py:1"]


def test_what_a_subclass_sets_is_the_field_of_its_base(project):
    project("""
        #- a.py
        class Cart:
            «def»total = 0
        class Big(Cart):
            def __init__(self):
                self.«typed»total = 1
                print(self.«typed»total)
    """).assert_references()
