"""Classes and methods that strings name, on the JVM and in PHP's tests."""


def test_a_full_name_uses_its_class(project):
    project("""
        #- src/com/shop/Cart.java
        package com.shop;
        public class «def»Cart { static class Line {} }
        #- src/com/bill/Cart.java
        package com.bill;
        public class Cart {
            Object a = Class.forName("com.shop.«convention»Cart");
            Object b = Class.forName("com.shop.«convention»Cart$Line");
            Object c = Class.forName("com.bill.Cart");
            Object d = Class.forName("org.library.Cart");
        }
        #- src/Main.kt
        val kind = Class.forName("com.shop.«convention»Cart")
        #- beans.xml
        <beans>
          <bean class="com.shop.«convention»Cart"/>
          <!-- <bean class="com.shop.Cart"/> -->
          <main>
            com.shop.«convention»Cart
          </main>
          <com.shop.«convention»Cart id="view"/>
          <activity name=".shop.«convention»Cart"/>
          <activity name=".«name-only»Cart"/>
        </beans>
        #- application.properties
        cart.kind=com.shop.«convention»Cart
        #- src/META-INF/services/com.shop.spi.Basket
        # com.shop.Cart
        com.shop.«convention»Cart # the default
        com.bill.Cart
        #- src/META-INF/spring/org.springframework.boot.autoconfigure.AutoConfiguration.imports
        com.shop.«convention»Cart
        #- src/META-INF/spring.factories
        com.shop.spi.Basket=\\
          com.shop.«convention»Cart,\\
          com.bill.Cart
        #- application.yml
        kind: com.shop.«convention»Cart
    """).assert_references()


def test_junit_names_a_source_of_arguments(project):
    project("""
        #- src/test/java/shop/CartTest.java
        package shop;
        import org.junit.jupiter.params.provider.MethodSource;
        class CartTest {
            static int[] «def»sizes() { return null; }
            @MethodSource({"colours", "«convention»sizes"})
            void adds(int size) {
                print("sizes");
            }
        }
        #- src/test/java/shop/BillTest.java
        package shop;
        import org.junit.jupiter.params.provider.MethodSource;
        class BillTest {
            static int[] sizes() { return null; }
            @MethodSource("sizes") void own(int size) {}
            @MethodSource("shop.CartTest#«convention»sizes") void borrowed(int size) {}
        }
    """).assert_references()


def test_phpunit_names_a_provider_and_may_mock_any_method(project):
    project(r"""
        #- tests/CartTest.php
        <?php
        class CartTest extends \PHPUnit\Framework\TestCase {
            static function «def»sizes() {}
            /**
             * @group sizes
             * @dataProvider «convention»sizes
             */
            function testOld() {}
            #[DataProvider('«convention»sizes')]
            function testNew() {
                $this->createMock(Cart::class)->method('«name-only»sizes');
                $this->assertSame('sizes', 1);
            }
        }
    """).assert_references()
