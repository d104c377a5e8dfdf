"""Scala: outlines and references."""

from support.extracted import docs_of, signatures_of

SOURCE = """
    package shop

    /** Holds items. */
    @deprecated
    final case class Cart(owner: User) extends Base {
      val size: Int = 1
      def total(tax: Int): Int = {
        val hidden = new Priced { def price = 1 }
        1
      }
      def +(other: Cart): Cart = this
    }
    object Cart {
      type Id = Long
    }
    trait Priced {
      def price: Int
    }
    enum Size:
      case Small
    extension (cart: Cart)
      def twice: Int = 2
"""


def test_outline():
    assert signatures_of("a.scala", SOURCE) == [
        "4-12 class Cart | final case class Cart(owner: User) extends Base",
        "5-5 field Cart.owner | owner: User",
        "6-6 field Cart.size | val size: Int = 1",
        "7-10 method Cart.total | def total(tax: Int): Int",
        "11-11 method Cart.+ | def +(other: Cart): Cart",
        "13-15 class Cart | object Cart",
        "14-14 type Cart.Id | type Id = Long",
        "16-18 interface Priced | trait Priced",
        "17-17 method Priced.price | def price: Int",
        "19-20 enum Size | enum Size",
        "20-20 constant Size.Small | Small",
        "22-22 method Cart.twice | def twice: Int",
    ]
    assert docs_of("a.scala", SOURCE) == {"Cart": "Holds items."}


def test_members_of_a_companion_and_of_its_class_differ(project):
    project("""
        #- shop/Cart.scala
        package shop
        class Cart {
          def empty: Boolean = true
          def show = «none»empty
        }
        object Cart {
          def «def»empty: Cart = new Cart
          val start = «exact»empty
        }
        #- app/Main.scala
        package app
        import shop.{Cart => Basket}
        object Main {
          def run(cart: Basket, all: List[Basket]) = {
            Basket.«typed»empty
            cart.«none»empty
            all.map(_.«none»empty)
            unknown.map(_.«name-only»empty)
            all match { case empty :: _ => «none»empty }
          }
        }
        #- app/All.scala
        package app
        import shop.Cart._
        object All { val start = «import»empty }
    """).assert_references()


def test_a_class_and_its_companion_are_one_name(project):
    project("""
        #- shop/Cart.scala
        package shop
        case class «def»Cart(size: Int)
        object Cart
        #- shop/till/Till.scala
        package shop
        package till
        object Till {
          val a = «exact»Cart(1)
          def b(cart: «exact»Cart) = 1
        }
    """).assert_references()


def test_a_package_named_by_a_newer_keyword(project):
    project("""
        #- Exported.scala
        package shop.export
        class «def»Exported
        #- Main.scala
        package app
        import shop.export.«import»Exported
        class MainSuite {
          test("exports") { new «import»Exported }
        }
    """).assert_references()


def test_types_of_expressions(project):
    project("""
        #- Shop.scala
        class Item { def twin = new Item }
        case class Book(pages: Int) extends Item
        class Box[T](val content: T) { def fold(start: Int)(step: T => Int): Item = null }
        object Use {
          def use(box: Box[Book], item: Item) = {
            val «: Item»inherited = Book(1).twin
            val «: Book»content = box.content
            val «: Item»folded = box.fold(0) {
              «: Book»each => 1
            }
            item match { case «: Book»book: Book => 1 }
          }
        }
    """).assert_types()


def test_a_field_of_a_case_class_through_arguments_collections_and_patterns(project):
    project("""
        #- Shop.scala
        case class Offer(«def»title: String)
        case class Deal(offer: Offer, title: String)
        object Shop {
          val one = Offer(«typed»title = "a")
          val two = one.copy(«typed»title = "b")
          def use(deals: List[Deal], best: Option[Deal]) = {
            deals.map(_.offer).filter(_.«typed»title == "a")
            deals.map(_.«none»title)
            deals.map { case Deal(offer, _) => offer.«typed»title }
            for (deal <- best) yield deal.offer.«typed»title
            best match { case Some(deal) => deal.offer.«typed»title }
          }
        }
    """).assert_references()
