"""`«broken»` marks a line that the edit surely breaks, and `«maybe»` one that is listed as name-only."""

import pytest

from support.project import places


@pytest.fixture
def edited(project):
    def check(text, *edits):
        p = project(text)
        p.commit()
        for edit in edits:
            p.edit(*edit) if len(edit) == 3 else p.git(*edit[0].split())
        assert broken(p) == {each.at: each.label for each in p.markers}
        return p

    return check


def broken(p):
    found = p.everything("change_impact", relation="broken")
    labels = ("maybe" if each["confidence"] == "name-only" else "broken" for each in found)
    return dict(zip(places(found), labels, strict=True))


def test_uses_of_a_renamed_method_drop_out_as_they_are_mended(edited):
    p = edited(
        """
        #- cart.py
        class Cart:
            def total(self): return 1
        class Big(Cart):
            def «broken»total(self): return 2
        class Till:
            def total(self): return 3
        #- use.py
        from cart import Cart, Till
        def show(thing, either: Cart | Till):
            Cart().«broken»total()
            Till().total()
            thing.«maybe»total()
            either.«broken»total()
        """,
        ("cart.py", "def total", "def amount"),
    )
    p.edit("cart.py", "def total", "def amount")
    p.write("use.py", "from cart import Cart, Till\n\nCart().amount()\nTill().total()\n")
    assert broken(p) == {}
    p.write("new.py", "import cart\ncart.Cart().total()\n")
    assert broken(p) == {"new.py:2": "broken"}


def test_a_move_breaks_only_the_imports(edited):
    p = edited(
        """
        #- web/util/price.ts
        import { round } from "./round";
        export function gross(n: number) { return round(n); }
        #- web/util/round.ts
        export function round(n: number) { return n; }
        #- web/bill.ts
        import { «broken»gross } from "./util/price";
        gross(1);
        """,
        ("mv web/util/price.ts web/util/tax.ts",),
    )
    p.git("mv", "web/util/tax.ts", "web/tax.ts")
    p.edit("web/bill.ts", "util/price", "tax")
    assert broken(p) == {"web/tax.ts:1": "broken"}


def test_what_still_works_is_not_broken(edited):
    edited(
        """
        #- requirements.txt
        requests
        #- a.py
        import requests
        def slug(s): return s
        def old(s): return s + "old"
        def quote(s): return "%" + s
        class Base:
            def run(self): pass
        class Job(Base):
            def run(self): print()
        class Client(requests.Session):
            def close(self): super().close()
        #- b.py
        from a import slug, old, Job, Client
        from a import quote
        slug(old(quote("")))
        Job().run()
        Client().close()
        """,
        ("a.py", "def slug(s): return s", "from requests import slug"),
        ("a.py", 'def old(s): return s + "old"', 'def new(s): return s + "old"\nold = new'),
        ("a.py", 'def quote(s): return "%" + s', ""),
        ("b.py", "from a import quote", "from urllib.parse import quote"),
        ("a.py", "def run(self): print()", "pass"),
        ("a.py", "def close(self): super().close()", "pass"),
    )


def test_what_a_library_may_now_supply_is_no_sure_break(edited):
    edited(
        """
        #- check.h
        #define CHECK(x) (x)
        #- a.c
        #include "check.h"
        int a(void) { return «maybe»CHECK(1); }
        #- b.c
        #include "check.h"
        int b(void) { return CHECK(1); }
        #- base.ts
        export class Base {
          constructor() {}
        }
        class Store extends Base { constructor() { super(); } }
        """,
        ("check.h", "#define CHECK(x) (x)", "#include <check/all.h>"),
        ("b.c", '"check.h"', "<check/all.h>"),
        ("base.ts", "constructor() {}", ""),
    )


def test_dropped_imports_and_exports(edited):
    edited(
        """
        #- shop/__init__.py
        from .price import gross
        #- shop/price.py
        import os
        from urllib.parse import quote
        print(dict(quote=1))
        def gross(): return «broken»os.sep
        #- use.py
        from shop import «broken»gross
        from shop.price import gross as direct
        #- a.ts
        export function area() {}
        export function edges() {}
        #- b.ts
        import { «broken»area } from "./a";
        """,
        ("shop/__init__.py", "from .price import gross", ""),
        ("shop/price.py", "import os", ""),
        ("shop/price.py", "from urllib.parse import quote", ""),
        ("a.ts", "export ", ""),
    )


