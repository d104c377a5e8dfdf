"""Damage, contention and crashes cost time, and never a wrong answer."""

import os
import shutil
import signal
import stat
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import apsw
import pytest

from cidx.app.stats import gather
from cidx.app.tools.arguments import parse_call
from cidx.app.tree import Tree
from cidx.errors import Cancelled
from cidx.index.extract.records import make_record
from cidx.index.source.working_tree import WorkingTree
from cidx.index.store import location
from cidx.index.store.index import Index
from cidx.index.sync.batch import Batch
from cidx.index.sync.health import Health
from cidx.index.sync.indexer import Indexer
from support.processes import COMMAND, SHOP, cli, cli_json, environment, eventually, fill, started
from support.project import Project

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals, modes or open-file removal")
DAMAGE = {
    "cut short": lambda data: data[: len(data) // 3],
    "overwritten": lambda data: b"not a database " * 4000,
    "zeroed": lambda data: data[:8192].ljust(len(data), b"\0"),
    "emptied": lambda data: b"",
}


@pytest.fixture
def shop(project):
    p = project(SHOP)
    assert p.defined("Cart")
    return p


@pytest.fixture
def own_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_index_is_rebuilt(shop, damage):
    path = shop.tree.index.current().path
    shop.close()
    path.write_bytes(damage(path.read_bytes()))
    assert shop.defined("ring_up") == ["shop/till.py:4"]
    assert location.files_of_this_format(path.parent) == [shop.tree.index.current().path]


@pytest.mark.parametrize("row", [b"till.p\xffpythonsource", b"till.pypyth\xffnsource", b"till.pypythonsaurce"])
def test_a_garbled_row_of_the_file_table_is_rebuilt(shop, row):
    path = shop.tree.index.current().path
    shop.close()
    assert b"till.pypythonsource" in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(b"till.pypythonsource", row))
    assert shop.defined("ring_up") == ["shop/till.py:4"]
    assert shop.tree.index.current().path != path


def test_a_control_character_in_a_query_is_not_taken_for_damage(shop):
    path = shop.tree.index.current().path
    assert shop.defined("a\x1bb") == []
    assert shop.tree.index.current().path == path


def test_a_new_file_deleted_while_its_batch_commits_is_looked_at_again(project):
    p = project()
    indexer = Indexer(Index(p.cache, p.cache / "index"), WorkingTree(str(p.root)), Health(None), idle_seconds=0.05)
    indexer.backlog.add(["ghost.py"])
    assert indexer.backlog.take() == "ghost.py"
    indexer.compare({})
    assert len(indexer.backlog) == 2
    indexer.close()


def test_a_dead_process_leaves_no_lasting_report_of_trouble(tmp_path):
    Health(tmp_path).failed("indexing", ValueError())
    assert Health(tmp_path).published()
    os.utime(tmp_path / "trouble.txt", (0, 0))
    assert Health(tmp_path).published() == []


def test_damage_inside_one_stored_file_is_found_by_its_checksum(shop):
    with apsw.Connection(str(shop.tree.index.current().path)) as other:
        for file, data in list(other.execute("SELECT file, data FROM sources")):
            other.execute("UPDATE sources SET data = ? WHERE file = ?", (data.replace(b"404", b"500"), file))
    assert "return 404" in shop.text("expand", target="shop/cart.py:6")


@posix_only
def test_the_cache_is_deleted_while_in_use(shop):
    shutil.rmtree(shop.cache)
    shop.write("after.py", "def afterwards(): pass\n")
    assert shop.defined("afterwards") + shop.defined("Cart") == ["after.py:1", "shop/cart.py:1"]


def test_an_index_of_another_version_is_left_alone_until_it_expires(shop):
    other = shop.tree.index.current().path.with_name("000000000000-ffffffffffffffff.db")
    other.write_text("another release's")
    shop.close()
    assert shop.defined("Cart")
    location.remove_unused(shop.cache)
    assert other.exists()
    os.utime(other, (0, 0))
    location.remove_unused(shop.cache)
    assert not other.exists()
    assert shop.tree.index.current().path.exists()


def test_an_unusable_cache_folder_falls_back_and_says_so(project, tmp_path):
    p = project(SHOP)
    p.cache.write_text("a file")
    done = cli(p, "def", "Cart", TMPDIR=str(tmp_path), TEMP=str(tmp_path))
    assert done.returncode == 0
    assert "is unusable" in done.stdout


def test_a_full_disk_falls_back_to_the_temporary_folder_and_then_to_memory(shop, own_temporary_folder):
    for number, place in enumerate((str(own_temporary_folder), "memory")):
        with shop.tree.index.current().transaction() as writer:
            writer._connection.execute("PRAGMA max_page_count = 1").fetchall()
        shop.write("big.py", f"def big_{number}(): pass\n# {os.urandom(100_000).hex(chr(10), 20)}".replace("\n", "\n#"))
        answer = shop.call("find_definition", symbol=f"big_{number}")
        assert (answer["fresh"], answer["total"]) == (True, 1)
        assert f"so it is kept in {place}" in answer["notes"][0]


def test_a_cache_inside_the_root_is_not_indexed(project):
    p = project(SHOP)
    p.cache = p.root / "cache"
    assert cli_json(p, "stats")["files"] == cli_json(p, "stats")["files"] == 3


@posix_only
def test_the_cache_is_its_owners_alone(shop):
    modes = {stat.S_IMODE(path.stat().st_mode) for path in (shop.cache, *shop.cache.rglob("*"))}
    assert modes == {0o700, 0o600}


