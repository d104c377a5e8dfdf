"""A tiny repository with data about it, and a stand-in for web servers on the loopback interface."""

import json
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

SHOP = {
    "shop/cart.py": 'def total(prices):\n    """Add up the prices, with tax."""\n    return sum(prices)\n',
    "shop/till.py": "from shop.cart import total\n\n\ndef ring_up(prices):\n    return total(prices)  # receipt\n",
    "shop/stock.py": "def reorder(total):\n    return total < 3\n",
    "shop/duty.py": "def levy():\n    return 1\n\n\ndef import_duty():\n    return levy()\n",
    "test_duty.py": "from shop.duty import import_duty\n\n\ndef test_it():\n    assert import_duty()\n",
}


def commit(folder, files):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).unlink() if text is None else (folder / path).write_bytes(text.encode())
    git = ["git", "-C", folder, "-c", "user.name=t", "-c", "user.email=t@example.invalid", "-c", "commit.gpgsign=false"]
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "change"]):
        subprocess.run([*git, *arguments], check=True)
    return subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """A clone of acme/shop. Its second commit replaces stock.py."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    clones = tmp_path_factory.mktemp("clones")
    folder = clones / "acme+shop"
    first = commit(folder, SHOP)
    second = commit(folder, {"shop/stock.py": None, "shop/refund.py": "def refund_voucher(code):\n    return code\n"})
    return SimpleNamespace(clones=clones, folder=folder, first=first, second=second)


@pytest.fixture
def web(monkeypatch):
    """`web(respond)` serves `respond(request) -> (status, JSON)` and gives the address."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    servers = []

    def start(respond):
        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                status, value = respond(SimpleNamespace(path=self.path, headers=self.headers, body=body))
                self.send_response(status)
                self.send_header("retry-after", "0")
                self.end_headers()
                self.wfile.write(json.dumps(value).encode())

            do_POST = do_GET

            def log_message(self, *_):
                pass

        servers.append(server := HTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return f"http://127.0.0.1:{server.server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()
