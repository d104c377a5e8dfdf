"""What the engine infers about receivers in any language, shown in Python."""

from textwrap import dedent

CART = """
#- shop.py
class Cart:
    def «def»total(self): ...
class Order:
    def total(self): ...
"""


def check(project, code):
    project(CART + "#- use.py\nfrom shop import Cart, Order\n" + dedent(code)).assert_references()


def test_constructors_annotations_and_unknown_receivers(project):
    check(
        project,
        """
        def f(cart: Cart, order: Order, thing):
            cart.«typed»total()
            Cart().«typed»total()
            order.«none»total()
            thing.«name-only»total()
    """,
    )


def test_a_union_is_confirmed_if_one_option_is_the_target(project):
    check(
        project,
        """
        def f(either: Cart | Order, maybe: Cart | None, other: Order | None):
            either.«typed»total()
            maybe.«typed»total()
            other.«none»total()
    """,
    )


def test_inferred_returns_and_fields(project):
    check(
        project,
        """
        def make():
            return Cart()
        class Till:
            def __init__(self):
                self.cart = make()
            def ring(self):
                self.cart.«typed»total()
    """,
    )


def test_returning_self_keeps_the_receivers_type(project):
    project("""
        #- a.py
        class Base:
            def again(self):
                return self
            def total(self): ...
        class Cart(Base):
            def «def»total(self): ...
        Cart().again().again().«typed»total()
    """).assert_references()


def test_type_arguments_pass_through_bases(project):
    check(
        project,
        """
        class Box[T]:
            def get(self) -> T: ...
        class Crate[U](Box[U]): ...
        class Carts(Crate[Cart]): ...
        def f(carts: Carts, orders: Crate[Order], bare: Box):
            carts.get().«typed»total()
            orders.get().«none»total()
            bare.get().«name-only»total()
    """,
    )


def test_type_arguments_are_inferred_from_arguments(project):
    check(
        project,
        """
        class Box[T]:
            def __init__(self, item: T): ...
            def get(self) -> T: ...
        def same[T](item: T) -> T: ...
        def opened[T](box: Box[T]) -> T: ...
        same(Cart()).«typed»total()
        same(Order()).«none»total()
        opened(Box(Cart())).«typed»total()
    """,
    )


def test_a_call_through_a_base_is_name_only_and_marked(project):
    p = project("""
        #- a.py
        class Base:
            def total(self): ...
        class Cart(Base):
            def «def»total(self):
                super().«none»total()
        class Sibling(Base): ...
        def f(base: Base, sibling: Sibling):
            base.«name-only»total()
            sibling.«none»total()
    """)
    p.assert_references()
    assert [each["through"] for each in p.everything("find_references", symbol="Cart.total")] == ["Base"]


def test_a_dynamic_base_leaves_the_receiver_unknown(project):
    check(
        project,
        """
        def make(base):
            class Made(base):
                def f(self):
                    self.«name-only»total()
    """,
    )


def test_a_shared_ancestor_comes_after_all_that_derive_from_it(project):
    project("""
        #- a.py
        class Root:
            def total(self): ...
        class Left(Root): ...
        class Right(Root):
            def «def»total(self): ...
        class Both(Left, Right): ...
        Both().«typed»total()
    """).assert_references()
