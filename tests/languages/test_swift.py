"""Swift: outlines and references."""

from support.extracted import docs_of, signatures_of

SOURCE = """
    /// Holds items.
    @MainActor
    public final class Cart: Base {
        private let owner: User
        var size: Int {
            let hidden = 1
            return hidden
        }
        init(owner: User) { self.owner = owner }
        #if DEBUG
        func total(with tax: Int) -> Int { 1 }
        #endif
        static func == (a: Cart, b: Cart) -> Bool { true }
    }
    extension Cart: Priced {
        func price() -> Int { 1 }
    }
    protocol Priced {
        associatedtype Unit
        func price() -> Int
    }
    enum Size { case small, large }
    struct Line {}
    typealias Carts = [Cart]
"""


def test_outline():
    assert signatures_of("a.swift", SOURCE) == [
        "2-14 class Cart | public final class Cart: Base",
        "4-4 field Cart.owner | private let owner: User",
        "5-8 field Cart.size | var size: Int",
        "9-9 method Cart.init | init(owner: User)",
        "11-11 method Cart.total | func total(with tax: Int) -> Int",
        "13-13 method Cart.== | static func == (a: Cart, b: Cart) -> Bool",
        "16-16 method Cart.price | func price() -> Int",
        "18-21 interface Priced | protocol Priced",
        "19-19 type Priced.Unit | associatedtype Unit",
        "20-20 method Priced.price | func price() -> Int",
        "22-22 enum Size | enum Size",
        "22-22 constant Size.small | case small, large",
        "22-22 constant Size.large | case small, large",
        "23-23 struct Line | struct Line",
        "24-24 type Carts | typealias Carts = [Cart]",
    ]
    assert docs_of("a.swift", SOURCE) == {"Cart": "Holds items."}


def test_members_of_an_extension_in_another_file(project):
    project("""
        #- Cart.swift
        class Cart {
            func show(bill: Bill, all: [Cart]) {
                «exact»total()
                self.«typed»total()
                bill.«none»total()
                all[0].«typed»total()
                pay(«none»total: 1)
            }
        }
        struct Bill {
            func total() -> Int { 2 }
        }
        #- Cart+Total.swift
        extension Cart {
            func «def»total() -> Int { 1 }
        }
        #- Till.swift
        func ring(cart: Cart?) {
            guard let found = cart else { return }
            found.«typed»total()
            let total = 1
            print(«none»total)
        }
    """).assert_references()


def test_a_case_with_its_type_left_out(project):
    project("""
        #- Size.swift
        enum Size { case «def»small }
        let a = Size.«typed»small
        let b: Size = .«typed»small
    """).assert_references()


def test_types_of_expressions(project):
    project("""
        #- Shop.swift
        class Item { func twin() -> Item { self } }
        class Book: Item {}
        struct Box<T> { let content: T }
        func tour(times: Int = 1, _ visit: (Book) -> Void) {}
        func use(box: Box<Book>?, books: [Book]) {
            let «: Item»inherited = Book().twin()
            if let «: Book»content = box?.content {}
            for «: Book»book in books {}
            tour { let «: Book»given = $0 }
            let «: unknown»sum = 1 + books[0].twin()
        }
    """).assert_types()


def test_a_binding_is_not_seen_by_its_else(project):
    project("""
        #- Cart.swift
        class Cart {
            var «def»owner: User?
            func show(other: Cart) {
                if let owner = find() { print(«none»owner) }
                else { print(«exact»owner) }
                let both = 1 + other.«typed»owner.age
            }
        }
    """).assert_references()


def test_a_wrapped_property_under_its_other_names(project):
    project("""
        #- Alarm.swift
        struct Alarm {
            @State private var «def»isArmed: Bool
            init() { «exact»_isArmed = State(initialValue: true) }
            func show() { Toggle(isOn: «exact»$isArmed) }
        }
    """).assert_references()


def test_a_case_takes_its_type_from_its_place(project):
    project("""
        #- Size.swift
        enum Size { case «def»small }
        enum Gap { case small }
        func pack(size: Size) {}
        func use(size: Size, gap: Gap, sizes: [Size]) -> Size {
            pack(size: .«typed»small)
            let other: Gap = .«none»small
            let some = sizes.filter { $0 == .«typed»small }
            switch gap {
            case .«none»small: break
            }
            switch size {
            case .«typed»small: break
            }
            if case .«typed»small = size {}
            unknown(.«name-only»small)
            return .«typed»small
        }
    """).assert_references()
