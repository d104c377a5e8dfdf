"""Templates: what their names mean to the code that renders them, and the scripts in a page."""

import pytest

from support.project import places

MODELS = """
    #- shop/models.py
    class Cart:
        def «def»total(self): ...
        def lines(self) -> list["Cart"]: ...
    class Bill:
        def total(self): ...
"""

CASES = {
    "a member of an unknown receiver is name-only, and prose is text": MODELS
    + """
    #- templates/a.html
    <p>«none»total</p>
    {{ cart.«name-only»total|floatformat:2 }}
    {% if a and b.c.«name-only»total > 3 %}{% endif %}
    {# cart.«none»total #}
    {% comment %}
    {{ cart.«none»total }}{% endcomment %}
    <a title="{{ x.«name-only»total }}">
    #- templates/mail.txt
    Dear {{ user }}, you owe {{ cart.«name-only»total }}.
    """,
    "the function that renders a template gives its variables": MODELS
    + """
    #- shop/views.py
    from shop.models import Cart
    def show(request, cart: Cart):
        context = {"cart": cart}
        return render(request, "shop/cart.html", context)
    def other(cart: Cart):
        return render_template("other.html", basket=cart)
    #- templates/shop/cart.html
    {{ cart.«convention»total }}
    {% for line in cart.lines %}
      {{ line.«convention»total }}
      {% include "shop/row.html" with row=line %}
    {% endfor %}
    {{ line.«name-only»total }}
    {% with same=cart %}{{ same.«convention»total }}{% endwith %}
    #- templates/shop/row.html
    {{ row.«convention»total }}
    {{ cart.«convention»total }}
    #- templates/other.html
    {{ basket.«convention»total() }}
    """,
    "a macro is used through its import": """
    #- templates/forms.jinja
    {% macro «def»field(name, label="") %}{{ name }}{% endmacro %}
    {{ «exact»field("a") }}
    #- templates/page.jinja
    {% import "forms.jinja" as forms %}
    {{ forms.«exact»field("b") }}
    {% from "forms.jinja" import «exact»field %}
    {{ «exact»field("c") }}
    """.replace("«exact»", "«convention»"),
    "Thymeleaf reads a getter": """
    #- src/Owner.java
    class Owner { String «def»getCity() { return ""; } }
    #- src/Pages.java
    class Pages {
        String show(Model model, Owner owner) { model.addAttribute("owner", owner); return render("show.html"); }
    }
    #- templates/show.html
    <p th:text="${owner.«convention»city}">«none»city</p>
    <form th:object="${owner}"><input th:field="*{«convention»city}"></form>
    <p>[[${other.«name-only»city}]]</p>
    """,
    "a page's scripts and handlers are JavaScript": """
    #- site/dial.js
    function «def»turn(steps) {}
    #- site/index.html
    <p>«none»turn</p>
    <button onclick="«exact»turn({{ steps }})">
    <script>
      var steps = {{ steps }};{% if debug %}
      «exact»turn(steps);{% endif %}
    </script>
    <script type="text/template">«none»turn(1)</script>
    """,
    "an Angular template names the members of its component": """
    #- package.json
    {"dependencies": {"@angular/core": "19"}}
    #- app/item.ts
    export class Item { «def»price = 0 }
    export class Tax { price = 0 }
    #- app/list.component.ts
    import { Component } from "@angular/core";
    import { Item, Tax } from "./item";
    @Component({ selector: "app-list", templateUrl: "./list.component.html" })
    export class List { items: Item[] = []; item = new Tax(); first(): Item { return this.items[0] } }
    #- app/list.component.html
    <li *ngFor="let item of items; let i = index" [title]="item.«convention»price">
      {{ item?.«convention»price | currency }}</li>
    {{ item.«none»price }}
    @for (each of items; track each.«convention»price) {
      <b (click)="each.«convention»price = first().price">
    }
    @if (first(); as one) { {{ one.«convention»price }} }
    """,
    "an element and its bindings name a component": """
    #- app/row.component.ts
    import { Component, Input } from "@angular/core";
    @Component({ selector: "app-row", template: "" })
    export class Row { @Input() «def»label = "" }
    #- app/list.component.html
    <app-row [«convention»label]="1"></app-row>
    <option [«none»label]="1">
    """,
}


@pytest.mark.parametrize("name", CASES)
def test_references(project, name):
    project(CASES[name]).assert_references()


def test_a_template_is_used_by_what_renders_includes_or_extends_it(project):
    site = project("""
        #- shop/templates/shop/base.html
        {% block body %}{% endblock %}
        #- shop/templates/shop/cart.html
        {% extends "shop/base.html" %}
        {% include "other/base.html" %}
        #- shop/templates/other/base.html
        #- shop/views.py
        def home(request):
            base = "base"
            return render(request, "shop/base.html")
    """)
    found = site.everything("find_references", symbol="shop/templates/shop/base.html")
    assert places(found) == ["shop/templates/shop/cart.html:1", "shop/views.py:3"]
    assert {each["confidence"] for each in found} == {"convention"}
    assert site.defined("base.html", at="shop/views.py:3") == ["shop/templates/shop/base.html:1"]


