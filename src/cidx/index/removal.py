"""Removing a folder of the cache."""

import contextlib
import os
import stat
import sys
from pathlib import Path


def remove_folder(folder: Path) -> None:
    """As much of it as can be removed."""
    import shutil

    shutil.rmtree(folder, ignore_errors=True)
    if sys.platform == "win32" and folder.exists():  # git's packs are read-only, and Windows will not delete those
        for parent, _, files in os.walk(folder):
            for name in files:
                with contextlib.suppress(OSError):
                    os.chmod(os.path.join(parent, name), stat.S_IWRITE)
        shutil.rmtree(folder, ignore_errors=True)
