import os
import textwrap

import pytest

_PLACES = (
    "VIRTUAL_ENV", "CONDA", "UV_", "POETRY", "WORKON", "MAMBA", "XDG_", "GO", "CARGO", "RUST", "JAVA", "JDK", "GRADLE",
    "GEM", "BUNDLE", "LOCALAPPDATA", "APPDATA",
)  # fmt: skip


class Home:
    """The user's folder, outside every project."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, path, content):
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(textwrap.dedent(content).lstrip("\n"))
        return file


@pytest.fixture(autouse=True)
def home(own_cache, tmp_path, monkeypatch):
    """Dependencies are read, on a machine that has none but those that the test makes."""
    folder = tmp_path.resolve() / "home"
    folder.mkdir()
    for variable in [each for each in os.environ if each.startswith(_PLACES)]:
        monkeypatch.delenv(variable)
    monkeypatch.delenv("CIDX_DEPENDENCIES")
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    monkeypatch.setattr("cidx.semantics.ecosystems.program_home", lambda *_: None)
    monkeypatch.setattr("cidx.semantics.ecosystems.SYSTEM", str(folder / "system"))
    return Home(folder)
