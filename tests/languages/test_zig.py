"""Zig: outlines and references."""

import pytest

from support.outlines import doc_of, outline_of


def test_outline(project):
    p = project("""
        #- cart.zig
        const std = @import("std");
        const Allocator = std.mem.Allocator;
        /// Holds items.
        pub const Cart = struct {
            count: u32 = 0,
            pub fn total(self: Cart) u32 { const local = 1; return local; }
        };
        const State = enum { open };
        const Failure = error{Empty};
        var carts: u8 = 0;
        pub fn List(comptime T: type) type {
            return struct { fn append(item: T) void {} };
        }
        test "adds items" {}
    """)
    assert outline_of(p, "cart.zig") == [
        "struct Cart 4-7",
        "field Cart.count 5-5",
        "method Cart.total 6-6",
        "enum State 8-8",
        "constant State.open 8-8",
        "enum Failure 9-9",
        "constant Failure.Empty 9-9",
        "variable carts 10-10",
        "type List 11-13",
        "method List.append 12-12",
        "test adds items 14-14",
    ]
    assert doc_of(p, "Cart") == "Holds items."


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(
            """
            #- src/price.zig
            pub fn «def»total() u8 { return 1; }
            fn twice() u8 { return «exact»total() * 2; }
            #- src/main.zig
            const price = @import("price.zig");
            const std = @import("std");
            const total = @import("price.zig").«import»total;
            fn main() void {
                _ = price.«import»total();
                _ = «import»total();
                _ = std.«none»total();
            }
            #- src/other.zig
            fn f(«none»total: u8) u8 { return total; }
            """,
            id="a function",
        ),
        pytest.param(
            """
            #- Cart.zig
            const Cart = @This();
            pub fn «def»total(self: *const Cart) u8 { return 1; }
            fn twice(self: Cart) u8 { return self.«import»total(); }
            #- main.zig
            const Cart = @import("Cart.zig");
            const Order = struct { fn total(self: Order) void {} };
            fn f(cart: *Cart, order: Order, any: anytype) void {
                cart.«import»total();
                order.«none»total();
                any.«name-only»total();
                var made = Cart{};
                made.«import»total();
            }
            """,
            id="a file as a struct",
        ),
    ],
)
def test_references(project, text):
    project(text).assert_references()


def test_quoted_names_merged_errors_and_unnamed_structs(project):
    p = project("""
        #- a.zig
        const Failure = error{Empty} || Other;
        const Pair = struct { Failure, u8 };
        @"a/b": struct { inner: u8 },
    """)
    assert outline_of(p, "a.zig") == [
        "enum Failure 1-1",
        "constant Failure.Empty 1-1",
        "struct Pair 2-2",
        'field @"a/b" 3-3',
    ]


def test_types(project):
    project("""
        #- a.zig
        const Cart = struct { next: ?*Cart };
        fn List(comptime T: type) type { return struct { first: Cart }; }
        fn load() !Cart {}
        fn f(carts: []const Cart, list: List(u8)) void {
            const «: Cart»loaded = try load();
            const «: Cart»made = Cart{ .next = null };
            const «: Cart»head = list.first;
            for (carts) |«: Cart»cart| {}
            if (made.next) |«: Cart»later| {}
        }
    """).assert_types()
