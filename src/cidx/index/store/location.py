"""Where indexes live: `<cache>/indexes/<root's name and hash>/[<commit>/]<format>-<time>.db`."""

from __future__ import annotations

import contextlib
import hashlib
import os
import re
import stat
import sys
import time
from pathlib import Path

from cidx.errors import UserError
from cidx.index.removal import remove_folder as remove_folder
from cidx.index.store.cache_path import preferred_cache_path
from cidx.index.store.format import format_version

UNUSED_FOR = 30 * 24 * 3600
KEPT_REVISIONS = 8
LIBRARIES = "libraries"  # the folder of the cache that holds the facts of installed dependencies


def preferred_cache_folder() -> Path:
    return Path(preferred_cache_path())


def temporary_cache_folder() -> Path | None:
    """None if there is no such folder that is this user's alone."""
    import tempfile

    try:
        folder = Path(tempfile.gettempdir(), f"cidx-{os.getuid() if sys.platform != 'win32' else 'cache'}")
        make_private(folder)
        status = folder.lstat()
    except OSError:
        return None
    if sys.platform != "win32" and (status.st_uid != os.getuid() or status.st_mode & 0o077):
        return None
    return folder if stat.S_ISDIR(status.st_mode) else None


def cache_folder() -> tuple[Path, str | None]:
    """A usable cache folder, and a note if it is not the preferred one."""
    preferred = preferred_cache_folder()
    try:
        make_private(preferred / "indexes")
        if os.access(preferred / "indexes", os.W_OK):
            keep_out_of_indexes(preferred / "indexes")
            return (_is_on_network(preferred) and temporary_cache_folder()) or preferred, None
        reason = "it is read-only"
    except OSError as error:
        reason = error.strerror or str(error)
    if (temporary := temporary_cache_folder()) is None:
        if os.path.isdir(preferred / "indexes"):
            return preferred, None  # as in a sandbox; what cannot be written there is kept in memory
        raise UserError(f"The cache folder {preferred} is unusable ({reason}). Set CIDX_CACHE_DIR to another.")
    return temporary, f"The cache folder {preferred} is unusable ({reason}), so {temporary} serves."


def _is_on_network(cache: Path) -> bool:
    """Finding out takes longer than a query, so a machine that has found the disk to be its own leaves a mark."""
    host = os.environ.get("COMPUTERNAME", "") if sys.platform == "win32" else os.uname().nodename
    mark = cache / "indexes" / f".local-{hashlib.sha256(os.fsencode(host)).hexdigest()[:12]}"
    if mark.exists():
        return False
    from cidx.index.mounts import is_on_network

    if is_on_network(str(cache)):
        return True
    with contextlib.suppress(OSError):
        mark.touch(mode=0o600)
    return False


def keep_out_of_indexes(folder: Path) -> None:
    """The cache may lie inside a root, which would then index its own index for ever."""
    with contextlib.suppress(OSError), open(folder / ".gitignore", "x") as rules:
        rules.write("*\n")


def make_private(folder: Path) -> None:
    """Makes a folder and its missing parents, readable by their owner only, since an index holds source."""
    if not folder.is_dir():
        if not folder.parent.exists():
            make_private(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)


def index_folder(cache: Path, root: str, commit: str | None = None) -> Path:
    name = re.sub(r"[^A-Za-z0-9_-]", "", os.path.basename(root))[:32]
    digest = hashlib.sha256(os.fsencode(os.path.normcase(root))).hexdigest()[:12]
    folder = cache / "indexes" / f"{name}-{digest}"
    return folder / commit if commit else folder


def revision_folders(folder: Path) -> list[Path]:
    """The revision indexes beside a working tree's, the most recently used first."""
    return sorted((path for path in _entries(folder) if path.is_dir()), key=_last_used, reverse=True)


def newest_file(folder: Path) -> Path | None:
    """Every process uses the newest file of its own format, so any of them can replace an index by adding one."""
    return max(files_of_this_format(folder), default=None)


def files_of_this_format(folder: Path) -> list[Path]:
    try:
        names = os.listdir(folder)
    except OSError:
        return []
    return [folder / name for name in names if name.endswith(".db") and name.startswith(format_version())]


def next_file(folder: Path) -> Path:
    newest = newest_file(folder)
    number = max(time.time_ns(), int(newest.stem.rpartition("-")[2], 16) + 1 if newest else 0)
    return folder / f"{format_version()}-{number:016x}.db"


def remove_file(path: Path) -> None:
    """On Windows a file that another process holds open stays, until it is removed as unused."""
    for ending in ("", "-wal", "-shm", "-journal"):
        with contextlib.suppress(OSError):
            os.unlink(f"{path}{ending}")


def remove_unused(cache: Path) -> None:
    """Removes the indexes, unpacked sources and libraries' facts that nothing has used for 30 days."""
    oldest = time.time() - UNUSED_FOR
    for folder in (*_entries(cache / "indexes"), *_entries(cache / "sources"), *_entries(cache / LIBRARIES)):
        if _last_used(folder) < oldest and folder.is_dir():
            remove_folder(folder)
        elif folder.parent.name == "indexes":
            for path in _entries(folder):
                if _last_used(path) < oldest:
                    remove_folder(path) if path.is_dir() else remove_file(path)


def mark_used(*paths: Path) -> None:
    for path in paths:
        with contextlib.suppress(OSError):
            os.utime(path)


def _entries(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def _last_used(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