@posix_only
def test_a_process_stopped_with_the_write_lock_is_left_behind(shop):
    path = shop.tree.index.current().path
    shop.close()
    hold = (
        "import apsw, sys; c = apsw.Connection(sys.argv[1]); c.execute('BEGIN IMMEDIATE'); print(flush=True); input()"
    )
    with started([sys.executable, "-c", hold, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        holder.send_signal(signal.SIGSTOP)
        shop.write("after.py", "def afterwards(): pass\n")
        shop._tree = Tree(str(shop.root), WorkingTree(str(shop.root)), Index(shop.cache, path.parent, patience=0.2))
        assert shop.defined("afterwards") + shop.defined("Cart") == ["after.py:1", "shop/cart.py:1"]


def test_a_build_killed_half_way_is_finished_by_the_next(project):
    p = project(SHOP)
    fill(p, 400)
    command = [*COMMAND, "index", "-v", "--repo", str(p.root)]
    with started(command, env=environment(p), stderr=subprocess.PIPE) as build:
        assert b"looked at" in build.stderr.readline()
    assert p.call("search_code", query="_19(a)", mode="literal")["total"] == 400


def test_several_processes_share_one_index(shop):
    others = [Project(shop.root, shop.cache) for _ in range(2)]
    try:
        with ThreadPoolExecutor(4) as pool:
            for number in range(10):
                name = f"version_{number}"
                shop.write("hot.py", f"def {name}(): pass\n")
                command = pool.submit(cli, shop, "def", name) if number % 5 == 0 else None
                assert list(pool.map(Project.defined, [shop, *others], [name] * 3)) == [["hot.py:1"]] * 3
                assert command is None or command.result().returncode == 0
    finally:
        for other in others:
            other.close()


def test_a_slow_process_does_not_put_old_content_over_new(shop):
    class OvertakenWorker:
        def extract(self, jobs):
            shop.write("shop/till.py", "def newest(): pass\n")
            assert shop.defined("newest")
            return list(map(make_record, jobs))

    source, index = WorkingTree(str(shop.root)), shop.tree.index
    source.list_files()
    batch = Batch(source, Indexer(index, source, Health(None)).ledger())
    with shop.tree.synchroniser.observing:
        shop.write("shop/till.py", "def older(): pass\n")
        batch.look_at("shop/till.py")
    assert batch.commit(OvertakenWorker(), restless=()) == ["shop/till.py"]
    assert index.current().stored("shop/till.py").digest == source.read("shop/till.py").digest


def test_without_git_the_ignore_files_still_apply(project):
    p = project(SHOP + "    #- .gitignore\n    made/\n    #- made/out.py\n    x = 1\n")
    p.commit()
    done = cli(p, "stats", PATH="")
    assert "files       4," in done.stdout
    assert "Git failed" in done.stdout


def test_a_failing_git_never_empties_the_index(shop):
    shop.commit()
    before = shop.indexed()
    shop.write(".git/index", "not an index")
    assert shop.indexed() == before


def test_a_rebase_in_conflict(shop):
    shop.commit()
    for branch in ("theirs", "ours"):
        shop.git("checkout", "-qb", branch, "main")
        shop.write("shop/till.py", f"def {branch}():\n    return '{branch}'\n")
        shop.commit()
    with pytest.raises(subprocess.CalledProcessError):
        shop.git("rebase", "theirs")
    assert shop.defined("theirs") + shop.defined("ours") == ["shop/till.py:2", "shop/till.py:5"]


def test_a_crash_in_the_background_is_shown_and_mended(project, monkeypatch, caplog):
    p = project(SHOP)
    p._tree = Tree.of_folder(WorkingTree(str(p.root)), p.cache, watched=True, patience=0.1)
    eventually(lambda: p.call("repo_map")["fresh"])
    with monkeypatch.context() as broken:
        broken.setattr(Batch, "commit", lambda *_, **__: 1 / 0)
        p.write("late.py", "def late(): pass\n")
        eventually(lambda: "Indexing failed (ZeroDivisionError" in p.text("find_definition", symbol="late"))
        assert not p.call("find_definition", symbol="late")["fresh"]
        assert "ZeroDivisionError" in Health(p.tree.index.folder).published()[0]
        assert any("ZeroDivisionError" in note for note in gather(p.tree).notes)
    eventually(lambda: p.defined("late"))
    assert eventually(lambda: gather(p.tree).notes == [])
    assert "Indexing failed" in caplog.text


def test_idle_workers_exit_and_come_back(project):
    p = project(SHOP)
    source = WorkingTree(str(p.root))
    indexer = Indexer(Index(p.cache, p.cache / "index"), source, Health(None), idle_seconds=0.05)
    for name in ("a.py", "b.py"):
        p.write(name, "x = 1\n")
        indexer.compare(source.list_files())
        assert indexer.backlog.wait(indexer.backlog.ticket, 60)
        assert indexer.ledger().database.stored(name)
        eventually(lambda: not indexer._lanes)


def test_a_slow_query_blocks_neither_saves_nor_other_queries(shop):
    with shop.context() as slow:
        shop.write("shop/cart.py", "def later(): pass\n")
        assert shop.defined("later") == ["shop/cart.py:1"]
        assert slow.snapshot.lines(slow.snapshot.by_path["shop/cart.py"])[0] == "class Cart:"


def test_a_cancelled_call_stops(shop):
    cancelled = threading.Event()
    cancelled.set()
    with pytest.raises(Cancelled):
        shop.tree.answer(parse_call("search_code", {"query": ".", "mode": "regex"}), cancelled=cancelled)
    assert shop.defined("Cart")