def test_python_arguments(edited):
    edited(
        """
        #- a.py
        from dataclasses import dataclass
        class Cart:
            def __init__(self, owner): pass
            def add(self, item, count=1): pass
        class Big(Cart): pass
        class Own(Cart):
            def __init__(self):
                super().«broken»__init__("me")
                Cart.«broken»__init__(self, "me")
            def «broken»add(self, item, count=1): pass
        @dataclass
        class Point:
            x: int
        def use(cart: Cart, thing, rest):
            «broken»Cart("me")
            «broken»Big("me")
            Own()
            Cart(*rest)
            cart.add(1)
            Cart.add(cart, 1)
            cart.«broken»add(1, 2)
            cart.add(1, count=2)
            thing.«maybe»add(1, 2)
            thing.add(1, 2, 3)
            «broken»Point(1)
        """,
        ("a.py", "owner)", "owner, shop)"),
        ("a.py", "item, count=1", "item, *, count=1, note=''"),
        ("a.py", "x: int", "x: int; y: int"),
    )


@pytest.mark.parametrize(
    ("name", "text", "old", "new"),
    [
        (
            "a.c",
            'int «broken»f(int a);\n#- b.c\nint f(int a) { return a; }\nint g(void) { return «broken»f(h(1, ",")); }',
            "(int a) {",
            "(int a, int b) {",
        ),
        ("a.cpp", "int f(int a) { return a; }\nint g() { return «broken»f(1); }", "int a", "int a, int b"),
        ("A.cs", "class A { int F(int a) => a;\nint G() => «broken»F(a: 1); }", "int a", "int b"),
        ("a.kt", "fun f(a: Int) = a\nval g = «broken»f(1)", "a: Int", "a: Int, b: Int"),
        ("a.php", "<?php function f($a) {}\n«broken»f(1);", "$a", "$a, $b"),
        ("a.php", "<?php function f($a) {}\n«maybe»f(1);", "$a", ""),
        ("a.js", "function f(a) {}\nf(1);", "(a)", "(a, b)"),
        ("a.ts", "const f = (a: number) => a;\n«broken»f(1);", "a: number", "a: number, b: number"),
        ("a.ts", "class A { constructor(a: number) {} }\nnew «broken»A(1);", "a: number", ""),
        ("a.rb", "class A\n  def initialize(a); end\n  def f(a); end\nend\nA.new(1).«broken»f(1)", "f(a)", "f(a, b)"),
        ("a.rb", "class A\n  def initialize(a); end\nend\nA.«broken»new(1)", "(a)", "(a, b)"),
        ("a.swift", "func f(a: Int) {}\n«broken»f(a: 1)", "a: Int", "a: Int, b: Int"),
        ("a.scala", "object A {\n  def f(a: Int) = a\n  val g = «broken»f(1)\n}", "a: Int", "a: Int, b: Int"),
        ("a.go", "package a\nfunc f(a, b int) {}\nfunc two() (int, int)\nfunc g() {\n«broken»f(1, 2)\n}", "a, b", "a"),
        (
            "lib.rs",
            "struct A;\nimpl A { fn f(&self) {} }\nfn g() {\nA.«broken»f();\nA::«broken»f(&A);\n}",
            "&self",
            "&self, a: u8",
        ),
        (
            "A.java",
            "class A { void f(int a) {}\nvoid f() {}\nvoid g() { «broken»f(1);\nf(); } }",
            "void f(int a) {}",
            "",
        ),
        ("A.java", "class A { void f(int a) {}\nvoid g() { «broken»f(1); } }", "int a", "A a"),
        ("A.java", "class A { void f(int a) {}\nvoid g() { f(1); } }", "int a", "long b"),
        ("A.java", "class A { }\nclass B { Object a = new «broken»A(); }", "{ }", "{ A(int a) {} }"),
        (
            "A.java",
            "class A { void f() {} }\n#- B.java\nclass B { void g(A a) { a.«broken»f(); } }",
            "void f",
            "private void f",
        ),
    ],
)
def test_calls_in_each_language(edited, name, text, old, new):
    edited(f"#- {name}\n{text}\n", ("b.c" if name == "a.c" else name, old, new))


