"""PHP: outlines and references."""

from cidx.facts.expressions import Expected, Literal
from cidx.languages import detect
from cidx.languages.php.extractor import extract
from support.extracted import docs_of, signatures_of

SOURCE = """
    <?php
    namespace Shop;

    /** Holds items. */
    #[Entity]
    final class Cart extends Base
    {
        const LIMIT = 10;
        private static ?Tax $tax = null;

        public function __construct(private readonly User $owner) {}

        public function total(int $tax = 0): int
        {
            $sum = function () {};
            return new class { function hidden() {} };
        }
    }
    interface Priced { function price(); }
    trait Logs {}
    enum Size: int { case Small = 1; }
    if (!function_exists('cart')) {
        function cart() {}
    }
    define('DEBUG', true);
"""


def test_outline():
    assert signatures_of("a.php", SOURCE) == [
        "5-18 class Cart | final class Cart extends Base",
        "8-8 constant Cart.LIMIT | const LIMIT = 10",
        "9-9 field Cart.tax | private static ?Tax $tax = null",
        "11-11 method Cart.__construct | public function __construct(private readonly User $owner)",
        "11-11 field Cart.owner | private readonly User $owner",
        "13-17 method Cart.total | public function total(int $tax = 0): int",
        "19-19 interface Priced | interface Priced",
        "19-19 method Priced.price | function price()",
        "20-20 class Logs | trait Logs",
        "21-21 enum Size | enum Size: int",
        "21-21 constant Size.Small | case Small = 1",
        "23-23 function cart | function cart()",
        "25-25 constant DEBUG | define('DEBUG', true)",
    ]
    assert docs_of("a.php", SOURCE) == {"Cart": "Holds items."}


def test_classes_by_namespace_and_use(project):
    project(r"""
        #- src/Cart.php
        <?php namespace Shop;
        class «def»Cart {}
        #- src/Till.php
        <?php namespace Shop;
        new «exact»Cart();
        #- app/Page.php
        <?php namespace App;
        use Shop\«import»Cart as Basket;
        new «import»Basket();
        new \Shop\«import»Cart();
        new \Golf\«none»Cart();
        new «none»Cart();
    """).assert_references()


def test_a_method_is_not_the_property_or_variable_of_its_name(project):
    project(r"""
        #- Cart.php
        <?php
        trait Priced { function «def»total() {} }
        class Cart {
            use Priced;
            private $total;
            function show(Cart $cart, Bill $bill, $any, $total) {
                $this->«typed»total();
                $cart->«typed»total();
                $any->«name-only»total();
                $this->«none»total;
                $any->«name-only»total;
                $bill->«none»total();
                «none»total($total);
            }
        }
        class Bill { function total() {} }
    """).assert_references()


def test_static_properties(project):
    project("""
        #- Cart.php
        <?php
        class Cart {
            static $«def»count;
            function add($count) { static::$«typed»count = 1; }
        }
        Cart::$«typed»count;
        $«none»count = 2;
    """).assert_references()


def test_a_function_falls_back_to_the_global_namespace(project):
    project("""
        #- helpers.php
        <?php function «def»money() {}
        #- Cart.php
        <?php namespace Shop;
        class Cart { function money() { return «exact»money(); } }
    """).assert_references()


def test_new_and_parent_are_uses_of_a_constructor(project):
    project("""
        #- Cart.php
        <?php
        class Cart { function «def»__construct() {} }
        class Big extends Cart { function __construct() {
            parent::«typed»__construct();
        } }
        new «exact»Cart();
    """).assert_references()


def test_doc_comments_give_types(project):
    project(r"""
        #- Cart.php
        <?php namespace Shop;
        class Cart {
            function «def»total() {}
            /** @return $this */
            function add() {}
        }
        class Bill { function total() {} }
        #- Till.php
        <?php namespace App;
        use Shop\Bill;
        class Till {
            /** @var \Shop\Cart|null */
            private $cart;
            /** @return Bill */
            function bill() {}
            /** @return Bill[] */
            function bills() {}
            function pay() {
                $this->cart->add()->«typed»total();
                $this->bill()->«none»total();
                $this->bills()->«name-only»total();
            }
        }
    """).assert_references()


