"""An agent's hook event, whichever client sent it, and the reply in that client's form."""

from __future__ import annotations

import json
import os
import re
from typing import Any, Literal, NamedTuple

from cidx.app.hook import greps

# Each client's names for its tools, in lower case.
_GREPS = ("grep", "grep_search", "search_file_content", "rg")
_SHELLS = ("bash", "shell", "run_shell_command", "powershell", "exec_command")
_EDITS = ("edit", "multiedit", "write", "notebookedit", "replace", "write_file", "create", "apply_patch", "patch")
_PATH_FIELDS = ("file_path", "filePath", "notebook_path", "path")
_PATCHED_FILE = re.compile(r"^\*\*\* (?:(?:Update|Delete|Add) File|Move to): (.+?)\s*$", re.MULTILINE)


class Event(NamedTuple):
    kind: Literal["start", "grep", "edit"]
    subjects: tuple[str, ...]  # the identifier that was sought, or the edited files
    folder: str
    name: str  # the client's own for the event; Copilot CLI sends none

    def reply(self, context: str) -> str:
        if not self.name:
            return json.dumps({"additionalContext": context})
        if self.name[0].islower():  # Cursor
            return json.dumps({"additional_context": context})
        return json.dumps({"hookSpecificOutput": {"hookEventName": self.name, "additionalContext": context}})


def read(text: bytes) -> Event | None:
    """None for an event that cidx has nothing to say about."""
    message = json.loads(text)
    name = message.get("hook_event_name") or ""
    folder = message.get("cwd") or next(iter(message.get("workspace_roots") or ()), None) or os.getcwd()
    tool = (message.get("tool_name") or message.get("toolName") or "").lower()
    if not tool:
        is_start = name.lower() in ("sessionstart", "subagentstart") if name else {"source", "agentName"} & {*message}
        return Event("start", (), folder, name) if is_start else None
    if name.lower() not in ("posttooluse", "aftertool", ""):
        return None
    given = _as_table(message.get("tool_input") or message.get("toolArgs"))
    if tool in _EDITS:
        paths = [given[field] for field in _PATH_FIELDS if field in given][:1] or _patched_files(given)
        return Event("edit", tuple(os.path.join(folder, path) for path in paths), folder, name) if paths else None
    if tool in _GREPS:
        identifier = greps.identifier_in(given.get("pattern") or given.get("query") or "")
    else:
        identifier = greps.identifier_sought(given.get("command") or "") if tool in _SHELLS else None
    return Event("grep", (identifier,), folder, name) if identifier else None


def _as_table(given: Any) -> dict[str, Any]:
    """Some clients send a tool's arguments as JSON text, and a patch as it is."""
    if isinstance(given, str):
        given = json.loads(given) if given.startswith("{") else {"input": given}
    return given or {}


def _patched_files(given: dict[str, Any]) -> list[str]:
    return [path for value in given.values() if isinstance(value, str) for path in _PATCHED_FILE.findall(value)]
