"""Runs real clients against a mock model, and prints what of cidx reached that model.

    npm install --prefix DIR @anthropic-ai/claude-code @openai/codex @google/gemini-cli @github/copilot opencode-ai
    PATH=DIR/node_modules/.bin:$PATH python -m scripts.try_clients [TARGET...]

Each gets a temporary home and project, and `cidx install --allow --hooks`. No account is used.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from scripts.mock_model import MockModel, tool_names

Launch = tuple[list[str], dict[str, str]]

_PROMPT = "Where is total?"
_CART = "class Cart:\n    def total(self):\n        return 40404\n\n\nCart().total()\n"
_SIGNS = {"start hook": "cidx has this repository", "grep hook": "lines that hold the name, 1 use", "answer": "40404"}


def claude(url: str, home: Path, root: Path) -> Launch:
    _write(home / ".claude.json", json.dumps({"projects": {str(root): {"hasTrustDialogAccepted": True}}}))
    variables = {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": "mock", "ENABLE_TOOL_SEARCH": "true"}
    return ["claude", "-p", _PROMPT], variables | {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}


def codex(url: str, home: Path, root: Path) -> Launch:
    provider = f'[model_providers.mock]\nname = "mock"\nbase_url = "{url}/v1"\nwire_api = "responses"\n'
    quiet = "check_for_update_on_startup = false\n[analytics]\nenabled = false\n[features]\nplugins = false\n"
    trust = f'[projects.{json.dumps(str(root))}]\ntrust_level = "trusted"\n'
    _write(home / ".codex/config.toml", f'model_provider = "mock"\nmodel = "mock"\n{quiet}{provider}{trust}')
    return ["codex", "exec", "--dangerously-bypass-hook-trust", _PROMPT], {}


def gemini(url: str, home: Path, root: Path) -> Launch:
    settings = {"security": {"auth": {"selectedType": "gemini-api-key"}}, "privacy": {"usageStatisticsEnabled": False}}
    _write(home / ".gemini/settings.json", json.dumps(settings))
    _write(home / ".gemini/trustedFolders.json", json.dumps({str(root): "TRUST_FOLDER"}))
    return ["gemini", "-m", "gemini-2.5-pro", "-p", _PROMPT], {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": "mock"}


def copilot(url: str, home: Path, root: Path) -> Launch:
    _write(home / ".copilot/config.json", json.dumps({"trustedFolders": [str(root)]}))
    variables = {"COPILOT_PROVIDER_BASE_URL": f"{url}/v1", "COPILOT_MODEL": "mock", "COPILOT_OFFLINE": "true"}
    return ["copilot", "--allow-tool", "cidx", "--allow-tool", "shell(grep)", "-p", _PROMPT], variables


def opencode(url: str, home: Path, root: Path) -> Launch:
    provider = {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": f"{url}/v1"}, "models": {"mock": {}}}
    _write(home / ".config/opencode/opencode.json", json.dumps({"provider": {"mock": provider}, "autoupdate": False}))
    quiet = {
        "OPENCODE_DISABLE_MODELS_FETCH": "1",
        "OPENCODE_DISABLE_DEFAULT_PLUGINS": "1",
        "npm_config_offline": "true",
    }
    return ["opencode", "run", "-m", "mock/mock", _PROMPT], quiet


CLIENTS: dict[str, Callable[[str, Path, Path], Launch]] = {
    "claude-code": claude,
    "codex": codex,
    "gemini": gemini,
    "github-copilot": copilot,
    "opencode": opencode,
}


def try_client(target: str, folder: Path, flags: list[str]) -> tuple[dict[str, bool], str]:
    """What reached the model, and what the client printed."""
    home, root = folder / "home", folder / "shop"
    _write(root / "cart.py", _CART)
    with MockModel() as model:
        command, variables = CLIENTS[target](model.url, home, root)
        home.mkdir(exist_ok=True)
        environment = {"HOME": str(home), "PATH": os.environ["PATH"], "PWD": str(root), **variables}
        install = [str(Path(sys.executable).with_name("cidx")), "install", "--target", target, *flags]
        for step in (["git", "init", "-q"], install):
            subprocess.run(step, cwd=root, env=environment, check=True, capture_output=True)
        done = subprocess.run(
            command, cwd=root, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=240
        )
        model.shutdown()
    first = [name for request in model.requests[:1] for name, _ in tool_names(request["tools"])]
    seen = {"schemas in the first request": any(name.endswith("find_references") for name in first)}
    return seen | {what: sign in json.dumps(model.requests) for what, sign in _SIGNS.items()}, done.stdout + done.stderr


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("targets", nargs="*", help=", ".join(CLIENTS))
    parser.add_argument("--plain", action="store_true", help="install without --allow and --hooks")
    options = parser.parse_args()
    status = 0
    for target in options.targets or CLIENTS:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            seen, output = try_client(target, Path(folder).resolve(), [] if options.plain else ["--allow", "--hooks"])
        print(f"{target}: " + "; ".join(f"{what} {'yes' if is_seen else 'NO'}" for what, is_seen in seen.items()))
        if not (next(iter(seen.values())) if options.plain else all(seen.values())):
            status = 1
            print(output[-1500:])
    return status


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    sys.exit(main())