def test_a_definition_shows_the_summary_of_its_doc_without_the_tags(project):
    p = project("#- a.php\n<?php\n/**\n * Sums it.\n *\n * @return int\n */\nfunction total() {}\n")
    assert "  Sums it.\n" in p.text("find_definition", symbol="total")


def test_an_include_file_is_php_by_its_opening_tag(project):
    project("""
        #- cart.inc
        <?php function «def»total() {}
        #- till.php
        <?php «exact»total();
    """).assert_references()


def test_types_of_expressions(project):
    project(r"""
        #- Cart.php
        <?php namespace Shop;
        class Cart {
            function add(): static {}
            function copy(): self {}
            /** @return array<int, Line>|null The lines. */
            function lines(): array {}
        }
        class Big extends Cart {}
        class Line {}
        enum Size { case «: Size»Small; }
        class Till {
            private $«: Cart | unknown»cart;
            public $«: Big | unknown»added;
            public $«: Cart | unknown»copied;
            public $«: Line | unknown»line;
            public $«: Line | Cart | unknown»caught;
            /** @var ?Line[] */
            public array $«: array[unknown, Line]»lines;
            function __construct(private Big $«: Big»big) {
                $this->cart = new Cart();
                $this->added = $big->add();
                $this->copied = $big->copy();
                foreach ($big->lines() as $line) { $this->line = $line; }
                try {} catch (Line | Cart $error) { $this->caught = $error; }
            }
        }
    """).assert_types()


def test_a_variable_holds_what_was_last_assigned_or_tested(project):
    project(r"""
        #- Cart.php
        <?php
        class Cart { function «def»total() {} }
        class Bill { function total() {} }
        /** @param Cart[] $carts */
        function show(Bill $bill, $any, array $carts, Cart ...$more) {
            $bill->«none»total();
            $bill = $any;
            $bill->«name-only»total();
            if ($any instanceof Bill) {
                $any->«none»total();
            }
            $any->«name-only»total();
            foreach ($carts as $key => $cart) {
                $cart->«typed»total();
                $key->«name-only»total();
            }
            [, $second] = $more;
            $second->«typed»total();
            $mixed = [new Bill()];
            $mixed[] = $any;
            $mixed[1]->«name-only»total();
            if (!$any instanceof Cart) { throw new Error(); }
            return fn() => $any->«typed»total();
        }
    """).assert_references()


def test_what_is_only_inferred_sets_no_use_aside(project):
    project("""
        #- Cart.php
        <?php
        class Cart { function «def»total() {} }
        class Bill { function total() {} }
        class Till {
            public $held;
            function bill() { return new Bill(); }
            function pay() {
                $this->held = new Bill();
                $this->held->«name-only»total();
                $this->bill()->«name-only»total();
            }
        }
    """).assert_references()


def test_a_constant_that_a_function_defines_is_global(project):
    project("""
        #- boot.php
        <?php namespace Boot;
        function start() { define('«def»DEBUG', true); }
        #- page.php
        <?php namespace App;
        echo «exact»DEBUG;
        echo $«none»DEBUG;
    """).assert_references()


def test_calls_keep_their_arguments_and_strings_are_links():
    facts = extract(b"<?php Route::get('/carts/{id}', [Carts::class, 'show'], name: 'cart');", detect("a.php"))
    (use,) = facts.mentions["get"].others
    (call,) = facts.bindings[use.call.index].values
    assert call.arguments[0] == Literal("/carts/{id}")
    assert call.keywords == ("name",)
    assert [link.text for link in facts.links] == ["/carts/{id}", "show", "cart"]
    assert facts.links[0].place == Expected(use.call, 0)


def test_a_callable_that_starts_with_the_own_namespace(project):
    project(r"""
        #- a.php
        <?php namespace Shop;
        function «def»round_up($price) {}
        array_map(__NAMESPACE__ . '\«convention»round_up', []);
    """).assert_references()


def test_parent_in_a_library_s_heir_is_no_constructor_of_ours(project):
    project("""
        #- Commands.php
        <?php
        use Vendor\\Console\\Command;
        class Base extends Command {}
        class Activate extends Command {
            public function «def»__construct() { parent::«none»__construct(); }
        }
        class Check extends Base {
            public function __construct() { parent::«none»__construct(); }
        }
        class Renew extends Activate {
            public function __construct() { parent::«typed»__construct(); }
        }
    """).assert_references()
