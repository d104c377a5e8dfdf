"""The values in a file of settings that may be the dotted path of some code, as in `shop.cli:main`."""

from __future__ import annotations

import re

from msgspec.structs import replace

from cidx.facts.model import Facts, Link

_LARGEST = 128 << 10  # past this, a file is data
_PATH = re.compile(
    rb"""(?m)(?:^[ \t]*+;|(?<![^\s])\#).*
    | (?<=[\s"'=,]) ([A-Za-z_]\w*+(?:[.:][A-Za-z_]\w*+)++) (?=[\s"',\]]|$) (?![ \t]*=)""",
    re.VERBOSE,
)


def with_dotted_paths(facts: Facts, source: bytes) -> Facts:
    """Each is a link. Keys and comments are left out."""
    return replace(facts, links=links_matching(_PATH, source if len(source) <= _LARGEST else b""))


def links_matching(pattern: re.Pattern[bytes], source: bytes) -> list[Link]:
    """One for each match of the pattern's first group."""
    links: list[Link] = []
    line, counted = 1, 0
    for found in pattern.finditer(source):
        if found[1]:
            line += source.count(b"\n", counted, found.start(1))
            counted = found.start(1)
            links.append(Link(line, found[1].decode()))
    return links
