"""The agents that cidx can register with: where each keeps its settings and skills, and the entry that it reads."""

import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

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


CLIENTS = (
    Client(
        "claude-code",
        "Claude Code",
        Layout((".mcp.json",), ".claude/skills"),
        Layout(("{override}/.claude.json",), "{home}/skills"),
        home=".claude",
        signs=(".claude", "CLAUDE.md", "~/.claude.json"),
        programs=("claude",),
        next_step="start it again, and trust the folder and the server if asked; /mcp lists it",
        overrides=(("CLAUDE_CONFIG_DIR", ""),),
    ),
    Client(
        "cursor",
        "Cursor",
        Layout((".cursor/mcp.json",), ".cursor/skills", root="variable"),
        Layout(("{home}/mcp.json",), "{home}/skills"),
        home=".cursor",
        signs=(".cursor", ".cursorrules"),
        programs=("cursor", "cursor-agent"),
        next_step="reload the window and switch cidx on in the MCP settings",
    ),
    Client(
        "codex",
        "Codex",
        Layout((".codex/config.toml",), ".agents/skills", "mcp_servers", root="absolute"),
        Layout(("{home}/config.toml",), "~/.agents/skills", "mcp_servers"),
        home=".codex",
        signs=(".codex",),
        programs=("codex",),
        next_step="start it again and trust the project if asked; /mcp lists the server",
        overrides=(("CODEX_HOME", ""),),
    ),
    Client(
        "gemini",
        "Gemini CLI",
        Layout((".gemini/settings.json",), ".gemini/skills", root="absolute"),
        Layout(("{home}/settings.json",), "{home}/skills"),
        home=".gemini",
        signs=(".gemini", "GEMINI.md"),
        programs=("gemini",),
        next_step="start it again and trust the folder if asked; /mcp lists the server",
        overrides=(("GEMINI_CLI_HOME", ".gemini"),),
    ),
    Client(
        "github-copilot",
        "GitHub Copilot",
        Layout((".vscode/mcp.json",), ".github/skills", "servers", {"type": "stdio"}, root="variable"),
        Layout(("{home}/mcp-config.json",), "{home}/skills", fields={"type": "local", "tools": ["*"]}),
        home=".copilot",
        signs=(".vscode/mcp.json", ".github/copilot-instructions.md", "~/.vscode/extensions/github.copilot*"),
        programs=("copilot",),
        next_step='start it again; "MCP: List Servers" in VS Code, or /mcp in the CLI, lists the server',
        overrides=(("COPILOT_HOME", ""),),
    ),
    Client(
        "opencode",
        "OpenCode",
        Layout(("opencode.jsonc", "opencode.json"), ".opencode/skills", "mcp", {"type": "local"}, root="absolute"),
        Layout(("{home}/opencode.jsonc", "{home}/opencode.json"), "{home}/skills", "mcp", {"type": "local"}),
        home=".config/opencode",
        signs=(".opencode", "opencode.json*"),
        programs=("opencode",),
        next_step="start it again; `opencode mcp list` shows the server",
        overrides=(("OPENCODE_CONFIG_DIR", ""), ("XDG_CONFIG_HOME", "opencode")),
        one_command_list=True,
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
    ),
)
WORKSPACE_VARIABLE = "${workspaceFolder}"


@dataclass(frozen=True, slots=True)
class Registration:
    """What cidx wants in one client's files, for the project at `root` or, without one, for the user."""

    client: Client
    root: Path | None
    program: tuple[str, ...]

    @property
    def layout(self) -> Layout:
        return self.client.project if self.root else self.client.user

    @property
    def config(self) -> Path:
        candidates = [self._locate(pattern) for pattern in self.layout.configs]
        return next(filter(os.path.exists, candidates), candidates[-1])

    @property
    def skill(self) -> Path:
        return self._locate(self.layout.skills) / NAME / "SKILL.md"

    @property
    def keys(self) -> tuple[str, str]:
        return (self.layout.table, NAME)

    @property
    def command(self) -> tuple[str, ...]:
        repo = {"implicit": (), "variable": ("--repo", WORKSPACE_VARIABLE), "absolute": ("--repo", str(self.root))}
        return (*self.program, "serve", *repo[self.layout.root])

    @property
    def entry(self) -> dict[str, Any]:
        if self.client.one_command_list:
            return self.layout.fields | {"command": list(self.command)}
        return self.layout.fields | {"command": self.command[0], "args": list(self.command[1:])}

    def _locate(self, pattern: str) -> Path:
        if self.root:
            return self.root / pattern
        moved = _moved_home(self.client)
        base, _, rest = pattern.partition("/")
        bases = {"~": Path.home(), "{home}": _home(self.client), "{override}": moved or Path.home()}
        return bases[base] / rest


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
        if os.path.isdir(_home(client)) or any(map(seen, client.signs)) or any(map(shutil.which, client.programs))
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


def _home(client: Client) -> Path:
    return _moved_home(client) or Path.home() / client.home


def _moved_home(client: Client) -> Path | None:
    folders = (Path(os.environ.get(variable, ""), below) for variable, below in client.overrides)
    return next((folder for folder in folders if folder.is_absolute()), None)
