"""C++: outlines and references."""

import pytest

from cidx import languages
from support.outlines import outline_of


def test_outline(project):
    p = project("""
        #- a.hpp
        #define LIMIT(x) \\
            (x + 1)
        namespace shop::core {
        SHOP_NAMESPACE_BEGIN
        template <typename T>
        class SHOP_API Cart final : public Base<T> {
          Q_OBJECT
         public:
          explicit Cart(int n) : count_(n) {}
          ~Cart();
          MUST_USE virtual const Item* find(int id) const LOCKS(mu_) = 0;
          bool operator==(const Cart& other) const;
          enum class State { Open };
          using Id = int;
         private:
          int count_ GUARDED_BY(mu_);
        };
        template <typename T>
        Cart<T>::~Cart() {}
        typedef struct { int x; } Point;
        #if WIDE
        long size(long n) {
        #else
        int size(int n) {
        #endif
          int local = n;
        }
        SHOP_NAMESPACE_END
        }
        TEST(CartTest, Adds) {}
    """)
    assert outline_of(p, "a.hpp") == [
        "macro LIMIT 1-2",
        "module shop.core 3-29",
        "class shop.core.Cart 5-17",
        "method shop.core.Cart.Cart 9-9",
        "method shop.core.Cart.~Cart 10-10",
        "method shop.core.Cart.find 11-11",
        "method shop.core.Cart.operator== 12-12",
        "enum shop.core.Cart.State 13-13",
        "constant shop.core.Cart.State.Open 13-13",
        "type shop.core.Cart.Id 14-14",
        "field shop.core.Cart.count_ 16-16",
        "method shop.core.Cart.~Cart 18-19",
        "struct shop.core.Point 20-20",
        "field shop.core.Point.x 20-20",
        "function shop.core.size 22-27",
        "function CartTest.Adds 30-30",
    ]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"class Cart {\n};", "cpp"),
        (b"#include <vector>\n", "cpp"),
        (b"struct A {\n  int size() const;\n};", "cpp"),
        (b"/*\n * class of devices:\n */\nstruct class { int namespace; };", "c"),
    ],
)
def test_headers_are_told_apart_by_content(content, name):
    assert languages.detect("a.h", content).name == name


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(
            """
            #- cart.cc
            #include "cart.h"
            namespace shop {
            int Cart::«def»total() const { return 1; }
            int Cart::twice() { return «exact»total() * 2; }
            int Cart::thrice() { return this->«typed»total() * 3; }
            int Cart::shadowed(int «none»total) { return total; }
            }
            #- cart.h
            namespace shop {
            class Cart { public: int «none»total() const; int twice(); int thrice(); int shadowed(int); };
            class Order { public: int total(); int f() { return «none»total(); } };
            class Big : public Cart { int g() { return «typed»total(); } };
            }
            #- main.cc
            #include "cart.h"
            using namespace shop;
            int main(shop::Cart& cart, Order* order, std::unique_ptr<Cart> held) {
              cart.«typed»total();
              order->«none»total();
              held->«typed»total();
              auto made = new Cart();
              made->«typed»total();
              auto pointer = &shop::Cart::«typed»total;
              unknown().«name-only»total();
            }
            """,
            id="an out-of-line member",
        ),
        pytest.param(
            """
            #- a.cc
            namespace net { int «def»open(int n) { return n; } }
            namespace disk { int open(int n); int f() { return «none»open(1); } }
            #- a.h
            namespace net { int open(int n); }
            #define OPEN(n) net::«name-only»open(n)
            #- b.cc
            #include "a.h"
            namespace net { int g() { return «import»open(1); } }
            int h() { return net::«import»open(1); }
            int i() { return disk::«none»open(1); }
            using net::«import»open;
            int j() { return «import»open(1); }
            """,
            id="namespaces",
        ),
        pytest.param(
            """
            #- lib.c
            int «def»checksum(int n) { return n; }
            #- lib.h
            int checksum(int n);
            #- main.cpp
            #include "lib.h"
            int main() { return «import»checksum(1); }
            """,
            id="a C function",
        ),
        pytest.param(
            """
            #- api.hpp
            #define «def»API __attribute__((visibility("default")))
            class «exact»API Cart {};
            «exact»API int total();
            """,
            id="a blanked macro",
        ),
        pytest.param(
            """
            #- cart.hpp
            class «def»Cart { public: «none»Cart(); enum Kind { Small }; };
            #- cart.cpp
            #include "cart.hpp"
            int f() { return «import»Cart::Small; }
            class Big : public «import»Cart {};
            template <class «none»Cart> Cart make();
            """,
            id="a class",
        ),
    ],
)
def test_references(project, text):
    project(text).assert_references()


