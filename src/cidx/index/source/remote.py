"""Keeps a shallow copy of a git URL in the cache, as a plain folder that is updated in place.

The files are written from git's objects, never checked out, so no filter, hook or attribute takes effect.
"""

import contextlib
import os
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from cidx.errors import UserError
from cidx.index.source import copies, git

_URL = r"(?i)(https?|ssh|git|file)://.|\w[\w.-]*@[\w.-]+:.|(www\.)?github\.com/[^/]+/."
_GITHUB_PAGE = r"(?i)(?:https://)?(?:www\.)?github\.com/([^/]+/[^/?#]+)(?:/(?:tree|commit)/([^?#]+?))?/?(?:[?#].*)?"
_CREDENTIALS = r"(?<=://)(?:[^/\s]*|[^/\s:]+:\S*)@|(?<=\S)\?[^\s']+"
_COMMIT_HASH = r"[0-9a-f]{40}"
_FETCHED_REF = "refs/cidx/fetched"
_FIRST_FETCH_SECONDS = 900
_REFRESH_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Fetched:
    root: Path
    commit: str
    note: str | None = None


@dataclass(frozen=True, slots=True)
class _Wanted:
    url: str
    name: str  # a branch, a tag, a whole hash or HEAD
    steps: str  # back from there, such as "~2"

    @property
    def shown(self) -> str:
        return _without_credentials(self.url)

    @property
    def depth(self) -> int:
        steps = re.findall(r"([~^])(\d*)", self.steps)
        return 1 + sum(int(count) if sign == "~" and count else 1 for sign, count in steps)


def is_url(text: str) -> bool:
    """Whether a --repo value names a git remote. A path that exists is never one."""
    return re.match(_URL, text) is not None and not os.path.exists(text)


def fetch(url: str, ref: str | None, cache: Path) -> Fetched:
    """Return the files of `ref` (by default the remote's HEAD), or the last copy if the remote cannot be reached."""
    wanted = _parse(url, ref)
    label = re.split(r"[/:]", wanted.shown.rstrip("/"))[-1].removesuffix(".git")
    address = re.sub(r"(?<=://)[^/]*@", "", wanted.url).rstrip("/")
    try:
        folder = copies.folder_for(cache, label, f"{address} {wanted.name}{wanted.steps}")
        if folder.is_dir():
            with _locked(folder):
                return _refresh(folder, wanted)
        with copies.staged(folder) as scratch:
            git.run(scratch, "init", "--quiet", "--bare", "--template=", "git")
            _write_tree(scratch, _download(scratch, wanted, _FIRST_FETCH_SECONDS), wanted)
        with _locked(folder):
            return Fetched(folder / "tree", _written_commit(folder))
    except git.GitError as error:
        raise UserError(
            f"{wanted.shown} cannot be fetched: {_cause(error)}. Check the URL and the network. "
            "cidx never asks for a password: use a credential helper or an ssh agent, or pass a clone to --repo."
        ) from None
    except OSError as error:
        raise UserError(f"{wanted.shown} cannot be copied: {error}. Set CIDX_CACHE_DIR to another folder.") from error


def _parse(url: str, ref: str | None) -> _Wanted:
    if not re.match(_URL, url):
        raise UserError(f"{_without_credentials(url)!r} is not a git URL. Use one like https://host/owner/name.git.")
    if page := re.fullmatch(_GITHUB_PAGE, url):
        url, ref = f"https://github.com/{page[1].removesuffix('.git')}.git", ref or page[2]
    revision = re.fullmatch(r"(?![-+])([^\x00-\x20\x7f~^:?*\[\\]+)((?:[~^]\d{0,6})*)", ref or "HEAD")
    if not revision:
        raise UserError(f"{ref!r} is not a revision that can be fetched. Use a branch, a tag or a whole commit hash.")
    return _Wanted(url, revision[1], revision[2])


def _refresh(folder: Path, wanted: _Wanted) -> Fetched:
    root = folder / "tree"
    written = _written_commit(folder)
    if written and re.fullmatch(_COMMIT_HASH, wanted.name):
        return Fetched(root, written)
    try:
        commit = _download(folder, wanted, _REFRESH_SECONDS)
    except git.GitError as error:
        if not written:
            raise
        note = f"{wanted.shown} cannot be reached ({_cause(error)}); using the offline copy of commit {written[:12]}."
        return Fetched(root, written, note)
    if commit != written:
        _write_tree(folder, commit, wanted)
    return Fetched(root, commit)


