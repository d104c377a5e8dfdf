"""Which symbol a file means by a name. It depends on that file and on the name's definitions, and on nothing else."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from msgspec import Struct

from cidx.facts.files import File
from cidx.index.store.snapshot import Snapshot
from cidx.languages import family_of
from cidx.query.graph.symbols import Home, Offer, is_telling, words_of

WHOLE_VOTE = 3600  # votes are integers, so that adding and taking them back leaves no rounding error

# How sure it is that a file means a symbol, in tenths.
_IMPORTED, _NEAR, _UNIQUE, _DISTANT, _DOUBTFUL = 10, 7, 4, 2, 1

_MOST_RIVALS = 40
_MOST_MEMBER_RIVALS = 6
_TELLING_LENGTH = 6


class User(Struct, frozen=True, gc=False):
    """What a file asks of the rest of the code."""

    path: str
    folder: str
    family: str
    package: str
    names: frozenset[str]
    imported: dict[str, tuple[str, ...]]  # the last words of the module that a name is taken from
    import_words: frozenset[str]  # the last words of every module, and the names taken
    imports_by_name: bool  # and never with `*`, so a name that it does not import is most likely a built-in


def read_user(snapshot: Snapshot, file: File) -> User:
    interface = snapshot.interface(file)
    folder = file.path.rpartition("/")[0]
    imported: dict[str, tuple[str, ...]] = {}
    import_words: set[str] = set()
    for entry in interface.imports:
        words = (words_of(entry.module) or words_of(folder))[-3:]
        import_words.update(words[-2:])
        if entry.name not in ("", "*"):
            imported[entry.name] = imported[entry.alias] = tuple(words[-2:])
            import_words.add(entry.name.lower())
    names = frozenset(map(sys.intern, snapshot.body(file).outward_names()))
    family, by_name = family_of(file.language), bool(imported) and all(each.name != "*" for each in interface.imports)
    return User(file.path, folder, family, interface.package, names, imported, frozenset(import_words), by_name)


def cast_vote(user: User, name: str, offers: Sequence[Offer]) -> tuple[list[Offer], int]:
    """The symbols that the user most likely means by a name, and the vote that each of them gets."""
    if len(offers) > _MOST_RIVALS:
        return [], 0
    source = user.imported.get(name)
    if source:
        source = _followed(user, source, offers)
    best: list[Offer] = []
    best_rank = (0, 0)
    for offer in offers:
        home = offer.home
        if offer.origin:
            continue
        if home.path == user.path and source is None:
            return [], 0
        if home.family != user.family or home.path == user.path:
            continue
        if not offer.is_member:
            rank = _import_rank(source, home) if source else _nearness(user, offer, name)
        elif len(offers) <= _MOST_MEMBER_RIVALS:
            rank = _member_rank(user, offer, name)
        else:
            continue
        if rank > best_rank:
            best, best_rank = [offer], rank
        elif rank == best_rank:
            best.append(offer)
    if not best_rank[0]:
        return [], 0
    return best, WHOLE_VOTE * best_rank[0] // (_IMPORTED * len(best))


def _followed(user: User, source: tuple[str, ...], offers: Sequence[Offer]) -> tuple[str, ...]:
    """The packages that a name really comes from, if the one that it is imported from only passes it on."""
    if not any(offer.origin for offer in offers):
        return source
    others = [offer for offer in offers if not offer.is_member and offer.home.path != user.path]
    ranked = [(_import_rank(source, offer.home), offer.origin) for offer in others]
    best = max([(_IMPORTED, 0), *(rank for rank, _ in ranked)])
    return tuple(sorted({origin for rank, origin in ranked if origin and rank == best})) or source


def _import_rank(source: tuple[str, ...], home: Home) -> tuple[int, int]:
    """A name that is imported from a module that is nowhere in the symbol's address is most likely a library's."""
    shared = sum(word in home.words for word in source)
    return (_IMPORTED, shared + (home.address[0] in source)) if shared else (_DOUBTFUL, 0)


def _nearness(user: User, offer: Offer, name: str) -> tuple[int, int]:
    home = offer.home
    tells = is_telling(name)
    if home.address[0] in user.import_words:
        return _IMPORTED if tells else _NEAR, 0
    if (home.folder == user.folder and not offer.is_private) or (home.package and home.package == user.package):
        return _NEAR if tells and not offer.is_private else _UNIQUE, 1
    if offer.is_private:
        return 0, 0
    if shared := len(user.import_words.intersection(home.address)):
        return _NEAR if tells else _DOUBTFUL, -1 + shared
    if user.imports_by_name:
        return 0, 0
    return (_UNIQUE, 0) if tells else (_DOUBTFUL, 0) if len(name) > 4 else (0, 0)


def _member_rank(user: User, offer: Offer, name: str) -> tuple[int, int]:
    """A member's name alone says little: `get` and `append` are on every library's types too."""
    home = offer.home
    is_near = home.folder == user.folder or not user.import_words.isdisjoint(home.address[:2])
    if offer.is_private and not is_near:
        return 0, 0
    if is_telling(name) and len(name) > _TELLING_LENGTH:
        return (_UNIQUE if is_near else _DISTANT), -1
    return (_DOUBTFUL if is_near else 0), -1
