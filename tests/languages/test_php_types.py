"""PHP: what doc comments, traits and callables say."""

from textwrap import dedent

SHOP = """
#- shop.php
<?php
class Cart { function «def»total() {} }
class Bill { function total() {} }
"""


def check(project, code):
    project(SHOP + "#- use.php\n<?php" + dedent(code)).assert_references()


def test_templates_of_functions_and_classes(project):
    check(
        project,
        """
        /**
         * @template T of object
         * @param class-string<T> $class
         * @return T
         */
        function make(string $class): object { return new $class(); }
        /**
         * @template T
         * @implements \\IteratorAggregate<int, T>
         */
        class Box implements \\IteratorAggregate {
            /** @return T|null */
            function first() {}
            /** @param callable(T): void $visit */
            function each(callable $visit) {}
        }
        /** @extends Box<Cart> */
        class Carts extends Box {}
        function show(Carts $carts, Box $any) {
            make(Cart::class)->«typed»total();
            make(Bill::class)->«none»total();
            $carts->first()->«typed»total();
            $any->first()->«name-only»total();
            $carts->each(fn($cart) => $cart->«typed»total());
            foreach ($carts as $cart) { $cart->«typed»total(); }
        }
        """,
    )


def test_var_comments_assertions_and_match(project):
    check(
        project,
        """
        function show($a, $b, $c, $rows) {
            /** @var Cart */
            $cart = load();
            $cart->«typed»total();
            $other = load();
            $other->«name-only»total();
            /** @var Bill $row */
            foreach ($rows as $row) { $row->«none»total(); }
            /** @var $a Cart */
            $a->«typed»total();
            assert($b instanceof Cart);
            $b->«typed»total();
            return match (true) {
                $c instanceof Bill => $c->«none»total(),
                default => $c->«name-only»total(),
            };
        }
        """,
    )


def test_shapes_array_functions_and_inherited_comments(project):
    check(
        project,
        """
        interface Till {
            /**
             * @param list<Cart> $carts
             * @return array{
             *     cart: Cart,
             *     bill?: Bill,
             * }
             */
            function pay(array $carts): array;
        }
        class Desk implements Till {
            function pay(array $given): array {
                array_map(fn($each) => $each->«typed»total(), $given);
                end(array_filter($given))->«typed»total();
                $this->pay([])['cart']->«typed»total();
            }
        }
        function show(Till $till) {
            ['bill' => $bill] = $till->pay([]);
            $bill->«none»total();
        }
        """,
    )


def test_members_that_a_comment_declares(project):
    check(
        project,
        """
        /**
         * @property-read Cart $cart
         * @method static Cart open(int $id)
         * @mixin Cart
         */
        class Proxy {}
        (new Proxy)->cart->«typed»total();
        Proxy::open(1)->«typed»total();
        (new Proxy)->«typed»total();
        """,
    )


def test_callables(project):
    check(
        project,
        """
        function show(Cart $cart, Bill $bill, $any) {
            run([$cart, '«convention»total']);
            run([Cart::class, '«convention»total']);
            run('Cart::«convention»total');
            run([$bill, '«none»total']);
            run([$any, '«name-only»total']);
            run(['net', '«none»total']);
        }
        """,
    )


def test_a_function_that_a_string_names(project):
    project("""
        #- a.php
        <?php
        function «def»by_size() {}
        usort($carts, '«convention»by_size');
        echo '«none»by_size';
    """).assert_references()


def test_renamed_and_preferred_methods_of_traits(project):
    project("""
        #- a.php
        <?php
        trait Loud { function greet() {} }
        trait Soft { function «def»greet() {} }
        class Host {
            use Loud, Soft {
                Soft::«typed»greet insteadof Loud;
                Soft::«typed»greet as whisper;
                Loud::«none»greet as shout;
            }
        }
        (new Host)->«typed»greet();
        (new Host)->«typed»whisper();
        (new Host)->«none»shout();
    """).assert_references()


def test_new_self_is_a_use_of_the_constructor(project):
    project("""
        #- a.php
        <?php
        class Cart {
            function «def»__construct() {}
            static function open() { return new «exact»static(); }
        }
        class Bill { static function open() { return new «none»self(); } }
    """).assert_references()


def test_a_named_argument_is_a_use_of_a_promoted_property(project):
    project("""
        #- a.php
        <?php
        class Cart { function __construct(public int $«def»size) {} }
        function resize(int $size) {}
        new Cart(«typed»size: 1);
        resize(«none»size: 1);
    """).assert_references()
