"""The one place that runs git, set up so that it never prompts, writes locks or runs a repository's programs."""

import contextlib
import os
import signal
import subprocess
import sys

Folder = os.PathLike[str] | str

_OPTIONS = (
    "--no-pager",
    "-c",
    "core.fsmonitor=false",
    "-c",
    f"core.hooksPath={os.devnull}",
    "-c",
    "core.longpaths=true",
)
_SETTINGS = {
    "GCM_INTERACTIVE": "never",
    "GIT_ASKPASS": "",  # empty rather than unset, which would fall back on core.askPass and SSH_ASKPASS
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
    "SSH_ASKPASS_REQUIRE": "never",
}
# A hook or a shell that starts cidx may have set these, and they would point git at another repository.
_DROPPED = frozenset(
    {
        "GIT_ALTERNATE_OBJECT_DIRECTORIES",
        "GIT_COMMON_DIR",
        "GIT_CONFIG",
        "GIT_DIR",
        "GIT_GLOB_PATHSPECS",
        "GIT_GRAFT_FILE",
        "GIT_ICASE_PATHSPECS",
        "GIT_IMPLICIT_WORK_TREE",
        "GIT_INDEX_FILE",
        "GIT_LITERAL_PATHSPECS",
        "GIT_NAMESPACE",
        "GIT_NOGLOB_PATHSPECS",
        "GIT_OBJECT_DIRECTORY",
        "GIT_PREFIX",
        "GIT_QUARANTINE_PATH",
        "GIT_REPLACE_REF_BASE",
        "GIT_SHALLOW_FILE",
        "GIT_WORK_TREE",
    }
)
_TRANSPORTS = "file:git:http:https:ssh"


class GitError(Exception):
    """Git is missing, failed or took too long. The message is git's own when it gave one."""


def start(cwd: Folder, *args: str, stdin: int = subprocess.DEVNULL) -> subprocess.Popen[bytes]:
    """Start git with its output on a pipe and its messages discarded. The caller ends the process."""
    return _spawn(cwd, args, stdin=stdin, stderr=subprocess.DEVNULL, network=False)


def run(
    cwd: Folder,
    *args: str,
    input: bytes | None = None,
    ok: tuple[int, ...] = (0,),
    timeout: float = 120,
    network: bool = False,
) -> bytes:
    """Return git's output, or raise unless its exit status is in `ok`. No transport works without `network`."""
    stdin = subprocess.DEVNULL if input is None else subprocess.PIPE
    with _spawn(cwd, args, stdin=stdin, stderr=subprocess.PIPE, network=network) as process:
        try:
            output, messages = process.communicate(input, timeout)
        except subprocess.TimeoutExpired:
            raise GitError(f"git did not finish within {timeout:g} s") from None
        finally:
            if process.returncode is None:
                _kill(process, with_children=network)
    if process.returncode not in ok:
        raise GitError(messages.decode(errors="replace").strip() or f"git ended with status {process.returncode}")
    return output


def _spawn(cwd: Folder, args: tuple[str, ...], stdin: int, stderr: int, network: bool) -> subprocess.Popen[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in _DROPPED} | _SETTINGS
    # An empty list also stops the lazy fetches of a git too old to know GIT_NO_LAZY_FETCH.
    environment["GIT_ALLOW_PROTOCOL"] = _TRANSPORTS if network else ""
    try:
        return subprocess.Popen(
            [_executable(), *_OPTIONS, *args],
            cwd=cwd,
            env=environment,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            start_new_session=network,  # ssh cannot ask for a password without a terminal
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except (OSError, ValueError) as error:
        raise GitError(f"git could not be started in {cwd}: {error}") from error


def _executable() -> str:
    """Search only the absolute folders on PATH: Windows and shutil.which would try the working directory first."""
    name = "git.exe" if sys.platform == "win32" else "git"
    for folder in filter(os.path.isabs, os.get_exec_path()):
        candidate = os.path.join(folder, name)
        if os.path.isfile(candidate) and os.access(candidate, os.X_OK):
            return candidate
    raise GitError("git is not installed, or is not on PATH")


def _kill(process: subprocess.Popen[bytes], with_children: bool) -> None:
    if with_children and sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
