"""Installing and uninstalling leave the user's files as they were."""

import json
import os
import stat
from pathlib import Path

import pytest

from cidx import __version__
from cidx.app.install import clients, extras, jsonc, manifest, plan, registration
from cidx.app.install.clients import CLIENTS
from cidx.app.install.registration import Registration
from cidx.errors import UserError

ALL = ",".join(client.target for client in CLIENTS)
posix_only = pytest.mark.skipif(os.name == "nt", reason="uses links and modes")


def planned(planner, root, targets, force=False, program="/bin/cidx", **options):
    chosen = clients.choose([targets], [])
    return planner(
        [each for client in chosen for each in Registration.all_of(client, root, (program,))], force, **options
    )


def carry_out(planner, *args, **options):
    result = planned(planner, *args, **options)
    result.changes.apply()
    return [step.action for step in result.steps if step.action != "absent" or step.part not in registration.EXTRAS]


def install(*args, **options):
    return carry_out(plan.plan_install, *args, **options)


def uninstall(*args, **options):
    return carry_out(plan.plan_uninstall, *args, **options)


def state(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize("user", [False, True])
@pytest.mark.parametrize("texts", [None, ("", ""), ('{ /* mine */ "a":1 }', "a=1 # mine"), ("{\r\n}\r\n", "\r\n")])
def test_install_repeats_and_uninstall_restores_every_byte(tmp_path, root, user, texts):
    scope = None if user else root
    for client in CLIENTS if texts else ():
        config = Registration.all_of(client, scope, ())[0].config
        write(config, texts[config.suffix == ".toml"])
    original = state(tmp_path)
    planned(plan.plan_install, scope, ALL)
    assert state(tmp_path) == original
    assert set(install(scope, ALL)) == {"added"}
    installed = state(tmp_path)
    assert set(install(scope, ALL)) == {"unchanged"} and state(tmp_path) == installed
    moved = planned(plan.plan_install, scope, ALL, program="/moved/cidx")
    assert {(step.part, step.action) for step in moved.steps} == {("server", "updated"), ("skill", "unchanged")}
    assert set(install(scope, ALL, extras=registration.EXTRAS)) == {"added", "unchanged"}
    assert set(install(scope, ALL, extras=registration.EXTRAS)) == {"unchanged"}
    install(scope, ALL, program="/moved/cidx")
    assert not any(
        b"/bin/cidx" in content for path, content in state(tmp_path).items() if content and "manifest" not in path.parts
    )
    assert set(uninstall(scope, ALL)) == {"removed"} and state(tmp_path) == original
    assert set(uninstall(scope, ALL)) == {"absent"}


def test_later_edits_survive_an_upgrade_and_an_uninstall(root):
    install(root, "claude-code")
    config = root / ".mcp.json"
    write(
        config, config.read_text().replace('"command"', '"env": {"A": "b"}, "command"').replace("{", '{\n  "x": 1,', 1)
    )
    install(root, "claude-code", program="/moved/cidx")
    entry = json.loads(config.read_text())["mcpServers"]["cidx"]
    assert entry == {"env": {"A": "b"}, "command": "/moved/cidx", "args": ["serve"], "alwaysLoad": True}
    uninstall(root, "claude-code")
    assert config.read_text() == '{\n  "x": 1\n}\n'


@pytest.mark.parametrize(
    ("target", "name", "text"),
    [
        ("claude-code", ".mcp.json", '{"mcpServers": {"cidx": {"url": "mine"}}}'),
        ("codex", ".codex/config.toml", '[mcp_servers.cidx]\nurl = "mine"\n'),
    ],
)
def test_the_users_own_entry_needs_force_and_comes_back(root, target, name, text):
    config = write(root / name, text)
    assert install(root, target)[0] == uninstall(root, target)[0] == "kept" and config.read_text() == text
    assert install(root, target, force=True)[0] == "updated" and "mine" not in config.read_text()
    uninstall(root, target)
    assert config.read_text() == text


def test_an_old_skill_is_upgraded_and_an_edited_one_is_kept(root, monkeypatch):
    skill = root / ".kiro/skills/cidx/SKILL.md"
    with monkeypatch.context() as older:
        older.setattr(registration, "bundled_skill", lambda: b"old")
        install(root, "kiro")
    assert install(root, "kiro")[1] == "updated" and skill.read_bytes() == registration.bundled_skill()
    skill.write_text("mine")
    assert install(root, "kiro")[1] == uninstall(root, "kiro")[1] == "kept" and skill.read_text() == "mine"
    assert install(root, "kiro", force=True)[1] == "updated" and skill.read_bytes() == registration.bundled_skill()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (".cursor/mcp.json", '{"mcpServers": {', r'(?s)mcp\.json does not parse.*"command": "/bin/cidx"'),
        (".cursor/mcp.json", '{"mcpServers": [1]}', "not a table"),
        (".codex/config.toml", "[open", r"(?s)config\.toml does not parse.*\[mcp_servers\.cidx\]"),
        (".kiro/skills", "", "is not a folder"),
        ("opencode.json/inside", "", "is not a file"),
    ],
)
def test_one_bad_destination_stops_every_write(tmp_path, root, name, text, message):
    write(root / name, text)
    before = state(tmp_path)
    with pytest.raises(UserError, match=message):
        install(root, ALL)
    assert state(tmp_path) == before


