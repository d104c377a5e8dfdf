"""Files uses under the word that people search for, where a name carries a sigil or a path: `$cart`, `Shop.Cart`."""

from __future__ import annotations

from collections.abc import Callable

from cidx.lower.builder import FactsBuilder


def refile(builder: FactsBuilder, word_of: Callable[[str], str]) -> None:
    """The targets keep the full name, so the language's rules can still tell `@total` from `total`."""
    for name in list(builder.mentions):
        word = word_of(name)
        if word == name:
            continue
        old, new = builder.mentions.pop(name), builder.mentions[word]
        new.bound.extend(old.bound)
        new.others.extend(old.uses(name))
