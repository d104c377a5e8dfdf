"""The notations of paths, and the forms of a request."""

import re

import pytest

from cidx.query.routes.matching import Request, read_request
from cidx.query.routes.patterns import pattern_of, shown
from cidx.semantics.routes import Served
from cidx.semantics.routing import Mount, Route


def served(path, *prefixes, is_regex=False):
    return Served(Route(None, 1, path, is_regex=is_regex), tuple(Mount(0, 1, each) for each in prefixes))


@pytest.mark.parametrize(
    ("written", "fits", "misfit"),
    [
        ("tickets/<int:pk>/done/", "/tickets/42/done", "/tickets/new/done"),
        ("files/<path:rest>", "/files/a/b.txt", "/file/a"),
        ("/users/:id/lock", "/users/9/lock", "/users/9/9/lock"),
        ("/users/:id?", "/users", "/users/1/2"),
        (r"/users/:id(\d+)", "/users/12", "/users/me"),
        ("/stories(/:page)", "/stories/2", "/stories/2/3"),
        ("/stories(/:page)", "/stories", "/story"),
        ("/assets/*rest", "/assets/a/b", "/asset"),
        ("/owners/{owner}/pets/{id:[0-9]{1,3}}", "/owners/x/pets/7", "/owners/x/pets/7777"),
        ("api/{id:int}/{slug?}", "/api/3", "/api/x"),
        ("/static/{path...}", "/static/a/b", "/other/a"),
        ("/docs/[section]/[[...slug]]", "/docs/a", "/docs"),
        ("/badge/<slug:tag>.<slug:format>", "/badge/up.svg", "/badge/up"),
    ],
)
def test_a_notation(written, fits, misfit):
    regex = pattern_of(served(written)).regex
    assert re.fullmatch(regex, fits)
    assert not re.fullmatch(regex, misfit)


def test_prefixes_join_with_one_slash():
    route = served(r"^(?P<year>\d{4})/$", "/api/", "", "v1/archive", is_regex=True)
    assert re.fullmatch(pattern_of(route).regex, "/api/v1/archive/2024")
    assert shown(route) == r"/api/v1/archive/(?P<year>\d{4})"


def test_an_unknown_prefix_may_be_any_or_none():
    regex = pattern_of(served("ping/", None)).regex
    assert re.fullmatch(regex, "/ping") and re.fullmatch(regex, "/a/b/ping")


@pytest.mark.parametrize(
    ("text", "request_"),
    [
        ("POST /users/7", Request("/users/7", "POST")),
        ('"GET /a%20b?x=1 HTTP/1.1" 404 12', Request("/a b", "GET")),
        ("https://example.invalid:8000/admin/#top", Request("/admin/")),
        ("localhost:3000/api", Request("/api")),
        ("get the user", None),
        ("shop/cart.py", None),
    ],
)
def test_a_request_as_it_is_pasted(text, request_):
    assert read_request(text) == request_
