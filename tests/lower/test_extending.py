"""The examples in docs/extending.md work, in a copy of cidx to which they are added."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]


def test_the_examples_pass_their_own_tests(tmp_path):
    for folder in ("src/cidx", "tests/support"):
        shutil.copytree(TOP / folder, tmp_path / folder)
    for path in ("pyproject.toml", "tests/conftest.py"):
        shutil.copy(TOP / path, tmp_path / path)
    shutil.copy(TOP / "tests/lower/test_tables.py", tmp_path / "tests")
    page = (TOP / "docs/extending.md").read_text(encoding="utf-8")
    examples = re.findall(r"(?ms)^```python\n# (\S+)\n(.*?)^```$", page)
    assert len(examples) == page.count("```python")
    for path, code in examples:
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(code, encoding="utf-8")

    command = [sys.executable, "-m", "pytest", "-q", "-k", "gleam or wiring", "--basetemp", tmp_path / "scratch"]
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "src")}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "3 passed" in done.stdout
