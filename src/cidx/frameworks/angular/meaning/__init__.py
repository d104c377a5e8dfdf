"""Angular: what its templates name, and the types that pass through it."""

from __future__ import annotations

from cidx.frameworks.angular.meaning import carriers, templates
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin

PLUGIN = Plugin[Db](
    name="angular",
    packages=frozenset({templates.PACKAGE}),
    link=templates.link,
    template_scope=templates.template_scope,
    spellings=templates.spellings,
    call=carriers.call,
    expected=carriers.expected,
    member=carriers.member,
    signatures=carriers.signatures,
)
