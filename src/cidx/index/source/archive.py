"""Unpacks a zip or tar archive into the cache, as a plain folder of regular files."""

import contextlib
import functools
import re
import shutil
import stat
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from cidx.errors import UserError
from cidx.index.source import copies

_SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tar.xz", ".txz")
_FINDER_METADATA = "__MACOSX"
_LONGEST_TAR_PADDING = 1 << 20


@dataclass(frozen=True, slots=True)
class _Entry:
    name: str
    size: int
    is_folder: bool
    open: Callable[[], IO[bytes]] | None  # None for all but regular files


def is_archive(text: str) -> bool:
    """Whether a --repo value names an archive. A folder called `x.zip` is a folder."""
    return text.lower().endswith(_SUFFIXES) and not Path(text).is_dir()


def unpack(archive: Path, cache: Path) -> Path:
    """Return a folder with the archive's files, less a single top folder. It is reused until the archive changes."""
    try:
        status = archive.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UserError(f"{archive} is not a file. Pass a folder, an archive or a git URL to --repo.")
        identity = (archive.resolve(), status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        folder = copies.folder_for(cache, archive.name, repr(identity))
        if not folder.is_dir():
            with copies.staged(folder) as scratch:
                _extract(archive, scratch)
    except FileNotFoundError as error:
        raise UserError(f"{archive} was not found. Check the path given to --repo.") from error
    except _read_errors() as error:
        cause = str(error).partition("\n")[0].rstrip(":") or "it is cut short"
        raise UserError(f"{archive} cannot be unpacked: {cause}. Fetch it again, or unpack it yourself.") from error
    return folder


def _read_errors() -> tuple[type[Exception], ...]:
    import lzma
    import tarfile
    import zipfile
    import zlib

    # zipfile raises RuntimeError for a password or an unknown compression method.
    general = (EOFError, OSError, RuntimeError, ValueError)
    return (*general, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile, zlib.error)


def _extract(archive: Path, root: Path) -> None:
    with _zip_entries(archive) if archive.suffix.lower() == ".zip" else _tar_entries(archive) as listing:
        entries = _vetted(archive, listing)
        skipped = int(_has_one_top_folder(entries))
        for parts, entry in entries:
            if entry.open and copies.is_kept(parts) and (target := copies.create(root, parts[skipped:])):
                with target, entry.open() as content:
                    shutil.copyfileobj(content, target)


def _vetted(archive: Path, listing: Iterator[_Entry]) -> list[tuple[tuple[str, ...], _Entry]]:
    """Each entry with the parts of its path. The whole list is checked before anything is written."""
    entries: list[tuple[tuple[str, ...], _Entry]] = []
    size = 0
    for count, entry in enumerate(listing, 1):
        name = entry.name.replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if ".." in parts or re.match(r"/|[A-Za-z]:/", name):
            raise UserError(
                f"{archive} has an entry that points outside it: {entry.name!r}. "
                "If you trust it, unpack it yourself and pass the folder to --repo."
            )
        size += entry.size
        copies.check_limits(str(archive), count, size)
        if parts and parts[0] != _FINDER_METADATA and not parts[-1].startswith("._"):
            entries.append((parts, entry))
    return entries


def _has_one_top_folder(entries: list[tuple[tuple[str, ...], _Entry]]) -> bool:
    tops = {parts[0] for parts, _ in entries}
    return len(tops) == 1 and all(len(parts) > 1 or entry.is_folder for parts, entry in entries)


@contextlib.contextmanager
def _zip_entries(archive: Path) -> Iterator[Iterator[_Entry]]:
    import zipfile

    def describe(member: zipfile.ZipInfo) -> _Entry:
        is_folder = member.filename.endswith(("/", "\\"))
        regular = not is_folder and stat.S_IFMT(member.external_attr >> 16) in (0, stat.S_IFREG)
        opener = functools.partial(opened.open, member) if regular else None
        return _Entry(member.filename, member.file_size, is_folder, opener)

    with zipfile.ZipFile(archive) as opened:
        yield map(describe, opened.infolist())


@contextlib.contextmanager
def _tar_entries(archive: Path) -> Iterator[Iterator[_Entry]]:
    import tarfile

    def listing() -> Iterator[_Entry]:
        for member in opened:
            opener = functools.partial(tarfile.ExFileObject, opened, member) if member.isreg() else None
            yield _Entry(member.name, max(member.size, 0), member.isdir(), opener)
        # tarfile takes a damaged header for the end. Reading on makes the decompressor verify its checksum.
        if opened.fileobj.read(_LONGEST_TAR_PADDING).strip(b"\0"):
            raise tarfile.ReadError("an entry's header is damaged")

    with tarfile.open(archive, encoding="utf-8") as opened:
        yield listing()
