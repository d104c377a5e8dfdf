"""The command line: `run` measures and writes logs, `score` turns logs into tables and a chart."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from benchmark import logs, score
from benchmark.adapters import ADAPTERS
from benchmark.agent import models, tasks
from benchmark.corpus import applications, pins
from benchmark.corpus.datasets import Datasets
from benchmark.corpus.trees import Trees
from benchmark.errors import Unavailable
from benchmark.runner import Runner
from benchmark.suites import SUITES
from benchmark.suites.base import Setup

_WORK = platformdirs.user_cache_path("cidx-benchmark")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmark", description=__doc__)
    commands = parser.add_subparsers(required=True)
    _add_run(commands.add_parser("run", help="measure, add the logs to a results folder, and score it"))
    _add_score(commands.add_parser("score", help="recompute the tables and the chart from logs"))
    options = parser.parse_args(arguments)
    try:
        options.command(options)
    except (Unavailable, OSError) as error:
        print(f"benchmark: {error}", file=sys.stderr)
        return 2
    return 0


def _folder(text: str) -> Path:
    return Path(text).expanduser().resolve()


def _count(text: str) -> int:
    if not text.isdigit() or int(text) == 0:
        raise argparse.ArgumentTypeError("must be a whole number above 0")
    return int(text)


def _add_run(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=_run)
    add = parser.add_argument
    add("--suite", nargs="+", choices=SUITES, default=list(SUITES), help="default: all")
    add("--adapter", nargs="+", choices=ADAPTERS, default=list(ADAPTERS), help="default: all")
    add("--only", nargs="+", default=[], metavar="NAME", help="projects or languages")
    add("--work", type=_folder, default=_WORK, help="keeps downloads, trees and environments (default: %(default)s)")
    add("--results", type=_folder, help="the folder of logs (default: results in the work folder)")
    add("--resume", action="store_true", help="skip what the results folder already holds")
    add("--clones", type=_folder, help="a folder of git clones named OWNER+NAME, in place of GitHub")
    add("--data", type=_folder, help="a folder of queries, reports and references, in place of downloads")
    add("--pins", type=Path, default=pins.PINS, help="another list of projects")
    add("--tree", type=_folder, help="your own code, in place of the pinned projects; needs --language")
    add("--language", help="of --tree")
    add("--symbols", type=_count, default=200, help="to sample from each project for references (default: 200)")
    add("--edits", type=_count, default=10_000, help="of the soak, each followed by a query (default: 10000)")
    add("--tasks", type=Path, default=tasks.TASKS, help="another list of agent tasks")
    add("--applications", type=Path, default=applications.APPLICATIONS, help="another list of application tasks")
    add("--split", choices=["development", "holdout"], help="only these agent tasks")
    model = parser.add_mutually_exclusive_group()
    model.add_argument("--model", help="for agent tasks, at your cost; the key is read from ANTHROPIC_API_KEY")
    model.add_argument("--recording", type=Path, help="recorded replies in place of a model, to test the harness")
    add("--api-url", default=models.API_URL, help="a server of the Messages API (default: %(default)s)")


def _add_score(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=_score)
    parser.add_argument("logs", type=Path, nargs="+", help="results folders or a logs.jsonl.gz; later ones replace")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent, help="default: benchmark/")
    parser.add_argument("--publish", action="store_true", help="also write logs.jsonl.gz, without details")


def _run(options: argparse.Namespace) -> None:
    setup = Setup(
        work=options.work,
        pins=_pins(options),
        trees=Trees(options.work, options.clones),
        datasets=Datasets(options.work, options.data),
        tasks=[] if options.tree else tasks.load(options.tasks),
        applications=[] if options.tree else applications.load(options.applications),
        model=_model(options),
        split=options.split,
        symbols=options.symbols,
        edits=options.edits,
    )
    suites = [SUITES[name] for name in options.suite]
    known = {name for suite in suites for one in suite.projects(setup) for name in (one.name, one.language)}
    if unknown := sorted(set(options.only) - known):
        raise Unavailable(f"these suites have no {', '.join(unknown)}. They have: {', '.join(sorted(known))}.")
    runner = Runner(setup, options.results or options.work / "results", options.resume)
    for suite in suites:
        runner.run(suite, [ADAPTERS[name] for name in options.adapter], options.only)
    print(score.write(logs.read(runner.results), runner.results))


def _pins(options: argparse.Namespace) -> pins.Pins:
    if not options.tree:
        return pins.load(options.pins)
    if not options.language:
        raise Unavailable("--tree needs --language, such as --language python")
    own = (pins.Project(options.tree.name, options.language, folder=str(options.tree)),)
    return pins.Pins(references=own, speed=own)


def _model(options: argparse.Namespace) -> models.Model | None:
    if options.recording:
        return models.RecordedModel(options.recording)
    if not options.model:
        return None
    if not (key := os.environ.get("ANTHROPIC_API_KEY")):
        raise Unavailable("--model needs your key in ANTHROPIC_API_KEY")
    return models.ApiModel(options.model, key, options.api_url)


def _score(options: argparse.Namespace) -> None:
    found = logs.merge(map(logs.read, options.logs))
    print(score.write(found, options.out))
    if options.publish:
        logs.publish(found, options.out / "logs.jsonl.gz")
