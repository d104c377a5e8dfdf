"""The agents that cidx can register with: where each keeps its settings and skills, and the entry that it reads."""

import os
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from cidx.app.install import extras
from cidx.app.install.settings import Setting
from cidx.errors import UserError

NAME = "cidx"


@dataclass(frozen=True, slots=True)
class Layout:
    """A client's files in one scope.

    In the user's scope `{home}` is the client's own folder. `{override}` is that too if a variable moved it, else `~`.
    """

    configs: tuple[str, ...]  # the first that exists is used, or else the last
    skills: str
    table: str = "mcpServers"
    fields: dict[str, Any] = field(default_factory=dict)
    root: Literal["implicit", "variable", "absolute"] = "implicit"  # how the server learns its root
    approval: str = ""  # the file for it, if that is not the server's
    hooks: str = ""
    title: str = ""  # if it is not the client's


@dataclass(frozen=True, slots=True)
class Client:
    target: str
    title: str
    project: Layout
    user: Layout
    home: str
    signs: tuple[str, ...]  # in a project, or under ~
    programs: tuple[str, ...]
    next_step: str
    overrides: tuple[tuple[str, str], ...] = ()  # a variable that moves `home`, and the path below it
    one_command_list: bool = False
    second_project: Layout | None = None  # of another program under the same name
    eager: dict[str, Any] = field(default_factory=dict)  # fields that put the tools in the model's first request
    approval: tuple[Setting, ...] = ()
    approve_by_hand: str = ""  # where no file holds it
    hooks: Callable[[Sequence[str]], tuple[Setting, ...] | bytes] | None = None


_COPILOT_FIELDS = {"type": "local", "tools": ["*"]}

CLIENTS = (
    Client(
        "claude-code",
        "Claude Code",
        Layout((".mcp.json",), ".claude/skills", approval=".claude/settings.json", hooks=".claude/settings.json"),
        Layout(
            ("{override}/.claude.json",), "{home}/skills", approval="{home}/settings.json", hooks="{home}/settings.json"
        ),
        home=".claude",
        signs=(".claude", "CLAUDE.md", "~/.claude.json"),
        programs=("claude",),
        next_step="start it again, and trust the folder and the server if asked; /mcp lists it",
        overrides=(("CLAUDE_CONFIG_DIR", ""),),
        eager={"alwaysLoad": True},
        approval=extras.CLAUDE_APPROVAL,
        hooks=extras.claude_hooks,
    ),
    Client(
        "cursor",
        "Cursor",
        Layout((".cursor/mcp.json",), ".cursor/skills", root="variable", hooks=".cursor/hooks.json"),
        Layout(("{home}/mcp.json",), "{home}/skills", hooks="{home}/hooks.json"),
        home=".cursor",
        signs=(".cursor", ".cursorrules"),
        programs=("cursor", "cursor-agent"),
        next_step="reload the window and switch cidx on in the MCP settings",
        approve_by_hand="add cidx's tools to the MCP allowlist in its settings",
        hooks=extras.cursor_hooks,
    ),
    Client(
        "codex",
        "Codex",
        Layout((".codex/config.toml",), ".agents/skills", "mcp_servers", root="absolute", hooks=".codex/hooks.json"),
        Layout(("{home}/config.toml",), "~/.agents/skills", "mcp_servers", hooks="{home}/hooks.json"),
        home=".codex",
        signs=(".codex",),
        programs=("codex",),
        next_step="start it again and trust the project if asked; /mcp lists the server",
        overrides=(("CODEX_HOME", ""),),
        eager={"required": True, "omit_tools_from": ["deferred"]},
        approval=extras.CODEX_APPROVAL,
        hooks=extras.codex_hooks,
    ),
    Client(
        "gemini",
        "Gemini CLI",
        Layout((".gemini/settings.json",), ".gemini/skills", root="absolute", hooks=".gemini/settings.json"),
        Layout(("{home}/settings.json",), "{home}/skills", hooks="{home}/settings.json"),
        home=".gemini",
        signs=(".gemini", "GEMINI.md"),
        programs=("gemini",),
        next_step="start it again and trust the folder if asked; /mcp lists the server",
        overrides=(("GEMINI_CLI_HOME", ".gemini"),),
        approval=extras.GEMINI_APPROVAL,
        hooks=extras.gemini_hooks,
    ),
    Client(
        "github-copilot",
        "GitHub Copilot",
        Layout((".vscode/mcp.json",), ".github/skills", "servers", {"type": "stdio"}, root="variable"),
        Layout(("{home}/mcp-config.json",), "{home}/skills", fields=_COPILOT_FIELDS, hooks="{home}/hooks/cidx.json"),
        home=".copilot",
        signs=(".vscode/mcp.json", ".github/copilot-instructions.md", "~/.vscode/extensions/github.copilot*"),
        programs=("copilot",),
        next_step='start it again; "MCP: List Servers" in VS Code, or /mcp in the CLI, lists the server',
        overrides=(("COPILOT_HOME", ""),),
        second_project=Layout(
            (".github/mcp.json",), "", fields=_COPILOT_FIELDS, hooks=".github/hooks/cidx.json", title="Copilot CLI"
        ),
        approve_by_hand="start the CLI with --allow-tool cidx; in VS Code, choose Always Allow when asked",
        hooks=extras.copilot_hooks,
    ),
    Client(
        "opencode",
        "OpenCode",
        Layout(
            ("opencode.jsonc", "opencode.json"),
            ".opencode/skills",
            "mcp",
            {"type": "local"},
            root="absolute",
            hooks=".opencode/plugins/cidx.js",
        ),
        Layout(
            ("{home}/opencode.jsonc", "{home}/opencode.json"),
            "{home}/skills",
            "mcp",
            {"type": "local"},
            hooks="{home}/plugins/cidx.js",
        ),
        home=".config/opencode",
        signs=(".opencode", "opencode.json*"),
        programs=("opencode",),
        next_step="start it again; `opencode mcp list` shows the server",
        overrides=(("OPENCODE_CONFIG_DIR", ""), ("XDG_CONFIG_HOME", "opencode")),
        one_command_list=True,
        hooks=extras.opencode_plugin,
    ),
    Client(
        "kiro",
        "Kiro",
        Layout((".kiro/settings/mcp.json",), ".kiro/skills", root="absolute"),
        Layout(("{home}/settings/mcp.json",), "{home}/skills"),
        home=".kiro",
        signs=(".kiro",),
        programs=("kiro", "kiro-cli"),
        next_step="start it again; the MCP servers panel lists the server",
        approval=extras.KIRO_APPROVAL,
    ),
)


