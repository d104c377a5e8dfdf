"""The probe says why a registered command is not a working server."""

import sys

import pytest

from cidx.app.install.clients import CLIENTS
from cidx.app.install.probe import Prober
from cidx.app.install.registration import Registration

FAILING_TOOL = """
import json, sys
for request in map(json.loads, sys.stdin):
    result = {"isError": True, "content": [{"text": "pass --repo"}]}
    print(json.dumps({"id": request.get("id"), "result": result}), flush=True)
"""


@pytest.mark.parametrize(
    ("code", "timeout", "detail"),
    [
        ("import absent", 60, "the server ended: ModuleNotFoundError"),
        ("print('hello')", 60, "not an MCP message"),
        ("import time; time.sleep(60)", 0.1, "did not answer initialize"),
        (FAILING_TOOL, 60, "pass --repo"),
    ],
)
def test_a_broken_server(root, code, timeout, detail):
    probe = Prober(timeout).probe(Registration(CLIENTS[0], CLIENTS[0].project, root, (sys.executable, "-c", code)))
    assert not probe.ok and detail in probe.detail


def test_a_missing_program(root):
    assert not Prober().probe(Registration(CLIENTS[0], CLIENTS[0].project, root, (str(root / "gone"),))).ok
