"""`disk` on Windows.

Python's own calls would not do: `lstat` opens each file and hides the change time, `scandir` hides it too, and `open`
makes an editor's save fail for as long as the file is open.
"""

from __future__ import annotations

import contextlib
import ctypes
import os
import stat
import struct
import sys
from collections.abc import Iterable, Iterator
from ctypes import wintypes
from typing import NamedTuple

from cidx.index.source import names

assert sys.platform == "win32"

_READ_ATTRIBUTES, _LIST_FOLDER, _READ = 0x80, 0x1, 0x80000000
_SHARE_ALL, _OPEN_EXISTING = 0x7, 3
_FOLDERS_TOO, _THE_LINK_ITSELF, _OVERLAPPED = 0x02000000, 0x00200000, 0x40000000
_TAG_INFO, _FULL_DIRECTORY_INFO, _ANY_CASE = 9, 14, 0x40
_NO_MORE_FILES, _END_OF_FILE, _IO_PENDING = 18, 38, 997
_NAME_SURROGATE = 0x20000000  # in the tag of a symbolic link or a junction, and not of a cloud file
_REQUEST_OPLOCK = 0x90240
_READ_AND_HANDLE_OPLOCK = struct.pack("<HHII", 1, 12, 0x1 | 0x2, 0x1)
_UNIX_EPOCH = 116_444_736_000_000_000  # in Windows' steps of 100 ns
_ENTRY = struct.Struct("<I4xq8xqqq8xIII")  # of FILE_FULL_DIR_INFO, up to the name
_ATTRIBUTES = struct.Struct("<q8xqq8xqI4x")  # FILE_NETWORK_OPEN_INFORMATION
_LISTING_BYTES = _SPARE_BYTES = 1 << 16

_native = ctypes.WinDLL("ntdll")
_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateFileW.restype = _kernel.CreateEventW.restype = wintypes.HANDLE
_INVALID = wintypes.HANDLE(-1).value


class Status(NamedTuple):
    st_mode: int
    st_size: int
    st_mtime_ns: int
    st_ctime_ns: int
    st_ino: int  # a listing has no file id, so the time of creation stands in


class _Overlapped(ctypes.Structure):
    _fields_ = (("status", ctypes.c_void_p * 2), ("offset", wintypes.DWORD * 2), ("event", wintypes.HANDLE))


class _Name(ctypes.Structure):
    _fields_ = (("length", wintypes.USHORT), ("room", wintypes.USHORT), ("text", wintypes.LPWSTR))


class _Object(ctypes.Structure):
    _fields_ = (
        ("length", wintypes.ULONG),
        ("folder", wintypes.HANDLE),
        ("name", ctypes.POINTER(_Name)),
        ("flags", wintypes.ULONG),
        ("security", ctypes.c_void_p * 2),
    )


def lstat(path: str) -> Status:
    """Leaves an ordinary file unopened, since even a handle that reads nothing would keep it from being replaced."""
    text = names.of_any_length(os.path.abspath(path)).replace("\\\\?", "\\??", 1)
    length = len(text.encode("utf-16-le", "surrogatepass"))
    named = _Object(ctypes.sizeof(_Object), None, ctypes.pointer(_Name(length, length, text)), _ANY_CASE)
    found, tag = ctypes.create_string_buffer(_ATTRIBUTES.size), 0
    if failure := _native.NtQueryFullAttributesFile(ctypes.byref(named), found):
        raise ctypes.WinError(_native.RtlNtStatusToDosError(failure))
    created, written, changed, size, attributes = _ATTRIBUTES.unpack(found.raw)
    if attributes & stat.FILE_ATTRIBUTE_REPARSE_POINT:
        with _opened(path, _READ_ATTRIBUTES, _FOLDERS_TOO | _THE_LINK_ITSELF) as handle:
            if not _kernel.GetFileInformationByHandleEx(handle, _TAG_INFO, found, 8):
                raise ctypes.WinError(ctypes.get_last_error())
        (tag,) = struct.unpack_from("<4xI", found)
    return _status(created, written, changed, size, attributes, tag)


def statuses(root: str, paths: Iterable[str]) -> Iterator[tuple[str, Status]]:
    """Each folder is listed once, and no file is opened, unless git spells its name in another case."""
    by_folder: dict[str, list[str]] = {}
    for path in paths:
        by_folder.setdefault(names.parent(path), []).append(path)
    for folder, inside in by_folder.items():
        try:
            listed = dict(_listing(names.absolute(root, folder)))
        except OSError:
            continue
        for path in inside:
            with contextlib.suppress(OSError):
                yield path, listed.get(path.rpartition("/")[2]) or lstat(names.absolute(root, path))


