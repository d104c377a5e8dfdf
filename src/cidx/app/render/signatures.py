"""A definition on one line."""

from __future__ import annotations

import re

from cidx.app.render.page import clip
from cidx.query.answers import Result

_NOT_WORDS = re.compile(r"\W+")


def span_of(result: Result) -> str:
    return f"{result.line}-{result.end_line}" if result.end_line > result.line else str(result.line)


def signed_as(label: str, name: str, signature: str, width: int) -> str:
    """A signature that shows `label`, which is the name alone or with its type's name: `def Cart.total(self)`."""
    signature = clip(signature, width)
    if name not in signature:
        return f"{label} {signature}".rstrip()
    if label == name:
        return signature
    column = next((place for mark in "(< :" if (place := f" {signature} ".find(f" {name}{mark}")) >= 0), -1)
    owner = label.removesuffix(name)[:-1]
    if owner.rpartition(".")[2] in _NOT_WORDS.split(signature[: signature.index(name) if column < 0 else column]):
        return signature
    return f"{owner}: {signature}" if column < 0 else signature[:column] + label + signature[column + len(name) :]
