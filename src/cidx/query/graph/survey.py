"""The votes of a set of files for the symbols of another, kept up to date as files change.

Votes are taken back exactly as they were cast, so a survey that has followed edits equals a new one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping

from cidx.index.store.snapshot import Snapshot
from cidx.query.graph.symbols import Key, Offer, Provider, read_provider
from cidx.query.graph.votes import User, cast_vote, read_user


class Survey:
    """Not safe between threads. Each step reads first and changes afterwards, so a cancelled call leaves it whole."""

    def __init__(self) -> None:
        self.votes: dict[Key, int] = {}
        self.offers: dict[str, list[Offer]] = {}
        self.by_path: dict[str, Provider] = {}
        self.import_words: Counter[str] = Counter()
        self.users: dict[int, User] = {}
        self._weights: dict[int, int] = {}
        self._providers: dict[int, tuple[str, Provider]] = {}

    def set_users(self, snapshot: Snapshot, weights: Mapping[int, int]) -> None:
        """Makes these files the voters, each with a weight."""
        added = {id_: weight for id_, weight in weights.items() if self._weights.get(id_) != weight}
        read = {id_: self.users.get(id_) or read_user(snapshot, snapshot.by_id[id_]) for id_ in added}
        for id_ in [id_ for id_, weight in self._weights.items() if weights.get(id_) != weight]:
            user = self.users.pop(id_)
            self._tally(user, self.offers.keys() & user.names, -self._weights.pop(id_))
            self.import_words.subtract(user.import_words)
        for id_, user in read.items():
            self.users[id_], self._weights[id_] = user, added[id_]
            self._tally(user, self.offers.keys() & user.names, added[id_])
            self.import_words.update(user.import_words)

    def set_providers(self, snapshot: Snapshot, ids: set[int]) -> None:
        """Makes the symbols of these files the candidates, and recounts the names whose definitions changed."""
        files = [snapshot.by_id[id_] for id_ in ids - self._providers.keys()]
        added = {file.id: (file.path, read_provider(snapshot, file)) for file in files}
        before = dict(self._providers.pop(id_) for id_ in self._providers.keys() - ids)
        after = dict(added.values())
        changes = [
            (path, name, offers)
            for path in before.keys() | after.keys()
            for name, offers in _differences(before.get(path), after.get(path))
        ]
        names = frozenset(name for _, name, _ in changes)
        self._recount(frozenset(names & self.offers.keys()), -1)
        for path, name, offers in changes:
            known = self.offers.setdefault(name, [])
            if path in before:
                known[:] = [offer for offer in known if offer.home.path != path]
            known += offers
            if not known:
                del self.offers[name]
        self._recount(frozenset(names & self.offers.keys()), 1)
        self._providers.update(added)
        for path in before:
            del self.by_path[path]
        self.by_path.update(after)

    def _recount(self, names: frozenset[str], sign: int) -> None:
        if names:
            for id_, user in self.users.items():
                self._tally(user, names & user.names, sign * self._weights[id_])

    def _tally(self, user: User, names: Iterable[str], weight: int) -> None:
        votes, offers = self.votes, self.offers
        for name in names:
            chosen, vote = cast_vote(user, name, offers[name])
            for offer in chosen:
                if total := votes.get(offer.key, 0) + vote * weight:
                    votes[offer.key] = total
                else:
                    votes.pop(offer.key, None)


def _differences(before: Provider | None, after: Provider | None) -> list[tuple[str, tuple[Offer, ...]]]:
    """The names whose offers differ between two versions of a file, each with its new offers."""
    old, new = before.offers if before else {}, after.offers if after else {}
    return [(name, new.get(name, ())) for name in old.keys() | new.keys() if old.get(name) != new.get(name)]
