"""An archive becomes a folder of regular files, or a clear error that leaves nothing behind."""

import io
import os
import random
import stat
import tarfile
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from cidx.errors import UserError
from cidx.index.source import copies
from cidx.index.source.archive import is_archive, unpack

both_formats = pytest.mark.parametrize("name", ["a.zip", "a.tar.gz"])


def pack(path, files, links=()):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
            for name, target in links:
                link = zipfile.ZipInfo(name)
                link.external_attr = (stat.S_IFLNK | 0o777) << 16
                archive.writestr(link, target)
        return path
    with tarfile.open(path, "w" if path.suffix == ".tar" else f"w:{path.suffix[1:]}") as archive:
        for name, target in links:
            link = tarfile.TarInfo(name)
            link.type, link.linkname = tarfile.SYMTYPE, target
            archive.addfile(link)
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return path


def unpacked(archive):
    root = unpack(archive, archive.parent / "cache")
    return {path.relative_to(root).as_posix(): path.read_text() for path in root.rglob("*") if not path.is_dir()}


def assert_refused(archive, message):
    with pytest.raises(UserError, match=message) as refusal:
        unpacked(archive)
    assert archive.name in str(refusal.value)
    assert not list(archive.parent.glob("cache/sources/*"))


@pytest.mark.parametrize("name", ["a.zip", "a.tar", "a.tar.gz", "a.tar.bz2", "a.tar.xz"])
def test_one_top_folder_is_stripped(tmp_path, name):
    files = {"./v1/a.py": "a", "v1/pkg/é.py": "b", "__MACOSX/v1/._a.py": "", "._v1": ""}
    assert unpacked(pack(tmp_path / name, files)) == {"a.py": "a", "pkg/é.py": "b"}


@pytest.mark.parametrize("files", [{"a.py": "a"}, {"x/a.py": "a", "y/b.py": "b"}, {"x/a.py": "a", "b.py": "b"}, {}])
def test_other_layouts_are_kept(tmp_path, files):
    assert unpacked(pack(tmp_path / "a.zip", files)) == files


@both_formats
def test_links_and_git_data_are_dropped(tmp_path, name):
    files = {"a.py": "a", ".git/config": "", "sub/.GIT": "", "up/b.py": "b"}
    assert unpacked(pack(tmp_path / name, files, [("up", ".."), ("c.py", "a.py")])) == {"a.py": "a", "up/b.py": "b"}


def test_names_that_the_disk_cannot_hold_are_skipped(tmp_path):
    files = {"a": "a", "a/b": "", "d/e": "e", "d": "", "n" * 300: "", "w\\x.py": "x"}
    assert unpacked(pack(tmp_path / "a.tar.gz", files)) == {"a": "a", "d/e": "e", "w/x.py": "x"}


@both_formats
@pytest.mark.parametrize("entry", ["../out.py", "a/../../out.py", "..\\out.py", "{}/out.py"])
def test_an_entry_that_points_outside_is_refused(tmp_path, name, entry):
    assert_refused(pack(tmp_path / name, {"a.py": "", entry.format(tmp_path): ""}), "points outside")
    assert not list(tmp_path.rglob("out.py"))


@both_formats
@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data[:900] + b"?" * 9 + data[909:], bytes.lower]
)
def test_a_broken_archive_is_refused(tmp_path, name, damage):
    archive = pack(tmp_path / name, {"a.py": random.Random(1).randbytes(2000).hex(), "b.py": "b"})
    archive.write_bytes(damage(archive.read_bytes()))
    assert_refused(archive, "cannot be unpacked")


def test_a_missing_archive_is_refused(tmp_path):
    assert_refused(tmp_path / "a.zip", "not found")


@both_formats
@pytest.mark.parametrize(("limit", "message"), [("MOST_BYTES", "unpacks to more than"), ("MOST_FILES", "than 2 files")])
def test_limits(tmp_path, monkeypatch, name, limit, message):
    monkeypatch.setattr(copies, limit, 2)
    assert_refused(pack(tmp_path / name, dict.fromkeys("abc", "x")), message)


def test_a_copy_is_shared_and_marked_as_used_until_the_archive_changes(tmp_path):
    archive = pack(tmp_path / "a.zip", {"a.py": "old"})
    with ThreadPoolExecutor(4) as pool:
        (root,) = set(pool.map(unpack, [archive] * 4, [tmp_path / "cache"] * 4))
    assert list(root.parent.iterdir()) == [root]
    assert os.name == "nt" or stat.S_IMODE(root.stat().st_mode) == 0o700
    os.utime(root, (1, 1))
    assert unpack(archive, tmp_path / "cache").stat().st_mtime > 1
    assert unpacked(pack(archive, {"a.py": "newer"})) == {"a.py": "newer"}


def test_a_folder_is_not_an_archive(tmp_path):
    (tmp_path / "x.zip").mkdir()
    assert [is_archive(str(tmp_path / name)) for name in ("x.zip", "y.ZIP", "y.tgz", "y")] == [False, True, True, False]
