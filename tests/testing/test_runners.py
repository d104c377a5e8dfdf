"""Each runner's names for its tests, and the command that runs them."""

import shlex

import pytest

PRICE = """
        #- shop/price.py
        def total(): ...
"""
UNITTEST = """
        #- shop/tests/test_price.py
        from unittest import TestCase
        from shop.price import total
        class PriceTest(TestCase):
            def test_total(self):
                total()
            def test_other(self): ...
"""


@pytest.mark.parametrize(
    ("more", "command"),
    [
        ("", "python -m unittest shop.tests.test_price.PriceTest.test_total"),
        ("#- manage.py\n        import django", "python manage.py test shop.tests.test_price.PriceTest.test_total"),
        ("#- tox.ini\n        [pytest]", "python -m pytest shop/tests/test_price.py::PriceTest::test_total"),
    ],
)
def test_python_takes_the_runner_that_the_project_uses(project, chosen, more, command):
    found = chosen(project(f"{PRICE}{UNITTEST}        {more}\n"), "total")
    assert found.ids == ["shop/tests/test_price.py::PriceTest::test_total"]
    assert found.commands == [command]


def test_pytest_obeys_its_settings_and_runs_from_their_folder(project, chosen):
    made = project("""
        #- api/pytest.ini
        [pytest]
        python_files = check_*.py
        python_functions = should_
        #- api/price.py
        def total(): ...
        #- api/check_price.py
        from price import total
        def should_add(): total()
        def test_unseen(): total()
    """)
    assert chosen(made, "total").commands == ["(cd api && python -m pytest check_price.py::should_add)"]


def test_a_name_stays_text_and_the_rest_is_counted(project, chosen):
    made = project(PRICE)
    made.write("tests/test_a b;$(c).py", "from shop.price import total\ndef test_a(): total()\ndef test_b(): total()\n")
    found = chosen(made, "total", room=10)
    assert [shlex.split(each)[3:] for each in found.commands] == [["tests/test_a b;$(c).py::test_a"]]
    assert found.left_out == 1


JEST = """
    #- src/cart.ts
    export function total() { return 1 }
    export function make() { return 1 }
    #- src/cart.test.ts
    import { make, total } from './cart'
    describe('Cart', () => {
      describe('when new', () => {
        beforeEach(() => { make() })
        it('is empty', () => {
          const text = `
    it('is no test', () => {})
    `
        })
      })
      it('adds up (net)', () => {
        total()
      })
      it.each([
        [1],
      ])('takes %d', () => {
        total()
      })
    })
    #- package.json
"""


@pytest.mark.parametrize(
    ("tool", "command"),
    [
        ("jest", r"npx jest --runTestsByPath src/cart.test.ts -t 'Cart (adds up \(net\)|takes .*)$'"),
        ("vitest", r"npx vitest run src/cart.test.ts -t 'Cart[ >]+(adds up \(net\)|takes .*)$'"),
    ],
)
def test_blocks_with_titles(project, chosen, tool, command):
    made = project(f'{JEST}    {{"devDependencies": {{"{tool}": "1"}}}}\n')
    assert chosen(made, "total").commands == [command]
    assert chosen(made, "make").ids == ["src/cart.test.ts > Cart > when new > is empty"]


def test_go(project, chosen):
    made = project("""
        #- go.mod
        module example.invalid/m
        #- geo/area.go
        package geo
        func Area() int { return 1 }
        func Load() {}
        #- geo/area_test.go
        package geo
        import "testing"
        func TestMain(m *testing.M) { Load() }
        func TestArea(t *testing.T) { t.Run("unit", func(t *testing.T) { Area() }) }
        func TestOther(t *testing.T) {}
        func BenchmarkArea(b *testing.B) { Area() }
    """)
    assert chosen(made, "Area").commands == ["go test ./geo -run '^(TestArea)$'"]
    assert sorted(chosen(made, "Load").ids) == ["TestArea", "TestOther"]


def test_cargo_inline_and_integration_tests(project, chosen):
    made = project("""
        #- geo/Cargo.toml
        [package]
        name = "geo"
        #- geo/src/lib.rs
        pub mod shape;
        #- geo/src/shape.rs
        pub fn area() -> i32 { 1 }
        pub fn unit() -> i32 { area() }
        #[cfg(test)]
        mod tests {
            use super::*;
            #[test]
            fn small() { assert_eq!(area(), 1); }
            #[test]
            fn other() {}
        }
        #- geo/tests/api.rs
        #[tokio::test]
        async fn whole() { geo::shape::unit(); }
    """)
    assert chosen(made, "area").commands == [
        "cargo test --manifest-path=geo/Cargo.toml --lib --test=api -- --exact shape::tests::small whole"
    ]


