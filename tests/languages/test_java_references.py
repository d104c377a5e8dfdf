"""References in Java: packages, scopes, overloads, generics and lambdas."""

import pytest

CASES = {
    "packages across source roots": """
        #- src/main/java/shop/Cart.java
        package shop;
        public class «def»Cart { public static class Line {} }
        #- src/test/java/shop/CartTest.java
        package shop;
        class CartTest { «exact»Cart cart; }
        #- src/main/java/web/Cart.java
        package web;
        class Cart {}
        #- src/main/java/web/Own.java
        package web;
        import shop.*;
        class Own { «none»Cart cart; }
        #- src/main/java/web/Named.java
        package web;
        import shop.«import»Cart;
        import shop.«import»Cart.Line;
        class Named { «import»Cart cart; }
        #- Starred.java
        import shop.*;
        class Starred {
            «import»Cart cart;
            shop.«import»Cart full;
            library.«none»Cart other;
        }
    """,
    "static imports": """
        #- util/Text.java
        package util;
        public class Text { public static void «def»trim() {} }
        #- A.java
        import static util.Text.«import»trim;
        class A { void f() { «import»trim(); } }
        #- B.java
        import static util.Text.*;
        class B { void f() { «import»trim(); } }
        class C { void trim() {}
            void f() { «none»trim(); } }
    """,
    "a field and a method share a name": """
        #- Box.java
        class Box {
            int «def»size;
            int size() { return 0; }
            void f(Box other) {
                «exact»size++;
                «none»size();
                other.«typed»size = 1;
                other.«none»size();
                for (int «none»size = 0; ; ) {}
            }
        }
    """,
    "a constant and its type share a name": """
        #- A.java
        class «def»URL {}
        class A {
            static final «exact»URL URL = null;
            Object o = «none»URL;
        }
    """,
    "overloads by evident argument types": """
        #- Log.java
        class Item {}
        class Book extends Item {}
        class Log {
            void «def»add(Item item) {}
            void add(Object any) {}
            void add(String text) {}
            void add(long number) {}
            void add(Item... items) {}
            void f(Item item, Book book, int count) {
                «exact»add(item);
                «exact»add(book);
                «none»add("a" + item);
                «none»add(count + 1);
                «none»add(item.toString());
                «none»add(new Object());
                «none»add(item, book);
            }
        }
    """,
    "the narrowest primitive wins": """
        #- Log.java
        class Log {
            void «def»add(long number) {}
            void add(double number) {}
            void add(Integer boxed) {}
            void f(String text, Long boxed) {
                «exact»add(1);
                «exact»add(text.length());
                «exact»add(boxed);
                «none»add(1.5f);
                «none»add(Integer.valueOf(1));
            }
        }
    """,
    "an overload in a base class": """
        #- A.java
        class Base { void «def»put(int a) {} }
        class Derived extends Base {
            void put(String a) {}
            void f(Derived other) {
                other.«typed»put(1);
                other.«none»put("");
            }
        }
    """,
    "receivers": """
        #- Cart.java
        import java.util.*;
        class Order { int total() { return 0; } }
        record Pair(Cart cart, Order order) {}
        class Cart {
            int «def»total() { return 0; }
            <T> T get(Class<T> type) { return null; }
            void f(List<Cart> carts, Map<Order, ? extends Cart> map, Object any, Pair pair, Cart... rest) {
                var first = carts.get(0);
                first.«typed»total();
                for (var entry : map.entrySet()) {
                    entry.getValue().«typed»total();
                    entry.getKey().«none»total();
                }
                rest[0].«typed»total();
                ((Cart) any).«typed»total();
                if (any instanceof Cart found) found.«typed»total();
                if (any instanceof Pair(var left, var right)) left.«typed»total();
                pair.cart().«typed»total();
                get(Cart.class).«typed»total();
                get(Order.class).«none»total();
                Objects.requireNonNull(first).«typed»total();
                new ArrayList<>(carts).iterator().next().«typed»total();
                new StringBuilder().«none»total();
            }
        }
    """,
    "lambdas and method references": """
        #- Cart.java
        import java.util.*;
        import java.util.function.*;
        interface Visitor<T> { void visit(T item); }
        class Order { Cart cart() { return null; }
            int total() { return 0; } }
        class Cart {
            int «def»total() { return 0; }
            void accept(Visitor<Cart> visitor) {}
            Predicate<Cart> f(List<Order> orders, Map<String, Cart> map) {
                accept(cart -> cart.«typed»total());
                map.forEach((key, cart) -> cart.«typed»total());
                orders.forEach(order -> order.«none»total());
                orders.stream().map(Order::cart).filter(cart -> cart.«typed»total() > 0);
                orders.stream().map(order -> order.cart()).findFirst().get().«typed»total();
                ToIntFunction<Cart> price = Cart::«typed»total;
                return cart -> cart.«typed»total() > 0;
            }
        }
    """,
    "nested, local and anonymous classes": """
        #- A.java
        class Base { void «def»run() {} }
        class Outer extends Base {
            class Inner { void f() {
                Outer.this.«typed»run();
            } }
            void g() {
                class Local extends Base {}
                new Local().«typed»run();
                new Runnable() { public void run() {
                    «none»run();
                } };
            }
        }
    """,
    "an inherited member type": """
        #- a/Base.java
        package a;
        public class Base { public interface «def»Entry {} }
        #- b/Derived.java
        package b;
        class Derived extends a.Base { void f(Derived.«typed»Entry entry) {} }
        class Other { java.util.Map.«none»Entry entry; }
    """,
    "enum constants in a switch": """
        #- Bay.java
        enum Bay { «def»NORTH, SOUTH }
        enum Pole { NORTH }
        class Use { void f(Bay bay, Pole pole) {
            switch (bay) { case «typed»NORTH: break; }
            switch (pole) { case «none»NORTH -> {} }
            switch (Bay.valueOf("")) { case «typed»NORTH: break; }
        } }
    """,
    "elements of an annotation": """
        #- A.java
        @interface Retry { int «def»times(); }
        @interface Repeat { int times(); }
        @Retry(«typed»times = 2)
        @Repeat(«none»times = 2)
        class A {}
    """,
    "an inherited field hides a captured variable": """
        #- A.java
        class Bound { int «def»size; }
        class A { Bound f(int size) {
            new Object() { int g() { return «none»size; } };
            return new Bound() { int g() { return «typed»size; } };
        } }
    """,
    "an argument of the very type of a library's parameter": """
        #- A.java
        import lib.*;
        class A {
            void «def»show(Tree tree) {}
            void show(Element element) {}
            void f(Tree tree, Element element, Leaf leaf) {
                «exact»show(tree);
                «none»show(element);
                «name-only»show(leaf);
            }
        }
    """,
    "method references choose among overloads": """
        #- A.java
        import java.util.List;
        class A {
            static long «def»size(String path) { return 0; }
            long size() { return 0; }
            void f(List<String> paths, List<A> all) {
                paths.stream().map(A::«typed»size);
                all.stream().map(A::«none»size);
            }
        }
    """,
    "a constructor": """
        #- A.java
        class A {
            «def»A(int size) {}
            A(String name) {}
            Object one = new «exact»A(1);
            Object two = new «none»A("");
            «none»A three;
        }
    """,
    "a record's component implements a method": """
        #- A.java
        interface Named { String name(); }
        record User(String «def»name) implements Named { String name(int width) { return ""; } }
        class A { void f(User user, Named named) {
            user.«typed»name();
            user.«none»name(1);
            named.«name-only»name();
        } }
    """,
    "types that pass through libraries": """
        #- Cart.java
        import static org.mockito.Mockito.*;
        import static java.util.stream.Collectors.*;
        import java.util.*;
        class Builder<T extends Builder<T>> { T self() { return null; } Cart cart; }
        class Cart { int «def»total() { return 0; } }
        class Service extends lib.Base<Cart> { void f(Cart cart, List<Cart> carts, lib.Box<Cart> box) {
            verify(cart).«typed»total();
            carts.sort(Comparator.comparing(each -> each.«typed»total()));
            carts.stream().collect(groupingBy(each -> 1)).get(1).get(0).«typed»total();
            inherited.«name-only»total();
            box.content.«name-only»total();
            org.lib.Tools.pick(cart).«name-only»total();
            org.lib.Tools.make("").«none»total();
        } }
        class Fluent<T extends Builder<T>> { void f(T t) { t.self().self().cart.«typed»total(); } }
        @Data class Order { Cart cart; void f() { this.getCart().«typed»total(); } }
    """,
    "a default method through a qualified super": """
        #- A.java
        interface Sized { default int «def»size() { return 0; } }
        class A implements Sized {
            int f() { return Sized.super.«typed»size(); }
            java.util.function.IntSupplier g() { return Sized.super::«typed»size; }
        }
    """,
    "a Kotlin class": """
        #- shop/Cart.kt
        package shop
        class Cart {
            fun «def»total(): Int = 0
        }
        #- web/Page.java
        package web;
        import shop.Cart;
        class Page { int f(Cart cart) { return cart.«typed»total(); } }
    """,
    "a Kotlin function, through the class that is made for its file": """
        #- shop/Cart.kt
        package shop
        fun «def»total(): Int = 0
        #- Page.java
        class Page { int f() { return shop.CartKt.«name-only»total(); } }
    """,
    "a type whose import is yet to be written": """
        #- shop/Cart.java
        package shop;
        public class «def»Cart {}
        #- web/Page.java
        package web;
        class Page { «name-only»Cart cart; }
    """,
    "an import that leads nowhere in the repository's own packages": """
        #- src/com/shop/Cart.java
        package com.shop;
        public class Cart { public int «def»total() { return 0; } }
        #- src/com/shop/web/Moved.java
        package com.shop.web;
        import com.shop.old.Cart;
        class Moved { int f(Cart cart) { return cart.«name-only»total(); } }
        #- src/com/shop/web/Starred.java
        package com.shop.web;
        import com.shop.old.*;
        class Starred { int f(Cart cart) { return cart.«name-only»total(); } }
        #- src/com/shop/web/Bought.java
        package com.shop.web;
        import com.vendor.Cart;
        class Bought { int f(Cart cart) { return cart.«none»total(); } }
    """,
    "what a library returns for a class or a value of ours": """
        #- Cart.java
        class Cart {
            int «def»total() { return 0; }
            void f(lib.Mapper mapper) {
                mapper.read("", Cart.class).«name-only»total();
                lib.Lazy.of(() -> this).get().«name-only»total();
                mapper.<Cart>read("").«name-only»total();
                mapper.read("").«none»total();
            }
        }
    """,
    "a captured variable, and what every enum has": """
        #- A.java
        class Named { public String «def»name() { return ""; } }
        enum Bay { NORTH }
        class A { void f(Bay bay, Named name) {
            bay.«none»name();
            new Object() { Object g() { return «none»name; } };
        } }
    """,
    "cyclic inheritance ends": """
        #- A.java
        class A extends B.C { void «def»f() {} }
        class B extends A { void g(B b) { b.«typed»f(); } }
    """,
}


@pytest.mark.parametrize("name", CASES)
def test_references(project, name):
    project(CASES[name]).assert_references()
