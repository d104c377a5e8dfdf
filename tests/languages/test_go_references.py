"""References in Go: packages, receivers, embedding, literals and generics."""

import pytest

from cidx.languages.go.meaning.constraints import is_usually_built

CASES = {
    "package scope and imports": """
        #- go.mod
        module example.test/app
        #- disk/open.go
        package storage
        func «def»Open() {}
        #- disk/reopen.go
        package storage
        func Reopen() { «exact»Open() }
        func Shadow(«none»Open func()) { «none»Open() }
        #- disk/outside_test.go
        package storage_test
        import . "example.test/app/disk"
        func try() { «import»Open() }
        #- wire/wire.go
        package wire
        func Open() {}
        #- main.go
        package main
        import (
            "os"
            "example.test/app/disk"
            again "example.test/app/disk"
            "example.test/app/wire"
        )
        func main() {
            storage.«import»Open()
            again.«import»Open()
            wire.«none»Open()
            os.«none»Open("")
        }
    """,
    "modules of a workspace, and a replaced one": """
        #- go.work
        use ./app
        use ./lib
        #- lib/go.mod
        module "example.test/lib/v2" // quoted
        #- lib/lib.go
        package lib
        func «def»Start() {}
        #- app/go.mod
        module example.test/app
        replace (
            other.test/lib v1.0.0 => ../lib
        )
        #- app/a.go
        package app
        import "example.test/lib/v2"
        func a() { lib.«import»Start() }
        #- app/b.go
        package app
        import "other.test/lib"
        func b() { lib.«import»Start() }
    """,
    "vendored package": """
        #- go.mod
        module example.test/app
        #- vendor/other.test/lib/lib.go
        package lib
        func «def»Start() {}
        #- a.go
        package app
        import "other.test/lib"
        func a() { lib.«import»Start() }
    """,
    "no go.mod": """
        #- util/text/text.go
        package text
        func «def»Trim() {}
        #- main.go
        package main
        import "host.test/me/project/util/text"
        func main() { text.«import»Trim() }
    """,
    "receivers": """
        #- cart.go
        package shop
        type Cart struct{ next *Cart }
        type Order struct{}
        type Alias = Cart
        type Carts []*Cart
        func (o Order) Total() int { return 0 }
        func Load() (Order, *Cart, error) { panic(0) }
        #- total.go
        package shop
        import "bytes"
        func (c *Cart) «def»Total() int { return 0 }
        func use(all Carts, byName map[string]Cart, feed chan *Cart, thing any, rest ...Alias) {
            order, cart, _ := Load()
            order.«none»Total()
            cart.next.«typed»Total()
            for _, each := range all { each.«typed»Total() }
            for each := range feed { each.«typed»Total() }
            if found, ok := byName["a"]; ok { found.«typed»Total() }
            (<-feed).«typed»Total()
            rest[1:][0].«typed»Total()
            thing.(*Cart).«typed»Total()
            new(Cart).«typed»Total()
            (*Cart)(nil).«typed»Total()
            _ = (*Cart).«typed»Total
            func() *Cart { return nil }().«typed»Total()
            switch narrowed := thing.(type) {
            case *Cart:
                narrowed.«typed»Total()
            case Order:
                narrowed.«none»Total()
            }
            new(bytes.Buffer).«none»Total()
        }
    """,
    "the shallowest embedded member wins": """
        #- a.go
        package a
        type Deep struct{}
        func (Deep) Close() {}
        type Middle struct{ Deep }
        type Near struct{}
        func (Near) «def»Close() {}
        type Outer struct { Middle; *Near }
        type Renamed Near
        func (Renamed) Close() {}
        func use(o Outer, r Renamed) {
            o.«typed»Close()
            o.Near.«typed»Close()
            o.Middle.«none»Close()
            r.«none»Close()
        }
    """,
    "an embedded field is no other field of its name": """
        #- a.go
        package a
        type Store struct{}
        type Wrapped struct{ *Store }
        type Holder struct{ «def»Store int }
        func use(w Wrapped) { _ = w.«none»Store }
    """,
    "keys of composite literals": """
        #- a.go
        package a
        type Point struct{ «def»X int }
        type Size struct{ X int }
        type Points []Point
        type Moved Point
        const X = 1
        var a = Point{«typed»X: 1}
        var b = []*Point{{«typed»X: 1}}
        var c = map[string]Points{"a": {{«typed»X: 1}}}
        var d = map[Point]bool{{«typed»X: 1}: true}
        var e = Moved{«typed»X: 1}
        var f = Size{«none»X: 1}
        var g = map[int]int{«none»X: 1}
    """,
    "a constant as the key of a named map": """
        #- a.go
        package a
        const «def»Low = 1
        type Names map[int]string
        type Range struct{ Low int }
        var names = Names{«exact»Low: "low"}
        var span = Range{«none»Low: 1}
    """,
    "a table of anonymous structs": """
        #- a.go
        package a
        type Cart struct{}
        func (Cart) «def»Total() {}
        func check() {
            type row struct{ cart Cart }
            for _, test := range []struct{ row }{} { test.cart.«typed»Total() }
        }
    """,
    "generics": """
        #- a.go
        package a
        import "iter"
        type Cart struct{}
        func (Cart) «def»Total() {}
        type Queue[T any] struct{ items []T }
        func (q *Queue[E]) Pop() E { return q.items[0] }
        func (q *Queue[E]) All() iter.Seq[E] { return nil }
        func First[T any](items []T) T { return items[0] }
        func Zero[T any]() (zero T) { return }
        func use(q Queue[Cart], carts []Cart, each func(func(int, Cart) bool)) {
            q.Pop().«typed»Total()
            q.items[0].«typed»Total()
            First(carts).«typed»Total()
            Zero[Cart]().«typed»Total()
            for cart := range q.All() { cart.«typed»Total() }
            for _, cart := range each { cart.«typed»Total() }
        }
    """,
    "a call through an interface may reach an implementation": """
        #- a.go
        package a
        type Sizer interface{ Size() int }
        type Shape interface{ Size() int; Sides() int }
        type Box struct{}
        func (Box) «def»Size() int { return 0 }
        func use(sizer Sizer, shape Shape) {
            sizer.«name-only»Size()
            shape.«none»Size()
        }
    """,
    "a call through a standard interface": """
        #- a.go
        package a
        import ("io"; "os")
        type Log struct{}
        func (Log) «def»Write(p []byte) (int, error) { return 0, nil }
        func use(w io.Writer, both io.ReadWriter, file *os.File) {
            w.«name-only»Write(nil)
            both.«none»Write(nil)
            file.«none»Write(nil)
        }
    """,
    "a method of another size implements nothing": """
        #- a.go
        package a
        import "io"
        type Page struct{}
        func (Page) «def»Write(p *Page) {}
        func use(w io.Writer) { w.«none»Write(nil) }
    """,
    "a workspace's folders need no leading dot": """
        #- go.work
        use (
            api
            "cmd"
        )
        #- api/go.mod
        module example.test/api
        #- api/api.go
        package api
        func «def»Start() {}
        #- aa/go.mod
        module example.test/api
        #- aa/api.go
        package api
        func Start() {}
        #- cmd/go.mod
        module example.test/cmd
        #- cmd/main.go
        package main
        import "example.test/api"
        func main() { api.«import»Start() }
    """,
    "an import that leads nowhere is no library": """
        #- go.mod
        module example.test/app
        require (
            other.test/lib v1.0.0 // indirect
        )
        #- disk/open.go
        package disk
        func «def»Open() {}
        #- main.go
        package main
        import ("os"; "other.test/lib/wire"; "example.test/old/disk"; short "old/disk")
        func main() {
            os.«none»Open("")
            wire.«none»Open()
            disk.«name-only»Open()
            short.«name-only»Open()
        }
    """,
    "a library may hand a value back behind an interface": """
        #- a.go
        package a
        import ("sort"; "bytes")
        type Carts []int
        func (Carts) «def»Len() int { return 0 }
        func use(carts Carts) {
            sort.Reverse(carts).«name-only»Len()
            bytes.NewBufferString("").«none»Len()
        }
    """,
    "types that pass through libraries": """
        #- go.mod
        module example.test/a
        require other.test/lo v1.0.0
        #- a.go
        package a
        import ("errors"; "slices"; "sync/atomic"; "net/http"; "other.test/lo")
        type Cart struct{}
        func (Cart) «def»Close() {}
        func use(carts []Cart, held atomic.Pointer[Cart], err error) {
            slices.Clone(carts)[0].«typed»Close()
            held.Load().«typed»Close()
            if cart, ok := errors.AsType[*Cart](err); ok { cart.«typed»Close() }
            lo.Sample(carts).«name-only»Close()
            lo.Open("").«none»Close()
            reply, _ := http.Get("")
            reply.Body.«none»Close()
        }
    """,
    "twins under build tags are one symbol": """
        #- lock_unix.go
        //go:build !windows
        package a
        func «def»lock() {}
        #- lock_windows.go
        package a
        func lock() {}
        #- a.go
        package a
        func use() { «exact»lock() }
    """,
    "a redeclared variable keeps its type": """
        #- a.go
        package a
        type Reader interface{ «def»Read() }
        type File struct{}
        func (File) Read() {}
        func open() (File, error) { panic(0) }
        func use(r Reader) {
            r, err := open()
            r.«typed»Read()
        }
    """,
}


