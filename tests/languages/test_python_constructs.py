"""Each Python construct and library convention that carries a type, or that makes a use of some kind."""

import pytest

from support.project import places

SHOP = """
#- shop.py
class Cart:
    def «def»total(self): ...
class Till:
    def total(self): ...
#- use.py
import asyncio, collections, contextlib, copy, dataclasses, enum, functools, itertools, os, re, types, typing
from typing import *
from shop import Cart, Till
"""

RECEIVERS = {
    "conditions": """
def f(x, y, z: Cart | Till, w):
    x.«typed»total() if isinstance(x, Cart) else 0
    not isinstance(x, Cart) or x.«typed»total()
    [each.«typed»total() for each in w if isinstance(each, Cart)]
    while isinstance(y, Cart):
        y.«typed»total()
    if isinstance(z, Cart):
        pass
    elif w:
        z.«none»total()
    z.«typed»total()
    if isinstance(v := w.get(), Cart):
        v.«typed»total()
    if isinstance(w, Till) or isinstance(w, int):
        w.«none»total()
    if not isinstance(x, Cart):
        raise ValueError
    x.«typed»total()
""",
    "a narrowed member that is assigned again": """
def f(holder, other):
    if isinstance(holder.item, Till):
        holder.item.«none»total()
        holder.item = other
        holder.item.«name-only»total()
""",
    "alternatives": """
def f(a: Cart | None, flag):
    (a or Till()).«typed»total()
    (Till() if flag else Cart()).«typed»total()
    (Till() if flag else None).«none»total()
    (flag or Till()).«name-only»total()
""",
    "declared locals": """
def f(unknown, x: Cart | Till):
    a: Cart = unknown
    a.«typed»total()
    a = unknown.other()
    a.«typed»total()
    x = Till()
    x.«none»total()
    b: list[Cart] = []
    b[0].«typed»total()
""",
    "unpacking": """
def f(*carts: Cart, **tills: Till):
    a, (b, c) = Till(), (Cart(), Till())
    a.«none»total()
    b.«typed»total()
    first, *rest, last = Till(), Till(), Till(), Cart()
    last.«typed»total()
    d = e = Cart()
    d.«typed»total()
    carts[0].«typed»total()
    tills["a"].«none»total()
""",
    "exceptions": """
def f():
    x = Till()
    try:
        x = Cart()
    except (Cart, OSError) as error:
        error.«typed»total()
        x.«typed»total()
    except Till as error:
        error.«none»total()
    else:
        x.«typed»total()
    finally:
        x.«typed»total()
""",
    "patterns": """
class Sale:
    cart: Cart
def f(x):
    match x:
        case Sale(cart=cart):
            cart.«typed»total()
        case Till() | Cart() as either:
            either.«typed»total()
        case {"a": value, **rest} if value.«name-only»total():
            pass
""",
    "generators and comprehensions": """
def carts():
    yield Cart()
def again():
    yield from carts()
async def later():
    yield Cart()
async def f():
    for a in again():
        a.«typed»total()
    async for b in later():
        b.«typed»total()
    {n: Cart() for n in range(2)}[0].«typed»total()
    next(c for c in carts()).«typed»total()
    [d for row in [[Cart()]] for d in row][0].«typed»total()
""",
    "closures and globals": """
shared = None
def start():
    global shared
    shared = Cart()
def f():
    shared.«typed»total()
    cart = Cart()
    def inner():
        cart.«typed»total()
        return cart
    class Local(Cart): ...
    inner().«typed»total()
    Local().«typed»total()
    (lambda: cart)().«typed»total()
""",
    "operators and protocols of a class": """
class Rows:
    def __iter__(self): return self
    def __next__(self) -> Cart: ...
    def __getitem__(self, key) -> Cart: ...
    def __add__(self, other) -> Cart: ...
    def __or__(self, other) -> Cart: ...
    def __call__(self) -> Cart: ...
def f(rows: Rows):
    for each in rows:
        each.«typed»total()
    rows[0].«typed»total()
    (rows + 1).«typed»total()
    (rows | rows).«typed»total()
    rows().«typed»total()
    ("a" + rows).«none»total()
""",
    "classes as values": """
class Big(Cart):
    @classmethod
    def make(cls):
        return cls()
    @staticmethod
    def plain(self):
        self.«name-only»total()
    def f(self):
        self.__class__().«typed»total()
        type(self)().«typed»total()
        super(Big, self).«typed»total()
        Cart.«typed»total(self)
Big.make().«typed»total()
""",
    "descriptors and metaclasses": """
class Lazy:
    def __get__(self, instance, owner) -> Cart: ...
class Meta(type):
    def default(cls) -> Cart: ...
class Shop:
    cart = Lazy()
    till: Final = Till()
    other: ClassVar[Cart]
    @functools.cached_property
    def kept(self) -> Cart: ...
class Made(metaclass=Meta):
    till = Till()
class Proxy:
    def __getattr__(self, name): ...
Shop().cart.«typed»total()
Shop().till.«none»total()
Shop.other.«typed»total()
Shop().kept.«typed»total()
Made.default().«typed»total()
Made().till.«name-only»total()
Proxy().«name-only»total()
""",
    "a field that a base declares": """
class Base:
    cart: Cart
class Shop(Base):
    def __init__(self, given):
        self.cart = given
        self.other: Cart = given
Shop().cart.«typed»total()
Shop().other.«typed»total()
""",
    "forms of typing": """
Bound = TypeVar("Bound", bound="Cart")
Id = NewType("Id", Cart)
Maybe: TypeAlias = "Cart | None"
Plain = Cart | None
class Row(TypedDict):
    cart: Cart
def f[U: Cart](a: Bound, b: Id, c: Maybe, d: Plain, e: Row, g: U, h: Any, i: Literal["a"], j: "list[Cart]"):
    a.«typed»total()
    b.«typed»total()
    c.«typed»total()
    d.«typed»total()
    e["cart"].«typed»total()
    g.«typed»total()
    h.«name-only»total()
    i.«none»total()
    j.pop().«typed»total()
    typing.cast(Cart, h).«typed»total()
""",
    "the standard library hands values back": """
async def fetch() -> Cart: ...
def f(carts: list[Cart], tills: set[Till]):
    for till, cart in zip(tills, carts):
        till.«none»total()
        cart.«typed»total()
    next(filter(None, carts)).«typed»total()
    next(itertools.chain(tills, carts)).«typed»total()
    next(map(Cart, tills)).«typed»total()
    map(lambda each: each.«typed»total(), carts)
    carts.sort(key=lambda each: each.«typed»total())
    collections.defaultdict(Cart)["a"].«typed»total()
    dict(enumerate(carts))[0].«typed»total()
    functools.partial(Cart)().«typed»total()
    copy.copy(carts[0]).«typed»total()
    asyncio.run(fetch()).«typed»total()
    (carts + carts).copy()[0].«typed»total()
    with contextlib.closing(Cart()) as a, contextlib.ExitStack() as stack:
        a.«typed»total()
        stack.enter_context(contextlib.closing(a)).«typed»total()
""",
    "plain data is not ours": """
def f(x):
    str(x).strip().«none»total()
    os.path.join(x).«none»total()
    re.compile(x).match(x).«none»total()
    f"{x}".«none»total()
    with open(x) as file:
        file.«none»total()
    types.SimpleNamespace().«name-only»total()
    getattr(x, "a").«name-only»total()
""",
    "enums as containers": """
class Kind(Cart, enum.Enum):
    ONE = 1
Kind["ONE"].«typed»total()
[each.«typed»total() for each in Kind]
""",
}


