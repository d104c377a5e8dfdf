"""Rust: outlines and references."""

import pytest

from support.outlines import doc_of, outline_of


def test_outline(project):
    p = project("""
        #- lib.rs
        use std::fmt;
        /// Holds items.
        #[derive(Debug)]
        pub struct Cart<T> { items: Vec<T> }
        impl<T> Cart<T> {
            pub const MOST: u8 = 9;
            pub fn new() -> Self { fn local() {} todo!() }
        }
        impl<T> fmt::Display for Cart<T> { fn fmt(&self) {} }
        trait Priced { type Unit; fn price(&self) -> u8; }
        enum State { Open }
        mod inner { pub static COUNT: u8 = 0; }
        macro_rules! cart { () => {} }
        cfg_net! {
            /// Only with the feature.
            pub fn connect() {}
        }
    """)
    assert outline_of(p, "lib.rs") == [
        "struct Cart 3-4",
        "field Cart.items 4-4",
        "constant Cart.MOST 6-6",
        "method Cart.new 7-7",
        "method Cart.fmt 9-9",
        "interface Priced 10-10",
        "type Priced.Unit 10-10",
        "method Priced.price 10-10",
        "enum State 11-11",
        "constant State.Open 11-11",
        "module inner 12-12",
        "variable inner.COUNT 12-12",
        "macro cart 13-13",
        "function connect 16-16",
    ]
    assert doc_of(p, "Cart") == "Holds items."


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(
            """
            #- Cargo.toml
            [package]
            name = "my-shop"
            #- src/lib.rs
            mod price;
            mod till;
            pub use price::«import»total;
            #- src/price.rs
            pub fn «def»total() -> u8 { 1 }
            mod tests {
                use super::*;
                fn t() { assert_eq!(«import»total(), 1); }
            }
            fn own() { self::«import»total(); }
            #- src/till.rs
            use crate::price::{self, «import»total as sum};
            fn pay() {
                «import»sum();
                let total = price::«import»total();
                println!("{}", «none»total);
            }
            fn «none»total() {}
            fn other() { «none»total() }
            #- tests/it.rs
            fn t() { my_shop::«import»total(); }
            """,
            id="a function",
        ),
        pytest.param(
            """
            #- src/main.rs
            mod more;
            pub struct Cart { total: u8 }
            struct Order;
            impl Order { fn total(&self) {} }
            fn main(cart: &Cart, order: Order, boxed: Box<Cart>) {
                cart.«typed»total();
                order.«none»total();
                boxed.«typed»total();
                let made = Cart::new();
                dbg!(made.«typed»total());
                find().«name-only»total();
                let n = cart.«none»total;
            }
            #- src/more.rs
            impl super::Cart {
                pub fn new() -> Self { todo!() }
                pub fn «def»total(&self) -> u8 { 1 }
                fn twice(&self) { self.«typed»total(); }
                fn thrice(&self) { Self::«typed»total(self); }
            }
            """,
            id="a method",
        ),
        pytest.param(
            """
            #- lib.rs
            trait Priced { fn «def»price(&self) -> u8 { 0 } }
            struct Cart;
            impl Priced for Cart {}
            fn f(cart: Cart, any: &dyn Priced, list: Vec<u8>) {
                cart.«typed»price();
                any.«typed»price();
                list.«name-only»price();
            }
            """,
            id="a trait's method",
        ),
        pytest.param(
            """
            #- lib.rs
            fn «def»item() -> Option<u8> { None }
            fn f() {
                if let Some(item) = «exact»item() {
                    «none»item;
                }
                match 1 { «none»item => item }
                for item in «exact»item() {
                    «none»item; }
                (|«none»item| item);
                «exact»item();
            }
            """,
            id="patterns shadow",
        ),
    ],
)
def test_references(project, text):
    project(text).assert_references()


def test_a_field_is_used_by_shorthand_and_by_patterns_but_not_by_calls(project):
    project("""
        #- lib.rs
        struct Cart { «def»total: u8 }
        impl Cart {
            fn total(&self) -> u8 {
                self.«typed»total }
        }
        fn f(cart: Cart) {
            let Cart { «typed»total } = cart;
            Cart { «typed»total };
            cart.«none»total();
            assert_eq!(wrap(cart.«typed»total), 1);
            matches!(x, Some(y) if cart.«typed»total > 0);
            find().«name-only»total;
        }
    """).assert_references()


def test_a_use_in_a_function_ends_with_it(project):
    project("""
        #- lib.rs
        enum State { «def»Open }
        enum Door { Open }
        fn f() { use State::*; «import»Open; }
        fn g() { use Door::*; «none»Open; }
    """).assert_references()


def test_types(project):
    project("""
        #- lib.rs
        struct Cart;
        struct Order;
        struct Pair<T>(Order, T);
        enum Slot<T> { Full(T), Named { cart: Cart } }
        impl<U> Pair<U> { fn last(self) -> U { self.1 } }
        fn load() -> Result<Cart, Order> { todo!() }
        async fn fetch() -> Order { todo!() }
        fn each(visit: impl Fn(Order, &Cart)) {}
        async fn f(pair: Pair<Cart>, slot: Slot<Order>, carts: &[Cart]) {
            let «: Cart»tried = load()?;
            let «: Order»awaited = fetch().await;
            let «: Order»first = pair.0;
            let «: Cart»second = pair.last();
            let Err(«: Order»failure) = load() else { return };
            match slot {
                Slot::Full(«: Order»held) => {}
                Slot::Named { cart: «: Cart»named } => {}
            }
            for «: Cart»item in carts {}
            each(|_, «: Cart»seen| {});
            let «: Cart»either = if true { tried } else { panic!() };
        }
    """).assert_types()
