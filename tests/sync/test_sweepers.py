"""A sweep that is shared among processes sees what one process sees."""

import os

import pytest

from cidx.index import children
from cidx.index.source import sweepers
from cidx.index.source.stamps import stamps_in

FILES = [f"part{n}/größe{n}.py" for n in range(11)]


@pytest.fixture
def started(monkeypatch):
    processes, start = [], children.start
    monkeypatch.setattr(sweepers, "_SMALLEST_SHARE", 3)
    monkeypatch.setattr(children, "start", lambda *arguments: processes.append(start(*arguments)) or processes[-1])
    return processes


@pytest.fixture
def crew(tmp_path, started):
    for path in FILES:
        (tmp_path / path).parent.mkdir()
        (tmp_path / path).write_text("x = 1\n")
    shared = sweepers.Sweepers(cores=3)
    yield shared
    shared.close()


def test_a_change_is_seen_in_every_share(tmp_path, crew, started):
    root = str(tmp_path)
    before = crew.stamps_in(root, FILES, False)
    assert (sorted(before), len(started)) == (sorted(FILES), 2)
    for path in FILES[::5]:
        (tmp_path / path).write_text("x = 22\n")
    os.remove(tmp_path / FILES[1])
    os.mkdir(tmp_path / FILES[1])
    after = crew.stamps_in(root, FILES, False)
    assert [path for path in FILES if before[path] != after.get(path)] == [FILES[n] for n in (0, 1, 5, 10)]
    assert after == stamps_in(root, FILES, False)
    assert list(crew.stamps_in(root, FILES, True)) == [FILES[1]]
    crew.close()
    assert all(each.poll() is not None for each in started)


def test_the_share_of_a_killed_process_is_not_lost(tmp_path, crew, started):
    root = str(tmp_path)
    crew.stamps_in(root, FILES, False)
    started[1].kill()
    started[1].wait()
    for text in ("x = 22\n", "x = 333\n"):
        (tmp_path / FILES[0]).write_text(text)
        assert crew.stamps_in(root, FILES, False) == stamps_in(root, FILES, False)


def test_a_small_tree_starts_no_process(tmp_path, crew, started):
    assert (sorted(crew.stamps_in(str(tmp_path), FILES[:5], False)), started) == (FILES[:5], [])
