"""What the Django plugin types, and where it keeps out."""

import pytest


def test_the_rows_of_a_django_model(project):
    project("""
        #- shop.py
        from django.db import models
        from django.shortcuts import get_object_or_404
        class Cart(models.Model):
            def «def»total(self): ...
        class Till(models.Model):
            objects = models.Manager()
        Cart.objects.filter(a=1).first().«typed»total()
        cart, _ = Cart.objects.get_or_create()
        cart.«typed»total()
        [each.«typed»total() for each in Cart.objects.all()]
        get_object_or_404(Cart).«typed»total()
        Till.objects.get().«none»total()
        Till.objects.«name-only»total()
        Cart.objects.values().get().«name-only»total()
    """).assert_references()


def test_a_manager_has_the_methods_of_query_sets_where_django_is_indexed(project):
    project("""
        #- django/__init__.py
        #- django/db/__init__.py
        #- django/db/models/__init__.py
        class Model: ...
        class Manager: ...
        class QuerySet:
            def «def»count(self): ...
        #- shop.py
        from django.db import models
        class Cart(models.Model): ...
        class Till(models.Model):
            objects = CustomManager()
        Cart.objects.«typed»count()
        Cart.objects.all().«typed»count()
        Till.objects.«name-only»count()
    """).assert_references()


def test_a_class_named_model_is_not_djangos(project):
    project("""
        #- a.py
        class Mesh:
            def «def»draw(self): ...
        class Registry:
            def get(self) -> Mesh: ...
        def ForeignKey(kind) -> Registry: ...
        class Model:
            objects: Registry
            def draw(self): ...
        class Car(Model):
            part = ForeignKey(Model)
        Car.objects.get().«typed»draw()
        Car().part.get().«typed»draw()
    """).assert_references()


def test_the_methods_of_a_declared_manager(project):
    project("""
        #- shop.py
        from django.db import models
        class Carts(models.Manager):
            def «def»open(self): ...
        class Cart(models.Model):
            objects = Carts()
        Cart.objects.«typed»open()
        Cart.objects.all().«name-only»open()
    """).assert_references()


def test_relations_and_shortcuts_in_djangos_own_repository(project):
    project("""
        #- django/__init__.py
        #- django/shortcuts.py
        def get_object_or_404(source): ...
        #- django/db/__init__.py
        #- django/db/models/__init__.py
        from django.db.models.base import Model
        from django.db.models.related import ForeignKey
        #- django/db/models/base.py
        class Model: ...
        #- django/db/models/related.py
        class ForeignKey: ...
        #- tests/shop.py
        from django.db import models
        from django.shortcuts import get_object_or_404
        class Cart(models.Model):
            def «def»total(self): ...
        class Line(models.Model):
            cart = models.ForeignKey(Cart)
            later = models.ForeignKey("Cart")
        Line.objects.get().cart.«typed»total()
        get_object_or_404(Line.objects.all()).cart.«typed»total()
        Line().later.«typed»total()
    """).assert_references()


def test_the_keywords_of_a_query_are_fields_of_its_model(project):
    project("""
        #- todo.py
        from django.db import models
        from django.db.models import Q
        from django.shortcuts import get_object_or_404
        class Task(models.Model):
            «def»done_at = models.DateTimeField()
        class Build(models.Model):
            done_at = models.DateTimeField()
        Task.objects.filter(«convention»done_at=None)
        Task.objects.all().update(«convention»done_at=None)
        get_object_or_404(Task, «convention»done_at=None)
        Build.objects.create(«none»done_at=None)
        Q(«name-only»done_at=None)
    """).assert_references()


def test_the_client_of_a_test_case_is_djangos_unless_its_class_is_replaced(project):
    source = """
        #- shop.py
        class Ledger:
            def «def»post(self): ...
        #- test_shop.py
        from django.test import TestCase
        class Visit(TestCase):
            {}
            def test_it(self):
                self.client.«{}»post("/")
    """
    project(source.format("maxDiff = None", "none")).assert_references()
    project(source.format("client_class = pick()", "name-only")).assert_references()


MAPPINGS = """
#- client.py
class Client:
    def «def»get(self, url): ...
#- views.py
from django import forms
class Login(forms.Form):
    def clean(self):
        self.cleaned_data.«none»get("email")
        self.cleaned_data["client"].«name-only»get("/")
def view(request, other):
    request.GET.«none»get("next")
    request.META.«none»get("HTTP_HOST")
    request.client.«name-only»get("/")
    other.headers.«name-only»get("host")
"""


def test_the_mappings_of_requests_and_forms_are_djangos(project):
    p = project(MAPPINGS + '    request.session.«none»get("cart")\n')
    p.assert_references()
    others = p.everything("find_references", symbol="Client.get", kind="other")
    assert [each["bound_to"] for each in others if "GET" in each["text"]] == ["django.http.QueryDict.get"]


@pytest.mark.parametrize(
    "own",
    [
        "class SessionStore: ...",
        "class Jar: ...\ndef attach(anything):\n    anything.session = Jar()",
        "class Jar: ...\nclass Call:\n    session = Jar()",
    ],
)
def test_a_session_may_be_the_applications_own(project, own):
    project(f'{MAPPINGS}    request.session.«name-only»get("cart")\n#- own.py\n{own}\n').assert_references()


def test_a_documented_attribute_has_no_unknown_type_beside_its_own(project):
    project("""
        #- django/__init__.py
        #- django/db/__init__.py
        #- django/db/backends/__init__.py
        #- django/db/backends/base/__init__.py
        #- django/db/backends/base/operations.py
        class BaseDatabaseOperations:
            def quote(self): ...
        #- django/db/backends/base/base.py
        class BaseDatabaseWrapper:
            def __init__(self, make):
                self.ops = make()
                self.ops.«none»quote()
        #- shop.py
        import django
        class Cart:
            def «def»quote(self): ...
    """).assert_references()
