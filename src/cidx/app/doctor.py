"""Checks the root, git, watcher, cache, dependencies and registrations, and names the remedy for each fault."""

import os
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from cidx.app.environments import environments
from cidx.app.install import clients
from cidx.app.install.clients import CLIENTS, NAME
from cidx.app.install.config import Config
from cidx.app.install.files import Changes
from cidx.app.install.plan import plan_install
from cidx.app.install.probe import Prober
from cidx.app.install.registration import Registration
from cidx.app.install.settings import find
from cidx.errors import UserError
from cidx.index.libraries.installed import SWITCH, is_switched_off
from cidx.index.source import git
from cidx.index.source.archive import is_archive
from cidx.index.source.remote import is_url
from cidx.index.source.root import find_root
from cidx.index.store.location import cache_folder
from cidx.index.watch import backend_name

Status = Literal["ok", "warning", "fault"]

_LITTLE_SPACE = 500 * 1024**2
_WATCH_LIMIT = Path("/proc/sys/fs/inotify/max_user_watches")


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    status: Status
    detail: str
    remedy: str | None = None


def examine(repo: str | None) -> list[Finding]:
    first, root = _check_root(repo)
    return [
        first,
        _check_git(root),
        _check_watcher(root),
        _check_cache(),
        *_check_dependencies(root),
        *_check_registrations(root),
    ]


def _check_root(repo: str | None) -> tuple[Finding, Path | None]:
    """With the project's folder, if there is one. Nothing is unpacked or fetched."""
    if repo and is_archive(repo) and os.path.isfile(os.path.expanduser(repo)):
        return Finding("root", "ok", f"{repo} is an archive, which the first query unpacks"), None
    if repo and is_url(repo):
        return Finding("root", "ok", "a git URL, which each command fetches; it was not tried"), None
    try:
        root = find_root(repo)
    except UserError as error:
        return Finding("root", "fault", str(error), "Run cidx inside a project, or pass its folder to --repo."), None
    return Finding("root", "ok", str(root)), root


def _check_git(root: Path | None) -> Finding:
    try:
        version = git.run(Path(sys.executable).parent, "version").decode().strip()
    except git.GitError as error:
        return Finding("git", "warning", str(error), "Install git to search revisions and URLs.")
    try:
        if root:
            git.run(root, "rev-parse", "--git-dir")
    except git.GitError as error:
        cause = str(error).partition("\n")[0].removeprefix("fatal: ")
        if cause.startswith("not a git repository ("):
            return Finding("git", "ok", f"{version}; the root is a plain folder, so it has no revisions")
        trust = f"If you trust it, run: git config --global --add safe.directory {root}"
        return Finding("git", "fault", cause, trust if "ownership" in cause else f"Repair the repository at {root}.")
    return Finding("git", "ok", version)


def _check_watcher(root: Path | None) -> Finding:
    try:
        name = backend_name()
    except UserError as error:
        return Finding("watcher", "fault", str(error), "Unset CIDX_WATCHER.")
    if name == "inotify" and root:
        try:
            limit = int(_WATCH_LIMIT.read_text(encoding="ascii"))
            paths = git.run(root, "ls-files", "-z").split(b"\0")
        except (OSError, git.GitError):
            return Finding("watcher", "ok", name)
        if (folders := len({os.path.dirname(path) for path in paths})) > limit:
            detail = f"inotify may watch {limit:,} folders and the root has {folders:,}, so queries are slower"
            return Finding("watcher", "warning", detail, f"Run: sysctl fs.inotify.max_user_watches={2 * folders}")
    return Finding("watcher", "ok", name)


def _check_cache() -> Finding:
    remedy = "Set CIDX_CACHE_DIR to a folder that you can write to."
    try:
        folder, note = cache_folder()
        free = shutil.disk_usage(folder).free
    except (OSError, UserError) as error:
        return Finding("cache", "fault", str(error), remedy)
    if note:
        return Finding("cache", "warning", note, remedy)
    if free < _LITTLE_SPACE:
        detail = f"{folder} has only {free // 1024**2} MiB free"
        return Finding("cache", "warning", detail, "Run `cidx clean --all`, or set CIDX_CACHE_DIR to another disk.")
    return Finding("cache", "ok", str(folder))


def _check_dependencies(root: Path | None) -> list[Finding]:
    """A language with none is no fault: its libraries then go by their names."""
    if is_switched_off():
        return [Finding("dependencies", "ok", f"not read, as {SWITCH} says")]
    try:
        found = list(environments(root, cache_folder()[0])) if root else []
    except (OSError, UserError) as error:
        return [Finding("dependencies", "warning", str(error))]
    return [
        Finding("dependencies", "ok", f"{each.language}: {', '.join(each.places)}")
        if each.places
        else Finding("dependencies", "warning", f"{each.language}: none found", each.advice)
        for each in found
    ]


def _check_registrations(root: Path | None) -> list[Finding]:
    program, prober = clients.this_program(), Prober()
    scopes = [root, None] if root else [None]
    registrations = [
        each for client in CLIENTS for scope in scopes for each in Registration.all_of(client, scope, program)
    ]
    findings = [finding for registration in registrations for finding in _check_registration(registration, prober)]
    return findings or [Finding("agents", "warning", "no agent's settings mention cidx", "Run: cidx install")]


def _check_registration(registration: Registration, prober: Prober) -> Iterator[Finding]:
    """Only this cidx's own command is ever started: a project's settings may come from a stranger."""
    name, path = registration.client.target, registration.config
    install = f"cidx install --target {name}{'' if registration.root else ' --user'}"
    try:
        content = Changes().read(path) or b""
        if NAME.encode() not in content or (entry := Config(path, content).get(registration.keys)) is None:
            return
        server, *others = plan_install([registration]).steps
    except UserError as error:
        yield Finding(name, "fault", str(error).partition("\n")[0], f"Fix the file, then run: {install}")
        return
    if server.action != "unchanged":
        yield _foreign_entry(registration, entry, f"Run: {install}{' --force' if server.action == 'kept' else ''}")
        return
    if find(entry, ["disabled"]) is True or find(entry, ["enabled"]) is False:
        yield Finding(name, "warning", f"{path}: the server is switched off", "Switch it on in that file.")
    elif (probe := prober.probe(registration)).ok:
        yield Finding(name, "ok", f"{path}: {probe.detail}")
    else:
        yield Finding(name, "fault", f"{path}: {probe.detail}", f"Reinstall the cidx package, then run: {install}")
    for step in others:
        if step.action in ("added", "updated"):
            state = "missing" if step.action == "added" else "out of date"
            yield Finding(name, "warning", f"{step.path} is {state}", f"Run: {install}")


def _foreign_entry(registration: Registration, entry: object, remedy: str) -> Finding:
    name, path = registration.client.target, registration.config
    command = find(entry, ["command"])
    program = command[0] if isinstance(command, list) and command else command
    if isinstance(program, str) and "$" not in program and not shutil.which(program):
        return Finding(name, "fault", f"{path}: {program!r} does not exist", remedy)
    return Finding(name, "warning", f"{path}: the entry is not the one that this cidx writes; not started", remedy)
