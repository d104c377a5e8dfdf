"""The install, uninstall and doctor commands."""

import argparse
import dataclasses
import json
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from cidx.app.doctor import examine
from cidx.app.install import clients
from cidx.app.install.plan import Step, plan_install, plan_uninstall
from cidx.app.install.probe import Probe, Prober
from cidx.app.install.registration import Part, Registration
from cidx.errors import UserError
from cidx.index.source.archive import is_archive
from cidx.index.source.remote import is_url
from cidx.index.source.root import find_root


def install(options: argparse.Namespace) -> int:
    root = _project(options)
    asked: dict[Part, bool] = {"approval": options.allow, "hooks": options.hooks}
    extras = [part for part in asked if asked[part]]
    plan = plan_install(_registrations(options, root, clients.detect(root)), options.force, extras)
    registered = [step.registration for step in plan.steps if step.part == "server" and step.action != "kept"]
    probes: list[Probe] = []
    if not options.dry_run:
        plan.changes.apply()
        probes = list(dict.fromkeys(map(Prober().probe, registered)))
    working = all(probe.ok for probe in probes)
    notes = [
        *_notes_on_kept(plan.steps, "replace"),
        *_notes_on_paths(registered),
        *_notes_on_extras(registered, options),
    ]
    if working and not options.dry_run:
        notes += dict.fromkeys(f"Next, in {each.client.title}: {each.client.next_step}." for each in registered)
    _report(options, plan.steps, probes, notes)
    return 0 if working else 2


def uninstall(options: argparse.Namespace) -> int:
    # A client that is no longer on the machine may still have an entry, so every one counts as detected.
    plan = plan_uninstall(_registrations(options, _project(options), clients.CLIENTS), options.force)
    if not options.dry_run:
        plan.changes.apply()
    steps = [step for step in plan.steps if step.action != "absent"]
    elsewhere = "Leave out --user for a project's files." if options.user else "Pass --user for the user's files."
    notes = list(_notes_on_kept(steps, "remove")) if steps else [f"Nothing to remove. {elsewhere}"]
    _report(options, steps, [], notes)
    return 0


def doctor(options: argparse.Namespace) -> int:
    findings = examine(options.repo)
    healthy = all(finding.status != "fault" for finding in findings)
    if options.json:
        print(json.dumps({"ok": healthy, "checks": [dataclasses.asdict(finding) for finding in findings]}))
    else:
        width = max(len(finding.check) for finding in findings)
        for finding in findings:
            print(f"{finding.status:7}  {finding.check:{width}}  {finding.detail}")
            if finding.remedy:
                print(f"{'':7}  {'':{width}}  {finding.remedy}")
    return 0 if healthy else 1


def _project(options: argparse.Namespace) -> Path | None:
    if options.user:
        return None
    if options.repo and (is_url(options.repo) or is_archive(options.repo)):
        raise UserError("An agent's settings belong in a folder. Pass a folder to --repo, or use --user.")
    try:
        return find_root(options.repo)
    except UserError as error:
        raise UserError(f"{error} For every project at once, use --user.") from error


def _registrations(
    options: argparse.Namespace, root: Path | None, detected: Sequence[clients.Client]
) -> list[Registration]:
    chosen = clients.choose(options.target or ["detected"], detected)
    return [each for client in chosen for each in Registration.all_of(client, root, clients.this_program())]


def _notes_on_kept(steps: Sequence[Step], verb: str) -> Iterator[str]:
    for step in steps:
        if step.action == "kept":
            what = _shown(step) if step.part == "skill" else f"The cidx {step.part} entry in {_shown(step)}"
            remedy = "" if step.part == "hooks" else f" Pass --force to {verb} it."
            yield f"{what} was edited, or not written by cidx.{remedy}"


def _notes_on_extras(registered: Sequence[Registration], options: argparse.Namespace) -> Iterator[str]:
    chosen = {each.client.title: each.client for each in registered}
    for title, client in chosen.items():
        if options.allow and client.approve_by_hand:
            yield f"{title} keeps approval in no file: {client.approve_by_hand}."
        if options.hooks and not client.hooks:
            yield f"{title} has no hooks that cidx can use."
    if not options.allow and any(client.approval for client in chosen.values()):
        yield "With --allow, the agent may call these read-only tools without asking, which a headless run needs."
    if not options.hooks and any(client.hooks for client in chosen.values()):
        yield "With --hooks, the agent hears which tool fits, where a name it greps is defined, and what an edit broke."


def _notes_on_paths(registered: Sequence[Registration]) -> Iterator[str]:
    pinned = [each.config.relative_to(each.root) for each in registered if each.root and each.layout.root == "absolute"]
    if pinned:
        names = ", ".join(path.as_posix() for path in pinned)
        yield f"Do not commit the entry in {names}: it names this folder, so other checkouts would get its answers."
    if registered and "archive-v0" in Path(registered[0].program[0]).parts:
        yield "This cidx runs from uv's cache, which may be cleared. Use `uv tool install`, then install again."


def _report(options: argparse.Namespace, steps: Sequence[Step], probes: Sequence[Probe], notes: list[str]) -> None:
    if options.json:
        rows = [
            {
                "target": step.registration.client.target,
                "part": step.part,
                "path": str(step.path),
                "action": step.action,
            }
            for step in steps
        ]
        checks = [dataclasses.asdict(probe) for probe in probes]
        print(json.dumps({"dry_run": options.dry_run, "steps": rows, "probes": checks, "notes": notes}))
        return
    if options.dry_run:
        print("Dry run: nothing was written. The result would be:")
    width = max((len(step.registration.title) for step in steps), default=0)
    for step in steps:
        print(f"{step.registration.title:{width}}  {step.part:8}  {step.action:9}  {_shown(step)}")
        if step.part == "server" and step.action in ("added", "updated") and (options.dry_run or options.verbose):
            print(f"{'':{width}}  {'':8}  {'runs':9}  {shlex.join(step.registration.command)}")
    outcomes = [
        f"Checked: {probe.detail}."
        if probe.ok
        else f"Failed: `{shlex.join(probe.command)}`: {probe.detail}\nRun `cidx doctor` for the remedy."
        for probe in probes
    ]
    if closing := [*dict.fromkeys(outcomes), *notes]:
        print(*([""] if steps else []), *closing, sep="\n")


def _shown(step: Step) -> str:
    root = step.registration.root
    return step.path.relative_to(root).as_posix() if root else str(step.path)
