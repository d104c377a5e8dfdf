"""A scanned language has no scopes, so any use of a name may be any definition of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cidx.facts.model import Use
from cidx.resolve import rules
from cidx.semantics.values import NAME_ONLY, Target, Verdict

if TYPE_CHECKING:
    from cidx.facts.files import File


class Rules(rules.Rules):
    def judge(self, target: Target, file: File, use: Use) -> Verdict | None:
        return NAME_ONLY