@pytest.mark.parametrize(
    ("old", "new", "marked"),
    [
        ("int area();", "int size();", "area() {"),
        ("int area();", "int area(int scale);", "area() {"),
        ("int area();", "int area(); int edges();", "Box"),
        ("@Override public int area()", "@Override public int size()", "area() {"),
        ("@Override public int area() { return 1; }", "", "Box"),
    ],
)
def test_overrides_and_implementations(edited, old, new, marked):
    text = """
        #- Shape.java
        interface Shape { int area(); }
        abstract class Part implements Shape {}
        class Box implements Shape {
            @Override public int area() { return 1; }
        }
    """
    edited(text.replace(marked, f"«broken»{marked}"), ("Shape.java", old, new))


def test_a_renamed_override_and_a_call_on_a_union(edited):
    edited(
        """
        #- a.py
        class Base:
            def run(self): pass
        class Job(Base):
            def «maybe»run(self, fast=True): pass
        class Left:
            def draw(self, a): pass
        class Right:
            def draw(self, b): pass
        def show(side: Left | Right):
            side.«broken»draw(1)
        """,
        ("a.py", "run(self, fast", "start(self, fast"),
        ("a.py", "self, a)", "self, a, b)"),
    )


def test_templates_and_strings(edited):
    edited(
        """
        #- requirements.txt
        django
        #- shop/models.py
        from django.db import models
        class Item(models.Model):
            title = models.CharField(max_length=9)
            def clear(self):
                self.«broken»title = ""
        #- shop/views.py
        from django.shortcuts import render
        from shop.models import Item
        def show(request):
            Item.objects.filter(«broken»title__contains="a")
            item = Item.objects.order_by("«broken»title").get()
            render(request, "«broken»old.html")
            return render(request, "item.html", {"item": item})
        #- shop/urls.py
        from django.urls import path
        from shop import views
        urlpatterns = [path("item/", views.show, name="item-page")]
        #- shop/templates/old.html
        <p>old</p>
        #- shop/templates/item.html
        {{ item.«broken»title }}
        {% include "«broken»old.html" %}
        {% url "«broken»item-page" %}
        """,
        ("shop/models.py", "title", "label"),
        ("shop/urls.py", "item-page", "item-view"),
        ("rm -q shop/templates/old.html",),
    )


def test_a_schema_in_another_language(edited):
    edited(
        """
        #- package.json
        {"dependencies": {"@prisma/client": "5"}}
        #- prisma/schema.prisma
        model Link {
          id   Int @id
          seen DateTime?
        }
        #- a.ts
        import { PrismaClient } from "@prisma/client";
        const prisma = new PrismaClient();
        prisma.link.findMany({ where: { «broken»seen: null } });
        """,
        ("prisma/schema.prisma", "seen", "visited"),
    )


def test_an_inner_module_that_imports_from_its_own_file(edited):
    edited(
        """
        #- Cargo.toml
        [package]
        name = "a"
        #- src/lib.rs
        fn scan() -> u8 { 1 }
        mod fast {
            use super::«broken»scan;
        }
        fn run() { «broken»scan(); }
        """,
        ("src/lib.rs", "fn scan", "fn sweep"),
    )


def test_a_syntax_error_is_no_removal(edited):
    edited(
        """
        #- a.py
        def first():
            return "a"
        def second(a):
            return a
        #- b.py
        from a import second
        second(1)
        """,
        ("a.py", 'return "a"', "return call(1, ["),
    )


def test_dotted_paths_through_modules_that_are_still_there(edited):
    edited(
        """
        #- shop/__init__.py
        #- shop/sync.py
        def sync(): ...
        def stays(): ...
        class Feed:
            def pull(self): ...
        #- shop/mail.py
        def send(): ...
        #- test_sync.py
        from unittest.mock import patch
        MODULE = "shop.sync"
        HOOK = "shop.sync.Feed.«broken»pull"
        @patch("shop.sync.«broken»sync")
        @patch("shop.sync.stays")
        @patch("shop.sync.Feed.«broken»pull")
        @patch("shop.«broken»mail.send")
        @patch(f"{MODULE}.«broken»sync")
        def test(*mocks): ...
        """,
        ("shop/sync.py", "def sync", "def run"),
        ("shop/sync.py", "def pull", "def fetch"),
        ("rm shop/mail.py",),
    )


