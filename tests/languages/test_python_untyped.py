"""What is certain in Python with no annotations, and so both confirms a use and sets one aside."""

import pytest

SHOP = """
    #- shop.py
    class Cart:
        def «def»total(self): ...
        def copy(self):
            return Cart()
        def bill(self):
            return Bill()
    class Bill:
        def total(self): ...
        def copy(self):
            return Bill()
        def bill(self):
            return Cart()
"""


def test_a_variable_that_a_loop_makes_from_itself(project):
    project(
        SHOP
        + """
    #- till.py
    from shop import Bill
    def same(times):
        bill = Bill()
        for _ in times:
            bill = bill.copy().copy()
        bill.«none»total()
    def changing(times):
        paper = Bill()
        for _ in times:
            paper.«typed»total()
            paper = paper.bill()
    def lost(times):
        paper = Bill()
        for _ in times:
            paper = paper.missing()
        paper.«name-only»total()
    def growing(times):
        papers = [Bill()]
        for _ in times:
            papers = papers + [Bill().bill()]
        papers[-1].«typed»total()
    """
    ).assert_references()


def test_an_object_made_as_the_base_runs_no_override(project):
    project("""
        #- shop.py
        class Base:
            def total(self): ...
        class Cart(Base):
            def «def»total(self): ...
        class Picking(Base):
            def __new__(cls): ...
        #- till.py
        from shop import Base, Cart, Picking
        def ring(given: Base, flag):
            Base().«none»total()
            made = Base()
            made.«none»total()
            given.«name-only»total()
            (made if flag else given).«name-only»total()
        class Till:
            def __init__(self):
                self.own = Base()
                self.replaced = Base()
                self.inherited = Base()
                self.named = Base()
            def ring(self):
                self.own.«none»total()
                self.replaced.«name-only»total()
                self.inherited.«name-only»total()
                self.named.«name-only»total()
        class Other(Till):
            def reset(self, given):
                self.inherited = given
        def swap(till, given):
            till.replaced = given
            setattr(till, "named", given)
    """).assert_references()


def test_a_class_with_its_own_new_may_make_a_subclass(project):
    project("""
        #- shop.py
        class Base:
            def __new__(cls): ...
            def total(self): ...
        class Cart(Base):
            def «def»total(self): ...
        Base().«name-only»total()
    """).assert_references()


def test_super_from_another_class_skips_it(project):
    project("""
        #- shop.py
        class Top:
            def «def»total(self): ...
        class Middle(Top):
            def total(self): ...
        class Low(Middle):
            def ring(self):
                super(Middle, self).«typed»total()
                super(Low, self).«none»total()
                super(Unknown, self).«name-only»total()
    """).assert_references()


def test_a_nested_function_whose_every_call_is_in_sight(project):
    project(
        SHOP
        + """
    #- till.py
    from shop import Bill
    def ring(given):
        def closed(paper):
            paper.«none»total()
        def handed_on(paper):
            paper.«name-only»total()
        def mixed(paper):
            paper.«name-only»total()
        def optional(paper=given):
            paper.«name-only»total()
        closed(Bill()), closed(paper=Bill())
        handed_on(Bill())
        mixed(Bill()), mixed(given)
        optional(Bill()), optional()
        return handed_on
    """
    ).assert_references()


def test_a_module_that_is_imported_by_a_literal(project):
    project("""
        #- shop.py
        class Cart:
            def «def»escape(self): ...
        #- till.py
        import importlib.util
        from importlib import import_module
        spec = importlib.util.find_spec("html")
        copy = importlib.util.module_from_spec(spec)
        copy.«none»escape("")
        import_module("html").«none»escape("")
        def load(name):
            import_module(name).«name-only»escape("")
    """).assert_references()


def test_a_call_on_a_base_may_run_the_method_of_a_mixin(project):
    p = project("""
        #- shop.py
        class Base:
            def save(self): ...
            def close(self):
                self.«name-only»save()
        class Logged:
            def «def»save(self): ...
        class Checked(Base):
            def save(self):
                super().«name-only»save()
        class Ahead:
            def save(self): ...
            def close(self):
                self.«none»save()
        class Apart(Base):
            def stop(self):
                self.«none»save()
        class Cart(Checked, Logged, Base): ...
        class Bill(Logged, Base): ...
        class Till(Ahead, Logged): ...
        Base().«none»save()
    """)
    p.assert_references()
    assert [each["through"] for each in p.everything("find_references", symbol="Logged.save")] == ["Base", "Checked"]


