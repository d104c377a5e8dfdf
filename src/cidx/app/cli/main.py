"""The entry point: runs one command, and turns every failure into a message and an exit status."""

from __future__ import annotations

import contextlib
import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from cidx.app.cli.parser import build_parser
from cidx.errors import UserError, explain

_ERROR, _INTERRUPTED = 2, 130


def main() -> NoReturn:
    gc.set_threshold(50_000, 20, 100)  # nearly all that is allocated is acyclic
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = run(sys.argv[1:])
    with contextlib.suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(status)  # all is closed, and freeing the caches object by object would take longer than the query


def run(arguments: Sequence[str]) -> int:
    parser = build_parser(*arguments[:1])
    options = parser.parse_args(arguments)
    if options.command is None:
        parser.print_help(sys.stderr)
        return _ERROR
    logging.basicConfig(format="cidx: %(message)s")
    logging.getLogger("cidx").setLevel(logging.DEBUG if options.verbose else logging.WARNING)
    module, _, function = options.run.partition(":")
    try:
        status: int = getattr(import_module(f"cidx.app.cli.{module}"), function)(options)
    except BrokenPipeError:
        return 0
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        from cidx.app.cli.output import print_error

        if not isinstance(error, UserError):
            logging.getLogger("cidx").debug("the command failed", exc_info=True)
        print_error(explain(error), options.json and options.command != "serve")
        return _ERROR
    return status
