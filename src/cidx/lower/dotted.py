"""The values in a file of settings that may be the dotted path of some code, as in `shop.cli:main`."""

from __future__ import annotations

import re

from msgspec.structs import replace

from cidx.facts.model import Facts, Link

_LARGEST = 128 << 10  # past this, a file is data
_PATH = re.compile(
    rb"""(?m)(?:^[ \t]*+;|(?<![^\s])\#).*
    | (?<=[\s"'=,]) (?P<path>[A-Za-z_]\w*+(?:[.:][A-Za-z_]\w*+)++) (?=[\s"',\]]|$) (?![ \t]*=)""",
    re.VERBOSE,
)


def with_dotted_paths(facts: Facts, source: bytes) -> Facts:
    """Each is a link. Keys and comments are left out."""
    links: list[Link] = []
    line, counted = 1, 0
    for found in _PATH.finditer(source if len(source) <= _LARGEST else b""):
        if found["path"]:
            line += source.count(b"\n", counted, found.start())
            counted = found.start()
            links.append(Link(line, found["path"].decode()))
    return replace(facts, links=links)
