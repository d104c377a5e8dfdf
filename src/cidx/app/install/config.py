"""A client's settings file, seen as the server's entry and everything else, which must survive every edit."""

from typing import Any

from cidx.app.install import jsonc, toml
from cidx.app.install.clients import Registration
from cidx.app.install.settings import find, without
from cidx.errors import UserError


class Config:
    def __init__(self, registration: Registration, content: bytes | None) -> None:
        self._registration = registration
        self._keys = registration.keys
        self._syntax = toml if registration.config.suffix == ".toml" else jsonc
        try:
            self.text = (content or b"").decode()
            self._settings: dict[str, Any] = self._syntax.loads(self.text)
        except (ValueError, RecursionError) as error:
            raise self._refusal(f"does not parse ({error})") from error
        if not isinstance(self._settings.get(self._keys[0]) or {}, dict):
            raise self._refusal(f"has a {self._keys[0]!r} that is not a table of servers")

    @property
    def entry(self) -> Any:
        return find(self._settings, self._keys)

    @property
    def own_fields(self) -> dict[str, Any]:
        """The part of the entry that cidx writes. Users and clients add more, such as `env` or a timeout."""
        return {key: find(self.entry, [key]) for key in self._registration.entry}

    @property
    def has_table(self) -> bool:
        return self._keys[0] in self._settings

    def with_entry(self, keep_other_fields: bool) -> str:
        wanted = self._registration.entry
        text = self.text
        if keep_other_fields:
            for key, value in wanted.items():
                if self.own_fields[key] != value:
                    text = self._syntax.put(text, (*self._keys, key), value)
        else:
            text = self._syntax.put(text, self._keys, wanted)
        return self._checked(text, self.entry | wanted if keep_other_fields else wanted)

    def without_entry(self, drop_empty_table: bool) -> str:
        text: str = self._syntax.remove(self.text, self._keys)
        if drop_empty_table and self._syntax.loads(text).get(self._keys[0]) == {}:
            text = self._syntax.remove(text, self._keys[:1])
        return self._checked(text, None)

    def _checked(self, text: str, entry: dict[str, Any] | None) -> str:
        try:
            text.encode()  # a folder's name may not be valid Unicode
            settings = self._syntax.loads(text)
        except ValueError as error:
            raise self._refusal("cannot be edited safely") from error
        if find(settings, self._keys) != entry or without(settings, self._keys) != without(self._settings, self._keys):
            raise self._refusal("cannot be edited safely")
        return text

    def _refusal(self, cause: str) -> UserError:
        snippet = self._syntax.put("", self._keys, self._registration.entry)
        return UserError(
            f"{self._registration.config} {cause}, and was left alone. "
            f"Fix it and try again, or edit it by hand. The entry for cidx is:\n\n{snippet}"
        )
