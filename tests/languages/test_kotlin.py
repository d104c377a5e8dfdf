"""Kotlin: outlines and references."""

from support.extracted import docs_of, signatures_of

SOURCE = """
    package shop

    /** Holds items. */
    @OptIn(Beta::class)
    data class Cart(val owner: User, tax: Int) : Base() {
        val size: Int
            get() = 1
        init { val hidden = 1 }
        constructor() : this(nobody, 0)
        fun total(tax: Int): Int {
            fun hidden() {}
            return 1
        }
        companion object {
            const val LIMIT = 10
        }
    }
    fun List<Cart>.sum() = 0
    enum class Size { SMALL }
    interface Priced {
        fun price(): Int
    }
    object Registry
    typealias Carts = List<Cart>
"""


def test_outline():
    assert signatures_of("a.kt", SOURCE) == [
        "4-17 class Cart | data class Cart(val owner: User, tax: Int) : Base()",
        "5-5 field Cart.owner | val owner: User",
        "6-7 field Cart.size | val size: Int",
        "9-9 method Cart.constructor | constructor() : this(nobody, 0)",
        "10-13 method Cart.total | fun total(tax: Int): Int",
        "15-15 constant Cart.LIMIT | const val LIMIT = 10",
        "18-18 method List.sum | fun List<Cart>.sum()",
        "19-19 enum Size | enum class Size",
        "19-19 constant Size.SMALL | SMALL",
        "20-22 interface Priced | interface Priced",
        "21-21 method Priced.price | fun price(): Int",
        "23-23 class Registry | object Registry",
        "24-24 type Carts | typealias Carts = List<Cart>",
    ]
    assert docs_of("a.kt", SOURCE) == {"Cart": "Holds items."}


def test_syntax_that_the_grammar_misreads():
    source = """
        @Target(FIELD)
        internal expect annotation class Race()

        class Result<out T>
        @PublishedApi internal constructor(actual val holder: Any?) : Delay by (holder as Delay) {
            val cached by lazy { 1 }
            fun kind(n: Int) = when (n) {
                in 0..<5 -> Result<*>::kind
                in 5..9 -> null
                else -> null
            }
        }
    """
    names = [line.split()[2] for line in signatures_of("a.kt", source)]
    assert names == ["Race", "Result", "Result.holder", "Result.cached", "Result.kind"]


def test_members_through_this_types_and_lambdas(project):
    project("""
        #- Cart.kt
        package shop
        class Cart {
            fun «def»total(): Int = 1
            fun show(bill: Bill) {
                «exact»total()
                this.«typed»total()
                bill.«none»total()
                bill.apply { this.«none»total() }
            }
        }
        class Bill {
            fun total(): Int = 2
        }
        #- Till.kt
        package shop
        fun ring(total: Int) {
            val cart = Cart()
            cart.«typed»total()
            println(«none»total)
        }
        fun Cart.twice() = «exact»total() * 2
    """).assert_references()


def test_imports_and_the_same_package(project):
    project("""
        #- shop/Money.kt
        package shop
        fun «def»money() = 1
        #- shop/Till.kt
        package shop
        val a = «exact»money()
        #- app/Main.kt
        package app
        import shop.«import»money as cash
        import bank.«none»money
        val b = «import»cash()
        val c = «none»money()
        val d = shop.«import»money()
        #- app/All.kt
        package app
        import shop.*
        val e = «import»money()
    """).assert_references()


def test_an_extension_of_a_library_type_is_never_dropped(project):
    project("""
        #- text/Slug.kt
        package text
        fun String.«def»slug() = this
        #- app/Main.kt
        package app
        import text.«import»slug
        fun show(title: String) = title.«typed»slug()
        fun guess() = unknown().«name-only»slug()
    """).assert_references()


def test_uses_of_a_java_class(project):
    project("""
        #- shop/Cart.java
        package shop;
        public class «def»Cart {}
        #- shop/Till.kt
        package shop
        val cart = «exact»Cart()
        #- app/Main.scala
        package app
        import shop.«import»Cart
    """).assert_references()


def test_a_property_is_not_the_function_of_its_name(project):
    project("""
        #- Hooks.kt
        class Hooks {
            var «def»onClose: () -> Unit = {}
            fun onClose(block: () -> Unit) {
                «exact»onClose = block
            }
            fun reset() = «none»onClose {}
        }
    """).assert_references()


def test_types_of_expressions(project):
    project("""
        #- Shop.kt
        open class Item
        class Book : Item()
        class Box<T>(val content: T) {
            fun <R> convert(times: Int = 1, how: (T) -> R): Box<R> = Box(how(content))
            companion object { fun empty() = Item() }
        }
        fun <T> Box<T>.open(): T = content
        val «: Book»cached by lazy { Book() }
        fun use(item: Item, box: Box<Book>?) {
            val «: Book»opened = box!!.open()
            val «: Box[Book]»same = box.convert { it }
            val «: Item»made = Box.empty()
            val «: Book»applied = Book().apply { }
            box?.let { val «: Box[Book]»inner = it }
            if (item is Book) { val «: Book»tested = item }
            when (item) {
                is Book -> { val «: Book»matched = item }
                else -> { val «: Item»other = item }
            }
            if (!(item is Book) || box == null) return
            val «: Book»after = item
        }
    """).assert_types()


