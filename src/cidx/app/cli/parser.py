"""The commands and their flags. Those of the tools come from the catalog."""

from __future__ import annotations

import argparse
from collections.abc import Callable
from functools import partial

from msgspec import Struct

from cidx import __version__
from cidx.app.tools.catalog import TOOLS, Parameter, Tool

_EPILOG = """examples:
  cidx search "where are passwords checked"
  cidx refs Cart.total --kind call
  cidx install

exit status: 0 found or done, 1 nothing found or check differs, 2 error"""
_FLAGS = {"git_ref": ("--ref", "--git-ref"), "ignore_case": ("--ignore-case", "-i"), "path": ("--path", "--paths")}
_CLIENTS = "claude-code, cursor, codex, gemini, github-copilot, opencode, kiro, or detected (the default)"


class _Command(Struct, frozen=True):
    name: str
    run: str  # `module:function` within this package
    summary: str
    add_flags: Callable[[argparse.ArgumentParser], object] | None = None
    description: str = ""
    aliases: tuple[str, ...] = ()


def build_parser(
    chosen: str = "", kind: type[argparse.ArgumentParser] = argparse.ArgumentParser
) -> argparse.ArgumentParser:
    """If `chosen` is a command, only it is set up: all of them take longer than a query."""
    parser = kind(
        prog="cidx",
        description="A local code index for coding agents: an MCP server, and the same tools as commands.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"cidx {__version__}")
    parsers = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for command in [command for command in _commands() if command.name == chosen] or _commands():
        description = command.description or _sentence(command.summary)
        sub = parsers.add_parser(command.name, help=command.summary, description=description, aliases=command.aliases)
        sub.set_defaults(run=command.run)
        sub.add_argument("--repo", help="a folder, a .zip or .tar.gz, or a git URL; default: the current repository")
        sub.add_argument("--json", action="store_true", help="answer in JSON")
        sub.add_argument("-v", "--verbose", action="store_true", help="log details to stderr")
        if command.add_flags:
            command.add_flags(sub)
    return parser


def _commands() -> list[_Command]:
    return [
        _Command("serve", "serve:serve", "run the MCP server on stdio"),
        *(_Command(t.command, "query:run", t.summary, partial(_add_tool, tool=t), t.description) for t in TOOLS),
        _Command("query", "query:run", "shorthand for def, refs, outline and map", _add_query),
        _Command("index", "upkeep:index", "build or update the index"),
        _Command(
            "check",
            "upkeep:check",
            "compare the index with one built cold",
            _switch("--repair", "keep the cold one if they differ"),
        ),
        _Command("stats", "upkeep:stats", "what the index holds and leaves out", aliases=("status",)),
        _Command(
            "clean",
            "upkeep:clean",
            "remove this index",
            _switch("--all", "remove every index, and every unpacked or fetched source"),
        ),
        _Command("doctor", "setup:doctor", "check the root, git, watcher, cache and registrations"),
        _Command("install", "setup:install", "register the server and the skill with coding agents", _add_install),
        _Command("uninstall", "setup:uninstall", "undo install", _add_setup),
        _Command("hook", "hook:run", "answer an agent's hook event, read from standard input"),
    ]


def _switch(flag: str, meaning: str) -> Callable[[argparse.ArgumentParser], object]:
    return lambda parser: parser.add_argument(flag, action="store_true", help=meaning)


def _sentence(summary: str) -> str:
    return f"{summary[0].upper()}{summary[1:]}."


def _add_tool(parser: argparse.ArgumentParser, tool: Tool) -> None:
    parser.set_defaults(tool=tool.name)
    first, *others = tool.parameters
    parser.add_argument(first.name, nargs="*" if first.field else "?", help=first.help)
    for parameter in others:
        if parameter.type != "array":
            _add_flag(parser, parameter)
    if tool.name == "change_impact":
        parser.add_argument("--targets", "--target", action="extend", nargs="+", help=others[0].help)
    if tool.name == "repo_map":
        parser.add_argument("--path", dest="more_paths", action="append", metavar="PATH", help="the same, as a flag")
    if tool.name == "search_code":
        for mode in ("regex", "word", "literal"):
            parser.add_argument(f"--{mode}", dest="mode", action="store_const", const=mode, help=f"--mode {mode}")
        parser.add_argument("--benchmark", action="store_true", help="time it beside a full scan and ripgrep")
    _add_paging(parser)


def _add_flag(parser: argparse.ArgumentParser, parameter: Parameter) -> None:
    flags = _FLAGS.get(parameter.name, ("--" + parameter.name.replace("_", "-"),))
    if parameter.type == "boolean":
        parser.add_argument(*flags, dest=parameter.name, action="store_true", help=parameter.help)
    else:
        action = "append" if parameter.field else "store"
        parser.add_argument(
            *flags, dest=parameter.name, action=action, choices=parameter.choices or None, help=parameter.help
        )


def _add_paging(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--skip", action="append", default=[], metavar="DIRS", help="leave out these folders (a,b)")
    parser.add_argument("--all", action="store_true", help="every page as one")


def _add_query(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="a symbol, or with --outline a path")
    which = parser.add_mutually_exclusive_group()
    for flag, tool in (("references", "find_references"), ("outline", "outline_file"), ("repo-map", "repo_map")):
        which.add_argument(f"--{flag}", dest="tool", action="store_const", const=tool, help=f"as {tool}")
    for parameter in TOOLS[0].parameters[-3:]:
        _add_flag(parser, parameter)
    _add_paging(parser)


def _add_setup(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--target", action="append", help=f"{_CLIENTS}; may be repeated")
    parser.add_argument("--user", action="store_true", help="for this user, not for the project")
    parser.add_argument("--dry-run", action="store_true", help="show the plan and change nothing")
    parser.add_argument("--force", action="store_true", help="also replace or remove an edited skill or entry")


def _add_install(parser: argparse.ArgumentParser) -> None:
    _add_setup(parser)
    parser.add_argument("--allow", action="store_true", help="also approve cidx's read-only tools in the agent")
    parser.add_argument("--hooks", action="store_true", help="also register `cidx hook`")