def entries(folder: str) -> dict[str, bool | None]:
    return {
        name: None if each.st_mode == stat.S_IFLNK else stat.S_ISDIR(each.st_mode) for name, each in _listing(folder)
    }


def read(path: str) -> bytes | None:
    while stat.S_ISREG((status := lstat(path)).st_mode):
        if (data := _read_in_one_go(path, 2 * status.st_size + _SPARE_BYTES)) is not None:
            return data
    return None


def _read_in_one_go(path: str, most: int) -> bytes | None:
    """The file is open for four system calls, under an opportunistic lock if one is granted.

    Whoever needs the file meanwhile waits for that lock, and does not fail. None if it has outgrown `most` bytes.
    """
    buffer, count, granted = ctypes.create_string_buffer(most), wintypes.DWORD(), ctypes.create_string_buffer(24)
    lock, reading = (_Overlapped(event=_kernel.CreateEventW(None, True, False, None)) for _ in range(2))
    request = (_READ_AND_HANDLE_OPLOCK, len(_READ_AND_HANDLE_OPLOCK), granted, len(granted), None, ctypes.byref(lock))
    is_locked = False
    try:
        with _opened(path, _READ, _OVERLAPPED) as handle:
            is_locked = not _kernel.DeviceIoControl(handle, _REQUEST_OPLOCK, *request) and _is_pending()
            has_begun = _kernel.ReadFile(handle, buffer, most, None, ctypes.byref(reading)) or _is_pending()
            is_read = has_begun and _kernel.GetOverlappedResult(handle, ctypes.byref(reading), ctypes.byref(count), 1)
            if not is_read and ctypes.get_last_error() != _END_OF_FILE:
                raise ctypes.WinError(ctypes.get_last_error())
    finally:
        if is_locked:  # closing ends the request, which then writes to its buffers
            _kernel.WaitForSingleObject(wintypes.HANDLE(lock.event), -1)
        for each in (lock, reading):
            _kernel.CloseHandle(wintypes.HANDLE(each.event))
    return ctypes.string_at(buffer, count.value) if count.value < most else None


def _is_pending() -> bool:
    return ctypes.get_last_error() == _IO_PENDING


def _listing(folder: str) -> Iterator[tuple[str, Status]]:
    buffer = ctypes.create_string_buffer(_LISTING_BYTES)
    with _opened(folder, _LIST_FOLDER, _FOLDERS_TOO) as handle:
        while _kernel.GetFileInformationByHandleEx(handle, _FULL_DIRECTORY_INFO, buffer, len(buffer)):
            start, step = 0, 1
            while step:
                step, created, written, changed, size, attributes, length, tag = _ENTRY.unpack_from(buffer, start)
                name = ctypes.wstring_at(ctypes.addressof(buffer) + start + _ENTRY.size, length // 2)
                if name not in (".", ".."):
                    yield names.from_disk(name), _status(created, written, changed, size, attributes, tag)
                start += step
        if ctypes.get_last_error() != _NO_MORE_FILES:
            raise ctypes.WinError(ctypes.get_last_error())


def _status(created: int, written: int, changed: int, size: int, attributes: int, tag: int) -> Status:
    mode = stat.S_IFDIR if attributes & stat.FILE_ATTRIBUTE_DIRECTORY else stat.S_IFREG
    if attributes & stat.FILE_ATTRIBUTE_REPARSE_POINT and tag & _NAME_SURROGATE:
        mode = stat.S_IFLNK
    return Status(mode, size, (written - _UNIX_EPOCH) * 100, ((changed or written) - _UNIX_EPOCH) * 100, created)


@contextlib.contextmanager
def _opened(path: str, access: int, flags: int) -> Iterator[wintypes.HANDLE]:
    handle = wintypes.HANDLE(_open(path, access, flags))
    try:
        yield handle
    finally:
        _kernel.CloseHandle(handle)


def _open(path: str, access: int, flags: int) -> int:
    long_path = ctypes.c_wchar_p(names.of_any_length(path))
    handle: int = _kernel.CreateFileW(long_path, wintypes.DWORD(access), _SHARE_ALL, None, _OPEN_EXISTING, flags, None)
    if handle == _INVALID:
        raise ctypes.WinError(ctypes.get_last_error())
    return handle
