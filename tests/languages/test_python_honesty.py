"""A Python use is set aside only when it can be shown to be another symbol's."""

import pytest

PACKAGE = """
#- code/acme_src/__init__.py
#- code/acme_src/pay.py
def «def»price(): ...
#- app/main.py
from acme.pay import «{0}»price
import acme.pay
«{0}»price()
acme.pay.«{0}»price()
"""
REMAPPED = {
    "setuptools": '#- pyproject.toml\n[tool.setuptools]\npackage-dir = {"acme" = "code/acme_src"}\n',
    "setup.cfg": "#- code/setup.cfg\n[options]\npackage_dir =\n    acme = acme_src\n",
    "setup.py": '#- setup.py\nsetup(version=find(), package_dir={"acme": "./code/acme_src/"})\n',
    "hatch": '#- pyproject.toml\n[tool.hatch.build.targets.wheel.sources]\n"code/acme_src" = "acme"\n',
}
DECLARED = {
    "project": '#- pyproject.toml\n[project]\ndependencies = ["Acme[fast]>=2"]\n',
    "poetry": '#- pyproject.toml\n[tool.poetry.group.dev.dependencies]\nacme = "^2"\n',
    "requirements": "#- requirements/base.txt\n# pinned\nacme==2.0\n",
    "setup.cfg": "#- setup.cfg\n[options]\ninstall_requires =\n    other\n    acme\n",
    "Pipfile": '#- Pipfile\n[packages]\nacme = "*"\n',
}
UNDECLARED = {
    "no manifest": "",
    "a path": "#- requirements.txt\nacme @ file:///code\n-e ./acme\n",
    "a workspace": '#- pyproject.toml\nproject.dependencies = ["acme"]\ntool.uv.sources.acme = {workspace = true}\n',
    "odd shapes": "#- pyproject.toml\nproject = 1\n[tool.setuptools]\npackage-dir = {acme = 2}\n",
}


@pytest.mark.parametrize("case", REMAPPED)
def test_a_remapped_package_is_followed(project, case):
    project(PACKAGE.format("import") + REMAPPED[case]).assert_references()


@pytest.mark.parametrize("case", DECLARED)
def test_a_declared_library_is_another_symbol(project, case):
    project(PACKAGE.format("none") + DECLARED[case]).assert_references()


@pytest.mark.parametrize("case", UNDECLARED)
def test_an_import_that_leads_nowhere_proves_nothing(project, case):
    project(PACKAGE.format("name-only") + UNDECLARED[case]).assert_references()


def test_a_manifest_that_cannot_be_read_is_named(project):
    shop = project(PACKAGE.format("name-only") + "#- pyproject.toml\n<<<<<<< HEAD\n")
    shop.assert_references()
    for _ in range(2):
        assert "pyproject.toml cannot be read" in " ".join(shop.call("find_references", symbol="price")["notes"])


def test_a_library_that_is_handed_our_values_may_hand_them_back(project):
    project("""
        #- requirements.txt
        lazy
        factory
        #- shop.py
        import factory, lazy, threading
        class Cart:
            def «def»empty(self): ...
        class CartFactory(factory.Factory):
            class Meta:
                model = Cart
        class Worker(threading.Thread): ...
        def f(wrapped: lazy.Proxy[Cart], plain: lazy.Proxy[int]):
            lazy.Proxy(Cart).«name-only»empty()
            lazy.Proxy(Cart(), 1, 2, 3, 4, 5).«name-only»empty()
            lazy.Proxy("text").«none»empty()
            wrapped.«name-only»empty()
            plain.«none»empty()
            CartFactory().«name-only»empty()
            Worker().«none»empty()
    """).assert_references()


def test_a_local_may_only_carry_the_function(project):
    project("""
        #- money.py
        def «def»fmt(): ...
        def other(): ...
        def tools():
            return «exact»fmt, other
        #- use.py
        import money
        def by_member():
            fmt = money.«import»fmt
            print(«name-only»fmt)
        def by_unpacking():
            fmt, _ = money.tools()
            «name-only»fmt()
        def another():
            _, fmt = money.tools()
            «none»fmt()
    """).assert_references()


def test_a_keyword_that_no_parameter_takes_may_be_a_field(project):
    project("""
        #- a.py
        import dataclasses
        class Task:
            «def»done_at = None
        def named(done_at, **rest): ...
        def update(**fields): ...
        def f(tasks, task):
            tasks.filter(«name-only»done_at=None)
            update(«name-only»done_at=None)
            dataclasses.replace(task, «name-only»done_at=None)
            named(«none»done_at=None)
            print(«none»done_at=None)
    """).assert_references()


def test_a_keyword_that_is_passed_on_is_no_function(project):
    project("""
        #- a.py
        import requests
        def «def»timeout(): ...
        def send(**options): ...
        send(«none»timeout=1)
        requests.get(«none»timeout=1)
    """).assert_references()


def test_a_global_may_only_carry_the_function(project):
    project("""
        #- money.py
        def «def»fmt(): ...
        #- use.py
        import money
        def tools():
            return money.«import»fmt, print
        fmt, show = tools()
        «name-only»fmt()
    """).assert_references()
