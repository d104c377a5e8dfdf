"""The keys of settings, in `${...}`, and those of messages, in code and in Thymeleaf's `#{...}`."""

from __future__ import annotations

import re

from cidx.facts.files import File
from cidx.facts.model import Link
from cidx.frameworks import serving
from cidx.languages.html.vocabulary import TRANSLATION
from cidx.semantics.db import Db
from cidx.semantics.sites import argument_of
from cidx.semantics.values import Meaning, Symbol, defined_by

_PLACEHOLDER = re.compile(r"\$\{([\w.-]+)")
_MESSAGE = re.compile(r"\{([\w.-]+)\}")  # of a constraint
_SETTINGS = re.compile(r"(?:^|/)(?:application|bootstrap)[\w-]*\.ya?ml$|\.properties$")
_PLACES = {"getProperty": 0, "getRequiredProperty": 0, "getMessage": 0, "reject": 0, "rejectValue": 1}


def link(db: Db, file: File, written: Link) -> Meaning | None:
    text, given = written.text, argument_of(db, file, written)
    is_key = given is not None and _PLACES.get(getattr(given.call.callee, "name", "")) == given.position
    if file.language == "html":
        paths = [text] if written.kind == TRANSLATION else []
    else:
        paths = [text] if is_key else _PLACEHOLDER.findall(text) or _MESSAGE.findall(text)[:1]
    if not paths or not serving.is_used(db, "java", ("org.springframework",)):
        return None
    return defined_by((each for path in paths for each in _keys(db, file, path)), "convention") or None


def _keys(db: Db, file: File, path: str) -> list[Symbol]:
    """In YAML it may be nested. Those of the file's own module come first."""
    parts = path.split(".")
    alike = (each for start in range(len(parts)) for each in db.definitions(".".join(parts[start:])))
    found = [each for each in alike if _SETTINGS.search(each.file.path) and db.qualified(each) == path]
    module = file.path.partition("src/")[0]
    return [each for each in found if each.file.path.startswith(f"{module}src/")] or found
