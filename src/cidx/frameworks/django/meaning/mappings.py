"""The mappings that a request and a form carry, whose `get` and `items` are no methods of the application's."""

from __future__ import annotations

from cidx.frameworks.django.meaning import names
from cidx.semantics.db import Db
from cidx.semantics.values import UNKNOWN, Access, Foreign, Meaning, Object, Referent, Value, options_of, symbols_in

_DICT = Foreign("dict", (UNKNOWN, UNKNOWN))
_QUERY_DICT = "django.http.QueryDict"
_OF_REQUESTS = {
    "GET": _QUERY_DICT,
    "POST": _QUERY_DICT,
    "query_params": _QUERY_DICT,
    "FILES": "django.utils.datastructures.MultiValueDict",
    "headers": "django.http.request.HttpHeaders",
    "session": "django.contrib.sessions.backends.base.SessionBase",
    "META": "",
    "COOKIES": "",
}


def member(db: Db, receiver: Value, access: Access, found: Meaning) -> Meaning | None:
    """A request is often known only by its parameter's name. With such an attribute read from it, it is one."""
    name, file = access.name, access.file
    if file is None or (name not in _OF_REQUESTS and name != "cleaned_data") or symbols_in(found):
        return None
    known = [each for each in options_of(receiver) if each != UNKNOWN]
    kind = names.REQUEST if name in _OF_REQUESTS else names.FORM
    if not known or not all(isinstance(each, Object | Foreign) and names.is_a(db, each, kind) for each in known):
        return None
    if db.memo.get(("django mapping replaced", name), True, _may_be_ours, db, name):
        return None
    value = names.instance(db, file, dotted) if (dotted := _OF_REQUESTS.get(name)) else _DICT
    return (Referent(value=value, confidence="typed", receiver=known[0]),)


def _may_be_ours(db: Db, name: str) -> bool:
    """Whether the application has a session backend, or puts an object of its own in an attribute of the name."""
    if name == "session" and any(names.is_ours(db, each) for each in db.definitions("SessionStore")):
        return True
    files = (each for each in names.python_files(db, name) if each.role == "source")
    written = (db.value(file, use.value) for file in files for use in db.body(file).uses(name) if use.value)
    defined = (db.value_of(each) for each in db.definitions(name) if each.file.role == "source" and db.owner(each))
    held = (each for value in (*written, *defined) for each in options_of(value))
    return any(isinstance(each, Object) and names.is_ours(db, each.symbol) for each in held)
