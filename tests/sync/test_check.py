"""`check` reports each kind of drift, and `--repair` mends it."""

import apsw
import pytest

from cidx.app.check import check
from cidx.app.tree import Tree
from cidx.index.source.working_tree import WorkingTree
from support.processes import SHOP, cli, eventually

CART = "(SELECT id FROM files WHERE path = 'shop/cart.py')"
TILL = "(SELECT id FROM files WHERE path = 'shop/till.py')"
DRIFT = {
    "is stale": f"UPDATE files SET digest = x'00' WHERE id = {CART}",
    "is missing from the index": f"UPDATE files SET path = 'ghost.py' WHERE id = {CART}",
    "is in the index, but not in the tree": f"UPDATE files SET path = 'ghost.py' WHERE id = {CART}",
    "differs in role": f"UPDATE files SET role = 'test' WHERE id = {CART}",
    "differs in words": f"DELETE FROM words WHERE rowid = {CART}",
    "differs in names": f"DELETE FROM names WHERE rowid = {CART}",
    "differs in concepts": f"DELETE FROM concepts WHERE rowid = {CART}",
    "differs in bodies": f"UPDATE bodies SET data = (SELECT data FROM bodies WHERE file = {TILL}) WHERE file = {CART}",
    "differs in signatures": f"UPDATE signatures SET data = zeroblob(8) WHERE file = {CART}",
    "is answered differently": f"UPDATE signatures SET data = zeroblob(8) WHERE file IN ({CART}, {TILL})",
}


@pytest.fixture
def shop(project):
    p = project(SHOP)
    p._tree = Tree.of_folder(WorkingTree(str(p.root)), p.cache)  # unwatched, so that nothing mends the drift
    assert p.defined("Cart")
    return p


def run_sql(project, statement):
    connection = apsw.Connection(str(project.tree.index.current().path))
    connection.execute(statement)
    connection.close()


def test_a_sound_index_passes(shop):
    report = check(shop.tree)
    assert (report.files, report.differences) == (3, [])
    assert report.calls > 6


@pytest.mark.parametrize(("what", "statement"), DRIFT.items(), ids=DRIFT)
def test_drift_is_reported(shop, what, statement):
    run_sql(shop, statement)
    assert what in [difference.what for difference in check(shop.tree).differences]


def test_repair_keeps_the_cold_index(shop):
    eventually(lambda: cli(shop, "index") and all(shop.tree.index.current().stamps()[0].values()))
    run_sql(shop, DRIFT["differs in names"])
    assert cli(shop, "def", "Cart").returncode == 1
    failed = cli(shop, "check", "--repair")
    assert failed.returncode == 1
    assert "shop/cart.py differs in names" in failed.stdout
    assert cli(shop, "def", "Cart").returncode == 0
