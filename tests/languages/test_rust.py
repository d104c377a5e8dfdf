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


def test_types_through_the_standard_library(project):
    project("""
        #- lib.rs
        use std::{collections::HashMap, ops::{Deref, Index}, sync::{Arc, Mutex}};
        struct Cart { order: Order }
        struct Order;
        struct Shelf<T>(Vec<T>);
        impl<T> Shelf<T> { fn new(first: T) -> Self { todo!() } }
        impl<U> Index<usize> for Shelf<U> { type Output = U; }
        impl<U> Iterator for Shelf<U> { type Item = U; }
        struct Gift;
        impl Deref for Gift { type Target = Cart; }
        fn f(carts: Vec<Cart>, named: HashMap<String, Cart>, shared: Arc<Mutex<Cart>>, gift: Gift) {
            let orders = carts.iter().map(|each| each.order);
            let «: Order»a = orders.next().unwrap();
            let «: Cart»b = named.get("a").cloned().expect("there");
            let «: Order»c = shared.lock().unwrap().order;
            let «: Order»d = gift.order;
            let «: Order»e = Shelf::new(a)[0];
            let «: Cart»g = Shelf(carts).rev().last()?;
            let all: Vec<_> = named.values().collect();
            let «: Cart»h = all[1..][0];
            for (_, «: Cart»i) in carts.iter().enumerate() {}
            let mut pushed = Vec::new();
            pushed.push(c);
            let «: Order»k = pushed[0];
            let mut keyed = HashMap::new();
            keyed.insert(1, h);
            let «: Cart»l = keyed[&1];
            let mut best = None;
            for each in carts { best = Some(each); }
            let «: Cart»m = best.unwrap();
            let kept = vec![b].into_iter().filter_map(|each| Some(each));
            let «: Cart»j = kept.collect::<Vec<_>>()[0];
        }
    """).assert_types()


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(
            """
            #- lib.rs
            struct Cart;
            struct Order;
            struct Bill;
            impl From<Cart> for Bill { fn «def»from(cart: Cart) -> Self { Bill } }
            impl From<Order> for Bill { fn from(order: Order) -> Self { Bill } }
            fn f(cart: Cart, order: Order) {
                Bill::«typed»from(cart);
                Bill::«none»from(order);
                Bill::«name-only»from(find());
            }
            """,
            id="several impls of one trait",
        ),
        pytest.param(
            """
            #- lib.rs
            struct Cart;
            impl From<Cart> for String { fn «def»from(cart: Cart) -> Self { todo!() } }
            fn f(cart: Cart) {
                String::«typed»from(cart);
                String::«none»from("text");
                String::«name-only»from(find());
            }
            """,
            id="a library's trait for a library's type",
        ),
        pytest.param(
            """
            #- lib.rs
            trait Sink { fn «def»finish(&self) {} }
            impl<S: Sink> Sink for Box<S> {
                fn finish(&self) {
                    (**self).«typed»finish() }
            }
            impl Sink for str {}
            fn f(text: String) { text.«typed»finish(); }
            """,
            id="a trait for a library's types",
        ),
        pytest.param(
            """
            #- Cargo.toml
            [dependencies]
            wire = "1"
            #- src/lib.rs
            struct Cart;
            impl Cart { fn «def»len(&self) {} }
            struct Order;
            #[cfg(«none»len)]
            fn f(text: &str, cart: Cart, wrapped: wire::Json<Cart>, other: wire::Json<Order>) {
                other.«none»len();
                wire::escape(text).«none»len();
                wire::pass(cart).«name-only»len();
                wrapped.«name-only»len();
                let read = wire::read(text);
                keep(&read);
                read.«name-only»len();
            }
            """,
            id="what a library returns",
        ),
        pytest.param(
            """
            #- Cargo.toml
            [dependencies]
            till = { package = "shop-till", path = "till" }
            #- till/Cargo.toml
            [package]
            name = "shop-till"
            #- till/src/lib.rs
            #[path = "new/price.rs"]
            pub mod price;
            const RATE: u8 = 1;
            #- till/src/price.rs
            pub const «none»MOST: u8 = 1;
            #- till/src/new/price.rs
            pub const «def»MOST: u8 = super::RATE;
            #- src/main.rs
            use till::price::«import»MOST;
            fn main() {
                println!("at most {«import»MOST:>3}");
                println!("{{«none»MOST}} is «none»MOST");
            }
            """,
            id="a renamed crate, a path attribute and a format",
        ),
        pytest.param(
            """
            #- derive/Cargo.toml
            [package]
            name = "derive"
            #- derive/src/lib.rs
            #[proc_macro_attribute]
            pub fn «def»traced() {}
            #- src/main.rs
            #[derive::«import»traced]
            fn main() {}
            """,
            id="a procedural macro",
        ),
        pytest.param(
            """
            #- lib.rs
            use std::{collections::hash_map::Iter, pin::Pin, sync::Arc};
            struct Block;
            impl Block {
                fn «def»hash(&self) {}
                fn poll(self: Pin<&mut Self>) { self.get_mut().«typed»hash(); }
            }
            fn f(shared: Arc<Block>, text: String, entries: Iter<u8, Block>) {
                shared.«typed»hash();
                text.«none»hash(state);
                for (_, block) in entries { block.«typed»hash(); }
            }
            """,
            id="behind pointers",
        ),
        pytest.param(
            """
            #- src/lib.rs
            #[macro_use]
            mod macros;
            mod till;
            #- src/macros.rs
            macro_rules! «def»total { () => {} }
            #- src/till.rs
            fn total() {
                «import»total!();
                «none»total();
            }
            """,
            id="macro_use",
        ),
        pytest.param(
            """
            #- lib.rs
            flags! { pub struct Options: u32 { const WIDE = 1; } }
            lazy! { static ref USUAL: Options = Options::WIDE; }
            impl Options { fn «def»is_wide(&self) {} }
            fn f() {
                Options::WIDE.«typed»is_wide();
                USUAL.«typed»is_wide();
            }
            """,
            id="items that macros declare",
        ),
    ],
)
def test_harder_references(project, text):
    project(text).assert_references()


def test_a_manifest_that_cannot_be_read_is_named(project):
    p = project("""
        #- Cargo.toml
        [package
        #- src/lib.rs
        pub fn weigh() {}
        #- tests/a.rs
        fn t() { shop::weigh(); }
    """)
    assert any("Cargo.toml cannot be read" in each for each in p.call("find_references", symbol="weigh")["notes"])
