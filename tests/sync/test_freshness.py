"""The next call after a write sees it, with every backend."""

import errno
import os
import shutil
import sys
import threading

import pytest

from cidx.app.tools.arguments import parse_call
from cidx.app.tree import Tree
from cidx.index.source.tracker import Tracker
from cidx.index.source.working_tree import WorkingTree
from cidx.index.store.index import Index
from cidx.index.sync.background import Background
from cidx.index.sync.synchroniser import Synchroniser
from cidx.index.sync.watching import Watching
from cidx.index.watch.base import Watcher
from support.processes import SHOP, eventually, fill

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="inotify is Linux's")


@pytest.fixture(params=[pytest.param("inotify", marks=linux_only), "watchdog", "poll"])
def live(request, project, monkeypatch):
    monkeypatch.setenv("CIDX_WATCHER", request.param)
    p = project(SHOP)
    p.commit()
    assert p.defined("Cart") == ["shop/cart.py:1"]
    return p


def test_every_kind_of_write_is_seen_at_once(live):
    for n in range(5):
        folder = live.root / f"new{n}"
        live.write(f"new{n}/deep/a.py", f"def made_{n}(): pass\n")
        assert live.defined(f"made_{n}") == [f"new{n}/deep/a.py:1"]
        live.write(f"new{n}/deep/a.py", f"def same_{n}(): pass\n")  # the same size, within one clock tick
        assert live.defined(f"same_{n}") == [f"new{n}/deep/a.py:1"]
        (folder / "deep").rename(folder / "moved")
        live.write(f"new{n}/moved/b.py", f"def after_{n}(): pass\n")
        assert live.defined(f"same_{n}") + live.defined(f"after_{n}") == [f"new{n}/moved/{x}.py:1" for x in "ab"]
        shutil.rmtree(folder)
        assert live.defined(f"same_{n}") == []


def test_a_late_event_for_a_folder_never_hides_its_files(project):
    p = project(SHOP)
    tree, seen = WorkingTree(str(p.root)), []
    tracker = Tracker(tree, lambda _: seen.append("shop/cart.py" in tree.members), lambda _: None)
    tracker.relist()
    seen.clear()
    assert "shop/cart.py" in tracker.absorb(["shop"])
    assert seen == [True, True]


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_a_link_that_becomes_a_file(live):
    (live.root / "link.py").symlink_to("shop/cart.py")
    assert "link.py" not in live.indexed()
    live.write("link.tmp", "def solid(): pass\n")
    (live.root / "link.tmp").replace(live.root / "link.py")
    assert live.defined("solid") == ["link.py:1"]


def test_a_file_that_was_absent_just_when_the_files_were_listed(project, monkeypatch):
    p = project(SHOP)
    tree, till = WorkingTree(str(p.root)), p.root / "shop/till.py"
    list_files = tree.list_files
    monkeypatch.setattr(tree, "list_files", lambda: till.unlink() or list_files())
    tracker = Tracker(tree, lambda _: None, lambda _: None)
    assert "shop/till.py" not in tracker.relist()
    till.touch()
    assert tracker.absorb(["shop/till.py"]) == {"shop/till.py"}


def test_a_branch_switch(live):
    live.git("checkout", "-qb", "other")
    live.write("shop/till.py", "def settle(): pass\n")
    live.commit()
    for branch, name, absent in [("main", "ring_up", "settle"), ("other", "settle", "ring_up")] * 2:
        live.git("checkout", "-q", branch)
        assert live.defined(name)
        assert not live.defined(absent)


def test_rules_outside_the_tree_and_forced_files(live):
    live.write("out/made.py", "def built(): pass\n")
    assert live.defined("built")
    live.write(".git/info/exclude", "out/\n")
    assert not live.defined("built")
    live.git("add", "--force", "out/made.py")
    assert live.defined("built")
    live.write("out/made.py", "def rebuilt(): pass\n")
    assert live.defined("rebuilt")


