"""An edit to one file changes what the uses in another resolve to."""

from support.project import places


def uses(p, at):
    results = p.everything("find_references", at=at)
    return {at: each["confidence"] for at, each in zip(places(results), results, strict=True) if at.startswith("use")}


SHOP = """
#- shop.py
class Cart:
    def total(self): ...
class Order:
    def total(self): ...
"""


def test_a_base_class(project):
    p = project(
        SHOP + "#- mine.py\nimport shop\nclass Mine(shop.Cart): ...\n#- use.py\nimport mine\nmine.Mine().total()\n"
    )
    assert (uses(p, "shop.py:2"), uses(p, "shop.py:4")) == ({"use.py:2": "typed"}, {})
    p.write("mine.py", "import shop\nclass Mine(shop.Order): ...\n")
    assert (uses(p, "shop.py:2"), uses(p, "shop.py:4")) == ({}, {"use.py:2": "typed"})


def test_a_reexport(project):
    p = project(SHOP + "#- api.py\nfrom shop import Cart as Thing\n#- use.py\nimport api\napi.Thing()\n")
    assert (uses(p, "shop.py:1"), uses(p, "shop.py:3")) == ({"use.py:2": "import"}, {})
    p.write("api.py", "from shop import Order as Thing\n")
    assert (uses(p, "shop.py:1"), uses(p, "shop.py:3")) == ({}, {"use.py:2": "import"})


def test_a_return_type(project):
    p = project(
        SHOP + "#- api.py\nimport shop\ndef get() -> shop.Cart: ...\n#- use.py\nimport api\napi.get().total()\n"
    )
    assert uses(p, "shop.py:2") == {"use.py:2": "typed"}
    p.write("api.py", "import shop\ndef get() -> shop.Order: ...\n")
    assert uses(p, "shop.py:2") == {}
    p.write("api.py", "def get(): ...\n")
    assert uses(p, "shop.py:2") == {"use.py:2": "name-only"}


def test_a_tsconfig(project):
    p = project("""
        #- tsconfig.json
        {"compilerOptions": {"paths": {"@price": ["./old.ts"]}}}
        #- old.ts
        export function total() {}
        #- new.ts
        export function total() {}
        #- use.ts
        import {total} from "@price"; total()
    """)
    assert (uses(p, "old.ts:1"), uses(p, "new.ts:1")) == ({"use.ts:1": "import"}, {})
    p.write("tsconfig.json", '{"compilerOptions": {"paths": {"@price": ["./new.ts"]}}}')
    assert (uses(p, "old.ts:1"), uses(p, "new.ts:1")) == ({}, {"use.ts:1": "import"})
