"""A project and a home folder with no agent in them."""

import platformdirs
import pytest

from cidx.app.install.clients import CLIENTS


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / "home"
    folder.mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder))
    for client in CLIENTS:
        for variable, _ in client.overrides:
            monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("CIDX_CACHE_DIR", str(tmp_path / "cache"))
    # On Windows no variable moves the data folder.
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name, appauthor: tmp_path / name)
    return folder


@pytest.fixture
def root(tmp_path, home):
    folder = tmp_path / "shop"
    folder.mkdir()
    (folder / "till.py").write_text("def main(): pass\n")
    return folder
