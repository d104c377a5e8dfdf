"""Works out what an install or uninstall would do to each file, without writing any."""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from cidx.app.install import manifest
from cidx.app.install.clients import NAME, Registration
from cidx.app.install.config import Config
from cidx.app.install.files import Changes
from cidx.app.install.manifest import Record, Undo
from cidx.errors import UserError

Part = Literal["server", "skill"]
# "kept" is the user's own version, left in place; "shared" is a skill that another client still uses.
Action = Literal["added", "updated", "unchanged", "kept", "removed", "shared", "absent"]


@dataclass(frozen=True, slots=True)
class Step:
    registration: Registration
    part: Part
    path: Path
    action: Action


@dataclass(frozen=True, slots=True)
class Plan:
    steps: list[Step]
    changes: Changes


@dataclass(frozen=True, slots=True)
class _Destination:
    registration: Registration
    path: Path  # with links resolved, so that a link is written through and not replaced
    record: Record | None
    changes: Changes
    force: bool

    def is_ours(self, found_hash: str) -> bool:
        return self.record is not None and self.record.hash == found_hash

    def write(self, content: bytes | None) -> None:
        root = self.registration.root
        if root and not self.force and not self.path.is_relative_to(os.path.realpath(root)):
            raise UserError(f"A link leads out of the project, to {self.path}. Pass --force to write there.")
        self.changes.write(self.path, content)


_Planner = Callable[[_Destination], Action]


def bundled_skill() -> bytes:
    return (resources.files("cidx.app.install") / "plugin" / "skills" / NAME / "SKILL.md").read_bytes()


def plan_install(registrations: Sequence[Registration], force: bool = False) -> Plan:
    return _plan(registrations, force, _add_server, _add_skill)


def plan_uninstall(registrations: Sequence[Registration], force: bool = False) -> Plan:
    return _plan(registrations, force, _remove_server, _remove_skill)


def _plan(registrations: Sequence[Registration], force: bool, server: _Planner, skill: _Planner) -> Plan:
    """Every destination is examined, so that one error lists all that is in the way."""
    plan = Plan([], Changes())
    faults = []
    for registration in registrations:
        parts: list[tuple[Part, Path, _Planner]] = [
            ("server", registration.config, server),
            ("skill", registration.skill, skill),
        ]
        for part, path, planner in parts:
            real = Path(os.path.realpath(path))
            try:
                action = planner(
                    _Destination(registration, real, manifest.load(plan.changes, real), plan.changes, force)
                )
                plan.steps.append(Step(registration, part, path, action))
            except UserError as fault:
                faults.append(str(fault))
    if faults:
        raise UserError("\n".join(dict.fromkeys(faults)))
    return plan


def _add_server(to: _Destination) -> Action:
    content = to.changes.read(to.path)
    config = Config(to.registration, content)
    if config.own_fields == to.registration.entry:
        return "unchanged"
    ours = to.is_ours(_hash_fields(config.own_fields))
    if config.entry is not None and not ours and not to.force:
        return "kept"
    edited = config.with_entry(keep_other_fields=ours)
    if to.record and ours:
        record, original = to.record, to.record.original(config.text)
    else:
        record, original = replace(manifest.blank(to.path), made_table=not config.has_table), config.text
    undo = None if original is None else Undo.between(original, edited)
    to.write(edited.encode())
    manifest.save(to.changes, to.path, replace(record, hash=_hash_fields(to.registration.entry), undo=undo))
    return "added" if config.entry is None else "updated"


def _remove_server(at: _Destination) -> Action:
    content = at.changes.read(at.path) or b""
    record = at.record or Record()
    # A file that never mentions cidx need not even parse.
    config = Config(at.registration, content if NAME.encode() in content else None)
    if config.entry is not None:
        if not (at.force or config.own_fields == at.registration.entry or at.is_ours(_hash_fields(config.own_fields))):
            return "kept"
        restored = record.original(config.text)
        if restored is None:
            restored = config.without_entry(drop_empty_table=record.made_table)
        at.write(None if record.made_file and restored.strip() in ("", "{}") else restored.encode())
    manifest.forget(at.changes, at.path, record)
    return "absent" if config.entry is None else "removed"


def _add_skill(to: _Destination) -> Action:
    found, skill = to.changes.read(to.path), bundled_skill()
    current = found is not None and _hash_skill(found) == _hash_skill(skill)
    if found is not None and not (current or to.force or to.is_ours(_hash_skill(found))):
        return "kept"
    if not current:
        to.write(skill)
    record = to.record or manifest.blank(to.path)
    targets = tuple(sorted({*record.targets, to.registration.client.target}))
    manifest.save(to.changes, to.path, replace(record, hash=_hash_skill(skill), targets=targets))
    return "unchanged" if current else "added" if found is None else "updated"


def _remove_skill(at: _Destination) -> Action:
    found = at.changes.read(at.path)
    record = at.record or Record()
    if found is not None:
        if others := tuple(target for target in record.targets if target != at.registration.client.target):
            manifest.save(at.changes, at.path, replace(record, targets=others))
            return "shared"
        if not (at.force or _hash_skill(found) in (record.hash, _hash_skill(bundled_skill()))):
            return "kept"
        at.write(None)
        at.changes.remove_if_empty(at.path.parent)
    manifest.forget(at.changes, at.path, record)
    return "absent" if found is None else "removed"


def _hash_fields(fields: dict[str, object]) -> str:
    return manifest.digest(json.dumps(fields, sort_keys=True, default=str).encode())


def _hash_skill(content: bytes) -> str:
    """Git may change the line endings of a committed skill, which is not an edit."""
    return manifest.digest(content.replace(b"\r\n", b"\n"))
