"""Folders in the cache that hold a copy of an archive or a remote repository, and what may be written into them."""

import contextlib
import errno
import hashlib
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from cidx.errors import UserError
from cidx.index.removal import remove_folder
from cidx.index.source.names import of_any_length
from cidx.index.source.selection import MOST_FILES

MOST_BYTES = 4 * 1024**3

_WINDOWS_FORBIDS = r'(?i)[<>:"|?*\x00-\x1f]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)'
# The name is too long or badly encoded, or a file and a folder share it (perhaps only when case is ignored).
_NAME_FAULTS = frozenset({errno.EEXIST, errno.EILSEQ, errno.EINVAL, errno.EISDIR, errno.ENAMETOOLONG, errno.ENOTDIR})


def folder_for(cache: Path, label: str, identity: str) -> Path:
    """Where the copy called `identity` lives. An existing one is marked as used, which keeps it from expiring."""
    sources = cache / "sources"
    sources.mkdir(mode=0o700, parents=True, exist_ok=True)
    digest = hashlib.sha256(identity.encode(errors="backslashreplace")).hexdigest()[:16]
    folder = sources / f"{re.sub(r'[^A-Za-z0-9_-]+', '-', label)[:40].strip('-') or 'source'}-{digest}"
    with contextlib.suppress(FileNotFoundError):
        os.utime(folder)
    return folder


@contextlib.contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """A scratch folder that becomes `folder` if the block succeeds. Of several processes, the first one wins."""
    scratch = Path(tempfile.mkdtemp(prefix="partial-", dir=folder.parent))
    try:
        yield scratch
        try:
            scratch.rename(folder)
        except OSError:
            if not folder.is_dir():
                raise
    finally:
        remove_folder(scratch)


def check_limits(source: str, files: int, size: int) -> None:
    if files > MOST_FILES:
        excess = f"has more than {MOST_FILES:,} files"
    elif size > MOST_BYTES:
        excess = f"unpacks to more than {MOST_BYTES / 1024**3:g} GiB"
    else:
        return
    raise UserError(f"{source} {excess}. Put the part that you need in a folder, and pass that to --repo.")


def is_kept(parts: tuple[str, ...]) -> bool:
    """Whether a path is one to copy: not git's own data, and with no part that could lead out of the folder."""
    if any(part in ("", ".", "..") or part.lower() == ".git" for part in parts):
        return False
    return sys.platform != "win32" or not any("\\" in part or re.search(_WINDOWS_FORBIDS, part) for part in parts)


def create(root: Path, parts: tuple[str, ...]) -> BinaryIO | None:
    """Open a file of the copy for writing, or return None if this file system cannot hold its name."""
    path = Path(of_any_length(str(root.joinpath(*parts))))
    try:
        os.makedirs(path.parent, exist_ok=True)
        return path.open("wb")
    except OSError as error:
        is_too_long = sys.platform == "win32" and error.errno == errno.ENOENT and os.path.isdir(root)
        if is_too_long or error.errno in _NAME_FAULTS or os.path.isdir(path):
            return None
        raise
    except (ValueError, RecursionError):
        return None
