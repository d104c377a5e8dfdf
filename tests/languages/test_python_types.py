"""The type of a Python expression."""

from cidx.facts.expressions import Name
from cidx.query.resolving import resolver_for
from cidx.semantics.describe import describe

PRELUDE = """
import collections, enum, os
from typing import *

T = TypeVar("T")

class Cart:
    def again(self) -> Self: ...
class Big(Cart): ...
class Till: ...
class Box(Generic[T]):
    def __init__(self, item: T):
        self.item = item
class Sale(NamedTuple):
    till: Till
    cart: Cart
class Colour(enum.Enum):
    RED = 1
class Top:
    def pick(self) -> Till: ...
class Left(Top): ...
class Right(Top):
    def pick(self) -> Cart: ...
class Both(Left, Right): ...

carts: list[Cart]
by_name: "dict[str, Cart]"
maybe: Optional[Cart]
either: Cart | Till
maker: Callable[[int], Till]
sale: Sale

def first(items: Iterable[T]) -> T: ...
def mapped(function: Callable[[Cart], T]) -> T: ...
def pair():
    return Cart(), Till()
def each():
    yield Cart()
def after_test(value: Cart | Till):
    if isinstance(value, Cart):
        raise ValueError
    return value
def after_loop():
    found = None
    for cart in carts:
        found = cart
    return found
def next_round():
    previous = None
    for cart in carts:
        if previous:
            return previous
        previous = cart
@overload
def pick(key: str) -> Cart: ...
@overload
def pick(key: Till) -> Till: ...
def pick(key): ...
"""

TYPES = {
    "Cart": "type[Cart]",
    "Big().again()": "Big",
    "Both().pick()": "Cart",
    "Colour.RED": "Colour",
    "Cart().again": "fn again",
    "maybe": "Cart | None",
    "either if carts else None": "Cart | Till",
    "[Cart(), Till()]": "list[Cart | Till]",
    "(Cart(), 1)": "tuple[Cart, int]",
    "(*carts, Till())[0]": "unknown | Till",
    "{Till(): cart for cart in carts}": "dict[Till, Cart]",
    "carts[1:]": "list[Cart]",
    "by_name.items()": "Iterable[tuple[str, Cart]]",
    "sorted(by_name.values())": "list[Cart]",
    "zip(carts, by_name)": "Iterator[tuple[Cart, str]]",
    "collections.defaultdict(Till)[1]": "Till",
    "sale[0]": "Till",
    "Box(Cart())": "Box[Cart]",
    "Box[Till](None).item": "Till",
    "first(carts)": "Cart",
    "mapped(lambda cart: Box(cart))": "Box[Cart]",
    "maker(1)": "Till",
    "pair()": "tuple[Cart, Till]",
    "each()": "Generator[Cart]",
    "after_test(either)": "Till",
    "after_loop()": "Cart",
    "next_round()": "Cart",
    "pick('a')": "Cart",
    "pick(Till())": "Till",
    "cast('list[Till]', carts)": "list[Till]",
    "os.path": "library os.path",
    "getattr(sale, 'cart')": "unknown",
}


def test_types(project):
    asked = "".join(f"asked{number} = {expression}\n" for number, expression in enumerate(TYPES))
    with project(f"#- a.py\n{PRELUDE}{asked}").context() as context:
        db, file = resolver_for(context.snapshot), context.snapshot.by_path["a.py"]
        found = {each: describe(db.value(file, Name(f"asked{number}"))) for number, each in enumerate(TYPES)}
    assert found == TYPES
