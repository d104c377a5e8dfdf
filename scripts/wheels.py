"""Checks that what run.py installs comes as wheels on every supported platform and Python, by asking pip.

    python scripts/wheels.py

pip's --platform does not apply to environment markers, so they are evaluated here, and pip is asked for each package
that remains. Run it with the Python of `.venv`, whose installed packages say what each depends on.
"""

import argparse
import subprocess
import sys
import tempfile
import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PROJECT = Path(__file__).resolve().parent.parent
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
PLATFORMS = {  # pip's tag: sys_platform, platform_system, platform_machine, platform_release
    "macosx_13_0_x86_64": ("darwin", "Darwin", "x86_64", "22.0.0"),
    "macosx_13_0_arm64": ("darwin", "Darwin", "arm64", "22.0.0"),
    "win_amd64": ("win32", "Windows", "AMD64", "10"),
    "manylinux_2_28_x86_64": ("linux", "Linux", "x86_64", "5.4.0"),
    "manylinux_2_28_aarch64": ("linux", "Linux", "aarch64", "5.4.0"),
}


def needed(platform: str, python: str) -> list[str]:
    """Every package that the two commands of the README install there, as pinned."""
    names = ("sys_platform", "platform_system", "platform_machine", "platform_release")
    environment = dict(zip(names, PLATFORMS[platform], strict=True))
    environment |= {"python_version": python, "python_full_version": f"{python}.0"}
    environment["os_name"] = "nt" if platform.startswith("win") else "posix"

    def applying(lines: list[str], extras: tuple[str, ...] = ()) -> list[Requirement]:
        cases = [environment | {"extra": extra} for extra in ("", *extras)]
        return [each for each in map(Requirement, lines) if not each.marker or any(map(each.marker.evaluate, cases))]

    lines = (line.partition("#")[0] for line in (PROJECT / "constraints.txt").read_text().splitlines())
    pins = {canonicalize_name(each.name): each.specifier for each in applying([line for line in lines if line])}
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    pending, seen = applying(project["dependencies"] + project["optional-dependencies"]["test"]), set()
    while pending:
        requirement = pending.pop()
        if (key := (canonicalize_name(requirement.name), *sorted(requirement.extras))) not in seen:
            seen.add(key)
            for installed in metadata.distributions(name=requirement.name):
                pending += applying(installed.requires or [], key[1:])
    return sorted({f"{name}{pins.get(name, '')}" for name, *_ in seen})


def pip(platform: str, python: str, *command: str) -> subprocess.CompletedProcess[str]:
    """pip knows that a newer macOS runs older wheels, but not that a newer glibc does."""
    machine = PLATFORMS[platform][2]
    older = [f"manylinux_2_{minor}_{machine}" for minor in range(5, 28)] + [f"manylinux2014_{machine}"]
    tags = [f"--platform={tag}" for tag in (platform, *(older if "linux" in platform else ()))]
    options = ["--quiet", "--no-deps", "--only-binary=:all:", f"--python-version={python}", *tags]
    arguments = [sys.executable, "-m", "pip", *command, *options, *needed(platform, python)]
    return subprocess.run(arguments, capture_output=True, text=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--install", nargs=2, metavar=("PLATFORM", "FOLDER"), help="put one platform's wheels there")
    if install := parser.parse_args().install:
        done = pip(install[0], PYTHONS[0], "install", "--no-compile", "--target", install[1])
        print(done.stderr, end="", file=sys.stderr)
        return done.returncode
    status = 0
    with tempfile.TemporaryDirectory() as folder:
        for platform in PLATFORMS:
            for python in PYTHONS:
                done = pip(platform, python, "download", "--dest", folder)
                outcome = done.stderr.strip().rpartition("ERROR: ")[2].partition("\n")[0] if done.returncode else "ok"
                print(f"{platform:24} {python}  {outcome}", flush=True)
                status |= bool(done.returncode)
    return status


if __name__ == "__main__":
    sys.exit(main())