def _download(folder: Path, wanted: _Wanted, timeout: float) -> str:
    """Fetch the wanted commit and return its hash. The URL is never stored, since it may hold a token."""
    settings = ("credential.interactive=false", "gc.autoDetach=false", "maintenance.autoDetach=false")
    options = [word for setting in settings for word in ("-c", setting)]
    flags = ("--quiet", "--no-tags", "--no-recurse-submodules", f"--depth={wanted.depth}")
    unknown = UserError(
        f"{wanted.shown} has no revision {wanted.name + wanted.steps!r}. Use a branch, a tag or a whole commit hash."
    )
    try:
        arguments = ("fetch", *flags, "--", wanted.url, f"+{wanted.name}:{_FETCHED_REF}")
        git.run(folder, "--git-dir=git", *options, *arguments, timeout=timeout, network=True)
    except git.GitError as error:
        if re.search("couldn't find remote ref|not our ref|invalid refspec|unadvertised object", str(error)):
            raise unknown from None
        raise
    finally:
        (folder / "git" / "FETCH_HEAD").unlink(missing_ok=True)
    revision = f"{_FETCHED_REF}{wanted.steps}^{{commit}}"
    commit = git.run(folder, "--git-dir=git", "rev-parse", "--quiet", "--verify", revision, ok=(0, 1))
    if not commit:
        raise unknown
    return commit.decode().strip()


def _written_commit(folder: Path) -> str:
    """The commit whose files are in the folder; empty if an update was interrupted."""
    try:
        return (folder / "commit").read_text(encoding="ascii") if (folder / "tree").is_dir() else ""
    except FileNotFoundError:
        return ""


def _write_tree(folder: Path, commit: str, wanted: _Wanted) -> None:
    """Make the files equal the commit's. Those that already do are not touched, so the index skips them."""
    blobs = _list_blobs(folder, commit, wanted)
    root = folder / "tree"
    root.mkdir(exist_ok=True)
    (folder / "commit").unlink(missing_ok=True)
    _remove_others(root, blobs)
    for parts, content in zip(blobs, _read_blobs(folder, list(blobs.values())), strict=True):
        if not _holds(root.joinpath(*parts), content) and (target := copies.create(root, parts)):
            with target:
                target.write(content)
    (folder / "commit").write_text(commit, encoding="ascii")


def _list_blobs(folder: Path, commit: str, wanted: _Wanted) -> dict[tuple[str, ...], bytes]:
    blobs: dict[tuple[str, ...], bytes] = {}
    total = 0
    for row in git.run(folder, "--git-dir=git", "ls-tree", "-r", "-l", "-z", commit).split(b"\0")[:-1]:
        fields, _, path = row.partition(b"\t")
        mode, _, blob, size = fields.split()
        parts = tuple(path.decode(errors="surrogateescape").split("/"))
        if mode.startswith(b"100") and copies.is_kept(parts):
            blobs[parts] = blob
            total += int(size)
    copies.check_limits(wanted.shown, len(blobs), total)
    return blobs


def _read_blobs(folder: Path, blobs: list[bytes]) -> Iterator[bytes]:
    with tempfile.TemporaryFile(dir=folder) as requests:
        requests.writelines(blob + b"\n" for blob in blobs)
        requests.seek(0)
        with git.start(folder, "--git-dir=git", "cat-file", "--batch", stdin=requests.fileno()) as process:
            assert process.stdout
            for _ in blobs:
                header = process.stdout.readline().split()
                content = process.stdout.read(int(header[2])) if len(header) == 3 else None
                if content is None or process.stdout.read(1) != b"\n":
                    raise git.GitError("a fetched object cannot be read")
                yield content


def _holds(path: Path, content: bytes) -> bool:
    try:
        return path.stat().st_size == len(content) and path.read_bytes() == content
    except (OSError, ValueError):
        return False


def _remove_others(root: Path, kept: dict[tuple[str, ...], bytes]) -> None:
    for parent, folders, files in os.walk(root, topdown=False):
        prefix = Path(parent).relative_to(root).parts
        for name in files:
            if (*prefix, name) not in kept:
                os.unlink(os.path.join(parent, name))
        for name in folders:
            with contextlib.suppress(OSError):  # it still holds files
                os.rmdir(os.path.join(parent, name))


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """One process at a time. The lock ends with the process that holds it."""
    from filelock import FileLock

    with FileLock(folder / "lock", timeout=_FIRST_FETCH_SECONDS):
        yield


def _cause(error: git.GitError) -> str:
    lines = [line for line in str(error).splitlines() if not line.startswith(("warning:", "Warning:", "hint:"))]
    first = _without_credentials(lines[0] if lines else str(error)).removeprefix("fatal: ").rstrip(". ")
    return "".join(filter(str.isprintable, first))


def _without_credentials(text: str) -> str:
    return re.sub(_CREDENTIALS, "", text)
