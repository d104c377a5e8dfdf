"""The environment variables on which answers depend, such as those that lead to installed libraries."""

import os
from collections.abc import Mapping

_consulted: set[str] = set()


def variable(name: str) -> str:
    _consulted.add(name)
    return os.environ.get(name, "")


def agrees_with(other: Mapping[str, str]) -> bool:
    """Whether a process with that environment would have given the answers that this one has given so far."""
    return all(other.get(name, "") == os.environ.get(name, "") for name in list(_consulted))
