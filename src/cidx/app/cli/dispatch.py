"""Runs one command in this process, and turns every failure into a message and an exit status."""

from __future__ import annotations

import logging
import sys
from collections.abc import Sequence
from importlib import import_module

from cidx.app.cli.parser import build_parser
from cidx.errors import UserError, explain

_ERROR = 2


def dispatch(arguments: Sequence[str]) -> int:
    parser = build_parser(arguments[0] if arguments else "")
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
    except Exception as error:
        from cidx.app.cli.output import print_error

        if not isinstance(error, UserError):
            logging.getLogger("cidx").debug("the command failed", exc_info=True)
        print_error(explain(error), options.json and options.command != "serve")
        return _ERROR
    return status
