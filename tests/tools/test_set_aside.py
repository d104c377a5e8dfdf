"""What find_references sets aside, and on which evidence."""

import pytest

from cidx.semantics.evidence import InLibrary
from support.project import places


def bindings(p, **arguments):
    results = p.everything("find_references", kind="other", **arguments)
    assert len(results) == p.call("find_references", **arguments)["lines"]["other_symbols"]
    return {at: result["bound_to"] for at, result in zip(places(results), results, strict=True)}


def test_each_other_symbol_is_named(project):
    p = project("""
        #- cart.py
        class Cart:
            def dump(self): ...
        #- till.py
        import json
        class Log:
            def dump(self): ...
        def show(text,
                 dump=False):
            print(dump)
        Log().dump()
        json.dump(1)
        show("", dump=True)
    """)
    assert bindings(p, symbol="Cart.dump") == {
        "till.py:5": "till.py:5",
        "till.py:6": "till.py:5",
        "till.py:7": "till.py:3",
        "till.py:8": "json.dump",
        "till.py:9": "till.py:5",
    }
    assert "  7 Log().dump()  [is till.py:3]" in p.text("find_references", symbol="Cart.dump", kind="other")


def test_a_local_is_bound_to_its_nearest_declaration(project):
    p = project("""
        #- a.go
        package a
        func total() {}
        func f(n int) {
            if total := 1; n > 0 {
                print(total)
            }
            total := 2
            other := total
            total = other
        }
    """)
    assert bindings(p, at="a.go:2") == {f"a.go:{n}": f"a.go:{at}" for n, at in ((4, 4), (5, 4), (7, 7), (8, 7), (9, 7))}


def test_a_value_of_an_unnamed_type_is_traced_to_its_library(project):
    p = project("""
        #- go.mod
        module example.invalid/a
        #- a.go
        package a
        import "os/exec"
        type Job struct{}
        func (j Job) Kill() {}
        func f() {
            command := exec.Command("ls")
            command.Process.Kill()
        }
    """)
    assert bindings(p, symbol="Job.Kill") == {"a.go:7": "os/exec.Command().Process.Kill"}


def test_a_literal_s_key_and_a_destructured_local_declare_themselves(project):
    p = project("""
        #- a.ts
        export class Cart { total() {} }
        export const sums = { total: 1 + 1 };
        export function show(given: Record<string, number>) {
          const { total } = given;
          return total;
        }
    """)
    assert places(p.everything("find_references", symbol="Cart.total")) == []
    assert bindings(p, symbol="Cart.total")["a.ts:5"] == "a.ts:4"


def test_a_placeholder_is_no_evidence():
    with pytest.raises(ValueError, match="names nothing"):
        InLibrary("?.total")


def test_another_language_is_set_aside_only_where_it_binds_the_name(project):
    p = project("""
        #- cart.py
        class Cart:
            def total(self): ...
        #- app.js
        function total() {}
        total();
        export const show = (cart) => cart.total();
        #- tests/test_cart.py
        def test(cart): cart.total()
    """)
    results = p.everything("find_references", symbol="Cart.total")
    assert places(results) == ["tests/test_cart.py:1", "app.js:3"]
    assert {each["confidence"] for each in results} == {"name-only"}
    assert bindings(p, symbol="Cart.total") == {"app.js:2": "app.js:1"}
    assert places(p.everything("expand", target="Cart.total", relation="callers")) == ["tests/test_cart.py:1"]


@pytest.mark.parametrize("second_key", ["", "#- samples/other.yaml\nview_total: 2\n"])
def test_a_key_does_not_hide_code(project, second_key):
    p = project('#- samples/page.json\n{"view_total": 1}\n#- app.py\nprint(page.view_total)\n' + second_key)
    answer = p.call("find_references", symbol="view_total")
    assert (places(answer["results"]), answer["target"]) == (["app.py:1"], None)
    assert answer["notes"][0].startswith("No code defines view_total")
    assert places(p.everything("find_references", at="samples/page.json:1")) == ["app.py:1"]


