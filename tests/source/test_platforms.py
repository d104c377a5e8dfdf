"""What Windows, macOS, network disks and sandboxes do differently."""

import os
import shutil
import stat
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest

from cidx.errors import UserError
from cidx.index.removal import remove_folder
from cidx.index.source import disk, names
from cidx.index.source.listers import GitLister
from cidx.index.source.root import find_root
from cidx.index.store import location
from cidx.index.watch.portable import WatchdogWatcher
from cidx.spelling import local_path
from support.processes import COMMAND, SHOP, cli, environment, eventually


@pytest.mark.parametrize(
    ("given", "on_windows", "elsewhere"),
    [
        ("/c/shop/cart.py", "C:/shop/cart.py", "/c/shop/cart.py"),
        ("/mnt/d/shop", "D:/shop", "/mnt/d/shop"),
        ("/code/shop", "/code/shop", "/code/shop"),
        ("\\\\?\\C:\\shop\\cart.py", "C:/shop/cart.py", "C:/shop/cart.py"),
        ("\\\\?\\UNC\\host\\shop", "//host/shop", "//host/shop"),
        ("file:///c%3A/my%20shop", "c:/my shop", "c:/my shop"),
    ],
)
def test_spellings_of_an_absolute_path(given, on_windows, elsewhere):
    assert (local_path(given, windows=True), local_path(given, windows=False)) == (on_windows, elsewhere)


def test_a_path_of_over_260_characters_is_indexed(project):
    p, path = project("#- a.py\n"), "/".join(["deep" * 15] * 5) + "/far.py"
    os.makedirs(names.of_any_length(str((p.root / path).parent)))
    with open(names.of_any_length(str(p.root / path)), "w") as file:
        file.write("def far(): ...\n")
    assert p.defined("far") == [f"{path}:1"]


def test_a_sweep_and_a_single_look_agree(project):
    p = project("#- a.py\nx = 1\n#- inner/é.py\n")
    found = dict(disk.statuses(str(p.root), ["a.py", "inner/é.py", "inner", "absent.py", "absent/a.py"]))
    assert sorted(found) == ["a.py", "inner", "inner/é.py"] and stat.S_ISDIR(found["inner"].st_mode)
    one, swept = disk.lstat(str(p.root / "a.py")), found["a.py"]
    assert (one.st_size, one.st_ctime_ns, one.st_ino) == (6, swept.st_ctime_ns, swept.st_ino)
    assert disk.entries(str(p.root)) == {"a.py": False, "inner": True}


def test_saving_does_not_fail_while_a_server_watches(project):
    p = project("#- cart.py\ndef version_0(): ...\n")
    assert p.defined("version_0")
    for number in range(1, 150):
        (p.root / "cart.tmp").write_text("x = 1\n" * 5000 + f"def version_{number}(): ...\n")
        os.replace(p.root / "cart.tmp", p.root / "cart.py")
        threading.Event().wait(0.005)
    assert p.defined("version_149") == ["cart.py:5001"]


@pytest.mark.skipif(sys.platform != "win32", reason="junctions are Windows'")
def test_a_junction_is_a_link(project, tmp_path):
    import _winapi

    p, outside = project("#- a.py\n"), tmp_path / "outside"
    outside.mkdir()
    (outside / "far.py").write_text("def tangerine(): ...\n")
    try:
        _winapi.CreateJunction(str(outside), str(p.root / "inner"))
    except OSError:
        pytest.skip("this system makes no junctions")
    assert p.indexed() == ["a.py"]


def test_read_only_files_do_not_keep_a_folder(tmp_path):
    pack = tmp_path / "copy/objects/1.pack"
    pack.parent.mkdir(parents=True)
    pack.touch()
    pack.chmod(stat.S_IREAD)
    remove_folder(tmp_path / "copy")
    assert not (tmp_path / "copy").exists()


def test_git_is_asked_about_a_name_however_the_disk_spells_it(project):
    p = project("#- Shop/Cart.py\n#- caf\u00e9.py\n")
    p.commit()
    assert GitLister(str(p.root)).files(["Shop/cart.py"]) == ["Shop/Cart.py"]
    assert "caf\u00e9.py" in GitLister(str(p.root)).files(["cafe\u0301.py"])


@pytest.mark.skipif(sys.platform == "win32", reason="a watched folder cannot be moved there")
def test_watchdog_reports_again_from_a_root_that_has_come_back(tmp_path):
    root = tmp_path.resolve() / "shop"
    root.mkdir()
    watcher = WatchdogWatcher(str(root))
    root.rename(tmp_path / "moved")
    root.mkdir()
    watcher.watch(str(root))
    (root / "new.py").touch()
    eventually(lambda: "new.py" in (watcher.drain() or ()))
    watcher.close()


def test_an_index_is_kept_off_a_network_disk(tmp_path, monkeypatch):
    shared = SimpleNamespace(mountpoint=str(tmp_path.resolve() / "home"), fstype="nfs4", opts="rw")
    monkeypatch.setattr("psutil.disk_partitions", lambda all: [shared])
    for folder, used in (("home", location.temporary_cache_folder()), ("homely", tmp_path / "homely/cache")):
        monkeypatch.setenv("CIDX_CACHE_DIR", str(tmp_path / folder / "cache"))
        assert location.cache_folder() == (used, None)


def test_a_server_does_not_index_its_clients_own_folder(tmp_path, monkeypatch):
    (tmp_path / "resources/app").mkdir(parents=True)
    (tmp_path / "resources/app/product.json").touch()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UserError, match="holds a program"):
        find_root(None, serving=True)
    assert find_root(None) == find_root(".", serving=True) == tmp_path.resolve()


@pytest.mark.skipif(os.name == "nt" or (os.geteuid() == 0 and not shutil.which("setpriv")), reason="needs modes")
@pytest.mark.parametrize("has_temporary_folder", [True, False])
def test_a_read_only_cache_is_read_and_changes_are_still_seen(project, tmp_path, has_temporary_folder):
    p, temporary = project(SHOP), tmp_path / "temporary"
    eventually(lambda: cli(p, "index") and "looked at" not in cli(p, "index", "-v").stderr)
    temporary.mkdir()
    if not has_temporary_folder:
        (temporary / f"cidx-{os.getuid()}").touch()
    for path in (*p.cache.rglob("*"), p.cache):
        path.chmod(0o500)

    def define(name):
        bound = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
        command = [*bound, *COMMAND, "def", name, "-v", "--repo", str(p.root)]
        return subprocess.run(command, env=environment(p, TMPDIR=str(temporary)), capture_output=True, text=True)

    unchanged = define("Cart")
    assert unchanged.stdout.startswith("shop/cart.py:1") and "looked at" not in unchanged.stderr
    assert not list(temporary.rglob("*.db"))
    p.write("new.py", "def just_saved(): ...\n")
    changed = define("just_saved").stdout
    assert "new.py:1" in changed and ("kept in memory" in changed) != has_temporary_folder
