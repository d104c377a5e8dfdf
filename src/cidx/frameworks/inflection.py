"""The English forms and the cases by which frameworks derive one name from another."""

from __future__ import annotations

import re

_IRREGULAR = {
    "person": "people", "man": "men", "woman": "women", "child": "children", "datum": "data", "medium": "media",
    "index": "indices", "analysis": "analyses", "quiz": "quizzes", "life": "lives", "movie": "movies",
    "cookie": "cookies", "cache": "caches",
}  # fmt: skip
_SINGULARS = {many: one for one, many in _IRREGULAR.items()}
_UNCOUNTABLE = frozenset(
    {"equipment", "fish", "information", "metadata", "money", "news", "series", "sheep", "species"}
)
_TO_PLURAL = ((r"(?<=[^aeiou])y$", "ies"), (r"(?<=[lr])f$", "ves"), (r"(ss|us|as|x|z|ch|sh)$", r"\1es"), (r"s?$", "s"))
_TO_SINGULAR = (
    (r"(?<=[^aeiou])ies$", "y"),
    (r"(?<=[lr])ves$", "f"),
    (r"(ss|[bnprt]us|ias|x|zz|ch|sh)(?:es)?$", r"\1"),
    (r"s$", ""),
)
_WORD_START = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def _inflected(name: str, irregular: dict[str, str], rules: tuple[tuple[str, str], ...]) -> str:
    head, separator, word = name.rpartition("_")
    if word in irregular or word in _UNCOUNTABLE or word in irregular.values():
        return head + separator + irregular.get(word, word)
    return next((re.sub(ending, new, name, count=1) for ending, new in rules if re.search(ending, word)), name)


def plural(name: str) -> str:
    return _inflected(name, _IRREGULAR, _TO_PLURAL)


def singular(name: str) -> str:
    return _inflected(name, _SINGULARS, _TO_SINGULAR)


def snake(name: str) -> str:
    """`APIKey` gives `api_key`."""
    return _WORD_START.sub("_", name).lower()


def pascal(name: str) -> str:
    """`api_key` and `api-key` give `ApiKey`."""
    return "".join(word[:1].upper() + word[1:] for word in re.split(r"[_-]", name))
