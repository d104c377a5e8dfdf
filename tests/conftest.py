import copy
import itertools
import threading

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("support")

from cidx.index.extract.process import Worker  # noqa: E402
from support.project import Project  # noqa: E402

ABOUT_PROCESSES = ("sync", "extract", "cli", "source")  # the folders whose tests get workers of their own

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    """No test touches the user's cache, or takes its root from the client that runs the tests."""
    monkeypatch.setenv("CIDX_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("CIDX_DEPENDENCIES", "off")  # what this machine has installed is no part of a test
    for variable in ("CLAUDE_PROJECT_DIR", "WORKSPACE_FOLDER_PATHS", "CIDX_WATCHER"):
        monkeypatch.delenv(variable, raising=False)


class KeptWorker:
    """A real worker process that outlives each index, since starting one takes longer than most tests."""

    def __init__(self):
        self._worker, self._lock = Worker(), threading.Lock()
        self._worker.start()  # on Linux a worker ends with the thread that started it

    def extract(self, jobs):
        with self._lock:
            return self._worker.extract(jobs)

    def kill(self):
        """An index that closes leaves it running."""

    close = kill


@pytest.fixture(scope="session")
def kept_worker():
    kept = KeptWorker()
    yield kept
    kept._worker.close()


@pytest.fixture
def project(tmp_path, request, monkeypatch):
    if request.path.parent.name not in ABOUT_PROCESSES:
        kept = request.getfixturevalue("kept_worker")
        monkeypatch.setattr("cidx.index.sync.indexer.Worker", lambda: copy.copy(kept))
    made, numbers = [], itertools.count()

    def make(text=""):
        folder = tmp_path.resolve() / f"project{next(numbers)}"
        made.append(Project(folder / "repo", folder / "cache", text))
        return made[-1]

    yield make
    for each in made:
        each.close()
