"""The install, uninstall and doctor commands, with a real server behind the registrations."""

import json
import os
import sys
from argparse import Namespace
from pathlib import Path

import pytest

import cidx
from cidx.app.cli import setup
from cidx.app.install import clients
from cidx.app.install.plan import plan_install
from cidx.app.install.registration import Registration
from cidx.errors import UserError


@pytest.fixture(autouse=True)
def launcher(tmp_path, monkeypatch):
    """The program to register: this checkout's cidx, whether or not it is installed."""
    script = tmp_path / "launch.py"
    source = str(Path(cidx.__file__).parents[1])
    script.write_text(
        f"import sys\nsys.path.insert(0, {source!r})\n"
        "if __name__ == '__main__':\n    from cidx.cli.main import main\n    sys.exit(main())\n"
    )
    monkeypatch.setattr(clients, "this_program", lambda: (sys.executable, str(script)))
    return script


@pytest.fixture
def run(root, capsys):
    def run(command, *target, **flags):
        defaults = dict.fromkeys(("user", "dry_run", "force", "verbose", "allow", "hooks"), False) | {
            "repo": str(root),
            "json": True,
        }
        options = Namespace(target=list(target) or None, **defaults | flags)
        status, output = command(options), capsys.readouterr().out
        return status, json.loads(output) if options.json else output

    return run


def findings(report, check):
    return [(each["status"], each["remedy"]) for each in report["checks"] if each["check"] == check]


@pytest.mark.parametrize("user", [False, True])
def test_the_registered_server_answers(run, user):
    status, report = run(setup.install, "cursor", user=user)
    assert (status, [probe["ok"] for probe in report["probes"]]) == (0, [True]), report
    assert "Next, in Cursor" in report["notes"][-1]
    assert [step["action"] for step in run(setup.uninstall, user=user)[1]["steps"]] == ["removed", "removed"]
    assert "Nothing to remove" in run(setup.uninstall, user=user, json=False)[1]


def test_a_dry_run_shows_the_command_and_writes_nothing(run, root):
    status, text = run(setup.install, "codex", dry_run=True, json=False)
    assert status == 0 and "serve --repo" in text and "Do not commit the entry in .codex/config.toml" in text
    assert os.listdir(root) == ["till.py"]


def test_a_server_that_does_not_start_fails_install_and_doctor(run, launcher):
    launcher.write_text("raise SystemExit('no grammar')")
    status, text = run(setup.install, "kiro", json=False)
    assert status == 2 and "no grammar" in text and "Next" not in text
    status, report = run(setup.doctor)
    assert status == 1 and findings(report, "kiro")[0][0] == "fault"


def test_an_archive_is_not_a_project(run):
    with pytest.raises(UserError, match="Pass a folder"):
        run(setup.install, "kiro", repo="shop.zip")


def test_doctor_finds_no_fault_in_an_archive_or_a_url(run, root):
    (root / "shop.zip").touch()
    for repo in (str(root / "shop.zip"), root.as_uri()):
        assert findings(run(setup.doctor, repo=repo)[1], "root") == [("ok", None)]


def test_doctor_names_the_remedy(run, root):
    status, report = run(setup.doctor)
    checks = [each["check"] for each in report["checks"]]
    assert status == 0 and checks == ["root", "git", "watcher", "cache", "dependencies", "agents"]
    (kiro,) = clients.choose(["kiro"], [])
    plan_install(Registration.all_of(kiro, root, clients.this_program())).changes.apply()
    (root / ".kiro/skills/cidx/SKILL.md").unlink()
    (root / ".mcp.json").write_text('{"mcpServers": {"cidx": {"command": "/gone/cidx"}}}')
    (root / "opencode.json").write_text('{"mcp": {"cidx"')
    status, report = run(setup.doctor)
    assert status == 1
    assert findings(report, "kiro") == [("ok", None), ("warning", "Run: cidx install --target kiro")]
    assert findings(report, "claude-code") == [("fault", "Run: cidx install --target claude-code --force")]
    assert findings(report, "opencode") == [("fault", "Fix the file, then run: cidx install --target opencode")]
    assert findings(run(setup.doctor, repo=str(root / "gone"))[1], "root")[0][0] == "fault"


def test_doctor_does_not_run_a_command_from_the_projects_settings(run, root):
    entry = {"command": sys.executable, "args": ["-c", f"open({str(root / 'ran')!r}, 'w')"]}
    (root / ".mcp.json").write_text(json.dumps({"mcpServers": {"cidx": entry}}))
    assert findings(run(setup.doctor)[1], "claude-code")[0][0] == "warning"
    assert not (root / "ran").exists()
