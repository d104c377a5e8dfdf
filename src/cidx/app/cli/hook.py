"""The `hook` command. It runs after every shell command of an agent, so it imports only what the event calls for."""

from __future__ import annotations

import json
import os
import sys
from typing import TYPE_CHECKING

from cidx.app.cli.handoff import hand_off
from cidx.app.hook import events
from cidx.app.hook.advice import Answer, advise
from cidx.index.source.repository import top_level

if TYPE_CHECKING:
    from argparse import Namespace

_PATIENCE = 2.0  # seconds for which a hook with no server waits for the index


def run(options: Namespace) -> int:
    return respond(options.repo, options.verbose)


def respond(repo: str | None = None, verbose: bool = False) -> int:
    """Whatever goes wrong, the agent's work goes on as if there were no hook."""
    try:
        if event := events.read(sys.stdin.buffer.read()):
            root = os.path.realpath(repo or _root_of(event))
            if context := advise(event, lambda arguments: _ask(root, arguments), lambda: _is_indexed(root)):
                print(event.reply(context))
    except Exception as error:
        if verbose:
            print(f"cidx: the hook says nothing: {error!r}", file=sys.stderr)
    return 0


def _root_of(event: events.Event) -> str:
    """The client's project, unless the agent has moved into another checkout."""
    place = os.path.realpath(os.path.dirname(event.subjects[0]) if event.kind == "edit" else event.folder)
    project = os.path.realpath(os.environ.get("CLAUDE_PROJECT_DIR") or top_level(event.folder) or event.folder)
    top = top_level(place)
    return top if top and top != top_level(project) else project


def _ask(root: str, arguments: list[str]) -> Answer | None:
    arguments = [*arguments, "--json", f"--repo={root}"]
    answered = hand_off(arguments) or (_answer_alone(root, arguments) if _is_indexed(root) else None)
    answer: Answer | None = json.loads(answered[1]) if answered else None
    return answer if answer and answer["fresh"] else None


def _answer_alone(root: str, arguments: list[str]) -> tuple[int, str]:
    from cidx.app.cli import query
    from cidx.app.cli.parser import build_parser
    from cidx.app.workspace import Workspace

    options = build_parser(arguments[0]).parse_args(arguments)
    with Workspace(root, patience=_PATIENCE) as workspace:
        return query.outcome(query.ask(options, lambda _: workspace), options)


def _is_indexed(root: str) -> bool:
    """A worktree's index is soon made from another's."""
    from cidx.index.source.repository import other_worktrees
    from cidx.index.store import location

    cache = location.preferred_cache_folder()
    return any(location.newest_file(location.index_folder(cache, each)) for each in (root, *other_worktrees(root)))
