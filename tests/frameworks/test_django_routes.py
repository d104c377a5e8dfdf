"""Django's URL patterns, REST framework's routers, and the calls that they make themselves."""

import pytest

from cidx.query.resolving import resolver_for
from cidx.semantics.conventions import invocations

SITE = r"""
#- site_/urls.py
from django.conf.urls.i18n import i18n_patterns
from django.contrib.auth.decorators import login_required
from django.urls import include, path, re_path
from shop import api, views
extra = [path("deep/", views.deep), path(f"{base()}joined/" + "up/", views.about)]
urlpatterns = [
    path("shop/", include("shop.urls", namespace="eu")),
    path("in/", include([
        re_path(r"^(?P<year>\d{4})/$", login_required(views.year)),
        path("more/", include(extra)),
    ])),
] + i18n_patterns(path("about/", views.about))
urlpatterns += [path("api/", include((api.router.urls, "api")))]
#- shop/__init__.py
#- shop/urls.py
from django.urls import path
from . import views
app_name = "shop"
urlpatterns = [
    path("carts/<int:pk>/", views.CartView.as_view(), name="cart"),
]
#- shop/views.py
from django.views.generic import DetailView
def deep(request): ...
def year(request, year): ...
def about(request): ...
class Owned:
    def get_queryset(self): ...
class CartView(Owned, DetailView):
    def post(self, request, pk): ...
#- shop/api.py
from rest_framework import routers, viewsets
from rest_framework.decorators import action
class Order: ...
class Orders(viewsets.ModelViewSet):
    queryset = Order.objects.all()
    def create(self, request): ...
    @action(detail=True, methods=["post"], url_path="pay-now")
    def pay(self, request, pk): ...
    @pay.mapping.delete
    def refund(self, request, pk): ...
    @action(detail=False)
    def recent(self, request): ...
router = routers.DefaultRouter()
router.register("orders", Orders)
#- shop/links.py
from django.shortcuts import redirect
from django.urls import reverse
def absolute(name): return "https://" + reverse(name)
reverse("shop:cart")
redirect("eu:cart")
absolute("shop:cart")
print("cart")
reverse("api:order-pay")
#- shop/templates/row.html
<a href="{% url 'shop:cart' 1 %}">cart</a>
"""


def lines(answer):
    return [f"{each['path']}:{each['line']}" for each in answer["results"]]


def invokers(p, name):
    with p.context() as context:
        db = resolver_for(context.snapshot)
        return [f"{each.file.path}:{each.line}" for each in invocations(db, db.definitions(name)[0])]


def test_a_request_leads_to_its_handler(project):
    p = project(SITE)
    expected = {
        "/in/2024/": "year",
        "/in/more/deep/": "deep",
        "/about/": "about",
        "/in/more/a/b/joined/up/": "about",
        "/pt-br/about/": "about",
        "POST /shop/carts/7/": "CartView.post",
        "GET /shop/carts/7/": "CartView",
        "POST /api/orders/": "Orders.create",
        "GET /api/orders/7/": "Orders",
        "GET /api/orders/recent/": "Orders.recent",
        "POST /api/orders/7/pay-now/": "Orders.pay",
        "DELETE /api/orders/7/pay-now/": "Orders.refund",
    }
    assert {each: p.call("search_code", query=each)["results"][0]["symbol"] for each in expected} == expected


def test_the_names_of_routes(project):
    p = project(SITE)
    found = p.call("find_references", symbol="cart", at="shop/urls.py:5")
    assert lines(found) == ["shop/links.py:4", "shop/links.py:5", "shop/links.py:6", "shop/templates/row.html:1"]
    assert lines(p.call("find_references", symbol="order-pay")) == ["shop/links.py:8"]


def test_patterns_that_are_wrapped_in_place(project):
    p = project("""
        #- urls.py
        from django.urls import include, path, reverse
        def home(request): return reverse("shop:carts.home")
        urlpatterns = [path("home/", home, name="carts.home")]
        urlpatterns = [path("v1/", include((urlpatterns, "shop")))]
    """)
    found = p.call("search_code", query="/v1/home/")["results"][0]
    assert (found["symbol"], found["confidence"]) == ("home", "high")
    uses = p.call("find_references", symbol="shop:carts.home")["results"]
    assert [(each["line"], each["confidence"]) for each in uses] == [(2, "convention")]


def test_routes_invoke_handlers_and_their_hooks(project):
    p = project(SITE)
    assert invokers(p, "year") == ["site_/urls.py:9"]
    assert invokers(p, "get_queryset") == ["shop/urls.py:5"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [("clean_code", ["a.py:4"]), ("helper", []), ("on_paid", ["a.py:10"]), ("handle", ["a.py:11"])],
)
def test_what_the_framework_calls(project, name, expected):
    p = project("""
        #- a.py
        from django import forms
        from django.core.management import call_command
        from django.dispatch import Signal, receiver
        class Coupon(forms.Form):
            def clean_code(self): ...
            def helper(self): ...
        paid = Signal()
        @receiver(paid)
        def on_paid(sender): ...
        paid.send(None)
        call_command("prune")
        #- shop/management/commands/prune.py
        from django.core.management.base import BaseCommand
        class Command(BaseCommand):
            def handle(self): ...
    """)
    assert invokers(p, name) == expected


def test_a_filter_under_its_registered_name(project):
    project("""
        #- shop/templatetags/money.py
        from django import template
        register = template.Library()
        @register.filter(name="euros")
        def «def»as_euros(value): ...
        #- shop/templates/row.html
        {% load money %}
        {{ total|«convention»euros }}
    """).assert_references()


def test_a_routes_name_as_the_argument_of_a_projects_own_tag(project):
    p = project("""
        #- shop/urls.py
        from django.urls import path
        app_name = "shop"
        def add(request): ...
        urlpatterns = [path("add/", add, name="cart-add")]
        #- urls.py
        from django.urls import include, path
        urlpatterns = [path("", include("shop.urls"))]
        #- shop/templates/page.html
        {% button 'shop:cart-add' %}
        {% button 'shop:other-cart-add' %}
    """)
    found = p.call("find_references", symbol="shop:cart-add")["results"]
    assert [(each["line"], each["confidence"]) for each in found] == [(1, "convention")]


def test_a_dotted_name_that_is_a_route_and_a_function(project):
    p = project("""
        #- carts.py
        def index(request): ...
        #- urls.py
        from django.urls import path
        import carts
        urlpatterns = [path("", carts.index, name="carts.index")]
    """)
    found = p.call("find_references", symbol="carts.index")["candidates"]
    assert {each["kind"] for each in found} == {"function", "route"}
