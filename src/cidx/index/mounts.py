"""Which kind of file system a folder lies on."""

from __future__ import annotations

import os

_NETWORK = ("nfs", "cifs", "smb", "afp", "webdav", "davfs", "9p", "afs", "ceph", "lustre", "gpfs", "vboxsf", "drvfs")
_NETWORK_BY_FUSE = ("fuse.sshfs", "fuse.glusterfs", "fuse.rclone", "fuse.ceph")
_SHARED_WITH_A_HOST = ("fuse", "virtiofs", "fakeowner")


def is_on_network(folder: str) -> bool:
    """SQLite's write-ahead log needs memory that all processes share, which such a disk cannot give."""
    folder = os.path.realpath(folder)
    return folder.startswith("\\\\") or _kinds(folder)[0].startswith(_NETWORK + _NETWORK_BY_FUSE)


def may_change_unseen(folder: str) -> bool:
    """Whether a folder lies on, or holds, a file system that can change without this kernel's knowledge."""
    return any(kind.startswith(_NETWORK + _SHARED_WITH_A_HOST) for kind in _kinds(folder))


def _kinds(folder: str) -> list[str]:
    """Of the file system that holds the folder, and then of those mounted inside it."""
    import psutil

    try:
        disks = psutil.disk_partitions(all=True)
    except OSError:
        disks = []
    # Windows calls a mapped drive by its server's format, and remote.
    kinds = {os.path.join(d.mountpoint, ""): "smb" if "remote" in d.opts.split(",") else d.fstype for d in disks}
    folder = os.path.join(folder, "")
    holder = max((point for point in kinds if folder.startswith(point)), key=len, default="")
    return [kinds.get(holder, ""), *(kind for point, kind in kinds.items() if point.startswith(folder))]