def test_a_file_in_a_folder_that_held_only_ignored_ones(live):
    live.write(".gitignore", "*.log\n")
    live.write("logs/old/a.log", "")
    assert "logs/old/a.log" not in live.indexed()
    live.write("logs/old/read.py", "def read_logs(): pass\n")
    assert live.defined("read_logs") == ["logs/old/read.py:1"]


@pytest.mark.skipif(sys.platform == "win32", reason="a watched folder cannot be moved there")
def test_the_root_goes_away_and_comes_back(live):
    away = live.root.with_name("away")
    live.root.rename(away)
    answer = live.call("find_definition", symbol="Cart")
    assert (answer["fresh"], answer["total"]) == (False, 1)
    assert "moved or deleted" in answer["notes"][0]
    shutil.copytree(away, live.root)
    live.write("shop/back.py", "def returned(): pass\n")
    assert live.call("find_definition", symbol="returned")["fresh"]
    assert live.defined("returned") == ["shop/back.py:1"]


@pytest.mark.parametrize("watcher", [pytest.param("inotify", marks=linux_only), "watchdog"])
def test_a_save_is_indexed_before_anyone_asks(project, monkeypatch, watcher):
    monkeypatch.setenv("CIDX_WATCHER", watcher)
    p = project(SHOP)
    p.indexed()
    p.write("shop/new.py", "x = 1\n")
    eventually(lambda: p.tree.index.current().stored("shop/new.py"))


def test_the_periodic_sweep_finds_what_no_event_told(project, monkeypatch):
    monkeypatch.setattr("cidx.index.sync.background._REST_PER_SECOND_OF_SWEEP", 0)
    p = project(SHOP)
    tree, deaf = WorkingTree(str(p.root)), Watcher()
    deaf.is_exact = True
    observer = Watching(tree, deaf)
    synchroniser = Synchroniser(Index(p.cache, p.cache / "index"), tree, observer)
    background = Background(synchroniser, observer, deaf, interval=0.05)
    try:
        database = synchroniser.refresh().database
        p.write("unheard.py", "x = 1\n")
        eventually(lambda: database.stored("unheard.py"))
    finally:
        background.close()
        synchroniser.close()


@linux_only
def test_an_overflowing_event_queue_loses_nothing(project):
    p = project(SHOP + "    #- a\n    #- b\n")
    p.indexed()
    with open("/proc/sys/fs/inotify/max_queued_events") as setting:
        limit = int(setting.read())
    with p.tree.synchroniser.observing:
        for number in range(limit + 10):
            os.utime(p.root / "ab"[number % 2])
        p.write("late.py", "def late(): pass\n")
    assert p.defined("late") == ["late.py:1"]


@linux_only
def test_at_the_watch_limit_each_call_sweeps(project, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("inotify_simple.INotify.add_watch", refuse)
    p = project(SHOP)
    p.indexed()
    p.write("shop/late.py", "def late(): pass\n")
    assert p.defined("late") == ["shop/late.py:1"]


def test_an_incomplete_index_says_so(project):
    p = project(SHOP)
    fill(p, 30)
    tree = Tree.of_folder(WorkingTree(str(p.root)), p.cache, patience=0)
    call = parse_call("find_definition", {"symbol": "filler_29_0"})
    try:
        with tree.index.current().transaction():  # nothing can be committed meanwhile
            early = tree.answer(call)
        assert not early.origin.fresh
        assert early.text.startswith("Index incomplete: 0 of 33 files")
        assert eventually(lambda: (reply := tree.answer(call)).origin.fresh and reply).answer.total == 1
    finally:
        tree.close()


def test_a_file_that_never_rests_does_not_hold_up_answers(project):
    p = project(SHOP)
    stop = threading.Event()

    def append():
        with open(p.root / "busy.log", "ab", buffering=0) as log:
            while not stop.wait(0.001):
                log.write(b"line\n")

    writer = threading.Thread(target=append)
    writer.start()
    try:
        assert all(p.call("find_definition", symbol="Cart")["fresh"] for _ in range(10))
    finally:
        stop.set()
        writer.join()
    lines = (p.root / "busy.log").read_text().count("\n")
    assert p.call("search_code", query="line", mode="word", path="busy.log")["total"] == lines
