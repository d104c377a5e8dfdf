#!/usr/bin/env python3
"""Sets up `.venv` on first use, then runs cidx, or with `test` the tests. It needs only Python 3.11+ and pip.

python3 run.py refs Tree.answer   any cidx command
python3 run.py test               the tests; further arguments go to pytest
"""

import compileall
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")


def set_up(extras: str) -> None:
    """Installs again only when the dependencies have changed."""
    pins = hashlib.sha256(b"".join((HERE / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")))
    done = VENV / f"installed-{extras}-{pins.hexdigest()[:12]}"
    if done.exists():
        return
    print(f"Setting up {VENV}", file=sys.stderr)
    try:
        if not any(PROGRAMS.glob("pip*")):
            venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        install = [
            "install",
            "--quiet",
            "--constraint",
            "constraints.txt",
            "--editable",
            f".[{extras}]" if extras else ".",
        ]
        subprocess.run(
            [PROGRAMS / "python", "-m", "pip", *install],
            cwd=HERE,
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr,
            check=True,
        )
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Set-up failed: {error}\nIt needs a package index, and on Debian the python3-venv package.")
    # pip compiles no editable install, and Python may be set never to. A query is mostly start-up time.
    compileall.compile_dir(HERE / "src", quiet=1)
    done.touch()


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an older Python meets first
        sys.exit("cidx needs Python 3.11 or later. Run this script with a newer one.")
    if arguments[:1] == ["test"]:
        set_up("test")
        return subprocess.call([PROGRAMS / "python", "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=HERE)
    set_up("")
    return subprocess.call([PROGRAMS / "cidx", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
