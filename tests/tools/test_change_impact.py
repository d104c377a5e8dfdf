import pytest

from cidx.app.tools.arguments import parse_call
from cidx.app.workspace import Workspace
from cidx.errors import UserError
from support.project import git, places

SHOP = """
    #- shop/price.py
    RATE = 20

    def with_tax(amount, rate=RATE):
        '''The gross price.'''
        return amount * (100 + rate) // 100

    class Cart:
        def __init__(self):
            self.items = []

        def total(self):
            if self.items:
                print("a  # b")
                return sum(self.items)
    #- shop/bill.py
    from shop.price import with_tax

    def net(items):
        return with_tax(sum(items))
    #- tests/test_bill.py
    from shop.bill import net

    def test_net():
        assert net([100]) == 120
"""


@pytest.fixture
def shop(project):
    p = project(SHOP)
    p.commit()
    return p


def changes(p, **arguments):
    return {each["symbol"]: each["change"] for each in p.everything("change_impact", relation="changed", **arguments)}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("RATE = 20", "# Per cent.\n\n\nRATE  =  20  # now", {}),
        ("The gross price.", "With tax.", {}),
        ("(amount, rate=RATE)", "(\n    amount,\n    rate = RATE,\n)", {}),
        ("a  # b", "a  # c", {"Cart.total": "body"}),
        ("a  # b", "a # b", {"Cart.total": "body"}),
        ("            return sum", "        return sum", {"Cart.total": "body"}),
        ("RATE = 20", "RATE = 21", {"RATE": "body"}),
        ("RATE = 20", "import os\nRATE = 20", {None: "body"}),
        ("items = []", "items = [0]", {"Cart.__init__": "body"}),
        ("rate=RATE", "rate", {"with_tax": "signature"}),
        ("class Cart:", "class Cart(list):", {"Cart": "signature"}),
        ("class Cart:", "class Basket:", {"Basket": "renamed"}),
        ("def total", "def sum_up", {"Cart.sum_up": "renamed"}),
        ("    def total", "    @property\n    def total", {"Cart.total": "body"}),
        ("RATE = 20", "def rate(): pass", {"RATE": "removed", "rate": "added"}),
    ],
)
def test_the_innermost_definition_that_changed(shop, old, new, expected):
    shop.edit("shop/price.py", old, new)
    assert changes(shop) == expected


def test_comments_and_shared_lines_in_other_languages(project):
    p = project("""
        #- a.ts
        export function url(s: string) { return s.replace(/\\/\\//, `//x`) + 1; }
        #- Size.java
        enum Size { SMALL, LARGE }
        #- a.go
        package a
        func One() int { return 1 }
    """)
    p.commit()
    p.edit("a.ts", "+ 1", "+ 2")
    p.edit("Size.java", "LARGE", "LARGE, HUGE")
    p.edit("a.go", "{ return 1 }", "{\n\t/* one */\n\treturn 1 // one\n}")
    assert changes(p) == {"url": "body", "Size.HUGE": "added"}


def test_a_move_names_where_it_came_from(shop):
    shop.git("mv", "shop/price.py", "shop/tax.py")
    found = shop.everything("change_impact", relation="changed")
    assert {(each["change"], each["path"], each["old_path"]) for each in found} == {
        ("moved", "shop/tax.py", "shop/price.py")
    }


def test_one_page_has_every_relation(shop):
    shop.edit("shop/price.py", "rate=RATE", "rate")
    assert shop.text("change_impact").splitlines()[:12] == [
        "1 changed, 1 broken, 1 test, 1 caller",
        "broken",
        "shop/bill.py",
        "  4 net: return with_tax(sum(items))  [no argument for rate]",
        "changed",
        "shop/price.py",
        "  3 with_tax  signature: (amount, rate=RATE) -> (amount, rate)",
        "tests",
        "  tests/test_bill.py::test_net  via net",
        "run: python -m pytest tests/test_bill.py::test_net",
        "callers",
        "shop/bill.py",
    ]
    answer = shop.call("change_impact")
    assert answer["base"] == shop.git("rev-parse", "HEAD").strip()
    assert answer["results"][0]["cause"] == "shop/price.py"


def test_what_is_gone_keeps_its_callers_and_tests(shop):
    shop.edit("shop/price.py", "def with_tax", "def gross")
    assert [each["symbol"] for each in shop.everything("change_impact", relation="callers")] == ["net"]
    assert [each["symbol"] for each in shop.everything("change_impact", relation="tests")] == ["test_net"]


def test_an_edit_at_the_top_level_selects_only_the_tests_that_it_concerns(project):
    p = project("""
        #- package.json
        {"devDependencies": {"vitest": "3"}}
        #- a.ts
        export function one() { return 1; }
        export function two() { return 2; }
        #- b.ts
        export const base = 0;
        #- a.test.ts
        import { expect, test } from "vitest";
        import { one, two } from "./a";
        test("first", () => {
          expect(one()).toBe(1);
        });
        test("second", () => {
          expect(two()).toBe(2);
        });
    """)
    p.commit()
    p.edit("a.test.ts", "toBe(2)", "toBe(3)")
    assert places(p.everything("change_impact", relation="tests")) == ["a.test.ts:6"]
    p.commit()
    p.edit(
        "a.ts", "export function one() { return 1", 'import { base } from "./b";\nexport function one() { return base'
    )
    assert places(p.everything("change_impact", relation="tests")) == ["a.test.ts:3"]


