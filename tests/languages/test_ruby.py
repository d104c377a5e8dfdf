"""Ruby: outlines and references."""

from cidx.facts.expressions import Expected, Literal
from cidx.languages import detect
from cidx.languages.ruby.extractor import extract
from support.extracted import docs_of, signatures_of

SOURCE = """
    module Shop
      # Holds items.
      class Store::Cart < Base
        LIMIT = 10
        Line = Struct.new(:item)
        attr_reader :items, :owner

        def self.build(*items) = new(items)

        def empty?
          count = items.size
          count.zero?
        end
        alias blank? empty?

        class << self
          private def cache; end
        end
      end

      def helper(a,
                 b: 1)
      end
    end
"""


def test_outline():
    assert signatures_of("a.rb", SOURCE) == [
        "1-24 module Shop | module Shop",
        "3-19 class Shop.Store.Cart | class Store::Cart < Base",
        "4-4 constant Shop.Store.Cart.LIMIT | LIMIT = 10",
        "5-5 class Shop.Store.Cart.Line | Line = Struct.new(:item)",
        "5-5 field Shop.Store.Cart.Line.item | Line = Struct.new(:item)",
        "6-6 field Shop.Store.Cart.items | attr_reader :items, :owner",
        "6-6 field Shop.Store.Cart.owner | attr_reader :items, :owner",
        "8-8 method Shop.Store.Cart.build | def self.build(*items)",
        "10-13 method Shop.Store.Cart.empty? | def empty?",
        "14-14 method Shop.Store.Cart.blank? | alias blank? empty?",
        "17-17 method Shop.Store.Cart.cache | def cache",
        "21-23 method Shop.helper | def helper(a, b: 1)",
    ]
    assert docs_of("a.rb", SOURCE) == {"Shop.Store.Cart": "Holds items."}


def test_methods_through_self_new_and_mixins(project):
    project("""
        #- lib/priced.rb
        module Priced
          def «def»total(tax = 0) = 1
        end
        #- lib/cart.rb
        class Cart
          include Priced
          def show(other)
            «typed»total
            self.«typed»total
            other.«name-only»total
            total = 1 # total
            puts «none»total
            «typed»total(2)
          end
        end
        class Bill
          def total = 2
          def show = «none»total
        end
        Cart.new.«typed»total
        Bill.new.«none»total
    """).assert_references()


def test_singleton_and_instance_methods_differ(project):
    project("""
        #- app.rb
        class App
          def self.«def»call(env) = env
          def call(env) = env
          def self.run = «exact»call(1)
          def again = «none»call(1)
          class << self
            def start = self.«typed»call(1)
          end
        end
        App.«typed»call(1)
        App.new.«none»call(1)
    """).assert_references()


def test_constants_by_nesting_across_reopened_modules(project):
    project("""
        #- lib/shop/cart.rb
        module Shop
          class «def»Cart; end
        end
        #- lib/shop/till.rb
        module Shop
          class Till < «exact»Cart; end
        end
        #- lib/golf.rb
        module Golf
          class Cart; end
          «none»Cart.new
          ::Shop::«exact»Cart.new
        end
    """).assert_references()


def test_an_attribute_is_also_its_instance_variable(project):
    project("""
        #- cart.rb
        class Cart
          attr_accessor :«def»items
          def clear = @«exact»items = []
          def size = «exact»items.size
        end
        class Menu
          def clear = @«none»items = []
        end
    """).assert_references()


def test_a_name_with_a_question_mark(project):
    project("""
        #- cart.rb
        class Cart
          def «def»full? = true
          def add = «exact»full?
          alias filled? «exact»full?
          def any(carts) = carts.any?(&:«name-only»full?)
        end
    """).assert_references()


def test_a_call_on_an_instance_variable_is_name_only(project):
    project("""
        #- app.rb
        class App
          def «def»call(env) = env
        end
        class Lock
          def run(env) = @app.«name-only»call(env)
        end
    """).assert_references()


def test_new_is_a_use_of_initialize(project):
    project("""
        #- cart.rb
        class Cart
          def «def»initialize; end
        end
        Cart.«typed»new
        String.«none»new
    """).assert_references()


def test_a_test_block_is_outlined_and_runs_on_an_instance(project):
    shop = project("""
        #- cart_test.rb
        class CartTest
          def «def»cart = 1
          test "adds up" do
            «exact»cart
          end
        end
    """)
    shop.assert_references()
    assert [each["symbol"] for each in shop.everything("find_references", symbol="cart")] == ["CartTest.adds up"]


def test_types_of_expressions(project):
    project("""
        #- cart.rb
        class Line; end
        class Cart
          «: Cart»EMPTY = new
          «: type[Line]»Item = Line
          attr_reader :«: Line | unknown»line
          def initialize = @line = Line.new
          def again = self
          def self.build = new
        end
        class Big < Cart; end
        «: Line | unknown»LINE = Cart.new.line
        «: Big | unknown»BIG = Big.new.again
        «: Cart | unknown»BUILT = Cart.build
    """).assert_types()


def test_locals_and_instance_variables_follow_assignments(project):
    project("""
        #- cart.rb
        class Cart
          def «def»total = 1
        end
        class Bill
          def total = 2
        end
        class Till
          def open = @cart ||= Cart.new
          def close = @bill = Bill.new
          def pay(any)
            @cart.«typed»total
            @bill.«name-only»total
            held = Bill.new
            held.«none»total
            any.each { |each| held = each }
            held.«name-only»total
            case any
            when Bill then any.«none»total
            else any.«name-only»total
            end
            return unless any.is_a?(Cart)
            any.«typed»total
          end
        end
    """).assert_references()


def test_a_constant_under_a_module_that_no_file_defines(project):
    project("""
        #- admin/cart.rb
        class Admin::«def»Cart; end
        #- page.rb
        Admin::«exact»Cart.new
    """).assert_references()


def test_calls_keep_their_arguments_and_symbols_are_links():
    facts = extract(b"before_action :load, only: %i[show edit] do end", detect("a.rb"))
    (use,) = facts.mentions["before_action"].others
    (call,) = facts.bindings[use.call.index].values
    assert call.arguments[0] == Literal("load")
    assert call.keywords == ("only", "")
    assert [link.text for link in facts.links] == ["load", "only", "show", "edit"]
    assert facts.links[0].place == Expected(use.call, 0)


def test_blocks_and_symbols_of_the_core_library(project):
    project("""
        #- cart.rb
        class Cart
          def «def»total = 1
          private :«convention»total
        end
        class Bill
          def total = 2
        end
        carts = [Cart.new].select { true }
        carts.each { |cart| cart.«typed»total }
        carts.map { it.«typed»total }
        carts.sum(&:«typed»total)
        carts.first.send(:«convention»total)
        Bill.new.send(:«none»total)
        Bill.new.tap { |bill| bill.«none»total }
    """).assert_references()
