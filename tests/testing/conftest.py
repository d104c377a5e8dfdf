import pytest

from cidx.query.resolving import resolver_for
from cidx.query.testing.commands import commands
from cidx.query.testing.selection import select_tests


class Chosen:
    """What is selected for a symbol, or for a file's path."""

    def __init__(self, made, changed, room=600):
        with made.context() as context:
            snapshot = context.snapshot
            db = resolver_for(snapshot)
            files = [snapshot.by_path[changed]] if changed in snapshot.by_path else []
            named = [] if files else db.definitions(changed.rpartition(".")[2])
            symbols = [each for each in named if db.qualified(each).endswith(changed)]
            assert files or symbols
            selection = select_tests(snapshot, symbols, files)
            self.tests, self.notes, self.gaps = selection.tests, selection.notes, snapshot.gaps
            self.commands, self.left_out = commands(snapshot, self.tests, room)
        self.ids = [each.test_id for each in self.tests]
        self.names = [each.case.names[-1] for each in self.tests]


@pytest.fixture
def chosen():
    return Chosen
