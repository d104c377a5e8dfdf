"""Build constraints, which only order the definitions that several platforms each give of one name."""

from __future__ import annotations

import re
from collections.abc import Iterator

_USUAL_TAGS = frozenset({"linux", "unix", "amd64", "gc", "cgo"})
_PLATFORMS = frozenset({
    "aix", "android", "darwin", "dragonfly", "freebsd", "hurd", "illumos", "ios", "js", "linux", "netbsd", "openbsd",
    "plan9", "solaris", "wasip1", "windows", "zos", "386", "amd64", "arm", "arm64", "loong64", "mips", "mips64",
    "mips64le", "mipsle", "ppc", "ppc64", "ppc64le", "riscv64", "s390x", "sparc64", "wasm",
})  # fmt: skip
_LONGEST_CONSTRAINT = 300


def is_usually_built(path: str, text: bytes) -> bool:
    """Whether a plain build for Linux on x86-64 includes a file. The host plays no part, so answers stay equal."""
    suffixes = path.rpartition("/")[2].removesuffix(".go").removesuffix("_test").split("_")[1:]
    if suffixes and suffixes[-1] in _PLATFORMS and not _USUAL_TAGS.issuperset(_PLATFORMS.intersection(suffixes[-2:])):
        return False
    line = re.search(rb"(?m)^(?://go:build (.*)|package )", text)
    if line is None or line[1] is None:
        return True
    return _holds(iter(re.findall(r"[\w.]+|\|\||[!()]", line[1][:_LONGEST_CONSTRAINT].decode(errors="ignore"))))


def _holds(tokens: Iterator[str]) -> bool:
    """Evaluates up to a closing bracket. Terms that stand side by side are joined by `&&`."""
    alternatives, negated = [True], False
    for token in tokens:
        if token == ")":
            break
        if token == "||":
            alternatives.append(True)
        elif token == "!":
            negated = not negated
        else:
            value = _holds(tokens) if token == "(" else token in _USUAL_TAGS or token.startswith("go1.")
            alternatives[-1] &= value != negated
            negated = False
    return any(alternatives)