def test_code_out_of_a_local_s_scope_is_not_called_another_symbol_without_a_name(project):
    p = project("#- a.py\ndef f(total):\n    return total\ndef g(cart):\n    return cart.total\n")
    answer = p.call("find_references", symbol="total", at="a.py:2")
    assert places(answer["results"]) == ["a.py:1", "a.py:2"]
    assert answer["lines"] == {"definitions": 0, "references": 2, "other_symbols": 0, "text": 1}
    assert "out of its scope" in answer["notes"][-1]


def test_strings_are_counted_named_and_listed(project):
    p = project("""
        #- a.py
        def total(): ...
        COLUMNS = ["total"]
        # The "total" is in cents.
        print("the total")
        #- jobs.yaml
        run: total
        #- README.md
        Call "total".
    """)
    answer = p.call("find_references", symbol="total")
    assert (answer["strings"], answer["notes"]) == (2, ["A string equals the name at a.py:2, jobs.yaml:1."])
    assert places(p.everything("find_references", symbol="total", kind="string")) == ["a.py:2", "jobs.yaml:1"]
    text = p.everything("find_references", symbol="total", kind="text")
    assert places(text) == ["a.py:2", "a.py:3", "a.py:4", "jobs.yaml:1", "README.md:1"]
    narrowed = p.call("find_references", symbol="total", kind="text", path="a.py")
    assert (narrowed["total"], narrowed["outside"]) == (3, 2)


def test_templates_are_named_before_style_sheets(project):
    p = project("#- a.py\ndef total(): ...\n#- a.css\n.total {}\n.total a {}\n#- y.haml\ntotal\n#- z.haml\ntotal\n")
    (note,) = p.call("find_references", symbol="total")["notes"]
    assert note.startswith("The name is also on 4 lines in y.haml, z.haml and 1 more file, not parsed")


@pytest.mark.parametrize(
    ("path", "line", "is_noted"),
    [
        ("app/helper.rb", """link_to "x", onclick: 'return showTab(this);'""", True),
        ("app/helper.rb", """tag(action: "change->tabs#showTab")""", True),
        ("app/views/create.js.erb", "showTab();", True),
        ("app/views/page.html.erb", "<script>window.showTab = <%= handler %></script>", True),
        ("app/helper.rb", 'order("tabs.showTab")', True),
        ("page.html.twig", "{{ constant('App::showTab') }}", True),
        ("app/helper.rb", 'raise "Tabs::showTab() needs a name"', False),
        ("run.sh", "exec serve 'site:showTab()'", True),
        ("app/helper.rb", 'raise "showTab() needs a name"', False),
        ("app/helper.rb", 'warn "Do not call showTab(name) twice"', False),
        ("app/helper.rb", "x = 1 # showTab(1)", False),
        ("app/helper.rb", 'url("admin:showTab:edit")', False),
        ("test/helper_test.rb", 'assert_match "showTab(1)", page', False),
        ("README.md", "showTab(1);", False),
    ],
)
def test_code_that_stands_in_text_is_noted(project, path, line, is_noted):
    p = project(f"#- site.js\nfunction showTab(name) {{}}\n#- {path}\n{line}\n")
    answer = p.call("find_references", symbol="showTab", at="site.js:1")
    assert (answer["total"], answer["lines"]["text"]) == (0, 1)
    assert answer["notes"] == [f"Text that looks like code holds the name at {path}:1."] * is_noted


@pytest.mark.parametrize("symbol", [":", "()", "<T>", "def "])
def test_a_symbol_of_nothing_but_decoration_has_no_uses(project, symbol):
    p = project('#- a.py\nmark = ":"\n\n')
    assert p.call("find_references", symbol=symbol, at="a.py:1")["total"] == 0
