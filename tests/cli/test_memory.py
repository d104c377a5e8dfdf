import gc
import weakref

import pytest

from cidx.app import memory


class Cycle:
    def __init__(self):
        self.parts = [[self] for _ in range(5_000)]


@pytest.fixture(autouse=True)
def no_other_collections():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def test_what_a_query_held_while_a_collection_was_due_is_freed_before_the_next():
    def query():
        held = Cycle()
        memory.collect_between_queries()  # as the end of the call before asks for
        return weakref.ref(held)

    left = memory.as_a_query(query)
    assert left() is not None
    assert memory.as_a_query(left) is None
