"""The ways in which a test reaches code."""

from cidx.query.testing import selection
from cidx.query.testing.effort import Limits

CALLS = """
    #- shop/cart.py
    class Cart:
        def total(self): ...
        def __str__(self): ...
    def net(cart: Cart):
        return cart.total()
    def bill():
        return net(Cart())
    def unused(): ...
    #- tests/test_cart.py
    from shop.cart import Cart, bill
    def test_cart_total_is_only_mentioned():
        print(Cart())
    def test_far():
        bill()
    def test_near():
        Cart().total()
    def test_nothing(): ...
"""


def test_the_shortest_chain_comes_first_and_a_mention_is_no_chain(project, chosen):
    found = chosen(project(CALLS), "Cart.total")
    assert [(each.case.names[-1], each.through) for each in found.tests] == [
        ("test_near", ("Cart.total",)),
        ("test_far", ("bill", "net", "Cart.total")),
    ]
    assert {each.confidence for each in found.tests} == {"typed"} and not found.notes


def test_expand_gives_the_same_tests(project, chosen):
    made = project(CALLS)
    answer, found = made.call("expand", target="Cart.total", relation="tests"), chosen(made, "Cart.total")
    assert [each["test_id"] for each in answer["results"]] == found.ids and answer["commands"] == found.commands
    assert "4 test_far  [via bill > net]" in made.text("expand", target="Cart.total", relation="tests")


def test_an_implicit_call_may_come_from_whoever_makes_the_object(project, chosen):
    found = chosen(project(CALLS), "Cart.__str__")
    assert "test_nothing" not in found.names and len(found.names) == 3
    assert {each.confidence for each in found.tests} == {"name-only"}


def test_with_no_chain_the_importers_are_guesses_and_say_so(project, chosen):
    found = chosen(project(CALLS), "unused")
    assert len(found.tests) == 4 and all(each.is_guess for each in found.tests)
    assert "No chain of calls" in found.notes[0]


def test_a_changed_test_selects_itself(project, chosen):
    assert chosen(project(CALLS), "test_far").names == ["test_far"]


def test_a_cut_is_noted(project, chosen, monkeypatch):
    monkeypatch.setattr(
        selection, "THOROUGH", Limits(steps=5, steps_once_found=5, steps_once_sure=5, files_per_name=5, route_files=5)
    )
    assert "stopped before" in " ".join(chosen(project(CALLS), "Cart.total").gaps)


def test_dispatch_needs_both_the_object_and_the_call(project, chosen):
    made = project("""
        #- shapes.py
        class Shape:
            def area(self): ...
        class Disc(Shape):
            def area(self): ...
        class Box(Shape):
            def area(self): ...
        def measure(shape: Shape):
            return shape.area()
        #- tests/test_shapes.py
        from shapes import Box, Disc, measure
        def test_a(): measure(Box())
        def test_b(): Disc()
        def test_c(): measure(Disc())
    """)
    assert chosen(made, "Disc.area").names == ["test_c"]


def test_a_plugin_is_loaded_by_its_name(project, chosen):
    made = project("""
        #- app/core.py
        from importlib import import_module
        def convert(plugins):
            for name in plugins:
                import_module(name).install()
        #- app/tables.py
        def install(): ...
        #- app/notes.py
        def install(): ...
        #- tests/test_core.py
        from app.core import convert
        def test_a(): convert(["app.notes"])
        def test_b(): convert(["app.tables"])
    """)
    assert chosen(made, "app/tables.py").names == ["test_b"]


def test_fixtures_asked_for_and_automatic(project, chosen):
    made = project("""
        #- db.py
        def connect(): ...
        def reset(): ...
        #- tests/unit/conftest.py
        import pytest, db
        @pytest.fixture
        def link(): return db.connect()
        @pytest.fixture
        def user(link): ...
        @pytest.fixture(autouse=True)
        def clean(): db.reset()
        #- tests/unit/test_a.py
        import pytest
        def test_user(user): ...
        @pytest.mark.usefixtures("link")
        def test_marked(): ...
        def test_plain(): ...
        #- tests/test_b.py
        def test_outside(): ...
    """)
    assert sorted(chosen(made, "connect").names) == ["test_marked", "test_user"]
    assert sorted(chosen(made, "reset").names) == ["test_marked", "test_plain", "test_user"]


def test_set_up_and_inherited_methods_count_for_the_class_that_runs_them(project, chosen):
    made = project("""
        #- db.py
        def connect(): ...
        def query(): ...
        #- tests/base.py
        import db, unittest
        class Connected(unittest.TestCase):
            def setUp(self): db.connect()
        class Queries:
            def test_query(self): db.query()
        #- tests/test_db.py
        from tests.base import Connected, Queries
        class Sqlite(Queries, Connected):
            def test_own(self): ...
        class Memory(Queries, Connected):
            def test_query(self): ...
    """)
    assert chosen(made, "query").ids == ["tests/test_db.py::Sqlite::test_query"]
    assert len(chosen(made, "connect").ids) == 3


