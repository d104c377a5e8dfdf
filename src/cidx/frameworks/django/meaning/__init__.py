"""What Django sets up at run time, where no reader of the source can see it."""

from __future__ import annotations

from cidx.frameworks.django.meaning import models
from cidx.semantics.db import Db
from cidx.semantics.plugins import Plugin

PLUGIN = Plugin[Db](
    name="django",
    packages=frozenset({"django"}),
    member=models.member,
    element=models.element,
    call=models.call,
    keyword=models.keyword,
)
