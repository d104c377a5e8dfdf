"""The language server of each typed language that `compilers` does not cover. A new language is a new row."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmark.truth import builds
from benchmark.truth.packages import Package


@dataclass(frozen=True)
class Server:
    """In `command` and `environment`, {prefix} is the package's folder and {state} an empty one."""

    package: Package
    command: tuple[str, ...]
    suffixes: tuple[str, ...]
    grammar: str  # of tree-sitter, which tells names from comments and strings; also the protocol's language id
    ready: str = ""  # a pattern in the message after which its answers are complete
    manifests: tuple[str, ...] = ()  # the only other files that it is shown
    build: Callable[[Path, Sequence[str]], Mapping[str, str]] | None = None  # files in place of the project's build
    options: Mapping[str, Any] = field(default_factory=dict)
    environment: Mapping[str, str] = field(default_factory=dict)
    wakes_on_open: bool = False  # it loads the project only once a file is open
    label: str = ""

    @property
    def title(self) -> str:
        return f"{self.label or self.package.name} {self.package.version}"


def _clangd(grammar: str, *suffixes: str) -> Server:
    return Server(
        Package("PyPI", "clangd", "22.1.1"),
        ("clangd", "--background-index", "--background-index-priority=normal", "--clang-tidy=false", "--log=error"),
        suffixes,
        grammar,
        ready=r'backgroundIndexProgress.*"end"',
        build=builds.compile_commands,
        wakes_on_open=True,
    )


_JAVA = ("openjdk=21",)
_JAVA_HOME = {"CONDA_PREFIX": "{prefix}", "JAVA_HOME": "{prefix}/lib/jvm"}

SERVERS = {
    "python": Server(
        Package("npm", "pyright", "1.1.414"),
        ("pyright-langserver", "--stdio"),
        (".py", ".pyi"),
        "python",
        ready=r"Found \d+ source file|No source files found",
        manifests=("pyproject.toml", "pyrightconfig.json"),
    ),
    "go": Server(
        Package("conda-forge", "gopls", "0.20.0", ("go-nocgo",)),
        ("gopls",),
        (".go",),
        "go",
        manifests=("go.mod",),
        build=builds.go_modules,
        environment={"GOPROXY": "off", "GOTOOLCHAIN": "local", "GOTELEMETRY": "off", "CGO_ENABLED": "0"},
    ),
    "rust": Server(
        Package("conda-forge", "rust", "1.96.0", ("rust-src=1.96.0",)),
        ("rust-analyzer",),  # not in the package: from Debian or rustup
        (".rs",),
        "rust",
        ready=r'"quiescent": true',
        manifests=("Cargo.toml",),
        options={
            "cargo": {"noDeps": True, "buildScripts": {"enable": False}},
            "procMacro": {"enable": False},
            "cachePriming": {"enable": False},
            "checkOnSave": False,
        },
        environment={"CARGO_NET_OFFLINE": "true"},
        label="rust-analyzer on Rust",
    ),
    "c": _clangd("c", ".c", ".h"),
    "cpp": _clangd("cpp", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp"),
    "java": Server(
        Package("conda-forge", "jdtls", "1.57.0", _JAVA),
        ("jdtls", "-data", "{state}/data", "-configuration", "{state}/configuration"),
        (".java",),
        "java",
        ready="ServiceReady",
        build=builds.eclipse_project,
        options={"settings": {"java": {"autobuild": {"enabled": False}}}},
        environment=_JAVA_HOME,
    ),
    "kotlin": Server(
        Package("conda-forge", "kotlin-language-server", "1.3.13", _JAVA),
        ("kotlin-language-server",),
        (".kt",),
        "kotlin",
        environment=_JAVA_HOME,
    ),
    "php": Server(
        Package("npm", "intelephense", "1.18.5"),
        ("intelephense", "--stdio"),
        (".php",),
        "php",
        ready="Indexing finished",
        environment={"XDG_CONFIG_HOME": "{state}"},
    ),
}