@pytest.mark.parametrize("name", CASES)
def test_references(project, name):
    project(CASES[name]).assert_references()


def test_the_twin_that_is_usually_built_comes_first(project):
    p = project("""
        #- lock_aix.go
        package a
        func lock() {}
        #- lock_unix.go
        //go:build !aix
        package a
        func lock() {}
    """)
    assert p.defined("lock") == ["lock_unix.go:3", "lock_aix.go:2"]


def test_an_edit_of_go_mod_moves_an_import(project):
    p = project("""
        #- go.mod
        module example.test/old
        #- disk/open.go
        package disk
        func Open() {}
        #- main.go
        package main
        import "example.test/new/disk"
        func main() { disk.Open() }
    """)
    assert [each["confidence"] for each in p.everything("find_references", symbol="Open")] == ["name-only"]
    p.write("go.mod", "module example.test/new\n")
    assert [each["confidence"] for each in p.everything("find_references", symbol="Open")] == ["import"]
    assert p.defined("example.test/new/disk.Open") == ["disk/open.go:2"]


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("go.mod", "<<<<<<< HEAD\nmodule a.test/old\n=======\nmodule a.test/app\n", "a merge marker on line 1"),
        ("go.mod", "go 1.22\nmodul a.test/app\n", "no directive on line 2"),
        ("go.mod", "go 1.22\n", "it names no module"),
        ("go.work", "use (\n.\n", "a block is not closed"),
    ],
)
def test_a_manifest_that_cannot_be_read_is_noted(project, name, text, fault):
    p = project("""
        #- disk/open.go
        package disk
        func Open() {}
        #- main.go
        package main
        import "a.test/app/disk"
        func main() { disk.Open() }
    """)
    p.write(name, text)
    for _ in range(2):  # the second answer comes from what the first has kept
        answer = p.call("find_references", symbol="Open")
        assert [each["line"] for each in answer["results"]] == [3]
        assert any(f"{name} cannot be read ({fault})" in note for note in answer["notes"])


@pytest.mark.parametrize(
    ("path", "constraint", "expected"),
    [
        ("windows.go", "", True),
        ("a_linux_amd64.go", "", True),
        ("a_windows_amd64_test.go", "", False),
        ("a.go", "!windows && !plan9", True),
        ("a.go", "ignore", False),
        ("a.go", "darwin || (unix && !(arm || 386))", True),
        ("a.go", "!go1.21", False),
    ],
)
def test_build_constraints(path, constraint, expected):
    text = f"//go:build {constraint}\npackage a\n" if constraint else "package a\n//go:build ignore\n"
    assert is_usually_built(path, text.encode()) is expected
