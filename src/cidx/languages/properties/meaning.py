"""A key is one symbol across the locales and profiles of its file: `messages_de`, `application-test`."""

from __future__ import annotations

import re

from cidx.semantics.db import Db
from cidx.semantics.profile import Profile
from cidx.semantics.values import Symbol

_VARIANT = re.compile(r"(?:[_-][^/]*)?\.properties$")


def _declarations(db: Db, symbol: Symbol) -> tuple[Symbol, ...]:
    bundle = _VARIANT.sub("", symbol.file.path)
    return tuple(
        each for each in db.definitions(symbol.name, symbol.file) if _VARIANT.sub("", each.file.path) == bundle
    )


PROFILE = Profile[Db](has_inheritance=False, declarations=_declarations)
