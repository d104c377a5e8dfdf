"""Strings that name Python code."""

TOOL = """
#- tool/__init__.py
#- tool/other.py
def audit(): ...
"""


def test_dotted_paths_and_entry_points(project):
    project(
        TOOL
        + '''#- tool/hooks.py
def «def»audit(): ...
#- tool/views.py
from tool.hooks import «import»audit
#- tool/settings.py
MIDDLEWARE = ["tool.hooks.«convention»audit"]
BACKENDS = ["tool.other.audit"]
LABEL = "audit"
FILE = "tool.hooks.audit.log"
APP = "tool.hooks:«convention»audit"
#- setup.py
setup(entry_points={"console_scripts": ["run = tool.hooks:«convention»audit"]})
setup(entry_points="""
    [console_scripts]
    run = tool.hooks:«convention»audit
""")
#- setup.cfg
[options.entry_points]
console_scripts =
    run = tool.hooks:«convention»audit
; old = tool.hooks:audit
#- pyproject.toml
[project.scripts]
run = "tool.hooks:«convention»audit"
other = "tool.other:audit"  # was tool.hooks:audit
#- logging.yaml
filters:
  factory: tool.hooks.«convention»audit
#- test_views.py
from unittest.mock import patch
@patch("tool.views.«convention»audit")
def test_it(monkeypatch, mocker):
    monkeypatch.setattr("tool.hooks.«convention»audit", None)
    mocker.patch("tool.views.client.«name-only»audit")
'''
    ).assert_references()


def test_attributes_that_are_named_by_strings(project):
    project("""
        #- cart.py
        class Cart:
            def «def»total(self): ...
        class Till:
            def total(self): ...
        #- use.py
        from operator import attrgetter
        from unittest import mock
        from cart import Cart, Till
        def test_it(anything, monkeypatch, mocker):
            getattr(Cart(), "«convention»total")
            hasattr(Till(), "total")
            setattr(anything, "«name-only»total", 1)
            getattr(anything, "size", "total")
            mock.patch.object(Cart, "«convention»total")
            mock.patch.object(target=Cart, attribute="«convention»total")
            mock.patch("cart.Cart.«convention»total")
            mocker.patch.object(Cart, "«convention»total")
            mocker.spy(Cart, "«convention»total")
            monkeypatch.setattr(Cart, "«convention»total", None)
            attrgetter("«name-only»total")
        #- own.py
        from cart import Cart
        def getattr(a, b): ...
        getattr(Cart(), "total")
    """).assert_references()


def test_modules_that_are_imported_by_strings(project):
    p = project(
        TOOL
        + """#- tool/loader.py
from importlib import import_module
import_module("tool.other")
import_module(".other", __package__)
import_module(".other", "tool")
print("other")
"""
    )
    found = p.everything("find_references", symbol="tool/other.py")
    assert [(each["line"], each["confidence"]) for each in found] == [(line, "convention") for line in (2, 3, 4)]


def test_what_a_string_names_flows_on(project):
    project("""
        #- shop/cart.py
        class Cart:
            def «def»total(self): ...
        class Till:
            cart = Cart()
        #- use.py
        from pkgutil import resolve_name
        from shop.cart import Till
        resolve_name("shop.cart:Cart")().«typed»total()
        getattr(Till(), "cart", None).«typed»total()
    """).assert_references()


def test_the_outline_of_an_ini_file(project):
    p = project("#- tox.ini\n[testenv]\ndeps =\n    pytest>=8\n# What runs\ncommands: pytest\n")
    found = p.everything("outline_file", path="tox.ini")
    assert [(each["symbol"], each["start_line"], each["end_line"]) for each in found] == [
        ("testenv", 1, 5),
        ("testenv.deps", 2, 3),
        ("testenv.commands", 5, 5),
    ]
