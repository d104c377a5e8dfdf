import base64
import hashlib
import os

import pytest

from support.libraries import assert_leads, uses

SITE = ".venv/lib/python3.12/site-packages"
WEB = f"""
    #- .gitignore
    .venv
    #- {SITE}/web/__init__.py
    from ._client import Client, Reply, hold, wrap, guess
    #- {SITE}/web/_client.py
    from typing import Generic, TypeVar
    T = TypeVar("T")
    class Reply:
        def json(self): ...
    class Client:
        def __enter__(self: T) -> T: ...
        def get(self, url) -> Reply: ...
    class Box(Generic[T]):
        def take(self) -> T: ...
    def hold(item: T) -> Box[T]: ...
    def wrap(item) -> Reply: ...
    def guess():
        return Reply()
"""


def test_a_use_leads_into_the_environment_and_the_standard_library(project):
    p = project(f"""{WEB}
    #- app.py
    import os, web
    from collections import defaultdict
    with web.Client() as client:
        client.«get»get("/").«json»json()
    os.path.«join»join("a", "b").«split»split("/")
    «made»defaultdict(list).«items»items()
    class Mine(web.Client): ...
    Mine().«inherited»get("/")
    """)
    assert_leads(
        p,
        get="web/_client.py:Client.get",
        json="web/_client.py:Reply.json",
        inherited="web/_client.py:Client.get",
        join="path.pyi:join",
        split="builtins.pyi:str.split",
        made="collections/__init__.pyi:defaultdict",
        items="builtins.pyi:dict.items",
    )


def test_a_library_confirms_and_sets_aside_only_on_what_it_declares(project):
    project(f"""{WEB}
    #- app.py
    import web
    class Report:
        def «def»json(self): ...
    def load(url):
        web.hold(Report()).take().«typed»json()
        web.Client().get(url).«none»json()
        web.wrap(Report()).«name-only»json()
        web.guess().«name-only»json()
        web.absent().«name-only»json()
    """).assert_references()


def test_a_call_through_a_librarys_base_may_reach_an_override(project):
    project(f"""{WEB}
    #- app.py
    import web
    class Mine(web.Reply):
        def «def»json(self): ...
    web.Client().get("/").«name-only»json()
    """).assert_references()


def test_the_uses_of_a_librarys_symbol_are_the_projects(project):
    p = project(f"""{WEB}
    #- app.py
    from web import Client as Session
    Session().get("/")
    {{}}.get("a")
    def f(other): other.get()
    """)
    expected = {"app.py:2": "typed", "app.py:4": "name-only"}
    assert (
        uses(p, "get", f"{SITE}/web/_client.py:7")
        == uses(p, "web.Client.get")
        == uses(p, "get", "app.py:2")
        == expected
    )
    assert uses(p, "web.Client") == {"app.py:1": "import", "app.py:2": "import"}


def test_stubs_give_the_types_and_the_source_is_shown(project):
    p = project(f"""
    #- .gitignore
    .venv
    #- {SITE}/loose/__init__.py
    class Row:
        def keys(self): ...
    def fetch(): return _magic()
    #- {SITE}/loose-stubs/__init__.pyi
    class Row:
        def keys(self) -> list[str]: ...
    def fetch() -> Row: ...
    #- app.py
    import loose
    loose.fetch().«keys»keys()
    """)
    assert_leads(p, keys="loose/__init__.py:Row.keys")
    assert uses(p, "keys", f"{SITE}/loose/__init__.py:2") == {"app.py:2": "typed"}


def test_what_a_plugin_knows_wins_over_an_untyped_library(project):
    project(f"""
    #- .gitignore
    .venv
    #- {SITE}/django/db/models/__init__.py
    class Other:
        def total(self): ...
    class Manager:
        def get(self) -> Other: ...
    class Model:
        objects = Manager()
    #- shop/models.py
    from django.db import models
    class Cart(models.Model):
        def «def»total(self): ...
    Cart.objects.get().«typed»total()
    """).assert_references()


@pytest.mark.parametrize("tool", ["active", "poetry", "conda"])
def test_an_environment_outside_the_root(project, home, monkeypatch, tool):
    p = project("#- pyproject.toml\n#- environment.yml\nname: shop\n#- app.py\nfrom lib import «f»f\n")
    digest = base64.urlsafe_b64encode(hashlib.sha256(os.path.normcase(p.root).encode()).digest()).decode()[:8]
    folder = {
        "active": "any",
        "poetry": f".cache/pypoetry/virtualenvs/shop-{digest}-py3.12",
        "conda": ".conda/envs/shop",
    }
    file = home.write(f"{folder[tool]}/lib/python3.12/site-packages/lib.py", "def f(): ...")
    monkeypatch.setenv("VIRTUAL_ENV", str(home.folder / "any"))
    assert_leads(p, f=f"{file.as_posix()}:f")
    assert p.call("expand", target=f"{file}:1")["results"][0]["text"] == "1 def f(): ..."


def test_each_project_of_a_repository_has_its_own_environment(project):
    p = project(f"""
    #- .gitignore
    .venv
    #- api/pyproject.toml
    #- api/{SITE}/lib.py
    def f(): ...
    #- {SITE}/lib.py
    def f(): ...
    #- api/app.py
    from lib import «inner»f
    """)
    assert_leads(p, inner=f"api/{SITE}/lib.py:f")


def test_the_tests_of_a_library_s_symbol_are_those_of_its_users(project):
    p = project("""
    #- app.py
    import logging
    def page(): return logging.getLogger("app")
    #- test_app.py
    from app import page
    def test_page(): page()
    """)
    for target, expected in (("logging.getLogger", ["test_app.py::test_page"]), ("logging.root", [])):
        tests = p.call("expand", target=target, relation="tests")["results"]
        assert [each["test_id"] for each in tests] == expected
