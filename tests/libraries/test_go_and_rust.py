from support.libraries import assert_leads, uses

QUEUE = """
    package queue
    import "io"
    type Q[T any] struct{ Out io.Writer }
    func New[T any](first T) *Q[T] { return nil }
    func (q *Q[T]) Pop() T { panic(0) }
"""
CRATES = ".cargo/registry/src/index-0"
STD = ".rustup/toolchains/stable-any/lib/rustlib/src/rust/library"


def test_go_takes_the_version_in_go_mod(project, home, monkeypatch):
    for version in ("v1.2.0", "v1.3.0"):
        home.write(f"go/pkg/mod/example.com/!fork@{version}/queue/q.go", QUEUE)
    home.write("sdk/src/runtime/doc.go", "package runtime")
    home.write("sdk/src/io/io.go", "package io\ntype Writer interface {\n\tWrite(p []byte) int\n}")
    monkeypatch.setenv("GOROOT", str(home.folder / "sdk"))
    p = project("""
    #- go.mod
    module example.com/app
    require example.com/lib v1.3.0
    replace example.com/lib => example.com/Fork v1.2.0
    #- main.go
    package main
    import "example.com/lib/queue"
    type Cart struct{}
    func (Cart) «def»Total() {}
    func main() {
        queue.New(Cart{}).«pop»Pop().Total()
        queue.New(1).Out.«write»Write(nil)
    }
    """)
    assert_leads(p, pop="!fork@v1.2.0/queue/q.go:Q.Pop", write="sdk/src/io/io.go:Writer.Write")
    assert uses(p, "Cart.Total") == {"main.go:6": "typed"}
    assert uses(p, "Write", f"{home.folder}/sdk/src/io/io.go:3") == uses(p, "io.Writer.Write") == {"main.go:7": "typed"}


def test_a_path_in_go_mod_does_not_lead_out(project, home):
    home.write("go/pkg/mod/other@v1/q.go", QUEUE)
    home.write("private/q.go", QUEUE)
    p = project(f"""
    #- go.mod
    module example.com/app
    require example.com/a v1.0.0
    require example.com/b /../../../../../private
    replace example.com/a => {home.folder / "private"}
    #- main.go
    package main
    import (a "example.com/a"; b "example.com/b")
    var x = a.«replaced»New
    var y = b.«version»New
    """)
    assert_leads(p, replaced=None, version=None)


def test_rust_takes_the_version_that_the_lock_file_gives_each_crate(project, home):
    for version in ("0.4.1", "0.5.0"):
        home.write(f"{CRATES}/tiny-ring-{version}/src/lib.rs", "mod ring;\npub use ring::Ring;")
        home.write(
            f"{CRATES}/tiny-ring-{version}/src/ring.rs", "pub struct Ring;\nimpl Ring { \npub fn turn(&self) {} }"
        )
    home.write(f"{CRATES}/maker-1.0.0/Cargo.toml", '[dependencies.tiny-ring]\nversion = "0.5"')
    home.write(
        f"{CRATES}/maker-1.0.0/src/lib.rs",
        "pub fn make() -> tiny_ring::Ring {}\npub trait Twice { fn twice(&self) {} }",
    )
    p = project("""
    #- Cargo.toml
    [package]
    name = "app"
    [dependencies]
    tiny-ring = "0.4"
    maker = "1"
    #- Cargo.lock
    [[package]]
    name = "app"
    dependencies = [
     "maker",
     "tiny-ring 0.4.1",
    ]
    [[package]]
    name = "maker"
    version = "1.0.0"
    source = "registry+any"
    dependencies = [
     "tiny-ring 0.5.0",
    ]
    [[package]]
    name = "tiny-ring"
    version = "0.4.1"
    source = "registry+any"
    [[package]]
    name = "tiny-ring"
    version = "0.5.0"
    source = "registry+any"
    #- src/main.rs
    use maker::Twice;
    fn f(ring: tiny_ring::Ring) {
        ring.«own»turn();
        maker::make().«made»turn();
        ring.«added»twice();
    }
    """)
    assert_leads(p, own="0.4.1/src/ring.rs:Ring.turn", made="0.5.0/src/ring.rs:Ring.turn", added="lib.rs:Twice.twice")


def test_rust_src_gives_the_members_of_standard_types(project, home):
    home.write(f"{STD}/core/src/lib.rs", "pub mod option;\npub mod slice;")
    home.write(f"{STD}/core/src/slice.rs", "impl<T> [T] {\n    pub fn first(&self) -> Option<&T> {}\n}")
    home.write(
        f"{STD}/core/src/option.rs",
        """
        pub enum Option<T> { None, Some(T) }
        const impl<T> Option<T> {
            pub const fn is_some_and(self, f: impl [const] FnOnce(T) -> bool) -> bool { true }
            pub const fn unwrap(self) -> T {}
        }
        """,
    )
    p = project("#- Cargo.toml\n#- src/main.rs\nfn f(v: Vec<u8>) { v.«first»first().«unwrap»unwrap(); }\n")
    assert_leads(p, first="first", unwrap="core/src/option.rs:Option.unwrap")
