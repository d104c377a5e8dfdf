"""Dart: outlines, types and references."""

from support.extracted import docs_of, signatures_of

SOURCE = """
    /// Holds items.
    abstract class Cart extends Base {
      final List<int> items = [];
      Cart(this.items);
      factory Cart.empty() => Cart([]);
      @override
      int get size => items.length;
      static Future<int> total({bool tax = false}) async {
        final local = sum(items);
      }
    }
    enum Size { small }
    typedef Carts = List<Cart>;
    const limit = 1;
    void main() {
      test('adds up', () {
        Cart([]);
      });
    }
"""


def test_outline():
    assert signatures_of("a.dart", SOURCE) == [
        "2-11 class Cart | abstract class Cart extends Base",
        "3-3 field Cart.items | final List<int> items = []",
        "4-4 method Cart.Cart | Cart(this.items)",
        "5-5 method Cart.empty | factory Cart.empty()",
        "6-7 method Cart.size | int get size",
        "8-10 method Cart.total | static Future<int> total({bool tax = false})",
        "12-12 enum Size | enum Size",
        "12-12 constant Size.small | small",
        "13-13 type Carts | typedef Carts = List<Cart>",
        "14-14 constant limit | const limit = 1",
        "15-19 function main | void main()",
        "16-18 test main.adds up | test('adds up')",
    ]
    assert docs_of("a.dart", SOURCE) == {"Cart": "Holds items."}


def test_types_of_expressions(project):
    project("""
        #- shop.dart
        class Item { Item get twin => this; }
        class Book extends Item { Book.blank(); }
        class Box<T> { final T content; Box(this.content); }
        Future<List<Book>> load() async => [];
        extension on List<Book> { Book get best => first; }
        void use(Item item, Box<Book>? box, Map<String, Book> named) async {
          final «: Book»made = Book.blank();
          final «: Item»inherited = made.twin;
          final «: Book»held = box!.content;
          final «: List[Book]»books = await load();
          final «: List[Item]»twins = books
            .map((each) => each.twin).toList();
          final «: Book»best = books.best;
          final «: Book»found = named['a'];
          final «: Book»cascaded = made..twin;
          for (final «: Book»book in books) {}
          if (item is! Book) return;
          final «: Book»promoted = item;
        }
    """).assert_types()


def test_packages_prefixes_exports_and_parts(project):
    project("""
        #- shop/pubspec.yaml
        name: shop
        #- shop/lib/shop.dart
        export 'src/price.dart' show «import»total;
        #- shop/lib/src/price.dart
        part 'tax.dart';
        int «def»total() => 1;
        #- shop/lib/src/tax.dart
        part of 'price.dart';
        int taxed() => «exact»total();
        #- till/a.dart
        import 'package:shop/shop.dart' as shop;
        int total() => 2;
        int a() => shop.«import»total();
        int b() => «none»total();
        #- till/b.dart
        library;
        import 'package:shop/shop.dart';
        final c = (int x) => «import»total();
        final d = (int «none»total) => «none»total;
    """).assert_references()


def test_a_field_through_its_constructor_patterns_and_a_widget(project):
    project("""
        #- page.dart
        import 'package:flutter/material.dart';
        class Page extends StatefulWidget {
          final String «def»title;
          const Page({required this.«typed»title});
          Page.blank() : «typed»title = '';
          String show() => '$«exact»title!';
        }
        class PageState extends State<Page> {
          build(other) {
            widget.«typed»title;
            other.«name-only»title;
            const Page(«typed»title: 'a');
            AppBar(«none»title: 'a');
            if (other case Page(«typed»title: var text)) {}
          }
        }
    """).assert_references()
