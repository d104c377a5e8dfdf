"""How many of the uses of a repository's methods cidx confirms, and which receivers it cannot type.

    python benchmark/confirmed_share.py FOLDER [--methods 50] [--seed 1]

It needs no labels, so it runs on untyped code, where no compiler could supply them.
"""

from __future__ import annotations

import argparse
import random
from collections import Counter
from statistics import mean, median

from cidx.app.tools.arguments import parse_call
from cidx.app.tree import Tree
from cidx.app.workspace import Workspace
from cidx.errors import UserError
from cidx.index.store.snapshot import Snapshot


def public_methods(snapshot: Snapshot) -> list[tuple[str, str]]:
    """The name and place of each method in source files, less the operators, which are not called by name."""
    files = (snapshot.by_path[path] for path in snapshot.layout.paths)
    return [
        (definition.name, f"{file.path}:{definition.line}")
        for file in files
        if file.role == "source"
        for definition in snapshot.outline(file).definitions
        if definition.kind == "method" and not definition.name.startswith("__")
    ]


def report(tree: Tree, count: int, seed: int) -> None:
    methods = tree.read(lambda snapshot, _: public_methods(snapshot))
    sample = random.Random(seed).sample(methods, min(count, len(methods)))
    answers = [tree.answer(parse_call("find_references", {"symbol": name, "at": at})).data() for name, at in sample]
    used = [answer for answer in answers if answer["total"]]
    print(f"{len(sample)} methods, {len(used)} with listed uses")
    if not used:
        return
    confirmed, listed = (sum(answer[field] for answer in used) for field in ("confirmed", "total"))
    shares = [answer["confirmed"] / answer["total"] for answer in used]
    print(f"confirmed: {confirmed} of {listed} uses ({confirmed / listed:.0%})")
    print(f"by method: mean {mean(shares):.0%}, median {median(shares):.0%}")
    receivers = sum((Counter(answer["receivers"]) for answer in used), Counter[str]())
    print("unknown receivers:", ", ".join(f"{text} {uses}" for text, uses in receivers.most_common(12)))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder")
    parser.add_argument("--methods", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    try:
        with Workspace(options.folder) as workspace:
            report(workspace.tree(), options.methods, options.seed)
    except UserError as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