JUNIT = """
    #- core/src/main/java/shop/Cart.java
    package shop;
    public class Cart { public static int total() { return 1; } }
    #- core/src/test/java/shop/Contract.java
    package shop;
    abstract class Contract {
        @Test void adds() { Cart.total(); }
    }
    #- core/src/test/java/shop/CartTest.java
    package shop;
    class CartTest extends Contract {
        @Test void other() {}
        @Nested class Empty {
            @BeforeEach void start() { Cart.total(); }
            @ParameterizedTest void holds(int n) {}
        }
    }
"""


@pytest.mark.parametrize(
    ("builds", "command"),
    [
        (
            ("pom.xml", "core/pom.xml"),
            "mvn test -pl core -am -Dsurefire.failIfNoSpecifiedTests=false "
            "'-Dtest=shop.CartTest#adds,shop.CartTest$Empty#holds'",
        ),
        (
            ("settings.gradle", "gradlew", "core/build.gradle"),
            "./gradlew :core:test --tests shop.CartTest.adds --tests 'shop.CartTest$Empty.holds'",
        ),
    ],
)
def test_junit(project, chosen, builds, command):
    made = project(JUNIT)
    for path in builds:
        made.write(path, "\n")
    assert chosen(made, "total").commands == [command]


def test_dotnet(project, chosen):
    made = project("""
        #- src/Cart.cs
        namespace Shop;
        public class Cart { public static int Total() => 1; }
        #- tests/Shop.Tests.csproj
        <Project/>
        #- tests/CartTests.cs
        namespace Shop.Tests;
        public class CartTests {
            [Fact] public void Adds() { Cart.Total(); }
            [Theory, InlineData(1)] public void Takes(int n) { Cart.Total(); }
            [Fact] public void Other() {}
        }
    """)
    assert chosen(made, "Total").commands == [
        "dotnet test tests/Shop.Tests.csproj --filter "
        "'FullyQualifiedName=Shop.Tests.CartTests.Adds|FullyQualifiedName~Shop.Tests.CartTests.Takes'"
    ]


def test_rspec_and_minitest(project, chosen):
    made = project("""
        #- Gemfile
        #- lib/cart.rb
        class Cart
          def self.total; end
        end
        #- spec/cart_spec.rb
        RSpec.describe Cart do
          context "when new" do
            let(:sum) { Cart.total }
            it { is_expected.to be }
          end
          it "is other" do
          end
        end
        #- test/cart_test.rb
        class CartTest < Minitest::Test
          test "adds up" do
            Cart.total
          end
          def test_other; end
        end
    """)
    assert sorted(chosen(made, "total").commands) == [
        "bundle exec rspec spec/cart_spec.rb:4",
        "bundle exec ruby -Ilib -Itest test/cart_test.rb -n '/(CartTest#test_adds_up)$/'",
    ]


def test_phpunit(project, chosen):
    made = project(r"""
        #- src/Cart.php
        <?php namespace Shop;
        class Cart { public static function total() {} }
        #- tests/CartTest.php
        <?php namespace Shop;
        class CartTest extends \PHPUnit\Framework\TestCase {
            /** @test */
            public function adds() { Cart::total(); }
            public function testOther() {}
        }
    """)
    found = chosen(made, "total")
    assert found.ids == [r"Shop\CartTest::adds"]
    assert found.commands == [
        "vendor/bin/phpunit --filter '/(CartTest::adds)( with data set .*)?$/' ./tests/CartTest.php"
    ]


def test_a_language_with_no_known_runner_has_tests_but_no_command(project, chosen):
    made = project("""
        #- Sources/Shop/Cart.swift
        func total() -> Int { 1 }
        #- Tests/ShopTests/CartTests.swift
        class CartTests: XCTestCase {
            func testTotal() { total() }
            func testOther() {}
        }
    """)
    found = chosen(made, "total")
    assert (found.names, found.commands, found.left_out) == (["testTotal"], [], 1)
