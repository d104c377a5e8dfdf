"""Where Django names a model's field in a string or a keyword, and the types that its relations give."""

MODELS = """
        #- shop/settings.py
        INSTALLED_APPS = ["shop"]
        AUTH_USER_MODEL = "shop.Buyer"
        TEMPLATES = [{"OPTIONS": {"context_processors": ["django.template.context_processors.request"]}}]
        #- shop/__init__.py
        #- shop/models.py
        from django.conf import settings
        from django.contrib.auth.models import AbstractUser
        from django.db import models
        class Buyer(AbstractUser):
            code = models.CharField()
        class Carts(models.QuerySet):
            def open(self): return self.filter(paid=None)
        class Cart(models.Model):
            «def»code = models.CharField(choices=[])
            buyer = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="carts")
            objects = models.Manager.from_queryset(Carts)()
            class Meta:
                indexes = [models.Index(fields=["-«convention»code"])]
                constraints = [models.CheckConstraint(condition=~models.Q(«convention»code=""), name="c")]
        class Line(models.Model):
            cart = models.ForeignKey("Cart", models.CASCADE)
"""


def test_look_ups_and_expressions(project):
    project(f"""{MODELS}
        #- shop/queries.py
        from django.db.models import Count, F, OuterRef, Q, QuerySet, Value
        from .models import Buyer, Cart, Line
        Line.objects.filter(Q(pk=1) | Q(«convention»cart__code__iexact="a"))
        Buyer.objects.filter(Q(pk=1) | Q(«none»code="b"))
        Buyer.objects.annotate(n=Count("«convention»carts__code"))
        Cart.objects.open().update(paid=F("«convention»code"))
        Cart.objects.update(paid=Value("«none»code"))
        Cart.objects.filter(buyer=Buyer.objects.filter(pk=OuterRef("«convention»code")))
        Cart.objects.get_or_create(defaults={{"«convention»code": 1}})
        Cart.objects.all()[:3][0].«convention»get_code_display()
        def bare() -> QuerySet:
            found = Cart.objects.all()
            return found
        bare().order_by("-«convention»code")
        def listed(other: QuerySet):
            wanted = Q(«convention»code="c")
            changed = ["«convention»code"]
            Cart.objects.get(wanted).save(update_fields=changed)
            other.order_by("«name-only»code")
    """).assert_references()


def test_the_lists_of_admins_forms_and_serializers(project):
    project(f"""{MODELS}
        #- shop/parts.py
        from django import forms
        from django.contrib import admin
        from guardian.admin import GuardedModelAdmin
        from rest_framework import serializers
        from .models import Buyer, Cart, Line
        class Carts(GuardedModelAdmin):
            search_fields = ["^«convention»code"]
            fieldsets = [
                ("«none»code", {{"classes": ["code"]}}),
                (None, {{"fields": ["«convention»code"]}}),
            ]
            _shared = ("«convention»code",)
            readonly_fields = _shared
            def shown(self, obj): return obj.«typed»code
        admin.site.register(Cart, Carts)
        class Lines(serializers.ModelSerializer):
            label = serializers.CharField(source="cart.«convention»code")
            class Meta:
                model = Line
        class CartForm(forms.ModelForm):
            class Meta:
                model = Cart
                labels = {{"«convention»code": "Code"}}
            def clean(self):
                self.cleaned_data["«convention»code"]
        class BuyerForm(forms.ModelForm):
            class Meta:
                model = Buyer
                fields = ["«none»code"]
        CartForm().save().«typed»code
    """).assert_references()


def test_views_and_their_templates(project):
    project(f"""{MODELS}
        #- shop/views.py
        from django.views.generic import ListView, UpdateView
        from .models import Cart
        class Listing(ListView):
            model = Cart
            template_name = "list.html"
            def get_queryset(self): return super().get_queryset().filter(«convention»code="a")
        def mine(request):
            request.user.carts.open().first().«typed»code
        def flowing(request, cart):
            return page(request, "flowing.html", cart)
        def page(request, name, shown):
            return render(request, name, {{"basket": shown}})
        flowing(None, Cart())
        def later(request):
            context = {{}}
            context["cart"] = Cart.objects.get()
            return render(request, "later.html", context)
        def middleware(get_response):
            def answer(request): request.cart = Cart.objects.get()
        #- shop/templates/flowing.html
        {{{{ basket.«typed»code }}}}
        #- shop/templates/later.html
        {{{{ cart.«convention»code }}}}
        {{{{ request.cart.«convention»code }}}}
        #- shop/templates/list.html
        {{% for cart in cart_list %}}{{{{ cart.«convention»code }}}}{{% endfor %}}
        {{% include "part.html" %}}
        #- shop/templates/part.html
        {{{{ object_list.first.line_set.first.cart.«convention»code }}}}
        #- shop/templates/alone.html
        {{% for each in request.user.carts.all %}}{{{{ each.«convention»code }}}}{{% endfor %}}
    """).assert_references()