def test_a_script_is_used_by_what_imports_or_loads_it(project):
    site = project("""
        #- static/js/cart.js
        export const total = 1;
        #- static/js/till.js
        import { total } from "./cart.js";
        #- templates/a.html
        <script src="{% static 'js/cart.js' %}"></script>
    """)
    assert places(site.everything("find_references", symbol="static/js/cart.js")) == [
        "static/js/till.js:1",
        "templates/a.html:1",
    ]


def test_a_component_is_used_by_its_selector(project):
    site = project(CASES["an element and its bindings name a component"])
    assert places(site.everything("find_references", symbol="Row")) == ["app/list.component.html:1"]


@pytest.mark.parametrize(
    "text", ["{{ " * 20_000, "{% for " * 20_000, "{{ " + "(" * 3_000 + " a.b }}", '<a [x]="' * 9_000]
)
def test_broken_markup_is_still_parsed(project, text):
    site = project()
    site.write("a.html", text + "\n<p>\n" + "x" * 5_000 + "\n{{ cart.total }}\n")
    assert places(site.everything("find_references", symbol="total")) == ["a.html:4"]


def test_jinja_names_members_in_filters_subscripts_and_headers(project):
    project("""
        #- app.py
        from flask import render_template
        class Book:
            «def»stock = 0
        class Shelf:
            stock = 0
        def show():
            return render_template("page.html", book=Book(), books=[Book()], shelf=Shelf())
        #- templates/page.html
        {% for b in books if b.«convention»stock > 0 %}{% endfor %}
        {{ book["«convention»stock"] }}
        {{ shelf["«name-only»stock"] }}
        {{ books|map(attribute="«convention»stock")|sum }}
        {{ books|selectattr("«convention»stock", "gt", 1) }}
        {{ others|sort(attribute='book.«name-only»stock') }}
        {{ books|join("«none»stock") }}
        {% macro row(label, n=book.«convention»stock) %}{% endmacro %}
    """).assert_references()


def test_jinja_s_tests_and_filters_wherever_they_are_named(project):
    project("""
        #- app.py
        from flask import Flask
        app = Flask(__name__)
        @app.template_test()
        @app.template_filter()
        def «def»cheap(book): ...
        #- templates/page.html
        {% if book is «convention»cheap %}{% endif %}
        {% if book is not «convention»cheap %}{% endif %}
        {{ books|select("«convention»cheap") }}
        {{ books|map("«convention»cheap") }}
        {% filter «convention»cheap %}3{% endfilter %}
    """).assert_references()


def test_a_macro_is_used_under_the_name_that_imports_it(project):
    project("""
        #- templates/parts.html
        {% macro «def»row(book) %}{% endmacro %}
        #- templates/page.html
        {% from "parts.html" import «convention»row as line %}
        {{ «convention»line(book) }}
    """).assert_references()


def test_twig_s_interpolation_and_short_blocks(project):
    project("""
        #- src/Pages.php
        <?php
        class Book { function «def»price() {} }
        class Pages { function show(Book $b) { return $this->render('show.html.twig', ['book' => $b]); } }
        #- templates/show.html.twig
        {{ "only #{book.«convention»price}" }}
        {% block title book.«convention»price %}
        {% block «none»price %}{% endblock %}
        {{ attribute(book, '«name-only»price') }}
    """).assert_references()


SPRING_VIEW = """
    #- src/main/java/Books.java
    import org.springframework.stereotype.Controller;
    class Book { public String «def»getTitle() { return ""; } }
    @Controller class Books {
        @GetMapping("/") String all(Model m, java.util.List<Book> all) { m.addAttribute("books", all); return "list"; }
        @GetMapping("/rows") String rows() { return "list :: rows"; }
    }
    #- src/main/resources/templates/list.html
    <p th:text="${books.?[«convention»title != null]}"></p>
    <p th:text="${books.![«convention»title]}"></p>
    #- src/main/resources/templates/more.html
    <html layout:decorate="~{list}">
"""


def test_thymeleaf_selects_and_projects_by_the_members_of_items(project):
    project(SPRING_VIEW).assert_references()


def test_a_view_is_used_by_its_fragments_and_as_a_layout(project):
    found = project(SPRING_VIEW).everything("find_references", symbol="templates/list.html")
    assert sorted((each["path"].rpartition("/")[2], each["line"]) for each in found) == [
        ("Books.java", 4),
        ("Books.java", 5),
        ("more.html", 1),
    ]
