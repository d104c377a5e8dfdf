"""The entry point of the `cidx` script."""

from cidx.app.cli.main import main

__all__ = ["main"]
