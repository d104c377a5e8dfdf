"""A client's settings file, being edited. Whatever an edit is not about must survive it."""

from pathlib import Path
from typing import Any

from cidx.app.install import jsonc, toml
from cidx.app.install.settings import Keys, Setting, find, with_value, without
from cidx.errors import UserError


class Config:
    """`wanted` is shown to the user if the file cannot be edited. `history` holds its text before each edit."""

    def __init__(self, path: Path, content: bytes | None, wanted: tuple[Setting, ...] = ()) -> None:
        self._path = path
        self._wanted = wanted
        self._syntax = toml if path.suffix == ".toml" else jsonc
        self.history: list[str] = []
        try:
            self.text = (content or b"").decode()
            self._settings: dict[str, Any] = self._syntax.loads(self.text)
        except (ValueError, RecursionError) as error:
            raise self._refusal(f"does not parse ({error})") from error

    def get(self, keys: Keys) -> Any:
        return find(self._settings, keys)

    def has(self, setting: Setting) -> bool:
        found = self.get(setting.keys)
        return isinstance(found, list) and setting.value in found if setting.in_list else bool(found == setting.value)

    def add(self, setting: Setting) -> None:
        keys, found = setting.keys, self.get(setting.keys)
        for depth in range(1, len(keys)):
            if not isinstance(self.get(keys[:depth]) or {}, dict):
                raise self._refusal(f"has a {keys[depth - 1]!r} that is not a table")
        if setting.in_list and found is not None:
            if not isinstance(found, list):
                raise self._refusal(f"has a {keys[-1]!r} that is not a list")
            text, value = jsonc.append(self.text, keys, setting.value), [*found, setting.value]
        else:
            value = [setting.value] if setting.in_list else setting.value
            text = self._syntax.put(self.text, keys, value)
        self._become(text, keys, value)

    def remove(self, setting: Setting) -> None:
        if setting.in_list:
            items = list(self.get(setting.keys))
            del items[index := items.index(setting.value)]
            self._become(jsonc.remove(self.text, (*setting.keys, index)), setting.keys, items)
        else:
            self._become(self._syntax.remove(self.text, setting.keys), setting.keys, None)

    def remove_if_empty(self, keys: Keys) -> None:
        if self.get(keys) in ({}, []):
            self.remove(Setting(keys, None))

    def _become(self, text: str, keys: Keys, value: object) -> None:
        try:
            text.encode()  # a folder's name may not be valid Unicode
            settings = self._syntax.loads(text)
        except ValueError as error:
            raise self._refusal("cannot be edited safely") from error
        if find(settings, keys) != value or without(settings, keys) != without(self._settings, keys):
            raise self._refusal("cannot be edited safely")
        self.history.append(self.text)
        self.text, self._settings = text, settings

    def _refusal(self, cause: str) -> UserError:
        settings: dict[str, Any] = {}
        for each in self._wanted:
            value = [*(find(settings, each.keys) or ()), each.value] if each.in_list else each.value
            settings = with_value(settings, each.keys, value)
        return UserError(
            f"{self._path} {cause}, and was left alone. Fix it and try again, or edit it by hand. "
            f"The settings for cidx are:\n\n{self._syntax.dumps(settings)}"
        )