@pytest.mark.parametrize("case", RECEIVERS)
def test_receivers(project, case):
    project(SHOP + RECEIVERS[case]).assert_references()


def test_each_use_has_its_kind(project):
    shop = project("""
        #- a.py
        class Cart: ...
        #- b.py
        import a
        from a import «import»Cart
        class Big(«inherit»Cart): ...
        class Other(a.«inherit»Cart[int]): ...
        «call»Cart()
        @«call»Cart
        def f(x: «type»Cart): ...
        def g() -> "list[a.«type»Cart]": ...
        print(«read»Cart)
        a.«write»Cart = 1
        a.«write»Cart += 1
        del a.«write»Cart
        class Made(metaclass=«read»Cart): ...
        def h(x=«read»Cart): ...
        match f:
            case «type»Cart(): ...
            case a.«read»Cart: ...
    """)
    results = shop.everything("find_references", symbol="Cart")
    kinds = {at: each["kind"] for at, each in zip(places(results), results, strict=True)}
    assert kinds == {marker.at: marker.label for marker in shop.markers}


def test_all_may_be_added_to_or_computed(project):
    project("""
        #- a.py
        def «def»_total(): ...
        __all__ = []
        __all__ += ["«exact»_total"]
        #- b.py
        from a import *
        __all__ = ["other"]
        __all__.append("«import»_total")
        #- c.py
        from b import *
        «import»_total()
    """).assert_references()


def test_a_module_is_used_by_each_import_that_names_it(project):
    shop = project("""
        #- src/shop/__init__.py
        #- src/shop/price.py
        #- src/shop/till.py
        from .price import total
        from . import price
        #- other/main.py
        import shop.price
        import shop.till
    """)
    found = places(shop.everything("find_references", symbol="price", at="src/shop/till.py:2"))
    assert sorted(found) == ["other/main.py:1", "src/shop/till.py:1", "src/shop/till.py:2"]


def test_local_definitions_in_branches_are_alternatives(project):
    project("""
        #- a.py
        def «def»total(): ...
        #- b.py
        def f():
            try:
                from a import «import»total
            except ImportError:
                def total(): ...
            «import»total()
    """).assert_references()


def test_a_class_body_sees_its_own_names(project):
    project("""
        #- a.py
        class Cart:
            «def»rate = 1
            double = «exact»rate * 2
            «exact»rate = 2
            def f(self, given=«exact»rate):
                return «none»rate
        rate = 0
    """).assert_references()


def test_a_nested_function_is_seen_before_its_line(project):
    project("""
        #- a.py
        def outer():
            def first():
                «exact»second()
            def «def»second(): ...
        def second(): ...
        «none»second()
    """).assert_references()
