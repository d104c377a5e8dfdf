"""References through each of Go's statements and expressions."""

import pytest

from support.project import places

PRELUDE = """
#- a.go
package a
type Cart struct{ Next *Cart }
func (Cart) «def»Total() int { return 0 }
type Order struct{}
func (Order) Total() int { return 0 }
"""

CASES = {
    "a declaration is in scope only after its value": """
        func f(cart Cart) {
            if cart := cart.«typed»Total(); cart > 0 {}
            cart.«typed»Total()
        }
    """,
    "each case has its own scope": """
        func f(x Cart, feed chan Order) {
            switch { case true: x := Order{}
                x.«none»Total()
            default: x.«typed»Total() }
            select { case x := <-feed: x.«none»Total()
            default: x.«typed»Total() }
        }
    """,
    "a receive that declares": """
        func f(feed <-chan *Cart) { select { case cart, ok := <-feed: cart.«typed»Total() } }
    """,
    "a case of several types narrows nothing": """
        func f(x any) { switch y := x.(type) { case Cart, Order: y.«name-only»Total() } }
    """,
    "named results and function literals": """
        func f() (cart Cart, err error) {
            defer func(order Order) { cart.«typed»Total()
                order.«none»Total() }(Order{})
            return
        }
    """,
    "variables of a package": """
        var one, two = Order{}, &Cart{}
        var three, four = pair()
        func pair() (Cart, Order)
        func f() {
            one.«none»Total()
            two.«typed»Total()
            three.«typed»Total()
            four.«none»Total()
        }
    """,
    "built-in functions": """
        func f(all []Cart) {
            append(all, Cart{})[0].«typed»Total()
            make(map[int]Cart)[0].«typed»Total()
            [...]Cart{{}}[0].«typed»Total()
            for key := range make(map[Cart]Order) { key.«typed»Total() }
        }
    """,
    "function types": """
        type Maker func() Cart
        type Shop struct{ open func() (*Cart, error) }
        func f(maker Maker, shop Shop) {
            maker().«typed»Total()
            cart, _ := shop.open()
            cart.«typed»Total()
        }
    """,
    "type parameters": """
        func Last[S ~[]E, E any](all S) E { return all[0] }
        func Pair[A, B any](a A) B { panic(0) }
        func Map[A, B any](all []A, f func(A) B) []B { return nil }
        func f(all []Cart) {
            Last(all).«typed»Total()
            Pair[int, Cart](1).«typed»Total()
            Map([]int{}, func(int) Cart { panic(0) })[0].«typed»Total()
        }
    """,
    "a parameter named like the type of a later one": """
        func f(Cart int, cart Cart) { cart.«typed»Total() }
    """,
    "a label": """
        func f() { «none»Total: for { break «none»Total } }
    """,
}


@pytest.mark.parametrize("name", CASES)
def test_references(project, name):
    project(PRELUDE + CASES[name]).assert_references()


def test_a_constant_repeats_the_type_before_it(project):
    project("""
        #- a.go
        package a
        type Level int
        func (Level) «def»Name() {}
        const ( Low Level = iota; High )
        func f() { High.«typed»Name()
            (High + 1).«typed»Name() }
    """).assert_references()


def test_kinds_of_use(project):
    p = project("""
        #- a.go
        package a
        type Size int
        var count Size
        type Box struct{ *Size }
        func f() { count = Size(1)
            count++
            print(count) }
    """)
    found = [each for name in ("Size", "count") for each in p.everything("find_references", symbol=name)]
    assert list(zip(places(found), (each["kind"] for each in found), strict=True)) == [
        ("a.go:3", "type"),
        ("a.go:4", "inherit"),
        ("a.go:5", "call"),
        ("a.go:5", "write"),
        ("a.go:6", "write"),
        ("a.go:7", "read"),
    ]