def test_the_receiver_and_the_arguments_choose_an_extension(project):
    project("""
        #- Shop.kt
        open class Item { fun label(width: Int) = 1 }
        class Book : Item()
        fun Item.«def»label(text: String) = 2
        fun Book.label(text: String) = 3
        fun build(block: Item.() -> Unit) {}
        fun use(item: Item, book: Book) {
            item.«typed»label("a")
            item.«none»label(1)
            book.«none»label("a")
            build { «typed»label("a") }
        }
    """).assert_references()


def test_a_plain_parameter_of_the_constructor_is_not_seen_by_methods(project):
    project("""
        #- Shop.kt
        val «def»tax = 1
        class Cart(tax: Int) {
            val gross = «none»tax
            init { println(«none»tax) }
            fun net() = «exact»tax
        }
    """).assert_references()


def test_a_named_argument_of_the_constructor_names_the_property(project):
    project("""
        #- Shop.kt
        data class Cart(val «def»size: Int)
        fun fill(size: Int) {}
        val small = Cart(«typed»size = 1)
        val large = small.copy(«typed»size = 2)
        val done = fill(«none»size = 3)
    """).assert_references()


def test_types_through_the_standard_library(project):
    project("""
        #- Shop.kt
        import kotlin.properties.ReadOnlyProperty
        import kotlinx.coroutines.withContext
        class Book(val title: String)
        data class Line(val book: Book, val count: Int)
        enum class Size { SMALL }
        class Shelf { operator fun get(at: Int) = Book("") }
        fun stored(): ReadOnlyProperty<Shelf, Book> = ReadOnlyProperty { owner, _ -> val «: Shelf»own = owner }
        val «: Book»kept by stored()
        fun use(lines: List<Line>, shelf: Shelf, any: Any) {
            val «: List[Book]»books = lines.filter { it.count > 0 }.map { it.book }
            val «: Map[String, List[Book]]»grouped = books.groupBy(Book::title)
            val «: List[Book]»flat = grouped.values.flatten()
            val «: Sequence[Line]»lazily = lines.asSequence().sortedBy { it.count }
            for ((title, some) in grouped) {
                val «: Book»first = some[0]
            }
            val (book, _) = lines.first()
            val «: Book»taken = book
            val «: Line»copied = lines[0].copy(count = 2)
            val «: Book»indexed = shelf[1]
            val «: Size»size = Size.entries.first()
            val «: Book»waited = withContext(null) { book }
            books.joinToString(", ", prefix = "[") { val «: Book»joined = it }
            require(any is Book)
            val «: Book»required = any
        }
    """).assert_types()


def test_receivers_of_lambdas_objects_and_smart_casts(project):
    project("""
        #- Shop.kt
        open class Item
        class Book : Item() { fun «def»read() {} }
        class Note { fun read() {} }
        fun build(block: Book.() -> Unit) {}
        fun Item.use(note: Note, annotation: Book) {
            if (this is Book) «typed»read()
            annotation.«typed»read()
            build {
                object : Item() { fun go() = «typed»read() }
                note.apply {
                    «none»read()
                    this@build.«typed»read()
                }
            }
        }
    """).assert_references()


def test_type_arguments_choose_an_extension(project):
    project("""
        #- Shop.kt
        class Option<T>
        fun Option<Boolean>.«def»ask() = 1
        fun <T> Option<T>.ask() = 2
        fun use(flag: Option<Boolean>, text: Option<String>) {
            flag.«typed»ask()
            text.«none»ask()
        }
    """).assert_references()


def test_a_negated_call_and_a_package_of_the_same_name(project):
    project("""
        #- Shop.kt
        import org.«none»isopen.Door
        fun «def»isopen() = true
        fun use(): Boolean {
            return !«exact»isopen() &&
                !«exact»isopen()
        }
    """).assert_references()


def test_java_reads_and_writes_a_property_through_accessors(project):
    project("""
        #- Ship.kt
        class Ship { var «def»name = "" }
        #- Dock.java
        class Dock {
            void hail(Ship ship, java.io.File file) {
                ship.«typed»getName();
                ship.«typed»setName("a");
                file.«none»getName();
            }
        }
    """).assert_references()


def test_a_java_getter_is_read_as_a_property(project):
    project("""
        #- Dock.java
        class Dock {
            int «def»getDepth() { return 9; }
            void setDepth(int depth) {}
        }
        #- Ship.kt
        fun moor(dock: Dock) {
            println(dock.«typed»depth)
            dock.«none»depth = 2
            find().«name-only»depth
        }
    """).assert_references()


def test_the_nearest_copy_of_a_class_and_a_guard_in_when(project):
    project("""
        #- a/src/Book.kt
        package shop
        class Book { fun «def»read() = true }
        #- b/src/Book.kt
        package shop
        class Book { fun read() = true }
        #- a/test/Use.kt
        package shop
        fun use(any: Any) = when (any) {
            is Book if any.«typed»read() ->
                any.«typed»read()
            else -> false
        }
        #- b/test/Use.kt
        package shop
        fun use(book: Book) = book.«none»read()
    """).assert_references()


def test_a_line_that_starts_with_a_parenthesis_is_a_statement(project):
    project("""
        #- Shop.kt
        class Cart { fun «def»total() = 1 }
        class Till { fun total() = 2 }
        class Maker { operator fun invoke(of: Any) = Till() }
        fun show(any: Any, isOpen: Boolean) {
            Maker()
            (any as Cart).«typed»total()
            if (isOpen)
                (any as Cart).«typed»total()
            else
                Till().«none»total()
        }
    """).assert_references()