VISITED = """
#- nodes.py
class Node:
    def accept(self, visitor):
        getattr(visitor, "visit" + self.__class__.__name__)(self)
class Cart(Node):
    def «def»total(self): ...
class Bill(Node):
    def total(self): ...
#- use.py
from nodes import Cart
class Adder:
    def visitCart(self, node):
        node.«typed»total()
"""


@pytest.mark.parametrize(
    ("label", "more"),
    [
        ("none", ""),
        ("none", "class Sub(Adder):\n    def visitBill(self, node):\n        super().visitBill(node)"),
        ("typed", "    def visitOther(self):\n        self.visitBill(Cart())"),
        ("name-only", "    def visitOther(self, other):\n        self.visitBill(other)"),
        ("name-only", "    visitOther = visitBill"),
    ],
)
def test_a_visitor_gets_the_class_that_its_method_is_named_after(project, label, more):
    project(f"{VISITED}    def visitBill(self, node):\n        node.«{label}»total()\n{more}\n").assert_references()


def test_a_visitor_that_nothing_picks_by_class_name_may_get_anything(project):
    text = VISITED.replace("self.__class__.__name__", "self.kind")
    project(text + "    def visitBill(self, node):\n        node.«name-only»total()\n").assert_references()


@pytest.mark.parametrize(("others", "label"), [(("Cart",), "none"), (("Call", "Name"), "name-only")])
def test_a_visitor_that_dispatches_itself_must_be_mostly_for_our_classes(project, others, label):
    methods = "".join(f"    def visit_{each}(self, node): ...\n" for each in others)
    project(
        "#- use.py\nclass Cart:\n    def «def»total(self): ...\nclass Bill:\n    def total(self): ...\n"
        "class Adder:\n    def visit(self, node):\n        getattr(self, f'visit_{type(node).__name__}')(node)\n"
        f"{methods}    def visit_Bill(self, node):\n        node.«{label}»total()\n"
    ).assert_references()


@pytest.mark.parametrize(
    ("label", "elsewhere"),
    [
        ("none", 'PARTS = ("store", "other")\nhasattr(x, "store")'),
        ("name-only", 'def fill(x, y):\n    for each in ("store",):\n        setattr(x, each, y)'),
        ("name-only", 'from unittest.mock import patch\npatch.object(x, "store", y)'),
    ],
)
def test_only_a_string_that_may_set_a_field_makes_its_class_inexact(project, label, elsewhere):
    project(
        "#- shop.py\nclass Base:\n    def save(self): ...\nclass Sub(Base):\n    def «def»save(self): ...\n"
        f"class App:\n    def __init__(self):\n        self.store = Base()\n        self.store.«{label}»save()\n"
        f"#- other.py\n{elsewhere}\n"
    ).assert_references()


def test_a_visitor_of_the_standard_library(project):
    project("""
        #- shop.py
        import ast
        class Cart:
            def «def»keys(self): ...
        class Finder(ast.NodeVisitor):
            def visit_Dict(self, node, other=None):
                node.«none»keys
                other.«name-only»keys
        class Unrelated:
            def visit_Dict(self, node):
                node.«name-only»keys
    """).assert_references()


