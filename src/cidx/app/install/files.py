"""A set of file changes that is checked as a whole, then written atomically file by file, or rolled back."""

import contextlib
import os
import shutil
import sys
from pathlib import Path

from cidx.errors import UserError


class Changes:
    """Reads see the changes made so far; the disk sees none until `apply`. A content of None is a missing file."""

    def __init__(self) -> None:
        self._before: dict[Path, bytes | None] = {}
        self._after: dict[Path, bytes | None] = {}
        self._spare_folders: set[Path] = set()

    def read(self, path: Path) -> bytes | None:
        if path not in self._before:
            try:
                self._before[path] = _read(path)
            except OSError as error:
                raise UserError(f"{path} cannot be read: {error.strerror}. Fix that and try again.") from error
        return self._after.get(path, self._before[path])

    def write(self, path: Path, content: bytes | None) -> None:
        if content == self.read(path):
            return
        existing = next(filter(os.path.exists, (path, *path.parents)))
        folder = path.parent if existing == path else existing
        if not folder.is_dir():
            raise UserError(f"{path} cannot be written: {folder} is not a folder. Move it away and try again.")
        if locked := next((place for place in (existing, folder) if not os.access(place, os.W_OK)), None):
            raise UserError(f"{locked} is read-only. Make it writable and try again.")
        self._after[path] = content

    def remove_if_empty(self, folder: Path) -> None:
        self._spare_folders.add(folder)

    def apply(self) -> None:
        done: list[Path] = []
        try:
            for path, content in self._after.items():
                # A running agent may rewrite its settings at any time.
                if _read(path) != self._before[path]:
                    raise UserError(f"{path} changed while cidx was editing it. Nothing was changed; try again.")
                self._spare_folders.update(missing_folders(path))
                _replace(path, content)
                done.append(path)
        except BaseException as error:
            for written in reversed(done):
                with contextlib.suppress(OSError):
                    _replace(written, self._before[written])
            if isinstance(error, OSError):
                raise UserError(f"{path} cannot be written: {error.strerror}. Nothing was changed.") from error
            raise
        finally:
            for folder in sorted(self._spare_folders, reverse=True):
                with contextlib.suppress(OSError):
                    folder.rmdir()


def missing_folders(path: Path) -> list[Path]:
    return [folder for folder in path.parents if not os.path.exists(folder)]


def _read(path: Path) -> bytes | None:
    if os.path.exists(path) and not path.is_file():
        raise UserError(f"{path} is not a file. Move it away and try again.")
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _replace(path: Path, content: bytes | None) -> None:
    if content is None:
        path.unlink(missing_ok=True)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with scratch.open("xb") as file:
            # Before the content, which may hold tokens.
            can_stand_in = not path.exists() or _make_alike(path, scratch)
            if can_stand_in:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        scratch.replace(path) if can_stand_in else path.write_bytes(content)
    finally:
        scratch.unlink(missing_ok=True)


def _make_alike(path: Path, scratch: Path) -> bool:
    """False if a new file cannot be all that the old one is: it has a second name, or an owner that cannot be given."""
    status = path.stat()
    if sys.platform != "win32":
        try:
            os.chown(scratch, status.st_uid, status.st_gid)
        except PermissionError:
            return False
    shutil.copymode(path, scratch)
    return status.st_nlink == 1