def test_a_private_field_is_no_stand_in_for_the_getter_that_a_template_calls(edited):
    edited(
        """
        #- src/Token.php
        <?php
        class Token {
            private $lastUsage;
            public $owner;
            public function getLastUsage() { return $this->lastUsage; }
            public function getOwner() { return $this->owner; }
        }
        class TokenController {
            public function show(Token $token) { return $this->render('token.html.twig', ['token' => $token]); }
        }
        #- templates/token.html.twig
        {{ token.«broken»lastUsage }}
        {{ token.owner }}
        """,
        ("src/Token.php", "getLastUsage", "getUsedAt"),
        ("src/Token.php", "getOwner", "getHolder"),
    )


def test_a_key_that_a_function_no_longer_returns_or_takes(edited):
    edited(
        """
        #- hooks.ts
        import { useQuery } from "library";
        export function useScreen() {
          const log = { scratch: 1 };
          const isMobile = true;
          return { isMobile, width: 1 };
        }
        export const useUser = async () => ({ load() {}, id: 1 });
        export function usePage() { return { isLoading: true, page: 1 }; }
        export function save({ name }: { name: string; format?: string }) {}
        #- page.ts
        import { save, usePage, useScreen, useUser } from "./hooks";
        const { «broken»isMobile } = useScreen();
        useScreen().width;
        (await useUser()).«broken»load();
        usePage().isLoading;
        save({ name: "a", «broken»format: "csv" });
        export const other = (it) => it.isMobile + it.scratch;
        """,
        ("hooks.ts", "return { isMobile,", "return { isSmall: isMobile,"),
        ("hooks.ts", "scratch", "draft"),
        ("hooks.ts", "load() {}, ", ""),
        ("hooks.ts", "isLoading: true", "...useQuery()"),
        ("hooks.ts", "format?", "kind?"),
    )


def test_a_patched_method_whose_name_is_also_a_parameter(edited):
    edited(
        """
        #- shop/models.py
        from django.db import models
        class Ping(models.Model):
            def body(self): ...
        #- test_ping.py
        from unittest.mock import patch
        @patch("shop.models.Ping.«broken»body")
        def test(body): ...
        """,
        ("shop/models.py", "body", "content"),
    )


def test_a_namespace_lives_on_in_deeper_ones(edited):
    edited(
        """
        #- Options.cs
        namespace Shop.Web;
        class Options {}
        #- Chat.cs
        namespace Shop.Web.Chat;
        class State {}
        #- Old.cs
        namespace Shop.Old;
        class Thing {}
        #- Main.cs
        using Shop.Web;
        using Shop.«broken»Old;
        """,
        ("rm Options.cs Old.cs",),
    )


def test_ruby_takes_keywords_as_a_last_hash(edited):
    edited(
        """
        #- links.rb
        class Links
          def link(user, options = {}); end
          def tag(name, options = {}); end
        end
        #- page.rb
        Links.new.link(1, class: "a")
        Links.new.«broken»tag(1, class: "a")
        """,
        ("links.rb", "user, ", "user, story = nil, "),
        ("links.rb", "name, options = {}", "name"),
        ("page.rb", "link(1, ", "link(1, 2, "),
    )


def test_the_source_is_not_broken_by_the_loss_of_a_test_s_stand_in(edited):
    edited(
        """
        #- tests/fakes.py
        class FakeFile:
            def size(self): ...
        def check(it): it.«maybe»size()
        #- shop/files.py
        def measure(it): return it.size()
        """,
        ("tests/fakes.py", "def size(self): ...", "pass"),
    )


def test_a_test_may_override_a_setting_that_is_gone(edited):
    edited(
        """
        #- shop/settings.py
        INSTALLED_APPS = []
        MAIL_HOST = "a"
        #- shop/tests.py
        from django.conf import settings
        from django.test import override_settings
        @override_settings(«maybe»MAIL_HOST="b")
        def test(): ...
        host = settings.«broken»MAIL_HOST
        """,
        ("shop/settings.py", 'MAIL_HOST = "a"', ""),
    )
