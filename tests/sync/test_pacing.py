"""A large file that keeps growing is indexed when somebody asks, and not for each line."""

import pytest

from cidx.index.extract.job import Job
from cidx.index.extract.records import make_record
from cidx.index.source.working_tree import WorkingTree
from cidx.index.store.index import Index
from cidx.index.sync import pacing
from cidx.index.sync.batch import Batch
from cidx.index.sync.ledger import Ledger
from cidx.index.sync.pacing import Pacing

LOG = b"10:00:00 INFO request took 12ms\n" * 40_000


@pytest.fixture
def logging(project, monkeypatch):
    monkeypatch.setattr(pacing, "_BYTES_PER_SECOND", 1)  # no rest ends during a test, however slow the machine
    p = project("#- a.py\n")
    p.write("nohup.out", LOG)
    return p


def append(p, line):
    with (p.root / "nohup.out").open("a") as log:
        log.write(line + "\n")


def test_a_large_file_rests_and_a_small_one_does_not(logging, monkeypatch):
    paced, both = Pacing(str(logging.root)), {"a.py", "nohup.out"}
    assert [paced.let_through(both) for _ in range(3)] == [both, {"a.py"}, {"a.py"}]
    assert [paced.release(), paced.release()] == [{"nohup.out"}, set()]
    paced.let_through(both)
    monkeypatch.setattr(pacing.time, "monotonic", lambda: float("inf"))
    assert paced.let_through([]) == {"nohup.out"}


def test_a_growing_log_waits_for_a_call_which_sees_every_line(logging, monkeypatch):
    logging.indexed()
    synchroniser, queued = logging.tree.synchroniser, []
    with synchroniser.observing, monkeypatch.context() as spy:
        queue = synchroniser.indexer.queue
        spy.setattr(synchroniser.indexer, "queue", lambda paths: queued.extend(paths) or queue(paths))
        for number in range(5):
            append(logging, f"late line {number}")
            synchroniser._observer.take_events(synchroniser.indexer)
            assert synchroniser.indexer.backlog.wait(synchroniser.indexer.backlog.ticket, 60)
    assert len(queued) <= 1
    answer = logging.call("search_code", query="late line", mode="literal")
    assert (answer["fresh"], answer["total"]) == (True, 5)


@pytest.mark.parametrize(("overtaken", "again"), [(False, []), (True, ["nohup.out"])])
def test_a_log_that_grows_while_it_is_parsed_is_stored_as_read(logging, overtaken, again):
    source, index = WorkingTree(str(logging.root)), Index(logging.cache, logging.cache / "index")
    source.list_files()
    digest = source.read("nohup.out").digest

    class SlowWorker:
        def extract(self, jobs):
            append(logging, "one more")
            if overtaken:
                with index.current().transaction() as writer:
                    writer.add(make_record(Job("nohup.out", b"newer", b"text")), 2)
            return list(map(make_record, jobs))

    batch = Batch(source, Ledger(index.current()))
    batch.look_at("nohup.out")
    assert batch.commit(SlowWorker(), restless=()) == again
    assert index.current().stored("nohup.out").digest == (b"newer" if overtaken else digest)
    index.close()
