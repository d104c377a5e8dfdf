"""References in C#: overloads, generics, extensions, usings and libraries."""

import pytest

CASES = {
    "types that differ in their number of type parameters": """
        #- A.cs
        class Box {}
        class «def»Box<T> {}
        class Box<T, U> {}
        class Use {
            «none»Box plain;
            «exact»Box<int> one;
            «none»Box<int, int> two;
            object open = typeof(«exact»Box<>);
        }
    """,
    "overloads by the types of their arguments": """
        #- A.cs
        class Log {
            void «def»Add(long number, bool loud = false) {}
            void Add(string text) {}
            void Add(double number, bool loud = false) {}
            void F(int small) {
                «exact»Add(small + 1);
                «exact»Add(loud: true, number: 1L);
                «none»Add(1.5);
                «none»Add($"{small}");
                «none»Add(null);
                «name-only»Add(Unknown(this));
            }
        }
    """,
    "this as a value": """
        #- A.cs
        class Visitor { public void «def»Visit(Line line) {} public void Visit(Visitor other) {}
            void F() => «none»Visit(this); }
        record Line(int Price) { void F(Visitor visitor) {
            visitor.«typed»Visit(this);
            visitor.«typed»Visit(line: this with { Price = 1 });
            var same = (this);
            visitor.«typed»Visit(same);
            if (this is var found) visitor.«typed»Visit(found);
        } }
    """,
    "a generic method wins only where it fits better": """
        #- A.cs
        class Log {
            void «def»Put<T>(T value) {}
            void Put(string text) {}
            void Put(params object[] all) {}
            void F(object[] all) {
                «exact»Put(1);
                «exact»Put<string>("");
                «none»Put("");
                «none»Put(all);
                «none»Put([1, 2]);
                «none»Put(1, 2);
            }
        }
    """,
    "a lambda prefers the delegate that keeps its result": """
        #- A.cs
        class Job {
            void «def»Run(Action work) {}
            void Run(Func<Task> work) {}
            void Run(Action<int> work) {}
            void Rest() {}
            void F() {
                «exact»Run(() => { });
                «exact»Run(() => Rest());
                «exact»Run(Rest);
                «none»Run(async () => { });
                «none»Run(() => Task.CompletedTask);
                «none»Run(n => { });
            }
        }
    """,
    "an extension gives way to a method that applies": """
        #- Ext.cs
        namespace Tools;
        static class Ext {
            public static void «def»Pay(this Cart cart, int sum) {}
            public static void Pay(this Order order, int sum) {}
        }
        #- Cart.cs
        class Cart { public void Pay() {} }
        class Order {}
        class Gift : Cart { public void Pay(int sum) {} }
        #- Use.cs
        using Tools;
        class Use { void F(Cart cart, Order order, Gift gift, dynamic any) {
            cart.«typed»Pay(1);
            Ext.«typed»Pay(cart, 1);
            cart.«none»Pay();
            order.«none»Pay(1);
            gift.«none»Pay(1);
            any.«name-only»Pay(1);
        } }
    """,
    "an extension of a library's type": """
        #- Ext.cs
        namespace Tools;
        static class Ext { extension(string text) { public int «def»Words() => 0; } }
        #- Use.cs
        using Tools;
        class Use { int F() => "a b".«typed»Words();
            int G() => Environment.NewLine.«name-only»Words(); }
        #- Unused.cs
        class Unused { int F() => "a b".«name-only»Words(); }
    """,
    "usings that hold for a project": """
        #- Lib/Cart.cs
        namespace Shop.Core;
        public class «def»Cart {}
        #- App/App.csproj
        <Project></Project>
        #- App/Usings.cs
        global using Shop.Core;
        #- App/A.cs
        class A { «import»Cart cart; }
        #- Web/Web.csproj
        <Project><ItemGroup><Using Include="Shop.Core" /></ItemGroup></Project>
        #- Web/B.cs
        class B { «import»Cart cart; }
        #- Other/Other.csproj
        <Project></Project>
        #- Other/C.cs
        class C { «name-only»Cart cart;
            global::Shop.Core.«import»Cart full;
            Vendor.Sales.«none»Cart bought; }
        #- Other/D.cs
        namespace Shop.Web { using Core;
            class D { «import»Cart cart; } }
    """,
    "an assembly's alias": """
        #- A.cs
        namespace Shop;
        class «def»Cart {}
        #- B.cs
        extern alias old;
        class B { old::Shop.«name-only»Cart cart; }
    """,
    "a static using": """
        #- A.cs
        static class Text { public static void «def»Trim() {} }
        #- B.cs
        using static Text;
        class B { void F() => «import»Trim(); }
    """,
    "the nearer of two projects' types": """
        #- One/Some.cs
        class «def»Some {}
        #- One/A.cs
        class A { «exact»Some some; }
        #- Two/Some.cs
        class Some {}
        #- Two/B.cs
        class B { «none»Some some; }
    """,
    "a property that is named like its type": """
        #- A.cs
        class «def»Color { public static int Red; public int Depth; }
        class Wall {
            public «exact»Color Color { get; set; }
            object F() => «exact»Color.Red;
            object G() => «none»Color.Depth;
            object H() => «none»Color;
        }
    """,
    "initializers and patterns name members": """
        #- A.cs
        record Line(int «def»Price);
        class Cart { public Line First; public int Price; }
        class Use { void F(object any, Line line) {
            Line made = new() { «typed»Price = 1 };
            _ = new Cart { First = { «typed»Price = 1 } };
            _ = new Cart { «none»Price = 1 };
            _ = line with { «typed»Price = 2 };
            _ = any is Cart { First.«typed»Price: > 0 };
            _ = new { «none»Price = 1 };
        } }
    """,
    "a constructor, also of an attribute": """
        #- A.cs
        class RouteAttribute { public «def»RouteAttribute(string path) {}
            public RouteAttribute() {} public int Order; }
        [«exact»Route("/", Order = 1)] class Home {}
        [«none»Route] class Away { object made = new «exact»RouteAttribute(""); }
    """,
    "an explicit implementation is reached only through its interface": """
        #- A.cs
        interface ISized { int Size(); }
        class Box : ISized { int ISized.«def»Size() => 1;
            public int Size() => 2;
            void F(Box box, ISized sized) {
                box.«none»Size();
                sized.«name-only»Size();
            }
        }
    """,
    "a private member of a partial type": """
        #- A.cs
        partial class Cart { void «def»Add(int n) {} }
        #- B.cs
        partial class Cart { void Add(string s) {}
            void F() => «exact»Add(1); }
    """,
    "what a library may hand back": """
        #- A.cs
        class Cart { public int «def»Total() => 0; }
        class Page : PageModel<Cart> { void F(Mapper mapper) {
            Model.«name-only»Total();
            mapper.Read<Cart>("").«name-only»Total();
            mapper.Read("").«none»Total();
        } }
        class Use { void F(Cart cart) {
            Tools.Pick(cart).«name-only»Total();
            Tools.«none»Total();
        } }
    """,
    "branches that cannot both be parsed": """
        #- A.cs
        interface ILog {
            int «def»Level();
            void First()
        #if BODIES
            { «exact»Level(); }
        #else
            => «name-only»Level();
        #endif
            int Second() => «exact»Level();
        }
    """,
    "twins in the branches of a condition are one symbol": """
        #- A.cs
        class Clock {
        #if MODERN
            long «def»Ticks(int scale) => 1;
        #else
            long Ticks(int scale) => 2;
        #endif
            long Now() => «exact»Ticks(1);
        }
    """,
    "what every object has": """
        #- A.cs
        class Line { public override string «def»ToString() => ""; }
        class Cart { string F(Cart cart) => cart.«none»ToString(); }
    """,
    "cyclic inheritance ends": """
        #- A.cs
        class A : B.C { public void «def»F() {} }
        class B : A { void G(B b) { b.«typed»F(); } }
    """,
}


