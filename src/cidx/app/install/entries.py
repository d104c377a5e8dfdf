"""Adds and removes cidx's parts of a settings file: the server's entry, approval and hooks."""

import json
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from cidx.app.install import manifest
from cidx.app.install.clients import NAME
from cidx.app.install.config import Config
from cidx.app.install.destination import Action, Destination
from cidx.app.install.extras import is_hook
from cidx.app.install.manifest import Record, Undo
from cidx.app.install.registration import Part, Wish
from cidx.app.install.settings import Setting, find


def add_server(to: Destination, wish: Wish) -> Action:
    """Fields that the user has added to the entry stay, and so do the user's values for those that load it early."""
    (wanted,) = wish.settings
    config, record = Config(to.path, to.read(), wish.settings), to.record() or manifest.blank(to.path)
    found, holders = config.get(wanted.keys), _holders(to, record)
    if _is_ours(found, wanted, record):
        fields = {key: value for key, value in wanted.value.items() if found.get(key) != value}
        fields |= {key: value for key, value in to.registration.eager.items() if key not in found}
        for key, value in fields.items():
            config.add(Setting((*wanted.keys, key), value))
    elif found is None or to.force:
        replaced = None if found is None else json.dumps(found, default=str).encode()
        record = replace(record, made_table=config.get(wanted.keys[:1]) is None, replaced=replaced)
        config.add(Setting(wanted.keys, wanted.value | to.registration.eager))
    else:
        return "kept"
    if config.history or record.hash:
        # An entry that cidx found and only added to has no state before cidx to go back to.
        record = _after(config, record) if record.hash or not _is_ours(found, wanted, record) else record
        _write(to, config, replace(record, hash=_hash(wanted.value), targets=tuple(sorted({*holders, to.target}))))
    return "unchanged" if not config.history else "added" if found is None else "updated"


def add_settings(to: Destination, wish: Wish) -> Action:
    config, record = Config(to.path, to.read(), wish.settings), to.record() or manifest.blank(to.path)
    added, made = list(record.added), list(record.made_keys)
    outdated = [each for each in added if each.in_list and is_hook(each.value) and wish.part == "hooks"]
    for setting in [each for each in outdated if each not in wish.settings]:  # cidx has moved, or is newer
        added.remove(setting)
        if config.has(setting):
            config.remove(setting)
    is_kept = False
    for setting in (each for each in wish.settings if not config.has(each)):
        found = config.get(setting.keys)
        if _is_the_users(found, setting) and not (to.force and not setting.in_list):
            is_kept = True
            continue
        keys = [setting.keys[: depth + 1] for depth in range(len(setting.keys))]
        made += [each for each in keys if config.get(each) is None]
        config.add(setting)
        added.append(setting)
    if not config.history:
        return "kept" if is_kept else "unchanged"
    _write(to, config, replace(_after(config, record), added=tuple(added), made_keys=tuple(dict.fromkeys(made))))
    return "updated" if outdated else "added"


def remove(at: Destination, wishes: Sequence[Wish]) -> dict[Part, Action]:
    """Takes all of them out of one file. If it has not changed since, it gets its bytes back."""
    content, record = at.read() or b"", at.record() or Record()
    wanted = tuple(setting for wish in wishes for setting in wish.settings)
    # A file that never mentions cidx need not even parse.
    config = Config(at.path, content if NAME.encode() in content or record.added else None, wanted)
    if others := tuple(target for target in _holders(at, record) if target != at.target):
        at.save(replace(record, targets=others))
        return {"server": "shared"}
    original, actions = record.original(config.text), dict[Part, Action]()
    for wish in sorted(wishes, key=lambda wish: wish.part == "server"):
        step = _remove_server if wish.part == "server" else _remove_settings
        actions[wish.part] = step(at, config, wish, record)
    for keys in sorted(record.made_keys, key=len, reverse=True):
        config.remove_if_empty(keys)
    if config.history:
        is_all_recorded = "kept" not in actions.values() and (record.hash or actions.get("server") != "removed")
        restored = original if original is not None and is_all_recorded else config.text
        at.write(None if record.made_file and restored.strip() in ("", "{}") else restored.encode())
    if "kept" not in actions.values():
        at.forget(record)
    return actions


def _remove_server(at: Destination, config: Config, wish: Wish, record: Record) -> Action:
    (wanted,) = wish.settings
    if (found := config.get(wanted.keys)) is None:
        return "absent"
    if not (at.force or _is_ours(found, wanted, record)):
        return "kept"
    if record.replaced:
        config.add(Setting(wanted.keys, json.loads(record.replaced)))
    else:
        config.remove(wanted)
        if record.made_table:
            config.remove_if_empty(wanted.keys[:1])
    return "removed"


def _remove_settings(at: Destination, config: Config, wish: Wish, record: Record) -> Action:
    """Approval that the user gave stays. A hook does not, since it would outlive the program that it runs."""
    places = {setting.keys for setting in wish.settings}
    ours = [each for each in record.added if each.keys in places]
    ours += [each for each in wish.settings if is_hook(each.value) and each not in ours]
    present = [each for each in ours if config.has(each)]
    for setting in present:
        if len(setting.keys) > 1:
            config.remove(setting)
    # The file's version is needed for as long as it holds other hooks.
    if not any(any((config.get(keys[:1]) or {}).values()) for keys in places if len(keys) > 1):
        for setting in (each for each in present if len(each.keys) == 1):
            config.remove(setting)
    return "removed" if present else "absent"


def _is_the_users(found: Any, setting: Setting) -> bool:
    """Whether the user has their own value there, or their own call of the hook."""
    if setting.in_list:
        return is_hook(setting.value) and isinstance(found, list) and any(map(is_hook, found))
    return found is not None


def _is_ours(found: Any, wanted: Setting, record: Record) -> bool:
    own_fields = {key: find(found, [key]) for key in wanted.value}
    return found is not None and _hash(own_fields) in (record.hash, _hash(wanted.value))


def _holders(at: Destination, record: Record) -> tuple[str, ...]:
    """The clients that the entry was installed for. Where the record does not say, any that reads the file."""
    return record.targets or (tuple(each.client.target for each in at.registration.readers()) if record.hash else ())


def _after(config: Config, record: Record) -> Record:
    """With the way back from the new edits. It is lost once somebody else has changed a file that cidx had."""
    if not config.history:
        return record
    undos = tuple(map(Undo.between, config.history, [*config.history[1:], config.text]))
    if not (record.hash or record.added):
        return replace(record, undo=undos[0], later=undos[1:])
    if record.original(config.history[0]) is None:
        return replace(record, undo=None, later=())
    return replace(record, later=record.later + undos)


def _write(to: Destination, config: Config, record: Record) -> None:
    if config.history:
        to.write(config.text.encode())
    to.save(record)


def _hash(fields: dict[str, object]) -> str:
    return manifest.digest(json.dumps(fields, sort_keys=True, default=str).encode())
