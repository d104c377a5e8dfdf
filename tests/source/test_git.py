"""Git runs against the folder that it is given, and runs nothing that a repository supplies."""

import os
import shutil
import subprocess
import sys

import pytest

from cidx.index.source import git

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


@pytest.fixture
def repo(tmp_path):
    git.run(tmp_path, "init", "--quiet", "repo")
    (tmp_path / "repo" / "a.py").write_text("a = 1\n")
    git.run(tmp_path / "repo", "add", "a.py")
    return tmp_path / "repo"


def test_an_inherited_git_dir_is_ignored(repo, tmp_path, monkeypatch):
    git.run(tmp_path, "init", "--quiet", "other")
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "other" / ".git"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(tmp_path / "other-index"))
    assert git.run(repo, "ls-files") == b"a.py\n"


def test_failure_carries_the_message_unless_the_status_is_expected(repo):
    with pytest.raises(git.GitError, match="single revision"):
        git.run(repo, "rev-parse", "--verify", "nothing")
    assert git.run(repo, "rev-parse", "--verify", "--quiet", "nothing", ok=(0, 1)) == b""


def test_input_reaches_git(repo):
    blob = git.run(repo, "hash-object", "--stdin", input=b"a = 1\n")
    with git.start(repo, "cat-file", "--batch", stdin=subprocess.PIPE) as process:
        assert process.communicate(blob)[0].endswith(b" blob 6\na = 1\n\n")


def test_no_transport_works_unless_asked_for(repo):
    with pytest.raises(git.GitError, match="not allowed"):
        git.run(repo, "ls-remote", repo.as_uri())
    assert git.run(repo, "ls-remote", repo.as_uri(), network=True) == b""


def test_a_missing_folder_is_a_git_error(tmp_path):
    with pytest.raises(git.GitError, match="could not be started"):
        git.run(tmp_path / "gone", "version")


def test_a_git_in_the_working_directory_is_not_used(repo, monkeypatch):
    for name in ("git", "git.exe"):
        (repo / name).touch(mode=0o755)
    monkeypatch.chdir(repo)
    monkeypatch.setenv("PATH", f".{os.pathsep}")
    with pytest.raises(git.GitError, match="not installed"):
        git.run(repo, "version")


@pytest.mark.skipif(sys.platform == "win32", reason="uses a shell script")
def test_the_repositorys_fsmonitor_is_not_run(repo, tmp_path):
    script = tmp_path / "monitor"
    script.write_text(f"#!/bin/sh\ntouch '{tmp_path}/ran'\n")
    script.chmod(0o755)
    git.run(repo, "config", "core.fsmonitor", str(script))
    assert git.run(repo, "ls-files", "-co", "--exclude-standard") == b"a.py\n"
    assert not (tmp_path / "ran").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="uses a named pipe")
def test_a_stalled_git_is_ended(repo):
    os.mkfifo(repo / "pipe")
    with pytest.raises(git.GitError, match="did not finish"):
        git.run(repo, "config", "--file", "pipe", "--list", timeout=0.2)