def test_a_statement_that_defeats_the_grammar_spares_its_neighbours(project):
    p = project("""
        #- a.cc
        namespace shop {
        int step() { return 1; }
        int first(const char* p) {
          for (; const char* at = find(*p); ++p) {
            int digit = step();
            if (digit >= 10) break;
          }
          return 0;
        }
        int last() { return 2; }
        }
    """)
    assert outline_of(p, "a.cc")[-2:] == ["function shop.first 3-9", "function shop.last 10-10"]
    assert [each["line"] for each in p.everything("find_references", symbol="step")] == [5]


SHOP = """
    #- shop.hpp
    namespace shop {
    struct Item { int price; union { Item* next; long tag; }; struct { Item* first; } ends; };
    template <class T> class Box {
     public:
      T& get(int at = 0);
      T* operator->();
      T& operator[](int at);
    };
    class Cart { public: Cart(int size); Item* find(int id); auto last() -> Item&; Cart* self(); };
    using Items = std::vector<Item>;
    typedef Item* (*Finder)(int);
    }
    #- main.cpp
    #include "shop.hpp"
    using namespace shop;
    namespace store = shop;
    void run(Cart& cart, Box<Item> box, Items items, Item* raw, Finder finder, Item (&row)[2], int n) {
      STATEMENT
    }
"""


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("cart.find(1)", "*[Item]"),
        ("*cart.find(1)", "Item"),
        ("cart.last()", "Item"),
        ("&cart", "*[Cart]"),
        ("new Cart(1)", "*[Cart]"),
        ("store::Cart(1)", "Cart"),
        ("::shop::Item{1}", "Item"),
        ("static_cast<const Item*>(nullptr)", "*[Item]"),
        ("raw->next", "*[Item]"),
        ("raw[1].ends.first", "*[Item]"),
        ("n ? raw : nullptr", "*[Item] | nullptr"),
        ("row[0]", "Item"),
        ("box.get()", "Item"),
        ("box->price", "int"),
        ("box[0]", "Item"),
        ("items[0]", "Item"),
        ("finder(1)", "*[Item]"),
        ("std::make_unique<Cart>(1)", "std.unique_ptr[Cart]"),
        ("std::make_shared<Cart>(1)->last()", "Item"),
        ("[&](int id) { return cart.find(id); }(1)", "*[Item]"),
        ("missing()", "unknown"),
    ],
)
def test_type_of_an_expression(project, expression, expected):
    project(SHOP.replace("STATEMENT", f"auto «: {expected}»value =\n    {expression};")).assert_types()


@pytest.mark.parametrize(
    "statement",
    [
        "Cart «: Cart»other(n);",
        "Item «: *[*[Item]]»grid[2][2];",
        "decltype(cart.last()) «: Item»copy;",
        "for (const auto& «: Item»each : items) {}",
        "if (auto* «: *[Item]»found = cart.find(1)) {}",
    ],
)
def test_type_of_a_local(project, statement):
    project(SHOP.replace("STATEMENT", statement)).assert_types()


