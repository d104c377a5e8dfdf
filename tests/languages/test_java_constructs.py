"""References through each of Java's statements and expressions."""

import pytest

PRELUDE = """
#- Cart.java
import java.util.*;
import java.util.function.*;
class Cart { Cart next; int «def»total() { return 0; } }
class Order { int total() { return 0; } }
"""

CASES = {
    "resources and catch clauses": """
        class A { Order held; void f() {
            try (Cart held = null; var next = held.next) { next.«typed»total(); }
            catch (Cart | Cart failure) { failure.«typed»total(); }
            finally { held.«none»total(); }
        } }
    """,
    "a pattern's variable outlives a negated test": """
        class A { Order found; void f(Object any) {
            if (any instanceof Cart found) found.«typed»total();
            found.«none»total();
            if (!(any instanceof Cart found)) return;
            found.«typed»total();
        } }
    """,
    "switches": """
        class A { void f(Object any) {
            var chosen = switch (any) { case Cart cart when cart.«typed»total() > 0 -> cart;
                default -> new Cart(); };
            chosen.«typed»total();
        } }
    """,
    "arrays": """
        class A { Cart old[][]; Cart make()[] { return null; } void f() {
            old[0][0].«typed»total();
            make().clone()[0].«typed»total();
            (new Cart[1])[0].«typed»total();
            for (var each : old[0]) each.«typed»total();
        } }
    """,
    "conditional and assignment expressions": """
        class A { Cart cart; void f(boolean b) {
            (b ? cart : null).«typed»total();
            (cart = null).«typed»total();
        } }
    """,
    "places that give a lambda its types": """
        class Base { Base(Consumer<Cart> each) {} }
        enum Step { ONE(x -> x.«typed»total());
            Step(Consumer<Cart> each) {} }
        class A extends Base {
            Consumer<Cart> field = x -> x.«typed»total();
            A() { super(x -> x.«typed»total()); }
            void f(boolean b) {
                field = x -> x.«typed»total();
                field = b ? null : (x -> x.«typed»total());
                Object cast = (Consumer<Cart>) x -> x.«typed»total();
                Consumer<Cart>[] all = { x -> x.«typed»total() };
                new Base(x -> x.«typed»total());
                BiConsumer<Order, Cart> both = (var x, var y) -> y.«typed»total();
            }
        }
    """,
    "what a lambda or a constructor reference returns": """
        class A { <T> T make(Supplier<T> from) { return null; } void f() {
            make(() -> { return new Cart(); }).«typed»total();
            make(Cart::new).«typed»total();
            make(Order::new).«none»total();
            this.<Cart>make(null).«typed»total();
        } }
    """,
    "bounds": """
        class Box<T extends Cart & Runnable> { T item; void f() { item.«typed»total(); } }
        class A { <Cart extends Order> void f(Cart shadow) { shadow.«none»total(); } }
    """,
    "inner and anonymous classes": """
        class A { class Inner { Cart cart; } void f(A outer) {
            outer.new Inner().cart.«typed»total();
            new Object() { Cart cart; }.cart.«typed»total();
            new Cart() { int g() { return super.«typed»total(); } };
        } }
    """,
    "initializers and compact constructors": """
        record Pair(Cart cart, Order... rest) {
            static { new Cart().«typed»total(); }
            Pair { cart.«typed»total();
                rest[0].«none»total(); }
        }
    """,
    "a label": """
        class A { void f() { «none»total: for (;;) break «none»total; } }
    """,
}


@pytest.mark.parametrize("name", CASES)
def test_references(project, name):
    project(PRELUDE + CASES[name]).assert_references()


def test_literals_choose_an_overload(project):
    project("""
        #- A.java
        class A { void «def»put(long a) {} void put(int a) {} void put(char a) {} void put(boolean a) {}
            void put(String a) {} void put(float a) {} void put(Class<?> a) {}
            void f(long big, int small) {
                «exact»put(0xFL);
                «exact»put(-big * small);
                «none»put(small << big);
                «none»put('c');
                «none»put(big < 1);
                «none»put(!true);
                «none»put(1f);
                «none»put(big + "");
                «none»put(A.class);
            }
        }
    """).assert_references()


def test_kinds_of_use(project):
    p = project("""
        #- shop/Cart.java
        package shop;
        public class Cart {}
        #- Use.java
        import shop.Cart;
        class Use extends Cart {
            Cart held;
            Object made = new Cart();
            Object own = new Cart() {};
            void f() throws Cart { held = null;
                this.held++;
                f(held); }
        }
    """)
    kinds = {name: [each["kind"] for each in p.everything("find_references", symbol=name)] for name in ("Cart", "held")}
    assert kinds == {
        "Cart": ["import", "inherit", "type", "call", "inherit", "type"],
        "held": ["write", "write", "read"],
    }
