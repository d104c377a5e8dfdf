"""What a client needs besides the server's entry: approval of the tools, and hooks, each in that client's shape."""

import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from importlib import resources

import msgspec

from cidx.app.install.settings import Setting
from cidx.app.tools.catalog import TOOLS

_HOOK_SECONDS = 15
_CLAUDE_TOOLS = "Grep|Bash|PowerShell|Edit|MultiEdit|Write|NotebookEdit"
_GEMINI_TOOLS = "grep_search|search_file_content|run_shell_command|replace|write_file"

CLAUDE_APPROVAL = (Setting(("permissions", "allow"), "mcp__cidx", in_list=True),)
CODEX_APPROVAL = (Setting(("mcp_servers", "cidx", "default_tools_approval_mode"), "approve"),)
GEMINI_APPROVAL = (Setting(("mcpServers", "cidx", "trust"), True),)
KIRO_APPROVAL = tuple(Setting(("mcpServers", "cidx", "autoApprove"), tool.name, in_list=True) for tool in TOOLS)


def claude_hooks(command: Sequence[str]) -> tuple[Setting, ...]:
    events = {"SessionStart": "", "SubagentStart": "", "PostToolUse": _CLAUDE_TOOLS}
    return _groups(events, _for_posix_shell(command), _HOOK_SECONDS)


def codex_hooks(command: Sequence[str]) -> tuple[Setting, ...]:
    return _groups({"SessionStart": "", "PostToolUse": "Bash|apply_patch"}, _for_own_shell(command), _HOOK_SECONDS)


def gemini_hooks(command: Sequence[str]) -> tuple[Setting, ...]:
    return _groups({"SessionStart": "", "AfterTool": _GEMINI_TOOLS}, _for_own_shell(command), _HOOK_SECONDS * 1000)


def cursor_hooks(command: Sequence[str]) -> tuple[Setting, ...]:
    hook = {"command": subprocess.list2cmdline(command) if os.name == "nt" else shlex.join(command)}
    hooks = (Setting(("hooks", event), hook, in_list=True) for event in ("sessionStart", "postToolUse"))
    return (Setting(("version",), 1), *hooks)


def copilot_hooks(command: Sequence[str]) -> tuple[Setting, ...]:
    shells = {"bash": _for_posix_shell(command), "powershell": _for_powershell(command)}
    hook = {"type": "command", **shells, "timeoutSec": _HOOK_SECONDS}
    after = hook | {"matcher": "grep|rg|bash|powershell|edit|create|apply_patch"}
    events = {"sessionStart": hook, "subagentStart": hook, "postToolUse": after}
    return (Setting(("version",), 1), *(Setting(("hooks", name), each, in_list=True) for name, each in events.items()))


def opencode_plugin(command: Sequence[str]) -> bytes:
    """OpenCode has no hooks that run a command, so a plugin of a few lines does that."""
    text = (resources.files("cidx.app.install") / "opencode.js").read_bytes()
    return text.replace(b'["cidx", "hook"]', msgspec.json.encode(command))


def is_hook(value: object) -> bool:
    """Whether a list's item runs `cidx hook`, wherever cidx is installed."""
    return bool(re.search(r"\bcidx(?:\.exe)?\W+hook\W*\"", msgspec.json.encode(value).decode(), re.IGNORECASE))


def _groups(matchers: dict[str, str], command: str, timeout: int) -> tuple[Setting, ...]:
    hooks = {"hooks": [{"type": "command", "command": command, "timeout": timeout}]}
    return tuple(
        Setting(("hooks", event), ({"matcher": matcher} if matcher else {}) | hooks, in_list=True)
        for event, matcher in matchers.items()
    )


def _for_posix_shell(command: Sequence[str]) -> str:
    """On Windows that is Git Bash, which takes forward slashes."""
    return shlex.join(word.replace(os.sep, "/") for word in command)


def _for_powershell(command: Sequence[str]) -> str:
    return " ".join(("&", *("'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'" for word in command)))


def _for_own_shell(command: Sequence[str]) -> str:
    return _for_powershell(command) if os.name == "nt" else shlex.join(command)