def choose(targets: Sequence[str], detected: Sequence[Client]) -> list[Client]:
    """The clients named by --target, in the table's order."""
    names = {name.strip() for target in targets for name in target.split(",")}
    valid = [*(client.target for client in CLIENTS), "detected"]
    if unknown := sorted(names.difference(valid)):
        raise UserError(f"Unknown target {unknown[0]!r}. Use --target with one of: {', '.join(valid)}.")
    chosen = [client for client in CLIENTS if client.target in names or ("detected" in names and client in detected)]
    if not chosen:
        raise UserError(f"No coding agent was detected. Name one with --target: {', '.join(valid[:-1])}.")
    return chosen


def detect(root: Path | None) -> list[Client]:
    """The clients that have left a sign in the project or the home folder, or are on PATH."""

    def seen(sign: str) -> bool:
        base = Path.home() if sign.startswith("~/") else root
        return base is not None and any(base.glob(sign.removeprefix("~/")))

    return [
        client
        for client in CLIENTS
        if os.path.isdir(home_of(client)) or any(map(seen, client.signs)) or any(map(shutil.which, client.programs))
    ]


def this_program() -> tuple[str, ...]:
    """The command that starts this cidx from any folder. It is absolute, since editors often have a shorter PATH."""
    script = Path(sys.argv[0]).absolute()
    if script.stem == NAME:
        for candidate in (script, script.with_suffix(".exe")):
            if candidate.is_file():
                return (str(candidate),)
    # Clients do not pass PYTHONPATH on, so a cidx that was found through it needs its launcher.
    borrowed = {Path(folder).resolve() for folder in os.environ.get("PYTHONPATH", "").split(os.pathsep) if folder}
    if Path(__file__).resolve().parents[3] in borrowed and (launcher := shutil.which(NAME)):
        return (os.path.abspath(launcher),)
    return (sys.executable, "-P", "-m", NAME)


def home_of(client: Client) -> Path:
    return moved_home(client) or Path.home() / client.home


def moved_home(client: Client) -> Path | None:
    folders = (Path(os.environ.get(variable, ""), below) for variable, below in client.overrides)
    return next((folder for folder in folders if folder.is_absolute()), None)