@pytest.mark.parametrize("name", CASES)
def test_references(project, name):
    project(CASES[name]).assert_references()


def test_a_collection_initializer_types_its_lambdas_and_the_less_generic_extension_wins(project):
    project("""
        #- Rules.cs
        using System;
        class Rule<T, P> {}
        class Rules { public void Add(Action<Rule<int, string>> make) {} }
        static class Checks {
            public static void «def»Equal<T>(this Rule<T, string> rule, string other) {}
            public static void Equal<T, P>(this Rule<T, P> rule, P other) {}
            static void Use(Rule<int, int> number) {
                var all = new Rules { rule => rule.«typed»Equal("a") };
                number.«none»Equal(1);
            }
        }
    """).assert_references()


def test_a_library_property_hides_the_method_of_its_name(project):
    project("""
        #- Cart.cs
        using System.Collections.Generic;
        class Cart { void Use(List<Cart> all) {
            var «: int»size = all.Count;
        } }
    """).assert_types()


def test_a_query_over_what_is_no_collection_has_no_known_type(project):
    project("""
        #- Parse.cs
        public delegate T Parser<T>(string input);
        public static class Parse {
            public static Parser<U> Select<T, U>(this Parser<T> p, System.Func<T, U> f) => null;
            public static Parser<T> «def»Or<T>(this Parser<T> p, Parser<T> other) => p;
            static object Use(Parser<int> p) => (from a in p select a).«name-only»Or(p);
        }
    """).assert_references()


def test_a_relative_name_through_a_namespace_that_only_deeper_ones_declare(project):
    project("""
        #- Models/Orders/Order.cs
        namespace Shop.Models.Orders;
        public class Order { public string «def»Country { get; set; } }
        #- Services/Checkout.cs
        namespace Shop.Services;
        class Checkout {
            string Where(Models.Orders.Order order) => order.«typed»Country;
            string Theirs(Vendor.Orders.Parcel parcel) => parcel.«none»Country;
        }
    """).assert_references()