@pytest.mark.parametrize("max_tokens", [100, 250, 700])
def test_pages_keep_their_budget_and_reach_every_result(shop, max_tokens):
    for number in range(15):
        shop.write(f"shop/user{number}.py", f"from shop.price import with_tax\ndef use{number}():\n    with_tax(1)\n")
    shop.commit()
    shop.edit("shop/price.py", "rate=RATE", "rate")
    whole = shop.call("change_impact", max_tokens=20_000)
    paged = shop.everything("change_impact", max_tokens=max_tokens)
    assert len(paged) == whole["total"] == 34
    assert sorted(map(repr, paged)) == sorted(map(repr, whole["results"]))
    first = shop.call("change_impact", max_tokens=max_tokens)
    assert first["tokens"] <= max_tokens
    if first["cursor"]:
        shop.edit("shop/user0.py", "with_tax(1)", "with_tax(1, 2)")
        with pytest.raises(UserError, match="changed since"):
            shop.call("change_impact", max_tokens=max_tokens, cursor=first["cursor"])


def test_path_narrows_the_results_and_counts_the_rest(shop):
    shop.edit("shop/price.py", "def with_tax", "def gross")
    answer = shop.call("change_impact", path="shop/bill.py")
    assert {each["path"] for each in answer["results"]} == {"shop/bill.py"}
    assert "Outside path: changed 1, tests 1." in answer["notes"]


def test_a_wide_difference_says_what_it_left_out(shop, monkeypatch):
    monkeypatch.setattr("cidx.query.impact.widths._BYTES_COMPARED", 45_000)
    for number in range(40):
        shop.write(f"{'ab'[number % 2]}/m{number}.py", f"def f{number}(): pass\n")
    answer = shop.call("change_impact", relation="changed")
    assert answer["at_least"]
    assert "19 of the 40 files that differ were not compared (b/ 19); pass one folder as path." in answer["notes"]
    assert len(changes(shop, path="b")) == 20
    assert "21 added\nin 21 files: a/ 20, b/ 1" in shop.text("change_impact", relation="changed", max_tokens=150)


def test_without_a_commit_everything_is_added_and_without_git_targets_serve(project):
    p = project(SHOP)
    with pytest.raises(UserError, match="targets"):
        p.call("change_impact")
    assert changes(p, targets=["with_tax", "shop/price.py:12"]) == {"with_tax": "body", "Cart.total": "body"}
    assert places(p.everything("change_impact", targets=["price.py"], relation="callers")) == ["shop/bill.py:3"]
    p.git("init", "-q")
    assert set(changes(p).values()) == {"added"}
    assert p.call("change_impact")["base"] is None


def test_a_revision_is_compared_with_where_it_left_its_base(shop):
    shop.git("checkout", "-qb", "topic")
    shop.edit("shop/price.py", "rate=RATE", "rate")
    shop.commit()
    shop.git("checkout", "-q", "main")
    shop.write("later.py", "def later(): pass\n")
    shop.commit()
    with Workspace(str(shop.root), cache=shop.cache) as workspace:
        answer = workspace.tree("topic").answer(parse_call("change_impact", {"base": "main"})).data()
    assert places(answer["results"][:2]) == ["shop/bill.py:4", "shop/price.py:3"]
    assert answer["counts"]["changed"] == 1
    assert changes(shop, base="topic") == {"later": "added"}
    for base in ("no-such-branch", "--output=x"):
        with pytest.raises(UserError, match="Unknown revision"):
            shop.call("change_impact", base=base)


def test_files_that_only_one_side_can_hold_are_no_change(shop):
    shop.write("inner/lib.py", "def inner(): pass\n")
    git(shop.root / "inner", "init", "-q")
    shop.write("shop/bill.py", (shop.root / "shop/bill.py").read_bytes().replace(b"\n", b"\r\n"))
    shop.git("update-index", "--skip-worktree", "shop/price.py")
    (shop.root / "shop/price.py").unlink()
    assert changes(shop) == {}
    shop.write(".cidxignore", "tests\n")
    assert changes(shop) == {None: "added"}


def test_a_short_name_is_not_found_inside_a_keyword(project):
    p = project("""
        #- a.js
        export function f(a) {}
        export const c = 1, t = 2;
    """)
    p.commit()
    p.edit("a.js", "f(a)", "f(a, b)")
    p.edit("a.js", "c = 1", "c = 3")
    assert p.text("change_impact").splitlines()[1:] == [
        "changed",
        "a.js",
        "  1 f  signature: (a) -> (a, b)",
        "  2 c  body",
    ]