def test_a_related_name_is_a_definition(project):
    project("""
        #- shop/models.py
        from django.contrib.auth.models import User
        from django.db import models
        class Cart(models.Model):
            buyer = models.ForeignKey(User, models.CASCADE, related_name="«def»carts")
        Cart().buyer.«convention»carts.all()
        User.objects.filter(«convention»carts__pk=1)
        User.objects.prefetch_related("«convention»carts")
    """).assert_references()


def test_a_model_is_named_by_labels_and_default_accessors(project):
    project("""
        #- shop/models.py
        from django.apps import apps
        from django.db import models
        class «def»Cart(models.Model):
            till = models.ForeignKey("Till", models.CASCADE)
        class Till(models.Model):
            last = models.OneToOneField("shop.«convention»Cart", models.CASCADE)
        Till().«convention»cart_set.all()
        apps.get_model("shop", "«convention»Cart")
    """).assert_references()


def test_a_setting(project):
    project("""
        #- site_/settings.py
        INSTALLED_APPS = []
        «def»PAGE_SIZE = 10
        #- shop.py
        from django.conf import settings
        from django.test import override_settings
        settings.«convention»PAGE_SIZE
        override_settings(«convention»PAGE_SIZE=1)
    """).assert_references()


def test_the_default_template_of_a_generic_view(project):
    p = project(f"""{MODELS}
        #- shop/views.py
        from django.views.generic import DetailView
        from .models import Cart
        class Shown(DetailView):
            model = Cart
        class Printed(Shown):
            template_name = "print.html"
        #- shop/templatetags/money.py
        #- shop/templates/shop/cart_detail.html
        {{% load static money %}}
        {{{{ cart.«convention»code }}}}
    """)
    p.assert_references()
    assert [each["symbol"] for each in p.everything("find_references", symbol="cart_detail.html")] == ["Shown"]
    assert [each["line"] for each in p.everything("find_references", symbol="shop/templatetags/money.py")] == [1]


def test_an_annotated_query_set_has_the_methods_of_its_model(project):
    project(f"""{MODELS}
        #- shop/jobs.py
        from django.db.models import QuerySet
        from .models import Cart
        Rows = QuerySet[Cart]
        def nightly(carts: Rows):
            carts.open().order_by("«convention»code")
    """).assert_references()


def test_the_methods_that_are_found_by_a_fields_name(project):
    p = project(f"""{MODELS}
        #- shop/forms.py
        from django import forms
        from rest_framework import serializers
        from .models import Buyer, Cart
        class CartForm(forms.ModelForm):
            class Meta:
                model = Cart
            def «convention»clean_code(self): ...
        class BuyerForm(forms.ModelForm):
            class Meta:
                model = Buyer
            def «none»clean_code(self): ...
        class CartData(serializers.ModelSerializer):
            size = serializers.SerializerMethodField()
            class Meta:
                model = Cart
            def «convention»validate_code(self, value): ...
            def «none»get_code(self): ...
            def get_size(self, cart): ...
    """)
    p.assert_references()
    assert [each["symbol"] for each in p.call("find_references", symbol="CartData.size")["results"]] == [
        "CartData.get_size"
    ]


def test_a_default_related_name_is_an_accessor(project):
    project("""
        #- shop/models.py
        from django.db import models
        class Cart(models.Model): ...
        class Line(models.Model):
            cart = models.ForeignKey(Cart, models.CASCADE)
            «def»price = models.IntegerField()
            class Meta:
                default_related_name = "lines"
        Cart().lines.first().«typed»price
        Cart.objects.filter(«convention»lines__price=1)
        Cart().line_set.first().«name-only»price
    """).assert_references()


def test_a_related_name_with_a_placeholder_is_an_accessor_for_each_heir(project):
    p = project("""
        #- shop/models.py
        from django.db import models
        class Cart(models.Model): ...
        class Part(models.Model):
            cart = models.ForeignKey(Cart, models.CASCADE, related_name="%(app_label)s_%(class)s_rows")
            class Meta:
                abstract = True
        class Line(Part):
            «def»price = models.IntegerField()
        class Fee(Part):
            price = models.IntegerField()
        Cart().shop_line_rows.first().«typed»price
        Cart().shop_fee_rows.first().«none»price
    """)
    p.assert_references()
    assert [each["line"] for each in p.call("find_references", symbol="Line")["results"]] == [11]


def test_a_look_up_on_a_foreign_keys_column_uses_the_key(project):
    project("""
        #- shop/models.py
        from django.db import models
        class Tag(models.Model): ...
        class Order(models.Model):
            «def»tag = models.ForeignKey(Tag, models.CASCADE)
        class Post(models.Model):
            tag = models.ForeignKey(Tag, models.CASCADE)
        Order.objects.filter(«convention»tag_id__in=[1])
        Post.objects.filter(tag_id__in=[1])
    """).assert_references()