def test_a_file_that_changes_meanwhile_rolls_everything_back(tmp_path, root):
    pending = planned(plan.plan_install, root, ALL)
    write(root / "opencode.json", "{}")
    before = state(tmp_path)
    with pytest.raises(UserError, match="changed while"):
        pending.changes.apply()
    assert state(tmp_path) == before


def test_a_damaged_manifest_is_survived_and_a_newer_one_respected(tmp_path, root):
    install(root, "kiro")
    records = list((tmp_path / "cidx/manifest").iterdir())
    for record in records:
        record.write_text('{"version": 2}')
    with pytest.raises(UserError, match="newer cidx"):
        uninstall(root, "kiro")
    for record in records:
        record.write_text("{")
    assert uninstall(root, "kiro") == ["removed", "removed"]


@posix_only
def test_links_and_modes_are_kept(home, root):
    real = write(home / "dotfiles/claude.json", "{}")
    real.chmod(0o600)
    for link in (home / ".claude.json", root / ".mcp.json"):
        link.symlink_to(real)
    with pytest.raises(UserError, match="leads out of the project"):
        install(root, "claude-code")
    install(None, "claude-code")
    assert (home / ".claude.json").is_symlink() and "cidx" in real.read_text()
    assert stat.S_IMODE(real.stat().st_mode) == 0o600


@posix_only
def test_a_shared_skill_stays_until_its_last_client_goes(root):
    (root / ".agents").mkdir()
    (root / ".claude").symlink_to(".agents")
    install(root, "claude-code,codex")
    assert [uninstall(root, "codex")[1], uninstall(root, "claude-code")[1]] == ["shared", "removed"]