def test_initialisers_name_fields(project):
    project("""
        #- a.cpp
        struct Size { int «def»width; Size(int «none»width); };
        Size::Size(int width) : «exact»width(width) {}
        struct Page { int width; Size size; };
        Page one = {.«none»width = 1};
        Page two = {.size = {.«typed»width = 1}};
        Page many[] = {{.size.«typed»width = 1}};
    """).assert_references()


def test_a_pointer_to_a_function_or_a_member_is_a_field(project):
    p = project("""
        #- a.cpp
        struct Job {
          void (*done)(int);
          void (Job::*step)(int);
          int* count(), total;
          operator bool() const;
        };
    """)
    assert outline_of(p, "a.cpp")[1:] == [
        "field Job.done 2-2",
        "field Job.step 3-3",
        "method Job.count 4-4",
        "field Job.total 4-4",
        "method Job.operator bool 5-5",
    ]


@pytest.mark.parametrize(
    "text",
    [
        pytest.param(
            """
            #- a.cpp
            #include "absl/container/flat_hash_map.h"
            struct Item { int «def»size(); };
            struct Index : std::map<int, Item> {};
            struct Bag { struct Cursor { Item& operator*(); }; Cursor begin(); };
            int f(std::vector<Item*> all, absl::flat_hash_map<int, Item> by_id, Index index, Bag bag, Other other) {
              all.«none»size();
              all.back()->«typed»size();
              (*all.begin())->«typed»size();
              by_id.find(1)->second.«typed»size();
              index.«none»size();
              index[1].«typed»size();
              for (auto& [id, item] : by_id) item.«typed»size();
              for (auto& item : bag) item.«typed»size();
              std::decay_t<Item> copy;
              copy.«name-only»size();
              return other.«name-only»size();
            }
            """,
            id="containers",
        ),
        pytest.param(
            """
            #- a.cpp
            struct Meter {
              «def»Meter(int start = 0);
            };
            struct Gas : «none»Meter {
              Gas() : «exact»Meter(1) {}
            };
            void f(«none»Meter& given) {
              «exact»Meter plain;
              «exact»Meter one(1);
              «exact»Meter two{2};
              «none»Meter* pointer;
              «none»Meter& alias{given};
              auto held = std::make_unique<«exact»Meter>(3);
            }
            """,
            id="constructors",
        ),
        pytest.param(
            """
            #- shop.hpp
            namespace shop { struct Cart {}; int «def»total(Cart* cart); }
            #- a.cpp
            #include "shop.hpp"
            int f(shop::Cart cart) { return «import»total(&cart); }
            """,
            id="the namespace of an argument",
        ),
        pytest.param(
            """
            #- config.hpp
            #define SHOP_BEGIN_NAMESPACE namespace shop { inline namespace v2 {
            #define SHOP_END_NAMESPACE } }
            #- shop.hpp
            #include "config.hpp"
            SHOP_BEGIN_NAMESPACE
            inline int «def»total() { return 1; }
            SHOP_END_NAMESPACE
            #- a.cpp
            #include "shop.hpp"
            int f() { return shop::«import»total(); }
            """,
            id="a namespace that a macro opens",
        ),
        pytest.param(
            """
            #- a.cpp
            FLAG(bool, verbose, false, "says more");
            FLAG(int, size, 8, "how many");
            struct Lexer { int «def»Read(); };
            struct Job { Lexer* const lexer GUARDED_BY(lock); };
            TEST(Lexer, Read) {
              Job job;
              CHECK_AS(unsigned short, 2badU);
              job.lexer->«typed»Read();
            }
            """,
            id="macros that the grammar cannot read, and a test named as a method",
        ),
        pytest.param(
            """
            #- a.hpp
            struct Cart { static int count; };
            #- a.cpp
            #include "a.hpp"
            int Cart::«def»count = 0;
            #- b.cpp
            #include "a.hpp"
            int f() { return Cart::«typed»count; }
            """,
            id="a static field",
        ),
    ],
)
def test_references_by_type(project, text):
    project(text).assert_references()
