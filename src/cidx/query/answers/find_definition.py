"""The answer of find_definition."""

from __future__ import annotations

from cidx.query.answers import Answer, DefinitionResult


class Definitions(Answer[DefinitionResult], frozen=True, kw_only=True):
    body: tuple[str, ...] = ()  # the source of the first result, when no other symbol is as likely
    places: str = ""

    def identity(self) -> str:
        return self.places
