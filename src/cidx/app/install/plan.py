"""Works out what an install or uninstall would do to each file, without writing any."""

import os
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from cidx.app.install import entries, whole_files
from cidx.app.install.destination import Action, Destination
from cidx.app.install.files import Changes
from cidx.app.install.registration import EXTRAS, Part, Registration, Wish
from cidx.errors import UserError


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


_Planner = Callable[[Destination, Sequence[Wish]], dict[Part, Action]]


def plan_install(registrations: Sequence[Registration], force: bool = False, extras: Collection[Part] = ()) -> Plan:
    """Of the `EXTRAS`, only those asked for are added. Hooks from an earlier install are kept up to date."""

    def add(to: Destination, wishes: Sequence[Wish]) -> dict[Part, Action]:
        actions: dict[Part, Action] = {}
        for wish in wishes:
            is_wanted = wish.part not in EXTRAS or wish.part in extras or _has_hooks(to, wish)
            if is_wanted and actions.get("server") != "kept":
                actions[wish.part] = _add(to, wish)
        return actions

    return _plan(registrations, force, add)


def plan_uninstall(registrations: Sequence[Registration], force: bool = False) -> Plan:
    def remove(at: Destination, wishes: Sequence[Wish]) -> dict[Part, Action]:
        if content := wishes[0].content:
            return {wishes[0].part: whole_files.remove(at, content)}
        return entries.remove(at, wishes)

    return _plan(registrations, force, remove)


def _add(to: Destination, wish: Wish) -> Action:
    if wish.content:
        return whole_files.add(to, wish.content)
    return entries.add_server(to, wish) if wish.part == "server" else entries.add_settings(to, wish)


def _has_hooks(at: Destination, wish: Wish) -> bool:
    if wish.part != "hooks" or not (record := at.record()):
        return False
    content = at.read() or b""
    return bool(content) if wish.content else b"cidx" in content and any(s.keys[0] == "hooks" for s in record.added)


def _plan(registrations: Sequence[Registration], force: bool, planner: _Planner) -> Plan:
    """Every destination is examined, so that one error lists all that is in the way."""
    plan = Plan([], Changes())
    faults = []
    for registration in registrations:
        for path, wishes in _by_file(registration):
            try:
                actions = planner(Destination(registration, Path(os.path.realpath(path)), plan.changes, force), wishes)
            except UserError as fault:
                faults.append(str(fault))
            else:
                plan.steps.extend(
                    Step(registration, w.part, path, actions[w.part]) for w in wishes if w.part in actions
                )
    if faults:
        raise UserError("\n".join(dict.fromkeys(faults)))
    return plan


def _by_file(registration: Registration) -> Iterator[tuple[Path, list[Wish]]]:
    wishes = list(registration.wishes())
    for path in dict.fromkeys(wish.path for wish in wishes):
        yield path, [wish for wish in wishes if wish.path == path]
