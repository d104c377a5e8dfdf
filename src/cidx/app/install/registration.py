"""What cidx wants in one client's files."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any, Literal

from cidx.app.install.clients import CLIENTS, NAME, Client, Layout, home_of, moved_home
from cidx.app.install.settings import Setting

WORKSPACE_VARIABLE = "${workspaceFolder}"

Part = Literal["server", "skill", "approval", "hooks"]
EXTRAS: tuple[Part, ...] = ("approval", "hooks")  # never added unasked


@dataclass(frozen=True, slots=True)
class Wish:
    """Settings within a file, or its whole content."""

    part: Part
    path: Path
    settings: tuple[Setting, ...] = ()
    content: bytes = b""


def bundled_skill() -> bytes:
    return (resources.files("cidx.app.install") / "plugin" / "skills" / NAME / "SKILL.md").read_bytes()


@dataclass(frozen=True, slots=True)
class Registration:
    """For the project at `root` or, without one, for the user."""

    client: Client
    layout: Layout
    root: Path | None
    program: tuple[str, ...]

    @classmethod
    def all_of(cls, client: Client, root: Path | None, program: tuple[str, ...]) -> list["Registration"]:
        layouts = (client.project, client.second_project) if root else (client.user,)
        return [cls(client, layout, root, program) for layout in layouts if layout]

    @property
    def title(self) -> str:
        return self.layout.title or self.client.title

    @property
    def config(self) -> Path:
        candidates = [self._locate(pattern) for pattern in self.layout.configs]
        return next(filter(os.path.exists, candidates), candidates[-1])

    @property
    def keys(self) -> tuple[str, str]:
        return (self.layout.table, NAME)

    @property
    def command(self) -> tuple[str, ...]:
        """Clients that share an entry may each name the root in a way that the other would not understand."""
        ways = {each.layout.root for each in self.readers()}
        way = self.layout.root if len(ways) == 1 else "absolute" if "absolute" in ways else "implicit"
        repo = {"implicit": (), "variable": ("--repo", WORKSPACE_VARIABLE), "absolute": ("--repo", str(self.root))}
        return (*self.program, "serve", *repo[way])

    @property
    def entry(self) -> dict[str, Any]:
        """The fields by which an entry is known to be cidx's own."""
        fields = {key: value for each in self.readers() for key, value in each.layout.fields.items()}
        if self.client.one_command_list:
            return fields | {"command": list(self.command)}
        return fields | {"command": self.command[0], "args": list(self.command[1:])}

    @property
    def eager(self) -> dict[str, Any]:
        return self.client.eager

    def readers(self) -> list["Registration"]:
        """Those whose entry is this very one, since their files are links to each other. It is among them itself."""
        others = (each for client in CLIENTS for each in self.all_of(client, self.root, self.program))
        real = os.path.realpath(self.config)
        return [each for each in others if each.keys == self.keys and os.path.realpath(each.config) == real]

    def wishes(self) -> Iterator[Wish]:
        layout, client = self.layout, self.client
        yield Wish("server", self.config, (Setting(self.keys, self.entry),))
        if layout.skills:
            yield Wish("skill", self._locate(layout.skills) / NAME / "SKILL.md", content=bundled_skill())
        if client.approval:
            yield Wish("approval", self._locate(layout.approval) if layout.approval else self.config, client.approval)
        if layout.hooks and client.hooks:
            hooks, path = client.hooks((*self.program, "hook")), self._locate(layout.hooks)
            yield Wish("hooks", path, content=hooks) if isinstance(hooks, bytes) else Wish("hooks", path, hooks)

    def _locate(self, pattern: str) -> Path:
        if self.root:
            return self.root / pattern
        base, _, rest = pattern.partition("/")
        bases = {"~": Path.home(), "{home}": home_of(self.client), "{override}": moved_home(self.client) or Path.home()}
        return bases[base] / rest
