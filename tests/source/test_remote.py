"""A git URL becomes a folder that follows the remote, and survives its absence. Every remote here is local."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from cidx.errors import UserError
from cidx.index.source import git
from cidx.index.source.remote import fetch, is_url


class Origin:
    def __init__(self, folder):
        self.path, self.cache = folder / "origin", folder / "cache"
        git.run(folder, "init", "--quiet", "--initial-branch=main", "origin")
        self.first = self.commit({"a.py": "a", "pkg/b.py": "b"})

    def git(self, *args):
        identity = ("-c", "user.name=t", "-c", "user.email=t@example.invalid", "-c", "commit.gpgsign=false")
        return git.run(self.path, *identity, *args).decode().strip()

    def commit(self, files):
        for name, text in files.items():
            (self.path / name).parent.mkdir(exist_ok=True)
            (self.path / name).write_text(text)
        self.git("add", "-A")
        self.git("commit", "--quiet", "-m", "change")
        return self.git("rev-parse", "HEAD")

    def fetch(self, ref=None):
        return fetch(self.path.as_uri(), ref, self.cache)


@pytest.fixture
def origin(tmp_path):
    if not shutil.which("git"):
        pytest.skip("needs git")
    return Origin(tmp_path)


@pytest.fixture
def alias(origin, monkeypatch):
    """Makes git read a URL as the local origin, and blocks every other transport."""

    def point(url):
        monkeypatch.setattr(git, "_TRANSPORTS", "file")
        monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
        monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{origin.path.as_uri()}.insteadOf")
        monkeypatch.setenv("GIT_CONFIG_VALUE_0", url)

    return point


def files(fetched):
    paths = [path for path in fetched.root.rglob("*") if not path.is_dir()]
    return {path.relative_to(fetched.root).as_posix(): path.read_text() for path in paths}


def test_an_update_touches_only_what_changed(origin):
    before = origin.fetch()
    assert (files(before), before.commit, before.note) == ({"a.py": "a", "pkg/b.py": "b"}, origin.first, None)
    written = (before.root / "a.py").stat().st_mtime_ns
    shutil.rmtree(origin.path / "pkg")
    second = origin.commit({"pkg": "now a file"})
    after = origin.fetch()
    assert (after.root, after.commit, files(after)) == (before.root, second, {"a.py": "a", "pkg": "now a file"})
    assert (after.root / "a.py").stat().st_mtime_ns == written


def test_branches_tags_hashes_and_ancestors(origin):
    origin.git("branch", "old/one")
    origin.git("tag", "-a", "-m", "v1", "v1")
    origin.commit({"a.py": "changed"})
    for ref in ("old/one", "v1", origin.first, "HEAD~1", "main^"):
        fetched = origin.fetch(ref)
        assert (fetched.commit, files(fetched)["a.py"]) == (origin.first, "a"), ref


def test_links_submodules_and_attributes_have_no_effect(origin):
    origin.commit({".gitattributes": "* ident export-ignore", "a.py": "$Id$"})
    blob = origin.git("rev-parse", "HEAD:a.py")
    origin.git("update-index", "--add", "--cacheinfo", f"120000,{blob},link", "--cacheinfo", f"160000,{blob},sub")
    origin.git("commit", "--quiet", "-m", "links")
    assert files(origin.fetch()) == {".gitattributes": "* ident export-ignore", "a.py": "$Id$", "pkg/b.py": "b"}


def test_the_last_copy_serves_when_the_remote_is_gone(origin):
    online = origin.fetch()
    origin.path.rename(origin.path.with_name("moved"))
    offline = origin.fetch()
    assert (offline.root, offline.commit) == (online.root, online.commit)
    assert "offline copy" in offline.note


def test_a_deleted_branch_is_not_mistaken_for_being_offline(origin):
    origin.git("branch", "brief")
    origin.fetch("brief")
    origin.git("branch", "-D", "brief")
    with pytest.raises(UserError, match="no revision 'brief'"):
        origin.fetch("brief")


def test_an_interrupted_update_is_finished(origin):
    root = origin.fetch().root
    (root.parent / "commit").unlink()
    (root / "a.py").write_text("")
    assert files(origin.fetch())["a.py"] == "a"


@pytest.mark.parametrize("ref", ["nothing", "main~5", "--all", "main:other", "refs/*", "a..b", "f" * 40])
def test_a_bad_revision_leaves_nothing(origin, ref):
    with pytest.raises(UserError, match="Use a branch, a tag"):
        origin.fetch(ref)
    assert not list(origin.cache.glob("sources/*"))


def test_credentials_are_neither_stored_nor_shown(origin, alias):
    url = "https://me:hunter2@example.invalid/shop.git"
    alias(url)
    fetch(url, None, origin.cache)
    for path in origin.cache.rglob("*"):
        assert "hunter2" not in str(path) and (path.is_dir() or b"hunter2" not in path.read_bytes())
    origin.path.rename(origin.path.with_name("moved"))
    assert "hunter2" not in fetch(url, None, origin.cache).note
    with pytest.raises(UserError, match=r"^https://example.invalid/shop.git cannot be fetched"):
        fetch(url, "main", origin.cache)
    assert len(list(origin.cache.glob("sources/*"))) == 1


def test_a_github_page_names_its_branch(origin, alias):
    alias("https://github.com/me/shop.git")
    origin.git("branch", "old/one")
    second = origin.commit({"a.py": "changed"})
    assert fetch("https://github.com/me/shop/tree/old/one", None, origin.cache).commit == origin.first
    assert fetch("github.com/me/shop", None, origin.cache).commit == second


def test_concurrent_fetches_share_one_copy(origin):
    for text in ("first", "second"):
        commit = origin.commit({"a.py": text})
        with ThreadPoolExecutor(3) as pool:
            (fetched,) = set(pool.map(origin.fetch, [None] * 3))
        assert (fetched.commit, fetched.note, files(fetched)["a.py"]) == (commit, None, text)
    assert len(list(origin.cache.glob("sources/*"))) == 1


def test_what_counts_as_a_url():
    assert all(map(is_url, ["https://host/a", "ssh://host/a", "git@host:a/b.git", "file:///a", "github.com/a/b"]))
    assert not any(map(is_url, ["src", "C:\\code", "ext::helper", "-x@host:a", "a.zip"]))
