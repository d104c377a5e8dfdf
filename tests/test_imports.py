"""What import-linter's contracts cannot say."""

import graphlib
import subprocess
import sys

import grimp


def test_no_modules_import_one_another_in_a_circle():
    graph = grimp.build_graph("cidx", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) - {module} for module in graph.modules}
    assert len(list(graphlib.TopologicalSorter(imports).static_order())) == len(imports)


def test_a_command_starts_its_listing_before_it_loads_msgspec():
    loaded = "import sys, cidx.app.cli.main, cidx.app.cli.handoff, cidx.index.source.head_start; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", loaded], capture_output=True, text=True, check=True).stdout.split()
    assert "cidx.index.source.selection" in modules and "msgspec" not in modules