def test_variables_move_the_users_files_unless_relative(tmp_path, home, monkeypatch):
    for variable in ("CLAUDE_CONFIG_DIR", "GEMINI_CLI_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setenv("CODEX_HOME", "relative")
    write(tmp_path / "opencode/opencode.jsonc", "{}")
    steps = planned(plan.plan_install, None, "claude-code,codex,gemini,opencode").steps
    found = [step.path.relative_to(tmp_path).as_posix() for step in steps if step.part == "server"]
    assert found == [".claude.json", "home/.codex/config.toml", ".gemini/settings.json", "opencode/opencode.jsonc"]


def test_detection(home, root, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    with pytest.raises(UserError, match="No coding agent"):
        clients.choose(["detected"], clients.detect(root))
    with pytest.raises(UserError, match=r"'emacs'.*claude-code"):
        clients.choose(["emacs"], [])
    write(root / "CLAUDE.md", "")
    (home / ".codex").mkdir()
    assert [client.target for client in clients.detect(root)] == ["claude-code", "codex"]


def test_both_marketplaces_lead_to_the_bundled_skill():
    top = Path(__file__).parents[2]
    claude = json.loads((top / ".claude-plugin/marketplace.json").read_text())["plugins"][0]["source"]
    codex = json.loads((top / ".agents/plugins/marketplace.json").read_text())["plugins"][0]["source"]["path"]
    for source, folder in ((claude, ".claude-plugin"), (codex, ".codex-plugin")):
        assert json.loads((top / source / folder / "plugin.json").read_text())["version"] == __version__
        assert (top / source / "skills/cidx/SKILL.md").read_bytes() == registration.bundled_skill()


def settings(path):
    return json.loads(path.read_text())


def test_approval_and_hooks_come_out_of_a_file_that_has_changed_since(root):
    mine = '{\n  "permissions": {"allow": [\n    "Read" // mine\n  ]},\n  "hooks": {"PostToolUse": [{}]}\n}\n'
    path = write(root / ".claude/settings.json", mine)
    install(root, "claude-code")
    assert path.read_text() == mine and settings(root / ".mcp.json")["mcpServers"]["cidx"]["alwaysLoad"] is True
    install(root, "claude-code", extras=registration.EXTRAS)
    assert '"Read", // mine\n    "mcp__cidx"' in path.read_text() and path.read_text().count("/bin/cidx hook") == 3
    write(path, path.read_text().replace("{", '{"model": "m",', 1))
    assert uninstall(root, "claude-code") == ["removed"] * 4
    assert "// mine" in path.read_text()
    assert jsonc.loads(path.read_text()) == jsonc.loads(mine) | {"model": "m"}


def test_the_users_own_approval_and_hook_stay(root):
    mine = {"permissions": {"allow": ["mcp__cidx"]}, "hooks": {"SessionStart": [{"hooks": [{"command": "cidx hook"}]}]}}
    path = write(root / ".claude/settings.json", json.dumps(mine))
    install(root, "claude-code", extras=registration.EXTRAS)
    assert len(settings(path)["hooks"]["SessionStart"]) == 1 and "PostToolUse" in settings(path)["hooks"]
    write(path, path.read_text() + "\n")
    uninstall(root, "claude-code")
    assert settings(path) == mine


def test_a_version_stays_while_other_hooks_need_it(root):
    install(root, "cursor", extras=["hooks"])
    path = root / ".cursor/hooks.json"
    write(path, json.dumps(settings(path) | {"hooks": settings(path)["hooks"] | {"stop": [{"command": "x"}]}}))
    uninstall(root, "cursor")
    assert settings(path) == {"version": 1, "hooks": {"stop": [{"command": "x"}]}}


def test_the_manifest_holds_nothing_of_what_lies_between_two_edits(tmp_path, root):
    write(root / ".gemini/settings.json", '{"mcpServers": {}, "token": "tangerine", "hooks": {}}')
    install(root, "gemini", extras=registration.EXTRAS)
    assert not any(b"tangerine" in path.read_bytes() for path in tmp_path.rglob("manifest/*"))


def test_an_install_of_manifest_1_without_early_loading_is_upgraded(root):
    path, entry = root / ".mcp.json", {"command": "/old/cidx", "args": ["serve"]}
    text = write(path, json.dumps({"mcpServers": {"cidx": entry}})).read_text()
    undo = {"edited_hash": manifest.digest(text.encode()), "start": 0, "length": len(text), "original": "{ }"}
    record = {"version": 1, "hash": manifest.digest(json.dumps(entry, sort_keys=True).encode()), "undo": undo}
    write(manifest._location(path.resolve()), json.dumps(record))
    assert install(root, "claude-code")[0] == "updated"
    assert settings(path)["mcpServers"]["cidx"] == {"command": "/bin/cidx", "args": ["serve"], "alwaysLoad": True}
    uninstall(root, "claude-code")
    assert path.read_text() == "{ }"


def test_what_force_replaced_comes_back(root):
    skill = write(root / ".claude/skills/cidx/SKILL.md", "my own notes")
    path = write(root / ".mcp.json", '{"mcpServers": {"cidx": {"command": "mine"}}}')
    install(root, "claude-code", force=True)
    write(path, path.read_text() + "\n")
    uninstall(root, "claude-code")
    assert skill.read_text() == "my own notes" and settings(path) == {"mcpServers": {"cidx": {"command": "mine"}}}


@posix_only
def test_two_clients_that_share_a_file_share_an_entry_that_both_understand(root):
    path = write(root / ".mcp.json", "{}")
    (root / ".cursor").mkdir()
    (root / ".cursor/mcp.json").symlink_to("../.mcp.json")
    install(root, "claude-code"), install(root, "cursor")
    assert settings(path)["mcpServers"]["cidx"]["args"] == ["serve"]
    assert uninstall(root, "cursor")[0] == "shared" and "cidx" in settings(path)["mcpServers"]
    assert uninstall(root, "claude-code")[0] == "removed" and path.read_text() == "{}"


@posix_only
def test_a_files_owner_and_second_name_are_kept(root):
    path, other = write(root / ".mcp.json", "{}"), write(root / ".kiro/settings/mcp.json", "{}")
    os.link(path, root / "second")
    if os.geteuid() == 0:
        os.chown(other, 1000, 1000)
    owner = other.stat().st_uid
    install(root, "claude-code,kiro")
    assert "cidx" in (root / "second").read_text() and other.stat().st_uid == owner


def test_the_plugin_carries_the_hooks_that_install_writes():
    bundled = settings(Path(plan.__file__).with_name("plugin") / "hooks/hooks.json")["hooks"]
    assert bundled == {each.keys[1]: [each.value] for each in extras.claude_hooks(("cidx", "hook"))}