DJANGO = """
    #- manage.py
    import os, django
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shop.settings")
    #- shop/settings.py
    INSTALLED_APPS = ["shop"]
    #- shop/urls.py
    from django.urls import path
    from shop import views
    urlpatterns = [
        path("orders/<int:pk>/", views.order, name="order"),
        path("orders/<uuid:code>/lines/<int:n>/", views.line),
    ]
    #- shop/views.py
    from django.shortcuts import render
    def order(request, pk):
        return render(request, "order.html")
    def line(request, code, n): ...
    #- shop/templates/order.html
    {% include "total.html" %}
    #- shop/templates/total.html
    <p>Total</p>
    #- shop/fixtures/orders.json
    []
    #- shop/receivers.py
    from django.dispatch import Signal, receiver
    paid = Signal()
    @receiver(paid)
    def thank(**kwargs): ...
    def pay():
        paid.send(None)
    #- shop/management/commands/prune.py
    from django.core.management.base import BaseCommand
    class Command(BaseCommand):
        def handle(self): ...
    #- shop/tests/test_all.py
    from django.core.management import call_command
    from django.test import TestCase
    from django.urls import reverse
    from shop.receivers import pay
    class Pages(TestCase):
        def test_url(self):
            self.client.get(f"/orders/{self.pk}/?full=1")
        def test_name(self):
            self.client.get(reverse("order", args=[1]))
        def test_line(self):
            self.client.get("/orders/%s/lines/%d/" % (self.code, 1))
    class Jobs(TestCase):
        fixtures = ["orders.json"]
        def test_pay(self):
            pay()
        def test_prune(self):
            call_command("prune")
"""


def test_what_a_framework_calls(project, chosen):
    made = project(DJANGO)
    assert chosen(made, "line").names == ["test_line"]
    assert chosen(made, "thank").names == ["test_pay"]
    assert chosen(made, "Command.handle").names == ["test_prune"]


def test_a_template_a_fixture_and_the_settings(project, chosen):
    made = project(DJANGO)
    found = chosen(made, "shop/templates/total.html")
    assert sorted(found.names) == ["test_name", "test_url"]
    assert found.tests[0].through[1:] == ("order", "shop/templates/order.html", "shop/templates/total.html")
    assert sorted(chosen(made, "shop/fixtures/orders.json").names) == ["test_pay", "test_prune"]
    assert len(chosen(made, "shop/settings.py").names) == len(chosen(made, "INSTALLED_APPS").names) == 5


def test_a_handler_written_in_its_route(project, chosen):
    made = project("""
        #- package.json
        {"dependencies": {"express": "4", "jest": "29"}}
        #- users.js
        export function load() {}
        #- app.js
        import express from 'express'
        import { load } from './users.js'
        export const app = express()
        app.get('/users/:id', (req, res) => {
          res.json(load())
        })
        app.post('/users/:id', (req, res) => {})
        #- app.test.js
        import { app } from './app.js'
        test('reads', () => request(app).get(`/users/${id}`))
        test('writes', () => request(app).post('/users/' + id))
    """)
    assert chosen(made, "load").names == ["reads"]


def test_each_change_keeps_its_tests_and_one_with_none_is_named(project):
    made = project("""
        #- a.py
        def sure(): ...
        def lonely(): ...
        #- b.py
        class Quiet:
            def __len__(self): ...
        class Maker:
            def __call__(self): return Quiet()
        #- tests/test_all.py
        import a, b
        def test_one(): a.sure()
        def test_two(): a.sure()
        def test_far(): b.Maker()
    """)
    answer = made.call("change_impact", targets=["sure", "lonely", "__len__"], relation="tests")
    assert [each["symbol"] for each in answer["results"]] == ["test_one", "test_two", "test_far"]
    assert "No chain of calls leads from a test to lonely." in answer["notes"]


def test_one_line_of_routes_leads_only_to_the_action_that_changed(project, chosen):
    made = project("""
        #- Gemfile
        gem "rails"
        #- config/routes.rb
        Rails.application.routes.draw do
          resources :posts, only: [:index, :create]
        end
        #- app/controllers/posts_controller.rb
        class PostsController < ActionController::Base
          def index; end
          def create; end
        end
        #- spec/posts_spec.rb
        describe "posts" do
          it("lists") { get "/posts" }
          it("makes") { post "/posts" }
        end
    """)
    assert chosen(made, "create").names == ["makes"]


def test_a_test_that_starts_the_program(project, chosen):
    made = project("""
        #- Cargo.toml
        [package]
        name = "tool"
        #- src/main.rs
        fn greet() {}
        fn main() { greet() }
        #- tests/cli.rs
        #[test]
        fn runs() { std::process::Command::new(env!("CARGO_BIN_EXE_tool")); }
    """)
    assert chosen(made, "greet").commands == ["cargo test --test=cli -- --exact runs"]


def test_a_command_by_its_name_comes_before_a_test_that_mocks_it(project, chosen):
    made = project("""
        #- tool/__init__.py
        #- tool/cli.py
        import click
        def purge(): ...
        @click.command()
        def clear_cache(): purge()
        #- tests/test_cli.py
        from unittest.mock import patch
        @patch("tool.cli.purge")
        def test_a(mock): ...
        def test_b(runner): runner.invoke(main, ["clear-cache"])
    """)
    assert chosen(made, "purge").names == ["test_b", "test_a"]