@pytest.mark.parametrize(
    "docstring",
    [
        ":type cart: Bill\n  or Cart\n:param Bill bill: a\n:type many: list of Cart\n:type vague: dict\n:rtype: Cart",
        ":type cart: :class:`~shop.Cart` or None\n:type bill: :class:`.Bill`\n:type many: List[Cart]\n:rtype: .Cart",
        "@type cart: L{Cart}\n@type bill: L{shop.Bill}\n@type many: list(Cart)\n@type vague: Bill or it\n@rtype: Cart",
        "Args:\n  cart (Cart, optional): a\n  bill (Bill): b\n    vague (Bill): c\n  many (list[Cart]): d\n\n"
        "Returns:\n  Cart: e",
        "Parameters\n---\ncart : Cart\n  a\nbill : Bill\nmany : iterable of Cart\n\nReturns\n---\nout : Cart",
    ],
    ids=["sphinx", "roles", "epytext", "google", "numpy"],
)
def test_a_docstring_declares_types(project, docstring):
    indented = docstring.replace("\n", "\n        ")
    project(
        SHOP
        + f'''
    #- till.py
    from shop import Bill, Cart
    def ring(cart, bill, many, vague):
        """Rings it up.

        {indented}
        """
        cart.«typed»total()
        bill.«none»total()
        many[0].«typed»total()
        vague.«name-only»total()
        return vague.next
    def again(a, b, c, d):
        ring(a, b, c, d).«typed»total()
    '''
    ).assert_references()


def test_a_class_documents_its_constructor_and_no_other_method(project):
    project(
        SHOP
        + '''
    #- till.py
    from shop import Cart
    class Till:
        """:type cart: Cart"""
        def __init__(self, cart):
            self.cart = cart
        def ring(self, cart):
            self.cart.«typed»total()
            cart.«name-only»total()
    '''
    ).assert_references()


def test_a_blank_object_and_parsed_data(project):
    project(
        SHOP
        + """
    #- till.py
    import json
    from shop import Bill, Cart
    Cart.__new__(Cart).«typed»total()
    object.__new__(Bill).«none»total()
    json.loads("").«none»total()
    json.loads("")["cart"].«name-only»total()
    json.loads("", object_hook=Cart).«name-only»total()
    """
    ).assert_references()


def test_an_attribute_that_is_set_from_outside_its_class(project):
    p = project("""
        #- shop.py
        class Cart:
            @property
            def «def»total(self): ...
        class Bill:
            def __init__(self):
                fill(self)
        class Unset: ...
        class Proxy:
            def __getattr__(self, name): ...
        def fill(paper):
            paper.«name-only»total = 1
        fill(Proxy())
        Bill().«none»total
        Bill().«name-only»total()
        Unset().«name-only»total
        Proxy().«name-only»total
    """)
    p.assert_references()
    assert [each["bound_to"] for each in p.everything("find_references", symbol="Cart.total", kind="other")] == [
        "shop.py:11"
    ]


def test_a_class_that_a_subclass_puts_in_its_base_s_attribute(project):
    project("""
        #- jobs.py
        class Printer:
            def run(self): ...
        class Mailer:
            def «def»run(self): ...
        class Job:
            worker_class = Printer
            helper = Printer()
            spare = Printer()
            def start(self):
                worker = self.worker_class()
                worker.«name-only»run()
                self.helper.«name-only»run()
                self.spare.«none»run()
        class MailJob(Job):
            worker_class = Mailer
            helper = Mailer()
        class Stranger:
            spare = Mailer()
    """).assert_references()


def test_a_member_that_the_declared_container_lacks_is_not_the_container_s(project):
    project("""
        #- plugins.py
        class Settings:
            def «def»domain(self): ...
        class Plugin:
            settings: dict | None = None
            def start(self):
                self.settings.«name-only»domain()
    """).assert_references()


def test_paths_that_are_put_together_or_go_on_past_a_class(project):
    project("""
        #- shop/__init__.py
        #- shop/kinds.py
        from django.db.models import TextChoices
        class «def»Kind(TextChoices): ...
        #- settings.py
        ENUMS = {"kind": "shop.kinds.«convention»Kind.choices", "key": "shop.title.«none»Kind"}
        #- test_kinds.py
        from unittest import mock
        from shop import kinds
        MODULE, OTHER = "shop.kinds", "os.path"
        def test(where):
            mock.patch(f"{MODULE}.«convention»Kind")
            mock.patch(
                MODULE + ".«convention»Kind.label")
            mock.patch(f"{where}.«name-only»Kind")
            mock.patch(f"{OTHER}.«none»Kind")
            # mock.patch(f"{MODULE}.«none»Kind")
            mock.patch.multiple("shop.kinds", «convention»Kind=1)
            mock.patch.multiple(kinds, «convention»Kind=1)
    """).assert_references()
